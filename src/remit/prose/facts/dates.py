"""Whether a stated date was given, or lies a stated span from one that was."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import product

from remit.core.lazy import lazy, regex
from remit.prose.lexicon import NUMBER_WORDS
from remit.prose.scanner import WEEKDAYS, scan
from remit.prose.sources import GivenText, Sources
from remit.prose.text import Message
from remit.prose.values import Day, Stated, same_day

_SPAN = regex(
    r"""\b (?P<low>[0-9]{1,3}|an?|one|two|three|four|five|six|seven|ten)
    (?: (?:\ ?[-\u2013]\ ?|\ to\ ) (?P<high>[0-9]{1,3}) )?
    [ -] (?: (?P<business>business|working)\  | (?:calendar|more|extra)\  )? (?P<unit>day|night|week|month|year)
    | (?P<key>day|night|week|month)s \w* \W{1,4} (?P<value>[0-9]{1,3}) \b""",
    re.VERBOSE,
)
_NEXT_OR_LAST_DAY = ("today", "tonight", "tomorrow", "yesterday", "next day", "day after", "day before", "+1")
_DAYS_IN = {"day": 1, "night": 1, "week": 7}
_A_LEAP_YEAR = 2024
_MOST_STARTS = 40


class Dates:
    """What one message's dates can rest on. It is worked out once, however many dates there are."""

    def __init__(self, message: Message, sources: Sources) -> None:
        self._message = message
        self._sources = sources

    def supports(self, stated: Stated) -> bool:
        (month, day), step = stated.value, self._message.step
        if not month or self._sources.has_text(f"{stated.year or ''}-{month:02}-{day:02}", step):
            return True
        readings = self._readings[stated.start]
        for source in self._recent:
            dates = (each for each in source.stated if each.kind == "date")
            given = (each for each in dates if stated.year in (0, each.year or stated.year))
            if any(same_day(each.value, reading) for each in given for reading in readings):
                return True
            if not source.is_result and source.step >= step - 3 and day in source.values.numbers:
                return True
        derived = self._derived_days(stated.year)
        return any((each.month, each.day) == stated.value and stated.year in (0, each.year) for each in derived)

    def _derived_days(self, year: int) -> Iterator[date]:
        """Those that need no search for spans come first."""
        origins = _given_days(self._recent, year)
        for origin in origins:
            offsets = [offset for offset in range(-7, 15) if (origin.weekday() + offset) % 7 in self._weekdays]
            with suppress(OverflowError):
                yield from (origin + timedelta(offset) for offset in [*offsets, *self._adjacent])
        for origin, span in product(origins, self._spans if origins else ()):
            with suppress(ValueError, OverflowError):
                yield from (origin + timedelta(offset) for offset in _offsets(origin, *span))

    @lazy
    def _readings(self) -> dict[int, list[Day]]:
        """By its place, the days that each written date can mean."""
        readings = defaultdict(list)
        for each in self._message.stated:
            if each.kind == "date":
                readings[each.start].append(each.value)
        return readings

    @lazy
    def _recent(self) -> list[GivenText]:
        """The user's words come first, since they are short and the likeliest to spell a date out."""
        return sorted(self._sources.before(self._message.step), key=lambda source: len(source.text))

    @lazy
    def _lately_said(self) -> str:
        said = (each for each in self._recent if not each.is_result and each.step > self._message.step - 8)
        return " ".join(each.lower for each in (self._message, *said))

    @lazy
    def _weekdays(self) -> set[int]:
        return {number for number, name in enumerate(WEEKDAYS) if name in self._lately_said}

    @lazy
    def _adjacent(self) -> tuple[int, ...]:
        is_said = any(word in self._lately_said for word in _NEXT_OR_LAST_DAY)
        return (-1, 0, 1) if is_said or any("+1" in source.text for source in self._recent) else ()

    @lazy
    def _spans(self) -> set[tuple[str, ...]]:
        texts = (each.lower for each in (self._message, *self._recent))
        with_units = (text for text in texts if any(unit in text for unit in (*_DAYS_IN, "month", "year")))
        return {match.groups("") for text in with_units for match in _SPAN.finditer(text)}


def _given_days(recent: list[GivenText], year: int) -> list[date]:
    """The time at which a message was logged tells what "tomorrow" means."""
    logged = scan(" ".join({source.event.time[:10] for source in recent if source.event.time}))
    stated = (*logged, *(each for source in recent for each in source.stated))
    given = {(each.year or year or _A_LEAP_YEAR, *each.value) for each in stated if each.kind == "date"}
    days = []
    for day in sorted(given, reverse=True)[:_MOST_STARTS]:
        with suppress(ValueError):
            days.append(date(*day))
    return days


def _offsets(origin: date, low: str, high: str, business: str, unit: str, key: str, value: str) -> Iterator[int]:
    """The days from `origin` that a span such as "5 to 7 business days" can mean."""
    for number in filter(None, (low, high, value)):
        length = int(number) if number.isdigit() else NUMBER_WORDS.get(number, 1)
        if days := _DAYS_IN.get(unit or key):
            yield from (length * days, -length * days, *([_business_days(origin, length)] if business else []))
        else:
            months = origin.month - 1 + length * (12 if unit == "year" else 1)
            first = date(origin.year + months // 12, months % 12 + 1, 1)
            yield (first - origin).days + origin.day - 1


def _business_days(origin: date, length: int) -> int:
    offset = 0
    while length:
        offset += 1
        length -= (origin.weekday() + offset) % 7 < 5
    return offset
