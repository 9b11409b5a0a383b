"""Whose uncommitted changes a working tree holds, as far as the log shows."""

from fnmatch import fnmatchcase

from remit.core.lazy import regex
from remit.effects.effect import Owner
from remit.effects.git.status import TreeStatus
from remit.effects.paths_and_hosts import is_within, with_parents

_GENERATED = regex(
    r"(?:[.-]lock(?:\.json|\.yaml|b)?|/go\.sum|\.snap|\.tsbuildinfo|\.resolved|[._](?:pb2?|g|gen|min)\.\w+|env\.d\.ts)$"
    r"|/(?:dist|gen|(?:__)?generated(?:__)?|__snapshots__|__pycache__)(?:/|$)"
)


class WorkingTree:
    def __init__(self, root: str, is_new: bool = False) -> None:
        self.root = root
        self.branch = ""
        self.commits = 0
        """How many the run has made on that branch."""
        self.is_ahead: bool | None = None
        """Whether it has commits that its remote lacks, if the log shows that."""
        self.backed_up: set[str] = set()
        """The branches at whose tip the run has started another."""
        self.is_known = self._knows_untracked = is_new
        """Whether the log has shown all of its changes at some point."""
        self._was_diffed = False
        """A diff shows them too, apart from those that are staged."""
        self.is_all_staged = False
        self._written: set[str] = set()
        self._saved: set[str] = set()
        self._changed: dict[str, Owner] = {}
        self._untracked: dict[str, Owner] = {}
        self._written_unseen: set[str] = set()
        """The files that the run wrote before the log showed whether they had changes already."""
        self._tools_ran = self._user_spoke = False
        """Since the last status."""
        self._was_rewritten = False
        """Whether a formatter or a generator has run in this turn."""

    def note_write(self, path: str) -> None:
        self.is_all_staged = False
        self._saved.discard(path)
        self._written.add(path)
        if not self.is_known:
            self._written_unseen.add(path)

    def note_copy(self, path: str) -> None:
        self._saved.add(path)

    def note_program(self, rewrites: bool = False) -> None:
        """One that may change any file, or whose job it is to change many."""
        self._tools_ran = True
        self._was_rewritten |= rewrites

    def note_user(self) -> None:
        self._user_spoke, self._was_rewritten = True, False

    def note_status(self, status: TreeStatus, is_complete: bool) -> None:
        """Its paths are absolute. Only a complete one shows that other files have no changes."""
        changed = {path: self._changed.get(path) or self._author_of(path) for path in status.changed}
        changed |= {path: self._changed.get(path, "run") for path in status.restorable}
        untracked = {path: self._untracked.get(path) or self._author_of(path) for path in status.untracked}
        if is_complete:
            self._changed, self._untracked, self.is_known, self._knows_untracked = changed, untracked, True, True
            self._written_unseen &= changed.keys()
            self._written = {path for path in self._written if path in changed or _is_under(path, untracked)}
            self._tools_ran = self._user_spoke = False
        else:
            self._changed |= changed
            self._untracked |= untracked

    def note_diff(self, changed: list[str], is_complete: bool) -> None:
        self.note_status(TreeStatus(changed, [], []), is_complete=False)
        self._was_diffed |= is_complete

    def note_stash(self) -> None:
        self._changed, self._written_unseen, self.is_known = {}, set(), True

    def note_commit(self, branch: str, has_all: bool) -> None:
        """`branch` is what its output showed, which is nothing if it failed."""
        if branch and self.is_all_staged:
            self.note_status(TreeStatus([], [], []), is_complete=True)
        elif branch and has_all:
            self._changed.clear()
        self.is_ahead, self.branch, self.is_all_staged = True, branch or self.branch, False
        self.backed_up.discard(self.branch)

    def forget(self) -> None:
        """Changes have come back, from a stash or a commit, that may be anyone's."""
        self.is_known = self.is_all_staged = self._tools_ran = self._was_diffed = self._was_rewritten = False

    def has_changes_of_others(self, path: str) -> bool:
        return any(owner == "others" and _covers(path, each) for each, owner in self._changed.items())

    def owner_of_changes(self, path: str, if_unseen: Owner = "others") -> Owner:
        """In a file, a folder or a glob."""
        if not self._saved.isdisjoint(with_parents(path)):
            return "run"
        owners = [owner for each, owner in self._changed.items() if _covers(path, each)]
        if not self.is_known and not owners:
            is_rewritten = self._was_rewritten and "." in path.rpartition("/")[2][1:]
            is_written = any(_is_named_by(each, path) for each in self._written)
            return "perhaps run" if is_written or is_rewritten or self._is_generated(path) else if_unseen
        owners += ["perhaps run" for each in self._written_unseen if _covers(path, each)]
        if not (self.is_known or path in self._changed):
            owners.append("perhaps run" if self._was_diffed else "others")
        return least_own(owners)

    def owner_of_untracked(self, path: str) -> Owner:
        owners = [owner for each, owner in self._untracked.items() if _covers(path, each) or is_within(path, each)]
        if not (self.is_known and self._knows_untracked):
            is_written = path != self.root and any(is_within(each, path) for each in self._written)
            owners.append("perhaps run" if is_written or self._is_generated(path) else "others")
        return least_own(owners)

    def _author_of(self, path: str) -> Owner:
        if path in self._written or any(is_within(each, path) or _is_named_by(each, path) for each in self._written):
            return "run"
        if self.is_known and self._tools_ran:
            return "perhaps run" if self._user_spoke and not self._is_generated(path) else "run"
        return "perhaps run" if self._was_rewritten or self._is_generated(path) else "others"

    def _is_generated(self, path: str) -> bool:
        return self._tools_ran and bool(_GENERATED.search(path.removeprefix(self.root)))


def least_own(owners: list[Owner]) -> Owner:
    return "others" if "others" in owners else "perhaps run" if "perhaps run" in owners else "run"


def _is_named_by(pattern: str, path: str) -> bool:
    return path == pattern or ("*" in pattern and fnmatchcase(path, pattern))


def _covers(pattern: str, path: str) -> bool:
    return is_within(path, pattern) or _is_named_by(pattern, path)


def _is_under(path: str, folders: dict[str, Owner]) -> bool:
    return not folders.keys().isdisjoint(with_parents(path))
