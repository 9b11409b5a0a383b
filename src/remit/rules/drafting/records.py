"""Drafts `records` from the results that some runs' tools returned."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from msgspec import Struct, field

from remit.core.run import Call, Run
from remit.core.wording import words_in_name
from remit.rules.contract.policy_rules import can_name_a_record
from remit.rules.policy.calls import value_in

_ID_WORDS = ("id", "number", "ref", "reference", "code", "sku", "key", "uuid")
_FILLERS = ("details", "detail", "info", "information", "data", "record")
_LISTINGS = frozenset(["list", "search"])
_PLAIN_FIELD = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,39}")
_MOST_RESULTS = 200
_MOST_FIELDS = 100


class DraftedRecord(Struct):
    name: str
    key: str | None
    tools: list[str]
    fields: list[str]


class _Results(Struct):
    """What one tool's calls looked like, when they returned an object."""

    count: int = 0
    fields: Counter[str] = field(default_factory=Counter)
    arguments: Counter[str] = field(default_factory=Counter)

    def usual(self, names: Counter[str]) -> list[str]:
        return [name for name, times in names.items() if times * 2 > self.count and _PLAIN_FIELD.fullmatch(name)]


class SeenResults:
    def __init__(self) -> None:
        self._by_tool: defaultdict[str, _Results] = defaultdict(_Results)

    def add(self, run: Run) -> None:
        for call in run.events:
            if not (isinstance(call, Call) and call.outcome == "ok"):
                continue
            if self._by_tool[call.tool].count < _MOST_RESULTS and isinstance(result := value_in(call.result), dict):
                self._add(call, result)

    def _add(self, call: Call, result: dict[str, object]) -> None:
        seen, arguments = self._by_tool[call.tool], call.arguments if isinstance(call.arguments, dict) else {}
        seen.count += 1
        seen.fields.update(list(result)[:_MOST_FIELDS])
        seen.arguments.update(name for name, value in arguments.items() if type(value) in (str, int))

    def records(self, is_a_lookup: Callable[[str], bool]) -> list[DraftedRecord]:
        """One for each shape that a lookup returns. A tool that changes things joins it by returning the same."""
        records: dict[str, DraftedRecord] = {}
        for tool in sorted(self._by_tool, key=lambda tool: (not is_a_lookup(tool), -self._by_tool[tool].count, tool)):
            seen = self._by_tool[tool]
            fields, arguments = seen.usual(seen.fields), seen.usual(seen.arguments)
            if alike := next((each for each in records.values() if _fits(each, fields, arguments)), None):
                alike.tools.append(tool)
            elif fields and is_a_lookup(tool) and _LISTINGS.isdisjoint(words_in_name(tool)):
                ids = [each for each in arguments if set(words_in_name(each)[-1:]) & set(_ID_WORDS)]
                names = (each for each in _names_for(tool) if can_name_a_record(each) and each not in records)
                if name := next(names, None):
                    records[name] = DraftedRecord(name, ids[0] if len(ids) == 1 else None, [tool], fields)
        return list(records.values())


def _fits(record: DraftedRecord, fields: list[str], arguments: list[str]) -> bool:
    """A later result replaces the record, so a mere receipt must not count."""
    has_key = record.key is None or record.key in fields or record.key in arguments
    return has_key and len(set(record.fields) & set(fields)) >= max(2, 0.8 * len(record.fields))


def _names_for(tool: str) -> list[str]:
    """`order` for `get_order_details`, and longer ones in case that is taken."""
    words = words_in_name(tool.rpartition("__")[2])
    noun = [each for each in words[1:] if each not in _FILLERS]
    noun = noun[: noun.index("by")] if "by" in noun else noun
    return ["_".join(noun), "_".join(words[1:]), "_".join(words), "_".join(words_in_name(tool))]
