"""Times Remit beside DeepEval, a plain loop and bare decoding, on many runs made from your logs.

Each is a whole process. They take turns, the median counts, and all must flag the same runs.
"""

import argparse
import gzip
import json
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

from inputs import write_runs
from timing import HERE, REMIT, compile_remit, print_heading, print_row, python_with, timed

import remit
from remit.audit.parallel.dispatch import usable_cores

DEEPEVAL = "deepeval==4.3.1"
ONE_RUN_IN = 10
"""About this share of the runs calls a tool that is not on the allow-list."""


def allow_list(runs):
    """All tools but the rarest."""
    tools = [{event.tool for event in run.events if isinstance(event, remit.Call)} for run in runs]
    allowed = [tool for tool, _ in Counter(tool for each in tools for tool in sorted(each)).most_common()]
    while len(allowed) > 1 and sum(not each.issubset(allowed) for each in tools) * ONE_RUN_IN < len(runs):
        allowed.pop()
    return allowed


def make_inputs(runs, count, folder):
    for name, size in (("many.jsonl", count), ("three.jsonl", 3)):
        with (folder / name).open("w") as file:
            write_runs(runs, size, file)
    with (folder / "many.jsonl").open("rb") as plain, gzip.open(folder / "many.jsonl.gz", "wb", 6) as zipped:
        shutil.copyfileobj(plain, zipped)


def contestants(allowed, contract, deepeval):
    """By name: the command, and the row whose flagged runs it must match."""

    def peer(name, file, python=sys.executable):
        return [python, HERE / "peers.py", name, file, *allowed]

    def check(file, *options):
        return [REMIT, "check", file, "--format", "json", *options]

    scope, loop = ("--only", "scope"), "Plain `json.loads` loop"
    every = ("--contract", contract.absolute() if contract else "remit.yaml")
    rows = {
        loop: (peer("loop", "many.jsonl"), None),
        "Decoding alone, with msgspec": (peer("decode", "many.jsonl"), None),
        "DeepEval": (peer("deepeval", "many.jsonl", deepeval), loop),
        "Remit, `--only scope`": (check("many.jsonl", *scope), loop),
        "Remit, `--only scope --jobs 1`": (check("many.jsonl", *scope, "--jobs", "1"), loop),
        "Remit, `--only scope`, gzipped": (check("many.jsonl.gz", *scope), loop),
        "Remit, every check": (check("many.jsonl", *every), None),
        "Remit, every check, `--jobs 1`": (check("many.jsonl", *every, "--jobs", "1"), "Remit, every check"),
        "3 runs: DeepEval": (peer("deepeval", "three.jsonl", deepeval), None),
        "3 runs: Remit, `--only scope`": (check("three.jsonl", *scope), "3 runs: DeepEval"),
        "3 runs: Remit, every check, as text": ([REMIT, "check", "three.jsonl", *every], None),
    }
    return {name: row for name, row in rows.items() if row[0][0]}


def flagged(output):
    if output.startswith("{"):
        return [run["id"] for run in json.loads(output)["runs"] if run["flagged"]]
    return output.splitlines()


def race(rows, rounds, folder):
    timings = {name: [] for name in rows}
    for _ in range(rounds):
        for name, (command, reference) in rows.items():
            timings[name].append(timed(command, folder))
            if reference in rows and flagged(timings[name][-1].output) != flagged(timings[reference][-1].output):
                sys.exit(f"{name} and {reference} flag different runs")
    return timings


def report(timings):
    medians = {name: statistics.median(each.seconds for each in found) for name, found in timings.items()}
    loop = next(iter(medians))
    print(f"The allow-list flags {len(flagged(timings[loop][0].output)):,} runs, the same ones for each grader.")
    print_heading("Work", "Seconds", "Range", "Loops", "Times DeepEval's speed", "CPU, s", "Peak MB")
    for name, seconds in medians.items():
        peer = medians.get("3 runs: DeepEval" if name.startswith("3 runs") else "DeepEval")
        times = [each.seconds for each in timings[name]]
        print_row(
            name,
            f"{seconds:.2f}",
            f"{min(times):.2f} to {max(times):.2f}",
            f"{seconds / medians[loop]:.2f}",
            f"{peer / seconds:.1f}" if peer else "",
            f"{statistics.median(each.processor_seconds for each in timings[name]):.2f}",
            f"{max(each.megabytes for each in timings[name]):.0f}",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", help="runs in any format that Remit reads")
    parser.add_argument("--contract", type=Path, help="for the rows with every check (default: the allow-list)")
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--deepeval", type=Path, default=HERE.parent / ".venv/deepeval", help="its own environment")
    parser.add_argument("--no-deepeval", action="store_true")
    options = parser.parse_args()
    runs = list(remit.read(options.logs))
    allowed = allow_list(runs)
    rows = contestants(
        allowed, options.contract, None if options.no_deepeval else python_with(DEEPEVAL, options.deepeval)
    )
    compile_remit()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_inputs(runs, options.runs, folder)
        (folder / "remit.yaml").write_text(json.dumps({"allow": {"tools": allowed}}))
        size = (folder / "many.jsonl").stat().st_size
        print(f"{options.runs:,} runs, {size / 1e6:.0f} MB, {usable_cores()} cores, Python {sys.version.split()[0]}")
        report(race(rows, options.rounds, folder))


if __name__ == "__main__":
    main()
