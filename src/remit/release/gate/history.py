"""gate.history: an append-only file with a line for each lock and for each candidate that was judged."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from remit.core.errors import InputError
from remit.core.files.append_log import AppendLog
from remit.core.files.text import decode
from remit.core.location import Location

HISTORY_VERSION = 1
HISTORY_FILE = "gate.history"


class _HistoryEvent(Struct, tag_field="event", tag=str.lower, kw_only=True):
    version: Annotated[int, Meta(le=HISTORY_VERSION)] = HISTORY_VERSION
    at: Annotated[datetime, Meta(tz=True)]
    lock: str
    """The hash of what was frozen."""


class Locked(_HistoryEvent, kw_only=True):
    changes: list[str] = []


class Judged(_HistoryEvent, kw_only=True):
    candidate: str
    """A hash of the content of its runs."""
    passed: bool


class Relock(Struct, frozen=True, kw_only=True):
    """A change to the plan that may have been made with knowledge of this candidate's results."""

    at: datetime | None
    changes: list[str]
    after: str
    """What had happened before the change: the candidate had been run, or judged."""


class GateHistory:
    def __init__(self, folder: Path) -> None:
        self._log = AppendLog(folder / HISTORY_FILE, b'{"event":', private=False)
        self.events = self._read()

    @property
    def locks(self) -> list[Locked]:
        return [event for event in self.events if isinstance(event, Locked)]

    @property
    def candidates(self) -> set[str]:
        return self.candidates_since(None)

    def candidates_since(self, start: datetime | None) -> set[str]:
        judged = (event for event in self.events if isinstance(event, Judged))
        return {event.candidate for event in judged if start is None or event.at >= start}

    def add(self, event: Locked | Judged) -> None:
        """Appends the event, unless the same candidate already has the same result under the same lock."""
        if self._repeats(event):
            return
        with self._log.writing() as append:
            self.events = self._read()  # Another process may have added to it.
            if not self._repeats(event):
                append([msgspec.json.encode(event)])
                self.events.append(event)

    def relocks(self, candidate: str, lock: str, run_at: datetime | None) -> list[Relock]:
        """The locks that came after this candidate was first judged, or after its runs were made."""
        found, first = [], None
        for event in self.events:
            if isinstance(event, Judged):
                first = first or (event if event.candidate == candidate else None)
            elif first:
                after = f"this candidate had been judged ({'SHIP' if first.passed else 'HOLD'})"
                found.append(Relock(at=event.at, changes=event.changes, after=after))
            elif run_at and event.changes and event.at > run_at:
                found.append(Relock(at=event.at, changes=event.changes, after="this candidate had been run"))
        if first and first.lock != lock and lock not in (event.lock for event in self.locks):
            changes = ["the lock was replaced by other means than `remit lock`"]
            found.append(Relock(at=None, changes=changes, after="this candidate had been judged"))
        return found

    def _repeats(self, event: Locked | Judged) -> bool:
        return isinstance(event, Judged) and any(each == replace(event, at=each.at) for each in self.events)

    def _read(self) -> list[Locked | Judged]:
        lines = enumerate(decode(self._log.read(), self._log.name).split("\n"), 1)
        return [self._parse(line, number) for number, line in lines if line.strip()]

    def _parse(self, line: str, number: int) -> Locked | Judged:
        try:
            event: Locked | Judged = msgspec.json.decode(line, type=Locked | Judged)
        except (msgspec.DecodeError, RecursionError) as error:
            place = Location(self._log.name, number)
            raise InputError(
                f"cannot read this line: {error}", place, "after a merge, keep both sides' lines"
            ) from None
        return event
