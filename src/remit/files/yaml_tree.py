"""YAML as a tree of nodes that keep their line and their spelling.

A scalar stays text until its reader asks for something else, so `no` is never taken for false.
"""

import re
from collections.abc import Collection, Iterator
from typing import Any

import yaml
from msgspec import Struct

from remit.errors import InputError, suggest
from remit.model.location import Location

MAX_DEPTH = 64
MAX_ALIASED_NODES = 100_000

# The core schema of YAML 1.2, without its hexadecimal, octal and infinite numbers.
_NULLS = {"", "~", "null", "Null", "NULL"}
_BOOLEANS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]{1,100}(\.[0-9]*)?)([eE][-+]?[0-9]{1,2})?")


class Node(Struct):
    """A scalar, a list or a mapping. The location of a mapping's value is that of its key."""

    content: "str | list[Node] | dict[str, Node]"
    location: Location
    quoted: bool = False
    size: int = 1

    def error(self, message: str, help: str = "") -> InputError:
        return InputError(message, self.location, help)

    @property
    def is_null(self) -> bool:
        return isinstance(self.content, str) and not self.quoted and self.content in _NULLS

    def mapping(self, what: str, keys: Collection[str] | None = None) -> dict[str, "Node"]:
        """The entries of a mapping, which must be among `keys` if those are given."""
        if self.is_null:
            return {}
        if not isinstance(self.content, dict):
            help = "its keys are: " + ", ".join(keys) if keys else ""
            raise self.error(f"{what} must be a mapping of `key: value`", help)
        for key, node in self.content.items():
            if keys is not None and key not in keys:
                raise node.error(f"unknown key `{key}` in {what}", suggest(key, keys))
        return self.content

    def items(self) -> list["Node"]:
        """The items of a list. Anything else counts as a list of one."""
        if isinstance(self.content, list):
            return self.content
        return [] if self.is_null else [self]

    def text(self, what: str) -> str:
        if not isinstance(self.content, str) or self.is_null or not self.content.strip():
            raise self.error(f"{what} must be text")
        return self.content

    def choice(self, what: str, choices: Collection[str]) -> str:
        word = self.text(what).lower()
        if word not in choices:
            raise self.error(f"{what} cannot be `{self.content}`", suggest(word, choices))
        return word

    def number(self, what: str) -> float:
        value = self.data()
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise self.error(f"{what} must be a number", "write it without quotes, units or separators: 1200.5")
        return value

    def whole_number(self, what: str) -> int:
        value = self.number(what)
        if value < 0 or value != int(value):
            raise self.error(f"{what} must be a whole number, 0 or more")
        return int(value)

    def data(self, exact: bool = False) -> Any:
        """The node as JSON data. With `exact`, digits such as `01234` or `+4420` stay text, as a code's must."""
        content = self.content
        if isinstance(content, list):
            return [item.data(exact) for item in content]
        if isinstance(content, dict):
            return {key: node.data(exact) for key, node in content.items()}
        if self.quoted:
            return content
        if _INTEGER.fullmatch(content):
            return content if exact and str(int(content)) != content else int(content)
        if _FLOAT.fullmatch(content):
            return float(content)
        return None if content in _NULLS else _BOOLEANS.get(content, content)


def parse_yaml(text: str, file: str) -> Node:
    first, *others = parse_yaml_documents(text, file) or [Node("", Location(file, 1))]
    if others:
        raise others[0].error("a second YAML document starts here", "remove the `---` above it")
    return first


def parse_yaml_documents(text: str, file: str) -> list[Node]:
    try:
        return _Composer(text, file).documents()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        context = f" {error.context}" if error.context else ""
        raise InputError(f"invalid YAML: {error.problem}{context}", Location(file, line), _help(error, text)) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise InputError(f"invalid YAML: {error.reason}", Location(file, line)) from None


_QUOTE_GLOBS = 'put quotes around a pattern that starts with a star: "*_order"'


def _help(error: yaml.MarkedYAMLError, text: str) -> str:
    if "alias" in (error.context or ""):
        return _QUOTE_GLOBS
    return "indent with spaces, not tabs" if re.search(r"^ *\t", text, re.MULTILINE) else ""


class _Composer:
    """Builds nodes from the parser's events, which unlike its own composer can stop at a limit."""

    def __init__(self, text: str, file: str) -> None:
        self._events: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)
        self._file = file
        self._anchors: dict[str, Node] = {}
        self._aliased = 0

    def documents(self) -> list[Node]:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        documents = (self._node(next(self._events), 0) for _ in starts)
        return [node for node in documents if not node.is_null]

    def _node(self, event: Any, depth: int) -> Node:
        location = Location(self._file, event.start_mark.line + 1)
        if depth > MAX_DEPTH:
            raise InputError(f"this is nested more than {MAX_DEPTH} levels deep", location)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), location)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise InputError(f"the tag `{event.tag}` has no meaning here", location, "put quotes around the value")
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event.value, location, quoted=bool(event.style or event.tag))
        elif isinstance(event, yaml.SequenceStartEvent):
            items = list(self._children(depth))
            node = Node(items, location, size=1 + sum(item.size for item in items))
        else:
            entries = _pair_up(self._children(depth))
            node = Node(entries, location, size=1 + sum(entry.size for entry in entries.values()))
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1)

    def _alias(self, anchor: str, location: Location) -> Node:
        if anchor not in self._anchors:
            raise InputError(f"the alias `*{anchor}` has no anchor above it", location, _QUOTE_GLOBS)
        self._aliased += self._anchors[anchor].size
        if self._aliased > MAX_ALIASED_NODES:
            raise InputError(f"aliases expand to more than {MAX_ALIASED_NODES:,} values", location)
        return self._anchors[anchor]


def _pair_up(nodes: Iterator[Node]) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    for key, value in zip(nodes, nodes, strict=True):
        if not isinstance(key.content, str):
            raise key.error("a key must be text")
        if key.content == "<<":
            raise key.error("merge keys (`<<`) are not part of YAML 1.2", "repeat the entries, or use a plain alias")
        if first := entries.get(key.content):
            raise key.error(
                f"the key `{key.content}` is repeated", f"merge it with the one on line {first.location.line}"
            )
        entries[key.content] = Node(value.content, key.location, value.quoted, value.size)
    return entries
