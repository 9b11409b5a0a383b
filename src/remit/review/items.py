"""A run under review: its neutral name, and how the scores that are stored for it are recognised."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import chain, count

from msgspec import Struct

from remit.audit.times import end_of
from remit.core.files.digests import digest
from remit.core.findings import RunResult
from remit.core.run import Run
from remit.readers.values import seconds_of
from remit.rules.cases.case import Case
from remit.rules.cases.matching import content_hash
from remit.rules.cases.rubric import Dimension

_UNNAMED = ":unnamed"
_SHORTEST_NAME = 4
_SESSION_ID = re.compile("[0-9a-f]{8}")


class RunReference(Struct, frozen=True):
    """The `case` and the `run` of a stored score or label."""

    case: str
    hash: str


class ReviewItem(Struct, kw_only=True, dict=True):
    hash: str
    case: Case
    """For a run that answers no case, an empty one with the run's id."""
    system: str
    run: Run
    result: RunResult | None
    dimensions: list[Dimension]
    ids: list[str]
    """The ids of all runs with this content."""
    name: str = ""
    """What reviewers call it. An id may name the model or the system."""
    references: list[RunReference] = []
    """How the stored scores and labels refer to it."""

    @cached_property
    def key(self) -> str:
        """For names and links. A sample takes each kind's lowest hashes, so a high one would betray a flagged run."""
        return digest(self.hash).removeprefix("sha256:")

    @property
    def hashes(self) -> set[str]:
        return {self.hash, *(each.hash for each in self.references)}

    @property
    def stored_as(self) -> RunReference:
        """New lines refer to it as the first one did, so that they are compared with it."""
        return self.references[0] if self.references else RunReference(self.case.id, self.hash)

    @property
    def is_flagged(self) -> bool:
        return bool(self.result and self.result.flagged)


def unnamed_hash(run: Run) -> str:
    """The hash of a run that answers no case. It leaves out the id, which may change with the file's name."""
    task = run.contract and [run.contract.allow, run.contract.ask]
    return digest([_named_hash(run, ""), task]) + _UNNAMED


def _named_hash(run: Run, id: str) -> str:
    return content_hash(run, Case(id=id, location=run.location, turns=()))


def give_names(items: Collection[ReviewItem], by_case: bool) -> None:
    """The case's id if that is enough, and otherwise as much of the key as tells the runs apart."""
    length = next(size for size in count(_SHORTEST_NAME) if len({item.key[:size] for item in items}) == len(items))
    runs = Counter(item.case.id for item in items)
    for item in items:
        is_enough = by_case and runs[item.case.id] == 1
        item.name = item.case.id if is_enough else f"{item.case.id + ' run' if by_case else 'Run'} {item.key[:length]}"


class ItemIndex:
    """Finds the item that a stored line refers to.

    Version 0.1 hashed a run without a case together with its id, so such a hash is tried with the id on its line. It
    also read less of a coding session, which is therefore known by its id.
    """

    def __init__(self, items: Iterable[ReviewItem], by_case: bool) -> None:
        self._by_hash = {item.hash: item for item in items}
        self._by_id: defaultdict[str, list[ReviewItem]] = defaultdict(list)
        self._by_position: defaultdict[str, list[ReviewItem]] = defaultdict(list)
        for item in () if by_case else self._by_hash.values():
            is_named_after_file = _split(item.run.id)[0].rpartition("/")[2] in item.run.file
            for id in item.ids:
                self._by_id[id].append(item)
                if is_named_after_file:
                    self._by_position[_split(id)[1]].append(item)

    def find(self, reference: RunReference, at: str = "") -> ReviewItem | None:
        """`at` is when the line was written."""
        if reference.hash in self._by_hash or reference.hash.endswith(_UNNAMED):
            return self._by_hash.get(reference.hash)
        namesakes = self._by_id.get(reference.case, [])
        items = chain(namesakes, self._by_position.get(_split(reference.case)[1], ()))
        found = next((item for item in items if _named_hash(item.run, reference.case) == reference.hash), None)
        if not found and len(namesakes) == 1 and _is_session_over_by(namesakes[0].run, at):
            found = namesakes[0]
        if found:
            self._by_hash[reference.hash] = found
        return found


def _is_session_over_by(run: Run, at: str) -> bool:
    """A harness gives each session an id of its own, and only adds to its log. So it has not changed since."""
    if not (run.harness and _SESSION_ID.search(run.id) and (end := end_of(run))):
        return False
    return end.timestamp() <= (seconds_of(at) or 0)


def _split(id: str) -> tuple[str, str]:
    """A run without an id is named `FILE#POSITION`, or `FILE` alone. Renaming the file keeps the position."""
    title, mark, position = id.rpartition("#")
    return (title, position) if mark else (id, "")
