"""Normalises reviewers' names, so that `Ann` and `ann` cannot count as two reviewers."""

import unicodedata
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

Entry = TypeVar("Entry", bound=Struct)


def reviewer_key(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


class ReviewerNames:
    """Maps each name to the first spelling of it that was seen."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def spelling(self, name: str) -> str:
        return self._spellings.setdefault(reviewer_key(name), name)

    def normalised(self, entry: Entry) -> Entry:
        """Returns the score or label with its `reviewer` in that spelling."""
        name = getattr(entry, "reviewer")  # noqa: B009
        return entry if (known := self.spelling(name)) == name else replace(entry, reviewer=known)
