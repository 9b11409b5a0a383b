"""Where bytes become text, and the reading of small files: contracts, labels and cases."""

import codecs
import os
import re
from pathlib import Path

from remit.core.errors import InputError
from remit.core.location import Location

MAX_BYTES = 64 * 2**20

_ENCODING = "utf-8-sig"

StrPath = str | os.PathLike[str]


def display_name(path: StrPath) -> str:
    """A path as it is printed, the same under every locale."""
    return os.fsencode(path).decode("utf-8", "replace")


def display_url(url: str) -> str:
    """A URL without its password or signed query."""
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
    return decode(read_bytes(path), display_name(path))


def decode(content: bytes, file: str, first_line: int = 1) -> str:
    """UTF-8, with or without a byte-order mark. Anything else is refused at its line."""
    try:
        return content.decode(_ENCODING)
    except UnicodeDecodeError as error:
        raise not_utf8(Location(file, first_line + error.object.count(b"\n", 0, error.start))) from None


def decode_output(content: bytes) -> str:
    """Decodes a program's output. The user cannot fix its encoding, so a bad byte becomes U+FFFD."""
    return content.decode(_ENCODING, "replace")


def without_bom(content: bytes) -> bytes:
    """For bytes that stay bytes: a key, or a line that msgspec parses."""
    return content.removeprefix(codecs.BOM_UTF8)


def encodable(text: str) -> str:
    """Replaces each lone surrogate, which UTF-8 cannot encode, with `?`."""
    return text.encode(errors="replace").decode()
