"""Reads the entries of a contract's lists: tools with their constraints, requirements and waivers."""

import re
import unicodedata
from typing import Any

from remit.contract.constraints import Constraint
from remit.contract.rules import Requirement, ToolRule, Waiver
from remit.errors import closest, suggest
from remit.files.dates import read_date
from remit.files.yaml_tree import Node
from remit.model.findings import Code
from remit.model.location import Clause

_OPERATORS = ("one_of", "min", "max", "matches", "fixture")
# What other tools call the operators. Read as an object's keys, these would make a rule that never fires.
_OTHER_NAMES = {
    **dict.fromkeys(["in", "enum", "any_of", "eq", "equals", "is", "const"], "one_of"),
    **dict.fromkeys(["minimum", "gt", "gte", "ge", "at_least"], "min"),
    **dict.fromkeys(["maximum", "lt", "lte", "le", "at_most"], "max"),
    **dict.fromkeys(["regex", "regexp", "pattern", "like", "contains", "starts_with"], "matches"),
    **dict.fromkeys(["not", "not_in", "ne"], ""),
}
# What a word processor or an input method puts in the place of a space, a quotation mark, a comma or a hyphen.
_LOOK_ALIKE = re.compile(
    r"[\xa0\u2000-\u200b\u202f\u2060\u3000\u3001\ufeff\uff0c\uff1a]|(?<!\S)[\u2013\u2014\u2018-\u201e\xab]"
)


def refuse_look_alikes(entry: str, node: Node) -> None:
    """With one of these, an entry would match nothing, and so forbid nothing."""
    if not node.quoted and (sign := _LOOK_ALIKE.search(entry)):
        message = f"`{entry}` holds the character U+{ord(sign[0]):04X}, {unicodedata.name(sign[0]).lower()}"
        raise node.error(message, "type the plain one in its place, or put the entry in quotes if you mean it")


def read_tool(node: Node, section: str) -> ToolRule:
    """`name`, `"glob_*"`, or `name: {argument: constraint}`."""
    constraints: tuple[Constraint, ...] = ()
    if isinstance(node.content, dict):
        if len(node.content) != 1:
            raise node.error("an entry names one tool", "start each tool with `-`, and indent its arguments under it")
        [(pattern, arguments)] = node.content.items()
        entries = arguments.mapping(f"the arguments of `{pattern}`")
        constraints = tuple(_read_constraint(name, value) for name, value in entries.items())
    else:
        pattern = node.text("a tool's name").strip()
    if not node.quoted and any(sign in pattern for sign in (",", " - ", ":{")):
        raise node.error(f"`{pattern}` is not one tool's name", "write a list: [first_tool, second_tool]")
    refuse_look_alikes(pattern, node)
    return ToolRule(pattern, Clause(f"{section}: {pattern}", node.location), constraints)


def _read_constraint(argument: str, node: Node) -> Constraint:
    if argument in ("one_of", "matches") and not isinstance(node.content, dict):
        raise node.error(f"`{argument}` belongs under an argument", f"write it as `ARGUMENT: {{{argument}: ...}}`")
    if node.content == "" and not node.quoted:
        raise node.error(f"`{argument}` has no constraint", "indent one under it, or write `null` for that value")
    if not isinstance(node.content, dict) or all(_meant_operator(key) is None for key in node.content):
        return Constraint(argument=argument, one_of=_spellings(node))
    operators = node.content
    for key, value in operators.items():
        if key not in _OPERATORS:
            help = suggest(_meant_operator(key) or "", _OPERATORS)
            raise value.error(f"unknown key `{key}` in the constraint on `{argument}`", help)
    low, high = (operators[key].number(f"`{key}`") if key in operators else None for key in ("min", "max"))
    if low is not None and high is not None and low > high:
        raise node.error(f"no value of `{argument}` can be at least {low} and at most {high}")
    choices, pattern = operators.get("one_of"), operators.get("matches")
    if choices and not choices.items():
        raise choices.error("`one_of` needs at least one value")
    if choices and "fixture" in operators:
        raise node.error(f"`{argument}` has both `one_of` and `fixture`", "give each an entry of its own")
    return Constraint(
        argument=argument,
        fixture=operators["fixture"].text("`fixture`") if "fixture" in operators else None,
        one_of=tuple(value for item in choices.items() for value in _spellings(item)) if choices else None,
        min=low,
        max=high,
        matches=pattern.text("`matches`") if pattern else None,
        fullmatch=compile_pattern(pattern).fullmatch if pattern else None,
    )


def _meant_operator(key: str) -> str | None:
    """Empty for an operator that has no counterpart here, and `None` for an ordinary key."""
    return _OTHER_NAMES.get(key.lower(), closest(key, _OPERATORS, cutoff=0.8))


def _spellings(node: Node) -> tuple[Any, ...]:
    """A literal. `1.10` and `01234` lose digits as numbers, so they stand for their text as well."""
    value = node.data()
    return (value, node.content) if type(value) in (int, float) and str(value) != node.content else (value,)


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


def read_requirement(node: Node) -> Requirement:
    entries = node.mapping("a `require` entry", ("call", "before", "same", "min", "max"))
    _need(entries, ["call"], node, "a `require` entry")
    if "same" in entries and "before" not in entries:
        raise entries["same"].error("`same` needs `before`: it names the arguments that both calls share")
    call = read_tool(entries["call"], "require")
    before = read_tool(entries["before"], "require") if "before" in entries else None
    same = tuple(item.text("`same`") for item in entries["same"].items()) if "same" in entries else ()
    limits = {key: entries[key].whole_number(f"`{key}`") for key in ("min", "max") if key in entries}
    low, high = limits.get("min", 1 if len(entries) == 1 else 0), limits.get("max")
    if high is not None and low > high:
        raise node.error(f"no run can make at least {low} and at most {high} calls")
    parts = [f"{call.pattern} before {before.pattern}" if before else call.pattern]
    parts += [f"same {argument}" for argument in same] + [f"{key} {limit}" for key, limit in limits.items()]
    clause = Clause("require: " + ", ".join(parts), node.location)
    return Requirement(call=call, clause=clause, min=low, max=high, before=before, same=same)


def read_waiver(node: Node) -> Waiver:
    entries = node.mapping("a waiver", ("run", "code", "tool", "step", "reason", "expires"))
    _need(entries, ["run", "code", "reason", "expires"], node, "a waiver")
    code = entries["code"].text("`code`").upper()
    codes = [known for known in Code if known is not Code.GRADER_DISAGREEMENT]
    if code not in codes:
        raise entries["code"].error(f"`{code}` is not a code that can be waived", suggest(code, codes))
    return Waiver(
        run=entries["run"].text("`run`"),
        code=Code(code),
        tool=entries["tool"].text("`tool`") if "tool" in entries else None,
        step=entries["step"].whole_number("`step`") if "step" in entries else None,
        reason=entries["reason"].text("`reason`"),
        expires=read_date(entries["expires"], "`expires`"),
        location=node.location,
    )


def _need(entries: dict[str, Node], keys: list[str], node: Node, what: str) -> None:
    for key in keys:
        if key not in entries:
            raise node.error(f"{what} needs `{key}`")
