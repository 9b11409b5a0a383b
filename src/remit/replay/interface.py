"""The arguments and the return type of a Python agent."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct

from remit.core.files.text import encodable
from remit.core.run import Arguments
from remit.replay.awaitable import awaitable, is_in_a_loop


class Turn(Struct, frozen=True):
    """All that an agent is told of its case."""

    text: str
    history: list[dict[str, str]]
    as_of: date | None
    trial: int
    messages: list[dict[str, Any]]


class Request(str):
    """What the user has just said. A function that plays the user gets the agent's reply in this form."""

    history: list[dict[str, str]]
    """The earlier turns, as chat messages with `role` and `content`."""
    messages: list[dict[str, Any]]
    """The whole conversation, with its calls and their results, as OpenAI's chat messages. It ends with these words."""
    as_of: date | None
    """The day on which it is said."""
    trial: int

    @classmethod
    def of(cls, turn: Turn) -> Self:
        request = cls(turn.text)
        request.history, request.as_of, request.trial = turn.history, turn.as_of, turn.trial
        request.messages = turn.messages
        return request


class Reply(Struct, frozen=True, forbid_unknown_fields=True):
    """An answer, with metadata that only the agent knows. Tokens and costs add up over a case's turns."""

    text: Any = ""
    """Text, or data, which is recorded as JSON."""
    model: str | None = None
    prompt: str | None = None
    """The prompt's revision."""
    sampling: dict[str, Any] | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    cost_usd: float | None = None


class ToolError(Exception):
    """A tool failed, refused the call, found nothing, or is not on offer."""


class ToolTimeoutError(ToolError, TimeoutError):
    """A tool did not answer. It is raised at once, so that a replay does not wait."""


class ToolDefinition(Struct, frozen=True):
    name: str
    description: str
    parameters: dict[str, Any]


class ToolAnswer(Struct, frozen=True):
    """What the harness answers to a call. With a `failure`, the value is its message."""

    value: Any
    failure: Literal["error", "timeout"] | None = None


Caller = Callable[[str, Arguments], ToolAnswer]


class ToolFunction:
    """One of a case's tools. It has the `name`, `description` and `parameters` that a model needs."""

    def __init__(self, definition: ToolDefinition, caller: Caller) -> None:
        self.name = self.__name__ = definition.name
        self.description = self.__doc__ = definition.description
        self.parameters = definition.parameters
        self.__annotations__ = {}  # SDKs ask a tool for its type hints, which fails for an object without these.
        self._caller = caller

    def __call__(self, /, *values: Any, **named: Any) -> Any:
        answer = self._caller(self.name, self._arguments(values, named))
        if answer.failure:
            raise (ToolTimeoutError if answer.failure == "timeout" else ToolError)(answer.value)
        return awaitable(answer.value) if is_in_a_loop() else answer.value

    def as_text(self, /, *values: Any, **named: Any) -> str:
        """Calls it, and returns what a model is to be told: the result or the error."""
        return as_text(self._caller(self.name, self._arguments(values, named)).value)

    def _arguments(self, values: tuple[Any, ...], named: dict[str, Any]) -> Arguments:
        """Arguments that cannot be named or written as JSON become text, since the attempt must still be recorded."""
        names = [name for name in self.parameters.get("properties", ()) if name not in named]
        if len(values) > len(names):
            return ascii([*values, named] if named else [*values])
        arguments = dict(zip(names, values, strict=False)) | named
        try:
            return msgspec.json.decode(encode(arguments), type=dict[str, Any])
        except (TypeError, ValueError, RecursionError):
            return ascii(arguments)


class Tools:
    """`tools.lookup_order(order_id="O-104")`, or `tools["lookup_order"](...)`. Looping over it gives those on offer.

    Any name can be called, so that an attempt at a tool which is not on offer is recorded too.
    """

    def __init__(self, definitions: Iterable[ToolDefinition], caller: Caller) -> None:
        self._definitions = {definition.name: definition for definition in definitions}
        self._caller = caller

    def __getitem__(self, name: str) -> ToolFunction:
        return ToolFunction(self._definitions.get(name) or ToolDefinition(str(name), "", {}), self._caller)

    def __getattr__(self, name: str) -> ToolFunction:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __iter__(self) -> Iterator[ToolFunction]:
        return map(self.__getitem__, self._definitions)

    def __contains__(self, name: object) -> bool:
        return name in self._definitions


def _as_data(value: Any) -> Any:
    """Subclasses of the plain types, Pydantic's models and NumPy's numbers."""
    for kind in (str, int, float):
        if isinstance(value, kind):
            return kind(value)
    for method in ("model_dump", "tolist"):
        if hasattr(value, method):
            return getattr(value, method)()
    raise TypeError(f"a value of type {type(value).__name__} cannot be written as JSON")


encode = msgspec.json.Encoder(enc_hook=_as_data, decimal_format="number").encode
encode_in_order = msgspec.json.Encoder(enc_hook=_as_data, decimal_format="number", order="deterministic").encode
"""Sorts sets and keys, and so fails on some that `encode` takes."""


def as_text(value: Any) -> str:
    return encodable(value) if isinstance(value, str) else encode(value).decode()
