"""A saved `RunState` of the OpenAI Agents SDK. Unlike a list of its items, it records approvals."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Call, Run, User
from remit.readers.messages.conversation import add_messages
from remit.readers.messages.openai_responses import ResponseItem
from remit.readers.metadata import read_usage
from remit.readers.reader import DocumentReader, Reading
from remit.readers.transcript import Transcript
from remit.readers.values import dig, first_of, list_at, object_at, text_at

_ITEM_KEYS = frozenset({"type", "raw_item", "rawItem", "output"})


def _recognises(record: Record) -> bool:
    return record.has("$schemaVersion") and first_of(record.value, "original_input", "originalInput") is not None


def _read(record: Record, reading: Reading) -> list[Run]:
    if not _recognises(record):
        raise record.error("this is not a saved run state: it lacks `$schemaVersion` or `original_input`")
    transcript = Transcript(reading)
    key = "original_input" if record.has("original_input") else "originalInput"
    if isinstance(prompt := record.get(key), str):
        transcript.say(User, prompt, record[key])
    else:
        add_messages(record.items_of(key), transcript)
    # After a handoff that filters the history, only the session's items are whole.
    items = next(filter(record.get, ("session_items", "generated_items")), "generatedItems")
    for logged in record.items_of(items):
        item = _raw_item(logged)
        transcript.ignored.fields(logged, _ITEM_KEYS)
        if logged.get("type") == "tool_approval_item":
            _call_once(item, transcript).prompts_on = True
        else:
            add_messages([item], transcript)
    for item in _requested(record):
        _call_once(item, transcript)
    for interruption in list_at(first_of(record.value, "current_step", "currentStep"), "data", "interruptions"):
        _call_once(_raw_item(record.holding(interruption)), transcript).prompts_on = True
    _add_decisions(record, transcript)
    transcript.ignored.members(record, {key, items})
    transcript.spend(read_usage(dig(record.value, "context", "usage")))
    return [transcript.finish(drop_replays=True)]


def _raw_item(logged: Record) -> Record:
    key = next(filter(logged.has, ("raw_item", "rawItem")), None)
    if key is None:
        raise logged.error("this item has no `raw_item`")
    return logged[key]


def _requested(record: Record) -> Iterator[Record]:
    """The calls in the model's responses, which the items nearly always repeat."""
    for response in record.items_of("model_responses"):
        yield from (
            item
            for item in response.items_of("output")
            if item.get("call_id") and item.parse(ResponseItem, "item").is_call
        )


def _call_once(record: Record, transcript: Transcript) -> Call:
    key = record.parse(ResponseItem, "item").key
    if key not in transcript.calls.latest:
        add_messages([record], transcript)
    if key not in transcript.calls.latest:
        raise record.error("this call has no id")
    return transcript.calls.latest[key]


def _add_decisions(record: Record, transcript: Transcript) -> None:
    """A decision lists the ids of its calls, or is `true` for every call of its tool."""
    calls_of: defaultdict[str, list[Call]] = defaultdict(list)
    for call in transcript.calls.all:
        calls_of[call.tool].append(call)
    for tool, decision in _decisions(object_at(record.value, "context")):
        for key, granted in (("approved", True), ("rejected", False)):
            named = [transcript.calls.latest.get(id) for id in list_at(decision, key) if isinstance(id, str)]
            for decided in calls_of[tool] if dig(decision, key) is True else filter(None, named):
                transcript.decide(decided, granted, record=record["context"])


def _decisions(context: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    yield from object_at(context, "approvals").items()
    for entry in list_at(context, "function_tool_approvals"):
        yield text_at(entry, "tool_key"), dig(entry, "decision")


READERS = [DocumentReader(_recognises, _read)]
