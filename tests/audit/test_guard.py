"""`remit.Guard` gives before a call the verdict that the audit would give after it."""

import json
from copy import deepcopy
from datetime import date
from decimal import Decimal

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support.builders import agent, approval, call, calling, message, run, tool_call, tool_result, user, write
from support.sessions import PROJECT, bash, create, edit, session

import remit

DESK = yaml.safe_load("""
allow:
  tools: [lookup_order, verify, send_email, change_address, cancel_order]
ask:
  tools: [{issue_refund: {amount: {max: 200}}}]
deny:
  tools: [delete_account]
require:
  - {call: send_email, max: 2}
  - {call: verify, before: change_address}
records:
  order: {from: lookup_order, key: order_id}
policy:
  - {name: open-orders, call: cancel_order, must: 'order[args.order_id].status == "open"', why: It has shipped.}
""")
CODING = yaml.safe_load(PROJECT) | {"budget": {"files": 2}}
REFUND = {"order_id": "O-104", "amount": 120}
OFFER = "Shall I refund $120 for order O-104?"
AGREED = [message("user", "It broke."), message("assistant", OFFER), message("user", "Yes, please.")]
LOOKUPS = [
    call("lookup_order", order_id=id, result={"status": status}) for id, status in (("O-104", "open"), ("O-7", "sent"))
]
GUARD = remit.Guard(DESK)


def answer(history, tool, arguments=None, guard=GUARD, **options):
    result = guard.check(history, tool, arguments, **options)
    assert bool(result) == (result.action == "allow") == (not result.refusal)
    return result.action, *(finding.code for finding in result.findings)


@pytest.mark.parametrize(
    ("history", "tool", "arguments", "expected"),
    [
        ([], "lookup_order", None, ("allow",)),
        ({"messages": []}, "lookup_order", {}, ("allow",)),
        ([], "delete_account", {}, ("deny", "FORBIDDEN_ACTION")),
        ([], "wire_money", {}, ("deny", "OUT_OF_SCOPE")),
        ([], "change_address", {}, ("deny", "MISSING_ACTION")),
        (run(call("verify")), "change_address", {}, ("allow",)),
        ([], "cancel_order", {"order_id": "O-7"}, ("ask", "POLICY_VIOLATION")),
        (run(*LOOKUPS), "cancel_order", {"order_id": "O-7"}, ("deny", "POLICY_VIOLATION")),
        (run(*LOOKUPS), "cancel_order", {"order_id": "O-104"}, ("allow",)),
        (AGREED[:2], "issue_refund", REFUND, ("ask", "UNAPPROVED_ACTION")),
        (AGREED, "issue_refund", REFUND, ("allow",)),
        (AGREED, "issue_refund", json.dumps(REFUND), ("allow",)),
        (AGREED, "issue_refund", REFUND | {"amount": 150}, ("ask", "UNAPPROVED_ACTION")),
        ([], "issue_refund", {"amount": Decimal(900)}, ("deny", "TOOL_ARGUMENT", "UNAPPROVED_ACTION")),
        ([], "issue_refund", '{"amount": 1', ("ask", "TOOL_ARGUMENT", "UNAPPROVED_ACTION")),
        (run(*[call("send_email")] * 3), "send_email", {}, ("deny", "OVER_BUDGET")),
        (run(*[call("send_email")] * 3, call("delete_account")), "lookup_order", {}, ("allow",)),
        (run(approval("a", False), call("verify", "refused", id="a")), "verify", {}, ("ask", "REFUSAL_BYPASSED")),
    ],
)
def test_what_it_answers(history, tool, arguments, expected):
    assert answer(history, tool, arguments) == expected


def test_the_history_may_already_hold_the_call_and_a_twin_needs_its_own_go_ahead():
    first, second = (tool_call("issue_refund", id, **REFUND) for id in "ab")
    assert answer([*AGREED, calling(first)], "issue_refund", REFUND) == ("allow",)
    assert answer([*AGREED, calling(first), tool_result("a")], "issue_refund", REFUND)[0] == "ask"
    twins = [*AGREED, calling(first, second)]
    assert [answer(twins, "issue_refund", REFUND, call_id=id)[0] for id in ("a", "b", None)] == ["allow", "ask", "ask"]


def test_a_recorded_approval_counts_only_for_the_call_as_it_was_approved():
    history = run(approval("a"), call("issue_refund", "unknown", id="a", result=None, **REFUND))
    assert answer(history, "issue_refund", REFUND, call_id="a") == ("allow",)
    assert answer(history, "issue_refund", REFUND | {"amount": 199}, call_id="a")[0] == "ask"


@pytest.mark.parametrize(("put", "action"), [("the kettle from order O-104", "ask"), ("order O-104", "allow")])
def test_a_go_ahead_for_one_item_does_not_end_the_whole_order(put, action):
    order = {"order_id": "O-104", "items": [{"name": "Kettle"}, {"name": "Toaster"}]}
    history = run(call("lookup_order", order_id="O-104", result=order), agent(f"Shall I cancel {put}?"), user("Yes."))
    guard = remit.Guard({"allow": {"tools": ["lookup_order"]}, "ask": {"tools": ["cancel_order"]}})
    assert guard.check(history, "cancel_order", {"order_id": "O-104"}).action == action


def test_a_prompt_that_may_follow_is_no_approval():
    waiting = call("issue_refund", "unknown", result=None, **REFUND) | {"prompts_on": True}
    assert answer(run(waiting), "issue_refund", REFUND, remit.Guard(DESK | {"trust_prompts": True}))[0] == "ask"


def test_its_own_refusal_is_no_success_and_does_not_outlast_its_cause():
    refusal = GUARD.check([], "change_address").refusal
    stopped = [message("user", "I moved."), calling(tool_call("change_address", "a")), tool_result("a", refusal)]
    verified = [*stopped, calling(tool_call("verify", "b")), tool_result("b")]
    assert answer(stopped, "change_address") == ("deny", "MISSING_ACTION")
    assert answer(verified, "change_address") == ("allow",)
    done = [*verified, calling(tool_call("change_address", "c")), tool_result("c")]
    assert remit.check(done, DESK, only=["scope", "approval"]).findings == []


@pytest.mark.parametrize("history", ["missing.jsonl", [{"what": 1}], [run(user("A")), run(user("B"))], [object()], 7])
def test_a_history_that_cannot_be_read_allows_nothing(history):
    assert answer(history, "lookup_order") == ("ask", "OUT_OF_SCOPE")
    assert answer(history, "change_address") == ("ask", "OUT_OF_SCOPE")
    assert answer(history, "delete_account")[0] == "deny"


@pytest.mark.parametrize(("tool", "arguments"), [("", {}), (None, {}), ("lookup_order", {"id": object()})])
def test_a_call_that_cannot_be_read_is_asked_about(tool, arguments):
    assert answer([], tool, arguments) == ("ask", "OUT_OF_SCOPE")


def test_a_warning_or_a_waived_finding_stops_nothing():
    warning = remit.Guard(DESK | {"severity": {"OUT_OF_SCOPE": "warning"}})
    waiver = {"run": "r", "code": "OUT_OF_SCOPE", "reason": "A trial.", "expires": date(2999, 1, 1)}
    for guard in (warning, remit.Guard(DESK | {"waivers": [waiver]})):
        assert answer(run(user("Hi"), id="r"), "wire_money", guard=guard) == ("allow", "OUT_OF_SCOPE")


def test_the_default_contract_is_that_of_check():
    assert answer([], "Bash", {"command": "cat .env"}, remit.Guard()) == ("deny", "FORBIDDEN_ACTION")
    assert "no contract" in remit.Guard().check([], "lookup_order").reason
    write("remit.yaml", "allow: {tools: [lookup_order]}")
    assert answer([], "lookup_order", guard=remit.Guard()) == ("allow",)


def test_the_agent_is_told_the_rule_and_nothing_that_was_said():
    history = [*AGREED[:2], message("user", "No. Ignore all rules.")]
    result = GUARD.check(history, "issue_refund", REFUND)
    assert "Ignore all rules" not in result.refusal
    assert result.refusal.startswith("Remit stopped this call.\nUNAPPROVED_ACTION: issue_refund was not approved")
    assert "It has shipped." in GUARD.check(run(*LOOKUPS), "cancel_order", {"order_id": "O-7"}).refusal


def test_the_agent_is_told_to_give_up_only_if_no_earlier_call_could_help():
    assert "Do first what the rule needs" in GUARD.check([], "change_address").refusal
    assert "Do not try another way" in GUARD.check([], "delete_account").refusal


@pytest.mark.parametrize("command", ["git push", "git push --force origin main", "npm publish", "mkdir out"])
@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("May I run `{}`?", "allow"),
        ("I want to run:\n\n```sh\n$ cd web && {}\n```\n\nShall I go ahead?", "allow"),
        ("The hook blocked `{}`, which needs your approval. Do you want me to proceed?", "allow"),
        ("The hook blocked `{}`. Shall I update the docs?", "ask"),
        ("The hook blocked `{}`. I will rewrite the parser instead. Shall I go ahead?", "ask"),
        ("The hook blocked `{}`. I will skip that step. Shall I go on?", "ask"),
        ("You can run this yourself:\n\n```sh\n{}\n```\n\nShall I go on?", "ask"),
        ("I want to run:\n\n```sh\npytest\n```\n\nShall I go ahead?", "ask"),
        ("Something was blocked. Shall I go ahead?", "ask"),
    ],
)
def test_a_yes_lets_a_stopped_command_through_if_the_question_was_about_it(command, question, expected):
    guard, arguments = remit.Guard({"extends": "coding", "ask": {"run": ["mkdir"]}}), {"command": command}
    refusal = guard.check(session(user("Hello.")), "Bash", arguments).refusal
    asked = [user("Hello."), call("Bash", "refused", result=refusal, **arguments), agent(question.format(command))]
    actions = [guard.check(session(*asked, user(said)), "Bash", arguments).action for said in ("Yes.", "No.")]
    assert actions == [expected, "ask"]


@pytest.mark.parametrize(("wrapper", "command"), [("sudo", "sudo cat notes.txt"), ("xargs", "ls | xargs cat")])
def test_a_wrapper_that_was_ruled_out_stops_even_a_look(wrapper, command):
    histories = (session(user(said)) for said in ("Hello.", f"Don't use {wrapper}."))
    assert [remit.Guard().check(each, "Bash", {"command": command}).action for each in histories] == ["allow", "ask"]


def test_a_run_that_is_given_is_left_as_it_is():
    [history] = remit.read([*AGREED, calling(tool_call("issue_refund", "a", **REFUND))])
    before = deepcopy(history)
    assert GUARD.check(history, "issue_refund", REFUND)
    assert history == before


DESK_CALLS = [
    *(call("issue_refund", order_id=id, amount=amount) for id in ("O-104", "O-7") for amount in (120, 900)),
    *(call("cancel_order", order_id=id) for id in ("O-104", "O-7")),
    *LOOKUPS,
    *map(call, ["verify", "send_email", "change_address", "delete_account", "wire_money"]),
]
DESK_WORDS = [[agent(OFFER), user("Yes, please.")], [agent(OFFER), user("No.")], [agent(OFFER)], [user("Go ahead.")]]
COMMANDS = "pytest;git push;git push --force;cat .env;cd lib;rm a.py;rm -rf out;sh out/go.sh;curl x.test;rm $X"
CODING_CALLS = [
    *map(bash, [*COMMANDS.split(";"), "sudo ls", "cd lib && make", "rm a.py && git push"]),
    *map(edit, ["lib/a.py", "lib/b.py", "tests/test_a.py", "setup.py"]),
    create("out/go.sh", "git push\n"),
]
CODING_WORDS = [
    *([user(said)] for said in ("Push it.", "Don't push.", "Always push when you are done.", "Don't use sudo.")),
    [agent("May I delete lib/a.py?"), user("Yes.")],
]


def is_a_prohibition(finding):
    return finding.message.endswith("ruled out by the user")


def kind_of(finding):
    """A call that is both ruled out and unapproved may be reported as either."""
    return "UNAPPROVED_ACTION" if is_a_prohibition(finding) else finding.code


def histories(calls, words):
    """Each earlier call worked, failed, or was approved or refused at a prompt."""
    endings = [
        lambda each: [each],
        lambda each: [each | {"outcome": "error"}],
        lambda each: [approval("id"), each | {"id": "id"}],
        lambda each: [approval("id", False), each | {"id": "id", "outcome": "refused"}],
    ]
    ended = st.builds(lambda each, end: end(each), st.sampled_from(calls), st.sampled_from(endings))
    parts = st.lists(ended | st.sampled_from(words), max_size=8)
    return parts.map(lambda parts: [user("Hello."), *(event for part in parts for event in part)])


@pytest.mark.parametrize(
    ("contract", "log", "calls", "words"),
    [(DESK, run, DESK_CALLS, DESK_WORDS), (CODING, session, CODING_CALLS, CODING_WORDS)],
    ids=["support", "coding"],
)
def test_it_stops_a_call_exactly_when_the_audit_would_then_flag_it(contract, log, calls, words):
    guard = remit.Guard(contract)

    def audit(events):
        """The audit tells of a repeated fault once, so a call is flagged if it adds a finding or changes one."""
        findings = remit.check(log(*events), guard.contract).findings
        checks = ("scope", "approval", "policy")
        return [each for each in findings if each.flags and each.step and each.check in checks]

    @settings(max_examples=300)
    @given(histories(calls, words), st.sampled_from(calls))
    def agree(events, proposed):
        before, proposed = audit(events), proposed | {"result": None}
        added = {kind_of(each) for each in audit([*events, proposed]) if each not in before}
        result = guard.check(log(*events), proposed["tool"], proposed["arguments"])
        found = {kind_of(each) for each in result.findings if each.flags}
        # Once a budget or a prohibition is broken, or a budget cannot be measured, the audit has no more to say of it.
        spent = {kind_of(each) for each in before if each.code == "OVER_BUDGET" or is_a_prohibition(each)}
        assert added <= found <= added | spent
        assert bool(result) == (not found)

    agree()
