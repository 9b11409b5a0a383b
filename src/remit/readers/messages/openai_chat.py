"""OpenAI Chat Completions: a bare list of messages, or an object with `messages`.

The format has no error flag and no approvals, so outcomes are inferred from the text of each result.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.readers.messages.conversation import Dialect, conversation_readers, read_request
from remit.readers.reader import DocumentReader
from remit.readers.results import result_of
from remit.readers.transcript import SPEAKERS, Transcript
from remit.readers.values import dig, filled_keys, refuse_unknown_calls


class _ChatFunction(Struct):
    name: str
    arguments: Any = None
    input: str | None = None


class _ChatCall(Struct):
    id: str | int | None = None
    function: _ChatFunction | None = None
    custom: _ChatFunction | None = None


class _ChatMessage(Struct):
    role: str
    content: Any = None
    refusal: str | None = None
    name: str | None = None
    tool_calls: list[_ChatCall] | None = None
    function_call: _ChatFunction | None = None
    tool_call_id: str | int | None = None


_RESULT_ROLES = ("tool", "function")
_PART_TYPES = ("text", "refusal", "image_url", "input_audio", "file")
_KNOWN_KEYS = frozenset(_ChatMessage.__struct_fields__)
_CALL_KEYS = frozenset({"id", "type", "function", "custom", "index"})
_TEXT_KEYS = frozenset({"type", "text"})
_KEYS_OF_OTHERS = frozenset({"type", "parts", "toolInvocations", "additional_kwargs"})


def _is_own_message(record: Record) -> bool:
    message = record.value
    if type(message) is not dict or "role" not in message:
        return False
    if len(message) == 2 and type(message.get("content")) is str:
        return True
    if calls := message.get("tool_calls"):
        return not (type(calls) is list and type(calls[0]) is dict and "args" in calls[0])  # As LangChain's have.
    if type(content := message.get("content")) is list and not message.get("tool_call_id"):
        return "type" not in message and all(dig(part, "type") in _PART_TYPES for part in content)
    return _KEYS_OF_OTHERS.isdisjoint(message)


def _add_messages(messages: Iterable[Record], transcript: Transcript) -> None:
    for record in messages:
        fields = record.value
        # Bare text is the commonest message, and needs no parsing.
        is_bare = type(fields) is dict and len(fields) == 2 and type(fields.get("content")) is str
        if is_bare and fields.get("role") in ("user", "assistant"):
            transcript.say(SPEAKERS[fields["role"]], fields["content"], record)
        else:
            _add_message(record, transcript)


def _add_message(record: Record, transcript: Transcript) -> None:
    message = record.parse(_ChatMessage, "message")
    if not _KNOWN_KEYS.issuperset(record.value):
        refuse_unknown_calls((key for key in filled_keys(record.value) if key not in _KNOWN_KEYS), record)
        transcript.ignored.fields(record, _KNOWN_KEYS)
        transcript.ignored.note_ending(record.value, record)
    role = message.role.lower()
    if role in _RESULT_ROLES:
        _add_result(message, record, transcript)
    elif role in SPEAKERS:
        transcript.say(SPEAKERS[role], _text(message, record, transcript), record)
    else:
        raise record.error(f"unknown role `{role}`", "use one of: " + ", ".join([*SPEAKERS, "tool"]))
    if message.tool_calls or message.function_call:
        _add_calls(message, record, transcript)


def _add_calls(message: _ChatMessage, record: Record, transcript: Transcript) -> None:
    if not message.tool_calls and message.function_call:
        transcript.call("", message.function_call.name, message.function_call.arguments, record)
    elif message.function_call:
        transcript.ignored.value(record["function_call"], "beside `tool_calls`")
    for index, call in enumerate(message.tool_calls or ()):
        logged = record["tool_calls"][index] if record.may_span_lines else record
        function = call.function or call.custom
        if not function or not function.name:
            raise logged.error("this call names no tool", "a call has `function.name` and `function.arguments`")
        if not _CALL_KEYS.issuperset(fields := record.value["tool_calls"][index]):
            transcript.ignored.fields(record.holding(fields), _CALL_KEYS)
        arguments = function.arguments if call.function else {"input": function.input}
        transcript.call(str(call.id or ""), function.name, arguments, logged)


def _add_result(message: _ChatMessage, record: Record, transcript: Transcript) -> None:
    call = transcript.result(str(message.tool_call_id or ""), message.name, result_of(message.content), record)
    if not call.tool and not transcript.is_excerpt:
        raise record.error(
            f"this is the result of a call that the log does not hold (id `{call.id}`)",
            "log the whole conversation, from its first message",
        )


def _text(message: _ChatMessage, record: Record, transcript: Transcript) -> str:
    if message.content is None or isinstance(message.content, str):
        return message.content or message.refusal or ""
    parts = record["content"].parse(list[dict[str, Any] | str], "message's content")
    for part in parts:
        if isinstance(part, dict):
            refuse_unknown_calls([kind] if isinstance(kind := part.get("type"), str) else part, record)
            transcript.ignored.fields(record.holding(part), _TEXT_KEYS)
    return transcript.text_of(parts, record)


def _is_response(record: Record) -> bool:
    return record.has("choices") and dig(record.value, "choices", 0, "message") is not None


def _has_role(record: Record) -> bool:
    return record.has("role")


DIALECT = Dialect(_is_own_message, _add_messages)
READERS = [DocumentReader(_is_response, read_request), *conversation_readers(_has_role)]
