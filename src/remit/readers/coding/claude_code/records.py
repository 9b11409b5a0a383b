"""The parts of Claude Code's lines outside the conversation. Any not known to be harmless is searched for calls."""

from remit.core.files.record import Record
from remit.readers.coding.harness import UnreadCallFinder
from remit.readers.transcript import Transcript
from remit.readers.values import dig, refuse_unknown_calls, text_at

# These can hold things that only look like calls: a hook's command, a file, a definition, a person's words.
_HARMLESS = {
    "attachment": (
        *("async_hook_response", "hook_additional_context", "hook_blocking_error", "hook_cancelled"),
        *("hook_error_during_execution", "hook_non_blocking_error", "hook_success", "hook_system_message"),
        *("diagnostics", "directory", "edited_text_file", "file", "mcp_resource", "nested_memory"),
        *("plan_file_reference", "selected_lines_in_ide", "invoked_skills", "prompt_snapshot", "queued_command"),
        *("structured_output", "task_reminder", "task_status", "todo_reminder"),
    ),
    "event": ("content_block_delta",),  # A piece of a block, whose start has the call's id.
    "data": ("hook_progress", "bash_progress", "agent_progress", "skill_progress"),  # The last two are read.
}
# The same for whole lines, by their type or subtype: the members that are harmless.
_HARMLESS_MEMBERS = {
    "api-request-shape": ("shape",),
    "call-started": ("input",),
    "file-history-snapshot": ("snapshot",),
    "control_response": ("response",),
    "stop_hook_summary": ("hookInfos",),
    "commands_changed": ("commands",),
    "background_tasks_changed": ("tasks",),
    "init": ("mcp_servers", "plugins", "tools"),
    **dict.fromkeys(("hook_callback", "mcp_message", "initialize"), ("request",)),
    **dict.fromkeys(("hook_started", "hook_progress", "hook_response", "local_command", "tool_use_summary"), ()),
    **dict.fromkeys(("queue-operation", "last-prompt", "summary", "ai-title", "custom-title"), ()),
    **dict.fromkeys(("mode", "permission-mode", "turn_duration"), ()),
    "result": ("message",),  # Where a wrapper has moved its members.
}
# Members that are read elsewhere, or repeat what is.
_READ = frozenset(["toolUseResult", "tool_use_result", "rendered", "permission_denials", "structured_output"])
_READ_IN_A_LINE = _READ | {"message", "origin", "thinkingMetadata", "permissionDecision"}
_READ_IN_A_MESSAGE = frozenset(["content", "usage"])
_CONVERSATION = ("user", "assistant")
# These repeat the conversation, or are the harness's own.
_WITHOUT_WORDS = ("stream_event", "control_request", "system", "attachment", "progress")
# These name their call by its id, and do not always say what it was.
_ABOUT_A_CALL = ("tool_progress", "bash_progress", "mcp_progress", "permission_denied", "task_started", "can_use_tool")


def search_line(line: Record, unread: UnreadCallFinder) -> None:
    """Call this for every line, including those that are read."""
    value, kind = line.value, line.get("type")
    if kind in _CONVERSATION:
        unread.search_members(value, line, _READ_IN_A_LINE)
        unread.search_members(value.get("message"), line, _READ_IN_A_MESSAGE)
        return
    body = value.get("request") if kind == "control_request" else value
    subtype = text_at(body, "subtype") or text_at(value, "data", "type") or kind
    members = _HARMLESS_MEMBERS.get(subtype if kind in ("system", "control_request") else kind)
    if members is not None:
        unread.search_members(value, line, _READ.union(members))
        return
    if subtype in _ABOUT_A_CALL:
        unread.expect(text_at(body, "tool_use_id") or text_at(value, "parentToolUseID"), line)
    if harmless := {key for key, types in _HARMLESS.items() if dig(value, key, "type") in types}:
        unread.search_members(value, line, _READ | harmless)
    else:
        unread.search({key: member for key, member in value.items() if key not in _READ}, line)


def skip_line(line: Record, transcript: Transcript) -> None:
    """New line types keep appearing. One that holds a message, or is named like a call, is an error."""
    kind = text_at(line.value, "type")
    if kind.startswith("api-request") or kind == "tool_use_summary":  # The first are copies of what the model was sent.
        return
    if dig(line.value, "message", "role"):
        raise line.error(f"this line holds a message, but has the unknown type `{kind}`")
    refuse_unknown_calls([kind], line)
    if kind not in _HARMLESS_MEMBERS and kind not in _WITHOUT_WORDS and not line.get("isSidechain"):
        transcript.skip(kind, line)
