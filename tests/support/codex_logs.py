"""Builds the lines of a Codex rollout."""

import json

from support.builders import calls_in


def line(kind, **payload):
    return {"timestamp": "2026-10-01T12:00:00Z", "type": kind, "payload": payload}


def opening(sandbox="danger-full-access", id="t", **meta):
    return [
        line("session_meta", id=id, cwd="/app", **meta),
        line("turn_context", cwd="/app", approval_policy="never", sandbox_policy={"type": sandbox}),
        says("user", "Look around."),
    ]


def says(role, text):
    return line("response_item", type="message", role=role, content=[{"type": "input_text", "text": text}])


def item(kind, /, **fields):
    return line("event_msg", type="item_completed", item={"type": kind, **fields})


def ran(command, output="", exit_code=0, **fields):
    fields = {"id": f"exec-{command}", "process_id": "7", "cwd": "file:///app", **fields}
    return item(
        "CommandExecution",
        command=["/bin/bash", "-lc", command],
        aggregated_output=output,
        exit_code=exit_code,
        **fields,
    )


def output(id, *printed, state="completed"):
    texts = [f"Script {state}\nWall time 0.1 seconds\nOutput:\n", *printed]
    parts = [{"type": "input_text", "text": text if isinstance(text, str) else json.dumps(text)} for text in texts]
    return line("response_item", type="custom_tool_call_output", call_id=id, output=parts)


def script(source, *items, printed=(), state="completed", id="s"):
    call = line("response_item", type="custom_tool_call", call_id=id, name="exec", input=source)
    return [call, *items, output(id, *printed, state=state)]


def function(name, id="f", namespace=None, **arguments):
    return line(
        "response_item",
        type="function_call",
        call_id=id,
        name=name,
        namespace=namespace,
        arguments=json.dumps(arguments),
    )


def answer(text, id="f"):
    return line("response_item", type="function_call_output", call_id=id, output=text)


def commands_in(log):
    return [f"{call.arguments['cmd']}: {call.outcome}" for call in calls_in(log) if call.tool == "exec_command"]
