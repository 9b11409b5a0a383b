"""Distributes files among workers, and puts their results in order.

Wherever a worker's result might differ from what one process would find, the file is read again here, the ordinary
way, and what has been yielded already is skipped.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from remit.audit.grading import GradedRun
from remit.audit.parallel.batches import ahead
from remit.audit.parallel.pieces import (
    CannotSplitError,
    Piece,
    has_one_run_per_line,
    is_compressed,
    numbered,
    split_while_reading,
)
from remit.audit.parallel.work import WorkerJob, WorkerResult
from remit.core.errors import InputError
from remit.core.files.sources import Source
from remit.core.location import Location
from remit.core.run import Run
from remit.readers.files import Files
from remit.readers.formats import DeferredRead

T = TypeVar("T")

LARGEST_WHOLE_FILE = 2**30
"""The results of a file that cannot be cut come all at once. A larger one is streamed here instead."""

_MAX_BUFFERED = 2 * 2**20


class GradingPool(Protocol):
    is_on_this_machine: bool
    piece_bytes: int
    tasks_ahead: int
    """How many tasks keep every worker busy."""

    def submit(self, method: Callable[..., T], *arguments: Any) -> Callable[[], T | None]:
        """Has a worker call a method of `WorkerJob`, and returns a function that waits for the result."""

    def as_seen_by_workers(self, source: Source) -> Source: ...


class _PendingTask(Struct):
    sources: list[Source]
    wait: Callable[[], list[WorkerResult | None]]
    piece: Piece | None = None
    read: int = 0
    """How many of the file's bytes lie before the piece's end."""


class Scheduler:
    def __init__(self, files: Files, pool: GradingPool, advance: Callable[[float], None]) -> None:
        self._files = files
        self._reader = files.reader
        self._pool = pool
        self._advance = advance
        self._total = sum(source.size for source in files.sources)
        self._done = 0
        self._abandoned: Source | None = None
        self._waiting: list[Source] = []

    def __iter__(self) -> Iterator[GradedRun | Run | InputError]:
        yield from self._files.errors
        yield from self._round(self._files.sources, can_defer=True)
        yield from self._round(self._waiting, can_defer=False)

    def _round(self, sources: list[Source], can_defer: bool) -> Iterator[GradedRun | Run | InputError]:
        tasks = ahead(self._tasks(sources, can_defer), self._pool.tasks_ahead)
        outcomes = (
            (source, task, outcome)
            for task in tasks
            if task.sources[0] is not self._abandoned
            for source, outcome in zip(task.sources, task.wait(), strict=True)
        )
        self._abandoned = None
        for source, own in groupby(outcomes, lambda each: each[0]):
            try:
                if not self._reader.is_child(source):
                    yield from self._merge(source, own, can_defer)
                self._done += source.size
            except DeferredRead:
                self._waiting.append(source)

    def _merge(
        self, source: Source, outcomes: Iterable[tuple[Source, _PendingTask, WorkerResult | None]], can_defer: bool
    ) -> Iterator[GradedRun | Run | InputError]:
        read = 0
        for _, task, outcome in outcomes:
            if outcome is None or (outcome.counts_positions and task.piece and task.piece.records_before != read):
                self._abandoned = source if len(task.sources) == 1 else self._abandoned
                self._advance(0)
                yield from _after(read, self._reader.read(source, can_defer), source)
                return
            if outcome.must_wait:
                raise DeferredRead
            self._reader.children |= outcome.children
            self._advance((self._done + (task.read or source.size)) / max(self._total, 1))
            read += outcome.read
            yield from outcome.items

    def _tasks(self, sources: list[Source], can_defer: bool) -> Iterator[_PendingTask]:
        batch: list[Source] = []
        weight = 0
        for source in sources:
            is_small = source.size > 0 and source.weight <= self._pool.piece_bytes
            if batch and (weight >= self._pool.piece_bytes or not is_small):
                yield self._whole(batch, can_defer)
                batch, weight = [], 0
            if is_small:
                batch.append(source)
                weight += source.weight
            elif source.size > 0 and self._is_worth_splitting(source, len(sources)):
                yield from self._pieces(source)
            elif source.size > 0 and len(sources) > 1 and source.weight <= LARGEST_WHOLE_FILE:
                yield self._whole([source], can_defer)
            else:
                yield _PendingTask([source], lambda: [None])
        if batch:
            yield self._whole(batch, can_defer)

    def _is_worth_splitting(self, source: Source, files: int) -> bool:
        """Only one process can unpack a file, so where there are many, each worker unpacks its own."""
        is_one_of_many = files >= self._pool.tasks_ahead and source.weight <= 32 * self._pool.piece_bytes
        return has_one_run_per_line(source, self._reader) and not (is_one_of_many and is_compressed(source))

    def _whole(self, sources: list[Source], can_defer: bool) -> _PendingTask:
        wait = self._pool.submit(WorkerJob.grade_files, list(map(self._pool.as_seen_by_workers, sources)), can_defer)
        return _PendingTask(sources, lambda: wait() or [None] * len(sources))

    def _pieces(self, source: Source) -> Iterator[_PendingTask]:
        seen = self._pool.as_seen_by_workers(source)
        try:
            is_read_here = (source.url and self._pool.is_on_this_machine) or is_compressed(source)
            cut = self._read_here(source) if is_read_here else self._measured(seen)
            for piece, read in numbered(cut):
                if source is self._abandoned:
                    return
                wait = self._pool.submit(WorkerJob.grade_piece, seen, piece)
                yield _PendingTask([source], lambda wait=wait: [wait()], piece, read)  # type: ignore[misc]
                if piece.is_last:
                    return
        except (CannotSplitError, InputError):
            pass
        yield _PendingTask([source], lambda: [None])

    def _read_here(self, source: Source) -> Iterator[tuple[Piece, int]]:
        """On damaged data, a sequential read loses what it had buffered. The same amount is held back here."""
        size = self._pool.piece_bytes
        return ahead(split_while_reading(source, size), math.ceil(_MAX_BUFFERED / size))

    def _measured(self, source: Source) -> Iterator[tuple[Piece, int]]:
        size = self._pool.piece_bytes
        waits = (self._pool.submit(WorkerJob.measure, source, start, size) for start in range(0, source.size, size))
        for wait in ahead(waits, 2 * self._pool.tasks_ahead):
            if (piece := wait()) is None:
                raise CannotSplitError
            yield piece, piece.start + piece.size


def _after(skipped: int, items: Iterator[Run | InputError], source: Source) -> Iterator[Run | InputError]:
    """A piece ends in a run. If this reading does not get as far, the reason must not be skipped."""
    if skipped and not isinstance(last := next(islice(items, skipped - 1, None), None), Run):
        yield last or InputError("the file changed while it was being read", Location(source.name))
    yield from items
