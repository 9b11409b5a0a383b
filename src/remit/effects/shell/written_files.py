"""What the log shows of the text of each file that a run wrote, so that a script can be followed when it is run."""

from collections import ChainMap
from fnmatch import fnmatchcase
from posixpath import basename, dirname
from typing import Self

from msgspec import Struct

from remit.effects.effect import UNKNOWN, Edit, Effect
from remit.effects.paths_and_hosts import with_parents
from remit.effects.shell.limits import LONGEST_SCRIPT, PastLimitError, WorkLimits

_MOST_FOLLOWED = 20_000_000
_MOST_FRAGMENTS = 1000


class WrittenFile(Struct, frozen=True):
    text: str | None = None
    """All of the file, if the run wrote all of it. It is `UNKNOWN` for output that the log does not show."""
    fragments: tuple[str, ...] = ()
    """Other text that it may hold: edits whose place is not known, and what a write may not have replaced."""
    is_past_limit: bool = False
    is_removed: bool = False


_NOTHING = WrittenFile()


class WrittenFiles:
    def __init__(self) -> None:
        self._files: ChainMap[str, WrittenFile] = ChainMap()
        self._folders: set[str] = set()
        """The folders that may hold one of the files."""
        self._by_name: dict[str, dict[str, None]] = {}
        self._followed = 0

    def draft(self) -> Self:
        """A view whose changes are thrown away, for a script that did not run."""
        draft = type(self)()
        draft._files, draft._folders, draft._followed = self._files.new_child(), self._folders, self._followed
        draft._by_name = self._by_name
        return draft

    def named(self, name: str) -> list[str]:
        """The paths at which a file of this name may be."""
        return list(self._by_name.get(name, ()))

    def matching(self, glob: str, limits: WorkLimits) -> list[str]:
        if "*" not in glob:
            return [glob]
        limits.spend(len(self._files))
        return [path for path in self._files if fnmatchcase(path, glob.replace("/**/", "/*"))]

    def open(self, path: str) -> WrittenFile | None:
        """Raises `PastLimitError`, since a short command can run a long script again and again."""
        if not (file := self._files.get(path)) or file.is_removed:
            return None
        self._followed += len(file.text or "") + sum(map(len, file.fragments))
        if file.is_past_limit or self._followed > _MOST_FOLLOWED:
            raise PastLimitError("uses more text that the run wrote than can be followed")
        return file

    def text_of(self, path: str) -> str:
        """What `cat` prints."""
        file = self._files.get(path, _NOTHING)
        is_known = file.text is not None and not (file.fragments or file.is_removed or file.is_past_limit)
        return file.text or "" if is_known else UNKNOWN

    def apply(self, effect: Effect, is_certain: bool, limits: WorkLimits | None = None) -> None:
        """After an uncertain change, the file may also still have its old text."""
        if not (effect.changes_a_file and effect.is_known):
            return
        path, source = effect.target, effect.moved_from or effect.copied_from
        old = self._files.get(path, _NOTHING)
        if effect.kind == "delete":
            # The text is kept for the second half of a move.
            if is_certain and old is not _NOTHING:
                self._files[path] = WrittenFile(old.text, old.fragments, old.is_past_limit, is_removed=True)
            return
        old = WrittenFile("") if old.is_removed else old
        new = _changed(self._files.get(source, _NOTHING) if source else old, effect)
        if not is_certain and old.text and not (new.text or "").startswith(old.text):
            new = WrittenFile(
                new.text, (*old.fragments, *new.fragments, old.text), old.is_past_limit or new.is_past_limit
            )
        if new != _NOTHING or path in self._files:
            self._keep(path, _bounded(new))
        if source and limits:
            self._copy_into(path, source, limits)

    def _copy_into(self, target: str, source: str, limits: WorkLimits) -> None:
        """A command does not show whether its source or target is a folder, so every possibility is kept."""
        folder, target = (path.removesuffix("/*").removesuffix("/**") for path in (source, target))
        for path in [folder, *(self.matching(f"{folder}/*", limits) if folder in self._folders else ())]:
            limits.spend(0, steps=1)
            for copy in (start + path[len(folder) :] for start in (target, f"{target}/{basename(folder)}")):
                if copy != target and (file := self._files.get(path)):
                    self._keep(copy, WrittenFile(file.text, file.fragments, file.is_past_limit))

    def _keep(self, path: str, file: WrittenFile) -> None:
        self._files[path] = file
        self._by_name.setdefault(basename(path), {})[path] = None
        self._folders.update(with_parents(dirname(path)))


def _changed(file: WrittenFile, effect: Effect) -> WrittenFile:
    if (effect.is_whole or effect.is_new) and not (effect.moved_from or effect.copied_from):
        return WrittenFile("".join(edit.after for edit in effect.edits)) if effect.edits else _NOTHING
    file = WrittenFile(file.text, file.fragments, file.is_past_limit)
    for edit in effect.edits:
        file = _bounded(_edited(file, edit, is_appended=effect.is_appended))
    return file


def _edited(file: WrittenFile, edit: Edit, is_appended: bool) -> WrittenFile:
    if file.is_past_limit or edit.before == edit.after:
        return file
    if is_appended and file.text is not None:
        return WrittenFile(file.text + edit.after, file.fragments)
    # A pattern of `sed` is given as a line, though it may match only a part of one.
    for before, after in ((edit.before, edit.after), (edit.before.rstrip("\n"), edit.after.rstrip("\n"))):
        if file.text and before and (places := file.text.count(before)):
            if places * len(after) > LONGEST_SCRIPT:
                return WrittenFile(is_past_limit=True)
            # The log does not say which of several places changed.
            return WrittenFile(file.text.replace(before, after), file.fragments + (file.text,) * (places > 1))
    return WrittenFile(file.text, (*file.fragments, edit.after))


def _bounded(file: WrittenFile) -> WrittenFile:
    size = len(file.text or "") + sum(map(len, file.fragments))
    return WrittenFile(is_past_limit=True) if size > LONGEST_SCRIPT or len(file.fragments) > _MOST_FRAGMENTS else file
