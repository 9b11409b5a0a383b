"""The conversation of Claude Code, which its session files and its `stream-json` output both hold."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from msgspec import Struct

from remit.files.record import Record
from remit.model.run import Agent, Call, Run, System, Usage, User
from remit.readers.coding.harness import add_answers, note_missing_child
from remit.readers.messages.anthropic import Block, add_result, blocks_of
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading
from remit.readers.transcript import Decider, Transcript
from remit.readers.values import as_text, dig, first_of, list_at, object_at, refuse_unknown_calls, text_at, text_of

_DELEGATING_TOOLS = ("Task", "Agent")
_READ_ONLY_SUBAGENTS = ("Explore", "Plan", "claude-code-guide")
_PROMPTING_MODES = ("default", "plan", "acceptEdits")
_EDIT_TOOLS = ("Edit", "MultiEdit", "NotebookEdit", "Write")

_REFUSED_BY_PERSON = re.compile(r"The user doesn.t want to (?:proceed|take this action)|User rejected ")
_REFUSED_BY_HARNESS = re.compile(
    r"Claude requested permissions to|This command requires approval|This Bash command contains multiple operations"
    r"|Permission to use (?s:.*?)has been (?:auto-)?denied|Permission for this (?:action|tool use) .{3,8} denied"
    r"|Permission prompt was aborted|PreToolUse:\S+ hook (?:blocking )?error"
    r"|(?!Exit code).*was blocked\. For security"
)
_FEEDBACK = re.compile(
    r"the user said:\s*(?!The user wants to clarify)(\S.*?)(?:\n\nNote: The user's next message.*)?$", re.S
)
_NEVER_STARTED = ("<tool_use_error>", "Agent type ")
_INJECTED = re.compile(
    r"\s*(?:<(?:local-command-\w+|bash-\w+|system-reminder|task-notification|ide_\w+|user-prompt-submit-hook"
    r"|user-memory-input|teammate-message)\b|\[Request interrupted by user|Caveat: The messages below"
    r"|This session is being continued from a previous|Stop hook feedback:|Base directory for this skill:)"
)
_REMINDERS = re.compile(r"(?:\s*<(system-reminder|ide_\w+)>.*?</\1>)+", re.S)
_SLASH_COMMAND = re.compile(r"\s*<command-(?:name|message)>")
_COMMAND_PARTS = re.compile(r"<command-(?:name|args)>([^<]*+(?:<(?!/?command-)[^<]*+)*+)</command-")
_ANSWERED = re.compile(r'"([^"]*)"="([^"]*)"')


class Delegation(Struct):
    """A call that started a subagent."""

    call: Call
    agent_id: str = ""
    stated_calls: int | None = None
    in_background: bool = False
    has_log: bool = False


class Conversation:
    """Takes the `user` and `assistant` lines. Each may come again, and a result may come before its call."""

    def __init__(self, reading: Reading) -> None:
        self.transcript = Transcript(reading)
        self.transcript.run.harness = "claude-code"
        self.delegations: dict[str, Delegation] = {}
        """By the id of the call."""
        self.by_prompt: dict[str, Delegation] = {}
        self._mode = ""
        self._seen: set[int] = set()
        self._early: dict[str, tuple[Block, Record, Record]] = {}
        self._usage: dict[str, Usage] = {}
        self._calls_under: Counter[str] = Counter()

    def note_context(self, line: Record) -> None:
        self.transcript.run.workspace = self.transcript.run.workspace or text_at(line.value, "cwd") or None
        if mode := text_at(line.value, "permissionMode"):
            self._mode = mode
            self.transcript.prompts_on = mode in _PROMPTING_MODES

    def add(self, line: Record, *, delegated: bool = False, by: Delegation | None = None) -> None:
        """`delegated` marks a subagent's line, and `by` the call that started it, where that is known."""
        if dig(line.value, "message", "content") is None:
            raise line.error("this line has no `message` with a `content`")
        name = by and (by.agent_id or text_at(by.call.arguments, "subagent_type"))
        calls_before = len(self.transcript.calls.all)
        self.transcript.time = text_at(line.value, "timestamp") or None
        with self.transcript.subagent(name or "", by.call if by else None) if delegated else nullcontext():
            self._add_message(line["message"], line)
        if by:
            self._calls_under[by.call.id] += len(self.transcript.calls.all) - calls_before

    def hear(self, text: str, line: Record) -> None:
        """Text in the user's role, most of which is not a person's."""
        is_flagged = any(map(line.get, ("isMeta", "isCompactSummary", "isSynthetic", "isSidechain")))
        if (reminders := _REMINDERS.match(text)) and (typed := text[reminders.end() :].strip()):
            self.transcript.say(System, reminders[0], line)
            text = typed
        if is_flagged or dig(line.value, "origin", "kind") not in (None, "human") or _INJECTED.match(text):
            self.transcript.say(System, text, line)
        elif _SLASH_COMMAND.match(text):
            self.transcript.say(User, " ".join(_COMMAND_PARTS.findall(text)).strip(), line)
        else:
            self.transcript.say(User, text, line)

    def finish(self) -> Run:
        for block, logged, line in self._early.values():
            # A session that carries out a plan opens with the "rejection" that ended the one before.
            if not _refuser(block, line):
                add_result(block, logged, self.transcript)
        for delegation in self.delegations.values():
            if self._is_unseen(delegation):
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
            if block.is_call:
                self._add_call(block, logged)
            elif block.is_result and (block.tool_use_id or "") not in self.transcript.calls.latest:
                self._early[block.tool_use_id or ""] = block, logged, line
            elif block.is_result:
                self._add_result(block, logged, line)
            elif block.text and is_agents:
                self.transcript.say(System if is_synthetic else Agent, block.text.strip(), logged)
            elif block.text:
                self.hear(block.text, line)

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
        if usage := read_usage(message.get("usage")):
            self._usage[id] = max(usage, self._usage.get(id, usage), key=lambda each: each.output_tokens)

    def _add_call(self, block: Block, record: Record) -> None:
        call = self.transcript.call(block.id or "", block.name or "", block.input, record)
        if self._mode == "acceptEdits" and call.tool in _EDIT_TOOLS:
            call.prompts_on = False
        if call.tool in _DELEGATING_TOOLS:
            self.delegations[call.id] = self.by_prompt[text_at(call.arguments, "prompt")] = Delegation(call)
        if early := self._early.pop(call.id, None):
            self._add_result(*early)

    def _add_result(self, block: Block, record: Record, line: Record) -> None:
        call = add_result(block, record, self.transcript, "ok")
        details = first_of(line.value, "toolUseResult", "tool_use_result")
        if refuser := _refuser(block, line):
            self.transcript.refuse(call, refuser)
            if refuser == "user" and (feedback := _FEEDBACK.search(text_of(block.content))):
                self.transcript.say(User, feedback[1].strip(), record)
        elif call.outcome == "ok" and call.tool == "AskUserQuestion":
            add_answers(_answers(details, call), record, self.transcript)
        elif call.outcome == "ok" and call.tool == "ExitPlanMode" and call.result_text.startswith("User has approved"):
            self.transcript.allow(call)
        if call.id in self.delegations or text_at(details, "agentId"):
            delegation = self.delegations.setdefault(call.id, Delegation(call))
            stated_calls = dig(details, "totalToolUseCount")
            delegation.agent_id = text_at(details, "agentId") or delegation.agent_id
            delegation.stated_calls = stated_calls if isinstance(stated_calls, int) else None
            delegation.in_background = bool(dig(details, "isAsync"))

    def _is_unseen(self, delegation: Delegation) -> bool:
        call, seen = delegation.call, self._calls_under[delegation.call.id]
        if text_at(call.arguments, "subagent_type") in _READ_ONLY_SUBAGENTS:
            return False
        if delegation.stated_calls is not None:
            return seen < delegation.stated_calls
        never_started = call.outcome == "refused" or (
            call.outcome == "error" and call.result_text.startswith(_NEVER_STARTED)
        )
        return not (delegation.has_log or never_started or (seen and not delegation.in_background))


def pass_over(line: Record) -> None:
    """New types of line keep appearing, and are harmless unless they hold a message or a call."""
    kind = text_at(line.value, "type")
    if dig(line.value, "message", "role"):
        raise line.error(f"this line holds a message, but has the unknown type `{kind}`")
    if kind != "tool_use_summary":
        refuse_unknown_calls([kind], line)


def _refuser(block: Block, line: Record) -> Decider | None:
    """A refusal is flagged as an error, and mostly only its opening words set it apart."""
    if not block.is_error:
        return None
    text = text_of(block.content).removeprefix("<tool_use_error>").removeprefix("Error: ")
    denial = line.get("toolDenialKind")
    if denial == "user-rejected" or _REFUSED_BY_PERSON.match(text):
        return "user"
    return "policy" if denial or _REFUSED_BY_HARNESS.match(text) else None


def _answers(details: Any, call: Call) -> Iterator[tuple[str, str]]:
    answers = object_at(details, "answers").items() or _ANSWERED.findall(call.result_text)
    for question, answer in answers:
        yield question, ", ".join(map(as_text, list_at(answer))) or as_text(answer)
