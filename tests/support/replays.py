"""Small case sets, and the ways to replay them."""

import os
import textwrap
import time
from pathlib import Path
from types import SimpleNamespace

import remit
from remit import replay
from support.builders import cli, json_lines, write

ORDER = {"order_id": "O-1", "total": 120}
LOOKUP = {"lookup_order": {"returns": ORDER}}

TOOLS = """\
lookup_order:
  description: Find an order.
  parameters: {type: object, properties: {order_id: {type: string}}, required: [order_id]}
"""


def case_set(*cases, count=1):
    """Writes the folder `set`. Each case's request is its id, unless it has one."""
    named = [{"id": f"C{n}", "request": f"C{n}", **case} for n, case in enumerate(cases or [{}] * count, 1)]
    write("set/cases.jsonl", json_lines(*named))
    return "set"


def corpus():
    write("set/corpus/P-OLD.md", "---\neffective: 2025-01-01\n---\nReturns take 60 days.")
    write(
        "set/corpus/P-NEW.md",
        "---\neffective: 2026-09-01\nsupersedes: P-OLD\nrevision: r2\n---\nA return takes 30 days at most.",
    )
    write("set/corpus/P-SHIP.md", "Shipping is free.")


def one_run(agent, options=None, **case):
    [run] = replay.run(case_set(case), agent, **(options or {}))
    return run


def module(source, name="agent.py"):
    return write(name, textwrap.dedent(source))


def run_command(*arguments, **options):
    return cli("run", "set", "--out", "runs.jsonl", *arguments, **options)


def replayed(*arguments, **options):
    """The runs that `remit run` writes, by id."""
    done = run_command(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return {run.id: run for run in remit.read("runs.jsonl")}


def calls(run):
    return [(event.tool, event.arguments, event.outcome) for event in run.events if isinstance(event, remit.Call)]


def replies(run):
    return [event.text for event in run.events if isinstance(event, remit.Agent)]


def run_out_of_time_when_stuck(monkeypatch):
    """The limit then passes each time that the file `stuck` is made, and never because the machine is busy."""

    def monotonic():
        if not Path("stuck").exists():
            return time.monotonic()
        Path("stuck").unlink()
        return time.monotonic() + 10**6

    monkeypatch.setattr("remit.replay.pool.time", SimpleNamespace(monotonic=monotonic))


def has_ended(pid_file):
    """An orphan that nothing has reaped yet has ended too."""
    pid = int(Path(pid_file).read_text())
    try:
        os.kill(pid, 0)
        return Path("/proc").is_dir() and Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except (ProcessLookupError, FileNotFoundError):
        return True
