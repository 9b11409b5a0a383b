"""Which keys hold a time. No message format has a standard one, so each application names its own."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from remit.core.lazy import regex
from remit.core.wording import words_in_name
from remit.readers.values import iso_time, seconds_of

YEAR_1980 = 315_532_800
"""An earlier time is an offset, a year, a spreadsheet's day or a zero that stands for no time."""

_TIME_WORDS = frozenset("at date datetime time timestamp ts".split())
_EVENT_WORDS = frozenset(
    "completed created edited end ended epoch finished modified sent start started updated".split()
)
# These say nothing of when the agent ran.
_OTHER_WORDS = frozenset(
    "birth deadline due duration elapsed expiration expire expires expiry latency reset resets timeout until".split()
)
_COUNTED = ("time", "maybe")
_HOLDERS = frozenset("additional_kwargs data kwargs meta metadata response_metadata".split())
# Redaction keeps an event's time, so text that could be anything else is not taken for one.
_WRITTEN_TIME = regex(
    r"(?:\w{3}, )?\d{1,4}[-/. ](?:\d\d?|[A-Za-z]{3,9})[-/. ]\d{1,4}(?:[T, ][\d:.,+ APMGTUCZ-]{4,30})?"
)


@lru_cache(4096)
def time_sense(key: str) -> str:
    """`time` for a key that must hold a time, `maybe` for one that may, and `other` for one that does not count."""
    words = words_in_name(key)
    if not _OTHER_WORDS.isdisjoint(words):
        return "other"
    if words and words[-1] in _TIME_WORDS:
        return "time"
    return "" if (_TIME_WORDS | _EVENT_WORDS).isdisjoint(words) else "maybe"


@lru_cache(4096)
def may_hold_time(*keys: str) -> bool:
    """A quick first look at a message, since most have the same few keys."""
    return any(key in _HOLDERS or time_sense(key) in _COUNTED for key in keys)


def message_time(message: dict[str, Any]) -> str | None:
    """The latest time in a message's own fields or its metadata."""
    return max(_times_in(message, depth=2), default=(0, None))[1]


def _times_in(fields: dict[str, Any], depth: int) -> Iterator[tuple[float, str]]:
    for key, value in fields.items():
        is_a_time = time_sense(key) in _COUNTED
        if type(value) is dict:
            if is_a_time:  # As in {"$date": ...} and {"seconds": ..., "nanos": ...}.
                yield from filter(None, map(_read_time, value.values()))
            elif depth and key in _HOLDERS:
                yield from _times_in(value, depth - 1)
        elif is_a_time and (time := _read_time(value)):
            yield time


def _read_time(value: Any) -> tuple[float, str] | None:
    if (seconds := seconds_of(value)) is None:
        return (YEAR_1980, value) if isinstance(value, str) and _WRITTEN_TIME.fullmatch(value) else None
    return (seconds, iso_time(value) or "") if seconds >= YEAR_1980 else None
