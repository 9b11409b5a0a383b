"""Whether a stated amount was given, or follows from related ones. Amounts are in hundredths, so sums are exact.

The more ways of combining are tried, the more invented amounts match one by chance. So amounts are combined freely
only when they are few and closely related, or when the total has cents that chance would rarely hit.
"""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from remit.core.lazy import lazy, regex
from remit.prose.facts import arithmetic
from remit.prose.facts.figures import LONGEST_SHORT_TEXT, GivenFigures, StatedFigures
from remit.prose.sources import GivenText, Sources, numbers_in
from remit.prose.text import Message
from remit.prose.values import Stated

_APPROXIMATE = regex(r"(?:about|around|roughly|approx\w*\.?|nearly|almost|over|under|than|~|≈) ?$", re.IGNORECASE)
# Markdown's wrapping takes an asterisk with it.
_WORKING = regex(r"\((?P<terms>[^=|\n()]*)\) *[x\u00d7]? *(?P<count>[0-9]{1,2})(?: [a-z]+)? *= *$")
_TERM = regex(r"([-\u2013\u2212]?) ?[$€£]?([0-9][0-9,.]*)")
_MINOR_UNITS = ("cents", "pence", "minor", "currency")
_MOST_IN_A_MESSAGE = 60


class Amounts:
    """An amount that was rightly stated may be built on later."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._sound = {0}
        self._said: list[int] = []

    @lazy
    def _given(self) -> Callable[[GivenText], GivenFigures]:
        return cache(GivenFigures)

    @lazy
    def _stated(self) -> Callable[[Message], StatedFigures]:
        return cache(StatedFigures)

    def underived(self, message: Message) -> list[Stated]:
        stated = [(round(each.value * 100), each) for each in message.stated if each.kind == "amount"]
        if not stated:
            return []
        unproven: dict[int, Stated] = {}
        for amount, each in stated:
            if self._is_given(amount, message):
                self._sound.add(amount)
            else:
                unproven.setdefault(amount, each)
        if unproven:
            self._derive(unproven, [amount for amount, _ in stated], message)
        self._said = list(dict.fromkeys(self._said[-40:] + [amount for amount, _ in stated if amount in self._sound]))
        return list(unproven.values())

    def _derive(self, unproven: dict[int, Stated], stated: list[int], message: Message) -> None:
        """A total may come before its parts, so an amount is tried again once more is known."""
        related = [amount for amount in stated if amount in self._sound][-_MOST_IN_A_MESSAGE:]
        tried: set[int] = set()
        for is_thorough in (False, True, False):
            for amount, each in list(unproven.items())[:_MOST_IN_A_MESSAGE]:
                follows = amount not in tried and self._follows_from_what_was_said(amount, related, message)
                tried.add(amount)
                if follows or (is_thorough and self._follows_at_length(amount, each, related, message)):
                    self._sound.add(amount)
                    related = [amount for amount in stated if amount in self._sound][-_MOST_IN_A_MESSAGE:]
                    del unproven[amount]
                    tried.clear()

    def follows(self, target: int, message: Message) -> bool:
        """Without the other amounts of its message."""
        return self._follows_from_what_was_said(target, [], message) or self._follows_from_sources(target, [], message)

    def _follows_at_length(self, target: int, stated: Stated, related: list[int], message: Message) -> bool:
        """`related` holds the sound amounts of the same message."""
        return (
            self._is_worked_out(target, stated, message)
            or self._adds_up_its_records(target, stated, message)
            or self._follows_from_sources(target, related, message)
            or self._is_rounded(target, stated, related, message)
        )

    def _follows_from_what_was_said(self, target: int, related: list[int], message: Message) -> bool:
        said, few = {*related, *self._said}, list(dict.fromkeys(related))
        if arithmetic.is_pair(target, said, said) or arithmetic.is_run(target, related):
            return True
        neighbours = {one + other for one, other in pairwise(related)} if len(related) <= 12 else set()
        if said and arithmetic.is_multiple(target, said | neighbours, self._stated(message).counts - set(related)):
            return True
        return arithmetic.is_combination(target, few, signed=len(few) <= 5 or target % 100 > 0)

    def _follows_from_sources(self, target: int, related: list[int], message: Message) -> bool:
        recent, has_cents = self._sources.before(message.step), target % 100 > 0
        if has_cents and arithmetic.is_combination(target, list(dict.fromkeys(self._said + related)), signed=True):
            return True
        figures, lists = list(map(self._given, recent)), []
        for amounts in (each.money for each in figures if each.money):
            if arithmetic.is_run(target, amounts) or (len(amounts) <= 8 and arithmetic.is_combination(target, amounts)):
                return True
            lists.append(amounts)
        given = {amount for amounts in lists for amount in amounts}
        close = {*related, *self._said, *(given if len(given) <= 12 else ())}
        close.update(amount for amounts in lists if has_cents and len(amounts) <= 8 for amount in amounts)
        quantities = self._stated(message).counts.union(*(each.counts for each in figures[:6])) - set(related)
        if arithmetic.is_pair(target, close, given) or arithmetic.is_multiple(target, close, quantities):
            return True
        return (
            (len(given) <= 6 and arithmetic.is_combination(target, list(given), signed=True))
            or self._is_respelt(target, recent, message.step)
            or arithmetic.is_line_with_more(target, close if len(close) <= 6 else set(related[-6:]), quantities)
            or arithmetic.is_percentage(
                target, close, self._stated(message).percentages.union(*(each.percentages for each in figures))
            )
        )

    def _is_respelt(self, target: int, recent: list[GivenText], step: int) -> bool:
        """Whether it was given in cents, or in words."""
        if self._sources.has_number(target * 100, step) and any(
            self._sources.has_recently(unit, step) for unit in _MINOR_UNITS
        ):
            return True
        short = (source for source in recent if len(source.text) < LONGEST_SHORT_TEXT or not source.is_result)
        return any(target == round(each * 100) for source in short for each in source.values.amounts)

    def _is_worked_out(self, target: int, stated: Stated, message: Message) -> bool:
        """Whether the message shows its sum, from figures that it was given: "(126 + 139) x 3 = $795"."""
        if not (working := _WORKING.search(message.text, max(0, stated.start - 80), stated.start)):
            return False
        found = _TERM.findall(working["terms"])
        terms = [-amount if minus else amount for minus, figure in found for amount in numbers_in(figure)]
        return target == int(working["count"]) * sum(terms) and all(
            self._is_given(abs(each), message) for each in terms
        )

    def _is_given(self, amount: int, message: Message) -> bool:
        return amount in self._sound or self._sources.has_number(amount, message.step)

    def _adds_up_its_records(self, target: int, stated: Stated, message: Message) -> bool:
        """Whether it is the total of one price from each of the two records that are named just before or after it.

        It may be paid several times over, as for each passenger.
        """
        near = [each for each in message.stated if each.kind == "id" and abs(stated.start - each.start) < 300]
        before, after = ([each.value for each in near if (each.start < stated.start) is side] for side in (True, False))
        shares = {
            target,
            *(target * 100 // count for count in self._stated(message).counts if target * 100 % count == 0),
        }
        for pair in (each for each in (before[-2:], after[:2]) if len(each) == 2):
            one, other = (set(numbers_in(self._sources.records_of(identifier, message.step))) for identifier in pair)
            if any(share - price in other for share in shares for price in one):
                return True
        return False

    def _is_rounded(self, target: int, stated: Stated, related: list[int], message: Message) -> bool:
        if not _APPROXIMATE.search(message.text, max(0, stated.start - 16), stated.start):
            return False
        given = [amount for source in self._sources.before(message.step) for amount in self._given(source).money]
        return any(abs(target - each) <= each / 10 for each in [*related, *self._said, *given, sum(related)])
