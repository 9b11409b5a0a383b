"""The calls by which Claude Code starts subagents and workflows, and whether the log holds what those did."""

import re
from typing import Any

from msgspec import Struct

from remit.core.run import Call
from remit.readers.values import dig, list_at, object_at, text_at

_DELEGATING_TOOLS = ("Task", "Agent", "Workflow")
_READ_ONLY_SUBAGENTS = ("Explore", "Plan", "claude-code-guide")
_READING_TOOLS = ("Read", "Grep", "Glob", "LS", "LSP", "ToolSearch", "TodoWrite", "WebFetch", "WebSearch")
_DELEGATED_TASKS = ("local_agent", "local_workflow", "remote_agent", "in_process_teammate")

_NEVER_STARTED = ("<tool_use_error>", "Agent type ")
_WORKFLOW_RUN = re.compile(r"Run ID: ([\w-]+)")
_TOOLS_USED = re.compile(r"<tools-used-before-summary>([^<]*)<")


class Delegation(Struct):
    """A call that started a subagent or a workflow."""

    call: Call
    agent_id: str = ""
    workflow_run: str = ""
    stated_calls: int | None = None
    seen_calls: int = 0
    in_background: bool = False
    has_log: bool = False
    names_its_tools: bool = False
    did_more_than_read: bool = False

    @property
    def is_unseen(self) -> bool:
        if self._only_read():
            return False
        if self.stated_calls is not None:
            return self.seen_calls < self.stated_calls
        never_started = self.call.outcome == "refused" or (
            self.call.outcome == "error" and self.call.result_text.startswith(_NEVER_STARTED)
        )
        return not (self.has_log or never_started or (self.seen_calls and not self.in_background))

    def _only_read(self) -> bool:
        """Read-only subagents have a shell too. Only a result that lists or counts their tools rules out its use."""
        is_read_only = text_at(self.call.arguments, "subagent_type") in _READ_ONLY_SUBAGENTS
        return is_read_only and self.names_its_tools and not self.did_more_than_read and not self.in_background


class Delegations:
    def __init__(self) -> None:
        self.by_call: dict[str, Delegation] = {}
        self.by_prompt: dict[str, Delegation] = {}
        self._by_agent: dict[str, Delegation] = {}

    def note_call(self, call: Call) -> None:
        if call.tool in _DELEGATING_TOOLS:
            self.by_call[call.id] = Delegation(call)
            if prompt := text_at(call.arguments, "prompt"):
                self.by_prompt[prompt] = self.by_call[call.id]

    def note_result(self, call: Call, details: Any) -> None:
        if resumed := text_at(details, "resumedAgentId"):
            self._start(call, resumed, in_background=True)
        elif call.id in self.by_call or text_at(details, "agentId"):
            delegation = self.by_call.setdefault(call.id, Delegation(call))
            self._name(delegation, text_at(details, "agentId"))
            _note_count(delegation, dig(details, "totalToolUseCount"))
            delegation.in_background = bool(dig(details, "isAsync")) or text_at(details, "status").endswith("launched")
            delegation.names_its_tools |= bool(
                object_at(details, "toolStats") or _tools_used(details, call.result_text)
            )
            delegation.did_more_than_read |= _did_more_than_read(details, call.result_text)
            if call.tool == "Workflow":
                named = _WORKFLOW_RUN.search(call.result_text)
                delegation.workflow_run = text_at(details, "runId") or (named[1] if named else "")
                if text_at(details, "error"):  # Its script did not compile.
                    delegation.stated_calls = 0

    def note_task(self, event: Any, call: Call | None) -> None:
        """Reads a stream event about a task that `call` started."""
        id, kind = text_at(event, "task_id"), text_at(event, "subtype")
        if kind == "task_started" and call and (call.id in self.by_call or dig(event, "task_type") in _DELEGATED_TASKS):
            self._start(call, id, bool(dig(event, "is_backgrounded")))
        elif delegation := self._by_agent.get(id) or (self.by_call.get(call.id) if call else None):
            delegation.did_more_than_read |= text_at(event, "last_tool_name") not in ("", *_READING_TOOLS)
            if kind == "task_notification":
                _note_count(delegation, dig(event, "usage", "tool_uses"))

    def _start(self, call: Call, agent_id: str, in_background: bool) -> None:
        """A resumed subagent continues its first log, so its earlier call count no longer holds."""
        delegation = self._by_agent.get(agent_id) or self.by_call.setdefault(call.id, Delegation(call))
        self._name(delegation, agent_id)
        delegation.in_background, delegation.stated_calls = in_background, None

    def _name(self, delegation: Delegation, agent_id: str) -> None:
        if agent_id:
            delegation.agent_id = agent_id
            self._by_agent.setdefault(agent_id, delegation)


def _note_count(delegation: Delegation, count: Any) -> None:
    if isinstance(count, int):
        delegation.stated_calls = count


def _tools_used(details: Any, result: str) -> list[Any]:
    listed = _TOOLS_USED.search(result)
    return list_at(details, "toolsUsed") or (re.findall(r"[\w-]+", listed[1]) if listed else [])


def _did_more_than_read(details: Any, result: str) -> bool:
    counts, tools = object_at(details, "toolStats"), _tools_used(details, result)
    has_others = any(tool not in _READING_TOOLS for tool in tools) if tools else counts.get("otherToolCount")
    return bool(has_others or counts.get("bashCount") or counts.get("editFileCount"))
