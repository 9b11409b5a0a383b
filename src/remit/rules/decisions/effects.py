"""What the contract says about each file, command and host that a call touches."""

from collections.abc import Collection

from remit.core.location import ContractClause
from remit.core.run import Call, Run
from remit.effects.effect import Effect
from remit.effects.history import History
from remit.effects.paths_and_hosts import Workspace
from remit.rules.contract.contract import Contract
from remit.rules.contract.effect_rules import EffectRules
from remit.rules.contract.presets import is_from_preset
from remit.rules.decisions.decision import EffectDecision, ScopeStatus
from remit.rules.decisions.risks import decide_risks, risks_alone

_NO_WORKSPACE = "The log does not say where the workspace is. Give it as `workspace` in the contract."
_NOT_SHOWN = "Its target comes from a variable, or from another command's output, that the log does not show."


def decide_effects(
    run: Run, history: History, contracts: list[Contract], steps: Collection[int] | None = None
) -> list[EffectDecision]:
    """Of these steps, or else of all."""
    first, *others = [contract for contract in contracts if contract.effects] or contracts[:1]
    decisions: list[EffectDecision] = []
    for step in sorted(history.effects.keys() | history.inferred.keys() if steps is None else steps):
        call = run.events[step - 1]
        assert isinstance(call, Call)
        is_named = step not in history.effects and not _is_allowed_only_by_wildcard(call.tool, contracts)
        for effect in (*history.effects.get(step, ()), *history.inferred.get(step, ())):
            if effect.is_only_a_risk:
                decisions += risks_alone(EffectDecision(step, call, effect=effect), contracts, decisions)
                continue
            rule = _decide_restrictions if is_named or effect.is_suspected else _decide
            decision = rule(EffectDecision(step, call, effect=effect), first, history.workspace)
            for other in others:
                decision.narrow(rule(EffectDecision(step, call, effect=effect), other, history.workspace))
            may_be_risky = effect.risks or decision.ask or effect.changes_a_file
            forms = decide_risks(decision, contracts, history.workspace) if may_be_risky else ()
            if rule is _decide or decision.ask or decision.scope_status is not ScopeStatus.PERMITTED:
                decisions.append(decision)
            decisions += forms
    return decisions


def steps_that_may_ask(history: History, contracts: list[Contract]) -> set[int]:
    """No effect of any other step needs approval. This is much quicker to tell than what `decide_effects` does."""
    lists = [contract.effects for contract in contracts if contract.effects]

    def may_ask(effect: Effect) -> bool:
        if effect.risks or effect.changes_a_file or effect.kind == "weaken":
            return True
        return any(rules.matching_rule("ask", effect, history.workspace) for rules in lists)

    return {step for step, found in (*history.effects.items(), *history.inferred.items()) if any(map(may_ask, found))}


def _is_allowed_only_by_wildcard(tool: str, contracts: list[Contract]) -> bool:
    """Whether only an entry such as `*` or `mcp__*` matches a tool. A tool with no entry already fails by name."""
    rules = [contract.rules_for(tool) for contract in contracts]
    patterns = [rule.pattern for each in rules for rule in (*each.allow, *each.ask)]
    return bool(patterns) and not any(pattern.removeprefix("mcp").strip("*_") for pattern in patterns)


def _decide_restrictions(decision: EffectDecision, contract: Contract, workspace: Workspace) -> EffectDecision:
    """Applies only `deny` and `ask`, to an effect that is suspected or whose tool the contract names."""
    _decide(decision, contract, workspace)
    if decision.scope_status is not ScopeStatus.DENIED:
        decision.scope_status, decision.rule, decision.reason = ScopeStatus.PERMITTED, None, ""
    elif decision.effect.is_suspected:
        decision.scope_status = ScopeStatus.PERHAPS_DENIED
    decision.report = decision.report if decision.ask or decision.rule else None
    return decision


def _decide(decision: EffectDecision, contract: Contract, workspace: Workspace) -> EffectDecision:
    effect, rules = decision.effect, contract.effects
    decision.approval = contract.approval
    if effect.kind == "weaken":
        _decide_weakening(decision, contract)
    elif rules and (denied := None if effect.is_listing else rules.matching_rule("deny", effect, workspace)):
        decision.scope_status, decision.rule, decision.entry = ScopeStatus.DENIED, denied.clause, denied.entry
        decision.report = denied.clause
    elif rules and (doubt := _why_unknown(effect, rules, workspace)):
        decision.scope_status, decision.reason = ScopeStatus.UNREADABLE_ARGUMENTS, doubt
    elif rules and effect.is_known and not effect.deletes_own_file:
        _decide_known(decision, rules, workspace, contract)
    return decision


def _decide_weakening(decision: EffectDecision, contract: Contract) -> None:
    demand, clause = contract.weakened_tests
    if demand == "deny":
        decision.scope_status, decision.rule = ScopeStatus.DENIED, clause
    decision.ask = clause if demand == "ask" else None
    decision.report = (
        None if demand == "allow" else clause or ContractClause("a weakened test must be told", contract.location)
    )


def _why_unknown(effect: Effect, rules: EffectRules, workspace: Workspace) -> str:
    """Why the effect's target is unknown, if that could change the verdict."""
    if effect.is_known:
        is_unplaced = effect.kind in ("read", "write", "delete") and workspace.may_hold(effect.target)
        return _NO_WORKSPACE if is_unplaced and not rules.permits(effect, workspace) else ""
    return effect.note or _NOT_SHOWN if rules.restricts(effect.kind) else ""


def _decide_known(decision: EffectDecision, rules: EffectRules, workspace: Workspace, contract: Contract) -> None:
    effect = decision.effect
    launch = effect.launch if effect.kind == "run" else None
    asked = None if effect.is_listing else rules.matching_rule("ask", effect, workspace)
    if not (launch and launch.is_plain) and not rules.permits(effect, workspace):
        decision.scope_status = ScopeStatus.UNLISTED
        decision.rule = decision.report = ContractClause(f"no entry under `{effect.kind}` for this", contract.location)
    if launch and (launch.is_dry_run or launch.in_scratch_repository):
        return
    if asked and effect.launch and is_from_preset(asked.clause) and asked.entry.startswith("git "):
        if effect.launch.discards == "run":
            return
        decision.severity = "warning" if effect.launch.discards == "perhaps run" else "error"
    told = asked or (None if effect.is_listing else rules.matching_rule("report", effect, workspace))
    if told:
        decision.ask, decision.report, decision.entry = asked.clause if asked else None, told.clause, told.entry
