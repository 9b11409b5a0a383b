"""OpenLLMetry, the vocabulary of Traceloop: its entities, and the indexed prompts of its older releases."""

from typing import Any

from remit.readers.metadata import read_documents, read_tool_descriptions
from remit.readers.traces.spans import Span, SpanStep, indexed, under
from remit.readers.values import decoded, dig, first_of

PREFIXES = ("traceloop.", "gen_ai.prompt", "gen_ai.completion")


def describe(span: Span) -> SpanStep | None:
    kind = span.text("traceloop.span.kind")
    given, returned = span.get("traceloop.entity.input"), span.get("traceloop.entity.output")
    if kind == "tool":
        return SpanStep("tool", given, returned, span.text("traceloop.entity.name"))
    prompts, completions = (indexed(span.attributes, f"gen_ai.{name}") for name in ("prompt", "completion"))
    if prompts or completions:
        tools = dict(read_tool_descriptions(indexed(span.attributes, "llm.request.functions")))
        inputs = [_message(each, "user") for each in prompts]
        return SpanStep(
            "model", inputs or None, [_message(each, "assistant") for each in completions] or None, tools=tools
        )
    if hits := [under(event.attributes, event.name) for event in span.events if event.name == "db.query.result"]:
        return SpanStep("retrieval", documents=read_documents(hits))
    return SpanStep("agent", given, returned) if kind else None


def _message(fields: dict[str, Any], usual_role: str) -> dict[str, Any]:
    """As a Chat Completions message, unless its content is another vendor's blocks in a string."""
    calls = [
        {"id": call.get("id"), "function": under(call, "function") or call} for call in indexed(fields, "tool_calls")
    ]
    if function := under(fields, "function_call"):
        calls.append({"function": function})
    role, content = fields.get("role"), fields.get("content")
    if (
        role != "tool"
        and not calls
        and first_of(dig(blocks := decoded(content), 0), "type", "text", "toolUse", "toolResult")
    ):
        content = blocks
    return {
        "role": usual_role if role in (None, "unknown") else role,
        "content": content,
        "tool_calls": calls,
        "tool_call_id": fields.get("tool_call_id"),
    }
