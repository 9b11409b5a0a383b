"""LangChain messages and LangGraph states, as `model_dump`, `messages_to_dict` or `dumpd` write them.

A reviewer's rejection, edit or answer shows in the tool message. Their approval leaves no mark.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Outcome, Run, System, User
from remit.readers.hosted import real_call
from remit.readers.ignored import add_gaps_beside
from remit.readers.messages.conversation import Dialect, add_messages, conversation_readers, read_exchange, read_request
from remit.readers.messages.openai_responses import add_items
from remit.readers.messages.replies import STEP_KEYS
from remit.readers.metadata import read_documents, read_usage
from remit.readers.reader import DocumentReader, Reading
from remit.readers.results import result_of
from remit.readers.transcript import Speaker, Transcript
from remit.readers.unread import UnreadCall
from remit.readers.values import dig, first_of, first_text, list_at, object_at, refuse_unknown_calls, text_at, text_of

_SPEAKERS: dict[str, Speaker] = {"human": User, "user": User, "ai": Agent, "assistant": Agent, "system": System}
_SIGNS = frozenset({"lc", "type", "additional_kwargs", "tool_calls"})
_KINDS = ("human", "ai", "system", "tool", "function", "chat", "remove")
_OUTCOMES: dict[str | None, Outcome] = {"success": "ok", "error": "error"}
_CALL_BLOCKS = ("tool_use", "tool_call", "function_call", "custom_tool_call", "tool_call_chunk", "invalid_tool_call")
_WRAPPER_KEYS = frozenset({"lc", "type", "id", "kwargs", "data"})
_TEXT_KEYS = frozenset({"type", "text"})
_CALL_KEYS = frozenset({"type", "id", "name", "input", "args", "arguments"})
_EDITED = "Note: a human reviewer replaced this tool call"
_EDIT_NOTICE = re.compile(r"Executed instead: (\S+) with arguments (?=\{)")


class _LangChainCall(Struct):
    name: str | None = None
    args: Any = None
    id: str | None = None
    index: int | None = None


class _LangChainMessage(Struct):
    content: Any = None
    id: str | None = None
    name: str | None = None
    role: str | None = None
    tool_calls: list[_LangChainCall] | None = None
    invalid_tool_calls: list[_LangChainCall] | None = None
    tool_call_chunks: list[_LangChainCall] | None = None
    tool_call_id: str | None = None
    status: str | None = None
    artifact: Any = None
    additional_kwargs: dict[str, Any] | None = None


_MESSAGE_KEYS = frozenset({*_LangChainMessage.__struct_fields__, "type", "usage_metadata"}) - {"additional_kwargs"}


def unwrap(record: Record) -> tuple[str, Record]:
    """A message's kind, such as `ai`, and its fields. The kind is empty for anything else."""
    if record.has("lc", "kwargs"):
        name, fields = text_at(record.value, "id", -1), record["kwargs"]
    else:
        name, fields = text_at(record.value, "type"), record["data"] if object_at(record.value, "data") else record
    kind = name.removesuffix("Chunk").removesuffix("Message").lower()
    if kind in _KINDS and fields.has("content"):
        return kind, fields
    # Tracing tools give LangChain's messages a role, and leave the rest as it is.
    if record.has("role") and (record.has("additional_kwargs") or "args" in object_at(record.value, "tool_calls", 0)):
        return "chat", record
    return "", record


def _is_message(record: Record) -> bool:
    return record.has() and not _SIGNS.isdisjoint(record.value) and bool(unwrap(record)[0])


def _add_messages(records: Iterable[Record], transcript: Transcript) -> None:
    for kind, fields, message in _whole_messages(records, transcript):
        kind = (message.role or "") if kind == "chat" else kind
        if kind in ("tool", "function") or message.tool_call_id:
            _add_result(message, fields, transcript)
        elif kind != "remove":
            is_injected = kind == "human" and dig(message.additional_kwargs, "lc_source")
            text = transcript.text_of(message.content, fields)
            transcript.say(System if is_injected else _SPEAKERS.get(kind, System), text, fields)
            if kind not in _SPEAKERS:
                transcript.skip(kind, fields.holding(text))
            transcript.note_model(first_of(fields.get("response_metadata"), "model_name", "model"))
            transcript.spend(read_usage(fields.get("usage_metadata")))
            _add_calls(message, fields, transcript)


def _whole_messages(
    records: Iterable[Record], transcript: Transcript
) -> Iterator[tuple[str, Record, _LangChainMessage]]:
    """A stream logs a message in chunks that share its id."""

    def stream_of(record: Record) -> str | None:
        name = text_at(record.value, "id", -1) or text_at(record.value, "type")
        return text_at(unwrap(record)[1].value, "id") if name == "AIMessageChunk" else None

    for stream, group in groupby(records, stream_of):
        parsed = (_parsed(record, transcript) for record in group)
        if stream is None:
            yield from parsed
        else:
            chunks = list(parsed)
            yield "ai", chunks[-1][1], _merged([message for _, _, message in chunks])


def _parsed(record: Record, transcript: Transcript) -> tuple[str, Record, _LangChainMessage]:
    kind, fields = unwrap(record)
    if fields is not record:
        transcript.ignored.fields(record, _WRAPPER_KEYS)
    # A chunk's own record of a call is only a piece of it.
    transcript.ignored.fields(
        fields, _MESSAGE_KEYS | {"additional_kwargs"} if fields.get("tool_call_chunks") else _MESSAGE_KEYS
    )
    transcript.ignored.note_ending(fields.get("response_metadata"), fields)
    return kind, fields, fields.parse(_LangChainMessage, "message")


def _merged(chunks: list[_LangChainMessage]) -> _LangChainMessage:
    pieces: defaultdict[object, list[_LangChainCall]] = defaultdict(list)
    for chunk in chunks:
        for piece in chunk.tool_call_chunks or chunk.tool_calls or ():
            pieces[piece.id or len(pieces) if piece.index is None else piece.index].append(piece)
    calls = [
        _LangChainCall(
            "".join(piece.name or "" for piece in parts),
            parts[0].args if len(parts) == 1 else "".join(text_at(piece.args) for piece in parts),
            next((piece.id for piece in parts if piece.id), None),
        )
        for parts in pieces.values()
    ]
    blocks = [block for chunk in chunks for block in list_at(chunk.content) if not text_of(block)]
    return _LangChainMessage(["".join(text_of(chunk.content) for chunk in chunks), *blocks], tool_calls=calls)


def _add_calls(message: _LangChainMessage, fields: Record, transcript: Transcript) -> None:
    """The provider's own record of a call is stored beside LangChain's, and is read only if that is absent."""
    calls = [*(message.tool_calls or ()), *(message.invalid_tool_calls or ())] or message.tool_call_chunks or []
    for call in calls:
        transcript.call(call.id or "", call.name or "", call.args, fields)
    raw = {key: dig(message.additional_kwargs, key) for key in ("tool_calls", "function_call")}
    if not calls and any(raw.values()):
        add_messages([fields.holding({"role": "assistant", **raw})], transcript)
    for block in message.content if isinstance(message.content, list) else [message.content]:
        if isinstance(block, dict):
            _add_block(block, bool(calls) or any(raw.values()), fields, transcript)
    # With OpenAI's Responses, older versions kept the items of hosted tools here.
    for item in list_at(message.additional_kwargs, "tool_outputs"):
        if _is_hosted_item(item):
            add_items([fields.holding(item)], transcript)


def _is_hosted_item(block: Any) -> bool:
    kind = text_at(block, "type")
    is_item = kind.startswith("mcp_") or kind.endswith(("_call", "_call_output"))
    return is_item and kind not in _CALL_BLOCKS and not kind.endswith(("tool_call", "tool_use", "tool_result"))


def _add_block(block: dict[str, Any], has_calls: bool, fields: Record, transcript: Transcript) -> None:
    block = object_at(block, "value") if block.get("type") == "non_standard" else block
    kind, record = text_at(block, "type"), fields.holding(block)
    if kind in _CALL_BLOCKS and has_calls:
        transcript.ignored.add([UnreadCall(name)] if (name := text_at(block, "name")) else [], "in the content", fields)
    elif _is_hosted_item(block):
        if first_text(block, "call_id", "id") not in transcript.calls.latest or kind.endswith("_output"):
            add_items([record], transcript)
    elif kind in _CALL_BLOCKS or kind.endswith(("tool_use", "_call")):
        name = text_at(block, "name") or ("" if kind in _CALL_BLOCKS else kind)
        name, arguments = real_call(name, first_of(block, "input", "args", "arguments"), block.get("extras"))
        transcript.call(first_text(block, "call_id", "id"), name, arguments, fields)
        transcript.ignored.fields(record, _CALL_KEYS)
    elif kind.endswith("tool_result"):
        id, outcome = first_text(block, "tool_use_id", "tool_call_id"), _OUTCOMES.get(text_at(block, "status"))
        transcript.result(id, None, first_of(block, "content", "output"), fields, outcome)
    else:
        refuse_unknown_calls([kind], fields)
        transcript.ignored.fields(record, _TEXT_KEYS)


def _add_result(message: _LangChainMessage, fields: Record, transcript: Transcript) -> None:
    id, result = message.tool_call_id or "", result_of(message.content)
    name = None if id in transcript.calls.latest else message.name
    call = transcript.result(id, name, result, fields, _OUTCOMES.get(message.status))
    if dig(message.additional_kwargs, "lc_data", "decision") == "respond":
        # The tool never ran: the reviewer answered in its place.
        transcript.refuse(call)
        transcript.say(User, text_of(message.content), fields)
    elif isinstance(result, str):
        _apply_edit(call, result, transcript)
    documents = [each for each in list_at(message.artifact) if _is_document(each)]
    transcript.retrieve(read_documents(documents), fields, text_at(call.arguments, "query"))


def _apply_edit(call: Call, result: str, transcript: Transcript) -> None:
    """The message keeps the model's call, but it is the reviewer's version that ran."""
    if result.startswith(_EDITED) and (notice := _EDIT_NOTICE.search(result)):
        try:
            call.arguments, _ = json.JSONDecoder().raw_decode(result, notice.end())
        except ValueError:
            call.arguments = None
        call.tool = notice[1]
        transcript.allow(call)


def _is_document(value: Any) -> bool:
    return first_of(object_at(value, "kwargs") or value, "page_content", "pageContent") is not None


def _is_state(record: Record) -> bool:
    return _is_message(record.holding(dig(record.value, "values", "messages", 0))) or record.has(
        "messages", "__interrupt__"
    )


def _read_state(record: Record, reading: Reading) -> list[Run]:
    """A graph's result, or a snapshot of its state. The calls at which it paused are waiting for a person."""
    [run] = read_request(record["values"] if record.has("values") else record, reading)
    if record.has("values"):
        add_gaps_beside(run, record, {"values"})
    pauses = [dig(pause, "value") for pause in list_at(first_of(record.value, "__interrupt__", "interrupts"))]
    waiting = {text_at(action, "name") for pause in pauses for action in list_at(pause, "action_requests") or [pause]}
    for event in run.events:
        if isinstance(event, Call) and event.outcome == "unknown" and event.tool in waiting:
            event.prompts_on = True
    return [run]


def _is_executor_result(record: Record) -> bool:
    return any(map(record.has, STEP_KEYS)) and isinstance(record.get("input"), str) and not record.has("messages")


def _read_executor_result(record: Record, reading: Reading) -> list[Run]:
    """What `AgentExecutor` returns: the request, the steps and the answer, with the chat before them if it had one."""
    asked = record["input"].holding({"role": "user", "content": record.get("input")})
    transcript = read_exchange(record, [*record.items_of("chat_history"), asked], reading, ("input", "chat_history"))
    return [transcript.finish()]


DIALECT = Dialect(_is_message, _add_messages)
READERS = [
    DocumentReader(_is_state, _read_state),
    DocumentReader(_is_executor_result, _read_executor_result),
    *conversation_readers(_is_message),
]
