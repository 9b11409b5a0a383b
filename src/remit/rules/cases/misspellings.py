"""A case may have custom fields and name any tool, but a typo must not be accepted as either."""

from collections.abc import Collection
from functools import cache
from glob import has_magic

from remit.core.errors import InputError, closest
from remit.core.files.yaml_tree import Node
from remit.rules.cases.case import FIELDS, Case
from remit.rules.cases.dialogue import DIALOGUE_FIELDS
from remit.rules.cases.expected import CHECKED_KEYS
from remit.rules.contract.constraints import look_up
from remit.rules.contract.spelling import is_look_up, meant_by, tool_typo_kind, words_of
from remit.rules.contract.tool_rules import ToolRule

_OTHER_NAMES = {
    **dict.fromkeys(["forbidden_tools", "denied_tools", "disallowed_tools", "should_not_call"], "must_not_call"),
    **dict.fromkeys(["allow_tools", "tools_allowed"], "allowed_tools"),
    "should_not_say": "must_not_say",
}


@cache
def expected_key_meant(key: str) -> str | None:
    """The key of `expected` that another key or a heading is probably meant to be."""
    plain = "_".join(words_of(key))
    is_a_demand = plain.startswith("must") and len(words_of(key)) <= 3 and not plain.startswith(CHECKED_KEYS)
    return (
        _OTHER_NAMES.get(plain)
        or meant_by(key, CHECKED_KEYS)
        or (closest(plain, CHECKED_KEYS, cutoff=0.8) if is_a_demand else None)
    )


@cache
def _field_meant(key: str) -> str | None:
    """`users` and `personal` are more likely a team's own fields than slips."""
    fields = [field for field in FIELDS if field not in DIALOGUE_FIELDS]
    return closest(key, fields, cutoff=0.85) or meant_by(key, (field for field in fields if field != "id"))


def refuse_misspelt_key(key: str, value: Node, beside: Collection[str]) -> None:
    """For a key that is not one of a case's fields."""
    if key in CHECKED_KEYS or key == "forbidden":
        help = "use `must_not_call` or `must_not_say` under `expected`" if key == "forbidden" else "indent it"
        raise value.error(f"`{key}` is outside `expected`, where it checks nothing", help)
    if meant := expected_key_meant(key):
        raise value.error(f"unknown key `{key}` in this case", f"did you mean `{meant}`, under `expected`?")
    holds_checks = isinstance(value.content, dict) and any(each.startswith("must_") for each in value.content)
    meant = _field_meant(key) or ("expected" if holds_checks and "expected" not in beside else None)
    if meant and (meant not in beside or holds_checks):
        raise value.error(f"unknown key `{key}` in this case", f"did you mean `{meant}`?")


def refuse_misspelt_scripts(node: Node, shared: Collection[str]) -> None:
    """With a misspelt name, the case's response or fault would go to a tool that the agent never calls."""
    for name, script in node.mapping("`tools`").items():
        is_described = isinstance(script.content, dict) and "description" in script.content
        if name not in shared and not is_described and (meant := meant_by(name, shared, plurals=False)):
            help = f"did you mean `{meant}`? If it is another tool, give it a `description`"
            raise script.error(f"tools.yaml has no tool `{name}`", help)


def refuse_misspelt_tools(case: Case) -> None:
    """If a case lists its tools, a misspelt name can be found before any run."""
    for rule in case.expected.must_not_call if case.expected else ():
        if not any(map(rule.names, case.tools)):
            _refuse_name(rule, case.tools)
        elif not has_magic(rule.pattern):
            _refuse_arguments(rule, look_up(case.tools[rule.pattern].parameters, "properties"))


def _refuse_name(rule: ToolRule, tools: Collection[str]) -> None:
    for tool in tools:
        kind = tool_typo_kind(rule.pattern, tool)
        if kind == "slip" or (kind and not is_look_up(tool)):
            help = f"did you mean `{tool}`? If it is another tool, add it to the case's `tools`"
            raise InputError(f"this case offers no tool `{rule.pattern}`", rule.clause.location, help)


def _refuse_arguments(rule: ToolRule, declared: object) -> None:
    for name in (constraint.argument for constraint in rule.constraints):
        if isinstance(declared, dict) and name not in declared and (meant := meant_by(name, declared)):
            message = f"`{rule.pattern}` has no argument `{name}`"
            raise InputError(message, rule.clause.location, f"did you mean `{meant}`?")
