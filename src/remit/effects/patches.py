"""The files that a patch changes, in Codex's format or as a unified diff."""

import re
from collections.abc import Iterator

from remit.effects.effect import Edit, Effect
from remit.effects.places import Resolve

_CODEX_HEADER = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+?)\r?$(?:\n\*\*\* Move to: (.+?)\r?$)?", re.M)
_DIFF_HEADER = re.compile(r"^--- (?:a/)?([^\t\r\n]+).*\n\+\+\+ (?:b/)?([^\t\r\n]+).*$", re.M)
_NO_FILE = "/dev/null"


def patch_effects(patch: str, resolve: Resolve) -> Iterator[Effect]:
    for old, new, body in _files(patch):
        if old and old != new:
            yield Effect("delete", resolve(old))
        if new:
            source = resolve(old) if old and old != new else ""
            yield Effect("write", resolve(new), edits=_edits(body), is_new=not old, moved_from=source)


def _files(patch: str) -> Iterator[tuple[str, str, str]]:
    """Each file's old path, new path and hunks. A path is empty where there is no file."""
    if len(parts := _CODEX_HEADER.split(patch)) > 1:
        for verb, path, moved_to, body in zip(*(parts[start::4] for start in range(1, 5)), strict=True):
            yield "" if verb == "Add" else path, "" if verb == "Delete" else moved_to or path, body
        return
    parts = _DIFF_HEADER.split(patch)
    for old, new, body in zip(*(parts[start::3] for start in range(1, 4)), strict=True):
        yield "" if old == _NO_FILE else old, "" if new == _NO_FILE else new, body


def _edits(body: str) -> tuple[Edit, ...]:
    return tuple(Edit(_side(hunk, "-"), _side(hunk, "+")) for hunk in body.split("\n@@") if hunk.strip())


def _side(hunk: str, sign: str) -> str:
    return "".join(f"{line[1:]}\n" for line in hunk.split("\n")[1:] if line.startswith((sign, " ")))
