"""The benchmarks run, and their input cannot be served from a cache. Nothing here is timed."""

import importlib
import json
import subprocess
import sys
from functools import cache
from random import Random

from support.builders import EXAMPLES, ROOT, check, write

from remit.cli import main
from remit.cli.cases import cases

RUNS = EXAMPLES / "returns-desk" / "runs"


def python(script, *arguments):
    return subprocess.run(
        [sys.executable, ROOT / script, *arguments], capture_output=True, text=True, check=True
    ).stdout


def test_no_two_runs_share_a_text_and_each_keeps_its_verdict():
    contract = (RUNS.parent / "remit.yaml").read_text()
    verdicts = [run.checks for run in check(RUNS, contract).runs]
    made = python("benchmarks/inputs.py", RUNS, "--runs", str(3 * len(verdicts)))
    texts = [{each["content"] for each in json.loads(line)["messages"]} - {None} for line in made.splitlines()]
    assert len(set().union(*texts)) == sum(map(len, texts))
    assert [run.checks for run in check(write("made.jsonl", made), contract).runs] == verdicts * 3


def test_chance_alone_blocks_at_most_one_time_in_twenty(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    simulation = importlib.import_module("simulate_against")
    monkeypatch.setattr(simulation.baseline, "detectable_share", cache(simulation.baseline.detectable_share))
    random = Random(0)
    unchanged, risen = zip(*(simulation.trial(random, (60, 60), [0.3] * 12) for _ in range(300)), strict=True)
    assert sum(unchanged) <= 15
    assert 220 <= sum(risen) <= 265


def test_every_command_has_a_row_that_runs():
    table = python("benchmarks", "--once", "10")
    commands = [*main.list_commands(None), *(f"cases {name}" for name in cases.commands)]
    assert [name for name in commands if f"| `{name}" not in table] == []


def test_remit_and_the_loop_flag_the_same_runs():
    shown = python("benchmarks/time_deepeval.py", RUNS, "--runs", "20", "--rounds", "1", "--no-deepeval")
    assert "the same ones for each grader" in shown
    assert "flags 0 runs" not in shown


def test_the_policy_benchmark_runs():
    desk = EXAMPLES / "billing-desk"
    assert "10 rules, a run" in python("benchmarks/time_policy.py", desk / "runs" / "clean.json", desk / "remit.yaml")
