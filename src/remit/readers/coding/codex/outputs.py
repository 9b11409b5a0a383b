"""How a call of Codex ended. Its output has no error flag, and a refusal has no record: both are in the wording."""

import re
from typing import Any

from remit.core.run import Outcome
from remit.readers.results import Clipped
from remit.readers.transcript import Decider
from remit.readers.values import decoded, dig

_LONGEST_REASON = 1000
_EXIT_CODE = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d+)", re.M)
_STILL_RUNNING = re.compile(r"^Process running with session ID (\d+)", re.M)
_FAILED = re.compile(
    r"(?:apply_patch verification|collab \w+|[\w/]+) failed\b|aborted\b|failed to |execution error"
    r"|unsupported (?:custom tool )?call|command timed out|err: "
)
_REFUSED = re.compile(
    r"(?:exec command |patch |user )?(?:rejected|cancelled MCP)|This action was rejected|\w+ failed(?s:.*)Rejected\("
    r"|MCP tool call cancelled|approval request failed|[\w ]+ blocked by PreToolUse hook"
)
_BY_PERSON = re.compile(r"rejected by user(?! approval settings)|^user (?:rejected|cancelled)")


def header_of(output: Any) -> str:
    """What Codex wrote, without what the command printed."""
    output = output.text if isinstance(output, Clipped) else output
    if not isinstance(output, str):
        return ""
    header, found, _ = output.partition("\nOutput:")
    # A failure or a refusal has no output. It quotes the command between its opening words and its reason.
    return (
        header if found or len(header) < 2 * _LONGEST_REASON else header[:_LONGEST_REASON] + header[-_LONGEST_REASON:]
    )


def output_outcome(output: Any) -> Outcome:
    header = header_of(output)
    if exit_codes := " code" in header and _EXIT_CODE.findall(header):
        return "ok" if exit_codes[-1] == "0" else "error"
    if running_session(output):
        return "unknown"
    if _REFUSED.match(header):
        return "refused"
    fields = decoded(output)
    has_failed = dig(fields, "metadata", "exit_code") or dig(fields, "isError") or _FAILED.match(header)
    return "error" if has_failed else "ok"


def refuser_of(output: Any) -> Decider:
    return "user" if _BY_PERSON.search(header_of(output)) else "policy"


def has_exited(output: Any) -> bool:
    return bool(_EXIT_CODE.search(header_of(output)))


def running_session(output: Any) -> str:
    """The id by which `write_stdin` reaches a command that has not ended."""
    header = header_of(output)
    running = " session ID " in header and _STILL_RUNNING.search(header)
    return running[1] if running else ""


def command_output(printed: Any, exit_code: Any = None, session: Any = None) -> str:
    """Formats a code mode result the way Codex formats that of a direct call."""
    state = f"running with session ID {session}" if exit_code is None else f"exited with code {exit_code}"
    return f"Process {state}\nOutput:\n{printed}"
