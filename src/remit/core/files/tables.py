"""Tables as people export them: any common separator, with blank rows or a title above the header."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest

from remit.core.errors import InputError
from remit.core.location import Location
from remit.core.wording import letters_of, listed

MAX_COLUMNS = 16_384

_SEPARATORS = ",;\t|"
_MOST_ROWS_ABOVE_HEADER = 100
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_CLOSE_QUOTES = 'close the quotes, and write a quotation mark inside them as ""'

Row = tuple[Location, list[str]]


def read_columns(text: str, file: str, headings: Sequence[Sequence[str]]) -> Iterator[Row]:
    """The wanted columns of each row. `headings` holds the accepted names of each, best first.

    Without a header that has them all, they are taken to be the table's first columns.
    """
    tops = {separator: _top_rows(text, file, separator) for separator in _SEPARATORS}
    for separator, rows in tops.items():
        for index, (location, cells) in enumerate(rows):
            if columns := _find_columns(cells, headings, location):
                return _select(islice(_rows(text, file, separator), index + 1, None), columns)
    widest = max(tops, key=lambda separator: sum(len(cells) >= len(headings) for _, cells in tops[separator]))
    return _select(_rows(text, file, widest), range(len(headings)))


def read_rows(text: str, file: str, needed: Sequence[str]) -> Iterator[tuple[Location, dict[str, str]]]:
    """Each row's cells by their headings."""
    _, (_, headings), rows = split_at_header(text, file, needed)
    return (_by_heading(row, headings) for row in rows)


def split_at_header(text: str, file: str, needed: Sequence[str]) -> tuple[str, Row, Iterator[Row]]:
    """The separator, the first row that has all the `needed` headings, and the rows under it."""
    for separator in _SEPARATORS:
        for index, (location, headings) in enumerate(_top_rows(text, file, separator)):
            if _find_columns(headings, [[name] for name in needed], location):
                if repeated := [name for name, count in Counter(headings).items() if name and count > 1]:
                    raise InputError(f"the column `{repeated[0]}` is repeated", location)
                return separator, (location, headings), islice(_rows(text, file, separator), index + 1, None)
    next(_rows(text, file, ","), None)  # A first row that cannot be read is the better explanation.
    raise InputError(f"no row has the headings {listed(f'`{name}`' for name in needed)}", Location(file))


def _by_heading(row: Row, headings: list[str]) -> tuple[Location, dict[str, str]]:
    location, cells = row
    pairs = list(zip_longest(headings, cells, fillvalue=""))
    if any(cell and not heading for heading, cell in pairs):
        raise InputError("this row has a cell under no heading", location, "put quotes around text with a separator")
    return location, {heading: cell for heading, cell in pairs if heading}


def _top_rows(text: str, file: str, separator: str) -> list[Row]:
    """The rows that may be the header. With the wrong separator, even a valid table may fail to parse."""
    rows: list[Row] = []
    with suppress(InputError):
        rows.extend(islice(_rows(text, file, separator), _MOST_ROWS_ABOVE_HEADER + 1))
    return rows


def _rows(text: str, file: str, separator: str) -> Iterator[Row]:
    line = 1

    def lines() -> Iterator[str]:
        yield from (match[0] for match in _LINE.finditer(text))
        # Otherwise the CSV reader would take all later rows as the text of one cell.
        if reader.line_num >= line:
            raise InputError("a quotation mark in this row is never closed", Location(file, line), _CLOSE_QUOTES)

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise InputError(f"this row has more than {MAX_COLUMNS:,} cells", Location(file, line))
            if any(cell.strip() for cell in cells) and not cells[0].lower().startswith("sep="):
                yield Location(file, line), [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        message = f"a cell in this row has more than {csv.field_size_limit():,} characters"
        raise InputError(message, Location(file, line), f"shorten it, or {_CLOSE_QUOTES}") from None


def _find_columns(cells: list[str], headings: Sequence[Sequence[str]], location: Location) -> list[int]:
    names = list(map(letters_of, cells))
    found = [next((name for name in accepted if name in names), None) for accepted in headings]
    if not all(found):
        return []
    if repeated := [name for name in found if name and names.count(name) > 1]:
        raise InputError(f"the column `{repeated[0]}` is repeated", location)
    return [names.index(name) for name in found if name]


def _select(rows: Iterator[Row], columns: Collection[int]) -> Iterator[Row]:
    for location, cells in rows:
        yield location, [cells[column] if column < len(cells) else "" for column in columns]
