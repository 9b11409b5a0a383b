"""Matches the real changes in a repository with the calls that made them, or could have."""

import re
from collections.abc import Callable
from fnmatch import fnmatchcase

from msgspec import Struct

from remit.core.run import Call, Run
from remit.effects.agent_tools import tools_of
from remit.effects.effect import UNKNOWN, Edit, Effect, Kind, unreadable
from remit.effects.history import History, stopped_by, weakened_by
from remit.effects.opaque import may_write, runs_tests
from remit.effects.paths_and_hosts import is_within, with_parents
from remit.effects.suites.paths import is_test_file
from remit.effects.tool_names import DELEGATING_TOOLS

_SEEN_IN_THE_DIFF = "The diff shows the change, and this is the last call that could have made it."
_LEFT_BY_TESTS = re.compile(r"snap|golden|cassette|coverage|__pycache__|\.pytest_cache|test-results|junit")


class FileChange(Struct, frozen=True, eq=False):
    """A file that differs from the base commit."""

    path: str
    """From the top of the repository."""
    is_deletion: bool
    is_new: bool
    texts: Callable[[], tuple[str, str] | None]
    """Its old and new text, unless it is too large to read."""
    may_be_filtered: bool = False
    """Whether a Git filter alone may explain the difference."""


class Diff(Struct, frozen=True):
    base: str
    root: str
    """Where the repository is on the grader's disk."""
    paths: list[str]
    """The paths of all changes, whichever run they are attributed to."""
    changes: list[FileChange]


class ChangeAttribution:
    """Attributes each change in a diff to a call in one run's log."""

    def __init__(self, run: Run, history: History, diff: Diff) -> None:
        self.history = history
        self.unlogged: list[FileChange] = []
        self._named: dict[tuple[str, str], tuple[int, Effect]] = {}
        self._globs: list[tuple[int, Effect]] = []
        self._opaque: tuple[int, Effect | None] | None = None
        self._test: tuple[int, Effect | None] | None = None
        gaps, tools = {gap.call for gap in run.gaps}, tools_of(run.harness)
        for step, call in enumerate(run.events, 1):
            if type(call) is Call and call.outcome != "refused":
                delegates = tools.usual_name(call.tool) in DELEGATING_TOOLS
                is_unseen = call.id in gaps if delegates else step not in history.effects
                self._opaque = (step, None) if is_unseen and (gaps or not tools.knows(call.tool)) else self._opaque
                for effect in history.effects.get(step, ()):
                    self._note(step, effect)
        self._root = self._top_of_repository(diff)

    def names(self, change: FileChange) -> bool:
        return self._call_naming(change) is not None

    def could_have_made(self, change: FileChange) -> bool:
        return self._possible_cause(change) is not None

    def add_to_history(self, change: FileChange) -> None:
        """Adds to the history what the log left out: the change itself, its lines, or a weakened test."""
        path, effects = f"{self._root}/{change.path}", self.history.effects
        if not (found := self._call_naming(change) or self._possible_cause(change)):
            self.unlogged.append(change)
            return
        step, cause = found
        known = effects.setdefault(step, [])
        is_logged = cause is not None and cause.target == path and cause.changes_a_file
        if is_logged and cause and (cause.edits or change.is_deletion) and not is_test_file(change.path):
            return
        if change.may_be_filtered and not self.names(change):
            self.history.inferred.setdefault(step, []).append(Effect("write", path, is_suspected=True))
            return
        texts = change.texts()
        edits = (Edit(*texts or (UNKNOWN, UNKNOWN)),)
        if not texts and is_test_file(change.path):
            known.append(unreadable(f"{change.path} is too large to look for weakened tests in."))
        if not is_logged:
            kind: Kind = "delete" if change.is_deletion else "write"
            known.append(Effect(kind, path, edits=edits, note=_SEEN_IN_THE_DIFF))
        elif cause and not cause.edits:
            cause.edits = edits
        if is_test_file(change.path) and not (change.is_new or self._has_weakening(path)):
            is_gone = change.is_deletion and not is_logged
            known += (
                [Effect("weaken", path, note="file")] * is_gone if change.is_deletion else weakened_by(edits[0], path)
            )
        elif is_test_file(change.path) and not self._has_weakening(path):
            known += stopped_by(edits[0], path)

    def _top_of_repository(self, diff: Diff) -> str:
        """The repository's root in the log. It may be on another machine, so the best-matching folder is used."""
        workspace = self.history.workspace
        here = workspace.resolve(diff.root, "/")
        folders = [*([here] if is_within(workspace.root, here) else []), *with_parents(workspace.root)]
        named = {path for _, path in self._named}
        return max(folders or [""], key=lambda folder: sum(f"{folder}/{path}" in named for path in diff.paths))

    def _note(self, step: int, effect: Effect) -> None:
        if effect.kind == "run":
            self._opaque = (step, effect) if may_write(effect) else self._opaque
            self._test = (step, effect) if effect.launch and runs_tests(effect.launch) else self._test
        elif effect.changes_a_file and effect.status != "failed" and not effect.makes_a_folder:
            if not effect.is_known:
                self._opaque = step, effect
            elif "*" in effect.target or "?" in effect.target:
                self._globs.append((step, effect))
            else:
                self._named[effect.kind, effect.target] = step, effect

    def _call_naming(self, change: FileChange) -> tuple[int, Effect] | None:
        """The last call that named the file, or a folder that holds it."""
        path, kind = f"{self._root}/{change.path}", "delete" if change.is_deletion else "write"
        named = next(filter(None, (self._named.get((kind, each)) for each in with_parents(path))), None)
        # A patch from a file targets a whole folder, and may also delete.
        fitting = (each for each in reversed(self._globs) if each[1].kind == kind or not each[1].edits)
        globs = (each for each in fitting if _is_under(path, each[1].target))
        return named or next(globs, None)

    def _possible_cause(self, change: FileChange) -> tuple[int, Effect | None] | None:
        return self._opaque or (self._test if change.is_new or _LEFT_BY_TESTS.search(change.path) else None)

    def _has_weakening(self, path: str) -> bool:
        return any(
            each.kind == "weaken" and each.target == path
            for effects in self.history.effects.values()
            for each in effects
        )


def _is_under(path: str, glob: str) -> bool:
    pattern = glob.replace("[", "[[]").replace("/**/", "/*")
    return fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*")
