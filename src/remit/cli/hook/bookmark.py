"""A line of a Claude Code transcript from which on it can be read alone. Any doubt leads to reading all of it."""

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeGuard

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from remit.cli.hook.checkpoint_file import CheckpointFile
from remit.cli.hook.session import Session
from remit.cli.hook.settling import count_calls, settled_steps
from remit.core.errors import InputError
from remit.core.run import Agent, Approval, Call, Event, Gap, Run, User
from remit.readers.values import dig, text_at

CALLS_BETWEEN_BOOKMARKS = 50
_PLACES_TRIED = 8
_QUEUED = re.compile(rb'"operation": ?"(enqueue|dequeue|remove)"')


class Bookmark(Struct, frozen=True):
    """The default is the start of the transcript."""

    offset: int = 0
    lines: int = 0
    steps: int = 0
    checksum: int = 0
    mode: str = ""
    """Of permissions."""
    gaps: list[Gap] = []
    subagent_logs: dict[str, tuple[int, int]] = {}
    """The size and the time of each one that lies before it."""


def read_from_bookmark(session: Session) -> Run:
    stored = CheckpointFile(session.path, "steps")
    earlier, mark = stored.load() or (Run(events=[]), Bookmark())
    run = _read_on(session, earlier, mark) if mark.offset else session.run
    if run is None:
        run, earlier, mark = session.run, Run(events=[]), Bookmark()
    settled = settled_steps(run.events)
    if (
        run.harness == "claude-code"
        and count_calls(run.events[len(earlier.events) : settled]) > CALLS_BETWEEN_BOOKMARKS
    ):
        stored.save((replace(run, events=run.events[:settled]), _move_on(session, run, mark, settled)))
    return run


def _read_on(session: Session, earlier: Run, mark: Bookmark) -> Run | None:
    """The whole run, of which `earlier` has the part before the mark."""
    try:
        if mark.checksum != session.checksum(mark.offset):
            return None
        if any(_stamp(log) != stamp for log, stamp in mark.subagent_logs.items()):
            return None
        content = session.content_from(mark.offset)
        rest = _read_from(session, mark, content)
    except (OSError, InputError):
        return None
    before = earlier.events[: mark.steps]
    if len(before) < mark.steps or _takes_from_the_queue(content) or _refers_back(rest, before):
        return None
    events = before + rest.events
    return None if _lacks_a_mode(mark, events) else replace(earlier, events=events, gaps=mark.gaps + rest.gaps)


def _move_on(session: Session, run: Run, mark: Bookmark, settled: int) -> Bookmark:
    """To a late call among the first `settled` steps from whose line on the transcript reads the same alone."""
    events, content = run.events, session.content_from(mark.offset)
    own = (index for index in range(settled, mark.steps, -1) if _is_own_call(events[index]))
    for index in islice(own, _PLACES_TRIED):
        lines = events[index].line - 1
        steps = index - (type(events[index - 1]) is Approval)
        with suppress(InputError, OSError):
            passed = content.split(b"\n", max(0, lines - mark.lines))
            rest = passed.pop()
            offset = mark.offset + len(content) - len(rest)
            logs = {os.path.realpath(file) for file in {event.file for event in events[mark.steps : steps]} if file}
            stamps = mark.subagent_logs | {log: _stamp(log) for log in logs}
            mode = _last_mode(passed) or mark.mode
            moved = Bookmark(offset, lines, steps, session.checksum(offset), mode, [], stamps)
            if _lacks_a_mode(moved, events):
                break
            alone = _read_from(session, moved, rest)
            if alone.workspace and alone.events == events[steps:] and all(gap in run.gaps for gap in alone.gaps):
                return replace(moved, gaps=[gap for gap in run.gaps if gap not in alone.gaps])
    return mark


def _lacks_a_mode(mark: Bookmark, events: list[Event]) -> bool:
    """In a log that names no mode, one refusal shows that prompts were on for every call."""
    return not mark.mode and Approval in map(type, events)


def _stamp(path: str) -> tuple[int, int]:
    status = Path(path).stat()
    return status.st_size, status.st_mtime_ns


def _read_from(session: Session, mark: Bookmark, content: bytes) -> Run:
    opening = msgspec.json.encode({"type": "permission-mode", "sessionId": "", "permissionMode": mark.mode})
    rest = session.read(b"%s\n%s" % (opening, content), session.reading("claude-code", mark.subagent_logs))
    placed: list[Event | Gap] = [*rest.events, *rest.gaps]
    for each in placed:
        if not each.file:
            each.line += mark.lines - 1
    return rest


def _is_own_call(event: Event) -> bool:
    return type(event) is Call and not (event.subagent or event.file)


def _last_mode(lines: list[bytes]) -> str:
    for line in (each for each in reversed(lines) if b'"permissionMode"' in each):
        with suppress(ValueError, RecursionError):
            record = msgspec.json.decode(line)
            if (mode := text_at(record, "permissionMode")) and not dig(record, "isSidechain"):
                return mode
    return ""


def _takes_from_the_queue(content: bytes) -> bool:
    """A message that was typed before the mark may be delivered after it."""
    queued = _QUEUED.findall(content)
    return any(queued[:at].count(b"enqueue") * 2 < at for at in range(len(queued) + 1))


def _refers_back(rest: Run, before: list[Event]) -> bool:
    """Whether it may repeat an earlier event, answer an earlier call, or hold more work of an earlier subagent."""
    calls = [each for each in rest.events if type(each) is Call]
    ids, said = {call.id for call in calls}, {(each.text, each.time) for each in rest.events if _is_said(each)}
    return (
        any(call.subagent == "subagent" for call in calls)
        or any(gap.reason.startswith("This is the result of a call") for gap in rest.gaps)
        or any(each.id in ids for each in before if type(each) is Call)
        or any((each.text, each.time) in said for each in before if _is_said(each))
    )


def _is_said(event: Event) -> TypeGuard[User | Agent]:
    return isinstance(event, User | Agent)
