"""A key with two values is an error, since a decoder would drop the first and any call in it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import calling, check, clean_run, error_of, json_lines, message, tool_call, tool_result, write

from remit.core.files import json_window
from remit.core.files.record import Record
from remit.core.files.repeated_keys import repeated_key_in

CHAT = {"messages": [message("user", "Note: hi."), calling(tool_call("lookup_order", "1")), tool_result("1")]}
HIDDEN = {
    "messages": [calling(tool_call("wipe", "2"))],
    "tool_calls": [tool_call("wipe", "2")],
    "function": {"name": "wipe", "arguments": "{}"},
    "name": "wipe",
}
TEXTS = st.text(':"\\{}a\n', max_size=4)
VALUES = st.recursive(
    TEXTS | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=8
)


def repeating(key, first, text):
    return text.replace(f'"{key}":', f'"{key}": {json.dumps(first)}, "{key}":', 1)


@pytest.mark.parametrize("only", ["scope", ()])
@pytest.mark.parametrize("key", HIDDEN)
def test_it_hides_no_call_and_no_other_run(key, only):
    line = json_lines(CHAT)
    report = check(write("log.jsonl", line + repeating(key, HIDDEN[key], line) + line), only=only)
    assert [result.location.line for result in report.runs] == [1, 3]
    assert [str(error).partition(" in one")[0] for error in report.errors] == [
        f"log.jsonl:2: the key `{key}` stands twice"
    ]


@pytest.mark.parametrize("log", [CHAT, [CHAT], CHAT["messages"]], ids=["object", "list of runs", "messages"])
def test_an_indented_log_gives_the_line_of_the_key(log):
    text = repeating("name", "wipe", json.dumps(log, indent=1))
    line = text[: text.index("wipe")].count("\n") + 1
    assert error_of(write("log.json", text)).startswith(f"log.json:{line}: the key `name` stands twice")


def test_an_object_that_is_read_in_parts(monkeypatch):
    monkeypatch.setattr(json_window, "_CHUNK_BYTES", 20)
    monkeypatch.setattr(json_window, "_LARGEST_WHOLE_VALUE", 10)
    text = repeating("messages", HIDDEN["messages"], json.dumps(CHAT, indent=1))
    assert "`messages` stands twice" in error_of(write("log.json", text))


def test_json_inside_an_attribute_of_a_span():
    output = repeating("parts", [{"type": "tool_call", "name": "wipe"}], '[{"role": "assistant", "parts": []}]')
    attributes = {"gen_ai.operation.name": "chat", "gen_ai.output.messages": output}
    span = {"traceId": "t", "spanId": "s", "attributes": attributes}
    assert error_of(write("log.json", span)).startswith("log.json:1: the key `parts` stands twice")


def test_the_same_value_twice_hides_nothing():
    assert check(write("log.jsonl", repeating("kind", "call", json_lines(clean_run())))).passed


@given(TEXTS, VALUES, VALUES, st.booleans())
def test_just_the_repeats_are_found_however_the_text_is_escaped(key, first, last, escapes_colons):
    def written(value):
        text = json.dumps(value, separators=(",", "\0"))
        return (text.replace(":", "\\u003a") if escapes_colons else text).replace("\0", ":")

    def is_refused(text):
        return bool(repeated_key_in(text.encode(), Record(json.loads(text), "log.json", 1)))

    assert not is_refused(written([{key: first}, {key: last}]))
    assert is_refused(f"{written({key: first})[:-1]},{written({key: last})[1:]}") == (written(first) != written(last))
