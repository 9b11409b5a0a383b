"""How well a search placed the passages that decide a case."""

import math
from collections.abc import Collection, Sequence

from msgspec import Struct


class Ranking(Struct, frozen=True):
    """The metrics are trec_eval's, cut off at `k`, with every controlling passage equally relevant."""

    ids: Sequence[str]
    """What was retrieved, best first. A second chunk of a passage takes up a rank, and scores nothing."""
    relevant: Collection[str]
    k: int

    def rank_of(self, id: str) -> int | None:
        """From 1, whether or not that is within `k`."""
        return self.ids.index(id) + 1 if id in self.ids else None

    @property
    def hit(self) -> bool:
        return bool(self._ranks)

    @property
    def reciprocal_rank(self) -> float:
        return 1 / min(self._ranks, default=math.inf)

    @property
    def ndcg(self) -> float:
        ideal = range(1, min(len(self.relevant), self.k) + 1)
        return _gain(self._ranks) / _gain(ideal)

    @property
    def _ranks(self) -> list[int]:
        return sorted(rank for id in self.relevant if (rank := self.rank_of(id)) and rank <= self.k)


def _gain(ranks: Collection[int]) -> float:
    return sum(1 / math.log2(rank + 1) for rank in ranks)
