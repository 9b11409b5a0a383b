"""Plays several cases at once, and ends those that run out of time."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue

from remit.core.run import Run
from remit.replay.agents.player import SEAT_THREAD, SECONDS_TO_SETTLE, Player
from remit.replay.crashes import CrashError
from remit.replay.search import Search
from remit.replay.session import Session
from remit.replay.workers import SECONDS_TO_EXIT, RetrieverWorker

_SECONDS_BETWEEN_LOOKS = 0.05


class Seat:
    """A copy of the agent with its retriever, and the thread that attends to them."""

    def __init__(self, player: Player, search: Search | None) -> None:
        self.agent = ""
        self.index: str | None = None
        self._player = player
        self._search = search
        self._retriever = search if isinstance(search, RetrieverWorker) else None
        self._parts: list[Player | RetrieverWorker] = [player, self._retriever] if self._retriever else [player]
        self._inbox: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._attend, name=SEAT_THREAD, daemon=True)
        self._thread.start()

    @property
    def is_spent(self) -> bool:
        return any(part.is_spent for part in self._parts)

    def start(self) -> None:
        if not self.agent:
            self.agent = self._player.start()
            self.index = self._retriever.start() if self._retriever else None

    def take(self, session: Session, done: "SimpleQueue[tuple[Seat, BaseException | None]]") -> None:
        def play() -> None:
            try:
                self.start()
                session.made_by(self.agent, self.index)
                for turn in session.turns(self._search):
                    session.reply(turn, self._player.answer(turn, session))
                    with session.off_the_clock(SECONDS_TO_SETTLE):
                        self._player.settle(session)
                session.end()
            except CrashError as crash:
                session.end(str(crash))
            except BaseException as error:
                done.put((self, error))
                return
            done.put((self, None))

        self._inbox.put(play)

    def stop(self) -> None:
        for part in self._parts:
            part.stop()
        self.dismiss()

    def dismiss(self) -> None:
        self._inbox.put(None)

    def wait(self, deadline: float) -> None:
        self._thread.join(max(deadline - time.monotonic(), 0))

    def _attend(self) -> None:
        while play := self._inbox.get():
            play()
        for part in self._parts:
            part.close()


class Pool:
    def __init__(self, new_seat: Callable[[], Seat], size: int, timeout: float) -> None:
        self._new_seat = new_seat
        self._size = size
        self._timeout = timeout
        self.first = new_seat()
        self._idle = [self.first]
        self._busy: dict[Seat, Session] = {}
        self._done: SimpleQueue[tuple[Seat, BaseException | None]] = SimpleQueue()

    def play(self, sessions: Iterable[Session]) -> Iterator[Run]:
        """Yields runs as they end. A seat gets no new case until its last run has been taken, so a kill loses none."""
        for session in sessions:
            seat = self._idle.pop() if self._idle else self._new_seat()
            self._busy[seat] = session
            seat.take(session, self._done)
            while len(self._busy) >= self._size:
                yield from self._collect()
        while self._busy:
            yield from self._collect()

    def _collect(self) -> Iterator[Run]:
        with suppress(Empty):
            seat, error = self._done.get(timeout=_SECONDS_BETWEEN_LOOKS)
            if seat in self._busy:
                if error:
                    raise error
                if seat.is_spent:
                    seat.stop()
                else:
                    self._idle.append(seat)
                yield self._busy.pop(seat).run
        now = time.monotonic()
        for seat, session in list(self._busy.items()):
            if session.began is not None and now - session.began > self._timeout:
                session.end(f"the agent ran out of time after {self._timeout:g} s")
                seat.stop()
                yield self._busy.pop(seat).run

    def close(self) -> None:
        seats = [*self._idle, *self._busy]
        try:
            for seat, session in self._busy.items():
                session.end("the replay was stopped")
                seat.stop()
            for seat in self._idle:
                seat.dismiss()
            deadline = time.monotonic() + SECONDS_TO_EXIT
            for seat in seats:
                seat.wait(deadline)
        finally:
            for seat in seats:
                seat.stop()
