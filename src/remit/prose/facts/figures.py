"""The sums of money, the counts and the percentages that a text gives to reckon with. All are in hundredths."""

import re

from remit.core.lazy import lazy, regex
from remit.prose.lexicon import NUMBER_WORDS
from remit.prose.scanner import parse_number
from remit.prose.sources import GivenText
from remit.prose.text import Prose

LONGEST_SHORT_TEXT = 400

_MONEY_KEYS = (
    "price amount total cost fee balance rate paid due fare charge rent tax deposit premium limit credit discount"
)
_NUMBER = r"([0-9]{1,12}(?:,[0-9]{3}){0,4}(?:\.[0-9]+)?)"
_WITH_DECIMALS = regex(r"\.[0-9]{1,17}(?![0-9:.])")
# With a letter or a sign at the start of each alternative, the search can skip all other characters.
_BEFORE_MONEY = [*map(re.escape, "$€£¥₹"), *(rf"{key}\w*+\W{{1,4}}" for key in _MONEY_KEYS.split())]
_KEYED_MONEY = regex(rf"(?:{'|'.join(_BEFORE_MONEY)}){_NUMBER}")
_PERCENTAGE = regex(rf"{_NUMBER} ?(?:%|percent|per cent)|(?:percent\w*|pct|rate)\W{{1,4}}{_NUMBER}")
_SIGNS_OF_A_RATE = ("%", "percent", "per cent", "pct", "rate")
_QUANTITY = regex(rf"(?:qty|quantity|count|units|nights|days|months|hours|seats|number_of_\w+)\W{{1,4}}{_NUMBER}")
_COUNT_WORDS = {**NUMBER_WORDS, "both": 2, "twice": 2, "double": 2, "half": 2, "year": 12, "annual": 12}


class Figures:
    """Those of one message or source. Each kind is read when it is first needed."""

    def __init__(self, passage: Prose) -> None:
        self._passage = passage

    @lazy
    def percentages(self) -> set[int]:
        """A rate of 0.2 may mean 20%."""
        lower = self._passage.lower
        found = _PERCENTAGE.findall(lower) if any(map(lower.__contains__, _SIGNS_OF_A_RATE)) else []
        numbers = {parse_number(one or other) or 0 for one, other in found}
        return {round(number * scale) for number in numbers for scale in ((100, 10_000) if number < 1 else (100,))}


class StatedFigures(Figures):
    @lazy
    def counts(self) -> set[int]:
        """A number at the start of a line only numbers a list."""
        message = self._passage
        numbers = (each for each in message.stated if each.kind == "number" and each.start)
        counts = [each.value for each in numbers if message.text[each.start - 1] != "\n"]
        return _several(counts + _spelt_counts(message))


class GivenFigures(Figures):
    _passage: GivenText

    @lazy
    def money(self) -> list[int]:
        """In a short text any number may be money. In a long one, it takes a sign, a telling key or decimals."""
        source = self._passage
        if len(source.text) < LONGEST_SHORT_TEXT:
            amounts = source.numbers
        elif keyed := _KEYED_MONEY.findall(source.lower):
            amounts = [round(float(number.replace(",", "")) * 100) for number in keyed]
        else:
            amounts = [each for each in source.numbers if each % 100] if _WITH_DECIMALS.search(source.text) else []
        return list(filter(None, amounts))

    @lazy
    def counts(self) -> set[int]:
        source = self._passage
        counts: list[float] = []
        if len(source.text) < LONGEST_SHORT_TEXT:
            counts += (number / 100 for number in source.numbers if number % 100 == 0)
        elif source.is_result:
            counts += filter(None, map(parse_number, _QUANTITY.findall(source.lower)))
        if not source.is_result and len(source.text) < 2 * LONGEST_SHORT_TEXT:
            counts += _spelt_counts(source)
        return _several(counts)


def _spelt_counts(passage: Prose) -> list[float]:
    return [count for word, count in _COUNT_WORDS.items() if word in passage.words]


def _several(counts: list[float]) -> set[int]:
    return {round(count * 100) for count in counts if count > 1}
