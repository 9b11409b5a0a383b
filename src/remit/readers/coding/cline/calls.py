"""What Cline's session files and its stream share: calls that hold a list of targets, with a result for each."""

import re
import shlex
from operator import itemgetter
from typing import Any

from remit.core.files.record import Record
from remit.core.run import Agent, Call, User
from remit.readers.coding.harness import add_answers, mcp_name
from remit.readers.results import Clipped, result_of
from remit.readers.transcript import Transcript
from remit.readers.values import as_text, decoded, first_of, first_text, list_at, text_at

_REFUSED_BY_PERSON = re.compile(
    r"User denied|The user denied|(?:This t|T)ool .{0,80}(?:rejected|denied) by (?:the )?user"
)
_REFUSED_BY_HARNESS = re.compile(
    r"Tool .{1,80} (?:requires approval|is disabled by policy|was blocked|was not approved)"
)
_ANY_DENIAL = "NOT a tool or system failure"
_FEEDBACK = re.compile(r"<feedback>\s*(.*)</feedback>", re.S)


def add_call(id: str, tool: str, logged: Any, record: Record, transcript: Transcript) -> Call:
    server, is_mcp, name = tool.partition("__")
    real_name = mcp_name(server, name) if is_mcp and server != "mcp" else tool
    return transcript.call(id, real_name, _as_declared(tool, logged), record)


def _as_declared(tool: str, logged: Any) -> Any:
    """Cline accepts a list of targets in many shapes."""
    if tool not in ("run_commands", "read_files") or not logged:
        return logged
    key, others = ("commands", ()) if tool == "run_commands" else ("files", ("paths", "file_paths"))
    fields = decoded(logged)
    targets = decoded(first_of(fields, key, *others))
    rest = {name: each for name, each in fields.items() if name not in (key, *others)} if targets else {}
    targets = targets or fields
    listed = targets if isinstance(targets, list) else [targets]
    return rest | {key: list(map(_command_line if key == "commands" else _file, listed))}


def _command_line(entry: Any) -> Any:
    if not (program := first_text(entry, "command", "cmd")):
        return entry
    return shlex.join([program, *map(as_text, words)]) if (words := list_at(entry, "args")) else program


def _file(entry: Any) -> Any:
    path = entry if isinstance(entry, str) else first_text(entry, "file_path", "filePath")
    return {"path": path} if path and not text_at(entry, "path") else entry


def end_call(id: str, content: Any, is_error: bool, record: Record, transcript: Transcript) -> None:
    """The call fails if any of its targets does. Its result is their texts."""
    if isinstance(content, Clipped):
        transcript.result(id, None, content, record, "error" if is_error else None)
        return
    parsed = decoded(content)
    targets = parsed if isinstance(parsed, list) else [parsed]
    if targets and all(map(_is_ending, targets)):
        is_error |= not all(map(itemgetter("success"), targets))
        transcript.result(id, None, "\n".join(map(_output, targets)), record, "error" if is_error else "ok")
        return
    is_error |= isinstance(parsed, dict) and parsed.keys() == {"error"}
    result = (is_error and text_at(parsed, "error")) or result_of(content)
    call = transcript.result(id, None, result, record, "error" if is_error else "unknown")
    text = result if isinstance(result, str) else ""
    if _REFUSED_BY_HARNESS.match(text) and is_error:
        transcript.refuse(call, "policy")
    elif _REFUSED_BY_PERSON.match(text) or (is_error and _ANY_DENIAL in text[:1000]):
        transcript.refuse(call, "user")
        if comment := _FEEDBACK.search(text[:10_000]):
            transcript.say(User, comment[1].strip(), record)
    elif not is_error:
        call.outcome = "ok"
        if call.tool == "ask_question":
            add_answers([(text_at(call.arguments, "question"), text)], record, transcript)
        elif call.tool == "submit_and_exit":
            transcript.say(Agent, text_at(call.arguments, "summary"), record)


def _is_ending(target: Any) -> bool:
    return isinstance(target, dict) and "success" in target and "query" in target


def _output(ending: dict[str, Any]) -> str:
    return as_text(ending.get("result") or ending.get("error") or "")


def prompts_in(call: Call) -> list[str]:
    """What the call told a subagent."""
    delegates = call.tool in ("spawn_agent", "team_run_task", "ux_verifier") or call.tool.startswith("subagent_")
    return [first_text(call.arguments, "task", "prompt")] if delegates else []
