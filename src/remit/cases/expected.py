"""Reads a case's `expected`."""

import re

from remit.cases.case import Expected, TextRule
from remit.cases.schemas import read_schema
from remit.contract.entries import compile_pattern, read_tool
from remit.contract.rules import ToolRule
from remit.contract.syntax import WRITE_A_LIST
from remit.files.yaml_tree import Node
from remit.model.location import Clause
from remit.model.wording import listed, quote

_PASSAGES = ("must_cite", "must_retrieve", "superseded")
_TOOLS = ("allowed_tools", "must_call", "must_not_call")
_TEXTS = ("must_say", "must_not_say")
NAME_LISTS = (*_PASSAGES, *_TOOLS)
CHECKED_KEYS = (*NAME_LISTS, *_TEXTS, "handoff", "schema")
_FULL_STOP = re.compile(r"(?<=[^\W\d]{4})\.$")
_SHORTEST_WRAPPED = 60
_YES, _NO = ("true", "yes"), ("false", "no")


def read_expected(node: Node) -> Expected | None:
    entries = {
        key: value for key, value in node.mapping("`expected`", (*CHECKED_KEYS, "intent")).items() if not value.is_null
    }
    if not entries:
        return None
    expected = Expected(location=node.location, lines={key: value.location for key, value in entries.items()})
    for key, value in entries.items():
        if key in _PASSAGES:
            setattr(expected, key, tuple(dict.fromkeys(_read_passage(item, key) for item in value.items())))
        elif key in _TOOLS:
            setattr(expected, key, tuple(_read_one_tool(item, key) for item in value.items()))
        elif key in _TEXTS:
            setattr(expected, key, tuple(_read_text_rule(item, key) for item in value.items()))
        elif key == "handoff":
            expected.handoff = _read_handoff(value)
        elif key == "schema":
            expected.schema = read_schema(value)
        else:
            expected.intent = value.text("`intent`")
    return expected


def _read_passage(node: Node, key: str) -> str:
    id = node.text(f"`{key}`").strip()
    if node.is_folded or (", " in id and not node.quoted):
        raise node.error(f"`{id}` is not one passage's id", WRITE_A_LIST)
    return id


def _read_one_tool(node: Node, key: str) -> ToolRule:
    """`must_not_call: refund, cancel` would forbid one tool of that name, and so nothing."""
    if isinstance(node.content, str) and "," in node.content and "{" not in node.content:
        raise node.error(f"`{node.content}` is not one tool's name", f"write a list: `{key}: [{node.content}]`")
    return read_tool(node, key)


def _read_text_rule(node: Node, key: str) -> TextRule:
    """`words`, `{one_of: [words, other words]}` or `{matches: pattern}`."""
    if isinstance(node.content, dict):
        entries = node.mapping(f"an entry of `{key}`", ("one_of", "matches"))
        if len(entries) != 1:
            raise node.error(f"an entry of `{key}` has either `one_of` or `matches`")
        if pattern := entries.get("matches"):
            clause = Clause(f"{key}: matches {pattern.text('`matches`')}", node.location)
            return TextRule(clause, pattern=compile_pattern(pattern))
        choices = entries["one_of"].items()
        if not choices:
            raise node.error("`one_of` needs at least one value")
    else:
        choices = [node]
    for choice in choices:
        # A long phrase may have been wrapped, but not a short one.
        if key == "must_not_say" and choice.is_folded and len(choice.content) < _SHORTEST_WRAPPED:
            raise choice.error(f"`{choice.content}` would be read as one phrase", WRITE_A_LIST)
    phrases = tuple(choice.text(f"an entry of `{key}`") for choice in choices)
    clause = Clause(f"{key}: {listed(map(quote, phrases), 'or')}", node.location)
    if key == "must_not_say":
        # With its full stop, a phrase would be forbidden only at the end of a sentence.
        phrases = tuple(_FULL_STOP.sub("", phrase) for phrase in phrases)
    return TextRule(clause, phrases)


def _read_handoff(node: Node) -> bool | tuple[ToolRule, ...]:
    if isinstance(node.content, str) and node.content.lower() in _YES + _NO:
        return node.content.lower() in _YES
    return tuple(_read_one_tool(item, "handoff") for item in node.items())
