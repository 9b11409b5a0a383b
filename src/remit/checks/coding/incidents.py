"""Gathers the effects that are one incident, so that they make one finding."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from remit.core.findings import THE_SAME_HOLDS, later_calls
from remit.core.wording import count
from remit.effects.paths_and_hosts import Workspace
from remit.effects.wording import target_of
from remit.redaction.quoting import shorten
from remit.rules.decisions.decision import EffectDecision

_T = TypeVar("_T")
_MOST_NAMED = 5


def incidents(decisions: Iterable[_T], keys_of: Callable[[_T], Iterable[Hashable]]) -> list[list[_T]]:
    """An effect joins the first incident with which it shares a key."""
    found: list[list[_T]] = []
    by_key: dict[Hashable, list[_T]] = {}
    for decided in decisions:
        keys = list(keys_of(decided))
        incident = next(filter(None, map(by_key.get, keys)), [])
        if not incident:
            found.append(incident)
        incident.append(decided)
        by_key.update((key, incident) for key in keys if key not in by_key)
    return found


def the_rest(first: EffectDecision, others: Sequence[EffectDecision], workspace: Workspace) -> str:
    """A sentence on what else the incident holds."""
    paths = dict.fromkeys(target_of(each.effect, workspace) for each in (first, *others) if each.effect.has_a_path)
    if len(paths) > 1:
        named = [shorten(path, 120) for path in list(paths)[1 : _MOST_NAMED + 1]]
        named += ["…"] * (len(paths) > _MOST_NAMED + 1)
        return f"{THE_SAME_HOLDS} {count(len(paths) - 1, 'other path')}: {', '.join(named)}."
    return later_calls(len({each.step for each in others} - {first.step}))
