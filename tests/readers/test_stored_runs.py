"""Runs in SQLite, DuckDB and Parquet files, and in Inspect's archives."""

import json
import sqlite3
import sys
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

import duckdb
import pytest
from support.builders import (
    CONTRACT,
    LOGS,
    check,
    clean_run,
    cli,
    cli_json,
    error_of,
    forbidden_run,
    message,
    story,
    write,
)

import remit
from remit.core.files import archives
from remit.readers import Logs

ROWS = [("r1", '{"team": "desk"}', json.dumps(clean_run())), ("r2", None, json.dumps(forbidden_run()))]


def database(kind, rows=ROWS, *statements):
    path = f"store [1].{kind}"
    with closing(
        sqlite3.connect(path, isolation_level=None)
        if kind == "sqlite"
        else duckdb.connect(":memory:" if kind == "parquet" else path)
    ) as store:
        store.execute("CREATE TABLE runs (id TEXT, labels TEXT, log TEXT)")
        store.executemany("INSERT INTO runs VALUES (?, ?, ?)", rows)
        for statement in statements:
            store.execute(statement)
        if kind == "parquet":
            store.execute(f"COPY runs TO '{path}'")
    return path


def verdicts(logs):
    report = check(logs, only="scope")
    assert report.errors == []
    return [(run.id, run.flagged) for run in report.runs]


every_kind = pytest.mark.parametrize("kind", ["sqlite", "duckdb", "parquet"])


@every_kind
def test_the_only_table_and_its_column_of_runs_are_found(kind):
    assert verdicts(database(kind)) == [("r1", False), ("r2", True)]


@every_kind
def test_a_query(kind):
    write("remit.yaml", CONTRACT)
    status, document = cli_json(database(kind), "--query", "SELECT log FROM runs WHERE id = 'r2';")
    assert (status, [(run["id"], run["line"]) for run in document["runs"]]) == (1, [("store [1]", 1)])


@pytest.mark.parametrize("kind", ["sqlite", "duckdb"])
def test_one_of_several_tables(kind):
    path = database(kind, ROWS, 'CREATE TABLE "last ""week""" AS SELECT * FROM runs LIMIT 1')
    assert "choose with `--table`" in error_of(path)
    assert "did you mean `runs`?" in error_of(Logs(path, table="run"))
    assert verdicts(Logs(path, table='last "week"')) == [("r1", False)]


@every_kind
@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM runs",
        "SELECT log FROM runs; DROP TABLE runs",
        "ATTACH 'other.db' AS other",
        "VACUUM INTO 'copy.db'",
        "COPY runs TO 'copy.csv'",
        "SELECT content FROM read_text('other.json')",
        "SELECT log FROM runs WHERE id = 'none'",
    ],
)
def test_a_query_can_only_read_its_file_and_must_find_runs(kind, query):
    path = database(kind)
    write("other.json", clean_run())
    write("remit.yaml", CONTRACT)
    before = {file: file.read_bytes() for file in Path().iterdir()}
    assert error_of(Logs(path, query=query)).startswith(f"{path}: ")
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_reading_a_database_in_wal_mode_leaves_no_file_behind():
    path = database("sqlite", ROWS, "PRAGMA journal_mode = WAL")
    assert len(list(remit.read(path))) == 2
    assert [file.name for file in Path().iterdir()] == [path]


@every_kind
def test_a_broken_row_is_an_error_at_its_number_and_hides_no_other(kind):
    lone_message = json.dumps(message("user", "Hello."))
    report = check(database(kind, [("a", None, "{"), ("b", None, None), ("c", None, lone_message), ROWS[1]]))
    assert ([error.location.line for error in report.errors], [run.id for run in report.runs]) == ([1, 2, 3], ["r2"])


@pytest.mark.parametrize("name", ["claude-code.jsonl", "gemini-cli.json", "langfuse.json"])
def test_a_row_can_hold_any_format(name):
    session = LOGS / "written" / name
    assert story(database("sqlite", [("r", None, session.read_text())])) == story(session)


def test_parquet_with_nested_columns():
    duckdb.connect().execute(
        "COPY (SELECT 7 AS id, [{'role': 'user', 'content': 'Hello.'}] AS messages) TO 'chats.parquet'"
    )
    assert [(run.id, run.events[0].text) for run in remit.read(".")] == [("7", "Hello.")]


def test_two_columns_of_runs_are_ambiguous():
    assert "`labels` and `log` all hold runs" in error_of(database("sqlite", [("r", ROWS[0][2], ROWS[1][2])]))


@every_kind
def test_a_damaged_database(kind):
    path = Path(database(kind))
    path.write_bytes(path.read_bytes()[:100])
    assert "cannot read this" in error_of(path)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    path = database("parquet")
    monkeypatch.setitem(sys.modules, "duckdb", None)
    assert 'pip install ".[duckdb]"' in error_of(path)


def test_a_table_is_only_for_a_database_in_a_file():
    assert "this is not a database" in error_of(Logs(write("run.json", clean_run()), table="runs"))
    done = cli("convert", "-", input=Path(database("sqlite")).read_bytes(), encoding=None)
    assert (done.returncode, b"cannot be read from a pipe" in done.stderr) == (2, True)


def archive(members):
    with zipfile.ZipFile("log.eval", "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return "log.eval"


SAMPLE = json.dumps({"id": 1, "messages": [message("user", "Hello." * 200)]})


def test_a_broken_sample_of_an_archive_hides_no_other():
    report = check(archive({"header.json": '{"eval": {}}', "samples/0.json": "{\n?", "samples/1.json": SAMPLE}))
    assert ([str(error.location) for error in report.errors], [run.id for run in report.runs]) == (
        ["log.eval/samples/0.json:2"],
        ["log#1"],
    )


def test_a_large_sample_has_several_zstandard_frames():
    content = SAMPLE.encode()
    with zipfile.ZipFile("log.eval", "w") as file:
        file.writestr("header.json", '{"eval": {}}')
        file.writestr("samples/1.json", archives.zstd.compress(content[:99]) + archives.zstd.compress(content[99:]))
        member = file.getinfo("samples/1.json")
        member.compress_type, member.file_size, member.CRC = 93, len(content), zlib.crc32(content)
    assert story("log.eval") == ["User: " + "Hello." * 200]


def test_an_archives_limit(monkeypatch):
    monkeypatch.setattr(archives, "MAX_MEMBER_BYTES", 1000)
    assert "unpacks to more than" in error_of(archive({"header.json": '{"eval": {}}', "samples/1.json": SAMPLE}))


def test_other_and_damaged_archives():
    assert "not an Inspect log" in error_of(archive({"run.json": "{}"}))
    content = (LOGS / "sdk/inspect.eval").read_bytes()
    assert "damaged or cut off" in error_of(write("log.eval", content[:-50]))
    start = content.index(b"samples/") + 500
    assert "this member is damaged" in error_of(write("log.eval", content[:start] + b"?" * 9 + content[start + 9 :]))
