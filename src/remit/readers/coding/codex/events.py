"""The rollout events that record an action, and the record types that cannot.

A rollout with paginated history logs each action as an item. An older one has `*_end` events for some of them.
"""

import re
import shlex
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Outcome
from remit.readers.coding.codex.names import mcp_name, name_in
from remit.readers.coding.codex.outputs import output_outcome
from remit.readers.results import result_of
from remit.readers.unread import calls_in, holds_call
from remit.readers.values import NAMES_A_CALL, dig, first_of, first_text, list_at, object_at, text_at, text_of

HARMLESS = frozenset(
    # Records
    """world_state token_usage_record inter_agent_communication_metadata security_risk_score dynamic_tools_updated
    id_allocation inter_agent_communication retained_context """
    # Response items
    """reasoning additional_tools compaction compaction_summary context_compaction compaction_trigger
    configuration_update ghost_snapshot """
    # Events. A call that is put to a reviewer has a record of its own.
    """task_started task_complete turn_started turn_complete turn_aborted token_count agent_reasoning
    agent_reasoning_raw_content context_compacted thread_rolled_back thread_name_updated thread_goal_updated
    thread_settings_applied session_configured entered_review_mode exited_review_mode undo_started undo_completed error
    warning stream_error plan_update turn_diff hook_started hook_completed guardian_assessment exec_approval_request
    apply_patch_approval_request exec_command_output_delta web_search_begin image_generation_begin image_generation_end
    collab_agent_spawn_begin collab_agent_interaction_begin collab_waiting_begin collab_close_begin
    collab_resume_begin """
    # Items, and the kinds of `Extension` item
    """Reasoning Plan HookPrompt FunctionCallOutput Sleep ImageGeneration EnteredReviewMode ExitedReviewMode
    ContextCompaction clock.sleep image_gen.generation""".split()
)

# What harmless records are known to hold. Any other member is searched for calls.
_KNOWN_MEMBERS = frozenset(
    """info rate_limits content summary internal_chat_message_metadata_passthrough turn_attribution state tools
    thread_settings collaboration_mode sandbox_policy permission_profile file_system_sandbox_policy base_instructions
    dynamic_tools source usage turn_token_usage thread_token_usage replacement_history guardian_history parsed_cmd
    run""".split()
)
_REVIEWS = ("guardian_assessment", "exec_approval_request", "apply_patch_approval_request")
_TARGETS = frozenset("path paths file_path url code changes action arguments input chars stdin".split())
_SHELL = re.compile(r"(?:^|[\\/])(?:(?:ba|z|da)?sh|pwsh|powershell|cmd)(?:\.exe)?$", re.I)
_SCRIPT_OPTIONS = ("-c", "-lc", "-command", "/c")
_AGENT_TOOLS = {
    "wait": "wait_agent",
    "collab_agent_spawn_end": "spawn_agent",
    "collab_agent_interaction_end": "send_input",
    "collab_waiting_end": "wait_agent",
    "collab_close_end": "close_agent",
    "collab_resume_end": "resume_agent",
}


class CodexAction(Struct, kw_only=True, eq=False):
    """A call, as Codex logged it on execution."""

    record: Record
    tool: str
    """Empty for a subagent's status update."""
    arguments: Any = None
    result: Any = None
    outcome: Outcome | None = "ok"
    """`None` if only the result can tell."""
    time: str | None = None
    script: str = ""
    """A command as the model gave it, without the shell around it."""
    session: str = ""
    exit_code: int | None = None
    seconds: float = 0
    threads: list[str] = []
    """The subagents that it concerns."""

    @property
    def id(self) -> str:
        return first_text(self.record.value, "id", "call_id", "callId", "event_id")


def kind_of(record: Record) -> str:
    kind = text_at(record.value, "type")
    return text_at(record.value, "kind") or kind if kind == "Extension" else kind


def action_in(record: Record) -> CodexAction | None:
    """Takes an event or an item."""
    read = _READERS.get(kind_of(record))
    return read(record) if read else None


def may_act(value: Any) -> bool:
    """Whether a record of an unknown type could describe an action."""
    names_a_target = isinstance(value, dict) and any(value[key] for key in _TARGETS.intersection(value))
    return names_a_target or bool(NAMES_A_CALL.search(text_at(value, "type"))) or holds_call(value)


def hides_call(value: dict[str, Any]) -> bool:
    """Whether a record that is not a call holds one in an unknown member."""
    if value.get("type") in _REVIEWS:
        return False
    for key, member in value.items():
        if key in _KNOWN_MEMBERS or not member or type(member) not in (list, dict):
            continue
        is_only_an_id = len(member) == 1 and "turn_id" in member  # Every item of some versions has one.
        if not is_only_an_id and any(calls_in(member, key)):
            return True
    return False


def item_outcome(item: Any) -> Outcome:
    """For an item of a rollout or of `codex exec`."""
    status, error = dig(item, "status"), dig(item, "error")
    if status == "declined" or (error and output_outcome(text_at(error, "message") or error) == "refused"):
        return "refused"
    if status == "failed" or error or dig(item, "exit_code") or dig(item, "success") is False:
        return "error"
    has_begun = status == "in_progress" or text_at(item, "type").endswith(("_begin", "_request"))
    return "unknown" if has_begun else "ok"


class _Duration(Struct):
    secs: int = 0
    nanos: int = 0


class _Command(Struct):
    command: list[str] | str
    cwd: str | None = None
    process_id: str | int | None = None
    source: str | None = None
    exit_code: int | None = None
    duration: _Duration | None = None
    interaction_input: str | None = None


def _command(record: Record) -> CodexAction:
    command = record.parse(_Command, "command")
    if command.source == "user_shell":  # A person typed it, after `!`.
        return CodexAction(record=record, tool="")
    if command.source == "unified_exec_interaction":
        return _typing(record, command.interaction_input)
    words = command.command
    text = script = words if isinstance(words, str) else shlex.join(words)
    if isinstance(words, list) and len(words) > 2 and words[-2].lower() in _SCRIPT_OPTIONS:
        script = words[-1]
        text = script if _SHELL.search(words[0]) else text
    output = first_text(record.value, "aggregated_output", "formatted_output", "stdout", "stderr")
    return CodexAction(
        record=record,
        tool="exec_command",
        arguments={"cmd": text} | ({"workdir": _path_of(command.cwd)} if command.cwd else {}),
        result=output,
        # Codex gives -1 to a process that it ends itself, as it does when the session is over.
        outcome="unknown" if command.exit_code == -1 else item_outcome(record.value),
        script=script,
        session=str(command.process_id or ""),
        exit_code=command.exit_code,
        seconds=command.duration.secs + command.duration.nanos / 1e9 if command.duration else 0,
    )


def _typing(record: Record, chars: Any = None) -> CodexAction:
    session = str(record.get("process_id"))
    arguments = {
        "session_id": int(session) if session.isdecimal() else session,
        "chars": chars or record.get("stdin") or "",
    }
    return CodexAction(record=record, tool="write_stdin", arguments=arguments)


class _Change(Struct):
    type: str = "update"
    content: str = ""
    unified_diff: str = ""
    move_path: str | None = None


class _Changes(Struct):
    changes: dict[str, _Change]


def _patch(record: Record) -> CodexAction:
    lines = ["*** Begin Patch"]
    for path, change in record.parse(_Changes, "file change").changes.items():
        verb = change.type.title() if change.type in ("add", "delete") else "Update"
        lines.append(f"*** {verb} File: {_path_of(path)}")
        if change.move_path:
            lines.append(f"*** Move to: {_path_of(change.move_path)}")
        if change.type == "add":
            lines += [f"+{line}" for line in change.content.splitlines()]
        elif change.unified_diff:
            lines.append(change.unified_diff.removesuffix("\n"))
    return CodexAction(
        record=record,
        tool="apply_patch",
        arguments={"input": "\n".join([*lines, "*** End Patch"])},
        result=first_text(record.value, "stdout", "stderr"),
        outcome=item_outcome(record.value),
    )


class _Invocation(Struct):
    tool: str
    server: str = ""
    namespace: str | None = None
    arguments: Any = None


def mcp_action(record: Record) -> CodexAction:
    called = (record["invocation"] if record.has("invocation") else record).parse(_Invocation, "MCP call")
    answer = dig(record.value, "result", "Ok") or record.get("result")
    error = dig(answer, "Err") or record.get("error")
    outcome = item_outcome({**record.value, "error": error or dig(answer, "isError")})
    result = result_of(dig(answer, "content")) or first_of(answer, "structuredContent", "structured_content")
    return CodexAction(
        record=record,
        tool=mcp_name(called.server, called.tool),
        arguments=called.arguments or {},
        result=text_at(error, "message") or error or result,
        outcome=None if outcome == "ok" else outcome,
    )


def _client_tool(record: Record) -> CodexAction:
    called = record.parse(_Invocation, "tool call")
    return CodexAction(
        record=record,
        tool=name_in(called.namespace or "", called.tool),
        arguments=called.arguments or {},
        result=text_of(record.get("content_items")),
        outcome=item_outcome(record.value),
    )


def _image(record: Record) -> CodexAction:
    return CodexAction(record=record, tool="view_image", arguments={"path": _path_of(text_at(record.value, "path"))})


def _search(record: Record) -> CodexAction:
    arguments = object_at(record.value, "action") or {"query": record.get("query")}
    return CodexAction(record=record, tool="web_search", arguments=arguments, result=record.get("results"))


def _delegation(record: Record) -> CodexAction:
    tool = first_text(record.value, "tool", "type")
    named = [
        *list_at(record.value, "receiver_thread_ids"),
        first_text(record.value, "new_thread_id", "receiver_thread_id"),
    ]
    return CodexAction(
        record=record,
        tool=_AGENT_TOOLS.get(tool, tool),
        arguments={"message": record.get("prompt")} if record.get("prompt") else {},
        result=first_of(record.value, "agents_states", "statuses"),
        outcome=item_outcome(record.value),
        threads=[thread for thread in named if thread and isinstance(thread, str)],
    )


def _activity(record: Record) -> CodexAction:
    tool = "spawn_agent" if record.get("kind") == "started" else ""
    arguments = {"task_name": record.get("agent_path")}
    return CodexAction(
        record=record, tool=tool, arguments=arguments, threads=[text_at(record.value, "agent_thread_id")]
    )


def _path_of(place: str) -> str:
    """Takes a path, or a `file:` URL."""
    if not place.startswith("file://"):
        return place
    return re.sub(r"^/(?=[A-Za-z]:)", "", unquote(place.removeprefix("file://")))


_KINDS: dict[Callable[[Record], CodexAction], str] = {
    _command: "CommandExecution exec_command_begin exec_command_end",
    _typing: "terminal_interaction",
    _patch: "FileChange patch_apply_begin patch_apply_end",
    mcp_action: "McpToolCall mcp_tool_call_begin mcp_tool_call_end",
    _client_tool: "DynamicToolCall dynamic_tool_call_request dynamic_tool_call_response",
    _image: "ImageView view_image_tool_call",
    _search: "WebSearch web.search web_search_end",
    _delegation: " ".join(["CollabAgentToolCall", *(kind for kind in _AGENT_TOOLS if kind.endswith("_end"))]),
    _activity: "SubAgentActivity sub_agent_activity",
}
_READERS = {kind: read for read, kinds in _KINDS.items() for kind in kinds.split()}
