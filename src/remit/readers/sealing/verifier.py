"""Follows a recorded log line by line, and finds the first that is not as the recorder wrote it."""

from collections.abc import Callable
from typing import IO

import msgspec
from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.text import without_bom
from remit.core.location import Location
from remit.core.seal import Seal
from remit.readers.sealing.keys import can_use_keys, fingerprint, signature_test
from remit.readers.sealing.lines import RESUME, SEAL, START, VERSION, Entry, Link, entry_in, hash_of, lines_of, link_of

# A valid signature covers every line before it, so the others are checked only to find the first bad one.
_LINES_PER_SIGNATURE = 512


class Start(Struct):
    """The data of a log's first entry."""

    id: str
    """Random, so that no line fits into another log."""
    key: str | None


class Verifier:
    """Checks signatures against the key that the log states. `Seal.under` decides whether to trust that key."""

    def __init__(self, file: str) -> None:
        self.start: Start | None = None
        self.resumed_at: list[int] = []
        # These three tell a writer where to resume: after the last good line that is not the seal.
        self.lines = 0
        self.size = 0
        self.last_hash = b""
        self._file = file
        self._signer = ""
        self._verifies: Callable[[bytes, bytes], bool] | None = None
        self._unchecked: list[Link] = []
        self._end: Seal | None = None

    def read(self, stream: IO[bytes]) -> Seal:
        for line in lines_of(stream):
            self.add(line, entry_in(line))
        return self.finish()

    def add(self, line: bytes, entry: Entry | None) -> None:
        if self._end is None:
            self._end = self._follow(line, entry) or self._forged(at_least=_LINES_PER_SIGNATURE)
        elif self._end.state == "sealed":
            self._end = self._broken(self._end.line + 1, "this line was added after the seal")
        elif self._end.state == "unsealed":
            self._end = self._broken(self._end.line, "this line is longer than any that is recorded")

    def finish(self) -> Seal:
        if self._end is None and not self.lines:
            return self._broken(1, "the file is empty")
        unsealed = Seal("unsealed", self.lines, "no seal follows this line", self._signer)
        return self._forged() or self._end or unsealed

    def _follow(self, line: bytes, entry: Entry | None) -> Seal | None:
        """The seal that this line implies, or `None` for an ordinary valid line."""
        number = self.lines + 1
        if not line.endswith(b"\n") and self.lines:
            return Seal("unsealed", number, "the log ends in the middle of this line", self._signer)
        link = link_of(line, number, self.last_hash)
        if link is None or entry is None or entry.n != number:
            return self._broken(number, _describe_damage(line, entry, number))
        if number == 1 and not self._begin(entry):
            return self._broken(number, "this line is not the start of a log")
        if self._verifies:
            self._unchecked.append(link)
        if entry.kind == SEAL:
            return Seal("sealed", number, "", self._signer)
        if entry.kind == RESUME:
            self.resumed_at.append(number)
        self.lines, self.size, self.last_hash = number, self.size + len(line), hash_of(line)
        return None

    def _begin(self, entry: Entry) -> bool:
        if entry.version != VERSION:
            message = f"this log has format version {entry.version}, and this Remit reads version {VERSION}"
            raise InputError(message, Location(self._file, 1), "upgrade Remit")
        try:
            self.start = msgspec.json.decode(entry.data, type=Start)
            if self.start.key is not None and can_use_keys():
                self._verifies, self._signer = signature_test(self.start.key), fingerprint(self.start.key)
        except ValueError:
            return False
        return entry.kind == START

    def _forged(self, at_least: int = 1) -> Seal | None:
        if (holds := self._verifies) is None or len(self._unchecked) < at_least:
            return None
        links, self._unchecked = self._unchecked, []
        if holds(links[-1].signature, links[-1].message):
            return None
        first = next(link for link in links if not holds(link.signature, link.message))
        return self._broken(first.number, "the recorder did not sign this line, although its hash was made to fit")

    def _broken(self, line: int, problem: str) -> Seal:
        return Seal("broken", line, problem, self._signer)


def _describe_damage(line: bytes, entry: Entry | None, number: int) -> str:
    if line != without_bom(line):
        return "a byte-order mark was added, as some editors do"
    if line.endswith(b"\r\n"):
        return "the line endings were changed to CRLF, as Git can do unless `.gitattributes` has `*.jsonl -text`"
    if entry is None:
        return "this is not a line of a recorded log"
    if entry.n == number:
        return "this line was changed"
    if number == 1:
        return f"the start is missing or was moved: this was line {entry.n}"
    return f"this was line {entry.n}, so " + (
        f"line {number} was dropped or moved" if entry.n > number else "it was repeated or moved"
    )
