"""Constraints on a call's arguments. They compare values, never their spelling."""

import re
from collections.abc import Callable, Collection
from enum import Enum
from typing import Annotated, Any

from msgspec import Struct

from remit.core.files.config import Format, Key
from remit.core.files.yaml_tree import Node
from remit.core.wording import listed
from remit.redaction.quoting import show_value

MISSING: Any = object()

_INDEX = re.compile(r"\[(-?\d+|\*?)\]")
_NUMBER = re.compile(r"-?[0-9]{1,9}")


class Fit(Enum):
    YES = "yes"
    NO = "no"
    INCOMPARABLE = "incomparable"
    """The value is of a type that the constraint cannot judge, such as "5000" against `min: 1000`."""


def worst_fit(fits: Collection[Fit]) -> Fit:
    return next((fit for fit in (Fit.NO, Fit.INCOMPARABLE) if fit in fits), Fit.YES)


def read_literal(node: Node) -> tuple[Any, ...]:
    """`1.10` and `01234` lose digits as numbers, so they stand for their text as well."""
    value = node.data()
    return (value, node.content) if type(value) in (int, float) and str(value) != node.content else (value,)


def _read_choices(node: Node, key: str) -> tuple[Any, ...]:
    if not node.items():
        raise node.error(f"`{key}` needs at least one value")
    return tuple(value for item in node.items() for value in read_literal(item))


class Constraint(Struct, frozen=True, kw_only=True):
    """Everything that one argument must satisfy. A literal is a `one_of` with a single value."""

    argument: str
    one_of: Annotated[tuple[Any, ...] | None, Key("It must equal one of these.", Format(_read_choices, {}))] = None
    min: Annotated[float | None, Key("It must be a number of at least this.")] = None
    max: Annotated[float | None, Key("It must be a number of at most this.")] = None
    matches: Annotated[str | None, Key("It must be text that matches this RE2 pattern as a whole.")] = None
    fullmatch: Callable[[str], object] | None = None
    fixture: Annotated[str | None, Key("It must equal this field of the case.")] = None
    """Binding it to a case sets `one_of`."""
    any_item: bool = False
    """For a path through a list: whether one matching item is enough, as for a prohibition, or all must match."""

    @property
    def is_unbound(self) -> bool:
        return self.fixture is not None and self.one_of is None

    def fit(self, arguments: dict[str, Any]) -> Fit:
        if self.is_unbound:
            return Fit.INCOMPARABLE
        if self.argument in arguments:
            return self._fit_value(arguments[self.argument])
        fits = set(map(self._fit_value, values_at(arguments, self.argument))) or {Fit.NO}
        if self.any_item:
            return next(fit for fit in (Fit.YES, Fit.INCOMPARABLE, Fit.NO) if fit in fits)
        # If only some items match, a permission does not apply, and a restriction may.
        return fits.pop() if len(fits) == 1 else Fit.INCOMPARABLE

    def __str__(self) -> str:
        demands = []
        if self.fixture is not None:
            value = f", {show_value(self.one_of[-1])}" if self.one_of else ""
            demands.append(f"be the case's {self.fixture}{value}")
        elif self.one_of is not None:
            demands.append("be " + listed(map(show_value, self.one_of), "or"))
        if self.min is not None:
            demands.append(f"be a number of at least {self.min}")
        if self.max is not None:
            demands.append(f"at most {self.max}" if self.min is not None else f"be a number of at most {self.max}")
        if self.matches is not None:
            demands.append(f"be text that matches {self.matches}")
        return f"{self.argument} must {' and '.join(demands)}"

    def _fit_value(self, value: Any) -> Fit:
        if value is MISSING or (value is None and self.one_of is None):
            return Fit.NO
        return worst_fit((self._fit_choices(value), self._fit_range(value), self._fit_pattern(value)))

    def _fit_choices(self, value: Any) -> Fit:
        if self.one_of is None or any(same_value(value, choice) for choice in self.one_of):
            return Fit.YES
        comparable = value is None or any(_kind(value) is _kind(choice) for choice in self.one_of)
        return Fit.NO if comparable else Fit.INCOMPARABLE

    def _fit_range(self, value: Any) -> Fit:
        if self.min is None and self.max is None:
            return Fit.YES
        if _kind(value) is not float:
            return Fit.INCOMPARABLE
        within = (self.min is None or value >= self.min) and (self.max is None or value <= self.max)
        return Fit.YES if within else Fit.NO

    def _fit_pattern(self, value: Any) -> Fit:
        if self.fullmatch is None:
            return Fit.YES
        if not isinstance(value, str):
            return Fit.INCOMPARABLE
        return Fit.YES if self.fullmatch(value) else Fit.NO


def look_up(arguments: Any, key: str) -> Any:
    """The argument that a dotted key reaches, a list if it reaches several, or `MISSING`."""
    if isinstance(arguments, dict) and key in arguments:
        return arguments[key]
    values = [value for value in values_at(arguments, key) if value is not MISSING]
    return values if len(values) > 1 else values[0] if values else MISSING


def values_at(value: Any, path: str) -> list[Any]:
    """In a list, `items.0.sku` or `items[0].sku` is one item's, and `items.*.sku` or `items.sku` is each item's.

    A name that itself has dots is found too. An item that lacks the rest of the path gives `MISSING`.
    """
    if isinstance(value, dict) and path in value:
        return [value[path]]
    head, dot, rest = _INDEX.sub(lambda index: f".{index[1] or '*'}", path).lstrip(".").partition(".")
    if isinstance(value, dict):
        found = [value.get(head, MISSING)]
    elif not isinstance(value, list):
        return [MISSING]
    elif _NUMBER.fullmatch(head):
        found = [value[int(head)] if -len(value) <= int(head) < len(value) else MISSING]
    elif head == "*":
        found = value
    else:
        return [each for item in value for each in values_at(None if isinstance(item, list) else item, path)]
    return [each for item in found for each in values_at(item, rest)] if dot else found


def same_value(left: Any, right: Any) -> bool:
    """JSON equality: 1 equals 1.0 but neither "1" nor true, and the order of keys is free."""
    if _kind(left) is not _kind(right):
        return False
    if isinstance(left, dict):
        return left.keys() == right.keys() and all(same_value(item, right[key]) for key, item in left.items())
    if isinstance(left, list):
        return len(left) == len(right) and all(map(same_value, left, right))
    return bool(left == right)


def _kind(value: Any) -> type:
    return float if type(value) is int else type(value)
