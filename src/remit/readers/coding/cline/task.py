"""The editor's older `api_conversation_history.json`. A call is a block, or XML in the reply.

The next message has its result as text, with what the user typed in tags, and the state of the editor.
"""

import re
from collections.abc import Iterator
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Run, System, User
from remit.readers.coding.cline import is_shown_message, is_task
from remit.readers.coding.cline.shown import ShownMessages, last_reply
from remit.readers.coding.cline.text_results import end_call, note_workspace
from remit.readers.coding.harness import mcp_name, role_of, start_transcript
from remit.readers.messages.anthropic import blocks_of
from remit.readers.reader import Reading, SeriesReader
from remit.readers.results import Clipped
from remit.readers.values import dig, first_text, iso_time, text_at, text_of

_TOOLS = """access_mcp_resource act_mode_respond apply_patch ask_followup_question attempt_completion browser_action
    execute_command list_code_definition_names list_files new_rule new_task plan_mode_respond plan_mode_response
    read_file replace_in_file search_files use_mcp_tool use_skill use_subagents web_fetch web_search
    write_to_file""".split()
_CALL = re.compile(rf"<({'|'.join(_TOOLS)})>|^<([a-z]+(?:_[a-z]+)+)>(?=\s*<\w+>)", re.M)
_TAG = re.compile(r"<(\w+)>")
_THINKING = re.compile(r"<thinking>.*?(?:</thinking>|\Z)", re.S)
_RESULT = re.compile(r"\[(\w+)(?: (?s:.*?))?\] Result:\s*")
_TYPED = re.compile(r"<(task|feedback|answer|user_message)>(.*?)(?:</\1>|\Z)", re.S)
_NOT_RUN = re.compile(r"Tool \[\w+\] was not executed|Skipping tool |Tool was interrupted and not executed")
_SPOKEN = {
    "attempt_completion": "result",
    "ask_followup_question": "question",
    **dict.fromkeys(["act_mode_respond", "plan_mode_respond", "plan_mode_response"], "response"),
}
_WITH_FEEDBACK = (
    "The user denied",
    "The user provided the following feedback",
    "[TASK RESUMPTION]",
    "New instructions",
)


class _Task:
    def __init__(self, reading: Reading) -> None:
        self.transcript, self.unread = start_transcript(reading, "cline")
        self._waiting: list[Call] = []
        self._announced: Call | None = None
        """The call whose result is the next block."""

    def add(self, message: Record) -> None:
        role = role_of(message)
        if not message.has("content"):
            raise message.error("this message has no `content`")
        self.transcript.time = iso_time(message.get("ts"))
        self.transcript.note_model(dig(message.value, "modelInfo", "modelId"))
        self.unread.search_members(message.value, message, ("content",))
        is_reply = role == "assistant"
        if is_reply:
            self._waiting, self._announced = [], None
        for block, logged in blocks_of(message):
            if block.is_call:
                self._add_call(block.id or "", block.name or "", block.input, logged)
            elif block.is_result:
                self._add_block_result(block.tool_use_id or "", block.content, logged)
            elif block.type != "text":
                self.unread.search(logged.value, logged)
                self.transcript.skip(block.type, logged)
            elif is_reply:
                self._add_reply(block.text or "", logged)
            else:
                self._add_input(block.text or "", logged)
            self.unread.search_members(logged.value, logged, ("input", "content"))

    def _add_reply(self, text: str, record: Record) -> None:
        position = 0
        while opening := _CALL.search(text, position):
            tool = opening[1] or opening[2]
            self._say(text[position : opening.start()], record)
            end = text.find(f"</{tool}>", opening.end())
            position = len(text) if end < 0 else end + len(tool) + 3
            if arguments := dict(_arguments(text[opening.end() : position if end < 0 else end])):
                self._add_call("", tool, arguments, record)
        self._say(text[position:], record)

    def _say(self, text: str, record: Record) -> None:
        self.transcript.say(Agent, _THINKING.sub("", text).strip(), record)

    def _add_call(self, id: str, tool: str, arguments: Any, record: Record) -> None:
        if tool == "use_mcp_tool" and (name := text_at(arguments, "tool_name")):
            tool, arguments = mcp_name(text_at(arguments, "server_name"), name), arguments.get("arguments", {})
        call = self.transcript.call(id, tool, arguments, record)
        self._waiting.append(call)
        if tool in _SPOKEN:
            self.transcript.say(Agent, first_text(call.arguments, _SPOKEN[tool]), record)

    def _add_block_result(self, id: str, content: Any, record: Record) -> None:
        text = content.text if isinstance(content, Clipped) else text_of(content)
        call = self.transcript.result(id, None, content, record, "unknown")
        self._waiting = [each for each in self._waiting if each is not call]
        self._end_call(call, text[header.end() :] if (header := _RESULT.match(text)) else text, record)

    def _add_input(self, text: str, record: Record) -> None:
        if call := self._announced:
            self._announced = None
            self._end_call(call, text, record)
        elif header := _RESULT.match(text):
            self._announce(header[1], text[header.end() :], record)
        elif _NOT_RUN.match(text) and self._waiting:
            self.transcript.close(self._waiting.pop(), text, "error")
        elif text.startswith("<environment_details>"):
            note_workspace(text, self.transcript)
        elif not self._add_typed(text, record):
            self.transcript.say(System, text, record)

    def _announce(self, tool: str, result: str, record: Record) -> None:
        call = next((each for each in self._waiting if each.tool == tool or each.tool.startswith("mcp__")), None)
        if call is None:
            if tool not in _SPOKEN:
                self.transcript.note_missing_call(record)
            self._add_typed(result, record)
            return
        self._waiting = [each for each in self._waiting if each is not call]
        if result:
            self._end_call(call, result, record)
        else:
            self._announced = call

    def _end_call(self, call: Call, text: str, record: Record) -> None:
        end_call(call, text, self.transcript)
        if call.tool in _SPOKEN or text.startswith(_WITH_FEEDBACK):
            self._add_typed(text, record)

    def _add_typed(self, text: str, record: Record) -> bool:
        """Only the first tag counts: the files that the user mentioned follow it."""
        if typed := _TYPED.search(text):
            self.transcript.say(User, typed[2].strip(), record)
        return typed is not None


def _arguments(body: str) -> Iterator[tuple[str, str]]:
    position = 0
    while tag := _TAG.search(body, position):
        closing = f"</{tag[1]}>"
        end = body.rfind(closing, tag.end()) if tag[1] in ("content", "diff") else body.find(closing, tag.end())
        end = len(body) if end < 0 else end
        yield tag[1], body[tag.end() : end].strip()
        position = end


def _read(messages: Iterator[Record], reading: Reading) -> list[Run]:
    task, awaits_reply = _Task(reading), False
    for message in messages:
        task.add(message)
        awaits_reply = message.get("role") == "user"
    run = task.transcript.run
    if reading.path and (path := reading.beside("ui_messages.json")):
        shown = list(reading.child(path))
        run.id = reading.path.absolute().parent.name
        run.started = iso_time(shown[0].get("ts")) if shown else None
        if awaits_reply:  # A reply is saved only once it is answered, so a task's last is usually just shown.
            ShownMessages(task.transcript, task.unread).read(last_reply(shown))
    return [task.transcript.finish()]


def _read_shown(messages: Iterator[Record], reading: Reading) -> list[Run]:
    transcript, unread = start_transcript(reading, "cline")
    ShownMessages(transcript, unread).read(messages)
    return [transcript.finish()]


def _is_beside_a_task(record: Record) -> bool:
    return record.file.endswith("ui_messages.json")


READERS = [SeriesReader(is_shown_message, _read_shown, _is_beside_a_task), SeriesReader(is_task, _read)]
