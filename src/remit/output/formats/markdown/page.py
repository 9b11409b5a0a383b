"""Writes GitHub Markdown. Text from a log goes in code spans, so it cannot become markup, a link or a mention."""

import re
from collections.abc import Iterable, Sequence
from typing import TextIO

from remit.core.wording import cut, some_of
from remit.output.escaping import escape_line

# GitHub takes 65,536 characters in a comment.
_MAX_COMMENT_CHARS = 60_000
_MAX_LINE_CHARS = 500
_MARKUP = re.compile(r"[\\`*\[\]<>&~$#]|(?<![^\W_])_|_(?![^\W_])|(?<=[^\W\d]):(?=//)|(?<=www)\.")


def code(text: str, width: int = 120) -> str:
    text = escape_line(cut(text, width))
    fence = _fence(text, 1)
    pad = " " * bool(text.strip(" ") and (text[0] in "` " or text[-1] in "` "))
    return f"{fence}{pad}{text or ' '}{pad}{fence}"


def codes(items: Sequence[str], limit: int | None) -> str:
    return some_of(list(map(code, items)), limit)


def prose(text: str) -> str:
    """Escapes one of Remit's own sentences, which may contain the name of a case or a file."""
    return _MARKUP.sub(r"\\\g<0>", escape_line(text))


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(ticks) + 1 for ticks in re.findall("`+", text))])


class MarkdownPage:
    """Truncates, with a notice, at the size limit of a comment. So write the verdict and its causes first."""

    def __init__(self, out: TextIO, everything: bool) -> None:
        self._out = out
        self._chars_left = float("inf") if everything else _MAX_COMMENT_CHARS
        self.everything = everything

    def block(self, text: str) -> None:
        had_room = self._chars_left >= 0
        self._chars_left -= len(text) + 2
        if had_room:
            self._out.write(
                f"{text}\n\n" if self._chars_left >= 0 else "The rest is left out. `--all` lists everything.\n\n"
            )

    def heading(self, title: str) -> None:
        self.block(f"### {title}")

    def verdict(self, status: int, command: str, verdict: str, reason: str) -> None:
        self.block(f"## {('✅', '❌', '⚠️')[status]} remit {command}: {verdict}")
        self.block(prose(f"{reason[0].upper()}{reason[1:]}."))

    def listing(self, lines: Iterable[str]) -> None:
        text = "\n".join(escape_line(line if self.everything else cut(line, _MAX_LINE_CHARS)) for line in lines)
        self.block(f"{_fence(text, 3)}text\n{text}\n{_fence(text, 3)}")

    def table(self, headings: Sequence[str], rows: Iterable[Sequence[str]], numbers: int = 0) -> None:
        """The last `numbers` columns are right-aligned."""
        rule = ["---"] * (len(headings) - numbers) + ["---:"] * numbers
        cells = ([_cell(cell) for cell in row] for row in (headings, rule, *rows))
        self.block("\n".join(f"| {' | '.join(row)} |" for row in cells))

    def more(self, hidden: int) -> None:
        if hidden:
            self.block(f"And {hidden:,} more. `--all` lists every one.")


def _cell(text: str) -> str:
    """A `|` ends a cell even inside a code span."""
    return text.replace("|", "\\|")
