"""A run's steps as a page shows them. They are packed, so that thousands can be kept or sent between processes."""

import zlib
from collections.abc import Iterable
from itertools import chain, islice
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from remit.audit.excerpts.citations import cited_steps, searched_steps
from remit.audit.excerpts.order import most_severe_first
from remit.audit.excerpts.steps import MaskedRun, TimelineStep
from remit.audit.excerpts.words import words_of
from remit.core.findings import Finding
from remit.core.run import Run
from remit.core.wording import cut_with_count
from remit.redaction.quoting import shorten

if TYPE_CHECKING:
    from remit.audit.excerpts.touched import TouchedGroup
    from remit.effects.history import History

MAX_FINDINGS = 250

_MAX_STEPS = 1000
_REQUEST_CHARS = 120
_WHOLE_CHARS_PER_RUN = 1_000_000


class _Limits(Struct, frozen=True):
    """How much of a step is kept: characters of each text, and how many arguments, passages and effects."""

    message: int
    other: int
    parts: int


_SHORT = _Limits(message=2000, other=600, parts=20)
_WHOLE = _Limits(message=100_000, other=100_000, parts=500)


class Timeline(Struct):
    length: int
    steps: list[TimelineStep]
    """For a long run, only the steps at its ends and those that its findings need."""
    touched: list["TouchedGroup"]
    requests: list[int]
    """The numbers of all of the user's steps, kept or not."""


def pack_timeline(run: Run, history: "History | None", findings: list[Finding]) -> tuple[bytes, bytes, str]:
    """A `Timeline` as JSON, compressed by zlib; the words of the whole run; and how its first request begins."""
    masked, length = MaskedRun(run, history), len(run.events)
    findings = most_severe_first(findings)[:MAX_FINDINGS]
    own = [finding.step for finding in findings if finding.step]
    cited = (step for finding in findings for step in (finding.step or 0, *cited_steps(finding)))
    searched = (step for finding in findings for step in islice(searched_steps(finding, run.events), _MAX_STEPS // 2))
    kept, room = {}, _WHOLE_CHARS_PER_RUN
    for number in _first(chain(cited, searched), length, _MAX_STEPS // 2):
        kept[number] = _shortened(masked, number, _WHOLE if room > 0 else _SHORT)
        room -= sum(map(len, kept[number].texts))

    touched = masked.touched()
    near = (number + offset for offset in (-1, 1, -2, 2) for number in own)
    firsts = (target.steps[0] for group in touched for target in group.targets[: _MAX_STEPS // 20])
    ends = chain.from_iterable((number, length + 1 - number) for number in range(1, length + 1))
    numbers = sorted(_first(chain(kept, (1, 2, length), near, firsts, ends), length, _MAX_STEPS))
    steps = [kept.get(number) or _shortened(masked, number, _SHORT) for number in numbers]
    requests = [step.number for step in masked.steps if step.kind == "user"]
    packed = zlib.compress(msgspec.json.encode(Timeline(length, steps, touched, requests)))
    request = masked.steps[requests[0] - 1].text if requests else ""
    return packed, words_of(text for step in masked.steps for text in step.texts), shorten(request, _REQUEST_CHARS)


def _first(numbers: Iterable[int], length: int, most: int) -> list[int]:
    """The first distinct ones that are steps of the run."""
    taken: dict[int, None] = {}
    for number in numbers:
        if len(taken) == min(most, length):
            break
        if 1 <= number <= length:
            taken[number] = None
    return list(taken)


def _shortened(masked: MaskedRun, number: int, limits: _Limits) -> TimelineStep:
    step, effects = masked.steps[number - 1], masked.effects_at(number)
    width = limits.other // 2 if step.kind == "retrieval" else limits.other
    return replace(
        step,
        text=cut_with_count(step.text, limits.message if step.kind in ("user", "agent") else limits.other),
        parts=[(name, cut_with_count(value, width)) for name, value in step.parts[: limits.parts]],
        more_parts=max(len(step.parts) - limits.parts, 0),
        result=cut_with_count(step.result, limits.other),
        effects=effects[: limits.parts],
        more_effects=max(len(effects) - limits.parts, 0),
    )
