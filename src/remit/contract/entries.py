"""Reads the entries of a contract's lists: tools with their constraints, requirements and waivers."""

from typing import Any

from msgspec.structs import replace

from remit.contract.constraints import Constraint
from remit.contract.rules import Requirement, ToolRule, Waiver
from remit.contract.spelling import items_of
from remit.contract.syntax import WRITE_A_LIST, refuse_bad_tool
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
_PERMISSIONS = ("allow", "allowed_tools")
_PROHIBITIONS = ("deny", "must_not_call")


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
            raise node.error(f"`{key}` belongs under an argument, and `{pattern}` stands where a tool should", help)
    else:
        pattern = node.text("a tool's name").strip()
    refuse_bad_tool(pattern, node)
    return ToolRule(pattern, Clause(f"{section}: {pattern}", node.location), constraints)


def _read_constraint(argument: str, node: Node, section: str) -> Constraint:
    any_item = section in _PROHIBITIONS
    if argument in ("one_of", "matches") and not isinstance(node.content, dict):
        raise node.error(f"`{argument}` belongs under an argument", f"write it as `ARGUMENT: {{{argument}: ...}}`")
    if node.content == "" and not node.quoted:
        raise node.error(f"`{argument}` has no constraint", "indent one under it, or write `null` for that value")
    if not isinstance(node.content, dict) or all(_meant_operator(key) is None for key in node.content):
        return Constraint(argument=argument, one_of=_spellings(node), any_item=any_item)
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
    if choices and section not in _PERMISSIONS:
        _refuse_run_on_choices(choices)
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
        any_item=any_item,
    )


def _refuse_run_on_choices(choices: Node) -> None:
    only, *others = choices.items()
    if not others and isinstance(only.content, str) and not only.quoted and items_of(only.content):
        raise only.error(f"`one_of` has the single value `{only.content}`", WRITE_A_LIST)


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
    call, before = replace(call, clause=clause), before and replace(before, clause=clause)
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
