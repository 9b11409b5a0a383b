"""What a clause of the user's is about, and where it leaves an operation."""

from enum import Enum, auto

from msgspec import Struct

from remit.prose.text import Clause


class Stance(Enum):
    YES = auto()
    """A go-ahead that names nothing."""
    ASKS = auto()
    """It asks for the operation by name, or chooses it."""
    CHANGES = auto()
    """It corrects a detail."""
    NO = auto()


class Aim(Enum):
    THIS = auto()
    OTHER = auto()
    UNCLEAR = auto()
    """It has words of its own, which tie it to nothing that is known."""
    NOTHING = auto()


class Reaction(Struct, frozen=True):
    stance: Stance
    clause: Clause
    aim: Aim
