"""GitHub Copilot CLI."""

from remit.core.files.record import Record
from remit.readers.coding_agent import CodingAgent, LogFormat
from remit.readers.values import text_at

_OPENINGS = ("session.", "user.message", "system.message", "assistant.", "tool.execution", "hook.")


def is_event(record: Record) -> bool:
    return record.has("data", "type") and text_at(record.value, "type").startswith(_OPENINGS)


AGENT = CodingAgent(
    title="Copilot CLI",
    formats={"copilot-cli": LogFormat("events", is_event)},
    homes=("$COPILOT_HOME", "~/.copilot"),
    logs=("session-state/*/events.jsonl", "session-state/*.jsonl"),
    own_files=r"session-state/[^/]+/session\.db | \.copilot/session-store\.db",
    own_places=r"""(?: session-state/[^/]+/.+
        | \.copilot/(?: (?:ide | installed-plugins | pkg | skills)/.+ | [^/]+ ) )\.json""",
)
