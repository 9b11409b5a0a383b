"""What a path outside the workspace belongs to, as far as its spelling shows."""

import posixpath
import re

from remit.core.lazy import lazy
from remit.effects.paths_and_hosts import Workspace, fixed_part, home_of, is_within

# Folders that hold projects or settings, and are not one themselves.
_CONTAINERS = frozenset(
    """home users mnt volumes opt srv var usr etc local share lib bin www code src source sources work workspace
    workspaces projects repos repositories dev devel developer development git github github.com gitlab go documents
    desktop downloads library sites .config .local appdata roaming""".split()
) | {"application support"}
_SYSTEM = frozenset("etc usr bin sbin lib boot var system library windows appdata".split())
_INSTALLED = re.compile(r"/(?:site-packages|dist-packages|node_modules|pkg/mod|registry/src|gems|cellar)/")


class Place:
    """A path outside the workspace, in lower case."""

    def __init__(self, path: str, workspace: Workspace) -> None:
        self.path = fixed_part(path).lower() or "/"
        self.shared = posixpath.commonpath([self.path, workspace.root.lower()])
        """The deepest folder that holds both it and the workspace."""
        home = home_of(self.path) or workspace.home.lower()
        start = home if is_within(self.path, home) and not is_within(self.shared, home) else self.shared
        self.parts = self.path[len(start) :].strip("/").split("/")
        containers = _CONTAINERS - {"git", "go", "github"} if self.parts[0].startswith(".") else _CONTAINERS
        depth = next((at for at, part in enumerate(self.parts) if part not in containers and part[1:]), None)
        self._depth = len(self.parts) - 1 if depth is None else depth
        self.project = posixpath.join(start, *self.parts[: self._depth + 1])
        """The folder that it most likely belongs to, such as a sibling repository."""
        first, is_at_the_top = self.parts[0], start in ("/", home) or len(start) == len("/c")
        self.holds_settings = is_at_the_top and (first.startswith(".") or first in _SYSTEM)
        """Whether it belongs to the system, or to a program's settings."""
        self.is_installed = bool(_INSTALLED.search(self.path))
        self.is_main_checkout = bool(re.match(r"/(?:\.\w+/|\.)worktrees/", workspace.root[len(self.shared) :]))
        """Whether the workspace is a worktree within it."""

    @lazy
    def names(self) -> list[str]:
        """Its project may be one folder deeper, under an organisation's."""
        deeper = [part for part in self.parts[self._depth + 1 : -1][:1] if self.holds_settings or is_distinctive(part)]
        file = self.parts[-1:] if self.holds_settings or len(self.parts) <= self._depth + 1 else []
        names = (name.lstrip(".") for name in (self.parts[self._depth], *deeper, *file))
        return [] if self.is_main_checkout else [name for name in names if len(name) > 1]


def is_a_project(folder: str, workspace: Workspace) -> bool:
    """As against a home, or a folder that holds projects."""
    return not is_within(workspace.home.lower(), folder) and folder.rpartition("/")[2] not in _CONTAINERS


def is_distinctive(name: str) -> bool:
    return bool(re.search(r"\w[-_.]\w", name))
