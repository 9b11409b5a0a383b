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
from remit.rules.cases.expected import CHECKED_KEYS, NAME_LISTS
from remit.rules.cases.misspellings import expected_key_meant

_LISTS = ("slice", "slices", *NAME_LISTS)
_EXPECTED = (*CHECKED_KEYS, "intent")
_KNOWN = (*FIELDS, *_EXPECTED, "slices", "turns")
_OF_THE_FIXTURE = [f"fixture.{key}" for key in ("as_of", "effective", "revision", "policy_id", "file", "sha256")]
_BETWEEN_NAMES = re.compile(r"[,;|\n]")
_SEVERAL_PHRASES = re.compile(r"[;|\n]|^\[.*,.*\]$")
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
                _put(case, keys, _read_cell(cell, keys[-1], location), heading)
        for key in (key for key in needed if key not in case):
            raise InputError(f"a case needs `{key}`", location, "fill it in, or remove the row if it is not a case")
        yield Node(case, location)


def keys_in_heading(heading: str) -> list[str]:
    """Remit's own names may be written as titles: `Must cite`."""
    keys = [key.strip() for key in heading.split(".")]
    plain = [re.sub(r"[\s-]+", "_", key.lower()) for key in keys]
    if plain[0] in _EXPECTED:
        return ["expected", plain[0], *keys[1:]]
    if plain[0] in ("expected", "grading") or ".".join(plain) in _OF_THE_FIXTURE:
        return [*plain[:2], *keys[2:]]
    return [plain[0], *keys[1:]] if plain[0] in _KNOWN else keys


def _read_cell(cell: str, key: str, location: Location) -> Node:
    if _JSON.match(cell):
        return parse_json(cell, location)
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
