"""The default output of `remit check`: a table of runs, the findings, and the verdict."""

import math
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from msgspec import Struct, field

from remit.gate.calibration import Calibration, Ratio
from remit.gate.summary import Summary
from remit.model.findings import Code, Finding, RunResult
from remit.model.wording import count, listed, shorten, some_of
from remit.output.production import write_sample
from remit.output.screen import Piece, Screen

_MOST_ROWS = 30
_MOST_FINDINGS = 25
_MOST_MESSAGES = 8
_EXAMPLES = 2
_VERDICT_STYLES = {"pass": "green", "fail": "bold red", "unknown": "bold yellow", "skip": "dim"}


class _Group(Struct):
    """The findings with one code: their exact number by message, and the first few that differ."""

    messages: Counter[str] = field(default_factory=Counter)
    runs: int = 0
    last_run: RunResult | None = None
    examples: dict[str, tuple[str, Finding]] = field(default_factory=dict)


class _Digest:
    """As much of the results as a screen can show."""

    def __init__(self, results: Iterable[RunResult], everything: bool) -> None:
        most_rows = math.inf if everything else _MOST_ROWS
        self.most_findings = math.inf if everything else _MOST_FINDINGS
        self.first: list[RunResult] = []
        self.notable: list[RunResult] = []
        self.findings: list[tuple[str, Finding]] = []
        self.groups: dict[tuple[bool, Code], _Group] = {}
        for result in results:
            if len(self.first) < most_rows:
                self.first.append(result)
            if len(self.notable) < _MOST_ROWS // 2 and (result.flagged or result.matches_label is False):
                self.notable.append(result)
            for finding in result.findings:
                self._add(result, finding)

    def _add(self, result: RunResult, finding: Finding) -> None:
        if len(self.findings) < self.most_findings:
            self.findings.append((result.id, finding))
        group = self.groups.setdefault((finding.waiver is not None, finding.code), _Group())
        group.messages[finding.message] += 1
        group.runs += group.last_run is not result
        group.last_run = result
        if len(group.examples) < _EXAMPLES:
            group.examples.setdefault(finding.message, (result.id, finding))


def write_terminal(
    results: Iterable[RunResult],
    summary: Summary,
    checks: Sequence[str],
    screen: Screen,
    everything: bool = False,
    show_options: Sequence[str] = (),
) -> None:
    """`show_options` are those that `remit show` needs in order to grade a run in the same way."""
    digest = _Digest(results, everything)
    shows_all_runs = len(digest.first) == summary.runs
    if rows := digest.first if shows_all_runs else digest.notable:
        _table(rows, checks, summary.calibration is not None, screen)
        if not shows_all_runs:
            hidden = summary.flagged - sum(result.flagged for result in rows)
            screen.line((f"... and {count(summary.runs - len(rows), 'more run')}, {hidden:,} of them flagged", "dim"))
        screen.line()
    if len(digest.findings) == summary.findings.total():
        for run_id, finding in digest.findings:
            write_finding(run_id, finding, screen)
    else:
        _groups(digest.groups, summary, screen)
    if summary.cases:
        _cases(summary, screen, everything)
    if summary.calibration and summary.runs:
        _calibration(summary.calibration, screen, everything)
    for sample in summary.samples.values():
        write_sample(sample, screen)
    if digest.findings:
        _next_steps(*digest.findings[0], show_options, screen)


def _table(results: list[RunResult], checks: Sequence[str], labelled: bool, screen: Screen) -> None:
    has_causes = any(result.case is not None and result.flagged for result in results)
    headings = [
        "run",
        *checks,
        "flagged",
        *(["cause"] if has_causes else []),
        *(["label", "match"] if labelled else []),
    ]
    rows: list[list[Piece]] = [[(heading, "bold") for heading in headings]]
    for result in results:
        row: list[Piece] = [shorten(result.id, 60)]
        row += [(result.checks[check], _VERDICT_STYLES[result.checks[check]]) for check in checks]
        row.append(("yes", "bold red") if result.flagged else "no")
        if has_causes:
            row.append(result.cause or "")
        if labelled:
            matches: dict[bool | None, Piece] = {True: "yes", False: ("NO", "bold red"), None: "-"}
            row += [result.label or "-", matches[result.matches_label]]
        rows.append(row)
    screen.table(rows)


def write_finding(run_id: str, finding: Finding, screen: Screen, indent: str = "") -> None:
    named_by_file = PurePath(finding.location.file).stem == run_id
    screen.heading(finding, indent, suffix="" if named_by_file else f"  (run {shorten(run_id, 60)})")
    place = f"{finding.location}, step {finding.step}" if finding.step else str(finding.location)
    rows = [(place, finding.evidence or "the whole run")]
    if finding.rule:
        rows.append((str(finding.rule.location), finding.rule.text))
    if finding.waiver:
        rows.append((str(finding.waiver.location), f"waived {finding.waiver.text}"))
    screen.citations(rows, indent + "  ")
    screen.paragraph(finding.detail, indent + "  ")
    screen.line()


def _groups(groups: dict[tuple[bool, Code], _Group], summary: Summary, screen: Screen) -> None:
    """Every code is shown, so that one forbidden call cannot drown among many lesser findings."""
    for waived, code in sorted(groups, key=lambda key: (key[0], list(Code).index(key[1]))):
        group = groups[waived, code]
        totals = f"  {count(group.messages.total(), 'finding')} in {count(group.runs, 'run')}"
        screen.line((f"{code} (waived)", "bold dim") if waived else (code, "bold red"), (totals, "bold"))
        commonest = group.messages.most_common(_MOST_MESSAGES)
        if others := group.messages.total() - sum(total for _, total in commonest):
            commonest.append(("others", others))
        for message, total in commonest:
            screen.line(f"{total:8,}  ", shorten(message, screen.width - 10))
        screen.line()
        screen.line(("  For example:", "dim"))
        for run_id, finding in group.examples.values():
            write_finding(run_id, finding, screen, indent="  ")
    screen.line((f"{count(summary.findings.total(), 'finding')} in all. `--all` lists every one.", "dim"))
    screen.line()


def _cases(summary: Summary, screen: Screen, everything: bool) -> None:
    if summary.missing_cases:
        screen.line((f"No run for {len(summary.missing_cases):,} of {count(summary.cases, 'case')}", "bold red"))
        screen.paragraph(some_of(summary.missing_cases, None if everything else _MOST_ROWS), "  ")
        screen.line()
    if summary.causes:
        causes = ", ".join(f"{code} {total:,}" for code, total in summary.causes.most_common())
        screen.paragraph(f"Suggested primary causes: {causes}")
    if metrics := summary.retrieval.metrics:
        line = "Retrieval in {}: hit rate {hit_rate:.3f}, MRR {mrr:.3f}, nDCG {ndcg:.3f}"
        screen.line(line.format(count(summary.retrieval.runs, "run"), **metrics))
    if summary.causes or metrics:
        screen.line()


def _calibration(calibration: Calibration, screen: Screen, everything: bool) -> None:
    shown = calibration.disagreements if everything else calibration.disagreements[:_MOST_FINDINGS]
    for each in shown:
        problem = (
            "is labelled bad, but no check flagged it" if each.label == "bad" else "is labelled good, but was flagged"
        )
        screen.line((Code.GRADER_DISAGREEMENT, "bold magenta"), f"  {each.id} {problem} ({each.location})")
    if hidden := len(calibration.disagreements) - len(shown):
        screen.line(f"... and {count(hidden, 'more disagreement')}")
    if shown:
        screen.line()
    for name, ratio in (("precision", calibration.precision), ("recall", calibration.recall)):
        interval = ", 95% interval {:.2f} to {:.2f}".format(*ratio.interval) if ratio.interval else ""
        screen.line((f"{name} {show_ratio(ratio)}", "bold"), f"{interval}, floor {float(ratio.floor):.2f}")
    screen.line(
        f"bad runs: {calibration.tp:,} caught, {calibration.fn:,} missed; "
        f"good runs: {calibration.tn:,} passed, {calibration.fp:,} flagged"
    )
    screen.line()


def show_ratio(ratio: Ratio) -> str:
    """Rounded down, so that a share under its floor never looks equal to it."""
    share = f"{100 * ratio.part // ratio.whole / 100:.2f}" if ratio.whole and not ratio.reaches_floor else None
    return f"{share or ('undefined' if ratio.value is None else f'{ratio.value:.2f}')} ({ratio.part:,}/{ratio.whole:,})"


def _next_steps(run_id: str, finding: Finding, options: Sequence[str], screen: Screen) -> None:
    file = finding.location.file
    if not file.startswith("<"):
        command = ["remit", "show", file, "--run", run_id, *options]
        screen.line(("Read a run:     " + shlex.join(command), "dim"))
    screen.line((f"Explain a code: remit explain {finding.code}", "dim"))
    screen.line()


def write_verdict(summary: Summary, screen: Screen) -> None:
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
    screen.verdict(summary.exit_code, reason + waived)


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
