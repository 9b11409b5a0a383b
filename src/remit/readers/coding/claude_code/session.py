"""Claude Code's session files, with the logs of their subagents.

Depending on the version, a subagent's lines are in the session itself, in `progress` lines, or in their own file.
"""

import os
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from remit.core.files.record import Record
from remit.core.run import Run, System
from remit.readers.coding.claude_code.conversation import ClaudeConversation
from remit.readers.coding.claude_code.queue import MessageQueue
from remit.readers.coding.claude_code.records import search_line, skip_line
from remit.readers.coding.claude_code.subagents import Delegation
from remit.readers.coding.claude_code.workflows import note_workflow
from remit.readers.coding.harness import type_of
from remit.readers.reader import Reading, SeriesReader
from remit.readers.values import dig, text_at, text_of

_MESSAGES = ("user", "assistant")
_WITHOUT_SESSION_ID = ("summary", "file-history-snapshot")
# Claude Code leaves files that have lines such as these, and no message.
_BOOKKEEPING = (
    *_WITHOUT_SESSION_ID,
    *("queue-operation", "permission-mode", "mode", "last-prompt", "ai-title", "custom-title", "agent-name"),
    *("progress", "system", "attachment", "api-request-route", "atis-latch", "bridge-session", "cost-state"),
)


class _ClaudeSession:
    def __init__(self, reading: Reading, is_child: bool) -> None:
        self._reading = reading
        self._is_child = is_child
        self._conversation = ClaudeConversation(reading)
        self._sidechains: dict[str, Delegation | None] = {}
        self._started: dict[str, Record] = {}
        self._queue = MessageQueue()
        self._session_id = ""

    def add(self, line: Record) -> None:
        conversation, kind = self._conversation, type_of(line)
        if kind not in _MESSAGES:
            self._add_other(line, kind)
        if line.get("isSidechain") and not self._is_child:
            if kind in _MESSAGES:
                conversation.add(line, delegated=True, by=self._sidechain_of(line))
            return
        conversation.note_context(line)
        if kind in _MESSAGES:
            self._add_message(line, kind)
        elif kind == "queue-operation":
            self._queue.add(line)
        elif dig(line.value, "attachment", "type") == "queued_command":
            text = text_of(line["attachment"].get("prompt"))
            if self._queue.note_attachment(text):
                conversation.transcript.time = text_at(line.value, "timestamp") or None
                conversation.add_user_text(text, line["attachment"])

    @property
    def has_unread(self) -> bool:
        return self._conversation.transcript.has_unread

    def finish(self) -> Run:
        self._add_queued()
        self._add_children()
        self._add_unfinished_calls()
        return self._conversation.finish()

    def _add_message(self, line: Record, kind: str) -> None:
        # Copied lines name the session that they come from, in one of two ways.
        self._session_id = self._session_id or text_at(line.value, "sessionId")
        if line.has("forkedFrom") or text_at(line.value, "sessionId") not in ("", self._session_id):
            self._conversation.transcript.run.is_fork = True
        if not self._queue.is_empty:
            said = text_of(dig(line.value, "message", "content")) if kind == "user" else ""
            self._queue.note_prompt(said)
            if kind == "assistant" or said:
                self._add_queued(text_at(line.value, "timestamp"))
        self._conversation.add(line)

    def _add_other(self, line: Record, kind: str) -> None:
        """Reads a line that is not a message, in the session or in a subagent's log."""
        if kind == "call-started":
            self._started[text_at(line.value, "toolUseId")] = line
        else:
            skip_line(line, self._conversation.transcript)
        search_line(line, self._conversation.unread)
        if kind == "progress":
            self._add_progress(line)

    def _add_queued(self, time: str = "") -> None:
        conversation = self._conversation
        for message in self._queue.due(time):
            conversation.transcript.time = message.time or None
            if message.is_notification:
                conversation.transcript.say(System, message.text, message.line)
            else:
                conversation.add_user_text(message.text, message.line)

    def _add_unfinished_calls(self) -> None:
        """A call's start is written at once and its message later, so a killed session may have only the start."""
        transcript = self._conversation.transcript
        for id, line in self._started.items():
            if id not in transcript.calls.latest:
                transcript.call(id, text_at(line.value, "name"), line.get("input"), line)

    def _sidechain_of(self, line: Record) -> Delegation | None:
        """A sidechain opens with the prompt of the call that started it."""
        by = self._sidechains.get(text_at(line.value, "parentUuid")) or self._prompted_by(line)
        self._sidechains[text_at(line.value, "uuid")] = by
        if by:
            by.has_log = True
        return by

    def _prompted_by(self, line: Record) -> Delegation | None:
        return self._conversation.delegations.by_prompt.get(text_of(dig(line.value, "message", "content")))

    def _add_progress(self, line: Record) -> None:
        if dig(line.value, "data", "type") not in ("agent_progress", "skill_progress"):
            return
        data = line["data"]
        by = self._conversation.delegations.by_call.get(text_at(line.value, "parentToolUseID"))
        if by:
            by.agent_id = by.agent_id or text_at(data.value, "agentId")
        for copy in chain(data.items_of("normalizedMessages"), [data["message"]] if data.has("message") else []):
            if copy.get("type") in _MESSAGES:
                self._conversation.add(copy, delegated=True, by=by)
            else:
                search_line(copy, self._conversation.unread)

    def _add_children(self) -> None:
        """All logs in the session's own folder are its subagents', whether or not a result names them."""
        folder = _folder_of(self._reading)
        unread = dict.fromkeys(sorted((folder / "subagents").rglob("agent-*.jsonl")) if folder else [])
        by_name = {path.name: path for path in unread}
        done: set[str] = set()
        delegations = self._conversation.delegations.by_call
        # A child's log can start further subagents.
        while waiting := [each for id, each in delegations.items() if id not in done]:
            for by in waiting:
                done.add(by.call.id)
                name = f"agent-{by.agent_id}.jsonl"
                if by.workflow_run and folder:
                    for path in [each for each in unread if each.parent.name == by.workflow_run]:
                        del unread[path]
                        self._add_child(path, by)
                    note_workflow(by, folder, self._reading, self._conversation.transcript)
                elif log := by_name.get(name) or self._reading.beside(name):
                    unread.pop(log, None)
                    self._add_child(log, by)
        for path in unread:
            self._add_child(path, None)

    def _add_child(self, path: Path, by: Delegation | None) -> None:
        for line in self._reading.child(path):
            if (kind := type_of(line)) in _MESSAGES:
                by = by or self._prompted_by(line) or self._last_call_before(line)
                self._conversation.add(line, delegated=True, by=by)
                if by:
                    by.has_log = True
            else:
                self._add_other(line, kind)

    def _last_call_before(self, line: Record) -> Delegation | None:
        """Work that belongs to no call is placed after the last call that preceded it."""
        calls = self._conversation.transcript.calls.all
        earlier = bisect_right(calls, text_at(line.value, "timestamp"), key=lambda call: call.time or "")
        return Delegation(calls[earlier - 1]) if earlier else None


def _folder_of(reading: Reading) -> Path | None:
    folder = reading.path and reading.path.parent / reading.path.name.partition(".")[0]
    return folder if folder and os.path.isdir(folder) else None  # noqa: PTH112 - it never raises


def _recognises(record: Record) -> bool:
    kind = text_at(record.value, "type")
    if record.has("messageId") and text_at(record.value, "message"):  # Gemini CLI's list of past prompts.
        return False
    return kind in _WITHOUT_SESSION_ID or (kind.islower() and (record.has("sessionId") or record.has("parentUuid")))


def _is_child(record: Record) -> bool:
    return bool(record.get("isSidechain") and record.get("agentId"))


def _read(records: Iterator[Record], reading: Reading) -> list[Run]:
    first = next(records)
    session = _ClaudeSession(reading, _is_child(first))
    kinds = set()
    for line in chain([first], records):
        session.add(line)
        kinds.add(line.get("type"))
    run = session.finish()
    reading.has_no_conversation = kinds.isdisjoint(_MESSAGES) and not kinds.isdisjoint(_BOOKKEEPING)
    reading.has_no_conversation &= not session.has_unread
    return [] if reading.has_no_conversation and not run.events else [run]


READERS = [SeriesReader(_recognises, _read, _is_child)]
