"""Streams JSON, JSON arrays and JSON Lines as records, holding one record at a time."""

import codecs
import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO

import msgspec

from remit.core.errors import InputError
from remit.core.files.record import Key, Record
from remit.core.files.repeated_keys import repeated_key_error, repeated_key_in
from remit.core.files.text import not_utf8
from remit.core.lazy import regex
from remit.core.location import Location

MAX_VALUE_CHARACTERS = 128 * 2**20
MAX_MEMBERS = 1_000_000
MAX_FAST_LINE_BYTES = 8 * 2**20
TOO_DEEP = "this record is nested too deeply"

_CHUNK_BYTES = 2**20
_LARGEST_WHOLE_VALUE = 16 * 2**20
_LARGEST_WHOLE_EXPORT = 2 * 2**20
_DEEPEST_SPLIT = 3
_MOST_BLANK_LINES = 1000
_LONGEST_LITERAL = len("-Infinity")

_decode_line = msgspec.json.Decoder().decode
# Python writes NaN and Infinity into logs although JSON has neither. They are read as text.
_decode_value = json.JSONDecoder(parse_constant=str).raw_decode

_TOKEN = regex(r"[^ \t\r\n\ufeff]")
_START_OF_RECORD = regex(r"\n(?=[\[{])")
_LIST_ON_EACH_LINE = regex(r"\[[ \t]*+[^\r\n][^\n]*+\n\[")
_EXPORT = regex(r'\{\s*"resource(?:S|_s)pans"')
# The lists that lead to the spans of an OpenTelemetry export, from the outside in.
_EXPORT_LEVELS = (("resourceSpans", "resource_spans"), ("scopeSpans", "scope_spans"), ("spans",))
_UNDECODABLE_BYTE = regex("[\udc80-\udcff]")
_ESCAPED_SURROGATE = regex(r"\\u[dD][89a-fA-F]")

Item = Record | InputError | Iterator[Record]
ClipItem = Callable[[Record], Record]


class IncompletePieceError(Exception):
    """The end of this piece of a file cannot be read without the text that follows it."""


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
            value = _decode_line(line)
        except (ValueError, RecursionError):
            # `_Window` skips blank lines far faster than this loop.
            if not (line.isspace() and line.endswith(b"\n") and number - last_record < _MOST_BLANK_LINES):
                break
        else:
            last_record, record = number, Record(value, file, number)
            yield record if is_preview else repeated_key_in(line, record) or record
    if line:
        yield from _Window(stream, file, line, number, clip_item, is_partial=is_partial).values()


def read_line(stream: IO[bytes]) -> bytes:
    """The next line, or only its start if it is too long to be decoded at once."""
    return stream.readline(MAX_FAST_LINE_BYTES)


def read_json_text(text: str, file: str) -> Iterator[Item]:
    """As `read_json`, for a small file. Every record keeps its text, so that it can list repeated keys."""
    return _Window(io.BytesIO(text.encode()), file, keeps_text=True).values()


def flatten(items: Iterable[Item]) -> Iterator[Record]:
    """The records of one log, inside lists or not. Raises the first error."""
    for item in items:
        if isinstance(item, InputError):
            raise item
        if isinstance(item, Record) and not isinstance(item.value, list):
            yield item
        else:
            yield from item


class _Window:
    """A buffer over the unread text of a file that does not have one value per line."""

    def __init__(
        self,
        stream: IO[bytes],
        file: str,
        start: bytes = b"",
        line: int = 1,
        clip_item: ClipItem | None = None,
        keeps_text: bool = False,
        is_partial: bool = False,
    ) -> None:
        self._stream = stream
        self._file = file
        self._clip_item = clip_item
        self._keeps_text = keeps_text
        self._is_partial = is_partial
        self._to_text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode
        self._text = self._to_text(start + stream.read(_CHUNK_BYTES))
        self._position = 0
        self._passed = 0
        self._line = line
        self._line_tried = 0
        self._broken = False

    def values(self) -> Iterator[Item]:
        while token := self._peek():
            if record := self._take_line():
                yield record
            elif self._is_long_export():
                yield from self._export_in_parts()
            # Read item by item, a truncated list would swallow the list on the next line.
            elif token == "[" and not _LIST_ON_EACH_LINE.match(self._text, self._position):
                items = (self._take() for _ in self._each_member("]"))
                yield items
                yield from _errors_in_rest_of(items)
            else:
                try:
                    yield self._take()
                except InputError as error:
                    yield error
            if self._broken and not self._find_next_record():
                return

    def _take_line(self) -> Record | InputError | None:
        """Keeps the fast path for one-line values, so that they decode the same way after an irregular line."""
        if self._keeps_text or self._line == self._line_tried:
            return None
        self._line_tried = self._line
        while (end := self._text.find("\n", self._position, self._position + MAX_FAST_LINE_BYTES)) < 0:
            if len(self._text) - self._position >= MAX_FAST_LINE_BYTES:
                return None
            if not self._read_more():
                end = len(self._text)
                break
        try:
            line = self._text[self._position : end].encode()
            record = Record(_decode_line(line), self._file, self._line)
        except (ValueError, RecursionError):
            return None
        self._position = end
        return repeated_key_in(line, record) or record

    def _is_long_export(self) -> bool:
        if self._keeps_text or not _EXPORT.match(self._text, self._position):
            return False
        while len(self._text) - self._position < _LARGEST_WHOLE_EXPORT:
            if not self._read_more():
                return False
        return True

    def _export_in_parts(self) -> Iterator[Record | InputError]:
        """An empty export comes first, to show the format."""
        yield Record({"resourceSpans": []}, self._file, self._line)
        try:
            yield from self._take_apart(_EXPORT_LEVELS)
        except InputError as error:
            yield error

    def _take_apart(self, levels: Sequence[Sequence[str]]) -> Iterator[Record]:
        """The items of the lists under the first level's keys, likewise taken apart, and then the emptied object."""
        if not levels or self._peek() != "{":
            yield self._take()
            return
        line, members = self._line, dict[Key, Record]()
        for key in self._each_key():
            if key in levels[0] and self._peek() == "[":
                members[key] = Record([], self._file, self._line)
                for _ in self._each_member("]"):
                    yield from self._take_apart(levels[1:])
            else:
                members[key] = self._take_member(1, len(members))
        yield self._object_of(members, line)

    def _each_key(self) -> Iterator[str]:
        """Stops before each value of the object that opens here."""
        keys = set()
        for _ in self._each_member("}"):
            if self._peek() != '"':
                raise self._invalid("expecting a key in double quotes", self._position)
            if (key := self._take().value) in keys:
                self._broken = True
                raise repeated_key_error(key, Location(self._file, self._line))
            keys.add(key)
            self._step_over(":", "expecting ':'")
            yield key

    def _each_member(self, closer: str) -> Iterator[None]:
        """Stops before each member of the list or object that opens here, for the caller to take it."""
        self._position += 1
        if self._peek() != closer:
            yield
            while self._peek() == ",":
                self._position += 1
                yield
        self._step_over(closer, f"expecting ',' or '{closer}'")

    def _step_over(self, token: str, problem: str) -> None:
        if self._peek() != token:
            raise self._invalid(problem, self._position)
        self._position += 1

    def _take(self, depth: int = 0) -> Record:
        can_split = self._peek() in ("[", "{") and depth < _DEEPEST_SPLIT
        while True:
            too_large = can_split and len(self._text) - self._position > _LARGEST_WHOLE_VALUE
            # Only a value that starts the buffer is skipped first, since that copies the buffer.
            is_cut_off = self._position == 0 and self._is_cut_off() and (too_large or self._read_more())
            if not is_cut_off and (decoded := self._decode(may_read=not too_large)):
                break
            if too_large:
                return self._take_list(depth + 1) if self._peek() == "[" else self._take_object(depth + 1)
        value, end = decoded
        text = self._text[self._position : end]
        if not text.isascii() and (bad := _UNDECODABLE_BYTE.search(text)):
            raise self._invalid("", self._position + bad.start())
        if _ESCAPED_SURROGATE.search(text):
            # Text that was cut in the middle of an emoji cannot be written out again as UTF-8.
            value = json.loads(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
        record = Record(value, self._file, self._line, text if self._keeps_text or "\n" in text else "")
        self._move_to(end)
        if not self._keeps_text and (repeat := repeated_key_in(text.encode(), record)):
            self._broken = True
            raise repeat
        return record

    def _decode(self, may_read: bool) -> tuple[object, int] | None:
        """The next value and its end, or `None` if the buffer did not hold all of it yet."""
        try:
            value, end = _decode_value(self._text, self._position)
        except json.JSONDecodeError as error:
            unterminated = error.msg.startswith("Unterminated")
            if (unterminated or self._is_near_end(error.pos)) and (not may_read or self._read_more()):
                return None
            cut_off = unterminated or error.pos == len(self._text)
            raise self._invalid(_CUT_OFF if cut_off else _explain(error), error.pos) from None
        except RecursionError:
            raise self._fail(TOO_DEEP) from None
        except ValueError:
            raise self._fail("this record holds a number with thousands of digits") from None
        more_digits = isinstance(value, int | float) and self._is_near_end(end) and self._read_more()
        return None if more_digits else (value, end)

    def _is_cut_off(self) -> bool:
        """Whether the buffer surely ends inside the next value. Skipping it takes a fraction of the time to decode."""
        try:
            msgspec.json.decode(self._text[self._position :], type=msgspec.Raw)
        except (ValueError, RecursionError) as error:
            return "truncated" in str(error)
        return False

    def _is_near_end(self, position: int) -> bool:
        return position >= len(self._text) - _LONGEST_LITERAL

    def _take_list(self, depth: int) -> Record:
        line, start = self._line, self._passed + self._position
        items: dict[Key, Record] = {}
        for _ in self._each_member("]"):
            item = self._take_member(depth, len(items))
            is_late = self._passed + self._position - start > _LARGEST_WHOLE_VALUE
            items[len(items)] = self._clip_item(item) if self._clip_item and is_late else item
        return Record([item.value for item in items.values()], self._file, line, members=items)

    def _take_object(self, depth: int) -> Record:
        line, members = self._line, dict[Key, Record]()
        for key in self._each_key():
            members[key] = self._take_member(depth, len(members))
        return self._object_of(members, line)

    def _object_of(self, members: dict[Key, Record], line: int) -> Record:
        return Record({key: member.value for key, member in members.items()}, self._file, line, members=members)

    def _take_member(self, depth: int, taken: int) -> Record:
        if taken >= MAX_MEMBERS:
            raise self._fail(f"a list or an object in this large record has more than {MAX_MEMBERS:,} members")
        return self._take(depth)

    def _peek(self) -> str:
        """The next character that is not space, or nothing at the end of the file."""
        last_line_with_text = self._line
        while not (token := _TOKEN.search(self._text, self._position)):
            self._move_to(len(self._text))
            if not self._read_more():
                self._line = last_line_with_text
                return ""
        self._move_to(token.start())
        return token.group()

    def _find_next_record(self) -> bool:
        self._broken = False
        while not (start := _START_OF_RECORD.search(self._text, self._position)):
            self._move_to(max(self._position, len(self._text) - 1))
            if not self._read_more():
                self._raise_if_incomplete()
                return False
        self._move_to(start.end())
        return True

    def _raise_if_incomplete(self) -> None:
        if self._is_partial:
            raise IncompletePieceError

    def _move_to(self, position: int) -> None:
        self._line += self._text.count("\n", self._position, position)
        self._position = position

    def _read_more(self) -> bool:
        """Doubles the unread text, so that a long value is parsed only a few times."""
        unread = len(self._text) - self._position
        if unread > MAX_VALUE_CHARACTERS:
            raise self._fail(
                f"a single value here is larger than {MAX_VALUE_CHARACTERS >> 20} MiB", "shorten it before it is logged"
            )
        chunk = self._stream.read(max(_CHUNK_BYTES, min(unread, MAX_VALUE_CHARACTERS - unread)))
        if chunk:
            self._text = self._text[self._position :] + self._to_text(chunk)
            self._passed += self._position
            self._position = 0
        return bool(chunk)

    def _fail(self, message: str, help: str = "") -> InputError:
        self._broken = True
        return InputError(message, Location(self._file, self._line), help)

    def _invalid(self, problem: str, position: int) -> InputError:
        self._broken = True
        character = self._text[position : position + 1]
        if not character:
            self._raise_if_incomplete()
        read = self._text[self._position : position]
        first_line, _, later_lines = read.rstrip().partition("\n")
        later_lines = later_lines.lstrip("\r\n")
        next_record_began = character in "[{" and read.rstrip(" ").endswith("\n")
        if not character or (next_record_began and _is_one_record_at_most(later_lines)):
            # An earlier line is truncated, and the next record may have been read as its continuation.
            problem, read = _CUT_OFF, first_line if _is_one_record_at_most(later_lines) else read.rstrip()
        location = Location(self._file, self._line + read.count("\n"))
        if character == "\0" or _UNDECODABLE_BYTE.match(character):
            return not_utf8(location)
        return InputError(f"invalid JSON: {problem}", location)


_CUT_OFF = "the record is cut off"


def _is_one_record_at_most(text: str) -> bool:
    return not text or (text[0] in "[{" and text[-1] in "]}" and "\n" not in text)


def _explain(error: json.JSONDecodeError) -> str:
    if error.doc[error.pos] in "\r\n":
        return "the line ends inside a string"
    found = error.doc[error.pos : error.pos + 20].partition("\n")[0]
    return f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}, found {found!a}"


def _errors_in_rest_of(items: Iterator[Record]) -> Iterator[InputError]:
    """Consumes the items that a reader did not, and yields any error among them."""
    try:
        for _ in items:
            pass
    except InputError as error:
        yield error
