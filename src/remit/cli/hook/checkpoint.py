"""Spares the hook from reading a long session of Claude Code again before each call.

Most of a session is work on files and commands, which matters to most later calls only by the state that it left, such
as the folder and the scripts that were written. A checkpoint holds that state and the other events, up to a line of the
transcript. A call that depends on more, and any doubt about the checkpoint, leads to reading the whole session.
"""

import os
import pickle
import re
import time
import zlib
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

import remit
from remit.audit.guard import Guard, GuardResult, with_call
from remit.checks.evidence import Evidence
from remit.checks.proposed import needs_whole_run, refused_steps, steps_with_prohibitions
from remit.cli.hook.cache import cache_file
from remit.cli.hook.session import Session
from remit.core.errors import InputError
from remit.core.run import Agent, Approval, Call, Event, Run, System, User
from remit.effects.history import History
from remit.rules.contract.contract import Contract
from remit.rules.contract.loading import coding_preset
from remit.rules.decisions.tracing import effect_history

CALLS_BETWEEN_CHECKPOINTS = 20
_FORMAT = "claude-code"
_CUTS_TRIED = 8
_BYTES_COMPARED = 2**20
_SECONDS_UNTIL_SETTLED = 120
_SECONDS_KEPT = 7 * 24 * 3600
_QUEUED = re.compile(rb'"operation": ?"(enqueue|dequeue|remove)"')
_STORED_MODULES = ("remit.effects.", "remit.core.run", __name__, "collections")


class _Checkpoint(Struct):
    start: Run
    """The run so far, without the work that was not refused."""
    history: History
    """Its state is that after all the calls, and its effects are those of `start`."""
    forbidding_steps: list[int] = []
    """The messages in `start` that rule something out."""
    offset: int = 0
    checksum: int = 0
    call_ids: set[str] = set()
    subagent_logs: dict[str, tuple[int, int]] = {}
    """The size and the time of each one that it covers."""


def judge_from_checkpoint(guard: Guard, session: Session, call: Call) -> GuardResult | None:
    """`None` if that takes the whole session."""
    contract = guard.contract or coding_preset()
    key = [_code_stamp(), contract.map, contract.wrappers, contract.phrases]
    if resumed := _resume(session, key):
        checkpoint, content, rest = resumed
    else:
        content, rest = session.content, session.run
        if rest.harness != _FORMAT or not rest.workspace or not _is_long(rest):
            return None
        start = replace(rest, events=[], gaps=[])
        checkpoint = _Checkpoint(start, effect_history(contract, start))
    if _is_long(rest) and (cut := _find_cut(session, checkpoint, content, rest)):
        known = len(checkpoint.start.events)
        rest = _advance(session, checkpoint, rest, *cut)
        checkpoint.forbidding_steps += steps_with_prohibitions(_evidence(checkpoint, contract, checkpoint.start, known))
        _save(session, key, checkpoint)
    return _judge(guard, contract, checkpoint, rest, call)


def _judge(guard: Guard, contract: Contract, checkpoint: _Checkpoint, rest: Run, call: Call) -> GuardResult | None:
    start, history = checkpoint.start, checkpoint.history
    run, step = with_call(replace(start, events=start.events + rest.events), call)
    history.extend(run, len(start.events))
    evidence = _evidence(checkpoint, contract, run, len(start.events), step)
    evidence.forbidding_steps[:0] = checkpoint.forbidding_steps
    if call.id in checkpoint.call_ids or needs_whole_run(evidence):
        return None
    result = guard.judge_scope(run, step, history)
    return None if any(finding.verdict == "unknown" and finding.flags for finding in result.findings) else result


def _evidence(checkpoint: _Checkpoint, contract: Contract, run: Run, known: int, step: int | None = None) -> Evidence:
    """The first `known` events are not searched for prohibitions again."""
    evidence = Evidence(run, [contract], proposed=step, history=checkpoint.history)
    evidence.forbidding_steps = [each for each in evidence.forbidding_steps if each > known]
    return evidence


def _calls_in(events: list[Event]) -> list[Call]:
    return [event for event in events if type(event) is Call]


def _is_long(run: Run) -> bool:
    return len(_calls_in(run.events)) > CALLS_BETWEEN_CHECKPOINTS


def _resume(session: Session, key: object) -> tuple[_Checkpoint, bytes, Run] | None:
    """The checkpoint, and the transcript after it as bytes and as a run."""
    try:
        with cache_file("guard", str(session.path)).open("rb") as file:
            if _Unpickler(file).load() != key:
                return None
            checkpoint: _Checkpoint = _Unpickler(file).load()
        if checkpoint.checksum != _checksum(session.path, checkpoint.offset):
            return None
        if any(_stamp(log) != stamp for log, stamp in checkpoint.subagent_logs.items()):
            return None
        content = session.content_from(checkpoint.offset)
        rest = session.read(content, _FORMAT, checkpoint.subagent_logs)
    except Exception:  # A damaged pickle can raise anything.
        return None
    repeats_a_call = not checkpoint.call_ids.isdisjoint(call.id for call in _calls_in(rest.events))
    # A message that was typed before the checkpoint may be delivered after it.
    queued = _QUEUED.findall(content)
    takes_from_the_queue = any(queued[:at].count(b"enqueue") * 2 < at for at in range(len(queued) + 1))
    is_doubtful = repeats_a_call or takes_from_the_queue or _answers_an_earlier_call(rest)
    return None if is_doubtful else (checkpoint, content, rest)


def _answers_an_earlier_call(rest: Run) -> bool:
    return any(gap.reason.startswith("This is the result of a call") for gap in rest.gaps)


def _find_cut(session: Session, checkpoint: _Checkpoint, content: bytes, run: Run) -> tuple[int, int, Run] | None:
    """A late call from whose line on the transcript reads the same alone: its index, its offset, and that reading."""
    events = run.events
    own = (index for index in range(_first_unsettled(events), 0, -1) if _is_own_call(events[index]))
    for index in islice(own, _CUTS_TRIED):
        offset = 0
        for _ in range(events[index].line - 1):
            offset = content.index(b"\n", offset) + 1
        covered = [*checkpoint.subagent_logs, *_logs_of(events[:index])]
        with suppress(InputError):
            rest = session.read(content[offset:], _FORMAT, covered)
            if _outline(rest.events) == _outline(events[index:]) and not _answers_an_earlier_call(rest):
                return index - (type(events[index - 1]) is Approval), offset, rest
    return None


def _is_own_call(event: Event) -> bool:
    return type(event) is Call and not (event.subagent or event.file)


def _first_unsettled(events: list[Event]) -> int:
    """The index of the first call that may yet get its result, or whose subagent may yet go on."""
    recent = (time.time() - _SECONDS_UNTIL_SETTLED) * 1e9
    busy = {file for file in {event.file for event in events} if file and _stamp(file)[1] > recent}
    turn = max((index for index, event in enumerate(events) if type(event) is User), default=0)
    for index, event in enumerate(events):
        if event.file in busy or (index > turn and type(event) is Call and event.result is None):
            return index
    return len(events) - 1


def _outline(events: list[Event]) -> list[object]:
    said = [(type(each), each.text) for each in events if isinstance(each, User | Agent)]
    return [*said, *((each.id, each.tool, each.arguments, each.outcome, each.subagent) for each in _calls_in(events))]


def _logs_of(events: list[Event]) -> list[str]:
    return [os.path.realpath(file) for file in {event.file for event in events} if file]


def _advance(session: Session, checkpoint: _Checkpoint, run: Run, index: int, offset: int, rest: Run) -> Run:
    start, history, passed = checkpoint.start, checkpoint.history, run.events[:index]
    events = start.events + passed
    history.extend(replace(start, events=events), len(start.events))
    work = {step for step, effects in history.effects.items() if effects} - refused_steps(events)
    work |= {step - 1 for step in work if step > 1 and type(events[step - 2]) is Approval}
    kept = [step for step, event in enumerate(events, 1) if step not in work and type(event) is not System]
    start.events = [events[step - 1] for step in kept]
    for by_step in (history.effects, history.inferred):
        renumbered = {new: by_step[old] for new, old in enumerate(kept, 1) if old in by_step}
        by_step.clear()
        by_step.update(renumbered)
    checkpoint.offset += offset
    checkpoint.checksum = _checksum(session.path, checkpoint.offset)
    checkpoint.call_ids.update(call.id for call in _calls_in(passed) if call.id)
    checkpoint.subagent_logs |= {log: _stamp(log) for log in _logs_of(passed)}
    return rest


def _save(session: Session, key: object, checkpoint: _Checkpoint) -> None:
    """It holds text of the session, so only its owner can read it. Where it cannot be kept, the hook is only slower."""
    from remit.core.files.writing import replacing

    with suppress(OSError, RuntimeError, InputError, pickle.PicklingError, TypeError):
        file = cache_file("guard", str(session.path))
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with replacing(file) as staged:
            staged.file.write(pickle.dumps(key) + pickle.dumps(checkpoint))
        for other in file.parent.iterdir():
            if other.stat().st_mtime < time.time() - _SECONDS_KEPT:
                other.unlink()


def _checksum(transcript: Path, end: int) -> int:
    """Of both ends. Claude Code only appends, and taking a line out would shift the rest."""
    with transcript.open("rb") as file:
        first = file.read(min(end, _BYTES_COMPARED))
        start = file.seek(max(0, end - _BYTES_COMPARED))
        return zlib.crc32(file.read(end - start), zlib.crc32(first))


def _stamp(path: str) -> tuple[int, int]:
    status = Path(path).stat()
    return status.st_size, status.st_mtime_ns


def _code_stamp() -> list[int]:
    """Changes with the code that makes a checkpoint, also where the version does not."""
    times = []
    for folder, inner, files in os.walk(remit.__path__[0]):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        times += [os.stat(f"{folder}/{name}").st_mtime_ns for name in sorted(files)]  # noqa: PTH116 - it is quicker
    return times


class _Unpickler(pickle.Unpickler):
    """Makes only Remit's own data, so that a file in the cache can run nothing."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("msgspec._") and name.lstrip("_") == "rebuild":  # It fills a struct's fields.
            return super().find_class(module, name)
        if (module, name) == ("builtins", "getattr"):
            return _method_of
        found = super().find_class(module, name) if module.startswith(_STORED_MODULES) else None
        if not (isinstance(found, type) and found.__module__ == module):
            raise pickle.UnpicklingError(f"{module}.{name} has no place in a checkpoint")
        return found


def _method_of(owner: object, name: str) -> object:
    if not type(owner).__module__.startswith("remit.effects.") or name.startswith("__"):
        raise pickle.UnpicklingError(f"{name} has no place in a checkpoint")
    return getattr(owner, name)
