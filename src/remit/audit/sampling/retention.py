"""Deletes stored runs that are past their retention period. When in doubt, it keeps a run."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct, field

from remit.audit.sampling.ages import UNKNOWN, latest_time
from remit.audit.sampling.side_files import files_in, side_files
from remit.core.errors import InputError
from remit.core.files.append_log import write_all
from remit.core.files.folders import is_log_name
from remit.core.files.locks import locked
from remit.core.files.sources import Source, binary_kind
from remit.core.files.text import without_bom
from remit.core.files.writers import OpenWriters, has_writer
from remit.core.files.writing import compressing, private_opener, replacing, stamp_of
from remit.core.location import Location
from remit.core.run import Run
from remit.core.wording import count
from remit.readers.files import Files
from remit.readers.reader import records_in

_LATE_WRITER_SECONDS = 5


class StoredFile(Struct):
    """One file, and its runs by whether they stay."""

    source: Source
    path: Path
    stamp: tuple[int, ...]
    runs: list[tuple[int, float | None]] = field(default_factory=list)
    """The line of each, and the latest time that its reader found."""
    expired: list[int] = field(default_factory=list)
    """The line of each."""
    kept: list[int] = field(default_factory=list)
    undated: int = 0
    """Among those that are kept."""
    side_files: set[Path] = field(default_factory=set)
    """The logs of its runs' subagents, and what else their harness keeps for them."""

    def add(self, run: Run) -> None:
        times = {run.started, *(event.time for event in run.events)}
        self.runs.append((run.line, latest_time({"time": list(times)})))
        self.side_files |= side_files(run, self.path)

    def sort(self, cutoff: datetime) -> None:
        """A run's age is counted from the latest time in its record or its side files."""
        logged = _logged_times(self.path)
        runs = sorted(self.runs, key=lambda run: run[0])
        others = [seconds for file in self._side_logs() for _, seconds in _logged_times(file)]
        if len(runs) == 1:
            logged = [(runs[0][0], _latest(*others, *(seconds for _, seconds in logged)))]
        elif [line for line, _ in logged] != [line for line, _ in runs]:
            others += (seconds for _, seconds in logged)
            logged = runs
        ends = [_latest(read, own) or UNKNOWN for (_, read), (_, own) in zip(runs, logged, strict=True)]
        # A late time that no run accounts for may belong to any of them.
        if max(ends) < cutoff.timestamp():
            ends = [max(end, _latest(*others) or 0) for end in ends]
        for (line, _), end in zip(runs, ends, strict=True):
            self.undated += end == UNKNOWN
            (self.expired if end < cutoff.timestamp() else self.kept).append(line)

    def _side_logs(self) -> Iterator[Path]:
        for path in self.side_files:
            if not {"tool-results", "tool-outputs"} & {path.name, path.parent.name}:
                yield from (file for file in files_in(path) if is_log_name(file.relative_to(path.parent).as_posix()))


def _latest(*times: float | None) -> float | None:
    return max(filter(None, times), default=None)


def _logged_times(path: Path) -> list[tuple[int, float | None]]:
    """The line and latest time of each record."""
    with Source(path, "").open() as stream:
        if binary_kind(stream):
            return []
    times = []
    with suppress(InputError):  # Its reader has reported any damage that matters.
        for record in records_in(path):
            times.append((record.line, latest_time(record.value)))  # noqa: PERF401 - an error would lose them all
    return times


def scan_files(files: Files, cutoff: datetime, errors: list[InputError]) -> list[StoredFile]:
    """Leaves out any file with an unreadable run, since its contents are unknown."""
    stores: dict[str, StoredFile] = {}
    for source in files.sources:
        if source.path is None or not source.path.is_file():
            raise InputError("only files can be pruned", Location(source.name))
        stores[source.name] = StoredFile(source, source.path, stamp_of(source.path))
    for run in files:
        if isinstance(run, InputError):
            errors.append(run)
        # An archive's runs are placed in its members.
        elif store := stores.get(run.file) or stores.get(run.file.rpartition("/samples/")[0]):
            store.add(run)
    found = [store for store in stores.values() if store.runs]
    for store in found:
        store.sort(cutoff)
    _keep_shared_files(found)
    return [store for store in found if not (errors and store.expired and _has_errors(store, files))]


def _keep_shared_files(stores: list[StoredFile]) -> None:
    """Two sessions may share a subagent's log, and a side folder may hold a log with runs of its own."""
    needed = {path for store in stores if store.kept for path in store.side_files}
    needed.update(store.path.resolve() for store in stores)
    needed.update([parent for path in needed for parent in path.parents])
    for store in stores:
        if not store.kept:
            store.side_files -= needed


def _has_errors(store: StoredFile, files: Files) -> bool:
    """It is read again, since its errors may point into another file, such as a subagent's."""
    return any(isinstance(run, InputError) for run in Files([store.source], [], files.reader))


def prune(store: StoredFile, dry_run: bool, writers: OpenWriters) -> None:
    """Deletes the file if all its runs have expired, and otherwise takes out their lines."""
    place = Location(store.source.name)
    with store.source.open() as stream:
        if (kind := binary_kind(stream)) not in (None, "ZIP"):
            raise InputError(f"runs cannot be deleted from {kind} data", place, "delete the rows with its own tools")
    if store.path.is_symlink():
        raise InputError("this is a link, and deleting it would leave the runs", place, "name the file itself")
    try:
        with locked(store.path.parent):
            _require_idle(store, writers)
            if store.kept and (kind or store.side_files or not _has_one_run_per_line(store)):
                message = f"{count(len(store.expired), 'expired run')} cannot be taken out from among the others"
                raise InputError(message, place, "store one run to a line, as `remit convert` writes them")
            if not dry_run:
                with _keeping_late_lines(store):
                    (_rewrite if store.kept else _delete)(store, writers)
    except OSError as error:
        raise InputError(f"cannot prune it: {error.strerror}", place) from None


def _has_one_run_per_line(store: StoredFile) -> bool:
    numbers = []
    for number, line in _lines(store):
        if content := without_bom(line).strip():
            try:
                msgspec.json.decode(content, type=dict[str, msgspec.Raw])
            except ValueError:
                return False
            numbers.append(number)
    return numbers == sorted(store.expired + store.kept)


def _lines(store: StoredFile) -> Iterator[tuple[int, bytes]]:
    with store.source.open() as stream:
        yield from enumerate(stream, 1)


def _rewrite(store: StoredFile, writers: OpenWriters) -> None:
    expired = set(store.expired)
    with replacing(store.path) as staged:
        staged.copy_access()
        if os.fstat(staged.file.fileno()).st_uid != store.path.stat().st_uid:
            message = "it is another user's, who could no longer write to it"
            raise InputError(message, Location(store.source.name), "prune it as its owner")
        with compressing(staged.file, store.path) as file:
            file.writelines(line for number, line in _lines(store) if number not in expired)
        staged.sync()
        _require_idle(store, writers)


def _delete(store: StoredFile, writers: OpenWriters) -> None:
    """The log goes last, so that a second try finds whatever a failure left."""
    for path in sorted(store.side_files):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    for folder in sorted({path.parent for path in store.side_files}, reverse=True):
        with suppress(OSError):  # It is not empty.
            folder.rmdir()
    _require_idle(store, writers)
    store.path.unlink()


def _require_idle(store: StoredFile, writers: OpenWriters) -> None:
    place = Location(store.source.name)
    if stamp_of(store.path) != store.stamp:
        raise InputError("it changed while it was being read", place, "prune it when nothing writes to it")
    if any(writers.is_being_written(file) for path in (store.path, *store.side_files) for file in files_in(path)):
        message = "a program has it open for writing, and what it adds later would be lost"
        raise InputError(message, place, "prune it once that program has ended, or has moved on to a new file")


@contextmanager
def _keeping_late_lines(store: StoredFile) -> Iterator[None]:
    """A writer may open the file just after the last look. What it adds is carried over to the path."""
    with ExitStack() as stack:
        # Windows does not delete or replace a file that is open, so nothing can come late there.
        old = None if sys.platform == "win32" else stack.enter_context(store.path.open("rb"))
        yield
        if old is None:
            return
        deadline = time.monotonic() + _LATE_WRITER_SECONDS
        while (is_open := has_writer(Path(f"/proc/self/fd/{old.fileno()}"))) and time.monotonic() < deadline:
            time.sleep(0.01)
        old.seek(store.stamp[0])
        if late := old.read():
            with open(store.path, "ab", buffering=0, opener=private_opener) as file:
                write_all(file, late)
        if is_open:
            message = "a program opened it just as it was pruned, and now writes to a deleted file"
            raise InputError(message, Location(store.source.name), "have that program open it again")
