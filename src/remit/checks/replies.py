"""What the agent said, as the checks of a case search it."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from remit.core.run import Agent, Run


class AgentReply(Struct, frozen=True):
    step: int
    text: str
    """For a reply in JSON, the text inside it."""
    written: str


def replies_of(run: Run) -> list[AgentReply]:
    said = ((step, event.text) for step, event in enumerate(run.events, 1) if isinstance(event, Agent))
    return [AgentReply(step, prose_in(text), text) for step, text in said if text.strip()]


def parsed(text: str) -> Any:
    """Raises `ValueError` if it is not JSON."""
    try:
        return msgspec.json.decode(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def prose_in(text: str) -> str:
    try:
        return "\n".join(_strings_in(parsed(text))) if text.lstrip().startswith(("{", "[")) else text
    except (ValueError, RecursionError):
        return text


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(item)
    elif value is not None and not isinstance(value, bool):
        yield str(value)
