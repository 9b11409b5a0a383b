"""What each role may see and save. Each link has its own token, which grants one role."""

from typing import Any

from msgspec import Struct

from remit.core.errors import InputError
from remit.release.scores.score import opinions, settlement
from remit.review.labels import Assessment, agreed_label, assessments, parse_assessment
from remit.review.queue import ReviewItem
from remit.review.store import LABEL, Opinion, ReviewStore


class Form(Struct, forbid_unknown_fields=True):
    """What the page sends."""

    scores: dict[str, int] = {}
    label: str = ""
    cause: str = ""
    tags: str = ""
    note: str = ""
    by: str = ""
    revision: int = -1

    def as_opinion(self, item: ReviewItem) -> Opinion:
        names = [each.name for each in item.dimensions]
        if any(name not in names or score not in (0, 1, 2) for name, score in self.scores.items()):
            raise InputError("a score must be 0, 1 or 2, on a dimension of the rubric")
        return Opinion(self.scores, parse_assessment(self.label, self.cause, self.tags, self.note))


class Reviewer:
    """Sees every run, but no other reviewer's scores or labels."""

    template = "score.html"

    def __init__(self, store: ReviewStore, name: str) -> None:
        self.name = name
        self._store = store
        self._items = store.queue.shuffled_for(name)

    def rows(self) -> list[tuple[ReviewItem, bool]]:
        """The runs to review, each with whether it is done."""
        return [(item, self._store.is_done(item, self.name)) for item in self._items]

    def summary(self, item: ReviewItem) -> str:
        own = self._store.opinion(item, self.name)
        scores = [str(own.scores.get(each.name, "-")) for each in item.dimensions] if own.scores else []
        return " ".join([*scores, own.assessment.label]).strip()

    def view(self, item: ReviewItem) -> dict[str, Any]:
        return {"own": self._store.opinion(item, self.name)}

    def save(self, item: ReviewItem, form: Form) -> None:
        opinion = form.as_opinion(item)
        if len(opinion.scores) < len(item.dimensions) or not (item.dimensions or opinion.assessment.label):
            raise InputError("score each dimension" if item.dimensions else "label the run good or bad")
        with self._store.saving() as batch:
            self._store.score(batch, item, self.name, opinion)


class Reconciler:
    """Sees the runs on which reviewers differ, with what each of them said. The system stays hidden."""

    template = "reconcile.html"
    name = ""

    def __init__(self, store: ReviewStore) -> None:
        self._store = store
        self._items = sorted(store.queue.items.values(), key=lambda item: (item.case.id, item.hash))
        self._last_name = ""

    def rows(self) -> list[tuple[ReviewItem, bool]]:
        return [(item, all(found.values())) for item in self._items if (found := self._store.disputes(item))]

    def summary(self, item: ReviewItem) -> str:
        rubric = self._store.queue.rubric
        return ", ".join("Label" if name == LABEL else rubric[name].title for name in self._store.disputes(item))

    def view(self, item: ReviewItem) -> dict[str, Any]:
        given = {each.name: self._store.given(item, each.name) for each in item.dimensions}
        settled = {name: score for name, scores in given.items() if (score := settlement(scores))}
        lines, disputes = self._store.label_records(item), self._store.disputes(item)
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
            "revision": self._store.revision(item),
            "by": self._last_name,
        }

    def save(self, item: ReviewItem, form: Form) -> None:
        if not (by := " ".join(form.by.split())):
            raise InputError("say who settled it")
        with self._store.saving() as batch:
            if form.revision != self._store.revision(item):
                raise InputError("someone has saved this run since you opened it", help="reload the page")
            self._store.settle(batch, item, by, form.as_opinion(item))
        self._last_name = by


Role = Reviewer | Reconciler
