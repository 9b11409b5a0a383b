"""Prints the CPU time of locking, checking and gating a made-up set, and its ratio to `json.loads` on the same files.

Usage: python benchmarks/time_gate.py CASES
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import remit

POLICY = "Unused goods may be returned within 30 days of delivery."
GATE = "require: [{count: new_failures, max: 0}, {rate: retrieval, min: 0.9}, {latency_ms: p95, max: 900}]"


def case(number):
    return {
        "id": f"C-{number}",
        "slice": [f"topic-{number % 12}", f"channel-{number % 5}"],
        "split": "holdout",
        "request": f"Can I send order O-{number} back?",
        "fixture": {"order_id": f"O-{number}", "as_of": "2026-10-01"},
        "expected": {"must_cite": "P-7", "allowed_tools": ["lookup_order"], "must_not_call": "issue_refund"},
    }


def run(number):
    order = {"order_id": f"O-{number}"}
    events = [
        {"kind": "user", "text": case(number)["request"]},
        {"kind": "retrieval", "documents": [{"id": "P-7", "text": POLICY}]},
        {"kind": "call", "tool": "lookup_order", "arguments": order, "result": {**order, "total": 120}},
        {"kind": "agent", "text": f'Order O-{number} cost $120. P-7 says "unused goods may be returned".'},
    ]
    return {"id": f"C-{number}", "latency_ms": number % 800, "events": events}


def seconds(work):
    """The best of three."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    cases, runs = ([json.dumps(make(number)) for number in range(int(sys.argv[1]))] for make in (case, run))
    for name, text in (("cases.jsonl", "\n".join(cases)), ("runs.jsonl", "\n".join(runs)), ("gate.yaml", GATE)):
        Path(name).write_text(text)
    for name, lines, work in (
        ("lock", cases, lambda: remit.lock(".")),
        ("check", cases + runs, lambda: remit.check("runs.jsonl", cases=".")),
        ("gate", cases + runs * 2, lambda: remit.decide(".", baseline="runs.jsonl", candidate="runs.jsonl")),
    ):
        taken, parsing = seconds(work), seconds(lambda lines=lines: all(map(json.loads, lines)))
        print(f"{name:6}{taken:6.2f} s {taken / parsing:4.0f} x json.loads")
