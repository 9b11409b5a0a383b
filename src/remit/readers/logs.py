"""Reads runs from files and from memory, and names those that have no id."""

import math
import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import chain, groupby, islice
from typing import Any

import msgspec
from msgspec import Struct

from remit.errors import InputError
from remit.files.json_stream import read_json
from remit.files.record import Record
from remit.files.sources import Source, binary_kind, find_sources
from remit.files.text import StrPath
from remit.model.location import Location
from remit.model.run import Run
from remit.readers.formats import EMPTY_RUN, MustWait, read_items
from remit.readers.reader import Reading
from remit.readers.registry import readers_of
from remit.readers.results import lighten
from remit.sealing import is_recorded

RESULT_BUDGET = 16 * 2**20
MOST_ERRORS_IN_A_ROW = 20

_MEMORY = "<memory>"


class Logs(Struct, frozen=True):
    """Logs, together with how to read them. It can stand wherever runs are taken."""

    runs: "Input"
    input_format: str | None = None
    """The name of their format, which is otherwise told from the content."""
    table: str | None = None
    """The table of a database that holds the runs."""
    query: str | None = None
    """The SQL that selects them instead."""

    def __post_init__(self) -> None:
        if self.input_format is not None:
            readers_of(self.input_format)
        if self.table is not None and self.query is not None:
            raise InputError("both a table and a query were given", help="give only one of `--table` and `--query`")


Input = StrPath | Run | Logs | Mapping[str, Any] | Iterable[Any]
"""A path, folder or glob; a run or a log's JSON value; a list of messages; `Logs`; or any number of these."""


def read_runs(inputs: Input, *, exclude: Iterable[StrPath] = (), whole: bool = False) -> Iterator[Run | InputError]:
    """Every run in order, with an error in the place of each one that cannot be read.

    Unless `whole` is set, a run keeps only both ends of the results that come after its first 16 MiB of them.
    """
    return _read_logs(Logs(inputs), list(exclude), math.inf if whole else RESULT_BUDGET)


def _read_logs(logs: Logs, exclude: list[StrPath], budget: float) -> Iterator[Run | InputError]:
    # A Pydantic model, such as an SDK's response, iterates over its fields.
    is_one = isinstance(logs.runs, str | bytes | Mapping) or hasattr(logs.runs, "model_dump")
    items: Iterable[Any] = logs.runs if isinstance(logs.runs, Iterable) and not is_one else [logs.runs]
    for kind, group in groupby(items, _kind_of):
        if kind == "path":
            yield from _read_files(find_sources(group, exclude), logs, budget)
        elif kind == "logs":
            for inner in group:
                named = msgspec.structs.replace(inner, input_format=inner.input_format or logs.input_format)
                yield from _read_logs(named, exclude, budget)
        else:
            reading = Reading(file=_MEMORY, title="run", result_budget=budget, input_format=logs.input_format)
            yield from _named(_read_memory(group, reading), reading)


def _kind_of(item: object) -> str:
    return "path" if isinstance(item, str | os.PathLike) else "logs" if isinstance(item, Logs) else "value"


def _read_memory(values: Iterable[Any], reading: Reading) -> Iterator[Run | InputError]:
    for are_runs, group in groupby(values, lambda value: isinstance(value, Run)):
        if are_runs:
            yield from map(_own_copy, group)
        else:
            yield from read_items(map(_as_record, group), reading)


def _own_copy(run: Run) -> Run | InputError:
    """Naming a run must not change the caller's object."""
    copy = msgspec.structs.replace(run, file=run.file or _MEMORY)
    return copy if copy.events or copy.gaps else InputError(EMPTY_RUN, copy.location)


def _as_record(value: object) -> Record | InputError:
    try:
        return Record(msgspec.json.decode(msgspec.json.encode(value, enc_hook=_plain_data)), _MEMORY)
    except (TypeError, ValueError, RecursionError) as error:
        return InputError(f"this is not JSON data: {error}", Location(_MEMORY))


def _plain_data(value: Any) -> Any:
    """Messages that an SDK returned are Pydantic models."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a `{type(value).__name__}`")


def _read_files(sources: list[Source | InputError], logs: Logs, budget: float) -> Iterator[Run | InputError]:
    """A file that may be a subagent's log is read last, and only if no other run has taken it in."""
    children: set[str] = set()
    has_others = len(sources) > 1

    def read(source: Source, can_wait: bool) -> Iterator[Run | InputError]:
        if children and source.path and os.path.realpath(source.path) in children:
            return iter(())
        path = source.path if source.path and source.path.is_file() else None
        reading = Reading(
            file=source.name,
            title=source.title,
            path=path,
            result_budget=budget,
            input_format=logs.input_format,
            children=children,
            can_wait=can_wait and path is not None,
        )
        return _named(_until_hopeless(_read_source(source, logs, reading), reading), reading, has_others)

    waiting = []
    for source in sources:
        if isinstance(source, InputError):
            yield source
            continue
        try:
            yield from read(source, can_wait=has_others)
        except MustWait:
            waiting.append(source)
    for source in waiting:
        yield from read(source, can_wait=False)


def _read_source(source: Source, logs: Logs, reading: Reading) -> Generator[Run | InputError, None, None]:
    with source.open() as stream:
        kind = binary_kind(stream)
        if kind in (None, "ZIP") and (logs.table is not None or logs.query is not None):
            raise InputError("this is not a database", Location(source.name), "leave out `--table` and `--query`")
        if kind is None and is_recorded(stream.peek(1)):
            from remit.readers.recorded import read_recorded

            yield from read_recorded(stream, reading)
            return
        if kind is None:
            items = read_json(stream, source.name, lighten if reading.result_budget < math.inf else None)
            yield from read_items(items, reading)
            return
    if reading.path is None:
        raise InputError(f"{kind} data cannot be read from a pipe", Location(source.name), "name its file instead")
    # Imported here, since most logs are text.
    if kind == "ZIP":
        from remit.readers.stored import read_eval_archive

        yield from read_eval_archive(reading.path, reading)
    else:
        from remit.readers.stored import read_database

        yield from read_database(reading.path, kind, logs.table, logs.query, reading)


def _until_hopeless(items: Generator[Run | InputError, None, None], reading: Reading) -> Iterator[Run | InputError]:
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


def _named(items: Iterator[Run | InputError], reading: Reading, has_others: bool = False) -> Iterator[Run | InputError]:
    """Errors take up a position too, so that mending a record renames no other."""
    first_two = list(islice(items, 2))
    if not first_two and not (reading.is_bookkeeping and has_others):
        yield InputError("there are no runs in it", Location(reading.file))
    several = len(first_two) > 1
    for position, item in enumerate(chain(first_two, items), 1):
        if isinstance(item, Run) and not item.id:
            item.id = f"{reading.title}#{position}" if several else reading.title
        yield item
