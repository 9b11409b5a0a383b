"""The logs that coding agents keep in their usual folders on this machine."""

import os
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from remit.core.errors import InputError
from remit.core.files.sources import is_blank_file
from remit.core.files.text import unreadable
from remit.core.wording import listed
from remit.readers.coding_agent import CodingAgent
from remit.readers.registry import AGENTS


class LocalLogs(NamedTuple):
    agent: str
    home: Path
    files: list[Path]
    unread: list[Path]


def find_local_logs(since: datetime | None = None) -> list[LocalLogs]:
    """A file that was last written before `since` holds no later run, so it is not even opened."""
    searched = (
        LocalLogs(agent.title, home, _files_in(home, agent.logs, since), _files_in(home, agent.unread_logs, since))
        for agent in AGENTS.values()
        for home in _homes(agent)
    )
    found = [each for each in searched if each.files or each.unread]
    if not found:
        agents = listed(agent.title for agent in AGENTS.values() if agent.homes)
        problem = "no coding agent has logs on this machine" + " from that time" * bool(since)
        raise InputError(problem, help=f"looked in the usual folders of {agents}")
    return found


def _homes(agent: CodingAgent) -> list[Path]:
    """Each once, although a variable may name the usual one."""
    named = (home for home in agent.homes if home[0] != "$" or os.environ.get(home[1:].partition("/")[0]))
    paths = (Path(os.path.expandvars(home)).expanduser() for home in named)
    return list({path.resolve(): path for path in paths}.values())


def _files_in(home: Path, patterns: tuple[str, ...], since: datetime | None) -> list[Path]:
    try:
        os.scandir(home).close()  # A glob is silent about a folder that it may not read.
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise unreadable(error, str(home)) from None
    return sorted({path for pattern in patterns for path in home.glob(pattern) if _may_hold_runs(path, since)})


def _may_hold_runs(path: Path, since: datetime | None) -> bool:
    if not path.is_file() or is_blank_file(path):
        return False
    # A database's latest rows may be in a file beside it.
    return since is None or path.suffix == ".db" or path.stat().st_mtime >= since.timestamp()
