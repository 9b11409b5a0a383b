"""Inputs with something of everything that grading in pieces could get wrong, and what to compare of the results."""

import gzip
import json

import pytest

from remit.output.json_report import describe_run, describe_summary
from support.builders import (
    CONTRACT,
    calling,
    clean_run,
    forbidden_run,
    json_lines,
    message,
    tool_call,
    tool_result,
    write,
)

WAIVING = (
    CONTRACT
    + """waivers:
  - {run: "plain#7", code: FORBIDDEN_ACTION, reason: a drill, expires: 2999-01-31}
  - {run: "plain#9", code: FORBIDDEN_ACTION, reason: stale, expires: 2999-01-31}
"""
)


def chat(number, padding=0, **fields):
    """Every third one calls a forbidden tool."""
    tool = "lookup_order" if number % 3 else "delete_account"
    messages = [
        message("user", f"Where is order O-{number}?"),
        calling(tool_call(tool, "c1", order_id=f"O-{number}")),
        tool_result("c1", "shipped" + " " * padding),
        message("assistant", f"Order O-{number} has shipped."),
    ]
    return {**fields, "messages": messages}


def session(*lines):
    return json_lines(*({"sessionId": "s", **line} for line in lines))


def using(tool, **fields):
    use = {"type": "tool_use", "id": tool, "name": tool, "input": {}}
    return {"type": "assistant", "message": message("assistant", [use]), **fields}


def write_mixed_logs(runs=60, padding=0):
    lines = [json.dumps(chat(number, padding)) + "\n" for number in range(runs)]
    write("logs/plain.jsonl", "".join(lines))
    write("logs/zipped.jsonl.gz", gzip.compress("".join(lines).encode()))
    write("logs/broken.jsonl", "".join([*lines[:30], '{"messages": [\n', "\n", *lines[30:]]))
    write("logs/named.jsonl", json_lines(*(chat(number, padding, id=f"r{number % 50}") for number in range(runs))))
    write("logs/list.json", [clean_run(), forbidden_run()] * 10)
    write("logs/a/subagents/agent-1.jsonl", session(using("delete_account", isSidechain=True, agentId="1")))
    write("logs/a.jsonl", session(using("lookup_order")))
    write("logs/agent-orphan.jsonl", session(using("delete_account", isSidechain=True, agentId="2")))
    write("logs/empty.json", "")
    write("remit.yaml", WAIVING)
    write("labels.json", {"r0": "bad", "r1": "good", "zipped#4": "bad", "zipped#400": "good"})


def document(report):
    return {"runs": list(map(describe_run, report.runs)), **describe_summary(report.summary)}


@pytest.fixture
def small_pieces(monkeypatch):
    """With these, a few kilobytes stand for a large input."""
    monkeypatch.setattr("remit.audit.parallel.dispatch.BYTES_FOR_A_WORKER", 1)
    monkeypatch.setattr("remit.audit.parallel.processes.PIECE_BYTES", 2_000)
    monkeypatch.setattr("remit.audit.parallel.batches.EVENTS_IN_A_BATCH", 8)
    monkeypatch.setattr("remit.audit.parallel.cluster.PIECE_BYTES", 2_000)
    monkeypatch.setattr("remit.core.files.sources._BYTES_TO_OPEN_A_FILE", 100)


def write_witness():
    """A check that fails every run with the id of the process that graded it."""
    return write("witness.py", "import os\n\ndef check_process(run, case):\n    return str(os.getpid())\n")


def witnesses(report):
    return {int(finding.message) for finding in report.findings if finding.check == "process"}
