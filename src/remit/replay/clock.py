"""The time that a case has taken, and whose it was."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

AGENT = "the agent"


class CaseClock:
    """Counts the agent's time alone, so that a slow user or backend is not held against it."""

    def __init__(self) -> None:
        self._began: float | None = None
        self._wait: tuple[str, float] | None = None

    def start(self) -> None:
        self._began = time.monotonic()

    @property
    def milliseconds(self) -> float:
        return 0 if self._began is None else round(max(time.monotonic() - self._began, 0) * 1000, 2)

    def overdue(self, now: float, limit: float) -> str | None:
        """Who has taken more than `limit` seconds: the agent in all, or another over one answer."""
        who, since = self._wait or (AGENT, self._began)
        return who if since is not None and now - since > limit else None

    @contextmanager
    def waiting_for(self, who: str) -> Iterator[None]:
        assert self._began is not None
        since = time.monotonic()
        self._wait = who, since
        try:
            yield
        finally:
            self._began += time.monotonic() - since
            self._wait = None

    @contextmanager
    def untimed(self, seconds: float) -> Iterator[None]:
        """Excludes the block from the latency, as the user already has a reply, and extends the time limit for it."""
        assert self._began is not None
        spent = time.monotonic() - self._began
        self._began += seconds
        try:
            yield
        finally:
            self._began = time.monotonic() - spent
