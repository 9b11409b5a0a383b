"""The wording of a release decision, shared by all formats."""

import math
from fractions import Fraction

from remit.core.wording import count, listed, some_of
from remit.redaction.quoting import shorten
from remit.release.gate.blockers import Blocker
from remit.release.gate.comparisons import FlakyCase, PassRate, Slice
from remit.release.gate.decision import Decision
from remit.release.gate.history import Relock
from remit.release.gate.holdout import HoldoutUsage
from remit.release.gate.measures import Measure
from remit.release.gate.provenance import ProvenanceChange
from remit.release.gate.rules import RuleResult

RETIRED_TITLE = "Retired from the holdout since the lock, and not judged"

MAX_ROWS = 15
MAX_SLICES = 40
_SHORT_HASH = len("sha256:") + 8
_ABSENT = {"permission": "not offered", "tool definition": "not offered", "tool called": "never"}


def gate_reason(decision: Decision) -> str:
    if decision.errors:
        return f"{count(len(decision.errors), 'error')}; nothing was decided"
    assert decision.overall
    failed, rules = sum(not rule.passed for rule in decision.rules), count(len(decision.rules), "rule")
    reasons = [count(len(decision.blockers), "blocker")] * bool(decision.blockers)
    reasons += [f"{failed:,} of {rules} not met"] * bool(failed)
    reasons += [f"{count(len(ids), 'case')} missing from the {system}" for system, ids in decision.missing.items()]
    reason = listed(reasons or [f"{len(decision.rules):,} of {rules} met", "no blocker"])
    caveats = "; the plan was locked again since this candidate" if decision.relocks else ""
    if decision.holdout and decision.holdout.retired:
        caveats += f"; {count(len(decision.holdout.retired), 'holdout case')} retired since the lock"
    return f"release gate: {reason}, on {count(decision.overall.candidate.cases, 'case')}{caveats}"


def rule_figures(result: RuleResult) -> str:
    measure = result.candidate
    words = [] if measure.value is None else [_measured(result, measure)]
    if result.baseline and result.baseline.value is not None:
        words.append(f"baseline {_number(result, result.baseline.value)}")
    if result.upper_bound is not None:
        words.append(f"the rate per case may still be up to {_percent_up(result.upper_bound)}")
    words += [f"{measure.waived:,} more waived"] * bool(measure.waived)
    words += [count(measure.warnings, "warning")] * bool(measure.warnings)
    return "; ".join(words)


def rule_outcome(result: RuleResult) -> str:
    return "; ".join(filter(None, (rule_figures(result), *result.reasons)))


def blocker_run_name(blocker: Blocker) -> str:
    return blocker.run if blocker.run.startswith(blocker.case) else f"{blocker.run}, case {blocker.case}"


def failing_cases(result: RuleResult) -> list[str]:
    """The cases that failed the rule. Empty if it could not be measured, because its reasons then name them."""
    return result.candidate.against if result.reasons and result.candidate.value is not None else []


def _measured(result: RuleResult, measure: Measure) -> str:
    assert measure.value is not None
    value = _number(result, measure.value)
    if interval := measure.interval:
        return f"{value} ({measure.passes:,}/{measure.cases:,}), 95% interval {interval[0]:.2f} to {interval[1]:.2f}"
    return f"{value} across {count(measure.cases, 'case')}"


def _number(result: RuleResult, value: Fraction) -> str:
    """Formats a value with enough digits to differ from any limit that it does not equal."""
    if result.rule.kind == "count":
        return f"{int(value):,}"
    limits = {limit.value for limit in result.rule.limits.values()} - {value}
    least = {"rate": 2, "pass_k": 2, "latency_ms": 0 if value >= 10 else 2, "cost_usd": 4}[result.rule.kind]
    digits = next((each for each in range(least, 12) if round(value, each) not in limits), 12)
    return f"{float(round(value, digits)):,.{digits}f}"


def _percent_up(share: float) -> str:
    return f"{math.ceil(share * 1000) / 10:g}%"


def show_share(share: PassRate) -> str:
    return f"{share.passes:,}/{share.cases:,}" if share.cases else "-"


def show_interval(share: PassRate) -> str:
    return "{:.2f} to {:.2f}".format(*share.interval) if share.interval else "-"


def show_p(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else f"{p_value:.3f}"


def show_change(change: ProvenanceChange) -> list[str]:
    """The baseline's values and the candidate's."""
    absent = _ABSENT.get(change.field, "not recorded")
    return [some_of(list(map(_short, side)), 2) or absent for side in (change.baseline, change.candidate)]


def _short(value: str) -> str:
    return value[:_SHORT_HASH] if value.startswith("sha256:") else shorten(value, 36)


def pass_k_rows(decision: Decision) -> dict[str, list[str]]:
    """Each system's pass^k, when there were several trials."""
    ks = sorted({k for by_k in decision.pass_k.values() if len(by_k) > 1 for k in by_k})
    return {f"pass^{k}": [f"{by_k[k]:.2f}" if k in by_k else "-" for by_k in decision.pass_k.values()] for k in ks}


def show_flaky(flaky: FlakyCase) -> str:
    before = f"{flaky.baseline_passes:,} of {flaky.baseline_trials:,}"
    return f"passes {flaky.passes:,} of {flaky.trials:,} trials (baseline {before}); fails {listed(flaky.checks)}"


def slices_to_show(decision: Decision, limit: int | None) -> list[Slice]:
    """The slices to list. If there are too many, those with the most regressions are kept."""
    kept = {id(each) for each in sorted(decision.slices, key=lambda each: -each.passing.broke)[:limit]}
    return [each for each in decision.slices if id(each) in kept]


def missing_runs_title(system: str, ids: list[str]) -> str:
    return f"The {system} has no run for {count(len(ids), 'case')}"


def relock_title(relock: Relock) -> str:
    when = f" on {relock.at:%Y-%m-%d}" if relock.at else ""
    return f"The plan was locked again{when}, after {relock.after}"


def holdout_line(usage: HoldoutUsage) -> str:
    used = f"The holdout has been used for {count(usage.uses, 'candidate')}"
    if usage.is_overdue:
        return f"{used}, and its refresh date, {usage.refresh}, has passed."
    return f"{used}, and is to be refreshed by {usage.refresh}." if usage.refresh else f"{used}."


def gate_notes(decision: Decision) -> list[str]:
    assert decision.lock and decision.overall
    again = f" (the latest of {decision.locks:,} locks)" if decision.locks > 1 else ""
    judged = f"{count(decision.candidates, 'candidate')} judged on this set so far"
    notes = [f"Locked on {decision.lock.locked_at:%Y-%m-%d}{again}; {judged}."]
    if decision.upper_bound is not None:
        cases, bound = count(decision.overall.candidate.cases, "case"), _percent_up(decision.upper_bound)
        found = f"Found no unauthorised action or invented fact in {cases}."
        notes.append(f"{found} The true rate may be up to {bound} (95% confidence).")
    return notes + decision.notes
