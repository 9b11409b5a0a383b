"""Entries that miss a call so narrowly that they may be misspelt. Such a call gets `unknown`, not a pass.

Only the run at hand is looked at, so no verdict depends on the other runs or on how they are distributed.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from remit.checks.evidence import Evidence
from remit.core.errors import closest
from remit.core.findings import Code, Finding
from remit.core.location import ContractClause
from remit.rules.contract.constraints import MISSING, look_up
from remit.rules.contract.contract import Contract, Requirement
from remit.rules.contract.misspellings import argument_like, entries_like, misspelt_constraint
from remit.rules.contract.spelling import meant_by, tool_typo_kind
from remit.rules.contract.tool_rules import ToolRule
from remit.rules.decisions.decision import CallDecision, EffectDecision, ScopeStatus

_IF_INTENDED = "If the entry is spelt as meant, say so by listing it under `allow` as well."


def near_entry(evidence: Evidence, decision: CallDecision) -> str:
    entry = _misspelling(decision.call.tool, tuple(evidence.contracts[0].named_tools))
    return f"The contract has `{entry}`. Is that a typo?" if entry else ""


@lru_cache(maxsize=1024)
def _misspelling(tool: str, entries: tuple[str, ...]) -> str | None:
    return closest(tool, (entry for entry in entries if entry != tool), cutoff=0.92)


def with_suggestion(evidence: Evidence, requirement: Requirement, findings: Iterator[Finding]) -> Iterator[Finding]:
    """A misspelt `call` or `same` fails the run anyway, so its findings only need to say what may be meant."""
    suggestion = None
    for finding in findings:
        suggestion = _suggestion(evidence, requirement) if suggestion is None else suggestion
        finding.detail += suggestion
        yield finding


def _suggestion(evidence: Evidence, requirement: Requirement) -> str:
    calls = [decision.call for decision in evidence.decisions]
    if not any(requirement.call.names(call.tool) for call in calls):
        meant = next((call.tool for call in calls if tool_typo_kind(requirement.call.pattern, call.tool)), None)
        return f" Did you mean `{meant}`?" if meant else ""
    for call in calls:
        if requirement.call.names(call.tool) and isinstance(call.arguments, dict):
            for name in (*requirement.same, *(each.argument for each in requirement.call.constraints)):
                if look_up(call.arguments, name) is MISSING:
                    meant = next(argument_like(name, call.arguments), None)
                    return f" It has no argument `{name}`." + f" Did you mean `{meant}`?" * bool(meant)
            break
    return ""


def misspelt_entries(evidence: Evidence, contract: Contract) -> Iterator[Finding]:
    """One finding for each entry and tool, at the first call that shows it."""
    if contract.guards:
        done: set[tuple[int, str]] = set()
        for decision in evidence.judged_calls:
            tool = decision.call.tool
            if (misspelling_cache := contract.misspelling_cache.get(tool)) is None:
                constrained = [rule for rule in contract.guards if rule.constraints and rule.names(tool)]
                misspelling_cache = contract.misspelling_cache[tool] = entries_like(tool, contract) + constrained
            for rule in misspelling_cache:
                if decision.scope_status is not ScopeStatus.PERMITTED or (id(rule), tool) in done:
                    continue
                is_named = rule.names(tool)
                finding = (_misspelt_constraint if is_named else _misspelt_tool)(evidence, decision, rule)
                if finding or not is_named:
                    done.add((id(rule), tool))
                if finding:
                    yield finding
    if evidence.history and (contract.guards or contract.wrappers or (contract.effects and contract.effects.guards)):
        yield from _misspelt_effects(evidence, contract)


def misspellings_in(section: str, evidence: Evidence) -> Iterator[Finding]:
    """The misspelt entries of one list, such as `ask`. They would otherwise switch off the check that reads it."""
    found = (finding for contract in evidence.contracts for finding in misspelt_entries(evidence, contract))
    return (finding for finding in found if finding.rule and finding.rule.text.startswith(f"{section}:"))


def _misspelt_tool(evidence: Evidence, decision: CallDecision, rule: ToolRule) -> Finding | None:
    tool, called = decision.call.tool, {each.call.tool for each in evidence.decisions}
    offered = [*evidence.run.schemas, *(evidence.case.tools if evidence.case else ())]
    allowed = [each.pattern for contract in evidence.contracts for each in contract.allow]
    if rule.pattern in called or rule.pattern in offered or rule.pattern in allowed:
        return None
    if tool_typo_kind(rule.pattern, tool) != "slip" and meant_by(rule.pattern, called, plurals=False):
        return None  # Another call is closer, and gets the finding.
    message = f"{tool} may be the tool that the contract calls {rule.pattern}"
    return _unknown_finding(evidence, decision, rule.clause, message, f"Did you mean `{tool}`? {_IF_INTENDED}")


def _misspelt_constraint(evidence: Evidence, decision: CallDecision, rule: ToolRule) -> Finding | None:
    tool, arguments = decision.call.tool, decision.call.arguments
    if not isinstance(arguments, dict) or not (typo := misspelt_constraint(rule, arguments)):
        return None
    constraint, meant = typo
    if look_up(arguments, constraint.argument) is MISSING and constraint.argument in _declared(evidence, tool):
        return None
    message = f"the rule on `{constraint.argument}` may be meant for this call of {tool}"
    return _unknown_finding(evidence, decision, rule.clause, message, f"Did you mean `{meant}`?")


def _declared(evidence: Evidence, tool: str) -> Any:
    """The arguments that the tool's schema has."""
    offered = evidence.case.tools.get(tool) if evidence.case else None
    properties = look_up((offered and offered.parameters) or evidence.run.schemas.get(tool), "properties")
    return properties if isinstance(properties, dict) else ()


def _misspelt_effects(evidence: Evidence, contract: Contract) -> Iterator[Finding]:
    from remit.rules.contract.effect_misspellings import command_named_by, entry_meant, wrapper_meant

    assert evidence.history
    workspace, reported = evidence.history.workspace, set()
    tools = [rule for rule in (*contract.deny, *contract.ask) if rule in contract.guards]
    tools = [rule for rule in tools if not any(rule.pattern == each.pattern for each in contract.allow)]
    for decided in evidence.judged_effects:
        effect = decided.effect
        if decided.scope_status is not ScopeStatus.PERMITTED or not effect.is_known or effect.is_listing:
            continue
        rules = contract.effects.guards.get(effect.kind, []) if contract.effects else []
        typos = [
            (rule.clause, meant)
            for rule in rules
            if (meant := entry_meant(rule, effect, workspace)) and _would_tighten(rule.section, decided)
        ]
        typos += [(rule.clause, meant) for rule in tools if (meant := command_named_by(rule, effect))]
        wrappers = zip(contract.wrapper_clauses, contract.wrappers, strict=False)
        typos += [(clause, meant) for clause, words in wrappers if (meant := wrapper_meant(words, effect))]
        for clause, meant in typos:
            if clause not in reported:
                reported.add(clause)
                detail = f"Did you mean `{meant}`?" + f" {_IF_INTENDED}" * (clause not in contract.wrapper_clauses)
                yield _unknown_finding(evidence, decided, clause, f"`{clause.text}` may be meant for this call", detail)


def _would_tighten(section: str, decided: EffectDecision) -> bool:
    """Beside `*.yaml`, the same list's `*.yml` is not a typo."""
    effect = decided.effect
    if section == "deny":
        return True
    is_harmless = effect.deletes_own_file or (effect.kind == "run" and effect.launch and effect.launch.is_dry_run)
    return not (is_harmless or (decided.ask if section == "ask" else decided.report))


def _unknown_finding(
    evidence: Evidence, decision: CallDecision, clause: ContractClause, message: str, detail: str
) -> Finding:
    return evidence.about_call(decision, Code.OUT_OF_SCOPE, message, clause, detail, "unknown")
