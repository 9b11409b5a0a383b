"""Records the calls of Python functions from inside the agent's process."""

import inspect
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, Self, TypeVar, overload

import msgspec

from remit.core.files.text import StrPath, encodable
from remit.readers.sealing.keys import SigningKey
from remit.readers.sealing.lines import APPROVAL, CALL, MESSAGE, RESULT
from remit.recording.logs import new_log

Function = TypeVar("Function", bound=Callable[..., Any])
Ask = Callable[[str, dict[str, Any]], bool | Awaitable[bool]]


class Recorder:
    """Writes one run to a new log. `close`, or the end of a `with` block, seals it.

    Code in this process can read the key and bypass the recorder. `remit record` has neither weakness.

    Args:
        out: The log's file, or a folder for it.
        key: The `.key` file to sign with.
    """

    def __init__(self, out: StrPath, key: StrPath | None = None) -> None:
        self._log = new_log(out, None if key is None else SigningKey(key))
        self.file = self._log.name

    def system(self, text: str) -> None:
        """Records instructions or context that the application gave the agent."""
        self._say("system", text)

    def user(self, text: str) -> None:
        """Records what the user said."""
        self._say("user", text)

    def agent(self, text: str) -> None:
        """Records what the agent said to the user."""
        self._say("assistant", text)

    @overload
    def tool(
        self, function: Function, *, name: str = "", ask: Ask | None = None, omit: Collection[str] = ()
    ) -> Function: ...
    @overload
    def tool(
        self, *, name: str = "", ask: Ask | None = None, omit: Collection[str] = ()
    ) -> Callable[[Function], Function]: ...
    def tool(self, function: Any = None, *, name: str = "", ask: Ask | None = None, omit: Collection[str] = ()) -> Any:
        """Wraps a plain or async function. A call that cannot be logged is not made, and raises `InputError`.

        Args:
            function: The tool. Without it, this returns a decorator.
            name: Its name in the log. The default is the function's.
            ask: Called with the name and the arguments to ask a person. Anything but `True` is a refusal, which
                raises `PermissionError`. It may be async if the tool is.
            omit: Parameters to keep out of the log, such as a framework's context.
        """
        if function is None:
            return partial(self.tool, name=name, ask=ask, omit=omit)
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise TypeError("a generator returns before it has done its work, so its result cannot be recorded")
        name = name or function.__name__
        arguments_of = partial(_by_name, inspect.signature(function), {omit} if isinstance(omit, str) else set(omit))

        @wraps(function)
        def recorded(*positional: Any, **named: Any) -> Any:
            call = self._begin(name, arguments := arguments_of(positional, named))
            with self._logging_failure(call):
                if ask:
                    self._decide(call, name, ask(name, arguments))
                result = function(*positional, **named)
            return self._finish(call, result) if inspect.iscoroutine(result) else self._end(call, "ok", result)

        @wraps(function)
        async def recorded_async(*positional: Any, **named: Any) -> Any:
            call = self._begin(name, arguments := arguments_of(positional, named))
            with self._logging_failure(call):
                if ask:
                    answer = ask(name, arguments)
                    self._decide(call, name, await answer if inspect.isawaitable(answer) else answer)
                work = function(*positional, **named)
            return await self._finish(call, work)

        return recorded_async if inspect.iscoroutinefunction(function) else recorded

    def close(self) -> None:
        if not self._log.closed:
            self._log.seal()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        """Seals the log after an exception too, because it is still complete."""
        self.close()

    def _say(self, role: str, text: str) -> None:
        self._log.append(MESSAGE, {"role": role, "text": _as_json(str(text))})

    def _begin(self, name: str, arguments: dict[str, Any]) -> int:
        return self._log.append(CALL, {"tool": name, "arguments": {k: _as_json(v) for k, v in arguments.items()}})

    async def _finish(self, call: int, work: Awaitable[Any]) -> Any:
        with self._logging_failure(call):
            result = await work
        return self._end(call, "ok", result)

    @contextmanager
    def _logging_failure(self, call: int) -> Iterator[None]:
        """Logs an exception as the result. A cancelled call gets no result, because its outcome is unknown."""
        try:
            yield
        except Exception as error:
            self._end(call, "error", f"{type(error).__name__}: {error}")
            raise

    def _decide(self, call: int, name: str, answer: object) -> None:
        self._log.append(APPROVAL, {"call": call, "granted": answer is True})
        if answer is not True:
            raise PermissionError(f"the user did not approve this call of {name}")

    def _end(self, call: int, outcome: str, result: Any) -> Any:
        self._log.append(RESULT, {"call": call, "outcome": outcome, "result": _as_json(result)})
        return result


def _by_name(
    signature: inspect.Signature, omit: set[str], positional: tuple[Any, ...], named: dict[str, Any]
) -> dict[str, Any]:
    """The arguments by name, including defaults, because a contract's limits apply to those too."""
    try:
        bound = signature.bind(*positional, **named)
    except TypeError:
        arguments = dict(zip(signature.parameters, positional, strict=False)) | named  # It is an attempt all the same.
    else:
        bound.apply_defaults()
        arguments = {}
        for name, value in bound.arguments.items():
            arguments |= value if signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD else {name: value}
    if (first := next(iter(signature.parameters), None)) in ("self", "cls"):
        omit = omit | {first}
    return {name: value for name, value in arguments.items() if name not in omit}


def _as_json(value: Any) -> Any:
    """Converts any value to JSON. It never raises, so that logging cannot break a tool."""
    try:
        return msgspec.Raw(_encode(value))
    except Exception:
        return encodable(value) if isinstance(value, str) else ascii(value)


def _encode_fallback(value: Any) -> Any:
    return value.model_dump(mode="json") if hasattr(value, "model_dump") else str(value)


_encode = msgspec.json.Encoder(enc_hook=_encode_fallback, decimal_format="number").encode
