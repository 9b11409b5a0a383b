"""Appends entries to a recorded log, and seals it."""

import os
import secrets
import stat
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import TracebackType
from typing import Literal, Self

from remit.core.errors import InputError
from remit.core.files.append_log import write_all
from remit.core.files.locks import locked
from remit.core.files.text import StrPath, display_name
from remit.core.location import Location
from remit.readers.sealing.keys import SigningKey
from remit.readers.sealing.lines import MAX_LINE_BYTES, RESUME, SEAL, START, hash_of, make_line
from remit.readers.sealing.verifier import Start, Verifier

Mode = Literal["new", "resume", "extend"]


class LogWriter:
    """One log, for any number of threads. A `with` block seals it, unless the block ends in an exception.

    An entry is with the operating system when `append` returns, so it outlives a kill. After one failure nothing more
    is written, not even the seal: a log that lacks an entry must not look whole.

    Args:
        path: The file, which is made readable by its owner only.
        key: What signs each line. Without it, the lines are only chained.
        mode: `new` refuses a file that holds anything. `extend` needs a sealed log, and replaces its seal. `resume`
            takes both, and also an unsealed log, in which it notes that it went on. A log is verified before it is
            added to, and must have the same key.
    """

    def __init__(self, path: StrPath, key: SigningKey | None = None, mode: Mode = "new") -> None:
        self.name = display_name(path)
        self.lines = 0
        self._last_hash = b""
        self._key = key
        self._lock = threading.RLock()
        self._refusal = ""
        self._process = os.getpid()
        with ExitStack() as stack, self._failing():
            if mode == "extend":
                Path(path).stat()  # Locking would create it.
            stack.enter_context(locked(Path(path), wait=False))
            self._file = stack.enter_context(Path(path).open("a+b", buffering=0))
            self._start_or_resume(mode)
            self._held = stack.pop_all()

    def append(self, kind: str, data: object) -> int:
        """Returns the number of the new line. `data` may hold JSON text as `msgspec.Raw`.

        An entry of the kind `run` holds a whole run in Remit's own format.
        """
        if os.getpid() != self._process:
            raise InputError("only the process that opened this log can write to it", Location(self.name))
        with self._lock, self._failing():
            if self._refusal:
                raise OSError(self._refusal)
            self._refusal = "an earlier entry was not written"
            line = make_line(self.lines + 1, kind, data, self._last_hash, self._key.sign if self._key else None)
            if len(line) > MAX_LINE_BYTES:
                raise OSError(f"an entry is larger than {MAX_LINE_BYTES >> 20} MiB")
            write_all(self._file, line)
            self.lines, self._last_hash, self._refusal = self.lines + 1, hash_of(line), ""
            return self.lines

    def seal(self) -> None:
        with self._lock, self._failing(), self._held:
            self.append(SEAL, {})
            self._refusal = "it is sealed"
            if stat.S_ISREG(os.fstat(self._file.fileno()).st_mode):
                os.fsync(self._file.fileno())

    def close(self) -> None:
        """Leaves the log as it is, sealed or not."""
        with self._lock:
            self._refusal = self._refusal or "it is closed"
            self._held.close()

    @property
    def closed(self) -> bool:
        return self._file.closed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if error is None and not self.closed:
            self.seal()
        self.close()

    def _start_or_resume(self, mode: Mode) -> None:
        if mode != "extend" and not os.fstat(self._file.fileno()).st_size:
            self.append(START, Start(secrets.token_hex(16), self._key.public_key if self._key else None))
        elif mode == "new":
            help = "name a new file, or a folder to get a new file in it each time"
            raise InputError("this file already exists, and a log is never overwritten", Location(self.name), help)
        else:
            self._resume(mode)

    def _resume(self, mode: Mode) -> None:
        """Removes the old seal, since truncating the log just after it would otherwise look complete."""
        verifier = Verifier(self.name)
        self._file.seek(0)
        with open(self._file.fileno(), "rb", closefd=False) as stream:
            seal = verifier.read(stream).under(self._key.fingerprint if self._key else None)
        if seal.state == "broken" or (seal.state == "unsealed" and mode == "extend"):
            raise InputError(f"cannot add to this log: {seal.problem}", Location(self.name, seal.line))
        if verifier.start and verifier.start.key and not self._key:
            raise InputError("cannot add to this log: it is signed", Location(self.name), "give its key with `--key`")
        self._file.truncate(verifier.size)
        self._file.seek(verifier.size)
        self.lines, self._last_hash = verifier.lines, verifier.last_hash
        if seal.state == "unsealed":
            self.append(RESUME, {})

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._refusal = error.strerror or str(error)
            raise InputError(f"cannot write the log: {self._refusal}", Location(self.name)) from None
