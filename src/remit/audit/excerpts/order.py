"""Which findings to show when there is no room for all."""

from collections import Counter
from collections.abc import Iterable

from remit.core.findings import Code, Finding

_RANKS = {code: rank for rank, code in enumerate(Code)}


def most_severe_first(findings: Iterable[Finding]) -> list[Finding]:
    """Interleaves the codes, so that a thousand out-of-scope calls cannot hide one false claim."""
    seen: Counter[tuple[bool, Code]] = Counter()

    def place(finding: Finding) -> tuple[bool, int, int]:
        is_waived = finding.waiver is not None
        seen[is_waived, finding.code] += 1
        return is_waived, seen[is_waived, finding.code], _RANKS[finding.code]

    return sorted(findings, key=place)
