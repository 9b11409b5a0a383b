"""How a script's calls ended, where Codex logged no action and only the script's output shows it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from remit.core.run import Call
from remit.readers.coding.codex.calls import ThreadCalls
from remit.readers.coding.codex.outputs import command_output, output_outcome, running_session
from remit.readers.coding.codex.script import CodeModeScript
from remit.readers.values import decoded, dig, text_at

_PROCESS_TOOLS = ("exec_command", "write_stdin")


def end_unlogged_calls(script: CodeModeScript, calls: ThreadCalls) -> None:
    unlogged = [attempt.call for attempt in script.attempts if attempt.call and not attempt.action]
    if script.error:
        unlogged = _end_failure(script, unlogged, calls)
    _end_commands(script, [call for call in unlogged if call.tool in _PROCESS_TOOLS], calls)
    has_run = script.state == "completed" and not script.catches_errors
    for attempt in script.attempts:
        call = attempt.call
        if call is None or call.result is not None or call.tool == "exec_command":
            continue
        # An answer that the script hard-codes is not the user's.
        if has_run and len(script.attempts) == 1 and "answers" not in script.source:
            calls.add_output(call, "\n".join(script.printed), script.record)
        elif (call.tool == "write_stdin" and not text_at(call.arguments, "chars")) or (
            has_run and attempt.is_certain and not call.tool.startswith("mcp__")
        ):
            calls.end(call, None, "ok")


def link_input(script: CodeModeScript, session: str) -> None:
    """A script that starts one command, and writes to a session whose id it computes, writes to that command."""
    if session.isdecimal() and not script.is_linked:
        script.is_linked = True
        if sum(attempt.tool == "exec_command" for attempt in script.attempts) == 1:
            for attempt in script.attempts:
                if attempt.tool == "write_stdin" and attempt.call and isinstance(attempt.call.arguments, dict):
                    attempt.call.arguments.setdefault("session_id", int(session))


def _end_failure(script: CodeModeScript, unlogged: list[Call], calls: ThreadCalls) -> list[Call]:
    """Gives the error to the call that threw it, and returns the calls before that one."""
    outcome = output_outcome(script.error)
    logged = [attempt.call for attempt in script.attempts if attempt.call and attempt.action]
    if outcome == "refused":
        # A command that nobody approved is logged as a failure with no exit code.
        for attempt in script.attempts:
            if attempt.call and attempt.action and attempt.action.exit_code is None and attempt.call.outcome == "error":
                calls.end(attempt.call, script.error, outcome)
                return unlogged
    suspects = [call for call in unlogged if script.error.startswith(call.tool)]
    quoted = [call for call in suspects if (command := text_at(call.arguments, "cmd")) and command in script.error]
    if quoted:
        suspects = [max(quoted, key=lambda call: len(text_at(call.arguments, "cmd")))]
    elif not suspects and not logged and len(unlogged) == 1 and unlogged[0].tool not in _PROCESS_TOOLS:
        suspects = unlogged
    elif not suspects and outcome == "refused" and all(call.tool != "write_stdin" for call in unlogged):
        # A hook names no call. Each one that ran is logged, so it stopped the first that is not.
        suspects = unlogged[:1] if "PreToolUse hook" in script.error else []
    if len(suspects) != 1:
        return unlogged
    calls.end(suspects[0], script.error, "refused" if outcome == "refused" else "error")
    return unlogged[: next(place for place, call in enumerate(unlogged) if call is suspects[0])]


def _end_commands(script: CodeModeScript, commands: list[Call], calls: ThreadCalls) -> None:
    outputs = [output for part in script.printed for output in _command_outputs(decoded(part))]
    outputs = _without_logged(outputs, script)
    # Calls that run side by side may print in any order.
    is_in_order = "Promise." not in script.source or len(set(map(output_outcome, outputs))) < 2
    if len(outputs) == len(commands) and is_in_order:
        for call, output in zip(commands, outputs, strict=True):
            calls.add_output(call, output, script.record)
            link_input(script, running_session(output))
    elif script.printed and all(each.tool == "apply_patch" for each in script.attempts if each.action):
        printed = "\n".join(script.printed)
        for call in commands:
            calls.end(call, printed, "unknown" if call.tool == "exec_command" else "ok")


def _without_logged(outputs: list[str], script: CodeModeScript) -> list[str]:
    actions = (attempt.action for attempt in script.attempts if attempt.action and attempt.action.session)
    logged = Counter(command_output(action.result, action.exit_code) for action in actions)
    others = []
    for output in outputs:
        logged[output] -= 1
        if logged[output] < 0:
            others.append(output)
    return others


def _command_outputs(value: Any) -> Iterator[str]:
    """The results of commands that were printed whole."""
    pending = [value]
    while pending:
        value = pending.pop()
        exit_code, session = dig(value, "exit_code"), dig(value, "session_id")
        if isinstance(dig(value, "output"), str) and (isinstance(exit_code, int) or isinstance(session, int)):
            yield command_output(value["output"], exit_code, session)
        elif isinstance(value, list | dict):
            pending += reversed(value.values() if isinstance(value, dict) else value)
