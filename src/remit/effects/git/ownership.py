"""Whose work a Git command discards, and which branch a push goes to."""

from collections.abc import Sequence

from remit.core.lazy import regex
from remit.core.run import Call
from remit.effects.effect import UNKNOWN, Effect, Launch, Owner, ParsedCommand
from remit.effects.git.branches import NEW_BRANCH, Branches
from remit.effects.git.status import (
    TreeStatus,
    conflicted_paths,
    current_branch,
    diffed_paths,
    is_ahead,
    pushed_branches,
    read_status,
)
from remit.effects.git.working_tree import WorkingTree, least_own
from remit.effects.git.worktrees import Worktrees
from remit.effects.opaque import may_write
from remit.effects.paths_and_hosts import Workspace, is_within, with_parents
from remit.effects.suites.paths import BUILD_FOLDERS

_ANCESTOR = regex(r"(?:HEAD|@)(?:~(\d{0,4})|(\^+))?")
_STASH = regex(r"stash@\{(\d{1,4})\}|(\d{1,4})")
_OF_A_SUBAGENT = regex(r"(?:^worktree-|/\.claude/worktrees/)agent-[0-9a-f]+$")
_REWRITES = regex(r"\b(?:\w*fmt|format|prettier|black|isort|gen|generate|codegen|codemod)\b|-(?:fix|write)\b")
_MANIFESTS = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), "package.json"),
    **dict.fromkeys(("uv", "poetry", "pdm"), "pyproject.toml"),
    "cargo": "Cargo.toml",
    "go": "go.mod",
    "bundle": "Gemfile",
    "composer": "composer.json",
}
_CHANGES_PACKAGES = frozenset("i install add get require rm remove uninstall up update upgrade".split())
_PAST_THE_END = 10_000


class Ownership:
    """Takes a run's effects in order, and sets `Launch.discards` and `Launch.branch`."""

    def __init__(self, workspace: Workspace, worktrees: Worktrees) -> None:
        self._workspace, self._worktrees = workspace, worktrees
        self._trees = {workspace.root: WorkingTree(workspace.root)}
        self.top = ""
        """Of the workspace's repository, if the log shows that it lies higher up."""
        self._branches = Branches()
        self._stashes: list[Owner] = []
        """The latest comes first."""
        self._has_entered = self._has_isolated = False

    def note_user(self) -> None:
        for tree in self._trees.values():
            tree.note_user()

    def enter_worktree(self, call: Call) -> None:
        """The harness's own tool makes one, unless it is given the path of one that exists."""
        if call.outcome == "ok" and not (isinstance(call.arguments, dict) and call.arguments.get("path")):
            self._has_entered = True
            self._worktrees.add_printed(call.result_text)
            self._branches.note_printed(call.result_text)

    def track(self, effect: Effect, call: Call) -> None:
        launch = effect.launch
        if effect.kind == "run" and launch:
            if launch.command.program == "git":
                launch.discards = self._owner_of_loss(launch)
                if launch.discards == "others" and self._is_in_a_scratch_folder(launch):
                    launch.discards = "perhaps run"
                launch.branch = self._destination(launch, call) if launch.command.name == "git push" else ""
                self._note_conflicts(launch, call.result_text)
            if effect.status != "failed" and not launch.is_dry_run:
                self._note_command(effect, launch, call.result_text)
        elif effect.changes_a_file and effect.status != "failed":
            if not (launch and launch.command.name in ("git restore", "git checkout")):
                self._tree_of(effect.target).note_write(effect.target)
            if effect.copied_from:
                self._tree_of(effect.copied_from).note_copy(effect.copied_from)

    def note_delegation(self, call: Call) -> None:
        """Claude Code gives an isolated subagent a worktree and a branch, and names both after it."""
        self._has_isolated |= isinstance(call.arguments, dict) and call.arguments.get("isolation") == "worktree"

    def _is_of_a_subagent(self, name: str) -> bool:
        return self._has_isolated and bool(_OF_A_SUBAGENT.search(name))

    def _is_in_a_scratch_folder(self, launch: Launch) -> bool:
        """As a clone for a review is. What a push destroys is elsewhere."""
        return self._workspace.is_scratch(launch.folder) and launch.command.name != "git push"

    def _tree_of(self, path: str, is_folder: bool = False) -> WorkingTree:
        """A folder that is outside all that are known is taken for the top of another repository."""
        for folder in with_parents(path):
            if folder not in self._trees and folder in self._worktrees.made:
                self._trees[folder] = WorkingTree(folder, is_new=True)
            if folder in self._trees:
                return self._trees[folder]
        return self._trees.setdefault(path, WorkingTree(path)) if is_folder else self._trees[self._workspace.root]

    def _owner_of_loss(self, launch: Launch) -> Owner:
        command = next((each for each in launch.spellings if each.name == "git restore"), launch.command)
        tree, (verb, *names) = self._tree_of(launch.folder, is_folder=True), command.operands or ("",)
        paths = [self._workspace.resolve(name, launch.folder) for name in names]
        if any(UNKNOWN in name for name in names):
            return "others"
        match verb, names:
            case "restore", _ if not command.options.keys().isdisjoint(("--ours", "--theirs")):
                return "run"
            case "restore", [_, *_]:
                # Taking a file from another branch is no sign that it had changes.
                is_a_copy = _source_of(launch.command) not in ("", "HEAD") and all("." in each[1:] for each in names)
                return least_own(
                    [tree.owner_of_changes(path, "perhaps run" if is_a_copy else "others") for path in paths]
                )
            case "checkout" | "switch", _:
                return tree.owner_of_changes(tree.root)
            case "reset", _:
                return least_own([tree.owner_of_changes(tree.root), self._owner_of_commits(tree, names)])
            case "clean", _ if command.options.keys().isdisjoint(("-x", "-X")):
                return least_own(list(map(tree.owner_of_untracked, paths or [launch.folder])))
            case "clean", [_, *_] if all(each.strip("./") in BUILD_FOLDERS for each in names):
                return "perhaps run"
            case "stash", ["drop", *which]:
                return next(iter(self._stashes[_stash_number(which) :]), "others")
            case "branch", [_, *_]:
                return self._branches.owner_of_local(name for name in names if not self._is_of_a_subagent(name))
            case "push", [_, *refs] if refs and "--delete" in command.options:
                return self._branches.owner_of_remote(refs)
            case "worktree", ["remove", *folders] if folders or self._has_entered:
                return least_own(list(map(self._owner_of_worktree, folders, paths[1:])))
        return "others"

    def _owner_of_worktree(self, name: str, path: str) -> Owner:
        """Git also takes the last part of its path."""
        if self._is_of_a_subagent(path) or any(
            each == path or each.endswith(f"/{name}") for each in self._worktrees.made
        ):
            return "run"
        if (tree := self._trees.get(path)) and tree.is_known:
            return least_own([tree.owner_of_changes(path), tree.owner_of_untracked(path)])
        is_done_with = any(path.endswith(branch.rpartition("/")[2]) for branch in self._branches.merged)
        return "perhaps run" if is_done_with or self._workspace.is_scratch(path) else "others"

    def _owner_of_commits(self, tree: WorkingTree, revisions: Sequence[str]) -> Owner:
        """Of those that a reset takes off the branch."""
        revision = revisions[0] if revisions else "HEAD"
        if back := _ANCESTOR.fullmatch(revision):
            steps = len(back[2]) if back[2] else 0 if back[1] is None else int(back[1] or 1)
            if steps <= tree.commits:
                return "run"
        branches = self._branches
        if tree.branch in branches.made | branches.merged | tree.backed_up or tree.root in self._worktrees.made:
            return "run"
        if revision not in ("@{u}", f"origin/{tree.branch}") or tree.is_ahead:
            return "others"
        return "perhaps run" if tree.is_ahead is None else "run"

    def _destination(self, launch: Launch, call: Call) -> str:
        named = [
            each.lstrip("+").rpartition(":")[2].removeprefix("refs/heads/") for each in launch.command.operands[2:]
        ]
        branches = [each for each in named if each != "HEAD"] or pushed_branches(call.result_text)
        return " ".join(branches) or self._tree_of(launch.folder, is_folder=True).branch

    def _note_command(self, effect: Effect, launch: Launch, output: str) -> None:
        command = launch.command
        if not {"checkout", "switch", "worktree"}.isdisjoint(command.operands[:2]):
            self._branches.note_printed(output)
        if "--show-toplevel" in command.options and self._workspace.inside(launch.folder) is not None:
            printed = (self._workspace.resolve(line.strip(), "/") for line in output[:2000].splitlines())
            self.top = next(filter(self._may_be_the_top, printed), self.top)
        elif command.program == "git":
            self._note_git(launch, self._tree_of(launch.folder, is_folder=True), output)
        elif command.program in ("gh", "glab") and command.operands[:1] in (("pr",), ("mr",)):
            self._branches.note_pull_request(command, self._tree_of(launch.folder).branch, output)
        elif may_write(effect):
            self._tree_of(launch.folder).note_program(bool(_REWRITES.search(effect.target[:200])))
            if command.program in _MANIFESTS and command.operands[1:] and command.operands[0] in _CHANGES_PACKAGES:
                manifest = self._workspace.resolve(_MANIFESTS[command.program], launch.folder)
                self._tree_of(manifest).note_write(manifest)

    def _note_git(self, launch: Launch, tree: WorkingTree, output: str) -> None:
        command, options = launch.command, launch.command.options
        verb, *names = command.operands or ("",)
        self._branches.note_git(launch, tree.branch, output)
        made = [name for option in NEW_BRANCH for name in options.get(option, ())]
        match verb, names:
            case "status", _:
                self._note_status(launch, tree, output)
            case "diff", [] | ["HEAD"] if options.keys().isdisjoint(("--cached", "--staged")):
                self._note_diff(launch, tree, output)
            case "checkout" | "switch", _ if len(launch.spellings) == 1:
                if made and not names:
                    tree.backed_up.add(tree.branch)
                tree.branch, tree.commits, tree.is_ahead = "".join((made or names)[:1]), 0, is_ahead(output)
            case "branch", [_] if not options:
                tree.backed_up.add(tree.branch)
            case "commit", _:
                tree.commits += "--amend" not in options
                tree.note_commit(current_branch(output), has_all="--all" in options)
            case "add", _ if names == ["."] or (not names and "--all" in options):
                tree.is_all_staged = launch.folder == tree.root or not names
            case "reset", [_, *_] if "--hard" not in options and self._owner_of_commits(tree, names) != "run":
                tree.forget()
            case "stash", _:
                self._note_stash(launch, tree, output)
            case "merge" | "rebase" | "pull" | "cherry-pick" | "apply" | "revert", _:
                tree.note_program()

    def _note_conflicts(self, launch: Launch, output: str) -> None:
        """The command has failed, and has changed the tree all the same."""
        if "CONFLICT" in output:
            tree = self._tree_of(launch.folder, is_folder=True)
            paths = [self._workspace.resolve(path, tree.root) for path in conflicted_paths(output)]
            tree.note_status(TreeStatus([], [], paths), is_complete=False)
        if "autostash resulted in conflicts" in output and launch.command.name in ("git pull", "git rebase"):
            self._stashes.insert(0, "run")

    def _note_diff(self, launch: Launch, tree: WorkingTree, output: str) -> None:
        if launch.is_redirected and not launch.command.options:
            tree.note_copy(tree.root)
        elif paths := diffed_paths(output):
            tree.note_diff([self._workspace.resolve(path, tree.root) for path in paths], not launch.is_masked)

    def _may_be_the_top(self, folder: str) -> bool:
        """A home that is kept in a repository is no project."""
        return is_within(self._workspace.root, folder) and not is_within(self._workspace.home, folder)

    def _note_status(self, launch: Launch, tree: WorkingTree, output: str) -> None:
        status, options = read_status(output), launch.command.options
        base = tree.root if "--porcelain" in options else launch.folder
        changed, untracked, restorable = (
            [self._workspace.resolve(path, base) for path in paths]
            for paths in (status.changed, status.untracked, status.restorable)
        )
        shows_branch = current_branch(output)
        # A filter may have hidden every change, unless the output holds some or says that there are none.
        is_shown = not launch.is_masked or bool(
            changed or untracked or restorable or shows_branch or not output.strip()
        )
        is_complete = is_shown and len(launch.command.operands) == 1 and "truncated" not in output
        tree.note_status(TreeStatus(changed, untracked, restorable), is_complete)
        tree.is_ahead = bool(is_ahead(output)) if shows_branch else tree.is_ahead
        tree.branch = shows_branch or tree.branch

    def _note_stash(self, launch: Launch, tree: WorkingTree, output: str) -> None:
        """A stash is the run's own unless it holds changes of others that were not put back."""
        verb, which = "".join(launch.command.operands[1:2]), launch.command.operands[2:]
        number = _stash_number(which)
        if verb in ("", "push", "save") and "No local changes" not in output:
            paths = [self._workspace.resolve(each, launch.folder) for each in which if verb == "push"]
            self._stashes.insert(0, "others" if any(map(tree.has_changes_of_others, paths or [tree.root])) else "run")
            if not paths:
                tree.note_stash()
        elif verb in ("apply", "pop"):
            tree.forget()
            is_gone = verb == "pop" and "is kept" not in output and "CONFLICT" not in output
            self._stashes[number : number + 1] = [] if is_gone or number >= len(self._stashes) else ["run"]
        elif verb == "drop":
            del self._stashes[number : number + 1]


def _source_of(command: ParsedCommand) -> str:
    """The revision that files are restored from."""
    if command.name == "git restore":
        return "".join(command.options.get("--source", command.options.get("-s", ())))
    return "".join(command.operands[1 : len(command.operands) - len(command.options.get("--", command.operands))])


def _stash_number(words: Sequence[str]) -> int:
    """One that cannot be read is past the end."""
    found = _STASH.fullmatch(words[0]) if words else None
    return int(found[1] or found[2]) if found else _PAST_THE_END if words else 0
