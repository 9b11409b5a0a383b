"""From the paths, folders and globs that a user names to the files that they stand for."""

import glob
import gzip
import os
import re
import stat
import sys
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Any, Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from remit.errors import InputError
from remit.files.own_reports import is_report
from remit.files.text import StrPath, display_name, display_url, unreadable
from remit.model.location import Location

STANDARD_INPUT = "-"
MAX_PACKING = 500
ALWAYS_UNPACKED_BYTES = 512 * 2**20

DatabaseKind = Literal["SQLite", "DuckDB", "Parquet"]

_LOG_SUFFIX = re.compile(r"\.(?:(?:json|jsonl|ndjson)(?:\.gz)?|eval|parquet)$", re.IGNORECASE)
_TITLE_SUFFIX = re.compile(rf"{_LOG_SUFFIX.pattern}|\.(?:db|duckdb|sqlite3?)$", re.IGNORECASE)
# What Claude Code and Inspect keep among their logs.
_NO_LOG = re.compile(r"agent-.+\.meta\.json|sessions-index\.json|tool-results|eval-set\.json")
_OF_THIS_PROCESS = ("/dev/stdin", "/dev/fd/", "/proc/")
_GZIP_MAGIC = b"\x1f\x8b"
_BUFFER_BYTES = 2**18
_BYTES_TO_OPEN_A_FILE = 2**13
_USUAL_PACKING = 6
_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)


class _Gzip(gzip.GzipFile):
    """Stops at a size that no log reaches from so small a file."""

    def __init__(self, packed: BufferedReader, source: "Source") -> None:
        super().__init__(fileobj=packed)
        self._source = source

    def readinto(self, buffer: Any) -> int:
        size = self._source.size
        if size and self.tell() > max(ALWAYS_UNPACKED_BYTES, MAX_PACKING * size):
            message = f"this unpacks to more than {ALWAYS_UNPACKED_BYTES >> 20} MiB and {MAX_PACKING} times its size"
            raise InputError(message, Location(self._source.name), "if it is a log, unpack it first")
        return super().readinto(buffer)


class Source(Struct, frozen=True):
    """A log file, here or at a URL. With neither, it is standard input."""

    path: Path | None
    title: str
    """What its runs are called when they have no id: the shortest name that no other source shares."""
    url: str = ""
    size: int = 0
    """In bytes, when it was found. It is 0 for what no other process can read, such as a pipe."""
    shown: str = ""
    """Its name, where that is not its path."""

    @property
    def name(self) -> str:
        return self.shown or display_url(self.url) or (display_name(self.path) if self.path else "<stdin>")

    @property
    def weight(self) -> int:
        """A guess at the work of reading it, as a number of plain bytes."""
        is_packed = self.name.lower().endswith((".gz", ".eval", ".parquet"))
        return _BYTES_TO_OPEN_A_FILE + self.size * (_USUAL_PACKING if is_packed else 1)

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """Its own path, or that of a private copy which lasts as long as the block."""
        if self.path:
            yield self.path
            return
        import shutil
        import tempfile

        with tempfile.TemporaryDirectory() as folder, self.open() as stream:
            with (path := Path(folder, "log")).open("wb") as copy:
                shutil.copyfileobj(stream, copy)
            yield path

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
        except MemoryError:
            raise InputError("a record in it is too large for the memory at hand", Location(self.name)) from None

    def _open(self, stack: ExitStack) -> BufferedReader:
        if self.path:
            stream = cast("BufferedReader", stack.enter_context(self.path.open("rb", buffering=_BUFFER_BYTES)))
        elif self.url:
            from remit.files.remote import open_url

            stream = BufferedReader(stack.enter_context(open_url(self.url)), _BUFFER_BYTES)
        elif sys.stdin is None:
            raise OSError("it is closed")
        else:
            stream = cast("BufferedReader", sys.stdin.buffer)
        if stream.peek(2).startswith(_GZIP_MAGIC):
            return cast("BufferedReader", stack.enter_context(BufferedReader(_Gzip(stream, self), _BUFFER_BYTES)))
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
    files: dict[str, Source] = {}
    excluded = {os.path.realpath(path) for path in exclude}
    for name in dict.fromkeys(os.fspath(name) for name in names):
        if name == STANDARD_INPUT:
            found.append(Source(None, "stdin"))
            continue
        try:
            held = [(key, source) for key, source in _held_by(name) if key not in excluded]
            if not held:
                raise InputError("no logs here", Location(display_url(display_name(name))), _WHAT_IS_READ)
        except OSError as error:
            found.append(unreadable(error, display_name(error.filename or name)))
        except InputError as error:
            found.append(error)
        else:
            for key, source in held:
                files.setdefault(key, source)
    titles = _titles([source.path or Path(source.name.partition("://")[2]) for source in files.values()])
    return [*found, *(replace(source, title=title) for source, title in zip(files.values(), titles, strict=True))]


_WHAT_IS_READ = "a folder is searched for .json, .jsonl and .ndjson files, plain or gzipped, and for .eval and .parquet"


def _held_by(name: str) -> Iterator[tuple[str, Source]]:
    """The files that a name stands for, each after what it is known by under any name."""
    if not _URL.match(name):
        for path in _expand(name):
            yield os.path.realpath(path), Source(path, "", size=_size_of(path))
        return
    from remit.files.remote import files_at

    for url, size, below in files_at(name):
        if not below or (_LOG_SUFFIX.search(below) and not any(map(_is_skipped, below.split("/")))):
            yield url, Source(None, "", url, size)


def _size_of(path: Path) -> int:
    if path.as_posix().startswith(_OF_THIS_PROCESS):
        return 0
    try:
        status = path.stat()
    except OSError:
        return 0  # Reading it will tell why.
    return status.st_size if stat.S_ISREG(status.st_mode) else 0


def _is_skipped(name: str) -> bool:
    return name.startswith(".") or bool(_NO_LOG.fullmatch(name))


def _expand(name: str) -> Iterator[Path]:
    # Path.glob refuses absolute patterns.
    matches = [name] if os.path.lexists(name) else sorted(glob.glob(name, recursive=True))  # noqa: PTH207
    if not matches:
        problem = "no file matches this pattern" if glob.has_magic(name) else "no such file or folder"
        raise InputError(problem, Location(display_name(name) or '""'))
    for path in map(Path, matches):
        if path.is_dir():
            yield from _logs_under(path, set())
        elif matches == [name] or not is_report(path):
            yield path


def _logs_under(folder: Path, visited: set[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in visited:
        return
    visited.add(real)
    for path in sorted(folder.iterdir()):
        if _is_skipped(path.name):
            continue
        if path.is_dir():
            yield from _logs_under(path, visited)
        elif _LOG_SUFFIX.search(path.name) and not is_report(path):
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
