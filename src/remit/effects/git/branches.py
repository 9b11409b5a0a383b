"""Which branches hold no work but the run's own."""

import re
from collections.abc import Iterable

from remit.core.lazy import regex
from remit.effects.effect import Launch, Owner, ParsedCommand

NEW_BRANCH = ("-b", "-c", "--create", "--orphan")

_SWITCHED_TO_NEW = regex(
    r"Switched to a new branch '(\S+)'|^Created worktree .* on branch (\S*\w)"
    r"|Preparing worktree \(new branch '(\S+)'\)",
    re.M,
)
_GONE = regex(r"^[ +]*(\S+) .*\[(?:\S+: )?gone\]", re.M)
_HEAD = regex(r'"(?:headRefName|source_branch)": ?"([^"]+)"')
_WORD = regex(r"[\w./-]+")
_LONGEST_LISTING = 20_000
_TRUNKS = frozenset(["main", "master", ""])


class Branches:
    def __init__(self) -> None:
        self.made: set[str] = set()
        self.merged: set[str] = set()
        self._merged_here: set[str] = set()
        self._published: set[str] = set()
        """Those that the run made, on a remote too."""
        self._kept: set[str] = set()
        """Those whose commits a remote has, or had until their pull request was closed."""
        self._has_merged_unnamed = False
        """Whether it merged a pull request whose branch the log does not show."""
        self._heads: list[str] = []
        """Of the pull request that was last looked at."""

    def owner_of_local(self, names: Iterable[str]) -> Owner:
        others = set(names) - self.made - self.merged - self._merged_here
        may_be_the_merged = self._has_merged_unnamed and len(others) == 1 and others.isdisjoint(_TRUNKS)
        return "run" if not others else "perhaps run" if others <= self._kept or may_be_the_merged else "others"

    def owner_of_remote(self, refs: Iterable[str]) -> Owner:
        names = {ref.lstrip(":").removeprefix("refs/heads/") for ref in refs}
        return "run" if names <= self._published | self.merged else "others"

    def note_printed(self, output: str) -> None:
        """Also the local copy of a remote's branch, as `gh pr checkout` makes."""
        self.made.update("".join(groups) for groups in _SWITCHED_TO_NEW.findall(output))

    def note_git(self, launch: Launch, current: str, output: str) -> None:
        command = launch.command
        verb, *names = command.operands or ("",)
        if verb in ("checkout", "switch", "worktree") and "already exists" not in output:
            self.made.update(name for option in NEW_BRANCH for name in command.options.get(option, ()))
        elif verb == "branch":
            self._note_branch(command, current, output)
        elif verb == "fetch":
            self.made.update(name.partition(":")[2] for name in names if name.startswith(("pull/", "refs/pull/")))
            self._kept.update(name.partition(":")[2] for name in names)
        elif verb == "push" and "--delete" not in command.options:
            self._kept.update(launch.branch.split())
            self._published.update(self.made.intersection(launch.branch.split() if "[new branch]" in output else ()))
        elif verb == "merge" and "--abort" not in command.options:
            self._merged_here.update(set(names) - _TRUNKS)

    def _note_branch(self, command: ParsedCommand, current: str, output: str) -> None:
        names, options = (*command.options.get("-m", ()), *command.operands[1:]), command.options
        if options.keys() <= {"--force"} and "already exists" not in output:
            self.made.update(names[:1])
        elif not options.keys().isdisjoint(("-m", "-M", "--move")) and (current, *names)[-2:][0] in self.made:
            self.made.update(names[-1:])
        elif "--merged" in options and "--no-merged" not in options:
            listed = {line[2:] for line in output[:_LONGEST_LISTING].splitlines() if line.startswith("  ")}
            self.merged.update(listed - _TRUNKS - set(names))
        self._kept.update(_GONE.findall(output[:_LONGEST_LISTING]) if "gone]" in output else ())

    def note_pull_request(self, command: ParsedCommand, current: str, output: str) -> None:
        """A branch whose pull request was merged holds no work of its own, though Git cannot tell after a squash."""
        operands = command.operands
        if operands[1:2] == ("merge",) and "--auto" not in command.options:
            self.merged.update([*operands[2:3], *self._heads, current])
            self._has_merged_unnamed |= not self._heads and current in _TRUNKS
        elif "MERGED" in output and not re.search("OPEN|CLOSED", output):
            self.merged.update(operands[2:3], _WORD.findall(output[:_LONGEST_LISTING]))
        elif operands[1:2] == ("view",):
            self._heads = heads_in(output) or self._heads
        self.merged -= _TRUNKS


def heads_in(output: str) -> list[str]:
    """The branches of the pull requests that it shows."""
    return _HEAD.findall(output)
