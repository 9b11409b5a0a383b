"""Edits cases in a spreadsheet. A field that has no column gets one, at the right."""

import json
import re
from collections.abc import Iterator
from typing import Any

from remit.core.files.tables import split_at_header
from remit.release.curation.editing.spans import Splice
from remit.release.curation.editing.trees import Data
from remit.rules.cases.sheets import keys_in_heading

Keys = tuple[str, ...]

_LINE_BREAK = re.compile(r"\r\n|[\r\n]")
_NAME = re.compile(r"\w[\w-]*")
_TYPED = (("tools",), ("expected", "state"))
_FORMULA_OR_JSON = ("=", "+", "-", "@", "{", "[")


class SheetEditor:
    def __init__(self, text: str, file: str) -> None:
        self._text = text
        self._separator, (header, headings), rows = split_at_header(text, file, ["id", "request"])
        starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text))]
        self._header = starts[header.line - 1]
        self._rows = [starts[location.line - 1] for location, _ in rows]
        self._columns = [tuple(keys_in_heading(heading)) for heading in headings]
        self._cell = re.compile(rf'(?: *"(?:[^"]++|"")*+")?[^{re.escape(self._separator)}\r\n]*')

    def splices(self, changes: list[tuple[Data, Data]], added: list[Data]) -> Iterator[Splice]:
        known = len(self._columns)
        rows = [dict(enumerate(self._cells_at(start))) for start in self._rows]
        new_rows: list[dict[int, str]] = [{} for _ in added]
        for cells, (old, new) in zip([*rows, *new_rows], [*changes, *(({}, data) for data in added)], strict=True):
            self._change(cells, (), old, new)
        headings = [*self._cells_at(self._header), *(self._quoted(".".join(keys)) for keys in self._columns[known:])]
        yield from self._rewrite(self._header, dict(enumerate(headings)))
        for start, cells, (old, new) in zip(self._rows, rows, changes, strict=True):
            if old != new or len(self._columns) > known:
                yield from self._rewrite(start, cells)
        if new_rows:
            lines = "".join(self._separator.join(self._filled(cells)) + "\n" for cells in new_rows)
            yield Splice(len(self._text), len(self._text), lines if self._text.endswith("\n") else "\n" + lines)

    def _change(self, cells: dict[int, str], parent: Keys, old: Data, new: Data) -> None:
        for name, value in new.items():
            keys, before = (*parent, name), old.get(name)
            if value == before:
                continue
            before = before if isinstance(before, dict) else {}
            if self._can_spread(cells, keys, value) and value.keys() >= before.keys():
                self._change(cells, keys, before, value)
                continue
            if keys not in self._columns:
                self._columns.append(keys)
            cells.update((index, "") for index, column in enumerate(self._columns) if column[: len(keys)] == keys)
            cells[self._columns.index(keys)] = self._quoted(_as_cell(value, keys))

    def _can_spread(self, cells: dict[int, str], keys: Keys, value: Any) -> bool:
        """Whether a mapping gets a column per key instead of one JSON cell. Some need JSON to keep types."""
        is_one_cell = keys in self._columns and cells.get(self._columns.index(keys), "").strip(' "')
        return isinstance(value, dict) and not is_one_cell and keys not in _TYPED and all(map(_NAME.fullmatch, value))

    def _rewrite(self, start: int, cells: dict[int, str]) -> Iterator[Splice]:
        """Replaces only the cells that differ, so that the others keep their quotes and line breaks."""
        old, new = self._cells_at(start), self._filled(cells)
        for before, after in zip(old, new, strict=False):
            if before != after:
                yield Splice(start, start + len(before), after)
            start += len(before) + 1
        yield Splice(start - 1, start - 1, "".join(self._separator + cell for cell in new[len(old) :]))

    def _cells_at(self, position: int) -> list[str]:
        cells = []
        while match := self._cell.match(self._text, position):
            cells.append(match[0])
            if not self._text.startswith(self._separator, match.end()):
                break
            position = match.end() + 1
        return cells

    def _filled(self, cells: dict[int, str]) -> list[str]:
        return [cells.get(index, "") for index in range(len(self._columns))]

    def _quoted(self, text: str) -> str:
        return '"' + text.replace('"', '""') + '"' if re.search(r'["\r\n,;\t|]', text) else text


def _as_cell(value: Any, keys: Keys) -> str:
    if (
        keys == ("request",)
        and isinstance(value, str)
        and (value.lstrip().startswith(_FORMULA_OR_JSON) or "\n" in value)
    ):
        value = [value]  # A list of one turn means the same, and no spreadsheet takes it for a formula.
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
