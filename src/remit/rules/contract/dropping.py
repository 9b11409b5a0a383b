"""The key `drop`, which leaves out an entry of a preset."""

import shlex
from collections.abc import Iterator

from msgspec.structs import replace

from remit.core.errors import did_you_mean
from remit.core.files.yaml_tree import Node
from remit.effects.braces import expand_braces
from remit.effects.risks import databases, table
from remit.effects.risks.services import is_of_a_database, service_called
from remit.effects.shell.arguments import Invocation, split_assignments
from remit.rules.contract.contract import Contract
from remit.rules.contract.effect_rules import EffectRule, EffectRules, pattern_of
from remit.rules.contract.presets import is_from_preset

_ANYWHERE = ("/**/", "**/")


def drop_entry(contract: Contract, node: Node) -> None:
    """Takes an entry as the preset spells it, one path of its braces, a risk, or one of a risk's commands."""
    name, rules = node.text("an entry of `drop`").strip(), contract.effects
    entries = list(_entries(contract, rules)) if rules else []
    if not rules or not (entries or rules.dropped):
        raise node.error(f"cannot drop `{name}`: this contract extends no preset", "add `extends: coding`")
    commands = _risky_entries(name)
    if not (name in entries or name in rules.dropped or commands):
        known = [*entries, *table.entries_of(name.partition(" ")[0])]
        help = did_you_mean(name, known) or "`drop` takes the entries of `coding` and `coding-guards`, and no others"
        raise node.error(f"cannot drop `{name}`: no preset has such an entry", help)
    rules.dropped.update([name, *commands])
    rules.risks = {key: each for key, each in rules.risks.items() if not (key[1] == name and is_from_preset(each))}
    for tools in (contract.allow, contract.ask):
        tools[:] = [each for each in tools if not (each.pattern == name and is_from_preset(each.clause))]
    for (_, kind), listed in rules.lists.items():
        listed[:] = [kept for rule in listed for kept in _without(rule, kind, name)]


def _entries(contract: Contract, rules: EffectRules) -> Iterator[str]:
    yield from (name for (_, name), clause in rules.risks.items() if is_from_preset(clause))
    yield from (each.pattern for each in (*contract.allow, *contract.ask) if is_from_preset(each.clause))
    for rule in (rule for listed in rules.lists.values() for rule in listed if is_from_preset(rule.clause)):
        yield rule.entry
        yield from (name for path in expand_braces(rule.glob or rule.entry) for name in _names_of(path))


def _names_of(path: str) -> list[str]:
    return [path, *(path.removeprefix(start) for start in _ANYWHERE if path.startswith(start) and path != "/**/")]


def _without(rule: EffectRule, kind: str, name: str) -> list[EffectRule]:
    paths = expand_braces(rule.glob or rule.entry)
    kept = [path for path in paths if name != rule.entry and name not in _names_of(path)]
    if not is_from_preset(rule.clause) or kept == paths:
        return [rule]
    return [replace(rule, glob=path, pattern=pattern_of(kind, path, rule.section != "allow")) for path in kept]


def _risky_entries(name: str) -> list[str]:
    """As `Risk.entry` spells them."""
    if name.startswith("mcp__"):
        return [name] * bool(service_called(name) or is_of_a_database(name))
    try:
        variables, words = split_assignments(shlex.split(name))
    except ValueError:
        return []
    if not words:
        return []
    command = Invocation(words).command
    found = [each.entry for each in table.matches(command, variables)]
    # `git commit --no-verify` drops the form alone.
    return found[-1:] or [name] * (databases.client_of(command) == name)
