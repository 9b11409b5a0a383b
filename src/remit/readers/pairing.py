"""Finds the call that a result answers, although ids may be absent or used again."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from remit.core.run import Call, Event, User


class CallIndex:
    """The calls of a run, in the order of the log. One is open until it has a result."""

    def __init__(self) -> None:
        self.all: list[Call] = []
        self.latest: dict[str, Call] = {}
        """By id."""
        self._sharing_an_id: dict[str, deque[Call]] = {}
        self._by_tool: defaultdict[tuple[str | None, bool], deque[Call]] = defaultdict(deque)
        self._sorted_by_tool = 0

    def add(self, call: Call) -> None:
        self.all.append(call)
        if earlier := self.latest.get(call.id):
            self._sharing_an_id.setdefault(call.id, deque([earlier])).append(call)
        if call.id:
            self.latest[call.id] = call

    def answered_by(self, id: str, tool: str | None) -> Call | None:
        """The oldest open call with this id, else the oldest of this tool. A second result replaces the first."""
        latest = self.latest.get(id)
        if latest is None:
            return self._oldest_open_of(tool, must_lack_id=bool(id))
        if id in self._sharing_an_id and (oldest := _oldest_open(self._sharing_an_id[id])):
            return oldest
        return latest if latest.result is None or tool in (None, latest.tool) else None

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
        if not self._sharing_an_id:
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
