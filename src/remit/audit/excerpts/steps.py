"""A run's steps with their secrets masked. They are whole, since a cut could hide a secret from the search for it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from remit.audit.excerpts.masking import Mask, encoded_arguments, secrets_in_repeated, texts_of
from remit.core.run import Approval, Call, Event, Retrieval, Run
from remit.core.wording import cut_with_count

if TYPE_CHECKING:
    from remit.audit.excerpts.touched import TouchedGroup
    from remit.effects.history import History

_NAME_WIDTH = 200


class TimelineStep(Struct, omit_defaults=True):
    number: int
    kind: str
    text: str = ""
    """What was said, the name of the tool, or the query."""
    parts: list[tuple[str, str]] = []
    """A call's arguments or a search's passages, by name."""
    more_parts: int = 0
    outcome: str = ""
    result: str = ""
    effects: list[list[str]] = []
    more_effects: int = 0
    subagent: str = ""

    @property
    def texts(self) -> list[str]:
        return [self.text, self.result, *(text for part in self.parts for text in part)]


class MaskedRun:
    def __init__(self, run: Run, history: "History | None") -> None:
        known = [secret for text in texts_of(run) for secret in secrets_in_repeated(text)]
        self._has_secrets = bool(known)
        self._mask = cache(Mask(known))
        self._history = history
        self.steps = [self._step(number, event) for number, event in enumerate(run.events, 1)]
        """Without their effects."""

    def effects_at(self, number: int) -> list[list[str]]:
        if not self._history:
            return []
        from remit.audit.excerpts.effects import effects_at  # It comes with the parser for the shell.

        return [list(map(self._name, effect.values())) for effect in effects_at(self._history, number)]

    def touched(self) -> list["TouchedGroup"]:
        if not self._history:
            return []
        from remit.audit.excerpts.touched import touched_by

        return touched_by(self._history, self._name)

    def _step(self, number: int, event: Event) -> TimelineStep:
        step = TimelineStep(number, type(event).__name__.lower())
        if isinstance(event, Call):
            step.text, step.subagent, step.outcome = self._name(event.tool), self._name(event.subagent), event.outcome
            step.parts, step.result = list(self._arguments(event)), self._searched(event.result_text)
        elif isinstance(event, Approval):
            step.outcome = "granted" if event.granted else "refused"
            step.text = self._name(f"by {event.by}, for call {event.call}")
        elif isinstance(event, Retrieval):
            step.text = self._searched(event.query)
            step.parts = [(self._name(each.id), self._searched(each.text)) for each in event.documents]
        else:
            step.text = self._searched(event.text)
        return step

    def _arguments(self, call: Call) -> Iterator[tuple[str, str]]:
        """It is the name that marks `password="..."` as a secret, so the two are masked together."""
        for name, value in encoded_arguments(call):
            shown = self._searched(f"{name}={value}").removeprefix(f"{name}=")
            with suppress(msgspec.DecodeError):
                shown = msgspec.json.decode(shown, type=str)
            yield self._name(name), self._mask(shown)

    def _name(self, text: str) -> str:
        return cut_with_count(self._mask(text), _NAME_WIDTH)

    def _searched(self, text: str) -> str:
        """For one of the run's `texts_of`, which need no second search if the first found nothing."""
        return self._mask(text) if self._has_secrets else text
