"""Reads a list of messages, in whichever vendor's dialect each one is.

Plain text looks the same in most of them, so the first message does not tell the format, and a long list is
streamed and cannot be searched ahead. Each message therefore goes to the dialect that knows it.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, groupby

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Run, System
from remit.readers.ignored import ENDINGS
from remit.readers.messages.fast_chat import fast_chat_events, fast_chat_gaps
from remit.readers.messages.replies import REPLY_KEYS, STEP_KEYS, add_steps, first_choice, merged_reply, reply_in
from remit.readers.metadata import AGENT_KEYS, agent_in, read_tool_descriptions, read_usage
from remit.readers.native import run_id
from remit.readers.reader import DocumentReader, Reader, Reading, SeriesReader
from remit.readers.registry import DIALECTS, module_of
from remit.readers.times import may_hold_time, message_time
from remit.readers.transcript import Transcript
from remit.readers.unread import calls_beside
from remit.readers.values import dig, filled_keys, first_of, iso_time, refuse_unknown_calls, text_of

_PLAIN_DIALECT = "openai-chat"
_INSTRUCTIONS = ("system", "instructions", "systemInstruction", "system_instruction")
_STARTS = ("started", "started_at", "startedAt", "start_time", "startTime", "timestamp")
# In `metadata`, these may be about a customer or an order.
_TIMES = (*_STARTS, "created_at", "createdAt", "created", "time")
_MODELS = ("model", "modelVersion", "model_version")
_USAGES = ("usage", "usageMetadata")
_KEYS_BESIDE_MESSAGES = frozenset((*_INSTRUCTIONS, *_TIMES, *_MODELS, *_USAGES, *AGENT_KEYS, "metadata", "tools"))
# A request's `function_call` only says which function the model must call.
_READ_BESIDE_MESSAGES = frozenset((*_INSTRUCTIONS, *_USAGES, "function_call"))
_SLOW_PATH_KEYS = frozenset((*REPLY_KEYS, *STEP_KEYS, *ENDINGS, "tool_calls", "role"))
_PLAIN_KEYS = _READ_BESIDE_MESSAGES | {"messages", "id"}


class Dialect(Struct, frozen=True):
    """One vendor's way of writing messages."""

    recognises: Callable[[Record], bool]
    add: Callable[[Iterable[Record], Transcript], None]
    """Adds consecutive messages."""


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
    plain, messages = _dialect(_PLAIN_DIALECT), _timed(messages, transcript)
    if input_format in DIALECTS:
        _add_by_dialect(messages, partial(_named_dialect, input_format), plain, transcript)
        return
    # Most messages are plain, and this tests each of them only once.
    for is_plain, group in groupby(messages, plain.recognises):
        if is_plain:
            plain.add(group, transcript)
        else:
            _add_by_dialect(group, dialect_of, plain, transcript)


def _timed(messages: Iterable[Record], transcript: Transcript) -> Iterator[Record]:
    """Gives the events of each message its time, if it has one."""
    outer = transcript.time
    for message in messages:
        fields = message.value
        may_have_one = type(fields) is dict and may_hold_time(*fields)
        transcript.time = (may_have_one and message_time(fields)) or outer
        yield message


def read_exchange(record: Record, messages: Iterable[Record], reading: Reading, keys: Iterable[str]) -> Transcript:
    """Reads a request or a response: its messages, which are under `keys`, and everything stored beside them."""
    transcript = _start(record, reading)
    add_messages(messages, transcript, reading.input_format)
    _add_the_rest(record, {*keys}, transcript, reading)
    return transcript


def read_request(record: Record, reading: Reading) -> list[Run]:
    """`messages`, followed by the reply if that was logged with them."""
    if not (record.may_span_lines or record.has("choices")) and (run := _read_fast(record, reading)):
        return [run]
    transcript = _start(record, reading)
    add_messages(record.items_of("messages"), transcript, reading.input_format)
    reply, keys = merged_reply(record)
    add_messages(first_choice(record, transcript) + reply, transcript, reading.input_format)
    _add_the_rest(record, {"messages", "choices", *keys}, transcript, reading)
    if not transcript.calls.all and "tool_calls" in filled_keys(record.value):
        raise record["tool_calls"].error(
            "these calls are outside the messages", "put each call in the `tool_calls` of the message that made it"
        )
    if not record.has("messages"):
        transcript.expect_user_text()
    transcript.run.id = run_id(record)
    return [transcript.finish(drop_replays=True)]


def _start(record: Record, reading: Reading) -> Transcript:
    transcript = Transcript(reading)
    for key in _INSTRUCTIONS:
        if instructions := record.get(key):
            transcript.say(System, text_of(dig(instructions, "parts") or instructions), record[key])
    run, fields, metadata = transcript.run, record.value, record.get("metadata")
    transcript.note_model(first_of(fields, *_MODELS) or first_of(metadata, *_MODELS))
    run.agent = agent_in(fields) or agent_in(metadata)
    run.started = iso_time(first_of(fields, *_TIMES) or first_of(metadata, *_STARTS))
    return transcript


def _add_the_rest(record: Record, read: set[str], transcript: Transcript, reading: Reading) -> None:
    for key in filter(record.get, REPLY_KEYS):
        # Messages that end with the agent's turn hold the reply already.
        if key not in read and not _has_replied(transcript) and (reply := reply_in(record[key], transcript)):
            add_messages(reply, transcript, reading.input_format)
            read.add(key)
    for key in STEP_KEYS:
        if isinstance(record.get(key), list):
            add_steps(record[key], transcript)
            read.add(key)
    transcript.ignored.members(record, read | _READ_BESIDE_MESSAGES)
    transcript.ignored.note_ending(record.value, record)
    _add_usage_and_tools(record, transcript.run)


def _has_replied(transcript: Transcript) -> bool:
    last = transcript.run.events[-1] if transcript.run.events else None
    return isinstance(last, Agent) or (isinstance(last, Call) and last.result is None)


def _add_usage_and_tools(record: Record, run: Run) -> None:
    run.usage = read_usage(first_of(record.value, *_USAGES)) or run.usage
    if tools := record.get("tools"):
        run.tools.update(read_tool_descriptions(tools))


def _read_fast(record: Record, reading: Reading) -> Run | None:
    fields = record.value
    if record.file != reading.file or reading.input_format not in (None, _PLAIN_DIALECT):
        return None
    if not _SLOW_PATH_KEYS.isdisjoint(fields):
        return None
    if not (events := fast_chat_events(fields.get("messages"), record.line, reading.result_budget)):
        return None
    if any(calls_beside(fields, _PLAIN_KEYS)):
        return None
    if _KEYS_BESIDE_MESSAGES.isdisjoint(fields):
        return Run(id=run_id(record), events=events, gaps=fast_chat_gaps(events))
    run = _start(record, reading).run
    _add_usage_and_tools(record, run)
    run.id = run_id(record)
    run.events += events
    run.gaps = fast_chat_gaps(events)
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
        # What no dialect recognises is either plain text, or an error that the plain dialect reports.
        (dialect or plain).add(group, transcript)


def _named_dialect(name: str, message: Record) -> Dialect | None:
    dialect = _dialect(name)
    if dialect.recognises(message):
        return dialect
    if name != _PLAIN_DIALECT and message.has():
        refuse_unknown_calls(filled_keys(message.value), message)
    return None
