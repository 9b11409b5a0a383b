"""Deletes stored runs that are past their retention period. What it is not sure of, it leaves."""

import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct, field

from remit.errors import InputError
from remit.files.private import private_file
from remit.files.sources import Source, binary_kind, find_sources
from remit.model.location import Location
from remit.model.run import Run
from remit.model.wording import count
from remit.readers import Logs, read_runs
from remit.sampling.times import times_of


class Store(Struct):
    """One file, and its runs by whether they stay."""

    source: Source
    path: Path
    state: tuple[int, ...]
    expired: list[int] = field(default_factory=list)
    """The line of each."""
    kept: list[int] = field(default_factory=list)
    undated: int = 0
    """Among those that are kept."""
    children: set[str] = field(default_factory=set)
    """The logs of its runs' subagents."""

    def add(self, run: Run, cutoff: datetime) -> None:
        times = times_of(run)
        self.undated += not times
        (self.expired if times and max(times) < cutoff.timestamp() else self.kept).append(run.line)
        self.children.update(event.file for event in run.events if event.file)


def survey(paths: tuple[str, ...], logs: Logs, cutoff: datetime, errors: list[InputError]) -> list[Store]:
    """A file with a run that cannot be read is not among them: it may hold anything."""
    stores: dict[str, Store] = {}
    for source in find_sources(paths):
        if isinstance(source, Source):
            if source.path is None or not source.path.is_file():
                raise InputError("only files can be pruned", Location(source.name))
            stores[source.name] = Store(source, source.path, _state(source.path))
    for run in read_runs(logs):
        if isinstance(run, InputError):
            errors.append(run)
        # An archive's runs are placed in its members.
        elif store := stores.get(run.file) or stores.get(run.file.rpartition("/samples/")[0]):
            store.add(run, cutoff)
    return [store for store in stores.values() if not (errors and store.expired and _has_errors(store, logs))]


def _has_errors(store: Store, logs: Logs) -> bool:
    """It is read again, since its errors may point into another file, such as a subagent's."""
    return any(isinstance(run, InputError) for run in read_runs(msgspec.structs.replace(logs, runs=store.path)))


def prune(store: Store, dry_run: bool) -> None:
    """Deletes the file if all its runs have expired, and otherwise takes out their lines."""
    place = Location(store.source.name)
    with store.source.open() as stream:
        if (kind := binary_kind(stream)) not in (None, "ZIP"):
            raise InputError(f"runs cannot be deleted from {kind} data", place, "delete the rows with its own tools")
    if store.path.is_symlink():
        raise InputError("this is a link, and deleting it would leave the runs", place, "name the file itself")
    try:
        _require_unchanged(store)
        if store.kept and (kind or store.children or not _has_a_run_to_a_line(store)):
            message = f"{count(len(store.expired), 'expired run')} cannot be taken out from among the others"
            raise InputError(message, place, "store one run to a line, as `remit convert` writes them")
        if not dry_run:
            (_rewrite if store.kept else _delete)(store)
    except OSError as error:
        raise InputError(f"cannot prune it: {error.strerror}", place) from None


def _has_a_run_to_a_line(store: Store) -> bool:
    numbers = []
    for number, line in _lines(store):
        if content := line.removeprefix(b"\xef\xbb\xbf").strip():
            try:
                msgspec.json.decode(content, type=dict[str, msgspec.Raw])
            except ValueError:
                return False
            numbers.append(number)
    return numbers == sorted(store.expired + store.kept)


def _lines(store: Store) -> Iterator[tuple[int, bytes]]:
    with store.source.open() as stream:
        yield from enumerate(stream, 1)


def _rewrite(store: Store) -> None:
    expired, before = set(store.expired), store.path.stat()
    with private_file(store.path) as file:
        file.writelines(line for number, line in _lines(store) if number not in expired)
        _require_unchanged(store)
    # Whatever writes the log must still be able to.
    store.path.chmod(before.st_mode)
    if hasattr(os, "chown"):
        os.chown(store.path, before.st_uid, before.st_gid)


def _delete(store: Store) -> None:
    for child in map(Path, store.children):
        if child.resolve().is_relative_to(store.path.parent.resolve()):
            child.unlink(missing_ok=True)
    store.path.unlink()


def _require_unchanged(store: Store) -> None:
    if _state(store.path) != store.state:
        place = Location(store.source.name)
        raise InputError("it changed while it was being read", place, "prune it when nothing writes to it")


def _state(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns
