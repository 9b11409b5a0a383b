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
    empty: list[Path]


def find_local_logs(since: datetime | None = None) -> list[LocalLogs]:
    """A file that was last written before `since` holds no later run, so it is not even opened."""
    searched = (_search(agent, home, since) for agent in AGENTS.values() for home in _homes(agent))
    found = [each for each in searched if each.files or each.unread or each.empty]
    if not any(each.files or each.unread for each in found):
        agents = listed(agent.title for agent in AGENTS.values() if agent.homes)
        problem = "no coding agent has logs on this machine" + " from that time" * bool(since)
        raise InputError(problem, help=f"looked in the usual folders of {agents}")
    return found


def _search(agent: CodingAgent, home: Path, since: datetime | None) -> LocalLogs:
    logs = LocalLogs(agent.title, home, [], _files_in(home, agent.unread_logs, since), [])
    for path in _files_in(home, agent.logs, since):
        (logs.empty if is_blank_file(path) else logs.files).append(path)
    return logs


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
    found = (_first_in(path) if each.endswith("/") else path for each in patterns for path in home.glob(each))
    return sorted({path for path in found if path and _may_hold_runs(path, since)})


def _first_in(folder: Path) -> Path | None:
    """Any of a log's files leads its reader to the others, so the log is found even if its start is lost."""
    return next((path for path in sorted(folder.glob("*.json")) if not is_blank_file(path)), None)


def _may_hold_runs(path: Path, since: datetime | None) -> bool:
    if not path.is_file():
        return False
    # A database's latest rows may be in a file beside it.
    return since is None or path.suffix == ".db" or path.stat().st_mtime >= since.timestamp()
