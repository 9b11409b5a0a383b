"""When a stored run was last active. Readers keep only some of a log's times, so this looks at the log itself."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, time
from email.utils import parsedate_to_datetime
from typing import Any

from remit.core.files.dates import possible_days
from remit.core.files.times import compact_time
from remit.readers.times import YEAR_1980, time_sense
from remit.readers.values import decoded, seconds_of

UNKNOWN = math.inf
"""The latest that a time can be when it cannot be read."""

_DAY = 24 * 3600
_WESTMOST_ZONE = 12 * 3600
_LAST_DAY = 99_991_231
_LONGEST_TIME = 64

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_DURATION = re.compile(r"[\d.,]+ ?[a-zµ]{1,12}|", re.IGNORECASE)
_TOOL_DATA = frozenset("args arguments parameters result schemas structuredContent toolUseResult".split())
_DATA_IN_A_CALL = frozenset("content input inputs output outputs response".split())
_CALL = re.compile(r"tool|function|call", re.IGNORECASE)


def latest_time(log: Any) -> float | None:
    """The latest that any time in a JSON value can mean, in seconds since 1970. Tools' own data does not count."""
    return max((seconds for seconds in _times_in(log) if seconds >= YEAR_1980), default=None)


def _times_in(log: Any) -> Iterator[float]:
    waiting: list[tuple[str, Any]] = [("", log)]
    while waiting:
        key, value = waiting.pop()
        if key == "messages":
            value = decoded(value)  # A table's export holds them as text.
        if isinstance(value, dict):
            is_call = _CALL.search(f"{key} {[value.get(name) for name in ('kind', 'role', 'run_type', 'type')]}")
            waiting += (
                (name, inner)
                for name, inner in value.items()
                if name not in _TOOL_DATA and not (is_call and name in _DATA_IN_A_CALL) and time_sense(name) != "other"
            )
            if time_sense(key) == "time":  # As in {"$date": ...} and {"seconds": ..., "nanos": ...}.
                waiting += ((key, inner) for inner in value.values() if isinstance(inner, int | float))
        elif isinstance(value, list):
            waiting += ((key, inner) for inner in value)
        elif (seconds := _latest_reading(value, time_sense(key))) is not None:
            yield seconds


def _latest_reading(value: Any, sense: str) -> float | None:
    if isinstance(value, str) and len(value) <= _LONGEST_TIME:
        text = value.strip()
        if sense and _NUMBER.fullmatch(text):
            return _of_number(float(text))
        seconds = _of_text(text) if sense or _ISO_DAY.match(text) else None
        return UNKNOWN if seconds is None and sense == "time" and not _DURATION.fullmatch(text) else seconds
    return _of_number(value) if sense and isinstance(value, int | float) else None


def _of_number(number: float) -> float | None:
    if (seconds := compact_time(number)) is not None:
        return seconds + _WESTMOST_ZONE + (_DAY if number <= _LAST_DAY else 0)
    return seconds_of(number)


def _of_text(text: str) -> float | None:
    """A date lasts all day, and a time without a zone may be in any."""
    for parse in (datetime.fromisoformat, parsedate_to_datetime) if len(text) > len("2030-01-31") else ():
        with suppress(ValueError, OverflowError):
            moment = parse(text)
            return moment.timestamp() if moment.tzinfo else moment.replace(tzinfo=UTC).timestamp() + _WESTMOST_ZONE
    if days := possible_days(text):
        return datetime.combine(max(days), time(), UTC).timestamp() + _DAY + _WESTMOST_ZONE
    return None
