"""An append-only JSON Lines file, shared by any number of processes, any of which may be killed."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

import msgspec

from remit.core.files.locks import locked
from remit.core.files.text import display_name, read_bytes
from remit.core.files.writing import is_stream, write_errors

Append = Callable[[Iterable[bytes]], int]
"""Takes lines without line endings, and returns the new size of the file."""

_BLOCK_BYTES = 2**16


class AppendLog:
    """An append is on the disk when it returns, and is undone if it fails.

    A kill or a power cut can still leave a torn last line. Readers pass over it, and the next append removes it.

    Args:
        path: The file.
        openings: How its lines start. No other line is taken for a torn one.
        private: Whether only its owner can read a new file.
    """

    def __init__(self, path: Path, *openings: bytes, private: bool = True) -> None:
        self.path = path
        self.name = display_name(path)
        self._openings = openings
        self._mode = 0o600 if private else 0o666

    def read(self) -> bytes:
        """The content without a torn last line. A missing file is empty."""
        content = read_bytes(self.path) if os.path.exists(self.path) else b""  # noqa: PTH110 - it never raises
        end = content.rfind(b"\n") + 1
        return content[:end] if self.is_torn(content[end:]) else content

    def is_torn(self, line: bytes) -> bool:
        """Whether this is a partly written line. Such a line was never reported as saved."""
        start = line.rstrip(b"\0")  # After a power cut, what never reached the disk reads as zeros.
        if not line or line.endswith(b"\n"):
            return False
        if not any(start[: len(opening)] == opening[: len(start)] for opening in self._openings):
            return False
        try:
            msgspec.json.decode(line, type=msgspec.Raw)
        except (ValueError, RecursionError) as error:
            # A complete line with a typo must be reported, not dropped.
            return not line.rstrip().endswith(b"}") or "truncated" in str(error)
        return False

    @contextmanager
    def writing(self, *, wait: bool = True, sync_seconds: float = 0) -> Iterator[Append]:
        """Locks out other writers for the block. The file is unchanged until the first append.

        An append that comes within `sync_seconds` of the last wait for the disk does not wait. It outlives a kill,
        and is on the disk once the block is through.
        """
        is_file = not is_stream(self.path)
        with locked(self.path, wait=wait, mode=self._mode):
            with write_errors(self.path):
                file = self.path.open("a+b" if is_file else "ab", buffering=0)
            with file:
                syncer = _Syncer(file, sync_seconds)
                yield partial(self._append, file, syncer if is_file else None)
                with write_errors(self.path):
                    syncer.catch_up()

    def _append(self, file: IO[bytes], syncer: "_Syncer | None", lines: Iterable[bytes]) -> int:
        text = b"".join(line + b"\n" for line in lines)
        with write_errors(self.path):
            if not syncer:
                write_all(file, text)
                return 0
            last = _unended_line(file)
            size = file.seek(0, os.SEEK_END)
            if self.is_torn(last):
                size = file.truncate(size - len(last))
            elif last:
                text = b"\n" + text
            try:
                write_all(file, text)
                syncer.note_write()
            except BaseException:
                with suppress(OSError):
                    file.truncate(size)
                raise
            return size + len(text)


class _Syncer:
    """Waits for the disk, though not twice within so many seconds."""

    def __init__(self, file: IO[bytes], seconds: float) -> None:
        self._file, self._seconds = file, seconds
        self._is_behind, self._due = False, time.monotonic()

    def note_write(self) -> None:
        self._is_behind = True
        if time.monotonic() >= self._due:
            self.catch_up()

    def catch_up(self) -> None:
        if self._is_behind:
            self._is_behind = False
            os.fsync(self._file.fileno())
            self._due = time.monotonic() + self._seconds


def write_all(file: IO[bytes], content: bytes) -> None:
    """Loops because an unbuffered write may be partial."""
    unwritten = memoryview(content)
    while unwritten:
        unwritten = unwritten[file.write(unwritten) :]


def _unended_line(file: IO[bytes]) -> bytes:
    """What follows the last line end."""
    blocks: list[bytes] = []
    end = file.seek(0, os.SEEK_END)
    while end:
        start = file.seek(max(end - (_BLOCK_BYTES if blocks else 1), 0))  # The last byte is nearly always one.
        _, line_end, rest = file.read(end - start).rpartition(b"\n")
        blocks.append(rest)
        end = 0 if line_end else start
    return b"".join(reversed(blocks))
