"""A policy's expressions, compiled once for all runs."""

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from remit.rules.contract.policy_rules import PolicyRule

if TYPE_CHECKING:
    from remit.rules.expressions.expression import Condition, Input


class Plan(Struct, frozen=True):
    when: "dict[PolicyRule, Condition]"
    must: "dict[PolicyRule, Condition]"
    looped: "dict[Condition, list[Input]]"
    """Of each that has any, the inputs that grow with the run: `calls`, and all the records of a table."""


@lru_cache(maxsize=256)
def plan_of(rules: tuple[PolicyRule, ...], variables: tuple[str, ...], tables: tuple[str, ...]) -> Plan:
    when = {rule: rule.when.compile(variables) for rule in rules if rule.when}
    must = {rule: rule.must.compile(variables) for rule in rules if rule.must}
    looped: dict[Condition, list[Input]] = {}
    for condition in {*when.values(), *must.values()}:
        for each in condition.inputs:
            if each.variable == "calls" or (each.variable in tables and each.keys is None):
                looped.setdefault(condition, []).append(each)
    return Plan(when, must, looped)
