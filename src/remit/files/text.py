"""Small files that are read whole: contracts, labels and cases."""

import os
import re
from pathlib import Path

from remit.errors import InputError
from remit.model.location import Location

MAX_BYTES = 64 * 2**20

StrPath = str | os.PathLike[str]


def display_name(path: StrPath) -> str:
    """A path as it is printed, the same under every locale."""
    return os.fsencode(path).decode("utf-8", "replace")


def display_url(url: str) -> str:
    """Without its password, or the query that signs it."""
    return re.sub(r"(?<=://)[^/@:]*:[^/@]*@|\?[^/]*=.*", "", url)


def not_utf8(location: Location) -> InputError:
    return InputError("this is not UTF-8 text", location, "save the file with the UTF-8 encoding")


def unreadable(error: OSError, name: str) -> InputError:
    return InputError(f"cannot read it: {error.strerror or error}", Location(name))


def read_bytes(path: StrPath) -> bytes:
    name = display_name(path)
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise unreadable(error, name) from None
    if len(content) > MAX_BYTES:
        raise InputError(f"the file is larger than {MAX_BYTES >> 20} MiB", Location(name))
    return content


def read_text(path: StrPath) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise not_utf8(Location(display_name(path), error.object.count(b"\n", 0, error.start) + 1)) from None
