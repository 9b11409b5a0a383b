"""A run under review: its hash, and its neutral name."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from itertools import count

from msgspec import Struct

from remit.core.files.digests import digest
from remit.core.findings import RunResult
from remit.core.run import Run
from remit.rules.cases.case import Case
from remit.rules.cases.matching import content_hash
from remit.rules.cases.rubric import Dimension

_UNNAMED = ":unnamed"
_SHORTEST_NAME = 4


class RunReference(Struct, frozen=True):
    """The `case` and the `run` of a stored score or label."""

    case: str
    hash: str

    @property
    def covers_id(self) -> bool:
        """Whether the id went into the hash, as it does for a run of a case, and did for every run in version 0.1."""
        return not self.hash.endswith(_UNNAMED)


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
    return digest([named_hash(run, ""), task]) + _UNNAMED


def named_hash(run: Run, id: str) -> str:
    return content_hash(run, Case(id=id, location=run.location, turns=()))


def give_names(items: Collection[ReviewItem], by_case: bool) -> None:
    """The case's id if that is enough, and otherwise as much of the key as tells the runs apart."""
    length = next(size for size in count(_SHORTEST_NAME) if len({item.key[:size] for item in items}) == len(items))
    runs = Counter(item.case.id for item in items)
    for item in items:
        is_enough = by_case and runs[item.case.id] == 1
        item.name = item.case.id if is_enough else f"{item.case.id + ' run' if by_case else 'Run'} {item.key[:length]}"
