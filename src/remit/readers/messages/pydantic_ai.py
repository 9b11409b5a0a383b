"""Pydantic AI's message history, as `all_messages_json()` writes it. A denial is recorded, and a grant is not."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Agent, Outcome, System, User
from remit.readers.hosted import real_call
from remit.readers.messages.conversation import Dialect, conversation_readers
from remit.readers.metadata import read_usage
from remit.readers.results import final_answer_in
from remit.readers.transcript import Speaker, Transcript
from remit.readers.values import dig, iso_time, text_at

_SPEAKERS: dict[str, Speaker] = {"system-prompt": System, "user-prompt": User, "text": Agent}
_MESSAGE_KEYS = frozenset({"kind", "parts", "timestamp", "instructions", "usage", "model_name", "run_id"})
_OUTCOMES: dict[str, Outcome] = {"success": "ok", "denied": "refused", "interrupted": "unknown"}


class _PydanticPart(Struct):
    part_kind: str
    content: Any = None
    tool_name: str | None = None
    tool_call_id: str | None = None
    args: Any = None
    outcome: str | None = None


_PART_KEYS = frozenset({*_PydanticPart.__struct_fields__, "timestamp", "id"})


def _is_message(record: Record) -> bool:
    return record.get("kind") in ("request", "response") and record.has("parts")


def _add_messages(messages: Iterable[Record], transcript: Transcript) -> None:
    instructions = ""
    for message in messages:
        transcript.time = iso_time(message.get("timestamp") or dig(message.value, "parts", 0, "timestamp"))
        transcript.note_model(message.get("model_name"))
        transcript.spend(read_usage(message.get("usage"), dig(message.value, "usage", "cost")))
        transcript.ignored.fields(message, _MESSAGE_KEYS)
        transcript.ignored.note_ending(message.value, message)
        # Every request repeats them.
        if (stated := text_at(message.value, "instructions")) and stated != instructions:
            transcript.say(System, instructions := stated, message)
        for logged in message.items_of("parts"):
            _add_part(logged.parse(_PydanticPart, "part"), logged, transcript)


def _add_part(part: _PydanticPart, record: Record, transcript: Transcript) -> None:
    kind, id = part.part_kind, part.tool_call_id or ""
    transcript.ignored.fields(record, _PART_KEYS)
    if kind in _SPEAKERS:
        transcript.say(_SPEAKERS[kind], transcript.text_of(part.content, record), record)
    elif kind.endswith("tool-call"):
        call = transcript.call(id, *real_call(part.tool_name or "", part.args or {}), record)
        transcript.say(Agent, final_answer_in(call), record)
    elif kind.endswith("tool-return"):
        outcome = _OUTCOMES.get(part.outcome, "error") if part.outcome else "ok"
        call = transcript.result(id, part.tool_name, part.content, record, outcome)
        if outcome == "refused":
            transcript.refuse(call)
    elif kind == "retry-prompt" and part.tool_name:
        transcript.result(id, part.tool_name, part.content, record, "error")
    elif part.tool_name and record.has("args"):
        raise record.error(f"this `{kind}` part looks like a call, but not like one that Remit knows")
    elif kind not in ("thinking", "retry-prompt"):
        transcript.ignored.value(record, "in a part that Remit does not know")
        transcript.skip(kind, record)


DIALECT = Dialect(_is_message, _add_messages)
READERS = conversation_readers(_is_message)
