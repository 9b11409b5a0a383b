"""`--format json`. Runs are written as they arrive, so the verdict comes last."""

from io import DEFAULT_BUFFER_SIZE
from typing import TYPE_CHECKING

from remit.audit.totals.summary import Summary
from remit.core.findings import RESULT_VERSION, RunResult
from remit.output.formats import ReportWriter
from remit.output.json_report import as_json, describe_run, describe_summary

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision

_OPENING = f'{{"version":{RESULT_VERSION},"runs":['


class JsonReport(ReportWriter):
    _unwritten = _OPENING
    _separator = ""

    def add(self, result: RunResult) -> None:
        self._unwritten += f"{self._separator}\n{as_json(describe_run(result))}"
        self._separator = ","
        # Containers and CI often set PYTHONUNBUFFERED, which makes a system call of each write.
        if len(self._unwritten) > DEFAULT_BUFFER_SIZE:
            self.out.write(self._unwritten)
            self._unwritten = ""

    def end_check(self, summary: Summary) -> None:
        self.out.write(f"{self._unwritten}\n],{as_json(describe_summary(summary))[1:]}\n")

    def end_gate(self, decision: "Decision") -> None:
        from remit.output.decision_json import describe_decision

        self.out.write(as_json(describe_decision(decision)) + "\n")
