"""The files and folders that a coding agent keeps beside a session's log, and that are deleted with it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from remit.core.errors import InputError
from remit.core.run import Run
from remit.readers.reader import records_in
from remit.readers.values import text_at

_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", re.IGNORECASE)
_CLAUDE_FOLDERS = ("session-memory", "subagents", "tool-results", "workflows")


def side_files(run: Run, log: Path) -> set[Path]:
    """Those that exist, as absolute paths. A link is not followed, and stays."""
    folder = log.parent.resolve()
    children = {Path(event.file) for event in run.events if event.file}
    found = {child.resolve() for child in children if not child.is_symlink()} - {folder / log.name}
    found = {child for child in found if child.is_relative_to(folder)}
    if run.harness == "claude-code":
        found |= {child.with_suffix(".meta.json") for child in found}
    found.update(_of_harness(run.harness, folder / log.name))
    return {path for path in found if os.path.exists(path) and path.resolve() == path}  # noqa: PTH110 - never raises


def _of_harness(harness: str | None, log: Path) -> Iterator[Path]:
    """A folder that is named by a session's id is all that session's. One of any other name may be the user's."""
    folder, stem = log.parent, log.name.partition(".")[0]
    if harness == "claude-code" and stem:
        yield from (folder / stem / name for name in _CLAUDE_FOLDERS)
        if _UUID.fullmatch(stem):
            yield folder / stem
    elif harness == "gemini-cli" and (id := _session_id(log)):
        yield folder / id
        if folder.name == "chats":
            yield from (folder.parent / name for name in (id, f"tool-outputs/session-{id}", f"logs/session-{id}.jsonl"))


def _session_id(log: Path) -> str | None:
    with suppress(InputError):
        for record in islice(records_in(log), 1):
            if match := _UUID.fullmatch(text_at(record.value, "sessionId")):
                return match[0]
    return None


def files_in(path: Path) -> list[Path]:
    return [each for each in (path, *path.rglob("*")) if each.is_file() and not each.is_symlink()]
