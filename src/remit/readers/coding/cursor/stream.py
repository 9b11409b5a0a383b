"""The Cursor CLI's `--output-format stream-json`. A call is an object whose one key names the tool."""

import re
from collections.abc import Iterator
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Run, User
from remit.readers.coding.cursor import is_stream
from remit.readers.coding.harness import mcp_name, sessions, start_transcript, type_of
from remit.readers.metadata import number, read_usage
from remit.readers.reader import Reading, SeriesReader
from remit.readers.values import dig, first_text, iso_time, list_at, object_at, text_at, text_of

# The one key of a result says how the call ended, and each tool has its own set of them.
_REFUSAL = re.compile(r"rejected|[pP]ermissionDenied")
_FAILURE = re.compile(r"rejected|denied|fail|error|timeout|invalid|not(?:found|file)|busy|nospace", re.I)
_FILE_CONTENTS = ("beforeFullFileContent", "afterFullFileContent")
_READ_IN_AN_EVENT = ("message", "tool_call")


class _Stream:
    def __init__(self, reading: Reading) -> None:
        self._transcript, self._unread = start_transcript(reading, "cursor")
        self._open: dict[str, Call] = {}
        self._reply: list[Record] = []

    def add(self, event: Record) -> None:
        transcript, kind = self._transcript, type_of(event)
        transcript.start_at(event)
        if kind not in ("assistant", "thinking"):
            self._end_reply()
        transcript.time = iso_time(event.get("timestamp_ms"))
        if kind == "tool_call":
            self._add_call(text_at(event.value, "call_id"), event.get("tool_call"), event)
        elif kind == "assistant":
            self._reply.append(event)
        elif kind == "user":
            transcript.say(User, text_of(dig(event.value, "message", "content")), event)
        elif event.get("subtype") == "init":
            transcript.run.workspace = transcript.run.workspace or text_at(event.value, "cwd") or None
            transcript.note_model(event.get("model"))
        elif kind == "result":
            transcript.spend(read_usage(event.get("usage")))
        else:
            self._unread.search(event.value, event)
            transcript.skip(kind, event)
            return
        self._unread.search_members(event.value, event, _READ_IN_AN_EVENT)
        if message := event.get("message"):
            self._unread.search_members(message, event, ("content",))
            self._unread.search_parts(dig(message, "content"), event)

    def finish(self) -> Run:
        self._end_reply()
        self._transcript.expect_user_text()
        for call in self._open.values():
            self._add_subagent(call, None, None)
        return self._transcript.finish()

    def _end_reply(self) -> None:
        """With `--stream-partial-output`, a reply comes in pieces and then whole."""
        if self._reply:
            whole = [each for each in self._reply if each.has("model_call_id") or not each.has("timestamp_ms")]
            text = "".join(text_of(dig(each.value, "message", "content")) for each in whole or self._reply)
            self._transcript.say(Agent, text.strip(), self._reply[0])
            self._reply = []

    def _add_call(self, id: str, logged: Any, record: Record) -> None:
        key = next((key for key in object_at(logged) if key.endswith("ToolCall") or key == "function"), None)
        if key is None:
            raise record.error("this `tool_call` names no tool")
        self._unread.search_members(logged, record, (key,))
        self._unread.search_members(logged[key], record, ("args", "arguments", "result"))
        if sum(each.endswith("ToolCall") for each in logged) > 1:
            self._transcript.gap("This record holds several calls, and only the first is read.", record)
        tool, arguments = _real_call(key, logged[key])
        call = self._open.pop(id, None)
        if call is None or (arguments is not None and (call.tool != tool or _differ(call.arguments, arguments))):
            call = self._transcript.call(id, tool, arguments, record)
        elif isinstance(arguments, dict):
            call.arguments = object_at(call.arguments) | {key: each for key, each in arguments.items() if each != ""}
        if result := object_at(logged[key], "result"):
            self._end_call(call, result, record)
        else:
            self._open[id] = call

    def _end_call(self, call: Call, result: dict[str, Any], record: Record) -> None:
        transcript, success = self._transcript, result.get("success")
        if success is None:
            has_failed = any(map(_FAILURE.search, result))
            transcript.close(call, _output(result.get("failure")) or result, "error" if has_failed else "unknown")
            if any(map(_REFUSAL.search, result)):
                transcript.refuse(call, "policy")  # Nobody is asked in this mode.
        elif result.get("isBackground") is True:
            transcript.close(call, _output(success), "unknown")
        elif call.tool == "editToolCall" and isinstance(call.arguments, dict):
            # Only the result shows what the edit was.
            contents = {key: text_at(success, key) for key in _FILE_CONTENTS if key in object_at(success)}
            call.arguments |= contents | ({"isNew": True} if list(contents) == ["afterFullFileContent"] else {})
            transcript.close(call, first_text(success, "message", "diffString"), "ok")
        else:
            has_failed = bool(number(dig(success, "exitCode")) or dig(success, "isError"))
            output = _output(success)
            transcript.close(call, success if output is None else output, "error" if has_failed else "ok")
        self._add_subagent(call, dig(success, "conversationSteps"), record)

    def _add_subagent(self, call: Call, steps: Any, record: Record | None) -> None:
        if call.tool != "taskToolCall" or call.outcome == "refused":
            return
        logged = [step["toolCall"] for step in list_at(steps) if object_at(step, "toolCall")]
        if not (logged and record):
            self._transcript.gap("This output does not show a subagent's calls. Check the transcript instead.", call)
            return
        with self._transcript.subagent(call.id):
            for position, each in enumerate(logged, 1):
                self._add_call(f"{call.id}/{position}", each, record)


def _real_call(key: str, logged: Any) -> tuple[str, Any]:
    if key == "function":
        return text_at(logged, "name"), dig(logged, "arguments")
    arguments = dig(logged, "args")
    if key == "mcpToolCall" and (tool := text_at(arguments, "toolName")):
        return mcp_name(text_at(arguments, "providerIdentifier"), tool), arguments.get("args", {})
    return key, arguments


def _differ(started: Any, completed: Any) -> bool:
    """Whether the two records of a call name different targets."""
    pairs = ((dig(started, key), dig(completed, key)) for key in ("command", "path", "url"))
    return any(first and second and first != second for first, second in pairs)


def _output(ending: Any) -> str | None:
    if "stdout" in object_at(ending) or "exitCode" in object_at(ending):
        return text_at(ending, "interleavedOutput") or text_at(ending, "stdout") + text_at(ending, "stderr")
    return first_text(ending, "content", "markdown") or None


def _read(records: Iterator[Record], reading: Reading) -> Iterator[Run]:
    for events in sessions(records, lambda event: event.get("subtype") == "init" and event.get("session_id")):
        stream = _Stream(reading)
        for event in events:
            stream.add(event)
        yield stream.finish()


READERS = [SeriesReader(is_stream, _read)]
