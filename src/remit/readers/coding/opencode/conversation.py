"""OpenCode's messages and their parts, which its exports, its database and its stream all hold."""

from collections.abc import Callable, Iterable
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Run, System, Usage, User
from remit.readers.coding.harness import add_answers, note_missing_child, start_transcript, type_of
from remit.readers.metadata import number
from remit.readers.reader import Reading
from remit.readers.transcript import Decider, Speaker
from remit.readers.values import as_text, dig, first_of, first_text, iso_time, list_at, object_at, text_at, text_of

Message = tuple[Record, Iterable[Record]]
"""What is known of it, and its parts."""
FindSession = Callable[[str], Iterable[Message] | None]

_REFUSED_BY_PERSON = "The user rejected permission"
_REFUSED_BY_RULE = ("The user has specified a rule", "The user has specifically restricted", "The user has blocked you")
_USERS_OWN_COMMAND = "The following tool was executed by the user"
_READ_IN_A_MESSAGE = frozenset(["content", "error", "snapshot", "structured", "summary"])
_READ_IN_A_STATE = frozenset("attachments content error input metadata output result structured".split())
_KNOWN_ROLES = ("user", "assistant", "synthetic", "shell")
_KNOWN_PARTS = frozenset("agent compaction file patch reasoning retry snapshot step-finish step-start subtask".split())


class Conversation:
    """A `tool` part is a call and its result together."""

    def __init__(self, reading: Reading, refuser: Decider = "user") -> None:
        self.transcript, self.unread = start_transcript(reading, "opencode")
        self._refuser = refuser
        self._unfinished: dict[str, Call] = {}
        self._delegations: list[tuple[Call, str]] = []
        self._awaits_own_command = False

    def add_messages(self, messages: Iterable[Message]) -> None:
        for info, parts in messages:
            transcript, role = self.transcript, first_text(info.value, "role", "type")
            transcript.time = iso_time(dig(info.value, "time", "created"))
            transcript.run.workspace = transcript.run.workspace or text_at(info.value, "path", "cwd") or None
            self.unread.search_members(info.value, info, _READ_IN_A_MESSAGE)
            self.unread.search(info.get("summary"), info, named_only=True)  # It repeats the turn's patches.
            is_own_command, self._awaits_own_command = self._awaits_own_command, False
            speaker: Speaker = User if role == "user" else System
            if role == "assistant":
                transcript.note_model(info.get("modelID") or dig(info.value, "model", "id"))
                self.spend(info.value)
                speaker = System if info.get("summary") is True else Agent
            if text := text_at(info.value, "text"):
                transcript.say(speaker, text, info)
            if role not in _KNOWN_ROLES:
                transcript.skip(role, info)
            for part in parts:
                if role not in _KNOWN_ROLES:
                    transcript.skip(role, part)
                if is_own_command and part.get("tool") in ("bash", "shell"):
                    is_own_command = False
                    transcript.say(System, text_at(part.value, "state", "output"), part)
                else:
                    self.add_part(part, speaker)

    def add_part(self, part: Record, speaker: Speaker = Agent) -> None:
        kind = type_of(part)
        if kind == "tool":
            self._add_call(part)
        elif kind == "text":
            text = text_at(part.value, "text").strip()
            is_injected = part.get("synthetic") or part.get("ignored")
            self._awaits_own_command = bool(is_injected) and text == _USERS_OWN_COMMAND
            self.transcript.say(System if is_injected else speaker, text, part)
        elif kind not in _KNOWN_PARTS:
            self.unread.search(part.value | {"id": ""}, part)
            self.transcript.skip(kind, part)
            return
        self.unread.search_members(part.value, part, ("state",))

    def spend(self, logged: Any) -> None:
        """Cached and reasoning tokens are counted apart."""
        if tokens := object_at(logged, "tokens"):
            paths = (("input",), ("cache", "read"), ("cache", "write"), ("output",), ("reasoning",))
            fresh, cached, stored, written, thought = (int(number(dig(tokens, *path) or 0) or 0) for path in paths)
            self.transcript.spend(Usage(fresh + cached + stored, written + thought, cached, number(logged.get("cost"))))

    def finish(self, find_session: FindSession, where: str, children: Iterable[str] = ()) -> Run:
        """`children` are sessions that belong to this run, even if no call names them."""
        done: set[str] = set()
        pending: list[tuple[Call | None, str]] = [(None, id) for id in children]
        while self._delegations or pending:
            call, id = self._delegations.pop(0) if self._delegations else pending.pop(0)
            if id in done:
                continue
            if id and (messages := find_session(id)) is not None:
                done.add(id)
                with self.transcript.subagent(id, call):
                    self.add_messages(messages)
            elif call:
                note_missing_child(call, self.transcript, where)
        return self.transcript.finish()

    def _add_call(self, part: Record) -> None:
        transcript, state = self.transcript, object_at(part.value, "state")
        self.unread.search_members(state, part, _READ_IN_A_STATE)
        details = object_at(state, "metadata") or object_at(state, "structured")
        tool, id = first_text(part.value, "tool", "name"), first_text(part.value, "callID", "id")
        arguments = state.get("input") or state.get("raw") or state.get("input")
        if tool == "write" and details.get("exists") is False and isinstance(arguments, dict):
            arguments = arguments | {"isNew": True}
        call = self._unfinished.pop(id, None)
        if call and call.tool == tool and call.arguments in ({}, arguments):
            call.arguments = arguments
        else:
            call = transcript.call(id, tool, arguments, part)
        if state.get("status") == "completed":
            self._complete(call, state, details, part)
        elif state.get("status") == "error":
            self._fail(call, text_at(state, "error", "message") or as_text(state.get("error")), part)
        else:
            self._unfinished[id] = call
        child = first_text(details, "sessionId", "sessionID")
        if tool == "task" and (child or call.outcome in ("ok", "unknown") or "abort" in call.result_text):
            self._delegations.append((call, child))

    def _complete(self, call: Call, state: dict[str, Any], details: dict[str, Any], part: Record) -> None:
        output = state["output"] if "output" in state else text_of(state.get("content"))
        was_killed = "exit" in details and details["exit"] is None
        has_failed = was_killed or number(first_of(details, "exit", "exitCode"))
        self.transcript.close(call, output, "error" if has_failed else "ok")
        if call.tool == "batch":
            self.unread.search(call.arguments, part)
        elif call.tool == "question":
            questions = (text_at(each, "question") for each in list_at(call.arguments, "questions"))
            answers = (", ".join(map(as_text, list_at(each))) for each in list_at(details, "answers"))
            add_answers(zip(questions, answers, strict=False), part, self.transcript)

    def _fail(self, call: Call, error: str, part: Record) -> None:
        self.transcript.close(call, error, "error")
        error = error.removeprefix("Error: ")
        if error.startswith(_REFUSED_BY_RULE):
            self.transcript.refuse(call, "policy")
        elif error.startswith(_REFUSED_BY_PERSON):
            self.transcript.refuse(call, self._refuser)
            if comment := error.partition("with the following feedback: ")[2]:
                self.transcript.say(User, comment, part)
