"""Cline's `--json`: the events of the agent and its subagents, without the prompt or the workspace."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Run
from remit.readers.coding.cline import is_event
from remit.readers.coding.cline.calls import add_call, end_call, prompts_in
from remit.readers.coding.harness import UnreadCallFinder, start_transcript, type_of
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading, SeriesReader
from remit.readers.transcript import Transcript
from remit.readers.values import dig, first_text, object_at, text_at, without


def _read(lines: Iterator[Record], reading: Reading) -> list[Run]:
    transcript, unread = start_transcript(reading, "cline")
    subagents = set()
    for line in lines:
        transcript.time = text_at(line.value, "ts") or None
        if type_of(line) == "agent_event" and (event := object_at(line.value, "event")):
            name = text_at(event, "agentId") if event.get("parentAgentId") else ""
            subagents.add(name)
            with transcript.subagent(name) if name else nullcontext():
                _add_event(event, line, transcript, unread)
            unread.search_members(line.value, line, ("event",))
        else:
            unread.search(line.value | {"id": ""}, line)
            if line.get("type") == "run_result":
                transcript.note_model(dig(line.value, "model", "id"))
                transcript.spend(read_usage(line.get("usage"), dig(line.value, "usage", "totalCost")))
            else:
                transcript.skip(type_of(line), line)
    delegations = [call for call in transcript.calls.all if prompts_in(call) and call.outcome != "refused"]
    for call in delegations[len(subagents - {""}) :]:
        transcript.gap("This output does not show a subagent's calls. Check the session's folder instead.", call)
    transcript.expect_user_text()
    return [transcript.finish()]


def _add_event(event: dict[str, Any], line: Record, transcript: Transcript, unread: UnreadCallFinder) -> None:
    id = text_at(event, "toolCallId")
    match event.get("type"), event.get("contentType"):
        case "content_start", "tool":
            add_call(id, text_at(event, "toolName"), event.get("input"), line, transcript)
        case "content_end", "tool":
            end_call(id, event.get("output") or event.get("error"), bool(event.get("error")), line, transcript)
            if event.get("input"):
                unread.search(without(event, "toolCallId"), line)
        case "content_update", "tool":
            unread.expect(id, line)
        case "content_start" | "content_update" | "content_end", "text" | "reasoning":
            if (event["contentType"], event.get("type")) == ("text", "content_end"):
                transcript.say(Agent, text_at(event, "text").strip(), line)
        case _:
            unread.search(event, line)
            if event.get("type") != "done":  # It repeats the last reply.
                transcript.skip(first_text(event, "contentType", "type"), line["event"])
            return
    unread.search_members(event, line, ("input", "output", "update"))


READERS = [SeriesReader(is_event, _read)]
