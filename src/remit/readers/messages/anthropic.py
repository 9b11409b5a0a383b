"""Anthropic Messages: a request, a response, or a list of messages. Claude Code logs the same blocks.

Results travel in messages with the role `user`, where only text blocks are a person's words.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Call, Outcome
from remit.readers.messages.conversation import Dialect, conversation_readers
from remit.readers.metadata import read_documents, read_usage
from remit.readers.results import result_of
from remit.readers.transcript import SPEAKERS, Speaker, Transcript
from remit.readers.values import dig, list_at, refuse_unknown_calls, text_at, text_of

_DOCUMENT_TYPES = ("search_result", "web_search_result")
_OWN_BLOCKS = ("search_result", "document")
_MESSAGE_KEYS = frozenset({"role", "content", "id", "type", "model", "usage", "stop_reason", "stop_sequence"})
_OUTCOMES: dict[str | None, Outcome] = {"failed": "error", "running": "unknown"}


class Block(Struct):
    type: str
    text: str | None = None
    id: str | None = None
    name: str | None = None
    input: Any = None
    tool_use_id: str | None = None
    content: Any = None
    is_error: bool | None = None
    status: str | None = None

    @property
    def is_call(self) -> bool:
        return self.type in ("tool_use", "server_tool_use", "mcp_tool_use")

    @property
    def is_result(self) -> bool:
        return self.type.endswith("tool_result")


_BLOCK_KEYS = frozenset({"type", "text", "id", "cache_control"})
_CALL_KEYS = _BLOCK_KEYS | {"name", "input"}
_DOCUMENT_KEYS = _BLOCK_KEYS | {"source", "content"}
_RESULT_KEYS = _BLOCK_KEYS | {"tool_use_id", "content", "is_error"}


class _AnthropicMessage(Struct):
    role: str
    content: str | list[Any]


def blocks_of(message: Record) -> Iterator[tuple[Block, Record]]:
    if isinstance(text := message.get("content"), str):
        yield Block("text", text), message
        return
    for logged in message.items_of("content"):
        block = Block("text", logged.value) if isinstance(logged.value, str) else logged.parse(Block, "content block")
        if block.type != "text" and not block.is_call and not block.is_result:
            refuse_unknown_calls([block.type], logged)
        yield block, logged


def add_result(block: Block, record: Record, transcript: Transcript, outcome: Outcome | None = None) -> Call:
    """`outcome` is the default for a block that shows none."""
    call = transcript.result(
        block.tool_use_id or "", None, result_of(block.content), record, _outcome(block) or outcome
    )
    if isinstance(block.content, list):
        _add_documents(block.content, record, transcript, text_at(call.arguments, "query"))
    return call


def _outcome(block: Block) -> Outcome | None:
    # The provider's own tools report a failure inside their content.
    is_hosted = block.type != "tool_result"
    if block.is_error or (
        is_hosted and (text_at(block.content, "type").endswith("_error") or dig(block.content, "return_code"))
    ):
        return "error"
    return _OUTCOMES.get(block.status, "ok" if is_hosted or block.is_error is False else None)


def _add_documents(blocks: list[Any], record: Record, transcript: Transcript, query: str = "") -> None:
    if found := [block for block in blocks if dig(block, "type") in _DOCUMENT_TYPES]:
        transcript.retrieve(read_documents(found), record, query)


def _is_own_message(record: Record) -> bool:
    if type(message := record.value) is not dict or "role" not in message:
        return False
    for block in list_at(message, "content"):
        if (kind := text_at(block, "type")).endswith(("tool_use", "tool_result")) or kind in _OWN_BLOCKS:
            return True
    return "stop_reason" in message


def _add_messages(messages: Iterable[Record], transcript: Transcript) -> None:
    for record in messages:
        speaker = SPEAKERS.get(record.parse(_AnthropicMessage, "message").role)
        if speaker is None:
            raise record.error(f"unknown role `{record.get('role')}`", "use `user` or `assistant`")
        transcript.ignored.fields(record, _MESSAGE_KEYS)
        transcript.ignored.note_ending(record.value, record)
        transcript.note_model(record.get("model"))
        transcript.spend(read_usage(record.get("usage")))
        _add_documents(list_at(record.value, "content"), record, transcript)
        for is_text, blocks in groupby(blocks_of(record), lambda each: each[0].type == "text"):
            if is_text:
                _say(speaker, list(blocks), transcript)
            else:
                for block, logged in blocks:
                    _add_block(block, logged, transcript)


def _say(speaker: Speaker, blocks: list[tuple[Block, Record]], transcript: Transcript) -> None:
    """Citations cut a sentence into several blocks."""
    for _, logged in blocks:
        if not logged.has("role"):  # Content that is bare text has the message as its record.
            transcript.ignored.fields(logged, _BLOCK_KEYS)
    glue = "" if any(logged.get("citations") for _, logged in blocks) else "\n"
    transcript.say(speaker, glue.join(block.text or "" for block, _ in blocks), blocks[0][1])


def _add_block(block: Block, record: Record, transcript: Transcript) -> None:
    read = _CALL_KEYS if block.is_call else _RESULT_KEYS if block.is_result else _BLOCK_KEYS
    transcript.ignored.fields(record, _DOCUMENT_KEYS if block.type in ("document", *_DOCUMENT_TYPES) else read)
    if block.is_call:
        transcript.call(block.id or "", block.name or "", block.input, record)
    elif block.is_result:
        add_result(block, record, transcript)
    elif block.type == "document":
        text = text_at(record.value, "source", "data") if text_at(record.value, "source", "type") == "text" else ""
        text = text or text_of(dig(record.value, "source", "content"))
        transcript.retrieve(read_documents([{"id": record.get("title"), "text": text}]), record)
    elif block.type not in _DOCUMENT_TYPES:
        transcript.skip(block.type, record)


DIALECT = Dialect(_is_own_message, _add_messages)
READERS = conversation_readers(_is_own_message)
