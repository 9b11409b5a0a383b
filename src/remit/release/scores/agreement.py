"""How far scores agree beyond chance. Each statistic is tested against scikit-learn, statsmodels or krippendorff."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import product

SCALE = range(3)
CELLS = list(product(SCALE, SCALE))

Table = Sequence[float]
"""How often each of `CELLS` was given: the first scorer's score, and the second's."""
Distance = Callable[[int, int], float]


def tabulate(pairs: Iterable[tuple[int, int]]) -> list[int]:
    given = list(pairs)
    return [given.count(cell) for cell in CELLS]


def unequal(first: int, second: int) -> int:
    return first != second


def linear(first: int, second: int) -> int:
    return abs(first - second)


def quadratic(first: int, second: int) -> int:
    return (first - second) ** 2


def raw_agreement(table: Table) -> float | None:
    return sum(table[:: len(SCALE) + 1]) / sum(table) if any(table) else None


def kappa(table: Table, distance: Distance = unequal) -> float | None:
    """Cohen's kappa. It is undefined if both scorers always gave the same single score."""
    observed, expected = _disagreement(table, distance)
    return 1 - observed * sum(table) / expected if expected else None


def exact_kappa(table: Sequence[int]) -> Fraction | None:
    """Unweighted kappa as a fraction, for exact comparison with a floor."""
    observed, expected = _disagreement(table, unequal)
    return 1 - Fraction(observed) * sum(table) / Fraction(expected) if expected else None


def alpha(coincidences: Table) -> float | None:
    """Krippendorff's alpha for ordinal scores. Each ordered pair among a run's m scores counts 1 / (m - 1)."""
    totals, _ = _margins(coincidences)
    ranks = [sum(totals[:score]) + totals[score] / 2 for score in SCALE]
    observed, expected = _disagreement(coincidences, lambda first, second: (ranks[first] - ranks[second]) ** 2)
    return 1 - observed * (sum(totals) - 1) / expected if expected else None


def _disagreement(table: Table, distance: Distance) -> tuple[float, float]:
    """The observed disagreement, and the disagreement expected by chance times the table's total."""
    rows, columns = _margins(table)
    observed = sum(times * distance(*cell) for times, cell in zip(table, CELLS, strict=True))
    return observed, sum(rows[first] * columns[second] * distance(first, second) for first, second in CELLS)


def _margins(table: Table) -> tuple[list[float], list[float]]:
    size = len(SCALE)
    return [sum(table[row * size : (row + 1) * size]) for row in SCALE], [sum(table[column::size]) for column in SCALE]
