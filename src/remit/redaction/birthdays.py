"""Dates, in the spellings that a date of birth takes between a record and a conversation."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = "January February March April May June July August September October November December".split()
_MONTH = "(?i:" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS) + "|sept)"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"\b(?:[0-9]{{4}}[-/.\u2011][0-9]{{1,2}}[-/.\u2011][0-9]{{1,2}}|[0-9]{{1,2}}[-/.][0-9]{{1,2}}[-/.][0-9]{{4}}"
    rf"|{_MONTH}\.? {_DAY},? [0-9]{{4}}|{_DAY} (?:of )?{_MONTH}\.?,? [0-9]{{4}})(?![0-9])"
)
# Text that is labelled as a date of birth may also lack the year or the century.
ANY_DATE = re.compile(
    rf"{DATE.pattern}|\b(?:[0-9]{{1,2}}[-/. ][0-9]{{1,2}}[-/. ](?:[0-9]{{2}}){{1,2}}|[0-9]{{1,2}}/[0-9]{{1,2}}"
    rf"|[0-9]{{8}}"
    rf"|(?:{_MONTH}\.? (?:the )?{_DAY}|{_DAY}(?: of |[ -])?{_MONTH})(?:(?:,? |-)'?(?:[0-9]{{2}}){{1,2}})?)\b"
)
_PART = re.compile(rf"{_MONTH}\b|[0-9]+(?:st|nd|rd|th)?")


def readings(written: str) -> dict[date, str]:
    """The days that a match of `DATE` can mean, each with the order of its parts, such as `mdy`."""
    parts = _PART.findall(written)
    if len(parts) != 3:
        return {}
    months = [name[:3].lower() for name in _MONTHS]
    numbers = [
        int(part.rstrip("stndrh")) if part[0].isdigit() else months.index(part[:3].lower()) + 1 for part in parts
    ]
    if parts[0].isalpha() or parts[1].isalpha():
        orders = ["mdy" if parts[0].isalpha() else "dmy"]
    else:
        orders = ["ymd"] if numbers[0] > 31 else ["mdy", "dmy"]
    days: dict[date, str] = {}
    for order in orders:
        with suppress(ValueError):
            days.setdefault(date(*(numbers[order.index(part)] for part in "ymd")), order)
    return days


def respell(written: str, order: str, day: date) -> str:
    """Formats `day` the same way as `written`."""
    numbers = iter({"y": day.year, "m": day.month, "d": day.day}[part] for part in order)
    is_padded = not any(map(str.isalpha, written))

    def spell(part: re.Match[str]) -> str:
        number = next(numbers)
        if part[0].isalpha():
            return _MONTHS[number - 1][: 3 if written[part.end() :].startswith(".") else None]
        if part[0].isdigit():
            return f"{number:02}" if is_padded else str(number)
        return str(number) + ("th" if 4 <= number <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th"))

    return _PART.sub(spell, written)
