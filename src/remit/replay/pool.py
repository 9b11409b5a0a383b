"""Runs several cases concurrently, and stops those that time out."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue

from remit.core.run import Run
from remit.replay.agents.driver import SECONDS_TO_DRAIN, AgentDriver
from remit.replay.crashes import CrashError
from remit.replay.inputs import merge
from remit.replay.search import SearchFunction
from remit.replay.session import CaseSession
from remit.replay.users import FunctionPlayer, UserPlayer
from remit.replay.workers import SECONDS_TO_EXIT, SLOT_THREAD, HostClient, RetrieverWorker, Worker

_POLL_SECONDS = 0.05

_Part = AgentDriver | RetrieverWorker | HostClient


class AgentSlot:
    """One instance of the agent, its retriever, user and backend, and the thread that runs them."""

    def __init__(
        self,
        driver: AgentDriver,
        search: SearchFunction | None,
        user: HostClient | UserPlayer | None,
        backend: HostClient | None,
    ) -> None:
        self.versions: dict[str, str] = {}
        """The name and version of each part, by its field of `Provenance`."""
        self.backend = backend
        self._driver = driver
        self._search = search
        self._user = FunctionPlayer(user) if isinstance(user, HostClient) else user
        parts = {"agent": driver, "index": search, "user": user, "backend": backend}
        self._parts = {field: part for field, part in parts.items() if isinstance(part, _Part)}
        self._inbox: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name=SLOT_THREAD, daemon=True)
        self._thread.start()

    @property
    def is_stopped(self) -> bool:
        return any(part.is_stopped for part in self._parts.values())

    def start(self) -> None:
        self.versions = self.versions or {field: part.start() for field, part in self._parts.items()}

    def submit(self, session: CaseSession, done: "SimpleQueue[tuple[AgentSlot, BaseException | None]]") -> None:
        def run_case() -> None:
            try:
                self.start()
                session.set_versions(self.versions)
                session.finish(self._converse(session))
            except BaseException as error:
                done.put((self, error))
                return
            done.put((self, None))

        self._inbox.put(run_case)

    def _converse(self, session: CaseSession) -> str | None:
        """Returns the agent's crash."""
        try:
            for turn in session.turns(self._search, self._user, self.backend):
                session.reply(self._driver.answer(turn, session))
                with session.clock.untimed(SECONDS_TO_DRAIN):
                    self._driver.drain(session)
        except CrashError as crash:
            return str(crash)
        return None

    def with_inputs(self, run: Run) -> Run:
        """Adds the files that the team's code has opened since the last run."""
        assert run.provenance
        versions: dict[str, str] = {}
        for part in self._parts.values():
            if isinstance(part, Worker):
                opened, part.opened = part.opened, {}
                merge(versions, opened)
        run.provenance.files = dict(sorted(versions.items())) or None
        return run

    def stop(self) -> None:
        for part in self._parts.values():
            part.stop()
        self.shut_down()

    def shut_down(self) -> None:
        self._inbox.put(None)

    def wait(self, deadline: float) -> None:
        self._thread.join(max(deadline - time.monotonic(), 0))

    def _work(self) -> None:
        while run_case := self._inbox.get():
            run_case()
        for part in self._parts.values():
            part.close()


class AgentPool:
    def __init__(self, new_slot: Callable[[], AgentSlot], size: int, timeout: float) -> None:
        self._new_slot = new_slot
        self._size = size
        self._timeout = timeout
        self.first = new_slot()
        self._idle = [self.first]
        self._busy: dict[AgentSlot, CaseSession] = {}
        self._done: SimpleQueue[tuple[AgentSlot, BaseException | None]] = SimpleQueue()

    def run_cases(self, sessions: Iterable[CaseSession]) -> Iterator[Run]:
        """Yields runs as they end. A slot gets no new case until its last run is consumed, so a kill loses none."""
        for session in sessions:
            slot = self._idle.pop() if self._idle else self._new_slot()
            self._busy[slot] = session
            slot.submit(session, self._done)
            while len(self._busy) >= self._size:
                yield from self._collect()
        while self._busy:
            yield from self._collect()

    def _collect(self) -> Iterator[Run]:
        with suppress(Empty):
            slot, error = self._done.get(timeout=_POLL_SECONDS)
            if slot in self._busy:
                if error := self._busy[slot].failure or error:
                    raise error
                if slot.is_stopped:
                    slot.stop()
                else:
                    self._idle.append(slot)
                yield slot.with_inputs(self._busy.pop(slot).run)
        now = time.monotonic()
        for slot, session in list(self._busy.items()):
            is_overdue = session.end_if_overdue(now, self._timeout)
            if session.failure:
                raise session.failure
            if is_overdue:
                slot.stop()
                yield slot.with_inputs(self._busy.pop(slot).run)

    def close(self) -> None:
        slots = [*self._idle, *self._busy]
        try:
            for slot, session in self._busy.items():
                session.end("the replay was stopped")
                slot.stop()
            for slot in self._idle:
                slot.shut_down()
            deadline = time.monotonic() + SECONDS_TO_EXIT
            for slot in slots:
                slot.wait(deadline)
        finally:
            for slot in slots:
                slot.stop()
