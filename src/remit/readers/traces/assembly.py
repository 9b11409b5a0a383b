"""Makes a run of a trace.

Calls come from the models' outputs and from the tools' spans, and each is matched with the other. Inputs repeat
the history, so they give only the user's turns and the results that no span showed.
"""

from collections import Counter
from contextlib import suppress

from remit.core.errors import InputError
from remit.core.run import Agent, Call, Event, Part, Retrieval, Run, System, User
from remit.readers.reader import Reading
from remit.readers.results import final_answer_in
from remit.readers.traces.matching import Matcher
from remit.readers.traces.missing_calls import MissingCallFinder, refuse_unknown_spans
from remit.readers.traces.payloads import InputReader, read_output
from remit.readers.traces.spans import first_text_of
from remit.readers.traces.trace import DECISION_EVENT, Trace, TraceNode
from remit.readers.transcript import Transcript
from remit.readers.values import as_text, dig, iso_time, text_at

_AGENT_NAMES = ("gen_ai.agent.name", "agent.name", "agent_name")


def assemble(trace: Trace, reading: Reading) -> Run | None:
    """`None` when the trace holds no work, such as one of an agent's creation."""
    if all(node.step.kind == "agent" and not (node.step.input and node.step.output) for node in trace.nodes):
        refuse_unknown_spans(trace)
        return None
    return _RunBuilder(trace, reading).run()


class _RunBuilder:
    def __init__(self, trace: Trace, reading: Reading) -> None:
        self._trace = trace
        self._reading = reading
        self._transcript = Transcript(reading)
        self._inputs = InputReader(reading)
        self._added_messages: Counter[tuple[type, str]] = Counter()
        self._has_seen_input = False
        self._has_spoken = False
        self._matcher = Matcher(self._transcript)
        self._latest_batch: list[Call] = []
        self._missing_calls = MissingCallFinder(trace, self._transcript, reading)
        self._decisions: list[tuple[TraceNode, list[Call]]] = []

    def run(self) -> Run:
        transcript, nodes = self._transcript, self._trace.nodes
        own = [node for node in nodes if not node.tool]
        agents = [node for node in own if node.step.kind == "agent"]
        transcript.start_at(min((node.span.place for node in nodes), key=lambda place: place.line))
        if not any(node.step.kind == "model" and node.step.input for node in own):
            self._add_request(agents)
        for node in nodes:
            transcript.time = iso_time(node.span.start)
            if node.tool:
                with transcript.subagent(node.tool.step.name):
                    self._add(node)
            else:
                self._add(node)
        for node, batch in self._decisions:
            self._add_decisions(node, batch)
        if not self._has_spoken:
            self._add_reply(agents)
        for node in self._trace.models:
            transcript.note_model(None if node.tool else node.step.name)
        for usage in self._trace.usages:
            transcript.spend(usage)
        self._note_what_is_missing()
        self._missing_calls.add_the_rest(agents)
        transcript.run.id = nodes[0].span.trace
        transcript.run.agent = first_text_of((node.span for node in own), *_AGENT_NAMES) or None
        return transcript.finish()

    def _add(self, node: TraceNode) -> None:
        step, place = node.step, node.span.place
        for name, text in step.tools.items():
            if name and text:
                self._transcript.run.tools[name] = text
        if step.kind == "model":
            self._matcher.note_model_call()
            if step.input is not None:
                self._add_input(self._inputs.read(step.input, place), node)
            self._add_output(output := read_output(step.output, place, self._reading), node)
            self._missing_calls.add_output(output, node)
        elif step.kind == "tool":
            self._say(final_answer_in(self._matcher.execution(step, node.span)), node)
        elif step.kind == "retrieval":
            self._transcript.retrieve(step.documents, place, text_at(step.input))
        if node.has_decisions:
            self._decisions.append((node, self._latest_batch))

    def _add_input(self, history: Transcript, node: TraceNode) -> None:
        is_first = not self._has_seen_input
        self._has_seen_input |= bool(node.step.input)
        self._add_results(history)
        self._missing_calls.add_input(history, node, is_first)
        events = history.run.events
        times_said: Counter[tuple[type, str]] = Counter()
        for position, event in enumerate(events):
            if isinstance(event, System | User) and event.text:
                times_said[key := (type(event), event.text)] += 1
                if times_said[key] > self._added_messages[key]:
                    self._added_messages[key] += 1
                    self._transcript.say(type(event), event.text, node.span.place)
            elif is_first:
                self._add_earlier(event, events[position + 1 : position + 2], node)

    def _add_earlier(self, event: Event, following: list[Event], node: TraceNode) -> None:
        """What earlier traces did is only context, except for a question that the user went on to answer."""
        if isinstance(event, Agent):
            is_answered = "?" in event.text and any(isinstance(each, User) for each in following)
            self._transcript.say(Agent if is_answered else System, event.text, node.span.place)
        elif isinstance(event, Call) and event.id not in self._transcript.calls.latest:
            self._transcript.say(System, event.result_text, node.span.place)
        elif isinstance(event, Retrieval):
            self._transcript.retrieve(event.documents, node.span.place, event.query)

    def _add_results(self, history: Transcript) -> None:
        """Adds results from the model's input, for calls with no span (such as refused ones) or no captured content."""
        calls = self._transcript.calls
        logged = {
            call.id or f"#{n}": call for n, call in enumerate([*history.calls.all, *history.orphan_results.values()])
        }
        idless = {as_text([call.tool, call.arguments]): call for call in self._latest_batch if call.result is None}
        for seen in logged.values():
            call = calls.latest.get(seen.id) or idless.get(as_text([seen.tool, seen.arguments]))
            if call and seen.tool in ("", call.tool):
                self._complete(call, seen, history)

    def _complete(self, call: Call, seen: Call, history: Transcript) -> None:
        if call.arguments is None:
            call.arguments = seen.arguments
        if history.decision_on(seen) or (seen.result is not None and call.result is None):
            has_failed = call.outcome == "error"
            self._transcript.copy_ending(seen, call, history)
            if has_failed and call.outcome == "ok":
                call.outcome = "error"  # The span knows what the text of a result may not show.

    def _add_output(self, output: Transcript, node: TraceNode) -> None:
        batch = []
        for event in output.run.events:
            if isinstance(event, Agent):
                self._say(event.text, node)
            elif isinstance(event, Call):
                batch.append(call := self._matcher.request(event, node.span.place))
                if event.result is not None:
                    self._transcript.copy_ending(event, call, output)
                self._say(final_answer_in(call), node)
            elif isinstance(event, Retrieval):
                self._transcript.retrieve(event.documents, node.span.place, event.query)
        self._latest_batch = batch or self._latest_batch

    def _add_decisions(self, node: TraceNode, batch: list[Call]) -> None:
        transcript, place = self._transcript, node.span.place
        transcript.time = iso_time(node.span.start)
        for event in node.span.events:
            if event.name == DECISION_EVENT:
                id, tool = (text_at(event.attributes, f"gen_ai.tool.{key}") for key in ("call.id", "name"))
                call = transcript.calls.latest.get(id) or transcript.call(id, tool, None, place)
                transcript.decide(call, event.attributes.get("pydantic_ai.approval.approved") is True, record=place)
        # LangGraph lists decisions in the order of the calls that needed one, without saying which those were.
        if len(decisions := node.decisions) == len(batch):
            for call, decision in zip(batch, decisions, strict=True):
                transcript.decide(call, dig(decision, "type") in ("approve", "edit"), record=place)
        elif decisions:
            for call in batch or transcript.calls.all:
                call.prompts_on = not transcript.decision_on(call)

    def _add_request(self, agents: list[TraceNode]) -> None:
        """Where no model's input was traced, the outermost agent's may have been."""
        for node in agents:
            events = self._inputs.read(node.step.input, node.span.place).run.events
            if said := [event for event in events if isinstance(event, User) and event.text]:
                self._transcript.time = iso_time(node.span.start)
                self._transcript.say(User, said[-1].text, node.span.place)
                return

    def _add_reply(self, agents: list[TraceNode]) -> None:
        for node in sorted(agents, key=lambda node: -node.span.end):
            with suppress(InputError):
                events = read_output(node.step.output, node.span.place, self._reading).run.events
                if said := [event for event in events if isinstance(event, Agent)]:
                    self._say(said[-1].text, node)
                    return

    def _say(self, text: str, node: TraceNode) -> None:
        if text and not self._transcript.has_just_said(Agent, text):
            self._transcript.say(Agent, text, node.span.place)
            self._has_spoken |= not node.tool

    def _note_what_is_missing(self) -> None:
        run, nodes = self._transcript.run, self._trace.nodes
        models = [node for node in nodes if node.step.kind == "model"]
        tools = [node for node in nodes if node.step.kind == "tool"]
        lacks_prompt = not any(isinstance(event, User) for event in run.events)
        lacks_outputs = all(node.step.output is None for node in models)
        finished = (call for call in self._transcript.calls.all if call.outcome == "ok")
        lacks: dict[Part, bool] = {
            "user_text": lacks_prompt,
            "agent_text": not self._has_spoken and (lacks_outputs or lacks_prompt),
            "results": any(call.arguments is None and not call.result for call in finished),
        }
        only_tools = len(tools) == len(nodes)
        for part in filter(lacks.__getitem__, lacks):
            run.missing[part] = "unrecorded" if only_tools and part != "results" else "withheld"
        if not tools and lacks_outputs and any(node.step.kind != "retrieval" for node in nodes):
            self._transcript.gap("No model's output was captured, and no tool has a span.", nodes[0].span.place)
