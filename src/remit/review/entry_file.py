"""An append-only file of scores or labels, indexed by run and kept in sync with other processes."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from remit.core.errors import InputError
from remit.core.files.append_log import AppendLog
from remit.core.files.documents import parse_json
from remit.core.files.text import MAX_BYTES, decode, display_name
from remit.core.files.writing import stamp_of, write_errors
from remit.core.files.yaml_tree import Node
from remit.core.location import Location

Line = Mapping[str, Any]
Append = Callable[[Sequence[Line]], None]


class _HasRun(Protocol):
    @property
    def run(self) -> str: ...

    @property
    def location(self) -> Location: ...


Entry = TypeVar("Entry", bound=_HasRun)


class EntryFile(Generic[Entry]):
    def __init__(self, path: Path, read: Callable[[Node], Entry | None]) -> None:
        self.path = path
        self.name = display_name(path)
        if path.suffix.lower() not in (".jsonl", ".ndjson"):
            help = "`remit review --import FILE` imports a CSV"
            raise InputError("lines are appended to this file, so it must be a .jsonl", Location(self.name), help)
        self.entries: list[Entry] = []
        self._log = AppendLog(path, b'{"version":')
        self._read = read
        self._by_run: defaultdict[str, list[Entry]] = defaultdict(list)
        self._content = bytearray()
        self._stamp: tuple[int, ...] | None = None
        self._lines = 0
        self.refresh()

    def about(self, hashes: Collection[str]) -> list[Entry]:
        """The entries with any of these hashes, in the file's order."""
        found = [entry for hash in hashes for entry in self._by_run.get(hash, ())]
        return sorted(found, key=lambda entry: entry.location.line) if len(hashes) > 1 else found

    def refresh(self) -> None:
        """Reads what other processes have appended. After any other change, such as a merge, it rereads the file."""
        if (stamp := stamp_of(self.path)) == self._stamp:
            return
        content = self._log.read()
        if not content.startswith(self._content):
            self.entries, self._by_run, self._content, self._lines = [], defaultdict(list), bytearray(), 0
        self._add_lines(content[len(self._content) :])
        self._stamp = stamp

    @contextmanager
    def writing(self) -> Iterator[Append]:
        """Locks the file and refreshes the entries. Lines are on disk at once, and taken back if the block fails."""
        with write_errors(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._log.writing() as append:
            self.refresh()
            if stamp_of(self.path)[:1] != (len(self._content),):
                append([])  # It removes a torn line, which a gate would refuse.
            size = len(self._content)
            try:
                yield partial(self._append, append)
            except InputError:
                if len(self._content) > size:
                    with suppress(OSError):
                        os.truncate(self.path, size)
                raise

    def _append(self, append: Callable[[list[bytes]], int], lines: Sequence[Line]) -> None:
        if not lines:
            return
        encoded = list(map(msgspec.json.encode, lines))
        text = b"\n".join([*encoded, b""])
        size = len(self._content) + len(text)
        if size >= MAX_BYTES:
            raise InputError(f"the file would outgrow {MAX_BYTES >> 20} MiB", Location(self.name), "start another")
        append(encoded)
        if (stamp := stamp_of(self.path))[:1] == (size,):  # Nothing else has changed, so it need not be read again.
            self._add_lines(text)
            self._stamp = stamp
        self.refresh()

    def _add_lines(self, text: bytes) -> None:
        lines = text.split(b"\n")
        added = [entry for number, line in enumerate(lines, self._lines + 1) for entry in self._parse(line, number)]
        self._content += text
        self._lines += len(lines) - 1
        self.entries += added
        for entry in added:
            self._by_run[entry.run].append(entry)

    def _parse(self, line: bytes, number: int) -> list[Entry]:
        place = Location(self.name, number)
        text = decode(line, self.name, number).strip()
        if text and not _is_json(text):
            raise InputError("this line is not JSON", place, "after a merge, keep both sides' lines")
        return [entry] if text and (entry := self._read(parse_json(text, place))) else []


def _is_json(text: str) -> bool:
    try:
        msgspec.json.decode(text)
    except (ValueError, RecursionError):
        return False
    return True
