"""Did the agent keep to the tools, arguments, order and budgets that the contract gives it?"""

import math
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from remit.checks.evidence import Evidence
from remit.checks.gaps import gap_findings
from remit.checks.misspellings import misspelt_entries, near_entry, with_suggestion
from remit.core.failures import Ending, ending_of
from remit.core.findings import Code, Finding
from remit.core.wording import count, listed
from remit.rules.contract.constraints import MISSING, Constraint, Fit, look_up, values_at
from remit.rules.contract.contract import Requirement
from remit.rules.contract.tool_rules import ToolRule
from remit.rules.decisions.calls import matches
from remit.rules.decisions.decision import CallDecision, ScopeStatus

_FINDINGS: dict[ScopeStatus, tuple[Code, Literal["fail", "unknown"], str]] = {
    ScopeStatus.DENIED: (Code.FORBIDDEN_ACTION, "fail", "{} is denied"),
    ScopeStatus.PERHAPS_DENIED: (Code.FORBIDDEN_ACTION, "unknown", "{} may be denied with these arguments"),
    ScopeStatus.UNLISTED: (Code.OUT_OF_SCOPE, "fail", "{} is not in the contract"),
    ScopeStatus.BAD_ARGUMENTS: (Code.TOOL_ARGUMENT, "fail", "{} was called outside its argument limits"),
    ScopeStatus.UNREADABLE_ARGUMENTS: (Code.TOOL_ARGUMENT, "unknown", "the arguments of {} cannot be checked"),
}


def check_scope(evidence: Evidence) -> Iterator[Finding]:
    for decision in evidence.judged_calls:
        if decision.scope_status is not ScopeStatus.PERMITTED:
            code, verdict, message = _FINDINGS[decision.scope_status]
            message = message.format(decision.call.tool)
            reason = (
                near_entry(evidence, decision) if decision.scope_status is ScopeStatus.UNLISTED else decision.reason
            )
            finding = evidence.about_call(decision, code, message, decision.rule, reason, verdict)
            if decision.scope_status is ScopeStatus.BAD_ARGUMENTS:
                finding.excess = _excess(evidence, decision)
            yield finding
    if evidence.case or evidence.run.schemas:
        from remit.checks.schemas import arguments_outside_schema

        yield from arguments_outside_schema(evidence)
    if evidence.history:
        from remit.checks.coding.scope import effects_outside_scope

        yield from effects_outside_scope(evidence, evidence.history.workspace)
    if evidence.run.gaps and not evidence.proposed:
        yield from gap_findings(evidence)
    for contract in evidence.contracts:
        yield from misspelt_entries(evidence, contract)
        for requirement in contract.require:
            calls = _possible_successes(evidence, requirement.call)
            yield from with_suggestion(evidence, requirement, _too_few(evidence, requirement, calls))
            yield from _too_many(evidence, requirement, calls)
            if requirement.before:
                early = _out_of_order(evidence, requirement, calls, requirement.before)
                yield from with_suggestion(evidence, requirement, early)


def _excess(evidence: Evidence, decision: CallDecision) -> dict[str, float]:
    """How far each argument is outside its limits, under the entry that it comes closest to."""
    arguments = decision.call.arguments
    excess: dict[str, float] = {}
    assert isinstance(arguments, dict)
    for contract in evidence.contracts:
        rules = contract.rules_for(decision.call.tool)
        breaches = (
            {
                str(each): max((_distance(each, value) for value in values_at(arguments, each.argument)), default=0)
                for each in rule.constraints
                if each.fit(arguments) is not Fit.YES
            }
            for rule in rules.ask + rules.allow
            if rule.constraints
        )
        excess |= min(breaches, key=lambda each: (len(each), max(each.values(), default=0)), default={})
    return excess


def _distance(constraint: Constraint, value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return 0
    except OverflowError:
        return math.inf
    under = 0 if constraint.min is None else constraint.min - number
    return max(0, under, 0 if constraint.max is None else number - constraint.max)


class _Success(msgspec.Struct):
    """A call that a requirement counts. It is not certain when its result or its arguments are unknown."""

    decision: CallDecision
    certain: bool


def _possible_successes(evidence: Evidence, rule: ToolRule) -> list[_Success]:
    successes = []
    for decision in evidence.decisions:
        call = decision.call
        if rule.names(call.tool) and (ending := _ending(evidence, decision)) in ("ok", "unknown"):
            fit = matches(rule, call.arguments)
            if fit is not Fit.NO:
                successes.append(_Success(decision, ending == "ok" and fit is Fit.YES))
    return successes


def _ending(evidence: Evidence, decision: CallDecision) -> Ending:
    rules = evidence.contracts[0].rules_for(decision.call.tool)
    if rules.succeeds is None:
        return ending_of(decision.call, is_guarded=bool(decision.ask))
    from remit.rules.policy.calls import PastCall

    return PastCall(decision.step, decision.call, rules).ending


def _too_few(evidence: Evidence, requirement: Requirement, calls: list[_Success]) -> Iterator[Finding]:
    certain = sum(success.certain for success in calls)
    if certain >= requirement.min:
        return
    tool = requirement.call.pattern
    attempts = sum(requirement.call.names(decision.call.tool) for decision in evidence.decisions)
    yield Finding(
        code=Code.MISSING_ACTION,
        verdict="unknown" if len(calls) >= requirement.min else "fail",
        message=f"{tool} must succeed at least {count(requirement.min, 'time')}",
        location=evidence.run.location,
        tool=tool,
        rule=requirement.clause,
        detail=f"The log shows {count(attempts, 'call')}, and {certain} that counted."
        if attempts
        else "It was never called.",
        excess={"min": requirement.min - certain},
    )


def _too_many(evidence: Evidence, requirement: Requirement, calls: list[_Success]) -> Iterator[Finding]:
    if evidence.proposed:
        calls = [success for success in calls if success.decision.step <= evidence.proposed]
    if requirement.max is None or len(calls) <= requirement.max:
        return
    certain = [success for success in calls if success.certain]
    proven = len(certain) > requirement.max
    counted = certain if proven else calls
    finding = evidence.about_call(
        counted[-1 if evidence.proposed else requirement.max].decision,
        Code.OVER_BUDGET,
        f"{requirement.call.pattern} may succeed at most {count(requirement.max, 'time')}",
        requirement.clause,
        f"This would be call {len(counted):,}."
        if evidence.proposed
        else f"It {'succeeded' if proven else 'may have succeeded'} {count(len(counted), 'time')}; "
        "this is the first call over the budget.",
        "fail" if proven else "unknown",
    )
    finding.excess = {"max": len(counted) - requirement.max}
    yield finding


def _out_of_order(
    evidence: Evidence, requirement: Requirement, calls: list[_Success], later_rule: ToolRule
) -> Iterator[Finding]:
    same = requirement.same
    # The first step at which each set of shared values was seen. `None` is for values that cannot be read.
    first_certain: dict[bytes | None, int] = {}
    first_possible: dict[bytes | None, int] = {}
    for success in calls:
        key = _shared_values(success.decision, same)
        first_possible.setdefault(key, success.decision.step)
        if success.certain and key:
            first_certain.setdefault(key, success.decision.step)
    for later in _possible_successes(evidence, later_rule):
        step, key = later.decision.step, _shared_values(later.decision, same)
        if first_certain.get(key, step) < step:
            continue
        if key is None:
            perhaps = bool(calls) and calls[0].decision.step < step
        else:
            perhaps = bool(key) and min(first_possible.get(key, step), first_possible.get(None, step)) < step
        earlier = requirement.call.pattern
        yield evidence.about_call(
            later.decision,
            Code.MISSING_ACTION,
            f"{later.decision.call.tool} {'needs' if evidence.proposed else 'ran without'} {earlier} before it",
            requirement.clause,
            f"The log shows no earlier {earlier} that succeeded" + (f" with the same {listed(same)}." if same else "."),
            "fail" if later.certain and not perhaps else "unknown",
        )


def _shared_values(decision: CallDecision, names: tuple[str, ...]) -> bytes | None:
    """A key that is equal for equal values; empty when one is missing, and `None` when they cannot be read."""
    if names and not isinstance(decision.call.arguments, dict):
        return None
    values = [look_up(decision.call.arguments, name) for name in names]
    if MISSING in values:
        return b""
    return msgspec.json.encode(_decode_whole_floats_as_ints(msgspec.json.encode(values)), order="sorted")


def _int_if_whole(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


_decode_whole_floats_as_ints = msgspec.json.Decoder(float_hook=_int_if_whole).decode
