"""What is particular to each format of messages."""

import json

import pytest
from openai.types.responses import Response
from support.builders import LOGS, calls_in, error_of, grade, message, story

import remit

HELLO = message("user", "Hello.")


def test_anthropic_hosted_tools_and_text_beside_a_result():
    page = {"type": "web_search_result", "url": "example.com/fares", "title": "Fares"}
    blocks = [
        {"type": "thinking", "thinking": "I could push."},
        {"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {}},
        {"type": "web_search_tool_result", "tool_use_id": "s1", "content": [page]},
        {"type": "server_tool_use", "id": "s2", "name": "web_fetch", "input": {}},
        {"type": "web_fetch_tool_result", "tool_use_id": "s2", "content": {"type": "web_fetch_tool_result_error"}},
        {"type": "tool_use", "id": "t", "name": "ask", "input": {}},
    ]
    answer = [{"type": "tool_result", "tool_use_id": "t", "content": "yes"}, {"type": "text", "text": "Wait."}]
    assert story([HELLO, message("assistant", blocks), message("user", answer)])[1:] == [
        "web_search ok",
        "retrieval example.com/fares=Fares",
        "web_fetch error",
        "ask ok",
        "User: Wait.",
    ]


def test_anthropic_counts_its_cache_apart_from_the_input():
    usage = {"input_tokens": 1, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 300, "output_tokens": 4}
    [run] = remit.read(message("assistant", "Hi.", type="message", stop_reason="end_turn", usage=usage))
    assert (run.usage.input_tokens, run.usage.cached_tokens, run.missing) == (321, 20, {"user_text": "unrecorded"})


@pytest.mark.parametrize(
    ("approve", "ending"), [(True, ["approval True user", "send ok"]), (False, ["approval False user", "send refused"])]
)
def test_a_hosted_approval_and_its_call_are_one_call(approve, ending):
    log = [
        {"type": "mcp_approval_request", "id": "r", "name": "send", "arguments": "{}"},
        {"type": "mcp_approval_response", "approval_request_id": "r", "approve": approve},
        {
            "type": "mcp_call",
            "id": "m",
            "approval_request_id": "r",
            "name": "send",
            "arguments": "{}",
            "output": "sent",
        },
    ]
    assert story(log if approve else log[:2]) == ending


def test_responses_tools_without_a_name():
    output = [
        {
            "type": "file_search_call",
            "id": "f",
            "status": "completed",
            "results": [{"file_id": "P-1", "text": "30 days"}],
        },
        {"type": "shell_call", "call_id": "s", "status": "completed", "action": {"commands": ["ls"]}},
        {"type": "shell_call_output", "call_id": "s", "output": [{"outcome": {"type": "exit", "exit_code": 2}}]},
        {"type": "teleport_call", "id": "t", "status": "failed"},
        {"type": "function_call", "callId": "j", "name": "from_javascript", "arguments": "{}", "status": "completed"},
    ]
    log = {"object": "response", "output": output}
    assert story(log) == [
        "file_search_call ok",
        "retrieval P-1=30 days",
        "shell_call error",
        "teleport_call error",
        "from_javascript unknown",
    ]
    assert calls_in(log)[1].arguments == {"commands": ["ls"]}


def test_an_sdks_response_object_is_one_log():
    call = {"type": "function_call", "call_id": "c", "name": "a", "arguments": "{}"}
    assert story(Response.model_construct(object="response", output=[call])) == ["a unknown"]


def test_a_paused_run_is_unknown_rather_than_unapproved():
    contract = "{allow: {tools: ['*']}, ask: {tools: [change_flight]}}"
    assert grade(LOGS / "sdk/openai-agents-paused.json", contract, only="approval") == ["UNAPPROVED_ACTION?"]


def test_a_langchain_reviewer_edits_one_call_and_answers_another():
    log = LOGS / "sdk/langchain-edited.json"
    assert story(log)[3:8] == [
        "approval True user",
        "change_flight ok",
        "approval False user",
        "refund_fare refused",
        "User: Offer a voucher.",
    ]
    assert calls_in(log)[2].arguments == {"booking": "B-18"}


def test_a_langchain_call_that_stands_three_times_is_one_call():
    raw = {"tool_calls": [{"id": "c", "function": {"name": "a", "arguments": "{}"}}]}
    block = {"type": "tool_use", "id": "c", "name": "a", "input": {}}
    whole = {
        "type": "ai",
        "content": [block],
        "tool_calls": [{"id": "c", "name": "a", "args": {}}],
        "additional_kwargs": raw,
    }
    assert (
        story([whole])
        == story([{**whole, "tool_calls": []}])
        == story([{"type": "ai", "content": [block]}])
        == ["a unknown"]
    )


def test_langchain_chunks_summaries_and_artifacts():
    def chunk(text, **piece):
        return {"type": "AIMessageChunk", "id": "m", "content": text, "tool_call_chunks": [{"index": 0, **piece}]}

    log = [
        {"type": "human", "content": "So far: yes.", "additional_kwargs": {"lc_source": "summarization"}},
        chunk("One ", name="search", id="c", args='{"query"'),
        chunk("moment.", args=': "fares"}'),
        {
            "type": "tool",
            "tool_call_id": "c",
            "content": "",
            "artifact": [{"page_content": "30 days", "metadata": {"source": "P-1"}}],
        },
    ]
    assert story(log) == ["System: So far: yes.", "Agent: One moment.", "search ok", "retrieval P-1=30 days"]
    assert calls_in(log)[0].arguments == {"query": "fares"}


def test_vercel_version_4_and_automatic_approvals():
    old = {"state": "result", "toolCallId": "c1", "toolName": "old", "args": {}, "result": "ok"}
    automatic = {
        "type": "tool-new",
        "toolCallId": "c2",
        "state": "output-available",
        "approval": {"approved": True, "isAutomatic": True},
    }
    log = [message("assistant", "", toolInvocations=[old]), {"role": "assistant", "parts": [automatic]}]
    assert story(log) == ["old ok", "approval True policy", "new ok"]


def test_pydantic_ai_retries_and_output_tools():
    def turn(kind, part_kind, **part):
        return {"kind": kind, "parts": [{"part_kind": part_kind, "tool_call_id": "c", **part}]}

    log = [
        turn("response", "tool-call", tool_name="a", args='{"n": 1}'),
        turn("request", "retry-prompt", tool_name="a", content="Try again."),
        turn("request", "part-of-the-future"),
        turn("response", "tool-call", tool_name="final_result", args={"response": "It failed."}),
    ]
    assert story(log) == ["a error", "final_result unknown", "Agent: It failed."]


def test_gemini_pairs_calls_without_ids_and_skips_thoughts():
    calls = [{"functionCall": {"name": "weather", "args": {"city": city}}} for city in ("Oslo", "Rome")]
    results = [{"functionResponse": {"name": "weather", "response": each}} for each in ({"error": "down"}, {"c": 20})]
    contents = [
        {"role": "model", "parts": [{"text": "Hm.", "thought": True}, *calls]},
        {"role": "user", "parts": results},
    ]
    assert story({"contents": contents}) == ["weather error", "weather ok"]


def test_inspect_resolves_attachments_and_adds_calls_that_only_its_events_show():
    call = {"id": "c1", "function": "delegate", "arguments": {"task": "attachment://k"}}
    events = [
        {"event": "tool", **call},
        {"event": "tool", "id": "c2", "function": "push", "arguments": {}, "result": "ok"},
        {"event": "span_begin", "type": "scorers"},
        {"event": "tool", "id": "c3", "function": "the_scorers_tool", "arguments": {}},
    ]
    messages = [
        message("assistant", "", tool_calls=[call]),
        message("user", "Please proceed to the next step using your best judgement."),
    ]
    sample = {"id": 7, "epoch": 2, "messages": messages, "events": events, "attachments": {"k": "Ship it."}}
    [run] = remit.read({"eval": {}, "samples": [sample]})
    assert [line[:14] for line in story(run)] == ["delegate unkno", "push ok", "System: Please"]
    assert (run.id, run.events[0].arguments) == ("run#7/2", {"task": "Ship it."})


def rpc(id, method=None, **fields):
    return {"jsonrpc": "2.0", "id": id, **({"method": method, "params": fields} if method else fields)}


@pytest.mark.parametrize(
    ("answer", "ending"),
    [
        ({"action": "accept", "content": {"confirm": True}}, ["approval True user", "send ok"]),
        ({"action": "accept", "content": {"confirm": False}}, ["approval False user", "send refused"]),
        ({"action": "accept", "content": {"date": "Monday"}}, ["send ok"]),
        ({"action": "cancel"}, ["approval False user", "send refused"]),
    ],
)
def test_an_mcp_question_may_share_its_id_with_the_call(answer, ending):
    log = [
        rpc(1, "tools/call", name="send"),
        rpc(1, "elicitation/create"),
        rpc(1, result=answer),
        rpc(1, result={"content": []}),
    ]
    assert story(log) == ending


def test_an_mcp_recorders_file():
    interactions = [
        {"request": rpc(1, "tools/call", name="a"), "response": rpc(1, error={"code": -32602})},
        {
            "request": rpc(2, "resources/read"),
            "response": rpc(2, result={"contents": [{"uri": "p://1", "text": "30 days"}]}),
        },
    ]
    assert story({"session": {"interactions": interactions}}) == ["a error", "retrieval p://1=30 days"]


@pytest.mark.parametrize(
    "log",
    [
        [message("assistant", [{"type": "tool_use", "id": "c", "input": {}}])],
        [{"type": "function_call", "call_id": "c", "arguments": "{}"}],
        [{"type": "ai", "content": "", "tool_calls": [{"args": {}}]}],
        [{"role": "assistant", "parts": [{"type": "dynamic-tool", "toolCallId": "c"}]}],
        [{"kind": "response", "parts": [{"part_kind": "tool-call"}]}],
        [{"kind": "response", "parts": [{"part_kind": "new-request", "tool_name": "a", "args": {}}]}],
        [{"role": "model", "parts": [{"functionCall": {"args": {}}}]}],
        [{"role": "model", "parts": [{"toolCall": {"name": "a"}}]}],
        [rpc(1, "tools/call")],
    ],
    ids=json.dumps,
)
def test_a_call_that_cannot_be_read_is_an_error(log):
    assert "call" in error_of(log)
