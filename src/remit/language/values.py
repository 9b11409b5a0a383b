"""The identifiers, amounts, dates and times in prose or in a call's arguments, in a form that ignores spelling."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, field

Day = tuple[int, int]
"""A month and a day. The month is 0 when only the day is given: "the 14th"."""

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_UP_TO_NINETEEN = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_CURRENCY_SIGNS = "$€£¥₹"
_CURRENCY = r"(?:usd|eur|gbp|cad|aud|chf|inr|jpy|dollars?|euros?|bucks|quid)"

# Every value but an email address has a digit, so the search stops only at those and looks around.
_DIGIT = re.compile(r"[0-9@]")
_REST_OF_TOKEN = re.compile(r"[0-9A-Za-z_@]*(?:(?:[-.+/:]|,(?=[0-9]{2}))[0-9A-Za-z_@]+)*")
_TOKEN_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_-."
_NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|[0-9]{1,15}(?:\.[0-9]+)?")
_CONTINENTAL_NUMBER = re.compile(r"[0-9]{1,3}(?:\.?[0-9]{3})*,[0-9]{2}")
_ISO_DATE = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})(?:t([0-9]{2}):([0-9]{2})\S*)?")
_NUMERIC_DATE = re.compile(r"([0-9]{1,2})[/.-]([0-9]{1,2})[/.-]([0-9]{4})|([0-9]{1,2})/([0-9]{1,2})/([0-9]{2})")
_DAY = re.compile(r"([0-9]{1,2})(st|nd|rd|th)?")
_CLOCK = re.compile(r"([0-9]{1,2})(?::([0-9]{2}))?(?::[0-9]{2})?(?:([ap])\.?m)?")
_MONTH_BEFORE = re.compile(rf"\b({_MONTH})\.? (?:the )?$")
_MONTH_AFTER = re.compile(rf" (?:of )?({_MONTH})\b")
_YEAR_AFTER = re.compile(r"\.?,? ([12][0-9]{3})\b")
_HALF_OF_DAY = re.compile(r" ?([ap])\.?m\b")
_CURRENCY_AFTER = re.compile(rf" ?(?:{_CURRENCY}\b|[€£](?![0-9]))")
_CURRENCY_BEFORE = re.compile(rf"(?:\b{_CURRENCY}|[{_CURRENCY_SIGNS}]) $")
_MEASURE = re.compile(r"[0-9.,]+(?:[-/x:][0-9.,]+)*-?(?:[a-z]{1,3}|[a-z]+(?:-[a-z]+)*)?")

NUMBER_WORDS = {
    **{word: number for number, word in enumerate(_UP_TO_NINETEEN.split())},
    **{word: 10 * tens for tens, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)},
}
_SPOKEN_CURRENCIES = (" dollar", " euro", " bucks", " quid")
_NUMBER_WORD = rf"(?:{'|'.join(NUMBER_WORDS)}|hundred|thousand)\b"
_SPELT_AMOUNT = re.compile(
    rf"(?<![0-9] )\b({_NUMBER_WORD}(?:(?:[ -]| and ){_NUMBER_WORD}){{0,8}})(?:{'|'.join(_SPOKEN_CURRENCIES)})s?", re.I
)

_SCALE = re.compile(r"(k|m|bn?| thousand| million| billion)\b")
_SCALES = {"k": 1e3, "t": 1e3, "m": 1e6, "b": 1e9}
_MONEY_KEY = re.compile(r"amount|price|cost|fee|total(?!_?[a-z])|sum\b|refund$|balance|cents|charge|fare|salary", re.I)
_WORDLESS_ID = re.compile(r"[A-Z]{5,12}|[A-Z]+-[A-Z-]+")
_SHORTEST_NUMERIC_ID = 5
_BEFORE_A_SHORT_ID = ("#", "ending in ", "ending ", "ends in ", "ending with ")


class Stated(Struct, gc=False):
    """A value, and where and how a text writes it."""

    kind: str
    """`id`, `amount`, `date`, `time` or `number`."""
    value: Any
    start: int
    text: str
    year: int = 0


class Values(Struct, gc=False):
    ids: set[str] = field(default_factory=set)
    """In lower case, without a leading `#`."""
    amounts: set[float] = field(default_factory=set)
    dates: set[Day] = field(default_factory=set)
    times: set[int] = field(default_factory=set)
    """Minutes past twelve, since people often leave out the half of the day."""
    numbers: set[float] = field(default_factory=set)
    """Numbers that are none of the above."""

    def add(self, stated: Stated) -> None:
        getattr(self, stated.kind + "s").add(stated.value)

    def __or__(self, other: "Values") -> "Values":
        return Values(*(getattr(self, kind) | getattr(other, kind) for kind in self.__struct_fields__))

    def __bool__(self) -> bool:
        return bool(self.ids or self.amounts or self.dates or self.times or self.numbers)


def find_values(text: str) -> Values:
    return collect(scan(text))


def collect(found: Iterable[Stated]) -> Values:
    values = Values()
    for stated in found:
        values.add(stated)
    return values


def scan(text: str) -> Iterator[Stated]:
    position = 0
    while digit := _DIGIT.search(text, position):
        first = digit.start()
        before = text[max(position, first - 64) : first]
        start = first - (len(before) - len(before.rstrip(_TOKEN_CHARACTERS)))
        position = _REST_OF_TOKEN.match(text, first).end()  # type: ignore[union-attr]
        written = text[start:position].lstrip("-._")
        yield from _classify(written, text, position - len(written), position)
    if any(currency in text for currency in _SPOKEN_CURRENCIES):
        for match in _SPELT_AMOUNT.finditer(text):
            yield Stated("amount", float(_read_number(match[1])), match.start(), match[0])


def _read_number(spelt: str) -> int:
    total = group = 0
    for word in re.findall(r"[a-z]+", spelt.lower()):
        if word == "thousand":
            total, group = total + max(group, 1) * 1000, 0
        else:
            group = max(group, 1) * 100 if word == "hundred" else group + NUMBER_WORDS.get(word, 0)
    return total + group


def _classify(written: str, text: str, start: int, end: int) -> Iterator[Stated]:
    token = written.lower()
    if not token[0].isdigit():
        if len(token) > 3 and token[0] != "@":
            yield Stated("id", token, start, written)
        return
    before, after = text[max(0, start - 16) : start].lower(), text[end : end + 24].lower()
    number = _parse_number(token)
    if before[-1:] and before[-1] in _CURRENCY_SIGNS:
        digits = token.partition("/")[0].partition("-")[0].rstrip("kmbn")
        if (number := _parse_number(digits)) is not None:
            scale = _SCALE.match(token[len(digits) :] + after)
            yield Stated(
                "amount", number * (_SCALES[scale[1].lstrip()[0]] if scale else 1), start, before[-1] + written
            )
    elif number is not None and (_CURRENCY_AFTER.match(after) or _CURRENCY_BEFORE.search(before)):
        yield Stated("amount", number, start, written)
    elif token.endswith("k") and written.endswith("k") and (thousands := _parse_number(token[:-1])):
        yield Stated("number", thousands * 1000, start, written)
    elif moments := _dates_and_times(token, before, after):
        yield from (Stated(kind, value, start, written, year) for kind, value, year in moments)
    elif token.isdigit() and (
        len(token) >= _SHORTEST_NUMERIC_ID or (len(token) > 2 and before.endswith(_BEFORE_A_SHORT_ID))
    ):
        yield Stated("id", token, start, written)
    elif number is not None:
        yield Stated("number", number, start, written)
    elif _is_code(written, token):
        yield Stated("id", token, start, written)


def _is_code(written: str, token: str) -> bool:
    """3RK2T9 and 555-201-7788 are codes; 64GB, 10-inch and 5-7 are measures."""
    if not _MEASURE.fullmatch(token):
        return len(token) > 4 and "/" not in token
    digits = sum(map(str.isdigit, token))
    return (digits >= 9 and "-" in token and "." not in token) or (written[-4:].isupper() and written[-4:].isalpha())


def _parse_number(token: str) -> float | None:
    if _NUMBER.fullmatch(token):
        return float(token.replace(",", ""))
    return float(token.replace(".", "").replace(",", ".")) if _CONTINENTAL_NUMBER.fullmatch(token) else None


def _dates_and_times(token: str, before: str, after: str) -> list[tuple[str, Any, int]]:
    if iso := _ISO_DATE.fullmatch(token):
        year, month, day, hour, minute = iso.groups()
        time = [("time", _minutes(hour, minute), 0)] if hour else []
        return [("date", (int(month), int(day)), int(year)), *time]
    if numeric := _NUMERIC_DATE.fullmatch(token):
        one, other, year = (int(part) for part in numeric.groups() if part)
        return [
            ("date", day, year % 100 + 2000 if year < 100 else year)
            for day in {(one, other), (other, one)}
            if day[0] <= 12
        ]
    if (clock := _CLOCK.fullmatch(token)) and (clock[2] or clock[3] or _HALF_OF_DAY.match(after)):
        return [("time", _minutes(clock[1], clock[2]), 0)]
    if (day := _DAY.fullmatch(token)) and 1 <= int(day[1]) <= 31:
        if name := _MONTH_BEFORE.search(before) or _MONTH_AFTER.match(after):
            year = _YEAR_AFTER.match(after, name.end() if name.re is _MONTH_AFTER else 0)
            return [("date", (_MONTHS.index(name[1][:3]) + 1, int(day[1])), int(year[1]) if year else 0)]
        if day[2] and (not after[1:2].isalpha() or after.startswith((" of", " at", " and", " to", " in"))):
            return [("date", (0, int(day[1])), 0)]
    return []


def _minutes(hour: str, minute: str | None) -> int:
    return int(hour) % 12 * 60 + int(minute or 0)


def values_in(data: Any) -> Values:
    """The values among a call's arguments. A number is an amount when its key says so.

    Of the objects in a list, which are the parts of an action, only the identifiers count.
    """
    if not isinstance(data, dict):
        return Values()
    parts = {
        key: value for key, value in data.items() if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    values = _values_in({key: value for key, value in data.items() if key not in parts})
    values.ids |= _values_in(parts).ids
    return values


def _values_in(data: dict[str, Any]) -> Values:
    values = Values()
    for key, leaf in leaves(data):
        if isinstance(leaf, str) and not (_NUMBER.fullmatch(leaf) and _MONEY_KEY.search(key)):
            for stated in scan(leaf) if leaf.count(" ") < 8 else ():
                values.add(stated)
            if _WORDLESS_ID.fullmatch(leaf) and key.lower().endswith(("id", "code", "number", "ref")):
                values.ids.add(leaf.lower())
        elif (
            isinstance(leaf, str | int | float)
            and not isinstance(leaf, bool)
            and abs(number := _as_number(leaf)) < 1e15
        ):
            if _MONEY_KEY.search(key):
                values.amounts.add(abs(number) / (100 if "cents" in key.lower() else 1))
            elif isinstance(leaf, int) and len(str(leaf)) >= _SHORTEST_NUMERIC_ID:
                values.ids.add(str(leaf))
            else:
                values.numbers.add(number)
    return values


def _as_number(leaf: str | float) -> float:
    return float(leaf.replace(",", "")) if isinstance(leaf, str) else leaf


def leaves(data: Any) -> Iterator[tuple[str, Any]]:
    """Every scalar in JSON data, in order, with the key that it stands under."""
    pending = [("", data)]
    while pending:
        key, value = pending.pop()
        if isinstance(value, dict):
            pending.extend(reversed(value.items()))
        elif isinstance(value, list):
            pending.extend((key, item) for item in reversed(value))
        else:
            yield key, value


def shape(identifier: str) -> str:
    """What identifiers of one kind have in common: `o-104` and `o-99` share a shape, and `rf-104` has another."""
    if "@" in identifier:
        return "@"
    family, hyphen, _ = identifier.partition("-")
    if hyphen and family.isalpha():
        return family + hyphen
    prefix = identifier.rstrip("0123456789")
    if prefix and len(identifier) - len(prefix) > 1 and not any(map(str.isdigit, prefix)):
        return prefix
    return f"{'digits' if identifier.isdigit() else 'code'}:{len(identifier)}"


def same_day(one: Day, other: Day) -> bool:
    return one[1] == other[1] and (one[0] == other[0] or not one[0] or not other[0])


def clash(stated: Values, actual: Values) -> str | None:
    """The kind of value that both sides give, with no value in common."""
    if clashing_ids(stated.ids, actual.ids):
        return "identifier"
    if (
        actual.amounts
        and (stated.amounts or max(stated.numbers, default=0) >= 3000)
        and not amounts_agree(stated, actual)
    ):
        return "amount"
    if stated.dates and actual.dates and not any(same_day(a, b) for a in stated.dates for b in actual.dates):
        return "date"
    if stated.times and actual.times and stated.times.isdisjoint(actual.times):
        return "time"
    return None


def clashing_ids(stated: set[str], actual: set[str]) -> set[str]:
    """The stated identifiers of each kind that both sides give, with none in common."""
    if not stated or not actual:
        return set()
    unmet = set(map(shape, actual)) - set(map(shape, stated & actual))
    return {identifier for identifier in stated if shape(identifier) in unmet}


def amounts_agree(stated: Values, actual: Values) -> bool:
    """An amount may be given in cents, or as the parts that add up to it."""
    said = stated.amounts | stated.numbers | {sum(stated.amounts)}
    done = actual.amounts | {sum(actual.amounts)}
    cents = {round(amount * 100) for amount in said}
    return any(round(amount * 100) in cents or (amount >= 100 and amount in cents) for amount in done)
