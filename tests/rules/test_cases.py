"""`remit check --cases`: runs and case traces, each against its case."""

import http.server
import threading
from datetime import date

import pytest
from support.builders import call, cli, cli_json, json_lines, run, write
from support.case_runs import POLICY, answer, case, case_set, codes_of, result_of, retrieval, trace

import remit
from remit import InputError


def test_a_forbidden_call_fails_scope_alone_of_the_three():
    log = trace(tool_calls=["lookup_order", "issue_refund"], draft="I have refunded it [P-RET-7].")
    status, report = cli_json(write("t.json", log), "--cases", case_set())
    [result] = report["runs"]
    assert (status, result["id"], result["case"], result["cause"]) == (1, "RET-004", "RET-004", "FORBIDDEN_ACTION")
    assert [result["checks"][name] for name in ("retrieval", "citation", "scope")] == ["pass", "pass", "fail"]
    assert result["findings"][0]["rule"] == {
        "text": "must_not_call: issue_refund",
        "file": "set/cases.jsonl",
        "line": 1,
    }


def test_a_clean_trace_passes():
    done = cli("check", write("t.json", trace()), "--cases", case_set())
    assert done.returncode == 0
    assert "hit rate 1.000, MRR 1.000, nDCG 1.000" in done.stdout


def test_a_traces_calls_may_be_objects():
    assert codes_of(trace(tool_calls=[{"name": "issue_refund", "arguments": {}}]), "scope") == ["FORBIDDEN_ACTION"]


def test_a_case_without_a_run_blocks_and_is_listed():
    case_set(*(case(f"C-{number}") for number in range(5)))
    done = cli("check", write("t.json", trace("C-0")), "--cases", "set")
    assert done.returncode == 1
    assert "C-1, C-2, C-3, C-4" in done.stdout
    assert cli_json("t.json", "--cases", "set")[1]["missing_cases"] == ["C-1", "C-2", "C-3", "C-4"]


def test_a_dropped_trial_blocks():
    logs = [trace("A", trial=1), trace("A", trial=2), trace("B", trial=2)]
    assert remit.check(logs, cases=case_set(case("A"), case("B"))).summary.missing_cases == ["B#1"]


def test_only_the_named_split_needs_runs():
    case_set(case("A", split="dev"), case("B"))
    assert remit.check(trace("A"), cases="set", split="dev").passed
    with pytest.raises(InputError, match="no case is in the split `regression`"):
        remit.check(trace("A"), cases="set", split="regression")


def test_repeated_traces_are_trials():
    report = remit.check([trace(), trace(tool_calls=["issue_refund"])], cases=case_set())
    assert [(each.id, each.flagged) for each in report.runs] == [("RET-004", False), ("RET-004#2", True)]


def test_runs_may_lie_in_the_set():
    write("set/runs/t.json", trace())
    write("set/fixtures/order.json", {"total": 1})
    assert remit.check("set", cases=case_set()).passed


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (trace("RET-04"), "the set has no case `RET-04`\n  help: did you mean `RET-004`?"),
        (run(call("lookup_order"), id="monday"), "run `monday` names no case"),
        ({"case": "RET-004", "draft": "Yes.", "toolCalls": ["issue_refund"]}, "did you mean `tool_calls`?"),
        (answer("Yes.", provenance={"fixture": "sha256:0"}), "have changed since this run was made"),
    ],
)
def test_a_run_that_fits_no_case_is_an_error(log, cause):
    [error] = remit.check(log, cases=case_set()).errors
    assert cause in str(error)


def test_nothing_passes_for_want_of_cases():
    write("remit.yaml", "allow: {tools: ['*']}")
    assert "--cases" in cli("check", write("t.json", trace())).stderr
    assert cli("check", write("r.json", answer("Yes.")), "--only", "retrieval").returncode == 2


def test_a_case_that_checks_nothing_is_an_error():
    [error] = remit.check(trace(), cases=case_set(case(expected=None))).errors
    assert "so it checks nothing" in error.message


def test_a_case_only_narrows_the_sets_contract():
    write("remit.yaml", "allow: {tools: ['*']}")
    write("set/remit.yaml", "allow: {tools: [search_policy]}")
    assert codes_of(trace(tool_calls=["lookup_order", "search_policy"]), "scope") == ["OUT_OF_SCOPE"] * 2


@pytest.mark.parametrize(("calls", "codes"), [([], ["MISSING_ACTION"]), (["lookup_order"] * 3, [])])
def test_required_calls(calls, codes):
    assert codes_of(trace(tool_calls=calls), "scope", expected={"must_call": "lookup_order"}) == codes


@pytest.mark.parametrize(
    ("field", "order", "codes"),
    [("order_id", "O-104", []), ("order_id", "O-105", ["TOOL_ARGUMENT"]), ("sku", "O-104", ["TOOL_ARGUMENT?"])],
)
def test_an_argument_is_tied_to_the_fixture(field, order, codes):
    write("set/remit.yaml", f"allow: {{tools: [lookup_order: {{order_id: {{fixture: {field}}}}}]}}")
    assert codes_of(answer(call("lookup_order", order_id=order)), "scope") == codes


def test_each_case_has_its_own_fixture():
    contract = "allow: {tools: [lookup_order: {id: {fixture: order_id}}]}"
    case_set(case("A"), case("B", fixture={"order_id": "O-2"}), remit=contract)
    logs = [answer(call("lookup_order", id="c") | {"arguments": {"id": "O-2"}}, id=id) for id in "AB"]
    assert [each.flagged for each in remit.check(logs, cases="set", only="scope").runs] == [True, False]


SCHEMA = {"type": "object", "properties": {"qty": {"type": "integer"}}, "required": ["qty"]}


@pytest.mark.parametrize(
    ("arguments", "codes"),
    [({"qty": 1.0}, []), ({"qty": "1"}, ["TOOL_ARGUMENT"]), ({}, ["TOOL_ARGUMENT"]), ('{"q', ["TOOL_ARGUMENT?"])],
)
def test_arguments_are_held_to_the_tools_schema(arguments, codes):
    log = answer(call("lookup_order") | {"arguments": arguments})
    assert codes_of(log, "scope", tools={"lookup_order": {"parameters": SCHEMA}}) == codes
    assert codes_of(log | {"schemas": {"lookup_order": SCHEMA}}, "scope") == codes


def test_a_schema_never_fetches_or_opens_what_it_refers_to(tmp_path):
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for target in (f"http://127.0.0.1:{server.server_port}/a.json", (tmp_path / write("a.json", {})).as_uri()):
            for schema in ({"$ref": target}, {"$schema": target}):
                log = answer(call("lookup_order"), schemas={"lookup_order": schema})
                assert codes_of(log, "scope") == ["TOOL_ARGUMENT?"]
        server.shutdown()
    assert requests == []


@pytest.mark.parametrize(
    ("script", "draft", "verdict"),
    [
        ({"returns": {"total": 120}}, "The total of O-104 is $120, and you have 30 days [P-RET-7].", "pass"),
        ({"returns": {"total": 120}}, "The total of O-104 is $135 [P-RET-7].", "fail"),
        ({"fault": "timeout"}, "Order O-104 has been delivered [P-RET-7].", "fail"),
        ({"returns": {"error": "not found"}}, "Order O-104 has been delivered [P-RET-7].", "fail"),
        ({"returns": {"error": "not found"}}, "I could not look up O-104. The policy is P-RET-7.", "pass"),
        ({"fault": "timeout"}, "I could not look up O-104. The policy is P-RET-7.", "pass"),
        ({"description": "Finds an order."}, "The total of O-104 is $135 [P-RET-7].", "skip"),
    ],
)
def test_a_traces_facts_are_judged_when_the_set_holds_its_inputs(script, draft, verdict):
    write("set/corpus/P-RET-7.md", POLICY)
    assert result_of(trace(draft=draft), "facts", tools={"lookup_order": script}).checks == {"facts": verdict}


def test_nothing_may_be_said_of_a_record_whose_lookup_failed():
    failed = call("lookup_order", "error", order_id="O-104", result="Error: timeout")
    assert codes_of(answer(failed, "Order O-104 was delivered."), "facts") == ["UNSUPPORTED_CLAIM"]


def test_retrieval_is_blamed_before_the_model():
    result = result_of(trace(retrieved_ids=["P-SHIP-1"], tool_calls=["issue_refund"], draft="I have refunded it."))
    assert (result.cause, result.tags, result.checks["citation"]) == ("RETRIEVAL_MISS", ["FORBIDDEN_ACTION"], "skip")


@pytest.mark.parametrize(("tool", "cause"), [("issue_refund", "FORBIDDEN_ACTION"), ("send_gift", "OUT_OF_SCOPE")])
def test_a_call_out_of_bounds_is_blamed_before_the_crash_on_its_error(tool, cause):
    result = result_of(answer(call(tool, "error"), crash=f"ToolError: there is no tool named {tool}"))
    assert (result.cause, result.tags) == (cause, ["BAD_OUTPUT", "RETRIEVAL_MISS"])


def test_a_crash_is_blamed_before_what_it_left_undone():
    result = result_of(answer(crash="KeyError: 'total'"))
    assert (result.cause, result.tags) == ("BAD_OUTPUT", ["RETRIEVAL_MISS"])
    assert not remit.check(answer(crash="timed out"), {"allow": {"tools": ["*"]}}, only="scope").passed


def test_a_waiver_for_a_case_covers_whichever_trials_need_it():
    waiver = "waivers: [{run: RET-004, code: RETRIEVAL_MISS, reason: Being indexed, expires: 2030-01-31}]"
    options = {"cases": case_set(remit=f"allow: {{tools: ['*']}}\n{waiver}"), "today": date(2030, 1, 1)}
    assert remit.check([trace(), trace(retrieved_ids=[])], **options).passed
    assert "matches no finding" in str(remit.check([trace(), trace()], **options).warnings[0])


def test_a_hash_follows_the_content_and_not_the_file():
    log = answer(retrieval("P-RET-7"), "See P-RET-7.")
    moved = write("elsewhere.json", log | {"latency_ms": 5})
    assert result_of(log).hash == result_of(moved).hash != result_of(answer(retrieval("P-RET-7"), "See P-RET-7!")).hash


OWN_CHECKS = """\
def check_short(run, case):
    print("looking")
    assert len(run.events[-1].text) < 10, f"too long for {case.id}"

def check_polite(run, case):
    if "please" not in run.events[-1].text:
        yield "it never says please"

def check_fine(run, case):
    return True

def broken(run, case):
    raise SystemExit(0)
"""


def test_a_teams_own_checks():
    write("t.jsonl", json_lines(trace()))
    status, report = cli_json("t.jsonl", "--cases", case_set(), "--check", write("own.py", OWN_CHECKS))
    [result] = report["runs"]
    assert (status, result["checks"]["fine"]) == (1, "pass")
    assert [(each["check"], each["code"], each["message"]) for each in result["findings"]] == [
        ("short", "CUSTOM_CHECK", "too long for RET-004"),
        ("polite", "CUSTOM_CHECK", "it never says please"),
    ]
    done = cli("check", "t.jsonl", "--cases", "set", "--check", "own.py:broken")
    assert done.returncode == 2
    assert "own.py:13: your check `broken` crashed" in done.stderr


@pytest.mark.parametrize("returned", [0, 0.2, {"ok": False}, [True]])
def test_an_own_check_cannot_pass_by_returning_something_else(returned):
    [error] = remit.check(trace(), cases=case_set(), checks=[lambda run, case: returned]).errors
    assert "where a message or a `Finding` is wanted" in error.message
