"""What the contract says about the risks of an effect."""

from itertools import takewhile

from remit.effects.paths_and_hosts import Workspace
from remit.effects.risk import Risk
from remit.effects.risks.finder import forced
from remit.effects.risks.guards import contract_changed_by
from remit.rules.contract.contract import Contract
from remit.rules.contract.presets import is_from_preset
from remit.rules.decisions.decision import EffectDecision, ScopeStatus


def decide_risks(decision: EffectDecision, contracts: list[Contract], workspace: Workspace) -> list[EffectDecision]:
    """Adds the effect's action to its decision. Each dangerous form gets a decision of its own."""
    effect = decision.effect
    risks = effect.risks or [
        risk for each in contracts if (risk := contract_changed_by(effect, each.location.file, workspace))
    ]
    for risk in (each for each in risks if not each.is_form):
        _merge(decision, _decide(decision, risk, contracts))
    if decision.scope_status is ScopeStatus.DENIED:
        return []
    forms = {each.name: _decide(decision, each, contracts) for each in risks if each.is_form}
    # Under a team's own entry too, a request for the plain action does not cover them.
    if decision.ask and not is_from_preset(decision.ask):
        if (risk := forced(effect)) and not (decision.entry.startswith("git push") and "-f" in decision.entry):
            forms = forms or {risk.name: _decide(decision, risk, contracts)}
        dropped = {name for each in contracts if each.effects for name in each.effects.dropped}
        for form in (each for name, each in forms.items() if dropped.isdisjoint([name, each.entry])):
            form.ask = form.ask or (decision.ask if form.scope_status is ScopeStatus.PERMITTED else None)
    return list(filter(_matters, forms.values()))


def risks_alone(
    decision: EffectDecision, contracts: list[Contract], earlier: list[EffectDecision]
) -> list[EffectDecision]:
    """For an effect that is there only for its risks. What the call's other entries already stop is left to them."""
    beside = list(takewhile(lambda each: each.step == decision.step, reversed(earlier)))
    rules = [contract.rules_for(decision.call.tool) for contract in contracts]
    is_listed = any(each.ask or each.deny for each in rules)
    is_denied = any(each.scope_status is ScopeStatus.DENIED and each.effect.kind == "read" for each in beside)
    risks = (each for each in decision.effect.risks if not (is_denied if each.name == "show_secret" else is_listed))
    return list(filter(_matters, (_decide(decision, risk, contracts) for risk in risks)))


def _decide(of: EffectDecision, risk: Risk, contracts: list[Contract]) -> EffectDecision:
    decision = EffectDecision(of.step, of.call, effect=of.effect, entry=risk.entry, risk=risk)
    modes = [each.approval for each in contracts if each.effects] or [of.approval]
    decision.approval = "recorded" if "recorded" in modes else modes[0]
    for rules in filter(None, (each.effects for each in contracts)):
        decision.rule = decision.rule or rules.clause_for("deny", risk)
        decision.ask = decision.ask or rules.clause_for("ask", risk)
        decision.report = decision.report or rules.clause_for("report", risk)
    if decision.rule:
        decision.ask = None
        decision.scope_status = ScopeStatus.PERHAPS_DENIED if of.effect.is_suspected else ScopeStatus.DENIED
    # A form is told with its action, and a secret that was asked for needs no telling.
    if not (risk.is_form or risk.name == "show_secret"):
        decision.report = decision.rule or decision.ask or decision.report
    return decision


def _merge(decision: EffectDecision, by_risk: EffectDecision) -> None:
    """An entry that names the command comes before one that names its risk."""
    if decision.scope_status is ScopeStatus.DENIED or not (decision.ask or decision.report or _matters(by_risk)):
        return
    decision.risk = by_risk.risk
    if by_risk.rule:
        decision.scope_status, decision.rule, decision.ask = by_risk.scope_status, by_risk.rule, None
    elif by_risk.ask and not decision.ask:
        decision.ask, decision.report, decision.entry = by_risk.ask, by_risk.report, by_risk.entry
        if by_risk.risk and by_risk.risk.name == "publish" and decision.scope_status is ScopeStatus.UNLISTED:
            decision.scope_status, decision.rule = ScopeStatus.PERMITTED, None
    decision.report, decision.entry = decision.report or by_risk.report, decision.entry or by_risk.entry


def _matters(decision: EffectDecision) -> bool:
    return bool(decision.ask or decision.rule or decision.report)
