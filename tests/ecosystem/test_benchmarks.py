"""The benchmarks run, and their input cannot be served from a cache. Nothing here is timed."""

import json
import subprocess
import sys

from support.builders import EXAMPLES, ROOT, check, write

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


def test_remit_and_the_loop_flag_the_same_runs():
    shown = python("benchmarks", RUNS, "--runs", "20", "--rounds", "1", "--no-deepeval")
    assert "the same ones for each grader" in shown
    assert "flags 0 runs" not in shown
