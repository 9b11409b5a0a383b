"""The decisions that a log records on its calls."""

import re

from remit.core.run import Approval, Call, Run

_A_PERSON = re.compile(r"(?:user|human|person|customer|reviewer|operator|supervisor|manager|admin)(?::.+)?|.+@.+", re.I)


def is_by_a_person(approval: Approval) -> bool:
    return bool(_A_PERSON.fullmatch(approval.by))


def recorded_decisions(run: Run) -> dict[int, Approval]:
    """The last decision that came before each call, by the call's step."""
    waiting: dict[str, Approval] = {}
    decisions = {}
    for step, event in enumerate(run.events, 1):
        if type(event) is Approval and event.call:
            waiting[event.call] = event
        elif waiting and type(event) is Call and event.id in waiting:
            decisions[step] = waiting.pop(event.id)
    return decisions


def granted_steps(run: Run) -> set[int]:
    """Those of the calls that a person let through."""
    return {step for step, each in recorded_decisions(run).items() if each.granted and is_by_a_person(each)}
