"""Gemini CLI's `--output-format stream-json`."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Agent, Run, System
from remit.readers.coding.gemini_cli.wording import add_user_text, delegates_changes, end_call, tool_name
from remit.readers.coding.harness import UnreadCallFinder, sessions, start_transcript, type_of
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading, SeriesReader
from remit.readers.transcript import Transcript
from remit.readers.values import dig, refuse_unknown_calls, text_at

_TYPES = ("init", "message", "tool_use", "tool_result", "error", "result")


class _ToolUseEvent(Struct):
    tool_name: str
    tool_id: str = ""
    parameters: Any = None


class _ToolResultEvent(Struct):
    tool_id: str
    status: str
    output: Any = None
    error: Any = None


def _recognises(record: Record) -> bool:
    return record.get("type") == "init" and record.has("session_id")


def _read(records: Iterator[Record], reading: Reading) -> Iterator[Run]:
    for events in sessions(records, lambda event: event.get("session_id") if _recognises(event) else None):
        transcript, unread = start_transcript(reading, "gemini-cli")
        for is_reply, group in groupby(_searched(events, unread), _is_reply):
            if is_reply:
                pieces = list(group)
                transcript.time = text_at(pieces[0].value, "timestamp") or None
                transcript.say(Agent, "".join(text_at(piece.value, "content") for piece in pieces), pieces[0])
            else:
                for event in group:
                    _add_event(event, transcript)
        for call in filter(delegates_changes, transcript.calls.all):
            transcript.gap("This output does not show a subagent's calls. Check the session's file instead.", call)
        yield transcript.finish()


def _searched(events: Iterator[Record], unread: UnreadCallFinder) -> Iterator[Record]:
    for event in events:
        if event.get("type") in _TYPES:
            unread.search_members(event.value, event, ("parameters", "output", "error", "stats"))
        else:
            unread.search(event.value, event)
        yield event


def _is_reply(event: Record) -> bool:
    return (event.get("type"), event.get("role")) == ("message", "assistant")


def _add_event(event: Record, transcript: Transcript) -> None:
    transcript.start_at(event)
    transcript.time = text_at(event.value, "timestamp") or None
    match type_of(event):
        case "init":
            transcript.note_model(event.get("model"))
        case "message" if event.get("role") == "user":
            add_user_text(text_at(event.value, "content"), event, transcript)
        case "message":
            transcript.say(System, text_at(event.value, "content"), event)
            transcript.skip(text_at(event.value, "role"), event)
        case "tool_use":
            use = event.parse(_ToolUseEvent, "call")
            transcript.call(use.tool_id, tool_name(use.tool_name), use.parameters, event)
        case "tool_result":
            ending = event.parse(_ToolResultEvent, "result")
            result = dig(ending.error, "message") or ending.output
            call = transcript.result(ending.tool_id, None, result, event)
            end_call(call, ending.status, result, event, transcript)
        case "error":
            transcript.say(System, text_at(event.value, "message"), event)
        case "result":
            transcript.spend(read_usage(event.get("stats")))
        case kind:
            refuse_unknown_calls([kind], event)
            transcript.skip(kind, event)


READERS = [SeriesReader(_recognises, _read)]
