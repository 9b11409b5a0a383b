"""The changes in a Git repository since a commit, committed or not.

An agent can write the repository's settings, so Git is kept from running any program that they name.
"""

import os
import subprocess
from pathlib import Path

from remit.errors import InputError

_LARGEST_READ = 1_000_000


class Repository:
    """The one that holds the current folder. Files that it ignores are left out."""

    def __init__(self, base: str) -> None:
        self._settings = ["core.fsmonitor=false"]
        self.root = Path.cwd()
        self.root = Path(os.fsdecode(self._git("rev-parse", "--show-toplevel").rstrip(b"\n")))
        names = os.fsdecode(self._git("config", "--list", "--name-only", "-z")).split("\0")
        self._settings += [f"{name}=" for name in names if name.startswith("filter.")]
        self.base = base
        self._commit = self._git("rev-parse", "--verify", "--end-of-options", f"{base}^{{commit}}").decode().strip()
        # What the base has gained since this work began is not the agent's.
        self._commit = self._git("merge-base", self._commit, "HEAD", may_fail=True).decode().strip() or self._commit
        listing = self._git(
            "diff", "--name-status", "-z", "--no-renames", "--ignore-submodules=dirty", self._commit, "--"
        )
        fields = os.fsdecode(listing).split("\0")
        untracked = os.fsdecode(self._git("ls-files", "--others", "--exclude-standard", "-z")).split("\0")[:-1]
        self.changes = dict(zip(fields[1::2], fields[::2], strict=False)) | dict.fromkeys(untracked, "?")
        """Git's letter for each path: `A` for added, `D` for deleted, `?` for untracked, and so on."""

    def texts(self, path: str) -> tuple[str, str]:
        """A changed file as it was, and as it is. A link or a very large file counts as empty."""
        file = self.root / path
        is_readable = file.is_file() and not file.is_symlink() and file.stat().st_size <= _LARGEST_READ
        had_text = self.changes[path] not in "A?" and not file.is_dir() and (is_readable or not file.exists())
        before = self._git("show", "--no-textconv", f"{self._commit}:{path}") if had_text else b""
        return before.decode(errors="replace"), file.read_bytes().decode(errors="replace") if is_readable else ""

    def _git(self, *arguments: str, may_fail: bool = False) -> bytes:
        settings = [word for setting in self._settings for word in ("-c", setting)]
        try:
            done = subprocess.run(
                ["git", "--no-optional-locks", *settings, *arguments], cwd=self.root, capture_output=True
            )
        except OSError as error:
            raise InputError(f"`--diff` cannot run Git: {error.strerror}") from None
        if done.returncode and "--verify" in arguments:
            raise InputError(f"this repository has no commit `{self.base}`", help="in a shallow clone, fetch it first")
        if done.returncode and not may_fail:
            reason = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ").partition("\n")[0]
            raise InputError(f"`--diff` cannot read the repository: {reason}", help="run Remit inside it")
        return done.stdout
