"""Logs that are kept inside another kind of file: the rows of a database, or the members of an Inspect archive."""

import io
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from remit.core.errors import InputError
from remit.core.files.databases import Row, has_columns, open_sqlite, query_rows
from remit.core.files.json_stream import read_json
from remit.core.files.record import Record
from remit.core.files.sources import DatabaseKind
from remit.core.location import Location
from remit.core.run import Run
from remit.core.wording import listed
from remit.readers.formats import guarded_runs, reader_for, runs_in_items
from remit.readers.reader import Reading, SeriesReader
from remit.readers.registry import database_modules

_ROWS_SAMPLED = 20
_ID_COLUMNS = ("id", "run_id")
_SELECT_ONE = 'select it, as in `--query "SELECT id, log FROM runs"`'


def read_eval_archive(path: Path, reading: Reading) -> Iterator[Run | InputError]:
    """Each sample is read as a log of its own, under the archive's header."""
    from remit.core.files.archives import open_archive

    reading = msgspec.structs.replace(reading, can_defer=False)
    with open_archive(path, reading.file) as archive:
        # An evaluation that is still running has no header yet.
        header = next((name for name in ("header.json", "_journal/start.json") if name in archive.names), None)
        if header is None:
            raise InputError(
                "this archive is not an Inspect log", Location(reading.file), "unpack it, and name the logs"
            )
        spec = archive.read(header).get("eval")
        for name in archive.names:
            if name.startswith("samples/") and name.endswith(".json"):
                try:
                    sample = archive.read(name)
                except InputError as error:
                    yield error
                else:
                    member = msgspec.structs.replace(reading, file=sample.file)
                    yield from runs_in_items([sample.holding({"eval": spec, "samples": [sample.value]})], member)


def read_database(
    path: Path, kind: DatabaseKind, table: str | None, query: str | None, reading: Reading
) -> Iterator[Run | InputError]:
    """Unless it is a coding agent's own, each row holds one log, and its row number serves as the line."""
    if kind == "SQLite" and table is None and query is None:
        with open_sqlite(path, Location(reading.file)) as database:
            for module in database_modules():
                if has_columns(database, module.COLUMNS):
                    stored, reading.has_no_conversation = module.Database(database, reading.file), True
                    for session in stored.sessions:
                        yield from guarded_runs(stored.read, session, session, reading)
                    return
    rows = query_rows(path, kind, table, query, reading.file)
    sample = list(islice(rows, _ROWS_SAMPLED))
    if not sample:
        return
    column = _column_of_logs(sample, reading)
    id_column = next((name for name in sample[0] if name.lower() in _ID_COLUMNS and name != column), None)
    reading = msgspec.structs.replace(reading, path=None, can_defer=False)
    for number, row in enumerate(chain(sample, rows), 1):
        runs = _read_cell(row[column], Location(reading.file, number), reading)
        if id_column and row[id_column] is not None and len(runs) == 1 and isinstance(runs[0], Run):
            runs[0].id = runs[0].id or str(row[id_column])
        yield from runs


def _column_of_logs(rows: Sequence[Row], reading: Reading) -> str:
    columns = list(rows[0])
    if len(columns) > 1:
        columns = [name for name in columns if any(_holds_log(row[name], reading) for row in rows)]
    if not columns:
        message = f"none of the columns ({', '.join(rows[0])}) holds a run in any known format"
        raise InputError(message, Location(reading.file), f"if one does, {_SELECT_ONE}")
    if len(columns) > 1:
        message = f"the columns {listed(f'`{name}`' for name in columns)} all hold runs"
        raise InputError(message, Location(reading.file), f"choose one and {_SELECT_ONE}")
    return columns[0]


def _holds_log(cell: Any, reading: Reading) -> bool:
    try:
        first = next(iter(_records(cell, Location(reading.file))), None)
    except InputError:
        return False
    if first and first.value and isinstance(first.value, list):
        first = first[0]
    return first is not None and reader_for(first, None) is not None


def _read_cell(cell: Any, place: Location, reading: Reading) -> list[Run | InputError]:
    try:
        records = _records(cell, place)
    except InputError as error:
        return [InputError(error.message, place, error.help)]
    if len(records) == 1 and _is_one_message(records[0], reading):
        # Graded alone, a call would be cut off from its approval and its report.
        help = "gather each run's rows into a list with `--query`, as `json_group_array` does"
        return [InputError("this row holds only one message of a run", place, help)]
    return list(runs_in_items(records, reading)) or [InputError("this row holds no run", place)]


def _is_one_message(record: Record, reading: Reading) -> bool:
    is_message = any(map(record.has, ("role", "type", "kind", "author", "jsonrpc")))
    return is_message and isinstance(reader_for(record, reading.input_format), SeriesReader)


def _records(cell: Any, place: Location) -> list[Record]:
    content = cell.encode() if isinstance(cell, str) else cell if isinstance(cell, bytes) else b""
    records = []
    for item in read_json(io.BytesIO(content), place.file):
        if isinstance(item, InputError):
            raise item
        value = item.value if isinstance(item, Record) else [each.value for each in item]
        records.append(Record(value, place.file, place.line))
    return records
