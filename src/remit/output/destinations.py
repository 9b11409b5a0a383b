"""Where reports go: what `--format` and `--output` ask for, and the files themselves."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from io import TextIOWrapper
from pathlib import Path
from typing import TextIO

from remit.errors import InputError, closest
from remit.files.own_reports import is_report
from remit.files.text import display_name
from remit.files.writing import Staged, for_owner, unwritable
from remit.model.location import Location
from remit.output.formats import FORMATS

STANDARD_OUTPUT = "-"

_BY_EXTENSION = {extension: name for name, format in FORMATS.items() for extension in format.extensions}
_DEVICES = ("/dev", "/dev/fd")


def plan_outputs(chosen: str | None, outputs: Sequence[str]) -> dict[str, str]:
    """The format of each path. Standard output is among them."""
    named = list(map(_split, outputs))
    is_for_a_file = chosen is not None and sum(name is None for name, _ in named) == 1
    plan: dict[str, str] = {}
    for name, written in named:
        path = STANDARD_OUTPUT if written == "/dev/stdout" else written
        if any(os.path.realpath(path) == os.path.realpath(other) for other in plan):
            raise InputError("it is named by two `--output` options", Location(display_name(path)))
        plan[path] = name or (chosen if chosen and is_for_a_file else _format_of(path))
    shown = chosen if chosen and not is_for_a_file else None
    if plan.setdefault(STANDARD_OUTPUT, shown or "text") != shown and shown:
        raise InputError(f"standard output cannot have both {shown} and {plan[STANDARD_OUTPUT]}")
    if plan[STANDARD_OUTPUT] == "parquet":
        raise InputError("parquet needs a file", help="write `--output FILE.parquet`")
    return plan


def _split(output: str) -> tuple[str | None, str]:
    """A path may hold `=` as well, so only a word before it is taken for a format."""
    name, equals, path = output.partition("=")
    if equals and name.lower() in FORMATS and path:
        return name.lower(), path
    if not output or output.lower().removesuffix("=") in FORMATS:
        raise InputError(f"`--output {output}` names no file", help="write `--output FILE`, or `--format NAME`")
    if equals and name.isalpha() and (meant := closest(name, FORMATS)):
        raise InputError(f"there is no format `{name}`", help=f"did you mean `{meant}`?")
    return None, output


def _format_of(path: str) -> str:
    if path == STANDARD_OUTPUT:
        return "text"
    if extensions := list(filter(path.lower().endswith, _BY_EXTENSION)):
        return _BY_EXTENSION[max(extensions, key=len)]
    help = f"end it in one of {', '.join(_BY_EXTENSION)}, or write `--output FORMAT={display_name(path)}`"
    raise InputError("its name does not tell the format", Location(display_name(path)), help)


class ReportFile:
    """Reports quote conversations, so only its owner can read it. It takes the place of an older file once whole."""

    def __init__(self, path: Path, inputs: Sequence[str], append: bool = False) -> None:
        self.path = path
        try:
            if path.is_file() and any(_read_as(path, inputs)):
                raise InputError("the report would overwrite this input", Location(display_name(path)))
            # A pipe or a device cannot be replaced, and a folder is refused on opening.
            is_direct = append or str(path.parent) in _DEVICES or (path.exists() and not path.is_file())
            self._staged = None if is_direct else Staged(path)
            file = self._staged.file if self._staged else open(path, "ab", opener=for_owner)  # noqa: SIM115
            self.out: TextIO = TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="\n")
        except OSError as error:
            raise unwritable(error, path) from None

    def keep(self) -> None:
        self.out.flush()
        if self._staged:
            self._staged.keep()
        self.out.close()

    def discard(self) -> None:
        if self._staged:
            self._staged.discard()
        with suppress(OSError):
            self.out.close()


def _read_as(file: Path, inputs: Sequence[str]) -> Iterator[str]:
    """The inputs that name it, or that hold it and would take it for data. An earlier report is none."""
    real = Path(os.path.realpath(file))
    is_data = _BY_EXTENSION.get(file.suffix.lower(), "json") in ("json", "jsonl", "parquet") and not is_report(file)
    for name in inputs:
        place = os.path.realpath(name)
        if real == Path(place) or (is_data and (real.is_relative_to(place) or fnmatch(str(real), place))):
            yield name
