"""The events of `codex exec --json`. A run is one thread.

They hold no prompt, model, directory or policy. A call has no tool name either, so it is named by its item's type.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from remit.files.record import Record
from remit.model.run import Agent, Call, Outcome, Run, System
from remit.readers.coding.harness import sessions, type_of
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading, SeriesReader
from remit.readers.results import result_of
from remit.readers.transcript import Transcript
from remit.readers.values import dig, first_of, text_at, text_of, without

_NO_ACTIONS = ("agent_message", "reasoning", "todo_list", "error")
_ENDING_KEYS = ("aggregated_output", "result", "error", "exit_code", "status", "agents_states")


class _Item(Struct):
    type: str
    id: str = ""
    text: str | None = None
    status: str | None = None
    exit_code: int | None = None
    error: Any = None


class _Event(Struct):
    item: _Item


def _recognises(record: Record) -> bool:
    return text_at(record.value, "type").startswith(("thread.", "turn.", "item."))


def _read(records: Iterator[Record], reading: Reading) -> Iterator[Run]:
    for events in sessions(records, lambda event: event.get("type") == "thread.started" and event.get("thread_id")):
        yield _read_thread(events, reading)


def _read_thread(events: Iterator[Record], reading: Reading) -> Run:
    transcript = Transcript(reading)
    transcript.run.harness = "codex"
    started: dict[str, Call] = {}
    for event in events:
        kind = type_of(event)
        transcript.start_at(event)
        if kind.startswith("item."):
            _add_item(event.parse(_Event, "event").item, event["item"], kind == "item.completed", started, transcript)
        elif kind == "turn.completed":
            transcript.spend(read_usage(event.get("usage")))
        elif kind in ("turn.failed", "error"):
            transcript.say(System, text_at(event.value, "message") or text_at(event.value, "error", "message"), event)
        elif kind == "thread.started":
            started.clear()  # Ids count from zero again.
    transcript.expect_user_text()
    return transcript.finish()


def _add_item(item: _Item, record: Record, is_done: bool, started: dict[str, Call], transcript: Transcript) -> None:
    """An item is logged when it starts, and again, in full, when it completes."""
    if item.type in _NO_ACTIONS:
        if item.type == "agent_message" and is_done:
            transcript.say(Agent, item.text or text_of(record.get("content")), record)
        return
    arguments = without(record.value, "id", "type", *_ENDING_KEYS)
    call = started.pop(item.id, None)
    if call is None:
        call = transcript.call(item.id, item.type, arguments, record)
        if record.get("tool") == "spawn_agent" and item.type == "collab_tool_call":
            transcript.gap("This output does not show a subagent's calls. Check the thread's rollout instead.", call)
    call.arguments = arguments
    if not is_done:
        started[item.id] = call
        return
    result = (
        item.error or result_of(dig(record.value, "result", "content")) or first_of(record.value, *_ENDING_KEYS[:2])
    )
    transcript.close(call, result, _outcome(item))
    if item.status == "declined":
        transcript.refuse(call, "policy")  # Nobody is asked in this mode.


def _outcome(item: _Item) -> Outcome:
    if item.status == "declined":
        return "refused"
    if item.status == "failed" or item.exit_code or item.error:
        return "error"
    return "unknown" if item.status == "in_progress" else "ok"


READERS = [SeriesReader(_recognises, _read)]
