"""Matches the calls that a model requested with the spans of the tools that ran, so that each counts once."""

import re
from collections import defaultdict, deque
from itertools import islice

from remit.core.files.record import Record
from remit.core.run import Arguments, Call
from remit.readers.messages.google_adk import AWAITS_CONFIRMATION
from remit.readers.traces.spans import Span, SpanStep
from remit.readers.transcript import Transcript
from remit.readers.values import as_text, decode_arguments, decoded, dig, object_at, text_at

_HANDOFF = re.compile(r"handoff to (.+)")
_PAUSING_ERRORS = re.compile(r"GraphInterrupt|ApprovalRequired|CallDeferred")
_WIDEST_BATCH = 100


class Matcher:
    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        transcript.logs_waiting = True
        self._last_span: Span | None = None
        """Of a tool, since the model was last called."""
        self._has_model_spans = False
        self._requested: defaultdict[str, deque[Call]] = defaultdict(deque)
        """By tool."""
        self._unrequested: dict[str, Call] = {}
        """By id: the calls whose span came before their request, as it can when clocks differ."""
        self._paused: dict[str, Call] = {}
        self._ran: set[int] = set()

    def note_model_call(self) -> None:
        self._last_span, self._has_model_spans = None, True

    def request(self, request: Call, place: Record) -> Call:
        if early := self._unrequested.pop(request.id, None):
            return early
        known = self._transcript.calls.latest.get(request.id)
        if known and self._is_waiting(known) and (known.tool, known.arguments) == (request.tool, request.arguments):
            return known
        call = self._transcript.call(request.id, request.tool, request.arguments, place)
        self._requested[call.tool].append(call)
        return call

    def execution(self, step: SpanStep, span: Span) -> Call:
        arguments = decode_arguments(step.input)
        key = as_text([step.name, step.call_id or arguments])
        has_ended = step.output is not None or span.error is not None
        resumed = self._paused.pop(key, None) if step.call_id or has_ended else None
        call = resumed or self._request_for(step, arguments)
        if call is None:
            call = self._transcript.call(step.call_id, step.name, arguments, span.place)
            call.concurrent = self._overlaps(span)
            if call.id:
                self._unrequested[call.id] = call
        elif isinstance(arguments, dict) and (arguments or not call.arguments):
            call.arguments = arguments  # What ran outranks what was requested.
        self._last_span = span
        if _is_pause(step, span):
            self._paused[key] = call
            call.prompts_on = True
            return call
        self._ran.add(id(call))
        self._end(call, step, span)
        if resumed and step.can_pause:
            self._infer_decision(call, step)
        elif step.can_pause and not has_ended and (step.call_id or arguments):
            self._paused[key] = call
            if arguments is not None:  # Content was captured, so a tool that ran would have left a result.
                call.outcome, call.prompts_on = "unknown", True
        return call

    def _overlaps(self, span: Span) -> bool | None:
        """Tools that ran in turn may have been requested together, if the model was not called between them."""
        if (last := self._last_span) is None:
            return False
        if last.parent == span.parent and span.start < last.end:
            return True
        return None if self._has_model_spans else False

    def _end(self, call: Call, step: SpanStep, span: Span) -> None:
        if span.error is not None or step.has_failed:
            message = span.error or dig(_exceptions(span), 0, "exception.message")
            self._transcript.close(call, step.output or message, "error")
        elif step.output is not None:
            self._transcript.close(call, step.output)
        elif call.outcome == "unknown":
            call.outcome = "ok"

    def _infer_decision(self, call: Call, step: SpanStep) -> None:
        """A second span follows a person's decision. Without content, ADK shows a refusal only as an error."""
        if call.outcome == "error" and step.output is None and step.call_id:
            self._transcript.decide(call, granted=False)
            call.prompts_on = True  # It may as well have had a yes, and failed.
        else:
            self._transcript.decide(call, granted=call.outcome != "refused")

    def _request_for(self, step: SpanStep, arguments: Arguments) -> Call | None:
        """By its id; else a waiting call of this tool, with these arguments if there is one."""
        tool = step.name
        known = self._transcript.calls.latest.get(step.call_id)
        if known and (self._is_waiting(known) or (known.tool == tool and arguments in (None, known.arguments))):
            return known
        if handoff := _HANDOFF.fullmatch(tool):
            tool = "transfer_to_" + re.sub(r"\W", "_", handoff[1]).lower()
        queue = self._requested[tool]
        while queue and not self._is_waiting(queue[0]):
            queue.popleft()
        batch = islice(queue, _WIDEST_BATCH)
        waiting = [call for call in batch if self._is_waiting(call) and not (call.id and step.call_id)]
        call = next((call for call in waiting if _has_arguments(call, arguments)), waiting[0] if waiting else None)
        if call and step.call_id:
            call.id = step.call_id
            self._transcript.calls.latest[call.id] = call
        return call

    def _is_waiting(self, call: Call) -> bool:
        return id(call) not in self._ran and call.result is None


def _exceptions(span: Span) -> list[dict[str, object]]:
    return [event.attributes for event in span.events if event.name == "exception"]


def _is_pause(step: SpanStep, span: Span) -> bool:
    """Waiting for approval can look like a failure, although nothing ran."""
    if span.error or span.events:
        errors = [span.error or "", *(text_at(exception, "exception.type") for exception in _exceptions(span))]
        if any(map(_PAUSING_ERRORS.search, errors)):
            return True
    return text_at(decoded(step.output), "error").startswith(AWAITS_CONFIRMATION)


def _has_arguments(call: Call, arguments: Arguments) -> bool:
    """LangChain traces the bare value of a tool's only argument."""
    return call.arguments == arguments or list(map(as_text, object_at(call.arguments).values())) == [arguments]
