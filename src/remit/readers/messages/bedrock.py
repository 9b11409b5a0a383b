"""Amazon Bedrock's Converse messages, which Strands agents keep and trace. A block is named by its only key."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Outcome, System
from remit.readers.messages.conversation import Dialect, conversation_readers
from remit.readers.metadata import read_documents
from remit.readers.transcript import SPEAKERS, Transcript
from remit.readers.values import as_text, dig, first_of, list_at, text_at, text_of

_MESSAGE_KEYS = frozenset({"role", "content"})
_BLOCK_KEYS = frozenset({"text", "toolUse", "toolResult", "citationsContent", "guardContent"})
_OUTCOMES: dict[str | None, Outcome] = {"success": "ok", "error": "error"}


class _ToolUse(Struct, rename="camel"):
    name: str
    tool_use_id: str = ""
    input: Any = None


class _ToolResult(Struct, rename="camel"):
    tool_use_id: str
    content: Any = None
    status: str | None = None


class _BedrockBlock(Struct, rename="camel"):
    text: str | None = None
    tool_use: _ToolUse | None = None
    tool_result: _ToolResult | None = None
    citations_content: Any = None
    guard_content: Any = None

    @property
    def said(self) -> str:
        cited = "".join(text_of(each) for each in list_at(self.citations_content, "content"))
        return self.text or cited or text_at(self.guard_content, "text", "text")


def result_in(content: Any) -> Any:
    """The text or data of a result's blocks."""
    values = [first_of(block, "text", "json") for block in list_at(content)]
    if not values or None in values:
        return content
    return values[0] if len(values) == 1 else "\n".join(map(as_text, values))


def _is_message(record: Record) -> bool:
    blocks = list_at(record.value, "content")
    return record.has("role") and any(
        first_of(block, "toolUse", "toolResult", "citationsContent", "guardContent") and not dig(block, "type")
        for block in blocks
    )


def _add_messages(messages: Iterable[Record], transcript: Transcript) -> None:
    for message in messages:
        transcript.ignored.fields(message, _MESSAGE_KEYS)
        speaker = SPEAKERS.get(role := text_at(message.value, "role"), System)
        if role not in SPEAKERS:
            transcript.skip(role, message)
        blocks = [(logged.parse(_BedrockBlock, "content block"), logged) for logged in message.items_of("content")]
        for is_text, group in groupby(blocks, lambda each: bool(each[0].said)):
            run = list(group)
            if is_text:  # Citations cut a sentence into several blocks.
                glue = "" if any(block.citations_content for block, _ in run) else "\n"
                transcript.say(speaker, glue.join(block.said for block, _ in run), run[0][1])
            for block, logged in run:
                _add_block(block, logged, transcript)


def _add_block(block: _BedrockBlock, record: Record, transcript: Transcript) -> None:
    transcript.ignored.fields(record, _BLOCK_KEYS)
    if not (block.said or block.tool_use or block.tool_result):
        transcript.skip(text_at(record.value, "type") or next(iter(record.value), ""), record)
    if use := block.tool_use:
        transcript.call(use.tool_use_id, use.name, use.input, record)
    if result := block.tool_result:
        transcript.result(result.tool_use_id, None, result_in(result.content), record, _OUTCOMES.get(result.status))
    cited = list_at(block.citations_content, "citations")
    sources = [{"id": dig(each, "title"), "text": dig(each, "sourceContent")} for each in cited]
    transcript.retrieve(read_documents(sources), record)


DIALECT = Dialect(_is_message, _add_messages)
READERS = conversation_readers(_is_message)
