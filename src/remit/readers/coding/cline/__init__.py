"""Cline, in the editor and on the command line."""

from remit.core.files.record import Record
from remit.readers.coding_agent import CodingAgent, LogFormat
from remit.readers.values import list_at, text_at

_IN_VS_CODE = "Code/User/globalStorage/saoudrizwan.claude-dev"


def is_session(record: Record) -> bool:
    if not record.has("version", "messages"):
        return False
    return record.get("agent") in ("lead", "subagent", "teammate") or record.has("sessionId", "updated_at")


def is_task(record: Record) -> bool:
    """The first message of an `api_conversation_history.json`."""
    if not text_at(record.get("content"), 0, "text").startswith("<task>"):
        return False
    return any("<environment_details>" in text_at(block, "text") for block in list_at(record.value, "content"))


def is_shown_message(record: Record) -> bool:
    """One of a `ui_messages.json`, or of the older `--json`."""
    if record.has("taskId"):
        return text_at(record.value, "type") == "task_started"
    return record.has("ts") and record.get("type") in ("say", "ask")


def is_event(record: Record) -> bool:
    return record.has("ts") and record.get("type") in ("agent_event", "hook_event", "team_event", "run_start")


AGENT = CodingAgent(
    title="Cline",
    formats={
        "cline": LogFormat("session", is_session),
        "cline-task": LogFormat("task", lambda record: is_task(record) or is_shown_message(record)),
        "cline-stream": LogFormat("stream", is_event),
    },
    homes=(
        *("$CLINE_DATA_DIR", "$CLINE_DIR/data", "~/.cline/data"),
        *(f"{settings}/{_IN_VS_CODE}" for settings in ("~/.config", "~/Library/Application Support", "$APPDATA")),
        f"~/.vscode-server/data/{_IN_VS_CODE.removeprefix('Code/')}",
    ),
    logs=("sessions/*/*.messages.json", "tasks/*/api_conversation_history.json"),
    own_files=r"""(?P<cline_session>[^/]+)/(?P=cline_session)\.compaction\.json
        | tasks/[^/]+/(?: task_metadata | context_history )\.json | \.cline/data/(?: db | logs )/.+""",
    own_places=r"""(?: sessions/(?P<cline_id>[^/]+)/(?P=cline_id) | \d{13}_\w{5} | tasks/[^/]+/settings
        | \.cline/data/(?: (?:cache | settings | state | teams | workspaces)/.+ | [^/]+ ) )\.json""",
)
