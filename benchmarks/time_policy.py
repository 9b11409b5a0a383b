"""Prints the CPU time that a contract's policy adds to a run, and how that grows with the run's length.

Usage: python benchmarks/time_policy.py [RUNS CONTRACT]
"""

import json
import sys
import time
from pathlib import Path

from msgspec.structs import replace

import remit
from remit.checks.evidence import Evidence
from remit.checks.policy import check_policy
from remit.readers import native

EXAMPLE = Path(__file__).resolve().parents[1] / "examples" / "billing-desk"


def milliseconds(work, items):
    """For each item, at the best of five."""
    times = []
    for _ in range(5):
        start = time.process_time()
        for item in items:
            work(item)
        times.append(time.process_time() - start)
    return min(times) / len(items) * 1000


def report(label, runs):
    parsing = milliseconds(json.loads, list(map(native.write, runs)))
    checking = milliseconds(lambda each: list(check_policy(each)), [Evidence(run, [contract]) for run in runs])
    print(f"{label:28}{checking:8.2f} ms {checking / parsing:5.1f} x json.loads")


def lengthened(run, times):
    """The run over and over, each time about another invoice."""
    text = native.write(run).decode()
    copies = remit.read([json.loads(text.replace("INV-204", f"INV-{number}")) for number in range(times)])
    return replace(run, events=[event for copy in copies for event in copy.events])


logs, path = sys.argv[1:] or (EXAMPLE / "runs" / "clean.json", EXAMPLE / "remit.yaml")
runs, contract = list(remit.read(logs)), remit.load_contract(path)
report(f"{len(contract.policy)} rules, a run", runs * (1 + 200 // len(runs)))
for times in () if sys.argv[1:] else (56, 560):
    long_run = lengthened(runs[0], times)
    report(f"a run of {len(long_run.events):,} steps", [long_run])
