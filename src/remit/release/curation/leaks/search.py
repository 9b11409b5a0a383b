"""Compares the holdout with the cases that a team may read: `dev`, `regression` and those without a split."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import product
from typing import Any

from msgspec.structs import replace

from remit.core.errors import how_to_install
from remit.release.curation.leaks.corpus import corpus_leaks
from remit.release.curation.leaks.leak import Leak, LeakReport
from remit.release.curation.leaks.settings import NO_MODEL, LeakWaiver, read_settings
from remit.release.curation.near_duplicates import near_duplicates
from remit.release.curation.normalising import identifiers, normalised_request
from remit.release.curation.shared_traits import LeakKind, SharedTraits, incident_of, index_by
from remit.rules.cases.case import Case
from remit.rules.cases.loading import CaseSet

_MAX_PAIRS_PER_TRAIT = 100
_MIN_SIMILARITY_ACROSS_RECORDS = 0.85

Side = dict[str, list[Case]]
"""The cases of one side, by their template."""


def find_leaks(cases: CaseSet, today: date, models: Sequence[str] = (), download: bool = True) -> LeakReport:
    settings = read_settings(cases)
    traits = SharedTraits(list(cases.values()))
    held, others = _sides(cases.values())
    report = LeakReport(holdout=len(held), others=len(others))
    found = [leak for trait in traits for leak in _pairs(trait.kind, *_sides(trait.cases), shared=trait.shared)]
    if held and others:
        sides = [index_by(side, lambda case: [traits.templates[case.id]]) for side in (held, others)]
        found += _reworded(sides[0], sides[1], models or settings.models, download, report)
    # Identical requests also share a template. Report them as duplicates only, since each kind is waived separately.
    found = [leak for leak in found if leak.kind != "template" or len(set(map(normalised_request, leak.cases))) > 1]
    _apply_waivers(found + corpus_leaks(cases), [each for each in settings.waivers if each.expires >= today], report)
    return report


def _sides(cases: Iterable[Case]) -> tuple[list[Case], list[Case]]:
    by_side = index_by(cases, lambda case: [case.split == "holdout"])
    return by_side.get(True, []), by_side.get(False, [])


def _pairs(kind: LeakKind, held: list[Case], others: list[Case], **details: Any) -> Iterator[Leak]:
    """Every pair, or where those are too many, enough of them to name every case."""
    pairs: Iterable[tuple[Case, Case]] = product(others, held)
    if len(held) * len(others) > _MAX_PAIRS_PER_TRAIT:
        pairs = [*product(others[:1], held), *product(others[1:], held[:1])]
    return (Leak(kind=kind, cases=pair, **details) for pair in pairs)


def _reworded(held: Side, others: Side, models: Sequence[str], download: bool, report: LeakReport) -> Iterator[Leak]:
    """Each template is compared once, however many cases fill it in."""
    texts, groups = [*held, *others], [*held.values(), *others.values()]
    matches: dict[tuple[int, int], tuple[LeakKind, float]] = {
        (row, len(held) + other): ("near-duplicate", overlap)
        for row, other, overlap in near_duplicates(list(held), list(others))
    }
    for row, other, similarity in _paraphrases([group[0] for group in groups], len(held), models, download, report):
        if texts[row] != texts[other] and _may_be_one_incident(groups[row][0], groups[other][0], similarity):
            matches.setdefault((row, other), ("paraphrase", similarity))
    for (row, other), (kind, similarity) in matches.items():
        yield from _pairs(kind, groups[row], groups[other], similarity=round(similarity, 2))


def _may_be_one_incident(first: Case, second: Case, similarity: float) -> bool:
    """Cases about different records, such as two orders, are separate incidents unless their text is almost equal."""
    ours, theirs = identifiers(first), identifiers(second)
    return not (ours and theirs and ours.isdisjoint(theirs)) or similarity >= _MIN_SIMILARITY_ACROSS_RECORDS


def _paraphrases(
    cases: list[Case], held: int, models: Sequence[str], download: bool, report: LeakReport
) -> Iterable[tuple[int, int, float]]:
    if NO_MODEL in models:
        report.unchecked = f"the model is `{NO_MODEL}`"
        return ()
    try:
        from remit.release.curation.embeddings import encoder, hub, matching
    except ImportError:
        report.unchecked = f"their model cannot run until you {how_to_install('leaks')}"
        return ()
    models = models or hub.default_models(len(cases))
    try:
        files = [hub.find_model(model, download) for model in models]
    except hub.ModelUnavailableError as error:
        report.unchecked = f"{error} is not on this machine, and only `remit cases leaks` downloads it, when online"
        return ()
    except hub.DownloadError as error:
        report.unchecked, report.is_incomplete = str(error), True
        return ()
    report.models = list(models)
    numbers: dict[tuple[str, str], int] = {}
    incidents = [numbers.setdefault(incident_of(case), len(numbers)) for case in cases]
    return matching.match(encoder.embed([case.user_text for case in cases], files), held, incidents)


def _apply_waivers(found: list[Leak], waivers: list[LeakWaiver], report: LeakReport) -> None:
    """A pair is reported once, under the first kind that is not waived."""
    leaks: dict[object, Leak] = {}
    waived: dict[object, Leak] = {}
    used = set()
    for leak in found:
        key = (leak.ids, leak.source)
        if covering := [waiver for waiver in waivers if waiver.covers(leak)]:
            used.update(covering)
            waived.setdefault(key, replace(leak, waiver=covering[0].reason))
        else:
            leaks.setdefault(key, leak)
    report.leaks = list(leaks.values())
    report.waived = [leak for key, leak in waived.items() if key not in leaks]
    if not report.unchecked:
        report.unused_waivers = [waiver.location for waiver in waivers if waiver not in used]
