"""Prints the CPU time of each check per run, and its ratio to `json.loads` on the same runs.

Usage: python benchmarks/time_checks.py RUNS CONTRACT
"""

import json
import sys
import time
from functools import partial

import remit
from remit.checks.registry import CHECKS
from remit.readers import native


def milliseconds_per_run(work, count):
    """The best of three, which leaves out loading the lexicon."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times) / count * 1000


runs, contract = list(remit.read(sys.argv[1])), remit.load_contract(sys.argv[2])
lines = list(map(native.write, runs))
parsing = milliseconds_per_run(lambda: all(map(json.loads, lines)), len(runs))
for only in [*(each.name for each in CHECKS if not (each.needs_cases or each.needs_policy)), ()]:
    checking = milliseconds_per_run(partial(remit.check, runs, contract, only=only), len(runs))
    print(f"{only or 'all':10}{checking:6.2f} ms {checking / parsing:5.1f} x json.loads")
