"""A recorded log that has been verified, and whose entries can then be iterated."""

from collections.abc import Container, Iterator
from hashlib import sha256
from io import BytesIO
from itertools import islice
from typing import IO, Self

import msgspec

from remit.core.errors import InputError
from remit.core.files.record import Record
from remit.core.location import Location
from remit.core.run import Agent, User
from remit.core.seal import Seal
from remit.readers.sealing.lines import REPORT, REQUEST, Entry, entry_in, lines_of
from remit.readers.sealing.verifier import Verifier
from remit.readers.values import text_at

_MOST_UNREADABLE_LINES = 20


class RecordedLog:
    def __init__(self, stream: IO[bytes], file: str) -> None:
        self.file = file
        self.kinds: dict[str, Record] = {}
        """The place of the first entry of each kind."""
        self.words: list[User | Agent] = []
        """The request and the report."""
        self.unreadable: list[int] = []
        self._stream = stream
        self._places: list[int] | None = None
        self._length = 0
        verifier, digest = Verifier(file), sha256()
        for line in lines_of(stream):
            self._length += 1
            digest.update(line)
            verifier.add(line, entry := entry_in(line))
            if entry:
                self._note(entry)
            elif line.strip() and line.endswith(b"\n") and len(self.unreadable) < _MOST_UNREADABLE_LINES:
                self.unreadable.append(self._length)
        self.seal = verifier.finish()
        self._size, self._digest = stream.tell(), digest.digest()

    @classmethod
    def rewritten(cls, records: list[Record], file: str) -> Self:
        log = cls(BytesIO(b"".join(msgspec.json.encode(record.value) + b"\n" for record in records)), file)
        log._places = [record.line for record in records]
        log.seal = Seal("broken", records[0].line, "the log was reformatted, or taken out of its own file")
        return log

    def entries(self, kinds: Container[str]) -> Iterator[tuple[Entry, Record]]:
        """Each entry with its data, from exactly the bytes that were verified, even if the file has grown since."""
        self._stream.seek(0)
        digest, unread = sha256(), self._size
        for number, whole_line in enumerate(islice(lines_of(self._stream), self._length), 1):
            digest.update(line := whole_line[:unread])
            unread -= len(line)
            if (entry := entry_in(line)) and entry.kind in kinds:
                yield entry, self._data_of(entry, number)
        if digest.digest() != self._digest:
            raise InputError("the file changed while it was read", Location(self.file))

    def _note(self, entry: Entry) -> None:
        if entry.kind not in self.kinds:
            self.kinds[entry.kind] = Record(None, self.file, self._length)
        if entry.kind in (REQUEST, REPORT):
            text = text_at(self._data_of(entry, self._length).value, "text")
            self.words.append((User if entry.kind == REQUEST else Agent)(text, line=self._length, time=entry.time))

    def _data_of(self, entry: Entry, number: int) -> Record:
        """Data that does not decode is `None`, which no kind of entry accepts."""
        try:
            value = msgspec.json.decode(entry.data)
        except (ValueError, RecursionError):
            value = None
        return Record(value, self.file, self._places[number - 1] if self._places else number)
