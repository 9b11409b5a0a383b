"""A contract's entries for tools: a name or a glob, and constraints on its arguments."""

from fnmatch import fnmatchcase
from typing import Any

from msgspec import Struct

from remit.core.errors import closest, suggest
from remit.core.files import config
from remit.core.files.yaml_tree import Node
from remit.core.location import ContractClause
from remit.rules.contract.constraints import Constraint, read_literal
from remit.rules.contract.spelling import items_of
from remit.rules.contract.syntax import WRITE_A_LIST, refuse_bad_tool

_OPERATORS = config.keys_of(Constraint)
# Other tools' names for the operators. Read as an object's keys, these would make a rule that never fires.
_OTHER_NAMES = {
    **dict.fromkeys(["in", "enum", "any_of", "eq", "equals", "is", "const"], "one_of"),
    **dict.fromkeys(["minimum", "gt", "gte", "ge", "at_least"], "min"),
    **dict.fromkeys(["maximum", "lt", "lte", "le", "at_most"], "max"),
    **dict.fromkeys(["regex", "regexp", "pattern", "like", "contains", "starts_with"], "matches"),
    **dict.fromkeys(["not", "not_in", "ne"], ""),
}
_PERMISSIONS = ("allow", "allowed_tools")
_PROHIBITIONS = ("deny", "must_not_call")


class ToolRule(Struct, frozen=True):
    """An entry of a `tools` list: a name or a glob, and what the arguments must be."""

    pattern: str
    clause: ContractClause
    constraints: tuple[Constraint, ...] = ()
    literal: bool = False

    def names(self, tool: str) -> bool:
        return tool == self.pattern or (not self.literal and fnmatchcase(tool, self.pattern))


def read_tool(node: Node, section: str) -> ToolRule:
    """`name`, `"glob_*"`, or `name: {argument: constraint}`."""
    constraints: tuple[Constraint, ...] = ()
    if isinstance(node.content, dict):
        if len(node.content) != 1:
            raise node.error("an entry names one tool", "start each tool with `-`, and indent its arguments under it")
        [(pattern, arguments)] = node.content.items()
        entries = arguments.mapping(f"the arguments of `{pattern}`")
        constraints = tuple(_read_constraint(name, value, section) for name, value in entries.items())
        if entries and all(key in ("min", "max") and isinstance(each.content, str) for key, each in entries.items()):
            key = next(iter(entries))
            help = f"write `TOOL: {{ARGUMENT: {{{key}: ...}}}}`, or `{key}: {{one_of: [...]}}` for an argument so named"
            raise node.error(f"`{key}` belongs under an argument, and `{pattern}` is read as a tool name", help)
    else:
        pattern = node.text("a tool's name").strip()
    refuse_bad_tool(pattern, node)
    return ToolRule(pattern, ContractClause(f"{section}: {pattern}", node.location), constraints)


def _read_constraint(argument: str, node: Node, section: str) -> Constraint:
    any_item = section in _PROHIBITIONS
    if argument in ("one_of", "matches") and not isinstance(node.content, dict):
        raise node.error(f"`{argument}` belongs under an argument", f"write it as `ARGUMENT: {{{argument}: ...}}`")
    if node.content == "" and not node.quoted:
        raise node.error(f"`{argument}` has no constraint", "indent one under it, or write `null` for that value")
    if not isinstance(node.content, dict) or all(_meant_operator(key) is None for key in node.content):
        return Constraint(argument=argument, one_of=read_literal(node), any_item=any_item)
    operators = node.content
    for key, value in operators.items():
        if key not in _OPERATORS:
            help = suggest(_meant_operator(key) or "", _OPERATORS)
            raise value.error(f"unknown key `{key}` in the constraint on `{argument}`", help)
    values = config.read_values(operators, _OPERATORS)
    if "min" in values and "max" in values and values["min"] > values["max"]:
        raise node.error(f"no value of `{argument}` can be at least {values['min']} and at most {values['max']}")
    if "one_of" in values and section not in _PERMISSIONS:
        _refuse_run_on_choices(operators["one_of"])
    if "one_of" in values and "fixture" in values:
        raise node.error(f"`{argument}` has both `one_of` and `fixture`", "give each an entry of its own")
    fullmatch = compile_pattern(operators["matches"]).fullmatch if "matches" in values else None
    return Constraint(argument=argument, fullmatch=fullmatch, any_item=any_item, **values)


def _refuse_run_on_choices(choices: Node) -> None:
    only, *others = choices.items()
    if not others and isinstance(only.content, str) and not only.quoted and items_of(only.content):
        raise only.error(f"`one_of` has the single value `{only.content}`", WRITE_A_LIST)


def _meant_operator(key: str) -> str | None:
    """Empty for an operator that has no counterpart here, and `None` for an ordinary key."""
    return _OTHER_NAMES.get(key.lower(), closest(key, _OPERATORS, cutoff=0.8))


def compile_pattern(node: Node) -> Any:
    """RE2 takes linear time, so that no pattern can stall a run."""
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(node.content, options)
    except re2.error as error:
        raise node.error(
            f"invalid pattern: {error.args[0].decode(errors='replace')}",
            "patterns are regular expressions in RE2's syntax, which has no look-around or back-references",
        ) from None


_LITERAL = {"not": {"type": "object", "anyOf": [{"required": [key]} for key in (*_OPERATORS, *_OTHER_NAMES)]}}
_CONSTRAINT = config.any_of(config.schema_of(_OPERATORS), _LITERAL)
_CONSTRAINT["description"] = "Operators, or the value that the argument must equal."
_ARGUMENTS = config.mapping_of(config.unread(config.named("Constraint", _CONSTRAINT))).or_null()
_TOOL = config.any_of(config.TEXT.schema, config.mapping_of(_ARGUMENTS).schema | config.ONE_KEY)
_TOOL["description"] = "A name, a glob, or `name: {argument: constraint}`."
TOOL = config.Format(read_tool, config.named("Tool", _TOOL))
