"""SWE-agent's `.traj`. `trajectory` and `history` hold the same steps, and a demonstration has only the second.

No exit code is logged, so a shell command whose output shows any trouble has an unknown outcome.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Outcome, Run, System, Usage
from remit.readers.coding.harness import add_templated_task, role_of, start_transcript
from remit.readers.coding.swe_agent import is_trajectory
from remit.readers.coding.swe_agent.actions import ARGUMENTS, calls_in_action
from remit.readers.metadata import number
from remit.readers.reader import DocumentReader, Reading
from remit.readers.results import Clipped
from remit.readers.values import decode_arguments, decoded, dig, first_text, list_at, object_at, text_at, text_of

_FOLDER = re.compile(r"\(Current directory: ([^\n]+)\)|<uploaded_files>\s*(/\S+)")
_OPEN_FILE = re.compile(r"\(Open file: ([^\n]+)\)")
_FAILED = re.compile(
    r"\s*(?:Your proposed edit has introduced|Your edit was not applied|No file open|Usage: |usage: |Error\b|ERROR\b"
    r"|File \S+ not found|Directory \S+ not found|No replacement was performed|Invalid `|File already exists"
    r"|Warning: File '[^']+' already exists|The path \S+ (?:does not exist|is not an absolute)|Parameter `)"
)
_TROUBLE = (
    *("error", "fail", "fatal", "traceback", "exception", "not found", "no such", "no module", "denied", "cannot"),
    *("can't", "could not", "unable", "not permitted", "usage:", "killed", "abort", " fault", "timed out", "cancelled"),
)
_READ_IN_A_STEP = frozenset(["query", "messages", "observation"])
_READ_IN_A_MESSAGE = frozenset(["content", "tool_calls"])
_READ_IN_A_FILE = ("trajectory", "history", "info", "replay_config", "attempts")


class _Trajectory:
    def __init__(self, reading: Reading) -> None:
        self.transcript, self._unread = start_transcript(reading, "swe-agent")
        self._open_file = ""

    def read(self, log: Record) -> None:
        history = [each for each in log.items_of("history") if not each.get("is_demo")]
        replies = [position for position, each in enumerate(history) if each.get("role") == "assistant"]
        for message in history[: replies[0] if replies else None]:
            self._add_prompt(message)
        by_action: defaultdict[str, deque[int]] = defaultdict(deque)
        for position in replies:
            by_action[text_at(history[position].value, "action").strip()].append(position)
        for step in log.items_of("trajectory"):
            if not isinstance(step.get("action"), str):
                raise step.error("this step has no `action`")
            copies = by_action[step.get("action").strip()]
            reply = history[copies.popleft()] if copies else None
            # A step that the history lacks, and that has no output, was blocked or did not parse.
            observation = step.get("observation") if reply or not replies else step.get("observation") or None
            self._add_step(step, observation, decoded(step.get("state")), reply)
            self._unread.search_members(step.value, step, _READ_IN_A_STEP)
        for position in sorted(position for copies in by_action.values() for position in copies):
            self._add_reply(history[position], history[position + 1 : position + 2])
        for message in history:
            if role_of(message) == "assistant":
                self._unread.search_requests(list_at(message.value, "tool_calls"), message)
            else:
                self._unread.search(message.get("tool_calls"), message)
            self._unread.search_parts(message.get("content"), message)
            self._unread.search_members(message.value, message, _READ_IN_A_MESSAGE)
        self._unread.search_members(log.value, log, _READ_IN_A_FILE)
        self._unread.search_members(log.get("info"), log)

    def _add_prompt(self, message: Record) -> None:
        text = text_of(message.get("content"))
        if message.get("role") != "user":
            self.transcript.say(System, text, message)
            return
        add_templated_task(text, message, self.transcript)
        if folders := _FOLDER.findall(text):
            self.transcript.run.workspace = "".join(folders[-1])

    def _add_reply(self, reply: Record, answers: list[Record]) -> None:
        """A step that only the history holds."""
        content = answers[0].get("content") if answers and answers[0].get("role") != "assistant" else None
        observation = content.text if isinstance(content, Clipped) else content and text_of(content)
        files = _OPEN_FILE.findall((observation or "")[-1000:])
        if not reply.has("action") and not reply.get("tool_calls") and answers:
            self.transcript.gap("This reply was answered, but its `action` is not logged.", reply)
        self._add_step(reply, observation, {"open_file": files[-1]} if files else None, reply)

    def _add_step(self, step: Record, observation: Any, state: Any, reply: Record | None) -> None:
        transcript = self.transcript
        transcript.run.workspace = transcript.run.workspace or text_at(state, "working_dir") or None
        self._open_file = text_at(state, "open_file").removeprefix("n/a") or self._open_file
        thought, action = text_at(step.value, "thought").strip(), text_at(step.value, "action")
        is_last_word = action.strip() == "submit"  # What comes with the submission counts as following it.
        transcript.say(Agent, "" if is_last_word else thought, step)
        requests = list_at(reply.value, "tool_calls") if reply else []
        id = text_at(requests, 0, "id")
        for tool, arguments in _calls(action, requests):
            call = transcript.call(id, tool, self._with_open_file(tool, arguments), step)
            if observation is not None:
                transcript.close(call, observation, _outcome(call, observation))
            if tool in ("open", "create") and call.outcome != "error":
                self._open_file = first_text(arguments, "path", "filename")
            id = ""
        transcript.say(Agent, thought if is_last_word else "", step)

    def _with_open_file(self, tool: str, arguments: Any) -> Any:
        key = {"edit": "path", "insert": "path", "search_file": "file"}.get(tool)
        return {key: self._open_file} | arguments if key and self._open_file else arguments


def _calls(action: str, requests: list[Any]) -> Iterator[tuple[str, Any]]:
    """The action is what ran. A function call counts only where it says something else."""
    for request in (each for each in requests if dig(each, "function")):
        tool, arguments = text_at(request, "function", "name"), decode_arguments(dig(request, "function", "arguments"))
        if tool == "bash" and (command := text_at(arguments, "command")).strip() != action.strip():
            yield from calls_in_action(command)
        elif tool != "bash" and (tool not in ARGUMENTS or action.split(maxsplit=1)[:1] != [tool]):
            yield tool, object_at(arguments)
            action = "" if action.split(maxsplit=1)[:1] == [tool] else action
    yield from calls_in_action(action)


def _outcome(call: Call, observation: Any) -> Outcome:
    if not isinstance(observation, str):
        return "unknown"
    if call.tool not in ARGUMENTS:
        return "unknown" if any(map(observation.lower().__contains__, _TROUBLE)) else "ok"
    return "error" if _FAILED.match(observation) else "ok"


def _read(log: Record, reading: Reading) -> Iterator[Run]:
    """With a retry loop, the file holds each attempt, and the chosen one again."""
    attempts = list(log.items_of("attempts"))
    is_repeated = any(each.get("trajectory") == log.get("trajectory") for each in attempts)
    for attempt in attempts if is_repeated or (attempts and not log.get("trajectory")) else [*attempts, log]:
        trajectory = _Trajectory(reading)
        trajectory.read(attempt)
        totals = object_at(attempt.value, "info", "model_stats")
        if totals.get("tokens_sent"):
            sent, received = (int(number(totals.get(key)) or 0) for key in ("tokens_sent", "tokens_received"))
            trajectory.transcript.spend(Usage(sent, received, 0, number(totals.get("instance_cost"))))
        trajectory.transcript.note_model(dig(decoded(attempt.get("replay_config")), "agent", "model", "name"))
        yield trajectory.transcript.finish()


READERS = [DocumentReader(is_trajectory, _read)]
