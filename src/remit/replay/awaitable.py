"""Tool results that an async agent may use directly or await, since a team's real tools may be sync or async."""

import sys
from collections.abc import Generator
from typing import Any, NoReturn


class _Awaitable:
    """It has a coroutine's methods, so that a task can be made of it."""

    plain: Any

    def __await__(self) -> Generator[None, None, Any]:
        yield
        return self.plain

    def send(self, value: object) -> NoReturn:
        raise StopIteration(self.plain)

    def throw(self, error: BaseException, *_: object) -> NoReturn:
        raise error

    def close(self) -> None:
        pass


class _Constant(_Awaitable):
    """`None`, `True` and `False`, whose types cannot be extended."""

    def __init__(self, plain: Any) -> None:
        self.plain = plain

    def __bool__(self) -> bool:
        return bool(self.plain)

    def __eq__(self, other: object) -> bool:
        return bool(self.plain == other)

    def __hash__(self) -> int:
        return hash(self.plain)

    def __repr__(self) -> str:
        return repr(self.plain)

    def tolist(self) -> Any:
        """How `encode` finds the plain value."""
        return self.plain


# `asyncio.gather` hashes what it is given.
_TYPES = {
    kind: type(kind.__name__, (_Awaitable, kind), {"__hash__": kind.__hash__ or object.__hash__})
    for kind in (dict, list, str, int, float)
}


def is_in_a_loop() -> bool:
    try:
        return bool(sys.modules["asyncio"].get_running_loop())
    except (KeyError, RuntimeError):
        return False


def awaitable(value: Any) -> Any:
    result = _TYPES.get(type(value), _Constant)(value)
    result.plain = value
    return result
