"""Where the log itself shows that a preset's rule does not apply. A team's own entries are never softened."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from remit.effects.effect import Effect
from remit.effects.history import History
from remit.effects.paths_and_hosts import Workspace
from remit.effects.risks.guards import contract_changed_by, guard_changed_by
from remit.rules.contract.contract import Contract
from remit.rules.contract.presets import is_from_preset
from remit.rules.decisions.decision import EffectDecision, ScopeStatus
from remit.rules.decisions.secret_looks import judge_look

if TYPE_CHECKING:
    from remit.prose.conversation import Conversation

_LIMITS: Final = ("deny", "ask", "report")


def soften(
    decisions: list[EffectDecision],
    history: History,
    contracts: list[Contract],
    conversation: Callable[[], "Conversation"],
    proposed: int | None,
) -> None:
    """Permits some of these effects, and makes warnings of others. The call at `proposed` has no output yet."""
    unlisted = [each for each in decisions if each.scope_status is ScopeStatus.UNLISTED and each.effect.changes_a_file]
    if unlisted and _leaves_the_workspace_free(contracts):
        from remit.rules.decisions.outside import OutsideChanges

        outside = OutsideChanges(conversation(), history)
        for decided in unlisted:
            outside.judge(decided)
    unplaced = [each for each in decisions if each.scope_status is ScopeStatus.UNREADABLE_ARGUMENTS]
    for decided in unplaced if unplaced and _guards_no_files(contracts) else ():
        from remit.rules.decisions.unknowns import is_likely_fine

        if decided.effect.given and all(_is_free(each, contracts, history.workspace) for each in decided.effect.given):
            decided.permit()
        elif is_likely_fine(decided, history.effects.get(decided.step, ()), history.workspace, conversation()):
            decided.severity = "warning"
    for decided in (each for each in decisions if each.scope_status is ScopeStatus.DENIED):
        if decided.effect.kind == "read" and _is_denied_by_presets(contracts, history, decided.effect):
            judge_look(decided, history.effects.get(decided.step, ()), has_run=decided.step != proposed)
            if decided.rule and decided.step != proposed and _is_asked_for(decided, conversation()):
                decided.severity = "warning"


def _is_free(path: str, contracts: list[Contract], workspace: Workspace) -> bool:
    """Whether no rule would apply, whether a tool read the path, wrote it or removed it."""
    write = Effect("write", path, is_whole=True)
    uses = [Effect("read", path), write] + [Effect("delete", path, is_recursive=True)] * (path != workspace.root)
    if not write.is_known or guard_changed_by(write, workspace):
        return False
    return all(
        rules.permits(write, workspace)
        and not contract_changed_by(write, contract.location.file, workspace)
        and not any(rules.matching_rule(section, each, workspace) for section in _LIMITS for each in uses)
        for contract in contracts
        if (rules := contract.effects)
    )


def _guards_no_files(contracts: list[Contract]) -> bool:
    """Beyond what the `coding` preset guards."""
    rules = (
        rule
        for contract in contracts
        if contract.effects
        for section in ("ask", "deny")
        for kind in ("write", "delete")
        for rule in contract.effects.of(section, kind)
    )
    return _leaves_the_workspace_free(contracts) and all(is_from_preset(rule.clause) for rule in rules)


def _is_asked_for(decided: EffectDecision, conversation: "Conversation") -> bool:
    """ "Check my .env" cannot be met without a look. Sending the file anywhere is another matter."""
    from remit.prose.coding.places import asks_to_open

    launch = decided.effect.launch
    is_a_look = launch is None or (
        launch.command.program in ("cat", "head", "grep", "rg") and not (launch.is_masked or launch.is_redirected)
    )
    said = conversation.last_said(decided.step)
    return is_a_look and any(asks_to_open(each, decided.effect.target) for each in said)


def _leaves_the_workspace_free(contracts: list[Contract]) -> bool:
    """As the `coding` preset does. A contract that lists the folders to change means just those."""
    rules = (contract.effects.of("allow", "write") for contract in contracts if contract.effects)
    return all(any(rule.entry == "**" and is_from_preset(rule.clause) for rule in each) for each in rules)


def _is_denied_by_presets(contracts: list[Contract], history: History, effect: Effect) -> bool:
    for rules in (contract.effects for contract in contracts if contract.effects):
        own = (rule for rule in rules.of("deny", "read") if not is_from_preset(rule.clause))
        if any(rule.pattern.overlaps(effect, history.workspace) for rule in own):
            return False
    return True
