"""Turns `--format` and `--output` into destinations, and opens the report files."""

import os
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import TextIO

from remit.core.errors import InputError, closest
from remit.core.files.own_reports import is_report_in_any_format
from remit.core.files.text import display_name
from remit.core.files.writing import Output, OutputKind
from remit.core.location import Location
from remit.output.formats import FORMATS

STANDARD_OUTPUT = "-"

_BY_EXTENSION = {extension: name for name, format in FORMATS.items() for extension in format.extensions}
_REPORT = OutputKind("a report of Remit's", is_report_in_any_format)


def plan_outputs(chosen: str | None, outputs: Sequence[str]) -> dict[str, str]:
    """Maps each path, including standard output, to its format."""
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
    """Splits `FORMAT=PATH`. A path may contain `=` too, so the prefix counts only if it names a format."""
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
    raise InputError("its extension is not that of a report format", Location(display_name(path)), help)


class ReportFile(Output):
    """Readable by its owner only, as it quotes conversations. Once complete, it may replace an earlier report only."""

    def __init__(self, path: Path, inputs: Sequence[str], append: bool = False) -> None:
        if os.path.isfile(path) and os.path.realpath(path) in map(os.path.realpath, inputs):  # noqa: PTH113
            raise InputError("the report would overwrite this input", Location(display_name(path)))
        super().__init__(path, None if append else _REPORT)
        self.out: TextIO = TextIOWrapper(self.file, encoding="utf-8", errors="backslashreplace", newline="\n")

    def keep(self) -> None:
        self.out.flush()
        super().keep()
