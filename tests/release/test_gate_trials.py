"""`pass_k` in a rule, and flaky cases in a decision."""

import json
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import cli, json_lines, write

import remit


def prepare(rule, baseline, candidate):
    """Each system has a word for each case, with a `+` for each trial that passes."""
    cases = [{"id": f"C{n}", "request": f"r{n}", "expected": {"must_say": "good"}} for n in range(len(baseline))]
    write("set/cases.jsonl", json_lines(*cases))
    write("set/gate.yaml", f"require:\n  - {rule}")
    remit.lock("set")
    for name, trials in (("old", baseline), ("new", candidate)):
        runs = [
            {"id": f"C{n}#{trial}", "events": [{"kind": "agent", "text": "good" if mark == "+" else "bad"}]}
            for n, marks in enumerate(trials)
            for trial, mark in enumerate(marks, 1)
        ]
        write(f"{name}.jsonl", json_lines(*runs))


def decide(*setting):
    prepare(*setting)
    return remit.decide("set", baseline="old.jsonl", candidate="new.jsonl")


@given(st.lists(st.text("+-", min_size=3, max_size=5), min_size=1, max_size=4), st.integers(1, 3))
def test_pass_k_is_the_share_of_all_draws_of_k_trials_that_pass(trials, k):
    draws = [list(combinations(marks, k)) for marks in trials]
    shares = [Fraction(sum("-" not in draw for draw in each), len(each)) for each in draws]
    decision = decide(f"{{pass_k: {k}, min: 0.5}}", trials, trials)
    [rule] = decision.rules
    assert rule.candidate.value == sum(shares) / len(shares)
    assert rule.passed == (rule.candidate.value >= 0.5)
    assert [each.case for each in decision.flaky] == [f"C{n}" for n, marks in enumerate(trials) if len(set(marks)) > 1]


@pytest.mark.parametrize(
    ("rule", "baseline", "reasons"),
    [
        ("{pass_k: 2, max_drop: 0.4}", "+++", []),
        ("{pass_k: 2, max_drop: 0.3}", "+++", ["it dropped by 0.3333"]),
        ("{pass_k: 2, min: 1, where: {id: C0}}", "+++", []),
        ("{pass_k: 4, min: 0}", "+++", ["2 cases with fewer than 4 trials: C0, C1"]),
        ("{pass_k: 2, max_drop: 1}", "+", ["in the baseline, 2 cases with fewer than 2 trials: C0, C1"]),
    ],
)
def test_limits(rule, baseline, reasons):
    assert decide(rule, [baseline] * 2, ["+++", "+-+"]).rules[0].reasons == reasons


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        ("{pass_k: 0.8, min: 0.8}", "must be a number of tries"),
        ("{pass_k: 0, min: 0.8}", "must be a number of tries"),
        ("{pass_k: 3, min: 80%}", "between 0 and 1"),
        ("{rate: pass_k, min: 0.8}", "{pass_k: 3, min: 0.8}"),
    ],
)
def test_a_wrong_rule_is_refused_with_its_line(rule, problem):
    with pytest.raises(remit.InputError) as raised:
        prepare(rule, ["+"], ["+"])
    assert str(raised.value).startswith("set/gate.yaml:2: ") and problem in str(raised.value)


def test_every_report_lists_a_flaky_case():
    prepare("{pass_k: 2, min: 0.5}", ["+++", "+++"], ["+++", "+-+"])
    for name in ("text", "markdown", "html", "junit", "sarif", "github", "jsonl", "json"):
        done = cli("gate", "set", "--baseline", "old.jsonl", "--candidate", "new.jsonl", "--format", name)
        assert done.returncode == 0
        assert '"flaky":' in done.stdout or "passes 2 of 3 trials (baseline 3 of 3)" in done.stdout, name
    assert json.loads(done.stdout)["flaky"] == [
        {"case": "C1", "passes": 2, "trials": 3, "checks": ["answer"], "baseline_passes": 3, "baseline_trials": 3}
    ]
    assert json.loads(done.stdout)["rules"][0]["rule"] == "pass^2 at least 0.5"
