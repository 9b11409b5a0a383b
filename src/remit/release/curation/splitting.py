"""Gives a split to each case that has none. An incident is never divided, and no case that has a split is moved."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from remit.core.files.digests import digest
from remit.release.curation.near_duplicates import near_duplicates
from remit.release.curation.shared_traits import SharedTraits, count_incidents, incident_of, index_by
from remit.rules.cases.case import Case, Split

Stratum = tuple[str, ...]

# Caps a unit's size: similarity can chain a whole set together, which would leave nothing to split.
_MIN_CAP, _MAX_SHARE = 3, 0.05


def split_cases(cases: Sequence[Case], share: float, seed: int) -> dict[str, Split]:
    """The new splits by id. `share` is the part of every slice and risk that the holdout should have."""
    decided: dict[str, Split] = {}
    balance = _Balance(cases, share)
    free = []
    for unit in _units(cases):
        if taken := [case.split for case in unit if case.split]:
            # A case that resembles one that has been seen cannot be held out.
            split = min(taken, key=("regression", "dev", "holdout").index)
            decided.update((case.id, split) for case in unit if not case.split)
            for case in unit:
                balance.place([case], case.split or split)
        else:
            free.append(unit)
    # Small units come last, to correct the imbalance that large ones leave.
    for unit in sorted(free, key=lambda unit: (-len(unit), digest([seed, min(map(incident_of, unit))]))):
        split = "holdout" if balance.gains_by_holding(unit) else "dev"
        balance.place(unit, split)
        decided.update((case.id, split) for case in unit)
    return decided


class _Balance:
    """Tracks, per stratum, how far the holdout exceeds its target share of the cases placed so far."""

    def __init__(self, cases: Sequence[Case], share: float) -> None:
        self._share = share
        self._weights = {stratum: size**-0.5 for stratum, size in _strata(cases).items()}
        self._excess = dict.fromkeys(self._weights, 0.0)

    def place(self, unit: list[Case], split: Split) -> None:
        if split != "regression":
            for stratum, size in _strata(unit).items():
                self._excess[stratum] += size * ((split == "holdout") - self._share)

    def gains_by_holding(self, unit: list[Case]) -> bool:
        """Whether putting the unit in the holdout gives the smaller weighted sum of squared excesses."""
        terms = (
            self._weights[stratum] * size * (2 * self._excess[stratum] + size * (1 - 2 * self._share))
            for stratum, size in _strata(unit).items()
        )
        return sum(terms) < 0


def _strata(cases: Iterable[Case]) -> Counter[Stratum]:
    strata: Counter[Stratum] = Counter()
    for case in cases:
        strata.update([(), ("risk", case.risk)])
        for name in case.slices:
            strata.update([("slice", name), ("both", name, case.risk)])
    return strata


def _units(cases: Sequence[Case]) -> list[list[Case]]:
    """Groups of cases to keep together: incidents, merged if a leak search without a model would pair them."""
    leaders = {incident: incident for incident in map(incident_of, cases)}
    members = {incident: [incident] for incident in leaders}
    cap = max(_MIN_CAP, _MAX_SHARE * count_incidents(cases))
    for related in _related(sorted(cases, key=lambda case: case.id)):
        first, *rest = sorted({leaders[incident_of(case)] for case in related}, key=lambda each: -len(members[each]))
        if sum(len(members[each]) for each in (first, *rest)) <= cap:
            for incident in (incident for each in rest for incident in members.pop(each)):
                leaders[incident] = first
                members[first].append(incident)
    return list(index_by(cases, lambda case: [leaders[incident_of(case)]]).values())


def _related(cases: list[Case]) -> Iterator[list[Case]]:
    traits = SharedTraits(cases)
    yield from (trait.cases for trait in traits)
    by_template = index_by(cases, lambda case: [traits.templates[case.id]])
    texts = list(by_template)
    for index, other, _ in near_duplicates(texts, texts):
        yield by_template[texts[index]] + by_template[texts[other]]
