"""Files that people write in either JSON or YAML, as one kind of tree."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from remit.core.errors import InputError
from remit.core.files.json_stream import flatten, read_json
from remit.core.files.record import Record
from remit.core.files.text import display_name, read_text
from remit.core.files.yaml_tree import MAX_DEPTH, MAX_VALUES, Node, parse_yaml, parse_yaml_documents, too_deep
from remit.core.location import Location

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
DATA_SUFFIXES = (*JSON_SUFFIXES, ".yaml", ".yml")


class _Decoded(Node):
    """A JSON node, whose value is already decoded."""

    value: Any = None

    def data(self, exact: bool = False) -> Any:
        return self.value


def read_items(path: Path) -> Iterator[Node]:
    """The lines of JSON Lines, the documents of YAML, or the items of a list in either."""
    text, name = read_text(path), display_name(path)
    if path.suffix.lower() in JSON_SUFFIXES:
        return map(_as_node, flatten(read_json(io.BytesIO(text.encode()), name)))
    return (item for document in parse_yaml_documents(text, name) for item in document.items())


def read_document(path: Path) -> Node:
    """A file that holds one value."""
    if path.suffix.lower() not in JSON_SUFFIXES:
        return parse_yaml(read_text(path), display_name(path))
    items = read_items(path)
    if (first := next(items, None)) is None:
        raise InputError("the file is empty", Location(display_name(path)), "this file holds one object")
    if second := next(items, None):
        raise second.error("a second value starts here", "this file holds one object")
    return first


def parse_json(text: str, location: Location) -> Node:
    """JSON inside something else, such as a cell."""
    try:
        return _as_node(Record(msgspec.json.decode(text), location.file, location.line))
    except (ValueError, RecursionError) as error:
        raise InputError(f"a cell looks like JSON, but does not parse: {error}", location) from None


def files_under(folder: Path) -> list[Path]:
    """In a fixed order, and without hidden files or the lock files of office programs."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return [path for path in paths if not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)]


def _as_node(record: Record) -> Node:
    _check_limits(record)
    return _tree(record)


def _check_limits(record: Record) -> None:
    """Checks level by level before building any node, since a node takes far more memory than its text."""
    level, values = [record.value], 1
    for _ in range(MAX_DEPTH + 1):
        holders = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        values += sum(map(len, holders))
        if values > MAX_VALUES:
            raise record.error(f"this record has more than {MAX_VALUES:,} values")
        if not (level := [value for holder in holders for value in holder]):
            return
    raise too_deep(record.location)


def _tree(record: Record) -> Node:
    value, location = record.value, record.location
    if isinstance(value, str):
        return Node(value, location, True)
    if isinstance(value, dict):
        return _Decoded({key: _tree(record[key]) for key in value}, location, value=value)
    if isinstance(value, list):
        return _Decoded([_tree(item) for item in record], location, value=value)
    return _Decoded(msgspec.json.encode(value).decode(), location, value=value)
