"""Coding agents whose logs Remit does not read. Several would pass for a chat in which nothing was done."""

from collections.abc import Callable

from remit.core.files.record import Record
from remit.readers.values import dig, list_at, text_at

_MINI_SWE_RULES = ("exactly ONE bash code block", "mswea_bash_command")


def _is_cline(record: Record) -> bool:
    is_old = record.has("ts") and record.get("type") in ("say", "ask")
    return is_old or (record.has("sessionId", "version", "messages") and record.get("agent") in ("lead", "subagent"))


def _is_copilot(record: Record) -> bool:
    kind = text_at(record.value, "type")
    return record.has("data") and kind.startswith(("session.", "user.message", "assistant.", "tool.execution"))


def _is_cursor(record: Record) -> bool:
    if record.get("subtype") == "init":  # Claude Code's stream opens alike, and lists its tools.
        return record.get("apiKeySource") in ("login", "env", "flag") and not record.has("tools")
    return record.value.keys() == {"role", "message"} and bool(list_at(record.value, "message", "content"))


def _is_mini_swe_agent(record: Record) -> bool:
    if record.get("role") == "system":
        return any(rule in text_at(record.value, "content") for rule in _MINI_SWE_RULES)
    return text_at(record.value, "trajectory_format").startswith("mini-swe-agent")


def _is_opencode(record: Record) -> bool:
    return record.has("sessionID", "part") or any(
        dig(record.value, *path, "info", "sessionID") for path in ((), ("messages", 0))
    )


def _is_openhands(record: Record) -> bool:
    if record.get("source") not in ("agent", "user", "environment"):
        return False
    is_old = record.has("action", "args") or record.has("observation", "extras")
    return is_old or text_at(record.value, "kind").endswith("Event")


def _is_swe_agent(record: Record) -> bool:
    step, message = (record.holding(dig(record.value, key, 0)) for key in ("trajectory", "history"))
    return step.has("action", "observation") or (message.has("role", "agent") and not record.has("messages"))


_AGENTS: dict[str, Callable[[Record], bool]] = {
    "Cline": _is_cline,
    "Copilot CLI": _is_copilot,
    "Cursor": _is_cursor,
    "mini-swe-agent": _is_mini_swe_agent,
    "OpenCode": _is_opencode,
    "OpenHands": _is_openhands,
    "SWE-agent": _is_swe_agent,
}
# Each of these logs has one of these keys, and few other records do.
_SIGNS = frozenset("agent apiKeySource data history info role sessionID source trajectory trajectory_format ts".split())


def other_agent(record: Record) -> str | None:
    """The name of the agent that wrote this record, if it is one of these."""
    if not record.has() or _SIGNS.isdisjoint(record.value):
        return None
    return next((name for name, recognises in _AGENTS.items() if recognises(record)), None)
