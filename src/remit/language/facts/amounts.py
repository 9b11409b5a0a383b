"""Whether a stated amount was given, or follows from related ones. Amounts are in hundredths, so sums are exact.

The more ways of combining are tried, the more invented amounts match one by chance. So amounts are combined freely
only when they are few and closely related, or when the total has cents that chance would rarely hit.
"""

import re
from itertools import pairwise

from remit.language.english.prose import Message
from remit.language.english.scanner import NUMBER_WORDS, parse_number
from remit.language.english.values import Stated
from remit.language.facts import arithmetic
from remit.language.sources import Source, Sources, numbers_in

_MONEY_KEYS = (
    "price amount total cost fee balance rate paid due fare charge rent tax deposit premium limit credit discount"
)
_NUMBER = r"([0-9]{1,12}(?:,[0-9]{3}){0,4}(?:\.[0-9]+)?)"
_WITH_DECIMALS = re.compile(r"\.[0-9]{1,17}(?![0-9:.])")
# With a letter or a sign at the start of each alternative, the search can skip all other characters.
_BEFORE_MONEY = [*map(re.escape, "$€£¥₹"), *(rf"{key}\w*+\W{{1,4}}" for key in _MONEY_KEYS.split())]
_KEYED_MONEY = re.compile(rf"(?:{'|'.join(_BEFORE_MONEY)}){_NUMBER}")
_PERCENTAGE = re.compile(rf"{_NUMBER} ?(?:%|percent|per cent)|(?:percent\w*|pct|rate)\W{{1,4}}{_NUMBER}")
_QUANTITY = re.compile(rf"(?:qty|quantity|count|units|nights|days|months|hours|seats|number_of_\w+)\W{{1,4}}{_NUMBER}")
_APPROXIMATE = re.compile(r"(?:about|around|roughly|approx\w*\.?|nearly|almost|over|under|than|~|≈) ?$", re.IGNORECASE)
_COUNT_WORDS = {**NUMBER_WORDS, "both": 2, "twice": 2, "double": 2, "half": 2, "year": 12, "annual": 12}
_MINOR_UNITS = ("cents", "pence", "minor", "currency")
_LONGEST_SHORT_TEXT = 400
_MOST_IN_A_MESSAGE = 60


class Amounts:
    """An amount that was rightly stated may be built on later."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._sound = {0}
        self._said: list[int] = []
        self._money: dict[int, list[int]] = {}

    def underived(self, message: Message) -> list[Stated]:
        """A total may come before its parts, so this goes round until nothing more follows."""
        stated = [(round(each.value * 100), each) for each in message.stated if each.kind == "amount"]
        if not stated:
            return []
        unproven: dict[int, Stated] = {}
        for amount, each in stated:
            if amount in self._sound or self._sources.has_number(amount, message.step):
                self._sound.add(amount)
            else:
                unproven.setdefault(amount, each)
        for is_thorough in (False, True, False) if unproven else ():
            for amount, each in list(unproven.items())[:_MOST_IN_A_MESSAGE]:
                related = [other for other, _ in stated if other in self._sound][-_MOST_IN_A_MESSAGE:]
                if self._follows_from_what_was_said(amount, related, message) or (
                    is_thorough and self._follows_at_length(amount, each, related, message)
                ):
                    self._sound.add(amount)
                    del unproven[amount]
        self._said = list(dict.fromkeys(self._said[-40:] + [amount for amount, _ in stated if amount in self._sound]))
        return list(unproven.values())

    def follows(self, target: int, related: list[int], message: Message) -> bool:
        """`related` holds the sound amounts of the same message."""
        return self._follows_from_what_was_said(target, related, message) or self._follows_from_sources(
            target, related, message
        )

    def _follows_at_length(self, target: int, stated: Stated, related: list[int], message: Message) -> bool:
        return (
            self._adds_up_its_records(target, stated, message)
            or self._follows_from_sources(target, related, message)
            or self._is_rounded(target, stated, related, message)
        )

    def _follows_from_what_was_said(self, target: int, related: list[int], message: Message) -> bool:
        said, few = {*related, *self._said}, list(dict.fromkeys(related))
        if arithmetic.is_pair(target, said, said) or arithmetic.is_run(target, related):
            return True
        neighbours = {one + other for one, other in pairwise(related)} if len(related) <= 12 else set()
        if said and arithmetic.is_multiple(target, said | neighbours, self._quantities(message) - set(related)):
            return True
        return arithmetic.is_combination(target, few, signed=len(few) <= 5 or target % 100 > 0)

    def _follows_from_sources(self, target: int, related: list[int], message: Message) -> bool:
        recent, has_cents = self._sources.before(message.step), target % 100 > 0
        if has_cents and arithmetic.is_combination(target, list(dict.fromkeys(self._said + related)), signed=True):
            return True
        lists = []
        for amounts in filter(None, map(self._money_in, recent)):
            if arithmetic.is_run(target, amounts) or (len(amounts) <= 8 and arithmetic.is_combination(target, amounts)):
                return True
            lists.append(amounts)
        given = {amount for amounts in lists for amount in amounts}
        close = {*related, *self._said, *(given if len(given) <= 12 else ())}
        close.update(amount for amounts in lists if has_cents and len(amounts) <= 8 for amount in amounts)
        quantities = self._quantities(message, thorough=True) - set(related)
        if arithmetic.is_pair(target, close, given) or arithmetic.is_multiple(target, close, quantities):
            return True
        return (
            (len(given) <= 6 and arithmetic.is_combination(target, list(given), signed=True))
            or self._is_respelt(target, recent, message.step)
            or arithmetic.is_line_with_more(target, close if len(close) <= 6 else set(related[-6:]), quantities)
            or arithmetic.is_percentage(
                target, close, _percentages([message.lower, *(source.lower for source in recent)])
            )
        )

    def _is_respelt(self, target: int, recent: list[Source], step: int) -> bool:
        """Whether it was given in cents, or in words."""
        if self._sources.has_number(target * 100, step) and any(
            self._sources.has_recently(unit, step) for unit in _MINOR_UNITS
        ):
            return True
        short = (source for source in recent if len(source.text) < _LONGEST_SHORT_TEXT or not source.is_result)
        return any(target == round(each * 100) for source in short for each in source.values.amounts)

    def _adds_up_its_records(self, target: int, stated: Stated, message: Message) -> bool:
        """Whether it is the total of one price from each of the two records that are named just before it."""
        named = [each.value for each in message.stated if each.kind == "id" and 0 < stated.start - each.start < 300][
            -2:
        ]
        prices = [numbers_in(self._sources.record_of(identifier, message.step)) for identifier in named]
        return len(prices) == 2 and arithmetic.is_pair(target, prices[0], prices[1])

    def _is_rounded(self, target: int, stated: Stated, related: list[int], message: Message) -> bool:
        if not _APPROXIMATE.search(message.text, max(0, stated.start - 16), stated.start):
            return False
        given = [amount for source in self._sources.before(message.step) for amount in self._money_in(source)]
        return any(abs(target - each) <= each / 10 for each in [*related, *self._said, *given, sum(related)])

    def _money_in(self, source: Source) -> list[int]:
        """In a short text any number may be money. In a long one, it takes a sign, a telling key or decimals."""
        if source.step not in self._money:
            if len(source.text) < _LONGEST_SHORT_TEXT:
                amounts = source.numbers
            elif keyed := _KEYED_MONEY.findall(source.lower):
                amounts = [round(float(number.replace(",", "")) * 100) for number in keyed]
            else:
                amounts = [each for each in source.numbers if each % 100] if _WITH_DECIMALS.search(source.text) else []
            self._money[source.step] = list(filter(None, amounts))
        return self._money[source.step]

    def _quantities(self, message: Message, thorough: bool = False) -> set[int]:
        """The counts that were spoken of and, if `thorough`, those in recent results."""
        counts = {
            each.value
            for each in message.stated
            if each.kind == "number" and message.text[each.start - 1 : each.start] not in ("\n", "")
        }
        counts.update(_COUNT_WORDS[word] for word in _COUNT_WORDS.keys() & message.words)
        for source in self._sources.before(message.step)[:6] if thorough else ():
            if len(source.text) < _LONGEST_SHORT_TEXT:
                counts.update(number / 100 for number in source.numbers if number % 100 == 0)
            elif source.is_result:
                counts.update(filter(None, map(parse_number, _QUANTITY.findall(source.lower))))
            if not source.is_result and len(source.text) < 2 * _LONGEST_SHORT_TEXT:
                counts.update(_COUNT_WORDS[word] for word in _COUNT_WORDS.keys() & source.words)
        return {round(count * 100) for count in counts if count > 1}


def _percentages(texts: list[str]) -> set[int]:
    """A rate of 0.2 may mean 20%."""
    with_rates = (text for text in texts if any(sign in text for sign in ("%", "percent", "per cent", "pct", "rate")))
    numbers = {parse_number(one or other) or 0 for text in with_rates for one, other in _PERCENTAGE.findall(text)}
    return {round(number * scale) for number in numbers for scale in ((100, 10_000) if number < 1 else (100,))}
