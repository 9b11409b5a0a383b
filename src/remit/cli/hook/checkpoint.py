"""Spares the hook from working out the effects of a long session again before each call.

A checkpoint holds the first steps of the run and what was made of them. It counts only while the run still opens with
exactly those steps, so the guard judges the same run with or without it.
"""

import time
from pathlib import Path

from msgspec.structs import replace

from remit.audit.guard import Guard, GuardResult, with_call
from remit.checks.evidence import Evidence, Past
from remit.checks.proposed import steps_with_prohibitions
from remit.cli.hook.bookmark import FORMAT, Bookmark, move_on, read_on
from remit.cli.hook.checkpoint_file import CheckpointFile
from remit.cli.hook.session import Session
from remit.core.run import Call, Event, Run
from remit.effects.history import History
from remit.rules.contract.loading import coding_preset
from remit.rules.decisions.tracing import effect_history

CALLS_BETWEEN_CHECKPOINTS = 20
_SECONDS_UNTIL_SETTLED = 120
_STEPS_UNTIL_SETTLED = 200


class Checkpoint:
    def __init__(self, guard: Guard, session: Session) -> None:
        self._guard, self._session = guard, session
        self._contract = contract = guard.contract or coding_preset()
        self._file = CheckpointFile(session.path, [contract.map, contract.wrappers, contract.phrases])
        stored: tuple[Run, Bookmark, History, list[int]] | None = self._file.load()
        self._start, self._mark = stored[:2] if stored else (Run(events=[]), Bookmark())
        self._past = Past(len(self._start.events), *stored[2:]) if stored else None

    def read(self) -> Run:
        """The whole session."""
        run = read_on(self._session, self._start, self._mark) if self._mark.offset else None
        if run is None:
            run, self._mark = self._session.run, Bookmark()
        return run

    def judge(self, run: Run, call: Call) -> GuardResult:
        """`run` is what `read` gave, with a workspace."""
        if not _opens_with(run, self._start):
            self._past = None
        known, settled = self._past.steps if self._past else 0, _settled_steps(run.events)
        if sum(type(each) is Call for each in run.events[known:settled]) > CALLS_BETWEEN_CHECKPOINTS:
            self._advance(run, settled)
        run, step = with_call(run, call)
        if not self._past or step <= self._past.steps:
            return self._guard.judge(run, step)
        self._past.history.extend(run, self._past.steps)
        return self._guard.judge(run, step, self._past)

    def _advance(self, run: Run, steps: int) -> None:
        start = replace(run, events=run.events[:steps])
        past = self._past or Past(0, effect_history(self._contract, replace(run, events=[])), [])
        past.history.follow(start, past.steps)
        past.forbidding_steps += steps_with_prohibitions(Evidence(start, [self._contract], past=past), past.steps)
        past.steps, self._past = steps, past
        # Only Claude Code's lines stand alone. Codex ends a command in a later line, and Gemini CLI rewrites messages.
        mark = move_on(self._session, run, self._mark, steps) if run.harness == FORMAT else Bookmark()
        self._file.save((start, mark, past.history, past.forbidding_steps))


def _opens_with(run: Run, start: Run) -> bool:
    is_alike = (run.harness, run.workspace) == (start.harness, start.workspace)
    return is_alike and run.events[: len(start.events)] == start.events


def _settled_steps(events: list[Event]) -> int:
    """How many come before the last, before a late call that has not ended, and before a subagent that may go on."""
    busy = {file for file in {event.file for event in events} if file and _is_recent(file)}
    late = len(events) - _STEPS_UNTIL_SETTLED
    for index, event in enumerate(events):
        if event.file in busy or (index > late and type(event) is Call and event.outcome == "unknown"):
            return index
    return max(0, len(events) - 1)


def _is_recent(file: str) -> bool:
    try:
        return Path(file).stat().st_mtime > time.time() - _SECONDS_UNTIL_SETTLED
    except OSError:
        return False
