"""`--output FILE.parquet`: a row for each run, with the keys of the JSON format. The verdict is in the metadata."""

from typing import TYPE_CHECKING, Any, TextIO

from remit.audit.totals.summary import Summary
from remit.core.errors import InputError, how_to_install
from remit.core.findings import RESULT_VERSION, RunResult
from remit.output.formats import ReportOptions, ReportWriter
from remit.output.json_report import as_json, describe_run, describe_summary

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision

try:
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter
except ImportError:
    _HELP = how_to_install("cluster") + ", or `pip install pyarrow`"
    raise InputError("writing Parquet needs the `pyarrow` package", help=_HELP) from None

_ROWS_IN_A_GROUP = 10_000

_TEXT, _NUMBER = pa.string(), pa.int64()
_LOCATION = {"file": _TEXT, "line": _NUMBER}
_CLAUSE = pa.struct({"text": _TEXT, **_LOCATION})
_FINDING = pa.struct(
    {
        **dict.fromkeys(
            ("check", "code", "verdict", "severity", "message", "tool", "evidence", "detail", "change"), _TEXT
        ),
        **_LOCATION,
        "step": _NUMBER,
        "rule": _CLAUSE,
        "waiver": _CLAUSE,
        "excess": pa.map_(_TEXT, pa.float64()),
    }
)
_RETRIEVAL = pa.struct(
    {"ids": pa.list_(_TEXT), "k": _NUMBER, "hit": pa.bool_(), "reciprocal_rank": pa.float64(), "ndcg": pa.float64()}
)
_SCHEMA = pa.schema(
    {
        "id": _TEXT,
        **_LOCATION,
        "flagged": pa.bool_(),
        **dict.fromkeys(("label", "time", "model", "agent", "workspace"), _TEXT),
        "checks": pa.map_(_TEXT, _TEXT),
        "findings": pa.list_(_FINDING),
        **dict.fromkeys(("case", "hash", "cause"), _TEXT),
        "trial": _NUMBER,
        "tags": pa.list_(_TEXT),
        "retrieval": _RETRIEVAL,
    }
)


class ParquetReport(ReportWriter):
    def __init__(self, out: TextIO, options: ReportOptions) -> None:
        super().__init__(out, options)
        self._rows: list[dict[str, Any]] = []
        self._writer = ParquetWriter(out.buffer, _SCHEMA, store_schema=False)

    def add(self, result: RunResult) -> None:
        self._rows.append(describe_run(result))
        if len(self._rows) == _ROWS_IN_A_GROUP:
            self._write_rows()

    def end_check(self, summary: Summary) -> None:
        self._end({"version": RESULT_VERSION, **describe_summary(summary)})

    def end_gate(self, decision: "Decision") -> None:
        """The rows are the candidate's runs."""
        from remit.output.decision_json import describe_decision

        for system in decision.systems[-1:]:
            for result in (result for graded in system.by_case.values() for result in graded.results):
                self.add(result)
        self._end(describe_decision(decision))

    def _write_rows(self) -> None:
        self._writer.write_table(pa.Table.from_pylist(self._rows, _SCHEMA))
        self._rows = []

    def _end(self, verdict: dict[str, Any]) -> None:
        self._write_rows()
        self._writer.add_key_value_metadata({"remit": as_json(verdict)})
        self._writer.close()
