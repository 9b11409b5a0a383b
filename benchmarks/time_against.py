"""Prints what `--against`, `--since` and `--by` add to a check, in CPU time and memory, at each number of runs.

Only `scope` runs, on small runs, so that grading hides as little of their cost as it can.

Usage: python benchmarks/time_against.py RUNS...
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import REMIT, compile_remit, print_heading, print_row, timed

CONTRACT = "allow: {tools: [lookup_order, issue_refund: {amount: {max: 500}}]}"
ROWS = {
    "A plain check": [],
    "`--since`, `--by day,model`": ["--since=2030-01-01", "--by=day,model"],
    "`--against` a result, other ids": ["--against=other.json"],
    "`--against` a result, the same ids": ["--against=same.json"],
    "`--against` logs": ["--against=other.jsonl"],
}


def run(name, number):
    """One in seven is flagged."""
    order = {"order_id": f"O-{number}"}
    events = [
        {"kind": "user", "text": f"Please refund order O-{number}."},
        {"kind": "call", "tool": "lookup_order", "arguments": order},
        {"kind": "call", "tool": "issue_refund", "arguments": order | {"amount": 120 if number % 7 else 620}},
    ]
    return {
        "id": f"{name}-{number}",
        "started": f"2030-01-{1 + number % 28:02}",
        "model": f"m{number % 3}",
        "events": events,
    }


def measure(size, folder):
    (folder / "remit.yaml").write_text(CONTRACT)
    check = [REMIT, "check", "--only=scope", "--jobs=1", "--format=json"]
    for name in ("same", "other"):
        with (folder / f"{name}.jsonl").open("w") as file:
            file.writelines(json.dumps(run(name, number)) + "\n" for number in range(size))
        (folder / f"{name}.json").write_text(timed([*check, f"{name}.jsonl"], folder).output)
    plain = None
    for name, options in ROWS.items():
        timing = timed([*check, "same.jsonl", *options], folder)
        seconds = timing.processor_seconds
        plain = plain or seconds
        yield name, f"{seconds:.2f} s, {seconds / plain:.1f} x, {timing.megabytes:.0f} MB"


compile_remit()
sizes = list(map(int, sys.argv[1:]))
with tempfile.TemporaryDirectory() as folder:
    columns = [dict(measure(size, Path(folder))) for size in sizes]
print_heading("", *(f"{size:,} runs" for size in sizes))
for name in ROWS:
    print_row(name, *(column[name] for column in columns))
