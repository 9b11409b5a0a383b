"""How well the verdicts agree with the labels."""

from fractions import Fraction

from msgspec import Struct, field

from remit.audit.totals.statistics import wilson_interval
from remit.core.errors import InputError
from remit.core.findings import Label, RunResult
from remit.core.location import Location

DEFAULT_FLOOR = Fraction(9, 10)


class Ratio(Struct, frozen=True):
    """A share of runs, and the floor that it must reach."""

    part: int
    whole: int
    floor: Fraction

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson_interval(self.part, self.whole) if self.whole else None

    @property
    def reaches_floor(self) -> bool:
        """An undefined ratio reaches only a floor of 0."""
        return self.floor == 0 or (self.whole > 0 and Fraction(self.part, self.whole) >= self.floor)


class Disagreement(Struct, frozen=True):
    """A run whose verdict contradicts its label."""

    id: str
    label: Label
    location: Location


class Calibration(Struct, kw_only=True):
    """The labelled runs by outcome. A positive is a flagged run, and a true one is labelled bad."""

    recall_floor: Fraction
    precision_floor: Fraction
    tp: int = 0
    fp: int = 0
    fn: int = 0
    tn: int = 0
    disagreements: list[Disagreement] = field(default_factory=list)

    @property
    def labelled(self) -> int:
        return self.tp + self.fp + self.fn + self.tn

    @property
    def precision(self) -> Ratio:
        return Ratio(self.tp, self.tp + self.fp, self.precision_floor)

    @property
    def recall(self) -> Ratio:
        return Ratio(self.tp, self.tp + self.fn, self.recall_floor)

    def add(self, result: RunResult, label: Label) -> None:
        flagged, bad = result.flagged, label == "bad"
        self.tp += flagged and bad
        self.fp += flagged and not bad
        self.fn += bad and not flagged
        self.tn += not flagged and not bad
        if flagged != bad:
            self.disagreements.append(Disagreement(result.id, label, result.location))


def parse_floor(floor: float | str | None, name: str) -> Fraction:
    """A floor as the exact decimal that was written, so that 7 of 10 reaches 0.7."""
    if floor is None:
        return DEFAULT_FLOOR
    try:
        if 0 <= float(floor) <= 1:
            return Fraction(repr(float(floor)))
    except ValueError:
        pass
    raise InputError(f"the {name} floor is `{floor}`, and must be between 0 and 1", help="for 90%, write 0.9")
