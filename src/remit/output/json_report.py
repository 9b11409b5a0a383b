"""`--format json`. Keys are listed explicitly, so that a change to an internal type cannot alter the format."""

from typing import Any

import msgspec

from remit.audit.times import show_moment
from remit.audit.totals.calibration import Calibration
from remit.audit.totals.summary import Summary
from remit.core.errors import InputError
from remit.core.files.folders import PassedOver
from remit.core.files.text import encodable
from remit.core.findings import Code, Finding, RunResult
from remit.core.location import ContractClause, Location
from remit.core.version import VERSION
from remit.output.production import describe_sample
from remit.output.shares import describe_shares
from remit.output.trend import describe_groups
from remit.output.verdicts import ratios
from remit.redaction.secrets import mask_secrets

_encode = msgspec.json.Encoder().encode


def as_json(value: Any) -> str:
    """Encodes JSON with `##` escaped, because CI systems act on commands such as `##[error]` anywhere in a line."""
    return _encode(value).decode().replace("##", "#\\u0023")


def describe_summary(summary: Summary) -> dict[str, Any]:
    return {
        "totals": _totals(summary),
        **(_cases(summary) if summary.cases else {}),
        **({"samples": list(map(describe_sample, summary.samples.values()))} if summary.samples else {}),
        "groups": describe_groups(summary.breakdowns),
        **describe_shares(summary),
        **_window(summary),
        "calibration": _calibration(summary.calibration) if summary.calibration else None,
        **passed_over_member(summary.passed_over),
        "contract": summary.contract,
        "remit": VERSION,
        "errors": list(map(describe_error, summary.errors)),
        "warnings": list(map(describe_error, summary.warnings)),
        "passed": summary.passed,
    }


def describe_run(result: RunResult) -> dict[str, Any]:
    return {
        "id": result.id,
        **_location(result.location),
        "flagged": result.flagged,
        "label": result.label,
        "time": result.time and show_moment(result.time),
        "model": result.model,
        "agent": result.agent,
        "workspace": result.workspace,
        "checks": result.checks,
        "findings": list(map(describe_finding, result.findings)),
        **(_case(result) if result.case is not None else {}),
    }


def _window(summary: Summary) -> dict[str, Any]:
    window = summary.window
    if not (window or summary.undated):
        return {}
    ends = {"since": window.since and show_moment(window.since), "until": window.until and show_moment(window.until)}
    return {"window": {**ends, "outside": summary.outside, "undated": summary.undated}}


def _case(result: RunResult) -> dict[str, Any]:
    ranking = result.ranking
    return {
        "case": result.case,
        "trial": result.trial,
        "hash": result.hash,
        "cause": result.cause,
        "tags": result.tags,
        "retrieval": ranking
        and {
            "ids": ranking.ids,
            "k": ranking.k,
            "hit": ranking.hit,
            "reciprocal_rank": ranking.reciprocal_rank,
            "ndcg": ranking.ndcg,
        },
    }


def _cases(summary: Summary) -> dict[str, Any]:
    return {
        "cases": summary.cases,
        "missing_cases": summary.missing_cases,
        "causes": dict(sorted(summary.causes.items())),
        "retrieval": {"runs": summary.retrieval.runs, **summary.retrieval.metrics} if summary.retrieval.runs else None,
    }


def describe_finding(finding: Finding) -> dict[str, Any]:
    return {
        "check": finding.check,
        "code": finding.code,
        "verdict": finding.verdict,
        "severity": finding.severity,
        "step": finding.step,
        "message": finding.message,
        **_location(finding.location),
        "tool": finding.tool,
        "evidence": finding.evidence,
        "detail": finding.detail,
        "rule": _clause(finding.rule),
        "waiver": _clause(finding.waiver),
        "excess": finding.finite_excess,
        "change": finding.change,
    }


def _totals(summary: Summary) -> dict[str, Any]:
    return {
        "runs": summary.runs,
        "flagged": summary.flagged,
        "failed": summary.failed,
        "findings": dict(sorted(summary.findings.items())),
        "waived": summary.waived,
        "warnings": summary.warned,
    }


def _calibration(calibration: Calibration) -> dict[str, Any]:
    document: dict[str, Any] = {"tp": calibration.tp, "fp": calibration.fp, "fn": calibration.fn, "tn": calibration.tn}
    for name, ratio in ratios(calibration).items():
        document |= {
            name: ratio.value,
            f"{name}_interval": ratio.interval,
            f"{name}_floor": float(ratio.floor),
        }
    document["disagreements"] = [
        {
            "code": Code.GRADER_DISAGREEMENT,
            "id": each.id,
            "label": each.label,
            "flagged": each.label == "good",
        }
        for each in calibration.disagreements
    ]
    return document


def passed_over_member(files: list[PassedOver]) -> dict[str, Any]:
    return {"passed_over": [each._asdict() for each in files]} if files else {}


def describe_error(error: InputError) -> dict[str, Any]:
    return {**_location(error.location), "message": _masked(error.message), "help": _masked(error.help)}


def _masked(text: str) -> str:
    """An error may quote a log, or an option whose bytes are not UTF-8."""
    return encodable(mask_secrets(text))


def _clause(clause: ContractClause | None) -> dict[str, Any] | None:
    return {"text": clause.text, **_location(clause.location)} if clause else None


def _location(location: Location | None) -> dict[str, Any]:
    return {"file": location.file, "line": location.line or None} if location else {"file": None, "line": None}
