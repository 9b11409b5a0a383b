"""The calls and records that an expression loops over, kept ready so that no evaluation walks the run."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from remit.rules.contract.constraints import MISSING
from remit.rules.expressions.expression import Input
from remit.rules.expressions.shapes import cut_to
from remit.rules.policy.calls import PastCall
from remit.rules.policy.records import RecordTable


class CallSelection:
    def __init__(self, calls: list[PastCall], input: Input) -> None:
        """`calls` grow with the run."""
        self._calls = calls
        self._input = input
        self._read = 0
        self._cut: list[Any] = []
        self._positions: defaultdict[str | float | None, list[int]] = defaultdict(list)
        """By the value that is joined on. Those under `None` may match any."""

    def size(self, arguments: Any) -> int:
        groups = self._groups(arguments)
        return sum(map(len, groups)) if groups else len(self._cut)

    def values(self, arguments: Any) -> list[Any]:
        """In their order, and cut to what is read of them."""
        groups = self._groups(arguments)
        return [self._cut[position] for position in sorted(groups[0] + groups[1])] if groups else self._cut

    def _groups(self, arguments: Any) -> tuple[list[int], list[int]] | None:
        self._read_calls()
        join = self._input.join
        if join is None or (key := _key_at(arguments, join.in_arguments)) is None:
            return None
        return self._positions[key], self._positions[None]

    def _read_calls(self) -> None:
        tools, join = self._input.tools, self._input.join
        shape = self._input.shape and self._input.shape.others
        for past in self._calls[self._read :]:
            if tools is None or past.tool in tools:
                cut = cut_to(shape, past.fields(shape.fields) if shape else past.fields())
                if join:
                    self._positions[_key_at(cut, join.in_call)].append(len(self._cut))
                self._cut.append(cut)
        self._read = len(self._calls)


class WholeTable:
    def __init__(self, table: RecordTable, input: Input) -> None:
        self._table = table
        self._shape = input.shape
        self._read = 0
        self._cut: dict[Any, Any] = {}
        self._keys: dict[str, Any] = {}
        """As CEL has each. The same record may come back under 7 and under "7"."""
        self._unlogged: set[str] = set()

    def size(self, _arguments: Any) -> int:
        self._read_records()
        return len(self._cut)

    def values(self, _arguments: Any) -> Any:
        self._read_records()
        return MISSING if self._unlogged or self._table.unreadable else self._cut

    def _read_records(self) -> None:
        returned = self._table.keys_returned()
        for text in returned[self._read :]:
            self._unlogged.discard(text)
            if (record := self._table.get(text)) and record.value is MISSING:
                self._unlogged.add(text)
            elif record:
                [(key, value)] = cut_to(self._shape, {map_key(record.key): record.value}).items()
                if self._keys.get(text, key) != key:
                    del self._cut[self._keys[text]]
                self._keys[text], self._cut[key] = key, value
        self._read = len(returned)


def map_key(key: Any) -> Any:
    """A map of CEL has no decimal keys."""
    return int(key) if type(key) is float and key.is_integer() else key


def _key_at(value: Any, fields: Sequence[str]) -> str | float | None:
    """Equal wherever CEL finds two values equal. `None` unless there is text or a number."""
    for name in fields:
        value = value.get(name) if isinstance(value, dict) else None
    if type(value) in (str, int, float):
        value = cut_to(None, value)
        return value if isinstance(value, str) else float(value)
    return None
