"""Compares the two systems on the whole set, on each check and on each slice."""

from collections import defaultdict

from msgspec import Struct

from remit.audit.totals.statistics import paired_p_value, pass_hat_k, wilson_interval
from remit.release.gate.measures import SystemPair
from remit.release.gate.systems import SystemResults
from remit.rules.cases.case import Case
from remit.rules.cases.selection import values_of

_SLICED_BY = ("risk", "split", "origin", "slice")
_MAX_K = 10


class PassRate(Struct, frozen=True):
    passes: int
    cases: int

    @property
    def value(self) -> float | None:
        return self.passes / self.cases if self.cases else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson_interval(self.passes, self.cases) if self.cases else None


class Comparison(Struct, frozen=True, kw_only=True):
    """Of the cases that both systems have, `broke` counts those that pass fewer trials, and `mended` more."""

    name: str
    baseline: PassRate
    candidate: PassRate
    broke: int
    mended: int

    @property
    def p_value(self) -> float:
        return paired_p_value(self.broke, self.mended)


class Slice(Struct, frozen=True, kw_only=True):
    """Slices overlap, so their counts do not add up."""

    field: str
    value: str
    cases: int
    too_small: bool
    passing: Comparison
    measures: list[Comparison]


class FlakyCase(Struct, frozen=True, kw_only=True):
    """A case that the candidate passes in some trials and not in others."""

    case: str
    passes: int
    trials: int
    checks: list[str]
    """The checks that its other trials do not pass."""
    baseline_passes: int
    baseline_trials: int


def compare(subject: str, pair: SystemPair, cases: list[Case]) -> Comparison:
    before, after = (pair.outcomes(subject, side, cases)[0] for side in (pair.baseline, pair.candidate))
    changes = [after[id] for id in before.keys() & after.keys() if before[id] != after[id]]
    for id in (id for id, passed in before.items() if not passed and after.get(id) is False):
        was, now = (pair.share_passing(subject, side, id) for side in (pair.baseline, pair.candidate))
        changes += [now > was] * (now != was)
    return Comparison(
        name=subject,
        baseline=PassRate(sum(before.values()), len(before)),
        candidate=PassRate(sum(after.values()), len(after)),
        broke=changes.count(False),
        mended=changes.count(True),
    )


def compare_each(pair: SystemPair, cases: list[Case]) -> list[Comparison]:
    """Each check and dimension that applies to any of these cases."""
    dimensions = [name for name in pair.scores.dimensions if name not in (*pair.checks, "pass")]
    comparisons = (compare(subject, pair, cases) for subject in (*pair.checks, *dimensions))
    return [each for each in comparisons if each.baseline.cases or each.candidate.cases]


def slices_of(pair: SystemPair, cases: list[Case], small: int) -> list[Slice]:
    slices = []
    for field in _SLICED_BY:
        members = defaultdict(list)
        for case in cases:
            for value in values_of(case, field):
                members[value].append(case)
        slices += [
            Slice(
                field=field,
                value=value,
                cases=len(chosen),
                too_small=len(chosen) < small,
                passing=compare("pass", pair, chosen),
                measures=compare_each(pair, chosen),
            )
            for value, chosen in sorted(members.items())
        ]
    return slices


def flaky_cases(pair: SystemPair) -> list[FlakyCase]:
    return [
        FlakyCase(
            case=id,
            passes=graded.passes,
            trials=len(graded.trials),
            checks=list(dict.fromkeys(f.check for each in graded.results for f in each.findings if f.flags)),
            baseline_passes=pair.baseline.by_case[id].passes,
            baseline_trials=len(pair.baseline.by_case[id].trials),
        )
        for id, graded in pair.candidate.by_case.items()
        if 0 < graded.passes < len(graded.trials)
    ]


def pass_k(system: SystemResults) -> dict[int, float]:
    """pass^k for each k up to the number of trials. A case without a run never passes."""
    trials = system.trials
    counts = [(graded.passes, len(graded.trials) or trials) for graded in system.by_case.values()]
    return {k: float(pass_hat_k(counts, k)) for k in sorted({*range(1, min(trials, _MAX_K) + 1), trials} - {0})}
