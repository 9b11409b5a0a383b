"""Tables as people export them: any common separator, with blank rows or a title above the header."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from remit.errors import InputError
from remit.model.location import Location
from remit.model.wording import listed

_SEPARATORS = ",;\t|"

Row = tuple[Location, list[str]]


def read_columns(text: str, file: str, headings: Sequence[Sequence[str]]) -> list[Row]:
    """The wanted columns of each row. `headings` holds the accepted names of each, best first.

    Without a header that has them all, they are taken to be the table's first columns.
    """
    tables = [list(_rows(text, file, separator)) for separator in _SEPARATORS]
    for rows in tables:
        for index, (location, cells) in enumerate(rows):
            if columns := _find_columns(cells, headings, location):
                return _select(rows[index + 1 :], columns)
    widest = max(tables, key=lambda rows: sum(len(cells) >= len(headings) for _, cells in rows))
    return _select(widest, range(len(headings)))


def read_rows(text: str, file: str, needed: Sequence[str]) -> Iterator[tuple[Location, dict[str, str]]]:
    """Each row's cells by their headings."""
    _, (_, headings), rows = split_at_header(text, file, needed)
    return (_by_heading(row, headings) for row in rows)


def split_at_header(text: str, file: str, needed: Sequence[str]) -> tuple[str, Row, Iterator[Row]]:
    """The separator, the first row that has all the `needed` headings, and the rows under it."""
    for separator in _SEPARATORS:
        rows = _rows(text, file, separator)
        for location, headings in rows:
            if _find_columns(headings, [[name] for name in needed], location):
                if repeated := [name for name in headings if name and headings.count(name) > 1]:
                    raise InputError(f"the column `{repeated[0]}` is repeated", location)
                return separator, (location, headings), rows
    raise InputError(f"no row has the headings {listed(f'`{name}`' for name in needed)}", Location(file))


def _by_heading(row: Row, headings: list[str]) -> tuple[Location, dict[str, str]]:
    location, cells = row
    pairs = list(zip_longest(headings, cells, fillvalue=""))
    if any(cell and not heading for heading, cell in pairs):
        raise InputError("this row has a cell under no heading", location, "put quotes around text with a separator")
    return location, {heading: cell for heading, cell in pairs if heading}


def _rows(text: str, file: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells) and not cells[0].lower().startswith("sep="):
                yield Location(file, line), [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"cannot read this row: {error}", Location(file, line)) from None


def _find_columns(cells: list[str], headings: Sequence[Sequence[str]], location: Location) -> list[int]:
    names = [re.sub(r"[\W_]", "", cell.casefold()) for cell in cells]
    found = [next((name for name in accepted if name in names), None) for accepted in headings]
    if not all(found):
        return []
    if repeated := [name for name in found if name and names.count(name) > 1]:
        raise InputError(f"the column `{repeated[0]}` is repeated", location)
    return [names.index(name) for name in found if name]


def _select(rows: list[Row], columns: Collection[int]) -> list[Row]:
    return [
        (location, [cells[column] if column < len(cells) else "" for column in columns]) for location, cells in rows
    ]
