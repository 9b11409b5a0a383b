"""The hook before a call: `PreToolUse` in Claude Code and Codex, and `BeforeTool` in Gemini CLI."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from remit.audit.guard import Guard, GuardResult, proposed_call, waiting_calls, with_call
from remit.cli.hook.answers import Harness, stopping
from remit.cli.hook.bookmark import read_from_bookmark
from remit.cli.hook.checkpoint import judge_from_checkpoint
from remit.cli.hook.paused import read_resuming
from remit.cli.hook.session import Session
from remit.core.errors import InputError
from remit.core.run import Call, Run
from remit.core.wording import cut, printable
from remit.readers.values import dig, text_at
from remit.rules.contract.contract import Contract

_LONGEST_DETAIL = 600


class _Event(Struct):
    tool_name: str
    tool_input: Any
    transcript_path: str | None = None
    cwd: str = "."
    tool_use_id: str = ""
    agent_id: str | None = None
    mcp_context: Any = None


def answer(harness: Harness, given: dict[str, Any], contract: str | None, only: Sequence[str]) -> dict[str, Any] | None:
    """`None` leaves the call to the agent's own permissions."""
    try:
        event = msgspec.convert(given, _Event)
    except msgspec.ValidationError as error:
        raise InputError(f"standard input is not the input of a hook: {error}") from None
    transcript = Path(event.transcript_path or "").expanduser().absolute()
    run = _read(harness, transcript) if event.transcript_path else InputError("the session has no transcript")
    os.chdir(_project(harness, event, run))
    # The agent has seen all that a finding quotes, and the user sees the call itself.
    guard = Guard(contract, only=only, masks_secrets=False)
    call = _call_in(event, harness, guard.contract)
    if isinstance(run, InputError):
        result = guard.judge_without_history(Run(harness=harness, workspace=str(Path.cwd()), events=[]), call, run)
    else:
        run = replace(run, workspace=run.workspace or str(Path.cwd()))
        call = _as_logged(call, run) if harness == "codex" else call
        if run.harness == harness:
            result = judge_from_checkpoint(guard, transcript, run, call)
        else:
            result = guard.judge(*with_call(run, call))
    if result:
        return None
    return stopping(harness, result.refusal, _question(result) if result.action == "ask" else "")


def _read(harness: Harness, transcript: Path) -> Run | InputError:
    try:
        return (read_from_bookmark if harness == "claude-code" else read_resuming)(Session(transcript))
    except InputError as error:
        return error


def _project(harness: Harness, event: _Event, run: Run | InputError) -> str:
    """The event's folder is the agent's choice, and would let it choose its contract."""
    if harness != "codex":
        return os.environ.get("CLAUDE_PROJECT_DIR") or event.cwd  # Gemini CLI sets it too.
    return (isinstance(run, Run) and run.workspace) or event.cwd


def _call_in(event: _Event, harness: Harness, contract: Contract | None) -> Call:
    """As the reader of the transcript will have it."""
    tool, arguments = event.tool_name, event.tool_input
    if harness == "gemini-cli":
        from remit.readers.coding.gemini_cli.wording import tool_name

        server, name = (text_at(event.mcp_context, key) for key in ("server_name", "tool_name"))
        tool = f"mcp__{server}__{name}" if server and name else tool_name(tool)
    elif harness == "codex" and tool == "Bash":
        tool, arguments = "exec_command", {"cmd": dig(arguments, "command"), "workdir": event.cwd}
    elif harness == "codex" and tool == "apply_patch":
        arguments = {"input": dig(arguments, "command")}
    elif harness == "codex" and tool.startswith("mcp__") and contract:
        tool = _as_in_the_contract(tool, contract)
    return replace(proposed_call(tool, arguments, event.tool_use_id), subagent=event.agent_id or "")


def _as_in_the_contract(tool: str, contract: Contract) -> str:
    """Codex tells a hook of `mcp__code_host__merge`, and logs the real name, which may be `mcp__code-host__merge`."""
    parts = (part for pattern in contract.tool_patterns for part in pattern.split("__"))
    spellings = {re.sub(r"\W", "_", part): part for part in parts if re.fullmatch(r"[\w.-]+", part)}
    return "__".join(spellings.get(part, part) for part in tool.split("__"))


def _as_logged(call: Call, run: Run) -> Call:
    """The reader has a script's calls before they are made, under ids of its own."""
    waiting = list(waiting_calls(run).values())
    if any(each.id == call.id for each in waiting):
        return call
    alike = (each for each in reversed(waiting) if _request(each) == _request(call))
    return replace(call, id=next(alike, call).id)


def _request(call: Call) -> object:
    return re.sub(r"\W", "_", call.tool), text_at(call.arguments, "cmd") or call.arguments


def _question(result: GuardResult) -> str:
    detail = next((finding.detail for finding in result.findings if finding.flags), "")
    detail = "" if detail in result.reason else detail
    return f"Remit: {result.reason}\n{printable(cut(detail, _LONGEST_DETAIL))}".strip()
