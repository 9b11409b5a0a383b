"""Builds a run from a log's messages. Pairing calls with results is the same for every format."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

import msgspec

from remit.files.record import Record
from remit.model.run import Agent, Arguments, Call, Event, Outcome, System, User
from remit.readers.results import Clipped, as_text, clip, infer_outcome


def decode_arguments(logged: Any) -> Arguments:
    """Arguments as an object, however often they were encoded, or as text when they do not parse."""
    value = logged
    while isinstance(value, str):
        try:
            value = msgspec.json.decode(value.strip() or "{}")
        except (ValueError, RecursionError):
            break
    if isinstance(value, dict) or logged is None:
        return value  # type: ignore[no-any-return]
    if value is None:
        return {}
    return logged if isinstance(logged, str) else msgspec.json.encode(logged).decode()


class Transcript:
    """The events of one run, as they are read.

    Once the results have filled `result_budget` characters, only both ends of each further one are kept.
    """

    def __init__(self, result_budget: float) -> None:
        self._events: list[Event] = []
        self._calls_by_id: defaultdict[str, list[Call]] = defaultdict(list)
        self._open: defaultdict[str, deque[Call]] = defaultdict(deque)
        self._result_budget = result_budget

    def say(self, speaker: type[System | User | Agent], text: str, line: int) -> None:
        # A user's empty answer is kept, because it ends the turn in which they could have agreed.
        if text or speaker is User:
            self._events.append(speaker(text, line=line))

    def call(self, id: str, tool: str, arguments: Any, line: int) -> Call:
        call = Call(id=id, tool=tool, arguments=decode_arguments(arguments), outcome="unknown", line=line)
        self._events.append(call)
        self._calls_by_id[id].append(call)
        self._open[id].append(call)
        return call

    def result(self, id: str, tool: str | None, result: Any, record: Record, outcome: Outcome | None = None) -> None:
        """Closes the oldest open call with this id, else the oldest of this tool."""
        call = self._take_open(id, tool) or self._call_behind(id, tool, record)
        if self._result_budget < 0 and not isinstance(result, Clipped):
            result = clip(result) or result
        if isinstance(result, Clipped):
            call.outcome, call.result, call.clipped = outcome or result.outcome, result.text, True
        else:
            call.outcome, call.result = outcome or infer_outcome(result), result
            self._result_budget -= len(as_text(result))

    def events(self) -> list[Event]:
        if all(len(calls) == 1 for calls in self._calls_by_id.values()):
            return self._events
        return list(self._without_replays())

    def _take_open(self, id: str, tool: str | None) -> Call | None:
        if id and self._open.get(id):
            return self._open[id].popleft()
        if id in self._calls_by_id and id:
            return None
        for waiting in [self._open[""]] if id else self._open.values():
            for call in waiting:
                if tool in (None, call.tool):
                    waiting.remove(call)
                    return call
        return None

    def _call_behind(self, id: str, tool: str | None, record: Record) -> Call:
        """The call for a result that no open call awaits. It is evidence of one, and must not be lost."""
        if id and id in self._calls_by_id:
            answered = self._calls_by_id[id][-1]
            if tool in (None, answered.tool):
                return answered
        if not tool:
            raise record.error(
                f"this is the result of a call that the log does not hold (id `{id}`)",
                "log the whole conversation, from its first message",
            )
        self.call(id, tool, None, record.line)
        return self._open[id].pop()

    def _without_replays(self) -> Iterator[Event]:
        """Drops a call's second record: the same id, request and result, after the same words of the user.

        Where one id names different calls, ids prove nothing, and every record counts.
        """
        ids_are_unique = all(
            (call.tool, call.arguments) == (calls[0].tool, calls[0].arguments)
            for id, calls in self._calls_by_id.items()
            for call in calls
            if id
        )
        seen: set[tuple[str, str, str]] = set()
        answered: set[tuple[str, str]] = set()
        prompt = ""
        for event in self._events:
            if isinstance(event, User):
                prompt = event.text
            elif isinstance(event, Call) and event.id and ids_are_unique:
                record = (event.id, prompt, event.result_text)
                if record in seen or (event.outcome == "unknown" and record[:2] in answered):
                    continue
                seen.add(record)
                answered.add(record[:2])
            yield event
