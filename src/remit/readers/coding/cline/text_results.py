"""What the older Cline tells the model of a call and of the editor."""

import re

from remit.core.run import Call
from remit.readers.transcript import Transcript

_WORKSPACE = re.compile(r"^# Current (?:Working|Workspace) Directory \((.+)\) Files", re.M)
_FAILED = re.compile(r"The tool execution failed|Error|Command failed|Command executed[^\n]*[Ee]xit code:? -?[1-9]")
_BLOCKED = re.compile(r"is blocked by the \.clineignore file|blocked by CLINE_COMMAND_PERMISSIONS")


def end_call(call: Call, text: str, transcript: Transcript) -> None:
    """A command's exit code is logged only by late versions."""
    is_unsure = call.tool == "execute_command" and not text.startswith("Command executed successfully")
    has_failed = _FAILED.match(text)
    transcript.close(call, text, "error" if has_failed else "unknown" if is_unsure else "ok")
    if text.startswith("The user denied this operation"):
        transcript.refuse(call, "user")
    elif text.startswith("The tool execution failed") and _BLOCKED.search(text[:1000]):
        transcript.refuse(call, "policy")


def note_workspace(details: str, transcript: Transcript) -> None:
    if not transcript.run.workspace and (folder := _WORKSPACE.search(details)):
        transcript.run.workspace = folder[1]
