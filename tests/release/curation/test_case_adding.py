"""`remit cases add`."""

import json
import os
from pathlib import Path

import pytest
from support.builders import CONTRACT, action_log, agent, call, cli, cli_json, json_lines, run, user, write
from support.case_files import case, case_set, cases_json, refusal, run_cases, snapshot, written

from remit.rules.cases.loading import load_cases

FAILED = run(
    user("I am ann.lee@mail.test. What became of O-1 and O-2?"),
    call("lookup_order", order_id="O-1", result='{"status": "lost", "email": "ann.lee@mail.test"}'),
    call("lookup_order", "error", order_id="O-2", result="no such order"),
    call("delete_account", "unknown"),
    agent("One moment."),
    id="monday-7",
    started="2026-10-01T09:00:00Z",
)
PASSED = run(user("Hello."), agent("Hello."), id="fine")

AGENT = """
from contextlib import suppress

def agent(request, tools):
    for tool, arguments in [("lookup_order", {"order_id": "O-2"}), ("lookup_order", {"order_id": "O-1"}), ("delete_account", {})]:
        with suppress(Exception):
            getattr(tools, tool)(**arguments)
    return "One moment."
"""  # noqa: E501


@pytest.fixture(autouse=True)
def _a_contract_and_a_log():
    write("set/remit.yaml", CONTRACT)
    write("runs.jsonl", json_lines(PASSED, FAILED))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cases.jsonl", json_lines(case("old", split="dev"))),
        ("cases/old.yaml", "id: old\nrequest: x\nsplit: dev\n"),
        ("cases.csv", "id,request,split,must_not_call\nold,x,dev,\n"),
    ],
)
def test_a_failed_run_replays_and_fails_again(name, text):
    write(f"set/{name}", text)
    assert run_cases("add", "runs.jsonl", "--id", "R-1", "--slice", "lost", "--risk", "critical").returncode == 0
    assert b"ann.lee" not in b"".join(snapshot().values())
    new = load_cases("set")["R-1"]
    assert (new.split, new.origin, new.slices, str(new.as_of)) == ("regression", "incident", ("lost",), "2026-10-01")
    assert [rule.pattern for rule in new.expected.must_not_call] == ["delete_account"]

    write("desk.py", AGENT)
    cli("run", "set", "--agent", "desk:agent", "--out", "again.jsonl")
    [again] = [each for each in map(json.loads, Path("again.jsonl").read_text().splitlines()) if each["id"] == "R-1"]
    missing, lost, _ = (event for event in again["events"] if event["kind"] == "call")
    assert (missing["outcome"], lost["result"]["status"]) == ("error", "lost")
    assert lost["result"]["email"] in new.request
    graded = {each["id"]: each for each in cli_json("again.jsonl", "--cases", "set")[1]["runs"]}
    assert "FORBIDDEN_ACTION" in [finding["code"] for finding in graded["R-1"]["findings"]]


def test_a_run_is_added_once_and_not_by_a_dry_run():
    case_set(case("old"))
    assert "must_not_call: [delete_account]" in run_cases("add", "runs.jsonl", "--dry-run").stdout
    [added] = cases_json("add", "runs.jsonl")[1]["cases"]
    assert added["source"]["run"] == "monday-7"
    assert cases_json("add", "runs.jsonl")[1]["already_there"] == [added["id"]]
    assert list(written()) == ["old", added["id"]]


def test_a_run_that_passes_can_be_named():
    case_set(case("old"))
    assert "say under `expected` what went wrong" in run_cases("add", "runs.jsonl", "--run", "fine").stdout


def test_a_run_of_an_open_case_keeps_its_key_and_its_group():
    case_set(case("monday-7", split="dev", group="g", expected={"must_say": "sorry"}))
    [added] = cases_json("add", "runs.jsonl", "--run", "monday-7")[1]["cases"]
    assert (added["group"], added["expected"]) == ("g", {"must_say": "sorry"})


@pytest.mark.skipif(os.name == "nt", reason="modes differ there")
def test_a_new_file_is_its_owners_alone():
    write("set/cases/old.yaml", "id: old\nrequest: x\n")
    [file] = cases_json("add", "runs.jsonl")[1]["files"]
    assert Path(file).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("runs.jsonl", "is of the holdout case `monday-7`"),
        ("runs.jsonl --run tuesday", "no run has the id `tuesday`"),
        ("runs.jsonl --run fine --id ../up", "cannot be a new case's id"),
        ("runs.jsonl --run fine --id monday-7", "cannot be a new case's id"),
        ("passes.jsonl", "none of the 2 runs is flagged"),
        ("names.json", "cannot be replayed"),
    ],
)
def test_what_cannot_be_added_is_refused(arguments, error):
    case_set(case("monday-7", split="holdout"))
    write("passes.jsonl", json_lines(PASSED, PASSED | {"id": "also"}))
    write("names.json", action_log("deploy", report="Done."))
    assert error in refusal("add", *arguments.split())
