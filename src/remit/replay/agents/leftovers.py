"""Tells work that may yet call a tool from an idle pool or a telemetry thread, by what it holds."""

import gc
import sys
import threading
from collections.abc import Iterable, Iterator
from traceback import walk_stack
from types import ModuleType


def holds(work: Iterable[object], target: object) -> bool:
    """Whether these threads and tasks refer to the target, other than through a module's globals."""
    waiting = [root for each in work for root in _roots_of(each)]
    namespaces = (getattr(module, "__dict__", None) for module in list(sys.modules.values()))
    seen: dict[int, object] = {id(each): each for each in namespaces}
    while waiting:
        if (value := waiting.pop()) is target:
            return True
        if id(value) not in seen and not issubclass(type(value), type | ModuleType):
            seen[id(value)] = value
            waiting += gc.get_referents(value)
    return False


def _roots_of(work: object) -> Iterator[object]:
    yield work
    if isinstance(work, threading.Thread) and (top := sys._current_frames().get(work.ident or 0)):
        for frame, _ in walk_stack(top):
            yield from list(frame.f_locals.values())
