"""Finds the rollout of a thread. Codex files each under `sessions/YYYY/MM/DD`, or in `archived_sessions`."""

import os
import re
from contextlib import suppress
from datetime import date, timedelta
from itertools import filterfalse
from pathlib import Path

from remit.core.files.sources import is_blank_file

_DAYS = "[0-9][0-9][0-9][0-9]/[0-9][0-9]/[0-9][0-9]"


def rollouts_of(thread: str, time: str, parent: Path | None) -> list[Path]:
    """Looks beside the parent's rollout, then around the time of the spawn, and then everywhere."""
    if parent is None or not re.fullmatch(r"[\w-]+", thread):
        return []
    places = [(parent.parent, "")]
    if sessions := _sessions_folder(parent.parent):
        # Folders are named by the local date, and the log's times are in UTC.
        with suppress(ValueError, OverflowError):
            days = [date.fromisoformat(time[:10]) + timedelta(days=offset) for offset in (0, -1, 1)]
            places += [(sessions, f"{day:%Y/%m/%d}/") for day in days]
        places += [(sessions, f"{_DAYS}/"), (_above(sessions, 1), "archived_sessions/")]
    for folder, below in places:
        if found := sorted(filterfalse(is_blank_file, folder.glob(f"{below}rollout-*{thread}.jsonl*"))):
            return found
    return []


def _sessions_folder(folder: Path) -> Path | None:
    if folder.absolute().match(_DAYS):
        return _above(folder, 3)
    return _above(folder, 1) / "sessions" if folder.absolute().name == "archived_sessions" else None


def _above(folder: Path, levels: int) -> Path:
    return Path(os.path.normpath(folder / ("../" * levels)))
