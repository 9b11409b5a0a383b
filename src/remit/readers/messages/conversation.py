"""Reads a list of messages, in whichever vendor's dialect each one is.

Plain text looks the same in most of them, so the first message does not tell the format, and a long list is
streamed and cannot be searched ahead. Each message therefore goes to the dialect that knows it.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, groupby

from msgspec import Struct

from remit.files.record import Record
from remit.model.run import Run, System
from remit.readers.messages.tidy_chat import tidy_events
from remit.readers.metadata import read_tools, read_usage
from remit.readers.native import run_id
from remit.readers.reader import DocumentReader, Reader, Reading, SeriesReader
from remit.readers.registry import DIALECTS, module_of
from remit.readers.transcript import Transcript
from remit.readers.values import dig, filled_keys, first_of, iso_time, refuse_unknown_calls, text_of

_PLAIN_DIALECT = "openai-chat"
_INSTRUCTIONS = ("system", "instructions", "systemInstruction", "system_instruction")
_TIMES = ("started", "started_at", "timestamp", "created_at", "created")
_MODELS = ("model", "modelVersion", "model_version")
_USAGES = ("usage", "usageMetadata")
_KEYS_BESIDE_MESSAGES = frozenset((*_INSTRUCTIONS, *_TIMES, *_MODELS, *_USAGES, "tools"))


class Dialect(Struct, frozen=True):
    """One vendor's way of writing messages."""

    recognises: Callable[[Record], bool]
    add: Callable[[Iterable[Record], Transcript], None]
    """Takes messages that follow one another."""


def conversation_readers(is_message: Callable[[Record], bool]) -> list[Reader]:
    """The readers of `{"messages": [...]}` and of bare messages, when the first is such a message."""

    def holds_messages(record: Record) -> bool:
        messages = record.get("messages")
        if not isinstance(messages, list):
            return False
        return not messages or (first := record.holding(messages[0])).has("role") or is_message(first)

    return [DocumentReader(holds_messages, read_request), SeriesReader(is_message, _read_bare)]


def dialect_of(message: Record) -> Dialect | None:
    for dialect in map(_dialect, DIALECTS):
        if dialect.recognises(message):
            return dialect
    return None


@cache
def _dialect(name: str) -> Dialect:
    dialect: Dialect = module_of(name).DIALECT
    return dialect


def add_messages(messages: Iterable[Record], transcript: Transcript, input_format: str | None = None) -> None:
    plain = _dialect(_PLAIN_DIALECT)
    if input_format in DIALECTS:
        _add_by_dialect(messages, partial(_named_dialect, input_format), plain, transcript)
        return
    # Most messages are plain, and this asks only one question of them.
    for is_plain, group in groupby(messages, plain.recognises):
        if is_plain:
            plain.add(group, transcript)
        else:
            _add_by_dialect(group, dialect_of, plain, transcript)


def read_exchange(record: Record, messages: Iterable[Record], reading: Reading) -> Transcript:
    """A request or a response: its messages, and the instructions, model, tools and usage beside them."""
    transcript = Transcript(reading)
    for key in _INSTRUCTIONS:
        if instructions := record.get(key):
            transcript.say(System, text_of(dig(instructions, "parts") or instructions), record[key])
    transcript.note_model(first_of(record.value, *_MODELS))
    add_messages(messages, transcript, reading.input_format)
    transcript.run.usage = read_usage(first_of(record.value, *_USAGES)) or transcript.run.usage
    if tools := record.get("tools"):
        transcript.run.tools.update(read_tools(tools))
    return transcript


def read_request(record: Record, reading: Reading) -> list[Run]:
    """`messages`, followed by the reply under `choices` if that was logged with them."""
    if not (record.spans_lines or record.has("choices")) and (run := _read_tidy(record, reading)):
        return [run]
    reply = next(record.items_of("choices"), None)
    if reply and not reply.has("message"):
        raise reply.error("this choice has no `message`")
    transcript = read_exchange(record, chain(record.items_of("messages"), [reply["message"]] if reply else []), reading)
    if not transcript.calls.all and "tool_calls" in filled_keys(record.value):
        raise record["tool_calls"].error(
            "these calls stand outside the messages", "put each call in the `tool_calls` of the message that made it"
        )
    if not record.has("messages"):
        transcript.expect_user_text()
    transcript.run.id = run_id(record)
    transcript.run.started = iso_time(first_of(record.value, *_TIMES))
    return [transcript.finish(drop_replays=True)]


def _read_tidy(record: Record, reading: Reading) -> Run | None:
    fields = record.value
    if "tool_calls" in fields or record.file != reading.file or reading.input_format not in (None, _PLAIN_DIALECT):
        return None
    if not (events := tidy_events(fields.get("messages"), record.line, reading.result_budget)):
        return None
    if _KEYS_BESIDE_MESSAGES.isdisjoint(fields):
        return Run(id=run_id(record), events=events)
    run = read_exchange(record, (), reading).finish()
    run.id, run.started = run_id(record), iso_time(first_of(fields, *_TIMES))
    run.events += events
    return run


def _read_bare(messages: Iterator[Record], reading: Reading) -> list[Run]:
    transcript = Transcript(reading)
    first = next(messages)
    add_messages(chain([first], messages), transcript, reading.input_format)
    if first.has("stop_reason"):  # A response, logged without its request.
        transcript.expect_user_text()
    return [transcript.finish(drop_replays=True)]


def _add_by_dialect(
    messages: Iterable[Record], choose: Callable[[Record], Dialect | None], plain: Dialect, transcript: Transcript
) -> None:
    for dialect, group in groupby(messages, choose):
        # What no dialect knows is either plain text, or an error that the plain dialect words.
        (dialect or plain).add(group, transcript)


def _named_dialect(name: str, message: Record) -> Dialect | None:
    dialect = _dialect(name)
    if dialect.recognises(message):
        return dialect
    if name != _PLAIN_DIALECT and message.has():
        refuse_unknown_calls(filled_keys(message.value), message)
    return None
