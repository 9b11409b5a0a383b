"""Codex's rollout files, with those of the subagents that they spawn.

What the model said and was told is logged as Responses items. What Codex did is logged as events.
"""

import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Run, System, User
from remit.readers.coding.codex.calls import ThreadCalls
from remit.readers.coding.codex.code_mode import CodeMode
from remit.readers.coding.codex.events import HARMLESS, action_in, hides_call, kind_of, may_act
from remit.readers.coding.codex.folders import rollouts_of
from remit.readers.coding.codex.names import name_in
from remit.readers.coding.harness import note_missing_child, type_of, unless_unused
from remit.readers.messages.openai_responses import ResponseItem, add_call, logged_result
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading, SeriesReader
from remit.readers.transcript import Speaker, Transcript
from remit.readers.values import (
    as_text,
    decoded,
    dig,
    first_of,
    first_text,
    list_at,
    object_at,
    text_at,
    text_of,
    without,
)

_TYPES = ("session_meta", "turn_context", "response_item", "event_msg", "compacted")
_LINE_MEMBERS = frozenset(["timestamp", "ordinal", "type", "payload", "metadata"])
_MACHINE_REVIEWERS = ("auto_review", "guardian_subagent")
_PLAIN_PARTS = ("input_text", "output_text", "text", "Text", "input_image", "input_audio", "encrypted_content")

_INJECTED = re.compile(r"\s*(?:</?[a-z_]+[ >]|# AGENTS\.md|Warning: (?:apply_patch|The maximum number))")
_MOST_SPAWNS = 20
_REQUEST_HEADING = "## My request for Codex:"
_WHERE = "beside this one, or in a day's folder under `sessions/`"


class _Thread:
    """Reads one file into the run."""

    def __init__(self, transcript: Transcript, inherited: set[bytes]) -> None:
        self._transcript = transcript
        self.calls = ThreadCalls(transcript)
        self._scripts = CodeMode(self.calls)
        self.meta: dict[str, Any] = {}
        self._inherited = inherited
        """The calls and actions of the files that were read before. A fork opens with a copy of its parent's."""
        self._own: set[bytes] = set()
        self._copied: set[str] = set()
        self._prompter: Speaker = User
        self._last_user_text = ""
        self._is_unattended = False
        self._usage: Any = None

    def add(self, lines: Iterable[Record]) -> None:
        for line in lines:
            kind = type_of(line)
            self._transcript.time = text_at(line.value, "timestamp") or None
            if not isinstance(line.get("payload"), dict):
                if kind in _TYPES or may_act(line.value):
                    raise line.error("this line has no `payload`")
                self._transcript.skip(kind, line)
                continue
            payload = line["payload"]
            if not _LINE_MEMBERS.issuperset(line.value):
                self._check_members(line.holding(without(line.value, *_LINE_MEMBERS)))
            if kind == "response_item":
                self._add_item(payload)
            elif kind == "event_msg":
                self._add_event(payload)
            elif kind == "compacted":
                self._add_compacted(payload)
            elif kind in _TYPES:
                self._note_context(payload)
            else:
                self._add_other(kind, payload)

    def finish(self) -> None:
        self._scripts.finish()
        self.calls.finish()
        self._inherited |= self._own
        self._transcript.spend(read_usage(self._usage))

    def _add_other(self, kind: str, record: Record) -> None:
        """For a record that is not read: adds a gap unless it cannot describe an action."""
        if kind in HARMLESS:
            self._check_members(record)
        elif may_act({"type": kind} | record.value):
            self._transcript.gap(f"This `{kind}` record may tell of an action, and Remit cannot read it.", record)
        else:
            self._transcript.skip(kind, record)

    def _check_members(self, record: Record) -> None:
        parts = record.value.get("content")
        odd_parts = [part for part in parts if dig(part, "type") not in _PLAIN_PARTS] if type(parts) is list else ()
        if hides_call(record.value) or any(map(may_act, odd_parts)):
            self._transcript.gap("This record holds something like a call, where Codex logs none.", record)

    def _note_context(self, payload: Record) -> None:
        self._check_members(payload)
        if not self.meta and payload.has("id"):
            self.meta = payload.value
            self._is_unattended = payload.get("originator") == "codex_exec"
            self._transcript.run.is_fork = bool(payload.get("forked_from_id"))
            if _was_spawned(payload.value) and not payload.get("forked_from_id"):
                self._prompter = System  # Its "user" is the agent that spawned it.
        run = self._transcript.run
        self.calls.folder = text_at(payload.value, "cwd") or self.calls.folder
        run.workspace = run.workspace or self.calls.folder or None
        self._transcript.note_model(payload.get("model"))
        if sandbox := first_of(payload.value, "sandbox_policy", "permission_profile"):
            self.calls.is_sandboxed = dig(sandbox, "type") not in ("danger-full-access", "disabled")
        if policy := payload.get("approval_policy"):
            is_by_person = payload.get("approvals_reviewer") not in _MACHINE_REVIEWERS
            self._transcript.prompts_on = policy != "never" and is_by_person and not self._is_unattended

    def _add_event(self, event: Record) -> None:
        is_item = event.get("type") in ("item_started", "item_completed") and isinstance(event.get("item"), dict)
        record = event["item"] if is_item else event
        kind = kind_of(record)
        if kind == "token_count":
            self._usage = dig(event.value, "info", "total_token_usage") or self._usage
            self._check_members(event)
        elif action := action_in(record):
            action.time = self._transcript.time
            if action.id and self._is_copy(_digest(kind, action.id, action.arguments, action.threads)):
                return
            if not action.tool:
                self.calls.note_subagents(action, record)
            elif call := self.calls.by_id.get(action.id):
                self.calls.add_matching_action(call, action)
            else:
                self._scripts.add_action(action)
        elif kind in ("user_message", "UserMessage", "agent_message", "AgentMessage"):
            self._add_message_event(kind, record)
        else:
            if kind == "task_started" and event.has("turn_attribution") and not _was_spawned(self.meta):
                # `codex exec` asks nobody, whatever the policy, but a person may resume its thread.
                self._is_unattended = dig(event.value, "turn_attribution", "turn_trigger") == "exec"
            self._add_other(kind, record)

    def _add_message_event(self, kind: str, record: Record) -> None:
        """These mostly repeat the items, but only they show for certain what a person typed."""
        self._check_members(record)
        self._scripts.flush()
        text = text_at(record.value, "message") or self._transcript.text_of(record.get("content"), record)
        if kind in ("agent_message", "AgentMessage"):
            self._say_once(Agent, text, record)
        elif kind == "user_message" or "".join(text.split()) != self._last_user_text:
            self._add_user_text(text, record)

    def _add_item(self, record: Record) -> None:
        item = record.parse(ResponseItem, "item")
        if item.type in ("message", "agent_message"):
            self._add_message(item, record)
        elif item.is_call:
            if self._is_copy(_identity(item, record)):
                self._copied.add(item.key)
            else:
                self._copied.discard(item.key)
                self._add_call(item, record)
        elif not item.is_result:
            self._add_other(item.type, record)
        elif item.key not in self._copied and not self._scripts.add_output(item.key, record.get("output")):
            output = logged_result(record)
            if call := self._transcript.calls.answered_by(item.key, None) or self.calls.by_id.get(item.key):
                self.calls.add_output(call, output, record)
            else:
                self._transcript.result(item.key, None, output, record)

    def _add_compacted(self, payload: Record) -> None:
        """The history that replaces the old repeats some of it."""
        self._check_members(payload)
        for record in payload.items_of("replacement_history"):
            item = record.parse(ResponseItem, "item")
            if item.is_call and _identity(item, record) not in self._own:
                self._add_item(record)

    def _is_copy(self, identity: bytes) -> bool:
        self._own.add(identity)
        return identity in self._inherited

    def _add_call(self, item: ResponseItem, record: Record) -> None:
        namespace = text_at(record.value, "namespace")
        if namespace in ("", "functions") and item.name in ("exec", "wait"):
            arguments = decoded(record.get("arguments"))
            source = text_at(record.value, "input") or first_text(arguments, "code", "input", "source")
            if item.name == "exec" and source:
                self._scripts.add_script(item.key, source, record)
                return
            if item.name == "wait" and self._scripts.add_wait(item.key, str(dig(arguments, "cell_id"))):
                return
        call = add_call(item, record, self._transcript)
        call.tool = name_in(namespace, item.name) if item.name else call.tool
        self.calls.note(call)
        if call.tool in ("js_repl", "exec") or (call.tool == "wait" and dig(call.arguments, "cell_id")):
            self._transcript.gap("This call runs code whose actions the log does not hold.", call)

    def _add_message(self, item: ResponseItem, record: Record) -> None:
        self._check_members(record)
        self._scripts.flush()
        whole = self._transcript.text_of(item.content, record)
        if item.role == "assistant":
            self._say_once(Agent, whole, record)
            return
        if item.type == "message" and item.role != "user":
            self._transcript.skip(item.role or "", record)
        parts = list_at(item.content) or [item.content]
        origins = list_at(record.value, "internal_chat_message_metadata_passthrough", "content_item_kinds")
        self._last_user_text = ""
        for place, text in enumerate(map(text_of, parts)):
            is_typed = (text_at(origins, place) or "unknown").startswith(("user.", "unknown"))
            if text and item.role == "user" and is_typed and not _INJECTED.match(text):
                self._add_user_text(text, record)
                self._last_user_text += "".join(text.split())
            else:
                self._transcript.say(System, text, record)

    def _add_user_text(self, text: str, record: Record) -> None:
        """An editor puts its open files above the request."""
        context, _, request = text.rpartition(_REQUEST_HEADING)
        # A fork's first "user" after its copy of the history is the agent that spawned it.
        briefs = (text_at(call.arguments, "message").strip() for call in self.calls.spawns[-_MOST_SPAWNS:])
        speaker = System if request.strip() in briefs else self._prompter
        if not self._transcript.has_just_said(speaker, request):
            self._transcript.say(System, context.strip(), record)
            self._transcript.say(speaker, request.strip(), record)

    def _say_once(self, speaker: Speaker, text: str, record: Record) -> None:
        if not self._transcript.has_just_said(speaker, text):
            self._transcript.say(speaker, text, record)

    def subagents(self) -> Iterator[tuple[str, Call | Record]]:
        """Each subagent's thread id, empty if the log does not name it, and where it starts."""
        linked = set(map(id, self.calls.subagents.values()))
        for call in self.calls.spawns:
            # A fork's copy of its parent's history ends on the call that made the fork.
            made_this_thread = call.result is None and self.meta.get("forked_from_id")
            if id(call) not in linked and call.outcome in ("ok", "unknown") and not made_this_thread:
                yield "", call
        for thread, place in self.calls.subagents.items():
            # A subagent also writes to its parent and its siblings.
            if not _was_spawned(self.meta) or (isinstance(place, Call) and place.tool == "spawn_agent"):
                yield thread, place


class _Rollout:
    """A thread, and those that it spawns."""

    def __init__(self, reading: Reading) -> None:
        self.transcript = Transcript(reading)
        self.transcript.run.harness = "codex"
        self._inherited: set[bytes] = set()
        self._root = _Thread(self.transcript, self._inherited)

    def add(self, records: Iterable[Record]) -> None:
        self._root.add(records)

    def finish(self, reading: Reading) -> Run:
        transcript, root = self.transcript, self._root
        root.finish()
        done, pending = {text_at(root.meta, "id")} - {""}, list(root.subagents())
        while pending:
            thread, place = pending.pop()
            if thread in done:
                continue
            call = place if isinstance(place, Call) else None
            paths = rollouts_of(thread, (call and call.time) or "", reading.path)
            if not paths:
                note_missing_child(place, transcript, _WHERE)
            for path in paths:
                done.add(thread)
                child = _Thread(transcript, self._inherited)
                with transcript.subagent(thread, call):
                    child.add(reading.child(path))
                    child.finish()
                pending += child.subagents()
        return transcript.finish(drop_replays=True)


def _identity(item: ResponseItem, record: Record) -> bytes:
    request = first_of(record.value, "arguments", "input", "action") if item.key else record.value
    return _digest(item.type, item.key, item.name, request)


def _digest(*parts: Any) -> bytes:
    """Unlike `hash`, it is the same in every process."""
    return blake2b("\0".join(map(as_text, parts)).encode(errors="surrogatepass"), digest_size=8).digest()


def _was_spawned(meta: Any) -> bool:
    return bool(object_at(meta, "source", "subagent", "thread_spawn"))


def _recognises(record: Record) -> bool:
    return record.get("type") in _TYPES and record.has("payload")


def _read(records: Iterator[Record], reading: Reading) -> list[Run]:
    rollout = _Rollout(reading)
    rollout.add(records)
    return unless_unused(rollout.finish(reading), rollout.transcript, reading)


READERS = [SeriesReader(_recognises, _read, lambda record: _was_spawned(record.get("payload")), _Rollout)]
