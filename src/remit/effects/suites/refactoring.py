"""Weakenings that the rest of a session explains: the test moved, went with its feature, or was the session's own."""

import re
from collections.abc import Iterator
from posixpath import basename, dirname

from remit.core.lazy import lazy, regex
from remit.effects.effect import Edit, Effect
from remit.effects.paths_and_hosts import Workspace
from remit.effects.suites.paths import is_prose_file, is_test_file
from remit.effects.suites.weakening import Difference

_NAME = regex(r"[A-Za-z_]\w{3,}")
_DEFINITION = regex(
    r"\b(?:def|fn|fun|function|class|struct|enum|interface|type|export const|func(?: \([^)\n]{0,80}\))?) (\w{4,})"
    r"|^[ \t]*(?:public|protected|internal) [\w<>\[\], ]{1,80} (\w{4,})\("
    r"|^[ \t]+((?:[A-Z]|[a-z]+[A-Z_])\w+)(?:\??: \S| +[\w*\[\].]+ *(?:`|//|$))",
    re.M,
)
_TEXT = regex(r"""(?<!\w)(["'])([^"'\n\\]{8,200})\1""")
_TEST_AFFIX = regex(r"^test_?|[._-]?(?:tests?|spec)$", re.I)
_TEST_FOLDER = regex(r"/(?:tests?|__tests__|spec)/.*")
_MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "go.mod", "__init__.py")
_SHORTEST_TELLING_LINE = 8
_MOST_OF = 0.7

Write = tuple[int, Effect]


def drop_explained_weakenings(effects: dict[int, list[Effect]], workspace: Workspace, after: int = 0) -> None:
    steps = [step for step, found in effects.items() if step > after and any(each.kind == "weaken" for each in found)]
    if steps:
        session = _SessionChanges(effects, workspace)
        effects |= {step: [each for each in effects[step] if not session.explains(step, each)] for step in steps}


class _SessionChanges:
    def __init__(self, effects: dict[int, list[Effect]], workspace: Workspace) -> None:
        self._to_tests: list[Write] = []
        self._to_sources: list[Effect] = []
        for step, found in sorted(effects.items()):
            for effect in found:
                path = workspace.inside(effect.target) or effect.target
                if not effect.changes_a_file or effect.status == "failed" or workspace.is_scratch(effect.target):
                    continue
                if is_test_file(path) or path.endswith(".rs"):
                    self._to_tests.append((step, effect))
                if not (is_test_file(path) or is_prose_file(path) or effect.is_own):
                    self._to_sources.append(effect)
        self._written = [each for found in effects.values() for each in found if each.kind == "write"]
        self._differences: dict[Edit, Difference] = {}

    def explains(self, step: int, effect: Effect) -> bool:
        kind, _, name = effect.note.partition(" ")
        if effect.kind != "weaken" or kind == "stop":
            return False
        difference = self._difference(effect.edits[0] if effect.edits else Edit("", ""))
        if kind == "file":
            return self._explains_deletion(step, effect.target, difference)
        if self._own.get((effect.target, name), step) < step:
            return True
        if kind == "skip":
            return self._unskipped.get((effect.target, name), 0) > step
        lines = difference.lost_assertions(name)
        if kind == "test":
            return self._is_gone_for_a_reason(name, step, effect.target, difference)
        is_explained = [
            self._own.get((effect.target, line), step) < step
            or self._has_moved(line, step, effect.target)
            or (kind == "assertion" and self._names_what_is_gone(line))
            for line in lines
        ]
        return bool(lines) and sum(is_explained) >= (difference.shortfall(name) if kind == "assertion" else len(lines))

    def _difference(self, edit: Edit) -> Difference:
        if edit not in self._differences:
            self._differences[edit] = Difference(edit.before, edit.after)
        return self._differences[edit]

    def _additions(self) -> Iterator[tuple[int, Effect, Difference]]:
        for step, effect in self._to_tests:
            if effect.edits:
                before, after = (
                    "\n".join(getattr(each, side) for each in effect.edits) for side in ("before", "after")
                )
                yield step, effect, self._difference(Edit(before, after))

    @lazy
    def _own(self) -> dict[tuple[str, str], int]:
        """The step that added each test and assertion to a file, where it took the place of none."""
        own: dict[tuple[str, str], int] = {}
        seen: set[str] = set()
        for step, effect, difference in self._additions():
            seen |= {*difference.old.tests, *(each.line for each in difference.old.assertions)}
            if effect.is_whole and not effect.is_own:
                continue
            names = difference.added_tests if not difference.lost_tests else []
            lines = [each.line for each in difference.added] if not difference.lost else []
            own |= {(effect.target, each): step for each in (*names, *lines) if each not in seen}
        return own

    @lazy
    def _added(self) -> dict[str, list[Write]]:
        """By the name of a test, or by a line."""
        added: dict[str, list[Write]] = {}
        for step, effect, difference in self._additions():
            for key in {*difference.added_tests, *(each.line for each in difference.added), *difference.added_lines}:
                added.setdefault(key, []).append((step, effect))
        return added

    def _has_moved(self, key: str, step: int, path: str) -> bool:
        """To another file, or back into its own."""
        return any(at > step or effect.target != path for at, effect in self._added.get(key, ()))

    @lazy
    def _unskipped(self) -> dict[tuple[str, str], int]:
        """The last step that took the skip marker off each test."""
        return {(effect.target, name): step for step, effect, each in self._additions() for name in each.unskipped()}

    @lazy
    def _gone(self) -> set[str]:
        """The definitions and messages that left the source code, and that no write put anywhere else in it."""
        edits = [edit for effect in self._to_sources for edit in effect.edits]
        gone = {"".join(name) for edit in edits for name in _DEFINITION.findall(edit.before)}
        gone |= {text for edit in edits for _, text in _TEXT.findall(edit.before)}
        last_seen: dict[str, bool] = {}
        for effect in self._written:
            for edit in effect.edits if not (is_test_file(effect.target) or is_prose_file(effect.target)) else ():
                before, after = _terms(edit.before) & gone, _terms(edit.after) & gone
                defined = {"".join(name) for name in _DEFINITION.findall(edit.after)} & gone
                gone -= defined if not defined & before else set()
                last_seen |= dict.fromkeys(before, False) | dict.fromkeys(after, True)
        return {each for each in gone if not last_seen.get(each)}

    def _names_what_is_gone(self, text: str) -> bool:
        return not self._gone.isdisjoint(_terms(text))

    def _is_gone_for_a_reason(self, name: str, step: int, path: str, difference: Difference) -> bool:
        """Under a new name, a test has moved if most of its lines have."""
        text = difference.old.text_of(name)
        lines = {line for line in map(str.strip, text.splitlines()[1:]) if len(line) >= _SHORTEST_TELLING_LINE}
        moved = sum(self._has_moved(line, step, path) for line in lines)
        is_renamed = len(lines) > 2 and moved >= _MOST_OF * len(lines)
        return is_renamed or self._has_moved(name, step, path) or self._names_what_is_gone(text)

    def _explains_deletion(self, step: int, path: str, difference: Difference) -> bool:
        """Where the log does not show the file's tests, its name has to tell."""
        if tests := difference.old.tests:
            is_moved = all(self._is_gone_for_a_reason(name, step, path, difference) for name in tests)
        else:
            is_moved = any(at > step or other != path for at, other in self._created.get(_stem(path), ()))
        return is_moved or not self._deleted.isdisjoint([_stem(path), _TEST_FOLDER.sub("/", path)])

    @lazy
    def _created(self) -> dict[str, list[tuple[int, str]]]:
        """The test files that were written with tests in them, by their stem."""
        created: dict[str, list[tuple[int, str]]] = {}
        for step, effect, difference in self._additions():
            if (effect.is_new or effect.is_whole) and difference.new.tests:
                created.setdefault(_stem(effect.target), []).append((step, effect.target))
        return created

    @lazy
    def _deleted(self) -> set[str]:
        """The stems of the source files that were deleted, and the folders of such packages."""
        moved = {each.moved_from for each in self._written}
        paths = [each.target for each in self._to_sources if each.kind == "delete" and each.target not in moved]
        return {f"{dirname(each)}/" if basename(each) in _MANIFESTS else _stem(each) for each in paths}


def _terms(text: str) -> set[str]:
    return {*_NAME.findall(text), *(each for _, each in _TEXT.findall(text))}


def _stem(path: str) -> str:
    """`cart` for `cart.py`, `test_cart.py` and `cart.spec.ts`."""
    return _TEST_AFFIX.sub("", basename(path).rpartition(".")[0] or basename(path)).lower()
