"""Which findings of a run were already there in its earlier version."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from hashlib import blake2b

import msgspec
from msgspec import Struct

from remit.core.findings import Code, Finding

_REQUIREMENT_CODES = (Code.MISSING_ACTION, Code.OVER_BUDGET)


def fault_of(finding: Finding) -> Hashable:
    """Tells faults apart by tool and by invented fact, so one cannot excuse another. Steps and quotes may differ."""
    invented = finding.detail.partition(" in the ")[0].casefold() if finding.code is Code.UNSUPPORTED_CLAIM else ""
    # Two requirements may word their findings alike.
    requirement = finding.rule.location if finding.rule and finding.code in _REQUIREMENT_CODES else None
    return finding.code.value, finding.verdict, finding.tool, finding.message, invented, requirement


def is_within(excess: dict[str, float], old: dict[str, float]) -> bool:
    return all(limit in old and distance <= old[limit] for limit, distance in excess.items())


class _Fingerprint(Struct, array_like=True, gc=False):
    fault: bytes
    quote: bytes
    """The call, sentence or rule. It still matches when another version of Remit has worded the finding."""
    failed: bool
    is_error: bool
    excess: dict[str, float]

    def covers(self, other: "_Fingerprint") -> bool:
        is_as_grave = self.failed >= other.failed and self.is_error >= other.is_error
        # A result of version 0.1.0 has no excess.
        return is_as_grave and (not self.excess or is_within(other.excess, self.excess))


_KEYS: tuple[Callable[[_Fingerprint], bytes], ...] = (
    lambda each: each.fault + each.quote,
    lambda each: each.quote,
    lambda each: each.fault,
)
_decode = msgspec.json.Decoder(list[_Fingerprint]).decode


def pack(findings: list[Finding]) -> bytes:
    """All that `new_findings` needs of an earlier run, in about 40 bytes for each finding."""
    return msgspec.json.encode(list(map(_fingerprint, findings))) if findings else b""


def new_findings(findings: list[Finding], packed: bytes) -> Iterator[Finding]:
    """Each earlier finding accounts for one that is no worse. The closest matches are made first."""
    earlier = _decode(packed) if packed else []
    # A waived finding takes its match first, so that it leaves none over for a new one.
    unmatched = [(each, _fingerprint(each)) for each in sorted(findings, key=lambda finding: finding.flags)]
    for key in _KEYS:
        alike: defaultdict[bytes, deque[_Fingerprint]] = defaultdict(deque)
        for old in earlier:
            alike[key(old)].append(old)
        unmatched = [(finding, new) for finding, new in unmatched if not _take(alike[key(new)], new)]
        earlier = [old for left in alike.values() for old in left]
    return (finding for finding, _ in unmatched)


def _take(candidates: deque[_Fingerprint], new: _Fingerprint) -> bool:
    """Removes the mildest candidate that covers it, which leaves the graver ones for graver findings."""
    if candidates and not new.excess and candidates[0].covers(new):
        candidates.popleft()
        return True
    covering = [old for old in candidates if old.covers(new)]
    if covering:
        candidates.remove(min(covering, key=lambda old: sum(old.excess.values())))
    return bool(covering)


def _fingerprint(finding: Finding) -> _Fingerprint:
    quoted = finding.evidence or (finding.rule.text if finding.rule else finding.message)
    fault, quote = _digest(fault_of(finding)), _digest((finding.code.value, finding.tool, quoted))
    return _Fingerprint(fault, quote, finding.verdict == "fail", finding.severity == "error", finding.finite_excess)


def _digest(value: object) -> bytes:
    return blake2b(ascii(value).encode(), digest_size=9).digest()
