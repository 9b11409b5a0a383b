"""Turns each kind of recorded entry into runs."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.json_stream import flatten, read_json_leniently
from remit.core.files.record import Record
from remit.core.run import Call, Gap, Outcome, Run
from remit.readers import native
from remit.readers.messages.mcp import McpSession, RpcMessage, Side
from remit.readers.reader import Reading
from remit.readers.recorded.log import RecordedLog
from remit.readers.sealing.lines import APPROVAL, CALL, LOST, MCP, MESSAGE, OTLP, RESULT, RUN
from remit.readers.transcript import SPEAKERS, Transcript
from remit.readers.values import as_text, text_at
from remit.redaction.quoting import quote

_OF_FUNCTIONS = (MESSAGE, CALL, APPROVAL, RESULT)


class _McpEntry(Struct):
    sender: Side
    channel: int = 0
    message: Any = None
    text: str | None = None
    """Set instead of `message` for text that was not unambiguous JSON."""


class _MessageEntry(Struct):
    role: Literal["system", "user", "assistant"]
    text: str


class _CallEntry(Struct):
    tool: str
    arguments: dict[str, Any]


class _CallUpdateEntry(Struct):
    call: int
    """The `n` of its entry."""
    granted: bool = False
    outcome: Outcome = "unknown"
    result: Any = None


def _runs(log: RecordedLog, reading: Reading) -> Iterator[Run | InputError]:
    for _, record in log.entries([RUN]):
        try:
            yield from native.read(record, reading)
        except InputError as error:
            yield error


def _mcp(log: RecordedLog, reading: Reading) -> Iterator[Run]:
    """All of it is one run, so that a client cannot escape a budget or a refusal by connecting again."""
    session = McpSession(log.kinds[MCP], reading)
    for entry, record in log.entries([MCP]):
        traffic = record.parse(_McpEntry, "entry")
        session.transcript.time = entry.time
        is_clear = traffic.text is None
        try:
            for logged in _messages_in(traffic, record):
                session.add(
                    record.holding(logged).parse(RpcMessage, "message"), record, traffic.sender, traffic.channel
                )
        except InputError:
            is_clear = False
        # Servers print all sorts of things, but whatever a client sends may be a call.
        if not is_clear and traffic.sender == "client":
            sent = quote(traffic.text or as_text(traffic.message), 80)
            session.transcript.gap(f"The client sent {sent}, which servers may read in different ways.", record)
    yield session.transcript.finish()


def _messages_in(traffic: _McpEntry, record: Record) -> Iterator[Any]:
    """Text is read as leniently as any other log, since it may be JSON with a NaN or half an emoji in it."""
    if traffic.text is not None:
        return (message.value for message in flatten(read_json_leniently(traffic.text, record.file)))
    return iter(traffic.message if isinstance(traffic.message, list) else [traffic.message])


def _otlp(log: RecordedLog, reading: Reading) -> Iterator[Run | InputError]:
    """A request or a report says that the log is of one task, however many traces it has."""
    # Imported here, since the other contents need none of the vocabularies.
    from remit.readers.traces.grouping import by_trace, runs_of
    from remit.readers.traces.otel import spans_in
    from remit.readers.traces.spans import Span

    def spans() -> Iterator[Span]:
        return (span for _, record in log.entries([OTLP]) for span in spans_in(record))

    lost = [
        Gap(f"Spans may be missing, since {text_at(record.value, 'reason')}.", line=record.line)
        for _, record in (log.entries([LOST]) if LOST in log.kinds else ())
    ]
    traces = [list(spans())] if log.words else by_trace(spans(), Counter(span.trace for span in spans()))
    for run in runs_of(traces, reading):
        if isinstance(run, Run):
            run.gaps += lost[:1]
        yield run


def _functions(log: RecordedLog, reading: Reading) -> Iterator[Run]:
    transcript = Transcript(reading)
    transcript.logs_waiting = True
    calls: dict[int, Call] = {}
    speakers = set()
    for entry, record in log.entries(_OF_FUNCTIONS):
        transcript.time = entry.time
        if entry.kind == MESSAGE:
            said = record.parse(_MessageEntry, "entry")
            speakers.add(said.role)
            transcript.say(SPEAKERS[said.role], said.text, record)
        elif entry.kind == CALL:
            called = record.parse(_CallEntry, "entry")
            calls[entry.n] = transcript.call(str(entry.n), called.tool, called.arguments, record)
        elif (about := record.parse(_CallUpdateEntry, "entry")).call not in calls:
            transcript.gap("This is about a call that the log does not hold.", record)
        elif entry.kind == APPROVAL:
            transcript.decide(calls[about.call], about.granted, record=record)
        else:
            transcript.close(calls[about.call], about.result, about.outcome)
    transcript.expect_user_text()
    if "assistant" not in speakers:
        transcript.run.missing["agent_text"] = "unrecorded"
    yield transcript.finish()


CONTENTS = {(RUN,): _runs, (MCP,): _mcp, (OTLP, LOST): _otlp, _OF_FUNCTIONS: _functions}
"""The kinds of entry that are read together, and what reads them."""
