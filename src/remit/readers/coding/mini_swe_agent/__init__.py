"""mini-swe-agent."""

from remit.core.files.record import Record
from remit.readers.coding_agent import CodingAgent, LogFormat
from remit.readers.values import dig, text_at, text_of

_RULES = ("exactly ONE bash code block", "mswea_bash_command")


def is_trajectory(record: Record) -> bool:
    if record.has("trajectory_format"):
        return text_at(record.value, "trajectory_format").startswith("mini-swe-agent")
    if not record.has("info", "messages"):
        return False
    first = record.holding(dig(record.value, "messages", 0))
    return bool(dig(record.value, "info", "mini_version")) or is_system_prompt(first)


def is_system_prompt(record: Record) -> bool:
    """Early versions save only the list of messages."""
    return record.get("role") == "system" and any(rule in text_of(record.get("content")) for rule in _RULES)


AGENT = CodingAgent(
    title="mini-swe-agent",
    formats={
        "mini-swe-agent": LogFormat("trajectory", lambda record: is_trajectory(record) or is_system_prompt(record))
    },
    homes=(
        "$MSWEA_GLOBAL_CONFIG_DIR",
        *(f"{each}/mini-swe-agent" for each in ("$XDG_CONFIG_HOME", "~/.config", "~/Library/Application Support")),
        "$LOCALAPPDATA/mini-swe-agent/mini-swe-agent",
    ),
    logs=("*.traj.json",),
)
