"""Finds messages, arguments and results in a span's payload, whose shape depends on the framework."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from remit.core.errors import InputError
from remit.core.files.record import Record
from remit.readers.ignored import Ignored
from remit.readers.messages.conversation import add_messages, dialect_of
from remit.readers.messages.langchain import unwrap
from remit.readers.reader import Reading
from remit.readers.results import result_of
from remit.readers.traces.spans import SpanStep
from remit.readers.transcript import Transcript
from remit.readers.values import as_text, decoded, filled_keys, list_at, object_at, refuse_unknown_calls, text_at

_HOLDERS = tuple(
    """messages contents new_message message generations choices candidates inputs outputs input output prompt task
    query question answer result raw""".split()
)
_ROLES = ("system", "user", "human", "assistant", "ai")
_CUT_OFF_CALL = re.compile(r'\s*[\[{].*?"(?:tool.?(?:call|use)|function.?call)', re.I | re.S)
_OPENS_AN_OBJECT = re.compile(r'[\s\[]*\{\s*"')
_LEFT_OUT = "<truncated due to size"  # Langfuse's.
_PYTHON_ARGUMENTS = re.compile(r"arguments=(\{.*\})$", re.S)
_LONGEST_LITERAL = 100_000


def is_cut_off(payload: Any) -> bool:
    """Whether it is JSON that lost its end, or text that says so. Exporters limit the length of an attribute."""
    if isinstance(payload, list):
        return any(is_cut_off(each) for each in payload if type(each) is not dict)
    if not isinstance(text := decoded(payload), str):
        return False
    if not _OPENS_AN_OBJECT.match(text):
        return text.startswith(_LEFT_OUT)
    try:
        json.JSONDecoder(strict=False).raw_decode(text.lstrip())
    except (ValueError, RecursionError):
        return True
    return False  # A model's own words may go on after an object.


class InputReader:
    """Reads the inputs of models and agents. Their calls were made earlier, so skipping an unreadable part loses none.

    An input mostly repeats the one before it. Only what it adds is then read, into the same transcript.
    """

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._messages: list[Any] = []
        self._transcript: Transcript | None = None

    def read(self, payload: Any, place: Record) -> Transcript:
        if is_cut := isinstance(payload := decoded(payload), str | list) and is_cut_off(payload):
            # Read as plain text, the whole history would pass for the user's words.
            payload = [each for each in list_at(payload) if not is_cut_off(each)]
        records = list(_messages_in(payload, "user", place))
        messages, known, transcript = [each.value for each in records], len(self._messages), self._transcript
        if is_cut or not transcript or messages[:known] != self._messages:
            known, transcript = 0, Transcript(self._reading, is_excerpt=True)
        if is_cut:
            transcript.run.missing["user_text"] = "withheld"
        for record in records[known:]:
            with suppress(InputError):
                add_messages([record], transcript)
        self._messages, self._transcript = messages, None if is_cut else transcript
        return transcript


def read_output(payload: Any, place: Record, reading: Reading) -> Transcript:
    transcript = Transcript(reading, is_excerpt=True)
    if isinstance(output := decoded(payload, place), str) and _CUT_OFF_CALL.match(output):
        raise place.error(
            "the model's output in this span holds a call, but is not valid JSON",
            "raise the limit on the length of attributes",
        )
    messages = list(_messages_in(output, "assistant", place, transcript.ignored))
    # Some instruments keep a message's blocks as JSON text in its content.
    contents = (text_at(message.value, "content") for message in messages)
    if is_cut_off(output) or any(content.startswith("[") and is_cut_off(content) for content in contents):
        transcript.gap("The model's output in this span is cut off, so its calls are not known.", place)
        return transcript
    if not messages and isinstance(output, dict) and output:
        refuse_unknown_calls(filled_keys(output), place)
        messages = [place.holding({"role": "assistant", "content": as_text(output)})]
    add_messages(messages, transcript)
    return transcript


def _messages_in(payload: Any, role: str, place: Record, ignored: Ignored | None = None) -> Iterator[Record]:
    """Members beside the messages are passed to `ignored`."""
    value = decoded(payload)
    if isinstance(value, str):
        yield place.holding({"role": role, "content": value})
    elif isinstance(value, list) and len(value) == 2 and value[0] in _ROLES:  # LangChain's shorthand.
        yield place.holding({"role": {"human": "user", "ai": "assistant"}.get(value[0], value[0]), "content": value[1]})
    elif isinstance(value, list):
        for item in value:
            if type(item) is dict and "role" in item:
                yield place.holding(item)
            else:
                yield from _messages_in(item, role, place, ignored)
    elif isinstance(value, dict):
        message = place.holding(value)
        if "role" in value or dialect_of(message):
            yield message
        elif list_at(value, "toolCalls") or list_at(value, "tool_calls") or "toolCallId" in value:
            yield place.holding(_with_role(value))
        else:
            key = next((key for key in _HOLDERS if value.get(key) is not None), "")
            if ignored:
                ignored.fields(message, {key})
                ignored.note_ending(value, place)
            yield from _messages_in(value.get(key), role, place, ignored)


def _with_role(reply: dict[str, Any]) -> dict[str, Any]:
    """Langfuse keeps a reply of the Vercel AI SDK as bare calls, or as its text beside them."""
    if "tool_calls" in reply:
        return {**reply, "role": "assistant"}
    calls = [{**object_at(call), "type": "tool-call"} for call in list_at(reply, "toolCalls") or [reply]]
    return {"role": "assistant", "content": [{"type": "text", "text": text_at(reply, "text")}, *calls]}


def unwrap_tool_payloads(tool: SpanStep, place: Record) -> None:
    """Unwraps a tool step's arguments and result, and takes its call id and error flag from the wrappers."""
    given, returned = decoded(tool.input), decoded(tool.output)
    if isinstance(given, dict):
        tool.call_id = tool.call_id or text_at(given, "kwargs", "tool_call_id")
        tool.input = _arguments_in(given)
    elif isinstance(given, str):
        tool.input = _python_object(given) or given
    if isinstance(returned, dict) and returned.keys() == {"output", "kwargs"}:
        tool.output = returned = returned["output"]
    if not isinstance(returned, dict):
        return
    kind, message = unwrap(place.holding(returned))
    if kind == "tool":
        # An error that LangChain handled shows nowhere else.
        tool.output = result_of(message.get("content"))
        tool.call_id = tool.call_id or text_at(message.value, "tool_call_id")
        tool.has_failed |= message.get("status") == "error"
    tool.has_failed |= returned.get("isError") is True


def _arguments_in(given: dict[str, Any]) -> Any:
    if "input_str" in given:  # OpenLLMetry, around LangChain.
        return given.get("inputs") or _python_object(text_at(given, "input_str")) or given["input_str"]
    if "tool_string" in given:  # CrewAI.
        written = _PYTHON_ARGUMENTS.search(text_at(given, "calling"))
        return _python_object(written[1]) if written else None
    if isinstance(given.get("args"), list) and "kwargs" in given:  # smolagents, and decorators.
        positional, named = given["args"], object_at(given, "kwargs")
        if len(positional) == 1 and not named:
            return positional[0]
        return as_text(given) if positional else named
    return given


def _python_object(text: str) -> Any:
    """An object in Python's notation, as JSON data. Only literals are read, so nothing is executed."""
    if not text.startswith("{") or len(text) > _LONGEST_LITERAL:
        return None
    with (
        suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError),
        warnings.catch_warnings(action="ignore"),
    ):
        return decoded(as_text(ast.literal_eval(text)))
    return None
