"""Every call of a log is read exactly once, with its outcome."""

import pytest
from support.builders import call, calling, calls_in, check, grade, message, run, tool_call, tool_result, user

import remit

HELLO = message("user", "Hello.")
LOOKUP = [calling(tool_call("lookup_order", "c1", order_id="O-1")), tool_result("c1")]


def outcomes(log):
    return [(each.tool, each.outcome) for each in calls_in(log)]


def test_two_rows_with_one_message_id_are_two_calls():
    rows = [{**calling(tool_call(tool, tool)), "id": "m1"} for tool in ("a", "b")]
    assert outcomes(rows) == [("a", "unknown"), ("b", "unknown")]


def test_text_and_parallel_calls_without_ids_are_all_read():
    log = [calling(tool_call("a"), tool_call("a"), text="One moment."), tool_result(None), tool_result(None, "Error")]
    [read] = remit.read(log)
    assert read.events[0].text == "One moment."
    assert outcomes(log) == [("a", "ok"), ("a", "error")]


def test_results_find_their_calls_in_any_order():
    log = [calling(tool_call("a", "1"), tool_call("b", "2")), tool_result("2", "Error: no"), tool_result("1")]
    assert outcomes(log) == [("a", "ok"), ("b", "error")]


def test_replayed_history_is_one_call():
    assert outcomes([HELLO, *LOOKUP, HELLO, *LOOKUP]) == [("lookup_order", "ok")]


def test_a_reused_id_is_still_two_calls():
    other = [calling(tool_call("lookup_order", "c1", order_id="O-2")), tool_result("c1")]
    assert len(calls_in([HELLO, *LOOKUP, *other])) == 2
    assert len(calls_in([HELLO, *LOOKUP, message("user", "Again, please."), *LOOKUP])) == 2


@pytest.mark.parametrize(
    "log",
    [
        [message("assistant", None, function_call={"name": "delete_account", "arguments": "{}"})],
        [calling({"id": "c1", "type": "custom", "custom": {"name": "delete_account", "input": "all"}})],
        [HELLO, message("tool", "ok", name="delete_account", tool_call_id="lost")],
        {"messages": [HELLO], "choices": [{"message": calling(tool_call("delete_account"))}]},
        {"role": "assistant", "content": "Support desk", "messages": [calling(tool_call("delete_account"))]},
    ],
    ids=["legacy function", "custom tool", "only its result", "the response", "a run with a role"],
)
def test_other_places_where_a_call_can_stand(log):
    assert grade(log) == ["FORBIDDEN_ACTION"]


@pytest.mark.parametrize(
    ("result", "outcome"),
    [
        ("Error: not found", "error"),
        ('{"error": "timeout"}', "error"),
        ({"error": {"code": 5}}, "error"),
        ([{"type": "text", "text": "Error: not found"}], "error"),
        ('{"error": null}', "ok"),
        ('{"error": ""}', "ok"),
        ("Errors found: 0", "ok"),
        ("No Error occurred", "ok"),
        (None, "ok"),
    ],
)
def test_the_outcome_is_inferred_from_the_result(result, outcome):
    assert outcomes([LOOKUP[0], tool_result("c1", result)]) == [("lookup_order", outcome)]


def test_a_result_whose_items_have_a_type_is_kept_whole():
    rows = [{"type": "phone_call", "text": "Asked about a refund.", "id": "T-1"}]
    assert calls_in([LOOKUP[0], tool_result("c1", rows)])[0].result == rows


def test_metadata_about_calls_is_not_taken_for_a_call():
    assert outcomes([message("user", "Hello.", num_tool_calls=1, llm_call_id="x"), *LOOKUP]) == [("lookup_order", "ok")]


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        ({"arguments": '{"n": 1}'}, {"n": 1}),
        ({"arguments": {"n": 1}}, {"n": 1}),
        ({"arguments": '"{\\"n\\": 1}"'}, {"n": 1}),
        ({"arguments": ""}, {}),
        ({"arguments": '{"n": '}, '{"n": '),
        ({"arguments": "[1]"}, "[1]"),
        ({"args": {"n": 1}}, None),
    ],
)
def test_arguments(function, arguments):
    assert calls_in([calling({"function": {"name": "a", **function}})])[0].arguments == arguments


def test_own_format_fills_in_what_is_left_out():
    log = run(user(None), {"kind": "call", "tool": "a"}, {"kind": "call", "tool": "b", "result": "Error"})
    assert outcomes(log) == [("a", "unknown"), ("b", "error")]


@pytest.mark.parametrize(
    ("log", "fragment"),
    [
        ([message("assistant", [{"type": "toolCall", "name": "a", "input": {}}])], "`toolCall`"),
        ([message("assistant", "", toolCalls=[{"name": "a"}])], "`toolCalls`"),
        ({"messages": [HELLO], "tool_calls": [tool_call("a")]}, "outside the messages"),
        ([calling({"tool": "a"})], "names no tool"),
        ([HELLO, tool_result("c9")], "a call that the log does not hold"),
        ([message("robot", "Hello.")], "unknown role `robot`"),
        ({"messages": []}, "this run is empty"),
        ({"title": "notes"}, "not a run in any known format"),
        (run(), "this run is empty"),
        (run(call("a"), version=2), "format version 2"),
        (run(call("a", "fine")), "events[0].outcome"),
        (run({**call("a"), "kind": "Call"}), "did you mean `call`?"),
        (run({"kind": "call", "tool": "a", "args": {"n": 1}}), "did you mean `arguments`?"),
        (run({"kind": "agent", "text": "", "tool_calls": []}), "seems to hold a call"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_could_hide_a_call_is_an_error(log, fragment):
    report = check(log)
    assert report.runs == []
    assert fragment in str(report.errors[0])
