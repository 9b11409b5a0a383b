"""A span as any container holds it, and the step of an agent's work that it stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set
from typing import Any, Literal

from msgspec import Struct

from remit.core.files.record import Record
from remit.core.run import Document, Usage

HIDDEN = "__REDACTED__"

_INDEXED = re.compile(r"(\d{1,9})\.(.+)")


class SpanEvent(Struct):
    name: str
    attributes: dict[str, Any]


class Span(Struct, kw_only=True):
    trace: str
    id: str
    parent: str = ""
    name: str = ""
    start: float = 0
    end: float = 0
    attributes: dict[str, Any] = {}
    events: list[SpanEvent] = []
    error: str | None = None
    """The message of a span that failed, which may be empty."""
    has_dropped_attributes: bool = False
    is_log: bool = False
    """Whether this is only a log record, whose events belong to the span with its id."""
    place: Record
    """Its location in the file. The record's value is not kept."""

    def get(self, *names: str) -> Any:
        """The first of these attributes that is there, and was not hidden."""
        attributes = self.attributes
        for name in names:
            if name in attributes and (value := attributes[name]) is not None and value != HIDDEN:
                return value
        return None

    def text(self, *names: str) -> str:
        return value if isinstance(value := self.get(*names), str) else ""


class SpanStep(Struct):
    """What a span means. For a tool, `input` is the arguments and `output` the result; otherwise both are messages."""

    kind: Literal["model", "tool", "retrieval", "agent"]
    input: Any = None
    output: Any = None
    name: str = ""
    """Of the tool or the model."""
    call_id: str = ""
    has_failed: bool = False
    can_pause: bool = False
    """Whether a call that waits for approval gets a span without a result, and a second one after the decision."""
    tools: dict[str, str] = {}
    documents: list[Document] = []
    usage: Usage | None = None


def first_text_of(spans: Iterable[Span], *names: str) -> str:
    having = (span for span in spans if not span.attributes.keys().isdisjoint(names))
    return next(filter(None, (span.text(*names) for span in having)), "")


def other_fields(logged: dict[str, Any], read: Set[str]) -> dict[str, Any]:
    """What a container holds beside the fields that are read, as one attribute, so that a call in it is noticed."""
    if read >= logged.keys():
        return {}
    return {"container.metadata": {key: value for key, value in logged.items() if key not in read or key == "name"}}


def indexed(attributes: dict[str, Any], prefix: str) -> list[dict[str, Any]]:
    """Rebuilds a list that was flattened into names such as `PREFIX.0.role`."""
    items: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for name, value in attributes.items():
        if name.startswith(prefix) and value != HIDDEN and (match := _INDEXED.fullmatch(name, len(prefix) + 1)):
            items[int(match[1])][match[2]] = value
    return [items[index] for index in sorted(items)]


def under(attributes: dict[str, Any], prefix: str) -> dict[str, Any]:
    start = f"{prefix}."
    return {name[len(start) :]: value for name, value in attributes.items() if name.startswith(start)}
