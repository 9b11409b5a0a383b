"""What programs store beside the messages of a request: the model's reply, and the steps of LangChain's executor."""

from remit.core.files.record import Record
from remit.core.run import Agent, Event
from remit.readers.transcript import Transcript
from remit.readers.values import as_text, decode_arguments, dig, first_of, list_at, object_at, text_at

REPLY_KEYS = ("response", "reply", "completion", "output")
STEP_KEYS = ("intermediate_steps", "intermediateSteps")

_REPLY_FIELDS = ("role", "content", "tool_calls", "function_call", "stop_reason")
_CHOICE = frozenset({"message", "index", "finish_reason", "logprobs"})


def first_choice(record: Record, transcript: Transcript) -> list[Record]:
    """Which of several choices was acted on is not logged, so a call in another is a gap."""
    choices = list(record.items_of("choices"))
    if not choices:
        return []
    if not choices[0].has("message"):
        raise choices[0].error("this choice has no `message`")
    transcript.ignored.members(choices[0], _CHOICE)
    transcript.ignored.note_ending(choices[0].value, choices[0])
    for other in choices[1:]:
        transcript.ignored.value(other, "in a later choice")
    return [choices[0]["message"]]


def merged_reply(record: Record) -> tuple[list[Record], tuple[str, ...]]:
    """A response whose fields were put into its request, and the keys that it takes up."""
    if record.get("role") != "assistant":
        return [], ()
    return [record.with_value({key: record.value[key] for key in _REPLY_FIELDS if record.has(key)})], _REPLY_FIELDS


def reply_in(record: Record, transcript: Transcript) -> list[Record]:
    """The messages of any vendor's response, or none if this is not one."""
    value = record.value
    if isinstance(value, str):
        return [record.holding({"role": "assistant", "content": value})] if value else []
    if dig(value, "role") == "assistant" or dig(value, "type") == "ai":
        return [record]
    if dig(value, "choices", 0, "message"):
        key, messages = "choices", first_choice(record, transcript)
    elif dig(value, "object") == "response":
        key, messages = "output", list(record.items_of("output"))
    elif dig(value, "output", "message", "role") == "assistant":
        key, messages = "output", [record["output"]["message"]]
    elif len(list_at(value, "candidates")) == 1 and list_at(value, "candidates", 0, "content", "parts"):
        key, messages = "candidates", list(record["candidates"])
    else:
        return []
    transcript.ignored.members(record, {key})
    return messages


def add_steps(steps: Record, transcript: Transcript) -> None:
    """Adds the executor's steps, each an action and its result, before the agent's final messages."""
    events = transcript.run.events
    closing: list[Event] = []
    while events and isinstance(events[-1], Agent):
        closing.insert(0, events.pop())
    known = {as_text([call.tool, call.arguments]) for call in transcript.calls.all}
    for step in steps:
        action, result = _parts_of(step.value)
        tool, id = text_at(action, "tool"), text_at(first_of(action, "tool_call_id", "toolCallId"))
        arguments = decode_arguments(first_of(action, "tool_input", "toolInput"))
        if not tool:
            transcript.ignored.value(step, "among the intermediate steps")
        elif as_text([tool, arguments]) not in known:
            call = transcript.call(id, tool, arguments, step)
            if result is not None:
                transcript.close(call, result)
    events += closing


def _parts_of(step: object) -> tuple[object, object]:
    action = dig(step, 0) or dig(step, "action")
    return object_at(action, "kwargs") or action, dig(step, 1 if isinstance(step, list) else "observation")
