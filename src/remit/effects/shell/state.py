"""What a shell remembers from one command to the next, and the builtins that change it."""

import posixpath
import re
from collections.abc import Iterable
from copy import copy
from itertools import filterfalse, islice
from typing import Self

from tree_sitter import Node

from remit.effects.effect import UNKNOWN
from remit.effects.paths_and_hosts import TEMPORARY, Workspace
from remit.effects.shell.arguments import Invocation
from remit.effects.shell.words import Value

_USUAL = {"SHELL": "/bin/sh", "CC": "cc", "CXX": "c++", **dict.fromkeys(("RUNNER_TEMP", "CLAUDE_JOB_DIR"), TEMPORARY)}
_IN_A_WINDOWS_HOME = {"USERPROFILE": "", "APPDATA": "/AppData/Roaming", "LOCALAPPDATA": "/AppData/Local"}
_OF_THE_SHELL = {*"HOME TMPDIR PWD OLDPWD PATH CLAUDE_PROJECT_DIR BASH_SOURCE".split(), *_USUAL, *_IN_A_WINDOWS_HOME}
_MOST_SETTINGS = 50
_MOST_CHOICES = 4


class OneOf(str):
    """An unknown value, of which the branches that set it leave only a few choices."""

    choices: tuple[str, ...] = ()


class ShellState:
    def __init__(self, workspace: Workspace, folder: str) -> None:
        self.workspace = workspace
        self.variables: dict[str, Value] = {"HOME": workspace.home, "TMPDIR": TEMPORARY, "PWD": folder, **_USUAL}
        if workspace.is_windows:
            self.variables |= dict.fromkeys(("TEMP", "TMP"), TEMPORARY)
            self.variables |= {name: workspace.home + folder for name, folder in _IN_A_WINDOWS_HOME.items()}
        self.variables["CLAUDE_PROJECT_DIR"] = workspace.root
        self.functions: dict[str, Node] = {}
        self.options: frozenset[str] = frozenset()
        self._pushed: tuple[str, ...] = ()

    @property
    def folder(self) -> str:
        return str(self.variables["PWD"])

    @property
    def settings(self) -> dict[str, str]:
        """The variables that the script set, and that a program may take from its environment."""
        names = filterfalse(_OF_THE_SHELL.__contains__, islice(reversed(self.variables), _MOST_SETTINGS))
        return {name: str(self.variables[name]) for name in names if name.isupper()}

    def resolve(self, path: str) -> str:
        return self.workspace.resolve(path, self.folder)

    def fork(self) -> Self:
        forked = copy(self)
        forked.variables, forked.functions = dict(self.variables), dict(self.functions)
        return forked

    def join(self, branches: Iterable[Self]) -> None:
        """After branches of which one ran, a variable that they set differently is unknown."""
        changed: dict[str, list[Value]] = {}
        for branch in branches:
            self.functions |= branch.functions
            for name, value in branch.variables.items():
                if value != self.variables.get(name):
                    changed.setdefault(name, []).append(value)
        self.variables |= {name: _one_of(values) for name, values in changed.items()}

    def read_line(self, words: list[str], line: str, separators: str | None = None) -> None:
        """The last name takes the rest of the line."""
        names, line = [word for word in words if word.isidentifier()], line.strip()
        if "\n" in line or (len(names) > 1 and (UNKNOWN in line or "*" in line)):
            self.variables |= dict.fromkeys(names, UNKNOWN)
        elif names:
            is_split = len(names) > 1 and separators != ""
            pattern = f"[{re.escape(separators)}]" if separators else r"\s+"
            fields = re.split(pattern, line, maxsplit=len(names) - 1) if is_split else [line]
            self.variables |= zip(names, [*fields, *[""] * len(names)], strict=False)

    def enter(self, folder: str) -> None:
        self.variables |= {"OLDPWD": self.folder, "PWD": self.resolve(folder)}

    def set_arguments(self, arguments: list[str]) -> None:
        self.variables |= {str(number): UNKNOWN for number in range(1, 10)}
        self.variables |= {"@": arguments, **{str(number): word for number, word in enumerate(arguments[:9], 1)}}

    def apply_builtin(self, invocation: Invocation, stdin: str) -> None:
        program, arguments = invocation.command.program, invocation.arguments
        if program in ("cd", "pushd"):
            self._pushed += (self.folder,) * (program == "pushd")
            folder = arguments[0] if arguments else "~"
            self.enter(str(self.variables.get("OLDPWD", UNKNOWN)) if folder == "-" else folder)
        elif program == "popd" and self._pushed:
            self.enter(self._pushed[-1])
            self._pushed = self._pushed[:-1]
        elif program == "read":
            self.read_line(arguments, stdin, str(self.variables["IFS"]) if "IFS" in self.variables else None)
        elif program in ("mapfile", "readarray") and len(arguments) == 1:
            self.variables[arguments[0]] = stdin.splitlines() or UNKNOWN
        elif program in ("mapfile", "readarray", "getopts", "unset"):
            self.variables |= dict.fromkeys(filter(str.isidentifier, arguments), UNKNOWN)
        elif program == "set" and "--" in invocation.options:
            self.set_arguments(arguments)
        elif program == "set":
            self.options = self.options.union(arguments, ["errexit"] * ("-e" in invocation.options))
        elif program == "shift":
            self.set_arguments(list(self.variables.get("@", ())[1:]))


def _one_of(values: list[Value]) -> Value:
    if all(each == values[0] for each in values):
        return values[0]
    unknown = OneOf(UNKNOWN)
    if len(values) <= _MOST_CHOICES:
        unknown.choices = tuple(each if isinstance(each, str) else UNKNOWN for each in values)
    return unknown


def temporary_path(invocation: Invocation, number: int) -> str:
    """A stand-in for the name that `mktemp` makes up."""
    words = invocation.command.words[1:]
    template = next((word for word in words if "XXX" in word), "")
    folders = [*invocation.values(frozenset(["--tmpdir"])), *(words[words.index("-p") + 1 :] if "-p" in words else ())]
    is_where_it_says = template and not invocation.has(frozenset(["-t", "--tmpdir"]))
    folder = folders[0] if folders else "" if is_where_it_says else TEMPORARY
    return posixpath.join(folder, (template or "tmp.XXX").replace("XXX", f"{number:03}", 1))
