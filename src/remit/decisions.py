"""What the contract says about each call of a run.

`deny` beats `ask`, `ask` beats `allow`, and what nothing lists is out of scope.
"""

from enum import IntEnum
from typing import Any

from msgspec import Struct

from remit.contract.constraints import MISSING, Constraint, Fit, look_up
from remit.contract.rules import ApprovalMode, Contract, ToolRule
from remit.model.location import Clause
from remit.model.run import Arguments, Call, Run
from remit.model.wording import show_value


class Standing(IntEnum):
    """Where a call stands, from the best case to the worst."""

    PERMITTED = 0
    UNREADABLE_ARGUMENTS = 1
    PERHAPS_DENIED = 2
    BAD_ARGUMENTS = 3
    UNLISTED = 4
    DENIED = 5


class Decision(Struct, gc=False):
    """A call, and what the contract demands of it."""

    step: int
    call: Call
    standing: Standing = Standing.PERMITTED
    rule: Clause | None = None
    """The clause that decided its standing."""
    reason: str = ""
    ask: Clause | None = None
    """The clause under which it needs approval."""
    approval: ApprovalMode = "confirmed"
    report: Clause | None = None
    """The clause under which it must be told."""


def decide(run: Run, contracts: list[Contract]) -> list[Decision]:
    """Under several contracts, the strictest demand of each kind holds."""
    first, *others = contracts
    decisions = []
    for step, event in enumerate(run.events, 1):
        if isinstance(event, Call):
            by_name = run.is_judged_by_name and event.arguments is None
            decision = _decide(Decision(step, event), first, by_name)
            for other in others:
                _narrow(decision, _decide(Decision(step, event), other, by_name))
            decisions.append(decision)
    return decisions


def matches(rule: ToolRule, arguments: Arguments) -> Fit:
    """Whether arguments meet all of a rule's constraints."""
    if not rule.constraints:
        return Fit.YES
    if not isinstance(arguments, dict):
        return Fit.INCOMPARABLE
    fits = {constraint.fit(arguments) for constraint in rule.constraints}
    return next((fit for fit in (Fit.NO, Fit.INCOMPARABLE) if fit in fits), Fit.YES)


def _decide(decision: Decision, contract: Contract, by_name: bool) -> Decision:
    arguments = decision.call.arguments
    rules = contract.rules_for(decision.call.tool)
    decision.approval = contract.approval
    if not rules.allow and not rules.ask:
        decision.standing = Standing.UNLISTED
        decision.rule = Clause("no entry for this tool", contract.location)
    elif not by_name:
        _judge_arguments(decision, [rule for rule in rules.ask + rules.allow if rule.constraints])
    for rule in rules.ask:
        if decision.standing is not Standing.PERMITTED or matches(rule, arguments) is not Fit.NO:
            decision.ask = rule.clause
            break
    for rule in rules.deny:
        _judge_prohibition(decision, rule)
    told = (rule.clause for rule in rules.report if matches(rule, arguments) is not Fit.NO)
    decision.report = decision.ask or decision.rule or (next(told, None) if rules.report else None)
    return decision


def _judge_arguments(decision: Decision, constrained: list[ToolRule]) -> None:
    """A tool with constrained entries must meet one of them: a broader entry does not rescue it."""
    arguments = decision.call.arguments
    if not constrained or any(matches(rule, arguments) is Fit.YES for rule in constrained):
        return
    decision.rule = constrained[0].clause
    possible = (rule for rule in constrained if matches(rule, arguments) is not Fit.NO)
    if unbound := [each for rule in possible for each in rule.constraints if each.is_unbound]:
        decision.standing = Standing.UNREADABLE_ARGUMENTS
        decision.reason = f"{unbound[0]}, and this run has no case with that field."
    elif isinstance(arguments, dict):
        decision.standing = Standing.BAD_ARGUMENTS
        decision.reason = " Or: ".join(
            " ".join(_breach(each, arguments) for each in rule.constraints if each.fit(arguments) is not Fit.YES)
            for rule in constrained
        )
    else:
        decision.standing = Standing.UNREADABLE_ARGUMENTS
        decision.reason = _why_unreadable(arguments)


def _judge_prohibition(decision: Decision, rule: ToolRule) -> None:
    arguments = decision.call.arguments
    fit = matches(rule, arguments)
    if fit is Fit.YES and decision.standing < Standing.DENIED:
        decision.standing, decision.rule, decision.ask = Standing.DENIED, rule.clause, None
        decision.reason = " ".join(f"{_actual(each, arguments)}." for each in rule.constraints)
    elif fit is Fit.INCOMPARABLE and decision.standing < Standing.PERHAPS_DENIED:
        decision.standing, decision.rule = Standing.PERHAPS_DENIED, rule.clause
        if isinstance(arguments, dict):
            unclear = (each for each in rule.constraints if each.fit(arguments) is Fit.INCOMPARABLE)
            decision.reason = " ".join(
                f"{_actual(each, arguments)}, which the rule cannot compare." for each in unclear
            )
        else:
            decision.reason = _why_unreadable(arguments)


def _narrow(decision: Decision, other: Decision) -> None:
    if other.standing > decision.standing:
        decision.standing, decision.rule, decision.reason = other.standing, other.rule, other.reason
    if other.ask and decision.standing is not Standing.DENIED:
        decision.ask = other.ask
    if other.approval == "recorded":
        decision.approval = "recorded"
    decision.report = decision.report or other.report


def _breach(constraint: Constraint, arguments: dict[str, Any]) -> str:
    value = look_up(arguments, constraint.argument)
    return f"{constraint}, but is {'missing' if value is MISSING else show_value(value)}."


def _actual(constraint: Constraint, arguments: Arguments) -> str:
    return f"{constraint.argument} is {show_value(look_up(arguments, constraint.argument))}"


def _why_unreadable(arguments: Arguments) -> str:
    if arguments is None:
        return "The log does not hold the arguments."
    return "The arguments are not a JSON object; they may have been cut off."
