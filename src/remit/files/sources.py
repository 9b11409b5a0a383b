"""From the paths, folders and globs that a user names to the files that they stand for."""

import glob
import gzip
import os
import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Literal, cast

from msgspec import Struct

from remit.errors import InputError
from remit.files.text import StrPath, display_name, unreadable
from remit.model.location import Location

STANDARD_INPUT = "-"

DatabaseKind = Literal["SQLite", "DuckDB", "Parquet"]

_LOG_SUFFIX = re.compile(r"\.(?:(?:json|jsonl|ndjson)(?:\.gz)?|eval|parquet)$", re.IGNORECASE)
_TITLE_SUFFIX = re.compile(rf"{_LOG_SUFFIX.pattern}|\.(?:db|duckdb|sqlite3?)$", re.IGNORECASE)
# What Claude Code and Inspect keep among their logs.
_NO_LOG = re.compile(r"agent-.+\.meta\.json|sessions-index\.json|tool-results|eval-set\.json")
_GZIP_MAGIC = b"\x1f\x8b"
_BUFFER_BYTES = 2**20


class Source(Struct, frozen=True):
    """A log file, or standard input when there is no path."""

    path: Path | None
    title: str
    """What its runs are called when they have no id: the shortest name that no other source shares."""

    @property
    def name(self) -> str:
        return display_name(self.path) if self.path else "<stdin>"

    @contextmanager
    def open(self) -> Iterator[BufferedReader]:
        """The content, unzipped if need be. A failure to read it, then or later, is an `InputError`."""
        try:
            with ExitStack() as stack:
                yield self._open(stack)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InputError(f"the gzip data is damaged or cut off: {error}", Location(self.name)) from None
        except OSError as error:
            raise unreadable(error, self.name) from None

    def _open(self, stack: ExitStack) -> BufferedReader:
        if self.path:
            stream = cast("BufferedReader", stack.enter_context(self.path.open("rb", buffering=_BUFFER_BYTES)))
        elif sys.stdin is None:
            raise OSError("it is closed")
        else:
            stream = cast("BufferedReader", sys.stdin.buffer)
        if stream.peek(2).startswith(_GZIP_MAGIC):
            return cast(
                "BufferedReader", stack.enter_context(BufferedReader(gzip.GzipFile(fileobj=stream), _BUFFER_BYTES))
            )
        return stream


def binary_kind(stream: BufferedReader) -> DatabaseKind | Literal["ZIP"] | None:
    """What a file is by its first bytes, if it is not text."""
    start = stream.peek(16)[:16]
    if start == b"SQLite format 3\0":
        return "SQLite"
    if start[8:12] == b"DUCK" and start.endswith(b"\0"):
        return "DuckDB"
    if start.startswith(b"PAR1"):
        return "Parquet"
    return "ZIP" if start.startswith(b"PK\x03\x04") else None


def find_sources(names: Iterable[StrPath], exclude: Iterable[StrPath] = ()) -> list[Source | InputError]:
    """Each file once, after an error for every name that stands for no file.

    `exclude` holds files that may lie among the logs without being one, such as the labels.
    """
    found: list[Source | InputError] = []
    paths: dict[str, Path] = {}
    excluded = {os.path.realpath(path) for path in exclude}
    for name in dict.fromkeys(os.fspath(name) for name in names):
        if name == STANDARD_INPUT:
            found.append(Source(None, "stdin"))
            continue
        try:
            files = [(real, path) for path in _expand(name) if (real := os.path.realpath(path)) not in excluded]
            if not files:
                raise InputError("no logs here", Location(display_name(name)), _WHAT_IS_READ)
        except OSError as error:
            found.append(unreadable(error, display_name(error.filename or name)))
        except InputError as error:
            found.append(error)
        else:
            for real, path in files:
                paths.setdefault(real, path)
    files_in_order = list(paths.values())
    return [*found, *map(Source, files_in_order, _titles(files_in_order))]


_WHAT_IS_READ = "a folder is searched for .json, .jsonl and .ndjson files, plain or gzipped, and for .eval and .parquet"


def _expand(name: str) -> Iterator[Path]:
    # Path.glob refuses absolute patterns.
    matches = [name] if os.path.lexists(name) else sorted(glob.glob(name, recursive=True))  # noqa: PTH207
    if not matches:
        problem = "no file matches this pattern" if glob.has_magic(name) else "no such file or folder"
        raise InputError(problem, Location(display_name(name) or '""'))
    for path in map(Path, matches):
        yield from _logs_under(path, set()) if path.is_dir() else [path]


def _logs_under(folder: Path, visited: set[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in visited:
        return
    visited.add(real)
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or _NO_LOG.fullmatch(path.name):
            continue
        if path.is_dir():
            yield from _logs_under(path, visited)
        elif _LOG_SUFFIX.search(path.name):
            yield path


def _titles(paths: list[Path]) -> list[str]:
    """`run` for run.json, but `a/run` and `b/run` when two folders have one."""
    options = [_titles_by_length(path) for path in paths]
    uses = Counter(title for titles in options for title in set(titles))
    return [next((title for title in titles if uses[title] == 1), titles[-1]) for titles in options]


def _titles_by_length(path: Path) -> list[str]:
    whole = display_name(path.as_posix())
    parts = _TITLE_SUFFIX.sub("", whole).split("/")
    return ["/".join(parts[-length:]) for length in range(1, len(parts) + 1)] + [
        display_name(path.name),
        whole,
    ]
