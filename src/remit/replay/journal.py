"""The output file of a replay. Each run is written when it ends, so that a killed replay can resume."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple

import msgspec

from remit.core.errors import InputError
from remit.core.files.append_log import Append, AppendLog
from remit.core.files.locks import in_use_error, locked
from remit.core.files.text import StrPath, display_name
from remit.core.files.writing import OutputKind, is_stream, replacing, stamp_of, write_errors
from remit.core.location import Location
from remit.core.run import Run
from remit.readers import native
from remit.readers.sealing import OPENING, is_recorded
from remit.readers.sealing.keys import SigningKey
from remit.readers.sealing.lines import RESUME, RUN, SEAL, START, entry_in, lines_of
from remit.readers.sealing.writer import LogWriter
from remit.replay.inputs import first_changed, merge

_START_OVER = "name another file, or start again with `--fresh`"
_SYNC_SECONDS = 1
"""A quick agent would spend most of its time waiting for the disk. After a power cut, what is lost is run again."""
_PROVENANCE_FIELDS = {
    "agent": "agent, or another version of its code",
    "fixture": "version of its case",
    "dialogue": "`user` or `persona` in its case",
    "user": "user, or another version of its code",
    "backend": "backend, or another version of its code",
    "corpus": "corpus",
    "index": "retriever",
    "permissions": "set of tools",
}

_decode_run = msgspec.json.Decoder(Run).decode


class RunEnding(NamedTuple):
    crash: str | None
    open_question: str | None


class Journal:
    """A file that is not resumed is never deleted: it is renamed with a suffix such as `.old-1`."""

    def __init__(self, path: StrPath, key: SigningKey | None) -> None:
        self.path = Path(path)
        self.name = display_name(path)
        self.kept: dict[str, RunEnding] = {}
        """The ids of the runs that an earlier replay finished, each with how it ended."""
        self.set_aside: Path | None = None
        self._key = key
        self._log = AppendLog(self.path, b'{"version":1,"id":', OPENING)
        self._size = 0
        self._offsets: dict[str, tuple[int, int]] = {}
        """Where each run starts in the file, and its length without the line end."""

    @property
    def is_standard_output(self) -> bool:
        with suppress(OSError):
            return os.path.samestat(self.path.stat(), os.fstat(1))
        return False

    @contextmanager
    def open(self, wanted: Mapping[str, Callable[[], Run]], resume: bool | None) -> Iterator[Callable[[Run], object]]:
        """`wanted` has the blank run of each id. When `resume` is `None`, only an unfinished file is resumed."""
        is_file = not is_stream(self.path)
        with write_errors(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            size = self._resume_or_move_aside(wanted, resume) if self.path.is_file() and is_file else 0
        if self._key:
            with LogWriter(self.path, self._key, "resume" if size else "new") as log:
                yield lambda run: log.append(RUN, msgspec.Raw(native.write(run)))
            return
        with self._log.writing(wait=False, sync_seconds=_SYNC_SECONDS) as append:
            if is_file and stamp_of(self.path)[:1] != (size,):
                raise in_use_error(self.path)
            self._size = append([])
            yield partial(self._append, append)
        if is_file and len(self._offsets) == len(wanted) and list(self._offsets) != list(wanted):
            self._put_in_order(wanted)

    def _resume_or_move_aside(self, wanted: Mapping[str, Callable[[], Run]], resume: bool | None) -> int:
        """Keeps the runs in the file, or moves it aside. Returns the size of what is left at the path."""
        with locked(self.path, wait=False):
            if not (size := self.path.stat().st_size):
                return 0
            OutputKind("a file of runs that `remit run` wrote", self._is_own).require(self.path)
            with self.path.open("rb") as file:
                if resume is not False and self._can_resume(file, wanted, resume):
                    return size
            self.kept, self._offsets = {}, {}
            self.set_aside = _move_aside(self.path.resolve() if self.path.is_symlink() else self.path)
            return 0

    def _is_own(self, path: Path) -> bool:
        with path.open("rb") as file:
            is_signed = _is_signed(file)
            try:
                next(self._runs(file, is_signed), None)
            except InputError:
                return False
        return True

    def _append(self, append: Append, run: Run) -> None:
        line = native.write(run)
        self._size = append([line])
        self._offsets[run.id] = self._size - len(line) - 1, len(line)

    def _put_in_order(self, ids: Iterable[str]) -> None:
        """Replaces the file with a sorted copy. If that fails, as on a full disk, the unsorted file is still valid."""
        if self.is_standard_output or stamp_of(self.path)[:1] != (self._size,):
            return
        with suppress(OSError, InputError), locked(self.path, wait=False):
            if self.path.stat().st_size == self._size:
                with replacing(self.path) as staged, self.path.open("rb") as file:
                    staged.copy_access()
                    for start, length in map(self._offsets.__getitem__, ids):
                        file.seek(start)
                        staged.file.write(file.read(length) + b"\n")

    def _can_resume(self, file: IO[bytes], wanted: Mapping[str, Callable[[], Run]], resume: bool | None) -> bool:
        is_signed = _is_signed(file)
        obstacle, is_sealed = None, False
        inputs: dict[str, str] = {}
        if is_signed != bool(self._key):
            obstacle = self._refusal("it is signed, and no key was given" if is_signed else "it is not signed")
        for number, run in self._runs(file, is_signed):
            if run is None:
                is_sealed = True
            elif run.id not in wanted or run.id in self.kept:
                raise self._refusal(f"it has a run, `{run.id}`, that this replay would not make", number)
            else:
                self.kept[run.id] = RunEnding(run.crash, run.open_question)
                merge(inputs, (run.provenance and run.provenance.files) or {})
                if not obstacle and (change := _what_changed(run, wanted[run.id]())):
                    obstacle = self._refusal(f"`{run.id}` was run with another {change}", number)
        if len(self.kept) == len(wanted) and is_sealed == is_signed and not resume:
            return False
        if obstacle:
            raise obstacle
        if changed := first_changed(inputs):
            raise self._refusal(f"`{changed}` has changed since its runs read it")
        return True

    def _runs(self, file: IO[bytes], is_signed: bool) -> Iterator[tuple[int, Run | None]]:
        """Yields (line number, run), with `None` for the seal. A last line truncated by a kill is skipped."""
        for number, line in enumerate(lines_of(file), 1):
            if self._log.is_torn(line) or (is_signed and not line.endswith(b"\n")):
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
            if run is None or run.provenance is None:
                raise self._refusal("this is not a run that `remit run` wrote", number)
            self._offsets[run.id] = file.tell() - len(line), len(line.removesuffix(b"\n"))
            yield number, run

    def _refusal(self, reason: str, line: int = 0) -> InputError:
        return InputError(f"cannot resume this file: {reason}", Location(self.name, line), _START_OVER)


def _move_aside(path: Path) -> Path:
    names = (Path(f"{path}.old-{number}") for number in count(1))
    return path.replace(next(name for name in names if not name.exists()))


def _is_signed(file: IO[bytes]) -> bool:
    start = file.read(64)
    file.seek(0)
    return is_recorded(start)


def _what_changed(run: Run, blank: Run) -> str | None:
    """An agent may state its own model, prompt and sampling, so those count only where the plan states them."""
    assert run.provenance and blank.provenance
    for field, words in _PROVENANCE_FIELDS.items():
        if getattr(run.provenance, field) != getattr(blank.provenance, field):
            return words
    stated = [
        ("definition of its tools", (run.tools, run.schemas), (blank.tools, blank.schemas)),
        ("model", run.model, blank.model),
        ("prompt", run.provenance.prompt, blank.provenance.prompt),
        ("sampling", run.provenance.sampling, blank.provenance.sampling),
    ]
    return next((words for words, was, now in stated if now is not None and was != now), None)
