"""YAML as a tree of nodes that keep their line and their spelling.

A scalar stays text until its reader asks for something else, so `no` is never taken for false.
"""

import re
from collections.abc import Collection, Iterator
from typing import Any

import yaml
from msgspec import Struct

from remit.core.errors import InputError, suggest
from remit.core.files.text import MAX_BYTES
from remit.core.lazy import regex
from remit.core.location import Location

MAX_DEPTH = 64
MAX_VALUES = 1_000_000

# The core schema of YAML 1.2, without its hexadecimal, octal and infinite numbers.
_NULLS = {"", "~", "null", "Null", "NULL"}
_BOOLEANS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
_INTEGER = regex(r"[-+]?[0-9]{1,100}")
_FLOAT = regex(r"[-+]?(\.[0-9]+|[0-9]{1,100}(\.[0-9]*)?)([eE][-+]?[0-9]{1,2})?")
_NAMES_A_CODE = regex(r"(?:^|[_-])(?:version|revision|release|section|id|sku|code)$", re.IGNORECASE)
_NUMBER_SIGN = regex(r" #[A-Z]{0,4}-?[0-9]+")


class Node(Struct):
    """A scalar, a list or a mapping. The location of a mapping's value is that of its key."""

    content: "str | list[Node] | dict[str, Node]"
    location: Location
    quoted: bool = False
    is_folded: bool = False
    """Whether it is unquoted text that spans lines, as a list with missing dashes does."""

    def error(self, message: str, help: str = "") -> InputError:
        return InputError(message, self.location, help)

    def __getitem__(self, key: str) -> "Node":
        return self.mapping("this")[key]

    @property
    def is_null(self) -> bool:
        return isinstance(self.content, str) and not self.quoted and self.content in _NULLS

    def mapping(self, what: str, keys: Collection[str] | None = None) -> dict[str, "Node"]:
        """The entries of a mapping, which must be among `keys` if those are given."""
        if self.is_null:
            return {}
        if not isinstance(self.content, dict):
            help = "its keys are: " + ", ".join(keys) if keys else ""
            if isinstance(self.content, str) and ":\xa0" in self.content:
                help = "it has a no-break space after a colon; type a plain one in its place"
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
        if value < 0 or value % 1:
            raise self.error(f"{what} must be a whole number, 0 or more")
        return int(value)

    def data(self, exact: bool = False) -> Any:
        """The node as JSON data. With `exact`, digits such as `01234` or `+4420` stay text, as identifiers must.

        The `1.10` of a `version` stays text too, while that of a `price` is a number.
        """
        content = self.content
        if isinstance(content, list):
            return [item.data(exact) for item in content]
        if isinstance(content, dict):
            return {key: node.exactly(key) if exact else node.data() for key, node in content.items()}
        if self.quoted:
            return content
        if _INTEGER.fullmatch(content):
            return content if exact and str(int(content)) != content else int(content)
        if _FLOAT.fullmatch(content):
            return float(content)
        return None if content in _NULLS else _BOOLEANS.get(content, content)

    def exactly(self, key: str) -> Any:
        """The exact data of the value under this key."""
        value = self.data(exact=True)
        loses_digits = type(value) is float and str(value) != self.content
        return self.content if loses_digits and _NAMES_A_CODE.search(key) else value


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
_NO_BREAK_SPACE = regex(r"(?:^ *-?|:)\xa0", re.MULTILINE)


def too_deep(location: Location) -> InputError:
    return InputError(f"this is nested more than {MAX_DEPTH} levels deep", location)


def _help(error: yaml.MarkedYAMLError, text: str) -> str:
    if "alias" in (error.context or ""):
        return _QUOTE_GLOBS
    if text.lstrip().startswith("```"):
        return "remove the Markdown fence around it"
    if space := _NO_BREAK_SPACE.search(text):
        line = text.count("\n", 0, space.start()) + 1
        return f"line {line} has a no-break space; type a plain one in its place"
    return "indent with spaces, not tabs" if re.search(r"^ *\t", text, re.MULTILINE) else ""


class _Anchor(Struct):
    """An anchored node, and the size that each alias of it adds."""

    node: Node
    values: int
    characters: int
    levels: int


class _Composer:
    """Builds nodes from the parser's events. Unlike PyYAML's composer, it can stop at a limit."""

    def __init__(self, text: str, file: str) -> None:
        self._events: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)
        self._text = text
        self._file = file
        self._anchors: dict[str, _Anchor] = {}
        self._values = 0
        self._characters = 0
        self._deepest = 0

    def documents(self) -> list[Node]:
        starts = (event for event in self._events if isinstance(event, yaml.DocumentStartEvent))
        documents = (self._node(next(self._events), 0) for _ in starts)
        return [node for node in documents if not node.is_null]

    def _node(self, event: Any, depth: int) -> Node:
        location = Location(self._file, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), depth, location)
        if not event.anchor:
            return self._build(event, depth, location)
        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest = depth
        node = self._build(event, depth, location)
        anchor = _Anchor(node, self._values - values, self._characters - characters, self._deepest - depth)
        self._anchors[event.anchor], self._deepest = anchor, max(deepest, self._deepest)
        return node

    def _build(self, event: Any, depth: int, location: Location) -> Node:
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise InputError(f"the tag `{event.tag}` has no meaning here", location, "put quotes around the value")
        if isinstance(event, yaml.ScalarEvent):
            self._count(1, len(event.value), depth, location)
            quoted = bool(event.style or event.tag)
            if not quoted and event.end_mark and (lost := _NUMBER_SIGN.match(self._text, event.end_mark.index)):
                message = f"YAML takes `{lost[0].strip()}` for the start of a comment, and drops the rest of the line"
                raise InputError(message, location, "put quotes around the text, or a space after the `#` of a comment")
            # YAML keeps a no-break space at the edge of an unquoted word, but nobody intends that.
            is_folded = not quoted and event.end_mark is not None and event.end_mark.line >= location.line
            return Node(event.value if quoted else event.value.strip(), location, quoted, is_folded)
        self._count(1, 0, depth, location)
        children = self._children(depth)
        return Node(list(children) if isinstance(event, yaml.SequenceStartEvent) else _pair_up(children), location)

    def _children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1)

    def _alias(self, name: str, depth: int, location: Location) -> Node:
        if not (anchor := self._anchors.get(name)):
            raise InputError(f"the alias `*{name}` has no anchor above it", location, _QUOTE_GLOBS)
        self._count(anchor.values, anchor.characters, depth + anchor.levels, location, "aliases expand to")
        return anchor.node

    def _count(self, values: int, characters: int, depth: int, location: Location, what: str = "the file has") -> None:
        """The limits hold for the file as it would be with its aliases written out."""
        self._values += values
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise too_deep(location)
        if self._values > MAX_VALUES:
            raise InputError(f"{what} more than {MAX_VALUES:,} values", location)
        if self._characters > MAX_BYTES:
            raise InputError(f"{what} more than {MAX_BYTES >> 20} MiB of text", location)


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
        entries[key.content] = Node(value.content, key.location, value.quoted, value.is_folded)
    return entries
