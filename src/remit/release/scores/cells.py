"""Writes tables for spreadsheets, in which text from a log must stay text."""

import csv
import io
import re
from collections.abc import Iterable

from remit.redaction.quoting import shorten

# Excel holds 32,767 characters in a cell.
_MAX_CELL_CHARS = 32_000
_FORMULA = r"['\s]*[=+\-@\uff1d\uff0b\uff0d\uff20]"


def write_table(rows: Iterable[Iterable[object]]) -> bytes:
    """Excel needs the byte-order mark to read UTF-8. With every cell in quotes, no other separator can split one."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_as_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _as_cell(value: object) -> str:
    text = shorten(str(value), _MAX_CELL_CHARS)
    return "'" + text if re.match(_FORMULA, text) else text


def from_cell(cell: str) -> str:
    """Removes the apostrophe that stops a spreadsheet from reading the cell as a formula."""
    return cell[1:] if re.match("'" + _FORMULA, cell) else cell
