"""Files that people write in either JSON or YAML, as one kind of tree."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from remit.errors import InputError
from remit.files.json_stream import flatten, read_json
from remit.files.record import Record
from remit.files.text import display_name, read_text
from remit.files.yaml_tree import MAX_DEPTH, Node, parse_yaml, parse_yaml_documents
from remit.model.location import Location

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
DATA_SUFFIXES = (*JSON_SUFFIXES, ".yaml", ".yml")


class _Decoded(Node):
    """A node of JSON, whose values need no interpreting."""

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
    first, *others = list(read_items(path)) or [Node("", Location(display_name(path)))]
    if others:
        raise others[0].error("a second value starts here", "this file holds one object")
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


def _as_node(record: Record, depth: int = 0) -> Node:
    value, location = record.value, record.location
    if isinstance(value, str):
        return Node(value, location, True)
    if depth > MAX_DEPTH:
        raise record.error(f"this is nested more than {MAX_DEPTH} levels deep")
    if isinstance(value, dict):
        return _Decoded({key: _as_node(record[key], depth + 1) for key in value}, location, value=value)
    if isinstance(value, list):
        return _Decoded([_as_node(item, depth + 1) for item in record], location, value=value)
    return _Decoded(msgspec.json.encode(value).decode(), location, value=value)
