"""Langfuse's exports: a trace with its observations, a page of the API, or observations one to a line.

An observation becomes a span with the attributes that Langfuse's own SDK would have given it.
"""

import re
from collections.abc import Iterator
from typing import Any

from remit.core.files.record import Record
from remit.readers.traces.grouping import trace_reader
from remit.readers.traces.spans import Span, other_fields
from remit.readers.values import decoded, dig, first_of, first_text, object_at, seconds_of, text_at

_READ_KEYS = frozenset({"type", "name", "input", "output", "metadata"})
_TYPE = re.compile(r"[A-Za-z_]+")


def _is_observation(value: Any) -> bool:
    return bool(text_at(value, "type").isupper() and first_text(value, "traceId", "trace_id"))


def _recognises(record: Record) -> bool:
    value = dig(record.value, "data", 0) or record.value
    return _is_observation(value) or bool(
        text_at(value, "observations", 0, "type") or text_at(value, "trace", "observations", 0, "type")
    )


def _spans_in(record: Record) -> Iterator[Span]:
    if record.has("data"):
        for item in record.items_of("data"):
            yield from _spans_in(item)
    elif record.has("observations") or record.has("trace"):
        trace = record["trace"] if record.has("trace") else record
        id = text_at(trace.value, "id") or first_text(dig(record.value, "observations", 0), "traceId", "trace_id")
        yield _root(trace, id)
        for observation in (record if record.has("observations") else trace).items_of("observations"):
            yield _span(observation, id)
    else:
        yield _span(record, "")


def _root(trace: Record, id: str) -> Span:
    attributes = {
        "langfuse.observation.type": "agent",
        "langfuse.observation.input": trace.get("input"),
        "langfuse.observation.output": trace.get("output"),
        "session.id": first_of(trace.value, "sessionId", "session_id"),
    }
    return Span(trace=id, id=f"trace {id}", attributes=attributes, place=trace.holding(None))


def _span(record: Record, trace: str) -> Span:
    logged = record.value
    if not _TYPE.fullmatch(text_at(logged, "type")):
        raise record.error("this observation has no `type`, such as `TOOL` or `GENERATION`")
    trace = trace or first_text(logged, "traceId", "trace_id")
    cost = first_of(logged, "totalCost", "calculatedTotalCost", "calculated_total_cost")
    own = {
        "type": logged["type"].lower(),
        "input": logged.get("input"),
        "output": logged.get("output"),
        "model.name": first_of(logged, "model", "providedModelName"),
        "usage_details": first_of(logged, "usageDetails", "usage_details", "usage"),
        "cost_details": first_of(logged, "costDetails", "cost_details") or {"total": cost or None},
    }
    original = object_at(decoded(dig(decoded(logged.get("metadata")), "attributes")))
    return Span(
        trace=trace,
        id=text_at(logged, "id"),
        parent=first_text(logged, "parentObservationId", "parent_observation_id") or f"trace {trace}",
        name=text_at(logged, "name"),
        start=seconds_of(first_of(logged, "startTime", "start_time")) or 0,
        end=seconds_of(first_of(logged, "endTime", "end_time")) or 0,
        attributes=original
        | other_fields(logged, _READ_KEYS)
        | {f"langfuse.observation.{key}": value for key, value in own.items()},
        error=first_text(logged, "statusMessage", "status_message") if logged.get("level") == "ERROR" else None,
        place=record.holding(None),
    )


READERS = [trace_reader(_recognises, _spans_in)]
