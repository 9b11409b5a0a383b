"""Where `redact` and `sample` put their runs. What they write is itself a log, so they replace it only with care."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, permutations
from pathlib import Path

import msgspec
from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.digests import digest
from remit.core.files.sources import Source, find_sources
from remit.core.files.text import StrPath, display_name
from remit.core.files.writing import OutputKind, is_stream, output_file
from remit.core.location import Location
from remit.core.run import Call, Run
from remit.readers import native

_OPENING = b'{"version":1,'

_decode_run = msgspec.json.Decoder(Run).decode


class ExportKind(Struct, frozen=True):
    name: str
    fits: Callable[[Run], bool]
    """Whether the command could have written this run."""
    ending: bytes = b"}"
    """How the command ends each line, where a run alone does not show who wrote it."""


SAMPLE = ExportKind("a sample that `remit sample` drew", lambda run: bool(run.sample and run.file))
REDACTED_COPY = ExportKind("a copy that `remit redact` wrote", lambda run: not run.file, b',"redacted":true}')


class Export:
    """An earlier file is replaced if the same command wrote it.

    Where that is in doubt, or where its name may have come from a glob over logs, every run in it must also be among
    those that are read now, so that nothing is lost.

    Args:
        kind: What the command writes.
        out: The file, or `-` for standard output.
        inputs: The names of the logs.
        settings: The other files that the command depends on, such as a contract or a key.
        next_word: What follows `out` on the command line.
    """

    def __init__(
        self,
        kind: ExportKind,
        out: str,
        inputs: Sequence[str],
        settings: Iterable[StrPath | None],
        next_word: str | None,
    ) -> None:
        self._kind = kind
        self._out = out
        self._output_kind = OutputKind(kind.name, self._may_replace)
        self._neighbour = Path(next_word) if next_word and next_word in inputs else None
        self._is_from_glob = False
        self._unseen: set[str] = set()
        """The outlines of the earlier file's runs that have yet to be met among the logs."""
        if out != "-" and not is_stream(Path(out)):
            _refuse_inputs(out, inputs, settings)

    @contextmanager
    def open(self, dry_run: bool) -> Iterator[Callable[[Run], object]]:
        """Yields the function that writes a run."""
        if dry_run:
            if self._out != "-":
                self._output_kind.require(Path(self._out))
            yield lambda run: None
            self._require_all_seen()
        elif self._out == "-":
            yield lambda run: sys.stdout.buffer.write(self._line(run))
            sys.stdout.flush()
        else:
            with output_file(self._out, self._output_kind) as file:
                yield lambda run: file.write(self._line(run))
                self._require_all_seen()

    def noting(self, runs: Iterable[Run]) -> Iterator[Run]:
        """All the runs that are read must pass through here."""
        for run in runs:
            if self._unseen:
                # An older copy may lack the times of its messages.
                self._unseen -= {_outline(run), _outline(run, with_times=False)}
            yield run

    def _line(self, run: Run) -> bytes:
        return native.write(run)[:-1] + self._kind.ending + b"\n"

    def _may_replace(self, path: Path) -> bool:
        if neighbour := self._neighbour:
            if neighbour.is_file() and self._starts_as_own(neighbour) and _sorts_before(path, neighbour):
                raise _from_glob(path)
            self._is_from_glob = _may_share_a_glob(path, neighbour)
        for run, is_marked in self._own_runs(path):
            if run is None:
                return False
            if self._is_from_glob or not is_marked:
                self._unseen.add(_outline(run))
        return True

    def _starts_as_own(self, path: Path) -> bool:
        return any(run and is_marked for run, is_marked in islice(self._own_runs(path), 1))

    def _own_runs(self, path: Path) -> Iterator[tuple[Run | None, bool]]:
        """Each line's run, and whether it has the command's ending. The first line of another kind gives `None`."""
        try:
            with Source(path, "").open() as stream:
                while start := stream.read(len(_OPENING)):
                    line = start + stream.readline() if start == _OPENING else b""
                    run = _decode_run(line)
                    yield run if self._kind.fits(run) else None, line.rstrip().endswith(self._kind.ending)
        except (InputError, ValueError, RecursionError):
            yield None, False

    def _require_all_seen(self) -> None:
        if self._unseen:
            path = Path(self._out)
            raise _from_glob(path) if self._is_from_glob else self._output_kind.refusal(path)


def _refuse_inputs(out: str, inputs: Sequence[str], settings: Iterable[StrPath | None]) -> None:
    real, place = os.path.realpath(out), Location(display_name(out))
    if real in map(os.path.realpath, filter(None, settings)):
        raise InputError("the runs would overwrite this input", place, "name another file")
    sources = (source.path for source in find_sources(inputs) if isinstance(source, Source) and source.path)
    if real in map(os.path.realpath, sources):
        message = "this is among the logs that are read, and what Remit does not read of it would be lost"
        raise InputError(message, place, "write to a file outside them")


def _outline(run: Run, with_times: bool = True) -> str:
    """What tells a run from others, and survives redaction."""
    steps = [
        (type(each).__name__, each.time if with_times else None, isinstance(each, Call) and each.tool)
        for each in run.events
    ]
    return digest([run.id, run.started, run.latency_ms, steps])


def _may_share_a_glob(first: Path, second: Path) -> bool:
    """As with runs/*.json, */log.json, runs/*/*.json and runs/**/*.json."""
    are_cousins = first.parent.parent == second.parent.parent != Path()
    are_nested = any(
        one.parent != Path() and one.parent in other.parents for one, other in permutations((first, second))
    )
    are_related = (are_cousins or are_nested) and first.suffix == second.suffix
    is_alike = first.parent == second.parent or first.name == second.name or are_related
    return is_alike and second.exists() and _sorts_before(first, second)


def _sorts_before(first: Path, second: Path) -> bool:
    """A shell sorts a glob's matches by bytes, or in most locales by their letters and digits alone."""
    one, other = (re.sub(r"[\W_]", "", str(path)).casefold() for path in (first, second))
    return str(first) < str(second) or one <= other


def _from_glob(path: Path) -> InputError:
    message = "this looks like the first of the logs that follow it, as after `-o runs/*`, so it was left as it is"
    return InputError(message, Location(display_name(path)), "to replace it, put `-o FILE` after the logs")
