"""OpenAI Responses: a request, a response, or a list of items such as the Agents SDK's `to_input_list()`.

Codex logs the same items. The JavaScript SDK's spellings are read too.
"""

from collections.abc import Iterable
from contextlib import nullcontext
from itertools import chain
from typing import Any

from msgspec import Struct, field

from remit.core.files.record import Record
from remit.core.run import Call, Outcome, Run, System
from remit.readers.hosted import real_call
from remit.readers.messages.conversation import Dialect, conversation_readers, read_exchange
from remit.readers.metadata import read_documents, read_tool_descriptions
from remit.readers.reader import DocumentReader, Reading
from remit.readers.results import result_of
from remit.readers.transcript import SPEAKERS, Transcript
from remit.readers.values import dig, first_of, list_at, refuse_unknown_calls, text_at, text_of, without

_TOOL_LISTS = ("mcp_list_tools", "additional_tools", "tool_search_output")
# These hold no action. The last four are Codex's.
_INERT_TYPES = (
    *("reasoning", "reasoning_deadline", "item_reference", "current_time_reminder", "configuration_update"),
    *("compaction", "compaction_trigger", "compaction_summary", "context_compaction", "ghost_snapshot", "other"),
)
_OTHER_TYPES = (*_INERT_TYPES, *_TOOL_LISTS, "agent_message", "program", "program_output")
_NAMED_TYPES = ("function_call", "custom_tool_call", "mcp_call", "mcp_approval_request")
_RESULT_KEYS = ("output", "outputs", "results", "result", "tools")
_NOT_ARGUMENTS = ("type", "id", "call_id", "callId", "status", "metadata", "providerData", *_RESULT_KEYS)
_ITEM_KEYS = frozenset({"type", "id", "call_id", "callId", "status", "role", "name"})
_MESSAGE_KEYS = _ITEM_KEYS | {"content"}
_CALL_KEYS = _ITEM_KEYS | {"arguments", "input", "action", "actions", "operation", "code", *_RESULT_KEYS}
_TEXT_KEYS = frozenset({"type", "text"})
_ROOT_AGENT = "/root"
_OUTCOMES: dict[str | None, Outcome] = {"completed": "ok", "failed": "error", "incomplete": "error"}


class ResponseItem(Struct):
    type: str = "message"
    id: str | None = None
    call_id: str | None = None
    camel_call_id: str | None = field(default=None, name="callId")
    role: str | None = None
    content: Any = None
    name: str | None = None
    namespace: str | None = None
    status: str | None = None
    error: Any = None
    approval_request_id: str | None = None
    approve: bool | None = None

    @property
    def key(self) -> str:
        """What joins a call and its result."""
        return self.call_id or self.camel_call_id or self.id or ""

    @property
    def tool(self) -> str:
        """A hosted tool has no name but its type. An MCP server's namespace is a part of its tools' names."""
        if not self.name:
            return "" if self.type in _NAMED_TYPES else self.type
        if (self.namespace or "").startswith("mcp__") and not self.name.startswith("mcp__"):
            return f"{(self.namespace or '').rstrip('_')}__{self.name.lstrip('_')}"
        return self.name

    @property
    def is_call(self) -> bool:
        return self.type.endswith("_call") or self.type in ("mcp_approval_request", "program")

    @property
    def is_result(self) -> bool:
        return self.type.endswith(("_output", "_call_result"))


def add_call(item: ResponseItem, record: Record, transcript: Transcript) -> Call:
    """The item of a hosted tool holds its result as well."""
    call = transcript.requests.pop(item.approval_request_id or "", None)
    if call is None or (item.name and call.tool != item.tool):
        tool, arguments = real_call(item.tool, _arguments(item, record.value), record.get("providerData"))
        call = transcript.call(item.key, tool, arguments, record)
    result = logged_result(record)
    if item.error:
        transcript.close(call, item.error, "error")
    elif item.type == "mcp_call" and result is not None:
        transcript.close(call, result, _OUTCOMES.get(item.status, "ok"))
    elif not (item.call_id or item.camel_call_id or item.type == "function_call") and item.status in _OUTCOMES:
        transcript.close(call, None if item.type == "image_generation_call" else result, _OUTCOMES[item.status])
    transcript.retrieve(read_documents(record.get("results")), record, text_at(record.value, "queries", 0))
    return call


def logged_result(record: Record) -> Any:
    result = first_of(record.value, *_RESULT_KEYS)
    return text_at(result, "text") if dig(result, "type") in ("text", "input_text") else result_of(result)


def _arguments(item: ResponseItem, logged: dict[str, Any]) -> Any:
    if item.type == "custom_tool_call":
        return {"input": logged.get("input")}
    if "arguments" in logged or item.type == "function_call":
        return logged.get("arguments")
    return first_of(logged, "action", "operation") or without(logged, *_NOT_ARGUMENTS)


def _is_item(record: Record) -> bool:
    kind = text_at(record.value, "type")
    if kind == "message":
        return record.has("role", "content")
    return kind.startswith("mcp_") or kind.endswith(("_call", "_call_output", "_call_result")) or kind in _OTHER_TYPES


def add_items(items: Iterable[Record], transcript: Transcript) -> None:
    for record in items:
        agent = text_at(record.value, "agent", "agent_name")
        with transcript.subagent(agent) if agent.startswith(f"{_ROOT_AGENT}/") else nullcontext():
            _add_item(record.parse(ResponseItem, "item"), record, transcript)


def _add_item(item: ResponseItem, record: Record, transcript: Transcript) -> None:
    is_call_or_result = item.is_call or item.is_result
    read = _CALL_KEYS if is_call_or_result else _MESSAGE_KEYS if item.type.endswith("message") else _ITEM_KEYS
    transcript.ignored.fields(record, read)
    if item.type == "message":
        _add_message(item, record, transcript)
    elif item.type == "agent_message":  # From one agent to another.
        transcript.say(System, text_of(item.content), record)
    elif item.type == "mcp_approval_request":
        call = transcript.requests[item.key] = add_call(item, record, transcript)
        call.prompts_on = True
    elif item.type == "mcp_approval_response":
        _add_decision(item, record, transcript)
    elif item.type in _TOOL_LISTS:
        transcript.run.tools.update(read_tool_descriptions(record.get("tools")))
        # A search that the provider ran has no id in common with its call.
        if search := transcript.calls.latest.get(item.call_id or item.camel_call_id or ""):
            transcript.close(search, logged_result(record))
    elif item.is_call:
        call = add_call(item, record, transcript)
        # It names a request, so someone was asked, but their answer is in a request that is not in this log.
        call.prompts_on = bool(item.approval_request_id) and not transcript.decision_on(call)
    elif item.is_result:
        result = logged_result(record)
        tool = item.tool if item.name else None
        transcript.result(item.key, tool, result, record, "error" if _has_failed(item, result) else None)
    elif item.type not in _INERT_TYPES:
        transcript.ignored.value(record, "in an item that Remit does not know")
        transcript.skip(item.type, record)


def _add_message(item: ResponseItem, record: Record, transcript: Transcript) -> None:
    if item.role not in SPEAKERS:
        raise record.error(f"unknown role `{item.role}`", "use one of: " + ", ".join(SPEAKERS))
    for part in item.content if isinstance(item.content, list) else [item.content]:
        refuse_unknown_calls([text_at(part, "type")], record)
        transcript.ignored.fields(record.holding(part), _TEXT_KEYS)
    transcript.say(SPEAKERS[item.role], transcript.text_of(item.content, record), record)


def _add_decision(item: ResponseItem, record: Record, transcript: Transcript) -> None:
    if item.approve is None:
        raise record.error("this decision has no `approve`")
    if call := transcript.requests.get(item.approval_request_id or ""):
        transcript.decide(call, item.approve, record=record)


def _has_failed(item: ResponseItem, result: Any) -> bool:
    endings = (dig(command, "outcome") for command in list_at(result) if item.type == "shell_call_output")
    return item.status == "failed" or any(dig(end, "exit_code") or dig(end, "type") == "timeout" for end in endings)


def _is_exchange(record: Record) -> bool:
    if record.get("object") == "response":
        return True
    if record.has("model", "input") and not isinstance(record.get("output"), str | dict):
        return True
    return any(_is_item(record.holding(item)) for key in ("input", "output") for item in list_at(record.value, key))


def _read_exchange(record: Record, reading: Reading) -> list[Run]:
    prompt = record.get("input")
    asked = (
        [record["input"].holding({"role": "user", "content": prompt})]
        if isinstance(prompt, str)
        else record.items_of("input")
    )
    transcript = read_exchange(record, chain(asked, record.items_of("output")), reading, ("input", "output"))
    ending = "error" if record.get("status") == "failed" else dig(record.value, "incomplete_details", "reason")
    transcript.ignored.note_ending({"finish_reason": ending}, record)
    transcript.expect_user_text()
    return [transcript.finish(drop_replays=True)]


DIALECT = Dialect(_is_item, add_items)
READERS = [DocumentReader(_is_exchange, _read_exchange), *conversation_readers(_is_item)]
