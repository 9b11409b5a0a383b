"""Expands the paths, folders and globs that a user names into log files."""

import glob
import os
import re
import stat
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Literal, cast

from msgspec import Struct
from msgspec.structs import replace

from remit.core.errors import InputError
from remit.core.files.compression import SUFFIXES, CorruptDataError, DecompressedStream, compression_of
from remit.core.files.folders import (
    LOG_SUFFIX,
    WHAT_IS_READ,
    PassedOver,
    describe_passed_over,
    is_log_name,
    logs_under,
    reason_in_name,
)
from remit.core.files.own_reports import is_report
from remit.core.files.text import StrPath, display_name, display_url, unreadable, without_bom
from remit.core.lazy import regex
from remit.core.location import Location

STANDARD_INPUT = "-"

DatabaseKind = Literal["SQLite", "DuckDB", "Parquet"]

_TITLE_SUFFIX = regex(rf"{LOG_SUFFIX.pattern}|\.(?:db|duckdb|sqlite3?)$", re.IGNORECASE)
_OF_THIS_PROCESS = ("/dev/stdin", "/dev/fd/", "/proc/")
_LARGEST_EMPTY_FILE = 128
_MOST_NAMED = 3
_COPIES = "remit-copy-{}-"
_BUFFER_BYTES = 2**18
_BYTES_TO_OPEN_A_FILE = 2**13
_USUAL_COMPRESSION_RATIO = 6
_URL = regex(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)


class Source(Struct, frozen=True):
    """A log file at a path or a URL. With neither, it is standard input."""

    path: Path | None
    title: str
    """What its runs are called when they have no id: the shortest name that no other source shares."""
    url: str = ""
    size: int = 0
    """In bytes, when it was found. 0 for a source that no other process can read, such as a pipe."""
    shown: str = ""
    """The name to display, if it is not the path."""

    @property
    def name(self) -> str:
        return self.shown or display_url(self.url) or (display_name(self.path) if self.path else "<stdin>")

    @property
    def weight(self) -> int:
        """An estimate of the work to read it, in uncompressed bytes."""
        is_packed = self.name.lower().endswith((*SUFFIXES, ".eval", ".parquet"))
        return _BYTES_TO_OPEN_A_FILE + self.size * (_USUAL_COMPRESSION_RATIO if is_packed else 1)

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        """Its own path, or that of a private copy which lasts as long as the block."""
        if self.path:
            yield self.path
            return
        import shutil
        import tempfile

        with tempfile.TemporaryDirectory(prefix=_COPIES.format(os.getpid())) as folder, self.open() as stream:
            with (path := Path(folder, "log")).open("wb") as copy:
                shutil.copyfileobj(stream, copy)
            yield path

    @contextmanager
    def open(self) -> Iterator[BufferedReader]:
        """The decompressed content. Any failure to read it, on opening or later, is an `InputError`."""
        try:
            with ExitStack() as stack:
                yield self._open(stack)
        except CorruptDataError as error:
            raise InputError(str(error), Location(self.name)) from None
        except OSError as error:
            raise unreadable(error, self.name) from None
        except MemoryError:
            raise InputError("a record in it is too large for the available memory", Location(self.name)) from None

    def _open(self, stack: ExitStack) -> BufferedReader:
        if self.path:
            stream = cast("BufferedReader", stack.enter_context(self.path.open("rb", buffering=_BUFFER_BYTES)))
        elif self.url:
            from remit.core.files.remote import open_url

            stream = BufferedReader(stack.enter_context(open_url(self.url)), _BUFFER_BYTES)
        elif sys.stdin is None:
            raise OSError("it is closed")
        else:
            stream = cast("BufferedReader", sys.stdin.buffer)
        if method := compression_of(stream):
            content = BufferedReader(DecompressedStream(stream, method, self.name, self.size), _BUFFER_BYTES)
            return cast("BufferedReader", stack.enter_context(content))
        return stream


def remove_copies(pid: int) -> None:
    """Removes the copies that `Source.on_disk` made in a process that was then killed."""
    import shutil
    import tempfile

    for folder in Path(tempfile.gettempdir()).glob(_COPIES.format(pid) + "*"):
        shutil.rmtree(folder, ignore_errors=True)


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


def find_sources(
    names: Iterable[StrPath], exclude: Iterable[StrPath] = (), passed_over: list[PassedOver] | None = None
) -> list[Source | InputError]:
    """Each file once, after an error for every name that stands for no file.

    `exclude` holds files that may lie among the logs without being one, such as the labels. The files that a search
    does not read, although they look like logs, are added to `passed_over`.
    """
    found: list[Source | InputError] = []
    files: dict[str, Source] = {}
    unread: dict[str, PassedOver] = {}
    excluded = {os.path.realpath(path) for path in exclude}
    for name in dict.fromkeys(os.fspath(name) for name in names):
        if name == STANDARD_INPUT:
            found.append(Source(None, "stdin"))
            continue
        try:
            held = [each for each in _sources_for(name) if each[0] not in excluded]
            others = {key: PassedOver(source.name, reason) for key, source, reason in held if reason}
            if len(others) == len(held):
                raise _no_logs(name, list(others.values()))
        except OSError as error:
            found.append(unreadable(error, display_name(error.filename or name)))
        except InputError as error:
            found.append(error)
        else:
            unread |= others
            for key, source, reason in held:
                if not reason:
                    files.setdefault(key, source)
    if passed_over is not None:
        passed_over += (each for key, each in unread.items() if key not in files)
    titles = _titles([source.path or Path(source.name.partition("://")[2]) for source in files.values()])
    return [*found, *(replace(source, title=title) for source, title in zip(files.values(), titles, strict=True))]


def _no_logs(name: str, passed_over: list[PassedOver]) -> InputError:
    others = describe_passed_over(passed_over, _MOST_NAMED)
    message = f"no logs here; passed over {others}" if passed_over else "no logs here"
    return InputError(message, Location(display_url(display_name(name))), WHAT_IS_READ)


def _sources_for(name: str) -> Iterator[tuple[str, Source, str]]:
    """The files that a name expands to: each one's canonical path, its source, and any reason to skip it."""
    if not _URL.match(name):
        for path, reason in _expand(name):
            source = Source(path, "", size=_size_of(path))
            yield os.path.realpath(path), source, "empty" if path != Path(name) and _is_blank(source) else reason
        return
    from remit.core.files.remote import files_at

    for url, size, below in files_at(name):
        source = Source(None, "", url, size)
        if not below or is_log_name(below):
            yield url, source, "empty" if below and _is_blank(source) else ""
        elif reason := reason_in_name(below.rpartition("/")[2]):
            yield url, source, reason


def is_blank_file(path: Path) -> bool:
    return _is_blank(Source(path, "", size=_size_of(path)))


def _is_blank(source: Source) -> bool:
    """A harness creates a session's file before it has anything to write."""
    if source.size > _LARGEST_EMPTY_FILE or (source.path and not source.path.is_file()):
        return False
    try:
        with source.open() as stream:
            content = stream.read(_LARGEST_EMPTY_FILE)
            return not (without_bom(content).strip() or stream.peek(1))
    except InputError:
        return False  # Reading it will tell why.


def _size_of(path: Path) -> int:
    if path.as_posix().startswith(_OF_THIS_PROCESS):
        return 0
    try:
        status = path.stat()
    except OSError:
        return 0  # Reading it will tell why.
    return status.st_size if stat.S_ISREG(status.st_mode) else 0


def _expand(name: str) -> Iterator[tuple[Path, str]]:
    # Path.glob refuses absolute patterns.
    matches = [name] if os.path.lexists(name) else sorted(glob.glob(name, recursive=True))  # noqa: PTH207
    if not matches:
        problem = "no file matches this pattern" if glob.has_magic(name) else "no such file or folder"
        raise InputError(problem, Location(display_name(name) or '""'))
    for path in map(Path, matches):
        if path.is_dir():
            yield from logs_under(path, set())
        elif matches == [name] or not is_report(path):
            yield path, ""


def _titles(paths: list[Path]) -> list[str]:
    """`run` for run.json, but `a/run` and `b/run` when two folders have one."""
    options = [_titles_by_length(path) for path in paths]
    uses = Counter(title for titles in options for title in set(titles))
    return [next((title for title in titles if uses[title] == 1), titles[-1]) for titles in options]


def _titles_by_length(path: Path) -> list[str]:
    whole = display_name(path.as_posix())
    parts = _TITLE_SUFFIX.sub("", whole).split("/")
    return ["/".join(parts[-length:]) for length in range(1, len(parts) + 1)] + [display_name(path.name), whole]
