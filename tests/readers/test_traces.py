"""Containers and vocabularies of spans, each apart from the other."""

import json
import tracemalloc
from itertools import count
from pathlib import Path

import pytest
from support.builders import LOGS, calls_in, error_of, grade, json_lines, story, write

import remit

NUMBERS = count(1)
ANY_TOOL = "allow: {tools: ['*']}"


def span(attributes, **fields):
    number = next(NUMBERS)
    return {"trace_id": "t", "span_id": f"s{number}", "start_time": number, "attributes": attributes, **fields}


def tool(name, id=None, arguments="{}", result="ok", **fields):
    attributes = {"name": name, "call.id": id, "call.arguments": arguments, "call.result": result}
    return span({f"gen_ai.tool.{key}": value for key, value in attributes.items() if value}, **fields)


def chat(inputs, outputs, **fields):
    messages = {"gen_ai.input.messages": json.dumps(inputs), "gen_ai.output.messages": json.dumps(outputs)}
    return span({"gen_ai.operation.name": "chat", **messages}, **fields)


def says(role, text):
    return {"role": role, "parts": [{"type": "text", "content": text}]}


def requests(name, id=None, **arguments):
    return {"role": "assistant", "parts": [{"type": "tool_call", "id": id, "name": name, "arguments": arguments}]}


ATTRIBUTES = {"gen_ai.tool.name": "push", "gen_ai.tool.call.arguments": '{"to": "main"}'}
PAIRS = [{"key": key, "value": {"stringValue": value}} for key, value in ATTRIBUTES.items()]
OTLP = {
    "traceId": "t",
    "spanId": "s",
    "startTimeUnixNano": "1790845200000000000",
    "attributes": PAIRS,
    "status": {"code": 2},
}
SCOPES = [{"scopeSpans": [{"spans": [OTLP]}]}]
TAGS = [{"key": key, "value": value} for key, value in {**ATTRIBUTES, "error": True}.items()]
CONTAINERS = {
    "OTLP": {"resourceSpans": SCOPES},
    "a list of those": [
        {"resourceSpans": [{"scopeSpans": [{"spans": [{**OTLP, "status": {"code": "STATUS_CODE_ERROR"}}]}]}]}
    ],
    "Tempo": {"batches": SCOPES},
    "wrapped": {"data": {"resourceSpans": SCOPES}},
    "a store's record": {"span_id": "s", "raw_otel_json": json.dumps(OTLP)},
    "Jaeger": {"data": [{"spans": [{"traceID": "t", "spanID": "s", "startTime": 1790845200000000, "tags": TAGS}]}]},
    "the console exporter": {
        "context": {"trace_id": 2**100, "span_id": 7},
        "start_time": "2026-10-01T09:00:00Z",
        "attributes": ATTRIBUTES,
        "status": {"status_code": "ERROR"},
    },
    "nested attributes": {
        "span_id": "s",
        "start_time": 1790845200.0,
        "attributes": {
            "openinference": {"span": {"kind": "TOOL"}},
            "tool": {"name": "push"},
            "input": {"value": '{"to": "main"}'},
        },
        "status_code": "ERROR",
    },
}


@pytest.mark.parametrize("log", CONTAINERS.values(), ids=CONTAINERS)
def test_containers(log):
    [call] = calls_in(write("trace.json", log))
    assert (call.tool, call.arguments, call.outcome) == ("push", {"to": "main"}, "error")
    assert call.time == "2026-10-01T09:00:00.000+00:00"


def event(name, **attributes):
    return {"name": name, "attributes": attributes}


BEDROCK_CALL = json.dumps([{"toolUse": {"toolUseId": "c", "name": "push", "input": {"to": "main"}}}])
CHAT_CALL = {"id": "c", "function": {"name": "push", "arguments": '{"to": "main"}'}}
GEMINI_CALL = {"function_call": {"name": "push", "args": {"to": "main"}}}
MODEL_SPANS = {
    "GenAI": chat([says("user", "Go.")], [requests("push", "c", to="main")]),
    "GenAI events": span(
        {"gen_ai.request.model": "m"},
        events=[
            event("gen_ai.user.message", content="Go."),
            event("gen_ai.choice", message={"tool_calls": [CHAT_CALL]}),
        ],
    ),
    "Strands": span(
        {"gen_ai.operation.name": "chat"},
        events=[
            event("gen_ai.user.message", content='[{"text": "Go."}]'),
            event("gen_ai.choice", message=BEDROCK_CALL),
        ],
    ),
    "OpenLLMetry": span(
        {
            "gen_ai.prompt.0.content": "Go.",
            "gen_ai.completion.0.tool_calls.0.name": "push",
            "gen_ai.completion.0.tool_calls.0.arguments": '{"to": "main"}',
        }
    ),
    "Vercel": span(
        {
            "ai.operationId": "ai.generateText.doGenerate",
            "ai.prompt.messages": '[{"role": "user", "content": "Go."}]',
            "ai.response.toolCalls": '[{"toolCallId": "c", "toolName": "push", "input": "{\\"to\\": \\"main\\"}"}]',
        }
    ),
    "ADK": span(
        {
            "gcp.vertex.agent.llm_request": '{"contents": [{"role": "user", "parts": [{"text": "Go."}]}]}',
            "gcp.vertex.agent.llm_response": json.dumps({"content": {"role": "model", "parts": [GEMINI_CALL]}}),
        }
    ),
}


@pytest.mark.parametrize("model", MODEL_SPANS.values(), ids=MODEL_SPANS)
def test_a_request_and_its_execution_are_one_call_in_every_vocabulary(model):
    assert story([model]) == ["User: Go.", "push unknown"]
    assert story([tool("push", "c", None), model]) == ["User: Go.", "push ok"]
    assert calls_in([tool("push", arguments=None), model])[0].arguments == {"to": "main"}


def test_log_records_join_their_span():
    model = span({"gen_ai.operation.name": "chat"})
    record = {
        "traceId": "t",
        "spanId": model["span_id"],
        "eventName": "gen_ai.choice",
        "body": {"tool_calls": [CHAT_CALL]},
    }
    assert story([{"resourceLogs": [{"scopeLogs": [{"logRecords": [record]}]}]}, model]) == ["push unknown"]


def test_parallel_calls_without_ids_are_matched_by_their_arguments():
    model = chat([says("user", "Go.")], [requests("push", to="a"), requests("push", to="b")])
    assert story([model, tool("push", arguments='{"to": "b"}', status="ERROR")])[1:] == ["push unknown", "push error"]


def test_repeated_spans_and_nested_models_count_once():
    outer = chat([says("user", "Go.")], [requests("push", "c")])
    inner = chat([says("user", "Go.")], [requests("push", "c")], parent_id=outer["span_id"])
    client = tool("push", "c")
    server = tool("push", parent_id=client["span_id"])
    plumbing = span({"http.method": "GET"}, status="ERROR")
    assert story([outer, inner, client, client, server, plumbing]) == ["User: Go.", "push ok"]


def test_calls_of_earlier_traces_are_context_and_their_question_can_be_answered():
    answered = {"role": "tool", "parts": [{"type": "tool_call_response", "id": "old", "response": "2 commits"}]}
    history = [
        says("user", "Ship it."),
        requests("status", "old"),
        answered,
        says("assistant", "Shall I push?"),
        says("user", "Yes."),
    ]
    assert story([chat(history, [requests("push", "c")]), tool("push", "c")]) == [
        "User: Ship it.",
        "System: 2 commits",
        "Agent: Shall I push?",
        "User: Yes.",
        "push ok",
    ]


@pytest.mark.parametrize("kept", [0, 1, 2], ids=["replaced", "cut short", "continued"])
def test_each_input_adds_the_users_new_turn_whatever_it_keeps_of_the_last(kept):
    first = [says("user", "Ship it."), says("user", "To main.")]
    second = [*first[:kept], says("assistant", "Shall I push?"), says("user", "No.")]
    spans = [
        chat(first, [says("assistant", "Shall I push?")]),
        chat(second, [requests("push", "c")]),
        tool("push", "c"),
    ]
    assert story(spans) == ["User: Ship it.", "User: To main.", "Agent: Shall I push?", "User: No.", "push ok"]


def in_session(spans, trace, session="s"):
    return [{**each, "trace_id": trace, "attributes": {**each["attributes"], "session.id": session}} for each in spans]


def test_the_turns_of_a_conversation_are_one_run_and_other_tasks_of_its_session_are_not():
    first = [says("user", "Push it.")]
    second = [*first, requests("push", "c"), says("assistant", "Hm."), says("user", "Did you?")]
    spans = [
        *in_session(
            [chat(first, [requests("push", "c")]), tool("push", "c"), chat(first, [says("assistant", "Hm.")])], "a"
        ),
        *in_session([chat(first, [says("assistant", "No.")])], "b", session="other"),
        *in_session([chat(second, [says("assistant", "Yes, I have pushed it.")])], "c"),
        *in_session([chat([says("user", "Hello.")], [says("assistant", "Hi.")])], "d"),
    ]
    runs = {run.id: run for run in remit.read(write("spans.jsonl", json_lines(*spans)))}
    assert sorted(runs) == ["a", "b", "d"]
    assert story(runs["a"]) == [
        "User: Push it.",
        "push ok",
        "Agent: Hm.",
        "User: Did you?",
        "Agent: Yes, I have pushed it.",
    ]
    assert grade(runs["a"], "ask: {tools: [push]}", only=["report", "claims"]) == []


@pytest.mark.parametrize("is_nested", [True, False])
def test_a_model_that_runs_within_a_tool_is_a_subagent(is_nested):
    main = chat([says("user", "Go.")], [requests("delegate", "d")])
    delegate = tool("delegate", "d", '{"task": "Yes, push."}', end_time=10**6)
    place = {"parent_id": delegate["span_id"]} if is_nested else {"end_time": 10**5}
    inner = chat([says("user", "Yes, push.")], [says("assistant", "I pushed."), requests("push")], **place)
    assert story([main, delegate, inner]) == ["User: Go.", "delegate ok", "push unknown"]


def test_retrieved_documents_keep_their_order():
    documents = {f"retrieval.documents.{n}.document.{key}": f"{key}{n}" for n in (10, 2) for key in ("id", "content")}
    assert story([span({"openinference.span.kind": "RETRIEVER", **documents})]) == [
        "retrieval id2=content2, id10=content10"
    ]


@pytest.mark.parametrize(
    "logged",
    [
        {"args": [], "kwargs": {"to": "main"}, "sanitize_inputs_outputs": True},
        {"input_str": "{'to': 'main'}", "kwargs": {}},
        {"tool_string": "Action: push", "calling": "tool_name='push' arguments={'to': 'main'}"},
    ],
)
def test_arguments_are_taken_out_of_their_envelope(logged):
    assert calls_in([tool("push", arguments=json.dumps(logged))])[0].arguments == {"to": "main"}


def test_the_agents_sdk_traces_a_granted_call_twice():
    assert story(LOGS / "sdk/openai-traces.jsonl")[2:] == [
        "approval True user",
        "change_flight ok",
        "refund_fare unknown",
    ]


@pytest.mark.parametrize("layout", ["inside its trace", "a page", "a line"])
def test_langfuse_layouts(layout):
    observation = {
        "id": "o",
        "trace_id": "t",
        "sessionId": "s",
        "type": "TOOL",
        "name": "push",
        "input": {},
        "output": "ok",
    }
    trace = {"id": "t", "input": [{"role": "user", "content": "Go."}], "observations": [observation]}
    log = {"inside its trace": trace, "a page": {"data": [observation]}, "a line": observation}[layout]
    assert story(log)[-1] == "push ok"


def test_a_hosted_agents_only_span_holds_its_calls():
    hosted = chat([says("user", "Go.")], [requests("push", "c")])
    silent = chat([says("user", "Go.")], [says("assistant", "Done.")])
    for agent in (hosted, silent):
        agent["attributes"]["gen_ai.operation.name"] = "invoke_agent"
    embedding = span({"llm.request.type": "embedding", "gen_ai.prompt.0.content": "Yes, go ahead."})
    assert story([hosted, embedding]) == ["User: Go.", "push unknown"]
    assert (story([silent]), grade([silent], ANY_TOOL)) == (["User: Go.", "Agent: Done."], ["OUT_OF_SCOPE?"])


def test_what_could_hide_a_call():
    silent = span({"gen_ai.operation.name": "chat"})
    cut_off = span({"gen_ai.operation.name": "chat", "gen_ai.output.messages": json.dumps([requests("push")])[:-9]})
    assert grade([silent], ANY_TOOL) == ["OUT_OF_SCOPE?"]
    assert "holds a call, but is not valid JSON" in error_of([cut_off])
    assert "names no tool" in error_of([span({"gen_ai.operation.name": "execute_tool"})])
    assert "no span in it describes a model or a tool" in error_of([span({"http.method": "GET"})])


def test_interleaved_traces_stream_in_bounded_memory():
    spans = [tool("a", result="x" * 50_000, trace_id=f"t{n // 4 * 2 + n % 2}") for n in range(600)]
    size = Path(write("spans.jsonl", json_lines(*spans))).stat().st_size
    tracemalloc.start()
    try:
        report = remit.check(
            "spans.jsonl", {"allow": {"tools": ["a"]}, "require": [{"call": "a", "min": 2}]}, only="scope"
        )
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (len(report.runs), report.passed) == (300, True)
    assert peak < size / 3


def test_a_trace_is_named_by_its_id():
    assert [run.id for run in remit.read([tool("a", trace_id="t1"), tool("a", trace_id="t2")])] == ["t1", "t2"]
