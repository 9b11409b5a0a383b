"""OpenAI Chat Completions: a bare list of messages, or an object with `messages`.

The format has no error flag and no approvals, so outcomes are inferred from the text of each result.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct

from remit.files.record import Record
from remit.model.run import Agent, Call, Run, System, User
from remit.readers.native import run_id
from remit.readers.results import clip
from remit.readers.transcript import Transcript


class _Function(Struct):
    name: str
    arguments: Any = None
    input: str | None = None
    description: str | None = None


class _ToolCall(Struct):
    id: str | int | None = None
    function: _Function | None = None
    custom: _Function | None = None


class _Message(Struct):
    role: str
    content: Any = None
    refusal: str | None = None
    name: str | None = None
    tool_calls: list[_ToolCall] | None = None
    function_call: _Function | None = None
    tool_call_id: str | int | None = None


class _Choice(Struct):
    message: dict[str, Any]


class _Request(Struct):
    messages: list[Any]
    model: Any = None
    tools: Any = None
    choices: list[_Choice] = []


_SPEAKERS: dict[str, type[System | User | Agent]] = {
    "system": System,
    "developer": System,
    "user": User,
    "assistant": Agent,
}
_RESULT_ROLES = ("tool", "function")
_PART_TYPES = ("text", "input_text", "output_text", "image_url", "input_audio", "file")
_KNOWN_KEYS = frozenset(_Message.__struct_fields__)
_NAMES_A_CALL = re.compile(r"tool.?(call|use|invocation|result)|^tool-|^parts$|function.?(call|response)|_call", re.I)


def recognises(record: Record) -> bool:
    if not record.has("messages") or not isinstance(messages := record.value["messages"], list):
        return False
    return not messages or is_message(record["messages"][0])


def is_message(record: Record) -> bool:
    return record.has("role")


def lighten(message: Record) -> Record | None:
    """The message with only both ends of its content, if it is a long result."""
    if not message.has("role", "content") or message.value["role"] not in _RESULT_ROLES:
        return None
    clipped = clip(_result(message.value["content"]))
    return Record({**message.value, "content": clipped}, message.file, message.line) if clipped else None


def read(record: Record, result_budget: float) -> Run:
    request = record.parse(_Request, "conversation")
    reply = [record["choices"][0]["message"]] if request.choices else []
    run = read_messages(chain(record["messages"], reply), result_budget)
    if _is_filled(record.value.get("tool_calls")) and not any(isinstance(event, Call) for event in run.events):
        raise record["tool_calls"].error(
            "these calls stand outside the messages", "put each call in the `tool_calls` of the message that made it"
        )
    run.id = run_id(record)
    run.model = request.model if isinstance(request.model, str) else None
    run.tools = dict(_offered_tools(request.tools))
    return run


def read_messages(messages: Iterable[Record], result_budget: float) -> Run:
    transcript = Transcript(result_budget)
    for record in messages:
        message = record.parse(_Message, "message")
        if not _KNOWN_KEYS.issuperset(record.value):
            _refuse_foreign_calls((key for key, value in record.value.items() if _is_filled(value)), record)
        role = message.role.lower()
        if role in _RESULT_ROLES:
            transcript.result(str(message.tool_call_id or ""), message.name, _result(message.content), record)
        elif role in _SPEAKERS:
            transcript.say(_SPEAKERS[role], _text(message, record), record.line)
        else:
            raise record.error(f"unknown role `{role}`", "use one of: " + ", ".join([*_SPEAKERS, "tool"]))
        if message.tool_calls or message.function_call:
            _add_calls(transcript, message, record)
    return Run(events=transcript.events())


def _add_calls(transcript: Transcript, message: _Message, record: Record) -> None:
    if not message.tool_calls and message.function_call:
        transcript.call("", message.function_call.name, message.function_call.arguments, record.line)
    for index, call in enumerate(message.tool_calls or ()):
        logged = record["tool_calls"][index]
        function = call.function or call.custom
        if not function or not function.name:
            raise logged.error("this call names no tool", "a call has `function.name` and `function.arguments`")
        arguments = function.arguments if call.function else {"input": function.input}
        transcript.call(str(call.id or ""), function.name, arguments, logged.line)


def _text(message: _Message, record: Record) -> str:
    content = message.content
    if content is None or isinstance(content, str):
        return content or message.refusal or ""
    parts = record["content"].parse(list[dict[str, Any] | str], "message's content")
    texts = []
    for part in parts:
        if isinstance(part, str):
            texts.append(part)
            continue
        kind = part.get("type")
        _refuse_foreign_calls([kind] if isinstance(kind, str) else part, record)
        if kind not in ("thinking", "reasoning") and isinstance(text := part.get("text") or part.get("refusal"), str):
            texts.append(text)
    return "\n".join(texts)


def _result(content: Any) -> Any:
    """The text of content parts. Any other list is the tool's own data, even if its items have a `type`."""
    if isinstance(content, list) and all(
        isinstance(part, dict) and part.get("type") in _PART_TYPES for part in content
    ):
        return "\n".join(part["text"] for part in content if isinstance(part.get("text"), str)) or content
    return "" if content is None else content


def _is_filled(value: Any) -> bool:
    """Whether a value could hold a call, as a count or a duration cannot."""
    return isinstance(value, list | dict) and bool(value)


def _refuse_foreign_calls(names: Iterable[str], record: Record) -> None:
    """Reading another vendor's message as plain text would lose its calls, and so pass the run."""
    for name in names:
        if name not in _KNOWN_KEYS and _NAMES_A_CALL.search(name):
            raise record.error(
                f"this message holds `{name}`, which is not how Chat Completions logs a call",
                "convert the log to Chat Completions messages or to Remit's own format",
            )


def _offered_tools(tools: Any) -> Iterator[tuple[str, str]]:
    try:
        offered = msgspec.convert(tools, list[_ToolCall])
    except msgspec.ValidationError:
        return  # Descriptions only add to an action's words, so a run is whole without them.
    for tool in offered:
        if function := tool.function or tool.custom:
            yield function.name, function.description or ""
