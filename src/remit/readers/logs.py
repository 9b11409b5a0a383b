"""Reads runs from whatever a caller has: files, values in memory, or both."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby
from typing import Any

import msgspec
from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.folders import PassedOver
from remit.core.files.record import Record
from remit.core.files.sources import find_sources
from remit.core.files.text import StrPath
from remit.core.location import Location
from remit.core.run import Run
from remit.readers.files import FileReader, Files, with_ids
from remit.readers.formats import EMPTY_RUN, runs_in_items
from remit.readers.reader import Reading
from remit.readers.registry import readers_of
from remit.readers.side_files import without_side_files

RESULT_BUDGET = 16 * 2**20

MEMORY = "<memory>"


class Logs(Struct, frozen=True):
    """Logs, together with how to read them. Accepted wherever runs are."""

    runs: "Input"
    input_format: str | None = None
    """The name of their format, which is otherwise detected from the content."""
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
    return chain.from_iterable(find_logs(inputs, exclude=exclude, whole=whole))


def find_logs(
    inputs: Input, *, exclude: Iterable[StrPath] = (), whole: bool = False
) -> Iterator[Files | Iterator[Run | InputError]]:
    """Like `read_runs`, but in unread groups, so that a group of files can be split among workers."""
    return _groups(Logs(inputs), list(exclude), math.inf if whole else RESULT_BUDGET)


def find_files(
    paths: Iterable[StrPath], logs: Logs, exclude: Iterable[StrPath] = (), budget: float = RESULT_BUDGET
) -> Files:
    """The logs at these paths, without a harness's side files, to be read with the options in `logs`."""
    passed_over: list[PassedOver] = []
    found = find_sources(paths, exclude, passed_over)
    sources = [source for source in found if not isinstance(source, InputError)]
    sources, passed_over = without_side_files(sources, passed_over)
    errors = [error for error in found if isinstance(error, InputError)]
    reader = FileReader(logs.input_format, logs.table, logs.query, budget, len(found) > 1)
    return Files(sources, errors, reader, passed_over)


def _groups(logs: Logs, exclude: list[StrPath], budget: float) -> Iterator[Files | Iterator[Run | InputError]]:
    # A Pydantic model, such as an SDK's response, iterates over its fields.
    is_one = isinstance(logs.runs, str | bytes | Mapping) or hasattr(logs.runs, "model_dump")
    items: Iterable[Any] = logs.runs if isinstance(logs.runs, Iterable) and not is_one else [logs.runs]
    for kind, group in groupby(items, _kind_of):
        if kind == "path":
            yield find_files(group, logs, exclude, budget)
        elif kind == "logs":
            for inner in group:
                told = msgspec.structs.replace(inner, input_format=inner.input_format or logs.input_format)
                yield from _groups(told, exclude, budget)
        else:
            reading = Reading(file=MEMORY, title="run", result_budget=budget, input_format=logs.input_format)
            yield with_ids(_read_memory(group, reading), reading)


def _kind_of(item: object) -> str:
    return "path" if isinstance(item, str | os.PathLike) else "logs" if isinstance(item, Logs) else "value"


def _read_memory(values: Iterable[Any], reading: Reading) -> Iterator[Run | InputError]:
    for are_runs, group in groupby(values, lambda value: isinstance(value, Run)):
        if are_runs:
            yield from map(_own_copy, group)
        else:
            yield from runs_in_items(map(_as_record, group), reading)


def _own_copy(run: Run) -> Run | InputError:
    """Naming a run must not change the caller's object."""
    copy = msgspec.structs.replace(run, file=run.file or MEMORY)
    return copy if copy.events or copy.gaps else InputError(EMPTY_RUN, copy.location)


def _as_record(value: object) -> Record | InputError:
    try:
        return Record(as_json_data(value), MEMORY)
    except InputError as error:
        return error


def as_json_data(value: object) -> Any:
    """The value as a log would hold it."""
    try:
        return msgspec.json.decode(msgspec.json.encode(value, enc_hook=_plain_data))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"this is not JSON data: {error}", Location(MEMORY)) from None


def _plain_data(value: Any) -> Any:
    """Messages that an SDK returned are Pydantic models."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"it holds a `{type(value).__name__}`")
