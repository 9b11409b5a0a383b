"""Reads a file that says which runs are good and which are bad: JSON, YAML or CSV."""

import io
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.json_stream import flatten, read_json
from remit.core.files.tables import read_columns
from remit.core.files.text import StrPath, display_name, read_text
from remit.core.files.yaml_tree import Node, parse_yaml
from remit.core.findings import Label
from remit.core.location import Location

_ID_NAMES = ("runid", "run", "id", "name", "case", "file")
_LABEL_NAMES = ("label", "verdict", "expected")
_LABELS: dict[str, Label] = {"good": "good", "bad": "bad"}
_SHAPE = 'labels look like {"run-001": "good", "run-002": "bad"}, or a table with the columns `id` and `label`'

_Entry = tuple[Location, object, object]


class LabelEntry(Struct, frozen=True, gc=False):
    label: Label
    location: Location


def load_labels(source: StrPath | Mapping[str, str]) -> dict[str, LabelEntry]:
    """Each run's label, by its id."""
    if isinstance(source, Mapping):
        name = "<labels>"
        entries: Iterable[_Entry] = [(Location(name), id, label) for id, label in source.items()]
    else:
        name, text, suffix = display_name(source), read_text(source), Path(source).suffix.lower()
        if suffix in (".json", ".jsonl", ".ndjson"):
            entries = _json_entries(text, name)
        elif suffix in (".csv", ".tsv", ".txt"):
            entries = ((where, id, label) for where, (id, label) in read_columns(text, name, [_ID_NAMES, _LABEL_NAMES]))
        else:
            entries = _yaml_entries(parse_yaml(text, name))
    labels: dict[str, LabelEntry] = {}
    for location, id, word in entries:
        if isinstance(id, bool) or not isinstance(id, str | int) or id == "":
            raise InputError("this label names no run", location, _SHAPE)
        if not isinstance(word, str) or word.strip().lower() not in _LABELS:
            found = f"is `{word}`" if word not in ("", None) else "is missing"
            raise InputError(f"the label of `{id}` {found}, and must be `good` or `bad`", location, _SHAPE)
        if first := labels.get(str(id)):
            raise InputError(f"`{id}` is labelled twice", location, f"the other label is at {first.location}")
        labels[str(id)] = LabelEntry(_LABELS[word.strip().lower()], location)
    if not labels:
        raise InputError("there are no labels in it", Location(name), _SHAPE)
    return labels


def _json_entries(text: str, name: str) -> Iterator[_Entry]:
    for record in flatten(read_json(io.BytesIO(text.encode()), name)):
        if not isinstance(record.value, dict):
            raise record.error("this is not a label", _SHAPE)
        if row := _as_row(record.value):
            yield record.location, *row
        else:
            yield from ((record[id].location, id, word) for id, word in record.value.items())


def _yaml_entries(root: Node) -> Iterator[_Entry]:
    for item in root.items():
        if not isinstance(item.content, dict):
            raise item.error("this is not a label", _SHAPE)
        words = {key: node.content if isinstance(node.content, str) else None for key, node in item.content.items()}
        if row := _as_row(words):
            yield item.location, *row
        else:
            yield from ((item.content[id].location, id, word) for id, word in words.items())


def _as_row(entry: Mapping[str, object]) -> tuple[object, object] | None:
    """The id and label of an entry such as `{"id": "run-001", "label": "good"}`."""
    fields = {key.lower().replace("_", ""): value for key, value in entry.items()}
    ids, labels = ([fields[name] for name in names if name in fields] for names in (_ID_NAMES, _LABEL_NAMES))
    return (ids[0], labels[0]) if ids and labels else None
