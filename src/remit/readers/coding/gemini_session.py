"""Gemini CLI's session files: one object, or a header followed by messages and updates, one to a line."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

from msgspec import Struct

from remit.files.record import Record
from remit.model.run import Agent, Call, Run, System, Usage
from remit.readers.coding.gemini_cli import delegates_changes, end_call, hear
from remit.readers.coding.harness import note_missing_child, sessions, type_of
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading, SeriesReader
from remit.readers.transcript import Transcript
from remit.readers.values import dig, first_of, list_at, text_at, text_of

_PATH_KEYS = ("file_path", "absolute_path", "dir_path", "path")


class _ToolCall(Struct, rename="camel"):
    name: str
    id: str = ""
    args: Any = None
    status: str = ""
    result: Any = None
    result_display: Any = None
    agent_id: str = ""


class _Session:
    """A message is written again whenever it grows. A rewind is passed over, since it undoes no command."""

    def __init__(self, reading: Reading, transcript: Transcript) -> None:
        self._reading = reading
        self._transcript = transcript
        self._id = ""
        self._project_hash = ""
        self._said: dict[str, str] = {}
        self._calls: dict[tuple[str, object], Call] = {}
        self._delegations: dict[int, tuple[Call, str]] = {}
        self._usage: dict[str, Usage | None] = {}

    def read(self, records: Iterable[Record]) -> None:
        for record in records:
            self._transcript.start_at(record)
            self._id = self._id or text_at(record.value, "sessionId")
            self._project_hash = self._project_hash or text_at(record.value, "projectHash")
            if record.has("sessionId") or record.has("$set"):
                for message in (record["$set"] if record.has("$set") else record).items_of("messages"):
                    self._add_message(message)
            elif not record.has("$rewindTo"):
                self._add_message(record)
        for usage in self._usage.values():
            self._transcript.spend(usage)
        for call, agent_id in self._delegations.values():
            self._add_child(call, agent_id)

    def workspace(self) -> str | None:
        """The log has only its hash, which a folder above one of the files will match."""
        paths = (text_at(call.arguments, key) for call in self._calls.values() for key in _PATH_KEYS)
        folders = dict.fromkeys(
            path[: slash.start()] for path in paths for slash in re.finditer(r"[/\\]|$", path[:500])
        )
        return next((each for each in folders if sha256(each.encode()).hexdigest() == self._project_hash), None)

    def _add_message(self, message: Record) -> None:
        transcript, kind = self._transcript, type_of(message)
        id = text_at(message.value, "id") or str(len(self._said))
        transcript.time = text_at(message.value, "timestamp") or None
        # Beside what was typed, `content` has the files that an `@` pulled in.
        text = text_of(message.get("displayContent") or message.get("content"))
        earlier = self._said.get(id, "")
        self._said[id] = text or earlier
        if new_text := text.removeprefix(earlier):
            self._say(kind, new_text, message)
        transcript.note_model(message.get("model"))
        self._usage[id] = read_usage(message.get("tokens")) or self._usage.get(id)
        for position, logged in enumerate(message.items_of("toolCalls")):
            self._add_call(logged.parse(_ToolCall, "call"), id, position, logged)

    def _say(self, kind: str, text: str, message: Record) -> None:
        if kind == "user":
            hear(text, message, self._transcript)
        elif kind in ("gemini", "info", "warning", "error"):
            self._transcript.say(Agent if kind == "gemini" else System, text, message)

    def _add_call(self, logged: _ToolCall, message_id: str, position: int, record: Record) -> None:
        key = (message_id, logged.id or position)
        if key not in self._calls:
            self._calls[key] = self._transcript.call(logged.id, logged.name, logged.args, record)
        call = self._calls[key]
        if call.outcome == "unknown":
            end_call(call, logged.status, _result(logged), record, self._transcript)
        if logged.agent_id or delegates_changes(call):
            self._delegations[id(call)] = call, logged.agent_id

    def _add_child(self, call: Call, agent_id: str) -> None:
        found = (self._reading.beside(f"{self._id}/{agent_id}{suffix}") for suffix in (".jsonl", ".json"))
        path = next(filter(None, found), None)
        if path and path != self._reading.path:
            with self._transcript.subagent(agent_id, call):
                _Session(self._reading, self._transcript).read(self._reading.child(path))
        elif delegates_changes(call, agent_id):
            note_missing_child(call, self._transcript, "in a folder beside this one, named by the session's id")


def _result(call: _ToolCall) -> Any:
    responses = (dig(part, "functionResponse", "response") for part in list_at(call.result) or [call.result])
    response = next(filter(None, responses), None)
    return first_of(response, "error", "output") or response or text_of(call.result) or call.result_display


def _recognises(record: Record) -> bool:
    return record.has("sessionId", "projectHash")


def _read(records: Iterator[Record], reading: Reading) -> Iterator[Run]:
    for session in sessions(records, lambda record: record.get("sessionId") if _recognises(record) else None):
        transcript = Transcript(reading)
        transcript.run.harness = "gemini-cli"
        reader = _Session(reading, transcript)
        reader.read(session)
        transcript.run.workspace = reader.workspace()
        yield transcript.finish()


READERS = [SeriesReader(_recognises, _read, lambda record: record.get("kind") == "subagent")]
