"""Prints to a terminal. All text passes through here, and none of it is read as markup or control codes."""

import textwrap
from collections.abc import Sequence
from typing import IO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from remit.errors import InputError
from remit.model.findings import Finding
from remit.model.wording import count, printable

Piece = str | tuple[str, str]
"""Text, or text and its style."""

_WIDTH_WHEN_PIPED = 110
_MOST_ERRORS = 20


class Screen:
    def __init__(self, file: IO[str]) -> None:
        self._console = Console(file=file, soft_wrap=True, highlight=False)
        self.width = min(self._console.width, _WIDTH_WHEN_PIPED) if file.isatty() else _WIDTH_WHEN_PIPED

    def line(self, *pieces: Piece) -> None:
        text = Text.assemble(*((printable(words), style) for words, style in map(_styled, pieces)))
        text.rstrip()
        self._console.print(text)

    def paragraph(self, text: str, indent: str = "", style: str = "") -> None:
        for line in self.wrap(text, len(indent)):
            self.line(indent, (line, style))

    def wrap(self, text: str, indent: int) -> list[str]:
        return textwrap.wrap(text, max(self.width - indent, 40), break_long_words=False, break_on_hyphens=False)

    def table(self, rows: Sequence[Sequence[Piece]], indent: str = "") -> None:
        cells = [[(printable(words), style) for words, style in map(_styled, row)] for row in rows]
        widths = [max(cell_len(words) for words, _ in column) for column in zip(*cells, strict=True)]
        for row in cells:
            gaps = (" " * (width - cell_len(words) + 2) for (words, _), width in zip(row, widths, strict=True))
            self.line(indent, *((words + gap, style) for (words, style), gap in zip(row, gaps, strict=True)))

    def heading(self, finding: Finding, indent: str = "", suffix: str = "") -> None:
        colour = "dim" if finding.waiver else "yellow" if finding.verdict == "unknown" else "red"
        mark = " (waived)" if finding.waiver else " (unknown)" if finding.verdict == "unknown" else ""
        self.line(indent, (finding.code + mark, f"bold {colour}"), "  ", (finding.message, "bold"), suffix)

    def errors(self, errors: Sequence[InputError]) -> None:
        for error in errors[:_MOST_ERRORS]:
            self.line(("error", "bold red"), f": {error.location}: " if error.location else ": ", error.message)
            if error.help:
                self.line("  ", ("help", "bold"), ": ", error.help)
        if len(errors) > _MOST_ERRORS:
            self.line(f"... and {count(len(errors) - _MOST_ERRORS, 'more error')}")


def _styled(piece: Piece) -> tuple[str, str]:
    return (piece, "") if isinstance(piece, str) else piece
