"""Writes files atomically, and never overwrites a file of another kind."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.compression import compressor_for
from remit.core.files.text import StrPath, display_name
from remit.core.location import Location

_DEVICES = ("/dev", "/dev/fd", "/proc/self/fd")
_OPEN_FILES = "/proc/self/fd"


class OutputKind(Struct, frozen=True):
    """What a command writes. It may replace only an empty file, or one that it `recognises` by its content."""

    name: str
    """With its article: `a report`."""
    recognises: Callable[[Path], bool]

    def require(self, path: Path) -> None:
        """Raises `InputError` if writing to the path would destroy anything else."""
        try:
            if is_stream(path) or not path.is_file() or not path.stat().st_size or self.recognises(path):
                return
        except OSError as error:
            raise unwritable(error, path) from None
        raise self.refusal(path)

    def refusal(self, path: Path) -> InputError:
        message = f"this file exists and is not {self.name}, so it was left as it is"
        return InputError(message, Location(display_name(path)), "name another file, or delete this one first")


NEW_FILE = OutputKind("empty", lambda _: False)


def unwritable(error: OSError, path: Path) -> InputError:
    return InputError(f"cannot write it: {error.strerror or error}", Location(display_name(path)))


@contextmanager
def write_errors(path: Path) -> Iterator[None]:
    """Turns an `OSError` into an `InputError` that names the file."""
    try:
        yield
    except OSError as error:
        raise unwritable(error, path) from None


def private_opener(path: str, flags: int) -> int:
    """An `opener` whose new files only their owner can read."""
    return os.open(path, flags, 0o600)


def is_stream(path: Path) -> bool:
    """Whether the path is append-only: a pipe, a device, or a name such as /dev/stdout, wherever that points."""
    if path.parent.as_posix() in _DEVICES:
        return True
    with suppress(OSError):
        mode = path.stat().st_mode
        return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))
    return False


class StagedFile:
    """A new file that replaces `path` once it is complete. Links are followed.

    On Linux it has no name until then, so even a kill leaves no partial file.
    """

    def __init__(self, path: Path, *, private: bool = True) -> None:
        self._target = Path(os.path.realpath(path))
        self._path = self._target.with_name(f".remit-{os.urandom(6).hex()}")
        mode = 0o600 if private else 0o666
        unnamed = _open_unnamed(self._target.parent, mode)
        self._is_named = unnamed is None
        self.file: IO[bytes] = open(  # noqa: SIM115
            self._path, "xb", opener=lambda name, flags: os.open(name, flags, mode) if unnamed is None else unnamed
        )

    def copy_access(self) -> None:
        """Gives it the permissions of the file that it is to replace, and the owner where that is allowed."""
        old = self._target.stat()
        if hasattr(os, "fchown"):
            for owner in (old.st_uid, -1):
                with suppress(OSError):
                    os.fchown(self.file.fileno(), owner, old.st_gid)
            os.fchmod(self.file.fileno(), stat.S_IMODE(old.st_mode))

    def sync(self) -> None:
        """Flushes it to disk, after which only the rename can fail."""
        self.file.flush()
        os.fsync(self.file.fileno())

    def keep(self) -> None:
        with self.file:
            self.sync()
            if not self._is_named:
                _link(self.file.fileno(), self._path)
        self._path.replace(self._target)

    def discard(self) -> None:
        """Does nothing after `keep`."""
        with suppress(OSError):  # What could not be written is being thrown away.
            self.file.close()
        self._path.unlink(missing_ok=True)


def _open_unnamed(folder: Path, mode: int) -> int | None:
    with suppress(OSError):  # Not every file system has such files.
        if hasattr(os, "O_TMPFILE") and Path(_OPEN_FILES).is_dir():
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    return None


def _link(descriptor: int, path: Path) -> None:
    # Python follows the link in /proc only when it is also given a descriptor, which an absolute path then ignores.
    os.link(f"{_OPEN_FILES}/{descriptor}", path, src_dir_fd=descriptor)


@contextmanager
def replacing(path: Path, *, private: bool = True) -> Iterator[StagedFile]:
    """For a file that the caller has read. The new one takes its place when the block ends without an error."""
    staged = StagedFile(path, private=private)
    try:
        yield staged
        staged.keep()
    finally:
        staged.discard()


def write_atomically(path: Path, content: bytes) -> None:
    with write_errors(path), replacing(path, private=False) as staged:
        staged.file.write(content)


class Output:
    """The output file that a user named. Without a `kind`, it is opened for appending."""

    def __init__(self, path: Path, kind: OutputKind | None, *, private: bool = True) -> None:
        self._staged = None
        with write_errors(path):
            if kind is None or is_stream(path) or path.is_dir():  # A folder is refused on opening.
                self.file: IO[bytes] = open(path, "ab", opener=private_opener)  # noqa: SIM115
            else:
                kind.require(path)
                self._staged = StagedFile(path, private=private)
                self.file = self._staged.file
        self.path, self._kind, self._stamp = path, kind, stamp_of(path)

    def keep(self) -> None:
        if self._staged and self._kind:
            if stamp_of(self.path) != self._stamp:
                self._kind.require(self.path)
            self._staged.keep()
        self.file.close()

    def discard(self) -> None:
        if self._staged:
            self._staged.discard()
        with suppress(OSError):
            self.file.close()


@contextmanager
def output_file(name: StrPath, kind: OutputKind, *, private: bool = True) -> Iterator[IO[bytes]]:
    """An `Output` that is kept when the block ends without an error. A name such as `a.gz` is compressed."""
    output = Output(Path(name), kind, private=private)
    try:
        with write_errors(output.path):
            with compressing(output.file, output.path) as file:
                yield file
            output.keep()
    finally:
        output.discard()


@contextmanager
def compressing(file: IO[bytes], path: Path) -> Iterator[IO[bytes]]:
    """Compresses what is written, if the path has a suffix such as `.gz`."""
    pack = compressor_for(path.name)
    with pack(file) if pack else nullcontext(file) as packed:
        yield packed


def stamp_of(path: Path) -> tuple[int, ...]:
    """A value that changes whenever the file does. The size comes first. Empty for a missing file."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ino
