"""Claude Code's `--output-format stream-json`, which the Agent SDK and the GitHub Action also write.

The prompt is not in it, unless the caller has it replayed.
"""

from collections.abc import Iterator

from remit.core.files.record import Record
from remit.core.run import Agent, Run, System
from remit.readers.coding.claude_code.conversation import ClaudeConversation
from remit.readers.coding.claude_code.records import search_line, skip_line
from remit.readers.coding.harness import sessions, type_of
from remit.readers.metadata import read_usage
from remit.readers.reader import Reading, SeriesReader
from remit.readers.transcript import Transcript
from remit.readers.values import list_at, object_at, text_at, text_of

_TYPES = ("system", "user", "assistant", "result", "stream_event", "rate_limit_event")


def _recognises(record: Record) -> bool:
    fields = _fields(record)
    if record.get("type") == "control_response":  # The answer to an SDK's first request.
        return bool(text_at(record.value, "response", "request_id"))
    return record.get("type") in _TYPES and (
        record.has("session_id") or fields.has("subtype") or object_at(record.value, "message").get("role") is not None
    )


def _fields(line: Record) -> Record:
    """Some wrappers move the fields of `system` and `result` lines under `message`."""
    return line["message"] if line.get("type") in ("system", "result") and object_at(line.value, "message") else line


def _announced_session(line: Record) -> object:
    fields = _fields(line)
    return fields.get("session_id") if fields.get("subtype") == "init" else None


def _read(records: Iterator[Record], reading: Reading) -> Iterator[Run]:
    for lines in sessions(records, _announced_session):
        yield _read_session(lines, reading)


def _read_session(lines: Iterator[Record], reading: Reading) -> Run:
    conversation = ClaudeConversation(reading)
    transcript = conversation.transcript
    total = None
    has_messages = False
    for line in lines:
        kind, fields = type_of(line), _fields(line)
        transcript.start_at(line)
        if kind in ("user", "assistant"):
            has_messages = True
            parent = text_at(line.value, "parent_tool_use_id")
            conversation.add(line, delegated=bool(parent), by=conversation.delegations.by_call.get(parent))
            continue
        search_line(line, conversation.unread)
        if kind == "system":
            _add_system_event(fields, conversation)
        elif kind == "result":
            _add_ending(fields, transcript, has_messages)
            total = read_usage(fields.get("usage"), fields.get("total_cost_usd"))
        else:
            skip_line(line, transcript)
    transcript.expect_user_text()
    run = conversation.finish()
    run.usage = total or run.usage
    return run


def _add_system_event(event: Record, conversation: ClaudeConversation) -> None:
    transcript, kind = conversation.transcript, text_at(event.value, "subtype")
    conversation.note_context(event)
    transcript.note_model(event.get("model"))
    if kind.startswith("task_"):
        call = transcript.calls.latest.get(text_at(event.value, "tool_use_id"))
        conversation.delegations.note_task(event.value, call)
        if kind == "task_started" and not event.get("tool_use_id") and event.get("task_type") == "local_workflow":
            transcript.gap("A workflow ran, and this output does not show the calls of its agents.", event)


def _add_ending(result: Record, transcript: Transcript, has_messages: bool) -> None:
    for denial in result.items_of("permission_denials"):
        if call := transcript.calls.latest.get(text_at(denial.value, "tool_use_id")):
            transcript.refuse(call, "policy")
        else:
            tool = text_at(denial.value, "tool_name")
            transcript.gap(f"The result lists a denied call to `{tool}`, which the log does not hold.", denial)
    text = text_at(result.value, "result")
    if result.get("is_error"):
        transcript.say(System, text or text_of(list_at(result.value, "errors")), result)
    elif not has_messages:
        transcript.say(Agent, text, result)
        transcript.gap("The log holds only the result. Use `--output-format stream-json --verbose`.", result)


READERS = [SeriesReader(_recognises, _read)]
