"""The links that a run makes with `ln`. What it reads or writes through one reaches another path."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from copy import copy

from remit.effects.effect import Effect, Launch

_MOST_HOPS = 8


class Links:
    def __init__(self) -> None:
        self._targets: dict[str, str] = {}

    def follow(self, effects: Iterable[Effect], is_folder: Callable[[str], bool]) -> Iterator[Effect]:
        """A copy of each effect that goes through a link, with the path that it reaches."""
        for effect in effects:
            if not (self._targets or effect.copied_from):
                continue
            if not (effect.has_a_path and effect.is_known) or effect.is_listing:
                continue
            is_done = effect.status != "failed"
            if effect.launch and effect.launch.command.program == "ln" and effect.copied_from:
                if is_done:
                    self._add(effect, effect.launch, is_folder(effect.target))
            elif effect.target in self._targets and (effect.kind == "delete" or effect.moved_from):
                if is_done:
                    del self._targets[effect.target]
            elif self._targets and (real := self._resolve(effect.target)) != effect.target:
                through = copy(effect)
                through.target, through.is_new = real, False
                yield through

    def _add(self, effect: Effect, launch: Launch, is_into_a_folder: bool) -> None:
        link, target, command = effect.target, effect.copied_from, launch.command
        if is_into_a_folder and link not in self._targets:
            link = posixpath.join(link, posixpath.basename(target))
        is_symbolic = "-s" in command.options or "--symbolic" in command.options
        written = command.operands[0] if command.operands else "/"
        if is_symbolic and not written.startswith(("/", "~", "$")) and "-r" not in command.options:
            # The system reads it from the link's folder, not from the working one.
            source = posixpath.join(posixpath.dirname(written.rstrip("/")), posixpath.basename(target))
            target = posixpath.normpath(posixpath.join(posixpath.dirname(link), source))
        if "*" not in link:
            self._targets[link] = target

    def _resolve(self, path: str) -> str:
        for _ in range(_MOST_HOPS):
            link = path
            while link and link not in self._targets:
                link = link.rpartition("/")[0]
            if not link:
                break
            path = self._targets[link] + path[len(link) :]
        return path
