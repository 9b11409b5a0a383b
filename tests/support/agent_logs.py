"""Small logs of coding agents, written from each format's description."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from support.builders import json_lines, write

WORKSPACE = "/app/shop"


def text(words):
    return {"type": "text", "text": words}


def copilot(kind, agent=None, /, **data):
    return {"type": kind, "data": data} | ({"agentId": agent} if agent else {})


def copilot_call(tool, arguments, *between, result="<shellId: 0 completed with exit code 0>", id="c", **ending):
    yield copilot(
        "assistant.message", content="", toolRequests=[{"toolCallId": id, "name": tool, "arguments": arguments}]
    )
    yield copilot("tool.execution_start", toolCallId=id, toolName=tool, arguments=arguments)
    yield from between
    yield copilot(
        "tool.execution_complete", toolCallId=id, **(ending or {"success": True, "result": {"content": result}})
    )


def copilot_log(*events, prompt="Look around.", reply="Done."):
    start = copilot("session.start", sessionId="s", context={"cwd": WORKSPACE})
    events = [start, copilot("user.message", content=prompt), *events, copilot("assistant.message", content=reply)]
    return write("events.jsonl", json_lines(*events))


def cursor_log(*calls, prompt="Look around.", reply="Done.", name="app-shop/agent-transcripts/s/s.jsonl"):
    lines = [("user", text(f"<user_query>\n{prompt}\n</user_query>"))]
    lines += [("assistant", {"type": "tool_use", "name": tool, "input": arguments}) for tool, arguments in calls]
    lines += [("assistant", text(f"{reply}\n\n[REDACTED]"))]
    return write(name, json_lines(*({"role": role, "message": {"content": [block]}} for role, block in lines)))


def cursor_stream(*calls, prompt="Look around.", reply="Done."):
    """Each call is a tool, its arguments and its result."""
    events = [{"type": "system", "subtype": "init", "apiKeySource": "login", "cwd": WORKSPACE, "session_id": "s"}]
    events += [{"type": "user", "message": {"role": "user", "content": [text(prompt)]}}]
    for number, (tool, arguments, result) in enumerate(calls):
        for subtype, ending in (("started", {}), ("completed", {"result": result})):
            logged = {tool: {"args": arguments, **ending}}
            events.append({"type": "tool_call", "subtype": subtype, "call_id": f"c{number}", "tool_call": logged})
    events += [{"type": "assistant", "message": {"role": "assistant", "content": [text(reply)]}}]
    return write("stream.jsonl", json_lines(*events))


def opencode_part(tool, arguments, **state):
    state = state or {"status": "completed", "output": ""}
    return {"type": "tool", "tool": tool, "callID": "c", "state": {"input": arguments, **state}}


def opencode_log(*parts, prompt=None):
    said = [("user", prompt or [text("Look around.")]), ("assistant", [*parts, text("Done.")])]
    messages = [{"info": {"role": role, "sessionID": "ses_1"}, "parts": parts} for role, parts in said]
    return write("export.json", {"info": {"id": "ses_1", "directory": WORKSPACE}, "messages": messages})


def opencode_database(task, to="opencode.db"):
    Path(to).parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(to)) as database:
        database.executescript((task / "opencode.sql").read_text())
    return to


def cline_log(tool, arguments, result="", **ending):
    use = {"type": "tool_use", "id": "c", "name": tool, "input": arguments}
    answer = {"type": "tool_result", "tool_use_id": "c", "content": result, **ending}
    said = [("user", text("Look around.")), ("assistant", use), ("user", answer), ("assistant", text("Done."))]
    write("sessions/s/s.json", {"session_id": "s", "cwd": WORKSPACE})
    messages = [{"role": role, "content": [block]} for role, block in said]
    return write("sessions/s/s.messages.json", {"version": 1, "agent": "lead", "sessionId": "s", "messages": messages})


def cline_task(*turns):
    """Each turn is a reply, and then the blocks of the message that answers it."""
    details = f"<environment_details>\n# Current Working Directory ({WORKSPACE}) Files\n</environment_details>"
    messages = [{"role": "user", "content": [text("<task>\nLook around.\n</task>"), text(details)]}]
    for reply, *answers in turns:
        messages.append({"role": "assistant", "content": [text(reply)]})
        messages += [{"role": "user", "content": [*map(text, answers), text(details)]}] * bool(answers)
    return write("tasks/1/api_conversation_history.json", messages)


def openhands_action(action, id=1, source="agent", **arguments):
    return {"id": id, "source": source, "action": action, "args": arguments}


def openhands_observation(kind, content="", cause=1, **extras):
    return {
        "id": cause + 100,
        "source": "agent",
        "observation": kind,
        "cause": cause,
        "content": content,
        "extras": extras,
    }


def openhands_log(*events):
    prompt = openhands_action("message", 0, "user", content="Look around.")
    return write("trajectory.json", [prompt, *events, openhands_action("message", 99, content="Done.")])


def swe_agent_log(*steps, prompt="Look around.", reply="Done."):
    """Each step is an action and its output."""
    state = json.dumps({"open_file": "n/a", "working_dir": WORKSPACE})
    steps = [{"action": action, "observation": output, "thought": "", "state": state} for action, output in steps]
    steps += [{"action": "submit", "observation": "diff", "thought": reply, "state": state}]
    history = [
        {"role": "user", "agent": "main", "content": f"<pr_description>\n{prompt}\n</pr_description>\nBe brief."}
    ]
    history += [{"role": "assistant", "agent": "main", "action": step["action"], "content": ""} for step in steps]
    return write("run.traj", {"trajectory": steps, "history": history})


def mini_log(*messages):
    opening = [{"role": "system", "content": "You help."}, {"role": "user", "content": "Look around."}]
    info = {"config": {"environment": {"cwd": WORKSPACE}}}
    return write(
        "run.traj.json", {"info": info, "messages": [*opening, *messages], "trajectory_format": "mini-swe-agent-1"}
    )
