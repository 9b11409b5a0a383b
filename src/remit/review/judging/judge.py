"""Has a model score the runs of a queue that it has not scored yet."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import msgspec
from msgspec import Struct

from remit.core.errors import InputError
from remit.redaction.redactor import Redactor
from remit.release.scores.score import Score, read_score
from remit.replay.completions import Connection, StatusError, TimedOutError, UnreachableError
from remit.review.entry_file import EntryFile
from remit.review.items import ReviewItem
from remit.review.judging.prompt import Grade, Prompt, UnusableAnswerError, read_grade
from remit.review.queue import ReviewQueue
from remit.review.run_view import build_run_view
from remit.review.store import references_of, score_line
from remit.rules.cases.rubric import Dimension

_MAX_FAILURES_IN_A_ROW = 12
# These statuses would recur for every run.
_FATAL_STATUSES = (401, 402, 403, 404, 405, 407)


class JudgeTask(Struct, frozen=True):
    item: ReviewItem
    dimension: Dimension


class JudgeFailure(Struct, frozen=True):
    task: JudgeTask
    reason: str


class Judge:
    """Caches a grade for each run, dimension, rubric, prompt and model in a file, and never asks for it twice."""

    def __init__(self, queue: ReviewQueue, file: Path, model: str, prompt: Prompt, human: Sequence[Score] = ()) -> None:
        self.model = model
        self.prompt = prompt
        self.grades = EntryFile(file, read_score)
        queue.resume(references_of([*human, *self.grades.entries]))
        self.tasks = [JudgeTask(item, dimension) for item in queue.items for dimension in item.dimensions]
        self._queue = queue

    def grade_of(self, task: JudgeTask) -> Score | None:
        key = (task.dimension.name, self._queue.rubric_version, self.prompt.version, self.model)
        given = reversed(self.grades.about(task.item.hashes))
        return next((each for each in given if (each.dimension, each.rubric, each.prompt, each.judge) == key), None)

    def waiting(self) -> list[JudgeTask]:
        return [task for task in self.tasks if self.grade_of(task) is None]

    def questions(self, redactor: Redactor) -> Iterator[tuple[JudgeTask, list[dict[str, str]]]]:
        """The messages to send for each waiting task. Nothing else leaves this machine."""
        for _, same_run in groupby(self.waiting(), key=lambda task: task.item.hash):
            tasks = list(same_run)
            item = tasks[0].item
            record = redactor.value(msgspec.to_builtins(build_run_view(item, self._queue)), beside=item.run)
            yield from ((task, self.prompt.messages(record, task.dimension)) for task in tasks)

    def ask(self, connection: Connection, redactor: Redactor, concurrency: int) -> Iterator[JudgeFailure | None]:
        """Yields once for each task, when its grade is on the disk or it has failed.

        Raises `InputError` if continuing is pointless, after saving the answers to requests in flight.
        """
        # Detect an unwritable file before paying for any request.
        with self.grades.writing():
            questions = self.questions(redactor)
        answers: SimpleQueue[tuple[JudgeTask, Grade | Exception]] = SimpleQueue()
        in_flight, in_a_row = 0, 0
        stop: InputError | None = None
        while True:
            while not stop and in_flight < concurrency and (question := next(questions, None)):
                # As a daemon, it does not hold up Ctrl-C.
                Thread(target=self._ask_one, args=(connection, *question, answers), daemon=True).start()
                in_flight += 1
            if not in_flight:
                break
            task, answer = answers.get()
            in_flight -= 1
            if isinstance(answer, Grade):
                self._save(task, answer)
                in_a_row = 0
                yield None
                continue
            if not isinstance(answer, InputError | UnusableAnswerError):
                raise answer
            in_a_row += 1
            stop = stop or _reason_to_stop(answer, in_a_row)
            yield JudgeFailure(task, answer.message if isinstance(answer, InputError) else str(answer))
        if stop:
            raise stop

    def _ask_one(
        self,
        connection: Connection,
        task: JudgeTask,
        messages: list[dict[str, str]],
        answers: "SimpleQueue[tuple[JudgeTask, Grade | Exception]]",
    ) -> None:
        try:
            answers.put((task, read_grade(connection.complete(self.model, messages, self.prompt.settings))))
        except Exception as error:
            answers.put((task, error))

    def _save(self, task: JudgeTask, grade: Grade) -> None:
        origin = {
            "labelled": "model-labelled",
            "judge": self.model,
            "note": grade.reason,
            "prompt": self.prompt.version,
        }
        line = score_line(task.item, self._queue.rubric_version, task.dimension.name, self.model, grade.score, **origin)
        with self.grades.writing() as append:
            # Another process may have got there first.
            append([] if self.grade_of(task) else [line])


def _reason_to_stop(error: InputError | UnusableAnswerError, in_a_row: int) -> InputError | None:
    is_down = isinstance(error, UnreachableError) and not isinstance(error, TimedOutError)
    if isinstance(error, InputError) and (
        is_down or (isinstance(error, StatusError) and error.status in _FATAL_STATUSES)
    ):
        return error
    if in_a_row < _MAX_FAILURES_IN_A_ROW:
        return None
    help = "run the same command again to resume"
    if isinstance(error, StatusError) and error.status in (400, 422):
        help = (
            "if it refuses a setting, leave that out: `--sampling temperature=null`, `--sampling response_format=null`"
        )
    return InputError(f"stopped after {in_a_row} failures in a row", help=help)
