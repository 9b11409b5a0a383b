"""Finds pairs of a holdout text and another text that are more similar than their topic explains.

Any two requests about refunds are similar. A paraphrase stands out: each text is the other's best match, and they are
closer than either is to its next neighbours.
"""

from collections.abc import Iterator
from math import log10

import numpy as np
from numpy.typing import NDArray

from remit.release.curation.embeddings.transformer import Floats

_NEIGHBOURS = 4
_NEIGHBOUR_WEIGHT = 0.75
_MIN_SCORE = 0.15
_CLEAR_LEAD = 0.3
_CELLS_PER_BLOCK = 2**23


def match(vectors: Floats, held: int, incidents: list[int]) -> Iterator[tuple[int, int, float]]:
    """Yields (one of the first `held` rows, another row, similarity). `incidents` has each row's incident number."""
    best, similarity, neighbours = _best_matches(vectors, held, np.array(incidents))
    lead = similarity - (neighbours + neighbours[best]) / 2
    is_mutual = best[best] == np.arange(len(best))
    found = (
        (similarity >= _min_similarity(len(best)))
        & (similarity - _NEIGHBOUR_WEIGHT * (neighbours + neighbours[best]) / 2 >= _MIN_SCORE)
        & (lead >= np.where(is_mutual, _min_lead(len(best)), _CLEAR_LEAD))
    )
    for row in map(int, np.flatnonzero(found)):
        other = int(best[row])
        if row < held or not is_mutual[row]:
            yield min(row, other), max(row, other), float(similarity[row])


def _min_similarity(texts: int) -> float:
    """The threshold is higher for few texts, where being the best match means little."""
    return float(np.interp(texts, [10, 60], [0.6, 0.38]))


def _min_lead(texts: int) -> float:
    """The threshold grows with the number of texts, because more pairs stand out by chance."""
    return 0.03 + 0.07 * log10(max(texts / 200, 1))


def _best_matches(vectors: Floats, held: int, incidents: NDArray[np.int64]) -> tuple[NDArray[np.intp], Floats, Floats]:
    """Each row's best match on the other side, their similarity, and the mean similarity of its next neighbours."""
    total = len(vectors)
    best, similarity, neighbours = np.zeros(total, np.intp), np.zeros(total, np.float32), np.zeros(total, np.float32)
    step, nearest = max(_CELLS_PER_BLOCK // total, 1), min(_NEIGHBOURS, total)
    for own, other in ((range(held), range(held, total)), (range(held, total), range(held))):
        for start in own[::step]:
            rows = slice(start, min(start + step, own.stop))
            block = vectors[rows] @ vectors.T
            block[incidents[rows, None] == incidents] = 0
            best[rows] = other.start + block[:, other.start : other.stop].argmax(axis=1)
            similarity[rows] = block[np.arange(len(block)), best[rows]]
            # Cases of the match's own incident do not count as neighbours, however many there are.
            block[incidents[best[rows], None] == incidents] = 0
            block.partition(total - nearest, axis=1)
            neighbours[rows] = block[:, -nearest:].mean(axis=1)
    return best, similarity, neighbours
