"""A run's steps as a page shows them. They are packed, so that thousands can be kept or sent between processes."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from remit.audit.excerpts.masking import Mask, encoded_arguments, secrets_in, texts_of
from remit.audit.excerpts.order import most_severe_first
from remit.core.findings import Finding
from remit.core.run import Agent, Approval, Call, Event, Retrieval, Run
from remit.core.wording import cut

if TYPE_CHECKING:
    from remit.effects.history import History

_MAX_STEPS = 200
_MAX_PARTS = 20
_WIDTHS = {"system": 600, "user": 2000, "agent": 2000, "name": 200, "argument": 600, "result": 600, "passage": 300}
_CITED_WIDTH = 10_000
_SEARCHED = 20_000


class TimelineStep(Struct, omit_defaults=True):
    number: int
    kind: str
    text: str = ""
    """What was said, the name of the tool, or the query."""
    parts: list[tuple[str, str]] = []
    """A call's arguments or a search's passages, by name."""
    outcome: str = ""
    result: str = ""
    effects: list[list[str]] = []
    subagent: str = ""


class Timeline(Struct):
    length: int
    steps: list[TimelineStep]
    """For a long run, only the steps at its ends and around its findings."""


def pack_timeline(run: Run, history: "History | None", findings: list[Finding]) -> bytes:
    """A `Timeline` as JSON, compressed by zlib."""
    excerpt = _Excerpt(run)
    cited = dict.fromkeys(finding.step for finding in most_severe_first(findings) if finding.step)
    steps = []
    for number in _numbers(len(run.events), list(cited)):
        step = _step(number, run.events[number - 1], excerpt, number in cited)
        if history:
            from remit.audit.excerpts.effects import effects_at  # It comes with the parser for the shell.

            effects = effects_at(history, number)[:_MAX_PARTS]
            step.effects = [[excerpt(part, _WIDTHS["name"]) for part in effect.values()] for effect in effects]
        steps.append(step)
    return zlib.compress(msgspec.json.encode(Timeline(len(run.events), steps)))


class _Excerpt:
    def __init__(self, run: Run) -> None:
        known = [secret for text in texts_of(run) for secret in _secrets_in(cut(text, _SEARCHED))]
        self._has_secrets = bool(known)
        self._mask = Mask(known)

    def __call__(self, text: str, width: int) -> str:
        return cut(self._mask(cut(text, _SEARCHED)), width)

    def of_searched(self, text: str, width: int) -> str:
        """For one of the run's `texts_of`, which need no second search if the first found nothing."""
        return self(text, width) if self._has_secrets else cut(text, width)


# Most runs of a set begin with the same long prompt.
_secrets_in = lru_cache(maxsize=256)(secrets_in)


def _numbers(length: int, cited: list[int]) -> list[int]:
    if length <= _MAX_STEPS:
        return list(range(1, length + 1))
    near = (number + offset for offset in (0, -1, 1, -2, 2) for number in cited[: _MAX_STEPS // 4])
    ends = chain.from_iterable((number, length + 1 - number) for number in range(1, _MAX_STEPS))
    wanted = dict.fromkeys(number for number in chain((1, 2, length), near, ends) if 1 <= number <= length)
    return sorted(islice(wanted, _MAX_STEPS))


def _step(number: int, event: Event, excerpt: _Excerpt, is_cited: bool) -> TimelineStep:
    step, name = TimelineStep(number, type(event).__name__.lower()), _WIDTHS["name"]
    if isinstance(event, Call):
        step.text, step.subagent, step.outcome = excerpt(event.tool, name), excerpt(event.subagent, name), event.outcome
        step.parts = list(islice(_arguments(event, excerpt, _WIDTHS["argument"] * (4 if is_cited else 1)), _MAX_PARTS))
        step.result = excerpt.of_searched(event.result_text, _WIDTHS["result"])
    elif isinstance(event, Approval):
        step.outcome = "granted" if event.granted else "refused"
        step.text = excerpt(f"by {event.by}, for call {event.call}", name)
    elif isinstance(event, Retrieval):
        step.text = excerpt(event.query, name)
        documents = event.documents[:_MAX_PARTS]
        step.parts = [
            (excerpt(each.id, name), excerpt.of_searched(each.text, _WIDTHS["passage"])) for each in documents
        ]
    else:
        width = _CITED_WIDTH if is_cited and isinstance(event, Agent) else _WIDTHS[step.kind]
        step.text = excerpt.of_searched(event.text, width)
    return step


def _arguments(call: Call, excerpt: _Excerpt, width: int) -> Iterator[tuple[str, str]]:
    """It is the name that marks `password="..."` as a secret, so the two are masked together."""
    for name, value in encoded_arguments(call):
        shown = excerpt.of_searched(f"{name}={value}", _SEARCHED).removeprefix(f"{name}=")
        with suppress(msgspec.DecodeError):
            shown = msgspec.json.decode(shown, type=str)
        yield excerpt(name, _WIDTHS["name"]), excerpt(shown, width)
