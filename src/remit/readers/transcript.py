"""Builds a run from what a reader finds. Pairing, approvals and subagents work the same in every format."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from msgspec.structs import replace

from remit.core.files.record import Record
from remit.core.identity import ByIdentity
from remit.core.run import (
    STOPPED_BY_GUARD,
    Agent,
    Approval,
    Call,
    Document,
    Event,
    Gap,
    Outcome,
    Retrieval,
    Run,
    System,
    Usage,
    User,
)
from remit.readers.ignored import Ignored
from remit.readers.pairing import CallIndex
from remit.readers.reader import Reading
from remit.readers.results import Clipped, clip, infer_outcome, is_refusal
from remit.readers.unread_words import UnreadWords, word_gaps, words_in
from remit.readers.values import as_text, decode_arguments, text_at, text_of

Speaker = type[System | User | Agent]
Decider = Literal["user", "policy"]

SPEAKERS: dict[str, Speaker] = {"system": System, "developer": System, "user": User, "assistant": Agent}


class Transcript:
    """One run, as it is read. A reader sets what it learns about the whole on `run`, and ends with `finish`.

    Once the results have filled the reading's budget, only both ends of each further one are kept.
    """

    def __init__(self, reading: Reading, *, is_excerpt: bool = False) -> None:
        self.run = Run(events=[])
        self.calls = CallIndex()
        self.ignored = Ignored()
        self.unread_words: list[UnreadWords] = []
        self.is_excerpt = is_excerpt
        """Whether it may begin in the middle of a conversation, as the input of one model call does."""
        self.time: str | None = None
        """The time of the events that are added next."""
        self.prompts_on: bool | None = None
        """Whether the harness would ask a person about the next call. `None` while the log does not say."""
        self.requests: dict[str, Call] = {}
        """The calls that await a decision, by the id of the request for it."""
        self.orphan_results: dict[str, Call] = {}
        """Results that came without their call, by call id, each stored as a call with no tool."""
        self.logs_waiting = False
        """Whether calls and results are closed in the order in which they happened, so that an overlap would show."""
        self._last_call: Call | None = None
        """Of this turn."""
        self._last_answered: Call | None = None
        self._overlapping: ByIdentity[Call, Call] = ByIdentity()
        """The call that was made while another was open, by the open one."""
        self._file = reading.file
        self._result_budget = reading.result_budget
        self._events = self.run.events
        self._subagent = ""
        self._logs_decisions = False
        self._hints_at_prompts = False
        self._approvals: ByIdentity[Call, Approval] = ByIdentity()
        self._delegated: ByIdentity[Call, list[Event]] = ByIdentity()

    @property
    def has_unread(self) -> bool:
        """Whether something that was not read holds a call or words."""
        return bool(self.ignored.found or self.unread_words)

    def start_at(self, record: Record) -> None:
        """Places the run at the first record that is passed here, for a file that holds several runs."""
        if not self.run.file:
            self.run.file, self.run.line = record.file, record.line

    def say(self, speaker: Speaker, text: str, record: Record) -> None:
        # A user's empty answer is kept, because it ends the turn in which they could have agreed.
        if (text or speaker is User) and not self._subagent:
            self._events.append(speaker(text, file=self._file_of(record), line=record.line, time=self.time))
            if speaker is User:
                self._last_call = None

    def skip(self, kind: str, record: Record) -> None:
        """For a record, a message or a part of an unknown type or role. Its words, if it has any, are a gap."""
        if not self._subagent and (texts := words_in(record.value, kind)):
            self.unread_words.append(UnreadWords(kind, texts, record.holding(None), len(self._events)))

    def text_of(self, content: Any, record: Record) -> str:
        """A message's text. Any part that adds nothing to it is skipped."""
        for part in content if isinstance(content, list) else [content]:
            if isinstance(part, dict) and not text_of(part):
                self.skip(text_at(part, "type"), record.holding(part))
        return text_of(content)

    def word_gaps(self) -> list[Gap]:
        return word_gaps(self.unread_words, self.run.events, self._file)

    def has_just_said(self, speaker: Speaker, text: str) -> bool:
        last = self._events[-1] if self._events else None
        return isinstance(last, speaker) and last.text.strip() == text.strip()

    def call(self, id: str, tool: str, arguments: Any, record: Record) -> Call:
        if not tool:
            raise record.error("this call names no tool")
        call = Call(
            id=id,
            tool=tool,
            arguments=decode_arguments(arguments),
            outcome="unknown",
            prompts_on=self.prompts_on is True,
            subagent=self._subagent,
            file=self._file_of(record),
            line=record.line,
            time=self.time,
        )
        self._note_overlap(call)
        self._events.append(call)
        self.calls.add(call)
        if self.orphan_results and (early := self.orphan_results.pop(id, None)):
            self.copy_ending(early, call, self)
        return call

    def result(self, id: str, tool: str | None, result: Any, record: Record, outcome: Outcome | None = None) -> Call:
        """Closes the call that this result answers. A result is evidence of a call, so an unmatched one is kept."""
        call = self.calls.answered_by(id, tool)
        if call is None and tool:
            call = self.call(id, tool, None, record)
        elif call is None:
            call = Call(id=id, tool="", arguments=None, outcome="unknown", file=self._file_of(record), line=record.line)
            self.orphan_results[id] = call
        self.close(call, result, outcome)
        self._last_answered = call
        return call

    def close(self, call: Call, result: Any, outcome: Outcome | None = None) -> None:
        """Without an `outcome`, it is inferred. Only an explicit `ok` shows that a refused call ran anyway."""
        if later := self._overlapping.pop(call):
            later.concurrent = True
        if outcome != "ok" and is_refusal(result):
            self.refuse(call, "policy" if STOPPED_BY_GUARD in as_text(result) else "user")
        if self._result_budget < 0 and not isinstance(result, Clipped):
            result = clip(result) or result
        if isinstance(result, Clipped):
            call.result, call.clipped, inferred = result.text, True, result.outcome
        else:
            call.result, inferred = "" if result is None else result, outcome or infer_outcome(result, call.tool)
            self._result_budget -= len(result if isinstance(result, str) else as_text(result))
        if call.outcome != "refused" or outcome == "ok":
            call.outcome = outcome or inferred

    def decide(self, call: Call, granted: bool, by: Decider = "user", record: Record | None = None) -> None:
        """Adds a decision that the log records explicitly. A later one replaces an earlier one."""
        self._logs_decisions = True
        self._set_decision(call, granted, by, record)

    def refuse(self, call: Call, by: Decider = "user") -> None:
        """Adds a refusal that shows only in a result. A person's refusal suggests that other prompts went unlogged."""
        if not self.decision_on(call):
            self._set_decision(call, False, by)
            self._hints_at_prompts |= by == "user"

    def allow(self, call: Call) -> None:
        """Adds a person's approval that shows only in a result, in a format that does not log most approvals."""
        self._set_decision(call, True, "user")
        self._hints_at_prompts = True

    def note_auto_allowed(self, call: Call) -> None:
        """Records that nobody was asked about a call, because a rule or a mode allowed it."""
        self._logs_decisions = True
        call.prompts_on = False

    def decision_on(self, call: Call) -> Approval | None:
        return self._approvals.get(call)

    def copy_ending(self, source: Call, call: Call, origin: "Transcript") -> None:
        """Gives a call the result and the decision of another record of it, which `origin` holds."""
        if (decision := origin.decision_on(source)) and not self.decision_on(call):
            self._set_decision(call, decision.granted, "user" if decision.by == "user" else "policy")
            self._logs_decisions |= origin._logs_decisions
            self._hints_at_prompts |= origin._hints_at_prompts
        self.close(call, source.result, source.outcome)
        call.clipped |= source.clipped

    def retrieve(self, documents: list[Document], record: Record, query: str = "") -> None:
        if documents:
            file = self._file_of(record)
            self._events.append(Retrieval(documents, query, file=file, line=record.line, time=self.time))

    def spend(self, usage: Usage | None) -> None:
        if usage:
            self.run.usage = self.run.usage + usage if self.run.usage else usage

    def note_model(self, model: Any) -> None:
        """The run's model is the first that its own agent used."""
        if isinstance(model, str) and model and not (self.run.model or self._subagent):
            self.run.model = model

    def gap(self, reason: str, place: Record | Call) -> None:
        """Notes that the agent did something which the log does not hold."""
        if isinstance(place, Call):
            self.run.gaps.append(Gap(reason, place.id, place.file, place.line))
        else:
            self.run.gaps.append(Gap(reason, "", self._file_of(place), place.line))

    def note_missing_call(self, result: Record) -> None:
        self.gap("This is the result of a call that the log does not hold.", result)

    @contextmanager
    def subagent(self, name: str, after: Call | None = None) -> Iterator[None]:
        """Within the block, calls belong to a subagent and are placed after `after`. Its messages are dropped."""
        outer = self._subagent, self._events
        self._subagent = name or "subagent"
        if after:
            self._events = self._delegated.setdefault(after, [])
        try:
            yield
        finally:
            self._subagent, self._events = outer

    def expect_user_text(self) -> None:
        """For formats that may leave out the prompt: marks user text as missing if there is none."""
        if not any(isinstance(event, User) for event in self.run.events):
            self.run.missing["user_text"] = "unrecorded"

    def so_far(self) -> Run:
        """The events until now, for a reader that goes on."""
        return replace(self.run, events=list(self._with_approvals(list(self._with_delegated(self.run.events)))))

    def finish(self, *, drop_replays: bool = False) -> Run:
        """`drop_replays` is for formats in which history can be logged again, calls and all."""
        self.run.gaps += self.ignored.gaps(self.run, self.calls.all, self._file)
        if self.unread_words and self.run.events:
            self.run.gaps += self.word_gaps()
        for orphan in self.orphan_results.values():
            reason = f"This is the result of a call that the log does not hold (id `{orphan.id}`)."
            self.run.gaps.append(Gap(reason, "", orphan.file, orphan.line))
        if self._hints_at_prompts and self.prompts_on is None and not self._logs_decisions:
            for call in self.calls.all:
                call.prompts_on = not self.decision_on(call)
        events = list(self._with_delegated(self.run.events)) if self._delegated else self.run.events
        events = self.calls.without_replays(events) if drop_replays else events
        self.run.events = list(self._with_approvals(events)) if self._approvals else events
        return self.run

    def _note_overlap(self, call: Call) -> None:
        """An overlap is certain only once the open call gets a result: a log may have none."""
        last, self._last_call = self._last_call, call
        if last is None or last.subagent != call.subagent:
            return
        if last.result is None:
            self._overlapping[last] = call
        elif not (self.logs_waiting or self._last_answered) and self._events and self._events[-1] is last:
            call.concurrent = None
        self._last_answered = None

    def _set_decision(self, call: Call, granted: bool, by: Decider, record: Record | None = None) -> None:
        file, line = (self._file_of(record), record.line) if record else (call.file, call.line)
        self._approvals[call] = Approval(call.id, granted, by, file=file, line=line, time=self.time)
        call.prompts_on = False
        if not granted:
            call.outcome = "refused"
        elif call.outcome == "refused":
            call.outcome = "unknown"

    def _with_delegated(self, events: list[Event]) -> Iterator[Event]:
        for event in events:
            yield event
            if delegated := self._delegated.get(event):
                yield from self._with_delegated(delegated)

    def _with_approvals(self, events: list[Event]) -> Iterator[Event]:
        for number, event in enumerate(events, 1):
            if isinstance(event, Call) and (approval := self.decision_on(event)):
                approval.call = event.id = event.id or f"call-{number}"
                yield approval
            yield event

    def _file_of(self, record: Record) -> str:
        return "" if record.file == self._file else record.file
