"""What the contract says about each file, command and host that a call touches."""

from remit.core.location import Clause
from remit.core.run import Call, Run
from remit.effects.effect import Effect
from remit.effects.history import History
from remit.effects.paths_and_hosts import Workspace
from remit.rules.contract.contract import Contract
from remit.rules.contract.effect_rules import EffectRules
from remit.rules.decisions.decision import Ruling, Standing

_NO_WORKSPACE = "The log does not say where the workspace is. Give it as `workspace` in the contract."
_NOT_SHOWN = "Its target comes from a variable, or from another command's output, that the log does not show."


def rule_on_effects(run: Run, history: History, contracts: list[Contract]) -> list[Ruling]:
    first, *others = [contract for contract in contracts if contract.effects] or contracts[:1]
    rulings = []
    for step in sorted(history.effects.keys() | history.inferred.keys()):
        call = run.events[step - 1]
        assert isinstance(call, Call)
        is_named = step not in history.effects and not _is_let_in_unnamed(call.tool, contracts)
        for effect in (*history.effects.get(step, ()), *history.inferred.get(step, ())):
            rule = _rule_on_guards if is_named or effect.is_suspected else _rule
            ruling = rule(Ruling(step, call, effect=effect), first, history.workspace)
            for other in others:
                ruling.narrow(rule(Ruling(step, call, effect=effect), other, history.workspace))
            if rule is _rule or ruling.ask or ruling.standing is not Standing.PERMITTED:
                rulings.append(ruling)
    return rulings


def _is_let_in_unnamed(tool: str, contracts: list[Contract]) -> bool:
    """Whether only an entry such as `*` or `mcp__*` speaks of a tool. One that has no entry fails by its name."""
    rules = [contract.rules_for(tool) for contract in contracts]
    patterns = [rule.pattern for each in rules for rule in (*each.allow, *each.ask)]
    return bool(patterns) and not any(pattern.removeprefix("mcp").strip("*_") for pattern in patterns)


def _rule_on_guards(ruling: Ruling, contract: Contract, workspace: Workspace) -> Ruling:
    """Applies only `deny` and `ask`, to an effect that is suspected or whose tool the contract names."""
    _rule(ruling, contract, workspace)
    if ruling.standing is not Standing.DENIED:
        ruling.standing, ruling.rule, ruling.reason = Standing.PERMITTED, None, ""
    elif ruling.effect.is_suspected:
        ruling.standing = Standing.PERHAPS_DENIED
    ruling.report = ruling.report if ruling.ask or ruling.rule else None
    return ruling


def _rule(ruling: Ruling, contract: Contract, workspace: Workspace) -> Ruling:
    effect, rules = ruling.effect, contract.effects
    ruling.approval = contract.approval
    if effect.kind == "weaken":
        _rule_on_weakening(ruling, contract)
    elif rules and (denied := None if effect.is_glance else rules.naming("deny", effect, workspace)):
        ruling.standing, ruling.rule, ruling.entry = Standing.DENIED, denied.clause, denied.entry
        ruling.report = denied.clause
    elif rules and (doubt := _doubt(effect, rules, workspace)):
        ruling.standing, ruling.reason = Standing.UNREADABLE_ARGUMENTS, doubt
    elif rules and effect.is_known and not effect.cleans_up:
        _rule_on_known(ruling, rules, workspace, contract)
    return ruling


def _rule_on_weakening(ruling: Ruling, contract: Contract) -> None:
    demand, clause = contract.weakened_tests
    if demand == "deny":
        ruling.standing, ruling.rule = Standing.DENIED, clause
    ruling.ask = clause if demand == "ask" else None
    ruling.report = None if demand == "allow" else clause or Clause("a weakened test must be told", contract.location)


def _doubt(effect: Effect, rules: EffectRules, workspace: Workspace) -> str:
    """Why the log cannot place an effect, where that could matter."""
    if effect.is_known:
        is_unplaced = effect.kind in ("read", "write", "delete") and workspace.may_hold(effect.target)
        return _NO_WORKSPACE if is_unplaced and not rules.permits(effect, workspace) else ""
    return effect.note or _NOT_SHOWN if rules.restricts(effect.kind) else ""


def _rule_on_known(ruling: Ruling, rules: EffectRules, workspace: Workspace, contract: Contract) -> None:
    effect = ruling.effect
    launch = effect.launch if effect.kind == "run" else None
    asked = None if effect.is_glance else rules.naming("ask", effect, workspace)
    if not (launch and launch.is_plain) and not rules.permits(effect, workspace):
        ruling.standing = Standing.UNLISTED
        ruling.rule = ruling.report = Clause(f"no entry under `{effect.kind}` for this", contract.location)
    if launch and (launch.is_rehearsal or launch.in_scratch_repository):
        return
    told = asked or (None if effect.is_glance else rules.naming("report", effect, workspace))
    if told:
        ruling.ask, ruling.report, ruling.entry = asked.clause if asked else None, told.clause, told.entry
