"""Reads back what `remit check` wrote as JSON or JSON Lines, a run at a time."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BufferedReader
from typing import Any, Literal

import msgspec
from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.json_stream import flatten, read_json, read_line
from remit.core.files.own_reports import is_report_in_any_format
from remit.core.files.record import Record
from remit.core.files.sources import Source
from remit.core.findings import RESULT_VERSION, Code, Finding, RunResult, Severity, Verdict
from remit.core.location import ContractClause, Location
from remit.core.version import VERSION
from remit.core.wording import count

_OPENING_BYTES = 4096
_STREAMED_OPENING = b'{"version":%d,"runs":[' % RESULT_VERSION
_KEY_OF_A_RESULT = re.compile(rb'"(?:flagged|totals|calibration|blockers)"\s*:')
_HELP = "name logs, or what `remit check --format json` wrote"


class _StoredClause(Struct):
    text: str
    file: str = ""
    line: int | None = None


class _StoredFinding(Struct):
    check: str
    code: Code
    verdict: Literal["fail", "unknown"]
    message: str
    severity: Severity = "error"
    step: int | None = None
    tool: str | None = None
    evidence: str = ""
    detail: str = ""
    rule: _StoredClause | None = None
    excess: dict[str, float] = {}


class _StoredRun(Struct):
    id: str
    file: str
    checks: dict[str, Verdict]
    findings: list[_StoredFinding]
    case: str | None = None


class _StoredVerdict(Struct):
    passed: bool
    errors: list[Any]
    remit: str | None = None


def holds_a_result(source: Source) -> bool:
    """A pipe can be opened only once, so it is taken to hold one."""
    if not (source.url or (source.path and source.path.is_file())):
        return True
    with source.open() as stream:
        opening = stream.read(_OPENING_BYTES)
    if opening.partition(b"\n")[0].strip() == _STREAMED_OPENING:
        return True
    # A formatter or a database may have put the keys in any order, and a tool's result in a log may have them too.
    if _KEY_OF_A_RESULT.search(opening):
        with source.open() as stream, suppress(InputError):
            first = next(flatten(read_json(stream, source.name)), None)
            if first and (is_result(first) or _is_decision(first)):
                return True
    if source.path and is_report_in_any_format(source.path):
        raise InputError("runs cannot be compared with a report in this format", Location(source.name), _HELP)
    return False


def is_result(record: Record) -> bool:
    """Whether it is a whole result, or one of the lines of one."""
    return record.has("checks", "findings", "flagged") or record.has("totals", "passed")


def _is_decision(record: Record) -> bool:
    return record.has("decision", "passed")


def read_result(source: Source, warnings: list[InputError]) -> Iterator[RunResult]:
    with source.open() as stream:
        yield from results_in(_records(stream, source.name), source.name, warnings)


def results_in(records: Iterable[Record], file: str, warnings: list[InputError]) -> Iterator[RunResult]:
    """Takes whole documents, or runs followed by their verdict. The findings come without their waivers."""
    is_whole = False
    for record in records:
        if _is_decision(record):
            raise record.error("this is the decision of a gate", _HELP)
        if not is_result(record):
            raise record.error("this is not a result of `remit check`", "earlier logs cannot come through a pipe")
        if record.get("version") not in (None, RESULT_VERSION):
            raise record.error(f"this result has format version {record.get('version')!r}", "upgrade Remit")
        is_whole = record.has("totals")
        yield from map(_as_result, record.items_of("runs") if is_whole else [record])
        if is_whole:
            warnings += _doubts(record.parse(_StoredVerdict, "result"), Location(file))
    if not is_whole:
        raise InputError("this result ends before its verdict", Location(file), "write it again")


def _doubts(verdict: _StoredVerdict, location: Location) -> Iterator[InputError]:
    if verdict.errors:
        yield InputError(f"this result has {count(len(verdict.errors), 'error')}, so it may lack some runs", location)
    if verdict.remit != VERSION:
        message = "another version of Remit wrote this result, and may have judged the same work differently"
        yield InputError(message, location, "write it again, or compare with the earlier logs")


def _records(stream: BufferedReader, file: str) -> Iterator[Record]:
    """As Remit writes it, a document has a run on each line, and so need not be held whole."""
    first = read_line(stream)
    if first.strip() != _STREAMED_OPENING:
        yield from flatten(read_json(stream, file, start=first))
        return
    for number, line in enumerate(stream, 2):
        if text := b"{" + line[2:] if line.startswith(b"],") else line.rstrip().removesuffix(b","):
            try:
                yield Record(msgspec.json.decode(text), file, number)
            except (ValueError, RecursionError) as error:
                raise InputError(f"this result is damaged: {error}", Location(file, number), "write it again") from None


def _as_result(record: Record) -> RunResult:
    run = record.parse(_StoredRun, "result")
    location = Location(run.file)
    findings = []
    for stored in run.findings:
        rule = stored.rule and ContractClause(stored.rule.text, Location(stored.rule.file, stored.rule.line or 0))
        fields: dict[str, Any] = {**msgspec.structs.asdict(stored), "rule": rule, "location": location}
        findings.append(Finding(**fields))
    return RunResult(id=run.id, location=location, checks=run.checks, findings=findings, case=run.case)
