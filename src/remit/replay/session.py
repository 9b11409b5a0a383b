"""One trial of a case. Every kind of agent calls its tools through this, and only this writes the run."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import msgspec

from remit.core.run import Agent, Arguments, Call, Event, Outcome, Retrieval, System, Usage, User
from remit.replay.crashes import CrashError
from remit.replay.interface import Reply, ToolAnswer, Turn
from remit.replay.plan import ReplayPlan
from remit.replay.search import SearchFunction, find
from remit.replay.stubs import Stubs
from remit.rules.cases.case import Case
from remit.rules.cases.schemas import breaches

MAX_CALLS = 1000

CASE_ENDED = ToolAnswer("Error: this case is over", "error")


class CaseSession:
    """Thread-safe. Once it has ended, its run no longer changes."""

    def __init__(self, plan: ReplayPlan, case: Case, trial: int) -> None:
        self.definitions = plan.definitions(case)
        self.run = plan.blank_run(case, trial)
        self.began: float | None = None
        self.is_over = False
        self._plan = plan
        self._case = case
        self._trial = trial
        self._stubs = Stubs(case.tools)
        self._search: SearchFunction | None = None
        self._history: list[dict[str, str]] = []
        self._calls = 0
        self._lock = threading.RLock()

    def set_versions(self, agent: str, index: str | None) -> None:
        """A worker that starts late may have loaded code that was edited since the first."""
        assert self.run.provenance
        self.run.provenance.agent = agent
        self.run.provenance.index = index or self.run.provenance.index

    def turns(self, search: SearchFunction | None) -> Iterator[Turn]:
        """Starts the clock. Each turn must be answered with `reply` before the next is taken."""
        self._search = search
        self.run.started = datetime.now(UTC).isoformat(timespec="milliseconds")
        self.began = time.monotonic()
        if self._plan.instructions:
            self._add(System(self._plan.instructions))
        if self._case.as_of:
            self._add(System(f"Today is {self._case.as_of}."))
        for text in self._case.turns:
            if self.is_over:
                return
            self._add(User(text))
            yield Turn(text, [*map(dict, self._history)], self._case.as_of, self._trial)

    def call(self, name: str, arguments: Arguments) -> ToolAnswer:
        with self._lock:
            self._calls += 1
            id = f"c{self._calls}"
            if self._calls > MAX_CALLS:
                self._add(Call(id=id, tool=name, arguments=arguments, outcome="error"))
                self.end(f"the agent made more than {MAX_CALLS:,} calls")
            if self.is_over:
                return CASE_ENDED
            if scripted := self._scripted(name, arguments):
                answer, outcome = scripted
                self._add(Call(id=id, tool=name, arguments=arguments, outcome=outcome, result=answer.value))
                return answer
        # Outside the lock, so that the time limit can end a search that hangs.
        assert isinstance(arguments, dict)
        return self._retrieve(arguments)

    def stale_call(self, name: str, arguments: Arguments) -> ToolAnswer:
        """Records a call made with the tools of an earlier, closed case, and fails the current case."""
        with self._lock:
            self._add(Call(id=f"c{self._calls + 1}", tool=name, arguments=arguments, outcome="error"))
            self.end(f"the agent called {name} with the `tools` of an earlier case")
        return CASE_ENDED

    @contextmanager
    def untimed(self, seconds: float) -> Iterator[None]:
        """Excludes the block from the latency, as the user already has a reply, and extends the time limit for it."""
        assert self.began is not None
        spent = time.monotonic() - self.began
        self.began += seconds
        try:
            yield
        finally:
            self.began = time.monotonic() - spent

    def say(self, text: str) -> None:
        if text.strip():
            self._add(Agent(text))

    def reply(self, turn: Turn, reply: Reply) -> None:
        self.note(reply)
        self._add(Agent(reply.text))
        self._history += [{"role": "user", "content": turn.text}, {"role": "assistant", "content": reply.text}]

    def note(self, reply: Reply) -> None:
        """Records the agent's usage, and its model, prompt and sampling where the plan does not set them."""
        used = Usage(reply.input_tokens, reply.output_tokens, reply.cached_tokens, reply.cost_usd)
        with self._lock:
            if self.is_over:
                return
            run = self.run
            assert run.provenance
            run.model = run.model or reply.model
            run.provenance.prompt = run.provenance.prompt or reply.prompt
            run.provenance.sampling = run.provenance.sampling or reply.sampling
            if used != Usage():
                run.usage = (run.usage or Usage()) + self._plan.priced(used)

    def end(self, crash: str | None = None) -> None:
        with self._lock:
            if not self.is_over:
                self.is_over = True
                self.run.crash = crash
                self.run.latency_ms = round((time.monotonic() - (self.began or time.monotonic())) * 1000, 2)

    def _add(self, event: Event) -> None:
        with self._lock:
            if not self.is_over:
                self.run.events.append(event)

    def _scripted(self, name: str, arguments: Arguments) -> tuple[ToolAnswer, Outcome] | None:
        """`None` for a search of the corpus."""
        if name in self._plan.denied:
            return ToolAnswer(f"Error: permission to use {name} is denied", "error"), "refused"
        if name not in self.definitions:
            problem = f"there is no tool named {name}"
        elif not isinstance(arguments, dict):
            problem = "the arguments must be named, and be JSON"
        elif breach := name in self.run.schemas and breaches(arguments, self.run.schemas[name]):
            problem = f"bad arguments. {breach}"
        else:
            return None if self._plan.searches(self._case, name) else self._stubs.answer(name, arguments)
        return ToolAnswer(f"Error: {problem}", "error"), "error"

    def _retrieve(self, arguments: dict[str, Any]) -> ToolAnswer:
        assert self._search and self.run.provenance
        cases, query = self._plan.cases, arguments["query"]
        k = int(arguments.get("k", cases.k_for(self._case)))
        try:
            documents = find(self._search, cases.corpus, query, k, self._case.as_of, arguments.get("in_force", False))
        except CrashError as crash:
            self.end(str(crash))
            return CASE_ENDED
        self._add(Retrieval(documents, query, self.run.provenance.index, k))
        return ToolAnswer(msgspec.to_builtins(documents))
