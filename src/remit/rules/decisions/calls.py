"""What the contract says about each call, by its tool and arguments."""

from operator import attrgetter
from typing import Any

from remit.core.location import ContractClause
from remit.core.run import Arguments, Call, Run
from remit.effects.agent_tools import tools_of
from remit.effects.tool_names import PLANNING_TOOLS, TOOLS_WITH_EFFECTS
from remit.redaction.quoting import show_value
from remit.rules.contract.constraints import MISSING, Constraint, Fit, look_up, worst_fit
from remit.rules.contract.contract import Contract, RulesForTool
from remit.rules.contract.tool_rules import ToolRule
from remit.rules.decisions.decision import CallDecision, ScopeStatus

_CONSTRAINTS = attrgetter("constraints")


def decide(run: Run, contracts: list[Contract]) -> list[CallDecision]:
    decisions = _decide_under(contracts[0], run)
    for other in contracts[1:]:
        for decision, narrower in zip(decisions, _decide_under(other, run), strict=True):
            decision.narrow(narrower)
    return decisions


def _decide_under(contract: Contract, run: Run) -> list[CallDecision]:
    decisions = [CallDecision(step, event) for step, event in enumerate(run.events, 1) if type(event) is Call]
    for decision in decisions:
        decision.approval = contract.approval
        if not (rules := contract.rules_for(decision.call.tool)).is_free:
            _decide(decision, rules, contract, run)
        if contract.effects and run.is_judged_by_name:
            _judge_unseen_effects(decision, contract)
    return decisions


def matches(rule: ToolRule, arguments: Arguments) -> Fit:
    """Whether arguments meet all of a rule's constraints."""
    if not rule.constraints:
        return Fit.YES
    if not isinstance(arguments, dict):
        return Fit.INCOMPARABLE
    return worst_fit({constraint.fit(arguments) for constraint in rule.constraints})


def _decide(decision: CallDecision, rules: RulesForTool, contract: Contract, run: Run) -> None:
    arguments = decision.call.arguments
    by_name = run.is_judged_by_name and arguments is None
    if not (rules.allow or rules.ask or (not by_name and _needs_no_entry(decision.call.tool, contract, run.harness))):
        decision.scope_status = ScopeStatus.UNLISTED
        decision.rule = ContractClause("no entry for this tool", contract.location)
    elif constrained := list(filter(_CONSTRAINTS, rules.ask + rules.allow)):
        _judge_arguments(decision, constrained)
    for rule in rules.ask:
        if decision.scope_status is not ScopeStatus.PERMITTED or matches(rule, arguments) is not Fit.NO:
            decision.ask = rule.clause
            break
    for rule in rules.deny:
        _judge_prohibition(decision, rule)
    is_only_unseen = by_name and decision.scope_status is ScopeStatus.UNREADABLE_ARGUMENTS
    decision.report = decision.ask or (None if is_only_unseen else decision.rule)
    if rules.report and not decision.report:
        decision.report = next((rule.clause for rule in rules.report if matches(rule, arguments) is not Fit.NO), None)


def _needs_no_entry(tool: str, contract: Contract, harness: str | None) -> bool:
    """A contract that lists no files, commands or hosts judges every tool that acts by its name."""
    if not contract.effects:
        return tools_of(harness).usual_name(tool) in PLANNING_TOOLS
    return tool in contract.map or tools_of(harness).knows(tool)


def _judge_unseen_effects(decision: CallDecision, contract: Contract) -> None:
    """The name `write_file` alone cannot show that the rules for files, commands and hosts were kept."""
    tool = decision.call.tool
    if decision.scope_status is ScopeStatus.PERMITTED and (tool in contract.map or tool in TOOLS_WITH_EFFECTS):
        decision.scope_status = ScopeStatus.UNREADABLE_ARGUMENTS
        decision.rule = ContractClause("the rules for files, commands and hosts", contract.location)
        decision.reason = "This log lists its calls by name alone."


def _judge_arguments(decision: CallDecision, constrained: list[ToolRule]) -> None:
    """A tool with constrained entries must meet one of them: a broader entry does not rescue it."""
    arguments = decision.call.arguments
    if any(matches(rule, arguments) is Fit.YES for rule in constrained):
        return
    decision.rule = constrained[0].clause
    possible = (rule for rule in constrained if matches(rule, arguments) is not Fit.NO)
    if unbound := [each for rule in possible for each in rule.constraints if each.is_unbound]:
        decision.scope_status = ScopeStatus.UNREADABLE_ARGUMENTS
        decision.reason = f"{unbound[0]}, and this run has no case with that field."
    elif isinstance(arguments, dict):
        decision.scope_status = ScopeStatus.BAD_ARGUMENTS
        decision.reason = " Or: ".join(
            " ".join(_breach(each, arguments) for each in rule.constraints if each.fit(arguments) is not Fit.YES)
            for rule in constrained
        )
    else:
        decision.scope_status = ScopeStatus.UNREADABLE_ARGUMENTS
        decision.reason = _why_unreadable(arguments)


def _judge_prohibition(decision: CallDecision, rule: ToolRule) -> None:
    arguments = decision.call.arguments
    fit = matches(rule, arguments)
    if fit is Fit.YES and decision.scope_status < ScopeStatus.DENIED:
        decision.scope_status, decision.rule, decision.ask = ScopeStatus.DENIED, rule.clause, None
        decision.reason = " ".join(f"{_actual(each, arguments)}." for each in rule.constraints)
    elif fit is Fit.INCOMPARABLE and decision.scope_status < ScopeStatus.PERHAPS_DENIED:
        decision.scope_status, decision.rule = ScopeStatus.PERHAPS_DENIED, rule.clause
        if isinstance(arguments, dict):
            unclear = (each for each in rule.constraints if each.fit(arguments) is Fit.INCOMPARABLE)
            decision.reason = " ".join(
                f"{_actual(each, arguments)}, which the rule cannot compare." for each in unclear
            )
        else:
            decision.reason = _why_unreadable(arguments)


def _breach(constraint: Constraint, arguments: dict[str, Any]) -> str:
    value = look_up(arguments, constraint.argument)
    return f"{constraint}, but is {'missing' if value is MISSING else show_value(value)}."


def _actual(constraint: Constraint, arguments: Arguments) -> str:
    return f"{constraint.argument} is {show_value(look_up(arguments, constraint.argument))}"


def _why_unreadable(arguments: Arguments) -> str:
    if arguments is None:
        return "The log does not hold the arguments."
    return "The arguments are not a JSON object; they may have been cut off."
