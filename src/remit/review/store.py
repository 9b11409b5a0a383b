"""Stores the scores and labels of a queue's runs, and validates new ones."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.digests import digest
from remit.release.scores.reviewers import ReviewerNames
from remit.release.scores.score import SCORES_VERSION, Score, opinions, read_score, settlement
from remit.review.entry_file import EntryFile, Line
from remit.review.items import ReviewItem, RunReference
from remit.review.labels import (
    LABELS_VERSION,
    Assessment,
    LabelRecord,
    agreed_label,
    assessments,
    disagree,
    read_label_record,
    settled_label,
)
from remit.review.queue import ReviewQueue

LABEL = "(label)"
"""Represents the label in a list of dimension names. No dimension can have this name."""


class Opinion(Struct, frozen=True):
    scores: Mapping[str, int]
    assessment: Assessment = Assessment()

    @property
    def revision(self) -> str:
        """A form or a sheet carries this, to show which answers it was filled in over."""
        return short_digest([self.scores, self.assessment])


class WriteBatch(Struct):
    """Lines that are written together, or not at all."""

    scores: list[Line] = []
    labels: list[Line] = []


def short_digest(value: object) -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return "r" + digest(value)[-12:]


def references_of(entries: Iterable[Score | LabelRecord]) -> dict[RunReference, str]:
    """Each with the time of its first line."""
    references: dict[RunReference, str] = {}
    for each in entries:
        reference = RunReference(each.case, each.run)
        references[reference] = min(each.at, references.get(reference, each.at))
    return references


def labels_file(scores: Path) -> Path:
    return scores.with_suffix(".labels.jsonl")


def open_score_file(file: Path, reviewer_names: ReviewerNames) -> EntryFile[Score]:
    return EntryFile(file, lambda node: (score := read_score(node)) and reviewer_names.normalised(score))


def score_line(item: ReviewItem, rubric: str, dimension: str, reviewer: str, score: int, **more: Any) -> Line:
    given, run = {"dimension": dimension, "reviewer": reviewer, "score": score}, item.stored_as.hash
    return {"version": SCORES_VERSION, **_about(item), **given, **more, "run": run, "rubric": rubric}


def _about(item: ReviewItem) -> dict[str, Any]:
    trial = {"trial": item.run.trial} if item.run.trial else {}
    return {"case": item.stored_as.case, "system": item.system, **trial}


class ReviewStore:
    def __init__(self, queue: ReviewQueue, file: Path) -> None:
        self.queue = queue
        self.reviewer_names = ReviewerNames()
        self.scores = open_score_file(file, self.reviewer_names)
        self.labels = EntryFile(labels_file(file), lambda node: self.reviewer_names.normalised(read_label_record(node)))
        queue.resume(references_of([*self.scores.entries, *self.labels.entries]))

    def refresh(self) -> None:
        self.scores.refresh()
        self.labels.refresh()

    def given(self, item: ReviewItem, dimension: str) -> list[Score]:
        """The item's scores on this dimension under the current rubric."""
        scores, rubric = self.scores.about(item.hashes), self.queue.rubric_version
        return [each for each in scores if each.dimension == dimension and each.rubric == rubric]

    def label_records(self, item: ReviewItem) -> list[LabelRecord]:
        return self.labels.about(item.hashes)

    def opinion(self, item: ReviewItem, reviewer: str) -> Opinion:
        reviewer = self.reviewer_names.spelling(reviewer)
        own = (opinions(self.given(item, each.name)).get(reviewer) for each in item.dimensions)
        assessment = assessments(self.label_records(item)).get(reviewer, Assessment())
        return Opinion({each.dimension: each.score for each in own if each}, assessment)

    def is_done(self, item: ReviewItem, reviewer: str) -> bool:
        if not (self.scores.about(item.hashes) or self.label_records(item)):
            return False
        own = self.opinion(item, reviewer)
        return len(own.scores) == len(item.dimensions) if item.dimensions else bool(own.assessment.label)

    def disputes(self, item: ReviewItem) -> dict[str, bool]:
        """Maps each disputed dimension, and `LABEL` if the label is disputed, to whether it is settled."""
        found = {}
        for dimension in item.dimensions if self.scores.about(item.hashes) else ():
            given = self.given(item, dimension.name)
            if settlement(given) or len({each.score for each in opinions(given).values()}) > 1:
                found[dimension.name] = settlement(given) is not None
        lines = self.label_records(item)
        if lines and (settled_label(lines) or disagree(assessments(lines).values())):
            found[LABEL] = settled_label(lines) is not None
        return found

    @contextmanager
    def saving(self) -> Iterator[WriteBatch]:
        """Locks the files and yields a batch, which is written to disk if the block ends without an error."""
        batch = WriteBatch()
        with self.scores.writing() as add_scores, ExitStack() as stack:
            self.labels.refresh()
            yield batch
            # The scores come last, since they mark the run as done. If they fail, the labels are taken back.
            if batch.labels:
                stack.enter_context(self.labels.writing())(batch.labels)
            add_scores(batch.scores)

    def score(self, batch: WriteBatch, item: ReviewItem, reviewer: str, opinion: Opinion, **more: Any) -> None:
        """Adds the changed parts of the opinion to the batch. What led to a settlement cannot be changed."""
        reviewer = self.reviewer_names.spelling(reviewer)
        before = self.opinion(item, reviewer)
        changed = {name: score for name, score in opinion.scores.items() if before.scores.get(name) != score}
        help = "ask for it to be settled again"
        if closed := [name for name in changed if name in before.scores and settlement(self.given(item, name))]:
            message = f"`{closed[0]}` has been reconciled for this run, so your score of it stays as it was"
            raise InputError(message, help=help)
        is_relabelled = before.assessment.label and before.assessment.verdict != opinion.assessment.verdict
        if is_relabelled and settled_label(self.label_records(item)):
            raise InputError(
                "this run's label has been reconciled, so your label and cause stay as they were", help=help
            )
        batch.scores += self._score_lines(item, reviewer, changed, **more)
        if opinion.assessment != before.assessment:
            batch.labels.append(_label_line(item, reviewer, opinion.assessment, **more))

    def settle(self, batch: WriteBatch, item: ReviewItem, by: str, opinion: Opinion) -> None:
        """Adds what is newly settled or changed. Earlier settlements keep their authors and their reasons."""
        disputed, said = self.disputes(item), opinion.assessment
        if any(name not in opinion.scores for name in disputed if name != LABEL):
            raise InputError("settle each dimension that is in dispute")
        if LABEL in disputed and not said.label:
            raise InputError("settle the label too")
        reasons = {name: self._reason_for(item, name, opinion) for name in disputed}
        names = [name for name, reason in reasons.items() if reason is None]
        if said.note and not names and said.note not in reasons.values():
            names = [name for name, reason in reasons.items() if not reason]
            if not names:
                raise InputError("all of this is settled already, with its reasons")
        note = {"note": said.note} if said.note else {}
        scores = {name: opinion.scores[name] for name in names if name != LABEL}
        batch.scores += self._score_lines(item, by, scores, reconciled=True, **note)
        if LABEL in names:
            batch.labels.append(_label_line(item, by, said, reconciled=True))

    def _reason_for(self, item: ReviewItem, name: str, opinion: Opinion) -> str | None:
        """The note of the settlement that says the same as this opinion, or `None` if there is none."""
        if name != LABEL:
            score = settlement(self.given(item, name))
            return score.note if score and score.score == opinion.scores[name] else None
        lines, said = self.label_records(item), opinion.assessment
        agreed = settled_label(lines) and agreed_label(lines)
        return agreed.note if agreed and (agreed.verdict, agreed.tags) == (said.verdict, said.tags) else None

    def _score_lines(self, item: ReviewItem, reviewer: str, scores: Mapping[str, int], **more: Any) -> list[Line]:
        rubric = self.queue.rubric_version
        return [score_line(item, rubric, name, reviewer, score, **more, at=_now()) for name, score in scores.items()]


def _label_line(item: ReviewItem, reviewer: str, assessment: Assessment, **more: Any) -> Line:
    said = {"reviewer": reviewer, **msgspec.to_builtins(assessment), **more}
    return {"version": LABELS_VERSION, **_about(item), **said, "at": _now(), "run": item.stored_as.hash}


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
