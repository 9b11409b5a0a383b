"""Suggests corrections for tool entries that nearly match a call."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from glob import has_magic
from typing import Any

from msgspec.structs import replace

from remit.effects.tool_names import KNOWN_TOOLS
from remit.redaction.quoting import show_value
from remit.rules.contract.constraints import MISSING, Constraint, Fit, look_up, same_value, values_at
from remit.rules.contract.contract import Contract
from remit.rules.contract.spelling import (
    is_look_up,
    is_one_edit,
    items_of,
    meant_by,
    tool_typo_kind,
    typo_kind,
    words_of,
)
from remit.rules.contract.tool_rules import ToolRule

_SHORTEST_VALUE = 5
_MOST_LEVELS = 4


def entries_like(tool: str, contract: Contract) -> list[ToolRule]:
    """The restrictions that do not match the tool, but may be meant for it.

    A name that is also listed under `allow` is spelt as intended.
    """
    allowed = {rule.pattern for rule in contract.allow}
    others = (rule for rule in contract.guards if rule.pattern not in allowed and not rule.names(tool))
    found = [rule for rule in others if _may_mean(rule.pattern, tool, contract)]
    return [rule for rule in found if not _adds_nothing(rule, tool, contract)]


def _adds_nothing(rule: ToolRule, tool: str, contract: Contract) -> bool:
    """Whether another entry already covers the tool. A list may have several spellings, for several agents."""
    own = contract.rules_for(tool)
    if rule in contract.mapped:
        return tool in contract.map
    as_strict = own.ask if rule in contract.ask else own.ask + own.report if rule in contract.report else ()
    return any(each.constraints in ((), rule.constraints) for each in as_strict)


def _may_mean(entry: str, tool: str, contract: Contract) -> bool:
    kind = tool_typo_kind(entry, tool)
    if kind == "slip" or entry in KNOWN_TOOLS:
        return kind == "slip"
    if entry in contract.uncallable_names:
        # As written, the entry can never apply, so a weaker resemblance is enough.
        is_part = set(words_of(entry)) <= set(words_of(tool))
        return bool(kind) or is_part or is_one_edit(entry, tool)
    return kind == "plural" and tool not in contract.named_tools and not is_look_up(tool)


def misspelt_constraint(rule: ToolRule, arguments: dict[str, Any]) -> tuple[Constraint, str] | None:
    """A constraint and its correction, if only misspelt constraints keep the rule from matching."""
    typos = []
    for constraint in rule.constraints:
        if constraint.fit(arguments) is Fit.NO:
            is_absent = look_up(arguments, constraint.argument) is MISSING
            if not (meant := (_meant_argument if is_absent else _meant_value)(constraint, arguments)):
                return None
            typos.append((constraint, meant))
    return typos[0] if typos else None


def argument_like(name: str, arguments: dict[str, Any]) -> Iterator[str]:
    """The argument paths that are spelt nearly like this name, or that end in it at another depth."""
    typed = [key for key in name.replace("[", ".").replace("]", "").split(".") if key.strip("*") and not key.isdigit()]
    for keys in _paths(arguments, _MOST_LEVELS):
        pairs = zip(reversed(typed), reversed(keys), strict=False)
        is_alike = all(left == right or typo_kind(left, right) for left, right in pairs)
        # A field of the same name in a sibling object is another field, and so is `id` beside `order.id`.
        if (typed and is_alike and len(keys) >= len(typed) and list(keys) != typed) or typo_kind(name, ".".join(keys)):
            yield ".".join(keys)


def _paths(value: Any, levels: int) -> dict[tuple[str, ...], None]:
    if isinstance(value, list) and levels:
        return {path: None for item in value for path in _paths(item, levels - 1)}
    if isinstance(value, dict) and levels:
        return {(key, *rest): None for key, item in value.items() for rest in ((), *_paths(item, levels - 1))}
    return {}


def _meant_argument(constraint: Constraint, arguments: dict[str, Any]) -> str | None:
    names = argument_like(constraint.argument, arguments)
    return next((name for name in names if replace(constraint, argument=name).fit(arguments) is not Fit.NO), None)


def _meant_value(constraint: Constraint, arguments: dict[str, Any]) -> str | None:
    for choice in constraint.one_of if constraint.one_of and constraint.fixture is None else ():
        for value in values_at(arguments, constraint.argument):
            if isinstance(choice, dict) and isinstance(value, dict) and choice:
                if all(same_value(item, value.get(key, MISSING)) for key, item in choice.items()):
                    return ", ".join(f"{constraint.argument}.{key}: {show_value(item)}" for key, item in choice.items())
            elif isinstance(choice, str) and isinstance(value, str):
                if has_magic(choice) and fnmatchcase(value, choice):
                    return f"{constraint.argument}: {{matches: PATTERN}}"
                if _is_value_like(choice, value):
                    return f"{constraint.argument}: {show_value(value)}"
    return None


def _is_value_like(choice: str, value: str) -> bool:
    """Codes, addresses and short words often differ by one letter, so only plain words can have a typo."""
    if choice.casefold().strip() == value.casefold().strip():
        return True
    if any(sign in choice for sign in ",;|") and value in items_of(choice):
        return True
    is_wordy = len(value) >= _SHORTEST_VALUE and all(sign.isalpha() or sign in " _-" for sign in value[:100])
    return is_wordy and meant_by(choice, [value], plurals=False) is not None
