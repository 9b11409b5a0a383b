"""Derives the final score of a run from all the scores that it was given."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from remit.core.findings import RunResult
from remit.release.scores.judges import JudgeFloor, JudgeRecord, judge_records
from remit.release.scores.score import Score, ScoreProblem, consensus


class FinalScores:
    """Matches scores to runs by hash, so a candidate needs no new scores when it becomes the next baseline."""

    def __init__(
        self,
        scores: Iterable[Score],
        rubric: str,
        trusted: bool = False,
        reviewers: int = 1,
        floor: JudgeFloor | None = None,
    ) -> None:
        self.floor = floor
        self._rubric = rubric
        self._trusted = trusted
        self._reviewers = reviewers
        self._scores: defaultdict[tuple[str, str], list[Score]] = defaultdict(list)
        for score in scores:
            self._scores[score.case, score.dimension].append(score)

    @property
    def dimensions(self) -> list[str]:
        return list(dict.fromkeys(dimension for _, dimension in self._scores))

    @cached_property
    def judges(self) -> list[JudgeRecord]:
        """Each judge's record on all runs that people scored under this rubric, including those of earlier releases."""
        scores = [score for given in self._scores.values() for score in given if self._is_verified(score)]
        return judge_records(scores, self._reviewers)

    def accepts(self, record: JudgeRecord) -> bool:
        return self.floor is not None and not self.floor.rejection_reason(record)

    def settle(self, system: str, result: RunResult, dimension: str) -> int | ScoreProblem:
        """The run's score, or why it has none. A model's counts only where no person has given one."""
        given = [
            score
            for score in self._scores.get((result.case or "", dimension), ())
            if score.run == result.hash or (score.system == system and score.trial in (None, result.trial or 1))
        ]
        fresh = [each for each in given if each.run in ("", result.hash) and each.rubric in ("", self._rubric)]
        if not (verified := list(filter(self._is_verified, fresh))):
            return "untrusted" if fresh else "stale" if given else "missing"
        if not all(each.judge for each in verified):
            return consensus(verified, self._reviewers)
        by_judge = {(each.judge, each.prompt, dimension): each.score for each in verified}
        scores = {score for judge, score in by_judge.items() if judge in self._accepted}
        return "model-labelled" if not scores else scores.pop() if len(scores) == 1 else "unreconciled"

    @cached_property
    def _accepted(self) -> set[tuple[str, str, str]]:
        return {(each.model, each.prompt, each.dimension) for each in self.judges if self.accepts(each)}

    def _is_verified(self, score: Score) -> bool:
        return score.rubric in ("", self._rubric) and (self._trusted or bool(score.run and score.rubric))
