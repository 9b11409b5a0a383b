"""Gemini CLI's session files: one object, or a header followed by messages and updates, one to a line."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.identity import ByIdentity
from remit.core.run import Call, Run, System, Usage
from remit.readers.coding.gemini_cli import is_session
from remit.readers.coding.gemini_cli.wording import (
    add_user_text,
    delegates_changes,
    end_call,
    speaker_of_reply,
    tool_name,
)
from remit.readers.coding.harness import UnreadCallFinder, note_missing_child, sessions, type_of, unless_unused
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading, SeriesReader
from remit.readers.transcript import Transcript
from remit.readers.values import as_text, decode_arguments, dig, first_of, list_at, object_at, text_at, text_of

_PATH_KEYS = ("file_path", "absolute_path", "dir_path", "path")
_MESSAGE_TYPES = ("user", "gemini", "info", "warning", "error")
_UPDATES = ("$set", "$patch", "$rewindTo")
_READ_IN_A_MESSAGE = ("content", "displayContent", "toolCalls", "tokens")
_READ_IN_A_CALL = ("args", "result", "resultDisplay")


class _GeminiCall(Struct, rename="camel"):
    name: str
    id: str = ""
    args: Any = None
    status: str = ""
    result: Any = None
    result_display: Any = None
    agent_id: str = ""
    display_name: str = ""


class _GeminiSession:
    """A message is written again whenever it grows, and its calls once more, as parts, when history is rewritten.

    What a rewind or a patch takes out of the history stays in the run, since that undoes no command.
    """

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._id = ""
        self._project_hash = ""
        self._said: dict[str, str] = {}
        self._calls: dict[tuple[str, object], Call] = {}
        self._copies: set[tuple[str, str]] = set()
        """Each call's arguments, with its id and with its name."""
        self._names: set[str] = set()
        self._known_from_parts: dict[str, Call] = {}
        self._delegations: ByIdentity[Call, tuple[str, bool]] = ByIdentity()
        self._unread = UnreadCallFinder(transcript)
        self._texts: set[str] = set()
        self._is_replaying = False
        self._usage: dict[str, Usage | None] = {}

    def add(self, record: Record) -> None:
        self._transcript.start_at(record)
        self._id = self._id or text_at(record.value, "sessionId")
        self._project_hash = self._project_hash or text_at(record.value, "projectHash")
        self._add_record(record)

    def finish(self, reading: Reading) -> None:
        for usage in self._usage.values():
            self._transcript.spend(usage)
        for call, (agent_id, may_change) in self._delegations.items():
            self._add_child(call, agent_id, may_change, reading)

    def workspace(self) -> str | None:
        """The log has only the workspace's hash, which is matched against the parent folders of the files."""
        given = (call.arguments for call in self._calls.values() if isinstance(call.arguments, dict))
        paths = dict.fromkeys(text_at(arguments, key) for arguments in given for key in _PATH_KEYS if key in arguments)
        folders = dict.fromkeys(
            path[: slash.start()] for path in paths for slash in re.finditer(r"[/\\]|$", path[:500])
        )
        return next((each for each in folders if sha256(each.encode()).hexdigest() == self._project_hash), None)

    def _add_record(self, record: Record) -> None:
        update = next(filter(record.value.__contains__, _UPDATES), None) if record.has() else None
        if not update and not record.has("sessionId"):
            if any(key.startswith("$") for key in record.value):
                self._unread.search(record.value, record)
                self._transcript.skip(next(iter(record.value)), record)
            else:
                self._add_message(record)
            return
        self._unread.search_members(record.value, record, (update or "messages",))
        if update == "$patch":
            for patch in (record[update], *record[update].items_of("updates")):
                self._add_patch(patch)
        elif update != "$rewindTo":
            if update:
                self._unread.search_members(record.get(update), record, ("messages", "memoryScratchpad"))
            for message in (record[update] if update else record).items_of("messages"):
                self._add_message(message)
        self._is_replaying = False

    def _add_patch(self, patch: Record) -> None:
        """A patch holds what the model is sent from now on, often shortened. Earlier messages and results are kept."""
        self._unread.search_members(patch.value, patch, ("updates", "content", "toolCalls"))
        self._add_parts(patch, text_at(patch.value, "id"))
        for logged in patch.items_of("toolCalls"):
            self._unread.expect(text_at(logged.value, "id"), logged)
            if logged.has("name"):
                self._add_call(logged.parse(_GeminiCall, "call"), text_at(patch.value, "id"), -1, logged)

    def _add_message(self, message: Record) -> None:
        transcript, kind = self._transcript, type_of(message)
        if kind in _MESSAGE_TYPES:
            self._unread.search_members(message.value, message, _READ_IN_A_MESSAGE)
        else:
            self._unread.search(message.value | {"id": ""}, message)
            transcript.skip(kind, message)
        id = text_at(message.value, "id") or str(len(self._said))
        transcript.time = text_at(message.value, "timestamp") or None
        # Beside what was typed, `content` has the files that an `@` pulled in.
        text = text_of(message.get("content"))
        # A retry is shown as the prompt again.
        if (shown := message.get("displayContent")) and not text.startswith("System: "):
            text = text_of(shown)
        earlier = self._said.get(id, "")
        self._said[id] = text or earlier
        if new_text := text.removeprefix(earlier):
            self._say(kind, new_text, message)
        transcript.note_model(message.get("model"))
        self._usage[id] = read_usage(message.get("tokens")) or self._usage.get(id)
        for position, logged in enumerate(message.items_of("toolCalls")):
            self._add_call(logged.parse(_GeminiCall, "call"), id, position, logged)
        self._add_parts(message, id)

    def _add_parts(self, message: Record, message_id: str) -> None:
        content = message.get("content")
        if not isinstance(content, list | dict):
            return
        for part in message.items_of("content") if isinstance(content, list) else [message["content"]]:
            if dig(part.value, "functionCall"):
                self._add_part_call(part["functionCall"].parse(_GeminiCall, "call"), message_id, part)
            elif response := object_at(part.value, "functionResponse"):
                self._add_part_result(response, part)
            elif dig(part.value, "executableCode"):
                self._transcript.gap("The model ran code of its own here, which is not read.", part)
            elif not isinstance(part.value, str):
                self._unread.search({**part.value, "text": None}, part)
                if "text" not in part.value:
                    self._transcript.skip(text_at(part.value, "type"), part)

    def _add_part_call(self, logged: _GeminiCall, message_id: str, record: Record) -> None:
        """Gemini CLI makes up an id for a copy that has none."""
        has_own_id = logged.id and not logged.id.startswith("synth_")
        if (logged.id if has_own_id else logged.name, as_text(logged.args or {})) not in self._copies:
            self._known_from_parts[logged.id] = self._add_call(logged, message_id, len(self._calls), record)

    def _add_part_result(self, response: dict[str, Any], record: Record) -> None:
        id = text_at(response, "id")
        if call := self._known_from_parts.pop(id, None):
            status = "error" if dig(response, "response", "error") else "success"
            end_call(call, status, _output(response.get("response")), record, self._transcript)
        elif id and not id.startswith("synth_"):
            self._unread.expect(id, record)
        elif text_at(response, "name") not in self._names:
            self._transcript.note_missing_call(record)

    def _say(self, kind: str, text: str, message: Record) -> None:
        # Compression writes a summary, and then the latest messages again under new ids.
        self._is_replaying |= kind == "user" and "<state_snapshot>" in text[:200]
        if self._is_replaying and text in self._texts:
            return
        self._texts.add(text)
        if kind == "user":
            add_user_text(text, message, self._transcript)
        elif kind in _MESSAGE_TYPES:
            self._transcript.say(speaker_of_reply(text) if kind == "gemini" else System, text, message)

    def _add_call(self, logged: _GeminiCall, message_id: str, position: int, record: Record) -> Call:
        self._unread.search_members(record.value, record, _READ_IN_A_CALL)
        key, arguments = (message_id, logged.id or position), as_text(logged.args or {})
        call = self._calls.get(key)
        if call and (logged.id or logged.name, arguments) not in self._copies:
            if call.outcome == "unknown" and logged.status:  # The person changed it at the prompt.
                call.arguments = decode_arguments(logged.args)
            else:
                call = None
        if call is None:
            name = tool_name(logged.name, logged.display_name)
            call = self._calls[key] = self._transcript.call(logged.id, name, logged.args, record)
        self._names.add(logged.name)
        self._copies |= {(logged.id, arguments), (logged.name, arguments)}
        if call.outcome == "unknown":
            end_call(call, logged.status, _result(logged), record, self._transcript)
        if (may_change := delegates_changes(call, logged.agent_id, logged.result_display)) or logged.agent_id:
            self._delegations[call] = logged.agent_id, may_change
        return call

    def _add_child(self, call: Call, agent_id: str, may_change: bool, reading: Reading) -> None:
        found = (reading.beside(f"{self._id}/{agent_id}{suffix}") for suffix in (".jsonl", ".json"))
        path = next(filter(None, found), None)
        if path and path != reading.path:
            with self._transcript.subagent(agent_id, call):
                child = _GeminiSession(self._transcript)
                for record in reading.child(path):
                    child.add(record)
                child.finish(reading)
        elif may_change and call.outcome != "refused":
            note_missing_child(call, self._transcript, "in a folder beside this one, named by the session's id")


class _GeminiLog:
    """A session, and those of its subagents."""

    def __init__(self, reading: Reading) -> None:
        self.transcript = Transcript(reading)
        self.transcript.run.harness = "gemini-cli"
        self._session = _GeminiSession(self.transcript)
        self._announced: object = None

    def add(self, records: Iterable[Record]) -> None:
        for record in records:
            id = _announced_by(record)
            self._announced = self._announced or id
            if id and id != self._announced:
                raise record.error("another session begins here")
            self._session.add(record)

    def finish(self, reading: Reading) -> Run:
        self._session.finish(reading)
        self.transcript.run.workspace = self._session.workspace()
        return self.transcript.finish()


def _result(call: _GeminiCall) -> Any:
    if call.result is None:
        return call.result_display
    responses = (dig(part, "functionResponse", "response") for part in list_at(call.result) or [call.result])
    return _output(next(filter(None, responses), None)) or text_of(call.result) or call.result_display


def _output(response: Any) -> Any:
    return first_of(response, "error", "output") or response


def _announced_by(record: Record) -> object:
    return record.get("sessionId") if is_session(record) else None


def _read(records: Iterator[Record], reading: Reading) -> Iterator[Run]:
    for session in sessions(records, _announced_by):
        log = _GeminiLog(reading)
        log.add(session)
        yield from unless_unused(log.finish(reading), log.transcript, reading)


READERS = [SeriesReader(is_session, _read, lambda record: record.get("kind") == "subagent", _GeminiLog)]
