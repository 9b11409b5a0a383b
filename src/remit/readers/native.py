"""Remit's own format, as `remit convert` writes it: `{"version": 1, "events": [...]}`."""

from typing import Any

import msgspec

from remit.core.errors import suggest
from remit.core.files.record import Record
from remit.core.run import FORMAT_VERSION, Run
from remit.core.seal import Seal
from remit.readers.ignored import add_gaps_beside
from remit.readers.metadata import agent_in
from remit.readers.reader import DocumentReader, Reading
from remit.readers.results import infer_outcome
from remit.readers.values import decode_arguments

_KINDS = ("system", "user", "agent", "call", "approval", "retrieval")
_OTHER_NAMES_OF_ARGUMENTS = ("args", "argument", "input", "params", "parameters")
_RUN_KEYS = frozenset({"version", *Run.__struct_encode_fields__}) - {"state", "agent"}
_CALL_KEYS = frozenset({"tool", "arguments", "tool_calls", "calls"})


def recognises(record: Record) -> bool:
    if not record.has("events") or not isinstance(events := record.value["events"], list):
        return False
    return any(isinstance(event, dict) and "kind" in event for event in events) or (
        not events and record.has("version")
    )


def read(record: Record, reading: Reading) -> list[Run]:
    if not isinstance(record.get("events"), list):
        raise record.error("this run has no list of `events`")
    version = record.value.get("version", FORMAT_VERSION)
    if version != FORMAT_VERSION:
        raise record["version"].error(
            f"this run has format version {version!r}, and this Remit reads version {FORMAT_VERSION}",
            'upgrade Remit, or write `"version": 1`',
        )
    logged = record["events"]
    events = [_with_defaults(event, logged, index) for index, event in enumerate(logged.value)]
    filled = {**record.value, "id": run_id(record), "events": events}
    filled["agent"] = agent_in(record.value)
    if type(filled.get("case")) is int:
        filled["case"] = str(filled["case"])
    run = record.with_value(filled).parse(Run, "run")
    # Findings point into the file that was read, whatever places the log states.
    run.file, run.line = record.file, record.line
    spans_lines = logged.may_span_lines
    for index, event in enumerate(run.events):
        event.file, event.line = "", logged[index].line if spans_lines else logged.line
    for gap in run.gaps:
        gap.file, gap.line = "", record.line
    if run.seal:
        # A copy keeps its original's broken or missing seal, but can never count as sealed.
        run.seal = None if run.seal.state == "sealed" else Seal(run.seal.state, record.line, run.seal.problem)
    if run.contract:
        run.contract.line = record["contract"].line
    # A `state` that is no backend's may be a framework's, with calls in it.
    add_gaps_beside(run, record, _RUN_KEYS | {"state"} if run.provenance and run.provenance.backend else _RUN_KEYS)
    return [run]


def write(run: Run) -> bytes:
    return msgspec.json.encode({"version": FORMAT_VERSION, **msgspec.to_builtins(run)})


def run_id(record: Record) -> str:
    """The id that a run's object states, which may be a number."""
    if (id := record.value.get("id")) is None or type(id) is str:
        return id or ""
    return str(record["id"].parse(str | int, "id"))  # type: ignore[arg-type]


def _with_defaults(event: Any, events: Record, index: int) -> Any:
    if type(event) is not dict or "kind" not in event:
        return event
    if (kind := event["kind"]) != "call":
        if kind not in _KINDS and isinstance(kind, str):
            raise events[index]["kind"].error(f"unknown kind of event `{kind}`", suggest(kind, _KINDS))
        if not _CALL_KEYS.isdisjoint(event) and kind != "approval":
            raise events[index].error(f"this `{kind}` event seems to hold a call", "give each call an event of its own")
        return {**event, "text": ""} if event.get("text", "") is None else event
    if "arguments" not in event and (key := next(filter(event.__contains__, _OTHER_NAMES_OF_ARGUMENTS), None)):
        # Read as a call without arguments, it would slip past every `deny` constraint.
        raise events[index][key].error(f"unknown key `{key}` in this call", "did you mean `arguments`?")
    if not (outcome := event.get("outcome")):
        outcome = infer_outcome(event["result"], str(event.get("tool"))) if "result" in event else "unknown"
    if type(arguments := event.get("arguments", {})) is not dict:
        arguments = decode_arguments(arguments)
    return {**event, "arguments": arguments, "outcome": outcome}


READERS = [DocumentReader(recognises, read)]
