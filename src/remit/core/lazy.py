"""Lazy evaluation and caching."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, AnyStr, TypeVar, cast

_K = TypeVar("_K")
_T = TypeVar("_T")
_MOST_KEYS = 50_000
_LONGEST_WORD = 80

if TYPE_CHECKING:
    lazy = cached_property
else:

    class lazy(cached_property):  # noqa: N801
        """A `cached_property` that takes no lock and avoids `__dict__`, whose use slows every attribute access."""

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            setattr(instance, self.attrname, value := self.func(instance))
            return value


def memoised(function: Callable[[_K], _T]) -> Callable[[_K], _T]:
    """Remembers a function of a word or a few in a plain table, so that mapping it over known ones runs no Python."""

    class Table(dict[_K, _T]):
        def __missing__(self, key: _K) -> _T:
            if len(self) >= _MOST_KEYS:
                self.clear()
            value = function(key)
            if not isinstance(key, str) or len(key) <= _LONGEST_WORD:
                self[key] = value
            return value

    return Table().__getitem__


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """A pattern compiled on first use. A small job needs only half of them, and compiling dominates its time."""
    return cast("re.Pattern[AnyStr]", _Uncompiled(pattern, flags))


class _Uncompiled:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self._pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, method := getattr(re.compile(self._pattern, self._flags), name))
        return method
