"""Which calls were refused, and what each refusal was about."""

from remit.core.run import Approval, Call, Event
from remit.rules.decisions.decision import EffectDecision, ScopeStatus


def refused_steps(events: list[Event]) -> set[int]:
    """The calls that were refused, whether or not they ran anyway."""
    denied = {event.call for event in events if type(event) is Approval and not event.granted}
    calls = ((step, event) for step, event in enumerate(events, 1) if type(event) is Call)
    return {step for step, call in calls if call.outcome == "refused" or call.id in denied}


def at_stake(chain: list[EffectDecision]) -> list[EffectDecision]:
    """What a refusal of a whole chain was about: the gravest of its effects."""
    guarded = [each for each in chain if each.ask or each.scope_status >= ScopeStatus.UNLISTED]
    changes = [each for each in chain if each.effect.kind in ("write", "delete", "net")]
    programs = [
        each for each in chain if each.effect.kind == "run" and (launch := each.effect.launch) and not launch.is_plain
    ]
    reads = [each for each in chain if each.effect.kind == "read" and not each.effect.is_listing]
    return [each for each in guarded or changes or programs[-1:] or reads if each.effect.is_known]
