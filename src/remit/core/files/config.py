"""Reads a config file into Structs, and gives its JSON Schema from the same declarations.

A field annotated with `Key` is a key of the file. Its type says how it is read, unless the `Key` gives a `Format`:

    class Waiver(Struct):
        step: Annotated[int | None, Key("Only findings at this step.")] = None

`msgspec.convert` would need plain values, which have lost their lines and their spelling (`1.10`, `no`).
"""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import cache
from typing import Any, Literal, cast, get_args, get_origin

from msgspec import NODEFAULT, Struct
from msgspec.structs import replace

from remit.core.files.dates import read_date
from remit.core.files.yaml_tree import Node

Schema = dict[str, Any]

NULL = {"type": "null"}
ONE_KEY = {"minProperties": 1, "maxProperties": 1}


class Format(Struct, frozen=True):
    """How one kind of value is written."""

    read: Callable[[Node, str], Any]
    """Takes the value and the key that it is under."""
    schema: Schema

    def with_schema(self, **keywords: Any) -> "Format":
        return Format(self.read, self.schema | keywords)

    def or_null(self) -> "Format":
        return Format(self.read, any_of(self.schema, NULL))


_FROM_TYPE = Format(lambda node, _: node, {})


class Key(Struct, frozen=True, eq=False):
    """A key of a mapping. `keys_of` fills in what the annotation leaves out."""

    description: str
    """What an editor shows."""
    format: Format = _FROM_TYPE
    name: str = ""
    """As it is written in the file, if the field has another name."""
    field: str = ""
    required: bool = False


Keys = Mapping[str, Key]


@cache
def keys_of(kind: type[Struct]) -> dict[str, Key]:
    """By the name that the file uses. A field without a default is required."""
    defaults = dict(zip(reversed(kind.__struct_fields__), reversed(kind.__struct_defaults__), strict=False))
    keys = {}
    for field, hint in kind.__annotations__.items():
        if hasattr(hint, "__metadata__"):
            hint, key = get_args(hint)
            required = defaults.get(field, NODEFAULT) is NODEFAULT
            format = format_of(hint) if key.format is _FROM_TYPE else key.format
            keys[key.name or field] = replace(key, format=format, field=field, required=required)
    return keys


def read_keys(node: Node, keys: Keys, what: str, help: str = "") -> dict[str, Any]:
    """The values of a mapping by field. `what` names the mapping in errors, and `help` is for a missing key."""
    entries = node.mapping(what, keys)
    for name, key in keys.items():
        if key.required and name not in entries:
            raise node.error(f"{what} needs `{name}`", help)
    return read_values(entries, keys)


def read_values(entries: Mapping[str, Node], keys: Keys) -> dict[str, Any]:
    """The values by field, of those entries that are among the keys."""
    return {key.field or name: key.format.read(node, name) for name, node in entries.items() if (key := keys.get(name))}


def schema_of(keys: Keys) -> Schema:
    properties = {name: {"description": key.description, **key.format.schema} for name, key in keys.items()}
    required = {"required": names} if (names := [name for name, key in keys.items() if key.required]) else {}
    return {"type": "object", "properties": properties, **required, "additionalProperties": False}


def any_of(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def named(title: str, schema: Schema) -> Schema:
    """A schema that is published once, under `definitions`."""
    return any_of({"title": title, **schema})


def format_of(hint: Any) -> Format:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return Format(lambda node, key: node.choice(f"`{key}`", arguments), {"enum": list(arguments)})
    if origin in (list, tuple):
        return list_of(format_of(arguments[0]), origin)
    if origin is dict:
        return mapping_of(format_of(arguments[1]))
    if type(None) in arguments:
        return format_of(arguments[0])
    return {str: TEXT, int: WHOLE_NUMBER, float: NUMBER, bool: YES_OR_NO, date: DATE, Any: DATA}[hint]


def text(what: str = "`{}`", normalise: Callable[[str], str] = str) -> Format:
    """`what` names the value in errors, with `{}` for its key. A number is text too, as it was spelt."""
    return Format(lambda node, key: normalise(node.text(what.format(key))), {"type": ["string", "number"]})


def list_of(item: Format, collect: Callable[[Iterable[Any]], Any] = tuple) -> Format:
    """A list, which may be written as its only item."""
    schema = any_of(item.schema, {"type": "array", "items": item.schema}, NULL)
    return Format(lambda node, key: collect([item.read(each, key) for each in node.items()]), schema)


def set_of(item: Format) -> Format:
    """A list without its repeats, in order."""
    return list_of(item, lambda items: tuple(dict.fromkeys(items)))


def mapping_of(value: Format, what: str = "`{}`") -> Format:
    """A mapping whose keys the user chooses."""
    return Format(
        lambda node, key: {name: value.read(each, name) for name, each in node.mapping(what.format(key)).items()},
        {"type": "object", "additionalProperties": value.schema},
    )


def mapping_with(keys: Keys, what: str = "`{}`") -> Format:
    return Format(lambda node, key: read_keys(node, keys, what.format(key)), schema_of(keys))


def struct(kind: type[Struct], what: str) -> Format:
    """A mapping as a Struct that has a `location`."""
    keys, make = keys_of(kind), cast("Any", kind)
    schema = named(kind.__name__, schema_of(keys))
    return Format(lambda node, _: make(location=node.location, **read_keys(node, keys, what)), schema)


def unread(schema: Schema) -> Format:
    """Returns the node itself, for a value that depends on other values."""
    return Format(lambda node, _: node, schema)


TEXT = text()
NUMBER = Format(lambda node, key: node.number(f"`{key}`"), {"type": "number"})
WHOLE_NUMBER = Format(lambda node, key: node.whole_number(f"`{key}`"), {"type": "integer", "minimum": 0})
DATE = Format(lambda node, key: read_date(node, f"`{key}`"), {"type": "string"})
DATA = Format(lambda node, _: node.data(exact=True), {})
BOOLEAN_WORDS = {"true": True, "false": False, "yes": True, "no": False}
YES_OR_NO = Format(
    lambda node, key: BOOLEAN_WORDS[node.choice(f"`{key}`", BOOLEAN_WORDS)], {"enum": [True, False, "yes", "no"]}
)
