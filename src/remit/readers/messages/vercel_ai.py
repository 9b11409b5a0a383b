"""The Vercel AI SDK's UI messages and model messages, from version 4 on. Both record grants and denials."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Call, Outcome
from remit.readers.hosted import real_call
from remit.readers.messages.conversation import Dialect, conversation_readers
from remit.readers.metadata import read_documents
from remit.readers.results import result_of
from remit.readers.transcript import SPEAKERS, Transcript
from remit.readers.values import decode_arguments, dig, first_of, list_at, refuse_unknown_calls, text_at

_OUTPUT_TYPES: dict[str, Outcome] = {
    "text": "ok",
    "json": "ok",
    "content": "ok",
    "error-text": "error",
    "error-json": "error",
    "execution-denied": "refused",
}
_MESSAGE_KEYS = frozenset({"id", "role"})
_TEXT_KEYS = frozenset({"type", "text", "state", "id", "delta"})
_CALL_KEYS = _TEXT_KEYS | {"toolCallId", "toolName", "input", "args", "rawInput", "output", "result", "toolInvocation"}


class _VercelApproval(Struct, rename="camel"):
    approved: bool | None = None
    is_automatic: bool = False


class VercelPart(Struct, rename="camel"):
    """A part of a message, or a chunk of a stream."""

    type: str = "tool-invocation"
    text: str | None = None
    tool_call_id: str = ""
    tool_name: str | None = None
    state: str | None = None
    output: Any = None
    error_text: str | None = None
    is_error: bool | None = None
    preliminary: bool | None = None
    approval: _VercelApproval | None = None
    approval_id: str = ""
    approved: bool | None = None
    is_automatic: bool | None = None


def add_approval(part: VercelPart, record: Record, transcript: Transcript) -> None:
    """A request names its call, and the response names only the request."""
    if part.type == "tool-approval-request":
        if call := transcript.calls.latest.get(part.tool_call_id):
            transcript.requests[part.approval_id] = call
            call.prompts_on = not part.is_automatic
    elif call := transcript.requests.pop(part.approval_id, None):
        if part.approved is None:
            raise record.error("this decision has no `approved`")
        transcript.decide(
            call, part.approved, "user" if call.prompts_on and not part.is_automatic else "policy", record
        )


def add_call(id: str, tool: str, arguments: Any, record: Record, transcript: Transcript) -> Call:
    """The SDK puts `mcp.` before the tools of a hosted MCP server."""
    return transcript.call(id, *real_call(tool.removeprefix("mcp."), arguments), record)


def name_from_result(call: Call, result: Any) -> None:
    """Earlier versions named such a tool only in its result."""
    if call.tool == "mcp" and dig(result, "type") == "call":
        call.tool, call.arguments = text_at(result, "name") or call.tool, decode_arguments(dig(result, "arguments"))


def search_rest(part: VercelPart, record: Record, transcript: Transcript) -> None:
    is_call = part.type.startswith("tool-") or part.type == "dynamic-tool"
    transcript.ignored.fields(record, _CALL_KEYS if is_call else _TEXT_KEYS)


def add_source(record: Record, transcript: Transcript) -> None:
    transcript.retrieve(read_documents([record.get("source") or record.value]), record)


def _is_message(record: Record) -> bool:
    if not record.has("role"):
        return False
    if record.get("toolInvocations") or text_at(record.value, "parts", 0, "type"):
        return True
    return any(text_at(part, "type").startswith("tool-") for part in list_at(record.value, "content"))


def _add_messages(messages: Iterable[Record], transcript: Transcript) -> None:
    for message in messages:
        role = text_at(message.value, "role")
        if role not in SPEAKERS and role != "tool":
            raise message.error(f"unknown role `{role}`", "use one of: " + ", ".join([*SPEAKERS, "tool"]))
        transcript.ignored.fields(message, _MESSAGE_KEYS | _keys_with_parts(message))
        for logged in _parts(message):
            part = logged.parse(VercelPart, "part")
            search_rest(part, logged, transcript)
            if part.type != "text":
                _add_part(part, logged, transcript)
            elif role in SPEAKERS:
                transcript.say(SPEAKERS[role], part.text or "", logged)


def _keys_with_parts(message: Record) -> set[str]:
    text = set() if isinstance(message.get("content"), list | dict) else {"content"}
    return {"parts", *text} if message.get("parts") else {"content", "toolInvocations"} if text else {"content"}


def _parts(message: Record) -> Iterable[Record]:
    if message.get("parts"):
        return message.items_of("parts")
    if isinstance(text := message.get("content"), list):
        return message.items_of("content")
    return [*message.items_of("toolInvocations"), message.holding({"type": "text", "text": text})]


def _add_part(part: VercelPart, record: Record, transcript: Transcript) -> None:
    if record.get("toolInvocation"):
        _add_invocation(record["toolInvocation"].parse(VercelPart, "call"), record["toolInvocation"], transcript)
    elif part.type == "tool-call" and not part.state:
        add_call(part.tool_call_id, part.tool_name or "", first_of(record.value, "input", "args"), record, transcript)
    elif part.type in ("tool-result", "tool-error") and not part.state:
        _add_result(part, record, transcript)
    elif part.type in ("tool-approval-request", "tool-approval-response"):
        add_approval(part, record, transcript)
    elif part.type.startswith("tool-") or part.type == "dynamic-tool":
        _add_invocation(part, record, transcript)
    elif part.type.startswith("source"):
        add_source(record, transcript)
    elif not part.type.startswith("data-"):
        refuse_unknown_calls([part.type], record)
        transcript.skip(part.type, record)


def _add_result(part: VercelPart, record: Record, transcript: Transcript) -> None:
    outcome = _OUTPUT_TYPES.get(text_at(part.output, "type"))
    result = (
        first_of(part.output, "value", "reason") if outcome else first_of(record.value, "output", "result", "error")
    )
    if part.is_error or part.type == "tool-error":
        outcome = "error"
    call = transcript.result(part.tool_call_id, part.tool_name, result_of(result), record, outcome)
    name_from_result(call, result)
    if outcome == "refused":
        transcript.refuse(call)


def _add_invocation(part: VercelPart, record: Record, transcript: Transcript) -> None:
    """A UI part holds a call together with its approval and result."""
    tool = part.tool_name or (
        "" if part.type in ("dynamic-tool", "tool-invocation") else part.type.removeprefix("tool-")
    )
    call = add_call(part.tool_call_id, tool, first_of(record.value, "input", "args", "rawInput"), record, transcript)
    if part.approval:
        _decide(part.approval, call, record, transcript)
    if part.state == "output-denied":
        transcript.refuse(call)
    elif part.state == "output-error":
        transcript.close(call, part.error_text, "error")
    elif part.state == "output-available" and not part.preliminary:
        transcript.close(call, part.output, "ok")
        name_from_result(call, part.output)
    elif part.state == "result":
        transcript.close(call, record.get("result"))


def _decide(approval: _VercelApproval, call: Call, record: Record, transcript: Transcript) -> None:
    if approval.approved is None:
        call.prompts_on = True
    else:
        transcript.decide(call, approval.approved, "policy" if approval.is_automatic else "user", record)


DIALECT = Dialect(_is_message, _add_messages)
READERS = conversation_readers(_is_message)
