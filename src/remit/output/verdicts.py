"""The wording of the results of `remit check`, shared by all formats."""

from typing import TYPE_CHECKING

from remit.audit.totals.calibration import Calibration, Disagreement, Ratio
from remit.audit.totals.summary import Summary
from remit.core.files.folders import PassedOver, describe_passed_over
from remit.core.findings import Finding, RunResult
from remit.core.wording import count, listed
from remit.output import shares
from remit.redaction.quoting import shorten
from remit.rules.contract.presets import PRESET_NAMES

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision

VERDICTS = ("PASSED", "BLOCKED", "COULD NOT GRADE")
"""Indexed by exit status."""
MAX_MESSAGE_CHARS = 200

_MAX_FILES = 10


def headline(outcome: "Summary | Decision") -> tuple[str, str]:
    """The verdict of `remit check` or `remit gate`, and the reason for it."""
    if isinstance(outcome, Summary):
        return VERDICTS[outcome.exit_code], check_reason(outcome)
    from remit.output.decision_words import gate_reason  # `remit check` starts faster without the gate's modules.

    return VERDICTS[2] if outcome.errors else outcome.verdict, gate_reason(outcome)


def check_reason(summary: Summary) -> str:
    flagged = f"{summary.flagged:,} of {count(summary.runs, 'run')} flagged"
    if unknown := summary.flagged - summary.failed:
        flagged += f" ({summary.failed:,} failed, {unknown:,} unknown)"
    if summary.errors:
        reason = f"{count(len(summary.errors), 'error')}; " + (flagged if summary.runs else "no run was graded")
    elif summary.calibration:
        reason = "label gate: " + _label_gate(summary, summary.calibration)
    else:
        reason = f"{'case' if summary.cases else 'contract'} gate: {flagged}"
    if summary.missing_cases and summary.runs:
        reason += f"; no run for {len(summary.missing_cases):,} of {count(summary.cases, 'case')}"
    judged = shares.reasons(summary) if not summary.errors else ()
    left_out = [shares.left_out_line(summary)] * bool(summary.outside or summary.undated)
    return "; ".join([reason, *judged, *not_errors(summary), *left_out])


def not_errors(summary: Summary) -> list[str]:
    waived = [f"{count(summary.waived, 'finding')} waived"] * bool(summary.waived)
    return [count(summary.warned, "warning")] * bool(summary.warned) + waived


def contract_line(outcome: "Summary | Decision") -> str:
    """Empty where an error may have kept the contract from being read."""
    if not (name := outcome.contract):
        return "" if outcome.errors else "Contract: none, only cases or the runs' own lists"
    return next((f"Contract: the {each} preset" for each in PRESET_NAMES if name == f"<{each}>"), f"Contract: {name}")


def passed_over_line(files: list[PassedOver]) -> str:
    return f"Passed over {count(len(files), 'file')}: {describe_passed_over(files, _MAX_FILES)}." if files else ""


def _label_gate(summary: Summary, calibration: Calibration) -> str:
    problems = [
        f"{name} {show_ratio(ratio)} does not reach its floor of {float(ratio.floor):g}"
        for name, ratio in ratios(calibration).items()
        if not ratio.reaches_floor
    ]
    if summary.blocking:
        unlabelled = summary.runs - calibration.labelled
        problems.append(f"{summary.blocking:,} of {count(unlabelled, 'run')} without a label flagged")
    return listed(problems) if problems else f"both floors hold on {count(calibration.labelled, 'labelled run')}"


def ratios(calibration: Calibration) -> dict[str, Ratio]:
    return {"precision": calibration.precision, "recall": calibration.recall}


def show_ratio(ratio: Ratio) -> str:
    """Rounded down, so that a share under its floor never looks equal to it."""
    share = f"{100 * ratio.part // ratio.whole / 100:.2f}" if ratio.whole and not ratio.reaches_floor else None
    return f"{share or ('undefined' if ratio.value is None else f'{ratio.value:.2f}')} ({ratio.part:,}/{ratio.whole:,})"


def show_bounds(ratio: Ratio) -> str:
    interval = "95% interval {:.2f} to {:.2f}, ".format(*ratio.interval) if ratio.interval else ""
    return f"{interval}floor {float(ratio.floor):.2f}"


def show_matrix(calibration: Calibration) -> str:
    return (
        f"bad runs: {calibration.tp:,} caught, {calibration.fn:,} missed; "
        f"good runs: {calibration.tn:,} passed, {calibration.fp:,} flagged"
    )


def show_disagreement(disagreement: Disagreement) -> str:
    outcome = "no check flagged it" if disagreement.label == "bad" else "was flagged"
    return f"{disagreement.id} is labelled {disagreement.label}, but {outcome}"


def missing_line(summary: Summary) -> str:
    return f"No run for {len(summary.missing_cases):,} of {count(summary.cases, 'case')}"


def retrieval_line(summary: Summary) -> str:
    line = "Retrieval in {}: hit rate {hit_rate:.3f}, MRR {mrr:.3f}, nDCG {ndcg:.3f}"
    return line.format(count(summary.retrieval.runs, "run"), **summary.retrieval.metrics)


def show_code(finding: Finding) -> str:
    notes = ["unknown"] * (finding.verdict == "unknown" and not finding.waiver) + [finding.standing] * (
        finding.standing != "error"
    )
    return finding.code + (f" ({', '.join(notes)})" if notes else "")


def shown_verdict(result: RunResult, check: str) -> str:
    """A check that has only warnings passes, and a table says `warn` for it."""
    verdict = result.checks.get(check, "skip")
    warns = any(each.check == check and each.standing == "warning" for each in result.findings)
    return "warn" if verdict == "pass" and warns else verdict


def citations(finding: Finding) -> list[tuple[str, str]]:
    """The location and text of the finding's step, rule and waiver."""
    place = f"{finding.location}, step {finding.step}" if finding.step else str(finding.location)
    rows = [(place, finding.evidence or "the whole run")]
    if finding.rule:
        rows.append((str(finding.rule.location), finding.rule.text))
    if finding.waiver:
        rows.append((str(finding.waiver.location), f"waived {finding.waiver.text}"))
    return rows


def finding_lines(finding: Finding, run: str) -> list[str]:
    rows = [f"  {place}  {text}" for place, text in citations(finding)]
    heading = f"{show_code(finding)}  {shorten(finding.message, MAX_MESSAGE_CHARS)}  (run {shorten(run, 60)})"
    return [heading, *rows, *[f"  {finding.detail}"] * bool(finding.detail)]
