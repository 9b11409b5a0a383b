"""The fast path for plain chat reads what the full reader does."""

from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st
from support.builders import calling, json_lines, message, tool_call, tool_result, write

import remit
from remit.readers import read_runs
from remit.readers.messages.fast_chat import fast_chat_events

TIDY = [
    message("system", "Be brief."),
    message("user", "Refund it."),
    calling(tool_call("a", "1", n=1), tool_call("b", "2"), text="One moment."),
    tool_result("2", "Error: no"),
    message("tool", "done", tool_call_id="1", name="a"),
    message("assistant", "Done.", refusal=None, annotations=[], reasoning_content="Hm."),
]
VALUES = {
    "role": ["user", "assistant", "tool", "system", "developer", "User", "function"],
    "content": [
        "",
        None,
        "Tool execution denied.",
        '{"error": 1}',
        [{"type": "text", "text": "Hi."}],
        3,
        "Observation: 1",
        "<tool_call>{}",
    ],
    "tool_call_id": ["1", "2", "3", "", None, 1],
    "name": ["a", "b", "", None],
    "refusal": ["No."],
    "tool_uses": [[{}]],
    "function_call": [{"name": "c"}],
    "tool_calls": [
        [],
        *([tool_call(tool, id)] for tool in ("a", "") for id in ("1", "3", "", None)),
        *([{"id": "4", "function": {"name": "c", "arguments": each}}] for each in ("", "{", "[]", None, {"n": 1})),
        [{**tool_call("c", "5"), "args": {}}],
    ],
}
CHANGES = st.tuples(st.integers(0, 5), st.sampled_from([{key: each} for key in VALUES for each in VALUES[key]]))
BESIDE = [
    {},
    {"id": 7},
    {"id": "r", "model": "m", "metadata": {}},
    {"system": "Obey.", "model": "m", "created": 9},
    {"tool_calls": [1]},
    {"id": []},
    {"metadata": {"raw": tool_call("d")}},
    {"response": "Bye."},
    {"steps": [tool_call("a", "1", n=1)]},
]


def read(log):
    return [str(item) for item in read_runs(log)]


def test_the_shortcut_is_taken():
    assert len(fast_chat_events(TIDY, 1, 100)) == 6
    assert fast_chat_events(TIDY, 1, 5) is None


@settings(max_examples=600)
@given(st.lists(CHANGES, max_size=2), st.lists(st.sampled_from(TIDY), max_size=2), st.sampled_from(BESIDE))
def test_it_changes_nothing(changes, more, beside):
    messages = [*TIDY, *more]
    for index, change in changes:
        messages[index] = {**messages[index], **change}
    log = write("log.json", json_lines({"messages": messages, **beside}))
    with (
        patch("remit.readers.messages.conversation.fast_chat_events", return_value=None),
        patch("remit.readers.files.fast_chat_run", return_value=None),
    ):
        in_full = read(log)
    assert read(log) == in_full


CONTRACTS = [
    {"allow": {"tools": ["*"]}},
    {"allow": {"tools": ["a"]}, "ask": {"tools": ["b"]}},
    {"allow": {"tools": ["*"]}, "deny": {"tools": ["c", "B"]}},
    {"allow": {"tools": ["b", {"a": {"n": {"max": 0}}}]}},
    {"allow": {"tools": ["*"]}, "report": {"tools": [{"a": {"N": {"min": 0}}}]}},
    {"allow": {"tools": ["*"]}, "require": [{"call": "b"}]},
]


@settings(max_examples=600)
@given(st.lists(CHANGES, max_size=2), st.lists(st.sampled_from(TIDY), max_size=2), st.sampled_from(CONTRACTS))
def test_scope_alone_reads_less_and_finds_the_same(changes, more, contract):
    messages = [*TIDY, *more]
    for index, change in changes:
        messages[index] = {**messages[index], **change}
    log = write("log.json", json_lines({"messages": messages}))
    with patch("remit.audit.parallel.dispatch.settled_tools", return_value=None):
        in_full = remit.check(log, contract, only="scope")
    report = remit.check(log, contract, only="scope")
    assert (report.runs, list(map(str, report.errors))) == (in_full.runs, list(map(str, in_full.errors)))
