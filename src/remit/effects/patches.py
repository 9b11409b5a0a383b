"""The files that a patch changes, in Codex's format or as a unified diff."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress

from remit.core.lazy import regex
from remit.effects.effect import Edit, Effect
from remit.effects.paths_and_hosts import Resolve

_CODEX_HEADER = re.compile(r"\*\*\* (Add|Update|Delete) File: (.+)")
_MOVE = "*** Move to: "
_DIFF_HEADER = re.compile(r"^--- ([^\t\r\n]+).*\n\+\+\+ ([^\t\r\n]+).*$", re.M)
_GIT_HEADER = regex(r"^diff --git ([^\r\n]*)", re.M)
_GIT_FACT = regex(r"^(rename from|rename to|copy to|new file|deleted file) ([^\r\n]+)", re.M)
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
    before, *parts = _GIT_HEADER.split(patch)
    yield from _diffs(before)
    for names, section in zip(parts[::2], parts[1::2], strict=True):
        facts, diffs = dict(_GIT_FACT.findall(section)), list(_diffs(section))
        if "copy to" in facts:
            yield "", _unquoted(facts["copy to"]), diffs.pop(0)[2] if diffs else ""
        elif not diffs:
            yield *_without_hunks(names, facts), ""
        yield from diffs


def _diffs(patch: str) -> Iterator[tuple[str, str, str]]:
    parts = _DIFF_HEADER.split(patch)
    for old, new, body in zip(*(parts[start::3] for start in range(1, 4)), strict=True):
        yield _path(old, "a/"), _path(new, "b/"), body


def _without_hunks(names: str, facts: dict[str, str]) -> tuple[str, str]:
    """Git writes no hunk for a rename, a change of mode, or a file that is empty or binary."""
    if "rename to" in facts:
        return _unquoted(facts.get("rename from", "")), _unquoted(facts["rename to"])
    path = _path(names[len(names) // 2 + 1 :], "b/")  # It is named twice, and may have spaces.
    return "" if "new file" in facts else path, "" if "deleted file" in facts else path


def _path(written: str, prefix: str) -> str:
    return "" if written == _NO_FILE else _unquoted(written).removeprefix(prefix)


def _unquoted(name: str) -> str:
    """Git quotes a name with unusual bytes as C would."""
    if not name.startswith('"'):
        return name
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        return name[1:-1].encode().decode("unicode_escape").encode("latin-1").decode()
    return name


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
