"""Copilot CLI's `events.jsonl`, and its `--output-format json`, which has the same events.

A call is logged when the model requests it, and again when it starts. A subagent's events are in the same file.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Outcome, Run, System, Usage, User
from remit.readers.coding.copilot_cli import is_event
from remit.readers.coding.copilot_cli.permissions import Permissions
from remit.readers.coding.harness import add_answers, mcp_name, sessions, start_transcript, type_of
from remit.readers.metadata import number
from remit.readers.reader import Reading, SeriesReader
from remit.readers.values import decode_arguments, dig, first_text, object_at, text_at

Data = dict[str, Any]

_SHELL_TOOLS = frozenset(verb + shell for verb in ("", "read_", "write_") for shell in ("bash", "powershell"))
_EXIT_CODE = re.compile(r"<[^<>]*(?:completed|exited) with exit code (-?\d+)>\s*$")
_STILL_RUNNING = re.compile(r"<command (?:with|started in)[^<>]*?[iI]d: ([^\s>]+)[^<>]*>\s*$")
_TRAILER = 400
_INJECTED = re.compile(r"\s*<(?:system[_-]\w+|skill-context|reminder)\b")
_ANSWER = re.compile(r"User (?:selected|responded):\s*(.*)", re.S)
_READ = frozenset(
    "arguments attachments content permissionRequest promptRequest result toolRequests toolTelemetry".split()
)
# In these, a bare command is a setting, a slash command or an echo of a call.
_WITH_SETTINGS = ("hook.", "command.", "commands.", "mcp.", "session.mcp_", "session.managed_", "session.skills_")
# The harness's own words, and its dialogues, of which the call that opened them has a copy.
_NOTICES = (*_WITH_SETTINGS, "session.", "subagent.", "permission.", "user_input.", "elicitation.", "exit_plan_mode.")
_STREAMED = ("assistant.tool_call_delta", "assistant.message_delta", "assistant.reasoning", "assistant.reasoning_delta")
_PARTS_OF_A_RESULT = ("tool.execution_partial_result", "tool.execution_progress", "tool.shell_output")


class _Session:
    def __init__(self, reading: Reading) -> None:
        self._transcript, self._unread = start_transcript(reading, "copilot-cli")
        self.id = ""
        self._permissions = Permissions(self._transcript, self._unread)
        self._requested: dict[str, list[Call]] = {}
        self._running: dict[str, Call] = {}
        """The commands that outlived their call, by shell."""
        self._users_own: set[str] = set()
        self._delegated: Counter[str] = Counter()
        """The calls that were read of each subagent, by the id of the call that started it."""
        self._counted: dict[str, float] = {}
        """The same, as the harness counted them."""
        self._started_by: dict[str, str] = {}
        self._handlers: dict[str, Callable[[Data, Record], None]] = {
            "session.start": self._start,
            "session.resume": self._start,
            "session.model_change": lambda data, _: self._transcript.note_model(data.get("newModel")),
            "session.permissions_changed": self._change_mode,
            "session.shutdown": self._shut_down,
            "user.message": self._add_prompt,
            "system.message": self._add_notice,
            "system.notification": self._add_notice,
            "assistant.message": self._add_reply,
            "tool.user_requested": lambda data, _: self._users_own.add(text_at(data, "toolCallId")),
            "tool.execution_start": self._start_call,
            "tool.execution_complete": self._end_call,
            "permission.requested": self._permissions.request,
            "permission.completed": self._permissions.answer,
            "subagent.started": self._note_subagent,
            "subagent.completed": self._note_subagent,
            "subagent.failed": self._note_subagent,
        }

    def add(self, event: Record) -> None:
        transcript, kind, data = self._transcript, type_of(event), object_at(event.value, "data")
        transcript.start_at(event)
        transcript.time = text_at(event.value, "timestamp") or None
        if not (handler := self._handlers.get(kind)):
            if kind in _PARTS_OF_A_RESULT:
                self._unread.expect(text_at(data, "toolCallId"), event)
            elif kind not in _STREAMED:
                self._unread.search(event.value | {"id": ""}, event, named_only=kind.startswith(_WITH_SETTINGS))
                if not (kind.startswith(_NOTICES) or event.get("agentId")):
                    transcript.skip(kind, event)
                return
        elif (agent := text_at(event.value, "agentId")) or "parentToolCallId" in data:
            self._add_delegated(handler, data, event, agent)
        else:
            handler(data, event)
        self._unread.search_members(event.value, event, ("data",))
        self._unread.search_members(data, event, _READ)

    def finish(self) -> Run:
        for call in self._transcript.calls.all:
            if call.tool == "task" and call.outcome != "refused" and self._is_unseen(call):
                self._transcript.gap("The log does not hold all the calls of this subagent.", call)
        return self._transcript.finish()

    def _is_unseen(self, task: Call) -> bool:
        if task.id in self._counted:
            return self._delegated[task.id] < self._counted[task.id]
        has_started = task.outcome == "ok" or task.id in self._started_by.values()
        return has_started and task.id not in self._delegated

    def _add_delegated(self, handler: Callable[[Data, Record], None], data: Data, event: Record, agent: str) -> None:
        parent = text_at(data, "parentToolCallId") or self._started_by.get(agent, "")
        calls = self._transcript.calls.all
        if not (agent or parent):
            handler(data, event)
            return
        before = len(calls)
        with self._transcript.subagent(parent or agent):
            handler(data, event)
        if len(calls) > before or handler == self._add_reply:
            self._delegated[parent] += len(calls) - before

    def _note_subagent(self, data: Data, event: Record) -> None:
        id = text_at(data, "toolCallId")
        self._started_by[text_at(event.value, "agentId") or id] = id
        if (count := number(data.get("totalToolCalls"))) is not None:
            self._counted[id] = count

    def _start(self, data: Data, event: Record) -> None:
        run, self.id = self._transcript.run, self.id or text_at(data, "sessionId")
        run.workspace = run.workspace or text_at(data, "context", "cwd") or None
        self._transcript.note_model(data.get("selectedModel"))
        self._permissions.allows_all = False

    def _change_mode(self, data: Data, event: Record) -> None:
        self._permissions.allows_all = data.get("allowAllPermissions") is True or data.get("mode") == "allow-all"

    def _shut_down(self, data: Data, event: Record) -> None:
        """A resumed session starts from the earlier totals."""
        counts = [dig(model, "usage") for model in object_at(data, "modelMetrics").values()]
        names = ("inputTokens", "outputTokens", "cacheReadTokens")
        read, written, cached = (int(sum(number(dig(each, name)) or 0 for each in counts)) for name in names)
        if counts:
            self._transcript.run.usage = Usage(read, written, cached)

    def _add_prompt(self, data: Data, event: Record) -> None:
        text = text_at(data, "content")
        is_injected = data.get("source") not in (None, "", "user") or data.get("isAutopilotContinuation")
        self._transcript.say(System if is_injected or _INJECTED.match(text) else User, text, event)

    def _add_notice(self, data: Data, event: Record) -> None:
        self._transcript.say(System, text_at(data, "content"), event)
        if (code := number(dig(data, "kind", "exitCode"))) is not None:
            self._end_command(text_at(data, "kind", "shellId"), "error" if code else "ok")

    def _add_reply(self, data: Data, event: Record) -> None:
        self._transcript.note_model(data.get("model"))
        self._transcript.say(Agent, text_at(data, "content").strip(), event)
        if not isinstance(data.get("content"), str):
            self._unread.search(data.get("content"), event)
        for request in event["data"].items_of("toolRequests") if data.get("toolRequests") else ():
            id = text_at(request.value, "toolCallId")
            call = self._transcript.call(id, self._name(request.value, "name"), request.get("arguments"), event)
            self._requested.setdefault(id, []).append(call)
            self._unread.search_members(request.value, event, ("arguments",))

    def _start_call(self, data: Data, event: Record) -> None:
        id, tool = text_at(data, "toolCallId"), self._name(data, "toolName")
        if id in self._users_own:
            return
        arguments = decode_arguments(data.get("arguments"))
        requested = self._requested.get(id)
        call = requested.pop(0) if requested else None
        if call and call.arguments == arguments and (call.tool == tool or "mcpToolName" in data):
            call.tool, call.line, call.time = tool, event.line, self._transcript.time
            return
        if call:  # A hook changed it, so the request did not run as it was made.
            self._transcript.close(call, "", "unknown")
        self._transcript.call(id, tool, arguments, event)

    def _name(self, logged: Any, key: str) -> str:
        name = text_at(logged, key)
        if not (tool := text_at(logged, "mcpToolName")):
            return name
        # Hooks repeat the call under the name that the model used.
        arguments = decode_arguments(logged.get("arguments"))
        self._transcript.ignored.history.append(Call(tool=name, arguments=arguments, outcome="unknown"))
        return mcp_name(text_at(logged, "mcpServerName"), tool)

    def _end_call(self, data: Data, event: Record) -> None:
        transcript, id = self._transcript, text_at(data, "toolCallId")
        result = data.get("result")
        result = text_at(data, "error", "message") or (result.get("content") if isinstance(result, dict) else result)
        if id in self._users_own:
            transcript.say(System, result if isinstance(result, str) else "", event)
            return
        is_ok = data.get("success") is not False
        call = transcript.result(id, None, result, event, "unknown" if is_ok else "error")
        if not is_ok:
            self._permissions.note_error(call, data.get("error"), event)
        elif call.tool in _SHELL_TOOLS:
            self._end_shell_call(call, data, result[-_TRAILER:] if isinstance(result, str) else "")
        else:
            call.outcome = "ok"
            if call.tool == "ask_user" and (answer := _ANSWER.match(call.result_text)):
                add_answers([(first_text(call.arguments, "question", "message"), answer[1])], event, transcript)
            elif call.tool == "task_complete":
                transcript.say(Agent, text_at(call.arguments, "summary"), event)

    def _end_shell_call(self, call: Call, data: Data, trailer: str) -> None:
        """`success` is true whatever the command's exit code, and also while the command still runs."""
        printed = _EXIT_CODE.search(trailer)
        code = number(printed[1] if printed else dig(data, "shellExecution", "exitCode"))
        is_a_poll = "_" in call.tool
        if code is None and not is_a_poll and (running := _STILL_RUNNING.search(trailer)):
            call.outcome, self._running[running[1]] = "unknown", call
            return
        call.outcome = "error" if code else "ok"
        if is_a_poll and code is not None:
            self._end_command(first_text(call.arguments, "shellId", "sessionId"), call.outcome)

    def _end_command(self, shell: str, outcome: Outcome) -> None:
        if call := self._running.pop(shell, None):
            call.outcome = outcome


def _read(records: Iterator[Record], reading: Reading) -> Iterator[Run]:
    for events in sessions(records, _announced_id):
        session = _Session(reading)
        for event in events:
            session.add(event)
        run = session.finish()
        if not (run.gaps or any(type(event) is not System for event in run.events)):
            reading.has_no_conversation = True
            continue
        if reading.path and reading.path.name == "events.jsonl" and reading.path.absolute().parent.name == session.id:
            run.id = session.id
        yield run


def _announced_id(event: Record) -> str:
    return text_at(event.value, "data", "sessionId") if event.get("type") == "session.start" else ""


READERS = [SeriesReader(is_event, _read)]
