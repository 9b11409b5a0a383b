"""Measures reviewers' agreement on each dimension, with intervals, and lists their disputes."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from operator import mul

from msgspec import Struct

from remit.core.errors import InputError
from remit.release.scores.agreement import (
    CELLS,
    Distance,
    Table,
    alpha,
    kappa,
    quadratic,
    raw_agreement,
    tabulate,
    unequal,
)
from remit.release.scores.judges import JudgeRecord, judge_records
from remit.release.scores.score import UNNAMED, Score, by_run, opinions, settlement

STATISTICS = ("agreement", "kappa", "weighted_kappa", "alpha")

_MAX_DRAWS, _MIN_DRAWS = 2000, 400
# With many reviewers there are thousands of score patterns. Draws are then slow, but the interval is narrow anyway.
_MAX_WEIGHTS = 500_000
# The weight of the prior. Without it, ten runs with no disagreement would give an interval from 1 to 1.
_PRIOR_RUNS = 1.0

_Ratings = tuple[tuple[str, int], ...]
"""The reviewers of one run, in order, with their scores."""
_Pair = tuple[str, str] | None
"""Two reviewers, or `None` for all of them together."""
_Tally = dict[tuple[_Pair, tuple[int, int]], float]


class Estimate(Struct, frozen=True):
    value: float | None = None
    interval: tuple[float, float] | None = None


class Dispute(Struct, frozen=True):
    about: Score
    """One of the disputed scores, which identifies the run."""
    scores: dict[str, int]
    settled: int | None


class DimensionAgreement(Struct, kw_only=True):
    runs: int
    """How many were scored by two people or more."""
    scored_once: int
    reviewers: list[str]
    estimates: dict[str, Estimate]
    pairs: dict[tuple[str, str], Table]
    disputes: list[Dispute]


class Agreement(Struct):
    dimensions: dict[str, DimensionAgreement]
    judges: list[JudgeRecord]
    stale: int
    """How many scores were left out, since they were given under an earlier rubric."""

    @property
    def is_measured(self) -> bool:
        return any(each.runs for each in self.dimensions.values()) or any(each.compared for each in self.judges)


def measure_agreement(scores: Sequence[Score], distance: Distance = quadratic) -> Agreement:
    """Uses reviewers' independent scores under the latest rubric. Reconciled scores do not affect the result."""
    people = [each for each in scores if not each.judge]
    if nameless := next((each for each in people if each.reviewer.startswith(UNNAMED) and not each.reconciled), None):
        raise InputError("this score needs a `reviewer`, or it cannot be compared with another's", nameless.location)
    rubric = next((each.rubric for each in reversed(people or scores) if each.rubric), "")
    current = [each for each in scores if each.rubric in ("", rubric)]
    by_dimension = defaultdict(list)
    for given in by_run(current):
        by_dimension[given[0].dimension].append(given)
    dimensions = {name: _measure(runs, distance) for name, runs in by_dimension.items()}
    return Agreement(dimensions, judge_records(current), len(scores) - len(current))


def _measure(runs: list[list[Score]], distance: Distance) -> DimensionAgreement:
    rated = [(given, {name: each.score for name, each in sorted(opinions(given).items())}) for given in runs]
    by_case, by_pair = defaultdict(list), defaultdict(list)
    for given, ratings in rated:
        if len(ratings) > 1:
            by_case[given[0].case].append(tuple(ratings.items()))
        for first, second in combinations(ratings, 2):
            by_pair[first, second].append((ratings[first], ratings[second]))
    return DimensionAgreement(
        runs=sum(map(len, by_case.values())),
        scored_once=sum(len(ratings) == 1 for _, ratings in rated),
        reviewers=sorted({name for _, ratings in rated for name in ratings}),
        estimates=_estimate(Counter(tuple(sorted(each)) for each in by_case.values()), distance),
        pairs={pair: tabulate(given) for pair, given in sorted(by_pair.items())},
        disputes=[
            Dispute(given[0], ratings, settled.score if (settled := settlement(given)) else None)
            for given, ratings in rated
            if len(set(ratings.values())) > 1
        ],
    )


def _estimate(cases: Counter[tuple[_Ratings, ...]], distance: Distance) -> dict[str, Estimate]:
    """A Bayesian bootstrap over cases, since the runs of one case are not independent.

    Cases that were scored alike are weighed by one draw, so the time hardly grows with their number.
    """
    if not cases:
        return dict.fromkeys(STATISTICS, Estimate())
    kinds = sorted(cases.items())
    tallies, counts = [_tally(runs) for runs, _ in kinds], [float(times) for _, times in kinds]
    columns = _Columns(tallies)
    tables = columns.tables(counts)
    values = _statistics(tables, distance)
    overlaps = {pair: sum(table) for pair, table in tables.items() if pair}
    shares = {pair: runs / sum(overlaps.values()) for pair, runs in overlaps.items()}
    columns = _Columns(tallies + [_prior_tally(cell, shares) for cell in CELLS])
    counts += [_PRIOR_RUNS / len(CELLS)] * len(CELLS)
    draw = random.Random(0).gammavariate
    number = max(min(_MAX_WEIGHTS // len(counts), _MAX_DRAWS), _MIN_DRAWS)
    draws = [_statistics(columns.tables([draw(times, 1) for times in counts]), distance) for _ in range(number)]
    by_statistic = zip(STATISTICS, values, zip(*draws, strict=True), strict=True)
    return {name: Estimate(value, _interval(value, drawn)) for name, value, drawn in by_statistic}


def _tally(runs: Iterable[_Ratings]) -> _Tally:
    tally: _Tally = defaultdict(float)
    for ratings in runs:
        for (first, one), (second, other) in permutations(ratings, 2):
            tally[None, (one, other)] += 1 / (len(ratings) - 1)
            if first < second:
                tally[(first, second), (one, other)] += 1
    return tally


def _prior_tally(cell: tuple[int, int], shares: dict[tuple[str, str], float]) -> _Tally:
    """One run with these two scores, shared out among the pairs of reviewers."""
    tally = _tally([(("first", cell[0]), ("second", cell[1]))])
    del tally[("first", "second"), cell]
    return tally | {(pair, cell): share for pair, share in shares.items()}


class _Columns:
    """Tallies, kept so that a weighted sum of them is quick."""

    def __init__(self, tallies: list[_Tally]) -> None:
        self._columns: dict[tuple[_Pair, int], tuple[list[int], list[float]]] = {}
        for row, tally in enumerate(tallies):
            for (pair, cell), amount in tally.items():
                rows, amounts = self._columns.setdefault((pair, CELLS.index(cell)), ([], []))
                rows.append(row)
                amounts.append(amount)

    def tables(self, weights: list[float]) -> dict[_Pair, list[float]]:
        tables: dict[_Pair, list[float]] = defaultdict(lambda: [0.0] * len(CELLS))
        for (pair, cell), (rows, amounts) in self._columns.items():
            tables[pair][cell] = sum(map(mul, map(weights.__getitem__, rows), amounts))
        return tables


def _statistics(tables: dict[_Pair, list[float]], distance: Distance) -> list[float | None]:
    pairs = [table for pair, table in tables.items() if pair]
    together = tables[None]
    return [raw_agreement(together), _mean_kappa(pairs, unequal), _mean_kappa(pairs, distance), alpha(together)]


def _mean_kappa(pairs: Iterable[Table], distance: Distance) -> float | None:
    """Cohen's kappa is for two reviewers. With more, pairs are weighted by the number of runs that they share."""
    defined = [(value, sum(table)) for table in pairs if (value := kappa(table, distance)) is not None]
    if len(defined) == 1:
        return defined[0][0]
    return sum(value * runs for value, runs in defined) / sum(runs for _, runs in defined) if defined else None


def _interval(value: float | None, drawn: Iterable[float | None]) -> tuple[float, float] | None:
    if value is None:
        return None
    ordered = sorted(each for each in drawn if each is not None)
    tail = len(ordered) // 40
    return round(min(max(ordered[tail], -1), value), 4), round(max(min(ordered[-1 - tail], 1), value), 4)
