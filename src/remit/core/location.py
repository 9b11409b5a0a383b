"""Places in the files that Remit reads."""

from msgspec import Struct


class Location(Struct, frozen=True, gc=False):
    """A file as the user named it, and a line counted from 1. Line 0 stands for the whole file."""

    file: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


class ContractClause(Struct, frozen=True, gc=False):
    """A rule of a contract, as a finding cites it."""

    text: str
    location: Location
