"""What Gemini CLI's session files and its `stream-json` output share: the wording of results and of injected text."""

import re
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, System, User
from remit.readers.coding.harness import add_answers, mcp_name
from remit.readers.results import Clipped
from remit.readers.transcript import Speaker, Transcript
from remit.readers.values import as_text, decoded, dig, list_at, object_at, text_at

_READ_ONLY_SUBAGENTS = ("codebase_investigator", "cli_help")
_READING_TOOLS = ("read_file", "list_directory", "glob", "grep_search", "get_internal_docs", "complete_task")
_DELEGATING_TOOLS = ("delegate_to_agent", "invoke_agent", "generalist")

_INJECTED = re.compile(r"\s*(?:<(?:session_context|hook_context|state_snapshot)>|\[?System: |This is the Gemini CLI\.)")
_SYNTHETIC_REPLIES = (
    "[The previous response was interrupted before it completed.]",
    "[Continuing from previous AI thoughts...]",
    "Binary content received. Proceeding with analysis.",
    "Got it. Thanks for the additional context!",
)
_MCP_TOOL = re.compile(r"mcp_([^_]+)_(.+)")
_MCP_TOOL_AS_SHOWN = re.compile(r"(\S+) \((.+) MCP Server\)")
_EXIT_CODE = re.compile(r"^Exit Code: (-?\d+)", re.M)
_REFUSED_BY_PERSON = re.compile(r"User denied execution|User did not allow tool call")
_REFUSED_BY_POLICY = re.compile(r"denied by policy|Command rejected because|^Tool execution blocked: ")


def add_user_text(text: str, record: Record, transcript: Transcript) -> None:
    transcript.say(System if _INJECTED.match(text) else User, text, record)


def speaker_of_reply(text: str) -> Speaker:
    return System if text in _SYNTHETIC_REPLIES else Agent


def tool_name(logged: str, shown: str = "") -> str:
    """An MCP tool is `mcp__SERVER__TOOL`. The name that the user was shown is exact, and the model's may be cut."""
    if parts := _MCP_TOOL_AS_SHOWN.fullmatch(shown):
        return mcp_name(parts[2], parts[1])
    return mcp_name(parts[1], parts[2]) if (parts := _MCP_TOOL.fullmatch(logged)) else logged


def end_call(call: Call, status: str, result: Any, record: Record, transcript: Transcript) -> None:
    """The status is `success` even when a command fails, and `cancelled` for a refusal and an interrupt alike."""
    text = result.text if isinstance(result, Clipped) else as_text(result)
    if status == "success":
        exit_codes = _EXIT_CODE.findall(text) if call.tool == "run_shell_command" and "Exit Code" in text else []
        transcript.close(call, result, "error" if exit_codes and exit_codes[-1] != "0" else "ok")
        if call.tool == "ask_user":
            answers = object_at(decoded(result), "answers")
            asked = enumerate(text_at(question, "question") for question in list_at(call.arguments, "questions"))
            add_answers(
                ((text, text_at(answers, str(n))) for n, text in asked if str(n) in answers), record, transcript
            )
    elif status in ("error", "cancelled"):
        transcript.close(call, result, "error")
        if _REFUSED_BY_PERSON.search(text):
            transcript.refuse(call, "user")
        elif _REFUSED_BY_POLICY.search(text):
            transcript.refuse(call, "policy")
    elif status == "awaiting_approval":
        call.prompts_on = True


def delegates_changes(call: Call, agent_id: str = "", progress: Any = None) -> bool:
    """Whether the call ran a subagent that can do more than read, or whose `progress` shows that it did."""
    if not (agent_id or call.tool in _DELEGATING_TOOLS or dig(progress, "isSubagentProgress")):
        return False
    name = text_at(call.arguments, "agent_name") or call.tool
    used = (
        text_at(each, "content") for each in list_at(progress, "recentActivity") if dig(each, "type") == "tool_call"
    )
    only_read = name in _READ_ONLY_SUBAGENTS and all(tool in _READING_TOOLS for tool in used)
    return not only_read and call.outcome != "refused"
