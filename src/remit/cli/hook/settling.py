"""Which steps of a session that goes on are unlikely to change. A wrong guess only costs time."""

import time
from collections.abc import Iterable
from pathlib import Path

from remit.core.run import Call, Event

_SECONDS_UNTIL_SETTLED = 120
_STEPS_UNTIL_SETTLED = 200


def settled_steps(events: list[Event]) -> int:
    """How many come before the last, before a late call that has not ended, and before a subagent that may go on."""
    busy = {file for file in {event.file for event in events} if file and _is_recent(file)}
    late = len(events) - _STEPS_UNTIL_SETTLED
    for index, event in enumerate(events):
        if event.file in busy or (index > late and type(event) is Call and event.outcome == "unknown"):
            return index
    return max(0, len(events) - 1)


def count_calls(events: Iterable[Event]) -> int:
    return sum(type(each) is Call for each in events)


def _is_recent(file: str) -> bool:
    try:
        return Path(file).stat().st_mtime > time.time() - _SECONDS_UNTIL_SETTLED
    except OSError:
        return False
