"""What runs can be grouped by, and how many are drawn from each group."""

import heapq
from collections.abc import Callable, Mapping

from remit.audit.times import start_of
from remit.core.findings import RunResult
from remit.core.provenance import Provenance
from remit.core.run import Run

MIN_PER_STRATUM = 2
"""One run alone gives no estimate of the variance in its stratum."""


BY_RESULT: dict[str, Callable[[RunResult], str | None]] = {
    "verdict": lambda result: "flagged" if result.flagged else "passed",
    "cause": lambda result: result.cause,
}
BY_RUN: dict[str, Callable[[Run], str | None]] = {
    "day": lambda run: start.date().isoformat() if (start := start_of(run)) else None,
    "model": lambda run: run.model,
    "agent": lambda run: run.made_by,
    "prompt": lambda run: (run.provenance or Provenance()).prompt,
    "file": lambda run: run.file,
}


def allocate(populations: Mapping[str, int], size: int, equally: bool) -> dict[str, int]:
    """The sample size of each stratum, by the Sainte-Laguë method, capped at its population."""
    sizes = {name: min(MIN_PER_STRATUM, population) for name, population in populations.items()}

    def priority(name: str) -> tuple[float, str]:
        return (sizes[name] + 0.5) / (1 if equally else populations[name]), name

    queue = sorted(priority(name) for name in sizes if sizes[name] < populations[name])
    for _ in range(min(size, sum(populations.values())) - sum(sizes.values())):
        _, name = heapq.heappop(queue)
        sizes[name] += 1
        if sizes[name] < populations[name]:
            heapq.heappush(queue, priority(name))
    return sizes
