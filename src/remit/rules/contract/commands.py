"""Patterns for commands: a program, its subcommands, and flags that may stand anywhere."""

import shlex
from fnmatch import fnmatchcase
from itertools import pairwise

from remit.effects.effect import UNKNOWN, Effect, ParsedCommand
from remit.effects.paths_and_hosts import Workspace
from remit.effects.shell.arguments import Invocation
from remit.effects.shell.program_specs import spec_of
from remit.rules.contract.syntax import without_any_arguments


class CommandPattern:
    """Raises `ValueError` for an entry with an unclosed quote."""

    def __init__(self, entry: str) -> None:
        plain = without_any_arguments(entry)
        self.is_everything = plain == "*"
        # `npm run deploy:*` is also a glob for `deploy:eu`.
        readings = [Invocation(shlex.split(each)) for each in (plain, *[entry] * entry.endswith(":*"))]
        self._outermost = [invocation.command for invocation in readings]
        self._innermost = list(map(_innermost, readings))
        programs = {each.program for each in self._outermost}
        self.programs = {"*"} if any("*" in each for each in programs) else programs
        """It matches only commands that start one of these."""

    def covers(self, effect: Effect, workspace: Workspace) -> bool:
        """Whether the innermost program matches."""
        spellings = effect.launch.spellings if effect.launch else ()
        return any(_fits(wanted, command, effect, workspace) for wanted in self._innermost for command in spellings)

    def overlaps(self, effect: Effect, workspace: Workspace) -> bool:
        """Whether the program, one of its wrappers, or any task of `make lint deploy` matches."""
        if not (launch := effect.launch):
            return False
        commands = launch.spellings + launch.wrappers
        if launch.command.program == self._outermost[0].program and spec_of(launch.command.name).has_targets:
            command = launch.command
            # Gradle's `:lib:publish` is the task `publish` of one project.
            tasks = {
                *command.operands,
                *(each.rpartition(":")[2] for each in command.operands if command.program == "gradle"),
            }
            commands += [ParsedCommand(command.program, (task,), command.options, (), "") for task in tasks]
        return any(_fits(wanted, command, effect, workspace) for wanted in self._outermost for command in commands)


def _innermost(invocation: Invocation) -> ParsedCommand:
    while invocation.inner:
        invocation = Invocation(invocation.inner)
    return invocation.command


def _fits(wanted: ParsedCommand, command: ParsedCommand, effect: Effect, workspace: Workspace) -> bool:
    if wanted.program != command.program and not (
        "*" in wanted.program and fnmatchcase(command.program, wanted.program)
    ):
        return False
    if not wanted.options.keys() <= command.options.keys():
        return False
    if "/" in wanted.words[0].lstrip("/") and not wanted.words[0].startswith("/") and effect.launch:
        path = workspace.resolve("".join(command.words[:1]), effect.launch.folder)
        if not fnmatchcase(path, workspace.resolve(wanted.words[0], workspace.root)):
            return False
    has_values = all(set(values) <= set(command.options[option]) for option, values in wanted.options.items())
    return has_values and _starts_with(wanted.operands, command)


def _starts_with(wanted: tuple[str, ...], command: ParsedCommand) -> bool:
    """For a program that is not in the table, a word after an option may be that option's value."""
    pairs = () if spec_of(command.program).is_listed else pairwise(command.words)
    doubtful = [word for before, word in pairs if before.startswith("-") and "=" not in before]
    remaining = list(reversed(wanted))
    for operand in command.operands:
        if remaining and UNKNOWN not in operand and (operand == remaining[-1] or fnmatchcase(operand, remaining[-1])):
            remaining.pop()
        elif operand not in doubtful:
            break
    return not remaining
