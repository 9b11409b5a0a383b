"""Results as JSON Lines and as Parquet hold what the JSON format does."""

import json
from pathlib import Path

import pytest
from pyarrow import parquet
from support.builders import CONTRACT, clean_run, cli, cli_json, forbidden_run, json_lines, write


@pytest.fixture(autouse=True)
def _runs():
    write("remit.yaml", CONTRACT)
    write("desk/cases.jsonl", json_lines(*({"id": id, "request": f"Is {id} due?"} for id in "AB")))
    write("runs/log.jsonl", json_lines(clean_run(id="A"), forbidden_run(id="B")))


def test_json_lines_end_in_the_verdict():
    done = cli("check", "runs", "--format", "jsonl")
    *runs, summary = map(json.loads, done.stdout.splitlines())
    status, document = cli_json("runs")
    assert runs == [{"version": 1, "type": "run", **run} for run in document.pop("runs")]
    assert (summary, done.returncode) == ({"type": "summary", **document}, status)


def test_parquet_has_a_row_for_each_run_and_the_verdict_in_its_metadata():
    status, document = cli_json("runs", "--cases", "desk", "-o", "json=-", "-o", "parquet=out.parquet")
    rows = parquet.read_table("out.parquet").to_pylist(maps_as_pydicts="strict")
    assert (rows, status) == (document.pop("runs"), 1)
    assert json.loads(parquet.read_metadata("out.parquet").metadata[b"remit"]) == document


def test_a_gate_writes_both():
    cli(
        "lock",
        Path(write("desk/gate.yaml", "require: [{count: new_failures, max: 0}]")).parent,
        "--contract",
        "remit.yaml",
    )
    options = ["--baseline", "runs", "--candidate", "runs", "--contract", "remit.yaml"]
    cli("gate", "desk", *options, "-o", "out.parquet", "-o", "out.jsonl")
    assert parquet.read_table("out.parquet")["id"].to_pylist() == ["A", "B"]
    assert json.loads(Path("out.jsonl").read_text())["type"] == "decision"


def test_neither_overwrites_a_log_and_parquet_needs_a_file():
    write("runs/stored.parquet", "PAR1")
    for name in ("runs/log.jsonl", "runs/stored.parquet"):
        before, done = Path(name).read_bytes(), cli("check", "runs", "-o", name)
        assert (done.returncode, Path(name).read_bytes()) == (2, before)
        assert "is not a report of Remit's" in done.stderr
    assert "parquet needs a file" in cli("check", "runs", "--format", "parquet").stderr
