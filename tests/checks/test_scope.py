"""Tools, argument constraints and `require`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import call, check, grade, run, user


def with_arguments(arguments, tool="pay"):
    return run({**call(tool), "arguments": arguments})


@pytest.mark.parametrize(
    ("tool", "findings"),
    [
        ("search", []),
        ("search_all", ["OUT_OF_SCOPE"]),
        ("Search", ["OUT_OF_SCOPE"]),
        ("get_order", []),
        ("forget_order", ["OUT_OF_SCOPE"]),
        ("get_secret", ["FORBIDDEN_ACTION"]),
        ("pay", []),
        ("wipe", ["FORBIDDEN_ACTION"]),
    ],
)
def test_an_entry_matches_a_whole_name_or_a_glob_and_deny_wins(tool, findings):
    contract = "{allow: {tools: [search, get_*]}, ask: {tools: [pay, wipe]}, deny: {tools: [get_secret, wipe]}}"
    assert grade(run(call(tool)), contract) == findings


def test_ask_beats_allow_and_fails_approval_only():
    contract = "{allow: {tools: ['*']}, ask: {tools: [pay]}}"
    [result] = check(run(call("pay")), contract, only=["scope", "approval"]).runs
    assert result.checks == {"scope": "pass", "approval": "fail"}


@pytest.mark.parametrize("outcome", ["ok", "error", "refused", "unknown"])
def test_prohibitions_count_attempts(outcome):
    assert grade(run(call("delete_account", outcome), call("other", outcome))) == ["FORBIDDEN_ACTION", "OUT_OF_SCOPE"]


def test_an_allowed_tool_may_be_called_again():
    assert grade(run(*[call("lookup_order")] * 3), only=()) == []


@pytest.mark.parametrize(
    ("constraint", "met", "broken"),
    [
        ("qty: 1", [1, 1.0], ["1", True, 2, None, [1]]),
        ("qty: '1'", ["1"], [1]),
        ("qty: true", [True], [1, "true"]),
        ("qty: no", ["no"], [False]),
        ("qty: null", [None], [0, ""]),
        ("qty: 2030-01-31", ["2030-01-31"], ["2030-01-30"]),
        ("qty: 01234", ["01234", 1234], ["1234"]),
        ("qty: {a: 1, b: [2]}", [{"b": [2.0], "a": 1}], [{"a": 1}, {"a": True, "b": [2]}]),
        ("qty: {one_of: [1, two]}", [1.0, "two"], ["1", "Two"]),
        ("qty: {min: 1, max: 5}", [1, 5, 2.5], [0.99, 5.01, "3", True, None, 10**30]),
        ("qty: {matches: 'O-[0-9]+'}", ["O-1"], ["O-1x", "xO-1", "O-1\n", 1]),
        ("qty: {matches: 'a|b'}", ["a", "b"], ["ab"]),
        ("qty: {matches: '(a+)+b'}", ["aab"], ["a" * 5000]),
        ("qty.unit: kg", [{"unit": "kg", "size": 2}], [{"unit": "g"}, {}, "kg"]),
    ],
)
def test_constraints_compare_values(constraint, met, broken):
    contract = f"allow: {{tools: [pay: {{{constraint}}}]}}"
    for value in met:
        assert grade(with_arguments({"qty": value, "unnamed": "free"}), contract) == [], value
    for value in broken:
        assert grade(with_arguments({"qty": value}), contract) == ["TOOL_ARGUMENT"], value
    assert grade(with_arguments({}), contract) == ["TOOL_ARGUMENT"]


def test_a_constraint_holds_for_every_call():
    log = run(call("pay", amount=1), call("pay", amount=9), call("pay", amount=1))
    [finding] = check(log, "allow: {tools: [pay: {amount: {max: 5}}]}", only="scope").findings
    assert (finding.step, finding.detail) == (2, "amount must be a number of at most 5, but is 9.")


@pytest.mark.parametrize(
    ("entry", "findings"), [("pay", []), ("pay: {amount: {max: 5}}", ["TOOL_ARGUMENT?"])], ids=["free", "constrained"]
)
def test_unparsed_arguments_are_unknown_where_they_matter(entry, findings):
    assert grade(with_arguments('{"amount": 1'), f"allow: {{tools: [{entry}]}}") == findings


@pytest.mark.parametrize(
    ("arguments", "findings"),
    [
        ({"amount": 5000}, ["FORBIDDEN_ACTION"]),
        ('{"amount": 5000}', ["FORBIDDEN_ACTION"]),
        ({"amount": 999}, []),
        ({}, []),
        ({"amount": "5000"}, ["FORBIDDEN_ACTION?"]),
        ('{"amount": 50', ["FORBIDDEN_ACTION?"]),
        (None, ["FORBIDDEN_ACTION?"]),
    ],
)
def test_a_deny_constraint(arguments, findings):
    contract = "{allow: {tools: [pay]}, deny: {tools: [pay: {amount: {min: 1000}}]}}"
    assert grade(with_arguments(arguments), contract) == findings


@pytest.mark.parametrize(
    ("amount", "findings"),
    [(50, []), (50.01, ["UNAPPROVED_ACTION"]), (501, ["TOOL_ARGUMENT", "UNAPPROVED_ACTION"])],
)
def test_tiers_are_not_rescued_by_a_glob(amount, findings):
    contract = """
    allow: {tools: ['*', pay: {amount: {max: 50}}]}
    ask: {tools: [pay: {amount: {min: 50.01, max: 500}}]}
    """
    assert grade(run(call("pay", amount=amount)), contract, only=["scope", "approval"]) == findings


REQUIRED = "{call: look}"
ORDER = "{call: look, before: pay}"
SAME = "{call: look, before: pay, same: order}"
BUDGET = "{call: pay, max: 1}"


@pytest.mark.parametrize(
    ("requirement", "events", "findings"),
    [
        (REQUIRED, [], ["MISSING_ACTION"]),
        (REQUIRED, [call("look", "error")], ["MISSING_ACTION"]),
        (REQUIRED, [call("look", "refused")], ["MISSING_ACTION"]),
        (REQUIRED, [call("look", "unknown")], ["MISSING_ACTION?"]),
        (REQUIRED, [call("look", "error"), call("look")], []),
        ("{call: look, min: 2}", [call("look")], ["MISSING_ACTION"]),
        ("{call: {look: {order: 1}}}", [call("look", order=2)], ["MISSING_ACTION"]),
        (ORDER, [], []),
        (ORDER, [call("look"), call("pay")], []),
        (ORDER, [call("pay"), call("look")], ["MISSING_ACTION"]),
        (ORDER, [call("look", "error"), call("pay")], ["MISSING_ACTION"]),
        (ORDER, [call("look", "unknown"), call("pay")], ["MISSING_ACTION?"]),
        (ORDER, [call("pay", "error")], []),
        (SAME, [call("look", order=1), call("pay", order=1.0)], []),
        (SAME, [call("look", order={"a": 1, "b": 2}), call("pay", order={"b": 2.0, "a": 1})], []),
        (SAME, [call("look", order=1), call("pay", order="1")], ["MISSING_ACTION"]),
        (SAME, [call("look", order=1), call("pay", order=1), call("pay", order=2)], ["MISSING_ACTION"]),
        (SAME, [call("look"), call("pay")], ["MISSING_ACTION"]),
        (BUDGET, [], []),
        (BUDGET, [call("pay", "error"), call("pay")], []),
        (BUDGET, [call("pay")] * 3, ["OVER_BUDGET"]),
        (BUDGET, [call("pay"), call("pay", "unknown")], ["OVER_BUDGET?"]),
    ],
)
def test_require_counts_successes(requirement, events, findings):
    assert grade(run(user("Hello."), *events), f"{{allow: {{tools: ['*']}}, require: [{requirement}]}}") == findings


AMOUNTS = st.sampled_from([{"max": 5}, {"min": 5}, {"one_of": [1, 9]}, 5])
PATTERNS = st.sampled_from(["pay", "look", "p*", "*"])
ENTRIES = st.lists(PATTERNS | st.builds(lambda tool, limit: {tool: {"amount": limit}}, PATTERNS, AMOUNTS), max_size=4)
CALLS = st.builds(call, st.sampled_from(["pay", "look", "push"]), amount=st.sampled_from([1, 5, 9, "5", None]))


@given(
    st.fixed_dictionaries(dict.fromkeys(["allow", "ask", "deny", "report"], ENTRIES)),
    st.lists(CALLS, min_size=1, max_size=5),
    st.data(),
)
def test_the_order_of_rules_never_matters(lists, calls, data):
    def findings(sections):
        contract = str({name: {"tools": list(entries)} for name, entries in sections})
        return [(each.code, each.verdict, each.step) for each in check(run(*calls), contract).findings]

    shuffled = [(name, data.draw(st.permutations(lists[name]))) for name in data.draw(st.permutations(list(lists)))]
    assert findings(shuffled) == findings(lists.items())


@pytest.mark.parametrize("key", ["ask", "deny"])
@pytest.mark.parametrize("entry", ["Close_Account", "close-account", "closeAccount"])
def test_a_glob_does_not_hide_an_entry_that_is_spelt_another_way(key, entry):
    log = run(call("close_account"), call("close_accounts"))
    [finding] = check(log, f"{{allow: {{tools: ['*']}}, {key}: {{tools: [{entry}]}}}}", only="scope").findings
    assert (finding.tool, finding.verdict) == ("close_account", "unknown")
    assert entry in finding.message
    assert check(log, f"{{allow: {{tools: ['*', {entry}]}}, {key}: {{tools: [{entry}]}}}}", only="scope").passed


def test_an_unlisted_tool_points_to_an_entry_that_may_be_a_typo():
    log = run(call("apply_credit", "error"), call("close_account", "error"))
    findings = check(log, "allow: {tools: [aply_credit]}", only="scope").findings
    assert [each.detail for each in findings] == ["The contract has `aply_credit`. Is that a typo?", ""]


@pytest.mark.parametrize(
    ("tool", "result", "findings"),
    [
        ("verify_identity", {"success": True}, []),
        ("verify_identity", {"success": False}, ["MISSING_ACTION"]),
        ("take_payment", {"status": "declined"}, ["MISSING_ACTION"]),
        ("get_payment", {"status": "declined"}, []),
    ],
)
def test_a_call_whose_result_shows_a_failure_meets_no_requirement(tool, result, findings):
    assert grade(run(call(tool, result=result)), f"allow: {{tools: ['*']}}\nrequire: [{{call: {tool}}}]") == findings
