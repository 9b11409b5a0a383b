"""What a worker does: it reads files or pieces of them, and grades their runs.

A worker does not see earlier input. It declines anything that might depend on that, or returns it ungraded.
"""

import io
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from remit.audit.grading import GradedRun, Grader, ungraded
from remit.audit.parallel.pieces import CannotSplitError, Piece, measure
from remit.audit.times import start_of
from remit.core.errors import InputError
from remit.core.files.json_window import IncompletePieceError
from remit.core.files.sources import Source
from remit.core.run import Run
from remit.readers.files import FileReader, name_at, read_stream, stop_after_repeated_errors
from remit.readers.formats import DeferredRead


class WorkerResult(Struct, kw_only=True):
    """The results for one file or piece."""

    items: list[GradedRun | Run | InputError] = []
    read: int = 0
    """How many runs and errors it held."""
    counts_positions: bool = False
    """Whether a run was named on the guess that each earlier line holds one run."""
    children: set[str] = set()
    must_wait: bool = False
    is_plain: bool = False
    """Whether the results survive a round trip through MessagePack. Those of a custom check might not."""

    def __reduce__(self) -> str | tuple[Any, ...]:
        """MessagePack is six times as quick as pickle at this."""
        if self.is_plain and all(type(item) is GradedRun for item in self.items):
            with suppress(UnicodeEncodeError):
                return _with_items, (replace(self, items=[], is_plain=False), msgspec.msgpack.encode(self.items))
        return super().__reduce__()


def _with_items(outcome: WorkerResult, packed: bytes) -> WorkerResult:
    outcome.items += msgspec.msgpack.decode(packed, type=list[GradedRun])
    return outcome


class WorkerJob(Struct):
    """All that a worker needs. Each method returns `None` for what must be read the ordinary way."""

    grader: Grader
    reader: FileReader
    returns_runs: bool

    def measure(self, source: Source, start: int, size: int) -> Piece | None:
        try:
            return measure(source, start, size)
        except (CannotSplitError, InputError):
            return None

    def grade_files(self, sources: list[Source], can_defer: bool) -> list[WorkerResult | None]:
        return [self._grade_file(source, can_defer) for source in sources]

    def grade_piece(self, source: Source, piece: Piece) -> WorkerResult | None:
        is_plain = not (self.grader.has_custom_checks or self.grader.cases or self.returns_runs)
        reading, outcome = self.reader.reading(source), WorkerResult(is_plain=is_plain)
        reading.children, reading.is_piece = outcome.children, True
        try:
            stream = io.BytesIO(piece.read(source))
            ends_well = False
            for item in stop_after_repeated_errors(
                read_stream(stream, reading, piece.lines_before, not piece.is_last), reading
            ):
                outcome.read += 1
                ends_well = isinstance(item, Run)
                if isinstance(item, Run) and not item.id:
                    item.id, outcome.counts_positions = name_at(piece.records_before + outcome.read, reading), True
                self._grade(item, outcome)
        except (IncompletePieceError, DeferredRead, InputError):
            return None
        # How the next line is read depends on an error just before it, and a file's only run has no number.
        may_be_alone = piece.records_before + outcome.read == 1 and not piece.is_before_a_record
        is_sure = ends_well and not (outcome.counts_positions and may_be_alone)
        return outcome if is_sure and not (outcome.children and source.shown) else None

    def grade_run(self, run: Run) -> GradedRun | Run:
        if run.is_named_after_its_case or self.grader.is_retired(run):
            return run
        try:
            window = self.grader.window
            is_outside = window and not window.holds(start := start_of(run) or window.time_of_file(run.file))
            result = ungraded(run, start) if is_outside else self.grader.grade(run, needs_case=True)
        except InputError:
            return run
        return GradedRun(result, run.sample, run if self.returns_runs else None)

    def _grade_file(self, source: Source, can_defer: bool) -> WorkerResult | None:
        outcome = WorkerResult()
        try:
            for item in replace(self.reader, children=outcome.children).read(source, can_defer):
                outcome.read += 1
                self._grade(item, outcome)
        except DeferredRead:
            outcome.must_wait = True
        # A subagent's file is named by its path, which differs here from the user's.
        return None if outcome.children and source.shown else outcome

    def _grade(self, item: Run | InputError, outcome: WorkerResult) -> None:
        outcome.items.append(self.grade_run(item) if isinstance(item, Run) else item)
