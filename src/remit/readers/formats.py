"""Finds the reader for each record of a log."""

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from remit.core.errors import InputError
from remit.core.files.json_stream import Item, flatten
from remit.core.files.json_window import TOO_DEEP, IncompletePieceError
from remit.core.files.record import Record
from remit.core.run import Run
from remit.readers.reader import DocumentReader, Reader, Reading
from remit.readers.registry import format_names, formats_to_try, readers_of

T = TypeVar("T")

EMPTY_RUN = "this run is empty, so there is nothing to check"


class DeferredRead(Exception):  # noqa: N818 - it is no error
    """The input may be part of a run in another file or in the rest of this one, so it must be read later."""


class UnknownFormatError(InputError):
    """No reader knows a record."""


def runs_in_items(items: Iterable[Item], reading: Reading, depth: int = 0) -> Generator[Run | InputError, None, None]:
    """The runs in a series of values, which are whole runs, lists of them, or the records of one log."""
    items = iter(items)
    follows_error = False
    try:
        for item in items:
            if isinstance(item, InputError):
                follows_error = True
                yield item
            elif not isinstance(item, Record) or (isinstance(item.value, list) and depth < 2):
                follows_error = False
                yield from _read_list(item, reading, depth)
            elif isinstance(reader := _choose(item, reading), InputError):
                follows_error = True
                yield reader
            elif isinstance(reader, DocumentReader):
                follows_error = False
                yield from guarded_runs(reader.read, item, item, reading)
            elif not follows_error:  # The rest of a log whose start is broken would get a verdict that means nothing.
                if reading.is_piece and not depth:
                    raise DeferredRead
                yield from guarded_runs(reader.read, chain([item], flatten(items)), item, reading)
                return
    except InputError as error:
        yield error


def reader_for(record: Record, input_format: str | None) -> Reader | None:
    """The first reader that knows the record. A format that the user named is used even if it does not."""
    for name in [input_format] if input_format else formats_to_try(record):
        for reader in readers_of(name):
            try:
                if reader.recognises(record):
                    return reader
            except Exception as crash:
                raise _crashed(crash, record) from crash
    return readers_of(input_format)[-1] if input_format else None


def _choose(record: Record, reading: Reading) -> Reader | UnknownFormatError:
    reader = reader_for(record, reading.input_format)
    if reading.can_defer:
        if reader and reader.may_be_child(record):
            raise DeferredRead
        reading.can_defer = False
    if reader is None:
        help = "Remit reads " + ", ".join(format_names())
        return UnknownFormatError("this is not a run in any known format", record.location, help)
    return reader


def _read_list(item: Record | Iterator[Record], reading: Reading, depth: int) -> Iterator[Run | InputError]:
    if isinstance(item, Record) and not item.value:
        yield item.error("this list is empty, so there is nothing to check")
    yield from runs_in_items(item, reading, depth + 1)


def guarded_runs(
    read: Callable[[T, Reading], Iterable[Run | InputError]], log: T, start: Record, reading: Reading
) -> Iterator[Run | InputError]:
    try:
        for run in read(log, reading):
            if isinstance(run, InputError):
                yield run
                continue
            if not run.file:
                run.file, run.line = start.file, start.line
            yield run if run.events or run.gaps else InputError(EMPTY_RUN, run.location)
    except InputError as error:
        yield error
    except RecursionError:
        yield start.error(TOO_DEEP)
    except (OSError, IncompletePieceError):
        raise  # The file failed, not the reader; whoever opened it says so.
    except Exception as crash:
        yield _crashed(crash, start)


def _crashed(crash: Exception, record: Record) -> InputError:
    """A log that crashes a reader must fail the build without hiding the other logs."""
    return record.error(f"a reader crashed on this log: {crash!r}", "please report this to the reader's authors")
