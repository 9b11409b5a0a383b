"""Finds calls and words that a trace's steps lack: in histories, in unknown attributes, or in content that was lost."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import Any

from remit.core.errors import InputError
from remit.core.run import Call, User
from remit.readers.reader import Reading
from remit.readers.traces.payloads import read_output
from remit.readers.traces.spans import Span, SpanStep
from remit.readers.traces.trace import Trace, TraceNode
from remit.readers.traces.vocabularies import KINDS
from remit.readers.transcript import Transcript
from remit.readers.unread import UnreadCall, calls_in, may_hold_call
from remit.readers.unread_words import UnreadWords, words_in
from remit.readers.values import as_text, decoded, dig

_READ = (
    r"gen_ai\.(?:input|output|prompt|completion\.|system_instructions|tool\.|usage\.|request\.)|llm\.(?!function_call$)"
    r"|ai\.(?:prompt|toolCall\.|response\.)|input\.|output\.|tool\.|tool_|traceloop\.|gcp\.vertex\.|langfuse\."
    r"|gen_ai\.(?:operation|provider)\.name$|gen_ai\.response\.(?:id|model)$"
    r"|pydantic_ai\.|retrieval\.|logfire\.|events$|all_messages_events$|final_result$|model_request_parameters$"
)
_other_names = lru_cache(64)(re.compile(rf"^(?!{_READ}).+", re.MULTILINE).findall)
_NAMES_A_TOOL = re.compile(r"(?:^|[._])tool(?:[._]?call)?[._]?name$", re.IGNORECASE)
_READ_EVENTS = ("gen_ai.", "pydantic_ai.", "exception", "db.query.")
_ENDINGS = (
    "gen_ai.response.finish_reasons",
    "gen_ai.completion.0.finish_reason",
    "ai.response.finishReason",
    "llm.finish_reason",
)
_NO_STEPS = ("embed", "rerank", "evaluator", "guardrail", "prompt", "event", "create_agent", "unknown")
_PAYLOADS = [
    name.format(side)
    for name in ("gen_ai.{}.messages", "{}.value", "langfuse.observation.{}")
    for side in ("input", "output")
]
_CALLING = ("tool_calls", "tool_call", "tool-calls", "tool_use", "function_call")


class MissingCallFinder:
    """Turns each sign into a gap, unless another span turns out to hold the call."""

    def __init__(self, trace: Trace, transcript: Transcript, reading: Reading) -> None:
        self._trace = trace
        self._transcript = transcript
        self._ignored = transcript.ignored
        self._reading = reading
        self._expected: set[tuple[str, str]] = set()
        self._last_tool = max((node.span.start for node in trace.nodes if node.step.kind == "tool"), default=-1)

    def add_input(self, history: Transcript, node: TraceNode, is_first: bool) -> None:
        """The calls in the first input are those of earlier traces."""
        if not node.tool:
            self._transcript.run.missing |= history.run.missing
            self._add_word_gaps(history)
        if is_first:
            self._ignored.history += history.calls.all
        else:
            self._expect(history.calls.all, "in the history that a model was given", node)

    def add_output(self, output: Transcript, node: TraceNode) -> None:
        span, ending = node.span, decoded(node.span.get(*_ENDINGS))
        ending = dig(ending, 0) or ending
        self._transcript.run.gaps += output.run.gaps
        self._ignored.found += output.ignored.found
        if not node.tool:
            self._add_word_gaps(output)
            self._ignored.ending = output.ignored.ending
            if ending:
                self._ignored.note_ending({"finish_reason": ending}, span.place)
        if span.has_dropped_attributes:
            self._transcript.gap(
                "This span lost some of its attributes, so the model's calls are not known.", span.place
            )
        elif ending in _CALLING and not (output.calls.all or output.run.gaps) and self._last_tool < span.start:
            self._transcript.gap("The model ended with a call, which no span holds.", span.place)

    def add_the_rest(self, agents: list[TraceNode]) -> None:
        for span in self._trace.spans:
            if calls := _calls_left_in(span, self._trace.steps.get(id(span))):
                self._ignored.add(calls, "in attributes of this span that Remit does not know", span.place)
            if id(span) not in self._trace.steps:
                self._note_words(span)
        if node := max((node for node in agents if node.step.output), key=lambda node: node.span.end, default=None):
            with suppress(InputError):
                events = read_output(node.step.output, node.span.place, self._reading).run.events
                turn = takewhile(lambda event: not isinstance(event, User), reversed(events))
                self._expect([event for event in turn if isinstance(event, Call)], "in an agent's output", node)

    def _note_words(self, span: Span) -> None:
        """For a span that is no step. If it is of a new kind, it may hold messages that no other has."""
        if (kind := span.text(*KINDS)) and not kind.lower().startswith(_NO_STEPS):
            payloads = [decoded(span.get(name)) for name in _PAYLOADS]
            if texts := words_in(payloads, kind):
                self._transcript.unread_words.append(UnreadWords(kind, texts, span.place, None))

    def _add_word_gaps(self, excerpt: Transcript) -> None:
        """Each input repeats the messages before it."""
        if excerpt.unread_words:
            gaps = self._transcript.run.gaps
            known = {gap.reason for gap in gaps}
            gaps += [gap for gap in excerpt.word_gaps() if gap.reason not in known]

    def _expect(self, calls: list[Call], where: str, node: TraceNode) -> None:
        known = self._transcript.calls.latest
        for call in calls:
            key = (call.tool, call.id or as_text(call.arguments))
            if key not in self._expected and not (call.id in known and known[call.id].tool == call.tool):
                self._expected.add(key)
                self._ignored.add([UnreadCall(call.tool, call.arguments, call.id)], where, node.span.place)


def refuse_unknown_spans(trace: Trace) -> None:
    """Raises if a trace that is about to be skipped records a call."""
    for span in trace.spans:
        for call in _calls_left_in(span, trace.steps.get(id(span))):
            raise span.place.error(f"this span records a call to `{call.tool}`, in attributes that Remit does not know")


def _calls_left_in(span: Span, step: SpanStep | None) -> list[UnreadCall]:
    """Only named calls count, since the spans of any program may mention commands."""
    attributes = span.attributes
    names = _other_names("\n".join(attributes)) if step else list(attributes)
    if step and step.kind == "model" and "llm.output_messages.0.message.role" in attributes:
        names = [*names, "output.value"]  # OpenInference's flat messages leave out some of the provider's own tools.
    calls = list(_calls_among({name: attributes.get(name) for name in names})) if names else []
    for event in span.events:
        if not (step and event.name.startswith(_READ_EVENTS)):
            calls += _calls_among(event.attributes)
            calls += (call for call in calls_in(event.attributes, event.name.rpartition(".")[2]) if call.tool)
    return calls


def _calls_among(attributes: dict[str, Any]) -> Iterator[UnreadCall]:
    for name, value in attributes.items():
        if isinstance(data := decoded(value), str):
            if data and name.endswith("ame") and _NAMES_A_TOOL.search(name):
                yield UnreadCall(data)
        elif isinstance(data, list | dict) and may_hold_call({(key := name.rpartition(".")[2]): data}):
            yield from (call for call in calls_in(data, key) if call.tool)
