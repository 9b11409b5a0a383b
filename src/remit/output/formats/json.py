"""`--format json`. Each run is written as it arrives, so the verdict comes last."""

from typing import TYPE_CHECKING

from remit.gate.summary import Summary
from remit.model.findings import RunResult
from remit.output.formats import Report
from remit.output.json_report import RESULT_VERSION, as_json, describe_run, describe_summary

if TYPE_CHECKING:
    from remit.release.decision import Decision

_OPENING = f'{{"version":{RESULT_VERSION},"runs":['


class JsonReport(Report):
    _has_runs = False

    def add(self, result: RunResult) -> None:
        self.out.write(f"{',' if self._has_runs else _OPENING}\n{as_json(describe_run(result))}")
        self._has_runs = True

    def end_check(self, summary: Summary) -> None:
        self.out.write(f"{'' if self._has_runs else _OPENING}\n],{as_json(describe_summary(summary))[1:]}\n")

    def end_gate(self, decision: "Decision") -> None:
        from remit.output.decision_json import describe_decision

        self.out.write(as_json(describe_decision(decision)) + "\n")
