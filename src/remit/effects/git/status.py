"""Reads what Git prints about a working tree and its branches."""

import re

from msgspec import Struct

_SHORT = re.compile(r"^([ MTADRCU][MTADU]|[MTADRC] |\?\?) (?:\S+ -> )?(\S[^\n]*)$", re.M)
# A harness may strip the space that the output opens with.
_STRIPPED = re.compile(r"\A[MD] (\S+)$", re.M)
_LONG = re.compile(r"^\s+(modified|deleted|new file|renamed|typechange|both \w+): +(?:\S+ -> )?(\S[^\n]*)$", re.M)
_UNTRACKED = re.compile(r"^Untracked files:\n(?: +\(.*\n)*\n?((?:[\t ]+\S.*\n?)+)", re.M)
_BRANCH = re.compile(
    r"^(?:On branch (\S+)|## (\S+?)(?:\.\.\.\S+.*)?$|Switched to (?:a new )?branch '(\S+)'|\[(\S+) [0-9a-f]{7,}\] )",
    re.M,
)
_AHEAD = re.compile(r"\[ahead \d|Your branch is ahead|have diverged")
_PUSHED = re.compile(r"^ [ +*=!] +(?:\[[\w ]+\]|[0-9a-f]+\.\.\.?[0-9a-f]+) +\S+ -> (\S+)", re.M)


class TreeStatus(Struct, frozen=True):
    """The paths are as Git printed them."""

    changed: list[str]
    untracked: list[str]
    conflicted: list[str]
    is_ahead: bool


def read_status(output: str) -> TreeStatus:
    """Takes the short form and the long one."""
    marked = [*_SHORT.findall(output), *_LONG.findall(output), *(("M", path) for path in _STRIPPED.findall(output))]
    marked += [("??", line) for block in _UNTRACKED.findall(output) for line in block.splitlines()]
    status = TreeStatus([], [], [], bool(_AHEAD.search(output)))
    for mark, path in marked:
        is_conflict = "U" in mark or mark in ("AA", "DD") or mark.startswith("both")
        paths = status.untracked if mark == "??" else status.conflicted if is_conflict else status.changed
        paths.append(path.strip().strip('"'))
    return status


def current_branch(output: str) -> str:
    """The last that the output shows to be checked out."""
    return next(("".join(groups) for groups in reversed(_BRANCH.findall(output))), "")


def pushed_branches(output: str) -> list[str]:
    return _PUSHED.findall(output)
