"""Finds the cases that have no run. They must still count in the denominator."""

from collections import defaultdict
from collections.abc import Iterable

from remit.core.findings import RunResult


class CaseRuns:
    def __init__(self) -> None:
        self._runs: defaultdict[str, list[int | None]] = defaultdict(list)

    def add(self, result: RunResult) -> None:
        if result.case is not None:
            self._runs[result.case].append(result.trial)

    def missing(self, ids: Iterable[str], trials: int = 1) -> list[str]:
        """The cases without a run. With numbered trials, also each case that lacks one: `RET-004#2`."""
        numbers = {trial for seen in self._runs.values() for trial in seen if trial is not None}
        missing = []
        for id in ids:
            seen = self._runs.get(id, [])
            if not seen:
                missing.append(id)
            elif len(seen) < max(trials, len(numbers)):
                absent = sorted(numbers.difference(seen)) if len(seen) < len(numbers) else []
                missing.append(f"{id}#{absent[0] if absent else len(seen) + 1}")
        return missing
