"""Which findings to show when there is no room for all."""

from collections import Counter
from collections.abc import Iterable

from remit.core.findings import Code, Finding

_RANKS = {code: rank for rank, code in enumerate(Code)}


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    """The codes take turns, so that one false claim cannot drown among a thousand calls that are out of scope."""
    seen: Counter[tuple[bool, Code]] = Counter()

    def place(finding: Finding) -> tuple[bool, int, int]:
        is_waived = finding.waiver is not None
        seen[is_waived, finding.code] += 1
        return is_waived, seen[is_waived, finding.code], _RANKS[finding.code]

    return sorted(findings, key=place)
