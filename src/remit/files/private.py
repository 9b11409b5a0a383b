"""Writes a file of conversations: readable by its owner alone, and in full or not at all."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from remit.files.compression import packer_for
from remit.files.text import StrPath
from remit.files.writing import replacing, unwritable


@contextmanager
def private_file(path: StrPath) -> Iterator[IO[bytes]]:
    """The file takes its place when the block ends without an error. A name such as `a.gz` is compressed."""
    target = Path(path)
    try:
        with ExitStack() as stack:
            if target.exists() and not target.is_file():  # A device or a pipe must not be replaced by a file.
                file: IO[bytes] = stack.enter_context(target.open("wb"))
            else:
                file = stack.enter_context(replacing(target)).file
            if pack := packer_for(target.name):
                file = stack.enter_context(pack(file))
            yield file
    except OSError as error:
        raise unwritable(error, target) from None
