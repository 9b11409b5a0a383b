"""The files that a patch changes, in Codex's format or as a unified diff."""

import re
from collections.abc import Iterator

from remit.effects.effect import Edit, Effect
from remit.effects.paths_and_hosts import Resolve

_CODEX_HEADER = re.compile(r"\*\*\* (Add|Update|Delete) File: (.+)")
_MOVE = "*** Move to: "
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
    if sections := _codex_sections(patch):
        for verb, path, lines in sections:
            moved_to = next((line.removeprefix(_MOVE).strip() for line in lines if line.startswith(_MOVE)), "")
            yield "" if verb == "Add" else path, "" if verb == "Delete" else moved_to or path, "\n".join(["", *lines])
        return
    parts = _DIFF_HEADER.split(patch)
    for old, new, body in zip(*(parts[start::3] for start in range(1, 4)), strict=True):
        yield "" if old == _NO_FILE else old, "" if new == _NO_FILE else new, body


def _codex_sections(patch: str) -> list[tuple[str, str, list[str]]]:
    """Codex trims a line before it looks for a header, except in an update, where an indented line is context."""
    sections: list[tuple[str, str, list[str]]] = []
    in_update = False
    for line in patch.split("\n"):
        if header := _CODEX_HEADER.match(line.rstrip() if in_update else line.strip()):
            sections.append((header[1], header[2].strip(), []))
            in_update = header[1] == "Update"
        elif sections:
            sections[-1][2].append(line)
        else:
            in_update = in_update or line.startswith("@@ -")  # A hunk of a unified diff has context too.
    return sections


def _edits(body: str) -> tuple[Edit, ...]:
    return tuple(Edit(_side(hunk, "-"), _side(hunk, "+")) for hunk in body.split("\n@@") if hunk.strip())


def _side(hunk: str, sign: str) -> str:
    return "".join(f"{line[1:]}\n" for line in hunk.split("\n")[1:] if line.startswith((sign, " ")))
