"""Prints the CPU time of the guard for each call of some conversations, and that of the hook in a long session.

Usage: python benchmarks/time_guard.py [RUNS CONTRACT]
"""

import json
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from inputs import write_runs
from made_up import append_turns, session_lines
from timing import HERE, REMIT, compile_remit, print_heading, print_row, timed

import remit

EXAMPLE = HERE.parent / "examples" / "billing-desk"
CONVERSATIONS = 300
STEPS = 5000
ROUNDS = 5
PROPOSED = {
    "a test run": ("Bash", {"command": "pytest -q"}),
    "an edit": ("Edit", {"file_path": "/repo/src/a.py", "old_string": "a = 1", "new_string": "a = 2"}),
    "a denied read": ("Bash", {"command": "cat .env"}),
    "a push, which needs a go-ahead": ("Bash", {"command": "git push"}),
}


def time_guard(logs, contract, folder):
    """As an agent asks: before each call in turn, with the messages so far. No two conversations share a sentence."""
    with (path := folder / "runs.jsonl").open("w") as file:
        write_runs(list(remit.read(logs)), CONVERSATIONS, file)
    guard, times = remit.Guard(contract), defaultdict(list)
    for line in path.read_text().splitlines():
        messages = json.loads(line)["messages"]
        for index, message in enumerate(messages):
            for call in (each["function"] for each in message.get("tool_calls", ())):
                start = time.process_time()
                guard.check(messages[:index], call["name"], call["arguments"])
                taken = (time.process_time() - start) * 1000
                times["Every call"].append(taken)
                if guard.contract.rules_for(call["name"]).ask:
                    times["Those that need a go-ahead"].append(taken)
    print_heading("Guard", "Calls", "Median", "Mean", "95th percentile")
    for name, each in times.items():
        figures = statistics.median(each), statistics.mean(each), statistics.quantiles(each, n=20)[-1]
        print_row(name, f"{len(each):,}", *(f"{figure:.2f} ms" for figure in figures))


def write_rollout(path, turns):
    """The same work in Codex."""
    lines = [("session_meta", {"id": "s", "cwd": str(path.parent)})]
    for role, part in (each for turn in turns for each in session_lines(turn)):
        if part["type"] == "text":
            item = {"type": "message", "role": role, "content": part["text"]}
        elif part["type"] == "tool_use":
            command = json.dumps({"cmd": part["input"].get("command", f"cat src/part{part['id']}.py")})
            item = {"type": "function_call", "call_id": part["id"], "name": "exec_command", "arguments": command}
        else:
            item = {"type": "function_call_output", "call_id": part["tool_use_id"], "output": part["content"]}
        lines.append(("response_item", item))
    path.write_text("".join(json.dumps({"type": kind, "payload": payload}) + "\n" for kind, payload in lines))


def write_chat(path, turns):
    """The same work in Gemini CLI, which writes a message again as each of its calls is scheduled and ends."""
    lines = [{"sessionId": "s", "projectHash": "h"}]
    for number, (role, part) in enumerate(each for turn in turns for each in session_lines(turn)):
        if part["type"] == "text":
            lines.append({"id": str(number), "type": "user" if role == "user" else "gemini", "content": part["text"]})
        elif part["type"] == "tool_use":
            command = part["input"].get("command", f"cat src/part{part['id']}.py")
            call = {"id": part["id"], "name": "run_shell_command", "args": {"command": command}}
            message = {"id": str(number), "type": "gemini", "content": ""}
            lines += [message, message | {"toolCalls": [call | {"status": "scheduled"}]}]
        else:
            result = [{"functionResponse": {"id": call["id"], "response": {"output": part["content"]}}}]
            lines.append(message | {"toolCalls": [call | {"status": "success", "result": result}]})
            lines.append({"id": str(number), "type": "user", "content": result})
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def hook_seconds(session, tool, arguments, **fields):
    event = {"hook_event_name": "PreToolUse", "transcript_path": str(session), "tool_name": tool, **fields}
    (session.parent / "event.json").write_text(json.dumps(event | {"tool_input": arguments}))
    command = ["/bin/sh", "-c", 'XDG_CACHE_HOME=$PWD/cache exec "$0" hook < event.json', REMIT]
    timing = timed(command, session.parent)
    assert not re.search("be judged|could not judge|hook failed", timing.output), timing.output
    return timing.processor_seconds


def time_hook(folder):
    """The session grows by a turn between two rounds, so some of them have to write a checkpoint."""
    times = defaultdict(lambda: defaultdict(list))
    for steps in (10, STEPS):
        append_turns(session := folder / f"session-{steps}.jsonl", range(steps // 10))
        times["the first call, with no checkpoint"][steps].append(hook_seconds(session, *PROPOSED["a test run"]))
        for round in range(ROUNDS):
            append_turns(session, [steps + round])
            for name, call in PROPOSED.items():
                times[name][steps].append(hook_seconds(session, *call))
        write_rollout(rollout := folder / "rollout.jsonl", range(steps // 10))
        write_chat(chat := folder / "chat.jsonl", range(steps // 10))
        for name in ["a test run", "a push, which needs a go-ahead"] * ROUNDS:
            tool, arguments = PROPOSED[name]
            times[f"in Codex, {name}"][steps].append(hook_seconds(rollout, tool, arguments, turn_id="t"))
            seconds = hook_seconds(chat, "run_shell_command", arguments, hook_event_name="BeforeTool")
            times[f"in Gemini CLI, {name}"][steps].append(seconds)
    print_heading("Hook, before", "10 steps", f"{STEPS:,} steps")
    for name, by_steps in times.items():
        print_row(name, *(f"{statistics.median(each):.2f} s" for each in by_steps.values()))


if __name__ == "__main__":
    compile_remit()
    with tempfile.TemporaryDirectory() as name:
        time_guard(*(sys.argv[1:] or (EXAMPLE / "runs", EXAMPLE / "remit.yaml")), Path(name))
        time_hook(Path(name))
