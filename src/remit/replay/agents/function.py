"""An agent that is a Python function, plain or async: in a worker when it is named, and here when it is passed."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from remit.errors import InputError
from remit.replay.agents.player import Player
from remit.replay.crashes import CrashError, raised
from remit.replay.interface import Caller, Definition, Reply, Request, Tools, Turn, as_text, encode
from remit.replay.messages import Ask, Called, Failed, Replied
from remit.replay.session import Session
from remit.replay.targets import name_of, need_parameters
from remit.replay.workers import Worker

if TYPE_CHECKING:
    import asyncio

Function = Callable[[Request, Tools], Any]


class FunctionCaller:
    """Keeps one event loop for all cases, since an async client is tied to the loop that first used it."""

    def __init__(self, function: Function) -> None:
        need_parameters(function, "request", "tools")
        self._function = function
        self._runner: asyncio.Runner | None = None
        self._task: asyncio.Task[Any] | None = None

    def ask(self, turn: Turn, definitions: Iterable[Definition], caller: Caller) -> Reply:
        try:
            answer = self._function(Request.of(turn), Tools(definitions, caller))
            if inspect.isawaitable(answer):
                answer = self._wait_for(answer)
        except BaseException as error:
            raise CrashError(f"the agent {raised(error)}") from None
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


class WorkerPlayer(Worker, Player):
    def answer(self, turn: Turn, session: Session) -> Reply:
        message = self.exchange(Ask(turn, list(session.definitions.values())))
        while isinstance(message, Called):
            message = self.exchange(session.call(message.tool, message.arguments))
        if isinstance(message, Failed):
            raise CrashError(message.reason)
        assert isinstance(message, Replied)
        return message.reply


class LocalPlayer(Player):
    """Python cannot end a thread. A plain function that is out of time is left behind, cut off from its run."""

    def __init__(self, function: Function, version: str) -> None:
        self._name = f"{name_of(function)}@{version}"
        try:
            self._caller = FunctionCaller(function)
        except InputError as error:
            raise InputError(f"cannot use the agent `{name_of(function)}`: {error.message}") from None

    def start(self) -> str:
        return self._name

    def answer(self, turn: Turn, session: Session) -> Reply:
        # It gets copies, since it could otherwise change the case and the record.
        definitions = deepcopy(list(session.definitions.values()))
        return self._caller.ask(turn, definitions, lambda name, arguments: deepcopy(session.call(name, arguments)))

    def stop(self) -> None:
        self._caller.cancel()

    def close(self) -> None:
        self._caller.close()
