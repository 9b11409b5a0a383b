"""What a worker does: it reads files or pieces of them, and grades their runs.

A worker knows nothing of what came before. Whatever might depend on that, it declines or hands back ungraded.
"""

import io
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from remit.audit.grading import Graded, Grader
from remit.audit.parallel.pieces import Piece, UncuttableError, measure
from remit.core.errors import InputError
from remit.core.files.json_stream import IncompletePieceError
from remit.core.files.sources import Source
from remit.core.run import Run
from remit.readers.files import FileReader, name_at, read_stream, stop_after_repeated_errors
from remit.readers.formats import DeferredRead

_GRADED = list[Graded]


class Share(Struct, kw_only=True):
    """What came of a file, or of a piece."""

    items: list[Graded | Run | InputError] = []
    read: int = 0
    """How many runs and errors it held."""
    counts_positions: bool = False
    """Whether a run was named on the guess that each earlier line holds one run."""
    children: set[str] = set()
    must_wait: bool = False
    is_plain: bool = False
    """Whether its results hold nothing but what MessagePack gives back as it was, which a user's check might."""

    def __reduce__(self) -> str | tuple[Any, ...]:
        """MessagePack is six times as quick as pickle at this."""
        if self.is_plain and all(type(item) is Graded for item in self.items):
            with suppress(UnicodeEncodeError):
                return _with_items, (replace(self, items=[], is_plain=False), msgspec.msgpack.encode(self.items))
        return super().__reduce__()


def _with_items(share: Share, packed: bytes) -> Share:
    share.items += msgspec.msgpack.decode(packed, type=_GRADED)
    return share


class Work(Struct):
    """All that a worker needs. Each method returns `None` for what must be read the ordinary way."""

    grader: Grader
    reader: FileReader
    returns_runs: bool

    def measure(self, source: Source, start: int, size: int) -> Piece | None:
        try:
            return measure(source, start, size)
        except (UncuttableError, InputError):
            return None

    def grade_files(self, sources: list[Source], can_defer: bool) -> list[Share | None]:
        return [self._grade_file(source, can_defer) for source in sources]

    def grade_piece(self, source: Source, piece: Piece) -> Share | None:
        reading, share = (
            self.reader.reading(source),
            Share(is_plain=not (self.grader.has_custom_checks or self.grader.cases or self.returns_runs)),
        )
        reading.children, reading.is_piece = share.children, True
        try:
            stream = io.BytesIO(piece.read(source))
            ends_well = False
            for item in stop_after_repeated_errors(
                read_stream(stream, reading, piece.lines_before, not piece.is_last), reading
            ):
                share.read += 1
                ends_well = isinstance(item, Run)
                if isinstance(item, Run) and not item.id:
                    item.id, share.counts_positions = name_at(piece.records_before + share.read, reading), True
                self._grade(item, share)
        except (IncompletePieceError, DeferredRead, InputError):
            return None
        # How the next line is read depends on an error just before it, and a file's only run has no number.
        may_be_alone = piece.records_before + share.read == 1 and not piece.is_before_a_record
        is_sure = ends_well and not (share.counts_positions and may_be_alone)
        return share if is_sure and not (share.children and source.shown) else None

    def _grade_file(self, source: Source, can_defer: bool) -> Share | None:
        share = Share()
        try:
            for item in replace(self.reader, children=share.children).read(source, can_defer):
                share.read += 1
                self._grade(item, share)
        except DeferredRead:
            share.must_wait = True
        # A subagent's file is named by the way to it, which here is not the user's.
        return None if share.children and source.shown else share

    def _grade(self, item: Run | InputError, share: Share) -> None:
        if isinstance(item, Run) and not (item.is_named_after_its_case or self.grader.passes_over(item)):
            try:
                result = self.grader.grade(item, needs_case=True)
                share.items.append(Graded(result, item.sample, item if self.returns_runs else None))
            except InputError:
                share.items.append(item)
        else:
            share.items.append(item)
