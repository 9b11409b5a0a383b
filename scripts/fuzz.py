"""Feeds Remit damaged and odd input, and reports each crash and each stall.

    python scripts/fuzz.py [TARGET...] [--rounds N] [--seed N] [--keep FOLDER]

An input depends only on its target and seed, so `--seed N --rounds 1` makes it again. Generated shell commands are text
for Remit to read, and are never run.
"""

import argparse
import contextlib
import random
import shutil
import signal
import sys
import tempfile
import traceback
from pathlib import Path

from fuzzing.targets import TARGETS

from remit import InputError


class Stall(BaseException):
    """No `Exception`, so that nothing in Remit catches it."""


def _stall(*_):
    raise Stall


def fault_of(target, seed, patience):
    """What went wrong with one input, if anything did. A refusal is no fault, unless it stands for a crash."""
    signal.setitimer(signal.ITIMER_PROF, patience)
    try:
        errors = TARGETS[target](random.Random(seed)) or []
    except (Exception, Stall) as error:
        errors = [error]
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    for error in errors:
        if not isinstance(error, InputError):
            return error
        if "a fault in Remit" in error.help:
            return error.__cause__ or error
    return None


def kind_of(fault):
    frames = [frame for frame in traceback.extract_tb(fault.__traceback__) if "remit" in Path(frame.filename).parts]
    places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames[:-4:-1])
    return f"{type(fault).__name__} at {places}" if places else str(fault)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--rounds", type=int, default=1000, help="how many inputs each target gets")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first input")
    parser.add_argument("--patience", type=float, default=5, help="the CPU seconds after which an input has stalled")
    parser.add_argument("--keep", type=Path, help="a folder for the first input of each fault")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    signal.signal(signal.SIGPROF, _stall)
    seen = set()
    for target in options.targets or TARGETS:
        faults = 0
        for seed in range(options.seed, options.seed + options.rounds):
            with tempfile.TemporaryDirectory() as folder:
                with contextlib.chdir(folder):
                    fault = fault_of(target, seed, options.patience)
                faults += fault is not None
                if fault and (kind := kind_of(fault)) not in seen:
                    seen.add(kind)
                    print(f"{target} --seed {seed}: {kind!a}", flush=True)
                    if options.keep:
                        shutil.copytree(folder, options.keep / f"{target}-{seed}", dirs_exist_ok=True)
        print(f"{target}: {faults} faults in {options.rounds:,} inputs", flush=True)
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main())
