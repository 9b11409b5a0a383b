"""The interface through which a replay drives every kind of agent."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from remit.replay.interface import Reply, Turn
from remit.replay.session import CaseSession

SECONDS_TO_DRAIN = 1


class AgentDriver(ABC):
    """Drives one instance of the agent, one case at a time."""

    is_stopped = False
    """Whether it was stopped, and so must be replaced before the next case."""

    @abstractmethod
    def start(self) -> str:
        """Gets ready, and returns the agent's name and version. Raises `InputError` if it cannot be used."""

    @abstractmethod
    def answer(self, turn: Turn, session: CaseSession) -> Reply:
        """Raises `CrashError` to fail the case, and `InputError` to stop the replay."""

    def drain(self, session: CaseSession) -> None:  # noqa: B027
        """Waits briefly for tool calls from work that the last answer left running."""

    def stop(self) -> None:  # noqa: B027
        """Aborts the answer in progress. This is the only method that is called from another thread."""

    def close(self) -> None: ...  # noqa: B027


DriverFactory = Callable[[], AgentDriver]
