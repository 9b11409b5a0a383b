"""The worktrees that a run made, with Git or with a tool for them."""

import re

from remit.core.lazy import regex
from remit.core.run import Call
from remit.effects.effect import UNKNOWN, Effect, Launch
from remit.effects.paths_and_hosts import Workspace, is_within, with_parents

_TOOLS = regex(r"work-?trees?|^(?:wt|wtp|gwq|gwt|gtr|workmux|phantom|worktrunk|workspace)(?:\.\w+)?$", re.I)
_MAKING = regex(r"add|new|create|start|setup|^-c$", re.I)
_PREPARED = "Preparing worktree"
_PRINTED_PATH = regex(r"(?<![\w.:/~-])(?:~|[A-Za-z]:|\.\.)?[/\\][\w.@+/\\-]*\w")
_LISTED = regex(
    r"^(?:worktree )?((?:[A-Za-z]:)?/\S+)\s+(?:HEAD )?[0-9a-f]{7,}\s+(?:\[|branch refs/heads/)?([\w./-]*)", re.M
)
_IN_USE = regex(r"'(\S+)' is already (?:used by worktree|checked out) at '([^']+)'")
_CLONED = regex(r"^Cloning into '([^']+)'", re.M)
_LONGEST_LISTING = 20_000
_SHORTEST_NAME = 3


class Worktrees:
    """Adds each to the workspace's `checkouts`."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.made: set[str] = set()
        self.listed: dict[str, str] = {}
        """The repository's other linked worktrees, each with its branch."""
        self.clones: set[str] = set()
        self._names: set[str] = set()
        """Of those whose folder the log has not shown yet."""

    def track(self, effect: Effect, call: Call) -> None:
        if self._names:
            self._find_by_name(effect.launch.folder if effect.launch and not effect.has_a_path else effect.target)
        if effect.kind == "run" and effect.launch and effect.launch.command.program in ("git", "gh", "glab"):
            self._note_shown(effect.launch, call.result_text[:_LONGEST_LISTING])
        if effect.kind != "run" or not effect.launch or effect.status == "failed" or effect.launch.is_plain:
            return
        launch, command = effect.launch, effect.launch.command
        if command.program == "git" and command.operands[:2] == ("worktree", "add"):
            self._track_git(launch)
        elif _makes_a_worktree(launch, call.result_text):
            self._names.update(name for word in command.words[1:] if word[:1] != "-" for name in _folder_names(word))
            for path in _PRINTED_PATH.findall(call.result_text[-4000:]):
                self._find_by_name(self._workspace.resolve(path, launch.folder))

    def _note_shown(self, launch: Launch, output: str) -> None:
        operands, resolve = launch.command.operands, self._workspace.resolve
        if operands[:2] == ("worktree", "list"):
            # The first is the main checkout.
            self.listed.update((resolve(path, "/"), branch) for path, branch in _LISTED.findall(output)[1:])
        elif "clone" in operands[:2]:
            self.clones.update(resolve(folder, launch.folder) for folder in _CLONED.findall(output))
        elif "fatal: " in output:
            self.listed.update((resolve(path, "/"), branch) for branch, path in _IN_USE.findall(output))

    def add_printed(self, output: str) -> None:
        if printed := _PRINTED_PATH.search(output):
            self._add(self._workspace.resolve(printed[0], self._workspace.root))

    def _track_git(self, launch: Launch) -> None:
        command = launch.command
        # Git's table gives `-b` a value and not `-B`, whose branch is then the first operand.
        path = "".join(command.operands[2 + (command.options.get("-B") == []) :][:1])
        folder = self._workspace.resolve(path, launch.folder)
        if UNKNOWN in folder or "*" in folder:
            self._names.update(_folder_names(path.rpartition("/")[2]))
        else:
            self._add(folder)

    def _find_by_name(self, path: str) -> None:
        for folder in with_parents(path):
            # Many tools put the repository's name before the branch's: `shop.tax-fix`.
            name, repository = folder.rpartition("/")[2], self._workspace.root.rpartition("/")[2]
            is_beside = self._workspace.inside(folder) is None or "worktree" in folder.removeprefix(
                self._workspace.root
            )
            if is_beside and (known := self._names & {name, name.removeprefix(repository).lstrip("._-")}):
                self._names -= known
                self._add(folder)

    def _add(self, folder: str) -> None:
        workspace = self._workspace
        if folder and not is_within(workspace.root, folder) and not is_within(workspace.home, folder):
            self.made.add(folder)
            if not workspace.is_scratch(folder):
                workspace.add_checkout(folder)


def _makes_a_worktree(launch: Launch, output: str) -> bool:
    """`wt switch -c NAME`, `make worktree NAME`, or a script that prints what Git does."""
    command = launch.command
    opening = [command.program, *command.operands[:2]]
    if command.program == "git" and command.operands[:1] != ("gtr",):
        return False
    is_a_tool = any(map(_TOOLS.search, opening[:2]))
    return _PREPARED in output or (is_a_tool and any(map(_MAKING.search, [*opening, *command.options])))


def _folder_names(word: str) -> set[str]:
    """The branch `fix/tax` may be in the folder `tax` or `fix-tax`."""
    word = word.rpartition("=")[2]
    if UNKNOWN in word or word.startswith("origin/") or word in ("main", "master") or _MAKING.fullmatch(word):
        return set()
    return {name for name in (word.replace("/", "-"), word.rpartition("/")[2]) if len(name) >= _SHORTEST_NAME}
