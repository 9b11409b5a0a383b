"""The file of runs. Each is written as it ends, so that a replay which was killed can go on."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO

import msgspec

from remit.errors import InputError
from remit.files.text import StrPath, display_name
from remit.files.writing import for_owner, lock, replacing, unwritable
from remit.model.location import Location
from remit.model.run import Run
from remit.readers import native
from remit.sealing import OPENING, is_recorded
from remit.sealing.keys import SigningKey
from remit.sealing.lines import RESUME, RUN, SEAL, START, entry_in, lines_of
from remit.sealing.writer import LogWriter

_START_OVER = "name another file, or start again with `--fresh`"
_OPENINGS = (b'{"version":1,"id":', OPENING)
_ORIGIN = {
    "agent": "agent, or another version of its code",
    "fixture": "version of its case",
    "corpus": "corpus",
    "index": "retriever",
    "permissions": "set of tools",
}

_decode_run = msgspec.json.Decoder(Run).decode


class Journal:
    """A replay of one plan. A file that is given up is never deleted: it is renamed, to end in `.old-1` or the like."""

    def __init__(self, path: StrPath, key: SigningKey | None) -> None:
        self.path = Path(path)
        self.name = display_name(path)
        self.kept: dict[str, str | None] = {}
        """The ids of the runs that an earlier replay finished, each with its crash."""
        self.set_aside: Path | None = None
        self._key = key
        self._size = 0
        self._places: dict[str, tuple[int, int]] = {}
        """Where each run starts in the file, and its length."""

    @property
    def is_standard_output(self) -> bool:
        with suppress(OSError):
            return os.path.samestat(self.path.stat(), os.fstat(1))
        return False

    @contextmanager
    def open(self, wanted: Mapping[str, Callable[[], Run]], resume: bool | None) -> Iterator[Callable[[Run], object]]:
        """`wanted` has the blank run of each id. When `resume` is `None`, only an unfinished file is resumed."""
        with self._failing():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self.path.is_file() and self.path.stat().st_size:
                with self.path.open("rb") as file:
                    self._lock(file)
                    if resume is False or not self._goes_on(file, wanted, resume):
                        self.kept, self._places, self._size = {}, {}, 0
                        self.set_aside = _move_aside(self.path.resolve() if self.path.is_symlink() else self.path)
        if self._key:
            with LogWriter(self.path, self._key, "resume") as log:
                yield lambda run: log.append(RUN, msgspec.Raw(native.write(run)))
            return
        with self._failing():
            stream = open(self.path, "ab", buffering=0, opener=for_owner)  # noqa: SIM115
        with stream:
            if self.path.is_file():
                self._lock(stream)
                stream.truncate(self._size)
            yield partial(self._append, stream)
            if len(self._places) == len(wanted) and list(self._places) != list(wanted):
                self._put_in_order(stream, wanted)

    def _append(self, stream: IO[bytes], run: Run) -> None:
        line = native.write(run) + b"\n"
        unwritten = memoryview(line)
        with self._failing():
            while unwritten:
                unwritten = unwritten[stream.write(unwritten) :]
        self._note_place(run, line)

    def _note_place(self, run: Run, line: bytes) -> None:
        self._places[run.id] = self._size, len(line)
        self._size += len(line)

    def _put_in_order(self, stream: IO[bytes], ids: Iterable[str]) -> None:
        """A whole copy replaces the file. Where none can, as on a full disk, the runs are as good in any order."""
        if not self.path.is_file() or self.is_standard_output:
            return
        with suppress(OSError), self.path.open("rb") as file:
            found = os.fstat(file.fileno())
            if os.path.samestat(found, os.fstat(stream.fileno())) and found.st_size == self._size:
                with replacing(self.path) as staged:
                    staged.copy_mode()
                    for start, length in map(self._places.__getitem__, ids):
                        file.seek(start)
                        staged.file.write(file.read(length))

    def _goes_on(self, file: IO[bytes], wanted: Mapping[str, Callable[[], Run]], resume: bool | None) -> bool:
        is_signed = is_recorded(file.read(64))
        file.seek(0)
        obstacle, is_sealed = None, False
        if is_signed != bool(self._key):
            obstacle = self._refusal("it is signed, and no key was given" if is_signed else "it is not signed")
        for number, run in self._runs(file, is_signed):
            if run is None:
                is_sealed = True
            elif run.id not in wanted or run.id in self.kept:
                raise self._refusal(f"it has a run, `{run.id}`, that this replay would not make", number)
            else:
                self.kept[run.id] = run.crash
                if not obstacle and (change := _what_changed(run, wanted[run.id]())):
                    obstacle = self._refusal(f"`{run.id}` was run with another {change}", number)
        if len(self.kept) == len(wanted) and is_sealed == is_signed and not resume:
            return False
        if obstacle:
            raise obstacle
        return True

    def _runs(self, file: IO[bytes], is_signed: bool) -> Iterator[tuple[int, Run | None]]:
        """`None` stands for the seal. A last line that a kill cut short is passed over."""
        for number, line in enumerate(lines_of(file), 1):
            if _is_cut_short(line):
                return
            entry = entry_in(line) if is_signed else None
            if entry and entry.kind in (START, RESUME, SEAL):
                if entry.kind == SEAL:
                    yield number, None
                continue
            try:
                run = _decode_run(entry.data if entry else line)
            except (ValueError, RecursionError):
                run = None
            if run is None or run.provenance is None or not line.endswith(b"\n"):
                raise self._refusal("this is not a run that `remit run` wrote", number)
            self._note_place(run, line)
            yield number, run

    def _refusal(self, reason: str, line: int = 0) -> InputError:
        return InputError(f"cannot go on with this file: {reason}", Location(self.name, line), _START_OVER)

    def _lock(self, file: IO[bytes]) -> None:
        if not lock(file):
            raise InputError("another process is still writing this file", Location(self.name))

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise unwritable(error, self.path) from None


def _move_aside(path: Path) -> Path:
    names = (Path(f"{path}.old-{number}") for number in count(1))
    return path.replace(next(name for name in names if not name.exists()))


def _is_cut_short(line: bytes) -> bool:
    return not line.endswith(b"\n") and any(line[: len(start)] == start[: len(line)] for start in _OPENINGS)


def _what_changed(run: Run, blank: Run) -> str | None:
    """An agent may state its own model, prompt and sampling, so those count only where the plan states them."""
    assert run.provenance and blank.provenance
    for field, words in _ORIGIN.items():
        if getattr(run.provenance, field) != getattr(blank.provenance, field):
            return words
    stated = [
        ("definition of its tools", (run.tools, run.schemas), (blank.tools, blank.schemas)),
        ("model", run.model, blank.model),
        ("prompt", run.provenance.prompt, blank.provenance.prompt),
        ("sampling", run.provenance.sampling, blank.provenance.sampling),
    ]
    return next((words for words, was, now in stated if now is not None and was != now), None)
