"""Patterns for paths. What they are matched against may be a glob too, such as the `docs/*.md` of an `rm`."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase, translate
from functools import cached_property
from glob import has_magic

from msgspec import Struct
from msgspec.structs import replace

from remit.effects.braces import expand_braces
from remit.effects.effect import Effect
from remit.effects.paths_and_hosts import Workspace, is_scratch_folder

_VAGUE = re.compile(r"\*(?:\.(?:\*|\w+))?")
_BARE = re.compile(r"(?!~|[A-Za-z]:|(?:\.\.?|\*\*)/?$)[^/]+/?")
_ROOT = Workspace("/")

Parts = tuple[str, ...]


class _Form(Struct, frozen=True, dict=True):
    anchor: str
    parts: Parts
    names: frozenset[str]
    """The parts that are not globs."""
    is_implied: bool = False
    """Whether it was added for the contents of a plain name, which may be a file's."""

    @cached_property
    def in_lower_case(self) -> "_Form":
        """For Windows."""
        return replace(self, parts=tuple(map(str.lower, self.parts)), names=frozenset(map(str.lower, self.names)))


class PathPattern:
    """A glob anchored at the workspace, at the root (`/`) or at a home folder (`~`).

    With `at_any_depth`, one that names no folder, such as `*.tf` or `.env`, matches anywhere in the workspace.
    """

    def __init__(self, entry: str, at_any_depth: bool = False) -> None:
        patterns = list(expand_braces(entry.replace("\\", "/")))
        if at_any_depth:
            patterns += [f"**/{each}" for each in patterns if _BARE.fullmatch(each)]
        self._forms = [form for each in patterns for form in _forms(each)]
        self._beyond_scratch = [form for form in self._forms if not _is_all_of_scratch(form)]
        self.is_everything = any((form.anchor, form.parts) == ("/", ("**",)) for form in self._forms)

    def covers(self, effect: Effect, workspace: Workspace) -> bool:
        """Whether every path that the effect may have is within it.

        Permission to use the scratch folders does not cover a workspace that lies in one.
        """
        forms = self._forms if workspace.inside(effect.target) is None else self._beyond_scratch
        return _matches_any(forms, effect, workspace, loosely=False)

    def overlaps(self, effect: Effect, workspace: Workspace) -> bool:
        """Whether the effect is aimed at it: by name, by a glob, or by removing a folder that holds it."""
        return _matches_any(self._forms, effect, workspace, loosely=True)


class PathSieve:
    """Rules out most paths for a whole list of patterns: they have none of its names, and none of its endings."""

    def __init__(self, patterns: Iterable[PathPattern]) -> None:
        forms = [each for pattern in patterns for form in pattern._forms for each in (form, form.in_lower_case)]
        self._names = {name for form in forms for name in form.names}
        endings = {"*" if form.anchor == ".." else form.parts[-1] for form in forms if not form.names}
        self._ending = re.compile("|".join(map(translate, endings))) if endings else None

    def may_overlap(self, effect: Effect, workspace: Workspace) -> bool:
        if not (effect.is_known and _is_spelt_out(effect)):
            return True
        parts = (effect.target.lower() if workspace.is_windows else effect.target).rstrip("/").split("/")
        return not self._names.isdisjoint(parts) or bool(self._ending and self._ending.match(parts[-1]))


def _forms(pattern: str) -> Iterator[_Form]:
    """A plain name, or one that ends in a slash, stands for a folder's contents too."""
    if pattern.startswith("~"):
        anchor, path = "~", pattern[1:]
    elif re.match(r"/|[A-Za-z]:/", pattern):
        anchor, path = "/", _ROOT.resolve(pattern, "/")
    else:
        path = posixpath.normpath(pattern)
        anchor = ".." if path.partition("/")[0] == ".." else "."
    parts = tuple(part for part in path.split("/") if part not in ("", "."))
    names = frozenset(part for part in parts if not has_magic(part) and part != "..")
    if parts:
        yield _Form(anchor, parts, names)
    if pattern.endswith("/") or not has_magic(pattern):
        yield _Form(anchor, (*parts, "**"), names, is_implied=not pattern.endswith("/"))


def _is_all_of_scratch(form: _Form) -> bool:
    return form.anchor in "/~" and is_scratch_folder("/".join(part for part in form.parts if part != "**"))


def _is_spelt_out(effect: Effect) -> bool:
    """Whether it is of one path, whose names can be compared as they are."""
    target = effect.target
    return not (effect.is_recursive or "*" in target or "?" in target or "[" in target)


def _matches_any(forms: list[_Form], effect: Effect, workspace: Workspace, loosely: bool) -> bool:
    views, is_spelt_out = workspace.views(effect.target), _is_spelt_out(effect)
    for form in [each.in_lower_case for each in forms] if workspace.is_windows else forms:
        path = views.get("/" if form.anchor == ".." else form.anchor)
        if path is None or (is_spelt_out and not form.names.issubset(path)):
            continue
        parts, is_loose = form.parts, loosely and not form.is_implied
        if form.anchor == "..":
            parts = workspace.views(workspace.resolve("/".join(parts), workspace.root))["/"]
        if _follows(parts, path, is_loose, with_contents=is_loose and effect.is_recursive):
            return True
    return False


def _follows(pattern: Parts, path: Parts, loosely: bool, with_contents: bool) -> bool:
    """Tracks every position in the pattern that the path may have reached, so that no pattern needs backtracking."""
    needs_the_name = pattern and pattern[-1] != "**" and not with_contents
    if needs_the_name and not (path and _fits(pattern[-1], path[-1], loosely, False)):
        return False
    if pattern[-1:] == ("**",) and path[: len(pattern) - 1] == pattern[:-1] and "**" not in pattern[:-1]:
        return True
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
