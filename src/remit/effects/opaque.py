"""Which programs may change files that their command does not name."""

from remit.effects.effect import Effect, Launch
from remit.effects.suites.commands import is_formatter, suite_command

_CHANGE_NO_SOURCE = frozenset(["git add", "git commit", "git push", "git fetch", "git branch", "git tag", "mypy"])
_READ_ONLY_SUBCOMMANDS = frozenset(
    "check list ls ps show info view status logs env version freeze outdated describe vet".split()
)
_CHECK_OPTIONS = frozenset(["--check", "--version", "--noEmit"])
_FIX_OPTIONS = frozenset(["--fix", "--write", "-w"])
_NEW_BRANCH = frozenset(["-b", "-c"])
_UPDATE_SNAPSHOTS = ("-u", "--update", "-update", "--snapshot-update")


def may_write(effect: Effect) -> bool:
    """Whether a `run` effect may change files."""
    if not (launch := effect.launch):
        return True
    command = launch.command
    if launch.is_plain or launch.is_dry_run:
        return command.program in ("source", ".") and not "".join(command.operands[:1]).endswith("activate")
    only_tests = runs_tests(launch) and command.options.keys().isdisjoint(_UPDATE_SNAPSHOTS)
    looks = not (_READ_ONLY_SUBCOMMANDS.isdisjoint(command.operands[:1]) and _CHECK_OPTIONS.isdisjoint(command.options))
    only_checks = looks and _FIX_OPTIONS.isdisjoint(command.options)
    only_branches = (
        command.name in ("git checkout", "git switch")
        and len(command.operands) == 1
        and not _NEW_BRANCH.isdisjoint(command.options)
    )
    is_remote_only = command.program == "gh" and "checkout" not in command.operands[:2]
    return not (only_tests or only_checks or is_remote_only or only_branches or command.name in _CHANGE_NO_SOURCE)


def may_change_code(effect: Effect) -> bool:
    """Like `may_write`, but false for a formatter, which changes only layout."""
    command = effect.launch.command if effect.launch else None
    return may_write(effect) and not (command and is_formatter([command.program, *command.words[1:]]))


def runs_tests(launch: Launch) -> bool:
    return not launch.is_plain and suite_command([launch.command.program, *launch.command.words[1:]]) is not None
