"""A fast path for the commonest log: a whole, regular conversation in OpenAI's chat format.

It gives up on anything else, and `openai_chat` then reads the messages one by one. A property test checks that both
give the same result.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from remit.core.files.repeated_keys import may_repeat_a_key
from remit.core.run import Agent, Call, Event, Gap, Run, System, User
from remit.readers.reader import Reading
from remit.readers.results import REFUSALS, infer_outcome
from remit.readers.text_calls import OBSERVATION, text_gaps
from remit.readers.unread import calls_beside
from remit.readers.values import decode_arguments


class _ToolName(str):
    """The decoder hands each of these to a hook, even one that a repeated key then overwrites."""

    __slots__ = ()


# What a log leaves out is `UNSET`, so that these encode to just the members that were read.
class _StrictFunction(Struct, forbid_unknown_fields=True, gc=False):
    name: _ToolName
    arguments: Any


class _StrictCall(Struct, forbid_unknown_fields=True, gc=False):
    id: str
    function: _StrictFunction
    type: str | UnsetType | None = UNSET
    index: int | UnsetType | None = UNSET


class _StrictMessage(Struct, forbid_unknown_fields=True, gc=False):
    role: Literal["system", "user", "assistant", "tool"]
    content: str | UnsetType | None = UNSET
    tool_calls: list[_StrictCall] | UnsetType | None = UNSET
    tool_call_id: str | UnsetType | None = UNSET
    name: str | UnsetType | None = UNSET
    # The SDKs write these too.
    refusal: UnsetType | None = UNSET
    function_call: UnsetType | None = UNSET
    audio: UnsetType | None = UNSET
    annotations: tuple[()] | UnsetType | None = UNSET
    reasoning_content: str | UnsetType | None = UNSET


class _StrictChat(Struct, forbid_unknown_fields=True, gc=False):
    messages: list[_StrictMessage]
    id: str | UnsetType = UNSET
    model: str | UnsetType | None = UNSET
    metadata: Any = UNSET


_MESSAGES = list[_StrictMessage]


def fast_chat_run(text: bytes, line: int, reading: Reading) -> Run | None:
    """The run on a line that holds little besides its messages, decoded directly into their types."""
    names: list[str] = []
    try:
        chat = msgspec.json.decode(text, type=_StrictChat, dec_hook=partial(_note_name, names))
    except (ValueError, RecursionError):
        return None
    if chat.metadata and any(calls_beside({"metadata": chat.metadata}, ())):
        return None
    id, model = chat.id or "", chat.model or None
    if reading.settled_tools is not None and _is_settled(chat.messages, names, reading.settled_tools):
        return Run(id=id, file=reading.file, line=line, model=model, events=[])
    if may_repeat_a_key(text, chat) or not (events := _events(chat.messages, line, reading.result_budget)):
        return None
    return Run(id=id, file=reading.file, line=line, model=model, events=events, gaps=fast_chat_gaps(events))


def fast_chat_gaps(events: list[Event]) -> list[Gap]:
    return [] if Call in map(type, events) else text_gaps(events, has_calls=False)


def fast_chat_events(messages: Any, line: int, result_budget: float) -> list[Event] | None:
    """The events of messages that are already decoded, and all on one line."""
    try:
        return _events(msgspec.convert(messages, _MESSAGES, dec_hook=partial(_note_name, [])), line, result_budget)
    except msgspec.ValidationError:
        return None


def _note_name(names: list[str], _: type, name: object) -> _ToolName:
    if not (name and isinstance(name, str)):
        raise TypeError
    names.append(name)
    return _ToolName(name)


def _is_settled(messages: list[_StrictMessage], names: list[str], settled_tools: Mapping[str, bool]) -> bool:
    """Whether it has a call for each name, all of these tools, and no sign of one that the log lacks."""
    if not (names and all(map(settled_tools.__getitem__, names))):
        return False
    is_open: dict[object, bool] = {}
    for message in messages:
        if message.role == "assistant":
            for call in message.tool_calls or ():
                if not call.id or call.id in is_open:
                    return False
                is_open[call.id] = True
        elif message.tool_calls or not isinstance(message.content, str):
            return False
        elif message.role == "tool":
            if not is_open.get(message.tool_call_id):
                return False
            is_open[message.tool_call_id] = False
        elif OBSERVATION.match(message.content):
            return False
    return len(is_open) == len(names)


def _events(messages: list[_StrictMessage], line: int, result_budget: float) -> list[Event] | None:
    """Each call must have an id of its own, and one result at most."""
    events: list[Event] = []
    calls: dict[object, Call] = {}
    overlapping: dict[str, Call] = {}
    for message in messages:
        role, text = message.role, message.content
        if role == "assistant":
            if text:
                events.append(Agent(text, line=line))
            if message.tool_calls and not _add_calls(message.tool_calls, line, events, calls, overlapping):
                return None
        elif message.tool_calls or not isinstance(text, str):
            return None
        elif role == "tool":
            call = calls.get(message.tool_call_id)
            if call is None or call.result is not None or result_budget < 0 or text.startswith(REFUSALS):
                return None
            call.result, call.outcome = text, infer_outcome(text, call.tool)
            result_budget -= len(text)
            if overlapping and call.id in overlapping:
                overlapping[call.id].concurrent = True
        elif OBSERVATION.match(text):
            return None
        elif role == "user":
            events.append(User(text, line=line))
        elif text:
            events.append(System(text, line=line))
        else:
            return None
    return events


def _add_calls(
    logged: list[_StrictCall],
    line: int,
    events: list[Event],
    calls: dict[object, Call],
    overlapping: dict[str, Call],
) -> bool:
    """`overlapping` gets each call that is made while the one before it in the turn is open, by the id of that one."""
    for each in logged:
        id, function = each.id, each.function
        if not id or id in calls:
            return False
        arguments = decode_arguments(function.arguments)
        calls[id] = call = Call(id=id, tool=str(function.name), arguments=arguments, outcome="unknown", line=line)
        for before in reversed(events):
            if type(before) is not Agent and type(before) is not System:
                if type(before) is Call and before.result is None:
                    overlapping[before.id] = call
                break
        events.append(call)
    return True
