"""The files, commands and hosts that a whole run touched."""

import re
from collections.abc import Callable

from msgspec import Struct

from remit.effects.effect import UNKNOWN, Effect, Status
from remit.effects.history import History
from remit.effects.wording import is_informative, target_of

_KINDS = ("weaken", "delete", "net", "write", "run", "read")
_STATUSES: tuple[Status, ...] = ("done", "perhaps", "failed")
_SUBCOMMAND = re.compile("[a-z][a-z-]{1,15}")
_MAX_TARGETS = 2000
_MAX_STEPS = 5


class TouchedTarget(Struct, array_like=True):
    name: str
    status: Status
    """That of the attempt which got furthest."""
    steps: list[int] = []
    """The first few."""
    total: int = 0


class TouchedGroup(Struct):
    kind: str
    targets: list[TouchedTarget]
    total: int


def touched_by(history: History, shown: Callable[[str], str]) -> list[TouchedGroup]:
    """The kinds that are hardest to undo come first. `shown` masks and shortens a name."""
    found: dict[str, dict[str, TouchedTarget]] = {kind: {} for kind in _KINDS}
    utilities = set()
    for step in sorted(history.effects.keys() | history.inferred.keys()):
        for effect in (*history.effects.get(step, ()), *history.inferred.get(step, ())):
            name = _name_of(effect, history)
            status: Status = "perhaps" if effect.is_suspected and effect.status == "done" else effect.status
            target = found[effect.kind].setdefault(name, TouchedTarget(name, status))
            target.status = min(target.status, status, key=_STATUSES.index)
            if step not in target.steps[-1:]:
                target.steps.append(step)
            if not is_informative(effect):
                utilities.add(name)
    found["run"] = dict(sorted(found["run"].items(), key=lambda item: item[0] in utilities))
    return [
        TouchedGroup(kind, [_excerpt(each, shown) for each in list(targets.values())[:_MAX_TARGETS]], len(targets))
        for kind, targets in found.items()
        if targets
    ]


def _name_of(effect: Effect, history: History) -> str:
    """Commands are grouped by program and subcommand, such as `git push`."""
    if effect.kind != "run" or not effect.launch:
        return target_of(effect, history.workspace)
    command = effect.launch.command
    first = command.words[1] if len(command.words) > 1 else ""
    has_subcommand = command.name == command.program and is_informative(effect) and _SUBCOMMAND.fullmatch(first)
    return (f"{command.name} {first}" if has_subcommand else command.name).replace(UNKNOWN, "?")


def _excerpt(target: TouchedTarget, shown: Callable[[str], str]) -> TouchedTarget:
    return TouchedTarget(shown(target.name), target.status, target.steps[:_MAX_STEPS], len(target.steps))
