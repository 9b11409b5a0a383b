"""OpenTelemetry's GenAI conventions: the message attributes, and the events that came before them."""

from typing import Any

from remit.core.run import Usage
from remit.readers.messages.bedrock import result_in
from remit.readers.messages.genai import call_id
from remit.readers.metadata import read_documents, read_tool_descriptions, read_usage
from remit.readers.traces.spans import Span, SpanEvent, SpanStep, under
from remit.readers.values import decoded, dig, first_of, list_at, object_at, text_at

PREFIXES = ("gen_ai.", "pydantic_ai.")
AGENTS_SDK = "openai.agents"

_MODEL_OPERATIONS = ("chat", "generate_content", "text_completion", "call_llm")
_AGENT_OPERATIONS = ("invoke_agent", "invoke_workflow")
_ROLES = {f"gen_ai.{role}.message": role for role in ("system", "user", "assistant", "tool")}
_CHOICE = "gen_ai.choice"


def describe(span: Span) -> SpanStep | None:
    operation = span.text("gen_ai.operation.name")
    if operation == "execute_tool" or (not operation and span.get("gen_ai.tool.name")):
        return _tool(span)
    if operation == "retrieval":
        documents = read_documents(span.get("gen_ai.retrieval.documents"))
        return SpanStep("retrieval", span.get("gen_ai.retrieval.query.text"), documents=documents)
    if operation in _AGENT_OPERATIONS or span.get("pydantic_ai.all_messages"):
        inputs, outputs = _messages(span)
        return SpanStep("agent", inputs, outputs or span.get("final_result"))
    model = span.text("gen_ai.response.model", "gen_ai.request.model")
    if operation in _MODEL_OPERATIONS or (model and not operation):
        tools = dict(read_tool_descriptions(offered)) if (offered := span.get("gen_ai.tool.definitions")) else {}
        return SpanStep("model", *_messages(span), name=model, tools=tools, usage=_usage(span))
    return None


def _usage(span: Span) -> Usage | None:
    if counts := under(span.attributes, "gen_ai.usage"):
        counts["cached"] = first_of(counts, "cache_read.input_tokens", "cache_read_input_tokens")
        counts = {key: count for key, count in counts.items() if not key.startswith("cache_")}
    return read_usage(counts, span.get("gen_ai.usage.cost", "operation.cost"))


def _tool(span: Span) -> SpanStep:
    """After the conventions' own names come those of Pydantic AI and any-agent, and then the events of Strands."""
    name = span.text("gen_ai.tool.name")
    arguments = span.get("gen_ai.tool.call.arguments", "tool_arguments", "gen_ai.tool.args")
    result = span.get("gen_ai.tool.call.result", "tool_response", "gen_ai.output")
    if arguments is None or result is None:
        events = {event.name: event.attributes for event in span.events}
        inputs, outputs = (dig(decoded(each), 0, "parts", 0) for each in _messages(span))
        if arguments is None:
            arguments = dig(events, "gen_ai.tool.message", "content") or dig(inputs, "arguments")
        if result is None:
            result = result_in(decoded(dig(events, _CHOICE, "message") or dig(outputs, "response")))
    return SpanStep(
        "tool",
        arguments,
        result,
        name,
        call_id(span.get("gen_ai.tool.call.id")),
        has_failed=span.get("gen_ai.tool.status") == "error" or bool(span.get("error.type")),
        can_pause=span.get("gen_ai.provider.name") == AGENTS_SDK,
        tools={name: span.text("gen_ai.tool.description")},
    )


def _messages(span: Span) -> tuple[Any, Any]:
    attributes, events = span.attributes, span.events
    if "events" in attributes:  # Pydantic AI once kept them here.
        listed = list_at(decoded(attributes["events"]))
        events = events + [SpanEvent(text_at(each, "event.name"), object_at(each)) for each in listed]
    for event in events:
        if event.name == "gen_ai.client.inference.operation.details":
            attributes = attributes | event.attributes
    inputs, outputs = attributes.get("gen_ai.input.messages"), attributes.get("gen_ai.output.messages")
    if events:
        inputs = inputs or [_event_message(_ROLES[e.name], e.attributes) for e in events if e.name in _ROLES]
        outputs = outputs or [_event_message("assistant", e.attributes) for e in events if e.name == _CHOICE]
    if inputs and (instructions := decoded(attributes.get("gen_ai.system_instructions"))):
        system = {"role": "system", "parts" if isinstance(instructions, list) else "content": instructions}
        inputs = [system, inputs]
    return inputs or None, outputs or _any_agent_output(attributes.get("gen_ai.output"))


def _event_message(role: str, body: dict[str, Any]) -> Any:
    """The message is the body itself, or its `message`. Strands puts Bedrock's blocks there, as text."""
    message = decoded(body.get("message"))
    fields = {**body, **message} if isinstance(message, dict) else body
    content = fields.get("content", None if isinstance(message, dict) else body.get("message"))
    if isinstance(inner := decoded(content), dict) and "parts" in inner:
        return inner
    is_blocks = first_of(dig(inner, 0), "text", "toolUse", "toolResult", "reasoningContent") is not None
    return {
        "role": role,
        "content": inner if is_blocks else content,
        "tool_calls": decoded(fields.get("tool_calls")),
        "tool_call_id": fields.get("id") if role == "tool" and not is_blocks else None,
    }


def _any_agent_output(output: Any) -> Any:
    if output is None:
        return None
    requests = [each for each in list_at(decoded(output)) if dig(each, "tool.name")]
    calls = [{"function": {"name": each["tool.name"], "arguments": each.get("tool.args")}} for each in requests]
    return {"role": "assistant", "tool_calls": calls} if calls else output
