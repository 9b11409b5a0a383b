"""Whether the past can matter to a call that has yet to be made. Most calls are judged without reading any prose."""

from collections.abc import Iterable
from itertools import groupby

from remit.checks.evidence import Evidence, Past
from remit.checks.refusals import at_stake, refused_steps
from remit.effects.effect import Effect
from remit.effects.wording import is_informative
from remit.rules.decisions.decision import CallDecision, EffectDecision

# With more than this, the approval check itself says whether it can compare them all.
_MOST_REFUSALS_COMPARED = 200


def needs_policy_check(evidence: Evidence) -> bool:
    return any(contract.rules_for(evidence.judged_calls[0].call.tool).policy for contract in evidence.contracts)


def needs_approval_check(evidence: Evidence) -> bool:
    """Its go-ahead is in doubt, the user has ruled it out, or it may repeat a call that was refused."""
    judged = [*evidence.judged_calls, *evidence.judged_effects]
    asked = [each for each in judged if each.ask]
    if len(asked) > 1 or not all(_has_an_unused_go_ahead(evidence, each) for each in asked):
        return True
    return _is_ruled_out(evidence) or _may_repeat_a_refusal(evidence, judged)


def _has_an_unused_go_ahead(evidence: Evidence, asked: CallDecision) -> bool:
    """Only an `ask` action that came after a go-ahead can have used it up, so the earlier ones need not be judged."""
    from remit.prose.consent import find_consent

    conversation, requests_count = evidence.conversation, asked.approval == "requested"
    if asked.approval == "recorded" or _has_asked(evidence, conversation.last_user_step(asked.step), asked.step):
        return False
    consent = find_consent(conversation, evidence.operation(asked), requests_count)
    # The earlier calls may have spent all that a run gets for reading very long exchanges.
    is_long, conversation.characters_reread = conversation.characters_reread > 0, 0
    if is_long or not (consent.reply and consent.is_given(requests_count)):
        return False
    return not _has_asked(evidence, consent.reply.step, asked.step)


def _has_asked(evidence: Evidence, after: int, before: int) -> bool:
    calls = [each for each in evidence.decisions if after < each.step < before]
    return any(each.ask for each in (*calls, *evidence.effects_at([each.step for each in calls])))


def _may_repeat_a_refusal(evidence: Evidence, judged: list[CallDecision]) -> bool:
    refused = refused_steps(evidence.run.events)
    if not refused or evidence.proposed in refused:
        return bool(refused)
    earlier = [each for each in evidence.decisions if each.step in refused]
    for _, chain in groupby(evidence.effects_at(refused), lambda each: each.step):
        earlier += at_stake(list(chain))
    by_effects = evidence.history.effects if evidence.history else {}
    for each in judged:
        if isinstance(each, EffectDecision) or each.ask or each.step not in by_effects:
            alike = [other for other in earlier if _kind_of(other) == _kind_of(each)]
            if len(alike) > _MOST_REFUSALS_COMPARED or (alike and _repeats(evidence, each, alike)):
                return True
    return False


def _is_ruled_out(evidence: Evidence) -> bool:
    effects, past = [each.effect for each in evidence.judged_effects], evidence.past
    if not (evidence.history and any(map(_can_be_ruled_out, effects)) and evidence.forbidding_steps):
        return False
    workspace = evidence.history.workspace
    known = past.bans if past and evidence.forbidding_steps == past.forbidding_steps else None
    if known is not None and not any(ban.covers(each, workspace) for ban in known for each in effects):
        return False
    from remit.checks.coding.prohibitions import broken_prohibitions

    return any(broken_prohibitions(evidence, workspace))


def _can_be_ruled_out(effect: Effect) -> bool:
    """A plain look cannot, but the `sudo` around it can."""
    return effect.kind != "read" and (is_informative(effect) or bool(effect.launch and effect.launch.wrappers))


def note_prohibitions(evidence: Evidence, past: Past) -> None:
    """Adds those of the messages that come after its steps."""
    for step in [each for each in evidence.forbidding_steps if each > past.steps]:
        from remit.prose.coding.prohibitions.wording import prohibitions_in  # It loads the lexicon.

        if found := list(prohibitions_in(evidence.conversation.message(step))):
            past.forbidding_steps.append(step)
            past.bans += (each.ban for each in found if each.is_meant)


def effects_bearing_on_approval(evidence: Evidence, recorded: Iterable[int]) -> list[EffectDecision]:
    """Unless a call was refused, only those count that need approval or have a `recorded` decision."""
    if not evidence.history or refused_steps(evidence.run.events):
        return evidence.effect_decisions
    from remit.rules.decisions.effects import steps_that_may_ask

    return evidence.effects_at(steps_that_may_ask(evidence.history, evidence.contracts).union(recorded))


def _kind_of(decision: CallDecision) -> str:
    return decision.effect.kind if isinstance(decision, EffectDecision) else decision.call.tool


def _repeats(evidence: Evidence, decision: CallDecision, refused: list[CallDecision]) -> bool:
    return any(map(evidence.operation(decision).repeats, map(evidence.operation, refused)))
