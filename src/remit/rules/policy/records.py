"""The records of one kind that the agent has seen."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from remit.rules.contract.constraints import MISSING, look_up, values_at
from remit.rules.contract.policy_rules import RecordSource
from remit.rules.policy.calls import PastCall, key_of


class SeenRecord(Struct, gc=False):
    key: Any
    value: Any
    """`MISSING` if the log does not show how its call ended."""
    origin: PastCall


class RecordTable:
    def __init__(self, name: str, source: RecordSource, calls: list[PastCall]) -> None:
        """`calls` grow with the run."""
        self.name = name
        self.source = source
        self.unreadable: PastCall | None = None
        """A call that may have returned records whose keys the log does not show."""
        self.last_failure: PastCall | None = None
        self._calls = calls
        self._read = 0
        self._records: dict[str, SeenRecord] = {}

    def get(self, key: Any = "") -> SeenRecord | None:
        return self.all().get(key_of(key))

    def all(self) -> dict[str, SeenRecord]:
        while self._read < len(self._calls):
            if self.name in (past := self._calls[self._read]).rules.records:
                self._add(past)
            self._read += 1
        return self._records

    def _add(self, past: PastCall) -> None:
        if past.ending in ("error", "refused"):
            self.last_failure = past
            return
        value = MISSING if past.ending == "unknown" else past.result
        if self.source.at and value is not MISSING:
            values = values_at(value, self.source.at)
            value = values[0] if len(values) == 1 else values
        for key, each in self._keyed(value, past):
            # A check that said no replaces an earlier yes, but what else it returned proves nothing.
            if past.ending == "negative" and isinstance(each, dict):
                each = {name: item for name, item in each.items() if isinstance(item, bool)}
            self._records[key_of(key)] = SeenRecord(key, each, past)

    def _keyed(self, value: Any, past: PastCall) -> list[tuple[Any, Any]]:
        name = self.source.key
        if name is None:
            return [("", value)]
        if _is_key(key := look_up(value, name) if isinstance(value, dict) else MISSING):
            return [(key, value)]
        items = list(value.values()) if self.source.at and isinstance(value, dict) else value
        if listed := [(key, each) for each in _objects_in(items) if _is_key(key := look_up(each, name))]:
            return listed
        if _is_key(key := look_up(past.args, name)):
            return [(key, value)]
        if value is MISSING or past.args is MISSING:
            self.unreadable = past
        return []


def _is_key(value: Any) -> bool:
    return type(value) in (str, int, float)


def _objects_in(items: Any) -> Iterator[dict[str, Any]]:
    for item in items if isinstance(items, list) else ():
        yield from (item,) if isinstance(item, dict) else _objects_in(item)
