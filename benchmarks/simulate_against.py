"""Prints how often `--against` blocks: when nothing changed, and when a share rose to what it calls detectable.

With logs, it instead splits their runs into two random halves, and compares one with the other.
"""

import argparse
from functools import cache
from random import Random

from msgspec.structs import replace
from timing import print_heading, print_row

import remit
from remit.audit.against import baseline

PLACE = remit.Location("runs.jsonl")
SIZES = ((30, 30), (200, 200), (1000, 100), (1000, 1000))
MIXES = {
    "1 code at 15%": [0.15],
    "5 codes at 1% to 8%": [0.08, 0.04, 0.02, 0.01, 0.01],
    "12 codes at 30%": [0.3] * 12,
}


def compare(earlier, runs):
    summary = remit.Summary()
    before = baseline.Baseline(summary.kind_of)
    summary.against = before.comparison
    for result in earlier:
        before.remember(result)
    for result in runs:
        before.compare(result)
        summary.add(result)
    before.finish([])
    return summary


def draw(random, name, size, shares):
    codes = list(zip(list(remit.Code)[2:], shares, strict=False))
    for number in range(size):
        found = [
            remit.Finding(code=code, message="", location=PLACE) for code, share in codes if random.random() < share
        ]
        yield remit.RunResult(id=f"{name}{number}", location=PLACE, checks={}, findings=found)


def trial(random, sizes, shares):
    """Whether it blocks on unchanged shares, and whether it does once the first is at its detectable share."""
    earlier = list(draw(random, "old", sizes[0], shares))
    unchanged = compare(earlier, draw(random, "new", sizes[1], shares))
    first = next((each for each in unchanged.against.shares if each.kind == remit.Code.TOOL_ARGUMENT), None)
    risen = [(first or unchanged.against).detectable or 1, *shares[1:]]
    return not unchanged.passed, not compare(earlier, draw(random, "new", sizes[1], risen)).passed


def simulate(random, trials):
    print_heading("Earlier and new runs", *MIXES)
    for sizes in SIZES:
        outcomes = (
            zip(*(trial(random, sizes, shares) for _ in range(trials)), strict=True) for shares in MIXES.values()
        )
        cells = (f"{sum(false) / trials:.1%}; {sum(true) / trials:.0%}" for false, true in outcomes)
        print_row("{:,} and {:,}".format(*sizes), *cells)


def split(random, trials, results):
    results = [replace(result, id=str(number)) for number, result in enumerate(results)]
    half, rises, blocks = len(results) // 2, 0, 0
    for _ in range(trials):
        random.shuffle(results)
        summary = compare(results[:half], results[half:])
        rises, blocks = rises + bool(summary.rises), blocks + (not summary.passed)
        for finding in (finding for result in results[half:] for finding in result.findings):
            finding.change = None
    print_heading("Runs", "Flagged", "Blocked by a share", "With tools seen for the first time")
    flagged = sum(result.flagged for result in results)
    print_row(f"{len(results):,}", f"{flagged:,}", f"{rises / trials:.1%}", f"{blocks / trials:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="*")
    parser.add_argument("--contract")
    parser.add_argument("--trials", type=int, default=1000)
    options = parser.parse_args()
    baseline.detectable_share = cache(baseline.detectable_share)
    if options.logs:
        split(Random(0), options.trials, remit.check(options.logs, options.contract, jobs=1).runs)
    else:
        simulate(Random(0), options.trials)
