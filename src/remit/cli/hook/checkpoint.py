"""Spares the hook from working out the effects of a long session again before each call.

A checkpoint holds what was made of the first steps of the run. It counts only while the run still opens with exactly
those steps, so the guard judges the same run with or without it.
"""

import zlib
from pathlib import Path

import msgspec
from msgspec.structs import astuple, replace

from remit.audit.guard import Guard, GuardResult, with_call
from remit.checks.evidence import Evidence, Past
from remit.checks.proposed import note_prohibitions
from remit.cli.hook.checkpoint_file import CheckpointFile
from remit.cli.hook.settling import count_calls, settled_steps
from remit.core.run import Call, Run
from remit.rules.contract.contract import Contract
from remit.rules.contract.loading import coding_preset
from remit.rules.decisions.tracing import effect_history

CALLS_BETWEEN_CHECKPOINTS = 20


def judge_from_checkpoint(guard: Guard, transcript: Path, run: Run, call: Call) -> GuardResult:
    contract = guard.contract or coding_preset()
    settings = [contract.map, contract.wrappers, contract.phrases, run.harness, run.workspace]
    stored = CheckpointFile(transcript, "effects", settings)
    checksum, steps, *known = stored.load() or (None, 0)
    past = Past(steps, *known) if checksum == _checksum(run, steps) else None
    settled = settled_steps(run.events)
    if count_calls(run.events[past.steps if past else 0 : settled]) > CALLS_BETWEEN_CHECKPOINTS:
        past = _advanced(past, replace(run, events=run.events[:settled]), contract)
        stored.save((_checksum(run, settled), *astuple(past)))
    run, step = with_call(run, call)
    if not past or step <= past.steps:
        return guard.judge(run, step)
    # Sifting compares every edit of a test, and a weakening that only has to be told stops no call.
    past.history.extend(run, past.steps, sifts_weakenings=contract.weakened_tests[0] in ("ask", "deny"))
    return guard.judge(run, step, past)


def _advanced(past: Past | None, start: Run, contract: Contract) -> Past:
    past = past or Past(0, effect_history(contract, replace(start, events=[])), [], [])
    past.history.follow(start, past.steps)
    note_prohibitions(Evidence(start, [contract], past=past), past)
    past.steps = len(start.events)
    return past


def _checksum(run: Run, steps: int) -> int:
    total = 0
    for event in run.events[:steps]:
        try:
            encoded = msgspec.msgpack.encode(event)
        except (OverflowError, ValueError):  # It has a huge number, or half a character.
            encoded = ascii(event).encode()
        total = zlib.crc32(encoded, total)
    return total
