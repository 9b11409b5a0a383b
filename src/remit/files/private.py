"""Writes a file of conversations: readable by its owner alone, and in full or not at all."""

import gzip
import os
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import IO, cast

from remit.files.text import StrPath
from remit.files.writing import unwritable


@contextmanager
def private_file(path: StrPath) -> Iterator[IO[bytes]]:
    """The file takes its place when the block ends without an error. A name that ends in `.gz` is gzipped."""
    try:
        with ExitStack() as stack:
            file = stack.enter_context(_opened(Path(path)))
            if os.fspath(path).lower().endswith(".gz"):
                file = cast("IO[bytes]", stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0)))
            yield file
    except OSError as error:
        raise unwritable(error, Path(path)) from None


def _opened(path: Path) -> AbstractContextManager[IO[bytes]]:
    """A device or a pipe must not be replaced by a file."""
    return path.open("wb") if path.exists() and not path.is_file() else _staged(path.resolve())


@contextmanager
def _staged(target: Path) -> Iterator[IO[bytes]]:
    descriptor, name = tempfile.mkstemp(prefix=f".{target.name}.", dir=target.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)
