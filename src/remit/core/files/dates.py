"""Dates as people and spreadsheets write them."""

import re
from contextlib import suppress
from datetime import date

from remit.core.files.yaml_tree import Node

_MONTHS = "january february march april may june july august september october november december".split()
# Compiled on first use, since every start-up imports this and few runs read a date.
_TIME = r"[T ]\d{1,2}:\d\d.*"
_FILLER = r"\b(?:the|of|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)\b"
_COMPACT = r"(\d{4})(\d\d)(\d\d)"
_PART = r"(\d{1,4})(?:st|nd|rd|th)?|([a-z]+)"


def read_date(node: Node, what: str) -> date:
    """Any spelling with a four-digit year that can mean only one day."""
    text = node.text(what).strip()
    days = possible_days(text)
    if len(days) != 1:
        problem = "could be {} or {}".format(*sorted(days)) if days else "is not a date"
        raise node.error(f"{what} is `{text}`, which {problem}", "write it as year-month-day: 2030-01-31")
    return days.pop()


def possible_days(text: str) -> set[date]:
    days = set()
    for year, month, day in _interpretations(re.sub(_TIME, "", text).lower()):
        with suppress(ValueError):
            days.add(date(int(year), int(month), int(day)))
    return days


def _interpretations(text: str) -> list[tuple[str, str, str]]:
    if re.fullmatch(_COMPACT, text):
        return re.findall(_COMPACT, text)
    parts = re.findall(_PART, re.sub(_FILLER, "", text))
    numbers = [number for number, _ in parts if number]
    words = [word for _, word in parts if word]
    if len(parts) != 3 or [len(number) for number in numbers].count(4) != 1:
        return []
    if words:
        months = [str(index) for index, name in enumerate(_MONTHS, 1) if name.startswith(words[0])]
        day, *_, year = sorted([*numbers, numbers[0]], key=len)
        return [(year, month, day) for month in months if len(numbers) == 2 and len(words[0]) >= 3]
    first, second, third = numbers
    if len(first) == 4:
        return [(first, second, third)]
    return [(third, second, first), (third, first, second)] if len(third) == 4 else []
