"""Stores the scores and labels of a queue's runs, and validates new ones."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from remit.core.errors import InputError
from remit.release.scores.reviewers import ReviewerNames
from remit.release.scores.score import SCORES_VERSION, Score, opinions, read_score, settlement
from remit.review.entry_file import EntryFile, Line
from remit.review.labels import (
    LABELS_VERSION,
    Assessment,
    LabelRecord,
    assessments,
    disagree,
    read_label_record,
    settled_label,
)
from remit.review.queue import ReviewItem, ReviewQueue

LABEL = "(label)"
"""Represents the label in a list of dimension names. No dimension can have this name."""


class Opinion(Struct, frozen=True):
    scores: Mapping[str, int]
    assessment: Assessment = Assessment()


class WriteBatch(Struct):
    """Lines that are written together, or not at all."""

    scores: list[Line] = []
    labels: list[Line] = []


def labels_file(scores: Path) -> Path:
    return scores.with_suffix(".labels.jsonl")


def open_score_file(file: Path, reviewer_names: ReviewerNames) -> EntryFile[Score]:
    return EntryFile(file, lambda node: (score := read_score(node)) and reviewer_names.normalised(score))


def score_line(item: ReviewItem, rubric: str, dimension: str, reviewer: str, score: int, **more: Any) -> Line:
    given = {"dimension": dimension, "reviewer": reviewer, "score": score}
    return {"version": SCORES_VERSION, **_about(item), **given, **more, "run": item.hash, "rubric": rubric}


def _about(item: ReviewItem) -> dict[str, Any]:
    return {"case": item.case.id, "system": item.system} | ({"trial": item.run.trial} if item.run.trial else {})


class ReviewStore:
    def __init__(self, queue: ReviewQueue, file: Path) -> None:
        self.queue = queue
        self.reviewer_names = ReviewerNames()
        self.scores = open_score_file(file, self.reviewer_names)
        self.labels = EntryFile(labels_file(file), lambda node: self.reviewer_names.normalised(read_label_record(node)))

    def refresh(self) -> None:
        self.scores.refresh()
        self.labels.refresh()

    def given(self, item: ReviewItem, dimension: str) -> list[Score]:
        """The item's scores on this dimension under the current rubric."""
        rubric = self.queue.rubric_version
        return [each for each in self.scores.about(item.hash) if each.dimension == dimension and each.rubric == rubric]

    def label_records(self, item: ReviewItem) -> list[LabelRecord]:
        return self.labels.about(item.hash)

    def opinion(self, item: ReviewItem, reviewer: str) -> Opinion:
        reviewer = self.reviewer_names.spelling(reviewer)
        own = (opinions(self.given(item, each.name)).get(reviewer) for each in item.dimensions)
        assessment = assessments(self.label_records(item)).get(reviewer, Assessment())
        return Opinion({each.dimension: each.score for each in own if each}, assessment)

    def is_done(self, item: ReviewItem, reviewer: str) -> bool:
        if not (self.scores.about(item.hash) or self.label_records(item)):
            return False
        own = self.opinion(item, reviewer)
        return len(own.scores) == len(item.dimensions) if item.dimensions else bool(own.assessment.label)

    def disputes(self, item: ReviewItem) -> dict[str, bool]:
        """Maps each disputed dimension, and `LABEL` if the label is disputed, to whether it is settled."""
        found = {}
        for dimension in item.dimensions if self.scores.about(item.hash) else ():
            given = self.given(item, dimension.name)
            if settlement(given) or len({each.score for each in opinions(given).values()}) > 1:
                found[dimension.name] = settlement(given) is not None
        lines = self.label_records(item)
        if lines and (settled_label(lines) or disagree(assessments(lines).values())):
            found[LABEL] = settled_label(lines) is not None
        return found

    def revision(self, item: ReviewItem) -> int:
        """A counter that grows with each score or label of the run."""
        return len(self.scores.about(item.hash)) + len(self.label_records(item))

    @contextmanager
    def saving(self) -> Iterator[WriteBatch]:
        """Locks the files and yields a batch, which is written to disk if the block ends without an error."""
        batch = WriteBatch()
        with self.scores.writing() as add_scores:
            self.labels.refresh()
            yield batch
            add_scores(batch.scores)
            if batch.labels:
                with self.labels.writing() as add_labels:
                    add_labels(batch.labels)

    def score(self, batch: WriteBatch, item: ReviewItem, reviewer: str, opinion: Opinion) -> None:
        """Adds the changed parts of the opinion to the batch. Scores in a settled dispute cannot be changed."""
        reviewer = self.reviewer_names.spelling(reviewer)
        before = self.opinion(item, reviewer)
        changed = {name: score for name, score in opinion.scores.items() if before.scores.get(name) != score}
        if closed := [name for name in changed if name in before.scores and settlement(self.given(item, name))]:
            raise InputError(f"`{closed[0]}` has been reconciled for this run, so your score of it stays as it was")
        batch.scores += self._score_lines(item, reviewer, changed)
        if opinion.assessment != before.assessment:
            batch.labels.append(_label_line(item, reviewer, opinion.assessment))

    def settle(self, batch: WriteBatch, item: ReviewItem, by: str, opinion: Opinion) -> None:
        disputed: Sequence[str] = list(self.disputes(item))
        if any(name not in opinion.scores for name in disputed if name != LABEL):
            raise InputError("settle each dimension that is in dispute")
        if LABEL in disputed and not opinion.assessment.label:
            raise InputError("settle the label too")
        note = {"note": opinion.assessment.note} if opinion.assessment.note else {}
        scores = {name: opinion.scores[name] for name in disputed if name != LABEL}
        batch.scores += self._score_lines(item, by, scores, reconciled=True, **note)
        if LABEL in disputed:
            batch.labels.append(_label_line(item, by, opinion.assessment, reconciled=True))

    def _score_lines(self, item: ReviewItem, reviewer: str, scores: Mapping[str, int], **more: Any) -> list[Line]:
        rubric = self.queue.rubric_version
        return [score_line(item, rubric, name, reviewer, score, **more, at=_now()) for name, score in scores.items()]


def _label_line(item: ReviewItem, reviewer: str, assessment: Assessment, **more: Any) -> Line:
    said = {"reviewer": reviewer, **msgspec.to_builtins(assessment), **more}
    return {"version": LABELS_VERSION, **_about(item), **said, "at": _now(), "run": item.hash}


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
