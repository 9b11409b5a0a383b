"""mini-swe-agent's `.traj.json`. Its one tool is a shell, called by a function or by a fenced block in the reply."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Outcome, Run, System, Usage, User
from remit.readers.coding.harness import add_templated_task, start_transcript
from remit.readers.coding.mini_swe_agent import is_system_prompt, is_trajectory
from remit.readers.metadata import number, read_usage
from remit.readers.reader import DocumentReader, Reading, SeriesReader
from remit.readers.results import Clipped
from remit.readers.values import (
    decode_arguments,
    dig,
    first_of,
    first_text,
    iso_time,
    list_at,
    object_at,
    text_at,
    text_of,
)

# In the order in which they are tried.
_BLOCKS = [
    *(re.compile(rf"```{name}\s*\n(.*?)(?:\n```|\Z)", re.S) for name in ("mswea_bash_command", "bash")),
    *(re.compile(rf"<{name}>(.*?)(?:</{name}>|\Z)", re.S) for name in ("mswea_bash_command", "bash_code")),
]
_RETURN_CODE = re.compile(r'(?:<returncode>|\A\{\s*"returncode": )(-?\d+)')
_COMPLAINT = re.compile(r"Please always provide EXACTLY ONE action|Format error|Tool call error")
_TYPED = re.compile(r"(?:Interrupted by user|The user added a new task): (?!Temporary interruption caught)(.*)", re.S)
_REFUSAL = re.compile(r"Commands? not executed\.(?:.*? following message: (.*))?", re.S)
_SUBMITS = re.compile(r"COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|(?:MINI|MICRO)_SWE_AGENT_FINAL_OUTPUT")
_ONLY_SUBMITS = re.compile(rf"echo .?(?:{_SUBMITS.pattern})")
_READ_IN_A_MESSAGE = frozenset(["content", "extra", "output", "tool_calls"])
_INPUT_ROLES = ("system", "user", "tool", "exit")
_READ_IN_EXTRA = ("actions", "response")


class _Trajectory:
    def __init__(self, reading: Reading) -> None:
        self.transcript, self.unread = start_transcript(reading, "mini-swe-agent")
        self._waiting: deque[Call] = deque()
        self._not_run: list[Call] = []
        """Version 2 says so both of refused commands and of the one that submits."""
        self._undecided: tuple[Record, list[str]] | None = None
        """A reply with no block or with several. It ran nothing, if the harness complains."""
        self._has_task = False

    def read(self, messages: Iterable[Record]) -> None:
        for message in messages:
            fields, extra = message.value, object_at(message.value, "extra")
            if not isinstance(fields, dict) or fields.keys().isdisjoint(("role", "type", "output")):
                raise message.error("this message has no `role`")
            self.transcript.time = iso_time(extra.get("timestamp") or fields.get("timestamp"))
            if fields.get("role") == "assistant" or fields.get("object") == "response":
                self._add_reply(message, extra)
            else:
                self._add_input(message, extra)
                self.unread.search(fields.get("tool_calls"), message)
            self.unread.search_parts(fields.get("content"), message)
            self.unread.search_members(fields, message, _READ_IN_A_MESSAGE)
            self.unread.search_members(extra, message, _READ_IN_EXTRA)

    def _add_reply(self, message: Record, extra: dict[str, Any]) -> None:
        transcript = self.transcript
        self._not_run, self._undecided = [], None
        response = object_at(extra.get("response") or message.value)
        transcript.note_model(response.get("model"))
        transcript.spend(read_usage(response.get("usage")))
        (text, requests), actions = _parts_of(message.value), list_at(extra, "actions")
        calls, blocks = _calls_in(requests, actions), []
        if not requests and (block := next((each for each in _BLOCKS if each.search(text)), None)):
            text, blocks = block.sub("", text), [each.strip() for each in block.findall(text)]
        if not calls and len(blocks) == 1:
            calls = [("", "bash", {"command": blocks[0]})]
        text = text.strip().removeprefix("THOUGHT:").strip()
        # What comes with the submission is the agent's last word, as if it followed.
        is_last_word = len(calls) == 1 and bool(_ONLY_SUBMITS.match(text_at(calls[0][2], "command")))
        transcript.say(Agent, "" if is_last_word else text, message)
        self._waiting = deque([transcript.call(id, tool, arguments, message) for id, tool, arguments in calls])
        transcript.say(Agent, text if is_last_word else "", message)
        self.unread.search_requests(requests, message)
        for action in actions:
            self.unread.search_members(action, message)
        if not calls:
            self._undecided = message, blocks

    def _add_input(self, message: Record, extra: dict[str, Any]) -> None:
        transcript, role = self.transcript, message.get("role")
        content = first_of(message.value, "content", "output")
        text = content.text if isinstance(content, Clipped) else text_of(content)
        if role not in _INPUT_ROLES and not text_at(message.value, "type").endswith("_output"):
            transcript.skip(first_text(message.value, "role", "type"), message)
        if role == "system":
            transcript.say(System, text, message)
        elif role == "user" and not self._has_task:
            self._has_task = True
            add_templated_task(text, message, transcript)
        elif role == "exit":
            self._end_submission(extra.get("exit_status") == "Submitted", text)
        elif "returncode" in extra or not self._add_interruption(text, extra, message):
            self._add_result(content if isinstance(content, Clipped) else text, text, extra, message)
        self._undecided = None

    def _add_interruption(self, text: str, extra: dict[str, Any], message: Record) -> bool:
        transcript = self.transcript
        if refusal := _REFUSAL.match(text):
            for call in (*self._not_run, *self._waiting):
                transcript.close(call, text, "error")
                transcript.refuse(call, "user")
            if refusal[1]:
                transcript.say(User, refusal[1].strip(), message)
        elif typed := _TYPED.match(text):
            self._end_submission(text.startswith("The user added"), "")
            transcript.say(User, typed[1].strip(), message)
        elif _COMPLAINT.match(text) or "interrupt_type" in extra or "actions" in extra:
            transcript.say(System, text, message)
        else:
            return False
        self._waiting.clear()
        return True

    def _add_result(self, content: Any, text: str, extra: dict[str, Any], message: Record) -> None:
        transcript, printed = self.transcript, None if "returncode" in extra else _RETURN_CODE.search(text)
        code = number(printed[1] if printed else extra.get("returncode"))
        if self._undecided and text:
            reply, commands = self._undecided
            self._waiting += (
                transcript.call("", "bash", {"command": each}, reply) for each in commands if code is not None
            )
            if not commands or code is None:
                transcript.gap(
                    "This reply was answered, but holds no single command in a form that Remit knows.", reply
                )
        id = first_text(message.value, "tool_call_id", "call_id")
        if not self._waiting:
            if id:
                transcript.note_missing_call(message)
            transcript.say(System, text, message)
            return
        call = self._waiting.popleft()
        if extra.get("exception_info") == "action was not executed":
            self._not_run.append(call)
            transcript.close(call, text, "unknown")
            return
        if not isinstance(content, Clipped):
            inside, is_closed, _ = text.partition("<output>\n")[2].rpartition("</output>")
            content = extra.get("raw_output") or (inside if is_closed and not extra.get("exception_info") else text)
        transcript.close(call, content, _outcome(call, code, text))

    def _end_submission(self, has_submitted: bool, output: str) -> None:
        """The command that submits gets no result of its own."""
        for call in (*self._not_run, *self._waiting) if has_submitted else ():
            self.transcript.close(call, output, "ok")
            if _SUBMITS.search(text_at(call.arguments, "command")):
                break
        self._not_run = []


def _parts_of(reply: dict[str, Any]) -> tuple[str, list[Any]]:
    """Its text, and what may be calls. It is a chat message, or a response of OpenAI's Responses API."""
    said, requests = [], [*list_at(reply, "tool_calls")]
    for item in list_at(reply, "output"):
        if dig(item, "type") == "message":
            said.append(text_of(item.get("content")))
        else:
            requests.append(item)
    return text_of(reply.get("content")) or "\n".join(said), requests


def _calls_in(requests: list[Any], actions: list[Any]) -> list[tuple[str, str, Any]]:
    """The harness's `actions` are what ran. A request counts too, unless it is one of them."""
    calls: list[tuple[str, str, Any]] = [
        (text_at(each, "tool_call_id"), "bash", {"command": dig(each, "command")}) for each in actions
    ]
    for request in requests:
        if function := dig(request, "function") or (dig(request, "type") == "function_call" and request):
            id, tool = first_text(request, "call_id", "id"), text_at(function, "name")
            arguments = decode_arguments(dig(function, "arguments"))
            if (id, tool, {"command": dig(arguments, "command")}) not in calls[: len(actions)]:
                calls.append((id, tool, arguments))
    return calls


def _outcome(call: Call, code: Any, text: str) -> Outcome:
    if code is not None:
        return "error" if code else "ok"
    if text.startswith("The last command <command>"):  # It timed out.
        return "error"
    return "ok" if _SUBMITS.search(text_at(call.arguments, "command")) else "unknown"


def _read_file(log: Record, reading: Reading) -> list[Run]:
    trajectory = _Trajectory(reading)
    transcript, config = trajectory.transcript, dig(log.value, "info", "config")
    transcript.run.workspace = text_at(config, "environment", "cwd").rstrip("/") or None
    transcript.note_model(dig(config, "model", "model_name"))
    if dig(config, "agent", "mode") == "confirm" and not dig(config, "agent", "whitelist_actions"):
        transcript.prompts_on = True
    trajectory.read(log.items_of("messages"))
    trajectory.unread.search_members(log.value, log, ("info", "messages"))
    trajectory.unread.search_members(log.get("info"), log, ("config",))
    if cost := number(dig(log.value, "info", "model_stats", "instance_cost")):
        transcript.spend(Usage(cost_usd=cost))
    return [transcript.finish()]


def _read_messages(messages: Iterator[Record], reading: Reading) -> list[Run]:
    trajectory = _Trajectory(reading)
    trajectory.read(messages)
    return [trajectory.transcript.finish()]


READERS = [SeriesReader(is_system_prompt, _read_messages), DocumentReader(is_trajectory, _read_file)]
