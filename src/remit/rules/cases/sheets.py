"""Cases in a spreadsheet: a row for each, with columns such as `id`, `request`, `fixture.order_id` and `must_cite`."""

import re
from collections.abc import Iterator
from pathlib import Path

from remit.core.errors import InputError
from remit.core.files.documents import parse_json
from remit.core.files.tables import read_rows, split_at_header
from remit.core.files.text import display_name, read_text
from remit.core.files.yaml_tree import Node
from remit.core.location import Location
from remit.rules.cases.case import FIELDS
from remit.rules.cases.dialogue import DIALOGUE_FIELDS
from remit.rules.cases.expected import CHECKED_KEYS, NAME_LISTS
from remit.rules.cases.misspellings import expected_key_meant

_LISTS = ("slice", "slices", *NAME_LISTS)
_EXPECTED = (*CHECKED_KEYS, "intent")
# `User` and `Persona` keep their spelling, which is part of a case's hash.
_KNOWN = (*(field for field in FIELDS if field not in DIALOGUE_FIELDS), *_EXPECTED, "slices", "turns")
_OF_AN_ENTRY = re.compile(r"user[\s._-]*([0-9]{1,4})[\s._-]*(when|say)(\.one_of|\.matches)?", re.IGNORECASE)
_OF_THE_FIXTURE = [f"fixture.{key}" for key in ("as_of", "effective", "revision", "policy_id", "file", "sha256")]
_BETWEEN_NAMES = re.compile(r"[,;|\n]")
_SEVERAL_PHRASES = re.compile(r"[;|\n]|^\[.*,.*\]$")
_FORMATTED_NUMBER = re.compile(r"-?[0-9]{1,3}(?:[.\s][0-9]{3})*,[0-9,.]+|-?[0-9]+,[0-9]+")
_JSON = re.compile(r'\{\s*["}]|\[\s*["{\[\]]')


def read_sheet(path: Path) -> Iterator[Node]:
    text, file, needed = read_text(path), display_name(path), ["id", "request"]
    _, (header, _), _ = split_at_header(text, file, needed)
    for location, cells in read_rows(text, file, needed):
        case: dict[str, Node] = {}
        for heading, cell in cells.items():
            if cell:
                keys = keys_in_heading(heading)
                if meant := keys[0] not in _KNOWN and expected_key_meant(keys[0]):
                    raise InputError(f"the column `{heading}` checks nothing", header, f"did you mean `{meant}`?")
                _put(case, keys, _read_cell(cell, keys, location), heading)
        if any(cell and _OF_AN_ENTRY.fullmatch(heading.strip()) for heading, cell in cells.items()):
            case["user"] = _in_order(case["user"])
        for key in (key for key in needed if key not in case):
            raise InputError(f"a case needs `{key}`", location, "fill it in, or remove the row if it is not a case")
        yield Node(case, location)


def keys_in_heading(heading: str) -> list[str]:
    """Remit's own names may be written as titles: `Must cite`."""
    if entry := _OF_AN_ENTRY.fullmatch(heading.strip()):
        return ["user", str(int(entry[1])), *f"{entry[2]}{entry[3] or ''}".lower().split(".")]
    keys = [key.strip() for key in heading.split(".")]
    plain = [re.sub(r"[\s-]+", "_", key.lower()) for key in keys]
    if plain[0] in _EXPECTED:
        return ["expected", plain[0], *keys[1:]]
    if plain[0] in ("expected", "grading") or ".".join(plain) in _OF_THE_FIXTURE:
        return [*plain[:2], *keys[2:]]
    return [plain[0], *keys[1:]] if plain[0] in _KNOWN else keys


def _in_order(numbered: Node) -> Node:
    """The columns `user.1.when`, `user.1.say`, `user.2.when` and so on, as a list."""
    entries = numbered.mapping("`user`")
    for key in (key for key in entries if not key.isdecimal()):
        raise numbered.error(f"the column `user.{key}` has no number", "write `user.1.when` and `user.1.say`")
    return Node([entries[key] for key in sorted(entries, key=int)], numbered.location)


def _read_cell(cell: str, keys: list[str], location: Location) -> Node:
    key = keys[-1]
    if keys[0] == "user" and key in ("say", "matches"):
        return Node(cell, location)
    is_of_the_state = keys[:2] == ["expected", "state"]
    if _JSON.match(cell) or (is_of_the_state and cell.startswith(("[", '"'))):
        return parse_json(cell, location)
    if is_of_the_state and _FORMATTED_NUMBER.fullmatch(cell):
        help = f'write a plain number such as 1200.5, or "{cell}" in quotes if it is text'
        raise InputError(f"`{cell}` under `{'.'.join(keys)}` would be read as text", location, help)
    if key == "must_not_say" and _SEVERAL_PHRASES.search(cell):
        help = 'write a JSON list, even of one phrase: ["first phrase", "second phrase"]'
        raise InputError("this cell of `must_not_say` would be read as one phrase", location, help)
    if key in _LISTS:
        names = map(str.strip, _BETWEEN_NAMES.split(cell))
        return Node([Node(name, location, quoted=True) for name in names if name], location)
    return Node(cell, location, quoted=key in ("id", "request"))


def _put(entries: dict[str, Node], keys: list[str], value: Node, heading: str) -> None:
    key, *inner = keys
    if inner:
        content = entries.setdefault(key, Node({}, value.location)).content
        if isinstance(content, dict):
            return _put(content, inner, value, heading)
    elif entries.setdefault(key, value) is value:
        return None
    raise InputError(f"the column `{heading}` sets what another column has set", value.location)
