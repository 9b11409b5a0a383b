"""What a worker does: it reads files or pieces of them, and grades their runs.

A worker knows nothing of what came before. Whatever might depend on that, it declines or hands back ungraded.
"""

import io

from msgspec import Struct
from msgspec.structs import replace

from remit.errors import InputError
from remit.files.json_stream import CutShortError, read_json
from remit.files.sources import Source
from remit.grading import Graded, Grader
from remit.model.run import Run
from remit.parallel.pieces import Piece, UncuttableError, measure
from remit.readers.files import FileReader, name_at, until_hopeless
from remit.readers.formats import MustWait, read_items
from remit.readers.results import lighten


class Share(Struct, kw_only=True):
    """What came of a file, or of a piece."""

    items: list[Graded | Run | InputError] = []
    read: int = 0
    """How many runs and errors it held."""
    counts_positions: bool = False
    """Whether a run was named on the guess that each earlier line holds one run."""
    children: set[str] = set()
    must_wait: bool = False


class Work(Struct):
    """All that a worker needs. Each method returns `None` for what must be read the ordinary way."""

    grader: Grader
    reader: FileReader

    def measure(self, source: Source, start: int, size: int) -> Piece | None:
        try:
            return measure(source, start, size)
        except (UncuttableError, InputError):
            return None

    def grade_files(self, sources: list[Source], can_wait: bool) -> list[Share | None]:
        return [self._grade_file(source, can_wait) for source in sources]

    def grade_piece(self, source: Source, piece: Piece) -> Share | None:
        reading, share = self.reader.reading(source), Share()
        reading.children, reading.is_piece = share.children, True
        try:
            stream = io.BytesIO(piece.read(source))
            values = read_json(stream, source.name, lighten, piece.lines_before, goes_on=not piece.is_last)
            ends_well = False
            for item in until_hopeless(read_items(values, reading), reading):
                share.read += 1
                ends_well = isinstance(item, Run)
                if isinstance(item, Run) and not item.id:
                    item.id, share.counts_positions = name_at(piece.records_before + share.read, reading), True
                self._grade(item, share)
        except (CutShortError, MustWait, InputError):
            return None
        # How the next line is read depends on an error just before it, and a file's only run has no number.
        is_sure = ends_well and not (share.counts_positions and piece.records_before + share.read == 1)
        return share if is_sure and not (share.children and source.shown) else None

    def _grade_file(self, source: Source, can_wait: bool) -> Share | None:
        share = Share()
        try:
            for item in replace(self.reader, children=share.children).read(source, can_wait):
                share.read += 1
                self._grade(item, share)
        except MustWait:
            share.must_wait = True
        # A subagent's file is named by the way to it, which here is not the user's.
        return None if share.children and source.shown else share

    def _grade(self, item: Run | InputError, share: Share) -> None:
        if isinstance(item, Run) and not (item.is_named_after_its_case or self.grader.passes_over(item)):
            try:
                share.items.append(Graded(self.grader.grade(item, needs_case=True), item.sample))
            except InputError:
                share.items.append(item)
        else:
            share.items.append(item)
