"""Puts each dependency to work. `make minimums` runs this with the oldest versions that pyproject.toml allows."""

import json
from importlib.util import find_spec
from pathlib import Path

import pytest
from support.builders import CONTRACT, EXAMPLES, LOGS, call, check, cli, forbidden_run, json_lines, run, user, write
from support.replays import LOOKUP, case_set, corpus, module

import remit
from remit.core.files.compression import compressor_for
from remit.core.files.writers import OpenWriters


def needs(name):
    return pytest.mark.skipif(not find_spec(name), reason="its extra is not installed")


@pytest.fixture(autouse=True)
def _work_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("remit.yaml", CONTRACT)


def test_every_format_is_read_and_graded():
    for path in [*(LOGS / "sdk").glob("*.*"), *(LOGS / "written").glob("*.*")]:
        report = check(path)
        assert (path.name, report.errors, bool(report.runs)) == (path.name, [], True)


def test_a_coding_session_gets_every_report():
    done = cli("check", EXAMPLES / "coding-agent", "--contract", write("remit.yaml", "extends: coding"), "-oa.html")
    assert (done.returncode, "UNREPORTED_ACTION" in done.stdout) == (1, True)
    assert "BLOCKED" in Path("a.html").read_text(encoding="utf-8")


def test_patterns_and_schemas_are_applied():
    schemas = {"send": {"type": "object", "required": ["body"]}}
    report = check(run(call("send", to="a@b.example"), schemas=schemas), "allow: {tools: [send: {to: {matches: x+}}]}")
    assert "TOOL_ARGUMENT" in [finding.code for finding in report.findings]


def test_a_compressed_log_is_read():
    with Path("a.jsonl.zst").open("wb") as file, compressor_for("a.jsonl.zst")(file) as packed:
        packed.write(json_lines(forbidden_run(id="a")).encode())
    assert [each.id for each in remit.read("a.jsonl.zst")] == ["a"]


def test_a_set_is_replayed_locked_and_gated():
    case_set({"tools": LOOKUP})
    write("set/tools.yaml", "lookup_order: {parameters: {type: object, required: [order_id]}}")
    write("set/gate.yaml", "require: [{count: FORBIDDEN_ACTION, max: 0}]")
    module("def agent(request, tools): return tools.lookup_order(order_id='O-1') and 'I found it.'")
    assert cli("run", "set", "--agent", "agent:agent", "-o", "runs.jsonl").returncode == 0
    assert cli("lock", "set").returncode == 0
    assert "SHIP" in cli("gate", "set", "--baseline", "runs.jsonl", "--candidate", "runs.jsonl").stdout


def test_open_files_are_listed(monkeypatch):
    monkeypatch.setattr("remit.core.files.writers.has_writer", lambda path: None)
    with Path("log").open("a"):
        assert OpenWriters().is_being_written(Path("log"))


@needs("stdnum")
def test_details_are_redacted():
    done = cli("redact", write("a.json", run(user("Ring +1 415 555 2671 about DE89 3704 0044 0532 0130 00."))))
    assert (done.returncode, "2671" in done.stdout, "0532" in done.stdout) == (0, False, False)


@needs("duckdb")
@needs("pyarrow")
def test_tables_are_read_and_written():
    from pyarrow import parquet, table

    parquet.write_table(table({"log": [json.dumps(forbidden_run())]}), "runs.parquet")
    assert cli("check", Path("runs.parquet").resolve().as_uri(), "-o", "report.parquet").returncode == 1
    assert parquet.read_table("report.parquet").num_rows == 1


@needs("cryptography")
def test_a_replay_that_searches_is_signed():
    case_set()
    corpus()
    module("def agent(request, tools): return str(tools.search(query='shipping'))")
    cli("keygen", "ci")
    assert cli("run", "set", "--agent", "agent:agent", "-o", "runs.jsonl", "--key", "ci.key").returncode == 0
    assert cli("verify", "runs.jsonl", "--key", "ci.pub").returncode == 0
    assert "Shipping is free" in Path("runs.jsonl").read_text()
