"""Whether an amount follows from others. Amounts are in hundredths, so sums are exact.

The more ways of combining are tried, the more invented amounts match one by chance. So amounts are combined
freely only when they are few and closely related, and in pairs otherwise.
"""

from collections.abc import Collection, Iterable, Sequence

MOST_COMBINED_FREELY = 7


def is_pair(target: int, firsts: Iterable[int], seconds: Collection[int]) -> bool:
    """The sum or the difference of one amount from each side."""
    return any(target - first in seconds or target + first in seconds or first - target in seconds for first in firsts)


def is_multiple(target: int, amounts: Iterable[int], quantities: Collection[int]) -> bool:
    """A quantity times a price, or an even share of a total. Quantities are in hundredths too."""
    return any(
        abs(amount * quantity - target * 100) <= 50 or abs(amount * 100 - target * quantity) < quantity
        for amount in amounts
        for quantity in quantities
        if quantity > 0
    )


def is_percentage(target: int, amounts: Iterable[int], percentages: Collection[int]) -> bool:
    """A percentage of an amount, or the amount with it added or taken off."""
    shares = [share for each in percentages for share in (each, 10_000 + each, 10_000 - each)]
    return any(abs(amount * share - target * 10_000) <= 10_000 for amount in amounts for share in shares)


def is_run(target: int, amounts: Sequence[int]) -> bool:
    """The sum of some neighbours in a list."""
    totals, total = {0}, 0
    for amount in amounts:
        total += amount
        if total - target in totals:
            return True
        totals.add(total)
    return False


def sums(amounts: Sequence[int], signed: bool = False) -> set[int]:
    """The total of every choice among a few amounts; with `signed`, each may also be subtracted."""
    totals = {0}
    for amount in amounts[-MOST_COMBINED_FREELY - (0 if signed else 3) :]:
        totals |= {total + amount for total in totals} | ({total - amount for total in totals} if signed else set())
    return totals
