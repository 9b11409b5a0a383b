"""What a reader is, and what it is told about the file that it reads."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.json_stream import flatten, read_json
from remit.core.files.record import Record
from remit.core.files.sources import Source, is_blank_file
from remit.core.run import Run


class Reading(Struct, kw_only=True):
    """The context for reading one file, or values in memory."""

    file: str
    title: str
    """What its runs are named after."""
    path: Path | None = None
    """`None` unless the log is a plain file, which can be read again and can have others beside it."""
    result_budget: float
    """How many characters of results a run keeps whole."""
    input_format: str | None = None
    """The format that the user named."""
    children: set[str] = set()
    """The real paths of the files that have been read as part of another's run. All readings share it."""
    skipped: set[str] = set()
    """The real paths of the children that the caller has read before, and that are taken as empty."""
    settled_tools: Mapping[str, bool] | None = None
    """Tells of any tool whether its name is all that the caller needs. A run of only those may come without events."""
    can_defer: bool = False
    """Whether other files are yet to be read, one of which might have this one as its child."""
    is_piece: bool = False
    """Whether only some of the file's lines are being read, so that a run that spans lines must be deferred."""
    has_no_conversation: bool = False
    """Set by a reader for a file that its agent writes without any conversation in it."""

    def beside(self, name: str | Path) -> Path | None:
        """The file of this name in the log's folder, unless it is empty. A log cannot point outside that folder."""
        if self.path is None or "\0" in str(name):
            return None
        folder = self.path.parent
        path = Path(os.path.normpath(folder / name))
        is_inside = Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
        is_file = is_inside and os.path.isfile(path)  # noqa: PTH113 - it never raises
        return path if is_file and not is_blank_file(path) else None

    def all_beside(self, pattern: str) -> list[Path]:
        """The other files in the log's folder that match a glob, in order."""
        found = sorted(self.path.parent.glob(pattern)) if self.path else []
        return [path for path in found if path != self.path and self.beside(path.absolute())]

    def child(self, path: Path) -> Iterator[Record]:
        """The records of a file that belongs to this run, and so is not graded as a run of its own."""
        self.children.add(real := os.path.realpath(path))
        return iter(()) if real in self.skipped else records_in(path)


def records_in(path: Path, *, is_preview: bool = False) -> Iterator[Record]:
    source = Source(path, "")
    with source.open() as stream:
        yield from flatten(read_json(stream, source.name, is_preview=is_preview))


def settings_in(path: Path | None) -> Any:
    """The value in a harness's side file. A run can do without it, so one that cannot be read is `None`."""
    with suppress(InputError):
        for record in records_in(path) if path else ():
            return record.value
    return None


def _never(record: Record) -> bool:
    return False


class DocumentReader(Struct, frozen=True):
    """Reads a format in which one JSON value holds whole runs."""

    recognises: Callable[[Record], bool]
    read: Callable[[Record, Reading], Iterable[Run | InputError]]
    may_be_child: Callable[[Record], bool] = _never
    """Whether a file that starts with this record may be part of another file's run."""


class OpenLog(Protocol):
    """The log of one run, as far as it has been read. It can be pickled, and go on in another process."""

    def add(self, records: Iterable[Record]) -> None: ...

    def finish(self, reading: Reading) -> Run:
        """Reads the logs of its subagents too. Nothing can be added after this."""


class SeriesReader(Struct, frozen=True):
    """Reads a format in which a run spans many values. `recognises` gets the first, and `read` gets them all."""

    recognises: Callable[[Record], bool]
    read: Callable[[Iterator[Record], Reading], Iterable[Run | InputError]]
    may_be_child: Callable[[Record], bool] = _never
    open: Callable[[Reading], OpenLog] | None = None
    """Gives the same run as `read`, from a log that is still being written."""


Reader = DocumentReader | SeriesReader
