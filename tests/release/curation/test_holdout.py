"""What `remit lock` and `remit gate` do to keep the holdout honest."""

import json
from datetime import date
from pathlib import Path

import pytest
from support.builders import cli, write
from support.case_runs import case, case_set, decide, gate, locked, score, trace

import remit
from remit.release.curation.embeddings import hub

OPEN = case("B", split="dev", request="Do you sell gift cards?", fixture={})
COPY = case("C", split="dev")


def test_a_leak_keeps_a_set_from_being_locked_until_it_is_waived():
    case_set(case("A"), COPY, gate="require: []", leaks="model: none")
    done = cli("lock", "set")
    assert (done.returncode, "C and A make the same request" in done.stdout) == (1, True)
    with pytest.raises(remit.InputError, match="the holdout has 1 leak"):
        remit.lock("set")
    assert not list(Path("set").glob("gate.[lh]*"))
    write("set/leaks.yaml", "model: none\nwaive: [{cases: [A, C], reason: Two customers.}]")
    assert cli("lock", "set").returncode == 0
    runs = [trace("A"), trace("C")]
    assert "The set was locked with 1 waived leak." in decide(runs, runs).notes


def test_a_lock_never_downloads_and_says_what_it_left_out(tmp_path):
    case_set(case("A"), OPEN, gate="require: []", leaks=f"model: {hub.QUICK[0]}")
    done = cli("lock", "set", env={"HF_HUB_CACHE": str(tmp_path / "cache")})
    assert (done.returncode, "Paraphrases were not checked" in done.stdout) == (0, True)
    assert not (tmp_path / "cache").exists()
    runs, note = [trace("A"), trace("B")], "The holdout was not searched for paraphrases when it was locked."
    assert note in decide(runs, runs).notes

    hub.find_model(hub.QUICK[0], download=True)
    remit.lock("set")
    decision = decide(runs, runs)
    assert (note in decision.notes, decision.locks) == (False, 1)


def test_a_copy_that_is_added_after_the_lock_stops_the_gate():
    locked(case("A"), leaks="model: none")
    case_set(case("A"), COPY, leaks="model: none")
    done = gate([trace("A"), trace("C")], [trace("A"), trace("C")])
    assert (done.returncode, "the holdout has 1 leak" in done.stderr) == (2, True)


def test_a_retired_case_is_no_error_and_a_vanished_one_is():
    locked(case("A"), case("D"))
    runs = [trace("A"), trace("D")]
    cli("cases", "retire", "set", "D", "--reason", "The policy ended.")
    done = gate(runs, runs)
    assert (done.returncode, "The policy ended." in done.stdout) == (0, True)
    assert "1 holdout case retired since the lock" in done.stdout.splitlines()[-1]
    assert decide(runs, runs, scores=[score("D")], trust_scores=True).passed
    case_set(case("A"))
    assert "1 case vanished from the set: D" in gate(runs, runs).stderr


def test_retiring_the_whole_holdout_needs_a_new_lock():
    locked(case("A"), OPEN)
    cli("cases", "retire", "set", "A", "--reason", "Too hard.")
    assert "the whole holdout was retired" in gate([trace("B")], [trace("B")]).stderr


def test_uses_are_counted_until_the_last_old_case_has_gone():
    def uses(ids, draft):
        locked(*map(case, ids))
        return decide(list(map(trace, ids)), [trace(id, draft=draft) for id in ids]).holdout.uses

    rounds = [("AB", "1"), ("AB", "1"), ("AB", "2"), ("BC", "3"), ("CD", "4"), ("EF", "5")]
    assert [uses(*each) for each in rounds] == [1, 1, 2, 3, 2, 1]


def test_the_refresh_date_is_shown_and_holds_nothing():
    locked(gate="refresh: 2020-06-30\nrequire: []")
    assert not decide(trace(), trace(), today=date(2020, 6, 30)).holdout.is_overdue
    done = gate([trace()], [trace()])
    assert (done.returncode, "used for 1 candidate, and its refresh date, 2020-06-30, has passed" in done.stdout) == (
        0,
        True,
    )
    document = json.loads(gate([trace()], [trace()], "--format", "json").stdout)
    assert document["holdout"] == {"cases": 1, "uses": 1, "refresh": "2020-06-30", "overdue": True, "retired": []}
