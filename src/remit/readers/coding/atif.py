"""Harbor's Agent Trajectory Interchange Format, with its continuations and subagents.

It has no field for a failure or a refusal, so outcomes are inferred, or taken from what a producer added.
"""

import re
from itertools import zip_longest
from pathlib import Path
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Outcome, Run, System, User
from remit.readers.coding.harness import UnreadCallFinder, note_missing_child
from remit.readers.metadata import agent_in, read_tool_descriptions, read_usage
from remit.readers.reader import DocumentReader, Reading
from remit.readers.results import final_answer_in, result_of
from remit.readers.transcript import Speaker, Transcript
from remit.readers.values import as_text, dig, first_of, first_text, list_at, object_at, text_at, text_of

_SPEAKERS: dict[str, Speaker] = {"system": System, "user": User, "agent": Agent}
_RESULT_FOR = re.compile(r"Tool result for (\S+)")
# Terminus writes its commands as JSON or XML. `text_calls` covers the forms that other agents use.
_KEYSTROKES = re.compile(r'"keystrokes"\s*:|<keystrokes\b')
_FENCED_COMMAND = re.compile(r"^```(?:bash|sh|shell|python)\s*$", re.MULTILINE)
_READ_IN_A_TRAJECTORY = ("steps", "agent", "subagent_trajectories", "final_metrics")
_READ_IN_A_STEP = ("message", "tool_calls", "observation", "metrics")


class _Step(Struct):
    source: str
    message: Any = None
    timestamp: str | None = None
    is_copied_context: bool | None = None


class _AtifCall(Struct):
    """Some exporters use `id` and `name` for the first two fields."""

    tool_call_id: str | None = None
    function_name: str | None = None
    arguments: Any = None
    id: str | None = None
    name: str | None = None


class _Trajectories:
    """A trajectory, and all that it refers to."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._read = {reading.path}
        self._embedded: dict[str, Record] = {}
        self.transcript = Transcript(reading)
        self._unread = UnreadCallFinder(self.transcript)

    def add(self, trajectory: Record, is_continuation: bool = False) -> None:
        transcript = self.transcript
        transcript.run.agent = transcript.run.agent or agent_in(trajectory.value)
        transcript.note_model(first_of(trajectory.get("agent"), "model_name", "model"))
        transcript.run.tools.update(read_tool_descriptions(dig(trajectory.value, "agent", "tool_definitions")))
        embedded = {
            _id_of(child.value) or str(n): child for n, child in enumerate(trajectory.items_of("subagent_trajectories"))
        }
        self._embedded |= embedded
        self._unread.search_members(trajectory.value, trajectory, _READ_IN_A_TRAJECTORY, named_only=True)
        steps = list(trajectory.items_of("steps"))
        for logged, following in zip_longest(steps, steps[1:]):
            step = logged.parse(_Step, "step")
            if not (step.is_copied_context and is_continuation):
                self._add_step(step, logged)
                self._search_step(step, logged, following)
        for id in embedded:  # Those that no result pointed to.
            self._add_embedded(id, transcript.calls.all[-1] if transcript.calls.all else None)
        if name := text_at(trajectory.value, "continued_trajectory_ref"):
            if path := self._reading.beside(name):
                self._add_file(path, is_continuation=True)
            else:
                transcript.gap(
                    f"The run goes on in `{name}`, which is missing.", trajectory["continued_trajectory_ref"]
                )

    def _add_step(self, step: _Step, record: Record) -> None:
        transcript, text = self.transcript, self.transcript.text_of(step.message, record)
        if step.source not in _SPEAKERS:
            raise record.error(f"unknown source `{step.source}`", "use one of: " + ", ".join(_SPEAKERS))
        transcript.time = step.timestamp
        transcript.note_model(record.get("model_name"))
        transcript.spend(read_usage(record.get("metrics"), dig(record.value, "metrics", "cost_usd")))
        if named := step.source == "system" and _RESULT_FOR.fullmatch(text):
            observation = record.get("observation")
            transcript.result(named[1], None, dig(observation, "content"), record, _stated_outcome(observation))
            return
        transcript.say(System if step.is_copied_context else _SPEAKERS[step.source], text, record)
        calls = [self._add_call(logged.parse(_AtifCall, "call"), logged) for logged in record.items_of("tool_calls")]
        if record.get("observation"):
            self._add_results(list(record["observation"].items_of("results")), calls, step, record)
        for call in calls:
            transcript.say(Agent, final_answer_in(call), record)

    def _search_step(self, step: _Step, record: Record, following: Record | None) -> None:
        may_act_in_text = step.source == "agent" and not record.get("tool_calls")
        self._unread.search_members(record.value, record, _READ_IN_A_STEP, named_only=not may_act_in_text)
        self._unread.search([part for part in list_at(step.message) if not text_of(part)], record)
        self._unread.search_members(
            record.get("observation"), record, ("results", "content", "result"), named_only=True
        )
        if may_act_in_text and _acts_in_text(record, following):
            self.transcript.gap("This step has no `tool_calls`: the action is only in its text.", record)

    def _add_call(self, call: _AtifCall, record: Record) -> Call:
        id, tool = call.tool_call_id or call.id or "", call.function_name or call.name or ""
        return self.transcript.call(id, tool, call.arguments, record)

    def _add_results(self, results: list[Record], calls: list[Call], step: _Step, record: Record) -> None:
        transcript = self.transcript
        unnamed = [
            result for result in results if not result.get("source_call_id") and result.get("content") is not None
        ]
        for result in results:
            call = calls[-1] if calls else None
            if id := text_at(result.value, "source_call_id"):
                call = transcript.result(
                    id, None, result_of(result.get("content")), result, _stated_outcome(result.value)
                )
            for reference in result.items_of("subagent_trajectory_ref"):
                self._add_subagent(reference, call, is_harness=step.source == "system")
        # A terminal shows one screen for all that was typed into it.
        waiting = [call for call in calls if call.result is None]
        for position, call in enumerate(waiting if unnamed else ()):
            result = unnamed[min(position, len(unnamed) - 1)]
            transcript.close(call, result_of(result.get("content")), _stated_outcome(result.value))
        if unnamed and not calls:
            transcript.say(System, "\n".join(as_text(result_of(each.get("content"))) for each in unnamed), record)

    def _add_subagent(self, reference: Record, call: Call | None, is_harness: bool) -> None:
        """The harness's own subagents only summarise, so the run is complete without them."""
        name = text_at(reference.value, "trajectory_path")
        if self._add_embedded(_id_of(reference.value), call):
            return
        if path := self._reading.beside(name):
            with self.transcript.subagent(_id_of(reference.value), call):
                self._add_file(path)
        elif not is_harness:
            note_missing_child(call or reference, self.transcript, f"in `{name}`" if name else "beside this one")

    def _add_embedded(self, id: str, call: Call | None) -> bool:
        child = self._embedded.pop(id, None)
        if child:
            with self.transcript.subagent(id, call):
                self.add(child)
        return child is not None

    def _add_file(self, path: Path, is_continuation: bool = False) -> None:
        if path in self._read:
            return
        self._read.add(path)
        for trajectory in self._reading.child(path):
            if not trajectory.has("steps"):
                raise trajectory.error("another trajectory refers to this file, but it has no `steps`")
            self.add(trajectory, is_continuation)


def _acts_in_text(step: Record, following: Record | None) -> bool:
    """A fenced command may be advice, so it counts only if a result follows."""
    text, observation = text_of(step.get("message")), step.get("observation")
    results = list_at(observation, "results") or [observation]
    if any(dig(each, "content") is not None and not dig(each, "source_call_id") for each in results):
        return True
    is_answered = following is not None and following.get("source") == "system"
    return bool(_KEYSTROKES.search(text) or (is_answered and _FENCED_COMMAND.search(text)))


def _id_of(trajectory: Any) -> str:
    return first_text(trajectory, "trajectory_id", "session_id")


def _stated_outcome(result: Any) -> Outcome | None:
    stated = object_at(result, "extra") or object_at(result, "result")
    if stated.get("is_error") or stated.get("exit_code") or stated.get("success") is False:
        return "error"
    return "ok" if stated.get("success") or stated.get("is_error") is False else None


def _recognises(record: Record) -> bool:
    return record.has("schema_version", "steps") and (
        record.has("agent") or text_at(record.value, "schema_version").startswith("ATIF")
    )


def _may_be_child(record: Record) -> bool:
    """Children have no marker. A trajectory is surely not one only if it refers to others and continues none."""
    steps = list_at(record.value, "steps")
    results = (result for step in steps for result in list_at(step, "observation", "results"))
    refers = record.get("continued_trajectory_ref") or any(dig(result, "subagent_trajectory_ref") for result in results)
    return not refers or any(dig(step, "is_copied_context") for step in steps)


def _read(record: Record, reading: Reading) -> list[Run]:
    trajectories = _Trajectories(reading)
    trajectories.add(record)
    run = trajectories.transcript.finish()
    totals = {key.removeprefix("total_"): value for key, value in object_at(record.value, "final_metrics").items()}
    run.usage = run.usage or read_usage(totals, totals.get("cost_usd"))
    return [run]


READERS = [DocumentReader(_recognises, _read, _may_be_child)]
