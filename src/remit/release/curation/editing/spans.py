"""Finds the character range of each value in a JSON or YAML file."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml
from msgspec import Struct

_scan = json.JSONDecoder().raw_decode
_NEXT_TOKEN = re.compile(r"[^\s,:\ufeff]|\Z")
_YAML_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


class Splice(Struct, frozen=True, gc=False):
    """Text that replaces the characters from `start` to `end`."""

    start: int
    end: int
    text: str


class TextSpan(Struct, gc=False):
    start: int
    end: int
    entries: "dict[str, tuple[TextSpan, TextSpan]] | None" = None
    """A mapping's keys and values."""
    items: "list[TextSpan] | None" = None
    is_block: bool = False
    """Whether it is laid out by indentation, and not by brackets."""


def json_spans(text: str) -> Iterator[TextSpan]:
    position = _next_token(text, 0)
    while position < len(text):
        yield (span := _json_span(text, position))
        position = _next_token(text, span.end)


def _json_span(text: str, start: int) -> TextSpan:
    if text[start] not in "{[":
        return TextSpan(start, _scan(text, start)[1])
    children = []
    position = _next_token(text, start + 1)
    while text[position] not in "}]":
        children.append(_json_span(text, position))
        position = _next_token(text, children[-1].end)
    if text[start] == "[":
        return TextSpan(start, position + 1, items=children)
    pairs = zip(children[::2], children[1::2], strict=True)
    return TextSpan(start, position + 1, {_scan(text, key.start)[0]: (key, value) for key, value in pairs})


def _next_token(text: str, position: int) -> int:
    return next(_NEXT_TOKEN.finditer(text, position)).start()


def yaml_spans(text: str) -> Iterator[TextSpan]:
    line_starts = [0, *(match.end() for match in _YAML_BREAK.finditer(text)), len(text)]
    events: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)

    def offset(mark: Any) -> int:
        return int(line_starts[mark.line] + mark.column)

    def span_of(first: Any) -> TextSpan:
        start = offset(first.start_mark)
        if not isinstance(first, yaml.CollectionStartEvent):
            return TextSpan(start, start + len(text[start : offset(first.end_mark)].rstrip()))
        names, children = [], []
        while not isinstance(event := next(events), yaml.CollectionEndEvent):
            names.append(getattr(event, "value", ""))
            children.append(span_of(event))
        # The parser ends a block where the next node starts, after that node's comments. So use the last child's end.
        span = TextSpan(start, offset(event.end_mark) if first.flow_style else children[-1].end)
        span.is_block = not first.flow_style
        if isinstance(first, yaml.SequenceStartEvent):
            span.items = children
        else:
            span.entries = dict(zip(names[::2], zip(children[::2], children[1::2], strict=True), strict=True))
        return span

    return (span_of(next(events)) for event in events if isinstance(event, yaml.DocumentStartEvent))
