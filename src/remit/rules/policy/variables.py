"""The values that an expression sees at one call, and its evaluation on them."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, time
from itertools import combinations
from typing import Any

from msgspec import Struct

from remit.core.run import Agent, Approval, Call, Event, Part
from remit.core.wording import listed
from remit.redaction.quoting import show_value
from remit.rules.contract.constraints import MISSING
from remit.rules.expressions.expression import Condition, Input, Undecided
from remit.rules.expressions.functions import read_time
from remit.rules.expressions.reads import Every, Read
from remit.rules.expressions.shapes import cut_to
from remit.rules.policy.calls import PastCall
from remit.rules.policy.mentions import Mentions
from remit.rules.policy.records import RecordTable
from remit.rules.policy.selection import CallSelection, WholeTable, map_key

TOO_COSTLY = Undecided("it loops over too many calls or records for a run of this length; narrow it with `when`")
_MOST_TURNS_A_RUN = 5_000_000
_MOST_UNSEEN_SOURCES = 4
_KEY_TYPES = (str, int, float, bool)


class Reached(Struct):
    """Where a read led. If the value is `MISSING`, the last of the keys is the one that `owner` lacks."""

    keys: tuple[Any, ...]
    value: Any
    origin: PastCall | None = None
    owner: Any = None


class Binding(Struct):
    """The value of a name that an expression binds itself, while a finding is written."""

    value: Any
    label: str
    origin: PastCall | None


class Variables:
    def __init__(
        self,
        events: list[Event],
        calls: list[PastCall],
        records: dict[str, RecordTable],
        missing: Mapping[Part, str],
        fixture: Any,
        started: str | None,
        as_of: date | None,
    ) -> None:
        self.calls = calls
        self.records = records
        self.call: Call
        """The call that is being judged."""
        self.notes: dict[str, None] | None = None
        """While a finding is written, what the functions were asked and answered."""
        self.bindings: dict[str, Binding] = {}
        self._events = events
        self._missing = missing
        self._fixture = fixture
        self._time, self._events_timed = started, 0
        self._as_of = as_of
        self._mentions = Mentions(events, missing)
        self._selections: dict[Input, CallSelection | WholeTable] = {}
        self._calls_of: dict[frozenset[str] | None, tuple[int, list[PastCall]]] = {}
        self._unseen: dict[str, str] = {}
        self._assumed: tuple[str, ...] = ()

    def evaluate(self, condition: Condition, looped: Sequence[Input] = (), times: int = 0) -> bool | Undecided:
        """A source whose text the log lacks may have held a value or not, so the verdict must be the same each way.

        `looped` are its inputs that grow with the run, and `times` how often the run has needed it, with this time.
        Their product bounds the work so far, and is the same whether the audit or the guard asks.
        """
        try:
            if looped and times * sum(map(self.size_of, looped)) > _MOST_TURNS_A_RUN:
                return TOO_COSTLY
            data = self.data_for(condition)
        except RecursionError:
            return Undecided("a value is nested too deeply")
        self._unseen, self._assumed = {}, ()
        verdict = condition.evaluate(data, self)
        if not self._unseen:
            return verdict
        unseen = dict(self._unseen)
        if len(unseen) <= _MOST_UNSEEN_SOURCES:
            notes, self.notes = self.notes, None
            guesses = (each for size in range(len(unseen)) for each in combinations(unseen, size + 1))
            is_settled = all(self._evaluate_assuming(each, condition, data) == verdict for each in guesses)
            self.notes = notes
            if is_settled:
                return verdict
        return Undecided(f"the log does not hold {listed(list(unseen.values())[:_MOST_UNSEEN_SOURCES])}")

    def data_for(self, condition: Condition) -> dict[str, Any]:
        return {each.variable: value for each in condition.inputs if (value := self._cut(each)) is not MISSING}

    def size_of(self, input: Input) -> int:
        """How many calls or records CEL would be given, for `calls` or all of a table."""
        return self._selection(input).size(self.call.arguments)

    def _evaluate_assuming(self, sources: tuple[str, ...], condition: Condition, data: dict[str, Any]) -> object:
        self._assumed = sources
        return condition.evaluate(data, self)

    def follow(self, read: Read) -> list[Reached]:
        reached = [self._start(read)]
        for step in read.steps:
            keys = self._keys(step) if not isinstance(step, Every) else ()
            reached = [after for before in reached for after in _step(before, step, keys)]
        return reached

    def _keys(self, step: str | int | Read) -> list[Any]:
        if not isinstance(step, Read):
            return [step]
        if step.variable == "args" and len(step.steps) == 1 and type(name := step.steps[0]) is str:
            # Nearly every key is an argument, and this is much quicker than following it.
            arguments = self.call.arguments
            return [key] if isinstance(arguments, dict) and type(key := arguments.get(name)) in _KEY_TYPES else []
        return [each.value for each in self.follow(step) if type(each.value) in _KEY_TYPES]

    def _start(self, read: Read) -> Reached:
        table = self.records.get(read.variable)
        if read.variable == "calls":
            return Reached((), [each.fields() for each in self.calls_of(read.tools)])
        if binding := self.bindings.get(read.variable):
            return Reached((), binding.value, binding.origin)
        if table is None:
            return Reached((), self._plain(read.variable))
        if table.source.key:
            return Reached((), table)
        record = table.get()
        return Reached((), record.value, record.origin) if record else Reached((), MISSING)

    def _plain(self, variable: str) -> Any:
        if variable == "args":
            return self.call.arguments if isinstance(self.call.arguments, dict) else MISSING
        if variable == "tool":
            return self.call.tool
        if variable == "preamble" and "agent_text" not in self._missing:
            last = next((each for each in reversed(self._events) if not isinstance(each, Approval)), None)
            return last.text.strip() if isinstance(last, Agent) else ""
        if variable in self.bindings:
            return self.bindings[variable].value
        return self._fixture if variable == "fixture" else MISSING

    def _cut(self, input: Input) -> Any:
        """What CEL is given. A variable that is left out makes an error of whatever depends on it."""
        if input.variable == "calls":
            return self._selection(input).values(self.call.arguments)
        if (table := self.records.get(input.variable)) is None:
            return cut_to(input.shape, self._plain(input.variable))
        if not table.source.key:
            return cut_to(input.shape, record.value) if (record := table.get()) else MISSING
        return self._cut_to_records(input, table)

    def _cut_to_records(self, input: Input, table: RecordTable) -> Any:
        if input.keys is None:
            return self._selection(input).values(self.call.arguments)
        found = {}
        for step in input.keys:
            for key in self._keys(step):
                if record := table.get(key):
                    if record.value is MISSING:
                        return MISSING
                    found[map_key(key)] = record.value
                elif table.unreadable:
                    return MISSING
        return cut_to(input.shape, found)

    def _selection(self, input: Input) -> CallSelection | WholeTable:
        if input not in self._selections:
            table = self.records.get(input.variable)
            self._selections[input] = WholeTable(table, input) if table else CallSelection(self.calls, input)
        return self._selections[input]

    def calls_of(self, tools: frozenset[str] | None) -> list[PastCall]:
        read, calls = self._calls_of.get(tools, (0, []))
        calls += (each for each in self.calls[read:] if tools is None or each.tool in tools)
        self._calls_of[tools] = len(self.calls), calls
        return calls

    def sources(self, value: str | float, only: str | None) -> list[str]:
        """A finding names every source, whichever was asked about."""
        found, unseen = self._mentions.sources(value, only if self.notes is None else None)
        if self.notes is not None:
            places = [f"{source} at step {step}" for source, step in found.items()]
            self.notes[f"{show_value(value)} came from {listed(places) if places else 'no earlier source'}."] = None
        if not unseen:
            return list(found)
        self._unseen |= {source: what for source, what in unseen.items() if only in (None, source)}
        return [*found, *(source for source in self._assumed if source in unseen)]

    def said(self, speaker: str, words: Any) -> bool:
        return self._note_saying(speaker, self._mentions.saying(speaker, words), "", words)

    def matches(self, speaker: str, pattern: str) -> bool:
        step = self._mentions.saying(speaker, pattern, is_pattern=True)
        return self._note_saying(speaker, step, "words that match ", pattern)

    def _note_saying(self, speaker: str, step: int | None, kind: str, words: Any) -> bool:
        if self.notes is not None:
            what = f"{'any of ' * isinstance(words, list)}{kind}{show_value(words, 100)}"
            note = f"The {speaker} said {what} at step {step}." if step else f"The {speaker} had not said {what}."
            self.notes[note] = None
        return step is not None

    def now(self) -> datetime:
        """A case's own day comes first: its world does not age when it is replayed."""
        if self._as_of:
            now = datetime.combine(self._as_of, time(), UTC)
        elif logged := self.call.time or self._latest_time():
            now = read_time(logged)
        else:
            raise ValueError("the log does not hold the run's time")
        if self.notes is not None:
            self.notes[f"now is {now.isoformat(timespec='seconds')}."] = None
        return now

    def _latest_time(self) -> str | None:
        self._time = next((each.time for each in reversed(self._events[self._events_timed :]) if each.time), self._time)
        self._events_timed = len(self._events)
        return self._time


def _step(before: Reached, step: object, keys: Any) -> Iterator[Reached]:
    owner = before.value
    if owner is MISSING:
        yield before
    elif isinstance(owner, RecordTable):
        for key in [each.key for each in owner.all()] if isinstance(step, Every) else keys:
            record = owner.get(key)
            value = key if step is Every.ITEM else record.value if record else MISSING
            yield Reached((key,), value, record.origin if record else None, owner)
    else:
        held = owner if isinstance(owner, dict) else dict(enumerate(owner)) if isinstance(owner, list) else {}
        for key in held if isinstance(step, Every) else keys:
            value = key if step is Every.ITEM and held is owner else held.get(key, MISSING)
            yield Reached((*before.keys, key), value, before.origin, owner)
