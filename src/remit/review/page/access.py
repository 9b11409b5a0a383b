"""Who may see what. Each link has a token of its own, and opens one seat."""

from typing import Any

from msgspec import Struct

from remit.core.errors import InputError
from remit.release.scores.score import opinions, settlement
from remit.review.labels import Assessment, agreed_label, assess, assessments
from remit.review.queue import Item
from remit.review.store import LABEL, Desk, Opinion


class Form(Struct, forbid_unknown_fields=True):
    """What the page sends."""

    scores: dict[str, int] = {}
    label: str = ""
    cause: str = ""
    tags: str = ""
    note: str = ""
    by: str = ""
    revision: int = -1

    def as_opinion(self, item: Item) -> Opinion:
        names = [each.name for each in item.dimensions]
        if any(name not in names or score not in (0, 1, 2) for name, score in self.scores.items()):
            raise InputError("a score must be 0, 1 or 2, on a dimension of the rubric")
        return Opinion(self.scores, assess(self.label, self.cause, self.tags, self.note))


class Reviewer:
    """Sees every run, and nothing that anyone else has said of it."""

    template = "score.html"

    def __init__(self, desk: Desk, name: str) -> None:
        self.name = name
        self._desk = desk
        self._items = desk.queue.shuffled_for(name)

    def rows(self) -> list[tuple[Item, bool]]:
        """Its runs, each with whether it is done."""
        return [(item, self._desk.is_done(item, self.name)) for item in self._items]

    def summary(self, item: Item) -> str:
        own = self._desk.opinion(item, self.name)
        scores = [str(own.scores.get(each.name, "-")) for each in item.dimensions] if own.scores else []
        return " ".join([*scores, own.assessment.label]).strip()

    def view(self, item: Item) -> dict[str, Any]:
        return {"own": self._desk.opinion(item, self.name)}

    def save(self, item: Item, form: Form) -> None:
        opinion = form.as_opinion(item)
        if len(opinion.scores) < len(item.dimensions) or not (item.dimensions or opinion.assessment.label):
            raise InputError("score each dimension" if item.dimensions else "label the run good or bad")
        with self._desk.saving() as batch:
            self._desk.score(batch, item, self.name, opinion)


class Reconciler:
    """Sees the runs on which reviewers differ, with what each of them said. The system stays hidden."""

    template = "reconcile.html"
    name = ""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._items = sorted(desk.queue.items.values(), key=lambda item: (item.case.id, item.hash))
        self._last_name = ""

    def rows(self) -> list[tuple[Item, bool]]:
        return [(item, all(found.values())) for item in self._items if (found := self._desk.disputes(item))]

    def summary(self, item: Item) -> str:
        rubric = self._desk.queue.rubric
        return ", ".join("Label" if name == LABEL else rubric[name].title for name in self._desk.disputes(item))

    def view(self, item: Item) -> dict[str, Any]:
        given = {each.name: self._desk.given(item, each.name) for each in item.dimensions}
        settled = {name: score for name, scores in given.items() if (score := settlement(scores))}
        lines, disputes = self._desk.labellings(item), self._desk.disputes(item)
        said = assessments(lines)
        tags = tuple(dict.fromkeys(tag for each in said.values() for tag in each.tags))
        return {
            "disputes": disputes,
            "is_label_disputed": LABEL in disputes,
            "given": {name: list(opinions(scores).values()) for name, scores in given.items()},
            "said": said,
            "settled": settled,
            "agreed": agreed_label(lines) or Assessment(tags=tags),
            "findings": item.result.findings if item.result else [],
            "revision": self._desk.revision(item),
            "by": self._last_name,
        }

    def save(self, item: Item, form: Form) -> None:
        if not (by := " ".join(form.by.split())):
            raise InputError("say who settled it")
        with self._desk.saving() as batch:
            if form.revision != self._desk.revision(item):
                raise InputError("someone has saved this run since you opened it", help="reload the page")
            self._desk.settle(batch, item, by, form.as_opinion(item))
        self._last_name = by


Seat = Reviewer | Reconciler
