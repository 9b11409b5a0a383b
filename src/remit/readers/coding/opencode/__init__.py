"""OpenCode."""

from remit.core.files.record import Record
from remit.readers.coding_agent import CodingAgent, LogFormat
from remit.readers.values import dig, text_at


def is_export(record: Record) -> bool:
    if not record.has("info", "messages"):
        return False
    return (
        text_at(record.value, "info", "id").startswith("ses_") or dig(record.value, "messages", 0, "parts") is not None
    )


def is_message(record: Record) -> bool:
    return record.has("parts", "info") and bool(text_at(record.value, "info", "role"))


def is_stored(record: Record) -> bool:
    """A session, a message or a part, as versions before the database kept each in a file."""
    if record.has("projectID"):
        return text_at(record.value, "id").startswith("ses_")
    return record.has("sessionID") and text_at(record.value, "id").startswith(("msg_", "prt_"))


def is_event(record: Record) -> bool:
    return record.has("sessionID", "type") and (record.has("part") or record.has("error"))


AGENT = CodingAgent(
    title="OpenCode",
    formats={
        "opencode": LogFormat("session", lambda record: is_export(record) or is_message(record) or is_stored(record)),
        "opencode-stream": LogFormat("stream", is_event),
    },
    homes=("$XDG_DATA_HOME/opencode", "~/.local/share/opencode"),
    logs=("opencode*.db", "storage/session/*/*.json"),
    own_places=r"""(?: storage/(?: directory-\w+ | project | session_diff | session_share | todo )/[^/]+
        | opencode/(?: account | auth | mcp-auth | (?:bin | snapshot | worktree)/.+ ) )\.json""",
    database="database",
)
