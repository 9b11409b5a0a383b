"""Writes a file so that a reader, or a kill, finds either all of the old one or all of the new."""

import os
from pathlib import Path

from remit.errors import InputError
from remit.files.text import display_name
from remit.model.location import Location


def unwritable(error: OSError, path: Path) -> InputError:
    return InputError(f"cannot write it: {error.strerror or error}", Location(display_name(path)))


def write_atomically(path: Path, content: bytes) -> None:
    target = path.resolve()
    staged = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
    try:
        with staged.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        staged.replace(target)
    except OSError as error:
        if staged.exists():
            staged.unlink()
        raise unwritable(error, path) from None
