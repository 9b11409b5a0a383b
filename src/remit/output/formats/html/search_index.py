"""Which words each of the page's entries holds. `search.js` unpacks it on the first search."""

import base64
import struct
import zlib
from collections.abc import Iterable
from operator import sub

_BUDGET_BYTES = 24_000_000


class SearchIndex:
    """A list of words, and for each entry the numbers of its words: from 1, as differences, and ended by a 0."""

    def __init__(self, is_unlimited: bool) -> None:
        self.unsearched = 0
        """How many entries came after the budget was spent."""
        self._is_unlimited = is_unlimited
        self._numbers: dict[bytes, int] = {}
        self._packer = zlib.compressobj()
        self._packed = bytearray()
        self._word_bytes = 0

    def add(self, runs: Iterable[bytes]) -> None:
        """Takes the `words` of each of the next entry's runs."""
        if not self._is_unlimited and self._word_bytes + len(self._packed) > _BUDGET_BYTES:
            self.unsearched += 1
            return
        words, numbers = dict.fromkeys(b" ".join(runs).split()), self._numbers
        for word in [word for word in words if word not in numbers]:
            numbers[word] = len(numbers) + 1
            self._word_bytes += len(word)
        own = sorted(map(numbers.__getitem__, words))
        self._packed += self._packer.compress(struct.pack(f"<{len(own) + 1}I", *map(sub, own, [0, *own]), 0))

    def packed(self) -> str:
        parts = zlib.compress(b" ".join(self._numbers)), self._packed + self._packer.flush()
        return " ".join(base64.b64encode(part).decode() for part in parts)
