"""A buffer over JSON that does not have one value per line, from which values are taken whole or member by member."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from typing import IO

import msgspec

from remit.core.errors import InputError
from remit.core.files.layout import Key, Layout
from remit.core.files.record import Record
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
_SHORT_VALUE = 2**12
_DEEPEST_SPLIT = 3
_LONGEST_LITERAL = len("-Infinity")
_CUT_OFF = "the record is cut off"

decode_line = msgspec.json.Decoder().decode
# Python writes NaN and Infinity into logs although JSON has neither. They are read as text.
_decode_value = json.JSONDecoder(parse_constant=str).raw_decode

_TOKEN = regex(r"[^ \t\r\n\ufeff]")
_START_OF_RECORD = regex(r"\n(?=[\[{])")
_UNDECODABLE_BYTE = regex("[\udc80-\udcff]")
_ESCAPED_SURROGATE = regex(r"\\u[dD][89a-fA-F]")

ClipItem = Callable[[Record], Record]


class IncompletePieceError(Exception):
    """The end of this piece of a file cannot be read without the text that follows it."""


class Window:
    """After an error, `is_broken` is set until `find_next_record` has been called."""

    def __init__(
        self,
        stream: IO[bytes],
        file: str,
        start: bytes = b"",
        line: int = 1,
        clip_item: ClipItem | None = None,
        allows_repeats: bool = False,
        is_partial: bool = False,
    ) -> None:
        self._stream = stream
        self.file = file
        self._clip_item = clip_item
        self.allows_repeats = allows_repeats
        self._is_partial = is_partial
        self._to_text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode
        self._text = self._to_text(start + stream.read(_CHUNK_BYTES))
        self._position = 0
        self._passed = 0
        self.line = line
        self._line_tried = 0
        self.is_broken = False

    def take_line(self) -> Record | InputError | None:
        """Keeps the fast path for one-line values, so that they decode the same way after an irregular line."""
        if self.allows_repeats or self.line == self._line_tried:
            return None
        self._line_tried = self.line
        while (end := self._text.find("\n", self._position, self._position + MAX_FAST_LINE_BYTES)) < 0:
            if len(self._text) - self._position >= MAX_FAST_LINE_BYTES:
                return None
            if not self._read_more():
                end = len(self._text)
                break
        try:
            line = self._text[self._position : end].encode()
            record = Record(decode_line(line), self.file, self.line)
        except (ValueError, RecursionError):
            return None
        self._position = end
        return repeated_key_in(line, record) or record

    def matches(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.match(self._text, self._position))

    def has_ahead(self, characters: int) -> bool:
        while len(self._text) - self._position < characters:
            if not self._read_more():
                return False
        return True

    def each_key(self) -> Iterator[str]:
        """Stops before each value of the object that opens here."""
        keys = set()
        for _ in self.each_member("}"):
            if self.peek() != '"':
                raise self._invalid("expecting a key in double quotes", self._position)
            if (key := self.take().value) in keys:
                self.is_broken = True
                raise repeated_key_error(key, Location(self.file, self.line))
            keys.add(key)
            self._step_over(":", "expecting ':'")
            yield key

    def each_member(self, closer: str) -> Iterator[None]:
        """Stops before each member of the list or object that opens here, for the caller to take it."""
        self._position += 1
        if self.peek() != closer:
            yield
            while self.peek() == ",":
                self._position += 1
                yield
        self._step_over(closer, f"expecting ',' or '{closer}'")

    def _step_over(self, token: str, problem: str) -> None:
        if self.peek() != token:
            raise self._invalid(problem, self._position)
        self._position += 1

    def take(self, depth: int = 0) -> Record:
        can_split = self.peek() in ("[", "{") and depth < _DEEPEST_SPLIT
        while True:
            too_large = can_split and len(self._text) - self._position > _LARGEST_WHOLE_VALUE
            # A value is skipped first only where it is likely to be long.
            may_be_long = self._position == 0 or (depth == 1 and can_split)
            is_cut_off = may_be_long and self._is_cut_off() and (too_large or self._read_more())
            if not is_cut_off and (decoded := self._decode(may_read=not too_large)):
                break
            if too_large:
                return self._take_list(depth + 1) if self.peek() == "[" else self._take_object(depth + 1)
        value, end = decoded
        text = self._text[self._position : end]
        if not text.isascii() and (bad := _UNDECODABLE_BYTE.search(text)):
            raise self._invalid("", self._position + bad.start())
        if _ESCAPED_SURROGATE.search(text):
            # Text that was cut in the middle of an emoji cannot be written out again as UTF-8.
            value = json.loads(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
        record = Record(value, self.file, self.line, Layout(self.line, text) if "\n" in text else None)
        self._move_to(end)
        if not self.allows_repeats and (repeat := repeated_key_in(text.encode(), record)):
            self.is_broken = True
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
        end = self._position
        while end < len(self._text):
            end += _SHORT_VALUE + 15 * (end - self._position)  # A slice is a copy, so short ones are tried first.
            try:
                msgspec.json.decode(self._text[self._position : end], type=msgspec.Raw)
            except (ValueError, RecursionError) as error:
                if "truncated" in str(error):
                    continue
            return False
        return True

    def _is_near_end(self, position: int) -> bool:
        return position >= len(self._text) - _LONGEST_LITERAL

    def _take_list(self, depth: int) -> Record:
        line, start = self.line, self._passed + self._position
        items: dict[Key, Record] = {}
        for _ in self.each_member("]"):
            item = self.take_member(depth, len(items))
            is_late = self._passed + self._position - start > _LARGEST_WHOLE_VALUE
            items[len(items)] = self._clip_item(item) if self._clip_item and is_late else item
        return Record([item.value for item in items.values()], self.file, line, _layout_of(items, line))

    def _take_object(self, depth: int) -> Record:
        line, members = self.line, dict[Key, Record]()
        for key in self.each_key():
            members[key] = self.take_member(depth, len(members))
        return self.object_of(members, line)

    def object_of(self, members: dict[Key, Record], line: int) -> Record:
        return Record(
            {key: member.value for key, member in members.items()}, self.file, line, _layout_of(members, line)
        )

    def take_member(self, depth: int, taken: int) -> Record:
        if taken >= MAX_MEMBERS:
            raise self._fail(f"a list or an object in this large record has more than {MAX_MEMBERS:,} members")
        return self.take(depth)

    def peek(self) -> str:
        """The next character that is not space, or nothing at the end of the file."""
        last_line_with_text = self.line
        while not (token := _TOKEN.search(self._text, self._position)):
            self._move_to(len(self._text))
            if not self._read_more():
                self.line = last_line_with_text
                return ""
        self._move_to(token.start())
        return token.group()

    def find_next_record(self) -> bool:
        self.is_broken = False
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
        self.line += self._text.count("\n", self._position, position)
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
        self.is_broken = True
        return InputError(message, Location(self.file, self.line), help)

    def _invalid(self, problem: str, position: int) -> InputError:
        self.is_broken = True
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
        location = Location(self.file, self.line + read.count("\n"))
        if self._text.startswith("\0" * 4, position):  # No encoding of text has so many in a row.
            return InputError("the file is damaged: it has zero bytes here, as a crash can leave", location)
        if character == "\0" or _UNDECODABLE_BYTE.match(character):
            return not_utf8(location)
        return InputError(f"invalid JSON: {problem}", location)


def _layout_of(members: dict[Key, Record], line: int) -> Layout:
    return Layout(line, members={key: member.layout or Layout(member.line) for key, member in members.items()})


def _is_one_record_at_most(text: str) -> bool:
    return not text or (text[0] in "[{" and text[-1] in "]}" and "\n" not in text)


def _explain(error: json.JSONDecodeError) -> str:
    if error.doc[error.pos] in "\r\n":
        return "the line ends inside a string"
    found = error.doc[error.pos : error.pos + 20].partition("\n")[0]
    return f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}, found {found!a}"
