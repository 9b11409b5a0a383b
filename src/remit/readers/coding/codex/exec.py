"""The events of `codex exec --json`. A run is one thread.

They hold no prompt, model, directory or policy. Only an MCP call names its tool; any other is named by its type.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Agent, Call, Outcome, Run, System
from remit.readers.coding.codex.events import hides_call, item_outcome, may_act, mcp_action
from remit.readers.coding.harness import sessions, type_of
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading, SeriesReader
from remit.readers.results import result_of
from remit.readers.transcript import Transcript
from remit.readers.values import decode_arguments, dig, first_of, text_at, text_of, without

_EVENTS = ("thread.started", "turn.started", "turn.completed", "turn.failed", "error")
_ACTIONS = ("command_execution", "file_change", "mcp_tool_call", "web_search", "collab_tool_call")
_NO_ACTIONS = ("agent_message", "reasoning", "todo_list", "error")
_ENDING_KEYS = ("aggregated_output", "result", "error", "exit_code", "status", "agents_states")

_LONGEST_START = 300
# A script that ends by starting a shell or an interpreter with nothing to run.
_AWAITS_INPUT = re.compile(
    r"""(?:^|^\S+ -l?c ['"]?|(?:&&|;) *|\b(?:exec|sudo) | -(?:it|ti) [^|<]* )(?:\S*/)?"""
    r"(?:(?:ba|z|da|fi)?sh|pwsh|python[\d.]*|node|irb|(?:psql|mysql|sqlite3|ssh)(?: \w[\w@./:-]*)?)"
    r"""(?: -[ilqsu]+| --(?:norc|noprofile|login))*['"]?$"""
)


class _Item(Struct):
    type: str
    id: str = ""
    text: str | None = None
    status: str | None = None
    exit_code: int | None = None


class _ItemEvent(Struct):
    item: _Item


def _recognises(record: Record) -> bool:
    return text_at(record.value, "type").startswith(("thread.", "turn.", "item."))


def _read(records: Iterator[Record], reading: Reading) -> Iterator[Run]:
    for events in sessions(records, lambda event: event.get("type") == "thread.started" and event.get("thread_id")):
        yield _read_thread(events, reading)


def _read_thread(events: Iterator[Record], reading: Reading) -> Run:
    transcript = Transcript(reading)
    transcript.run.harness = "codex"
    started: dict[str, Call] = {}
    for event in events:
        kind = type_of(event)
        transcript.start_at(event)
        if kind.startswith("item."):
            _add_item(
                event.parse(_ItemEvent, "event").item, event["item"], kind == "item.completed", started, transcript
            )
            continue
        if kind not in _EVENTS and (may_act(event.value) or may_act(event.get("item"))):
            raise event.error(f"`{kind}` is not a `codex exec` event, and it may describe an action")
        _check(event, kind in _EVENTS, transcript)
        if kind == "turn.completed":
            transcript.spend(read_usage(event.get("usage")))
        elif kind in ("turn.failed", "error"):
            transcript.say(System, text_at(event.value, "message") or text_at(event.value, "error", "message"), event)
        elif kind == "thread.started":
            started.clear()  # Ids count from zero again.
    _note_subagents(transcript)
    _note_terminals(transcript)
    transcript.expect_user_text()
    return transcript.finish()


def _check(record: Record, is_known: bool, transcript: Transcript) -> None:
    if hides_call(record.value) if is_known else may_act(record.value):
        transcript.gap(f"This `{record.get('type')}` may tell of an action, and Remit cannot read it.", record)
    elif not is_known:
        transcript.skip(text_at(record.value, "type"), record)


def _add_item(item: _Item, record: Record, is_done: bool, started: dict[str, Call], transcript: Transcript) -> None:
    """An item is logged when it starts, and again, in full, when it completes."""
    if item.type not in _ACTIONS:
        _check(record, item.type in _NO_ACTIONS, transcript)
        if item.type == "agent_message" and is_done:
            transcript.say(Agent, item.text or text_of(record.get("content")), record)
        return
    tool, arguments = item.type, without(record.value, "id", "type", *_ENDING_KEYS)
    outcome: Outcome | None = item_outcome(record.value)
    result = record.get("error") or result_of(dig(record.value, "result", "content"))
    result = result or first_of(record.value, *_ENDING_KEYS[:2])
    if item.type == "mcp_tool_call":
        action = mcp_action(record)
        tool, arguments, result, outcome = action.tool, action.arguments, action.result, action.outcome
    elif url := text_at(record.value, "action", "url"):
        arguments["url"] = url
    call = started.pop(item.id, None)
    if call is None or call.tool != tool or dig(call.arguments, "command") != dig(arguments, "command"):
        call = transcript.call(item.id, tool, arguments, record)
    call.arguments = decode_arguments(arguments)
    if not is_done:
        started[item.id] = call
        return
    transcript.close(call, result, outcome)
    if outcome == "refused":
        transcript.refuse(call, "policy")  # Nobody is asked in this mode.


def _note_subagents(transcript: Transcript) -> None:
    """Some versions show only the wait for a subagent, and not its start."""
    calls = [call for call in transcript.calls.all if call.tool == "collab_tool_call" and call.outcome != "error"]
    for call in [call for call in calls if dig(call.arguments, "tool") == "spawn_agent"] or calls[:1]:
        transcript.gap("This output does not show a subagent's calls. Check the thread's rollout instead.", call)


def _note_terminals(transcript: Transcript) -> None:
    for call in transcript.calls.all:
        command = text_at(call.arguments, "command") if call.tool == "command_execution" else ""
        if call.outcome != "refused" and _AWAITS_INPUT.search(command[-_LONGEST_START:]):
            transcript.gap("This output does not show what was typed. Check the thread's rollout instead.", call)


READERS = [SeriesReader(_recognises, _read)]
