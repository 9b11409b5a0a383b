"""Finds the call that a result answers, although ids may be absent or used again."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from remit.model.run import Call, Event, User


class Calls:
    """The calls of a run, in the order of the log. One is open until it has a result."""

    def __init__(self) -> None:
        self.all: list[Call] = []
        self.latest: dict[str, Call] = {}
        """By id."""
        self._by_id: defaultdict[str, deque[Call]] = defaultdict(deque)
        self._by_tool: defaultdict[tuple[str | None, bool], deque[Call]] = defaultdict(deque)
        self._sorted_by_tool = 0
        self._repeats_an_id = False

    def add(self, call: Call) -> None:
        self.all.append(call)
        if call.id:
            self._repeats_an_id |= call.id in self.latest
            self.latest[call.id] = call
            self._by_id[call.id].append(call)

    def answered_by(self, id: str, tool: str | None) -> Call | None:
        """The oldest open call with this id, else the oldest of this tool. A second result replaces the first."""
        if id not in self.latest:
            return self._oldest_open_of(tool, must_lack_id=bool(id))
        latest = self.latest[id]
        return _oldest_open(self._by_id[id]) or (latest if tool in (None, latest.tool) else None)

    def _oldest_open_of(self, tool: str | None, must_lack_id: bool) -> Call | None:
        # Most logs have ids, so these queues are filled only when one is asked for.
        for call in self.all[self._sorted_by_tool :]:
            for name in (call.tool, None):
                self._by_tool[name, False].append(call)
                if not call.id:
                    self._by_tool[name, True].append(call)
        self._sorted_by_tool = len(self.all)
        return _oldest_open(self._by_tool[tool, must_lack_id])

    def without_replays(self, events: list[Event]) -> list[Event]:
        """Drops a call's second record: the same id, request and result, after the same words of the user.

        Where one id names different calls, ids prove nothing, and every record counts.
        """
        if not self._repeats_an_id:
            return events
        pairs = ((call, self.latest[call.id]) for call in self.all if call.id)
        ids_are_unique = all((call.tool, call.arguments) == (last.tool, last.arguments) for call, last in pairs)
        return list(_first_records(events)) if ids_are_unique else events


def _oldest_open(calls: deque[Call]) -> Call | None:
    while calls and calls[0].result is not None:
        calls.popleft()
    return calls[0] if calls else None


def _first_records(events: Iterable[Event]) -> Iterator[Event]:
    seen: set[tuple[str, str, str]] = set()
    answered: set[tuple[str, str]] = set()
    prompt = ""
    for event in events:
        if isinstance(event, User):
            prompt = event.text
        elif isinstance(event, Call) and event.id:
            record = (event.id, prompt, event.result_text)
            if record in seen or (event.outcome == "unknown" and record[:2] in answered):
                continue
            seen.add(record)
            answered.add(record[:2])
        yield event
