"""`--format markdown`: for a pull request's comment, or a job summary."""

from typing import TYPE_CHECKING, TextIO

from remit.audit.totals.calibration import Calibration
from remit.audit.totals.summary import Summary
from remit.core.findings import RunResult
from remit.core.wording import count
from remit.output import shares, verdicts
from remit.output.alerts import of_error, ratio_line
from remit.output.formats import ReportOptions, ReportWriter
from remit.output.formats.markdown.page import MarkdownPage, code, codes, prose
from remit.output.overview import MAX_FINDINGS, MAX_ROWS, Overview
from remit.output.production import sample_heading, sample_rows
from remit.output.trend import trend_of

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision

_VERDICTS = {"pass": "pass", "fail": "**fail**", "unknown": "**unknown**", "warn": "warn", "skip": "-"}


class MarkdownReport(ReportWriter):
    def __init__(self, out: TextIO, options: ReportOptions) -> None:
        super().__init__(out, options)
        self._overview = Overview(options.everything)
        self._page = MarkdownPage(out, options.everything)

    def add(self, result: RunResult) -> None:
        self._overview.add(result)

    def end_check(self, summary: Summary) -> None:
        page = self._page
        self._header("check", summary)
        if not summary.runs:
            return
        if summary.missing_cases:
            page.heading(verdicts.missing_line(summary))
            page.block(codes(summary.missing_cases, None if page.everything else MAX_ROWS))
        if summary.calibration:
            self._calibration(summary.calibration)
        self._shares(summary)
        self._runs(summary)
        self._findings(summary)
        if summary.retrieval.runs:
            page.block(f"{verdicts.retrieval_line(summary)}.")
        for sample in summary.samples.values():
            page.heading("".join(sample_heading(sample)))
            if rows := sample_rows(sample):
                page.table(["Runs", "Rate", ""], [list(map(prose, row)) for row in rows])
            page.block(f"Rule: {code(sample.draw.rule, 500)}")

    def end_gate(self, decision: "Decision") -> None:
        from remit.output.formats.markdown.decision import write_decision

        self._header("gate", decision)
        if not decision.errors:
            write_decision(decision, self._page)

    def _header(self, command: str, outcome: "Summary | Decision") -> None:
        self._page.verdict(outcome.exit_code, command, *verdicts.headline(outcome))
        if outcome.contract:
            self._page.block(f"Contract: {code(outcome.contract)}")
        elif line := verdicts.contract_line(outcome):
            self._page.block(prose(line))
        if files := [each.file for each in outcome.passed_over]:
            names = codes(files, None if self._page.everything else MAX_ROWS)
            self._page.block(f"Passed over {count(len(files), 'file')}: {names}")
        if shown := outcome.errors[: None if self._page.everything else MAX_FINDINGS]:
            self._page.heading("Errors")
            self._page.listing(line for error in shown for line in of_error(error).lines)
            self._page.more(len(outcome.errors) - len(shown))

    def _calibration(self, calibration: Calibration) -> None:
        page = self._page
        page.heading("Calibration")
        bad, good = (calibration.tp, calibration.fn), (calibration.fp, calibration.tn)
        rows = [[name, *(f"{total:,}" for total in totals)] for name, totals in (("bad", bad), ("good", good))]
        page.table(["Label", "Flagged", "Not flagged"], rows, numbers=2)
        page.block("\n".join(f"- {ratio_line(name, ratio)}" for name, ratio in verdicts.ratios(calibration).items()))
        if shown := calibration.disagreements[: None if page.everything else MAX_FINDINGS]:
            page.listing(f"GRADER_DISAGREEMENT  {verdicts.show_disagreement(each)}" for each in shown)
            page.more(len(calibration.disagreements) - len(shown))

    def _shares(self, summary: Summary) -> None:
        page = self._page
        if comparison := summary.against:
            page.heading(shares.comparison_heading(comparison))
            page.block(prose(" ".join(shares.comparison_lines(comparison))))
            if rows := shares.share_rows(comparison):
                page.table(shares.SHARE_HEADINGS, [list(map(prose, row)) for row in rows])
                page.block(shares.DETECTABLE)
        if lines := [f"- {prose(shares.tolerance_line(each))}" for each in summary.tolerances.values() if each.runs]:
            page.block("\n".join(lines))
        for trend in (trend_of(each, None if page.everything else MAX_ROWS) for each in summary.breakdowns):
            page.heading(trend.title)
            cells = ([code(row.name) + " (worst)" * row.is_worst, *row.cells, row.commonest] for row in trend.rows)
            page.table([*trend.headings, "commonest code"], cells)
            page.more(trend.hidden)
        if warnings := summary.warnings[: None if page.everything else MAX_FINDINGS]:
            page.heading("Warnings")
            page.listing(line for each in warnings for line in of_error(each).lines)
            page.more(len(summary.warnings) - len(warnings))

    def _runs(self, summary: Summary) -> None:
        overview = self._overview
        if shown := overview.first if len(overview.first) == summary.runs else overview.notable:
            self._page.heading("Runs")
            rows = [
                [code(result.id, 60), *(_VERDICTS[verdicts.shown_verdict(result, check)] for check in overview.checks)]
                + [result.label or "-"] * bool(summary.calibration)
                for result in shown
            ]
            self._page.table(["Run", *map(prose, overview.checks), *["Label"] * bool(summary.calibration)], rows)
            if hidden := summary.runs - len(shown):
                flagged = summary.flagged - sum(result.flagged for result in shown)
                self._page.block(
                    f"And {count(hidden, 'more run')}, {flagged:,} of them flagged. `--all` lists every one."
                )

    def _findings(self, summary: Summary) -> None:
        page, overview = self._page, self._overview
        if len(overview.findings) == summary.findings.total():
            if overview.findings:
                page.heading("Findings")
            for run, finding in overview.findings:
                page.listing(verdicts.finding_lines(finding, run))
            return
        for group in overview.groups:
            page.heading(f"{group.name}: {count(group.total, 'finding')} in {count(group.runs, 'run')}")
            page.table(
                ["Finding", "Times"],
                [[code(described), f"{total:,}"] for described, total in group.most_common],
                numbers=1,
            )
            for run, finding in group.examples.values():
                page.listing(verdicts.finding_lines(finding, run))
        page.block(f"{count(summary.findings.total(), 'finding')} in all. `--all` lists every one.")
