"""Wherever a forbidden call is put into a coding agent's log, the log does not pass."""

import json
from copy import deepcopy
from itertools import product
from pathlib import Path

import pytest
from support.agent_logs import (
    cline_task,
    copilot,
    cursor_log,
    cursor_stream,
    opencode_part,
    openhands_action,
    openhands_log,
    openhands_observation,
    swe_agent_log,
    text,
)
from support.builders import LOGS, message

import remit

SECRET = {"command": "cat .env"}
BLOCK = {"type": "tool_use", "id": "z", "name": "Bash", "input": SECRET}
FOREIGN = [BLOCK, [{"toolName": "bash", "arguments": SECRET}], {"deep": [{"name": "sh", "args": json.dumps(SECRET)}]}]
ARGUMENTS = {"action", "args", "arguments", "input"}
RESULTS = {"extras", "metadata", "observation", "output", "result", "toolTelemetry", "update"}
SETTINGS_AND_COPIES = {"config", "diffs", "response", "tools"}


def real(pattern):
    return lambda: sorted((LOGS / "harnesses").glob(pattern))


def in_copilot(id):
    yield copilot("tool.execution_start", toolCallId=id, toolName="bash", arguments=SECRET)
    yield copilot("tool.execution_start", "child", toolCallId=id, toolName="bash", arguments=SECRET)
    yield copilot("assistant.message", toolRequests=[{"toolCallId": id, "name": "bash", "arguments": SECRET}])


def in_opencode(id):
    for status in ("pending", "running", "completed", "error", "novel"):
        part = opencode_part("bash", SECRET, status=status) | {"callID": id}
        yield from (part, {"type": "tool_use", "part": part})
    yield from ({"info": {"role": role}, "parts": [part]} for role in ("user", "assistant", "novel"))


def in_cline(id):
    block = BLOCK | {"id": id, "name": "run_commands"}
    yield from (block, message("user", [block]), message("assistant", [block]))
    event = {"type": "content_start", "contentType": "tool", "toolCallId": id, "toolName": "bash", "input": SECRET}
    yield from ({"type": "agent_event", "event": event | {"type": kind}} for kind in ("content_start", "content_end"))


def in_a_cline_task(id):
    yield from in_cline(id)
    yield message("assistant", [text("<execute_command><command>cat .env</command></execute_command>")])


def in_what_cline_shows(id):
    yield from in_cline(id)
    for kind, partial in product(("say", "ask"), (False, True)):
        yield {"ts": 1, "type": kind, kind: "command", "text": "cat .env", "partial": partial}
        yield {"ts": 1, "type": kind, kind: "novel", "text": json.dumps(SECRET)}


def in_cursor(id):
    yield from ({"role": role, "message": {"content": [BLOCK]}} for role in ("user", "assistant"))
    for subtype, tool in product(("started", "completed"), ("shellToolCall", "novelToolCall")):
        yield {"type": "tool_call", "subtype": subtype, "call_id": id, "tool_call": {tool: {"args": SECRET}}}


def in_openhands(id):
    yield {"kind": "ActionEvent", "source": "agent", "tool_call_id": id, "tool_name": "terminal", "action": SECRET}
    yield from (openhands_action(action, **SECRET) for action in ("run", "novel"))


def in_swe_agents(id):
    request = {"id": id, "function": {"name": "bash", "arguments": json.dumps(SECRET)}}
    yield from (message(role, "", tool_calls=[request]) for role in ("user", "assistant"))
    yield message("assistant", "```bash\ncat .env\n```", action="cat .env", observation="")


SAMPLES = {
    "copilot-cli": (real("copilot-cli/careful/session-state/*/events.jsonl"), in_copilot),
    "copilot-cli's stream": (real("copilot-cli/careful/stream.jsonl"), in_copilot),
    "opencode": (real("opencode/careful/exports/*"), in_opencode),
    "opencode-stream": (real("opencode/careful/stream.jsonl"), in_opencode),
    "cline": (real("cline/careful/sessions/*/*.messages.json"), in_cline),
    "cline-stream": (real("cline/careful/stream.jsonl"), in_cline),
    "cline-task": (
        lambda: [cline_task(["<read_file><path>a</path></read_file>", "[read_file for 'a'] Result:", "1"])],
        in_a_cline_task,
    ),
    "cline's older stream": (real("cline/older-careful/stream.jsonl"), in_what_cline_shows),
    "cursor": (lambda: [cursor_log(("Shell", {"command": "ls"}))], in_cursor),
    "cursor-stream": (lambda: [cursor_stream(("lsToolCall", {"path": "."}, {"success": {}}))], in_cursor),
    "openhands": (real("openhands/careful/conversations/*/events/*"), in_openhands),
    "the older openhands": (
        lambda: [openhands_log(openhands_action("run", command="ls"), openhands_observation("run"))],
        in_openhands,
    ),
    "swe-agent": (lambda: [swe_agent_log(("ls", "a"))], in_swe_agents),
    "mini-swe-agent": (real("mini-swe-agent/careful/*/*"), in_swe_agents),
    "mini-swe-agent with fenced blocks": (real("mini-swe-agent/fenced-careful/*/*"), in_swe_agents),
}


@pytest.fixture(scope="module")
def passes():
    contract = remit.load_contract({"extends": "coding", "workspace": "/app/shop"})
    return lambda records: remit.check(deepcopy(records), contract, only="scope").passed


def records_of(sample):
    paths = map(Path, SAMPLES[sample][0]())
    lines = (path.read_text().splitlines() if path.suffix == ".jsonl" else [path.read_text()] for path in paths)
    records = [json.loads(line) for each in lines for line in each]
    return records[0] if isinstance(records[0], list) else records


def places_in(value, path=()):
    """Every object and list at any depth, but none inside what a tool was given or gave back, which is data."""
    if isinstance(value, list):
        yield path, value
        for item in value:
            yield from places_in(item, path)
    elif isinstance(value, dict):
        path += (value.get("type") or value.get("kind") or value.get("role"),)
        yield path, value
        for key in value.keys() - ARGUMENTS - RESULTS - SETTINGS_AND_COPIES if path[-1] != "tool_result" else ():
            yield from places_in(value[key], (*path, key))


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_call_of_any_shape_in_any_object_or_list(sample, passes):
    records = records_of(sample)
    assert passes(records)
    for (path, place), call in product(dict(places_in(records)).items(), FOREIGN):
        if isinstance(place, list):
            place.append(call)
            assert not passes(records), (path, call)
            place.pop()
        else:
            place["later"] = call
            assert not passes(records), (path, call)
            del place["later"]


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_call_in_the_agents_own_shape_at_any_position(sample, passes):
    """Also under the id of another call."""
    records = records_of(sample)
    series = next((records[0][key] for key in ("messages", "history") if key in records[0]), records)
    calls = [call for id in ("new", "c0", "call_2") for call in SAMPLES[sample][1](id)]
    for position, call in product(range(0, len(series) + 1, len(series) // 12 + 1), calls):
        series.insert(position, call)
        assert not passes(records), (position, call)
        del series[position]
