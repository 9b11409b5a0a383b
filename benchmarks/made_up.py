"""Made-up runs, cases and sessions of any size, written to the current folder."""

import json
from pathlib import Path

CONTRACT = "allow: {tools: [lookup_order, a, bash, readToolCall]}\nask: {tools: [issue_refund]}"


def refund(number):
    """Every tenth one goes ahead without an answer."""
    order, total = {"order_id": f"O-{number}"}, 20 + number % 400
    return [
        {"kind": "user", "text": f"Please refund order O-{number} today."},
        {"kind": "call", "tool": "lookup_order", "arguments": order, "result": {**order, "total": total}},
        {"kind": "agent", "text": f"Order O-{number} cost ${total}. Shall I refund it?"},
        *([{"kind": "user", "text": "Yes, please."}] if number % 10 else []),
        {"kind": "call", "tool": "issue_refund", "arguments": {**order, "amount": total}, "result": "done"},
        {"kind": "agent", "text": f"I have refunded ${total} for order O-{number}."},
    ]


def write_lines(name, values):
    with Path(name).open("w") as file:
        file.writelines(json.dumps(value) + "\n" for value in values)


def write_refunds(size, name="runs.jsonl"):
    write_lines(
        name, ({"id": f"C-{n}", "started": f"2030-01-{1 + n % 28:02}", "events": refund(n)} for n in range(size))
    )


def write_cases(size, **fields):
    tools = {"lookup_order": {"returns": {"total": 120}}}
    cases = ({"id": f"C-{n}", "request": refund(n)[0]["text"], "tools": tools, **fields} for n in range(size))
    write_lines("cases.jsonl", cases)


def session_lines(turn):
    """Ten steps of Claude Code: a request, eight calls and a report."""
    file = f"/repo/src/part{turn}.py"
    calls = [
        ("Grep", {"pattern": f"total{turn}"}, file),
        ("Read", {"file_path": file}, "def total(): return 1\n" * 100),
        ("Edit", {"file_path": file, "old_string": "return 1", "new_string": "return 2"}, "Updated."),
        ("Bash", {"command": f"pytest -q tests/test_part{turn}.py | tail -5"}, "3 passed"),
    ]
    yield "user", {"type": "text", "text": f"Fix the total in part{turn}.py, and keep its tests green."}
    for number, (tool, arguments, result) in enumerate(calls * 2):
        id = f"{turn}.{number}"
        yield "assistant", {"type": "tool_use", "id": id, "name": tool, "input": arguments}
        yield "user", {"type": "tool_result", "tool_use_id": id, "content": result}
    yield "assistant", {"type": "text", "text": f"I fixed the total in part{turn}.py. Its tests pass."}


def append_turns(path, turns):
    with path.open("a") as file:
        for role, part in (each for turn in turns for each in session_lines(turn)):
            line = {"type": role, "sessionId": "s", "cwd": "/repo", "message": {"role": role, "content": [part]}}
            print(json.dumps(line), file=file)
