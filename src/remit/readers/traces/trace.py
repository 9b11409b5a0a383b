"""One trace as the steps of an agent's work, in order, without the spans that repeat another."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from remit.readers.messages.google_adk import CONFIRMATION
from remit.readers.traces.payloads import unwrap_tool_payloads
from remit.readers.traces.spans import Span, SpanEvent, SpanStep, first_text_of
from remit.readers.traces.vocabularies import describe
from remit.readers.values import as_text, decoded, dig, list_at, object_at

DECISION_EVENT = "pydantic_ai.approval.decision"

_MOST_RUNNING_TOOLS = 16
_SESSION_IDS = ("gen_ai.conversation.id", "session.id", "traceloop.association.properties.thread_id")
_NO_TOOLS = ("(merged tools)", "(merged)", CONFIRMATION)
_DECORATION = re.compile(r"^(?:execute_tool |running tool: |tools/call |tool\.)|(?:\.tool|\._use)$")
_REQUESTS_A_CALL = re.compile(r'"tool_calls":\[\{|"(?:tool[-_]call|tool_use|function_?[cC]all|toolUse)"')


class TraceNode(Struct, eq=False):
    """A step, with links to the steps that enclose it."""

    span: Span
    step: SpanStep
    tool: "TraceNode | None" = None
    """The nearest tool whose span contains this one. A model that runs inside a tool is a subagent's."""
    model: "TraceNode | None" = None
    """The nearest enclosing model span, with no tool in between. Such a pair records one request twice."""

    @property
    def decisions(self) -> list[Any]:
        """A reviewer's decisions, if this is a LangGraph graph that they resume."""
        if self.step.kind != "agent" or "resume" not in as_text(self.step.input):
            return []
        given = decoded(self.step.input)
        resume = dig(given, "resume") or dig(given, "inputs", "resume")
        by_interrupt = resume.values() if isinstance(resume, dict) else ()
        return [decision for answer in (resume, *by_interrupt) for decision in list_at(answer, "decisions")]

    @property
    def has_decisions(self) -> bool:
        events = self.span.events
        return bool(self.decisions or (events and any(event.name == DECISION_EVENT for event in events)))


class Trace:
    def __init__(self, spans: list[Span]) -> None:
        self.spans = _joined(spans)
        self.session = first_text_of(self.spans, *_SESSION_IDS)
        nodes = _linked(self.spans)
        self.steps = {id(node.span): node.step for node in nodes}
        """By the identity of their span."""
        _treat_hosted_agent_as_model(nodes)
        models = [node for node in nodes if node.step.kind == "model"]
        self.usages = [node.step.usage for node in _innermost([node for node in models if node.step.usage])]
        self.models = models
        speaking = _innermost([node for node in models if node.step.output is not None])
        covered = set(speaking) | _wrappers(speaking)
        silent = _innermost([node for node in models if node not in covered and node.model not in covered])
        repeats = set(models).difference(speaking, silent)
        self.nodes = [node for node in nodes if node not in repeats and not _is_redundant_tool_span(node)]

    @property
    def may_be_paused(self) -> bool:
        """Whether the model's last output requested a call, or was not captured."""
        outputs = [node.step.output for node in self.nodes if node.step.kind == "model" and not node.tool]
        return bool(outputs) and (outputs[-1] is None or _holds_a_call(outputs[-1]))

    @property
    def resumes(self) -> bool:
        """Whether it begins by deciding or running calls, before any model has requested one."""
        for node in self.nodes:
            if node.step.kind == "tool" or node.has_decisions:
                return True
            if node.step.kind == "model":
                break
        return False


def _joined(spans: list[Span]) -> list[Span]:
    """Each span once, with its log records, by time. An exporter that retries writes a span again."""
    logs: defaultdict[str, list[SpanEvent]] = defaultdict(list)
    by_id: dict[object, Span] = {}
    for span in spans:
        if span.is_log:
            logs[span.id] += span.events
        else:
            key = (span.trace, span.id, span.name, span.start) if span.id else id(span)
            by_id[id(span) if key in by_id and _contradicts(span, by_id[key]) else key] = span
    for span in by_id.values():
        span.events += logs.pop(span.id, [])
    # Log records can come without their span, and then stand for it.
    firsts = {span.id: span for span in reversed(spans) if span.id in logs}
    for span in firsts.values():
        span.events, span.attributes, span.is_log = logs[span.id], {"gen_ai.operation.name": "chat"}, False
    return sorted([*by_id.values(), *firsts.values()], key=lambda span: (span.start, span.end))


def _contradicts(later: Span, earlier: Span) -> bool:
    """Whether it records a different call. Writing a span again must not be a way to erase a call."""
    if later.attributes == earlier.attributes and later.events == earlier.events:
        return False
    before, now = describe(earlier), describe(later)
    if before is None or before.kind != "tool":
        return False
    return now is None or (now.kind, now.name) != (before.kind, before.name) or before.input not in (None, now.input)


def _linked(spans: list[Span]) -> list[TraceNode]:
    nodes = {id(span): TraceNode(span, step) for span in spans if (step := describe(span))}
    known = {span.id for span in spans}
    children: defaultdict[str, list[Span]] = defaultdict(list)
    for span in spans:
        children[span.parent if span.parent in known else ""].append(span)
    waiting: list[tuple[Span, TraceNode | None, TraceNode | None]] = [
        (span, None, None) for span in children.pop("", [])
    ]
    while waiting:
        span, tool, model = waiting.pop()
        if node := nodes.get(id(span)):
            node.tool, node.model = tool, model
            if node.step.kind == "tool":
                tool, model = node, None
            elif node.step.kind == "model":
                model = node
        if span.id in children:
            waiting += [(child, tool, model) for child in children.pop(span.id)]
    for node in nodes.values():
        if node.step.kind == "tool":
            node.step.name = node.step.name or _DECORATION.sub("", node.span.name)
            unwrap_tool_payloads(node.step, node.span.place)
    _link_by_time(nodes.values())
    return list(nodes.values())


def _link_by_time(nodes: Iterable[TraceNode]) -> None:
    """Some instruments put a subagent's spans beside its tool's span. Timing and the tool's arguments link them."""
    running: deque[TraceNode] = deque(maxlen=_MOST_RUNNING_TOOLS)
    for node in nodes:
        if node.step.kind == "tool":
            running.append(node)
        elif node.step.kind == "model" and not node.tool:
            around = (tool for tool in running if tool.span.start < node.span.start < node.span.end < tool.span.end)
            node.tool = next((tool for tool in around if _is_prompted_by(tool.step, node.step)), None)


def _is_prompted_by(tool: SpanStep, model: SpanStep) -> bool:
    given = as_text(decoded(model.input))
    texts = (value for value in object_at(decoded(tool.input)).values() if value and isinstance(value, str))
    return any(as_text([text])[1:-1] in given for text in texts)


def _treat_hosted_agent_as_model(nodes: list[TraceNode]) -> None:
    """An agent that a provider hosts has one span, whose output holds its calls."""
    if all(node.step.kind != "model" for node in nodes):
        agents = (node.step for node in nodes if node.step.kind == "agent" and not node.tool)
        if outermost := next((step for step in agents if _holds_a_call(step.output)), None):
            outermost.kind = "model"


def _holds_a_call(output: Any) -> bool:
    return _REQUESTS_A_CALL.search(as_text(decoded(output))) is not None


def _wrappers(models: Iterable[TraceNode]) -> set[TraceNode]:
    found: set[TraceNode] = set()
    for node in models:
        while node.model and node.model not in found:
            found.add(node := node.model)
    return found


def _innermost(models: list[TraceNode]) -> list[TraceNode]:
    wrappers = _wrappers(models)
    return [node for node in models if node not in wrappers]


def _is_redundant_tool_span(node: TraceNode) -> bool:
    """ADK has spans for a batch and for asking. A client and a server, or two instruments, can each trace one call."""
    if node.step.kind != "tool":
        return False
    outer = node.tool.step if node.tool else None
    is_repeat = outer and outer.name == node.step.name and len({outer.call_id, node.step.call_id} - {""}) < 2
    return node.step.name in _NO_TOOLS or bool(is_repeat)
