"""The changes in a Git repository since a commit, committed or not.

An agent can write the repository's settings and its index, so Git is kept from running any program that they name, and
files that they would hide are compared by their content.
"""

import hashlib
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from remit.core.errors import InputError
from remit.core.files.text import decode_output

_LARGEST_READ = 8 * 2**20
_SETTINGS = {
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "core.trustctime": "true",
    "core.checkStat": "default",
    "diff.autoRefreshIndex": "true",
}
_SUBMODULE = "160000"
_LINK = "120000"
_LFS_POINTER = b"version https://git-lfs."


class Repository:
    """The repository that contains a folder, with its submodules. Ignored files are left out."""

    def __init__(self, base: str, folder: Path | None = None) -> None:
        self.base = base
        self._settings = dict(_SETTINGS)
        self.root = folder or Path.cwd()
        if folder is None:
            self.root = Path(self._text("rev-parse", "--show-toplevel"))
        filters = [name for name in self._fields("config", "--list", "--name-only", "-z") if name.startswith("filter.")]
        if odd := next((name for name in filters if "=" in name), None):
            raise InputError(f"`--diff` cannot turn off the Git setting `{odd}`", help="remove or rename that filter")
        self._settings |= dict.fromkeys(filters, "")
        self._commit = self._starting_point()
        fields = self._fields(
            "diff", "--name-status", "-z", "--no-renames", "--ignore-submodules=dirty", self._commit, "--"
        )
        self.changes = dict(zip(fields[1::2], fields[::2], strict=False))
        """Git's letter for each path: `A` for added, `D` for deleted, `?` for untracked, and so on."""
        untracked = self._fields("ls-files", "--others", "--exclude-standard", "-z")
        self.changes |= {path.rstrip("/"): "?" for path in untracked}
        self.maybe_filtered: set[str] = set()
        """The changed paths that a filter might turn back into what the base has."""
        self._submodules: dict[str, tuple[Repository, str]] = {}
        """For a change in a submodule: the submodule, and the path within it."""
        tree = (entry.split("\t", 1) for entry in self._fields("ls-tree", "-r", "-z", self._commit))
        self._before = {path: (about.split()[0], about.split()[2]) for about, path in tree}
        """The mode and the object of each path in the base."""
        index = [entry.split("\t", 1) for entry in self._fields("ls-files", "--stage", "-v", "-z")]
        self._compare_hidden(path for about, path in index if about[0] == "S" or about[0].islower())
        self._compare_filtered({name.removeprefix("filter.").rpartition(".")[0] for name in filters})
        for path in (path for about, path in index if about.split()[1] == _SUBMODULE):
            self._add_submodule(path)

    def texts(self, path: str) -> tuple[str, str] | None:
        """A changed file's old and new text, or `None` if it is very large. A link counts as empty."""
        if path in self._submodules:
            submodule, inner = self._submodules[path]
            return submodule.texts(inner)
        file = self.root / path
        is_a_file = self._is_a_file(path)
        if is_a_file and file.stat().st_size > _LARGEST_READ:
            return None
        mode, name = self._before.get(path, (_SUBMODULE, ""))
        before = b"" if mode in (_SUBMODULE, _LINK) else self._git("cat-file", "blob", name)
        return before.decode(errors="replace"), file.read_bytes().decode(errors="replace") if is_a_file else ""

    def _starting_point(self) -> str:
        """The merge base, since later commits on the base are not the agent's work."""
        base = self._find(self.base)
        if not base:
            raise InputError(f"this repository has no commit `{self.base}`", help="in a shallow clone, fetch it first")
        if shared := self._text("merge-base", base, "HEAD", may_fail=True):
            return shared
        is_shallow = self._text("rev-parse", "--is-shallow-repository") == "true"
        # A shallow commit still names its parents, and a pull request's merge commit has the base among them.
        if is_shallow and f"\nparent {base}\n" not in self._text("cat-file", "commit", "HEAD").partition("\n\n")[0]:
            raise InputError(
                f"this clone is too shallow to find the merge base with `{self.base}`",
                help="run `git fetch --unshallow`, or check out with `fetch-depth: 0`",
            )
        return base

    def _find(self, revision: str) -> str:
        return self._text("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}", may_fail=True)

    def _compare_hidden(self, paths: Iterable[str]) -> None:
        """Git does not look at a file that is marked `assume-unchanged` or `skip-worktree`."""
        is_sparse = self._text("config", "--bool", "core.sparseCheckout", may_fail=True) == "true"
        for path in (path for path in paths if path in self._before and path not in self.changes):
            if os.path.lexists(self.root / path):
                self.changes |= {path: "M"} if self._differs(path) else {}
            elif not is_sparse:
                self.changes[path] = "D"

    def _compare_filtered(self, drivers: set[str]) -> None:
        """Without its filter, a file differs from what is stored even when nobody changed it."""
        paths = "\0".join(self._before) if drivers else ""
        fields = self._fields("check-attr", "--stdin", "-z", "filter", given=paths) if paths else []
        filtered = {path: driver for path, driver in zip(fields[::3], fields[2::3], strict=True) if driver in drivers}
        declared = self._declared_filters() if filtered else set()
        for path, driver in filtered.items():
            # The index is trusted only under a filter that the base asks for. Another may be there to hide a change.
            if path not in self.changes and driver not in declared and self._is_a_file(path) and self._differs(path):
                self.changes[path] = "M"
            if self.changes.get(path) != "M" or not self._is_a_file(path):
                continue
            stored = self._git("cat-file", "blob", self._before[path][1])
            if not stored.startswith(_LFS_POINTER):
                self.maybe_filtered.add(path)
            elif f"oid sha256:{_sha256(self.root / path)}".encode() in stored:
                del self.changes[path]

    def _declared_filters(self) -> set[str]:
        names = (name for path, (_, name) in self._before.items() if Path(path).name == ".gitattributes")
        words = (word for name in names for word in self._text("cat-file", "blob", name).split())
        return {word.removeprefix("filter=") for word in words if word.startswith("filter=")}

    def _is_a_file(self, path: str) -> bool:
        return (self.root / path).is_file() and not (self.root / path).is_symlink()

    def _differs(self, path: str) -> bool:
        mode, name = self._before[path]
        if mode == _LINK and (self.root / path).is_symlink():
            return (self.root / path).readlink() != Path(self._text("cat-file", "blob", name))
        return mode != _SUBMODULE and not (self._is_a_file(path) and self._text("hash-object", "--", path) == name)

    def _add_submodule(self, path: str) -> None:
        """Lists a submodule's changed files. If it is new or lacks the base's commit, it also counts as a change."""
        folder = self.root / path
        if folder.is_symlink() or not (folder / ".git").exists():
            return
        mode, commit = self._before.get(path, ("", ""))
        has_base = mode == _SUBMODULE and self._text("-C", path, "merge-base", commit, "HEAD", may_fail=True) == commit
        submodule = Repository(commit if has_base else "HEAD", folder)
        if has_base and submodule.changes:
            self.changes.pop(path, None)
        for inner, letter in submodule.changes.items():
            self.changes[f"{path}/{inner}"] = letter
            self._submodules[f"{path}/{inner}"] = submodule, inner
        self.maybe_filtered |= {f"{path}/{inner}" for inner in submodule.maybe_filtered}

    def _text(self, *arguments: str, may_fail: bool = False) -> str:
        return os.fsdecode(self._git(*arguments, may_fail=may_fail)).rstrip("\n")

    def _fields(self, *arguments: str, given: str = "") -> list[str]:
        return os.fsdecode(self._git(*arguments, given=given)).split("\0")[:-1]

    def _git(self, *arguments: str, given: str = "", may_fail: bool = False) -> bytes:
        settings = [word for name, value in self._settings.items() for word in ("-c", f"{name}={value}")]
        try:
            done = subprocess.run(
                ["git", "--no-optional-locks", "--no-replace-objects", *settings, *arguments],
                cwd=self.root,
                env=os.environ | {"GIT_ALLOW_PROTOCOL": ""},  # So that a partial clone fetches nothing.
                input=os.fsencode(given),
                capture_output=True,
            )
        except OSError as error:
            raise InputError(f"`--diff` cannot run Git: {error.strerror}") from None
        if done.returncode and not may_fail:
            reason = decode_output(done.stderr).strip().removeprefix("fatal: ").partition("\n")[0]
            raise InputError(f"`--diff` cannot read the repository: {reason}", help="run Remit inside it")
        return b"" if done.returncode else done.stdout


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
