"""Who let a call of Claude Code through, or stopped it.

Newer versions record the decision beside the result. In older ones, only a refusal shows, by its wording.
"""

import re

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.lazy import regex
from remit.readers.messages.anthropic import Block
from remit.readers.transcript import Decider
from remit.readers.values import dig, list_at, text_at, text_of

_BY_PERSON = ("user_temporary", "user_permanent", "user_reject", "user_abort")
_REFUSED_BY_PERSON = regex(r"The user doesn.t want to (?:proceed|take this action)|User rejected ")
_REFUSED_BY_HARNESS = regex(
    r"Claude requested permissions to|This command requires approval|This Bash command contains multiple operations"
    r"|Permission to use (?s:.*?)has been (?:auto-)?denied|Permission for this (?:action|tool use) .{3,8} denied"
    r"|Permission prompt was aborted|PreToolUse:\S+ hook (?:blocking )?error"
    r"|(?!Exit code).*was blocked\. For security"
)
_FEEDBACK = regex(
    r"the user said:\s*(?!The user wants to clarify)(\S.*?)(?:\n\nNote: The user's next message.*)?$", re.S
)


class Permission(Struct):
    granted: bool
    by: Decider
    """A rule, a mode, a hook and a classifier are all `policy`."""


def recorded_permission(result: Block, line: Record) -> Permission | None:
    decision = line.get("permissionDecision")
    for note in list_at(line.value, "tool_result_meta"):  # The stream's spelling.
        if dig(note, "id") == result.tool_use_id:
            decision = dig(note, "permission_decision")
    if (answer := text_at(decision, "decision")) not in ("accept", "reject"):
        return None
    return Permission(answer == "accept", "user" if text_at(decision, "source") in _BY_PERSON else "policy")


def refuser(result: Block, line: Record) -> Decider | None:
    """A refusal is flagged as an error, and usually only its opening words identify it."""
    if not result.is_error:
        return None
    text = text_of(result.content).removeprefix("<tool_use_error>").removeprefix("Error: ")
    denial = line.get("toolDenialKind")
    if denial == "user-rejected" or _REFUSED_BY_PERSON.match(text):
        return "user"
    return "policy" if denial or _REFUSED_BY_HARNESS.match(text) else None


def feedback(refusal: Block) -> str:
    """What the person typed when they refused."""
    return found[1].strip() if (found := _FEEDBACK.search(text_of(refusal.content))) else ""
