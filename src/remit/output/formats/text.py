"""The default format, for a terminal."""

import sys
from typing import TYPE_CHECKING, TextIO

from remit.audit.totals.summary import Summary
from remit.core.errors import InputError
from remit.core.findings import RunResult
from remit.output.formats import ReportOptions, ReportWriter
from remit.output.overview import Overview
from remit.output.screen import Screen
from remit.output.terminal import write_terminal
from remit.output.verdicts import check_reason, contract_line

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision


class TextReport(ReportWriter):
    def __init__(self, out: TextIO, options: ReportOptions) -> None:
        super().__init__(out, options)
        self._overview = Overview(options.everything)
        self._screen = Screen(out)

    def add(self, result: RunResult) -> None:
        self._overview.add(result)

    def end_check(self, summary: Summary) -> None:
        write_terminal(self._overview, summary, self._screen, self.options.everything, self.options.show_options)
        self._screen.aside(contract_line(summary))
        self._screen.errors(summary.warnings, "warning")
        self._errors(summary.errors)
        self._screen.verdict(summary.exit_code, check_reason(summary))

    def end_gate(self, decision: "Decision") -> None:
        from remit.output.decision_text import write_decision

        self._errors(decision.errors)
        write_decision(decision, self._screen, self.options.everything)

    def _errors(self, errors: list[InputError]) -> None:
        """Prints errors directly above the verdict."""
        self.out.flush()
        (Screen(sys.stderr) if self.out is sys.stdout else self._screen).errors(errors)
