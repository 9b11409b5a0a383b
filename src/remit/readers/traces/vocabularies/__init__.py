"""The vocabularies of span attributes. One span can use several, and each adds what the earlier ones lack.

Each has `describe`, and the `PREFIXES` of which a span without events must have one to be worth describing.
"""

from functools import lru_cache
from types import ModuleType

from remit.readers.traces.spans import Span, SpanStep
from remit.readers.traces.vocabularies import adk, genai, langfuse, openinference, openllmetry, vercel

_VOCABULARIES = (vercel, openinference, genai, adk, openllmetry, langfuse)
KINDS = ("gen_ai.operation.name", "openinference.span.kind", "llm.request.type", "langfuse.observation.type")
_ABSENT: tuple[object, ...] = (None, "", False, [])


def describe(span: Span) -> SpanStep | None:
    """The step that a span represents, or `None` if it is not agent work."""
    if span.text(*KINDS).lower().startswith(("embed", "rerank")):
        return None  # These name a model and have a prompt, but nobody is speaking.
    spoken = _VOCABULARIES if span.events else _vocabularies_of("\n".join(span.attributes))
    steps: list[SpanStep] = [step for vocabulary in spoken if (step := vocabulary.describe(span))]
    if len(steps) < 2:
        return steps[0] if steps else None
    # Any span can be called a chain or a task, so the other kinds come first.
    first, *others = sorted(steps, key=lambda step: step.kind == "agent")
    for other in others:
        if other.kind == first.kind or other.kind == "agent":
            first.tools = other.tools | first.tools
            for field in SpanStep.__struct_fields__:
                if getattr(first, field) in _ABSENT and getattr(other, field) is not None:
                    setattr(first, field, getattr(other, field))
    return first


@lru_cache(64)
def _vocabularies_of(names: str) -> list[ModuleType]:
    """`names` has a line for each attribute. The spans of one program have few different sets of them."""
    return [each for each in _VOCABULARIES if any(f"\n{prefix}" in f"\n{names}" for prefix in each.PREFIXES)]
