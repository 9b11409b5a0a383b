"""`remit gate --format json`. Keys are listed explicitly, so that internal changes cannot alter the format."""

from typing import Any

from remit.core.findings import RESULT_VERSION
from remit.output.json_report import describe_error, describe_finding, describe_run, passed_over_member
from remit.output.judges import describe_judge
from remit.release.gate.comparisons import Comparison, FlakyCase, PassRate, Slice
from remit.release.gate.decision import Decision
from remit.release.gate.holdout import HoldoutUsage
from remit.release.gate.rules import RuleResult
from remit.release.gate.systems import SystemResults


def describe_decision(decision: Decision) -> dict[str, Any]:
    return {
        "version": RESULT_VERSION,
        "passed": decision.passed,
        "decision": None if decision.errors else decision.verdict,
        "contract": decision.contract,
        "rules": list(map(_rule, decision.rules)),
        "blockers": [
            {"case": each.case, "system": each.system, "run": each.run, **describe_finding(each.finding)}
            for each in decision.blockers
        ],
        "missing": [{"case": id, "system": system} for system, ids in decision.missing.items() for id in ids],
        "broke": [{"case": id, "checks": checks} for id, checks in decision.broke.items()],
        "mended": [{"case": id, "checks": checks} for id, checks in decision.mended.items()],
        "flaky": list(map(_flaky, decision.flaky)),
        "provenance": [
            {key: getattr(change, key) for key in ("field", "name", "baseline", "candidate", "cases")}
            for change in decision.provenance
        ],
        "overall": decision.overall and _comparison(decision.overall),
        "measures": {each.name: _comparison(each) for each in decision.measures},
        "slices": list(map(_slice, decision.slices)),
        "pass_k": decision.pass_k,
        "upper_bound": decision.upper_bound,
        "lock": _lock(decision),
        "holdout": _holdout(decision.holdout),
        "notes": decision.notes,
        "rubric": decision.rubric,
        "judges": [{**describe_judge(record), "counts": counts} for record, counts in decision.judges],
        "runs": {system.name: _runs(system) for system in decision.systems},
        **passed_over_member(decision.passed_over),
        "errors": list(map(describe_error, decision.errors)),
    }


def _rule(result: RuleResult) -> dict[str, Any]:
    rule, measure = result.rule, result.candidate
    return {
        "rule": rule.clause.text,
        "file": rule.clause.location.file,
        "line": rule.clause.location.line,
        "passed": result.passed,
        "value": result.value,
        "baseline": result.as_number(result.baseline),
        "passes": measure.passes,
        "cases": measure.cases,
        "interval": measure.interval,
        "upper_bound": result.upper_bound,
        "waived": measure.waived,
        "warnings": measure.warnings,
        "reasons": result.reasons,
        "against": measure.against,
    }


def _flaky(flaky: FlakyCase) -> dict[str, Any]:
    keys = ("case", "passes", "trials", "checks", "baseline_passes", "baseline_trials")
    return {key: getattr(flaky, key) for key in keys}


def _comparison(comparison: Comparison) -> dict[str, Any]:
    return {
        "baseline": _share(comparison.baseline),
        "candidate": _share(comparison.candidate),
        "broke": comparison.broke,
        "mended": comparison.mended,
        "p_value": comparison.p_value,
    }


def _share(share: PassRate) -> dict[str, Any]:
    return {"passes": share.passes, "cases": share.cases, "value": share.value, "interval": share.interval}


def _slice(part: Slice) -> dict[str, Any]:
    return {
        "field": part.field,
        "value": part.value,
        "cases": part.cases,
        "too_small": part.too_small,
        **_comparison(part.passing),
        "measures": {each.name: _comparison(each) for each in part.measures},
    }


def _lock(decision: Decision) -> dict[str, Any] | None:
    if decision.lock is None:
        return None
    return {
        "hash": decision.lock.snapshot.hash,
        "locked_at": decision.lock.locked_at,
        "locks": decision.locks,
        "candidates": decision.candidates,
        "relocks": [{"at": each.at, "after": each.after, "changes": each.changes} for each in decision.relocks],
    }


def _holdout(usage: HoldoutUsage | None) -> dict[str, Any] | None:
    if usage is None:
        return None
    return {
        "cases": usage.cases,
        "uses": usage.uses,
        "refresh": usage.refresh,
        "overdue": usage.is_overdue,
        "retired": [{"case": each.id, "effective": each.effective, "reason": each.reason} for each in usage.retired],
    }


def _runs(system: SystemResults) -> list[dict[str, Any]]:
    return [describe_run(result) for graded in system.by_case.values() for result in graded.results]
