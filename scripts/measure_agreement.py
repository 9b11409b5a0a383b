"""How often the 95% intervals of `remit agreement` hold the true kappa, on simulated reviewers."""

import random

from remit.release.scores.agreement import CELLS, kappa
from remit.release.scores.score import load_scores
from remit.review.agreement import measure_agreement

STUDIES = 200
SHARES = (0.1, 0.2, 0.7)


def chances(true_kappa):
    """Two reviewers give the same score with this chance, and otherwise each draws their own."""
    return [(1 - true_kappa) * SHARES[a] * SHARES[b] + true_kappa * SHARES[a] * (a == b) for a, b in CELLS]


def interval(pairs):
    scores = [
        {"case": str(case), "system": "candidate", "dimension": "d", "reviewer": name, "score": score}
        for case, pair in enumerate(pairs)
        for name, score in zip("ab", pair, strict=True)
    ]
    return measure_agreement(load_scores(scores)).dimensions["d"].estimates["kappa"].interval


chance = random.Random(1)
for cases in (20, 100):
    for table in map(chances, (0.4, 0.8)):
        found = [each for _ in range(STUDIES) if (each := interval(chance.choices(CELLS, table, k=cases)))]
        held = sum(low <= kappa(table) <= high for low, high in found)
        print(f"{cases} cases, kappa {kappa(table):.1f}: {held} of {len(found)}", flush=True)
