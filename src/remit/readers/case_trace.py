"""The case trace: what was retrieved, which tools were called and the draft reply, for a case that it names."""

from msgspec import Struct

from remit.core.errors import closest
from remit.core.files.record import Record
from remit.core.run import Agent, Call, Document, Event, Retrieval, Run, Usage
from remit.readers.ignored import add_gaps_beside
from remit.readers.native import run_id
from remit.readers.reader import DocumentReader, Reading

_PARTS = ("retrieved_ids", "tool_calls", "draft")


class _Trace(Struct):
    case: str | int
    tool_calls: list[str]
    draft: str | None = None
    retrieved_ids: list[str | int] | None = None
    trial: int | None = None
    model: str | None = None
    index: str | None = None
    k: int | None = None
    latency_ms: float | None = None
    cost_usd: float | None = None


def recognises(record: Record) -> bool:
    return record.has("case") and any(map(record.has, _PARTS)) and not record.has("messages")


def read(record: Record, reading: Reading) -> list[Run]:
    trace = _with_every_part(record).parse(_Trace, "case trace")

    def line_of(key: str) -> int:
        return record[key].line if record.has(key) else record.line

    documents = [Document(str(id)) for id in trace.retrieved_ids or ()]
    events: list[Event] = [Retrieval(documents, index=trace.index, k=trace.k, line=line_of("retrieved_ids"))]
    events += [
        Call(tool=tool, arguments=None, outcome="ok", line=logged.line)
        for tool, logged in zip(trace.tool_calls, record.items_of("tool_calls"), strict=True)
    ]
    if trace.draft is not None:
        events.append(Agent(trace.draft, line=line_of("draft")))
    case = str(trace.case)
    run = Run(
        id=run_id(record) or (case if trace.trial is None else f"{case}#{trace.trial}"),
        case=case,
        trial=trace.trial,
        model=trace.model,
        latency_ms=trace.latency_ms,
        usage=None if trace.cost_usd is None else Usage(cost_usd=trace.cost_usd),
        names_only=True,
        events=events,
    )
    add_gaps_beside(run, record, set(_Trace.__struct_fields__))
    return [run]


def _with_every_part(record: Record) -> Record:
    """A trace may leave out `tool_calls` when there were none, but calls under another key must not be lost."""
    keys = record.value if isinstance(record.value, dict) else {}
    for key in keys.keys() - set(_Trace.__struct_fields__):
        meant = "tool_calls" if key in ("calls", "tools", "actions") else closest(key, _PARTS, cutoff=0.7)
        if meant and meant not in keys:
            raise record[key].error(f"unknown key `{key}` in this case trace", f"did you mean `{meant}`?")
    calls = keys.get("tool_calls") or []
    return record.with_value({**keys, "tool_calls": list(map(_name_of, calls)) if isinstance(calls, list) else calls})


def _name_of(call: object) -> object:
    """A call may be written as an object, of which only the name is read."""
    return call.get("name", call.get("tool", call)) if isinstance(call, dict) else call


READERS = [DocumentReader(recognises, read)]
