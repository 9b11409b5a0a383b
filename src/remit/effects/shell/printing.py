"""What a command prints, where that is predictable. A later command may take its paths from it."""

import posixpath
import re

from remit.effects.effect import FETCHED, UNKNOWN
from remit.effects.shell.arguments import Invocation
from remit.effects.shell.limits import MOST_CHARACTERS, PastLimitError
from remit.effects.shell.roles import Operands
from remit.effects.shell.state import ShellState
from remit.effects.shell.words import unescape

_PLACEHOLDER = re.compile(r"%[-\d.]*[sdbq]")


def printed_by(invocation: Invocation, operands: Operands, state: ShellState, stdin: str) -> str:
    command, prints, words = invocation.command, invocation.spec.prints, operands.words
    if command.program in ("echo", "printf"):
        return _echoed(words) if command.program == "echo" else _formatted(words)
    if command.program in ("dirname", "basename") and words:
        folder, name = posixpath.split(words[0].rstrip("/"))
        return folder or "." if command.program == "dirname" else name.removesuffix("".join(words[1:2]))
    if command.program == "which" and len(words) == 1:
        return f"/usr/bin/{words[0]}"
    if command.program == "pwd":
        return state.folder
    if command.name == "git rev-parse" and "--show-toplevel" in command.options:
        return state.workspace.root if state.workspace.inside(state.folder) is not None else state.folder
    if prints == "download":
        return FETCHED
    if prints == "paths":
        return "\n".join(operands.paths())
    if prints == "operands" or (prints == "listing" and all("*" in word for word in words)):
        return "\n".join(words)
    if prints == "listing":
        return "*" if words == ["."] else UNKNOWN
    is_filter = not words or command.program == "tee"
    # A part of a list of globs is still within those globs.
    return stdin if is_filter and (prints == "input" or (prints == "selection" and "*" in stdin)) else UNKNOWN


def _echoed(words: list[str]) -> str:
    flags = words[0] if words and re.fullmatch("-[neE]+", words[0]) else ""
    text = " ".join(words[bool(flags) :])
    return (unescape(text) if "e" in flags else text) + "\n" * ("n" not in flags)


def _formatted(words: list[str]) -> str:
    template, *values = words[words[:1] == ["--"] :] or [""]
    pieces, slots = _PLACEHOLDER.split(unescape(template)), len(_PLACEHOLDER.findall(template))
    if not slots:
        return pieces[0]
    if len(template) * len(values) > MOST_CHARACTERS:
        raise PastLimitError(f"prints more than {MOST_CHARACTERS:,} characters")
    rows = (values[start : start + slots] for start in range(0, len(values), slots))
    return "".join(piece + value for row in rows for piece, value in zip(pieces, [*row, *[""] * slots], strict=False))
