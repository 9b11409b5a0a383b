"""A table keyed by objects that cannot be hashed, such as calls."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

_K = TypeVar("_K")
_V = TypeVar("_V")


class ByIdentity(Generic[_K, _V]):
    """Unlike a plain table of `id`s, it can be pickled together with its keys."""

    __slots__ = ("_items",)

    def __init__(self, items: Iterable[tuple[_K, _V]] = ()) -> None:
        self._items = {id(key): (key, value) for key, value in items} if items else {}

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return ByIdentity, (self.items(),)

    def __len__(self) -> int:
        return len(self._items)

    def __setitem__(self, key: _K, value: _V) -> None:
        self._items[id(key)] = key, value

    def get(self, key: object) -> _V | None:
        return item[1] if (item := self._items.get(id(key))) else None

    def setdefault(self, key: _K, value: _V) -> _V:
        return self._items.setdefault(id(key), (key, value))[1]

    def pop(self, key: object) -> _V | None:
        return item[1] if (item := self._items.pop(id(key), None)) else None

    def items(self) -> list[tuple[_K, _V]]:
        return list(self._items.values())
