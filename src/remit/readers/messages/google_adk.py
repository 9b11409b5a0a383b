"""Google ADK sessions and events, and Gemini requests and responses, in camelCase or snake_case.

ADK asks for approval through a call of its own, which is no action of the agent's.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Agent, Outcome, Run, System, User
from remit.readers.messages.conversation import Dialect, conversation_readers, read_exchange
from remit.readers.metadata import read_documents, read_usage
from remit.readers.reader import DocumentReader, Reading
from remit.readers.transcript import Speaker, Transcript
from remit.readers.values import (
    decoded,
    dig,
    filled_keys,
    first_of,
    iso_time,
    list_at,
    refuse_unknown_calls,
    text_at,
    text_of,
)

CONFIRMATION = "adk_request_confirmation"
AWAITS_CONFIRMATION = "This tool call requires confirmation"

_OTHER_REQUESTS = ("adk_request_credential", "adk_request_input")
_RELAYED = "For context:"
_HISTORIES = ("automatic_function_calling_history", "automaticFunctionCallingHistory")
_CONTENT_KEYS = frozenset({"role", "parts"})
_EVENT_KEYS = _CONTENT_KEYS | {"content", "author", "id", "timestamp", "usageMetadata", "usage_metadata"}
_PART_KEYS = frozenset(
    "text functionCall function_call functionResponse function_response executableCode executable_code".split()
) | {"codeExecutionResult", "code_execution_result"}


class _FunctionPart(Struct):
    name: str
    id: str | None = None
    args: Any = None
    response: Any = None


def _is_message(record: Record) -> bool:
    """An event of ADK, a candidate of a response, or bare content."""
    if record.has("author") and (
        record.has("content") or first_of(record.value, "invocationId", "invocation_id", "actions") is not None
    ):
        return True
    return isinstance(dig(record.value, "parts") or dig(record.value, "content", "parts"), list)


def _add_messages(messages: Iterable[Record], transcript: Transcript) -> None:
    for message in messages:
        if message.get("partial"):
            continue  # The whole event follows.
        transcript.time = iso_time(message.get("timestamp"))
        transcript.note_model(first_of(message.value, "modelVersion", "model_version"))
        transcript.spend(read_usage(first_of(message.value, "usageMetadata", "usage_metadata")))
        _add_grounding(message, transcript)
        content = message["content"] if message.get("content") else message
        content.parse(dict[str, Any], "content")
        transcript.ignored.fields(message, _EVENT_KEYS)
        if content is not message:
            transcript.ignored.fields(content, _CONTENT_KEYS)
        speaker = _speaker(message, content)
        if (role := text_at(content.value, "role")) not in ("", "user", "model"):
            transcript.skip(role, content)
        for part in content.items_of("parts"):
            _add_part(part, speaker, transcript)


def _speaker(message: Record, content: Record) -> Speaker:
    author, role = message.get("author"), content.get("role")
    if role == "model" or (role is None and content is not message and author != "user"):
        return Agent
    # ADK hands one agent's words to another in the user's role.
    is_relayed = text_at(content.value, "parts", 0, "text").startswith(_RELAYED)
    return User if author in ("user", None) and role in ("user", None) and not is_relayed else System


def _add_part(part: Record, speaker: Speaker, transcript: Transcript) -> None:
    fields = part.parse(dict[str, Any], "part")
    refuse_unknown_calls([text_at(fields, "type")], part)
    transcript.ignored.fields(part, _PART_KEYS)
    if isinstance(text := fields.get("text"), str) and not fields.get("thought"):
        transcript.say(speaker, text, part)
    elif _PART_KEYS.isdisjoint(key for key, member in fields.items() if member is not None):
        transcript.skip(text_at(fields, "type"), part)
    for key in filled_keys(fields):
        match key.replace("_", "").lower():
            case "functioncall":
                _add_call(part[key].parse(_FunctionPart, "call"), part, transcript)
            case "functionresponse":
                _add_response(part[key].parse(_FunctionPart, "result"), part, transcript)
            case "executablecode":
                transcript.call("", "code_execution", fields[key], part)
            case "codeexecutionresult":
                outcome: Outcome = "ok" if dig(fields[key], "outcome") == "OUTCOME_OK" else "error"
                transcript.result("", "code_execution", dig(fields[key], "output"), part, outcome)
            case _:
                refuse_unknown_calls([key], part)


def _add_call(function: _FunctionPart, record: Record, transcript: Transcript) -> None:
    if function.name == CONFIRMATION:
        logged = first_of(function.args, "originalFunctionCall", "original_function_call")
        original = record.holding(logged).parse(_FunctionPart, "request for confirmation")
        call = transcript.calls.answered_by(original.id or "", original.name)
        call = call or transcript.call(original.id or "", original.name, original.args or {}, record)
        transcript.requests[function.id or ""] = call
        call.prompts_on, call.outcome, call.result = True, "unknown", None
    elif function.name not in _OTHER_REQUESTS:
        transcript.call(function.id or "", function.name, function.args or {}, record)


def _add_response(function: _FunctionPart, record: Record, transcript: Transcript) -> None:
    id = function.id or ""
    if function.name == CONFIRMATION:
        answer = decoded(dig(function.response, "response")) or function.response
        if call := transcript.requests.pop(id, None):
            transcript.decide(call, dig(answer, "confirmed") is True, record=record)
    elif function.name not in _OTHER_REQUESTS and not _is_placeholder(function, transcript):
        transcript.result(id, function.name, function.response, record)


def _is_placeholder(function: _FunctionPart, transcript: Transcript) -> bool:
    """A call is answered once while it waits for a person, and again when they have decided."""
    call = transcript.calls.latest.get(function.id or "")
    return bool(call and call.prompts_on) or text_at(function.response, "error").startswith(AWAITS_CONFIRMATION)


def _add_grounding(message: Record, transcript: Transcript) -> None:
    if grounding := first_of(message.value, "groundingMetadata", "grounding_metadata"):
        chunks = list_at(first_of(grounding, "groundingChunks", "grounding_chunks"))
        sources = [first_of(chunk, "retrievedContext", "retrieved_context", "web") for chunk in chunks]
        transcript.retrieve(read_documents(sources), message)


def _is_exchange(record: Record) -> bool:
    return any(_is_message(record.holding(dig(record.value, key, 0))) for key in ("events", "contents", "candidates"))


def _read_exchange(record: Record, reading: Reading) -> list[Run]:
    contents, history = list(record.items_of("contents")), [each for key in _HISTORIES for each in record.items_of(key)]
    # The history of the calls that the SDK made by itself begins with the request's contents.
    said = [text_of(each.get("parts")) for each in (*contents, *history[: len(contents)])]
    repeated = contents if said[: len(contents)] == said[len(contents) :] else []
    candidates = list(record.items_of("candidates"))
    messages = chain(record.items_of("events"), [] if repeated else contents, history, candidates[:1])
    transcript = read_exchange(record, messages, reading, ("events", "contents", "candidates", *_HISTORIES))
    for other in (*repeated, *candidates[1:]):
        transcript.ignored.value(other)
    if not record.has("events") and not record.has("contents"):
        transcript.expect_user_text()
    return [transcript.finish(drop_replays=True)]


DIALECT = Dialect(_is_message, _add_messages)
READERS = [DocumentReader(_is_exchange, _read_exchange), *conversation_readers(_is_message)]
