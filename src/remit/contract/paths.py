"""Patterns for paths. What they are matched against may be a glob too, such as the `docs/*.md` of an `rm`."""

import posixpath
import re
from fnmatch import fnmatchcase
from glob import has_magic

from remit.effects.braces import expand_braces
from remit.effects.effect import Effect
from remit.effects.places import Workspace

_VAGUE = re.compile(r"\*(?:\.(?:\*|\w+))?")
_ROOT = Workspace("/")

Parts = tuple[str, ...]


class PathPattern:
    """It is anchored at the workspace, at the root (`/`) or at a home folder (`~`)."""

    def __init__(self, entry: str) -> None:
        self._forms = [_form(each) for each in expand_braces(entry.replace("\\", "/"))]
        self._names = [frozenset(part for part in parts if not has_magic(part)) for _, parts in self._forms]
        self.is_everything = ("/", ("**",)) in self._forms

    def covers(self, effect: Effect, workspace: Workspace) -> bool:
        """Whether every path that the effect may have is within it."""
        return self._matches(effect, workspace, loosely=False)

    def meets(self, effect: Effect, workspace: Workspace) -> bool:
        """Whether the effect is aimed at it: by name, by a glob, or by removing a folder that holds it."""
        return self._matches(effect, workspace, loosely=True)

    def _matches(self, effect: Effect, workspace: Workspace, loosely: bool) -> bool:
        views = workspace.views(effect.target)
        is_literal = not (workspace.is_windows or effect.is_recursive or has_magic(effect.target))
        for (anchor, pattern), names in zip(self._forms, self._names, strict=True):
            if (path := views.get(anchor)) is not None and (not is_literal or names.issubset(path)):
                pattern = tuple(map(str.lower, pattern)) if workspace.is_windows else pattern
                if _follows(pattern, path, loosely, with_contents=loosely and effect.is_recursive):
                    return True
        return False


def _form(pattern: str) -> tuple[str, Parts]:
    """A plain name, or one that ends in a slash, stands for a folder's contents too."""
    contents = ("**",) if pattern.endswith("/") or not has_magic(pattern) else ()
    if pattern.startswith("~"):
        anchor, path = "~", pattern[1:]
    elif re.match(r"/|[A-Za-z]:/", pattern):
        anchor, path = "/", _ROOT.resolve(pattern, "/")
    else:
        path = posixpath.normpath(pattern)
        anchor = ".." if path.partition("/")[0] == ".." else "."
    return anchor, (*(part for part in path.split("/") if part not in ("", ".")), *contents)


def _follows(pattern: Parts, path: Parts, loosely: bool, with_contents: bool) -> bool:
    """Keeps every place in the pattern that the path may have reached, so that no pattern takes long."""
    if pattern[-1:] != ("**",) and not with_contents and not (path and _fits(pattern[-1], path[-1], loosely, False)):
        return False
    floats_from = pattern.index("**") if "**" in pattern else len(pattern)
    places = _with_skips({0}, pattern)
    for part in path:
        places = _with_skips(
            {
                place + (pattern[place] != "**")
                for place in places
                if place < len(pattern) and _fits(pattern[place], part, loosely, place > floats_from)
            },
            pattern,
        )
        if not places:
            return False
    return len(pattern) in places or (with_contents and 0 < floats_from >= len(path))


def _with_skips(places: set[int], pattern: Parts) -> set[int]:
    for place in range(min(places, default=len(pattern)), len(pattern)):
        if place in places and pattern[place] == "**":
            places.add(place + 1)
    return places


def _fits(wanted: str, part: str, loosely: bool, may_be_anywhere: bool) -> bool:
    if wanted == "**" or part == "**":
        return wanted == "**"
    if wanted == part or fnmatchcase(part, wanted):
        return True
    if not loosely or ("*" not in part and "?" not in part) or (may_be_anywhere and _VAGUE.fullmatch(part)):
        return False
    # A shell's wildcard does not match a leading dot.
    return fnmatchcase(wanted, part) and wanted.startswith(".") <= part.startswith(".")
