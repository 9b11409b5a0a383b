"""Prints to a terminal. All text passes through here, and none of it is read as markup or control codes."""

import sys
import textwrap
from collections.abc import Sequence
from typing import IO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from remit.core.errors import InputError
from remit.core.findings import Finding, Severity
from remit.core.wording import count, printable
from remit.output.escaping import escape_ci_commands
from remit.output.verdicts import MAX_MESSAGE_CHARS, VERDICTS, show_code
from remit.redaction.quoting import shorten
from remit.redaction.secrets import mask_secrets

Piece = str | tuple[str, str]
"""Text, or text and its style."""

_WIDTH_WHEN_PIPED = 110
_MAX_ERRORS = 20
_MAX_ERROR_CHARS = 500


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with status 1, which here means that a run was flagged."""
        raise BrokenPipeError


class Screen:
    def __init__(self, file: IO[str]) -> None:
        is_terminal = None if file in (sys.stdout, sys.stderr) else False  # `FORCE_COLOR` is not meant for files.
        self._console = _Console(file=file, soft_wrap=True, highlight=False, force_terminal=is_terminal)
        self.width = min(self._console.width, _WIDTH_WHEN_PIPED) if file.isatty() else _WIDTH_WHEN_PIPED

    def line(self, *pieces: Piece) -> None:
        text = Text.assemble(*((printable(words), style) for words, style in map(_styled, pieces)))
        text.rstrip()
        safe = escape_ci_commands(text.plain)
        self._console.print(text if safe == text.plain else Text(safe))

    def paragraph(self, text: str, indent: str = "", style: str = "") -> None:
        for line in self.wrap(text, len(indent)):
            self.line(indent, (line, style))

    def wrap(self, text: str, indent: int) -> list[str]:
        return textwrap.wrap(text, max(self.width - indent, 40), break_on_hyphens=False)

    def table(self, rows: Sequence[Sequence[Piece]], indent: str = "") -> None:
        cells = [[(printable(words), style) for words, style in map(_styled, row)] for row in rows]
        widths = [max(cell_len(words) for words, _ in column) for column in zip(*cells, strict=True)]
        for row in cells:
            gaps = (" " * (width - cell_len(words) + 2) for (words, _), width in zip(row, widths, strict=True))
            self.line(indent, *((words + gap, style) for (words, style), gap in zip(row, gaps, strict=True)))

    def end_list(self, hidden: int) -> None:
        if hidden:
            self.line((f"  ... and {hidden:,} more. `--all` lists every one.", "dim"))
        self.line()

    def citations(self, rows: Sequence[tuple[str, str]], indent: str) -> None:
        """Prints (location, text) pairs: side by side if they all fit, and otherwise with the text underneath."""
        widths = [max(cell_len(printable(words)) for words in column) for column in zip(*rows, strict=True)]
        if len(indent) + sum(widths) + 2 <= self.width:
            self.table([[(place, "cyan"), text] for place, text in rows], indent)
            return
        for place, text in rows:
            self.line(indent, (place, "cyan"))
            self.paragraph(printable(text), indent + "    ")

    def heading(self, finding: Finding, indent: str = "", suffix: str = "") -> None:
        colour = (
            "dim"
            if finding.standing in ("waived", "known")
            else "red"
            if finding.flags and finding.verdict == "fail"
            else "yellow"
        )
        self.line(
            indent,
            (show_code(finding), f"bold {colour}"),
            "  ",
            (shorten(finding.message, MAX_MESSAGE_CHARS), "bold"),
            (suffix, "dim"),
        )

    def aside(self, text: str) -> None:
        if text:
            self.line((text, "dim"))

    def verdict(self, exit_code: int, reason: str) -> None:
        self.line((VERDICTS[exit_code], f"bold {('green', 'red', 'yellow')[exit_code]}"), "  ", reason)

    def errors(self, errors: Sequence[InputError], severity: Severity = "error") -> None:
        for error in errors[:_MAX_ERRORS]:
            self.line(
                (severity, "bold red" if severity == "error" else "bold yellow"),
                f": {error.location}: " if error.location else ": ",
                mask_secrets(shorten(error.message, _MAX_ERROR_CHARS)),
            )
            if error.help:
                self.line("  ", ("help", "bold"), ": ", mask_secrets(error.help))
        if len(errors) > _MAX_ERRORS:
            self.line(f"... and {count(len(errors) - _MAX_ERRORS, f'more {severity}')}")


def print_errors(errors: Sequence[InputError]) -> None:
    sys.stdout.flush()
    Screen(sys.stderr).errors(errors)


def _styled(piece: Piece) -> tuple[str, str]:
    return (piece, "") if isinstance(piece, str) else piece
