"""What every kind of agent has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from importlib.util import find_spec

from remit.core.errors import InputError, how_to_install
from remit.replay.interface import Reply, Turn
from remit.replay.session import CaseSession

SECONDS_TO_DRAIN = 1
SLOT_THREAD = "remit-slot"
"""The name of the threads that attend to players."""


class AgentDriver(ABC):
    """One copy of the agent, which takes one case at a time."""

    is_stopped = False
    """Whether it must be replaced before the next case."""

    @abstractmethod
    def start(self) -> str:
        """Gets ready, and returns the agent's name and version. Raises `InputError` if it cannot be used."""

    @abstractmethod
    def answer(self, turn: Turn, session: CaseSession) -> Reply:
        """Raises `CrashError` to fail the case, and `InputError` to stop the replay."""

    def drain(self, session: CaseSession) -> None:  # noqa: B027
        """Gives what the last answer left running a moment to make its calls."""

    @abstractmethod
    def stop(self) -> None:
        """Ends an answer that is under way. This alone is called from another thread."""

    @abstractmethod
    def close(self) -> None: ...


DriverFactory = Callable[[], AgentDriver]


def require_package(package: str, what: str) -> None:
    if not find_spec(package):
        help = how_to_install("run")
        raise InputError(f"{what} needs the `{package}` package", help=help)
