"""Shares of runs that are judged once all are graded: against a contract's `tolerate`, and against earlier runs."""

from fractions import Fraction

from msgspec import Struct, field

from remit.core.location import ContractClause, Location


class Tolerance(Struct, kw_only=True):
    """An entry of `tolerate`, and the runs that it applies to."""

    kind: str
    """A code, or `unknown`."""
    limit: Fraction
    clause: ContractClause
    flagged: int = 0
    runs: int = 0

    @property
    def holds(self) -> bool:
        return self.flagged <= self.limit * self.runs


class ShareChange(Struct, kw_only=True):
    """How many runs one kind of finding flags, among the earlier runs and among those without a pair."""

    kind: str
    before: int
    now: int
    p_value: float
    rose: bool
    """Whether it rose beyond chance."""
    detectable: float | None
    """The true share that these runs would show as a rise four times in five. `None` if they are too few for any."""
    example: Location | None = None


class RunComparison(Struct, kw_only=True):
    """What `against` found. It is complete after the last run."""

    earlier: int = 0
    paired: int = 0
    """The runs that were compared finding by finding, with the earlier run of the same id."""
    unpaired: int = 0
    """The others, which were compared by their shares."""
    new: dict[str, int] = field(default_factory=dict)
    """By kind, the findings that their run did not have before, or that name a tool for the first time."""
    known: int = 0
    """The findings that their run had before."""
    shares: list[ShareChange] = field(default_factory=list)
    detectable: float | None = None
    """As in `ShareChange`, for a code that flagged no earlier run."""
