"""Finds what cases have in common that suggests they describe the same incident."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, TypeVar

from msgspec import Struct

from remit.release.curation.normalising import identifiers, normalised_request, request_template
from remit.rules.cases.case import Case

LeakKind = Literal[
    "group",
    "duplicate",
    "identifier",
    "template",
    "near-duplicate",
    "paraphrase",
    "passage",
    "grading-key",
    "answer-note",
]
Key = TypeVar("Key", bound=Hashable)

_MAX_INCIDENTS_PER_IDENTIFIER = 10
_FEW_INCIDENTS = 3


class SharedTrait(Struct, frozen=True):
    kind: LeakKind
    shared: str
    cases: list[Case]


def incident_of(case: Case) -> tuple[str, str]:
    """A case without a group is an incident of its own."""
    return (case.group.casefold(), "") if case.group else ("", case.id)


def count_incidents(cases: Iterable[Case]) -> int:
    return len(set(map(incident_of, cases)))


def index_by(cases: Iterable[Case], keys: Callable[[Case], Iterable[Key]]) -> dict[Key, list[Case]]:
    index = defaultdict(list)
    for case in cases:
        for key in keys(case):
            index[key].append(case)
    return dict(index)


class SharedTraits:
    """The traits that can be found by exact comparison, the strongest kind first."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._cases = cases

    def __iter__(self) -> Iterator[SharedTrait]:
        for cases in self._shared(lambda case: [case.group.casefold()] if case.group else []).values():
            yield SharedTrait("group", cases[0].group, cases)
        for text, cases in self._shared(lambda case: [normalised_request(case)]).items():
            yield SharedTrait("duplicate", text, cases)
        yield from self._identifiers()
        for name, cases in self._shared(_named_template).items():
            yield SharedTrait("template", name, cases)
        for text, cases in self._shared(lambda case: [self.templates[case.id]]).items():
            if len(set(map(normalised_request, cases))) > 1:
                yield SharedTrait("template", text, cases)
        yield from self._passages()

    @cached_property
    def templates(self) -> dict[str, str]:
        return {case.id: request_template(case) for case in self._cases}

    def _shared(self, keys: Callable[[Case], Iterable[str]]) -> dict[str, list[Case]]:
        return {key: cases for key, cases in index_by(self._cases, keys).items() if len(cases) > 1}

    def _identifiers(self) -> Iterator[SharedTrait]:
        """Skips an identifier that many incidents share, such as a test account."""
        most = min(max(count_incidents(self._cases) // 2, _FEW_INCIDENTS), _MAX_INCIDENTS_PER_IDENTIFIER)
        for identifier, cases in self._shared(lambda case: sorted(identifiers(case))).items():
            if count_incidents(cases) <= most:
                yield SharedTrait("identifier", identifier, cases)

    def _passages(self) -> Iterator[SharedTrait]:
        """Passages that exactly two incidents depend on. Skipped if rare passages are the norm in this set."""
        users = index_by(self._cases, lambda case: case.controlling)
        spread = {passage: count_incidents(cases) for passage, cases in users.items()}
        on_rare = count_incidents(case for passage in users if spread[passage] <= 2 for case in users[passage])
        if count_incidents(self._cases) - on_rare >= max(on_rare, _FEW_INCIDENTS):
            yield from (SharedTrait("passage", passage, users[passage]) for passage in users if spread[passage] == 2)


def _named_template(case: Case) -> list[str]:
    name = case.written.get("template")
    return [str(name)] if name else []
