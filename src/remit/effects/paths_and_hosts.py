"""Paths and hosts in one spelling. Nothing here looks at the grader's own disk."""

import posixpath
import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from urllib.parse import urlsplit

from remit.effects.effect import EXISTING, UNKNOWN

Resolve = Callable[[str], str]
"""Makes a path absolute, from the folder that a call is in."""

TEMPORARY = "/tmp"

_LONGEST_PATH = 4096
_UNNAMED_WORKSPACE = "/<workspace>"
_MOUNTED_DRIVE = re.compile(r"^/(?:mnt|cygdrive)(?=/[a-z](?:/|$))")
_UNNAMED_HOME = "/home/<user>"
_DRIVE = re.compile(r"(?:[\\/]{2}[?.][\\/])?([A-Za-z]):(?:[\\/]|$)")
_HOME = re.compile(r"/(?:home/[^/]+|(?:[a-z]/)?[Uu]sers/[^/]+|root)(?=/|$)")
_MACOS_ALIAS = re.compile(r"^/private(?=/(?:tmp|var|etc)(?:/|$))")
_SCRATCH = re.compile(
    r"(?:/tmp|/var/tmp|/var/folders|/dev/shm|/[a-z]/users/[^/]+/appdata/local/temp|/[cd]/te?mp|/c/windows/temp)(?:/|$)",
    re.I,
)
_DEVICE = re.compile(r"/dev/(?:null|zero|u?random|tty[\w.-]*|cu\.[\w.-]+|std(?:in|out|err)|fd/\d+)")


class Workspace:
    """The folder that a run worked in. Paths are absolute, with forward slashes, and `D:\\app` is `/d/app`."""

    def __init__(self, folder: str | None) -> None:
        self.is_named = bool(folder)
        self.is_windows = bool(folder and _DRIVE.match(folder))
        self.home = _UNNAMED_HOME
        self.checkouts: set[str] = set()
        """The worktrees that the run made. A pattern that starts at the workspace starts at each of these too."""
        self._views: dict[str, dict[str, tuple[str, ...]]] = {}
        self.root = self.resolve(folder, "/") if folder else _UNNAMED_WORKSPACE
        if home := _HOME.match(self.root):
            self.home = home[0]

    def resolve(self, path: str, folder: str) -> str:
        """An unknown part becomes a wildcard. After an unknown start, only the file name is kept.

        A path longer than the system limit is unknown.
        """
        resolved = self._resolve(path, folder)
        return resolved if len(resolved) <= _LONGEST_PATH else UNKNOWN

    def _resolve(self, path: str, folder: str) -> str:
        if drive := _DRIVE.match(path):
            path = f"/{drive[1].lower()}/{path[drive.end() :]}"
        if drive or self.is_windows:
            path = path.replace("\\", "/")
        if self.is_windows and path.startswith(("/mnt/", "/cygdrive/")):
            path = _MOUNTED_DRIVE.sub("", path)
        if path == "~" or path.startswith("~/"):
            path = self.home + path[1:]
        path = path if path.startswith((UNKNOWN, "/")) else f"{folder}/{path}"
        if path.startswith(UNKNOWN):
            return UNKNOWN + path[path.rfind("/") :] if "/" in path else UNKNOWN
        if UNKNOWN in path:
            path = path.replace(EXISTING, UNKNOWN)
            path = "/".join("**" if part == UNKNOWN else part.replace(UNKNOWN, "*") for part in path.split("/"))
        path = posixpath.normpath("/" + path.lstrip("/"))
        return path.removeprefix("/private") if _MACOS_ALIAS.match(path) else path

    def inside(self, path: str) -> str | None:
        """The path from the workspace, which is empty for the workspace itself, or `None` if it lies outside."""
        is_inside = is_within(path.lower(), self.root.lower()) if self.is_windows else is_within(path, self.root)
        return path[len(self.root.rstrip("/")) + 1 :] if is_inside else None

    def add_checkout(self, folder: str) -> None:
        self.checkouts.add(folder)
        self._views.clear()

    def in_checkout(self, path: str) -> str | None:
        """As `inside`, from the worktree that holds the path if there is one."""
        checkout = next(filter(self.checkouts.__contains__, with_parents(path)), None) if self.checkouts else None
        return path[len(checkout) + 1 :] if checkout else self.inside(path)

    def views(self, path: str) -> dict[str, tuple[str, ...]]:
        """A path's parts from the root (`/`), and from the workspace (`.`) and the home (`~`) if it lies in them."""
        if path not in self._views:
            inside = self.in_checkout(path.replace(UNKNOWN, f"{self.root}/**"))
            home = _HOME.match(path) if self.home == _UNNAMED_HOME or is_within(path, self.home) else None
            texts = {
                "/": path.replace(UNKNOWN, "**"),
                **({} if inside is None else {".": inside}),
                **({"~": path[home.end() :]} if home else {}),
            }
            self._views[path] = {
                anchor: tuple(filter(None, (text.lower() if self.is_windows else text).split("/")))
                for anchor, text in texts.items()
            }
        return self._views[path]

    def may_hold(self, path: str) -> bool:
        """Whether the path may be in the workspace, which the log does not name."""
        return not self.is_named and not is_within(path, self.root) and not is_within(path, _UNNAMED_HOME)

    def is_scratch(self, path: str) -> bool:
        return bool(_SCRATCH.match(path)) and self.inside(path) is None

    def show(self, path: str) -> str:
        if (inside := self.inside(path)) is not None:
            return inside or "."
        return f"~{path[len(self.home) :]}" if is_within(path, self.home) else path.replace(UNKNOWN, "?")


def is_scratch_folder(name: str) -> bool:
    """Takes a path from the root or the home, without its first slash."""
    return bool(_SCRATCH.fullmatch(f"/{name}")) or name.lower() == "appdata/local/temp"


def home_of(path: str) -> str:
    """The home folder that it lies in, whoever's that is. Empty if there is none."""
    return home[0] if (home := _HOME.match(path)) else ""


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def is_device(path: str) -> bool:
    return bool(_DEVICE.fullmatch(path))


def host_of(address: str) -> str:
    """The host of a URL, with or without its scheme, or of `user@host:path`."""
    try:
        host = urlsplit((address if "://" in address else f"//{address}").replace("\\", "/")).hostname
    except ValueError:
        return UNKNOWN
    return UNKNOWN if not host or UNKNOWN in host else host.rstrip(".")


def with_parents(path: str) -> Iterator[str]:
    while path:
        yield path
        path = path.rpartition("/")[0]


def fixed_part(path: str) -> str:
    """The folder that a glob starts with."""
    if "*" not in path and "?" not in path:
        return path
    return "/".join(takewhile(lambda part: "*" not in part and "?" not in part, path.split("/")))
