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
    """Whether a call failed is the costly question, so it is asked only of the records that a rule looks up."""

    def __init__(self, name: str, source: RecordSource, calls: list[PastCall]) -> None:
        """`calls` grow with the run."""
        self.name = name
        self.source = source
        self.unreadable: PastCall | None = None
        """A call that may have returned records whose keys the log does not show."""
        self.failures: dict[str, PastCall] = {}
        """The latest call that failed, by the key that it asked for."""
        self._calls = calls
        self._read = 0
        self._returned: dict[str, list[SeenRecord]] = {}
        self._keys: list[str] = []

    def get(self, key: Any = "") -> SeenRecord | None:
        if self._read < len(self._calls):
            self._read_calls()
        returned = self._returned.get(key := key_of(key))
        while returned and returned[-1].origin.ending in ("error", "refused"):
            self.failures[key] = returned.pop().origin
        if not returned:
            return None
        record = returned[-1]
        if record.origin.ending == "unknown":
            return SeenRecord(record.key, MISSING, record.origin)
        if record.origin.ending == "negative" and isinstance(record.value, dict):
            # A check that said no replaces an earlier yes, but what else it returned proves nothing.
            answers = {name: item for name, item in record.value.items() if isinstance(item, bool)}
            return SeenRecord(record.key, answers, record.origin)
        return record

    def keys_returned(self) -> list[str]:
        """A key for each time that a call returned its record."""
        self._read_calls()
        return self._keys

    def all(self) -> list[SeenRecord]:
        self._read_calls()
        return [record for key in self._returned if (record := self.get(key))]

    def _read_calls(self) -> None:
        for past in self._calls[self._read :]:
            if self.name in past.rules.records:
                for key, value in self._records_in(past):
                    self._keys.append(text := key_of(key))
                    self._returned.setdefault(text, []).append(SeenRecord(key, value, past))
        self._read = len(self._calls)

    def _records_in(self, past: PastCall) -> list[tuple[Any, Any]]:
        name, value = self.source.key, past.result
        if self.source.at and value is not MISSING:
            values = values_at(value, self.source.at)
            value = values[0] if len(values) == 1 else values
        if name is None:
            return [("", value)]
        if isinstance(value, dict) and _is_key(key := look_up(value, name)):
            return [(key, value)]
        items = list(value.values()) if self.source.at and isinstance(value, dict) else value
        if listed := [(key, each) for each in _objects_in(items) if _is_key(key := look_up(each, name))]:
            return listed
        if _is_key(key := look_up(past.args, name)):
            return [(key, value)]
        if (value is MISSING or past.args is MISSING) and past.ending not in ("error", "refused"):
            self.unreadable = past
        return []


def _is_key(value: Any) -> bool:
    return type(value) in (str, int, float)


def _objects_in(items: Any) -> Iterator[dict[str, Any]]:
    for item in items if isinstance(items, list) else ():
        yield from (item,) if isinstance(item, dict) else _objects_in(item)
