"""Writes the results of one command in every format that was asked for."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from remit.audit.totals.summary import Summary
from remit.core.errors import InputError
from remit.core.files.writing import unwritable
from remit.core.findings import RunResult
from remit.output.destinations import STANDARD_OUTPUT, ReportFile, plan_outputs
from remit.output.formats import FORMATS, ReportOptions, ReportWriter
from remit.redaction.secrets import mask_secrets

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision
    from remit.release.gate.provenance import ProvenanceChange


class Reports(ExitStack):
    """An unwritable file is added to the errors. Standard output is written last, so that it can report them."""

    def __init__(self, chosen: str | None, outputs: Sequence[str], everything: bool, github: bool) -> None:
        super().__init__()
        self._plan = plan_outputs(chosen, outputs)
        self._everything = everything
        self._github = github
        self._files: dict[ReportFile, ReportWriter] = {}
        self.needs_timelines = any(FORMATS[name].needs_timelines for name in self._plan.values())

    def open(self, inputs: Iterable[str | None], show_options: Sequence[str] = (), by: Sequence[str] = ()) -> None:
        """Call it before grading, so that a wrong path fails early. The files that did open will report the error."""
        options = ReportOptions(everything=self._everything, show_options=show_options, by=by)
        shown = self._plan[STANDARD_OUTPUT]
        self._printed = [FORMATS[shown].start(sys.stdout, options)]
        read, errors = list(filter(None, inputs)), []
        files = [(path, name, options, False) for path, name in self._plan.items() if path != STANDARD_OUTPUT]
        if self._github and shown != "github":
            # The runner reads commands from both streams, so stderr is used to keep a document on stdout valid.
            out = sys.stdout if shown == "text" else sys.stderr
            self._printed.insert(0, FORMATS["github"].start(out, replace(options, is_extra=True)))
        if self._github and (job_summary := os.environ.get("GITHUB_STEP_SUMMARY")):
            files.append((job_summary, "markdown", ReportOptions(), True))
        for path, name, file_options, append in files:
            try:
                file = ReportFile(Path(path), read, append)
                self.callback(file.discard)
                self._files[file] = FORMATS[name].start(file.out, file_options)
            except InputError as error:
                error.help = "it is the job summary, which `--no-github` turns off" if append else error.help
                errors.append(error)
        if errors:
            raise errors[0]

    def write_check(self, results: Iterable[RunResult], summary: Summary) -> None:
        """`summary` only has to be complete once `results` is exhausted."""
        for result in results:
            for report in self._printed:
                report.add(result)
            for file, report in list(self._files.items()):
                try:
                    report.add(result)
                except OSError as error:
                    summary.errors.append(unwritable(error, file.path))
                    del self._files[file]
        self._end(lambda report: report.end_check(summary), summary.errors)

    def write_gate(self, decision: "Decision") -> None:
        decision.provenance = list(map(_masked, decision.provenance))
        self._end(lambda report: report.end_gate(decision), decision.errors)

    def _end(self, end: Callable[[ReportWriter], None], errors: list[InputError]) -> None:
        for file, report in self._files.items():
            try:
                end(report)
                file.keep()
            except OSError as error:
                errors.append(unwritable(error, file.path))
            except InputError as error:
                errors.append(error)
        for report in self._printed:
            end(report)
        if errors and self._plan[STANDARD_OUTPUT] != "text":
            from remit.output.screen import print_errors  # Rich takes a while to import.

            print_errors(errors)


def _masked(change: "ProvenanceChange") -> "ProvenanceChange":
    """Masks secrets in a command line or a setting. The name is included, as it may be the only sign of a secret."""
    label = f"{change.name}="
    baseline, candidate = (
        [mask_secrets(label + value).removeprefix(label) for value in side]
        for side in (change.baseline, change.candidate)
    )
    return replace(change, baseline=baseline, candidate=candidate)
