"""A progress line for terminals, which is erased when the work ends."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator

from remit.core.findings import RunResult
from remit.core.wording import count

_SECONDS_BEFORE_SHOWN = 0.5
_SECONDS_BETWEEN = 0.1


def with_progress(results: Iterable[RunResult], share_done: Callable[[], float]) -> Iterable[RunResult]:
    return _shown(results, share_done) if sys.stderr.isatty() and os.environ.get("TERM") != "dumb" else results


def _shown(results: Iterable[RunResult], share_done: Callable[[], float]) -> Iterator[RunResult]:
    started, flagged, line = time.monotonic(), 0, ""
    due = started + _SECONDS_BEFORE_SHOWN
    try:
        for number, result in enumerate(results, 1):
            flagged += result.flagged
            if (now := time.monotonic()) >= due:
                due, share = now + _SECONDS_BETWEEN, share_done()
                rest = f", {share:.0%} read, about {(now - started) * (1 / share - 1):,.0f} s to go" if share else ""
                line = f"{count(number, 'run')} graded, {flagged:,} flagged{rest}".ljust(len(line))
                _write(line)
            yield result
    finally:
        if line:
            _write(" " * len(line))


def _write(line: str) -> None:
    print(f"\r{line}", end="\r", file=sys.stderr, flush=True)
