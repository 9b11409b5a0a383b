"""`remit lock`, and what `remit gate` makes of changes since."""

import json
from pathlib import Path

import pytest
from support.builders import cli, json_lines, write
from support.case_runs import answer, case, case_set, decide, gate, locked, trace

import remit

GATE = "checks: own.py\nrequire: [{rate: retrieval, min: 0.9}]\n"
CASES = case("A", fixture="fixtures/a.json"), case("B", split="dev")
RUNS = [trace("A"), trace("B")]


@pytest.fixture
def whole_set():
    write("set/fixtures/a.json", {"order_id": "O-104"})
    write("set/own.py", "def check_nothing(run, case): pass\n")
    write("base.yaml", "allow: {tools: ['*']}\n")
    case_set(*CASES, gate=GATE, remit="extends: ../base.yaml\n", rubric="dimensions: {tone: Is it kind?}\n")
    remit.lock("set")


def test_there_is_no_decision_without_a_lock():
    case_set(gate="require: []")
    done = gate([trace()], [trace()], "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["passed"]) == (2, False)
    assert "run `remit lock set`" in done.stderr


@pytest.mark.usefixtures("whole_set")
@pytest.mark.parametrize(
    ("file", "content", "change"),
    [
        ("set/gate.yaml", GATE.replace("0.9", "0.5"), "a rule was added: rate retrieval at least 0.5"),
        ("set/gate.yaml", GATE + "k: 50", "the gate (gate.yaml) changed"),
        ("set/remit.yaml", "allow: {tools: ['*']}", "the contract (remit.yaml) changed"),
        ("base.yaml", "allow: {tools: ['*', more]}", "(base.yaml) changed"),
        ("set/rubric.yaml", "dimensions: {tone: Is it long?}", "the rubric (rubric.yaml) changed"),
        ("set/own.py", "raise SystemExit('this must not run')", "the checks in own.py changed"),
        ("set/fixtures/a.json", {"order_id": "O-105"}, "1 case changed in the holdout: A"),
        ("set/tools.yaml", "find: {parameters: {type: object}}", "1 case changed in the holdout: A"),
        ("set/cases.jsonl", json_lines(CASES[0] | {"risk": "low"}, CASES[1]), "changed in the holdout: A"),
        ("set/cases.jsonl", json_lines(CASES[0] | {"split": "dev"}, CASES[1]), "1 case left the holdout: A"),
        ("set/cases.jsonl", json_lines(*CASES, case("C")), "1 case joined the holdout: C"),
        ("set/cases.jsonl", json_lines(CASES[0]), "1 case vanished from the set: B"),
        ("set/gate.lock", "<<<<<<<", "this lock is damaged"),
        ("set/gate.lock", {"version": 2}, "format version 2"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_change_since_the_lock_is_named(file, content, change):
    write(file, content)
    with pytest.raises(remit.InputError) as raised:
        decide(RUNS, RUNS)
    assert change in str(raised.value)


@pytest.mark.usefixtures("whole_set")
def test_the_lock_survives_another_checkout(monkeypatch):
    for file in (file for file in Path("set").rglob("*") if file.is_file()):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    write("set/cases.jsonl", json_lines(*(dict(reversed(each.items())) for each in reversed(CASES))))
    monkeypatch.chdir(Path("set").rename("moved"))
    assert remit.decide(".", baseline=RUNS, candidate=RUNS).passed


@pytest.mark.usefixtures("whole_set")
def test_other_cases_may_be_edited_and_that_is_shown():
    case_set(CASES[0], CASES[1] | {"risk": "low"})
    decision = decide(RUNS, RUNS)
    assert decision.passed
    assert "Since the lock, 1 case changed outside the holdout: B." in decision.notes


@pytest.mark.usefixtures("whole_set")
def test_retiring_a_case_is_shown():
    case_set(CASES[0], CASES[1] | {"retired": {"effective": "2020-01-01", "reason": "The policy ended."}})
    assert "Since the lock, 1 case retired: B." in decide(RUNS, RUNS).notes


def test_a_set_without_splits_is_frozen_whole():
    locked(case(split=None))
    case_set(case(split=None, risk="low"))
    assert gate([trace()], [trace()]).returncode == 2


@pytest.mark.parametrize("deletes_the_lock", [False, True])
def test_locking_again_is_shown_in_that_candidates_decision(deletes_the_lock):
    locked(gate="require: [{rate: citation, min: 1}]")
    poor = trace(draft="Yes.")
    assert gate([trace()], [poor]).returncode == 1
    if deletes_the_lock:
        Path("set/gate.lock").unlink()
    write("set/gate.yaml", "require: [{rate: citation, min: 0}]")
    assert "after the judging of 1 candidate" in cli("lock", "set").stdout
    done = gate([trace()], [poor])
    assert done.returncode == 0
    assert "after this candidate had been judged (HOLD)" in done.stdout
    assert ("lock was deleted" if deletes_the_lock else "removed: rate citation at least 1") in done.stdout
    assert "locked again" in done.stdout.splitlines()[-1]
    other = decide(trace(), trace())
    assert (other.relocks, other.locks, other.candidates) == ([], 2, 2)


def test_so_is_locking_again_after_the_candidate_ran():
    locked()
    locked(gate="k: 9\nrequire: []")
    [relock] = decide(answer(), answer(started="2020-01-01T00:00:00Z")).relocks
    assert (relock.after, relock.changes) == ("this candidate had been run", ["the gate (gate.yaml) changed"])
    assert decide(answer(), answer("No.", started="2999-01-01T00:00:00Z")).relocks == []


def test_repeating_a_command_writes_nothing():
    locked()
    decide(trace(), trace())
    before = {file: file.read_bytes() for file in Path("set").iterdir()}
    assert "up to date" in cli("lock", "set").stdout
    decide(trace(), trace())
    gate([trace()], [trace(draft="Another.")], "--no-record")
    assert {file: file.read_bytes() for file in Path("set").iterdir()} == before


def test_a_history_that_cannot_be_written_is_said():
    locked()
    Path("set/gate.history").unlink()
    Path("set/gate.history").symlink_to("nowhere/history")
    decision = decide(trace(), trace())
    assert decision.passed
    assert any("was not recorded" in note for note in decision.notes)


def test_what_version_1_stored_still_holds():
    """These hashes are in users' locks, runs and scores."""
    case_set(case(tools={"lookup_order": {"returns": {"total": 1.5}}}), gate="require: []")
    [stored] = remit.load_cases("set").values()
    [result] = remit.check(trace(), cases="set").runs
    frozen = remit.lock("set").lock.snapshot.hash
    hashes = [each[7:19] for each in (stored.version, stored.fixture_version, result.hash, frozen)]
    assert hashes == ["45a1cf498d47", "0490847dfba1", "8cabc38073a4", "097404589eeb"]
