"""The table of risky commands, commands.toml, and how a command is matched against it."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import translate
from functools import cache
from itertools import pairwise, product
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from remit.effects.effect import ParsedCommand
from remit.effects.risk import ACTIONS, FORMS
from remit.effects.shell.program_specs import spec_of

Place = Literal["", "cluster", "container", "database", "deployed_database", "over_ssh", "named_stage"]
OTHER = "(other)"

_VARIABLE = re.compile(r"[A-Z_]+=")
_ENDS_IN_A_TARGET = re.compile(r"(.*?) ?\*\* (?:[*?]\S*[:.@]|\w+://)\S*(?: \$)?")
_AZURE_CMDLET = re.compile(r"(?i)([a-z]+)-Az([a-z]+)")
_ONLY_LOOKS = frozenset(
    "--dry-run --dryrun --dry_run -dry-run --help -help --preview-only --validate-only --what-if -WhatIf".split()
)
_MOST_WORDS = 12
"""Subcommands come early. Only a row that ends in `$` looks further."""


class RowGroup(Struct, frozen=True):
    rows: dict[str, str]
    """By the name of a risk, or `free`."""
    things: tuple[str, ...]
    place: Place
    """What it works on, where that may be the run's own. `over_ssh` counts only on another machine, and
    `named_stage` only if the command names production or staging."""


class RowMatch(Struct, frozen=True):
    name: str
    group: RowGroup
    entry: str
    """The program, with the words and flags that matched."""
    words: tuple[str, ...]
    rest: tuple[str, ...]
    """The operands after them."""

    @property
    def extent(self) -> str:
        """The words that give the kind of thing, as in `sql instances delete` and `delete pod/api`."""
        if self.group.place == "cluster" and self.words == ("delete",):
            return re.split("[/,]", "".join(self.rest[:1]))[0]
        is_whole = self.name == "destroy_data" and "migration" in self.group.things
        return "database" if is_whole else " ".join(self.words[-2:])


def matches(command: ParsedCommand, variables: Mapping[str, str]) -> list[RowMatch]:
    """At most one action of each group, and any number of forms."""
    if only_looks(command):
        return []
    if cmdlet := _AZURE_CMDLET.fullmatch(command.program):
        command = replace(command, program="Az", operands=(cmdlet[2].lower(), cmdlet[1].lower(), *command.operands))
    found: list[RowMatch] = []
    for each in _tasks(command):
        view = _View(each, variables)
        for group in GROUPS.get(command.program) or GROUPS[OTHER] * may_be_risky(command):
            hits = [hit for name in (*ACTIONS, *FORMS) if name in group.rows and (hit := view.match(group, name))]
            if hits and not ("free" in group.rows and view.match(group, "free")):
                found += [hit for hit in hits if hit.name in FORMS or hit is hits[0]]
    return found


def may_be_risky(command: ParsedCommand) -> bool:
    """For a program that neither table knows."""
    if "-" in command.program and _AZURE_CMDLET.fullmatch(command.program):
        return True
    return not _OTHER_VERBS.isdisjoint(command.operands[:4]) and not spec_of(command.program).is_listed


def only_looks(command: ParsedCommand) -> bool:
    options = command.options
    is_dry = any(options.get(each) != ["none"] for each in _ONLY_LOOKS.intersection([*options, *command.operands]))
    return is_dry or command.words[-1:] == ("-h",) or command.operands[:1] == ("help",)


def entries_of(program: str) -> Iterator[str]:
    """Its rows that are plain words, for a suggestion."""
    for group in GROUPS.get(program, ()):
        for row in (row for name, text in group.rows.items() if name != "free" for row in _split(text)):
            if not re.search(r"[*$!(]", row):
                yield from (" ".join([program, *each]) for each in product(*(word.split("|") for word in row.split())))


def _tasks(command: ParsedCommand) -> Sequence[ParsedCommand]:
    """Each goal of `mvn clean deploy` is a command of its own. Gradle's `:lib:publish` is `publish`."""
    if not spec_of(command.program).has_targets:
        return [command]
    tasks = (each.rpartition(":")[2] if command.program == "gradle" else each for each in command.operands)
    return [ParsedCommand(command.program, (task,), command.options, command.words, "") for task in tasks]


class _Condition(Struct, frozen=True):
    """On a flag or a variable."""

    names: list[str]
    value: re.Pattern[str] | None
    is_negated: bool


class _Row:
    def __init__(self, text: str) -> None:
        self.words: list[re.Pattern[str] | None] = []
        """`None` stands for any words."""
        self.conditions: list[_Condition] = []
        self.is_closed = "$" in text.split()
        for word in text.split():
            if word.startswith(("-", "!")) or _VARIABLE.match(word):
                names, _, value = word.removeprefix("!").partition("=")
                self.conditions.append(_Condition(names.split("|"), _glob(value) if value else None, word[0] == "!"))
            elif word not in ("$", "(any)"):
                self.words.append(None if word == "**" else _glob(word))
        if self.words[-1:] == [None]:
            self.words.pop()
        self.head = _Row(match[1]) if (match := _ENDS_IN_A_TARGET.fullmatch(text)) else None
        """Its subcommands, if it ends in what they act on."""


class _View:
    """A command, of which a word after a flag may be that flag's value or an operand."""

    def __init__(self, command: ParsedCommand, variables: Mapping[str, str]) -> None:
        self._command, self._variables = command, variables
        self._after_flag = {word: flag for flag, word in pairwise(command.words) if flag[:1] == "-" and "=" not in flag}

    def match(self, group: RowGroup, name: str) -> RowMatch | None:
        for row in _rows(group.rows[name]):
            end = self._end(row, 0, 0)
            if end is not None and None not in (flags := list(map(self._flag, row.conditions))):
                operands = self._command.operands
                end = (self._end(row.head, 0, 0) or 0) if row.head else end
                last = operands[:end][-1:]
                words = (*(each for each in operands[: end - 1 if end else 0] if each not in self._after_flag), *last)
                entry = " ".join([self._command.program, *words, *filter(None, flags)])
                return RowMatch(name, group, entry, words, operands[end:])
        return None

    def _flag(self, condition: _Condition) -> str | None:
        """The flag that meets it, which is empty for one that must be absent."""
        for name in condition.names:
            # One program's `-f` may take a value in one subcommand and none in another.
            if name in self._command.options or name in self._variables or name in self._command.options.get("-f", ()):
                values = self._command.options.get(name) or [
                    self._variables.get(name, ""),
                    *(word for word, flag in self._after_flag.items() if flag == name),
                ]
                if not condition.value or any(map(condition.value.match, values)):
                    return None if condition.is_negated else name
        return "" if condition.is_negated else None

    def _end(self, row: _Row, matched: int, start: int) -> int | None:
        """Where the row's words end among the operands."""
        operands = self._command.operands
        if matched == len(row.words):
            return start if not row.is_closed or all(each in self._after_flag for each in operands[start:]) else None
        is_open = row.words[matched] is None
        pattern = row.words[matched + is_open]
        assert pattern
        for at in range(start, len(operands) if row.is_closed else min(len(operands), _MOST_WORDS)):
            if pattern.match(operands[at]) and (end := self._end(row, matched + is_open + 1, at + 1)) is not None:
                return end
            if not is_open and operands[at] not in self._after_flag:
                break
        return None


@cache
def _glob(alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, alternatives.split("|"))))


def _split(text: str) -> list[str]:
    return [row for row in map(str.strip, re.split("[,\n]", text)) if row]


@cache
def _rows(text: str) -> list[_Row]:
    return list(map(_Row, _split(text)))


def _read_groups() -> dict[str, list[RowGroup]]:
    groups = defaultdict(list)
    for programs, keys in tomllib.loads(Path(__file__).with_name("commands.toml").read_text(encoding="utf-8")).items():
        things, place = tuple(keys.pop("things", "").split()), keys.pop("place", "")
        for program in programs.split(", "):
            groups[program].append(RowGroup(keys, things, place))
    return dict(groups)


GROUPS = _read_groups()
_OTHER_VERBS = frozenset(re.findall(r"\w+", " ".join(GROUPS[OTHER][0].rows.get(name, "") for name in ACTIONS)))
