"""One trial of a case. Every kind of agent calls its tools through this, and only this writes the run."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import msgspec

from remit.core.errors import InputError
from remit.core.run import Agent, Arguments, Call, Event, Gap, Outcome, Retrieval, System, Usage, User
from remit.readers.results import infer_outcome
from remit.replay.clock import AGENT, CaseClock
from remit.replay.crashes import CrashError
from remit.replay.dialogue import Dialogue
from remit.replay.interface import Reply, ToolAnswer, Turn
from remit.replay.messages import CallTool, ReadState, StartTrial, ToHost
from remit.replay.plan import ReplayPlan, method_for
from remit.replay.search import SearchFunction, find
from remit.replay.stubs import Stubs
from remit.replay.users import UserPlayer
from remit.replay.workers import HostClient
from remit.rules.cases.case import Case
from remit.rules.cases.schemas import breaches

MAX_CALLS = 1000
_SECONDS_TO_READ = 60

CASE_ENDED = ToolAnswer("Error: this case is over", "error")


class CaseSession:
    """Thread-safe. Once it has ended, its run no longer changes."""

    def __init__(self, plan: ReplayPlan, case: Case, trial: int) -> None:
        self.definitions = plan.definitions(case)
        self.run = plan.blank_run(case, trial)
        self.clock = CaseClock()
        self.is_over = False
        self.failure: InputError | None = None
        """Set when the user or the backend has failed. That stops the replay, and this run is not kept."""
        self._plan = plan
        self._case = case
        self._stubs = Stubs(case.tools)
        self._dialogue = Dialogue(case, trial, self._play_user if plan.has_player(case) else None, plan.max_turns)
        self._search: SearchFunction | None = None
        self._user: UserPlayer | None = None
        self._backend: HostClient | None = None
        self._one_at_a_time = threading.RLock()
        self._calls = 0
        self._lock = threading.RLock()

    def set_versions(self, versions: dict[str, str]) -> None:
        """A worker that starts late may have loaded code that was edited since the first."""
        for field, version in versions.items():
            setattr(self.run.provenance, field, version)

    def turns(
        self, search: SearchFunction | None, user: UserPlayer | None, backend: HostClient | None
    ) -> Iterator[Turn]:
        """Starts the clock. Each turn must be answered with `reply` before the next is taken."""
        self._search, self._user, self._backend = search, user, backend
        self.run.started = datetime.now(UTC).isoformat(timespec="milliseconds")
        self.clock.start()
        if backend:
            self._ask_backend(StartTrial(self._case.fixture), "the backend's constructor")
        if self._plan.instructions:
            self._add(System(self._plan.instructions))
        if self._case.as_of:
            self._add(System(f"Today is {self._case.as_of}."))
        while not self.is_over and (turn := self._dialogue.next_turn()) and not self.is_over:
            self._add(User(turn.text))
            yield turn
        if not self.is_over:
            with self.clock.untimed(_SECONDS_TO_READ):
                self.run.open_question = self._dialogue.open_question()

    def call(self, name: str, arguments: Arguments) -> ToolAnswer:
        # `_lock` is not held while waiting, so that the time limit can end a search or a backend that hangs.
        with self._one_at_a_time:
            self._calls += 1
            id = f"c{self._calls}"
            if self._calls > MAX_CALLS:
                self._add(Call(id=id, tool=name, arguments=arguments, outcome="error"))
                self.end(f"the agent made more than {MAX_CALLS:,} calls")
            if self.is_over:
                return CASE_ENDED
            if answered := self._answer(name, arguments):
                answer, outcome = answered
                self._add(Call(id=id, tool=name, arguments=arguments, outcome=outcome, result=answer.value))
                self._dialogue.add_call(id, name, arguments, answer.value)
                return answer
        assert isinstance(arguments, dict)
        answer = self._retrieve(arguments)
        self._dialogue.add_call(id, name, arguments, answer.value)
        return answer

    def stale_call(self, name: str, arguments: Arguments) -> ToolAnswer:
        """Records a call made with the tools of an earlier, closed case, and fails the current case."""
        with self._lock:
            self._add(Call(id=f"c{self._calls + 1}", tool=name, arguments=arguments, outcome="error"))
            self.end(f"the agent called {name} with the `tools` of an earlier case")
        return CASE_ENDED

    def note_unfinished_work(self) -> None:
        with self._lock:
            if not (self.is_over or self.run.gaps):
                self.run.gaps.append(Gap("The agent left work running that holds its tools, and may call them later."))

    def say(self, text: str) -> None:
        if text.strip():
            self._add(Agent(text))
            self._dialogue.add_remark(text)

    def reply(self, reply: Reply) -> None:
        self.note(reply)
        self._add(Agent(reply.text))
        self._dialogue.add_reply(reply.text)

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

    def finish(self, crash: str | None = None) -> None:
        """Records the backend's state, and ends."""
        with self._one_at_a_time:
            if self._backend and not self.is_over:
                state = self._ask_backend(ReadState(), "the backend's `state`").value
                if state is None and self._case.expected and self._case.expected.state is not None:
                    self._fail("the backend has no `state`", "give it an attribute, property or method of that name")
                self.run.state = state
            self.end(crash)

    def end(self, crash: str | None = None) -> None:
        with self._lock:
            if not self.is_over:
                self.is_over = True
                self.run.crash = crash
                self.run.latency_ms = self.clock.milliseconds

    def end_if_overdue(self, now: float, limit: float) -> bool:
        if (who := self.clock.overdue(now, limit)) == AGENT:
            self.end(f"the agent ran out of time after {limit:g} s")
        elif who:
            self._fail(f"{who} did not answer within {limit:g} s", "if it is only slow, raise `--timeout`")
        return who is not None

    def _fail(self, problem: str, help: str) -> None:
        with self._lock:
            if not self.is_over:
                self.failure = InputError(f"in run `{self.run.id}`, {problem}", self._case.location, help)
                self.end(problem)

    @contextmanager
    def _waiting_for(self, who: str) -> Iterator[None]:
        """A failure is noted and not raised, since it would pass through the agent, which might catch it."""
        try:
            with self._one_at_a_time, self.clock.waiting_for(who):
                yield
        except InputError as error:
            self._fail(f"{who} {error.message}", error.help)

    def _play_user(self, reply: Turn) -> tuple[str, bool]:
        assert self._user
        with self._waiting_for("the user's model" if self._plan.plays_personas else "the user function"):
            return self._user.answer(self._case, reply)
        return "", False

    def _ask_backend(self, message: ToHost, who: str) -> ToolAnswer:
        assert self._backend
        with self._waiting_for(who):
            return self._backend.ask(message)
        return CASE_ENDED

    def _add(self, event: Event) -> None:
        with self._lock:
            if not self.is_over:
                self.run.events.append(event)

    def _answer(self, name: str, arguments: Arguments) -> tuple[ToolAnswer, Outcome] | None:
        """`None` for a search of the corpus."""
        if name in self._plan.denied:
            return ToolAnswer(f"Error: permission to use {name} is denied", "error"), "refused"
        if name not in self.definitions:
            problem = f"there is no tool named {name}"
        elif not isinstance(arguments, dict):
            problem = "the arguments must be named, and be JSON"
        elif breach := name in self.run.schemas and breaches(arguments, self.run.schemas[name]):
            problem = f"bad arguments. {breach}"
        elif self._is_for_the_backend(name, arguments):
            answer = self._ask_backend(CallTool(method_for(name), arguments), f"the backend's `{method_for(name)}`")
            return answer, "error" if answer.failure else infer_outcome(answer.value, name)
        else:
            return None if self._plan.searches(self._case, name) else self._stubs.answer(name, arguments)
        return ToolAnswer(f"Error: {problem}", "error"), "error"

    def _is_for_the_backend(self, name: str, arguments: dict[str, Any]) -> bool:
        """A case's own response takes priority, so that it can inject a fault. Those of tools.yaml do not."""
        if not self._backend or method_for(name) not in self._plan.backend_tools:
            return False
        return not (name in self._case.own_scripts and self._stubs.fits(name, arguments))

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
