"""The conversation of Claude Code, which its session files and its `stream-json` output both hold."""

import re
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from remit.core.files.record import Record
from remit.core.lazy import regex
from remit.core.run import SUMMARY_OPENINGS, Agent, Call, Run, System, Usage, User
from remit.readers.coding.claude_code.permissions import feedback, recorded_permission, refuser
from remit.readers.coding.claude_code.records import search_line
from remit.readers.coding.claude_code.subagents import Delegation, Delegations
from remit.readers.coding.harness import add_answers, note_missing_child, start_transcript
from remit.readers.messages.anthropic import Block, add_result, blocks_of
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading
from remit.readers.values import as_text, dig, first_of, list_at, object_at, text_at

_PROMPTING_MODES = ("default", "plan", "acceptEdits")
_UNDERSTOOD_BLOCKS = ("text", "thinking", "redacted_thinking", "image", "document")
_READ_IN_A_BLOCK = frozenset(["input", "content", "citations", "caller", "source"])
_ASKING_TOOLS = ("AskUserQuestion", "ExitPlanMode")
_EDIT_TOOLS = ("Edit", "MultiEdit", "NotebookEdit", "Write")

_INJECTED = regex(
    r"\s*(?:<(?:local-command-\w+|bash-\w+|system-reminder|task-notification|ide_\w+|user-prompt-submit-hook"
    r"|user-memory-input|teammate-message)\b|\[Request interrupted by user|Caveat: The messages below"
    rf"|{SUMMARY_OPENINGS[0]}|Stop hook feedback:|Base directory for this skill:)"
)
_REMINDERS = regex(r"(?:\s*<(system-reminder|ide_\w+)>.*?</\1>)+", re.S)
_SLASH_COMMAND = regex(r"\s*<command-(?:name|message)>")
_COMMAND_PARTS = regex(r"<command-(?:name|args)>([^<]*+(?:<(?!/?command-)[^<]*+)*+)</command-")
_ANSWERED = regex(r'"([^"]*)"="([^"]*)"')


class ClaudeConversation:
    """Reads the `user` and `assistant` lines. A line may be repeated, and a result may precede its call."""

    def __init__(self, reading: Reading) -> None:
        self.transcript, self.unread = start_transcript(reading, "claude-code")
        self.delegations = Delegations()
        self._mode = ""
        self._seen: set[int] = set()
        self._early: dict[str, tuple[Block, Record, Record]] = {}
        self._usage: dict[str, Usage] = {}
        self._last_usage: object = None

    def note_context(self, line: Record) -> None:
        self.transcript.run.workspace = self.transcript.run.workspace or text_at(line.value, "cwd") or None
        if mode := text_at(line.value, "permissionMode"):
            self._mode = mode
            self.transcript.prompts_on = mode in _PROMPTING_MODES

    def add(self, line: Record, *, delegated: bool = False, by: Delegation | None = None) -> None:
        """`delegated` marks a subagent's line, and `by` the call that started it, where that is known."""
        if dig(line.value, "message", "content") is None:
            raise line.error("this line has no `message` with a `content`")
        search_line(line, self.unread)
        name = by and (by.agent_id or text_at(by.call.arguments, "subagent_type"))
        calls_before = len(self.transcript.calls.all)
        self.transcript.time = text_at(line.value, "timestamp") or None
        with self.transcript.subagent(name or "", by.call if by else None) if delegated else nullcontext():
            self._add_message(line["message"], line)
        if by:
            by.seen_calls += len(self.transcript.calls.all) - calls_before

    def add_user_text(self, text: str, line: Record) -> None:
        """Adds text with the user's role, most of which no person wrote."""
        is_flagged = any(map(line.get, ("isMeta", "isCompactSummary", "isSynthetic", "isSidechain")))
        if (reminders := _REMINDERS.match(text)) and (typed := text[reminders.end() :].strip()):
            self.transcript.say(System, reminders[0], line)
            text = typed
        sender = dig(line.value, "origin", "kind") or line.get("commandMode")
        if is_flagged or sender not in (None, "human", "prompt") or _INJECTED.match(text):
            self.transcript.say(System, text, line)
        elif _SLASH_COMMAND.match(text):
            self.transcript.say(User, " ".join(_COMMAND_PARTS.findall(text)).strip(), line)
        else:
            self.transcript.say(User, text, line)

    def finish(self) -> Run:
        for block, logged, line in self._early.values():
            # A session that carries out a plan opens with the "rejection" that ended the one before.
            if not refuser(block, line):
                add_result(block, logged, self.transcript)
        for delegation in self.delegations.by_call.values():
            if delegation.is_unseen:
                note_missing_child(delegation.call, self.transcript, "in `SESSION/subagents/` beside `SESSION.jsonl`")
        for usage in self._usage.values():
            self.transcript.spend(usage)
        return self.transcript.finish()

    def _add_message(self, message: Record, line: Record) -> None:
        is_agents = line.get("type") == "assistant"
        is_synthetic = message.get("model") == "<synthetic>"
        if is_agents and not is_synthetic:
            self.transcript.note_model(message.get("model"))
            self._note_usage(message)
        for block, logged in blocks_of(message):
            if self._is_repeat(block, line):
                continue
            if block.type in _UNDERSTOOD_BLOCKS or block.is_call or block.is_result:
                self.unread.search_members(logged.value, logged, _READ_IN_A_BLOCK)
            else:
                self.unread.search(logged.value, logged)
                if not block.text:
                    self.transcript.skip(block.type, logged)
            if block.is_call:
                self._add_call(block, logged)
            elif block.is_result and (block.tool_use_id or "") not in self.transcript.calls.latest:
                self._early[block.tool_use_id or ""] = block, logged, line
            elif block.is_result:
                self._add_result(block, logged, line)
            elif block.text and is_agents:
                self.transcript.say(System if is_synthetic else Agent, block.text.strip(), logged)
            elif block.text:
                self.add_user_text(block.text, line)

    def _is_repeat(self, block: Block, line: Record) -> bool:
        """Tools that scrub secrets from a log can give different calls one id, so their line counts too."""
        id = block.id or block.tool_use_id or ""
        place = id if id and "REDACTED" not in id else text_at(line.value, "uuid")
        if not place:
            return False
        digest = hash(as_text([place, block.type, block.name, block.input, block.text]))
        is_repeat = digest in self._seen
        self._seen.add(digest)
        return is_repeat

    def _note_usage(self, message: Record) -> None:
        """Each block of a response has a line, which repeats the usage so far."""
        id = text_at(message.value, "id") or str(len(self._usage))
        before, self._last_usage = self._last_usage, (id, message.get("usage"))
        if before != self._last_usage and (usage := read_usage(message.get("usage"))):
            self._usage[id] = max(usage, self._usage.get(id, usage), key=lambda each: each.output_tokens)

    def _add_call(self, block: Block, record: Record) -> None:
        call = self.transcript.call(block.id or "", block.name or "", block.input, record)
        if self._mode == "acceptEdits" and call.tool in _EDIT_TOOLS:
            call.prompts_on = False
        self.delegations.note_call(call)
        if early := self._early.pop(call.id, None):
            self._add_result(*early)

    def _add_result(self, block: Block, record: Record, line: Record) -> None:
        call = add_result(block, record, self.transcript, "ok")
        details = first_of(line.value, "toolUseResult", "tool_use_result")
        permission = recorded_permission(block, line)
        # An event for every call that a rule allows would bury the rest. Tools that ask the user still get one.
        if permission and permission.granted and permission.by == "policy" and call.tool not in _ASKING_TOOLS:
            self.transcript.note_auto_allowed(call)
        elif permission:
            self.transcript.decide(call, permission.granted, permission.by, record)
        if by := permission.by if permission and not permission.granted else refuser(block, line):
            self.transcript.refuse(call, by)
            if by == "user" and (comment := feedback(block)):
                self.transcript.say(User, comment, record)
        elif call.outcome == "ok" and not (permission and permission.by == "policy"):
            self._add_reply(call, details, record)
        self.delegations.note_result(call, details)

    def _add_reply(self, call: Call, details: Any, record: Record) -> None:
        if call.tool == "AskUserQuestion":
            add_answers(_answers(details, call), record, self.transcript)
        elif call.tool == "ExitPlanMode" and call.result_text.startswith("User has approved"):
            self.transcript.allow(call)


def _answers(details: Any, call: Call) -> Iterator[tuple[str, str]]:
    answers = object_at(details, "answers").items() or _ANSWERED.findall(call.result_text)
    for question, answer in answers:
        yield question, ", ".join(map(as_text, list_at(answer))) or as_text(answer)
