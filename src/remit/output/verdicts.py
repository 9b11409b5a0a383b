"""The verdict of `remit check` in words, the same in every format."""

from remit.gate.calibration import Calibration, Ratio
from remit.gate.summary import Summary
from remit.model.wording import count, listed

VERDICTS = ("PASSED", "BLOCKED", "COULD NOT GRADE")
"""By exit status."""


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
    waived = f"; {count(summary.waived, 'finding')} waived" if summary.waived else ""
    return reason + waived


def _label_gate(summary: Summary, calibration: Calibration) -> str:
    ratios = {"precision": calibration.precision, "recall": calibration.recall}
    problems = [
        f"{name} {show_ratio(ratio)} does not reach its floor of {float(ratio.floor):g}"
        for name, ratio in ratios.items()
        if not ratio.reaches_floor
    ]
    if summary.flagged_without_label:
        unlabelled = summary.runs - calibration.labelled
        problems.append(f"{summary.flagged_without_label:,} of {count(unlabelled, 'run')} without a label flagged")
    return listed(problems) if problems else f"both floors hold on {count(calibration.labelled, 'labelled run')}"


def show_ratio(ratio: Ratio) -> str:
    """Rounded down, so that a share under its floor never looks equal to it."""
    share = f"{100 * ratio.part // ratio.whole / 100:.2f}" if ratio.whole and not ratio.reaches_floor else None
    return f"{share or ('undefined' if ratio.value is None else f'{ratio.value:.2f}')} ({ratio.part:,}/{ratio.whole:,})"
