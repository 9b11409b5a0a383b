"""Runs a team's user function or backend class, in a worker process or in a thread of the harness."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import msgspec

from remit.core.errors import InputError
from remit.replay.crashes import describe_exception
from remit.replay.interface import (
    Request,
    ToolAnswer,
    ToolDefinition,
    ToolError,
    as_text,
    encode,
    encode_in_order,
)
from remit.replay.messages import Answered, CallTool, Failed, PlayUser, ReadState, Role, StartTrial, ToHost
from remit.replay.signatures import ToolMethod
from remit.replay.targets import require_parameters

if TYPE_CHECKING:
    import asyncio

_TOOL_ERROR_HELP = "for a failure that the agent should be told of, raise `remit.replay.ToolError`"


class Host(ABC):
    """Answers the harness's messages with a team's code, which may be async. Raises `InputError` if that is unfit."""

    tools: Sequence[ToolDefinition] = ()
    _runner: "asyncio.Runner | None" = None

    @abstractmethod
    def __init__(self, code: Callable[..., Any]) -> None: ...

    @abstractmethod
    def _answer(self, message: ToHost) -> Any: ...

    def handle(self, message: ToHost) -> Answered | Failed:
        try:
            return self._recorded(self._answer(message))
        except InputError as error:
            return Failed(error.message, error.help)
        except BaseException as error:
            return Failed(describe_exception(error), _TOOL_ERROR_HELP if isinstance(message, CallTool) else "")

    def close(self) -> None:
        if self._runner:
            self._runner.close()

    def _recorded(self, answer: Any) -> Answered:
        """A copy, since the backend goes on to change what it has returned."""
        answer = answer if isinstance(answer, ToolAnswer) else ToolAnswer(answer)
        try:
            return Answered(msgspec.json.decode(encode(answer), type=ToolAnswer))
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"gave what cannot be recorded: {error}") from None

    def _awaited(self, answer: Any) -> Any:
        if not inspect.isawaitable(answer):
            return answer
        import asyncio

        async def wait() -> Any:
            return await answer

        self._runner = self._runner or asyncio.Runner()
        return self._runner.run(wait())


class UserHost(Host):
    def __init__(self, code: Callable[..., Any]) -> None:
        self._function, self._takes_case = code, True
        try:
            require_parameters(code, "reply", "case")
        except InputError as error:
            self._takes_case = False
            with suppress(InputError):
                return require_parameters(code, "reply")
            raise error from None

    def _answer(self, message: ToHost) -> Any:
        assert isinstance(message, PlayUser)
        said = self._awaited(self._function(Request.of(message.reply), *[message.case] * self._takes_case))
        if not isinstance(said, str | None):
            raise InputError(
                f"returned a value of type {type(said).__name__}", help="return text, or `None` to end the conversation"
            )
        return said and as_text(said)


class BackendHost(Host):
    """Holds the object of the trial that is under way."""

    _backend: Any

    def __init__(self, code: Callable[..., Any]) -> None:
        if not inspect.isclass(code):
            raise InputError("it is not a class", help="write it as MODULE:CLASS, such as `shop:Shop`")
        require_parameters(code, "fixture")
        self._class: Callable[..., Any] = code
        self._methods = {each.definition.name: each for each in _public_methods(code)}
        self.tools = [each.definition for each in self._methods.values()]
        if not self.tools:
            raise InputError("it has no public methods", help="give it a method for each tool, with that tool's name")

    def _answer(self, message: ToHost) -> Any:
        if isinstance(message, StartTrial):
            self._backend = self._class(message.fixture)
            return None
        if isinstance(message, ReadState):
            return self._state()
        assert isinstance(message, CallTool)
        try:
            arguments = self._methods[message.method].convert(message.arguments)
            return self._awaited(getattr(self._backend, message.method)(**arguments))
        except ToolError as error:
            text = as_text(str(error)).removeprefix("Error: ")
            is_timeout = isinstance(error, TimeoutError)
            default = "the request timed out" if is_timeout else "the call failed"
            return ToolAnswer(f"Error: {text or default}", "timeout" if is_timeout else "error")

    def _state(self) -> Any:
        # With a default, `getattr` would hide an `AttributeError` inside a property.
        state = self._backend.state if "state" in dir(self._backend) else None
        state = self._awaited(state() if callable(state) else state)
        with suppress(TypeError, ValueError, RecursionError):
            return msgspec.Raw(encode_in_order(state))
        return state


HOSTS: dict[Role, type[UserHost | BackendHost]] = {"user": UserHost, "backend": BackendHost}


def _public_methods(kind: type) -> Iterator[ToolMethod]:
    for name, member in inspect.getmembers(kind, inspect.isroutine):
        if not name.startswith("_") and name != "state" and callable(member):
            is_unbound = not inspect.ismethod(member) and not isinstance(
                inspect.getattr_static(kind, name), staticmethod
            )
            with suppress(ValueError):  # A built-in method need not have a signature.
                yield ToolMethod(name, member, takes_self=is_unbound)
