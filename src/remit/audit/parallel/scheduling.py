"""Shares files out among workers, and puts what they return in order.

Wherever a worker's result might differ from what one process would find, the file is read again here, the ordinary
way, and what has been yielded already is skipped.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from remit.audit.grading import Graded
from remit.audit.parallel.pieces import (
    Piece,
    UncuttableError,
    cut_while_reading,
    has_a_run_to_a_line,
    is_compressed,
    numbered,
)
from remit.audit.parallel.work import Share, Work
from remit.core.errors import InputError
from remit.core.files.sources import Source
from remit.core.location import Location
from remit.core.run import Run
from remit.readers.files import Files
from remit.readers.formats import DeferredRead

T = TypeVar("T")

LARGEST_WHOLE_FILE = 2**30
"""The results of a file that cannot be cut come all at once. A larger one is streamed here instead."""

_MOST_BUFFERED = 2 * 2**20


class Pool(Protocol):
    is_on_this_machine: bool
    piece_bytes: int
    tasks_ahead: int
    """How many tasks keep every worker busy."""

    def submit(self, method: Callable[..., T], *arguments: Any) -> Callable[[], T | None]:
        """Has a worker call a method of `Work`, and returns what waits for the result."""

    def as_seen_by_workers(self, source: Source) -> Source: ...


class _Task(Struct):
    sources: list[Source]
    wait: Callable[[], list[Share | None]]
    piece: Piece | None = None
    read: int = 0
    """How many of the file's bytes lie before the piece's end."""


class Sharing:
    def __init__(self, files: Files, pool: Pool, advance: Callable[[float], None]) -> None:
        self._files = files
        self._reader = files.reader
        self._pool = pool
        self._advance = advance
        self._total = sum(source.size for source in files.sources)
        self._done = 0
        self._given_up: Source | None = None
        self._waiting: list[Source] = []

    def __iter__(self) -> Iterator[Graded | Run | InputError]:
        yield from self._files.errors
        yield from self._round(self._files.sources, can_defer=True)
        yield from self._round(self._waiting, can_defer=False)

    def _round(self, sources: list[Source], can_defer: bool) -> Iterator[Graded | Run | InputError]:
        tasks = _ahead(self._tasks(sources, can_defer), self._pool.tasks_ahead)
        shares = (
            (source, task, share)
            for task in tasks
            if task.sources[0] is not self._given_up
            for source, share in zip(task.sources, task.wait(), strict=True)
        )
        self._given_up = None
        for source, own in groupby(shares, lambda each: each[0]):
            try:
                if not self._reader.is_child(source):
                    yield from self._merge(source, own, can_defer)
                self._done += source.size
            except DeferredRead:
                self._waiting.append(source)

    def _merge(
        self, source: Source, shares: Iterable[tuple[Source, _Task, Share | None]], can_defer: bool
    ) -> Iterator[Graded | Run | InputError]:
        read = 0
        for _, task, share in shares:
            if share is None or (share.counts_positions and task.piece and task.piece.records_before != read):
                self._given_up = source if len(task.sources) == 1 else self._given_up
                self._advance(0)
                yield from _after(read, self._reader.read(source, can_defer), source)
                return
            if share.must_wait:
                raise DeferredRead
            self._reader.children |= share.children
            self._advance((self._done + (task.read or source.size)) / max(self._total, 1))
            read += share.read
            yield from share.items

    def _tasks(self, sources: list[Source], can_defer: bool) -> Iterator[_Task]:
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
            elif source.size > 0 and self._is_worth_cutting(source, len(sources)):
                yield from self._pieces(source)
            elif source.size > 0 and len(sources) > 1 and source.weight <= LARGEST_WHOLE_FILE:
                yield self._whole([source], can_defer)
            else:
                yield _Task([source], lambda: [None])
        if batch:
            yield self._whole(batch, can_defer)

    def _is_worth_cutting(self, source: Source, files: int) -> bool:
        """Only one process can unpack a file, so where there are many, each worker unpacks its own."""
        is_one_of_many = files >= self._pool.tasks_ahead and source.weight <= 32 * self._pool.piece_bytes
        return has_a_run_to_a_line(source, self._reader) and not (is_one_of_many and is_compressed(source))

    def _whole(self, sources: list[Source], can_defer: bool) -> _Task:
        wait = self._pool.submit(Work.grade_files, list(map(self._pool.as_seen_by_workers, sources)), can_defer)
        return _Task(sources, lambda: wait() or [None] * len(sources))

    def _pieces(self, source: Source) -> Iterator[_Task]:
        seen = self._pool.as_seen_by_workers(source)
        try:
            is_read_here = (source.url and self._pool.is_on_this_machine) or is_compressed(source)
            cut = self._read_here(source) if is_read_here else self._measured(seen)
            for piece, read in numbered(cut):
                if source is self._given_up:
                    return
                wait = self._pool.submit(Work.grade_piece, seen, piece)
                yield _Task([source], lambda wait=wait: [wait()], piece, read)  # type: ignore[misc]
                if piece.is_last:
                    return
        except (UncuttableError, InputError):
            pass
        yield _Task([source], lambda: [None])

    def _read_here(self, source: Source) -> Iterator[tuple[Piece, int]]:
        """Damaged data also costs the ordinary reading what it had buffered, so as much is held back here."""
        size = self._pool.piece_bytes
        return _ahead(cut_while_reading(source, size), math.ceil(_MOST_BUFFERED / size))

    def _measured(self, source: Source) -> Iterator[tuple[Piece, int]]:
        size = self._pool.piece_bytes
        waits = (self._pool.submit(Work.measure, source, start, size) for start in range(0, source.size, size))
        for wait in _ahead(waits, 2 * self._pool.tasks_ahead):
            if (piece := wait()) is None:
                raise UncuttableError
            yield piece, piece.start + piece.size


def _after(skipped: int, items: Iterator[Run | InputError], source: Source) -> Iterator[Run | InputError]:
    """A piece ends in a run. If this reading does not get as far, the reason must not be skipped."""
    if skipped and not isinstance(last := next(islice(items, skipped - 1, None), None), Run):
        yield last or InputError("the file changed while it was being read", Location(source.name))
    yield from items


def _ahead(items: Iterator[T], number: int) -> Iterator[T]:
    """The same items, each made while a few before it are still unused."""
    made = deque(islice(items, number))
    while made:
        made.extend(islice(items, 1))
        yield made.popleft()
