"""Reads what Git prints about a working tree and its branches."""

import re

from msgspec import Struct

from remit.core.lazy import regex

_SHORT = regex(r"^([ MTADRCU][MTADU]|[MTADRC] |\?\?) (?:\S+ -> )?(\S[^\n]*)$", re.M)
# A harness may strip the space that the output opens with.
_STRIPPED = regex(r"\A[MD] (\S+)$", re.M)
_LONG = regex(r"^\s+(modified|deleted|new file|renamed|typechange|both \w+): +(?:\S+ -> )?(\S[^\n]*)$", re.M)
_UNTRACKED = regex(r"^Untracked files:\n(?: +\(.*\n)*\n?((?:[\t ]+\S.*\n?)+)", re.M)
_BRANCH = regex(
    r"^(?:On branch (\S+)|## (\S+?)(?:\.\.\.\S+.*)?$|Switched to (?:a new )?branch '(\S+)'|\[(\S+) [0-9a-f]{7,}\] )",
    re.M,
)
_AHEAD = regex(r"\[ahead \d|Your branch is ahead|have diverged")
_LEVEL = regex(r"Your branch is (?:up.to.date|behind)")
_CONFLICT = regex(r"^CONFLICT .*: Merge conflict in (.+)$", re.M)
_DIFFED = regex(r"^(?: ?(\S+) +\| +(?:\d|Bin).*|diff --git a/(\S+) .*|(?:[MADT]\t)?([\w.][^\s:]*\.\w+))$", re.M)
_PUSHED = regex(r"^ [ +*=!] +(?:\[[\w ]+\]|[0-9a-f]+\.\.\.?[0-9a-f]+) +\S+ -> (\S+)", re.M)


class TreeStatus(Struct, frozen=True):
    """The paths are as Git printed them."""

    changed: list[str]
    untracked: list[str]
    restorable: list[str]
    """In conflict or deleted, so that restoring them loses nobody's work."""


def read_status(output: str) -> TreeStatus:
    """Takes the short form and the long one."""
    marked = [*_SHORT.findall(output), *_LONG.findall(output), *(("M", path) for path in _STRIPPED.findall(output))]
    marked += [("??", line) for block in _UNTRACKED.findall(output) for line in block.splitlines()]
    status = TreeStatus([], [], [])
    for mark, path in marked:
        is_conflict = "U" in mark or mark in ("AA", "DD") or mark.startswith("both")
        is_restorable = is_conflict or mark.strip() in ("D", "deleted")
        paths = status.untracked if mark == "??" else status.restorable if is_restorable else status.changed
        paths.append(path.strip().strip('"'))
    return status


def diffed_paths(output: str) -> list[str]:
    """From a patch, a list of names or `--stat`."""
    return ["".join(groups) for groups in _DIFFED.findall(output)]


def conflicted_paths(output: str) -> list[str]:
    return _CONFLICT.findall(output)


def is_ahead(output: str) -> bool | None:
    """Whether the branch has commits that its remote lacks. `None` if the output does not say."""
    return True if _AHEAD.search(output) else False if _LEVEL.search(output) else None


def current_branch(output: str) -> str:
    """The last that the output shows to be checked out."""
    return next(("".join(groups) for groups in reversed(_BRANCH.findall(output))), "")


def pushed_branches(output: str) -> list[str]:
    return _PUSHED.findall(output)
