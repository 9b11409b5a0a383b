"""The default retriever: BM25 as Lucene scores it, over English stems."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from Stemmer import Stemmer

from remit.rules.cases.corpus import Passage

_K1, _B = 1.2, 0.75
_WORD = re.compile(r"\w+")


def terms(text: str) -> list[str]:
    # A stemmer must not be shared between threads, and one without a cache is quick to make.
    return list(Stemmer("english", 0).stemWords(_WORD.findall(text.casefold())))


class BM25:
    version = "bm25/1"
    """Stored in runs. Any change to the ranking needs a new one."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._ids = [passage.id for passage in passages]
        counts = [Counter(terms(f"{passage.title} {passage.text}")) for passage in passages]
        average = sum(each.total() for each in counts) / len(counts) or 1
        self._postings: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, each in enumerate(counts):
            damping = _K1 * (1 - _B + _B * each.total() / average)
            for term, times in each.items():
                self._postings[term].append((number, times / (times + damping)))

    def __call__(self, query: str, k: int, as_of: date | None) -> Iterator[tuple[str, float]]:
        """Every passage that shares a word with the query, best first. Ties go by id."""
        scores = [0.0] * len(self._ids)
        for term, times in Counter(terms(query)).items():
            postings = self._postings.get(term, ())
            rarity = times * math.log(1 + (len(self._ids) - len(postings) + 0.5) / (len(postings) + 0.5))
            for number, weight in postings:
                scores[number] += rarity * weight
        ranking = [(-score, id) for score, id in zip(scores, self._ids, strict=True) if score]
        heapq.heapify(ranking)
        while ranking:
            score, id = heapq.heappop(ranking)
            yield id, round(-score, 4)
