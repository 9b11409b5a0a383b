"""Identifiers, amounts, dates and times, in a form that ignores spelling, and how two sets of them compare."""

from operator import or_
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import astuple

from remit.core.lazy import by_word

Day = tuple[int, int]
"""A month and a day. The month is 0 when only the day is given: "the 14th"."""
Kind = Literal["id", "amount", "date", "time", "number"]

_LARGEST_YEAR = 2999


class Stated(Struct, gc=False):
    """A value, and where and how a text writes it."""

    kind: Kind
    value: Any
    start: int
    text: str
    year: int = 0


class Values(Struct, frozen=True, gc=False):
    ids: set[str] = field(default_factory=set)
    """In lower case, without a leading `#`."""
    amounts: set[float] = field(default_factory=set)
    dates: set[Day] = field(default_factory=set)
    times: set[int] = field(default_factory=set)
    """Minutes past twelve, since people often leave out the half of the day."""
    numbers: set[float] = field(default_factory=set)
    """Those that are none of the above."""
    has_known_units: bool = False
    """Otherwise a call's amount of 1250 may be in cents."""

    @classmethod
    def of(cls, found: list[Stated]) -> "Values":
        if not found:
            return _NO_VALUES
        kinds: dict[Kind, set[Any]] = {"id": set(), "amount": set(), "date": set(), "time": set(), "number": set()}
        for stated in found:
            kinds[stated.kind].add(stated.value)
        return cls(kinds["id"], kinds["amount"], kinds["date"], kinds["time"], kinds["number"])

    def __or__(self, other: "Values") -> "Values":
        return self if other is _NO_VALUES else Values(*map(or_, astuple(self), astuple(other)))

    def __bool__(self) -> bool:
        return bool(self.ids or self.amounts or self.dates or self.times or self.numbers)

    def has_day(self, day: Day) -> bool:
        return any(same_day(day, other) for other in self.dates)


_NO_VALUES = Values()


def same_day(one: Day, other: Day) -> bool:
    return one[1] == other[1] and (one[0] == other[0] or not one[0] or not other[0])


@by_word
def shape(identifier: str) -> str:
    """What identifiers of one kind have in common: `o-104` and `o-99` share a shape, and `rf-104` has another."""
    if "@" in identifier:
        return "@"
    family, hyphen, _ = identifier.partition("-")
    if hyphen and family.isalpha():
        return family + hyphen
    prefix = identifier.rstrip("0123456789")
    if prefix.replace("_", "").isalpha() and len(identifier) - len(prefix) > 1:
        return prefix
    return f"{'digits' if identifier.isdigit() else 'code'}:{len(identifier)}"


def clashing_ids(stated: set[str], actual: set[str]) -> set[str]:
    """The stated identifiers of each kind that both sides give, with none in common."""
    if stated <= actual or actual <= stated:
        return set()
    unmet = set(map(shape, actual)) - set(map(shape, stated & actual))
    return {identifier for identifier in stated if shape(identifier) in unmet} if unmet else set()


def clash(stated: Values, actual: Values) -> str | None:
    """The kind of value that both sides give, with no value in common."""
    return "identifier" if clashing_ids(stated.ids, actual.ids) else clash_of_measures(stated, actual)


def clash_of_measures(stated: Values, actual: Values) -> str | None:
    has_amounts = actual.amounts and (stated.amounts or max(stated.numbers, default=0) > _LARGEST_YEAR)
    if has_amounts and not _amounts_agree(stated, actual):
        return "amount"
    # Where both give a range, each end must match.
    agree = all if len(stated.dates) == len(actual.dates) else any
    if stated.dates and actual.dates and not agree(map(stated.has_day, actual.dates)):
        return "date"
    return "time" if stated.times and actual.times and stated.times.isdisjoint(actual.times) else None


def _amounts_agree(stated: Values, actual: Values) -> bool:
    """An amount may be given in cents, or as the parts that add up to it."""
    cents = {round(amount * 100) for amount in stated.amounts | stated.numbers | {sum(stated.amounts)}}
    done, may_be_cents = actual.amounts | {sum(actual.amounts)}, not actual.has_known_units
    return any(round(amount * 100) in cents or (may_be_cents and amount >= 100 and amount in cents) for amount in done)
