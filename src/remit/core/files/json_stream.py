"""Streams JSON, JSON arrays and JSON Lines as records, holding one record at a time."""

import io
from collections.abc import Iterable, Iterator
from typing import IO

from remit.core.errors import InputError
from remit.core.files.json_window import MAX_FAST_LINE_BYTES, ClipItem, Window, decode_line
from remit.core.files.otlp_exports import export_in_parts, is_at_long_export
from remit.core.files.record import Record
from remit.core.files.repeated_keys import repeated_key_in
from remit.core.lazy import regex

_MOST_BLANK_LINES = 1000
_LIST_ON_EACH_LINE = regex(r"\[[ \t]*+[^\r\n][^\n]*+\n\[")

Item = Record | InputError | Iterator[Record]


def read_json(
    stream: IO[bytes],
    file: str,
    clip_item: ClipItem | None = None,
    *,
    start: bytes = b"",
    lines_before: int = 0,
    is_partial: bool = False,
    is_preview: bool = False,
) -> Iterator[Item]:
    """The file's top-level values. An array that is not one short line comes as an iterator of its items.

    A broken value becomes an error, and reading goes on at the next line that opens a record.
    Once a value has grown very large, the further items of its lists pass through `clip_item` as they are read.
    A long OpenTelemetry export, which holds any number of runs in one object, comes as a series of its spans.
    `start` is a line already taken from the stream. With `is_partial`, the stream ends before the file does.
    A preview may miss a repeated key, which the reading that follows it will find.
    """
    number = last_record = lines_before
    while line := start or read_line(stream):
        number, start = number + 1, b""
        if len(line) >= MAX_FAST_LINE_BYTES:  # The line goes on, so decoding its start would be wasted.
            break
        try:
            value = decode_line(line)
        except (ValueError, RecursionError):
            # `Window` skips blank lines far faster than this loop.
            if not (line.isspace() and line.endswith(b"\n") and number - last_record < _MOST_BLANK_LINES):
                break
        else:
            last_record, record = number, Record(value, file, number)
            yield record if is_preview else repeated_key_in(line, record) or record
    if line:
        yield from _values_in(Window(stream, file, line, number, clip_item, is_partial=is_partial))


def read_line(stream: IO[bytes]) -> bytes:
    """The next line, or only its start if it is too long to be decoded at once."""
    return stream.readline(MAX_FAST_LINE_BYTES)


def read_json_leniently(text: str, file: str) -> Iterator[Item]:
    """As `read_json`, but a repeated key keeps its last value."""
    return _values_in(Window(io.BytesIO(text.encode()), file, allows_repeats=True))


def flatten(items: Iterable[Item]) -> Iterator[Record]:
    """The records of one log, inside lists or not. Raises the first error."""
    for item in items:
        if isinstance(item, InputError):
            raise item
        if isinstance(item, Record) and not isinstance(item.value, list):
            yield item
        else:
            yield from item


def _values_in(window: Window) -> Iterator[Item]:
    while token := window.peek():
        if record := window.take_line():
            yield record
        elif not window.allows_repeats and is_at_long_export(window):
            yield from export_in_parts(window)
        # Read item by item, a truncated list would swallow the list on the next line.
        elif token == "[" and not window.matches(_LIST_ON_EACH_LINE):
            items = (window.take() for _ in window.each_member("]"))
            yield items
            yield from _errors_in_rest_of(items)
        else:
            try:
                yield window.take()
            except InputError as error:
                yield error
        if window.is_broken and not window.find_next_record():
            return


def _errors_in_rest_of(items: Iterator[Record]) -> Iterator[InputError]:
    """Consumes the items that a reader did not, and yields any error among them."""
    try:
        for _ in items:
            pass
    except InputError as error:
        yield error
