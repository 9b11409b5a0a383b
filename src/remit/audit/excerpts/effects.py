"""A call's effects, for timelines and `remit convert`."""

from typing import Any

from remit.effects.history import History
from remit.effects.wording import is_informative, target_of


def effects_at(history: History, step: int) -> list[dict[str, Any]]:
    """Each has `kind` and `target`; `status` unless it is `done`; and for a weakened test, `how`."""
    shown = (
        {"kind": effect.kind, "target": target_of(effect, history.workspace)}
        | ({"status": effect.status} if effect.status != "done" else {})
        | ({"how": effect.note} if effect.kind == "weaken" else {})
        for effect in history.effects.get(step, ())
        if is_informative(effect)
    )
    return list({tuple(each.values()): each for each in shown}.values())
