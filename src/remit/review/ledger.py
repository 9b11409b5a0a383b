"""A file of JSON Lines that is only ever added to, by any number of processes, any of which may be killed."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Generic, Protocol, TypeVar

import msgspec

from remit.errors import InputError
from remit.files.documents import parse_json
from remit.files.text import MAX_BYTES, display_name, not_utf8, read_bytes, unreadable
from remit.files.writing import for_owner, lock, unwritable
from remit.files.yaml_tree import Node
from remit.model.location import Location

Line = Mapping[str, Any]
Append = Callable[[Sequence[Line]], None]

_OPENING = b'{"version":'


class _AboutARun(Protocol):
    @property
    def run(self) -> str: ...


Entry = TypeVar("Entry", bound=_AboutARun)


class Ledger(Generic[Entry]):
    def __init__(self, path: Path, read: Callable[[Node], Entry | None]) -> None:
        self.path = path
        self.name = display_name(path)
        if path.suffix.lower() not in (".jsonl", ".ndjson"):
            help = "`remit review --import FILE` takes in a CSV"
            raise InputError("this file is added to line by line, so it must be a .jsonl", Location(self.name), help)
        self.entries: list[Entry] = []
        self._read = read
        self._by_run: defaultdict[str, list[Entry]] = defaultdict(list)
        self._content = bytearray()
        self._stamp: tuple[int, ...] = ()
        self._lines = 0
        self.refresh()

    def about(self, run: str) -> list[Entry]:
        return self._by_run.get(run, [])

    def refresh(self) -> None:
        """Reads what others have added. A file that was changed in any other way, as by a merge, is read anew."""
        if (stamp := self._current_stamp()) == self._stamp:
            return
        content = _without_torn_line(read_bytes(self.path)) if stamp else b""
        if not content.startswith(self._content):
            self.entries, self._by_run, self._content, self._lines = [], defaultdict(list), bytearray(), 0
        self._take(content[len(self._content) :])
        self._stamp = stamp

    @contextmanager
    def writing(self) -> Iterator[Append]:
        """Within it the entries are up to date, and nobody else writes. What is appended is on the disk at once."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # Notes may quote users' conversations.
            with open(self.path, "ab", buffering=0, opener=for_owner) as file:
                lock(file, wait=True)
                self.refresh()
                is_longer = os.fstat(file.fileno()).st_size > len(self._content)
                if is_longer and _is_torn(read_bytes(self.path)[len(self._content) :]):
                    file.truncate(len(self._content))
                yield lambda lines: self._append(file, lines)
        except OSError as error:
            raise unwritable(error, self.path) from None

    def _append(self, file: IO[bytes], lines: Sequence[Line]) -> None:
        if not lines:
            return
        size = os.fstat(file.fileno()).st_size
        text = b"" if self._content.endswith(b"\n") or not self._content else b"\n"
        text += b"".join(msgspec.json.encode(line) + b"\n" for line in lines)
        if size + len(text) > MAX_BYTES:
            raise InputError(f"the file would outgrow {MAX_BYTES >> 20} MiB", Location(self.name), "start another")
        try:
            written = 0
            while written < len(text):
                written += file.write(text[written:])
            os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(size)
            raise
        stamp = self._current_stamp()
        if stamp[:1] == (len(self._content) + len(text),):
            self._take(text)
            self._stamp = stamp
        self.refresh()

    def _current_stamp(self) -> tuple[int, ...]:
        """Its size first. While the stamp stays the same, the file need not be read."""
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return ()
        except OSError as error:
            raise unreadable(error, self.name) from None
        return status.st_size, status.st_mtime_ns, status.st_ino

    def _take(self, text: bytes) -> None:
        lines = text.split(b"\n")
        added = [entry for number, line in enumerate(lines, self._lines + 1) for entry in self._parse(line, number)]
        self._content += text
        self._lines += len(lines) - 1
        self.entries += added
        for entry in added:
            self._by_run[entry.run].append(entry)

    def _parse(self, line: bytes, number: int) -> list[Entry]:
        place = Location(self.name, number)
        try:
            text = line.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            raise not_utf8(place) from None
        if text and not _is_json(text):
            raise InputError("this line is not JSON", place, "after a merge, keep both sides' lines")
        return [entry] if text and (entry := self._read(parse_json(text, place))) else []


def _without_torn_line(content: bytes) -> bytes:
    end = content.rfind(b"\n") + 1
    return content[:end] if _is_torn(content[end:]) else content


def _is_torn(line: bytes) -> bool:
    """Whether it is the start of one of our lines. Nobody was told that such a line had been saved."""
    return bool(line) and line[: len(_OPENING)] == _OPENING[: len(line)] and not _is_json(line)


def _is_json(text: bytes | str) -> bool:
    try:
        msgspec.json.decode(text)
    except (ValueError, RecursionError):
        return False
    return True
