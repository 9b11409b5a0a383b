"""An agent that is a plain or async Python function. It runs in a worker if named, and in-process if passed."""

import inspect
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from remit.core.errors import InputError
from remit.core.run import Arguments
from remit.replay.agents.driver import SECONDS_TO_DRAIN, AgentDriver
from remit.replay.agents.leftovers import holds
from remit.replay.crashes import CrashError, describe_exception
from remit.replay.interface import Caller, Reply, Request, ToolAnswer, ToolDefinition, Tools, Turn, as_text, encode
from remit.replay.messages import Ask, Called, Drain, Drained, Failed, FromWorker, Replied
from remit.replay.session import CaseSession
from remit.replay.targets import name_of, require_parameters
from remit.replay.workers import SLOT_THREAD, Worker

if TYPE_CHECKING:
    import asyncio

Function = Callable[[Request, Tools], Any]

_POLL_SECONDS = 0.005


class FunctionCaller:
    """Keeps one event loop for all cases, since an async client is tied to the loop that first used it."""

    def __init__(self, function: Function) -> None:
        require_parameters(function, "request", "tools")
        self._function = function
        self._runner: asyncio.Runner | None = None
        self._task: asyncio.Task[Any] | None = None
        self._earlier_work: set[object] = set()
        self._caller: Caller | None = None

    def ask(self, turn: Turn, definitions: Iterable[ToolDefinition], caller: Caller) -> Reply:
        self._earlier_work = {*threading.enumerate(), *self._tasks()}
        self._caller = caller
        try:
            return self._ask(turn, definitions, caller)
        except CrashError:
            self.drain()
            raise

    @property
    def is_busy(self) -> bool:
        """Whether a thread or a task that the last turn started is still going."""
        return bool(self._new_work())

    def drain(self) -> bool:
        """Waits briefly for background work, whose calls belong to the run. Returns whether any may still call."""
        deadline = time.monotonic() + SECONDS_TO_DRAIN
        while self.is_busy and time.monotonic() < deadline:
            if self._runner:
                with suppress(BaseException):
                    self._runner.run(sys.modules["asyncio"].sleep(_POLL_SECONDS))
            else:
                time.sleep(_POLL_SECONDS)
        return self.is_busy and holds(self._new_work(), self._caller)

    def _new_work(self) -> set[object]:
        threads = [each for each in threading.enumerate() if each.name != SLOT_THREAD]
        return {*threads, *self._tasks()} - self._earlier_work

    def _tasks(self) -> set[object]:
        return sys.modules["asyncio"].all_tasks(self._runner.get_loop()) if self._runner else set()

    def _ask(self, turn: Turn, definitions: Iterable[ToolDefinition], caller: Caller) -> Reply:
        try:
            answer = self._function(Request.of(turn), Tools(definitions, caller))
            if inspect.isawaitable(answer):
                answer = self._wait_for(answer)
        except BaseException as error:
            raise CrashError(f"the agent {describe_exception(error)}") from None
        reply = answer if isinstance(answer, Reply) else Reply(answer)
        if reply.text is None:
            raise CrashError("the agent returned no reply")
        try:
            return msgspec.json.decode(encode(replace(reply, text=as_text(reply.text))), type=Reply)
        except Exception as error:
            raise CrashError(f"the agent's reply cannot be recorded: {error}") from None

    def cancel(self) -> None:
        if task := self._task:
            with suppress(RuntimeError):
                task.get_loop().call_soon_threadsafe(task.cancel)

    def close(self) -> None:
        if self._runner:
            self._runner.close()

    def _wait_for(self, answer: Awaitable[Any]) -> Any:
        import asyncio  # A plain agent's worker starts sooner without it.

        async def wait() -> Any:
            self._task = asyncio.current_task()
            return await answer

        self._runner = self._runner or asyncio.Runner()
        return self._runner.run(wait())


class WorkerDriver(Worker, AgentDriver):
    _is_busy = False

    def answer(self, turn: Turn, session: CaseSession) -> Reply:
        message = self._serve_calls(Ask(turn, list(session.definitions.values())), session)
        if isinstance(message, Failed):
            raise CrashError(message.reason)
        assert isinstance(message, Replied)
        self._is_busy = message.is_busy
        return message.reply

    def drain(self, session: CaseSession) -> None:
        if self._is_busy and self._serve_calls(Drain(), session) == Drained(may_call=True):
            session.note_unfinished_work()

    def _serve_calls(self, command: Ask | Drain, session: CaseSession) -> FromWorker:
        message = self.exchange(command)
        while isinstance(message, Called):
            call = session.stale_call if message.is_stale else session.call
            message = self.exchange(call(message.tool, message.arguments))
        return message


class InProcessDriver(AgentDriver):
    """Python cannot kill a thread, so a plain function that times out keeps running but can no longer alter its run."""

    _session: CaseSession

    def __init__(self, function: Function, version: str) -> None:
        self._name = f"{name_of(function)}@{version}"
        try:
            self._caller = FunctionCaller(function)
        except InputError as error:
            raise InputError(f"cannot use the agent `{name_of(function)}`: {error.message}") from None

    def start(self) -> str:
        return self._name

    def answer(self, turn: Turn, session: CaseSession) -> Reply:
        def call(name: str, arguments: Arguments) -> ToolAnswer:
            return deepcopy((session.call if session is self._session else self._session.stale_call)(name, arguments))

        self._session = session
        # It gets copies, since it could otherwise change the case and the record.
        return self._caller.ask(_copy_of(turn), deepcopy(list(session.definitions.values())), call)

    def drain(self, session: CaseSession) -> None:
        if self._caller.drain():
            session.note_unfinished_work()

    def stop(self) -> None:
        self._caller.cancel()

    def close(self) -> None:
        self._caller.close()


def _copy_of(turn: Turn) -> Turn:
    """Several times quicker than `deepcopy`, which matters since each turn holds all the earlier ones."""
    return msgspec.json.decode(encode(turn), type=Turn)
