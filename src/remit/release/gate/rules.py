"""Applies each rule of the gate to the candidate."""

from collections.abc import Iterator

from msgspec import Struct

from remit.audit.totals.statistics import zero_count_bound
from remit.core.wording import count
from remit.release.gate.measures import Measure, SystemPair
from remit.release.gate.plan import GateRule
from remit.rules.cases.loading import CaseSet


class RuleResult(Struct, frozen=True, kw_only=True):
    rule: GateRule
    candidate: Measure
    baseline: Measure | None
    """`None` for `new_failures`, which is itself a comparison."""
    reasons: list[str]
    """Why it does not hold."""

    @property
    def passed(self) -> bool:
        return not self.reasons

    @property
    def value(self) -> int | float | None:
        return self.as_number(self.candidate)

    @property
    def upper_bound(self) -> float | None:
        """For a count of zero, the 95% upper bound on the rate per case."""
        measure = self.candidate
        is_zero = not (measure.value or measure.waived or measure.warnings or measure.problems)
        return zero_count_bound(measure.cases) if self.rule.kind == "count" and is_zero else None

    def as_number(self, measure: Measure | None) -> int | float | None:
        if measure is None or measure.value is None:
            return None
        return int(measure.value) if self.rule.kind == "count" else float(measure.value)


def apply_rule(rule: GateRule, pair: SystemPair, cases: CaseSet) -> RuleResult:
    chosen = rule.where.select(cases.values())
    candidate = pair.measure(rule, pair.candidate, chosen)
    is_comparison = (rule.kind, rule.subject) == ("count", "new_failures")
    baseline = None if is_comparison else pair.measure(rule, pair.baseline, chosen)
    reasons = list(candidate.problems)
    if baseline and rule.needs_baseline:
        reasons += [f"in the baseline, {problem}" for problem in baseline.problems]
    if (is_comparison or rule.needs_baseline) and pair.baseline.finished_nothing:
        reasons.append("the baseline finished none of its runs, so anything would compare well with it")
    if candidate.value is not None:
        reasons += _breaches(rule, candidate, baseline)
        if candidate.cases < rule.min_cases:
            reasons.append(f"it was measured on only {count(candidate.cases, 'case')}")
    return RuleResult(rule=rule, candidate=candidate, baseline=baseline, reasons=reasons)


def _breaches(rule: GateRule, candidate: Measure, baseline: Measure | None) -> Iterator[str]:
    value = candidate.value
    assert value is not None
    for key, limit in rule.limits.items():
        if key == "min" and value < limit.value:
            yield f"it is under {limit.written}"
        elif key == "max" and value > limit.value:
            yield f"it is over {limit.written}"
        elif key in ("max_drop", "max_rise") and baseline:
            # A case that already failed can only get worse by failing more trials, so compare by trial too.
            views = (baseline.value, value, ""), (baseline.by_trials, candidate.by_trials, ", counting each trial")
            for before, after, how in views:
                if before is None or after is None:
                    continue
                change = before - after if key == "max_drop" else after - before
                if change > limit.value * (before if limit.is_relative else 1):
                    yield f"it {'dropped' if key == 'max_drop' else 'rose'} by {float(change):.4g}{how}"
                    break
