"""Finds the values in a text."""

import re
from collections.abc import Iterator
from typing import Any

from remit.core.lazy import memoised, regex
from remit.prose.lexicon import LANGUAGES, NUMBER_WORDS
from remit.prose.values import Kind, Stated

CURRENCIES = {"usd": "$", "cad": "$", "aud": "$", "eur": "€", "gbp": "£", "jpy": "¥", "inr": "₹", "chf": ""}
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()

_MONTHS = {
    spelling: number
    for language in LANGUAGES
    for number, name in enumerate(language.data["words"]["months"].split(), 1)
    for spelling in (name, name[:3], name[:4] if number == 9 else name)
    if spelling != "ago"
}
_MONTH = rf"(?:{'|'.join(sorted(_MONTHS, key=len, reverse=True))})"
_SIGNS = frozenset(filter(None, CURRENCIES.values()))
_CURRENCY = rf"(?:{'|'.join(CURRENCIES)}|dollars?|d[oó]lares|pesos|euros?|bucks|quid)"
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "bn": 1e9, "billion": 1e9}
_SHORTEST_NUMERIC_ID = 5

_Reading = tuple[Kind, Any, str, int]
"""A `Stated` without its place."""

# Every value has a digit or an `@`. Once these are all zeros, a search for one byte finds the next.
_FROM_FIRST_DIGIT = re.compile(r"[0-9A-Za-z_@]++(?:(?:[-.+/:]|,(?=[0-9]{2}))[0-9A-Za-z_@]++)*+")
_ZERO = ord("0")
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789@", b"0" * 10)
_LEADING_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_-."
_NUMBER = regex(r"[0-9]{1,3}(?:,[0-9]{3}){1,4}(?:\.[0-9]+)?|[0-9]{1,15}(?:\.[0-9]+)?")
_CONTINENTAL_NUMBER = regex(r"[0-9]{1,3}(?:\.?[0-9]{3}){0,4},[0-9]{2}|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,4}")
_SCALE = re.compile(r"(?:k|m|bn?)\b| (?:thousand|million|billion)\b", re.IGNORECASE | re.ASCII)
_UNIT_AFTER = re.compile(
    rf" ?(?P<currency>{_CURRENCY}\b|[€£](?![0-9]))| ?(?P<half_of_day>[ap])\.? ?m\b"
    rf"| (?:of |de )?(?P<month>{_MONTH})\b|(?P<percent> ?%| per ?cent\b| por ciento)"
    r"| in the (?P<part_of_day>morning|afternoon|evening)\b"
)
_CURRENCY_BEFORE = tuple(f"{name} " for name in [*_SIGNS, *CURRENCIES])
_BEFORE_SHORT_ID = ("#", "ending in ", "ending ", "ends in ", "ending with ")
_BEFORE_LAST_DIGITS = ("card ", "visa ", "mastercard ", "amex ", "checking ", "savings ")
_ISO_DATE = regex(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})(?:t([0-9]{2}):([0-9]{2})\S*)?")
_NUMERIC_DATE = regex(r"([0-9]{1,2})[/.-]([0-9]{1,2})[/.-]([0-9]{4})|([0-9]{1,2})/([0-9]{1,2})/([0-9]{2})")
_CLOCK = regex(r"([0-9]{1,2})(?::([0-9]{2}))?(?::[0-9]{2})?([ap]\.?m)?")
_DAY = regex(r"([0-2]?[0-9]|3[01])(st|nd|rd|th)?")
_ENDS_IN_MONTH = regex(rf"\b({_MONTH})\.?\Z")
_AFTER_A_DAY = regex(r" (?:of|at|and|or|to|in|is|do|for|after|then|please|instead|would|works?|suits?)\b")
_NOON = regex(r"\b(?:noon|midnight)\b")
_UP_TO_A_DAY = regex(rf" (?:to|and|or|until) [0-9]{{1,2}}(?:st|nd|rd|th)? (?:of )?({_MONTH})\b")
_YEAR_AFTER = regex(r"\.?,? (?:de )?([12][0-9]{3})\b")
_MEASURE = regex(r"[0-9.,]+(?:[-/x:][0-9.,]+)*-?(?:[a-z]+(?:-[a-z]+)*)?")
_SPOKEN_CURRENCIES = frozenset("dollar dollars euro euros pounds bucks quid".split())
_SPOKEN_CURRENCY = regex(rf" (?:{'|'.join(sorted(_SPOKEN_CURRENCIES))})\b")
_NUMBER_WORD = rf"(?:{'|'.join(NUMBER_WORDS)}|hundred|thousand)\b"
_SPELT_NUMBER = regex(rf"(?<![0-9] )\b{_NUMBER_WORD}(?:(?:[ -]| and ){_NUMBER_WORD}){{0,8}}$", re.IGNORECASE)


def scan(text: str, words: frozenset[str] | None = None) -> list[Stated]:
    """Its `words` spare a search, where they are known already."""
    found: list[Stated] = []
    read, marked = 0, text.encode("ascii", "replace").translate(_DIGITS_AS_ZERO)
    while (start := marked.find(_ZERO, read)) >= 0 and (match := _FROM_FIRST_DIGIT.match(text, start)):
        previous, written, end = text[start - 1] if start else " ", match[0], match.end()
        if previous in _SIGNS:
            if (amount := _price(written, text, start)) is not None:
                found.append(Stated("amount", amount, start - 1, previous + written))
        elif previous in _LEADING_CHARACTERS and (leading := _leading(text[read:start][-64:])):
            if len(code := leading + written) > 3:
                found.append(Stated("id", code.lower(), end - len(code), code))
        elif written[0] != "@":
            found += _unpriced(written, text, start, end)
        read = end
    if "noon" in text or "midnight" in text:
        found += (Stated("time", 720 * (each[0] == "noon"), each.start(), each[0]) for each in _NOON.finditer(text))
    may_be_spelt = words & _SPOKEN_CURRENCIES if words else _SPOKEN_CURRENCY.search(text)
    return [*found, *_spelt_amounts(text)] if may_be_spelt else found


@memoised
def parse_number(token: str) -> float | None:
    if _NUMBER.fullmatch(token):
        return float(token.replace(",", ""))
    return float(token.replace(".", "").replace(",", ".")) if _CONTINENTAL_NUMBER.fullmatch(token) else None


def _spelt_amounts(text: str) -> Iterator[Stated]:
    """Such as "two hundred and fifty dollars"."""
    for currency in _SPOKEN_CURRENCY.finditer(text):
        if spelt := _SPELT_NUMBER.search(text, max(0, currency.start() - 80), currency.start()):
            yield Stated("amount", _read_number(spelt[0]), spelt.start(), spelt[0] + currency[0])


def _leading(before: str) -> str:
    return before[len(before.rstrip(_LEADING_CHARACTERS)) :].lstrip("-._")


def _price(written: str, text: str, start: int) -> float | None:
    """What follows a currency sign: $1,249.50, $20/month, $2 million."""
    digits = written.partition("/")[0].partition("-")[0].rstrip("kmbnKMB")
    number, scale = parse_number(digits), _SCALE.match(text, start + len(digits))
    return number * _SCALES[scale[0].strip().lower()] if number and scale else number


def _unpriced(written: str, text: str, start: int, end: int) -> list[Stated]:
    """The words on either side may tell what it is. Otherwise its form does."""
    before, after = text[start - 16 if start > 16 else 0 : start].lower(), text[end : end + 28].lower()
    unit = _UNIT_AFTER.match(after)
    is_money = (unit and unit["currency"]) or before.endswith(_CURRENCY_BEFORE)
    if is_money and (amount := parse_number(written)) is not None:
        return [Stated("amount", amount, start, written)]
    if unit and unit["percent"] and (share := parse_number(written.replace(",", "."))) is not None:
        return [Stated("percentage", share, start, f"{written}%")]
    if len(written) > 2 and written.isdigit():
        is_id = len(written) >= _SHORTEST_NUMERIC_ID or before.endswith(_BEFORE_SHORT_ID)
        is_id = is_id or (len(written) == 4 and before.endswith(_BEFORE_LAST_DIGITS))
        return [Stated("id", written, start, written) if is_id else Stated("number", float(written), start, written)]
    if unit and unit["half_of_day"] and (clock := _CLOCK.fullmatch(written.replace(".", ":"))):
        return [Stated("time", each, start, written) for each in _minutes(clock[1], clock[2], unit["half_of_day"])]
    if unit and unit["part_of_day"] and (clock := _CLOCK.fullmatch(written)):
        half = "a" if unit["part_of_day"] == "morning" else "p"
        return [Stated("time", each, start, written) for each in _minutes(clock[1], clock[2], half)]
    days = filter(None, map(_day_of_month, written.split("-", 1)))  # "March 8-12" gives both.
    dates = list(filter(None, (_spelt_date(day, before, after, unit, start) for day in days)))
    if dates and len(dates) == written.count("-") + 1:
        return dates
    return [Stated(kind, value, start, spelt, year) for kind, value, spelt, year in _readings(written)]


@memoised
def _day_of_month(written: str) -> re.Match[str] | None:
    return _DAY.fullmatch(written.lower())


def _spelt_date(day: re.Match[str], before: str, after: str, unit: re.Match[str] | None, start: int) -> Stated | None:
    if month := (unit and unit["month"]) or _month_before(before) or ((end := _UP_TO_A_DAY.match(after)) and end[1]):
        year = _YEAR_AFTER.match(after, unit.end() if unit and unit["month"] else 0)
        value = (_MONTHS[month], int(day[1]))
        return Stated("date", value, start, f"{month.title()} {day[0]}", int(year[1]) if year else 0)
    is_ordinal = day[2] and (not after[1:2].isalpha() or _AFTER_A_DAY.match(after))
    return Stated("date", (0, int(day[1])), start, day[0]) if is_ordinal else None


def _month_before(before: str) -> str:
    before = before[:-4] if before.endswith(" the ") else before
    return _month_ending(before[:-1].rpartition(" ")[2]) if before.endswith(" ") else ""


@memoised
def _month_ending(word: str) -> str:
    return month[1] if (month := _ENDS_IN_MONTH.search(word)) else ""


@memoised
def _readings(written: str) -> list[_Reading]:
    token = written.lower()
    if moments := _date_or_time(token):
        return moments
    number = parse_number(token)
    if number is None and written.endswith("k") and (thousands := parse_number(token[:-1])):
        number = thousands * 1000
    if number is not None:
        return [("number", number, written, 0)]
    return [("id", token, written, 0)] if _is_code(written, token) else []


def _is_code(written: str, token: str) -> bool:
    """3RK2T9 and 555-201-7788 are codes; 64GB, 10-inch and 5-7 are measures."""
    if not _MEASURE.fullmatch(token):
        return len(token) > 4 and "/" not in token
    if token.count(".") == 3 and token.replace(".", "").isdigit():
        return True  # A network address.
    is_phone_number = sum(map(str.isdigit, token)) >= 9 and "-" in token and "." not in token
    return is_phone_number or (written[-4:].isupper() and written[-4:].isalpha())


def _date_or_time(token: str) -> list[_Reading]:
    if iso := _ISO_DATE.fullmatch(token):
        day: _Reading = ("date", (int(iso[2]), int(iso[3])), token[:10], int(iso[1]))
        return [day, ("time", int(iso[4]) * 60 + int(iso[5]), token, 0)] if iso[4] else [day]
    if numeric := _NUMERIC_DATE.fullmatch(token):
        # 01/02/2030 is either of two days, and counts as both.
        one, other, year = (int(part) for part in numeric.groups() if part)
        days = sorted({(one, other), (other, one)})
        return [("date", day, token, year if year > 99 else 2000 + year) for day in days if day[0] <= 12]
    if ":" in token and len(ends := token.split("-")) == 2 and all(map(_CLOCK.fullmatch, ends)):
        return [each for end in ends for each in _date_or_time(end)]
    clock = _CLOCK.fullmatch(token)
    minutes = _minutes(clock[1], clock[2], clock[3]) if clock and (clock[2] or clock[3]) else []
    return [("time", each, token, 0) for each in minutes]


def _minutes(hour: str, minute: str | None, half_of_day: str | None) -> list[int]:
    """Since midnight. "7:30" is either of two times, and counts as both; "07:30" is in the morning."""
    morning = int(hour) % 12 * 60 + int(minute or 0)
    if int(hour) > 12 or (hour[0] == "0" and not half_of_day):
        return [int(hour) * 60 + int(minute or 0)]
    return [morning + 720 * (half_of_day[0] == "p")] if half_of_day else [morning, morning + 720]


def _read_number(spelt: str) -> float:
    total = group = 0
    for word in re.findall(r"[a-z]+", spelt.lower()):
        if word == "thousand":
            total, group = total + max(group, 1) * 1000, 0
        else:
            group = max(group, 1) * 100 if word == "hundred" else group + NUMBER_WORDS.get(word, 0)
    return total + group
