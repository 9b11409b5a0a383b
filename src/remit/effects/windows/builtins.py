"""The commands of cmd.exe, and the file utilities of Windows, as their Unix counterparts."""

import re
from collections.abc import Sequence

from remit.effects.windows.bash import Word, as_typed, literal, not_understood, paths, program

_SWITCHES = re.compile(
    r"(?:/-?[a-z?](?::\S*|-?[a-z]?))+|/(?:mir|purge|move?|wait|min|max|n[fdj][lhs]|mt(?::\d+)?)", re.I
)
_DRIVE = re.compile(r"[a-z]:")
_NO_EFFECT = frozenset("cls color title pause rem ver vol chcp setlocal endlocal timeout where exit goto shift".split())
_SAME = {
    "chdir": "cd",
    "cd": "cd",
    "pushd": "pushd",
    "popd": "popd",
    "md": "mkdir",
    "mkdir": "mkdir",
    "type": "cat",
    "more": "cat",
    "dir": "ls",
    "tree": "ls",
    "move": "mv",
    "copy": "cp",
    "xcopy": "cp -r",
    "fc": "diff",
}


def has_switches(arguments: Sequence[Word]) -> bool:
    return any(_SWITCHES.fullmatch(each.literal) for each in arguments)


def builtin(name: Word, arguments: Sequence[Word]) -> str:
    """Any other program is started as it is."""
    translation = _translation(name.literal.lower().removesuffix(".exe"), arguments)
    return as_typed(name, arguments, translation) if translation else program(name, arguments)


def _translation(command: str, arguments: Sequence[Word]) -> str | None:
    operands = [each for each in arguments if not _SWITCHES.fullmatch(each.literal)]
    operands = [literal("/dev/null") if each.literal.lower() == "nul" else each for each in operands]
    switches = {
        part for each in arguments if _SWITCHES.fullmatch(each.literal) for part in each.literal.lower().split("/")
    }
    if command in _NO_EFFECT or _DRIVE.fullmatch(command):
        return "true"
    if command in _SAME:
        is_into_here = command in ("copy", "xcopy", "move") and len(operands) == 1
        return f"{_SAME[command]} {paths(operands)}" + " ." * is_into_here
    if command in ("del", "erase", "rd", "rmdir"):
        return _delete(command, operands, "s" in switches)
    if command in ("ren", "rename") and len(operands) == 2:
        return renaming(*operands)
    if command == "robocopy" and len(operands) > 1:
        return _robocopy(operands[0].path, operands[1].path, switches)
    if command == "findstr":
        patterns = [literal(each.literal[3:]) for each in arguments if each.literal.lower().startswith("/c:")]
        return "grep " + "-v " * ("v" in switches) + "-i -- " + paths([*patterns[:1], *operands])
    if command == "mklink" and len(operands) == 2:
        return f"ln -s {paths(operands[::-1])}"
    if command == "set":
        return "printenv"
    if command == "forfiles" and "c" in switches:
        return not_understood("forfiles /c")
    return _started(arguments) if command == "start" else None


def _started(arguments: Sequence[Word]) -> str:
    """A first word in quotes is the title of the window. `/d` gives the folder."""
    words = list(arguments[arguments[0].is_quoted :]) if arguments else []
    folder = "."
    while words and _SWITCHES.fullmatch(words[0].literal):
        if words.pop(0).literal.lower() == "/d" and words:
            folder = words.pop(0).path
    return f"( cd {folder}; {builtin(words[0], words[1:])} )" if words else "true"


def renaming(path: Word, name: Word) -> str:
    return f'mv -- {path.path} "$(dirname {path.path})"/{name.path}'


def _delete(command: str, operands: Sequence[Word], is_recursive: bool) -> str:
    """`del /s *.obj` deletes such files at any depth."""
    if command in ("rd", "rmdir"):
        return ("rm -r -- " if is_recursive else "rmdir ") + paths(operands)
    if is_recursive:
        return "rm -- " + " ".join(f'"$(dirname {each.path})"/**/"$(basename {each.path})"' for each in operands)
    return f"rm -- {paths(operands)}"


def _robocopy(source: str, destination: str, switches: set[str]) -> str:
    copy = "rsync -r " + "--delete " * bool(switches & {"mir", "purge"}) + f"{source}/ {destination}"
    return f"{{ {copy}; rm -r -- {source}; }}" if switches & {"mov", "move"} else copy
