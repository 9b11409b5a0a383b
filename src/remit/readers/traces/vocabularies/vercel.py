"""The Vercel AI SDK's own attributes."""

from remit.readers.metadata import read_tool_descriptions, read_usage
from remit.readers.traces.spans import Span, SpanStep
from remit.readers.values import decoded, list_at, object_at

PREFIXES = ("ai.",)


def describe(span: Span) -> SpanStep | None:
    if name := span.text("ai.toolCall.name"):
        arguments = span.get("ai.toolCall.args", "ai.toolCall.input")
        result = span.get("ai.toolCall.result", "ai.toolCall.output")
        return SpanStep("tool", arguments, result, name, span.text("ai.toolCall.id"))
    operation, text = span.text("ai.operationId"), span.get("ai.response.text", "ai.response.object")
    if operation.endswith((".doGenerate", ".doStream")):
        requested = decoded(span.get("ai.response.toolCalls"))
        calls = [{**object_at(call), "type": "tool-call"} for call in list_at(requested)]
        parts = [{"type": "text", "text": text}, *calls] if isinstance(text, str) else calls
        output = {"role": "assistant", "content": parts} if parts else None
        counts = {
            "input": span.get("ai.usage.inputTokens", "ai.usage.promptTokens"),
            "output": span.get("ai.usage.outputTokens", "ai.usage.completionTokens"),
        }
        return SpanStep(
            "model",
            span.get("ai.prompt.messages"),
            requested if requested and isinstance(requested, str) else output,  # As text, it has been cut off.
            span.text("ai.response.model", "ai.model.id"),
            tools=dict(read_tool_descriptions(span.get("ai.prompt.tools"))),
            usage=read_usage(counts),
        )
    return SpanStep("agent", span.get("ai.prompt"), text) if operation else None
