"""Finds the reader for each record of a log."""

from collections.abc import Iterable, Iterator
from itertools import chain

from remit.errors import InputError
from remit.files.json_stream import TOO_DEEP, Item
from remit.files.record import Record
from remit.model.run import Run
from remit.readers import action_log, native, openai_chat

EMPTY_RUN = "this run is empty, so there is nothing to check"

_READERS = (native, action_log, openai_chat)
_FORMATS = (
    "Remit reads its own format (`events`), action logs (`task`, `actionLog`, `report`) "
    "and OpenAI Chat Completions (`messages`, or a bare list of them)"
)


def read_items(items: Iterable[Item], result_budget: float, depth: int = 0) -> Iterator[Run | InputError]:
    """The runs in a series of values, which are whole runs, lists of them, or the messages of one run."""
    items = iter(items)
    follows_error = False
    try:
        for item in items:
            if isinstance(item, InputError):
                yield item
            elif not isinstance(item, Record) or (isinstance(item.value, list) and depth < 2):
                yield from _read_list(item, result_budget, depth)
            elif not _is_lone_message(item):
                yield _read_whole_run(item, result_budget)
            elif not follows_error:
                yield _read_messages(item, items, result_budget)
            else:
                continue  # The rest of a conversation whose start is broken would get a verdict that means nothing.
            follows_error = isinstance(item, InputError)
    except InputError as error:
        yield error


def lighten(item: Record) -> Record:
    """An item of a very large run, without the middle of its result if it holds a long one."""
    return native.lighten(item) or openai_chat.lighten(item) or item


def _is_lone_message(record: Record) -> bool:
    """A whole run may have a `role` as well, such as that of its agent."""
    return openai_chat.is_message(record) and not any(reader.recognises(record) for reader in _READERS)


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
            except RecursionError:
                return record.error(TOO_DEEP)
    return record.error("this is not a run in any known format", _FORMATS)


def _read_messages(first: Record, rest: Iterator[Item], result_budget: float) -> Run | InputError:
    try:
        return _located(openai_chat.read_messages(chain([first], _records(rest)), result_budget), first)
    except RecursionError:
        raise first.error(TOO_DEEP) from None


def _located(run: Run, record: Record) -> Run | InputError:
    run.file, run.line = record.file, record.line
    return run if run.events else record.error(EMPTY_RUN)


def _records(items: Iterator[Item]) -> Iterator[Record]:
    """The rest of a run that is logged a message at a time. One broken message spoils the run."""
    for item in items:
        if isinstance(item, InputError):
            raise item
        yield from [item] if isinstance(item, Record) else item
