"""What a command prints, where that is predictable. A later command may take its paths from it."""

import posixpath
import re
from collections.abc import Callable

from remit.core.lazy import regex
from remit.effects.effect import FETCHED, UNKNOWN
from remit.effects.paths_and_hosts import fixed_part
from remit.effects.shell.arguments import Invocation
from remit.effects.shell.limits import MOST_CHARACTERS, PastLimitError
from remit.effects.shell.roles import Operands
from remit.effects.shell.state import ShellState
from remit.effects.shell.words import unescape

_PLACEHOLDER = regex(r"%[-\d.]*[sdbq]")
_FIELD = regex(r"\s*\{\s*print \$(\d|NF);?\s*\}\s*")
_RENAMING = regex(r"s([/|#])(?!.*[*+])[^/|#]+\1[\w-][\w.-]*\1g?|s([/|#])\\?\.\w+\$\2(?:\.\w+)?\2")
_LETTERS = regex(r"[\w -]+|\[:(?:upper|lower):\]")
_CASES: dict[tuple[str, ...], Callable[[str], str]] = {
    **dict.fromkeys([("A-Z", "a-z"), ("[:upper:]", "[:lower:]")], str.lower),
    **dict.fromkeys([("a-z", "A-Z"), ("[:lower:]", "[:upper:]")], str.upper),
}
# As in `pip cache dir`. Where that folder lies is unknown, but not what it holds.
_FOLDER_OF_A_CACHE = regex(r"cache dir|store path|--cache|config (?:get )?cache(?:-?dir|Folder)?")
_GIT_FOLDERS = frozenset(["--git-dir", "--git-common-dir", "--absolute-git-dir", "--git-path"])


def files_listed_by(invocation: Invocation, operands: Operands, listed: str) -> str:
    """Takes and gives `Shell.listed`. A search puts a colon after each name."""
    command = invocation.command
    if command.name == "git status" or (command.name == "git diff" and "--name-status" in command.options):
        return "./**"
    if invocation.spec.prints != "selection" or "-o" in command.options:
        return ""
    searches = command.program == "rg" or (command.program == "grep" and invocation.has(frozenset(["-r", "-R"])))
    if searches and operands.words and not invocation.has(frozenset(["-h", "-I", "--no-filename"])):
        return "\n".join(f"{path}:" for path in operands.paths() if "*" in path)
    return "" if operands.words else listed


def printed_by(invocation: Invocation, operands: Operands, state: ShellState, stdin: str, listed: str) -> str:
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
        return _top_level(state)
    if command.name == "git rev-parse" and invocation.has(_GIT_FOLDERS):
        return posixpath.join(_top_level(state), ".git", *words[:1])
    if command.program in ("cut", "awk", "sed", "tr") and (paths := _reshaped(invocation, operands, stdin, listed)):
        return paths
    if prints == "download":
        return FETCHED
    if prints in ("paths", "operands") or (prints == "listing" and all("*" in word for word in words)):
        return "\n".join(operands.paths() if prints == "paths" else words)
    if prints == "listing":
        return "*" if words == ["."] else UNKNOWN
    is_filter = not words or command.program == "tee"
    # A part of a list of globs is still within those globs.
    if is_filter and (prints == "input" or (prints == "selection" and "*" in stdin)):
        return stdin
    return UNKNOWN + "/.cache" * bool(_FOLDER_OF_A_CACHE.fullmatch(" ".join(command.words[1:5])))


def _top_level(state: ShellState) -> str:
    return state.workspace.root if state.workspace.inside(state.folder) is not None else state.folder


def _reshaped(invocation: Invocation, operands: Operands, stdin: str, listed: str) -> str:
    """The paths that a filter cuts out of a listing, or makes by changing names within their folder."""
    command, script = invocation.command, "\n".join(operands.script)
    if command.program == "tr":
        if "*" in stdin and operands.words in (["\\n", " "], ["\\n", "\\0"]):
            return stdin
        if (recase := _CASES.get(tuple(operands.words))) and UNKNOWN not in stdin and "*" not in stdin:
            return recase(stdin)
        renames = len(operands.words) == 2 and all(_LETTERS.fullmatch(word) for word in operands.words)
    elif operands.words:
        return ""
    elif listed:
        field = _FIELD.fullmatch(script)
        chosen = [field[1]] if field else command.options.get("-f")
        is_the_first = chosen == ["1"] and invocation.values(frozenset(["-d", "-F"])) == [":"]
        is_cut_out = is_the_first if listed.endswith(":") else chosen or "-c" in command.options
        return "\n".join(each.removesuffix(":") for each in listed.splitlines()) if is_cut_out else ""
    else:
        renames = bool(_RENAMING.fullmatch(script))
    lines = stdin.splitlines() if renames and UNKNOWN not in stdin else []
    are_globs = all("*" in line and " " not in line for line in lines)
    return "\n".join(posixpath.join(fixed_part(line), "**") for line in lines) if are_globs else ""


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
