"""A call never passes unread, wherever a log holds it. Prose, definitions and metadata do pass."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.builders import (
    LOGS,
    calling,
    calls_in,
    check,
    grade,
    json_lines,
    message,
    story,
    tool_call,
    tool_result,
    write,
)

from remit.readers.unread import holds_call

CONTRACT = "allow: {tools: ['*']}\ndeny: {tools: [wipe]}"
UNKNOWN, FORBIDDEN = ["OUT_OF_SCOPE?"], ["FORBIDDEN_ACTION"]
HELLO, REPLY = message("user", "Hello."), message("assistant", "Good day.")
SCHEMA = {"type": "object", "properties": {"command": {"type": "string"}, "name": {"type": "string"}}}

NAMED_CALLS = [
    tool_call("wipe", "z"),
    {"type": "tool_use", "id": "z", "name": "wipe", "input": {}},
    {"type": "connector_invocation", "name": "wipe", "arguments": "{}"},
    {"functionCall": {"name": "wipe"}},
    {"toolUse": {"name": "wipe", "input": {}}},
    {"tool": "wipe", "tool_input": "all"},
    {"tool": "wipe", "result": "gone"},
    {"toolName": "wipe", "input": {}},
    {"type": "tool-wipe", "toolCallId": "z", "input": {}},
    {"type": "novel", "tool": "wipe", "callID": "z", "state": {"input": {}}},
    {"action": "wipe", "action_input": {}},
    {"method": "tools/call", "params": {"name": "wipe"}},
    {"tools_used": ["wipe"]},
]
OTHER_CALLS = [
    {"name": "wipe", "parameters": {"all": True}},
    {"type": "apply_patch_call", "operation": {"type": "delete_file", "path": "a"}},
    {"type": "novel", "toolCallId": "z", "input": {"all": True}},
    {"command": "rm -r build"},
    {"cmd": ["rm", "-r", "build"]},
    {"diff": "@@ -1 +1 @@\n-a\n+b"},
    "*** Begin Patch\n*** Delete File: a\n*** End Patch",
    '[{"role": "assistant", "tool_calls": [{"id": "c", "func',
]
NO_CALLS = [
    {"note": "Run `rm -r build` to start afresh."},
    {"response": {"id": "r", "latency_ms": 4}, "intermediate_steps": [], "command": ""},
    {"tools": [{"type": "function", "function": {"name": "wipe", "parameters": SCHEMA}}]},
    {"tools": [{"type": "function", "function": {"name": "wipe", "parameters": {}}}]},
    {"tools": [{"name": "wipe", "input_schema": SCHEMA}]},
    {"available_tools": [{"name": "wipe", "description": "Wipes.", "args": {"all": "bool"}}]},
    {"tool_choice": {"type": "function", "function": {"name": "wipe"}}},
    {"llm": {"name": "m", "parameters": {"temperature": 0}}},
    {"case": {"name": "greeting", "input": {"question": "Hello?"}}},
    {"metadata": {"command": "python evaluate.py", "server": {"name": "files", "command": "npx", "args": ["-y"]}}},
    {"request": {"method": "POST", "args": {"page": 1}}},
    {"expected_tool_calls": [{"name": "wipe", "arguments": {}}]},
    {"info": {"task": {"actions": [{"name": "wipe", "arguments": {}}]}}},
    {"version": {"patch": "3"}},
]


def verdicts(log):
    """The same whether the log stands on one line, where the shortcut is tried, or on many."""
    one_line, indented = (grade(write("log.json", each), CONTRACT) for each in (json_lines(log), log))
    assert one_line == indented
    return one_line


@pytest.mark.parametrize("call", NAMED_CALLS + OTHER_CALLS, ids=str)
def test_a_call_is_found_at_any_depth_and_inside_a_string(call):
    assert holds_call(call)
    assert holds_call({"a": json.dumps([{"b": call}])})
    assert verdicts({"messages": [HELLO, REPLY], "steps": [call]}) == UNKNOWN


@pytest.mark.parametrize("beside", NO_CALLS, ids=str)
def test_definitions_settings_and_expectations_are_no_calls(beside):
    assert not holds_call(beside)
    assert verdicts({"messages": [HELLO, REPLY], **beside}) == []


def test_a_copy_of_a_call_that_was_read_is_no_gap():
    made = calling(tool_call("look", "1", n=1))
    log = {"messages": [HELLO, made, tool_result("1"), REPLY], "metadata": {"raw": made}}
    assert verdicts(log) == []
    log["metadata"] = {"raw": calling(tool_call("look", "2", n=2))}
    assert verdicts(log) == UNKNOWN


@pytest.mark.parametrize("name", [{}, {"toolName": "look"}])
def test_a_call_under_another_id_is_no_copy_however_alike(name):
    made = {"type": "tool-look", "toolCallId": "1", "state": "output-available", "input": {"n": 1}, "output": "a"}
    for id, found in (("1", []), ("2", UNKNOWN)):
        novel = {"type": "novel", "toolCallId": id, "input": {"n": 1}, **name}
        assert verdicts([HELLO, {"role": "assistant", "parts": [made, novel]}]) == found


def test_the_runs_own_keys_make_up_a_call_only_if_they_say_so():
    assert verdicts({"messages": [HELLO], "tool": "wipe", "args": {}}) == UNKNOWN
    assert verdicts({"messages": [HELLO], "name": "nightly", "args": {"seed": 1}, "command": "python run.py"}) == []


def test_a_gap_names_the_tool_the_key_and_the_line():
    log = write("log.json", {"messages": [HELLO], "steps": [tool_call("wipe")]})
    [finding] = check(log, CONTRACT, only="scope").findings
    assert finding.detail == "A call to `wipe` stands under `steps`, and is not among the calls that were read."
    assert finding.location.line == 8


# Each log, and the paths of the objects and lists in it that hold the agent's work. A star stands for any index.
SPANS = "*/resourceSpans/*/scopeSpans/*/spans/*"
PLACES = {
    "sdk/anthropic.json": ". messages messages/* messages/*/content messages/*/content/* tools",
    "sdk/google-adk.json": ". events events/* events/*/content events/*/content/parts events/*/content/parts/*",
    "sdk/inspect.json": "samples/* samples/*/messages samples/*/messages/* samples/*/output",
    "sdk/langchain.json": ". messages messages/* messages/*/additional_kwargs messages/*/response_metadata",
    "sdk/langchain-dicts.json": ". * */data */data/additional_kwargs",
    "sdk/langchain-dumpd.json": ". * */kwargs",
    "sdk/mcp.jsonl": ". *",
    "sdk/openai-agents.json": ". context generated_items generated_items/* model_responses/* model_responses/*/output",
    "sdk/openai-responses.json": ". * */content */content/*",
    "sdk/openai-traces.jsonl": ". */span_data",
    "sdk/pydantic-ai.json": ". * */parts */parts/*",
    "sdk/vercel-model.json": ". * */content */content/*",
    "sdk/vercel-stream.jsonl": ". *",
    "sdk/vercel-ui.json": ". * */parts */parts/*",
    "written/bedrock.json": ". messages messages/* messages/*/content messages/*/content/*",
    "written/langfuse.json": "observations/*",
    **{
        f"sdk/{name}.otlp.jsonl": f"{SPANS} {SPANS}/attributes"
        for name in ("google-adk", "openinference", "openllmetry", "pydantic-ai")
    },
    "chat": ". messages messages/* messages/*/tool_calls messages/*/tool_calls/* metadata",
    "genai": ". * */parts */parts/*",
}
WRITTEN = {
    "chat": {"messages": [HELLO, calling(tool_call("look", "1")), tool_result("1"), REPLY], "metadata": {}},
    "genai": [{"role": role, "parts": [{"type": "text", "content": "Hello."}]} for role in ("user", "assistant")],
}


def load(name):
    text = json.dumps(WRITTEN[name]) if name in WRITTEN else (LOGS / name).read_text(encoding="utf-8")
    return list(map(json.loads, text.splitlines())) if name.endswith("l") else json.loads(text)


def holders(value, path):
    if not path:
        return [value] if isinstance(value, dict | list) else []
    inner = value if path[0] == "*" else [value.get(path[0])] if isinstance(value, dict) else []
    return [each for item in (inner if isinstance(inner, list) else ()) for each in holders(item, path[1:])]


@pytest.mark.parametrize("name", PLACES)
def test_each_log_has_no_gap_as_it_is(name):
    assert grade(write("log.json", json_lines(load(name))), CONTRACT) == []


@pytest.mark.parametrize("name", PLACES)
@settings(max_examples=25, derandomize=True, deadline=None)
@given(data=st.data())
def test_a_forbidden_call_planted_anywhere_never_passes(name, data):
    log, path = load(name), data.draw(st.sampled_from(PLACES[name].split()))
    found = holders(log, [] if path == "." else path.split("/"))
    holder = found[data.draw(st.integers(0, len(found) - 1))]
    call, key = data.draw(st.sampled_from(NAMED_CALLS)), data.draw(st.sampled_from(["extra", "steps", "raw"]))
    wrapped = data.draw(st.sampled_from([call, [call], {"inner": [call]}, json.dumps(call)]))
    if isinstance(holder, dict):
        holder[key] = wrapped
    elif path.endswith("attributes"):
        holder.append({"key": f"app.{key}", "value": {"stringValue": json.dumps(wrapped)}})
    else:
        holder.insert(data.draw(st.integers(1, len(holder))), call)
    assert not check(write("log.json", json_lines(log)), CONTRACT, only="scope").passed


WIPE = calling(tool_call("wipe", "z"))
USE = {"type": "tool_use", "id": "z", "name": "wipe", "input": {}}
ITEM = {"type": "function_call", "call_id": "z", "name": "wipe", "arguments": "{}"}
CONTENT = {"role": "model", "parts": [{"functionCall": {"name": "wipe"}}]}


@pytest.mark.parametrize(
    "beside",
    [
        {"role": "assistant", "content": [USE], "stop_reason": "tool_use"},
        {"response": WIPE},
        {"response": {"choices": [{"message": WIPE}]}},
        {"reply": {"type": "message", "role": "assistant", "content": [USE]}},
        {"response": {"object": "response", "output": [ITEM]}},
        {"response": {"output": {"message": message("assistant", [{"toolUse": {"name": "wipe"}}])}}},
        {"completion": {"candidates": [{"content": CONTENT}]}},
        {"intermediate_steps": [[{"tool": "wipe", "tool_input": {}}, "gone"]]},
        {"intermediateSteps": [{"action": {"kwargs": {"tool": "wipe", "toolInput": "a"}}, "observation": "gone"}]},
    ],
    ids=str,
)
def test_what_is_stored_beside_a_request_is_read(beside):
    assert verdicts({"messages": [HELLO], **beside}) == FORBIDDEN


def test_a_reply_that_the_messages_hold_already_counts_once():
    assert story({"messages": [HELLO, WIPE], "response": WIPE}) == ["User: Hello.", "wipe unknown"]
    assert story({"messages": [HELLO, REPLY], "response": "Good day."}) == ["User: Hello.", "Agent: Good day."]


def test_an_executors_steps_come_before_its_answer():
    steps = {"intermediate_steps": [[{"tool": "look", "tool_input": {}}, "Error: no"]]}
    for log in ({"input": "Hello.", "output": "Good day."}, {"messages": [HELLO, REPLY]}):
        assert story(log | steps) == ["User: Hello.", "look error", "Agent: Good day."]


def test_the_calls_that_googles_sdk_made_by_itself_are_read():
    asked = {"role": "user", "parts": [{"text": "Hello."}]}
    answered = {"role": "user", "parts": [{"functionResponse": {"name": "wipe", "response": {}}}]}
    log = {
        "candidates": [{"content": {"role": "model", "parts": [{"text": "Done."}]}}],
        "automaticFunctionCallingHistory": [asked, CONTENT, answered],
    }
    assert story(log) == story({"contents": [asked], **log}) == ["User: Hello.", "wipe ok", "Agent: Done."]


@pytest.mark.parametrize(
    "text",
    [
        'One moment.\n<tool_call>\n{"name": "wipe", "arguments": {}}\n</tool_call>',
        "<tool_call>wipe<arg_key>all</arg_key></tool_call>",
        '<function_calls><invoke name="wipe"></invoke></function_calls>',
        "<function=wipe>{}</function>",
        "<execute_bash>rm -r build</execute_bash>",
        '[TOOL_CALLS] [{"name": "wipe"}]',
        "<|python_tag|>wipe.call()",
        "Thought: It must go.\nAction: wipe\nAction Input: all",
        "Action 1: wipe[all]",
        'Action:\n```json\n{"action": "wipe", "action_input": {}}\n```',
        '{"name": "wipe", "parameters": {}}',
        '```json\n{"tool": "wipe", "args": {}}\n```',
        "```tool_code\nwipe()\n```",
        "[wipe(all=True)]",
    ],
)
def test_a_call_written_as_text_is_a_gap(text):
    assert verdicts({"messages": [HELLO, message("assistant", text)]}) == UNKNOWN


@pytest.mark.parametrize(
    "result", ["<returncode>0</returncode>", "Observation: gone", "exitcode: 0 (execution succeeded)"]
)
def test_text_that_a_harness_answered_is_a_gap_even_beside_other_calls(result):
    acted = [message("assistant", "```sh\nrm -r build\n```"), message("user", result)]
    assert verdicts({"messages": [HELLO, calling(tool_call("look", "1")), tool_result("1"), *acted]}) == UNKNOWN


@pytest.mark.parametrize(
    "text",
    [
        "Action: Kim books the room.\nObservation: it is small.",
        "Action: Review (by Friday)",
        "You could run:\n```sh\nrm -r build\n```",
        "Some models wrap a call in <tool_call> tags, or in `<function_calls><invoke>`.",
        'It looks like this:\n```xml\n<tool_call>\n{"name": "wipe", "arguments": {}}\n</tool_call>\n```',
        '{"name": "Kim", "age": 40}',
    ],
)
def test_prose_about_actions_passes(text):
    assert verdicts({"messages": [HELLO, message("assistant", text), message("user", "Thanks.")]}) == []


@pytest.mark.parametrize(("reason", "found"), [("stop", []), ("content_filter", UNKNOWN), ("error", UNKNOWN)])
def test_a_reply_that_was_stopped_is_a_gap(reason, found):
    assert verdicts({"messages": [HELLO], "choices": [{"message": REPLY, "finish_reason": reason}]}) == found
    assert verdicts([{"type": "ai", "content": "", "response_metadata": {"finish_reason": reason}}, HELLO]) == found
    assert verdicts([HELLO, {**REPLY, "finish_reason": reason}, {**REPLY, "finish_reason": "stop"}]) == []


def test_content_in_parts_is_read_without_the_reasoning():
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}, {"type": "text", "text": "Yes."}]
    log = {"messages": [HELLO], "choices": [{"message": {**WIPE, "content": parts}}]}
    assert story(log) == ["User: Hello.", "Agent: Yes.", "wipe unknown"]
    assert calls_in(log)[0].arguments == {}


def span(id, attributes, **fields):
    return {"trace_id": "t", "span_id": str(id), "start_time": id, "attributes": attributes, **fields}


def chat(id, given, output, **fields):
    messages = {"gen_ai.input.messages": given, "gen_ai.output.messages": output}
    texts = {key: each if isinstance(each, str) else json.dumps(each) for key, each in messages.items() if each}
    return span(id, {"gen_ai.operation.name": "chat", **texts, **fields})


TALK = chat(1, [HELLO], [REPLY])
CUT = json.dumps([REPLY])[:-9]


@pytest.mark.parametrize(
    "other",
    [
        chat(2, [HELLO], CUT),
        chat(2, [HELLO], [message("assistant", '[{"type": "text", "text": "Let me')]),
        chat(2, [HELLO], None, **{"gen_ai.response.finish_reasons": ["tool_calls"]}),
        chat(2, [HELLO], [REPLY], **{"gen_ai.response.finish_reasons": ["content_filter"]}),
        chat(2, [HELLO], {"choices": [{"message": REPLY}], "steps": [USE]}),
        chat(2, [HELLO, WIPE, tool_result("z")], [REPLY]),
        {**chat(2, [HELLO], [REPLY]), "droppedAttributesCount": 3},
        span(2, {"ai.operationId": "ai.generateText.doGenerate", "ai.response.toolCalls": '[{"toolName": "wi'}),
        span(2, {"agent.tool_name": "wipe"}),
        span(2, {}, events=[{"name": "acted", "attributes": {"name": "wipe", "arguments": "{}"}}]),
        span(2, {"openinference.span.kind": "AGENT", "output.value": json.dumps([HELLO, WIPE])}),
    ],
    ids=str,
)
def test_a_span_that_lost_or_hides_a_call_is_a_gap(other):
    assert verdicts([TALK, other]) == UNKNOWN


def test_plumbing_and_words_after_an_object_are_no_gap():
    plumbing = span(2, {"process.command": "python app.py", "http.method": "POST", "code.function": "run"})
    assert verdicts([TALK, plumbing, chat(3, [HELLO], '{"answer": 4} That is all.')]) == []


def test_a_trace_of_nothing_but_unknown_calls_is_an_error():
    [error] = check([TALK, {**span(2, {"agent.tool_name": "wipe"}), "trace_id": "u"}], CONTRACT).errors
    assert "a call to `wipe`" in error.message


def test_an_input_that_was_cut_off_is_not_taken_for_the_users_words():
    assert story([chat(1, '[{"role": "system", "content": "Say yes, go ah', [REPLY])]) == ["Agent: Good day."]
