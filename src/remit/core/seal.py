"""What a recorded log's chain and signatures show about it."""

from typing import Literal

from msgspec import Struct


class Seal(Struct, frozen=True, omit_defaults=True):
    """A log is `unsealed` when its lines hold but its last is missing, which a kill and a cut end both cause."""

    state: Literal["sealed", "unsealed", "broken"]
    line: int = 0
    """The first bad line of a broken log, and the last line of any other."""
    problem: str = ""
    signer: str = ""
    """The fingerprint of the key whose signatures were checked. It is empty when none were."""

    def under(self, key: str | None) -> "Seal":
        """The same for someone who trusts only the key with this fingerprint."""
        if key is None or key == self.signer or (self.state == "broken" and self.line <= 1):
            return self
        problem = f"it is signed by another key, {self.signer}, not by {key}" if self.signer else "it is not signed"
        return Seal("broken", 1, problem, self.signer)
