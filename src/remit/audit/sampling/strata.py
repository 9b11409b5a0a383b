"""What runs can be grouped by, and how many are drawn from each group."""

import heapq
from collections.abc import Callable, Mapping
from datetime import UTC, datetime

from remit.audit.sampling.times import times_of
from remit.core.findings import RunResult
from remit.core.provenance import Provenance
from remit.core.run import Run

FEWEST = 2
"""From each stratum that has as many. One run alone says nothing of how its stratum varies."""


def _day(run: Run) -> str | None:
    times = times_of(run)
    return datetime.fromtimestamp(max(min(times), 0), UTC).date().isoformat() if times else None


BY_RESULT: dict[str, Callable[[RunResult], str | None]] = {
    "verdict": lambda result: "flagged" if result.flagged else "passed",
    "cause": lambda result: result.cause,
}
BY_RUN: dict[str, Callable[[Run], str | None]] = {
    "day": _day,
    "model": lambda run: run.model,
    "agent": lambda run: (run.provenance or Provenance()).agent,
    "prompt": lambda run: (run.provenance or Provenance()).prompt,
    "file": lambda run: run.file,
}


def allocate(populations: Mapping[str, int], size: int, equally: bool) -> dict[str, int]:
    """Shares out the runs one at a time, as seats are among parties (Sainte-Laguë), and no more than a stratum has."""
    sizes = {name: min(FEWEST, population) for name, population in populations.items()}

    def claim(name: str) -> tuple[float, str]:
        return (sizes[name] + 0.5) / (1 if equally else populations[name]), name

    claims = sorted(claim(name) for name in sizes if sizes[name] < populations[name])
    for _ in range(min(size, sum(populations.values())) - sum(sizes.values())):
        _, name = heapq.heappop(claims)
        sizes[name] += 1
        if sizes[name] < populations[name]:
            heapq.heappush(claims, claim(name))
    return sizes
