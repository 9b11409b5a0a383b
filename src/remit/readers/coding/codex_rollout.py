"""Codex's rollout files, with those of the subagents that they spawn.

Calls are Responses items. Their results have no error flag, and neither grants nor refusals have a record:
all of that is in the wording of the output.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from remit.files.record import Record
from remit.model.run import Agent, Call, Outcome, Run, System, User
from remit.readers.coding.harness import add_answers, note_missing_child, type_of
from remit.readers.messages.openai_responses import Item, add_call, logged_result
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading, SeriesReader
from remit.readers.transcript import Decider, Speaker, Transcript
from remit.readers.values import as_text, decoded, dig, list_at, object_at, refuse_unknown_calls, text_at, text_of

_TYPES = ("session_meta", "turn_context", "response_item", "event_msg", "compacted")
_MACHINE_REVIEWERS = ("auto_review", "guardian_subagent")

_INJECTED = re.compile(r"\s*(?:</?[a-z_]+[ >]|# AGENTS\.md|Warning: (?:apply_patch|The maximum number))")
_REQUEST_HEADING = "## My request for Codex:"
_LONGEST_REASON = 1000
_EXIT_CODE = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d+)", re.M)
_STILL_RUNNING = re.compile(r"^Process running with session ID (\d+)", re.M)
_FAILED = re.compile(
    r"(?:apply_patch verification|collab \w+|\w+) failed\b|aborted\b|failed to |execution error"
    r"|unsupported (?:custom tool )?call|command timed out|err: "
)
_REFUSED = re.compile(
    r"(?:exec command |patch |user )?(?:rejected|cancelled MCP)|This action was rejected|\w+ failed(?s:.*)Rejected\("
)
_BY_PERSON = re.compile(r"rejected by user(?! approval settings)|^user (?:rejected|cancelled)")


class _Rollout:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.transcript = Transcript(reading)
        self.transcript.run.harness = "codex"
        self._prompter: Speaker = User
        self._running: dict[str, Call] = {}
        self._spawned: list[tuple[Call, str]] = []
        self._seen: set[str] = set()
        self._threads: set[str] = set()

    def read(self, lines: Iterator[Record]) -> None:
        usage = None
        own: set[str] = set()
        for line in lines:
            kind = type_of(line)
            if kind not in _TYPES:
                continue
            if not isinstance(line.get("payload"), dict):
                raise line.error("this line has no `payload`")
            payload = line["payload"]
            self.transcript.time = text_at(line.value, "timestamp") or None
            if kind == "response_item":
                self._add_item(payload.parse(Item, "item"), payload, own)
            elif kind == "event_msg":
                usage = read_usage(dig(payload.value, "info", "total_token_usage")) or usage
                self._add_event(payload)
            elif kind != "compacted":
                self._note_context(payload)
        self._seen |= own
        self.transcript.spend(usage)

    def add_children(self) -> None:
        while self._spawned:
            call, thread = self._spawned.pop()
            if thread in self._threads:
                continue
            if path := _rollout_of(thread, call.time or "", self._reading):
                self._threads.add(thread)
                with self.transcript.subagent(thread, call):
                    self.read(self._reading.child(path))
            else:
                note_missing_child(call, self.transcript, "beside this one, or in its day's folder under `sessions/`")

    def _note_context(self, payload: Record) -> None:
        run = self.transcript.run
        if not self._threads and _was_spawned(payload.value) and not payload.get("forked_from_id"):
            self._prompter = System  # Its "user" is the agent that spawned it.
        if thread := text_at(payload.value, "id"):
            self._threads.add(thread)
        run.workspace = run.workspace or text_at(payload.value, "cwd") or None
        self.transcript.note_model(payload.get("model"))
        if policy := payload.get("approval_policy"):
            self.transcript.prompts_on = (
                policy != "never" and payload.get("approvals_reviewer") not in _MACHINE_REVIEWERS
            )

    def _add_event(self, event: Record) -> None:
        """Events mostly echo the items, but only they tell for certain what a person typed."""
        if event.get("type") == "user_message":
            self._hear(text_at(event.value, "message"), event)
        elif event.get("type") == "agent_message":
            self._say_once(Agent, text_at(event.value, "message"), event)

    def _add_item(self, item: Item, record: Record, own: set[str]) -> None:
        if item.type == "message":
            self._add_message(item, record)
        elif item.is_call or item.is_result:
            # A forked subagent's file opens with a copy of its parent's history.
            key = f"{item.type} {item.key or as_text(record.value)}"
            if key in self._seen:
                return
            own.add(key)
            if item.is_call:
                add_call(item, record, self.transcript)
            else:
                self._add_output(item.key, logged_result(record), record)
        else:
            refuse_unknown_calls([item.type], record)

    def _add_message(self, item: Item, record: Record) -> None:
        if item.role == "assistant":
            self._say_once(Agent, text_of(item.content), record)
            return
        for text in filter(None, map(text_of, list_at(item.content) or [item.content])):
            if item.role == "user" and not _INJECTED.match(text):
                self._hear(text, record)
            else:
                self.transcript.say(System, text, record)

    def _hear(self, text: str, record: Record) -> None:
        """An editor puts its open files above the request."""
        context, _, request = text.rpartition(_REQUEST_HEADING)
        if not self.transcript.has_just_said(self._prompter, request):
            self.transcript.say(System, context.strip(), record)
            self.transcript.say(self._prompter, request.strip(), record)

    def _say_once(self, speaker: Speaker, text: str, record: Record) -> None:
        if not self.transcript.has_just_said(speaker, text):
            self.transcript.say(speaker, text, record)

    def _add_output(self, id: str, output: Any, record: Record) -> None:
        header = _header(output)
        outcome = _outcome(output, header)
        call = self.transcript.result(id, None, output, record, outcome)
        if outcome == "refused":
            self.transcript.refuse(call, _refuser(header))
        elif call.tool == "write_stdin":
            self._follow_process(call, output, header)
        elif running := _STILL_RUNNING.search(header):
            self._running[running[1]] = call
        elif call.tool == "spawn_agent" and outcome == "ok":
            self._spawned.append((call, text_at(decoded(output), "agent_id") or f"unnamed {id}"))
        elif call.tool == "request_user_input":
            add_answers(_answers(call, decoded(output)), record, self.transcript)

    def _follow_process(self, poll: Call, output: Any, header: str) -> None:
        """A long command ends in the output of a later poll, but it is the command that passed or failed."""
        if _EXIT_CODE.search(header) and (command := self._running.pop(str(dig(poll.arguments, "session_id")), None)):
            self.transcript.close(command, f"{command.result_text}\n{as_text(output)}", poll.outcome)
            poll.outcome = "ok"
        elif poll.outcome == "unknown":
            poll.outcome = "ok"


def _header(output: Any) -> str:
    """What Codex wrote, without what the command printed."""
    if not isinstance(output, str):
        return ""
    header, found, _ = output.partition("\nOutput:")
    # A failure or a refusal has no output. It quotes the command between its opening words and its reason.
    return (
        header if found or len(header) < 2 * _LONGEST_REASON else header[:_LONGEST_REASON] + header[-_LONGEST_REASON:]
    )


def _outcome(output: Any, header: str) -> Outcome:
    if exit_codes := _EXIT_CODE.findall(header):
        return "ok" if exit_codes[-1] == "0" else "error"
    if _STILL_RUNNING.search(header):
        return "unknown"
    if _REFUSED.match(header):
        return "refused"
    fields = decoded(output)
    has_failed = dig(fields, "metadata", "exit_code") or dig(fields, "isError") or _FAILED.match(header)
    return "error" if has_failed else "ok"


def _refuser(header: str) -> Decider:
    return "user" if _BY_PERSON.search(header) else "policy"


def _answers(call: Call, output: Any) -> Iterator[tuple[str, str]]:
    for question in list_at(call.arguments, "questions"):
        if answers := list_at(output, "answers", text_at(question, "id"), "answers"):
            yield text_at(question, "question"), text_of(answers)


def _rollout_of(thread: str, time: str, reading: Reading) -> Path | None:
    """Rollouts are filed under the local date on which they began, and the log's times are in UTC."""
    if reading.path is None or not re.fullmatch(r"[\w-]+", thread):
        return None
    folders = [reading.path.parent]
    if re.search(r"/\d{4}/\d\d/\d\d$", reading.path.absolute().parent.as_posix()):
        with suppress(ValueError, OverflowError):
            days = [date.fromisoformat(time[:10]) + timedelta(days=offset) for offset in (0, -1, 1)]
            folders += [Path(os.path.normpath(folders[0] / f"../../../{day:%Y/%m/%d}")) for day in days]
    return next((path for folder in folders for path in sorted(folder.glob(f"rollout-*{thread}.jsonl*"))), None)


def _was_spawned(meta: Any) -> bool:
    return bool(object_at(meta, "source", "subagent", "thread_spawn"))


def _recognises(record: Record) -> bool:
    return record.get("type") in _TYPES and record.has("payload")


def _read(records: Iterator[Record], reading: Reading) -> list[Run]:
    rollout = _Rollout(reading)
    rollout.read(records)
    rollout.add_children()
    return [rollout.transcript.finish(drop_replays=True)]


READERS = [SeriesReader(_recognises, _read, lambda record: _was_spawned(record.get("payload")))]
