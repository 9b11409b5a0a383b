"""Logs at a URL, such as `s3://bucket/runs`. fsspec reads them, and finds their credentials in its usual ways."""

import glob
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import RawIOBase
from typing import Any

from remit.core.errors import InputError, how_to_install
from remit.core.files.text import display_url
from remit.core.location import Location

_ANY_URL = re.compile(r"://[^\s'\"]+")
_BLOCK_BYTES = 4 * 2**20
"""S3 would otherwise read 50 MB ahead, for each piece of a file."""


def files_at(url: str) -> Iterator[tuple[str, int, str]]:
    """Each file's URL, size and path below the matched folder. The path is empty for a file that matched itself."""
    with _failures(url):
        store, path = _locate(url)
        matches = store.glob(path, detail=True) if glob.has_magic(path) else {path: store.info(path)}
        for match, facts in sorted(matches.items()):
            files = store.find(match, detail=True) if facts["type"] == "directory" else {match: facts}
            for name in sorted(files, key=lambda name: name.split("/")):
                below = name.removeprefix(match).lstrip("/")
                yield url if name == path else store.unstrip_protocol(name), files[name]["size"] or 0, below


class _Stream(RawIOBase):
    """Wraps an fsspec file so that it can be buffered."""

    def __init__(self, file: Any, url: str) -> None:
        self._file = file
        self._url = url

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        return int(self._file.seek(offset, whence))

    def readinto(self, buffer: Any) -> int:
        with _failures(self._url):
            return int(self._file.readinto(buffer))


@contextmanager
def open_url(url: str) -> Iterator[RawIOBase]:
    with _failures(url):
        store, path = _locate(url)
        file = store.open(path, "rb", block_size=_BLOCK_BYTES)
    with file:
        yield _Stream(file, url)


def _locate(url: str) -> tuple[Any, str]:
    try:
        from fsspec.core import url_to_fs
    except ImportError:
        help = how_to_install("cluster") + ", or `pip install fsspec`"
        raise InputError("reading a URL needs the `fsspec` package", Location(display_url(url)), help) from None
    store, path = url_to_fs(url)
    return store, path


@contextmanager
def _failures(url: str) -> Iterator[None]:
    """Turns the exceptions of each storage library into an `InputError`."""
    try:
        yield
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError("no such file or folder", Location(display_url(url))) from None
    except Exception as error:
        reason = _ANY_URL.sub(lambda match: display_url(match[0]), str(error)) or type(error).__name__
        raise InputError(f"cannot read it: {reason}", Location(display_url(url))) from None
