"""The files that a team's code reads, so that a replay is not resumed after one of them has changed."""

import hashlib
import os
import sys
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from remit.replay.crashes import is_installed

WRITTEN = "written"
"""In place of a version, for a file that the code itself writes, such as a cache."""

_LARGEST_HASHED = 16 * 2**20


class InputWatcher:
    """Watches this whole process for the rest of its life, so it is only for a worker."""

    def __init__(self) -> None:
        self._folder = Path.cwd()
        self._seen: set[tuple[str, bool]] = set()
        self._new: deque[tuple[str, bool]] = deque()
        sys.addaudithook(self._note)

    def take(self) -> dict[str, str]:
        """The version of each file in the current folder that was first opened since the last call."""
        versions: dict[str, str] = {}
        while self._new:
            file, is_written = self._new.popleft()
            if name := self._name_of(file, is_written):
                merge(versions, {name: WRITTEN if is_written else version_of(self._folder / name)})
        return versions

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._add(arguments[0], bool(arguments[2] & (os.O_WRONLY | os.O_RDWR)))
        elif event == "os.rename":
            self._add(arguments[1], True)
        elif event == "os.remove":
            self._add(arguments[0], True)

    def _add(self, file: Any, is_written: bool) -> None:
        with suppress(OSError, TypeError):  # It may be a descriptor, and the code's own call must not fail.
            if (opened := (os.path.abspath(os.fsdecode(file)), is_written)) not in self._seen:  # noqa: PTH100
                self._seen.add(opened)
                self._new.append(opened)

    def _name_of(self, file: str, is_written: bool) -> str | None:
        """Hidden files are left out, since renewing a key in `.env` is a common reason to resume."""
        if "__pycache__" in file:
            with suppress(ValueError):
                return None if is_written else self._name_of(source_from_cache(file), False)
            return None
        path = Path(file)
        if not path.is_relative_to(self._folder) or is_installed(path) or not os.path.isfile(file):  # noqa: PTH113
            return None
        name = path.relative_to(self._folder).as_posix()
        return name if name.isprintable() and "/." not in f"/{name}" else None


def version_of(path: Path) -> str:
    """A large file, such as an index, goes by its size and time. A missing one has no version."""
    with suppress(OSError, ValueError):
        if path.is_file():
            status = path.stat()
            is_large = status.st_size > _LARGEST_HASHED
            content = f"{status.st_size} {status.st_mtime_ns}".encode() if is_large else path.read_bytes()
            return hashlib.sha256(content).hexdigest()[:12]
    return ""


def merge(versions: dict[str, str], later: Mapping[str, str]) -> None:
    """The first version of a file stands, unless it turns out to be written."""
    versions |= {name: version for name, version in later.items() if version == WRITTEN or name not in versions}


def first_changed(versions: Mapping[str, str]) -> str | None:
    return next((name for name, was in versions.items() if was != WRITTEN and was != version_of(Path(name))), None)
