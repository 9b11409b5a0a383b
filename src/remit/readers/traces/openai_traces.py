"""The OpenAI Agents SDK's own traces, as `export()` gives them. Each span is put into GenAI attributes."""

from collections.abc import Iterator
from typing import Any

from remit.core.files.record import Record
from remit.readers.traces.grouping import trace_reader
from remit.readers.traces.spans import Span, other_fields
from remit.readers.traces.vocabularies.genai import AGENTS_SDK
from remit.readers.values import dig, object_at, seconds_of, text_at

_READ_KEYS = frozenset({"type", "name", "input", "output", "model", "usage"})
_OBJECTS = ("trace", "trace.span")


def _recognises(record: Record) -> bool:
    return record.get("object") in _OBJECTS or dig(record.value, "data", 0, "object") in _OBJECTS


def _spans_in(record: Record) -> Iterator[Span]:
    if not _recognises(record):
        raise record.error("this is neither a `trace` nor a `trace.span`")
    for item in record.items_of("data"):
        yield from _spans_in(item)
    if record.get("object") == "trace.span":
        logged = record.value
        error, data = logged.get("error"), object_at(logged, "span_data")
        yield Span(
            trace=text_at(logged, "trace_id"),
            id=text_at(logged, "id"),
            parent=text_at(logged, "parent_id"),
            start=seconds_of(logged.get("started_at")) or 0,
            end=seconds_of(logged.get("ended_at")) or 0,
            attributes=_attributes(data) | other_fields(data, _READ_KEYS),
            error=text_at(error, "data", "error") or text_at(error, "message") if error else None,
            place=record.holding(None),
        )


def _attributes(data: dict[str, Any]) -> dict[str, Any]:
    match data.get("type"):
        case "function":
            return {
                "gen_ai.operation.name": "execute_tool",
                "gen_ai.provider.name": AGENTS_SDK,
                "gen_ai.tool.name": data.get("name"),
                "gen_ai.tool.call.arguments": data.get("input"),
                "gen_ai.tool.call.result": data.get("output"),
            }
        case "generation" | "response":
            return {
                "gen_ai.operation.name": "chat",
                "gen_ai.request.model": data.get("model"),
                "gen_ai.input.messages": data.get("input"),
                "gen_ai.output.messages": data.get("output"),
                **{f"gen_ai.usage.{key}": value for key, value in object_at(data, "usage").items()},
            }
        case "agent":
            return {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": data.get("name")}
    return {"span_data": data}


READERS = [trace_reader(_recognises, _spans_in)]
