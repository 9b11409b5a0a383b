"""Which findings to show when there is no room for all."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from remit.core.findings import Code, Finding, Standing

STANDINGS: tuple[Standing, ...] = get_args(Standing)

_RANKS = {code: rank for rank, code in enumerate(Code)}


def most_severe_first(findings: Iterable[Finding]) -> list[Finding]:
    """Interleaves the codes, so that a thousand out-of-scope calls cannot hide one false claim."""
    seen: Counter[tuple[int, Code]] = Counter()

    def place(finding: Finding) -> tuple[int, int, int]:
        standing = STANDINGS.index(finding.standing)
        seen[standing, finding.code] += 1
        return standing, seen[standing, finding.code], _RANKS[finding.code]

    return sorted(findings, key=place)
