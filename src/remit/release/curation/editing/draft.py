"""Collects edits to a case set, verifies that the edited files read back as intended, and then writes them."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.documents import JSON_SUFFIXES
from remit.core.files.text import decode, display_name, read_bytes, without_bom
from remit.core.files.writing import StagedFile, unwritable
from remit.core.location import Location
from remit.release.curation.editing.sheet import SheetEditor
from remit.release.curation.editing.spans import Splice
from remit.release.curation.editing.trees import Data, TreeEditor, as_yaml
from remit.rules.cases.case import Case
from remit.rules.cases.entries import CaseReader
from remit.rules.cases.loading import SHEET_SUFFIXES, CaseSet, case_nodes

_BY_HAND = "nothing was written; make the change by hand"


class Rewrite(Struct, frozen=True):
    path: Path
    old: bytes | None
    """`None` for a new file."""
    new: bytes


class CaseSetDraft:
    def __init__(self, cases: CaseSet) -> None:
        self._cases = cases
        self._changed: defaultdict[str, dict[str, Data]] = defaultdict(dict)
        self._added: list[Data] = []

    def update(self, case: Case, fields: Data) -> None:
        self._changed[case.location.file].setdefault(case.id, {}).update(fields)

    def add(self, data: Data) -> None:
        self._added.append(data)

    def rewrites(self) -> list[Rewrite]:
        """A new case gets its own YAML file if the set has such files, and is otherwise appended to the last file."""
        last = self._cases.files[-1]
        has_own_files = last.suffix.lower() not in SHEET_SUFFIXES and last.parent != self._cases.folder
        found = [self._new_file(data) for data in self._added if has_own_files]
        for path in self._cases.files:
            added = self._added if path == last and not has_own_files else []
            if (changed := self._changed.get(display_name(path), {})) or added:
                found.append(self._edited(path, changed, added))
        return [rewrite for rewrite in found if rewrite.new != rewrite.old]

    def _new_file(self, data: Data) -> Rewrite:
        path = self._cases.folder / "cases" / f"{data['id']}.yaml"
        return self._verified(Rewrite(path, None, as_yaml(data).encode()), [data], {data["id"]})

    def _edited(self, path: Path, changed: dict[str, Data], added: list[Data]) -> Rewrite:
        content = read_bytes(path)
        old = {node.mapping("a case")["id"].text("`id`").strip(): node.data(exact=True) for node in case_nodes(path)}
        changes = [(data, data | changed[id] if id in changed else data) for id, data in old.items()]
        text, suffix = decode(content, display_name(path)), path.suffix.lower()
        editor = (
            SheetEditor(text, display_name(path))
            if suffix in SHEET_SUFFIXES
            else TreeEditor(text, suffix in JSON_SUFFIXES)
        )
        mark = content.removesuffix(without_bom(content))
        rewrite = Rewrite(path, content, mark + _spliced(text, editor.splices(changes, added)).encode())
        touched = {*changed, *(data["id"] for data in added)}
        return self._verified(rewrite, [*(new for _, new in changes), *added], touched)

    def _verified(self, rewrite: Rewrite, meant: list[Data], touched: set[str]) -> Rewrite:
        reader, location = CaseReader(self._cases.folder, {}), Location(display_name(rewrite.path))
        with tempfile.TemporaryDirectory() as folder:
            trial = Path(folder, rewrite.path.name)
            trial.write_bytes(rewrite.new)
            try:
                read = []
                for node in case_nodes(trial):
                    read.append(node.data(exact=True))
                    if str(read[-1].get("id")) in touched:
                        reader.read(node)
            except InputError as error:
                raise InputError(f"after this edit, {error.message}", location, error.help or _BY_HAND) from None
        if read != meant and _untyped(read) != _untyped(meant):
            raise InputError("this edit would change more than it should, as through a YAML alias", location, _BY_HAND)
        return rewrite


def _spliced(text: str, splices: Iterable[Splice]) -> str:
    newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
    pieces, position = [], 0
    for splice in sorted(splices, key=lambda splice: splice.start):
        pieces += [text[position : splice.start], splice.text.replace("\n", newline)]
        position = splice.end
    return "".join(pieces) + text[position:]


def _untyped(value: Any) -> Any:
    """Normalises a value for comparison: a spreadsheet has no types, and a list of one item equals that item."""
    if isinstance(value, dict):
        return {key: _untyped(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return _untyped(value[0]) if len(value) == 1 else list(map(_untyped, value))
    return str(value).strip()


def save(rewrites: list[Rewrite]) -> None:
    """Stages every new file in full before it replaces any old one."""
    with ExitStack() as cleanup:
        staged = []
        try:
            for rewrite in rewrites:
                staged.append(_stage(rewrite, cleanup))  # noqa: PERF401
            for rewrite, new in zip(rewrites, staged, strict=True):  # noqa: B007
                new.keep()
        except OSError as error:
            raise unwritable(error, rewrite.path) from None


def _stage(rewrite: Rewrite, cleanup: ExitStack) -> StagedFile:
    target, location = rewrite.path.resolve(), Location(display_name(rewrite.path))
    if rewrite.old != (read_bytes(target) if target.exists() else None):
        raise InputError("it exists already" if rewrite.old is None else "it has just been changed", location)
    if rewrite.old is not None and not os.access(target, os.W_OK):
        raise InputError("it is read-only", location)
    staged = StagedFile(target)
    cleanup.callback(staged.discard)
    staged.file.write(rewrite.new)
    if rewrite.old is not None:
        staged.copy_access()
    staged.sync()
    return staged
