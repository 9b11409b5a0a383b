"""The attributes that Google's ADK adds to the GenAI conventions. It writes `{}` for content that is withheld."""

from typing import Any

from remit.readers.traces.spans import Span, SpanStep
from remit.readers.values import decoded, dig, first_of

PREFIXES = ("gcp.vertex.agent.",)


def describe(span: Span) -> SpanStep | None:
    arguments, response, request, reply = (
        span.get(f"gcp.vertex.agent.{name}")
        for name in ("tool_call_args", "tool_response", "llm_request", "llm_response")
    )
    is_tool = span.name.startswith("execute_tool ") and span.get("gcp.vertex.agent.event_id")
    if is_tool or arguments is not None or response is not None:
        result = _content(response)
        is_captured = result is not None or _content(arguments)
        return SpanStep("tool", arguments if is_captured else None, result, can_pause=True)
    if request is not None:
        asked = _content(request)
        instructions = first_of(dig(asked, "config"), "system_instruction", "systemInstruction")
        inputs = [{"role": "system", "content": instructions}, asked] if isinstance(instructions, str) else asked
        return SpanStep("model", inputs, _content(reply))
    return None


def _content(logged: Any) -> Any:
    return decoded(logged) or None
