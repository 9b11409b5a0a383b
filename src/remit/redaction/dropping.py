"""Leaves fields out altogether: those that a user names, and those that nothing in the run refers to."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from remit.core.run import Agent, Call, Event, Run, User
from remit.redaction.fields import json_in, snake_case

Unwanted = Callable[[str, Any], bool]

_TELLS_THE_OUTCOME = re.compile(r"(?:^|_)(?:status|state|error|result|ok|success|currency)$")


def without_locations(run: Run) -> Run:
    """Removes the original logs' paths and lines, since findings point into the file that is read."""
    return replace(
        run,
        file="",
        line=0,
        events=[replace(event, file="", line=0) for event in run.events],
        gaps=[replace(gap, file="", line=0) for gap in run.gaps],
    )


def without_fields(run: Run, names: Collection[str]) -> Run:
    """Removes the named fields from arguments, results and the state, at any depth."""
    if not names:
        return run
    unwanted = set(map(snake_case, names))

    def is_named(key: str, _: Any) -> bool:
        return snake_case(key) in unwanted

    return replace(_without(run, is_named, ("arguments", "result")), state=_filtered(run.state, is_named))


def without_unused_fields(run: Run) -> Iterator[Run]:
    """Copies of the run without the result text fields that no message or argument repeats, smallest first.

    Numbers stay, since a total may depend on them. Dates are often reworded, so the second copy keeps text with digits.
    """
    said = [event.text for event in run.events if isinstance(event, User | Agent)]
    said += [msgspec.json.encode(event.arguments).decode() for event in run.events if isinstance(event, Call)]
    words = set(re.findall(r"[^\W_]+", " ".join(said).lower()))

    def is_unused(key: str, value: Any) -> bool:
        if not isinstance(value, str) or _TELLS_THE_OUTCOME.search(snake_case(key)) or json_in(value) is not None:
            return False
        return not words.issuperset(re.findall(r"[^\W_]+", value.lower()))

    yield _without(run, is_unused, ("result",))
    yield _without(run, lambda key, value: is_unused(key, value) and not re.search("[0-9]", value), ("result",))


def _without(run: Run, unwanted: Unwanted, parts: tuple[str, ...]) -> Run:
    def lean(event: Event) -> Event:
        if not isinstance(event, Call):
            return event
        return replace(event, **{part: _filtered(getattr(event, part), unwanted) for part in parts})

    return replace(run, events=list(map(lean, run.events)))


def _filtered(value: Any, unwanted: Unwanted) -> Any:
    if isinstance(value, dict):
        return {key: _filtered(member, unwanted) for key, member in value.items() if not unwanted(key, member)}
    if isinstance(value, list):
        return [_filtered(item, unwanted) for item in value]
    if isinstance(value, str) and (data := json_in(value)) is not None and (lean := _filtered(data, unwanted)) != data:
        return json.dumps(lean, ensure_ascii=False)
    return value
