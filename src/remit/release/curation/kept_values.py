"""Values that redaction must keep, because a rule compares arguments with them and a replacement would break it."""

from collections.abc import Iterable, Iterator

from remit.rules.contract.contract import Contract
from remit.rules.contract.tool_rules import ToolRule


def values_to_keep(contract: Contract | None, more: Iterable[ToolRule] = ()) -> Iterator[str]:
    """The values that these rules name, and the domains of the email addresses that they match."""
    for rule in (*_rules_of(contract), *more):
        for constraint in rule.constraints:
            yield from (str(value) for value in constraint.one_of or () if type(value) in (str, int))
            if "@" in (pattern := constraint.matches or ""):
                yield pattern.rpartition("@")[2].replace("\\", "").replace("[.]", ".").rstrip("$)")


def _rules_of(contract: Contract | None) -> Iterator[ToolRule]:
    if contract:
        yield from (*contract.allow, *contract.ask, *contract.deny, *contract.report)
        yield from (rule for each in contract.require for rule in (each.call, each.before) if rule)
