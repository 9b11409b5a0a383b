"""The formats of `remit check` and `remit gate`. Each is a module here, imported only when it is asked for."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

from msgspec import Struct

from remit.audit.totals.summary import Summary
from remit.core.findings import RunResult

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision


class ReportOptions(Struct, frozen=True, kw_only=True):
    """The command-line options that affect a report."""

    everything: bool = False
    is_extra: bool = False
    """Whether it is printed in addition to another format, which reports everything else."""
    show_options: Sequence[str] = ()
    """The options that `remit show` needs in order to grade a run in the same way."""
    by: Sequence[str] = ()
    """What the runs are grouped by."""


class ReportWriter(ABC):
    """Writes one report. `remit check` calls `add` per run and then `end_check`; `remit gate` calls `end_gate`.

    Results come as a stream, already masked, and a report keeps no more of them in memory than it will show.
    """

    def __init__(self, out: TextIO, options: ReportOptions) -> None:
        self.out = out
        self.options = options

    @abstractmethod
    def add(self, result: RunResult) -> None: ...

    @abstractmethod
    def end_check(self, summary: Summary) -> None: ...

    @abstractmethod
    def end_gate(self, decision: "Decision") -> None: ...


class OutputFormat(Struct, frozen=True):
    report: str
    extensions: tuple[str, ...] = ()
    needs_timelines: bool = False

    def start(self, out: TextIO, options: ReportOptions) -> ReportWriter:
        report: ReportWriter = pkgutil.resolve_name(f"{__name__}.{self.report}")(out, options)
        return report


FORMATS = {
    "text": OutputFormat("text:TextReport", (".txt",)),
    "json": OutputFormat("json:JsonReport", (".json",)),
    "jsonl": OutputFormat("jsonl:JsonLinesReport", (".jsonl", ".ndjson")),
    "parquet": OutputFormat("parquet:ParquetReport", (".parquet",)),
    "html": OutputFormat("html:HtmlReport", (".html", ".htm"), needs_timelines=True),
    "markdown": OutputFormat("markdown:MarkdownReport", (".md", ".markdown")),
    "junit": OutputFormat("junit:JunitReport", (".xml",)),
    "sarif": OutputFormat("sarif:SarifReport", (".sarif", ".sarif.json")),
    "github": OutputFormat("github:GithubReport"),
}
