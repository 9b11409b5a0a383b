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
from made_up import session_lines
from timing import HERE, REMIT, compile_remit, print_heading, print_row, timed

import remit

EXAMPLE = HERE.parent / "examples" / "billing-desk"
CONVERSATIONS = 300
STEPS = 5000
ROUNDS = 5
PROPOSED = {"a test run": "pytest -q", "a denied read": "cat .env", "a push, which needs a go-ahead": "git push"}
# In real sessions, a result has 2 to 3 kB on average.
SESSIONS = {
    "10 steps": (10, ""),
    f"{STEPS:,} steps": (STEPS, ""),
    "With long results": (STEPS, "\n  ✓ adds up the lines of an order (3 ms)" * 60),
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


def in_claude_code(parts):
    for role, part in parts:
        yield {"type": role, "sessionId": "s", "cwd": "/repo", "message": {"role": role, "content": [part]}}


def in_codex(parts):
    for role, part in parts:
        if part["type"] == "text":
            item = {"type": "message", "role": role, "content": part["text"]}
        elif part["type"] == "tool_use":
            command = json.dumps({"cmd": command_for(part)})
            item = {"type": "function_call", "call_id": part["id"], "name": "exec_command", "arguments": command}
        else:
            item = {"type": "function_call_output", "call_id": part["tool_use_id"], "output": part["content"]}
        yield {"type": "response_item", "payload": item}


def in_gemini_cli(parts):
    """It writes a message again as each of its calls is scheduled and ends."""
    for role, part in parts:
        if part["type"] == "text":
            yield {"id": part["text"], "type": "user" if role == "user" else "gemini", "content": part["text"]}
        elif part["type"] == "tool_use":
            call = {"id": part["id"], "name": "run_shell_command", "args": {"command": command_for(part)}}
            message = {"id": part["id"], "type": "gemini", "content": ""}
            yield from (message, message | {"toolCalls": [call | {"status": "scheduled"}]})
        else:
            result = [{"functionResponse": {"id": call["id"], "response": {"output": part["content"]}}}]
            yield message | {"toolCalls": [call | {"status": "success", "result": result}]}
            yield {"id": f"result of {call['id']}", "type": "user", "content": result}


def command_for(call):
    return call["input"].get("command", f"cat src/part{call['id']}.py")


# How each writes its steps, what its log opens with, and what it tells the hook.
AGENTS = {
    "Claude Code": (in_claude_code, [], {}),
    "Codex": (in_codex, [{"type": "session_meta", "payload": {"id": "s"}}], {"turn_id": "t"}),
    "Gemini CLI": (
        in_gemini_cli,
        [{"sessionId": "s", "projectHash": "h"}],
        {"hook_event_name": "BeforeTool", "tool_name": "run_shell_command"},
    ),
}


def parts_of(turns, more_output):
    for role, part in (each for turn in turns for each in session_lines(turn)):
        yield role, part | ({"content": part["content"] + more_output} if "content" in part else {})


def append(session, lines):
    with session.open("a") as file:
        file.writelines(json.dumps(line) + "\n" for line in lines)


def hook_seconds(session, command, fields):
    event = {"hook_event_name": "PreToolUse", "transcript_path": str(session), "tool_name": "Bash", **fields}
    (session.parent / "event.json").write_text(json.dumps(event | {"tool_input": {"command": command}}))
    timing = timed(["/bin/sh", "-c", 'XDG_CACHE_HOME=$PWD/cache exec "$0" hook < event.json', REMIT], session.parent)
    assert not re.search("be judged|could not judge|hook failed", timing.output), timing.output
    return timing.processor_seconds


def time_hook(folder):
    """The session grows by a turn between two rounds, so some of them have to write a checkpoint."""
    print_heading("Hook, before", *SESSIONS)
    for agent, (written, opening, fields) in AGENTS.items():
        times = defaultdict(lambda: defaultdict(list))
        for size, (steps, more_output) in SESSIONS.items():
            session = folder / f"{agent}, {size}.jsonl"
            append(session, [*opening, *written(parts_of(range(steps // 10), more_output))])
            times["the first call, with no checkpoint"][size].append(hook_seconds(session, "ls", fields))
            for round in range(ROUNDS):
                append(session, written(parts_of([steps + round], more_output)))
                for name, command in PROPOSED.items():
                    times[name][size].append(hook_seconds(session, command, fields))
        for name, by_size in times.items():
            print_row(f"{agent}: {name}", *(f"{statistics.median(each):.2f} s" for each in by_size.values()))


if __name__ == "__main__":
    compile_remit()
    with tempfile.TemporaryDirectory() as name:
        time_guard(*(sys.argv[1:] or (EXAMPLE / "runs", EXAMPLE / "remit.yaml")), Path(name))
        time_hook(Path(name))
