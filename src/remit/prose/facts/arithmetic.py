"""The ways in which one amount can follow from others. Amounts and quantities are in hundredths."""

from collections.abc import Collection, Iterable, Sequence

_MOST_ADDED = 10
_MOST_ADDED_OR_SUBTRACTED = 7


def is_pair(target: int, firsts: Iterable[int], seconds: Collection[int]) -> bool:
    """The sum or the difference of one amount from each side."""
    return any(target - first in seconds or target + first in seconds or first - target in seconds for first in firsts)


def is_run(target: int, amounts: Sequence[int]) -> bool:
    """The sum of some neighbours in a list."""
    totals, total = {0}, 0
    for amount in amounts:
        total += amount
        if total - target in totals:
            return True
        totals.add(total)
    return False


def is_combination(target: int, amounts: Sequence[int], signed: bool = False) -> bool:
    """The sum of any choice among the last few amounts. With `signed`, each may also be subtracted."""
    amounts = amounts[-(_MOST_ADDED_OR_SUBTRACTED if signed else _MOST_ADDED) :]
    # The two halves meet in the middle, which takes the square root of the time.
    firsts, seconds = (_totals(half, signed) for half in (amounts[::2], amounts[1::2]))
    return any(target - total in seconds for total in firsts)


def _totals(amounts: Sequence[int], signed: bool) -> set[int]:
    totals = {0}
    for amount in amounts:
        totals.update([total + change for change in ((amount, -amount) if signed else (amount,)) for total in totals])
    return totals


def is_multiple(target: int, amounts: Collection[int], quantities: Iterable[int]) -> bool:
    """A quantity times a price, or an even share of a total."""
    return any(
        abs(amount * quantity - target * 100) <= 50 or abs(amount * 100 - target * quantity) < quantity
        for quantity in quantities
        for amount in amounts
    )


def is_line_with_more(target: int, prices: set[int], quantities: set[int]) -> bool:
    """A quantity times a price, together with one other price or line."""
    lines = {price: {price * quantity // 100 for quantity in quantities} for price in prices if len(quantities) <= 5}
    return any(
        is_pair(target, lines[price], {other, *lines[other]})
        for price in lines.keys() - quantities
        for other in lines.keys() - {price}
    )


def is_percentage(target: int, amounts: Collection[int], percentages: Iterable[int]) -> bool:
    """A percentage of an amount, or the amount with it added or taken off."""
    shares = (share for each in percentages for share in (each, 10_000 + each, 10_000 - each))
    return any(abs(amount * share - target * 10_000) <= 10_000 for share in shares for amount in amounts)
