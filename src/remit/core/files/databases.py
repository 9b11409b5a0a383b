"""The rows of a SQLite, DuckDB or Parquet file. A query can read that file and do nothing else."""

import glob
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from remit.core.errors import InputError, how_to_install, suggest
from remit.core.files.sources import DatabaseKind
from remit.core.location import Location

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

Row = dict[str, Any]

PARQUET_TABLE = "runs"

_ROWS_AT_ONCE = 64
_OFFLINE: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "temp_directory": "",
}


def query_rows(path: Path, kind: DatabaseKind, table: str | None, query: str | None, file: str) -> Iterator[Row]:
    """The rows of the query, else of the table, else of the only table. Nested values come as JSON text."""
    if kind == "SQLite":
        return _sqlite_rows(path, table, query, Location(file))
    return _duckdb_rows(path, kind, table, query, Location(file))


@contextmanager
def open_sqlite(path: Path, place: Location) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(_read_only_address(path), uri=True)) as database:
            database.execute("PRAGMA query_only = ON")
            database.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
            yield database
    except (sqlite3.Error, UnicodeError) as error:
        raise InputError(f"SQLite cannot read this: {error}", place) from None


def has_columns(database: sqlite3.Connection, tables: Mapping[str, set[str]]) -> bool:
    listed = "SELECT name FROM pragma_table_info(?)"
    return all(names <= {name for (name,) in database.execute(listed, [table])} for table, names in tables.items())


def _sqlite_rows(path: Path, table: str | None, query: str | None, place: Location) -> Iterator[Row]:
    with open_sqlite(path, place) as database:
        tables = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
        rows = database.execute(query or _select_all(table, [name for (name,) in database.execute(tables)], place))
        columns = [column[0] for column in rows.description or ()]
        yield from (dict(zip(columns, row, strict=True)) for row in rows)


def _read_only_address(path: Path) -> str:
    """Reading a WAL database leaves two files beside it, unless it is opened as immutable."""
    path = path.resolve()
    with path.open("rb") as file:
        is_at_rest = file.read(19)[18:] == b"\x02" and not Path(f"{path}-wal").exists()
    return f"{path.as_uri()}?mode=ro{'&immutable=1' if is_at_rest else ''}"


def _duckdb_rows(
    path: Path, kind: DatabaseKind, table: str | None, query: str | None, place: Location
) -> Iterator[Row]:
    try:
        import duckdb
    except ImportError:
        help = how_to_install("duckdb") + ", or `pip install duckdb`"
        raise InputError(f"reading {kind} needs the `duckdb` package", place, help) from None
    try:
        is_parquet = kind == "Parquet"
        with duckdb.connect(":memory:" if is_parquet else path.resolve(), not is_parquet, _OFFLINE) as database:
            if is_parquet:
                _show_as_table(path, database)
            database.execute("SET enable_external_access = false")
            query = query or _select_all(table, [name for (name,) in database.sql("SHOW TABLES").fetchall()], place)
            # `query` takes one SELECT and nothing else. Text comes as it is, and any other value as JSON.
            rows = database.execute("SELECT to_json(COLUMNS(*)) ->> '$' FROM query(?)", [query])
            columns = [column[0] for column in rows.description or ()]
            while batch := rows.fetchmany(_ROWS_AT_ONCE):
                yield from (dict(zip(columns, row, strict=True)) for row in batch)
    except (duckdb.Error, UnicodeError) as error:
        problem, _, _ = str(error).partition("\n")
        raise InputError(f"DuckDB cannot read this: {problem}", place) from None


def _show_as_table(path: Path, database: "DuckDBPyConnection") -> None:
    name = str(path.resolve())
    database.read_parquet(glob.escape(name), binary_as_string=True).create_view(PARQUET_TABLE)
    database.execute("SET allowed_paths = ?", [[name, glob.escape(name)]])


def _select_all(table: str | None, tables: list[str], place: Location) -> str:
    if not tables:
        raise InputError("this database has no tables", place)
    if table is None and len(tables) > 1:
        raise InputError("this database has several tables", place, "choose with `--table`: " + ", ".join(tables))
    if table is not None and table.casefold() not in map(str.casefold, tables):
        raise InputError(f"there is no table called `{table}`", place, suggest(table, tables))
    quoted = (table or tables[0]).replace('"', '""')
    return f'SELECT * FROM "{quoted}"'
