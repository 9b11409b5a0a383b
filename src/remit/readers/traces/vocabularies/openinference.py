"""OpenInference, the vocabulary of Arize Phoenix."""

from typing import Any

from remit.readers.metadata import read_documents, read_tool_descriptions, read_usage
from remit.readers.traces.spans import Span, SpanStep, indexed, under

PREFIXES = ("openinference.",)


def describe(span: Span) -> SpanStep | None:
    given, returned = span.get("input.value"), span.get("output.value")
    match span.text("openinference.span.kind").upper():
        case "TOOL":
            name = span.text("tool.name")
            id = span.text("tool.id", "tool_call.id")
            return SpanStep("tool", given, returned, name, id, tools={name: span.text("tool.description")})
        case "LLM":
            counts = {
                "input": span.get("llm.token_count.prompt"),
                "output": span.get("llm.token_count.completion"),
                "cached": span.get("llm.token_count.prompt_details.cache_read"),
            }
            return SpanStep(
                "model",
                _messages(span, "llm.input_messages") or given,
                _messages(span, "llm.output_messages") or returned,
                span.text("llm.model_name"),
                tools=dict(
                    read_tool_descriptions(
                        [tool.get("tool.json_schema") for tool in indexed(span.attributes, "llm.tools")]
                    )
                ),
                usage=read_usage(counts, span.get("llm.cost.total")),
            )
        case "RETRIEVER":
            documents = [under(each, "document") for each in indexed(span.attributes, "retrieval.documents")]
            return SpanStep("retrieval", given, documents=read_documents(documents))
        case "AGENT" | "CHAIN":
            return SpanStep("agent", given, returned)
    return None


def _messages(span: Span, prefix: str) -> list[dict[str, Any]]:
    """As Chat Completions messages."""
    return [_message(under(each, "message")) for each in indexed(span.attributes, prefix)]


def _message(fields: dict[str, Any]) -> dict[str, Any]:
    calls = [
        {"id": call.get("tool_call.id"), "function": under(call, "tool_call.function")}
        for call in indexed(fields, "tool_calls")
    ]
    if name := fields.get("function_call_name"):
        calls.append({"function": {"name": name, "arguments": fields.get("function_call_arguments_json")}})
    parts = [under(part, "message_content") for part in indexed(fields, "contents")]
    role = fields.get("role", "assistant")
    return {
        "role": "tool" if fields.get("tool_call_id") else "assistant" if role == "model" else role,
        "content": fields.get("content") or [part for part in parts if "text" in part] or None,
        "name": fields.get("name"),
        "tool_calls": calls,
        "tool_call_id": fields.get("tool_call_id"),
    }
