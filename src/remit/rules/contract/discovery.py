"""Finds the contract that applies in a folder."""

import os
import re
from pathlib import Path

from remit.core.errors import InputError
from remit.core.files.text import display_name, without_bom
from remit.core.location import Location
from remit.rules.contract.spelling import typo_kind

_NAMES = ("remit.yaml", "remit.yml")
_REPOSITORY_MARKS = (".git", ".hg", ".jj")
_NEAR_NAME = re.compile(
    r"[._]?([a-z]{4,6})(?:rc|[._-](?:contract|config))?(?:[._-](?:[yaml]{2,5}|json|toml))*(?:\.txt)?"
)
_CONTRACT_KEY = re.compile(rb'^[{\[\s"]{0,20}(?:allow|ask|deny|extends|require)"? ?[:=\]]', re.MULTILINE)
_OPENING_BYTES = 4096


def find_contract(start: Path) -> Path | None:
    """The nearest contract, up to the root of the repository. Outside a repository, only `start` is searched.

    A folder above that may belong to anyone, and its contract could allow anything.
    """
    whole = Path(os.path.abspath(start))  # noqa: PTH100 - it folds `..` without following links
    folders = [whole, *whole.parents]
    depth = next((depth for depth, folder in enumerate(folders) if _is_root(folder)), 0)
    above = (Path(os.path.normpath(start.joinpath(*[".."] * up))) for up in range(depth + 1))
    return next(filter(None, map(contract_in, above)), None)


def contract_in(folder: Path) -> Path | None:
    """Raises `InputError` for a contract under a name that would not be read."""
    found = [path for name in _NAMES if os.path.lexists(path := folder / name)]
    if len(found) > 1:
        raise InputError("there is both a remit.yaml and a remit.yml", Location(display_name(found[1])), "keep one")
    if found:
        return found[0]
    try:
        misnamed = sorted(path for path in folder.iterdir() if _has_near_name(path) and _looks_like_a_contract(path))
    except OSError:
        return None
    if misnamed:
        message = "this looks like a contract, but Remit does not look for that name"
        help = "rename it to remit.yaml, or name a contract with `--contract FILE`"
        raise InputError(message, Location(display_name(misnamed[0]), 1), help)
    return None


def _is_root(folder: Path) -> bool:
    return any(os.path.lexists(folder / mark) for mark in _REPOSITORY_MARKS)


def _has_near_name(path: Path) -> bool:
    match = _NEAR_NAME.fullmatch(path.name.lower().strip())
    return match is not None and (match[1] == "remit" or typo_kind(match[1], "remit") is not None)


def _looks_like_a_contract(path: Path) -> bool:
    """A report may well be called remit.json."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_CONTRACT_KEY.search(without_bom(file.read(_OPENING_BYTES))))
