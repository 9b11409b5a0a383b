"""OpenHands: its SDK, and the application before it."""

from typing import Any

from remit.core.files.record import Record
from remit.readers.coding_agent import CodingAgent, LogFormat
from remit.readers.values import dig, text_at

_LISTS = frozenset(["history", "trajectory", "events", "items"])


def is_event(value: Any) -> bool:
    if not isinstance(value, dict) or value.get("source") not in ("agent", "user", "environment", "hook"):
        return False
    is_old = ("action" in value and "args" in value) or ("observation" in value and "content" in value)
    return is_old or text_at(value, "kind").endswith(("Event", "Observation", "Condensation", "CondensationRequest"))


def key_of_events(record: Record) -> str:
    """Where an evaluation's output, or the server's answer, holds the events. Very old ones hold them in pairs."""
    if not record.has() or _LISTS.isdisjoint(record.value):
        return ""
    firsts = ((key, dig(record.value, key, 0)) for key in sorted(_LISTS))
    return next((key for key, first in firsts if is_event(first) or is_event(dig(first, 0))), "")


AGENT = CodingAgent(
    title="OpenHands",
    formats={
        "openhands": LogFormat("conversation", lambda record: is_event(record.value) or bool(key_of_events(record)))
    },
    homes=("$OPENHANDS_PERSISTENCE_DIR", "~/.openhands"),
    logs=("conversations/*/events/", "sessions/*/events/"),
    own_files=r"event_cache/\d+-\d+\.json",
    own_places=r"""(?: base_state | TASKS
        | (?:conversations | sessions)/[^/]+/(?: exp_config | init | llm_registry | meta | metadata | owner_lease )
        | \.openhands/(?: (?:cache | profiles | skills)/.+ | [^/]+ ) )\.json""",
)
