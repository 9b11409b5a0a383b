"""The default output of `remit check`: a table of runs, the findings, and the verdict."""

import shlex
from collections.abc import Sequence
from pathlib import PurePath

from remit.audit.totals.calibration import Calibration
from remit.audit.totals.shares import RunComparison
from remit.audit.totals.summary import Summary
from remit.core.files.folders import PassedOver
from remit.core.findings import Code, Finding, RunResult
from remit.core.wording import count, some_of
from remit.output import shares, verdicts
from remit.output.overview import MAX_FINDINGS, MAX_ROWS, FindingGroup, Overview
from remit.output.production import write_sample
from remit.output.screen import Piece, Screen
from remit.output.trend import Trend, short_name, trend_of
from remit.redaction.quoting import shorten

_VERDICT_STYLES = {"pass": "green", "fail": "bold red", "unknown": "bold yellow", "warn": "yellow", "skip": "dim"}
_GROUP_STYLES = {"new": "bold red", "error": "bold red", "warning": "bold yellow"}


def write_terminal(
    overview: Overview, summary: Summary, screen: Screen, everything: bool, show_options: Sequence[str]
) -> None:
    shows_all_runs = len(overview.first) == summary.runs
    if rows := overview.first if shows_all_runs else overview.notable:
        _table(rows, overview.checks, summary.calibration is not None, screen)
        if not shows_all_runs:
            hidden = summary.flagged - sum(result.flagged for result in rows)
            more = f"... and {count(summary.runs - len(rows), 'more run')}, {hidden:,} of them flagged."
            screen.line((f"{more} `--all` lists every one.", "bold" if hidden else "dim"))
        screen.line()
    if len(overview.findings) == summary.findings.total():
        for run_id, finding in overview.findings:
            write_finding(run_id, finding, screen)
    else:
        _groups(overview.groups, summary, screen)
    if summary.cases:
        _cases(summary, screen, everything)
    if summary.calibration and summary.runs:
        _calibration(summary.calibration, screen, everything)
    for sample in summary.samples.values():
        write_sample(sample, screen)
    for breakdown in summary.breakdowns if summary.runs else ():
        _trend(trend_of(breakdown, None if everything else MAX_ROWS), screen)
    if summary.against and summary.runs:
        _comparison(summary.against, screen)
    _tolerances(summary, screen)
    if summary.passed_over:
        write_passed_over(summary.passed_over, screen, everything)
    if overview.findings:
        _next_steps(*overview.first_to_read(summary.worse), show_options, screen)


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
        shown = (verdicts.shown_verdict(result, check) for check in checks)
        row += [(verdict, _VERDICT_STYLES[verdict]) for verdict in shown]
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
    screen.citations(verdicts.citations(finding), indent + "  ")
    screen.paragraph(finding.detail, indent + "  ")
    screen.line()


def _groups(groups: list[FindingGroup], summary: Summary, screen: Screen) -> None:
    """Shows every code, so that many minor findings cannot hide one forbidden call."""
    for group in groups:
        name = group.name, _GROUP_STYLES.get(group.standing, "bold dim")
        screen.line(name, (f"  {count(group.total, 'finding')} in {count(group.runs, 'run')}", "bold"))
        for message, total in group.most_common:
            screen.line(f"{total:8,}  ", shorten(message, screen.width - 10))
        screen.line()
        screen.line(("  For example:", "dim"))
        for run_id, finding in group.examples.values():
            write_finding(run_id, finding, screen, indent="  ")
    screen.line((f"{count(summary.findings.total(), 'finding')} in all. `--all` lists every one.", "dim"))
    screen.line()


def _cases(summary: Summary, screen: Screen, everything: bool) -> None:
    if summary.missing_cases:
        screen.line((verdicts.missing_line(summary), "bold red"))
        screen.paragraph(some_of(summary.missing_cases, None if everything else MAX_ROWS), "  ")
        screen.line()
    if summary.causes:
        causes = ", ".join(f"{code} {total:,}" for code, total in summary.causes.most_common())
        screen.paragraph(f"Suggested primary causes: {causes}")
    if summary.retrieval.runs:
        screen.line(verdicts.retrieval_line(summary))
    if summary.causes or summary.retrieval.runs:
        screen.line()


def _calibration(calibration: Calibration, screen: Screen, everything: bool) -> None:
    shown = calibration.disagreements if everything else calibration.disagreements[:MAX_FINDINGS]
    for each in shown:
        screen.line(
            (Code.GRADER_DISAGREEMENT, "bold magenta"), f"  {verdicts.show_disagreement(each)} ({each.location})"
        )
    if hidden := len(calibration.disagreements) - len(shown):
        screen.line(f"... and {count(hidden, 'more disagreement')}")
    if shown:
        screen.line()
    for name, ratio in verdicts.ratios(calibration).items():
        screen.line((f"{name} {verdicts.show_ratio(ratio)}", "bold"), f", {verdicts.show_bounds(ratio)}")
    screen.line(verdicts.show_matrix(calibration))
    screen.line()


def _trend(trend: Trend, screen: Screen) -> None:
    screen.line((trend.title, "bold"))
    rows: list[list[Piece]] = [[(each, "bold") for each in (*trend.headings, trend.scale, "commonest code")]]
    for row in trend.rows:
        name: Piece = (f"{short_name(row.name)} (worst)", "bold red") if row.is_worst else short_name(row.name)
        rows.append([name, *row.cells, trend.plot(row.group), row.commonest])
    screen.table(rows, "  ")
    screen.end_list(trend.hidden)


def _comparison(comparison: RunComparison, screen: Screen) -> None:
    screen.line((shares.comparison_heading(comparison), "bold"))
    for line in shares.comparison_lines(comparison):
        screen.paragraph(line, "  ")
    if rows := shares.share_rows(comparison):
        styled = ([(cell, "bold red" if row[-1] else "") for cell in row] for row in rows)
        screen.table([[(each, "bold") for each in shares.SHARE_HEADINGS], *styled], "  ")
        screen.paragraph(shares.DETECTABLE, "  ", "dim")
    screen.line()


def _tolerances(summary: Summary, screen: Screen) -> None:
    if tolerances := [each for each in summary.tolerances.values() if each.runs]:
        for each in tolerances:
            style = "bold red" if each in summary.exceeded else "" if each.holds else "yellow"
            screen.line((shares.tolerance_line(each), style), (f"  {each.clause.location}", "cyan"))
        screen.line()


def write_passed_over(files: list[PassedOver], screen: Screen, everything: bool) -> None:
    screen.line((f"Passed over {count(len(files), 'file')}. Name one to have it read.", "yellow"))
    shown = files if everything else files[:MAX_ROWS]
    for each in shown:
        screen.line(f"  {each.file}", (f"  {each.reason}", "dim"))
    screen.end_list(len(files) - len(shown))


def _next_steps(run_id: str, finding: Finding, options: Sequence[str], screen: Screen) -> None:
    file = finding.location.file
    if not file.startswith("<"):
        command = ["remit", "show", file, "--run", run_id, *options]
        screen.line(("Read a run:     " + shlex.join(command), "dim"))
    screen.line((f"Explain a code: remit explain {finding.code}", "dim"))
    screen.line()
