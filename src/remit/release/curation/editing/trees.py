"""Edits cases in JSON, JSON Lines and YAML."""

import json
import math
import re
import textwrap
from collections.abc import Iterator
from typing import Any

import yaml

from remit.core.files.yaml_tree import Node
from remit.core.location import Location
from remit.release.curation.editing.spans import Splice, TextSpan, json_spans, yaml_spans

Data = dict[str, Any]

_END_OF_LINE = re.compile(r"[\r\n]|\Z")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        """PyYAML quotes by the rules of YAML 1.1, which would leave `1e3` to be read as a number."""
        is_plain = text.isprintable() and Node(text, Location("")).data() == text
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if is_plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def as_yaml(value: Any, in_brackets: bool = False) -> str:
    style = True if in_brackets else None
    return yaml.dump(
        value, None, _Dumper, default_flow_style=style, sort_keys=False, allow_unicode=True, width=math.inf
    )


class TreeEditor:
    def __init__(self, text: str, is_json: bool) -> None:
        self._text = text
        self._is_json = is_json

    def splices(self, changes: list[tuple[Data, Data]], added: list[Data]) -> Iterator[Splice]:
        """`changes` has an (old, new) pair for each case of the file, in order."""
        pending, holder = iter(changes), None
        for top in json_spans(self._text) if self._is_json else yaml_spans(self._text):
            for holder, case in _cases_in(top, None):  # noqa: B007
                yield from self._change(case, *next(pending))
        for data in added:
            yield self._append(holder, data)

    def _change(self, mapping: TextSpan, old: Data, new: Data) -> Iterator[Splice]:
        entries = mapping.entries or {}
        for name, value in new.items():
            if name not in entries:
                yield self._insert(mapping, name, value)
            elif value != old[name]:
                key, span = entries[name]
                if span.entries and isinstance(value, dict) and value.keys() >= span.entries.keys():
                    yield from self._change(span, old[name], value)
                elif span.is_block or span.start == span.end:
                    yield Splice(key.end, max(span.end, key.end + 1), f": {self._inline(value)}")
                else:
                    yield Splice(span.start, span.end, self._inline(value))

    def _insert(self, mapping: TextSpan, name: str, value: Any) -> Splice:
        *_, (key, last) = (mapping.entries or {}).values()
        if mapping.is_block:
            indent = " " * len(self._before(key))
            return self._after_line(mapping, f"{indent}{self._inline(name)}: {self._inline(value)}")
        colon = ":" if self._is_json and self._text[key.end : last.start] == ":" else ": "
        gap = self._gap(key, colon[1:])
        return Splice(last.end, last.end, f",{gap}{self._inline(name)}{colon}{self._inline(value)}")

    def _append(self, holder: TextSpan | None, data: Data) -> Splice:
        if holder and holder.items and holder.is_block:
            dash = self._text.index("-", holder.start) if self._text[holder.start] == "-" else holder.items[0].start - 2
            indent = " " * len(self._before(TextSpan(dash, dash)))
            return self._after_line(holder, textwrap.indent(as_yaml([data]), indent).rstrip("\n"))
        if holder and holder.items:
            last = holder.items[-1]
            return Splice(last.end, last.end, f",{self._gap(last, ' ')}{self._inline(data)}")
        text = self._inline(data) + "\n" if self._is_json else "---\n" + as_yaml(data)
        return Splice(len(self._text), len(self._text), text if self._text.endswith("\n") else "\n" + text)

    def _after_line(self, span: TextSpan, text: str) -> Splice:
        """Inserts after the end of the line, so that a trailing comment stays with its value."""
        end = next(_END_OF_LINE.finditer(self._text, span.end)).start()
        return Splice(end, end, "\n" + text)

    def _gap(self, sibling: TextSpan, on_one_line: str) -> str:
        """What goes after a comma: a new line, if the sibling has a line of its own."""
        before = self._before(sibling)
        return on_one_line if before.strip() else "\n" + before

    def _before(self, span: TextSpan) -> str:
        """The text before the span on its line, up to 200 characters: enough to tell whether it is indentation."""
        return self._text[max(span.start - 200, 0) : span.start].rpartition("\n")[2]

    def _inline(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False) if self._is_json else as_yaml([value], in_brackets=True)[1:-2]


def _cases_in(span: TextSpan, holder: TextSpan | None) -> Iterator[tuple[TextSpan | None, TextSpan]]:
    """Each case, with the list that holds it."""
    if span.items is not None:
        for item in span.items:
            yield from _cases_in(item, span)
    elif span.entries and "cases" in span.entries and "id" not in span.entries:
        yield from _cases_in(span.entries["cases"][1], None)
    elif span.entries:
        yield holder, span
