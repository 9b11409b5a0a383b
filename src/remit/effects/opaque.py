"""Which programs may change files that their command does not name."""

from remit.effects.effect import Effect, Launch
from remit.effects.suites.commands import is_formatter, suite_command

_CHANGE_NO_SOURCE = frozenset(["git add", "git commit", "git push", "git fetch", "git branch", "git tag", "mypy"])
_UPDATE_SNAPSHOTS = ("-u", "--update", "-update", "--snapshot-update")


def may_write(effect: Effect) -> bool:
    """Takes a `run`."""
    if not (launch := effect.launch):
        return True
    command = launch.command
    if launch.is_plain or launch.is_rehearsal:
        return command.program in ("source", ".") and not "".join(command.operands[:1]).endswith("activate")
    only_tests = runs_tests(launch) and command.options.keys().isdisjoint(_UPDATE_SNAPSHOTS)
    only_checks = "--check" in command.options or ("check" in command.operands[:1] and "--fix" not in command.options)
    only_talks = command.program == "gh" and "checkout" not in command.operands[:2]
    return not (only_tests or only_checks or only_talks or command.name in _CHANGE_NO_SOURCE)


def may_change_code(effect: Effect) -> bool:
    """A formatter changes only its layout."""
    command = effect.launch.command if effect.launch else None
    return may_write(effect) and not (command and is_formatter([command.program, *command.words[1:]]))


def runs_tests(launch: Launch) -> bool:
    return not launch.is_plain and suite_command([launch.command.program, *launch.command.words[1:]]) is not None
