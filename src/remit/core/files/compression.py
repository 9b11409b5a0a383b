"""Compressed files. The method is detected from the first bytes when reading, and from the name when writing."""

import re
import sys
import zlib
from collections.abc import Callable
from importlib import import_module
from io import BufferedReader, RawIOBase
from typing import IO, Any, NamedTuple

from remit.core.errors import InputError
from remit.core.location import Location

MAX_RATIO = 500
ALWAYS_UNPACKED_BYTES = 512 * 2**20

_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"


class Compression(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    magic: re.Pattern[bytes]
    module: str
    error: str = ""
    """The name of the module's own error, if it has one."""


_METHODS = (
    Compression("gzip", (".gz",), re.compile(rb"\x1f\x8b"), "gzip"),
    # A file may open with a skippable frame.
    Compression("Zstandard", (".zst", ".zstd"), re.compile(rb"\x28\xb5\x2f\xfd|[P-_]\x2a\x4d\x18"), _ZSTD, "ZstdError"),
    Compression("bzip2", (".bz2",), re.compile(rb"BZh[1-9]"), "bz2"),
    Compression("xz", (".xz",), re.compile(rb"\xfd7zXZ\0"), "lzma", "LZMAError"),
)
SUFFIXES = tuple(suffix for method in _METHODS for suffix in method.suffixes)


class CorruptDataError(OSError):
    """Compressed data cannot be unpacked."""


class DecompressedStream(RawIOBase):
    """The content of a compressed file, with a size limit against decompression bombs."""

    def __init__(self, packed: BufferedReader, method: Compression, file: str, size: int) -> None:
        module = import_module(method.module)
        self.packed = packed
        self._content = module.open(packed, "rb")
        self._errors = (EOFError, OSError, getattr(module, method.error, zlib.error))
        self._method, self._file, self._size = method, file, size

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self.packed.seekable()

    def seek(self, offset: int, whence: int = 0) -> int:
        """A recorded log is read twice: to verify it, and then for its runs."""
        return int(self._content.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        if self._size and self._content.tell() > max(ALWAYS_UNPACKED_BYTES, MAX_RATIO * self._size):
            message = f"this unpacks to more than {ALWAYS_UNPACKED_BYTES >> 20} MiB and {MAX_RATIO} times its size"
            raise InputError(message, Location(self._file), "if it is a log, unpack it first")
        try:
            return int(self._content.readinto(buffer))
        except self._errors as error:
            if getattr(error, "errno", None):
                raise  # The disk failed, not the data.
            raise CorruptDataError(f"the {self._method.name} data is damaged or cut off: {error}") from None

    def close(self) -> None:
        self._content.close()
        super().close()


def compression_of(stream: BufferedReader) -> Compression | None:
    start = stream.peek(6)
    return next((method for method in _METHODS if method.magic.match(start)), None)


def compressor_for(name: str) -> Callable[[IO[bytes]], IO[bytes]] | None:
    """The compressor for a file of this name, if any. The same content always gives the same bytes."""
    method = next((method for method in _METHODS if name.lower().endswith(method.suffixes)), None)
    if method is None:
        return None
    module = import_module(method.module)
    if method.name == "gzip":
        return lambda file: module.GzipFile("", "wb", 6, file, mtime=0)
    return lambda file: module.open(file, "wb")
