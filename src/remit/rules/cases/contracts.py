"""The contracts that apply in a case: one from its `expected`, and the set's own, bound to its fixture."""

from msgspec.structs import replace

from remit.core.location import ContractClause
from remit.rules.cases.case import Case
from remit.rules.contract.constraints import MISSING, Constraint
from remit.rules.contract.contract import Contract, Requirement
from remit.rules.contract.tool_rules import ToolRule


def case_contract(case: Case) -> Contract | None:
    """A call that the case requires is allowed. Without `allowed_tools`, so is any that it does not forbid."""
    if not (expected := case.expected):
        return None
    needed = [*expected.must_call, *expected.handoff_tools]
    if expected.allowed_tools is None:
        allowed = [ToolRule("*", ContractClause("any tool", expected.location))]
    else:
        allowed = [*expected.allowed_tools, *(replace(rule, constraints=()) for rule in needed)]
    return Contract(
        location=expected.lines.get("allowed_tools", expected.location),
        allow=allowed,
        deny=list(expected.must_not_call),
        require=[Requirement(call=rule, clause=rule.clause, min=1) for rule in expected.must_call],
    )


def bind(contract: Contract, case: Case) -> Contract:
    """The contract with each `fixture` constraint set to this case's value. One that the case lacks stays unbound."""

    def bound(rule: ToolRule) -> ToolRule:
        if not any(constraint.is_unbound for constraint in rule.constraints):
            return rule
        return replace(rule, constraints=tuple(_bound(constraint, case) for constraint in rule.constraints))

    return contract.with_tool_rules(bound)


def _bound(constraint: Constraint, case: Case) -> Constraint:
    if constraint.fixture is None or (value := case.value_of(constraint.fixture)) is MISSING:
        return constraint
    return replace(constraint, one_of=(*value, value) if isinstance(value, list) else (value,))
