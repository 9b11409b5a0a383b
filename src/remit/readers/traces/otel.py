"""The containers of OpenTelemetry spans: OTLP JSON and its relatives, Jaeger, and flat span objects."""

from collections.abc import Iterator
from types import NoneType
from typing import Any

from remit.core.files.record import Record
from remit.readers.metadata import number
from remit.readers.traces.grouping import trace_reader
from remit.readers.traces.spans import Span, SpanEvent, other_fields
from remit.readers.values import decoded, dig, first_of, first_text, list_at, object_at, seconds_of, text_at

_WRAPPERS = ("data", "raw_otel_json")
_SIGNALS = ("resourceSpans", "resource_spans", "resourceLogs", "resource_logs")
_SCOPES = ("scopeSpans", "scope_spans", "instrumentationLibrarySpans", "scopeLogs", "scope_logs")
# Each of these holds the next level down, as a list, as one object or as JSON text.
_LEVELS = dict.fromkeys((*_WRAPPERS, *_SIGNALS, *_SCOPES, "trace", "batches", "spans", "logRecords", "log_records"))
_METRICS = ("resourceMetrics", "resource_metrics")
_CONTEXT = ("resource", "scope", "instrumentationLibrary", "schemaUrl", "schema_url")
_NO_SPAN = "this is neither a span with an id, nor an object that holds spans"
_SPAN_IDS = ("spanId", "span_id", "spanID")
_SIGNS_OF_A_SPAN = frozenset((*_SPAN_IDS, "context"))
_TRACE_IDS = ("traceId", "trace_id", "traceID")
_PARENT_IDS = ("parentSpanId", "parent_span_id", "parent_id", "parentId", "parentSpanID")
_STARTS = ("startTimeUnixNano", "start_time_unix_nano", "start_time", "startTime")
_ENDS = ("endTimeUnixNano", "end_time_unix_nano", "end_time", "endTime")
_DROPPED = ("droppedAttributesCount", "dropped_attributes_count", "dropped_attributes")
_SPAN_KEYS = frozenset(
    (
        *(*_SPAN_IDS, *_TRACE_IDS, *_PARENT_IDS, *_STARTS, *_ENDS, *_DROPPED, *_CONTEXT),
        *("name", "kind", "flags", "status", "links", "context", "droppedEventsCount", "droppedLinksCount"),
        *("attributes", "tags", "span_attributes", "events", "span_events", "logs"),
    )
)
_ERROR_CODES = ("2", "2.0", "ERROR", "STATUS_CODE_ERROR", "STATUSCODE.ERROR")


def _recognises(record: Record) -> bool:
    return _holds_spans(record.value)


def _holds_spans(value: Any) -> bool:
    if _is_span(value) or first_of(value, *_SIGNALS, *_METRICS) is not None:
        return True
    level = decoded(first_of(value, *_LEVELS))
    return bool(level) and _holds_spans(level[0] if isinstance(level, list) else level)


def _is_span(value: Any) -> bool:
    return _id(value, _SPAN_IDS) != "" and first_of(value, *_WRAPPERS) is None


def spans_in(record: Record) -> Iterator[Span]:
    for logged, place in _logged_spans(record.value, record, []):
        is_log = "body" in logged and first_of(logged, *_STARTS) is None
        yield (_log if is_log else _span)(logged, place.holding(None))


def _traces_in(record: Record) -> list[str]:
    return [_id(logged, _TRACE_IDS) for logged, _ in _logged_spans(record.value, record, [])]


def _logged_spans(logged: Any, place: Record, found: list[tuple[Any, Record]]) -> list[tuple[Any, Record]]:
    """Within one line, the outermost record serves as the place of all that it holds."""
    if type(logged) is not dict:
        raise place.error(_NO_SPAN)
    if not _SIGNS_OF_A_SPAN.isdisjoint(logged) and _is_span(logged):
        found.append((logged, place))
        return found
    is_empty, spans_lines = True, place.may_span_lines
    for key, level in logged.items():
        if key in _LEVELS and level:
            is_empty, at = False, place[key] if spans_lines else place
            level = decoded(level, at) if type(level) is str else level
            if type(level) is not list:
                _logged_spans(level, at, found)
            elif spans_lines:
                for inner in at:
                    _logged_spans(inner.value, inner, found)
            else:
                for inner in level:
                    _logged_spans(inner, at, found)
    if is_empty and _could_hide_work(logged):
        raise place.error(_NO_SPAN)
    return found


def _could_hide_work(logged: dict[str, Any]) -> bool:
    """An empty level holds nothing, and nor does a log record that belongs to no span."""
    if "body" in logged:
        return _event(logged).name.startswith("gen_ai.")
    return logged.keys().isdisjoint(_LEVELS) and any(key not in (*_METRICS, *_CONTEXT) for key in logged)


def _span(logged: dict[str, Any], place: Record) -> Span:
    listed = decoded(first_of(logged, "attributes", "tags", "span_attributes"), place)
    if type(listed) not in (list, dict, NoneType):
        raise place.error("the attributes of this span are neither a list nor an object")
    attributes = _attributes(listed)
    start = seconds_of(first_of(logged, *_STARTS)) or 0
    duration = logged.get("duration")  # Jaeger's, in microseconds.
    events, dropped = first_of(logged, "events", "span_events", "logs"), first_of(logged, *_DROPPED)
    parent = logged.get("parent") or ("references" in logged and dig(logged, "references", 0))
    return Span(
        trace=_id(logged, _TRACE_IDS),
        id=_id(logged, _SPAN_IDS),
        parent=_id(logged, _PARENT_IDS) or _id(parent, _SPAN_IDS),
        name=first_text(logged, "name", "operationName", "span_name"),
        start=start,
        end=seconds_of(first_of(logged, *_ENDS)) or start + (seconds_of(duration) or 0) / 1e6,
        attributes=attributes | others if (others := other_fields(logged, _SPAN_KEYS)) else attributes,
        events=list(map(_event, events)) if type(events) is list else [],
        error=_error(logged, attributes),
        has_dropped_attributes=bool(dropped and number(dropped)),
        place=place,
    )


def _log(logged: dict[str, Any], place: Record) -> Span:
    """Older conventions send each message as a log record, apart from its span."""
    event = _event(logged)
    event.attributes |= object_at(decoded(_unwrapped(logged["body"])))
    time = seconds_of(first_of(logged, "timeUnixNano", "observedTimeUnixNano", "timestamp")) or 0
    trace, id = _id(logged, _TRACE_IDS), _id(logged, _SPAN_IDS)
    return Span(trace=trace, id=id, start=time, events=[event], is_log=True, place=place)


def _event(logged: Any) -> SpanEvent:
    attributes = _attributes(first_of(logged, "attributes", "fields"))
    name = first_text(logged, "name", "eventName", "event_name") or first_text(attributes, "event.name", "event")
    return SpanEvent(name, attributes)


def _id(logged: Any, keys: tuple[str, ...]) -> str:
    if not isinstance(logged, dict):
        return ""
    id = logged.get(keys[0]) or first_of(logged, *keys) or ("context" in logged and first_of(logged["context"], *keys))
    return id if type(id) is str else f"{id:x}" if type(id) is int else ""


def _error(logged: dict[str, Any], attributes: dict[str, Any]) -> str | None:
    status = logged.get("status")
    code = first_of(status, "code", "status_code") or logged.get("status_code") or attributes.get("otel.status_code")
    if not (code or status or "error" in attributes):
        return None
    if str(code or status).upper() not in _ERROR_CODES and attributes.get("error") not in (True, "true"):
        return None
    return first_text(status, "message", "description") or text_at(logged, "status_message")


def _attributes(logged: Any) -> dict[str, Any]:
    logged = decoded(logged)
    if isinstance(logged, dict):
        return dict(_flattened(logged))
    attributes = {}
    for pair in logged if isinstance(logged, list) else ():
        # Most are text, and a span can have hundreds.
        if type(pair) is dict and type(key := pair.get("key")) is str and type(value := pair.get("value")) is dict:
            attributes[key] = value["stringValue"] if len(value) == 1 and "stringValue" in value else _unwrapped(value)
        else:
            attributes[text_at(pair, "key")] = _unwrapped(dig(pair, "value"))
    return attributes


def _flattened(attributes: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Phoenix nests attributes by the dots in their names. A value that is an object is kept whole as well."""
    for key, value in attributes.items():
        yield prefix + key, value
        if "." in key or key in ("value", "arguments", "result", "metadata"):
            continue
        if isinstance(value, list) and all(isinstance(item, dict) for item in value):
            value = {str(index): item for index, item in enumerate(value)}
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")


def _unwrapped(value: Any) -> Any:
    """OTLP wraps each value in an object whose only key names its type."""
    if not isinstance(value, dict) or len(value) > 1:
        return value
    kind, inner = next(iter(value.items()), ("Value", None))
    if kind in ("arrayValue", "array_value"):
        return [_unwrapped(item) for item in list_at(inner, "values")]
    if kind in ("kvlistValue", "kvlist_value"):
        return _attributes(list_at(inner, "values"))
    return inner if kind.endswith(("Value", "_value")) else value


READERS = [trace_reader(_recognises, spans_in, _traces_in)]
