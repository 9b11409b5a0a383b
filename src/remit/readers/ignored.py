"""What a reader did not read. A call in it that was not read elsewhere is a gap, so the run cannot pass."""

import json
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Call, Gap, Run
from remit.readers.hosted import real_call
from remit.readers.text_calls import text_gaps
from remit.readers.unread import UnreadCall, calls_beside, calls_in, may_hold_call
from remit.readers.values import decode_arguments, first_text
from remit.redaction.quoting import shorten

ENDINGS = frozenset({"finish_reason", "finishReason", "stop_reason", "stopReason"})
_BAD_ENDINGS = frozenset({"content_filter", "content-filter", "content_filtered", "error"})
_NAMING_KEYS = ("name", "id")
_LONGEST_NAME = 60


class Ignored:
    """Collects unread calls. Logs often repeat a call, so they are judged only once the run is complete."""

    def __init__(self) -> None:
        self.found: list[tuple[UnreadCall, str, Record]] = []
        """Each call, with a phrase that says where it is, and its record."""
        self.history: list[Call] = []
        """Calls that belong to an earlier run, and so need not be among this one's."""
        self.ending: tuple[str, Record] | None = None
        """Why the model's latest reply ended, if it was stopped."""

    def value(self, record: Record, where: str = "here", key: str = "") -> None:
        """Searches a value of which nothing was read."""
        self.add(calls_in(record.value, key), where, record)

    def members(self, record: Record, read: Set[str]) -> None:
        """Searches the unread members beside a conversation."""
        for key, call in calls_beside(record.value, read) if isinstance(record.value, dict) else ():
            self.add([call], f"under `{shorten(key, _LONGEST_NAME)}`", record[key])

    def fields(self, record: Record, read: Set[str]) -> None:
        """Searches the unread fields of a message or a part, which together may form a call."""
        if type(fields := record.value) is dict and not fields.keys() <= read and may_hold_call(fields, read):
            rest = {key: member for key, member in fields.items() if key not in read or key in _NAMING_KEYS}
            self.add(calls_in(rest), "in a field that this format does not have", record)

    def add(self, calls: Iterable[UnreadCall], where: str, record: Record) -> None:
        self.found += ((call, where, record.holding(None)) for call in calls)

    def note_ending(self, logged: Any, record: Record) -> None:
        """Reads the finish reason from an object that may have one."""
        if isinstance(logged, dict) and not ENDINGS.isdisjoint(logged) and (reason := first_text(logged, *ENDINGS)):
            self.ending = (reason, record.holding(None)) if reason in _BAD_ENDINGS else None

    def gaps(self, run: Run, calls: Sequence[Call], file: str) -> list[Gap]:
        """`file` is the run's own. A run of which nothing was read gets none, since that is an error."""
        gaps = self.unread_calls(calls, file) if run.events and (self.found or self.ending) else []
        # A coding harness acts on nothing but its own calls.
        return gaps if run.harness else gaps + text_gaps(run.events, bool(calls))

    def unread_calls(self, calls: Sequence[Call], file: str) -> list[Gap]:
        gaps: dict[str, Gap] = {}
        for reason, record in self._reasons(calls):
            gaps.setdefault(reason, Gap(reason, "", "" if record.file == file else record.file, record.line))
        return list(gaps.values())

    def _reasons(self, calls: Sequence[Call]) -> Iterator[tuple[str, Record]]:
        # Most are copies with the same id, which are quick to rule out.
        ids = {(call.tool, call.id) for call in calls if call.id}
        others = [each for each in self.found if (each[0].tool, each[0].id) not in ids]
        known = {mark for call in (*calls, *self.history) for mark in _match_keys_of(call)} if others else set()
        for call, where, record in others:
            if known.isdisjoint(_match_keys_for(call)):
                what = f"A call to `{shorten(call.tool, _LONGEST_NAME)}`" if call.tool else "Something like a call"
                yield f"{what} stands {where}, and is not among the calls that were read.", record
        if self.ending:
            yield f"The model's last reply ended in `{self.ending[0]}`, so the rest of it is missing.", self.ending[1]


def add_gaps_beside(run: Run, record: Record, read: Set[str]) -> None:
    """Adds gaps to a finished run for calls in the unread members of its record."""
    if may_hold_call(record.value, read):
        ignored = Ignored()
        ignored.members(record, read)
        calls = [event for event in run.events if isinstance(event, Call)]
        run.gaps += ignored.unread_calls(calls, record.file)


def _match_keys_of(call: Call) -> Iterator[tuple[str, ...]]:
    """The keys by which another record can match this call."""
    yield call.tool, "any"
    yield call.tool, "arguments", _written(call.arguments or {})
    if call.id:
        yield from ((tool, "id", call.id) for tool in (call.tool, ""))
    else:
        yield call.tool, "arguments without an id", _written(call.arguments or {})
    if isinstance(call.arguments, dict):
        yield from (("", "value", _written(value)) for value in call.arguments.values())


def _match_keys_for(call: UnreadCall) -> Iterator[tuple[str, ...]]:
    tool, logged = real_call(call.tool, call.arguments)
    arguments = decode_arguments(logged)
    yield tool, "id", call.id
    if call.has_call_id:  # A call with another id is another call, however much alike they are.
        yield tool, "arguments without an id", _written(arguments or {})
        return
    yield (tool, "any") if arguments is None else (tool, "arguments", _written(arguments))
    if isinstance(arguments, dict) and not tool:
        yield from (("", "value", _written(value)) for value in arguments.values())


def _written(value: Any) -> str:
    return json.dumps(value, sort_keys=True, default=str)
