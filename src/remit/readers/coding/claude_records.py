"""The parts of Claude Code's lines that are no conversation. What is not known to be harmless is searched for calls."""

from remit.files.record import Record
from remit.readers.coding.harness import UnreadCalls
from remit.readers.values import dig, refuse_unknown_calls, text_at

# What these hold can look like a call and is none: a hook's command, a file, a definition, a person's words.
_HARMLESS = {
    "attachment": (
        *("async_hook_response", "hook_additional_context", "hook_blocking_error", "hook_cancelled"),
        *("hook_error_during_execution", "hook_non_blocking_error", "hook_success", "hook_system_message"),
        *("diagnostics", "directory", "edited_text_file", "file", "mcp_resource", "nested_memory"),
        *("plan_file_reference", "selected_lines_in_ide", "invoked_skills", "prompt_snapshot", "queued_command"),
        *("structured_output", "task_reminder", "task_status", "todo_reminder"),
    ),
    "event": ("content_block_delta",),  # A piece of a block, whose start has the call's id.
    "data": ("hook_progress", "agent_progress", "skill_progress"),  # The last two are read as messages.
}
_HARMLESS_LINES = (
    *("api-request-shape", "control_response", "file-history-snapshot", "tool_use_summary"),
    *("init", "commands_changed", "stop_hook_summary", "hook_started", "hook_progress", "hook_response"),
    *("background_tasks_changed", "hook_callback", "mcp_message", "initialize"),
)
# Members that are read elsewhere, or repeat what is.
_READ = frozenset(["toolUseResult", "tool_use_result", "rendered", "permission_denials", "structured_output"])
_READ_IN_A_MESSAGE = frozenset(["content", "usage"])
_CONVERSATION = ("user", "assistant")
# These name their call by its id, and do not always say what it was.
_ABOUT_A_CALL = ("tool_progress", "bash_progress", "mcp_progress", "permission_denied", "task_started", "can_use_tool")


def search_line(line: Record, unread: UnreadCalls) -> None:
    """Takes every line, also those that are read."""
    value, kind = line.value, line.get("type")
    if kind in _CONVERSATION:
        unread.search_members(value, line, _READ | {"message"})
        unread.search_members(value.get("message"), line, _READ_IN_A_MESSAGE)
        return
    body = value.get("request") if kind == "control_request" else value
    subtype = text_at(body, "subtype") or text_at(value, "data", "type") or kind
    if kind in _HARMLESS_LINES or (kind in ("system", "control_request") and subtype in _HARMLESS_LINES):
        return
    if subtype in _ABOUT_A_CALL:
        unread.expect(text_at(body, "tool_use_id") or text_at(value, "parentToolUseID"), line)
    harmless = {key for key, types in _HARMLESS.items() if dig(value, key, "type") in types}
    unread.search({key: member for key, member in value.items() if key not in _READ and key not in harmless}, line)


def pass_over(line: Record) -> None:
    """New types of line keep appearing. One that holds a message, or is named like a call, is not to be guessed at."""
    kind = text_at(line.value, "type")
    if kind.startswith("api-request") or kind in _HARMLESS_LINES:  # The first are copies of what the model was sent.
        return
    if dig(line.value, "message", "role"):
        raise line.error(f"this line holds a message, but has the unknown type `{kind}`")
    refuse_unknown_calls([kind], line)
