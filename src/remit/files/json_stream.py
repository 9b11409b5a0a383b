"""Streams JSON, JSON arrays and JSON Lines as records, holding one record at a time."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO

import msgspec

from remit.errors import InputError
from remit.files.record import Record
from remit.files.text import not_utf8
from remit.model.location import Location

MAX_RECORD_CHARACTERS = 128 * 2**20

_CHUNK_BYTES = 2**20
_LONGEST_QUICK_LINE = 8 * 2**20
_LONGEST_LITERAL = len("-Infinity")

_decode_line = msgspec.json.Decoder().decode
# Python writes NaN and Infinity into logs although JSON has neither. They are read as text.
_decode_value = json.JSONDecoder(parse_constant=str).raw_decode

_TOKEN = re.compile(r"[^ \t\r\n\ufeff]")
_START_OF_RECORD = re.compile(r"\n(?=[\[{])")
_UNDECODABLE_BYTE = re.compile("[\udc80-\udcff]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")

Item = Record | InputError | Iterator[Record]


def read_json(stream: IO[bytes], file: str) -> Iterator[Item]:
    """The file's top-level values. An array that is not one short line comes as an iterator of its items.

    A broken value becomes an error, and reading goes on at the next line that opens a record.
    """
    number = 0
    while line := stream.readline(_LONGEST_QUICK_LINE):
        number += 1
        try:
            value = _decode_line(line)
        except (ValueError, RecursionError):
            if not (line.isspace() and line.endswith(b"\n")):
                yield from _Window(stream, file, line, number).values()
                return
        else:
            yield Record(value, file, number)


class _Window:
    """The unread text of a file whose values are not simply one to a line."""

    def __init__(self, stream: IO[bytes], file: str, start: bytes, line: int) -> None:
        self._stream = stream
        self._file = file
        self._to_text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode
        self._text = self._to_text(start)
        self._position = 0
        self._line = line
        self._broken = False

    def values(self) -> Iterator[Item]:
        while token := self._peek():
            if token == "[":
                items = self._items()
                yield items
                yield from _errors_in_rest_of(items)
            else:
                try:
                    yield self._take()
                except InputError as error:
                    yield error
            if self._broken and not self._find_next_record():
                return

    def _items(self) -> Iterator[Record]:
        self._position += 1
        if self._peek() != "]":
            yield self._take()
            while self._peek() == ",":
                self._position += 1
                yield self._take()
        if (token := self._peek()) != "]":
            raise self._invalid("expecting ',' or ']'" if token else _CUT_OFF, self._position)
        self._position += 1

    def _take(self) -> Record:
        self._peek()
        while True:
            try:
                value, end = _decode_value(self._text, self._position)
                break
            except json.JSONDecodeError as error:
                unterminated = error.msg.startswith("Unterminated")
                near_end = error.pos >= len(self._text) - _LONGEST_LITERAL
                if not ((unterminated or near_end) and self._read_more()):
                    cut_off = unterminated or error.pos == len(self._text)
                    raise self._invalid(_CUT_OFF if cut_off else _explain(error), error.pos) from None
            except RecursionError:
                raise self._fail("this record is nested too deeply") from None
            except ValueError:
                raise self._fail("this record holds a number with thousands of digits") from None
        text = self._text[self._position : end]
        if not text.isascii() and (bad := _UNDECODABLE_BYTE.search(text)):
            raise self._invalid("", self._position + bad.start())
        if _ESCAPED_SURROGATE.search(text):
            # Text that was cut in the middle of an emoji cannot be written out again as UTF-8.
            value = json.loads(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
        record = Record(value, self._file, self._line, text if "\n" in text else "")
        self._move_to(end)
        return record

    def _peek(self) -> str:
        """The next character that is not space, or nothing at the end of the file."""
        while not (token := _TOKEN.search(self._text, self._position)):
            self._move_to(len(self._text))
            if not self._read_more():
                return ""
        self._move_to(token.start())
        return token.group()

    def _find_next_record(self) -> bool:
        self._broken = False
        while not (start := _START_OF_RECORD.search(self._text, self._position)):
            self._move_to(max(self._position, len(self._text) - 1))
            if not self._read_more():
                return False
        self._move_to(start.end())
        return True

    def _move_to(self, position: int) -> None:
        self._line += self._text.count("\n", self._position, position)
        self._position = position

    def _read_more(self) -> bool:
        """Doubles the unread text, so that a long value is parsed only a few times."""
        unread = len(self._text) - self._position
        if unread > MAX_RECORD_CHARACTERS:
            raise self._fail(
                f"this record is larger than {MAX_RECORD_CHARACTERS >> 20} MiB",
                "write one run to a line, or a long conversation as a bare list of messages",
            )
        chunk = self._stream.read(max(_CHUNK_BYTES, min(unread, MAX_RECORD_CHARACTERS - unread)))
        if chunk:
            self._text = self._text[self._position :] + self._to_text(chunk)
            self._position = 0
        return bool(chunk)

    def _fail(self, message: str, help: str = "") -> InputError:
        self._broken = True
        return InputError(message, Location(self._file, self._line), help)

    def _invalid(self, problem: str, position: int) -> InputError:
        self._broken = True
        character = self._text[position : position + 1]
        read = self._text[self._position : position]
        if not character or (read.rstrip(" ").endswith("\n") and character in "[{" and "\n" not in read.rstrip()):
            # The line before is the one that stops short; this one only begins the next record.
            problem, read = _CUT_OFF, read.rstrip()
        location = Location(self._file, self._line + read.count("\n"))
        if character == "\0" or _UNDECODABLE_BYTE.match(character):
            return not_utf8(location)
        return InputError(f"invalid JSON: {problem}", location)


_CUT_OFF = "the record is cut off"


def _explain(error: json.JSONDecodeError) -> str:
    if error.doc[error.pos] in "\r\n":
        return "the line ends inside a string"
    found = error.doc[error.pos : error.pos + 20].partition("\n")[0]
    return f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}, found {found!a}"


def _errors_in_rest_of(items: Iterator[Record]) -> Iterator[InputError]:
    """Reads past the items that a reader left."""
    try:
        for _ in items:
            pass
    except InputError as error:
        yield error
