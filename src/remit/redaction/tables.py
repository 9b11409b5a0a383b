"""Finds the rows of tables in a text: CSV, Markdown, or what a database's client prints."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

_HEADING = r' *+"?[A-Za-z][\w .-]{0,40}+"? *+'
_HEADER = re.compile(rf"(?m)^\|?{_HEADING}([,;|\t])(?:{_HEADING}\1)*+(?:{_HEADING})?\r?\n")
_LINE = re.compile(r"[^\n]*\n?")
_RULER = re.compile(r"(?=.*-)[-+|:= ]++\s*")


def rows_in(text: str) -> Iterator[dict[str, str]]:
    """Each row's cells by their headings. A table ends at the first line that has another number of cells."""
    at = 0
    while header := _HEADER.search(text, at):
        at, headings = header.end(), _cells(header[0], header[1])
        for line in _LINE.finditer(text, at):
            if not _RULER.fullmatch(line[0]):
                if len(cells := _cells(line[0], header[1])) != len(headings):
                    break
                yield dict(zip(headings, cells, strict=True))
            at = line.end()


def _cells(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
    return []
