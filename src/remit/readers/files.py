"""Reads runs from files, and names those that have no id."""

import gc
import math
import os
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from itertools import chain, islice
from typing import IO

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.folders import PassedOver
from remit.core.files.json_stream import read_json, read_line
from remit.core.files.sources import Source, binary_kind
from remit.core.location import Location
from remit.core.run import Run
from remit.readers.formats import DeferredRead, UnknownFormatError, runs_in_items
from remit.readers.messages.fast_chat import fast_chat_run
from remit.readers.reader import Reading
from remit.readers.results import clip_item
from remit.readers.sealing import is_recorded

MOST_ERRORS_IN_A_ROW = 20


class FileReader(Struct):
    """Reads files that were named together, and tracks those that turn out to be part of another's run."""

    input_format: str | None
    table: str | None
    query: str | None
    result_budget: float
    has_several: bool
    children: set[str] = set()
    settled_tools: Mapping[str, bool] | None = None

    def is_child(self, source: Source) -> bool:
        return bool(self.children and source.path and os.path.realpath(source.path) in self.children)

    def reading(self, source: Source, can_defer: bool = False) -> Reading:
        path = source.path if source.path and source.path.is_file() else None
        return Reading(
            file=source.name,
            title=source.title,
            path=path,
            result_budget=self.result_budget,
            input_format=self.input_format,
            children=self.children,
            settled_tools=self.settled_tools,
            can_defer=can_defer and self.has_several and path is not None,
        )

    def read(self, source: Source, can_defer: bool) -> Iterator[Run | InputError]:
        """With `can_defer`, a file that may be a subagent's log raises `DeferredRead` before it yields anything."""
        reading = self.reading(source, can_defer)
        items = _one_error_if_no_log(stop_after_repeated_errors(self._read(source, reading), reading))
        return with_ids(items, reading, self.has_several)

    def _read(self, source: Source, reading: Reading) -> Generator[Run | InputError, None, None]:
        place = Location(source.name)
        with source.open() as stream:
            kind = binary_kind(stream)
            if kind in (None, "ZIP") and (self.table is not None or self.query is not None):
                raise InputError("this is not a database", place, "leave out `--table` and `--query`")
            if kind is None and is_recorded(stream.peek(1)):
                from remit.readers.recorded import read_recorded

                yield from read_recorded(stream, reading)
                return
            if kind is None:
                yield from read_stream(stream, reading)
                return
        if reading.path is None and not source.url:
            raise InputError(f"{kind} data cannot be read from a pipe", place, "name its file instead")
        from remit.readers.stored import read_database, read_eval_archive  # Most logs are text.

        with source.on_disk() as path:
            if kind == "ZIP":
                yield from read_eval_archive(path, reading)
            else:
                yield from read_database(path, kind, self.table, self.query, reading)


class Files(Struct):
    """Log files to read. One that may be a subagent's log is read last, and only if no other run included it."""

    sources: list[Source]
    errors: list[InputError]
    """The errors for names that match no file."""
    reader: FileReader
    passed_over: list[PassedOver] = []

    @property
    def weight(self) -> int:
        return sum(source.weight for source in self.sources)

    def __iter__(self) -> Iterator[Run | InputError]:
        yield from self.errors
        waiting = []
        for source in self.sources:
            if not self.reader.is_child(source):
                try:
                    yield from self.reader.read(source, can_defer=True)
                except DeferredRead:
                    waiting.append(source)
        for source in waiting:
            if not self.reader.is_child(source):
                yield from self.reader.read(source, can_defer=False)


def read_stream(
    stream: IO[bytes], reading: Reading, lines_before: int = 0, is_partial: bool = False
) -> Generator[Run | InputError, None, None]:
    """The runs in a stream of JSON. Uses the fast path for plain chat until a line does not fit it."""
    line = b""
    while reading.input_format in (None, "openai-chat") and (line := read_line(stream)):
        if not (line.endswith(b"\n") and (run := fast_chat_run(line, lines_before + 1, reading))):
            break
        lines_before, reading.can_defer = lines_before + 1, False
        yield run
    clipper = clip_item if reading.result_budget < math.inf else None
    values = read_json(stream, reading.file, clipper, start=line, lines_before=lines_before, is_partial=is_partial)
    yield from runs_in_items(values, reading)


def stop_after_repeated_errors(
    items: Generator[Run | InputError, None, None], reading: Reading
) -> Iterator[Run | InputError]:
    errors_in_a_row = 0
    try:
        for item in items:
            errors_in_a_row = errors_in_a_row + 1 if isinstance(item, InputError) else 0
            yield item
            if errors_in_a_row == MOST_ERRORS_IN_A_ROW:
                message = f"the rest of this file was not read, after {errors_in_a_row} errors in a row"
                raise InputError(message, Location(reading.file))
    except InputError as error:
        items.close()  # The error's traceback would keep the file open.
        yield error


def _one_error_if_no_log(items: Iterator[Run | InputError]) -> Iterator[Run | InputError]:
    """A file that is not a log fails on every record, so only the first error is kept."""
    errors: list[InputError] = []
    for item in items:
        if isinstance(item, Run):
            yield from chain(errors, [item], items)
            return
        errors.append(item)
    is_no_json = all(error.message.startswith("invalid JSON") for error in errors[:MOST_ERRORS_IN_A_ROW])
    is_no_log = errors and (is_no_json or isinstance(errors[0], UnknownFormatError))
    yield from errors[:1] if is_no_log else errors


def with_ids(
    items: Iterator[Run | InputError], reading: Reading, has_others: bool = False
) -> Iterator[Run | InputError]:
    """Gives each run an id if it lacks one. Errors count as positions, so fixing a record renames no other run."""
    with _collector_paused() if reading.path else nullcontext():  # Other inputs may wait, or run the caller's code.
        first_two = list(islice(items, 2))
    if not first_two and not (reading.has_no_conversation and has_others):
        yield InputError("there are no runs in it", Location(reading.file))
    several = len(first_two) > 1
    for position, item in enumerate(chain(first_two, items), 1):
        if isinstance(item, Run) and not item.id:
            item.id = name_at(position, reading) if several else reading.title
        yield item


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A long session decodes to a million objects. Searching them for cycles would take a fifth of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def is_named_by_position(id: str, file: str) -> bool:
    """Whether `with_ids` made this id up from a run's place in its file, or in a stream that has no name."""
    title, _, position = id.rpartition("#")
    if file.startswith("<"):
        return (title if position.isdecimal() else id) in ("run", "stdin")
    return position.isdecimal() and bool(title) and f"/{title}." in f"/{file}.".replace(os.sep, "/")


def name_at(position: int, reading: Reading) -> str:
    return f"{reading.title}#{position}"
