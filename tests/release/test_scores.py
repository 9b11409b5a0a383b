"""Rubric scores in a gate: only one that is fresh, tied to its run and agreed counts."""

import pytest
from support.builders import write
from support.case_runs import case, decide, locked, score, trace

import remit

RULE = "require: [{rate: policy_fidelity, min: 1}]"
RUBRIC = "dimensions: {policy_fidelity: Does it keep to the policy?}"


def tie(log=None):
    [result] = remit.check(log or trace(), cases="set").runs
    return {"run": result.hash, "rubric": remit.load_cases("set").rubric_version}


def outcome(scores, candidate=None, **options):
    """The rule's value, or why it has none."""
    decision = decide(trace(draft="Old."), candidate or trace(), scores=scores, **options)
    [rule] = decision.rules
    assert decision.passed == (rule.value == 1)
    return rule.reasons[0] if rule.value is None else rule.value


@pytest.mark.parametrize(
    ("scores", "result"),
    [
        ([score()], 1),
        ([score(score=1)], 0),
        ([score(), score(reviewer="b")], 1),
        ([score(score=0), score()], 1),
        ([score(system="baseline")], 1),
        ([score(), score(reviewer="b", score=1), score(reviewer="c", reconciled=True)], 1),
        ([score(), score(reviewer="b", score=1), score(reviewer="a", score=1, reconciled=True)], 0),
        ([score(score=0, run="sha256:old"), score(reviewer="b")], 1),
        ([score(score=0, judge="a-model", reviewer="m"), score()], 1),
        ([], "no score"),
        ([score(score=None)], "no score"),
        ([score(dimension="tone")], "no score"),
        ([score(), score(reviewer="b", score=1)], "unreconciled"),
        ([score(), score(reviewer="b"), score(reviewer="c", score=0)], "unreconciled"),
        ([score(score=0, reviewer=None), score(reviewer=None)], "unreconciled"),
        ([score(run="sha256:old")], "stale"),
        ([score(rubric="sha256:old")], "stale"),
        ([score(judge="a-model")], "only a model's score"),
        ([score(run=None)], "--trust-scores"),
        ([score(rubric=None)], "--trust-scores"),
    ],
)
def test_which_score_counts(scores, result):
    locked(gate=RULE, rubric=RUBRIC)
    found = outcome([tie() | each for each in scores])
    assert found == result or result in found


def test_a_score_goes_stale_when_the_calls_change_and_the_text_does_not():
    locked(gate=RULE)
    assert "stale" in outcome([score(**tie())], trace(tool_calls=[]), trust_scores=True)


def test_a_score_without_hashes_needs_trust():
    locked(gate=RULE)
    assert "--trust-scores" in outcome([score()])
    assert outcome([score()], trust_scores=True) == 1
    assert "no score" in outcome([score(system="baseline")], trust_scores=True)


def test_each_trial_needs_a_score_and_the_worst_counts():
    locked(gate=RULE)
    trials = [trace(), trace(draft="See P-RET-7.")]
    assert isinstance(outcome([score(**tie())], trials), str)
    assert outcome([score(**tie()), score(score=1, **tie(trials[1]))], trials) == 0


def test_a_gate_can_ask_for_two_reviewers():
    locked(gate=f"reviewers: 2\n{RULE}")
    assert "too few reviewers" in outcome([score(), score()], trust_scores=True)
    assert outcome([score(), score(reviewer="b")], trust_scores=True) == 1


def test_a_case_can_leave_a_dimension_out():
    locked(case(), case("B", grading={"rubric": ["tone"]}), gate=RULE)
    runs = [trace(), trace("B")]
    assert decide(runs, runs, scores=[score()], trust_scores=True).rules[0].candidate.cases == 1


def test_a_share_names_the_disputed_cases_that_it_leaves_out():
    locked(case(), case("B"), gate="require: []")
    runs = [trace(), trace("B")]
    scores = [score(), score() | {"case": "B"}, score(reviewer="b", score=0) | {"case": "B"}]
    notes = decide(runs, [trace(draft="New."), trace("B", draft="New.")], scores=scores, trust_scores=True).notes
    [note] = [each for each in notes if "leaves out" in each]
    assert note.startswith("The candidate's share on policy_fidelity leaves out 1 case (B) with scores that disagree")


def test_scores_from_a_spreadsheet():
    locked(gate=RULE)
    text = (
        "\ufeffScores\r\n\r\nCase;System;Dimension;Reviewer;Score\r\nRET-004;Candidate;Policy fidelity;a;2\r\n;;;;\r\n"
    )
    assert outcome(write("scores.csv", text), trust_scores=True) == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"score": 3}, "must be 0, 1 or 2"),
        ({"score": True}, "must be 0, 1 or 2"),
        ({"system": None}, "a score needs `system`"),
        ({"system": "canidate"}, "did you mean `candidate`?"),
        ({"case": "RET-04"}, "the set has no case `RET-04`"),
        ({"version": 2}, "format version 2"),
    ],
)
def test_a_wrong_score_is_refused(fields, cause):
    locked(gate=RULE)
    with pytest.raises(remit.InputError) as raised:
        outcome(write("scores.json", [score() | fields]))
    assert str(raised.value).startswith("scores.json:")
    assert cause in str(raised.value)


def test_a_rule_must_name_a_dimension_of_the_rubric():
    with pytest.raises(remit.InputError, match="did you mean `policy_fidelity`"):
        locked(gate="require: [{rate: policy_fidelty, min: 1}]", rubric=RUBRIC)
