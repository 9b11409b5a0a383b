"""`--format jsonl`: a line per run, then one for the verdict. A file without that last line is incomplete."""

from typing import TYPE_CHECKING, Any

from remit.audit.totals.summary import Summary
from remit.core.findings import RESULT_VERSION, RunResult
from remit.output.formats import ReportWriter
from remit.output.json_report import as_json, describe_run, describe_summary

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision


class JsonLinesReport(ReportWriter):
    def add(self, result: RunResult) -> None:
        self._write("run", describe_run(result))

    def end_check(self, summary: Summary) -> None:
        self._write("summary", describe_summary(summary))

    def end_gate(self, decision: "Decision") -> None:
        from remit.output.decision_json import describe_decision

        self._write("decision", describe_decision(decision))

    def _write(self, kind: str, fields: dict[str, Any]) -> None:
        self.out.write(as_json({"version": RESULT_VERSION, "type": kind, **fields}) + "\n")
