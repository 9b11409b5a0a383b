"""Finds the reader for each record of a log."""

from collections.abc import Iterable, Iterator
from itertools import chain

from remit.errors import InputError
from remit.files.json_stream import Item
from remit.files.record import Record
from remit.model.run import Run
from remit.readers import action_log, native, openai_chat

_READERS = (native, action_log, openai_chat)
_FORMATS = (
    "Remit reads its own format (`events`), action logs (`task`, `actionLog`, `report`) "
    "and OpenAI Chat Completions (`messages`, or a bare list of them)"
)


def read_items(items: Iterable[Item], result_budget: float, depth: int = 0) -> Iterator[Run | InputError]:
    """The runs in a series of values, which are whole runs, lists of them, or the messages of one run."""
    items = iter(items)
    try:
        for item in items:
            if isinstance(item, InputError):
                yield item
            elif not isinstance(item, Record) or (isinstance(item.value, list) and depth < 2):
                yield from _read_list(item, result_budget, depth)
            elif openai_chat.is_message(item):
                yield _located(openai_chat.read_messages(chain([item], _records(items)), result_budget), item)
            else:
                yield _read_whole_run(item, result_budget)
    except InputError as error:
        yield error


def _read_list(item: Record | Iterator[Record], result_budget: float, depth: int) -> Iterator[Run | InputError]:
    if isinstance(item, Record) and not item.value:
        yield item.error("this list is empty, so there is nothing to check")
    yield from read_items(item, result_budget, depth + 1)


def _read_whole_run(record: Record, result_budget: float) -> Run | InputError:
    for reader in _READERS:
        if reader.recognises(record):
            try:
                return _located(reader.read(record, result_budget), record)
            except InputError as error:
                return error
    return record.error("this is not a run in any known format", _FORMATS)


def _located(run: Run, record: Record) -> Run | InputError:
    run.file, run.line = record.file, record.line
    return run if run.events else record.error("this run is empty, so there is nothing to check")


def _records(items: Iterator[Item]) -> Iterator[Record]:
    """The rest of a run that is logged a message at a time. One broken message spoils the run."""
    for item in items:
        if isinstance(item, InputError):
            raise item
        yield from [item] if isinstance(item, Record) else item
