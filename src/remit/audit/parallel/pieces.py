"""Splits a JSON Lines file into pieces that can be read independently."""

from collections.abc import Iterable, Iterator
from io import BufferedReader, BytesIO

import msgspec
from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.compression import DecompressedStream
from remit.core.files.json_stream import read_line
from remit.core.files.record import Record
from remit.core.files.sources import Source
from remit.core.files.text import without_bom
from remit.readers.files import FileReader
from remit.readers.formats import reader_for
from remit.readers.reader import SeriesReader
from remit.readers.sealing import is_recorded


class Piece(Struct, kw_only=True):
    """Whole lines of a file."""

    start: int = 0
    size: int = 0
    content: bytes | None = None
    """Set when a worker could not get at it cheaply, as in a compressed file."""
    lines: int = 0
    records: int = 0
    """The lines that are not blank."""
    is_last: bool = False
    is_before_a_record: bool = False
    lines_before: int = 0
    records_before: int = 0

    def read(self, source: Source) -> bytes:
        if self.content is not None:
            return self.content
        with source.open() as stream:
            stream.seek(self.start)
            return stream.read(self.size)


class CannotSplitError(Exception):
    """The file must be read from its start, by one process."""


def has_one_run_per_line(source: Source, reader: FileReader) -> bool:
    """Judged by the first line. The worker that reads a piece verifies it for the rest."""
    try:
        with source.open() as stream:
            line = read_line(stream)
            if not (line.endswith(b"\n") and stream.peek(1).strip()):
                return False
        record = Record(msgspec.json.decode(without_bom(line)), source.name)
        if is_recorded(line) or reader.table is not None or reader.query is not None:
            return False
        if isinstance(record.value, list):
            return True
        found = reader_for(record, reader.input_format)
        return bool(found and not isinstance(found, SeriesReader) and not found.may_be_child(record))
    except (InputError, ValueError, RecursionError):
        return False


def is_compressed(source: Source) -> bool:
    with source.open() as stream:
        return isinstance(stream.raw, DecompressedStream)


def measure(source: Source, start: int, size: int) -> Piece:
    """The lines that start within this range of a plain file."""
    with source.open() as stream:
        if start:
            stream.seek(start - 1)
            _whole_line(stream)
        first = stream.tell()
        return _take(stream, Piece(start=first), start + size - first, keeps_content=False)


def split_while_reading(source: Source, size: int) -> Iterator[tuple[Piece, int]]:
    """Pieces that hold their content, each with how many of the file's own bytes have been read."""
    with source.open() as stream:
        stored = stream.raw.packed if isinstance(stream.raw, DecompressedStream) else stream
        while stream.peek(1):
            yield _take(stream, Piece(), size, keeps_content=True), stored.tell()


def numbered(pieces: Iterable[tuple[Piece, int]]) -> Iterator[tuple[Piece, int]]:
    lines = records = 0
    for piece, read in pieces:
        piece.lines_before, piece.records_before = lines, records
        lines, records = lines + piece.lines, records + piece.records
        if piece.lines:
            yield piece, read


def _take(stream: BufferedReader, piece: Piece, size: int, keeps_content: bool) -> Piece:
    """The lines that start within the next so many bytes. One block is twice as quick to read as its lines."""
    block, rest = (stream.read(size - 1), _whole_line(stream)) if size > 0 else (b"", b"")
    are_blank = list(map(bytes.isspace, BytesIO(block)))
    if rest and block and not block.endswith(b"\n"):
        are_blank[-1] &= rest.isspace()
    elif rest:
        are_blank.append(rest.isspace())
    piece.size, piece.lines, piece.records = len(block) + len(rest), len(are_blank), are_blank.count(False)
    piece.content = block + rest if keeps_content else None
    ahead = stream.peek(1)
    piece.is_last, piece.is_before_a_record = not ahead, ahead.lstrip().startswith((b"{", b"["))
    return piece


def _whole_line(stream: BufferedReader) -> bytes:
    line = read_line(stream)
    if not line.endswith(b"\n") and stream.peek(1):
        raise CannotSplitError
    return line
