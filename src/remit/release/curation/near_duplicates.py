"""Finds texts that share most of their words, by MinHash, so that few pairs are ever compared.

It is plain Python because `remit lock` must give the same answer with and without extras.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import shake_128

from remit.prose.lexicon import EMPTY, stem

_MIN_OVERLAP = 0.65
_MIN_WORDS = 3
# A pair at the minimum overlap shares a band 99 times in 100, and one at 0.8 almost always.
_BANDS, _HASHES_PER_BAND = 24, 4
_BYTES_PER_BAND = _HASHES_PER_BAND * array("I").itemsize
_MAX_COMPARED_PER_BAND = 16


def near_duplicates(texts: Sequence[str], others: Sequence[str]) -> Iterator[tuple[int, int, float]]:
    """For each of `texts` that has a near copy among `others`: its index, that of the nearest, and their overlap.

    Texts are lower-case words separated by spaces. Identical texts are not reported.
    """
    words, other_words = list(map(_content_words, texts)), list(map(_content_words, others))
    signatures, other_signatures = _signatures(words), _signatures(other_words)
    nearest: dict[int, tuple[float, int]] = {}
    for start in range(0, _BANDS * _BYTES_PER_BAND, _BYTES_PER_BAND):
        band = slice(start, start + _BYTES_PER_BAND)
        buckets = defaultdict(list)
        for other, signature in other_signatures.items():
            buckets[signature[band]].append(other)
        for index, signature in signatures.items():
            for other in buckets.get(signature[band], [])[:_MAX_COMPARED_PER_BAND]:
                shared = len(words[index] & other_words[other])
                overlap = shared / (len(words[index]) + len(other_words[other]) - shared)
                if overlap >= _MIN_OVERLAP and texts[index] != others[other]:
                    nearest[index] = max(nearest.get(index, (0, 0)), (overlap, other))
    return ((index, other, overlap) for index, (overlap, other) in sorted(nearest.items()))


def _content_words(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in text.split() if len(word) > 1 or not word.isascii()) - EMPTY


def _signatures(texts: list[frozenset[str]]) -> dict[int, bytes]:
    return {
        index: array("I", map(min, *map(_hashes, words))).tobytes()
        for index, words in enumerate(texts)
        if len(words) >= _MIN_WORDS
    }


@lru_cache(maxsize=50_000)
def _hashes(word: str) -> "array[int]":
    return array("I", shake_128(word.encode()).digest(_BANDS * _BYTES_PER_BAND))
