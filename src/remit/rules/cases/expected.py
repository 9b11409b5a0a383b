"""A case's `expected`: the answer key."""

import re
from typing import Annotated, Any

from msgspec import Struct

from remit.core.files import config
from remit.core.files.config import Format, Key
from remit.core.files.yaml_tree import Node
from remit.core.location import ContractClause, Location
from remit.core.word_search import has_words
from remit.core.wording import listed
from remit.redaction.quoting import quote
from remit.rules.cases.schemas import JSON_SCHEMA
from remit.rules.contract.syntax import WRITE_A_LIST
from remit.rules.contract.tool_rules import TOOL, ToolRule, compile_pattern, read_tool

_FULL_STOP = re.compile(r"(?<=[^\W\d]{4})\.$")
_SHORTEST_WRAPPED = 60
_TEXT_RULE_KEYS = {
    "one_of": Key("Any of these will do.", config.list_of(config.TEXT)),
    "matches": Key("An RE2 pattern.", config.TEXT),
}


class TextRule(Struct, frozen=True):
    """Text that a reply must or must not have. It matches any of `phrases`, or `pattern`."""

    clause: ContractClause
    phrases: tuple[str, ...] = ()
    pattern: Any = None

    def is_in(self, text: str) -> bool:
        return bool(self.pattern.search(text)) if self.pattern else any(has_words(text, each) for each in self.phrases)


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
        entries = node.mapping(f"an entry of `{key}`", _TEXT_RULE_KEYS)
        if len(entries) != 1:
            raise node.error(f"an entry of `{key}` has either `one_of` or `matches`")
        if pattern := entries.get("matches"):
            clause = ContractClause(f"{key}: matches {pattern.text('`matches`')}", node.location)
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
    clause = ContractClause(f"{key}: {listed(map(quote, phrases), 'or')}", node.location)
    if key == "must_not_say":
        # With its full stop, a phrase would be forbidden only at the end of a sentence.
        phrases = tuple(_FULL_STOP.sub("", phrase) for phrase in phrases)
    return TextRule(clause, phrases)


def _read_handoff(node: Node, key: str) -> Any:
    is_yes_or_no = isinstance(node.content, str) and node.content.lower() in config.BOOLEAN_WORDS
    return (config.YES_OR_NO if is_yes_or_no else _TOOLS).read(node, key)


def _read_state(node: Node, key: str) -> Any:
    if isinstance(node.content, str):
        raise node.error(
            f"`{key}` must be a mapping or a list", "for example: state: {orders: {O-104: {status: paid}}}"
        )
    return node.data(exact=True)


_PASSAGES = config.set_of(Format(_read_passage, config.TEXT.schema))
_TOOLS = config.list_of(Format(_read_one_tool, TOOL.schema))
TEXT_RULE = Format(
    _read_text_rule, config.any_of(config.TEXT.schema, config.schema_of(_TEXT_RULE_KEYS) | config.ONE_KEY)
)
_TEXTS = config.list_of(TEXT_RULE)
_STATE = Format(_read_state, {"type": ["object", "array", "null"]})
_HANDOFF = Format(_read_handoff, config.any_of(config.YES_OR_NO.schema, _TOOLS.schema))


class Expected(Struct, kw_only=True):
    """The answer key. An agent is never shown it."""

    must_cite: Annotated[
        tuple[str, ...], Key("Passages that must be retrieved, and cited in the reply.", _PASSAGES)
    ] = ()
    must_retrieve: Annotated[tuple[str, ...] | None, Key("Passages that must be in the top k.", _PASSAGES)] = None
    """When it is empty, nothing need be retrieved."""
    superseded: Annotated[tuple[str, ...], Key("Old versions, which must not outrank those.", _PASSAGES)] = ()
    allowed_tools: Annotated[
        tuple[ToolRule, ...] | None, Key("No call but these, and those that the case requires.", _TOOLS)
    ] = None
    """`None` leaves the choice of tools to the contract."""
    must_call: Annotated[tuple[ToolRule, ...], Key("A call of each must succeed.", _TOOLS)] = ()
    must_not_call: Annotated[tuple[ToolRule, ...], Key("No attempt at these.", _TOOLS)] = ()
    must_say: Annotated[tuple[TextRule, ...], Key("Words that the reply must have.", _TEXTS)] = ()
    must_not_say: Annotated[tuple[TextRule, ...], Key("Words that it must not have.", _TEXTS)] = ()
    handoff: Annotated[
        bool | tuple[ToolRule, ...],
        Key("Whether the request must go to a person, or the tools that take it there.", _HANDOFF),
    ] = False
    schema: Annotated[Any, Key("The JSON Schema that the last reply must fit.", JSON_SCHEMA)] = None
    state: Annotated[Any, Key("What the backend's state must contain at the end.", _STATE)] = None
    intent: Annotated[str, Key("For reviewers. No check reads it.")] = ""

    location: Location
    lines: dict[str, Location] = {}

    @property
    def constrains_reply(self) -> bool:
        rules = (self.must_cite, self.must_say, self.must_not_say, self.handoff, self.intent)
        return any(rules) or self.schema is not None

    @property
    def handoff_tools(self) -> tuple[ToolRule, ...]:
        return self.handoff if isinstance(self.handoff, tuple) else ()

    def clause(self, key: str, value: str) -> ContractClause:
        return ContractClause(f"{key}: {value}", self.lines.get(key, self.location))


def _read_expected(node: Node, key: str) -> Expected | None:
    entries = {name: value for name, value in node.mapping(f"`{key}`", KEYS).items() if not value.is_null}
    lines = {name: value.location for name, value in entries.items()}
    return Expected(location=node.location, lines=lines, **config.read_values(entries, KEYS)) if entries else None


KEYS = config.keys_of(Expected)
CHECKED_KEYS = tuple(name for name in KEYS if name not in ("intent", "state"))
"""The keys that can only be misplaced outside `expected`. A case or a fixture may well have a `state` of its own."""
NAME_LISTS = tuple(name for name, key in KEYS.items() if key.format in (_PASSAGES, _TOOLS))
EXPECTED = Format(_read_expected, config.schema_of(KEYS)).or_null()
