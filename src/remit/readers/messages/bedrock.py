"""Amazon Bedrock's Converse messages, which Strands agents keep and trace. A block is named by its only key."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from remit.files.record import Record
from remit.model.run import Outcome, System
from remit.readers.messages.conversation import Dialect, conversation_readers
from remit.readers.transcript import SPEAKERS, Transcript
from remit.readers.values import as_text, dig, first_of, list_at, text_at

_OUTCOMES: dict[str | None, Outcome] = {"success": "ok", "error": "error"}


class _ToolUse(Struct, rename="camel"):
    name: str
    tool_use_id: str = ""
    input: Any = None


class _ToolResult(Struct, rename="camel"):
    tool_use_id: str
    content: Any = None
    status: str | None = None


class _Block(Struct, rename="camel"):
    text: str | None = None
    tool_use: _ToolUse | None = None
    tool_result: _ToolResult | None = None


def result_in(content: Any) -> Any:
    """The text or data of a result's blocks."""
    values = [first_of(block, "text", "json") for block in list_at(content)]
    if not values or None in values:
        return content
    return values[0] if len(values) == 1 else "\n".join(map(as_text, values))


def _is_message(record: Record) -> bool:
    blocks = list_at(record.value, "content")
    return record.has("role") and any(
        first_of(block, "toolUse", "toolResult") and not dig(block, "type") for block in blocks
    )


def _add_messages(messages: Iterable[Record], transcript: Transcript) -> None:
    for message in messages:
        for logged in message.items_of("content"):
            block = logged.parse(_Block, "content block")
            if block.text:
                transcript.say(SPEAKERS.get(text_at(message.value, "role"), System), block.text, logged)
            if use := block.tool_use:
                transcript.call(use.tool_use_id, use.name, use.input, logged)
            if result := block.tool_result:
                transcript.result(
                    result.tool_use_id, None, result_in(result.content), logged, _OUTCOMES.get(result.status)
                )


DIALECT = Dialect(_is_message, _add_messages)
READERS = conversation_readers(_is_message)
