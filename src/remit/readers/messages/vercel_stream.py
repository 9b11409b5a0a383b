"""The Vercel AI SDK's UI message stream, one chunk to a record. It holds the agent's side only."""

from collections.abc import Iterator
from itertools import groupby

from remit.core.files.record import Record
from remit.core.run import Agent, Outcome, Run
from remit.readers.hosted import real_call
from remit.readers.messages.vercel_ai import (
    VercelPart,
    add_approval,
    add_call,
    add_source,
    name_from_result,
    search_rest,
)
from remit.readers.reader import Reading, SeriesReader
from remit.readers.transcript import Transcript
from remit.readers.values import decode_arguments, first_text, refuse_unknown_calls, text_at

_FIRST_CHUNKS = ("start", "start-step", "text-start")
_OUTCOMES: dict[str, Outcome] = {
    "tool-output-available": "ok",
    "tool-output-error": "error",
    "tool-output-denied": "refused",
}


def _recognises(record: Record) -> bool:
    kind = text_at(record.value, "type")
    return kind in _FIRST_CHUNKS or kind.startswith(("tool-input-", "tool-output-", "tool-approval-"))


def _read(records: Iterator[Record], reading: Reading) -> list[Run]:
    transcript = Transcript(reading)
    for is_text, chunks in groupby(records, lambda chunk: chunk.get("type") == "text-delta"):
        if is_text:
            pieces = list(chunks)
            for piece in pieces:
                search_rest(VercelPart("text"), piece, transcript)
            transcript.say(Agent, "".join(first_text(piece.value, "delta", "text") for piece in pieces), pieces[0])
        else:
            for chunk in chunks:
                _add_chunk(chunk.parse(VercelPart, "chunk"), chunk, transcript)
    transcript.expect_user_text()
    return [transcript.finish()]


def _add_chunk(chunk: VercelPart, record: Record, transcript: Transcript) -> None:
    search_rest(chunk, record, transcript)
    transcript.ignored.note_ending(record.value, record)
    if chunk.type in ("tool-input-start", "tool-input-available", "tool-input-error"):
        _add_input(chunk, record, transcript)
    elif chunk.type in _OUTCOMES and not chunk.preliminary:
        outcome = _OUTCOMES[chunk.type]
        call = transcript.result(chunk.tool_call_id, None, chunk.error_text or chunk.output, record, outcome)
        name_from_result(call, chunk.output)
        if outcome == "refused":
            transcript.refuse(call)
    elif chunk.type.startswith("tool-approval-"):
        add_approval(chunk, record, transcript)
    elif chunk.type.startswith("source"):
        add_source(record, transcript)
    elif chunk.type not in (*_OUTCOMES, "tool-input-delta", "tool-input-end") and not chunk.type.startswith("data-"):
        refuse_unknown_calls([chunk.type], record)
        transcript.skip(chunk.type, record)


def _add_input(chunk: VercelPart, record: Record, transcript: Transcript) -> None:
    """A call is announced before its arguments are whole."""
    call = transcript.calls.latest.get(chunk.tool_call_id)
    if call and call.arguments is None:
        call.tool, arguments = real_call(call.tool, record.get("input"))
        call.arguments = decode_arguments(arguments)
    else:
        call = add_call(chunk.tool_call_id, chunk.tool_name or "", record.get("input"), record, transcript)
    if chunk.type == "tool-input-error":
        transcript.close(call, chunk.error_text, "error")


READERS = [SeriesReader(_recognises, _read)]
