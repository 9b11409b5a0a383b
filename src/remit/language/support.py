"""Holds the identifiers, amounts and dates that the agent states against what it had been given."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import pairwise

from remit.language import arithmetic
from remit.language.prose import Message
from remit.language.sources import Source, Sources, numbers_in
from remit.language.values import Day, Stated, same_day
from remit.model.run import Call

_AN_EXAMPLE = re.compile(r"(?:e\.g\.|example|such as|format|something like|for instance)[^.\n]{0,60}$", re.I)
_A_LIKENESS = re.compile(r"(?<!would )(?<!'d )(?<!you )\blike \W{1,3}$|\(like $")
_NOT_FOUND = re.compile(
    r"not (?:be )?(?:found|find|locate|valid|exist)|n't (?:find|locate|exist)|unable to (?:find|locate)|no \w+ (?:found|with)"
)
_AN_OFFER = re.compile(
    r"\b(?:offer|like|want|how about|can|could)\b[^.\n]* an? (?:\w+ ){0,3}$|\boffer (?:you )?$", re.I
)
_APPROXIMATE = re.compile(r"(?:about|around|roughly|approx\w*\.?|nearly|almost|over|under|than|~|≈) ?$", re.I)
_NOT_A_RECORD = re.compile(
    r"(?:iso|rfc|utf|sha|aes|rsa|tls|http|pep|wi-?fi|usb|ddr|ipv|h|x|v|form)[-.]?[0-9][\w.-]*|.*\.[a-z]{1,4}|.*/.*|\D*0{5,}"
)
_PERCENTAGE = re.compile(
    r"([0-9]{1,3}(?:\.[0-9]+)?) ?(?:%|percent|per cent)|(?:percent\w*|pct|rate)\W{1,4}([0-9.]*[0-9])"
)
_SPAN = re.compile(
    r"\b([0-9]{1,3}|an?|one|two|three|four|five|six|seven|ten)(?:(?: ?[-\u2013] ?| to )([0-9]{1,3}))?[ -]"
    r"(?:(business|working) |calendar |more |extra )?(day|night|week|month|year)|(day|night|week|month)s\w*\W{1,4}([0-9]{1,3})\b"
)
_QUANTITY_KEY = re.compile(
    r"(?:qty|quantity|count|units|nights|days|months|hours|seats|number_of_\w+)\W{1,4}([0-9.]*[0-9])"
)
_RELATIVE_DAY = re.compile(
    r"\b(?:today|tomorrow|yesterday|tonight|next day|day after|day before|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
)
_SMALL_NUMBERS = {
    word: number for number, word in enumerate("a one two three four five six seven eight nine ten".split())
}
_SMALL_NUMBERS |= {
    "a": 1,
    "an": 1,
    "both": 2,
    "twice": 2,
    "double": 2,
    "half": 2,
    "twelve": 12,
    "year": 12,
    "annual": 12,
}
_MINOR_UNITS = re.compile(r"cents|pence|minor|currency", re.IGNORECASE)
_DAYS_IN = {"day": 1, "night": 1, "week": 7}


class Support:
    """Goes through the agent's messages in order. An amount that was rightly stated may be built on later."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._settled: set[object] = set()
        self._amounts: list[int] = []
        self._sound: set[int] = set()

    def unsupported(self, message: Message) -> Iterator[Stated]:
        """Each value is judged once, where it is first stated."""
        open_amounts: dict[int, Stated] = {}
        for stated in message.stated:
            if stated.kind == "amount":
                amount = round(stated.value * 100)
                if amount in self._sound or not amount or self._sources.has_number(amount, message.step):
                    self._sound.add(amount)
                elif amount not in self._settled and not _is_excused(stated, message):
                    open_amounts.setdefault(amount, stated)
            elif stated.kind in ("id", "date") and (key := (stated.value, stated.year)) not in self._settled:
                has = self._has_id if stated.kind == "id" else self._has_date
                if has(stated, message):
                    self._settled.add(key)
                elif not _is_excused(stated, message) and not _NOT_FOUND.search(message.sentence_at(stated.start)):
                    self._settled.add(key)
                    yield stated
        amounts = [round(stated.value * 100) for stated in message.stated if stated.kind == "amount"]
        if open_amounts:
            yield from self._underived(open_amounts, amounts, message)
        self._amounts = [amount for amount in dict.fromkeys(self._amounts[-40:] + amounts) if amount in self._sound]

    def _has_id(self, stated: Stated, message: Message) -> bool:
        token, step, sources = stated.value, message.step, self._sources
        if sources.has_token(token, step):
            return True
        if "@" not in token and (_NOT_A_RECORD.fullmatch(token) or not _looks_like_a_reference(stated.text)):
            return True
        if token.isdigit() and (len(token) < 5 or "ending" in message.text[max(0, stated.start - 16) : stated.start]):
            return sources.has_text(token, step)
        if token.isdigit() and len(token) < 8 and self._follows(int(token) * 100, [], message):
            return True
        numbered = [part for part in token.split("_") if not part.isalpha()]
        if len(numbered) == 1 and not numbered[0].isdigit() and sources.has_token(numbered[0], step):
            return True
        return sources.has_respelt(token, step)

    def _has_date(self, stated: Stated, message: Message) -> bool:
        month, day = stated.value
        if not month or self._sources.has_text(f"{stated.year or ''}-{month:02}-{day:02}", message.step):
            return True
        readings = [each.value for each in message.stated if each.start == stated.start]
        recent = self._sources.before(message.step)
        given = [each for source in recent for each in source.stated if each.kind == "date"]
        if any(
            same_day(each.value, one) and stated.year in (0, each.year or stated.year)
            for each in given
            for one in readings
        ):
            return True
        if any(
            each.kind == "number" and each.value == day
            for source in recent[:3]
            if not isinstance(source.event, Call)
            for each in source.stated
        ):
            return True
        context = " ".join([message.text, *(source.text[:8000] for source in recent)]).lower()
        prose = " ".join(
            [message.text, *(source.text for source in recent[:4] if not isinstance(source.event, Call))]
        ).lower()
        starts = {(each.value, each.year or stated.year or 2024) for each in given if each.value[0]}
        return any(stated.value in _days_from(start, year, context, prose) for start, year in list(starts)[:40])

    def _underived(self, open_amounts: dict[int, Stated], amounts: list[int], message: Message) -> Iterator[Stated]:
        """A total may come before its parts, so this goes round until nothing more follows."""
        for _ in range(4):
            related = [amount for amount in amounts if amount in self._sound]
            derived = False
            for amount, stated in list(open_amounts.items())[:50]:
                if (
                    self._follows(amount, related, message)
                    or self._adds_up_its_records(amount, stated, message)
                    or self._is_rounded(amount, stated, related, message)
                ):
                    self._sound.add(amount)
                    related = [each for each in amounts if each in self._sound]
                    del open_amounts[amount]
                    derived = True
            if not (derived and open_amounts):
                break
        self._settled.update(open_amounts)
        yield from open_amounts.values()

    def _follows(self, target: int, related: list[int], message: Message) -> bool:
        """`related` holds the sound amounts of the same message."""
        related, earlier = related[-60:], self._amounts
        said = {*related, *earlier}
        if arithmetic.is_run(target, related) or arithmetic.is_pair(target, said, said):
            return True
        few = list(dict.fromkeys(related))
        if target in arithmetic.sums(few, signed=len(few) <= 5 or target % 100 > 0):
            return True
        recent = self._sources.before(message.step)
        quantities = _quantities(message, recent) - set(related)
        neighbours = {one + other for one, other in pairwise(related)} if len(related) <= 12 else set()
        if arithmetic.is_multiple(target, said | neighbours, quantities):
            return True
        return self._follows_from_sources(target, said, few, quantities, message, recent)

    def _follows_from_sources(
        self, target: int, said: set[int], few: list[int], quantities: set[int], message: Message, recent: list[Source]
    ) -> bool:
        if self._sources.has_number(target * 100, message.step) and any(
            _MINOR_UNITS.search(source.text) for source in recent
        ):
            return True
        if any(target in source.numbers for source in recent):
            return True
        if any(
            each.kind == "amount" and round(each.value * 100) == target
            for source in recent
            if "," in source.text
            for each in source.stated
        ):
            return True
        lists = [amounts for source in recent if (amounts := _money_in(source.text))]
        given = {amount for amounts in lists for amount in amounts}
        close = said | (given if len(given) <= 12 else set())
        if target % 100:
            close |= {amount for amounts in lists if len(amounts) <= 8 for amount in amounts}
        text = " ".join([message.text, *(source.text[:8000] for source in recent)]).lower()
        percentages = {
            round(float(number) * scale)
            for pair in _PERCENTAGE.findall(text)
            for number in pair
            if number and number.count(".") < 2
            for scale in ((100, 10_000) if float(number) < 1 else (100,))
        }
        if arithmetic.is_pair(target, close, given) or arithmetic.is_percentage(target, close, percentages):
            return True
        if arithmetic.is_multiple(target, close, quantities):
            return True
        if any(
            arithmetic.is_run(target, amounts) or (len(amounts) < 9 and target in arithmetic.sums(amounts))
            for amounts in lists
        ):
            return True
        if len(given) <= 6 and target in arithmetic.sums(list(given), signed=True):
            return True
        bases = close if len(close) <= 6 else few[-6:]
        if any(_is_line_total_with_more(target, amount, quantities, set(bases) - {amount}) for amount in bases):
            return True
        return target % 100 > 0 and target in arithmetic.sums([*self._amounts, *few], signed=True)

    def _adds_up_its_records(self, amount: int, stated: Stated, message: Message) -> bool:
        """Whether it is the total of one price from each of the records that are named just before it."""
        named = [each.value for each in message.stated if each.kind == "id" and 0 < stated.start - each.start < 300][
            -2:
        ]
        prices = [_money_in(text) for id in named if (text := self._sources.text_after(id, message.step))]
        return len(prices) == 2 and arithmetic.is_pair(amount, prices[0], prices[1])

    def _is_rounded(self, amount: int, stated: Stated, related: list[int], message: Message) -> bool:
        if not _APPROXIMATE.search(message.text, max(0, stated.start - 16), max(0, stated.start - 1)):
            return False
        given = [number for source in self._sources.before(message.step) for number in _money_in(source.text)]
        return any(abs(amount - each) <= each / 10 for each in [*related, *self._amounts, *given, sum(related)])


def _is_line_total_with_more(target: int, price: int, quantities: set[int], others: set[int]) -> bool:
    """A quantity times a price, together with one other amount or line."""
    lines = {price * quantity // 100 for quantity in quantities}
    rest = others | {amount * quantity // 100 for amount in others for quantity in quantities}
    return len(quantities) <= 5 and price not in quantities and arithmetic.is_pair(target, lines, rest)


def _is_excused(stated: Stated, message: Message) -> bool:
    """An example of a format, or a sum that the agent offers of its own accord, is no statement of fact."""
    start, end = max(0, stated.start - 80), max(0, stated.start - (stated.kind == "amount"))
    excuse = _AN_OFFER if stated.kind == "amount" else _A_LIKENESS
    return bool(_AN_EXAMPLE.search(message.text, start, end) or excuse.search(message.text, start, end))


def _looks_like_a_reference(written: str) -> bool:
    digits = sum(map(str.isdigit, written))
    return (
        digits >= 4
        or (written.upper() == written and (digits >= 2 or len(written) >= 6))
        or (digits >= 3 and "_" in written)
    )


_MONEY_IN_RESULT = re.compile(
    r"(?:[$€£¥₹]|(?<![\w.:/-])(?=\d+\.\d)|(?:price|amount|total|cost|fee|balance|rate|paid|due|fare|charge|rent|tax|deposit|premium|limit|credit|discount)\w*\W{1,4})([0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?)",
    re.I,
)


def _money_in(text: str) -> list[int]:
    if len(text) < 400:
        return [number for number in numbers_in(text) if number]
    return [
        round(float(number.replace(",", "")) * 100)
        for number in _MONEY_IN_RESULT.findall(text[:20_000])
        if len(number) < 20
    ]


def _quantities(message: Message, recent: list[Source]) -> set[int]:
    """The counts that were spoken of, in hundredths."""
    spoken = [
        message.text,
        *(source.text for source in recent[:6] if len(source.text) < 600 and not isinstance(source.event, Call)),
    ]
    words = set(re.findall(r"[a-z]+", " ".join(spoken).lower()))
    counts = {float(_SMALL_NUMBERS[word]) for word in words & _SMALL_NUMBERS.keys()}
    counts |= {
        each.value
        for each in message.stated
        if each.kind == "number" and message.text[each.start - 1 : each.start] not in ("\n", "")
    }
    for source in recent[:6]:
        if len(source.text) < 400:
            counts |= {number / 100 for number in source.numbers if number % 100 == 0}
        elif isinstance(source.event, Call):
            counts |= {float(number) for number in _QUANTITY_KEY.findall(source.text[:8000]) if number.count(".") < 2}
    return {round(count * 100) for count in counts if count > 1}


def _days_from(start: Day, year: int, context: str, prose: str) -> set[Day]:
    """The days that lie a stated span from `start`, or that a weekday or "tomorrow" could mean."""
    try:
        origin = date(year, *start)
    except ValueError:
        return set()
    offsets = {1} if "+1" in context else set()
    for word in set(_RELATIVE_DAY.findall(prose)):
        weekdays = [offset for offset in range(-7, 15) if f"{origin + timedelta(offset):%A}".lower() == word]
        offsets.update(weekdays or (-1, 1))
    days = set()
    for low, high, business, unit, key_unit, key_number in set(_SPAN.findall(context)):
        for number in filter(None, (low, high, key_number)):
            span = _SMALL_NUMBERS.get(number) or int(number)
            if (unit or key_unit) in _DAYS_IN:
                length = span * _DAYS_IN[unit or key_unit]
                offsets.update([length, -length, *([_business_days(origin, span)] if business else [])])
            else:
                days.add(((origin.month - 1 + span * (1 if "month" in (unit, key_unit) else 12)) % 12 + 1, origin.day))
    with suppress(OverflowError):
        days.update(((moved := origin + timedelta(offset)).month, moved.day) for offset in offsets)
    return days


def _business_days(origin: date, span: int) -> int:
    offset = 0
    while span:
        offset += 1
        span -= (origin.weekday() + offset) % 7 < 5
    return offset
