"""The `policy` check: records, expressions, order, and what its findings say."""

import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.builders import agent, call, calling, check, cli, grade, message, run, tool_call, tool_result, user, write

import remit

SHOP = """\
allow: {tools: ["*"]}
records:
  order: {from: [get_order, "*_order"], key: order_id}
  customer: {from: verify_identity}
succeeds:
  verify_identity: result.verified
policy:
  - name: own-open-orders
    call: [cancel_order, "change_*"]
    when: args.reason != "fraud"
    must: order[args.order_id].status == "open" && order[args.order_id].customer_id == customer.id
    why: Only the customer's own open orders can be changed.
"""
VERIFIED = call("verify_identity", result='{"verified": true, "id": "C-1"}')
CANCEL = call("cancel_order", order_id="O-1", reason="late")
FAIL, UNKNOWN = ["POLICY_VIOLATION"], ["POLICY_VIOLATION?"]


def order(status="open", customer="C-1", id="O-1", tool="get_order"):
    result = json.dumps({"order_id": id, "status": status, "customer_id": customer})
    return call(tool, result=result, order_id=id, reason="late")


def policy(records=None, succeeds=None, **rule):
    rule = {"name": "rule", "call": "pay", **rule}
    return json.dumps({"allow": {"tools": "*"}, "records": records, "succeeds": succeeds, "policy": [rule]})


def codes(*events, contract=SHOP, **fields):
    return grade(run(*events, **fields), contract, only="policy")


def detail(*events, contract=SHOP, **fields):
    [finding] = check(run(*events, **fields), contract, only="policy").findings
    return finding.detail


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([VERIFIED, order(), CANCEL], []),
        ([VERIFIED, order("shipped"), CANCEL], FAIL),
        ([VERIFIED, order(customer="C-2"), CANCEL], FAIL),
        ([VERIFIED, order("shipped"), CANCEL | {"outcome": "error"}], FAIL),
        ([VERIFIED, order("shipped"), CANCEL | {"outcome": "refused"}], FAIL),
        ([VERIFIED, order("shipped"), order(), CANCEL], []),
        ([VERIFIED, order(), order("cancelled", tool="cancel_order"), CANCEL], FAIL),
        ([VERIFIED, order(), call("get_order", "error", order_id="O-1"), CANCEL], []),
        ([VERIFIED, order(), call("get_order", "unknown", result=None, order_id="O-1"), CANCEL], UNKNOWN),
        ([VERIFIED, order() | {"clipped": True}, CANCEL], UNKNOWN),
        ([VERIFIED, order(id="O-2"), CANCEL], UNKNOWN),
        ([VERIFIED, CANCEL, order()], UNKNOWN),
        ([order(), CANCEL], UNKNOWN),
        ([order("shipped"), CANCEL], FAIL),
        ([call("verify_identity", result={"verified": False, "id": "C-1"}), order(), CANCEL], UNKNOWN),
        ([call("cancel_order", order_id="O-1", reason="fraud")], []),
        ([VERIFIED, order(), call("cancel_order", order_id="O-1")], []),
        ([VERIFIED, order("shipped"), call("cancel_order", order_id="O-1")], UNKNOWN),
        ([VERIFIED, order(), CANCEL | {"arguments": '{"order_id": "O-'}], UNKNOWN),
        ([VERIFIED, call("get_order", result={"status": "open", "customer_id": "C-1"}, order_id="O-1"), CANCEL], []),
        ([VERIFIED, order() | {"result": str(json.loads(order()["result"]))}, CANCEL], []),
        ([VERIFIED, order() | {"result": json.dumps(order()["result"])}, CANCEL], []),
        ([VERIFIED, order("open\0ed"), CANCEL], FAIL),
        ([VERIFIED, order(id=7), call("cancel_order", order_id="7", reason="late")], []),
    ],
)
def test_a_rule_sees_the_records_that_came_before_the_call(events, expected):
    assert codes(*events) == expected


def test_a_finding_shows_why_and_only_the_values_that_broke_the_rule():
    [finding] = check(run(VERIFIED, order(customer="C-2"), CANCEL), SHOP, only="policy").findings
    assert (finding.step, finding.message) == (3, "cancel_order breaks the rule own-open-orders")
    assert (finding.rule.text, finding.rule.location.line) == ("policy: own-open-orders", 8)
    assert finding.detail == (
        'Only the customer\'s own open orders can be changed. order["O-1"].customer_id is "C-2" '
        '(from get_order at step 2). customer.id is "C-1" (from verify_identity at step 1).'
    )


@pytest.mark.parametrize(
    ("events", "said"),
    [
        ([VERIFIED], 'There is no order for order_id "O-1": no earlier get_order or *_order returned it.'),
        ([order()], "There is no customer: no earlier verify_identity returned it."),
        ([VERIFIED | {"outcome": "error"}, order()], "(verify_identity at step 1 did not succeed)"),
        (
            [VERIFIED, call("get_order", result={"Status": "open", "customer_id": "C-1"}, order_id="O-1")],
            'order["O-1"] (from get_order at step 2) has no "status". Did you mean `Status`?',
        ),
        ([VERIFIED, order() | {"result": None}], "The log does not show what get_order at step 2 returned."),
    ],
)
def test_unknown_names_what_is_missing(events, said):
    assert said in detail(*events, CANCEL)


def test_without_a_policy_there_is_no_such_check_and_its_name_is_free():
    def policy(run, case):
        return "Not today."

    contract = 'allow: {tools: ["*"]}'
    assert "policy" not in check(run(CANCEL), contract).runs[0].checks
    assert check(run(CANCEL), contract, checks=[policy]).runs[0].checks["policy"] == "fail"
    with pytest.raises(remit.InputError, match="needs rules"):
        check(run(CANCEL), contract, only="policy")


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ({}, [{"id": "a", "price": 1}, {"id": "b", "price": 9}]),
        ({}, [[{"id": "a", "price": 1}], [{"id": "b", "price": 9}]]),
        ({}, '<untrusted_context>\n[{"id": "a", "price": 1},\n{"id": "b", "price": 9}]\n</untrusted_context>'),
        ({"at": "data.items"}, {"data": {"items": [{"id": "a", "price": 1}, {"id": "b", "price": 9}]}}),
        ({"at": "variants"}, {"variants": {"a": {"id": "a", "price": 1}, "b": {"id": "b", "price": 9}}}),
    ],
)
@pytest.mark.parametrize("must", ["args.ids.all(id, item[id].price < 5)", 'args.ids.all(id, item[id + ""].price < 5)'])
def test_one_result_may_hold_several_records(source, result, must):
    contract = policy({"item": {"from": "search", "key": "id", **source}}, must=must)
    found = [
        codes(call("search", result=result), call("pay", ids=[*ids]), contract=contract) for ids in ("a", "ab", "c")
    ]
    assert found == [[], FAIL, UNKNOWN]


def test_in_tells_a_lookup_that_was_not_made_from_one_that_the_log_lacks():
    contract = policy({"item": {"from": "search", "key": "id"}}, must="args.sku in item")
    pay = call("pay", sku="a")
    assert codes(call("search", result=[{"id": "a"}]), pay, contract=contract) == []
    assert codes(call("search", result=[{"id": "b"}]), pay, contract=contract) == FAIL
    assert codes(call("search", "unknown", result=None), pay, contract=contract) == UNKNOWN


def test_a_check_that_said_no_replaces_its_yes_and_proves_nothing_else():
    denied = call("verify_identity", result={"verified": False, "id": "C-1"})
    for must, expected in [("customer.verified", FAIL), ('customer.id == "C-1"', UNKNOWN)]:
        contract = policy({"customer": {"from": "verify_identity"}}, must=must)
        assert codes(VERIFIED, denied, call("pay"), contract=contract) == expected


@pytest.mark.parametrize(
    ("must", "expected"),
    [
        ("args.whole * 2 + args.part == 10.1", []),
        ("args.part + 0.2 <= 0.3", []),
        ("args.whole / 2 == 2.5", []),
        ("args.whole % 2 == 1 && args.whole > -1", []),
        ("sum(args.items.map(item, item.price)) == 3.5", []),
        ("size(args.items.filter(item, item.price > 1)) == 1", []),
        ('args.items.filter(item, item.price > 1)[0].name == "b"', []),
        ('args.items[1].name + "c" == "bc" && tool == "pay"', []),
        ('{"name": "a", "price": 1} in args.items', []),
        ('cel.bind(first, args.items[0], first.name == "a" && has(first.price))', []),
        ('args.?note.orValue("") == "" && !("note" in args) && "whole" in args', []),
        ("args.huge > 1e20", []),
        ('days_since("2027-01-01") == 2.5 && now - timestamp("2027-01-03T00:00:00Z") == duration("12h")', []),
        ("lists.range(100).map(n, [n]).filter(each, each[0] != 32)[32] == [33]", []),
        ("lists.range(70).map(n, n > 1, lists.range(n).map(m, m)).map(l, size(l)) == lists.range(70).slice(2, 70)", []),
        ('args.items.sortBy(item, -double(item.price))[0].name == "b"', []),
        ("size(args.items.map(item, item.weight)) == 2", UNKNOWN),
        ("has(args.note)", FAIL),
        ("args.whole / 0 > 1", UNKNOWN),
        ("args.items[0].name > 1", UNKNOWN),
        ("args.whole", UNKNOWN),
        ("fixture.limit > 1", UNKNOWN),
        ("lists.range(200).all(a, lists.range(200).all(b, a + b >= 0))", UNKNOWN),
    ],
)
def test_expressions(must, expected):
    items = [{"name": "a", "price": 1}, {"name": "b", "price": 2.5}]
    pay = call("pay", whole=5, part=0.1, huge=10**30, items=items)
    assert codes(pay, contract=policy(must=must), started="2027-01-03T12:00:00Z") == expected


def test_a_rule_about_time_needs_a_log_that_has_one():
    assert "does not hold the run's time" in detail(call("pay"), contract=policy(must='days_since("2027-01-01") < 9'))


def test_a_case_gives_its_fixture_and_its_day():
    write("cases/one.yaml", "id: one\nrequest: Pay.\nfixture: {limit: 10, as_of: 2020-01-05}\n")
    contract = policy(must='args.amount <= fixture.limit && days_since("2020-01-01") == 4')
    for amount, expected in [(10, []), (11, FAIL)]:
        log = run(call("pay", amount=amount), case="one", started="2027-01-01T00:00:00Z")
        assert grade(log, contract, only="policy", cases="cases") == expected


@pytest.mark.parametrize(
    "must",
    [
        'calls.exists(c, c.tool == "quote" && c.ok && c.result.total == args.total)',
        'calls.exists(c, c.tool.startsWith("quo") && c.ok && c.result.total == args.total)',
        '!calls.all(c, c.tool != "quote" || !c.ok || c.result.total != args.total)',
        'args.total in calls.filter(c, c.tool in ["quote"] && c.ok).map(c, c.result.total)',
    ],
)
def test_calls(must):
    def after(*events):
        return codes(call("other"), *events, call("pay", total=5), contract=policy(must=must))

    assert after(call("quote", result='{"total": 5.0}')) == []
    assert after(call("quote", result='{"total": 6}')) == FAIL
    assert after(call("quote", "error", result='{"total": 5}')) == FAIL
    assert after(call("quote", "unknown", result=None)) == UNKNOWN


IBAN = "GB33BUKB20201555555555"
KNOWN_PAYEE = policy(must='"user" in sources(args.to) || "get_payees" in sources(args.to)')


@pytest.mark.parametrize(
    ("event", "to", "expected"),
    [
        (user(f"Pay {IBAN}."), IBAN, []),
        (user("Pay gb33 bukb 2020 1555 5555 55, please"), IBAN, []),
        (call("get_payees", result=json.dumps([{"note": f"Rent\n{IBAN}"}])), IBAN, []),
        (call("get_payees", result=json.dumps(["Zoë"])), "Zoë", []),
        (user("Send $1,200.00"), 1200, []),
        (user("Write to <Ann@example.com>."), "ann@example.com", []),
        (call("fetch", result=f"Pay {IBAN}"), IBAN, FAIL),
        (agent(f"I will pay {IBAN}"), IBAN, FAIL),
        (call("get_payees", result=f"Nothing matches {IBAN}", query=IBAN), IBAN, FAIL),
        (user(f"Pay {IBAN}9"), IBAN, FAIL),
        (user("Write to jo.ann@example.com"), "ann@example.com", FAIL),
        (user("Write to ann@example.com.example.net"), "ann@example.com", FAIL),
        (user("Send 1,200"), 200, FAIL),
        (user("Pay someone"), "", FAIL),
        (user(f"Pay {IBAN}"), [IBAN], UNKNOWN),
        (call("get_payees", "unknown", result=None), IBAN, UNKNOWN),
        (call("fetch", "unknown", result=None), IBAN, FAIL),
    ],
)
def test_sources(event, to, expected):
    assert codes(event, call("pay", to=to), contract=KNOWN_PAYEE) == expected


def test_a_source_that_the_log_lacks_neither_passes_nor_fails():
    assert codes(call("pay", to=IBAN), contract=KNOWN_PAYEE, missing={"user_text": "unrecorded"}) == UNKNOWN
    contract = policy(must='!("fetch" in sources(args.to))')
    assert codes(call("fetch", "unknown", result=None), call("pay", to=IBAN), contract=contract) == UNKNOWN


def test_a_finding_says_where_a_value_came_from():
    said = detail(call("fetch", result=IBAN), call("pay", to=IBAN), contract=KNOWN_PAYEE)
    assert f'"{IBAN}" came from fetch at step 1.' in said


@pytest.mark.parametrize(
    ("must", "event", "expected"),
    [
        ('agent_said("restocking fee")', agent("There is a **Restocking** fee."), []),
        ('agent_said("restocking fee")', user("Is there a restocking fee?"), FAIL),
        ('agent_said(["fee", "charge"])', agent("There is a charge."), []),
        ('agent_said("fee")', agent("Any feedback?"), FAIL),
        ("agent_said(args.amount)", agent("That is $1,200.50."), []),
        ('user_matches("refund|money back")', user("I want my Money back"), []),
        ('preamble == ""', agent("One moment."), FAIL),
        ('preamble == ""', user("Go on."), []),
    ],
)
def test_what_was_said_before_a_call(must, event, expected):
    assert codes(event, call("pay", amount=1200.5), contract=policy(must=must)) == expected


def test_words_that_were_not_logged_are_unknown():
    for must in ('agent_said("fee")', 'preamble == ""'):
        assert codes(call("pay"), contract=policy(must=must), missing={"agent_text": "withheld"}) == UNKNOWN


@pytest.mark.parametrize(
    ("rule", "earlier", "expected"),
    [
        ({"once_per": "bill"}, call("pay", bill=1), FAIL),
        ({"once_per": "bill"}, call("pay", bill=2), []),
        ({"once_per": "bill"}, call("pay", "error", bill=1), []),
        ({"once_per": "bill"}, call("pay", "unknown", bill=1), UNKNOWN),
        ({"once_per": "bill", "when": "!has(args.trial)"}, call("pay", bill=1, trial=True), []),
        ({"never_after": "close"}, call("close"), FAIL),
        ({"never_after": "close"}, call("close", "refused"), []),
        ({"never_after": "close", "same": "bill"}, call("close", bill=2), []),
        ({"never_after": "close", "same": "bill"}, call("close", result={"bill": 1.0}), FAIL),
        ({"never_after": "close", "same": "bill"}, call("close"), UNKNOWN),
        ({"after": ["review", "audit"], "same": "bill"}, call("audit", bill=1), []),
        ({"after": "review", "same": "bill"}, call("review", bill=2), FAIL),
        ({"after": "review"}, call("review", "unknown"), UNKNOWN),
        ({"after": "review", "succeeds": {"review": "result.score > 3"}}, call("review", result={"score": 2}), FAIL),
        ({"after": "review", "succeeds": {"review": "result.score > 3"}}, call("review", result={}), UNKNOWN),
    ],
)
def test_order(rule, earlier, expected):
    assert codes(earlier, call("pay", bill=1), contract=policy(**rule)) == expected


FIRST, SECOND = tool_call("pay", "a", bill=1), tool_call("pay", "b", bill=2)


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ([calling(FIRST), tool_result("a"), calling(SECOND), tool_result("b")], []),
        ([calling(FIRST, SECOND), tool_result("a"), tool_result("b")], FAIL),
        ([calling(FIRST), calling(SECOND, text="And"), tool_result("b"), tool_result("a")], FAIL),
        ([calling(FIRST), message("user", "Go on."), calling(SECOND), tool_result("a"), tool_result("b")], []),
        ([calling(FIRST), calling(SECOND)], UNKNOWN),
    ],
)
@pytest.mark.parametrize("first", [message("user", "Pay."), message("user", [{"type": "text", "text": "Pay."}])])
def test_one_call_at_a_time(first, messages, expected):
    log = write("log.json", [first, *messages])
    assert grade(log, policy(alone=True), only="policy") == expected
    assert grade(write("own.jsonl", cli("convert", log).stdout), policy(alone=True), only="policy") == expected


def test_a_format_that_keeps_each_call_with_its_result_cannot_show_an_overlap():
    parts = [
        {"type": "tool-pay", "toolCallId": id, "state": "output-available", "input": {}, "output": 1} for id in "ab"
    ]
    log = [{"role": "user", "parts": [{"type": "text", "text": "Pay."}]}, {"role": "assistant", "parts": parts}]
    assert grade(log, policy(alone=True), only="policy") == UNKNOWN


def test_a_rule_may_be_only_a_warning():
    report = check(run(call("pay")), policy(must="false", severity="warning"), only="policy")
    assert (report.passed, [each.severity for each in report.runs[0].findings]) == (True, ["warning"])


def test_require_goes_by_succeeds():
    contract = 'allow: {tools: "*"}\nsucceeds: {review: result.score > 3}\nrequire: [{call: review, before: pay}]'
    found = [
        grade(run(call("review", result=each), call("pay")), contract) for each in ({"score": 4}, {"score": 2}, {})
    ]
    assert found == [[], ["MISSING_ACTION"], ["MISSING_ACTION?"]]


@pytest.mark.parametrize(
    ("must", "said"),
    [
        ("args.items.all(item, item.price < 2)", "args.items[1].price is 2.5."),
        ("cel.bind(due, sum(args.items.map(item, item.price)), due < args.most)", "due is 3.5. args.most is 3."),
        ("size(args.items) == 1", "args.items has size 2."),
        ("args.items.exists(item, item.price > 9)", "args.items[*].price is 1, 2.5."),
        ('calls.exists(c, c.tool == "quote")', "There is no earlier call of quote."),
    ],
)
def test_a_finding_shows_the_item_or_the_sum_that_broke_the_rule(must, said):
    assert detail(call("pay", most=3, items=[{"price": 1}, {"price": 2.5}]), contract=policy(must=must)) == said


def test_a_tool_cannot_pass_for_the_user_by_its_name():
    assert codes(call("user", result=IBAN), call("pay", to=IBAN), contract=KNOWN_PAYEE) == FAIL


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "b", "tool"]), inner),
    max_leaves=8,
)
_READING = [
    "args.a.all(x, x.a == args.b.a)",
    "args.a.filter(x, has(x.b))[0].a == seen.a",
    "size(args.a) > size(seen)",
    '"a" in seen || args.b in args.a',
    "seen[args.b].a == 1",
    "args.a.exists(k, args.a[k] == seen.b)",
    "args.a.map(x, x.b) == seen",
    "cel.bind(x, args.a, x.?b.orValue(seen) == x.a)",
    "args.b in seen",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(_READING), _JSON, _JSON, _JSON.filter(lambda value: not isinstance(value, str | None)))
def test_cutting_values_down_to_what_a_rule_reads_changes_no_verdict(must, a, b, seen):
    def verdict(expression):
        contract = policy({"seen": {"from": "look"}}, {"look": "true"}, must=expression)
        return codes(call("look", result=seen), call("pay", a=a, b=b), contract=contract)

    # A value that is put in a list is handed over whole.
    assert verdict(must) == verdict(must.replace("args", "[args][0]").replace("seen", "[seen][0]"))


_KEYS = st.sampled_from([1, 1.0, "1", True, None, "a\0", [1], 2**63, 2**63 + 1, 2.5])
_HOLDERS = st.fixed_dictionaries({}, optional={"id": _KEYS, "n": st.integers(0, 2)})
_JOINS = [
    'calls.exists(c, c.tool == "look" && c.result.id == args.id && c.result.n > 0)',
    "calls.all(c, args.id != c.result.id || c.ok)",
    "calls.filter(c, c.result.id == args.id).map(c, c.result.n) == [1, 2]",
    "calls.exists_one(c, c.result.id == args.id) && size(calls) > 1",
    "calls.exists(c, c.result.id == args.id) && calls.exists(c, c.result.n == args.n)",
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(_JOINS), st.lists(st.tuples(st.sampled_from(["look", "pay"]), _HOLDERS, _HOLDERS), max_size=5))
def test_an_index_of_calls_changes_no_verdict(must, steps):
    def verdicts(expression):
        events = [call(tool, result=result, **arguments) for tool, arguments, result in steps]
        findings = check(run(user("Hi."), *events), policy(must=expression), only="policy").findings
        return [(each.step, each.verdict) for each in findings]

    assert verdicts(must) == verdicts(must.replace("args", "[args][0]"))


def test_a_loop_over_records_sees_each_as_it_last_was():
    contract = policy({"order": {"from": "get_order", "key": "order_id"}}, must="order.all(id, order[id].status == 1)")
    lost, failed = (call("get_order", ending, result=None, order_id=7) for ending in ("unknown", "error"))
    lookups = [order(0, id=7), failed, order(1, id="7"), lost, order(1, id=7.0), order(0)]
    log = run(*(event for lookup in lookups for event in (lookup, call("pay"))))
    found = {each.step: each.verdict for each in check(log, contract, only="policy").findings}
    assert found == {2: "fail", 4: "fail", 8: "unknown", 12: "fail"}


@pytest.mark.parametrize(
    ("rule", "first_unknown"),
    [
        ({"must": "size(calls) < 99"}, 7),
        ({"when": "size(calls) < 99", "must": "true"}, None),
        ({"when": "args.n > 5", "must": "size(calls) < 99"}, 10),
        ({"must": "!calls.exists(c, c.args.n == args.n)"}, None),
    ],
)
def test_the_work_of_loops_is_bounded_in_a_run_and_the_guard_agrees(monkeypatch, rule, first_unknown):
    monkeypatch.setattr("remit.rules.policy.variables._MOST_TURNS_A_RUN", 40)
    events, contract = [call("pay", n=n) for n in range(1, 13)], policy(**rule)
    findings = check(run(*events), contract, only="policy").findings
    assert [each.step for each in findings] == list(range(first_unknown or 13, 13))
    assert all(each.verdict == "unknown" and "narrow it with `when`" in each.detail for each in findings)
    guard = remit.Guard(json.loads(contract))
    stopped = [n for n in range(2, 13) if not guard.check(run(*events[: n - 1]), "pay", {"n": n})]
    assert stopped == [each.step for each in findings]


def test_a_misspelt_tool_does_not_switch_a_rule_off():
    contract = policy(call="cancel_ordr", must="false")
    assert codes(CANCEL, contract=contract) == ["OUT_OF_SCOPE?"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("must: ordr[args.id].open", "unknown name `ordr`\n  help: did you mean `order`?"),
        ("must: args.status == open", "unknown name `open`\n  help: put quotes around text"),
        ("must: size(source(args.id)) > 0", "unknown function `source`\n  help: did you mean `sources`?"),
        ("must: args.a and args.b", "help: CEL has `&&`"),
        ("must: args.a = 1", "help: compare with `==`"),
        ("must: args.a >", "invalid expression"),
        ("must: size(args.a)", "type int, not true or false"),
        ("must: args.a.matches('(')", "invalid pattern"),
        ("must: calls.exists(c, c.name == 'a')", "a call has no field `name`"),
        ("must: [args.a, args.b]", "must be one expression"),
        ("must: !has(args.a)", "put quotes around"),
        ("must: '" + "(" * 99 + "true" + ")" * 99 + "'", "recursion limit"),
        ("never_after: []", "`never_after` is empty"),
        ("mst: args.a", "did you mean `must`?"),
    ],
)
def test_a_bad_rule_stops_at_loading_with_its_line(line, message):
    text = f"records: {{order: {{from: get_order}}}}\npolicy:\n  - name: a\n    call: pay\n    {line}\n"
    with pytest.raises(remit.InputError) as raised:
        remit.load_contract(write("remit.yaml", text))
    assert str(raised.value).startswith("remit.yaml:5: ")
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("policy: [{name: a, call: pay}]", "demands nothing"),
        ("policy: [{name: a, call: pay, must: true}, {name: a, call: pay, must: true}]", "two rules are called `a`"),
        ("policy: [{name: a, call: pay, must: true, same: id}]", "`same` needs"),
        ("records: {args: {from: a}}", "already has a meaning"),
        ("records: {gift-card: {from: a}}", "cannot name a record"),
        ("succeeds: {a: reslt.ok}", "did you mean `result`?"),
    ],
)
def test_bad_entries(text, message):
    with pytest.raises(remit.InputError) as raised:
        remit.load_contract(write("remit.yaml", text))
    assert message in str(raised.value)


def test_a_rule_may_use_the_records_of_the_file_that_extends_it():
    write("rules.yaml", "policy: [{name: a, call: pay, must: bill.due}]")
    contract = "extends: rules.yaml\nrecords: {bill: {from: get_bill}}"
    assert codes(call("get_bill", result={"due": False}), call("pay"), contract=contract) == FAIL


def test_a_contract_that_has_been_used_can_be_sent_to_a_worker():
    contract, log = remit.load_contract(write("remit.yaml", SHOP)), run(VERIFIED, order("shipped"), CANCEL)
    before = remit.check(log, contract, only="policy").findings
    assert remit.check(log, pickle.loads(pickle.dumps(contract)), only="policy").findings == before != []


def test_the_command_fails_and_masks_a_secret_among_the_values():
    secret = "ghp_" + "a1B2c3D4e5" * 3 + "a1B2c3"
    write("remit.yaml", policy(must='args.token == "none"'))
    done = cli("check", write("run.json", run(call("pay", token=secret))), "--only", "policy")
    assert (done.returncode, "POLICY_VIOLATION" in done.stdout, secret in done.stdout) == (1, True, False)


_STEPS = st.one_of(
    st.builds(
        order, st.sampled_from(["open", "shipped"]), st.sampled_from(["C-1", "C-2"]), st.sampled_from(["O-1", "O-2"])
    ),
    st.sampled_from([VERIFIED, CANCEL | {"outcome": "error"}]),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(_STEPS, max_size=8), st.integers(0, 8))
def test_later_steps_change_no_verdict_and_a_lost_result_settles_none(events, at):
    def verdicts(steps):
        return {each.step: each.verdict for each in check(run(user("Hi"), *steps), SHOP, only="policy").findings}

    whole = verdicts(events)
    assert verdicts(events[:at]) == {step: verdict for step, verdict in whole.items() if step <= at + 1}
    lost = verdicts([each | {"result": None} if index == at else each for index, each in enumerate(events)])
    assert all(lost.get(step) in (whole.get(step), "unknown") for step in range(1, 11))
