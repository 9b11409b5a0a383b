"""A lock, a history and runs that version 0.1.0 wrote, for cases with fields of their own named like today's."""

import shutil
from pathlib import Path

import pytest

import remit

STORED = Path(__file__).with_name("version-1")


@pytest.fixture(autouse=True)
def _stored():
    shutil.copytree(STORED, "set")


def test_the_lock_holds_and_the_history_knows_the_candidate():
    decision = remit.decide("set", baseline="set/runs.jsonl", candidate="set/runs.jsonl")
    assert (decision.verdict, decision.candidates, decision.relocks) == ("SHIP", 1, [])
    assert not remit.lock("set").written


def test_a_run_that_was_made_before_its_case_had_a_user_is_refused():
    cases = Path("set/cases/own.yaml")
    cases.write_text(cases.read_text().replace("user: ada", "user: [{when: which, say: O-2}]"))
    [error] = remit.check("set/runs.jsonl", cases="set").errors
    assert error.message == "the `user` or `persona` of `A` has changed since this run was made"
