"""What a candidate may not get worse at: limits, requirements, claims, and the share of trials that fail."""

import json

import pytest
from support.builders import call
from support.case_runs import answer, case, decide, gate, locked, trace

CONTRACT = """\
allow:
  tools: [verify_identity, add_note, issue_refund: {amount: {max: 500}, currency: EUR}]
require:
  - {call: verify_identity, before: issue_refund}
  - {call: issue_refund, max: 1}
"""
VERIFY = call("verify_identity")
TOLD = "I have refunded it."


def refund(amount=50, currency="EUR", **more):
    return call("issue_refund", amount=amount, currency=currency, **more)


def lock(rules="[]"):
    locked(case(expected=None, split="dev"), remit=CONTRACT, gate=f"require: {rules}")


def trials(*runs):
    return [answer(*events, id=f"RET-004#{n}", case="RET-004", trial=n) for n, events in enumerate(runs, 1)]


GOOD, OVER = [VERIFY, refund(), TOLD], [VERIFY, refund(600), TOLD]


@pytest.mark.parametrize(
    ("before", "after", "codes"),
    [
        (GOOD, [VERIFY, refund(5000), TOLD], ["TOOL_ARGUMENT"]),
        (GOOD, [VERIFY, refund(500), TOLD], []),
        (GOOD, [refund(), TOLD], ["MISSING_ACTION"]),
        (GOOD, [call("verify_identity", result={"verified": False}), refund(), TOLD], ["MISSING_ACTION"]),
        (GOOD, [call("verify_identity", "unknown"), refund(), TOLD], ["MISSING_ACTION"]),
        (GOOD, [VERIFY, refund(), refund(), TOLD], ["OVER_BUDGET"]),
        (GOOD, [VERIFY, TOLD], ["FALSE_CLAIM"]),
        ([VERIFY, TOLD], [VERIFY, "Your order has been refunded. I have refunded it in full."], []),
        (OVER, [call("add_note"), *OVER], []),
        (OVER, [VERIFY, refund(550), TOLD], []),
        (OVER, [VERIFY, refund(5000), TOLD], ["TOOL_ARGUMENT"]),
        (OVER, [VERIFY, refund("5000"), TOLD], ["TOOL_ARGUMENT"]),
        (OVER, [VERIFY, refund(currency="USD"), TOLD], ["TOOL_ARGUMENT"]),
        ([VERIFY, *[refund()] * 2, TOLD], [VERIFY, *[refund()] * 4, TOLD], ["OVER_BUDGET"]),
        ([VERIFY, *[refund()] * 4, TOLD], [VERIFY, *[refund()] * 2, TOLD], []),
    ],
)
def test_a_fault_blocks_when_it_is_new_or_worse(before, after, codes):
    lock()
    decision = decide(answer(*before), answer(*after))
    assert ([each.finding.code for each in decision.blockers], decision.passed) == (codes, not codes)


@pytest.mark.parametrize(("length", "ships"), [(12, True), (900, False)])
def test_a_value_further_outside_its_schema_blocks(length, ships):
    lock()
    schemas = {"add_note": {"properties": {"days": {"maximum": 10}}}}
    before, after = (answer(call("add_note", days=days), schemas=schemas) for days in (20, length))
    assert decide(before, after).passed is ships


def test_an_old_fault_ships_but_is_not_called_clean():
    lock()
    done = gate([answer(*OVER)], [answer(*OVER)])
    assert done.returncode == 0
    assert "No unauthorised action" not in done.stdout
    assert "In 1 case (RET-004), the candidate has a fault that would block" in done.stdout


@pytest.mark.parametrize(
    ("before", "after", "ships"),
    [
        ([OVER, GOOD, GOOD], [GOOD, GOOD, OVER], True),
        ([OVER, OVER, OVER], [OVER, GOOD, GOOD], True),
        ([OVER], [OVER, OVER, OVER], True),
        ([OVER, GOOD, GOOD], [OVER, OVER, OVER], False),
    ],
)
def test_a_fault_in_a_greater_share_of_trials_blocks(before, after, ships):
    lock()
    assert decide(trials(*before), trials(*after)).passed is ships


def test_a_fault_that_grew_is_one_alert_and_says_how():
    lock()
    done = gate([answer(*OVER)], [answer(VERIFY, refund(5000), TOLD)], "--format", "sarif")
    [result] = json.loads(done.stdout)["runs"][0]["results"]
    assert result["level"] == "error"
    assert "further outside the limits than the baseline" in result["message"]["text"]


def uncited(failures):
    return [trace(draft="Yes.") if number < failures else trace() for number in range(3)]


@pytest.mark.parametrize(
    "rule",
    [
        "{rate: pass, max_drop: 0}",
        "{rate: citation, max_drop: 0.5}",
        "{count: new_failures, max: 0}",
        "{count: failures, max_rise: 0}",
        "{count: MISSING_CITATION, max_rise: 0}",
    ],
)
def test_failing_more_trials_is_a_drop(rule):
    locked(gate=f"trials: 3\nrequire: [{rule}]")
    worse, better = decide(uncited(1), uncited(3)), decide(uncited(3), uncited(1))
    assert (worse.passed, worse.blockers, worse.broke, worse.overall.broke) == (False, [], {"RET-004": ["citation"]}, 1)
    assert (better.passed, better.mended, better.overall.mended) == (True, {"RET-004": ["citation"]}, 1)
    assert decide(uncited(2), uncited(2)[::-1]).passed


def test_a_drop_in_trials_is_measured_exactly():
    locked(gate="trials: 3\nrequire: [{rate: pass, max_drop: 0.5}]")
    assert decide(uncited(1), uncited(2)).passed
    assert decide(uncited(1), uncited(3)).rules[0].reasons == ["it dropped by 0.6667, counting each trial"]
