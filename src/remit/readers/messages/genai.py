"""The messages of OpenTelemetry's GenAI conventions, as in `gen_ai.input.messages`: a role and typed parts."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import System
from remit.readers.hosted import real_call
from remit.readers.messages.conversation import Dialect, conversation_readers
from remit.readers.results import result_of
from remit.readers.transcript import SPEAKERS, Transcript
from remit.readers.values import as_text, decoded, first_of, list_at, refuse_unknown_calls, text_at

_CALLS = ("tool_call", "server_tool_call")
_RESULTS = ("tool_call_response", "server_tool_call_response")
_MESSAGE_KEYS = frozenset({"role", "parts", "name", "finish_reason"})
_TEXT_KEYS = frozenset({"type", "content"})
_CALL_KEYS = frozenset({"type", "id", "name", "arguments", "server_tool_call"})
_RESULT_KEYS = frozenset({"type", "id", "name", "response", "result", "server_tool_call_response"})


class _GenaiPart(Struct):
    type: str
    content: Any = None
    id: Any = None
    name: str | None = None


def call_id(logged: Any) -> str:
    """Microsoft's Agent Framework uses a list as an id, and ADK writes a placeholder for a missing one."""
    return "" if logged in (None, "<not specified>") else as_text(decoded(logged))


def _is_message(record: Record) -> bool:
    for part in list_at(record.value, "parts") if record.has("role") else ():
        kind = isinstance(part, dict) and part.get("type")
        if kind and (kind in _CALLS or kind in _RESULTS or part.get("content") is not None):
            return True
    return False


def _add_messages(messages: Iterable[Record], transcript: Transcript) -> None:
    for message in messages:
        speaker = SPEAKERS.get(role := text_at(message.value, "role"), System)
        transcript.ignored.fields(message, _MESSAGE_KEYS)
        transcript.ignored.note_ending(message.value, message)
        for logged in message.items_of("parts"):
            part = logged.parse(_GenaiPart, "part")
            read = _CALL_KEYS if part.type in _CALLS else _RESULT_KEYS if part.type in _RESULTS else _TEXT_KEYS
            transcript.ignored.fields(logged, read)
            if part.type == "text":
                transcript.say(speaker, as_text(part.content or ""), logged)
                if role not in SPEAKERS:
                    transcript.skip(role, logged)
            elif part.type in _CALLS:
                arguments = first_of(logged.value, "arguments", "server_tool_call")
                transcript.call(call_id(part.id), *real_call(part.name or "", arguments), logged)
            elif part.type in _RESULTS:
                result = first_of(logged.value, "response", "result", "server_tool_call_response")
                transcript.result(call_id(part.id), part.name, result_of(result), logged)
            else:
                refuse_unknown_calls([part.type], logged)
                transcript.ignored.value(logged.holding(None if part.type == "reasoning" else part.content))
                transcript.skip(part.type, logged)


DIALECT = Dialect(_is_message, _add_messages)
READERS = conversation_readers(_is_message)
