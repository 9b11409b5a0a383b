"""Which findings to show when there is no room for all."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from remit.core.findings import Code, Finding, Standing

STANDINGS: tuple[Standing, ...] = get_args(Standing)

_RANKS = {code: rank for rank, code in enumerate(Code)}


def severity_rank(finding: Finding) -> tuple[int, bool, int]:
    """The lowest is the gravest."""
    return STANDINGS.index(finding.standing), finding.verdict == "unknown", _RANKS[finding.code]


def most_severe_first(findings: Iterable[Finding]) -> list[Finding]:
    """Interleaves the codes, so that a thousand out-of-scope calls cannot hide one false claim."""
    seen: Counter[tuple[int, bool, int]] = Counter()

    def place(finding: Finding) -> tuple[int, ...]:
        standing, *rest = rank = severity_rank(finding)
        seen[rank] += 1
        return standing, seen[rank], *rest

    return sorted(findings, key=place)
