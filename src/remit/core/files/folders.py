"""Which files of a folder are logs, and which only look as if they might be."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from remit.core.files.compression import SUFFIXES
from remit.core.files.own_reports import is_report
from remit.core.files.text import without_bom
from remit.core.lazy import regex
from remit.core.wording import some_of

_PACKED = "|".join(map(re.escape, SUFFIXES))
LOG_SUFFIX = regex(rf"\.(?:(?:json|jsonl|ndjson|traj)(?:{_PACKED})?|eval|parquet)$", re.IGNORECASE)
WHAT_IS_READ = (
    "a folder is searched for .json, .jsonl and .ndjson files, plain or compressed, and for .eval and .parquet"
)

# What Claude Code and Inspect keep among their logs.
_NO_LOG = regex(r"agent-.+\.meta\.json|sessions-index\.json|tool-results|eval-set\.json")
_AGENTS_FOLDERS = (".claude", ".cline", ".codex", ".copilot", ".cursor", ".gemini", ".openhands")
_DATABASE = regex(r"\.(?:db|duckdb|sqlite3?|vscdb)$", re.IGNORECASE)
_LIKE_A_LOG = regex(
    rf"\.(?:json|jsonl|ndjson)[.~_-](?!lock$)|\.(?:har|otlp|pb|binpb|zip|tar|tgz|7z)$|(?:{_PACKED})$", re.IGNORECASE
)
_MAY_HOLD_JSON = regex(r"^[^.]+$|\.(?:log|txt|out|trace|jsonlines|jl)(?:\.[\d-]+)?$", re.IGNORECASE)
_OPENS_JSON = re.compile(rb'[\s\[]*\{\s*"')


class PassedOver(NamedTuple):
    """A file that a search did not read, although it may be a log."""

    file: str
    reason: str


def describe_passed_over(files: list[PassedOver], most: int) -> str:
    return some_of([f"{each.file} ({each.reason})" for each in files], most)


def logs_under(folder: Path, visited: set[Path]) -> Iterator[tuple[Path, str]]:
    """Yields each log with an empty reason, and each log-like file with the reason why it is skipped."""
    if (real := folder.resolve()) in visited:
        return
    visited.add(real)
    for path in sorted(folder.iterdir()):
        if _NO_LOG.fullmatch(path.name):
            continue
        if path.is_dir() and not path.name.startswith("."):
            yield from logs_under(path, visited)
        elif is_log_name(path.name):
            if not is_report(path):
                yield path, ""
        elif reason := reason_in_name(path.name) or ("unknown suffix" if _opens_as_json(path) else ""):
            yield path, reason


def is_log_name(name: str) -> bool:
    """`name` is a path below the folder that is searched."""
    is_skipped = any(part.startswith(".") or _NO_LOG.fullmatch(part) for part in name.split("/"))
    return not is_skipped and LOG_SUFFIX.search(name) is not None


def reason_in_name(name: str) -> str:
    """Why a skipped file is worth mentioning, judged by its name. Empty if it is not."""
    if name.startswith("."):
        return "hidden" if name in _AGENTS_FOLDERS or LOG_SUFFIX.search(name) else ""
    return "database" if _DATABASE.search(name) else "unknown suffix" if _LIKE_A_LOG.search(name) else ""


def _opens_as_json(path: Path) -> bool:
    if path.name.startswith(".") or not _MAY_HOLD_JSON.search(path.name):
        return False
    try:
        if not path.is_file():  # Reading a pipe would use it up.
            return False
        with path.open("rb", buffering=0) as file:
            return _OPENS_JSON.match(without_bom(file.read(256))) is not None and not is_report(path)
    except OSError:
        return False
