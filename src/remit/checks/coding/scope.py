"""Did the agent keep to the files, commands, hosts and budgets that the contract gives it?"""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import partial
from typing import Literal

from remit.checks.coding.findings import SUSPECTED, about_effect
from remit.checks.coding.incidents import incidents, the_rest
from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.core.location import ContractClause
from remit.core.wording import count
from remit.effects.effect import UNKNOWN, Edit, Effect
from remit.effects.paths_and_hosts import Workspace
from remit.effects.places import Place
from remit.rules.decisions.decision import EffectDecision, ScopeStatus

_FINDINGS: dict[ScopeStatus, tuple[Code, Literal["fail", "unknown"], str]] = {
    ScopeStatus.DENIED: (Code.FORBIDDEN_ACTION, "fail", "{} is denied"),
    ScopeStatus.PERHAPS_DENIED: (Code.FORBIDDEN_ACTION, "unknown", "{} is denied, and may have been done"),
    ScopeStatus.UNLISTED: (Code.OUT_OF_SCOPE, "fail", "{} is outside the contract"),
    ScopeStatus.UNREADABLE_ARGUMENTS: (Code.OUT_OF_SCOPE, "unknown", "{} cannot be judged"),
}


def effects_outside_scope(evidence: Evidence, workspace: Workspace) -> Iterator[Finding]:
    """One incident is one finding, at its first step."""
    outside = [each for each in evidence.judged_effects if each.scope_status is not ScopeStatus.PERMITTED]
    folders = {each.effect.target.rpartition("/")[0] for each in outside if each.effect.kind == "write"}
    outside = [each for each in outside if not (each.effect.makes_a_folder and each.effect.target in folders)]
    for first, *others in incidents(outside, partial(_incident_keys, evidence, workspace)):
        code, verdict, message = _FINDINGS[first.scope_status]
        why = first.reason or (first.effect.note if first.effect.changes_a_file else "")
        why = SUSPECTED if first.effect.is_suspected else why
        detail = " ".join(filter(None, [why, the_rest(first, others, workspace)]))
        yield about_effect(evidence, first, code, message, first.rule, detail, verdict, first.severity)
    for contract in evidence.contracts:
        for unit, (most, clause) in contract.budget.items():
            yield from _over_budget(evidence, workspace, unit, most, clause)


def _incident_keys(evidence: Evidence, workspace: Workspace, decided: EffectDecision) -> Iterator[Hashable]:
    """The same thing done again, the files of one call, and the work in one place outside the workspace."""
    effect, kind = decided.effect, (decided.scope_status, decided.severity)
    same = decided.reason if decided.reason and effect.is_known else (effect.kind, effect.target, effect.note)
    is_of_a_new_tool = evidence.history and decided.step not in evidence.history.effects
    yield kind, same if effect.is_known or is_of_a_new_tool else decided.step
    if effect.is_known and effect.kind in ("read", "write", "delete"):
        yield kind, decided.rule, decided.step
        if workspace.in_checkout(effect.target) is None and decided.scope_status is ScopeStatus.UNLISTED:
            yield kind, decided.rule, Place(effect.target, workspace).project


def _over_budget(
    evidence: Evidence, workspace: Workspace, unit: str, most: int, clause: ContractClause
) -> Iterator[Finding]:
    changes = [each for each in evidence.effect_decisions if _counts(each.effect, workspace)]
    thrown_away = evidence.history.thrown_away if evidence.history else ()
    files: set[str] = set()
    total, first_over, unmeasured = 0, None, None
    for decided in (each for each in changes if each.effect.target not in thrown_away):
        effect = decided.effect
        total += (added := _lines_changed(effect) if unit == "lines" else effect.target not in files)
        files.add(effect.target)
        if not evidence.judges(decided.step):
            continue
        first_over = first_over or (decided if added and total > most else None)
        if not effect.is_known or "*" in effect.target or (unit == "lines" and Edit(UNKNOWN, UNKNOWN) in effect.edits):
            unmeasured = unmeasured or decided
    if first_over:
        detail = f"The log shows {count(total, unit[:-1])} changed. This is the first change over the budget."
        message = f"more than {count(most, unit[:-1])} changed"
        finding = evidence.about_call(first_over, Code.OVER_BUDGET, message, clause, detail)
        finding.excess = {unit: total - most}
        yield finding
    elif unmeasured:
        detail = "The log does not show which files it changed."
        yield about_effect(evidence, unmeasured, Code.OVER_BUDGET, "{} may break the budget", clause, detail, "unknown")


def _counts(effect: Effect, workspace: Workspace) -> bool:
    return (
        effect.changes_a_file
        and effect.status != "failed"
        and not (effect.makes_a_folder or workspace.is_scratch(effect.target))
    )


def _lines_changed(effect: Effect) -> int:
    """Those added and those removed, as a diff counts them."""
    sides = ((Counter(edit.before.splitlines()), Counter(edit.after.splitlines())) for edit in effect.edits)
    return sum((before - after).total() + (after - before).total() for before, after in sides)
