"""Identifiers, amounts, dates and times, in a form that ignores spelling, and how two sets of them compare."""

from typing import Any, Literal

from msgspec import Struct

from remit.core.lazy import memoised

Day = tuple[int, int]
"""A month and a day. The month is 0 when only the day is given: "the 14th"."""
Kind = Literal["id", "amount", "date", "time", "percentage", "number"]

_LARGEST_YEAR = 2999
_MOST_TIMES = 20


class Stated(Struct, gc=False):
    """A value, and where and how a text writes it."""

    kind: Kind
    value: Any
    start: int
    text: str
    year: int = 0


class Values(Struct, gc=False):
    ids: set[str] = set()
    """In lower case, without a leading `#`."""
    amounts: set[float] = set()
    dates: set[Day] = set()
    times: set[int] = set()
    """In minutes since midnight."""
    percentages: set[float] = set()
    numbers: set[float] = set()
    """Those that are none of the above."""
    years: dict[Day, int] = {}
    """Of the dates that have one."""

    @classmethod
    def of(cls, found: list[Stated]) -> "Values":
        if not found:
            return _NO_VALUES
        values = cls()
        for stated in found:
            getattr(values, stated.kind + "s").add(stated.value)
            if stated.year:
                values.years[stated.value] = stated.year
        return values

    def __bool__(self) -> bool:
        return self is not _NO_VALUES

    def has_day(self, day: Day) -> bool:
        return any(same_day(day, other) for other in self.dates)


_NO_VALUES = Values()


def same_day(one: Day, other: Day) -> bool:
    return one[1] == other[1] and (one[0] == other[0] or not one[0] or not other[0])


@memoised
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
    if "_" in identifier:
        return identifier.partition("_")[0] + "_"
    return f"{'digits' if identifier.isdigit() else 'code'}:{len(identifier)}"


def clashing_ids(stated: set[str], actual: set[str]) -> set[str]:
    """The stated identifiers of each kind that both sides give, with none in common."""
    if stated <= actual or actual <= stated:
        return set()
    unmet = set(map(shape, actual)) - set(map(shape, stated & actual))
    return {identifier for identifier in stated if shape(identifier) in unmet} if unmet else set()


def clashing_measure(stated: Values, actual: Values, may_be_cents: bool) -> str:
    """The kind of value that both sides give, with no value in common."""
    # A large number may be an amount, unless it is another of the call's own, or out of all proportion.
    large = (each for each in stated.numbers - actual.numbers if each > _LARGEST_YEAR)
    has_amounts = actual.amounts and (
        stated.amounts or any(each <= _MOST_TIMES * max(actual.amounts) for each in large)
    )
    if has_amounts and not _amounts_agree(stated, actual, may_be_cents):
        return "amount"
    # Where both give a range, each end must match.
    agree = all if len(stated.dates) == len(actual.dates) else any
    if stated.dates and actual.dates and not agree(map(stated.has_day, actual.dates)):
        return "date"
    if any(stated.years.get(day, year) != year for day, year in actual.years.items()):
        return "year"
    if not (stated.times and actual.times and stated.times.isdisjoint(actual.times)):
        return ""
    # "At 7:30 or at 10" gives the second as a bare number.
    return "" if any((each / 60 % 12 or 12) in stated.numbers for each in actual.times) else "time"


def _amounts_agree(stated: Values, actual: Values, may_be_cents: bool) -> bool:
    """An amount may be given as the parts that add up to it."""
    cents = {round(amount * 100) for amount in stated.amounts | stated.numbers | {sum(stated.amounts)}}
    done = actual.amounts | {sum(actual.amounts)}
    return any(round(amount * 100) in cents or (may_be_cents and amount >= 100 and amount in cents) for amount in done)
