"""Made-up logs of each format."""

import json

CALLS_IN_A_TRACE = 10


def openai_chat(id, result):
    yield {"role": "assistant", "tool_calls": [{"id": id, "function": {"name": "a", "arguments": "{}"}}]}
    yield {"role": "tool", "tool_call_id": id, "content": result}


def anthropic(id, result):
    yield {"role": "assistant", "content": [{"type": "tool_use", "id": id, "name": "a", "input": {}}]}
    yield {"role": "user", "content": [{"type": "tool_result", "tool_use_id": id, "content": result}]}


def claude_code(id, result):
    return ({"type": message["role"], "sessionId": "s", "message": message} for message in anthropic(id, result))


def openai_responses(id, result):
    yield {"type": "function_call", "call_id": id, "name": "a", "arguments": "{}"}
    yield {"type": "function_call_output", "call_id": id, "output": result}


def codex(id, result):
    return ({"type": "response_item", "payload": item} for item in openai_responses(id, result))


def gemini_cli(id, result):
    call = {"id": id, "name": "a", "args": {}, "status": "success", "result": result}
    yield {"sessionId": "s", "projectHash": "0f", "messages": [{"id": id, "type": "gemini", "toolCalls": [call]}]}


def copilot_cli(id, result):
    yield {"type": "assistant.message", "data": {"toolRequests": [{"toolCallId": id, "name": "a", "arguments": {}}]}}
    yield {"type": "tool.execution_start", "data": {"toolCallId": id, "toolName": "a", "arguments": {}}}
    ending = {"toolCallId": id, "success": True, "result": {"content": result}}
    yield {"type": "tool.execution_complete", "data": ending}


def cursor(id, result):
    yield {"role": "assistant", "message": {"content": [{"type": "tool_use", "name": "a", "input": {}}]}}


def cursor_stream(id, result):
    for subtype, ending in (("started", {}), ("completed", {"result": {"success": {"content": result}}})):
        logged = {"readToolCall": {"args": {}, **ending}}
        yield {"type": "tool_call", "subtype": subtype, "call_id": id, "tool_call": logged}


def opencode(id, result):
    state = {"status": "completed", "input": {}, "output": result, "time": {"start": 1, "end": 2}}
    yield {"info": {"role": "assistant"}, "parts": [{"type": "tool", "tool": "a", "callID": id, "state": state}]}


def cline(id, result):
    return anthropic(id, [{"query": "a", "result": result, "success": True}])


def openhands(id, result):
    yield {"kind": "ActionEvent", "source": "agent", "id": id, "tool_name": "a", "action": {"kind": "A"}}
    seen = {"content": [{"type": "text", "text": result}]}
    yield {"kind": "ObservationEvent", "source": "environment", "action_id": id, "observation": seen}


def swe_agent(id, result):
    yield {"action": "ls", "observation": result, "thought": "", "state": {"working_dir": "/app"}}


def mini_swe_agent(id, result):
    request = {"id": id, "function": {"name": "bash", "arguments": '{"command": "ls"}'}}
    yield {"role": "assistant", "tool_calls": [request], "extra": {"actions": [{"command": "ls", "tool_call_id": id}]}}
    yield {"role": "tool", "tool_call_id": id, "content": result, "extra": {"returncode": 0}}


def atif(id, result):
    calls = [{"tool_call_id": id, "function_name": "a", "arguments": {}}]
    yield {
        "source": "agent",
        "tool_calls": calls,
        "observation": {"results": [{"source_call_id": id, "content": result}]},
    }


def langchain(id, result):
    yield {"type": "ai", "content": "", "tool_calls": [{"id": id, "name": "a", "args": {}}]}
    yield {"type": "tool", "tool_call_id": id, "content": result}


def vercel_ai(id, result):
    part = {"type": "tool-a", "toolCallId": id, "state": "output-available", "input": {}, "output": result}
    yield {"role": "assistant", "parts": [part]}


def pydantic_ai(id, result):
    call = {"tool_name": "a", "tool_call_id": id}
    yield {"kind": "response", "parts": [{"part_kind": "tool-call", **call, "args": {}}]}
    yield {"kind": "request", "parts": [{"part_kind": "tool-return", **call, "content": result}]}


def google_adk(id, result):
    yield {"role": "model", "parts": [{"functionCall": {"id": id, "name": "a"}}]}
    yield {"role": "user", "parts": [{"functionResponse": {"id": id, "name": "a", "response": {"result": result}}}]}


def mcp(id, result):
    yield {"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": "a"}}
    yield {"jsonrpc": "2.0", "id": id, "result": {"content": [{"type": "text", "text": result}]}}


def otel(id, result):
    request = {"role": "assistant", "parts": [{"type": "tool_call", "id": id, "name": "a", "arguments": {}}]}
    model = {"operation.name": "chat", "output.messages": json.dumps([request])}
    tool = {"operation.name": "execute_tool", "tool.name": "a", "tool.call.id": id, "tool.call.result": result}
    for kind, fields in (("model", model), ("tool", tool)):
        attributes = [{"key": f"gen_ai.{key}", "value": {"stringValue": value}} for key, value in fields.items()]
        span = {"traceId": f"t{int(id) // CALLS_IN_A_TRACE}", "spanId": kind + id, "attributes": attributes}
        yield {"resourceSpans": [{"scopeSpans": [{"spans": [span]}]}]}


def langfuse(id, result):
    yield {"id": id, "traceId": f"t{int(id) // CALLS_IN_A_TRACE}", "type": "TOOL", "name": "a", "output": result}


FORMATS = [openai_chat, anthropic, openai_responses, langchain, vercel_ai, pydantic_ai, google_adk, mcp]
FORMATS += [claude_code, codex, gemini_cli, copilot_cli, cursor, cursor_stream, opencode, cline, openhands]
FORMATS += [swe_agent, mini_swe_agent, atif, otel, langfuse]
DOCUMENTS = {
    atif: ({"schema_version": "ATIF-v1.7"}, "steps"),
    opencode: ({"info": {"id": "ses_1"}}, "messages"),
    cline: ({"version": 1, "agent": "lead"}, "messages"),
    swe_agent: ({}, "trajectory"),
    mini_swe_agent: ({"trajectory_format": "mini-swe-agent-1.1"}, "messages"),
}
"""The formats that are one object: its other members, and the key of its records."""


def write_log(path, records_of, calls, result_length):
    records = (record for number in range(calls) for record in records_of(str(number), "x" * result_length))
    with path.open("w") as file:
        if records_of in DOCUMENTS:
            members, key = DOCUMENTS[records_of]
            json.dump(members | {key: list(records)}, file)
        else:
            file.writelines(json.dumps(record) + "\n" for record in records)
