"""The files that coding agents keep among their sessions: settings, indexes, caches and journals.

They have no distinctive format, so they are recognised by their path.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from remit.core.errors import InputError
from remit.core.files.folders import PassedOver
from remit.core.files.sources import Source
from remit.core.lazy import regex
from remit.readers.formats import reader_for
from remit.readers.reader import records_in
from remit.readers.registry import AGENTS

_SESSION_ID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_OWN_FILE = regex(f"/(?:{'|'.join(filter(None, (each.own_files for each in AGENTS.values())))})$", re.VERBOSE)
_OWN_PLACE = regex(f"/(?:{'|'.join(filter(None, (each.own_places for each in AGENTS.values())))})$", re.VERBOSE)
# Below a project's folder in `~/.gemini/tmp`.
_OF_A_GEMINI_PROJECT = regex(
    rf"""(?:/{_SESSION_ID})?
         /(?: (?P<copy> checkpoint-[^/]*\.json | checkpoints/[^/]+\.json | logs/session-[^/]+\.jsonl )
            | logs\.json | (?:memory | tasks | tracker)/[^/]+\.json
          )$""",
    re.VERBOSE,
)


def without_side_files(sources: list[Source], passed_over: list[PassedOver]) -> tuple[list[Source], list[PassedOver]]:
    """Side files are kept if there is nothing else, so that their errors explain why nothing was graded."""
    logs: list[Source] = []
    passed_over = [each for each in passed_over if not _OWN_FILE.search(_place_of(each.file))]
    copies = []
    for source in sources:
        if not (source.path and _is_side_file(source.path)):
            logs.append(source)
        elif source.path.name.startswith("checkpoint-") or source.path.parent.name == "checkpoints":
            copies.append(PassedOver(source.name, "checkpoint"))
    return (logs, passed_over + copies) if logs else (sources, passed_over)


def _place_of(path: str | Path) -> str:
    return os.path.abspath(path).replace(os.sep, "/")  # noqa: PTH100 - a link's own place counts


def _is_side_file(path: Path) -> bool:
    name = _place_of(path)
    if _OWN_FILE.search(name):
        return True
    if (file := _OF_A_GEMINI_PROJECT.search(name)) and _is_gemini_project(Path(name[: file.start()])):
        return bool(file["copy"]) or not _opens_as_a_log(path)
    return bool(_OWN_PLACE.search(name)) and not _opens_as_a_log(path)


def _is_gemini_project(folder: Path) -> bool:
    return (folder / ".project_root").is_file() or any((folder / "chats").glob("session-*.json*"))


def _opens_as_a_log(path: Path) -> bool:
    with suppress(InputError):
        for record in records_in(path):
            return reader_for(record, None) is not None
    return False
