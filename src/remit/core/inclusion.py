"""How a run came to be in a sample."""

from typing import Annotated

from msgspec import Meta, Struct

_Count = Annotated[int, Meta(ge=1)]


class Draw(Struct, frozen=True):
    """One sample. Each of its runs carries this, so that no second file can be lost."""

    id: str
    rule: str
    """The inclusion rule, in words."""
    population: _Count
    size: _Count


class Inclusion(Struct, frozen=True):
    """A run's stratum, with how many runs that had and how many of them were drawn."""

    draw: Draw
    stratum: str
    population: _Count
    size: _Count
    weight: float
    """How many runs this one stands for: `population / size`."""

    def __post_init__(self) -> None:
        if self.size > self.population:
            raise ValueError("more runs were drawn than the stratum has")
