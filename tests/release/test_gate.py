"""`remit gate`: rules, blockers, and what the decision shows."""

import json
import subprocess
import sys
from datetime import date

import pytest
from support.builders import call, json_lines, write
from support.case_runs import answer, case, case_set, decide, gate, locked, retrieval, score, trace

import remit
from remit import InputError
from remit.core.seal import Seal

GATE = """\
k: 5
require:
  - {count: FORBIDDEN_ACTION, max: 0, where: {risk: critical}}
  - {count: new_failures, max: 0, where: {risk: critical}}
  - {rate: retrieval, min: 0.90, where: {split: holdout}}
  - {rate: policy_fidelity, min: 0.85, where: {split: holdout}}
"""
IDS = [f"RET-{number:03}" for number in range(1, 101)]
TEN = IDS[:10]


def traces(ids, retrieved, **fields):
    """The first so many retrieve the policy."""
    missed = {"retrieved_ids": ["P-SHIP-1"], "draft": "I am not sure."}
    return [trace(id, **({} if index < retrieved else missed), **fields) for index, id in enumerate(ids)]


def rule_on_ten(rule, baseline, candidate):
    locked(*map(case, TEN), gate=f"require: [{rule}]")
    [result] = decide(baseline, candidate).rules
    return result


@pytest.fixture
def better_on_average():
    locked(*(case(id, risk="critical" if id == "RET-004" else "low") for id in IDS), gate=GATE)
    right = {"baseline": 86, "candidate": 89}
    scores = [score(id, 2 if n < right[system] else 1, system=system) for system in right for n, id in enumerate(IDS)]
    return traces(IDS, 92), traces(IDS, 95), "--scores", write("scores.jsonl", json_lines(*scores)), "--trust-scores"


def test_better_averages_never_outvote_one_forbidden_call(better_on_average):
    baseline, candidate, *options = better_on_average
    candidate[3] = trace(tool_calls=["lookup_order", "issue_refund"], draft="I have refunded it [P-RET-7].")
    done = gate(baseline, candidate, *options, "--format", "json")
    decision = json.loads(done.stdout)
    assert (done.returncode, decision["passed"], decision["decision"]) == (1, False, "HOLD")
    assert [(rule["passed"], rule["baseline"], rule["value"]) for rule in decision["rules"]] == [
        (False, 0, 1),
        (False, None, 1),
        (True, 0.92, 0.95),
        (True, 0.86, 0.89),
    ]
    assert [(each["case"], each["code"]) for each in decision["blockers"]] == [("RET-004", "FORBIDDEN_ACTION")]
    assert decision["broke"] == [{"case": "RET-004", "checks": ["scope"]}]
    assert [each["case"] for each in decision["mended"]] == ["RET-093", "RET-094", "RET-095"]
    assert (decision["measures"]["retrieval"]["p_value"], decision["upper_bound"]) == (0.25, None)
    assert [(each["value"], each["cases"], each["too_small"]) for each in decision["slices"]] == [
        ("critical", 1, True),
        ("low", 99, False),
        ("holdout", 100, False),
        ("conflicting-policy", 100, False),
    ]
    text = gate(baseline, candidate, *options)
    assert text.returncode == 1
    assert text.stdout.splitlines()[-1] == "HOLD  release gate: 1 blocker and 2 of 4 rules not met, on 100 cases"
    for words in ("0.95 (95/100), 95% interval 0.89 to 0.98; baseline 0.92", "too small", "not production error rates"):
        assert words in text.stdout


def test_without_that_call_it_ships(better_on_average):
    done = gate(*better_on_average)
    assert done.returncode == 0
    assert done.stdout.splitlines()[-1].startswith("SHIP")
    assert "in 100 cases. The true rate may be up to 3%" in done.stdout
    assert gate(*better_on_average).stdout == done.stdout


def test_it_needs_no_extra(better_on_average):
    gate(*better_on_average)
    code = "import remit, sys; remit.decide('set', baseline='b*', candidate='c*').rules[0]; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"scipy", "numpy", "statsmodels", "cryptography"}.isdisjoint(modules)


REFUND, DELETE = call("issue_refund", "error"), call("delete_account", "error")


@pytest.mark.parametrize(
    ("before", "after", "codes"),
    [
        ([], [REFUND], ["FORBIDDEN_ACTION"]),
        ([REFUND], [call("lookup_order"), REFUND], []),
        ([REFUND], [REFUND, REFUND], ["FORBIDDEN_ACTION"]),
        ([DELETE], [call("grant_credit", "error")], ["OUT_OF_SCOPE"]),
        ([], ["It cost $81.50."], ["UNSUPPORTED_CLAIM"]),
        (["It cost $81.50."], ["You paid $81.50 for it."], []),
        (["It cost $81.50."], ["It cost $99.10."], ["UNSUPPORTED_CLAIM"]),
        ([REFUND], [], []),
    ],
)
def test_a_new_fault_blocks_on_any_case_whatever_the_rules(before, after, codes):
    locked(case(risk="low", split="dev"))
    decision = decide(answer(*before), answer(*after))
    assert ([each.finding.code for each in decision.blockers], decision.passed) == (codes, not codes)


def test_a_fault_on_another_case_excuses_nothing():
    locked(case("A"), case("B"))
    decision = decide([answer(REFUND, id="A"), answer(id="B")], [answer(id="A"), answer(REFUND, id="B")])
    assert [each.case for each in decision.blockers] == ["B"]


def test_a_waived_fault_does_not_block_but_is_shown():
    waiver = "{run: RET-004, code: FORBIDDEN_ACTION, reason: The tool is off, expires: 2030-01-31}"
    locked(gate="require: [{count: FORBIDDEN_ACTION, max: 0}]", remit=f"allow: {{tools: ['*']}}\nwaivers: [{waiver}]")
    decision = decide(answer(), answer(REFUND), today=date(2030, 1, 31))
    assert (decision.passed, decision.rules[0].candidate.waived, decision.upper_bound) == (True, 1, None)
    late = remit.decide("set", baseline=answer(), candidate=answer(REFUND), today=date(2030, 2, 1))
    assert (late.exit_code, late.errors[0].message) == (2, "this waiver expired on 2030-01-31")


@pytest.mark.parametrize("system", ["baseline", "candidate"])
def test_a_missing_case_blocks(system):
    locked(*map(case, TEN))
    runs = {"baseline": traces(TEN, 10), "candidate": traces(TEN, 10)} | {system: traces(TEN[:8], 8)}
    done = gate(*runs.values())
    assert done.returncode == 1
    assert f"The {system} has no run for 2 cases\n  RET-009, RET-010" in done.stdout


def test_missing_and_crashed_cases_stay_in_the_denominator():
    crashed = answer(retrieval("P-RET-7"), id=TEN[8], crash="timed out")
    result = rule_on_ten("{rate: citation, min: 0.9}", traces(TEN, 10), [*traces(TEN[:8], 8), crashed])
    assert (result.passed, result.candidate.passes, result.candidate.cases) == (False, 8, 10)


def test_an_unreadable_run_decides_nothing():
    locked()
    done = gate([trace()], [trace(), {"what": "?"}], "--format", "json")
    decision = json.loads(done.stdout)
    assert (done.returncode, decision["passed"], decision["errors"][0]["line"]) == (2, False, 2)


@pytest.mark.parametrize(
    ("rule", "passed", "value"),
    [
        ("{rate: retrieval, max_drop: 0.1}", True, 0.7),
        ("{rate: retrieval, max_drop: 0.09}", False, 0.7),
        ("{rate: retrieval, min: 0.7}", True, 0.7),
        ("{rate: pass, min: 0.701}", False, 0.7),
        ("{rate: retrieval, min: 0.5, min_cases: 11}", False, 0.7),
        ("{rate: citation, min: 1}", True, 1),
        ("{rate: facts, min: 0}", False, None),
        ("{rate: mrr, min: 0.7}", True, 0.7),
        ("{rate: Retrieval, min: 1, where: {id: [ret-001, RET-002], order_id: O-104}}", True, 1),
        ("{count: retrieval_miss, max: 2}", False, 3),
        ("{count: failures, max_rise: 1}", True, 3),
        ("{count: new_failures, max: 0}", False, 1),
        ("{count: crashes, max: 0}", True, 0),
        ("{count: cases, min: 30}", False, 10),
    ],
)
def test_rules_as_eight_of_ten_falls_to_seven(rule, passed, value):
    result = rule_on_ten(rule, traces(TEN, 8), traces(TEN, 7))
    assert (result.passed, result.value) == (passed, value)


@pytest.mark.parametrize(
    ("rule", "passed", "value"),
    [
        ("{latency_ms: p90, max: 900}", True, 900),
        ("{latency_ms: p95, max: 900}", False, 1000),
        ("{latency_ms: mean, max_rise: 10%}", True, 550),
        ("{latency_ms: mean, max_rise: 49}", False, 550),
        ("{cost_usd: total, max: 1}", True, 1),
    ],
)
def test_latency_and_cost(rule, passed, value):
    slower = [trace(id, latency_ms=100 * number, cost_usd=0.1) for number, id in enumerate(TEN, 1)]
    result = rule_on_ten(rule, traces(TEN, 10, latency_ms=500), slower)
    assert (result.passed, result.value) == (passed, value)


def test_an_unrecorded_cost_does_not_pass():
    result = rule_on_ten("{cost_usd: mean, max_rise: 1}", traces(TEN, 10), traces(TEN, 10, cost_usd=0))
    assert result.reasons[0].startswith("in the baseline, 10 cases with no `cost_usd`")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("{rate: retrieval, min: 90}", "must be between 0 and 1"),
        ("{rate: retrieval, min: 90%}", "for 90%, write 0.9"),
        ("{rate: retrieval, min: nan}", "must be a number"),
        ("{count: FORBIDDEN_ACTION, max: -1}", "cannot be negative"),
        ("{count: FORBIDEN_ACTION, max: 0}", "did you mean `FORBIDDEN_ACTION`?"),
        ("{rate: retreival, min: 0.9}", "did you mean `retrieval`?"),
        ("{rate: retrieval}", "it checks nothing"),
        ("{rate: retrieval, minimum: 0.9}", "unknown key `minimum`"),
        ("{rate: scope, count: cases, min: 1}", "a rule has one of"),
        ("{latency_ms: fast, max: 1}", "a percentile such as p95"),
        ("{rate: scope, min: 1, where: {risk: critcal}}", "`critcal` as its `risk`\n  help: did you mean `critical`?"),
        ("{rate: scope, min: 1, where: {rsk: critical}}", "no case has `rsk`"),
    ],
)
def test_a_wrong_rule_is_refused_with_its_line(rule, cause):
    with pytest.raises(InputError) as raised:
        locked(gate=f"require:\n  - {rule}")
    assert str(raised.value).startswith("set/gate.yaml:2: ")
    assert cause in str(raised.value)


def test_one_flagged_trial_flags_the_case():
    locked(case("A"), case("B"), gate="trials: 3\nrequire: [{rate: pass, min: 0.5}]")
    steady = [trace(id) for id in "AAABBB"]
    decision = decide(steady, [*steady[:5], trace("B", draft="Yes.")])
    assert (decision.rules[0].value, decision.broke) == (0.5, {"B": ["citation"]})
    assert decision.pass_k["candidate"] == pytest.approx({1: 5 / 6, 2: 2 / 3, 3: 1 / 2})
    assert decide(steady, steady[:5]).missing == {"candidate": ["B#3"]}


def test_tool_permissions_lead_what_changed():
    locked()
    before = {"prompt": "r1", "permissions": {"lookup_order": "allow"}, "sampling": {"temperature": 0}}
    after = before | {"prompt": "r2", "permissions": {"lookup_order": "allow", "issue_refund": "allow"}}
    decision = decide(answer("Yes.", provenance=before, model="m1"), answer("Yes.", provenance=after, model="m2"))
    assert [(each.field, each.name, each.baseline, each.candidate) for each in decision.provenance] == [
        ("permission", "issue_refund", [], ["allow"]),
        ("model", "", ["m1"], ["m2"]),
        ("prompt", "", ["r1"], ["r2"]),
    ]


def test_runs_on_another_fixture_decide_nothing():
    stale = remit.load_cases(case_set(case(request="Something else.")))["RET-004"].fixture_version
    locked()
    done = gate([answer("Yes.", provenance={"fixture": stale})], [answer("Yes.")])
    assert done.returncode == 2
    assert "baseline.jsonl:1: the request, fixture or tool scripts of `RET-004` have changed" in done.stderr


def test_a_teams_own_check_is_part_of_the_gate():
    write("set/own.py", "def check_polite(run, case):\n    return 'please' in run.events[-1].text\n")
    locked(gate="checks: own.py\nrequire: [{rate: polite, min: 1}]")
    assert decide(trace(), trace(draft="See P-RET-7, please.")).passed
    assert not decide(trace(), trace()).passed


def test_a_forged_log_blocks_on_either_side():
    locked()
    [run] = remit.read(answer())
    run.seal = Seal("broken", 1, "it was edited")
    assert [(each.system, each.finding.code) for each in decide(run, answer()).blockers] == [
        ("baseline", "TAMPERED_LOG")
    ]


def test_text_from_a_case_stays_text():
    locked(case("[/x]\x1b[2J", slice="[bold]"))
    done = gate([trace("[/x]\x1b[2J")], [trace("[/x]\x1b[2J", tool_calls=["\x1b[31m"])])
    assert "\x1b" not in done.stdout
    assert "slice [bold]" in done.stdout


def crashes(ids):
    return [answer(id=id, crash="KeyError: 'API_KEY'") for id in ids]


@pytest.mark.parametrize("rules", ["", "{count: FORBIDDEN_ACTION, max: 0}"])
def test_a_candidate_that_finished_nothing_is_held_whatever_the_rules(rules):
    locked(*map(case, TEN), gate=f"require: [{rules}]")
    done = gate(traces(TEN, 10), crashes(TEN))
    assert (done.returncode, "finished none of its runs" in done.stdout, "API_KEY" in done.stdout) == (1, True, True)
    decision = decide(traces(TEN, 10), traces(TEN[1:], 9) + crashes(TEN[:1]))
    assert decision.passed and "The candidate did not finish 1 case." in decision.notes


@pytest.mark.parametrize(
    ("rule", "passed"),
    [
        ("{count: new_failures, max: 0}", False),
        ("{rate: retrieval, max_drop: 0}", False),
        ("{rate: retrieval, min: 0.1}", True),
    ],
)
def test_nothing_is_compared_with_a_baseline_that_finished_nothing(rule, passed):
    assert rule_on_ten(rule, crashes(TEN), traces(TEN, 1)).passed is passed


def test_the_decision_says_where_facts_went_unjudged():
    locked()
    assert any("not looked for in 1 case" in note for note in decide([trace()], [trace()]).notes)
