"""Joins the traces of one conversation. Most applications start a new trace at each turn, and after each pause."""

from collections.abc import Iterable, Iterator

from remit.core.errors import InputError
from remit.core.run import User
from remit.readers.reader import Reading
from remit.readers.traces.payloads import InputReader
from remit.readers.traces.trace import Trace

MOST_OPEN_SESSIONS = 200


def join_turns(traces: Iterable[Trace], reading: Reading) -> Iterator[Trace]:
    sessions: dict[str, list[Trace]] = {}
    for trace in traces:
        if not (trace.session and trace.nodes):
            yield trace
            continue
        turns = sessions.pop(trace.session, [])
        if turns and not _continues(trace, turns[-1], reading):
            yield _joined(turns)
            turns = []
        turns.append(trace)
        sessions[trace.session] = turns
        if len(sessions) > MOST_OPEN_SESSIONS:
            yield _joined(sessions.pop(next(iter(sessions))))
    yield from map(_joined, sessions.values())


def _continues(trace: Trace, earlier: Trace, reading: Reading) -> bool:
    """A session's id is not enough, since unrelated tasks can share one."""
    if earlier.may_be_paused and trace.resumes:
        return True
    before, now = _user_messages(earlier, -1, reading), _user_messages(trace, 0, reading)
    return 0 < len(before) < len(now) and now[: len(before)] == before


def _user_messages(trace: Trace, position: int, reading: Reading) -> list[str]:
    """Those in the input of the trace's first or last request to its own model."""
    requests = [node for node in trace.nodes if node.step.kind == "model" and node.step.input and not node.tool]
    if not requests:
        return []
    try:
        history = InputReader(reading).read(requests[position].step.input, requests[position].span.place)
    except InputError:
        return []  # It is reported when the trace is assembled.
    return [event.text for event in history.run.events if isinstance(event, User)]


def _joined(turns: list[Trace]) -> Trace:
    return turns[0] if len(turns) == 1 else Trace([span for turn in turns for span in turn.spans])
