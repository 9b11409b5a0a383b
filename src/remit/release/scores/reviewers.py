"""Tells reviewers apart. `Ann` and `ann` are one person, who cannot second their own score."""

import unicodedata
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

Entry = TypeVar("Entry", bound=Struct)


def reviewer_key(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


class ReviewerNames:
    """Spells each name as it was first met."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def spelling(self, name: str) -> str:
        return self._spellings.setdefault(reviewer_key(name), name)

    def normalised(self, entry: Entry) -> Entry:
        """A score or a label, with its `reviewer` in that spelling."""
        name = getattr(entry, "reviewer")  # noqa: B009
        return entry if (known := self.spelling(name)) == name else replace(entry, reviewer=known)
