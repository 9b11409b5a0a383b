"""From the runs of a sample to rates among all the runs that it was drawn from."""

import math
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, field

from remit.audit.totals.statistics import wilson_interval
from remit.core.findings import RunResult
from remit.core.inclusion import Draw, Inclusion


class Rate(Struct, frozen=True):
    value: float
    interval: tuple[float, float]


class Stratum(Struct):
    population: int
    size: int
    graded: int = 0
    flagged: int = 0
    labelled: int = 0
    bad: int = 0
    flagged_by: Counter[str] = field(default_factory=Counter)


class Sample(Struct):
    """The totals of one draw. An incomplete one has no rates, since runs may not be missing at random."""

    draw: Draw
    strata: dict[str, Stratum] = field(default_factory=dict)

    def add(self, inclusion: Inclusion, result: RunResult) -> None:
        stratum = self.strata.setdefault(inclusion.stratum, Stratum(inclusion.population, inclusion.size))
        stratum.graded += 1
        stratum.flagged += result.flagged
        stratum.labelled += result.label is not None
        stratum.bad += result.label == "bad"
        stratum.flagged_by.update({check: verdict in ("fail", "unknown") for check, verdict in result.checks.items()})

    @property
    def graded(self) -> int:
        return sum(stratum.graded for stratum in self.strata.values())

    @property
    def is_whole(self) -> bool:
        return self.graded == self.draw.size and all(each.graded == each.size for each in self.strata.values())

    @property
    def flagged(self) -> Rate | None:
        return estimate((each, each.flagged) for each in self.strata.values()) if self.is_whole else None

    @property
    def bad(self) -> Rate | None:
        """By the labels, if every run has one. Unlike `flagged`, it counts the faults that the checks miss."""
        is_labelled = self.is_whole and all(each.labelled == each.size for each in self.strata.values())
        return estimate((each, each.bad) for each in self.strata.values()) if is_labelled else None

    @property
    def flagged_by(self) -> dict[str, Rate]:
        strata = self.strata.values()
        checks = dict.fromkeys(check for each in strata for check in each.flagged_by) if self.is_whole else ()
        return {check: estimate((each, each.flagged_by[check]) for each in strata) for check in checks}


class SampleTotals(dict[Draw, Sample]):
    """Each draw has rates of its own, since two may have been made from the same runs."""

    def add(self, inclusion: Inclusion | None, result: RunResult) -> None:
        if inclusion:
            self.setdefault(inclusion.draw, Sample(inclusion.draw)).add(inclusion, result)


def estimate(counts: Iterable[tuple[Stratum, int]]) -> Rate:
    """The weighted rate, with a 95% interval that spans two, since each alone is too narrow for some designs.

    One is Wilson's at the effective sample size, to which a large stratum without a flagged run adds no doubt. The
    other is put together from each stratum's Wilson interval (MOVER), and falls short when strata are many and small.
    """
    population, total, variance, below, above = 0, 0.0, 0.0, 0.0, 0.0
    for stratum, count in counts:
        share = count / stratum.size
        population += stratum.population
        total += stratum.population * share
        if unseen := stratum.population - stratum.size:
            variance += stratum.population * unseen * share * (1 - share) / max(stratum.size - 1, 1)
            # Runs are drawn without replacement, so a large part of a stratum is worth more than its size.
            worth = stratum.size * (stratum.population - 1) / unseen
            low, high = wilson_interval(share * worth, worth)
            below += (stratum.population * (share - low)) ** 2
            above += (stratum.population * (high - share)) ** 2
    rate = total / population
    ends = [(total - math.sqrt(below)) / population, (total + math.sqrt(above)) / population]
    if variance:
        effective_size = total * (population - total) / variance
        ends += wilson_interval(rate * effective_size, effective_size)
    return Rate(rate, (max(min(ends), 0.0), min(max(ends), 1.0)))
