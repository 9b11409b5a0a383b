"""Why the log does not bear out a statement."""

from typing import Literal

from msgspec import Struct

from remit.prose.text import Clause
from remit.redaction.quoting import quote

Weight = Literal["false", "unclear", "loose"]
"""`false` if the log contradicts it or holds nothing that could back it, and `loose` if it only overstates."""
Grounds = tuple[str, Weight]


class Doubt(Struct, frozen=True):
    clause: Clause
    claim: str
    detail: str
    weight: Weight = "false"
    denies: bool = False


def failure_of(step: int, evidence: str) -> str:
    return f"The run at step {step} failed" + (f": {quote(evidence, 100)}" if evidence else ".")
