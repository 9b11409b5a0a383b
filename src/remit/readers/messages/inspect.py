"""Inspect's evaluation logs. A run is one sample in one epoch.

Its messages give the conversation. Its events add the approvals, and the calls that the messages do not show.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.record import Record
from remit.core.run import Call, Outcome, Run, System, User
from remit.readers.metadata import read_tool_descriptions, read_usage
from remit.readers.reader import DocumentReader, Reading
from remit.readers.results import result_of
from remit.readers.transcript import SPEAKERS, Decider, Transcript
from remit.readers.values import dig, list_at, object_at, text_at

_ATTACHMENTS = ("attachment://", "tc://")
# What Inspect's own agents say in the user's role to keep a model going.
_NUDGES = ("Please proceed to the next step using your best judgement", "Your submission was incorrect")
_GRANTED = {"approve": True, "modify": True, "reject": False, "terminate": False}
_MESSAGE_KEYS = frozenset({"id", "role", "content", "source", "tool_calls", "tool_call_id", "function", "error"})
# These repeat the messages, or record the task's own work.
_OTHER_EVENTS = ("sample_init", "state", "store", "span_begin", "span_end", "step", "sandbox", "subtask", "score")
_TEXT_KEYS = frozenset({"type", "text"})
# The task's own data, what the scorers made of the run, and what is read.
_SAMPLE_KEYS = frozenset("input target metadata files setup scores attachments events events_data messages".split())


class _InspectCall(Struct):
    function: str
    id: str = ""
    arguments: Any = None


class _InspectMessage(Struct):
    role: str
    content: Any = None
    function: str | None = None
    tool_call_id: Any = None
    error: Any = None


class _ApprovalEvent(Struct):
    call: _InspectCall
    decision: str
    approver: str = ""
    modified: _InspectCall | None = None


class _Identity(Struct):
    id: str | int
    epoch: int = 1


class _Sample:
    def __init__(self, record: Record, reading: Reading) -> None:
        self._record = record
        self._attachments = object_at(record.value, "attachments")
        self.transcript = Transcript(reading)

    def read(self) -> None:
        record, transcript = self._record, self.transcript
        if not record.get("messages") and isinstance(prompt := record.get("input"), str):
            transcript.say(User, prompt, record)
        for message in record.items_of("messages"):
            self._add_message(message.parse(_InspectMessage, "message"), message)
        self._add_events()
        transcript.ignored.members(record, _SAMPLE_KEYS)
        for usage in object_at(record.value, "model_usage").values():
            transcript.spend(read_usage(usage, dig(usage, "total_cost")))

    def _add_message(self, message: _InspectMessage, record: Record) -> None:
        content = self._resolved(message.content)
        self.transcript.ignored.fields(record, _MESSAGE_KEYS)
        if message.role == "tool":
            result, outcome = _ending(content, message.error)
            self._note_refusal(
                self.transcript.result(text_at(message.tool_call_id), message.function, result, record, outcome)
            )
            return
        if message.role not in SPEAKERS:
            raise record.error(f"unknown role `{message.role}`")
        for part in list_at(content):
            if dig(part, "type") == "tool_use":  # A tool that the provider ran.
                name = text_at(part, "name") or text_at(part, "tool_type")
                call = self.transcript.call(text_at(part, "id"), name, dig(part, "arguments"), record)
                self.transcript.close(
                    call, dig(part, "error") or dig(part, "result"), "error" if dig(part, "error") else "ok"
                )
            else:
                self.transcript.ignored.fields(record.holding(part), _TEXT_KEYS)
        text = self.transcript.text_of(content, record)
        is_injected = message.role == "user" and (message.tool_call_id or text.lstrip().startswith(_NUDGES))
        self.transcript.say(System if is_injected else SPEAKERS[message.role], text, record)
        for logged in record.items_of("tool_calls"):
            self._add_call(logged)

    def _add_call(self, record: Record) -> Call:
        call = record.parse(_InspectCall, "call")
        return self.transcript.call(call.id, call.function, self._resolved(call.arguments), record)

    def _add_events(self) -> None:
        calls = self.transcript.calls
        previous: Call | None = None
        approvals = []
        for event in _agent_events(self._record):
            if event.get("event") == "approval":
                approvals.append(event)
            elif event.get("event") == "model":
                self.transcript.run.tools.update(read_tool_descriptions(event.get("tools")))
                self._expect_calls(event)
            elif event.get("event") != "tool":
                self.transcript.ignored.fields(event, {"events"})
            elif known := calls.latest.get(text_at(event.value, "id")):
                known.time, previous = text_at(event.value, "timestamp") or None, known
            else:
                with self.transcript.subagent("", previous):
                    call = self._add_call(event)
                self.transcript.close(call, *_ending(self._resolved(event.get("result")), event.get("error")))
                self._note_refusal(call)
        for event in approvals:
            self._add_approval(event.parse(_ApprovalEvent, "approval"), event)

    def _expect_calls(self, event: Record) -> None:
        """An agent behind a bridge runs its calls itself, so they have no events."""
        for choice in list_at(event.value, "output", "choices"):
            reply, known = object_at(choice, "message"), self.transcript.calls.latest
            for call in list_at(reply, "tool_calls"):
                if text_at(call, "id") not in known:
                    self.transcript.ignored.value(event.holding(call), "in a model's output")
            self.transcript.ignored.value(event.holding(list_at(reply, "content")), "in a model's output")

    def _add_approval(self, approval: _ApprovalEvent, record: Record) -> None:
        if approval.decision not in _GRANTED:
            return  # It was passed on to the next approver.
        call = self.transcript.calls.latest.get(approval.call.id) or self._add_call(record["call"])
        if approval.modified:
            call.tool, call.arguments = (
                approval.modified.function,
                object_at(self._resolved(approval.modified.arguments)),
            )
        by: Decider = "user" if approval.approver.rpartition("/")[2] == "human" else "policy"
        self.transcript.decide(call, _GRANTED[approval.decision], by, record)

    def _note_refusal(self, call: Call) -> None:
        """An approval event, if there is one, will say who it was."""
        if call.outcome == "refused":
            self.transcript.refuse(call, "policy")

    def _resolved(self, value: Any) -> Any:
        """Resolves attachments: Inspect stores long text separately and refers to it by name."""
        if isinstance(value, str):
            return self._attachments.get(value.partition("://")[2], value) if value.startswith(_ATTACHMENTS) else value
        if isinstance(value, dict):
            return {key: self._resolved(member) for key, member in value.items()}
        return list(map(self._resolved, value)) if isinstance(value, list) else value


def _ending(content: Any, error: Any) -> tuple[Any, Outcome]:
    if not error:
        return result_of(content), "ok"
    return dig(error, "message") or error, "refused" if dig(error, "type") == "approval" else "error"


def _agent_events(holder: Record) -> Iterator[Record]:
    """The events that may record a call, up to those of the scorers, which are not the agent's."""
    for event in holder.items_of("events"):
        if event.get("type") in ("scorer", "scorers"):
            return
        if event.get("event") not in _OTHER_EVENTS:
            yield event
        yield from _agent_events(event)


def _recognises(record: Record) -> bool:
    return isinstance(record.get("eval"), dict) and (record.has("samples") or record.has("plan"))


def _read(record: Record, reading: Reading) -> Iterator[Run | InputError]:
    if not record.get("samples"):
        raise record.error("this log holds no samples", "run the evaluation without `--no-log-samples`")
    for logged in record.items_of("samples"):
        try:
            identity = logged.parse(_Identity, "sample")
            sample = _Sample(logged, reading)
            sample.read()
        except InputError as error:
            yield error
            continue
        sample.transcript.note_model(dig(record.value, "eval", "model"))
        run = sample.transcript.finish()
        run.id = f"{reading.title}#{identity.id}" + (f"/{identity.epoch}" if identity.epoch > 1 else "")
        run.file, run.line = logged.file, logged.line
        yield run


READERS = [DocumentReader(_recognises, _read)]
