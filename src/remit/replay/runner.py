"""A replay, from its settings to its runs. The command line and the Python API both use this."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from functools import partial
from typing import Any, Self, get_args

import msgspec

import remit.audit.pipeline
from remit.audit.options import CaseSource, open_cases
from remit.core.errors import InputError, did_you_mean, suggest
from remit.core.files.digests import digest
from remit.core.files.text import StrPath
from remit.core.run import Run
from remit.readers.sealing.keys import SigningKey
from remit.replay.agents.chat import Endpoint
from remit.replay.agents.command import Command
from remit.replay.agents.driver import DriverFactory
from remit.replay.agents.function import Function, InProcessDriver, WorkerDriver
from remit.replay.bm25 import BM25
from remit.replay.dialogue import DEFAULT_MAX_TURNS
from remit.replay.journal import Journal
from remit.replay.messages import Role
from remit.replay.plan import ReplayPlan
from remit.replay.pool import AgentPool, AgentSlot
from remit.replay.preflight import check_entries, check_personas, check_states, check_tools
from remit.replay.search import Retriever, SearchFunction, build_search
from remit.replay.session import CaseSession
from remit.replay.targets import code_version, name_of
from remit.replay.users import UserFunction, UserModel, UserPlayer
from remit.replay.workers import HostClient, HostThread, HostWorker, RetrieverWorker
from remit.rules.cases.case import Case, Split
from remit.rules.cases.loading import CaseSet

DEFAULT_TIMEOUT = 120
MAX_CONCURRENCY = 256

AnyAgent = str | Function | Command | Endpoint


class Replay:
    """In a `with` block, yields each new run as it ends, without keeping it.

    Args:
        cases: A case set's folder or file.
        agent: `"MODULE:FUNCTION"`, which runs in processes of its own; a function, which runs in this one; a `Command`;
            or an `Endpoint`.
        out: The file that each run is added to.
        user: What plays the user: `"MODULE:FUNCTION"` or a function, or a `UserModel` for the cases with a persona.
        backend: `"MODULE:CLASS"` or a class. Each trial gets an object of it, whose methods answer the tools.
        max_turns: A conversation that `user` has not ended after so many turns fails its case.
        retriever: `"MODULE:FUNCTION"` or a function, in place of BM25.
        search_tool: The name under which the agent searches the corpus.
        deny: Tools that are withheld. A call to one is refused, and recorded.
        split, only: Replay only the cases of this split, or with these ids.
        timeout: The agent's seconds for a case with all its turns, and those for one answer of the user or backend.
        model, sampling: Sent to an endpoint, and recorded for any agent.
        prompt: The system prompt's text. It is sent to an endpoint, and its hash is recorded for any agent.
        prompt_revision: Recorded in place of that hash.
        price: Dollars for a million input tokens, and for a million output tokens.
        resume: Whether to keep the runs in `out`. By default they are kept if some are missing.
        key: The file of a private key, with which `out` is signed.
    """

    def __init__(
        self,
        cases: CaseSource,
        agent: AnyAgent,
        out: StrPath | None = None,
        *,
        user: str | UserFunction | UserModel | None = None,
        backend: str | type | None = None,
        max_turns: int = DEFAULT_MAX_TURNS,
        retriever: str | Retriever | None = None,
        search_tool: str = "search",
        deny: str | Iterable[str] = (),
        split: str | None = None,
        only: str | Iterable[str] = (),
        trials: int = 1,
        concurrency: int = 1,
        timeout: float = DEFAULT_TIMEOUT,
        model: str | None = None,
        sampling: Mapping[str, Any] | None = None,
        prompt: str | None = None,
        prompt_revision: str | None = None,
        price: tuple[float, float] | None = None,
        resume: bool | None = None,
        key: StrPath | None = None,
    ) -> None:
        _check_numbers(trials, concurrency, max_turns, timeout, price)
        if key and (out is None or any(map(callable, (agent, retriever, user, backend)))):
            help = 'give `out`, and name the function as "MODULE:FUNCTION", so that it runs in another process'
            raise InputError("a key needs a file to sign, and must not share a process with the agent", help=help)
        self._plan = plan = ReplayPlan(
            cases=open_cases(cases),
            trials=trials,
            max_turns=max_turns,
            user=user.name if isinstance(user, UserModel) else None,
            plays_personas=isinstance(user, UserModel),
            search_tool=search_tool,
            denied=frozenset(_names(deny)),
            model=model,
            prompt=prompt_revision or (digest(prompt) if prompt else None),
            sampling=msgspec.json.decode(msgspec.json.encode(dict(sampling))) if sampling else None,
            price=price,
            instructions=prompt if prompt and isinstance(agent, Endpoint) else "",
        )
        if retriever is not None and not plan.cases.corpus:
            raise InputError("there is a retriever, but the case set has no passages", help="put them in corpus/")
        chosen = _choose(plan.cases, split, _names(only))
        check_states(chosen, backend is not None)
        if plan.plays_personas:
            check_personas(chosen)
        self.warnings = list(check_entries(chosen, plan.plays_personas)) if user is None or plan.plays_personas else []
        """What the cases have that this replay leaves unused."""
        # A trial of every case comes before the next of any, so a replay that is cut short covers the most.
        self._trials = {plan.run_id(case, trial): (case, trial) for trial in range(1, trials + 1) for case in chosen}
        signer = SigningKey(key) if key else None
        self.journal = Journal(out, signer) if out is not None else None
        self._environment = signer.environment_for_children() if signer else dict(os.environ)
        self._agent, self._retriever, self._user, self._backend = agent, retriever, user, backend
        self._concurrency, self._timeout, self._resume = concurrency, timeout, resume

    @property
    def ids(self) -> list[str]:
        """The ids of all planned runs, including those kept from an earlier replay."""
        return list(self._trials)

    def __enter__(self) -> Self:
        """The agent is loaded first, so that a mistake in naming it leaves `out` as it was."""
        plan = self._plan
        with ExitStack() as stack:
            new_driver, new_search = stack.enter_context(self._drivers()), self._searches()
            new_user, new_backend = self._users(stack), self._hosts("backend", self._backend)
            self._pool = AgentPool(
                lambda: AgentSlot(new_driver(), new_search(), new_user(), new_backend()),
                self._concurrency,
                self._timeout,
            )
            first = stack.enter_context(closing(self._pool)).first
            first.start()
            for field, version in first.versions.items():
                setattr(plan, field, version)
            plan.backend_tools = {each.name: each for each in first.backend.tools} if first.backend else {}
            check_tools(plan)
            wanted = {id: partial(plan.blank_run, *each) for id, each in self._trials.items()}
            self._write = stack.enter_context(self.journal.open(wanted, self._resume)) if self.journal else None
            self._missing = dict.fromkeys(id for id in wanted if not (self.journal and id in self.journal.kept))
            self._stack = stack.pop_all()
        return self

    def __iter__(self) -> Iterator[Run]:
        for finished in self._pool.run_cases(CaseSession(self._plan, *self._trials[id]) for id in list(self._missing)):
            if self._write:
                self._write(finished)
            del self._missing[finished.id]
            yield finished

    def __exit__(self, *error: Any) -> None:
        """A signed log that lacks runs is left without its seal."""
        self._stack.__exit__(*((GeneratorExit, GeneratorExit(), None) if self._missing and not error[0] else error))

    def _drivers(self) -> AbstractContextManager[DriverFactory]:
        agent = self._agent
        if isinstance(agent, Command):
            return agent.drivers(self._environment)
        if isinstance(agent, Endpoint):
            return agent.drivers(self._plan, self._timeout)
        if isinstance(agent, str):
            return nullcontext(lambda: WorkerDriver("agent", agent, self._environment))
        return nullcontext(partial(InProcessDriver, agent, code_version(agent)))

    def _users(self, stack: ExitStack) -> Callable[[], HostClient | UserPlayer | None]:
        if not isinstance(self._user, UserModel):
            return self._hosts("user", self._user)
        player = stack.enter_context(self._user.player(self._timeout))
        return lambda: player

    def _hosts(self, role: Role, code: str | Callable[..., Any] | None) -> Callable[[], HostClient | None]:
        if code is None:
            return lambda: None
        if isinstance(code, str):
            return partial(HostWorker, role, code, self._environment)
        new_thread = partial(HostThread, role, code, code_version(code))
        new_thread().close()  # Unfit code is refused before the agent's process starts.
        return new_thread

    def _searches(self) -> Callable[[], SearchFunction | None]:
        retriever, passages = self._retriever, list(self._plan.cases.corpus.values())
        if isinstance(retriever, str):
            return lambda: RetrieverWorker(retriever, self._environment, passages)
        search: SearchFunction | None = None
        if retriever:
            try:
                search = build_search(retriever, passages)
            except InputError as error:
                raise InputError(f"cannot use the retriever `{name_of(retriever)}`: {error.message}") from None
            self._plan.index = f"{name_of(retriever)}@{getattr(search, 'version', None) or code_version(retriever)}"
        elif passages:
            search, self._plan.index = BM25(passages), BM25.version
        return lambda: search


def run(cases: CaseSource, agent: AnyAgent, out: StrPath | None = None, **options: Any) -> list[Run]:
    """Does what `remit run` does, and returns all the runs in the order of the cases. The options are `Replay`'s."""
    with Replay(cases, agent, out, **options) as replay:
        runs = {each.id: each for each in replay}
    if replay.journal and replay.journal.kept:
        runs = {each.id: each for each in remit.audit.pipeline.read(replay.journal.path)}
    return [runs[id] for id in replay.ids]


def _names(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _check_numbers(
    trials: int, concurrency: int, max_turns: int, timeout: float, price: tuple[float, float] | None
) -> None:
    if not 1 <= trials <= 1000:
        raise InputError("the number of trials must be from 1 to 1,000")
    if not 1 <= concurrency <= MAX_CONCURRENCY:
        raise InputError(f"the concurrency must be from 1 to {MAX_CONCURRENCY}")
    if not 1 <= max_turns <= 1000:
        raise InputError("the most turns must be from 1 to 1,000")
    if not 0 < timeout < math.inf:
        raise InputError("the time limit must be a number of seconds above 0")
    if price and not all(0 <= each < math.inf for each in price):
        raise InputError("a price must be a number of dollars, 0 or more")


def _choose(cases: CaseSet, split: str | None, ids: list[str]) -> list[Case]:
    if split and split not in get_args(Split):
        raise InputError(f"there is no split `{split}`", help=suggest(split, get_args(Split)))
    for id in ids:
        if id in cases.retired:
            raise InputError(f"the case `{id}` is retired", cases.retired[id].location)
        if id not in cases:
            raise InputError(f"there is no case `{id}`", help=did_you_mean(id, cases))
    chosen = [case for case in map(cases.__getitem__, ids or cases) if not split or case.split == split]
    if not chosen:
        raise InputError(f"{'none of these cases' if ids else 'no case'} is in the split `{split}`")
    return chosen
