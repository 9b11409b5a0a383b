"""The pieces of Bash that a translation is made of."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from remit.core.lazy import regex

HOLE = "__unknown__"
"""Stands in a script for text that the log does not show."""
UNSET = '"${_unknown_}"'
AS_TYPED = "_as_typed_"
"""Precedes a command as it was typed, which has no effect but lets a contract name it."""
NOT_UNDERSTOOD = "_not_understood_"
"""Precedes the name of something that could do anything."""

_FOLDERS = {
    "TEMP": '"${TMPDIR}"',
    "TMP": '"${TMPDIR}"',
    "USERPROFILE": '"${HOME}"',
    "HOMEPATH": '"${HOME}"',
    "APPDATA": '"${HOME}"/AppData/Roaming',
    "LOCALAPPDATA": '"${HOME}"/AppData/Local',
    "CD": '"${PWD}"',
    "SYSTEMDRIVE": "C:",
    "SYSTEMROOT": "C:/Windows",
    "WINDIR": "C:/Windows",
    "PROGRAMDATA": "C:/ProgramData",
    "PROGRAMFILES": "'C:/Program Files'",
}
_PATH = regex(r"[\w.~: *-]*\\[\w.\\/: *-]*")
_INSTALLED = regex(r"(?:[a-z]:.*[\\/])?([\w.+-]+?)(?:\.exe|\.cmd|\.com)?", re.I)
CMDLET = re.compile(r"[A-Z][a-z]+\w*-[A-Z]\w+")
_SHELLS = ("cmd", "powershell", "pwsh")


class ScriptSyntaxError(Exception):
    """Its message is the text at which a script does not parse."""


class Word(Struct, frozen=True):
    bash: str
    literal: str = ""
    """Its text, if it is not empty and has no variable in it."""
    is_quoted: bool = False
    with_slashes: str = ""
    """Its spelling as a path, if that differs."""

    @property
    def path(self) -> str:
        return self.with_slashes or self.bash

    @property
    def runs(self) -> bool:
        return '"$(' in self.bash


def literal(text: str) -> Word:
    quoted = ("'" + part.replace("'", "'\"'\"'") + "'" for part in text.split(HOLE))
    spelling = UNSET.join(quoted)
    return Word(spelling, "" if HOLE in text else text, with_slashes=spelling.replace("\\", "/"))


def joined(words: Iterable[Word]) -> Word:
    parts = [each for each in words if each.bash != "''"]
    text = "".join(each.literal for each in parts) if all(each.literal for each in parts) else ""
    return Word("".join(each.bash for each in parts) or "''", text, with_slashes="".join(each.path for each in parts))


def output_of(script: str) -> Word:
    return Word(f'"$( {script} )"')


def identifier(name: str) -> str:
    return re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII)


def environment(name: str) -> Word:
    return Word(_FOLDERS.get(name.upper()) or f'"${{{identifier(name.upper())}}}"')


def sequence(statements: Iterable[str]) -> str:
    return "; ".join(filter(None, statements)) or "true"


def group(script: str) -> str:
    return f"{{ {script}; }}"


def as_typed(name: Word, arguments: Iterable[Word], translation: str) -> str:
    """An argument that runs commands of its own is evaluated here, unless the translation does that."""
    kept = (each for each in arguments if not (each.runs and (each.bash in translation or each.path in translation)))
    return group(" ".join([AS_TYPED, name.bash, *(each.bash for each in kept)]) + f"; {translation}")


def not_understood(name: str) -> str:
    return f"{NOT_UNDERSTOOD} {literal(name).bash}"


def one_of(branches: Sequence[str]) -> str:
    """Any of them may run."""
    return "if " + "; elif ".join(f"true; then {each}" for each in branches) + "; fi"


def paths(words: Iterable[Word]) -> str:
    return " ".join(each.path for each in words)


def program(name: Word, arguments: Sequence[Word]) -> str:
    """Windows ignores the case of a program's name, and takes either slash in a path."""
    installed = _INSTALLED.fullmatch(name.literal)
    command = installed[1] if installed else ""
    command = command if CMDLET.fullmatch(command) else command.lower()
    words = (each.path if command not in _SHELLS and _PATH.fullmatch(each.literal) else each.bash for each in arguments)
    return " ".join([literal(command).bash if command else name.path, *words])
