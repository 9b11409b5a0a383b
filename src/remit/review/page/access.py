"""What each role may see and save. Each link has its own token, which grants one role."""

from typing import Any

from msgspec import Struct

from remit.audit.excerpts.order import most_severe_first
from remit.core.errors import InputError
from remit.release.scores.score import opinions, settlement
from remit.review.items import ReviewItem
from remit.review.labels import Assessment, agreed_label, assessments, parse_assessment, settled_label
from remit.review.store import LABEL, Opinion, ReviewStore, short_digest

# With this, a note fits in a spreadsheet's cell.
MAX_NOTE_CHARS = 30_000


class ConflictError(Exception):
    """Something was saved after the form was opened. The message says what."""

    def __init__(self, heading: str, lines: list[str], revision: str) -> None:
        super().__init__("\n".join([heading, *lines]))
        self.revision = revision


class Form(Struct, forbid_unknown_fields=True):
    """What the page sends."""

    scores: dict[str, int] = {}
    label: str = ""
    cause: str = ""
    tags: str = ""
    note: str = ""
    by: str = ""
    revision: str = Opinion({}).revision

    def as_opinion(self, item: ReviewItem) -> Opinion:
        names = [each.name for each in item.dimensions]
        if any(name not in names or score not in (0, 1, 2) for name, score in self.scores.items()):
            raise InputError("a score must be 0, 1 or 2, on a dimension of the rubric")
        if len(self.note) > MAX_NOTE_CHARS:
            raise InputError(f"the note has {len(self.note):,} characters", help=f"shorten it to {MAX_NOTE_CHARS:,}")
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
        own = self._store.opinion(item, self.name)
        return {"own": own, "revision": own.revision}

    def save(self, item: ReviewItem, form: Form) -> None:
        opinion = form.as_opinion(item)
        if len(opinion.scores) < len(item.dimensions) or not (item.dimensions or opinion.assessment.label):
            raise InputError("score each dimension" if item.dimensions else "label the run good or bad")
        with self._store.saving() as batch:
            saved = self._store.opinion(item, self.name)
            # The same answers are no conflict, so a save that timed out can be sent again.
            if saved.revision not in (form.revision, opinion.revision):
                heading = "you have saved this run elsewhere since you opened it here."
                raise ConflictError(heading, _describe(item, saved), saved.revision)
            self._store.score(batch, item, self.name, opinion)


class Reconciler:
    """Sees the runs on which reviewers differ, with what each of them said. The system stays hidden."""

    template = "reconcile.html"
    name = ""

    def __init__(self, store: ReviewStore) -> None:
        self._store = store
        self._items = sorted(store.queue.items, key=lambda item: item.name)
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
            "settled_label": settled_label(lines),
            "agreed": agreed_label(lines) or Assessment(tags=tags),
            "findings": most_severe_first(item.result.findings) if item.result else [],
            "revision": self._revision(item),
            "by": self._last_name,
        }

    def save(self, item: ReviewItem, form: Form) -> None:
        if not (by := " ".join(form.by.split())):
            raise InputError("say who settled it")
        with self._store.saving() as batch:
            if not self._store.disputes(item):
                raise InputError("the reviewers now agree on this run, so there is nothing to settle")
            if form.revision != (revision := self._revision(item)):
                raise ConflictError("someone has saved this run since you opened it.", self._state(item), revision)
            self._store.settle(batch, item, by, form.as_opinion(item))
        self._last_name = by

    def _revision(self, item: ReviewItem) -> str:
        return short_digest(self._state(item))

    def _state(self, item: ReviewItem) -> list[str]:
        """A line for each dimension and for each label: who said what, and how it was settled."""
        state = []
        for dimension in item.dimensions:
            given = self._store.given(item, dimension.name)
            said = [f"{each.reviewer} gave {each.score}" for each in opinions(given).values()]
            if settled := settlement(given):
                said.append(f"{settled.reviewer} settled on {settled.score}. {settled.note}".rstrip())
            state += [f"{dimension.title}: {', '.join(said)}"] if said else []
        lines = self._store.label_records(item)
        labels = assessments(lines)
        if label := settled_label(lines):
            labels[f"Settled by {label.reviewer}"] = label.assessment
        return state + [f"{who}. {'; '.join(_describe(item, Opinion({}, each)))}" for who, each in labels.items()]


def _describe(item: ReviewItem, opinion: Opinion) -> list[str]:
    said = opinion.assessment
    answers = [(each.title, str(opinion.scores.get(each.name, ""))) for each in item.dimensions]
    answers += [("Label", said.label), ("Cause", said.cause), ("Tags", ", ".join(said.tags)), ("Note", said.note)]
    return [f"{title}: {answer}" for title, answer in answers if answer]


Role = Reviewer | Reconciler
