"""The calls of one Codex thread: how each ended, and the processes and subagents that they started."""

from collections.abc import Iterator
from pathlib import PureWindowsPath
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.identity import ByIdentity
from remit.core.run import Call, Outcome
from remit.core.wording import letters_of
from remit.readers.coding.codex.events import CodexAction
from remit.readers.coding.codex.outputs import command_output, has_exited, output_outcome, refuser_of, running_session
from remit.readers.coding.harness import add_answers
from remit.readers.transcript import Transcript
from remit.readers.values import as_text, decoded, dig, first_of, list_at, text_at, text_of


class _Process(Struct):
    """A command that was still running when its call returned."""

    call: Call
    outputs: list[str]


class ThreadCalls:
    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.folder = ""
        self.is_sandboxed = True
        self.by_id: dict[str, Call] = {}
        self.subagents: dict[str, Call | Record] = {}
        """The threads that the log names, each with the call that started it, or else where it is named."""
        self.spawns: list[Call] = []
        self._running: dict[str, _Process] = {}
        self._endings: ByIdentity[Call, CodexAction] = ByIdentity()
        """The actions of the calls whose result the model has not received."""
        self._searches: list[CodexAction] = []
        self._opened: set[str] = set()

    def note(self, call: Call) -> Call:
        """Call this for each call that is added to the transcript."""
        if call.id:
            self.by_id[call.id] = call
        if call.tool == "spawn_agent":
            self.spawns.append(call)
        elif call.tool == "web_search_call":
            self._opened.add(text_at(call.arguments, "url"))
        elif call.tool == "web_search":
            self._add_pages(call)
        return call

    def add(self, id: str, tool: str, arguments: Any, record: Record, time: str | None) -> Call:
        call = self.transcript.call(id, tool, arguments, record)
        call.time = time
        return self.note(call)

    def _add_pages(self, search: Call) -> None:
        """One call of the search tool can open many pages, and each has its own host."""
        pages = (page for verb in ("open", "find", "screenshot") for page in list_at(search.arguments, verb))
        for url in dict.fromkeys(text_at(page, "ref_id") for page in pages):
            if "://" in url and url != text_at(search.arguments, "url"):
                place = Record(None, search.file, search.line)
                self.end(self.add("", "web_search", {"url": url}, place, search.time), None, "ok")

    def add_action(self, action: CodexAction, requested: Any = None) -> Call:
        """Adds the call that an action records. `requested` holds the arguments that a script gave."""
        arguments = action.arguments
        if isinstance(arguments, dict):
            arguments = (requested if isinstance(requested, dict) else {}) | arguments
            if action.tool == "exec_command" and arguments.get("workdir") == self.transcript.run.workspace:
                arguments.pop("workdir", None)
        call = self.add(action.id, action.tool, arguments, action.record, action.time)
        self.end_as(call, action)
        return call

    def add_unmatched_action(self, action: CodexAction) -> None:
        """For an action that belongs to no script or call. A hosted search gets its call later, without an id."""
        if action.tool == "web_search":
            self._searches.append(action)
        else:
            self.add_action(action)

    def add_matching_action(self, call: Call, action: CodexAction) -> None:
        """For an action that has the id of a call."""
        if not _is_same(call, action):
            self.add_action(action)  # A hook can rewrite a call.
        elif action.tool.startswith("mcp__"):
            self.end_as(call, action)
        elif action.threads:
            self.note_subagents(action, call)
        elif call.outcome == "unknown":
            self._endings[call] = action

    def note_subagents(self, action: CodexAction, place: Call | Record) -> None:
        for thread in action.threads:
            if action.tool == "spawn_agent" or thread not in self.subagents:
                self.subagents[thread] = place

    def end_as(self, call: Call, action: CodexAction) -> None:
        self.note_subagents(action, call)
        if action.tool.startswith("mcp__"):
            call.tool = action.tool
        self.end(call, action.result, action.outcome)

    def end_process(self, call: Call, action: CodexAction) -> None:
        """Ends a command that outlived its call. Its result keeps the session id that input was sent to."""
        self._running.pop(action.session, None)
        self.end(call, command_output(action.result, session=action.session), action.outcome)

    def end(self, call: Call, result: Any, outcome: Outcome | None) -> None:
        self.transcript.close(call, result, outcome)
        if call.outcome != "unknown":
            self._endings.pop(call)
        if outcome == "refused":
            self.transcript.refuse(call, refuser_of(result))

    def add_output(self, call: Call, output: Any, record: Record) -> None:
        """Adds the output that the model received."""
        if call.tool.startswith("mcp__") and call.result is not None:
            return  # Its action has the result, and says whether it failed.
        outcome = output_outcome(output)
        self.end(call, output, outcome)
        if outcome == "refused":
            return
        if call.tool == "write_stdin":
            self._follow_process(call, output)
        elif session := running_session(output):
            self._running[session] = _Process(call, [output])
        elif call.tool == "spawn_agent" and (thread := text_at(decoded(output), "agent_id")):
            self.subagents[thread] = call
        elif call.tool == "request_user_input":
            add_answers(_answers(call, decoded(output)), record, self.transcript)

    def call_running(self, session: str) -> Call | None:
        return process.call if (process := self._running.get(session)) else None

    def _follow_process(self, poll: Call, output: Any) -> None:
        """A long command ends in the output of a later poll, but the outcome belongs to the command."""
        session = str(dig(poll.arguments, "session_id"))
        if not (has_exited(output) or running_session(output)):
            return
        if process := self._running.get(session):
            process.outputs.append(as_text(output))
            if has_exited(output):
                self.end(process.call, "\n".join(self._running.pop(session).outputs), poll.outcome)
        poll.outcome = "ok"

    def finish(self) -> None:
        """Uses a call's action for its outcome where the model received none."""
        for process in self._running.values():
            if process.call.outcome == "unknown" and len(process.outputs) > 1:
                self.end(process.call, "\n".join(process.outputs), "unknown")
        for call, action in self._endings.items():
            if action.outcome != "unknown":
                session = running_session(call.result)
                result = command_output(action.result, session=session) if session else action.result
                self.end(call, result, action.outcome)
        for search in self._searches:
            if (url := text_at(search.arguments, "url")) and url not in self._opened:
                self.add_action(search)


def _is_same(call: Call, action: CodexAction) -> bool:
    if action.tool == "exec_command":
        command = first_of(call.arguments, "cmd", "command")
        return command in (action.script, action.record.get("command")) or dig(command, -1) == action.script
    if action.tool == "apply_patch":
        requested = as_text(call.arguments)
        paths = action.record.get("changes")
        return all(as_text([PureWindowsPath(path).name])[2:-2] in requested for path in paths)
    if action.tool.startswith("mcp__"):
        return letters_of(action.tool).endswith(letters_of(call.tool)) and action.arguments == (call.arguments or {})
    return True


def _answers(call: Call, output: Any) -> Iterator[tuple[str, str]]:
    for question in list_at(call.arguments, "questions"):
        if answers := list_at(output, "answers", text_at(question, "id"), "answers"):
            yield text_at(question, "question"), text_of(answers)
