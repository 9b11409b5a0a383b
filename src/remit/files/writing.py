"""The ways to write a file: in full or not at all, for its owner alone, and one process at a time."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from remit.errors import InputError
from remit.files.text import display_name
from remit.model.location import Location


def unwritable(error: OSError, path: Path) -> InputError:
    return InputError(f"cannot write it: {error.strerror or error}", Location(display_name(path)))


def for_owner(path: str, flags: int) -> int:
    """An `opener` whose new files only their owner can read."""
    return os.open(path, flags, 0o600)


def lock(file: IO[bytes], *, wait: bool = False) -> bool:
    """Keeps other writers out until the file is closed. False if one has it. Windows has no such lock."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            return False
    return True


class Staged:
    """A new file beside `path`. A reader, or a kill, finds either all of the old one or all of the new."""

    def __init__(self, path: Path, *, private: bool = True) -> None:
        self._target = Path(os.path.realpath(path))
        self._path = self._target.with_name(f".remit-{os.urandom(6).hex()}")
        self.file: IO[bytes] = open(self._path, "xb", opener=for_owner if private else None)  # noqa: SIM115

    def copy_mode(self) -> None:
        """Gives it the permissions of the file that it is to replace."""
        shutil.copymode(self._target, self._path)

    def finish(self) -> None:
        """Puts it on the disk, after which only the renaming can fail."""
        if not self.file.closed:
            with self.file:
                self.file.flush()
                os.fsync(self.file.fileno())

    def keep(self) -> None:
        self.finish()
        self._path.replace(self._target)

    def discard(self) -> None:
        """It does nothing after `keep`."""
        with suppress(OSError):  # What could not be written is being thrown away.
            self.file.close()
        self._path.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path, *, private: bool = True) -> Iterator[Staged]:
    """The new file takes its place when the block ends without an error."""
    staged = Staged(path, private=private)
    try:
        yield staged
        staged.keep()
    finally:
        staged.discard()


def write_atomically(path: Path, content: bytes) -> None:
    try:
        with replacing(path, private=False) as staged:
            staged.file.write(content)
    except OSError as error:
        raise unwritable(error, path) from None
