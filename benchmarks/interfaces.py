"""Times each interface on made-up input of a large size and of a tenth of that, to show how its cost grows.

Usage: python benchmarks/interfaces.py [NAME...]
"""

import json
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from readers import claude_code, openai_chat, write_log
from timing import REMIT, compile_remit, print_heading, print_row, timed

import remit

CONTRACT = "allow: {tools: [lookup_order, a]}\nask: {tools: [issue_refund]}"
AGENT = """
def agent(request, tools):
    order = tools.lookup_order(order_id=request.split()[3])
    return f"That order cost ${order['total']}."
"""
CALLER = """
import json, remit
contract = remit.load_contract("remit.yaml")
for line in open("runs.jsonl"):
    remit.check(json.loads(line), contract)
"""
COMMANDS = (
    "cd /repo && sed -i 's/old_{0}/new_{0}/' src/module_{0}.py",
    "grep -rn name_{0} src | head -20 > build/found_{0}.txt",
    "python -m pytest tests/test_{0}.py -q 2>&1 | tail -5",
    "cat > src/new_{0}.py <<'END'\nprint({0})\nEND",
)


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


def write_refunds(size):
    write_lines("runs.jsonl", ({"id": f"C-{number}", "events": refund(number)} for number in range(size)))


def write_cases(size):
    tools = {"lookup_order": {"returns": {"total": 120}}}
    cases = ({"id": f"C-{n}", "request": refund(n)[0]["text"], "split": "dev", "tools": tools} for n in range(size))
    write_lines("cases.jsonl", cases)


def many_runs(size):
    write_refunds(size)
    return [REMIT, "check", "runs.jsonl"]


def many_short_runs(size):
    return [*many_runs(size), "--only", "scope", "-o", "results.jsonl"]


def many_files(size):
    Path("runs").mkdir()
    for number in range(size):
        write_lines(f"runs/{number}.json", [{"events": refund(number)}])
    return [REMIT, "check", "runs"]


def session(megabytes):
    write_log(Path("session.jsonl"), claude_code, megabytes * 10, 100_000)
    return [REMIT, "check", "session.jsonl"]


def one_value(megabytes):
    messages = [each for number in range(megabytes * 10) for each in openai_chat(str(number), "x" * 100_000)]
    with Path("run.json").open("w") as file:
        json.dump({"messages": messages}, file)
    return [REMIT, "check", "run.json"]


def long_run(calls):
    write_lines("run.json", [{"events": [event for number in range(calls // 2) for event in refund(number)]}])
    return [REMIT, "check", "run.json"]


def long_message(kilobytes):
    text = " ".join(refund(number)[-1]["text"] for number in range(kilobytes * 25))[: kilobytes * 1000]
    write_lines("run.json", [{"events": [*refund(1), {"kind": "agent", "text": text}]}])
    return [REMIT, "check", "run.json"]


def shell(size):
    Path("remit.yaml").write_text("extends: coding")
    commands = (COMMANDS[number % len(COMMANDS)].format(number) for number in range(size))
    calls = [{"kind": "call", "tool": "Bash", "arguments": {"command": each}, "result": ""} for each in commands]
    reply = {"kind": "agent", "text": "I renamed the functions and added the new modules."}
    write_lines("run.json", [{"workspace": "/repo", "events": [*calls, reply]}])
    return [REMIT, "check", "run.json"]


def python(size):
    write_refunds(size)
    return [sys.executable, "-c", CALLER]


def gate(size):
    write_refunds(size)
    write_cases(size)
    Path("gate.yaml").write_text("require: [{count: new_failures, max: 0}]")
    remit.lock(".")
    return [REMIT, "gate", ".", "--baseline", "runs.jsonl", "--candidate", "runs.jsonl"]


def replay(size):
    write_cases(size)
    Path("desk.py").write_text(AGENT)
    return [REMIT, "run", ".", "--agent", "desk:agent", "--out", "runs.jsonl"]


def html(size):
    return [*many_runs(size), "-o", "report.html"]


def convert(size):
    write_refunds(size)
    return [REMIT, "convert", "runs.jsonl"]


WORK = {
    many_runs: ("`check` on {} runs of two calls", 10_000),
    many_short_runs: ("`check --only scope` on {} such runs, to JSON Lines", 1_000_000),
    many_files: ("`check` on {} files", 10_000),
    session: ("`check` on one session of {} MB", 500),
    one_value: ("`check` on one JSON object of {} MB", 500),
    long_run: ("`check` on one run of {} calls", 10_000),
    long_message: ("`check` on one message of {} kB", 1_000),
    shell: ("`check` on one run of {} shell commands", 10_000),
    python: ("{} calls of `remit.check`", 10_000),
    gate: ("`gate` on {} cases", 10_000),
    replay: ("`run` on {} cases", 10_000),
    html: ("`check` on {} runs, to HTML", 10_000),
    convert: ("`convert` on {} runs", 100_000),
}


def measure(prepare, size):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("remit.yaml").write_text(CONTRACT)
        return timed(prepare(size), folder)


if __name__ == "__main__":
    compile_remit()
    print_heading("Work", "A tenth of it", "All of it", "Growth in processor time")
    for prepare, (title, size) in WORK.items():
        if prepare.__name__ in sys.argv[1:] or not sys.argv[1:]:
            small, large = measure(prepare, size // 10), measure(prepare, size)
            figures = (f"{each.seconds:.2f} s, {each.megabytes:.0f} MB" for each in (small, large))
            print_row(title.format(f"{size:,}"), *figures, f"{large.processor_seconds / small.processor_seconds:.1f}")
