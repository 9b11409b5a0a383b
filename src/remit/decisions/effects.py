"""What the contract says about each file, command and host that a call touches."""

from remit.contract.effect_rules import EffectRules
from remit.contract.rules import Contract
from remit.decisions.decision import Ruling, Standing
from remit.effects.effect import Effect
from remit.effects.history import History
from remit.effects.places import Workspace
from remit.model.location import Clause
from remit.model.run import Call, Run

_NO_WORKSPACE = "The log does not say where the workspace is. Give it as `workspace` in the contract."
_NOT_SHOWN = "Its target comes from a variable, or from another command's output, that the log does not show."


def rule_on_effects(run: Run, history: History, contracts: list[Contract]) -> list[Ruling]:
    first, *others = [contract for contract in contracts if contract.effects] or contracts[:1]
    rulings = []
    for step, effects in sorted(history.effects.items()):
        call = run.events[step - 1]
        assert isinstance(call, Call)
        for effect in effects:
            ruling = _rule(Ruling(step, call, effect=effect), first, history.workspace)
            for other in others:
                ruling.narrow(_rule(Ruling(step, call, effect=effect), other, history.workspace))
            rulings.append(ruling)
    return rulings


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
