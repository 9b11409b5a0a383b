"""Reads runs from files and from memory, and names those that have no id."""

import gzip
import math
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby, islice
from typing import Any

import msgspec

from remit.errors import InputError
from remit.files.json_stream import read_json
from remit.files.record import Record
from remit.files.sources import Source, find_sources
from remit.files.text import StrPath, unreadable
from remit.model.location import Location
from remit.model.run import Run
from remit.readers.formats import EMPTY_RUN, lighten, read_items

Input = StrPath | Run | Mapping[str, Any] | Iterable[Any]
"""A path, folder or glob; a run or a log's JSON value; a list of messages; or any number of these."""

RESULT_BUDGET = 16 * 2**20
MOST_ERRORS_IN_A_ROW = 20

_MEMORY = "<memory>"


def read_runs(inputs: Input, *, exclude: Iterable[StrPath] = (), whole: bool = False) -> Iterator[Run | InputError]:
    """Every run in order, with an error in the place of each one that cannot be read.

    Unless `whole` is set, a run keeps only both ends of the results that come after its first 16 MiB of them.
    """
    budget = math.inf if whole else RESULT_BUDGET
    single = isinstance(inputs, str | bytes | Mapping) or not isinstance(inputs, Iterable)
    items: Iterable[Any] = [inputs] if single else inputs  # type: ignore[assignment]
    for are_paths, group in groupby(items, _is_path):
        if are_paths:
            for source in find_sources(group, exclude):
                yield from [source] if isinstance(source, InputError) else _read_source(source, budget)
        else:
            yield from _named(_read_memory(group, budget), "run", Location(_MEMORY))


def _read_memory(values: Iterable[Any], budget: float) -> Iterator[Run | InputError]:
    for are_runs, group in groupby(values, lambda value: isinstance(value, Run)):
        if are_runs:
            yield from map(_own_copy, group)
        else:
            yield from read_items(map(_as_record, group), budget)


def _own_copy(run: Run) -> Run | InputError:
    """Naming a run must not change the caller's object."""
    copy = msgspec.structs.replace(run, file=run.file or _MEMORY)
    return copy if copy.events else InputError(EMPTY_RUN, copy.location)


def _is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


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


def _read_source(source: Source, budget: float) -> Iterator[Run | InputError]:
    return _named(_read_until_hopeless(source, budget), source.title, Location(source.name))


def _read_until_hopeless(source: Source, budget: float) -> Iterator[Run | InputError]:
    errors_in_a_row = 0
    try:
        with source.open() as stream:
            for item in read_items(read_json(stream, source.name, lighten if budget < math.inf else None), budget):
                errors_in_a_row = errors_in_a_row + 1 if isinstance(item, InputError) else 0
                yield item
                if errors_in_a_row == MOST_ERRORS_IN_A_ROW:
                    message = f"the rest of this file was not read, after {errors_in_a_row} errors in a row"
                    yield InputError(message, Location(source.name))
                    return
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        yield InputError(f"the gzip data is damaged or cut off: {error}", Location(source.name))
    except OSError as error:
        yield unreadable(error, source.name)


def _named(items: Iterator[Run | InputError], title: str, location: Location) -> Iterator[Run | InputError]:
    """Errors take up a position too, so that mending a record renames no other."""
    first_two = list(islice(items, 2))
    if not first_two:
        yield InputError("there are no runs in it", location)
    several = len(first_two) > 1
    for position, item in enumerate(chain(first_two, items), 1):
        if isinstance(item, Run) and not item.id:
            item.id = f"{title}#{position}" if several else title
        yield item
