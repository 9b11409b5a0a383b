"""The values of a script, and its operators. `None` stands for both `null` and `undefined`."""

import operator
import re
from collections.abc import Callable
from enum import Enum
from typing import Any

from msgspec import Struct
from tree_sitter import Node


class _Unknown(Enum):
    UNKNOWN = "unknown"


UNKNOWN = _Unknown.UNKNOWN

_LARGEST_EXACT_NUMBER = 2**53
_ESCAPE = re.compile(r"\\(?:u\{([\da-fA-F]{1,5})\}|u([\da-fA-F]{4})|x([\da-fA-F]{2})|(\r\n|.))", re.S)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": "", "\r\n": ""}
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Mutable:
    is_known = True
    """False once untracked code may have changed it."""
    branch_depth = 0
    """How many undecided branches enclosed its creation."""


class Array(Mutable, list[Any]):
    pass


class Object(Mutable, dict[str, Any]):
    pass


class Scope(Struct):
    variables: dict[str, Any]
    outer: "Scope | None"
    branch_depth: int
    is_function: bool = False

    def defining(self, name: str) -> "Scope | None":
        scope: Scope | None = self
        while scope and name not in scope.variables:
            scope = scope.outer
        return scope

    @property
    def function(self) -> "Scope":
        return self if self.is_function or self.outer is None else self.outer.function


class Function(Struct, eq=False):
    node: Node
    scope: Scope


class Global(Struct, frozen=True):
    """Something that the script does not define, by its dotted path: `JSON.stringify`, `tools.exec_command`."""

    path: str


def current(value: Any) -> Any:
    return UNKNOWN if isinstance(value, Mutable) and not value.is_known else value


def truth_of(value: Any) -> bool | None:
    if value is UNKNOWN or isinstance(value, Global):
        return None
    return isinstance(value, Mutable) or bool(value)


def string_of(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, str | int) else UNKNOWN


def joined(parts: list[Any], separator: str = "") -> Any:
    texts = [string_of(part) for part in parts]
    return UNKNOWN if UNKNOWN in texts else separator.join(texts)


def number_of(literal: str) -> Any:
    for parse in (lambda text: int(text, 0), float):
        try:
            return _exact(parse(literal))
        except ValueError:
            continue
    return UNKNOWN


def _exact(number: Any) -> Any:
    if not abs(number) < _LARGEST_EXACT_NUMBER:
        return UNKNOWN
    return int(number) if isinstance(number, float) and number.is_integer() else number


def unescaped(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        code = match[1] or match[2] or match[3]
        return chr(int(code, 16)) if code else _ESCAPED.get(match[4], match[4])

    # Two escapes may be the halves of one character.
    return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def operate(sign: str, left: Any, right: Any) -> Any:
    if sign in ("==", "===", "!=", "!=="):
        if any(each is UNKNOWN or isinstance(each, Global) for each in (left, right)):
            return UNKNOWN
        is_plain = left is None or right is None or (type(left) is type(right) and isinstance(left, str | int))
        return (left == right) == (sign[0] == "=") if is_plain else UNKNOWN
    if sign == "+" and (isinstance(left, str) or isinstance(right, str)):
        return joined([left, right])
    if sign in _ARITHMETIC and type(left) in (int, float) and type(right) in (int, float):
        return _exact(_ARITHMETIC[sign](left, right))
    return UNKNOWN


def member_of(value: Any, key: str) -> Any:
    if isinstance(value := current(value), Object):
        return value.get(key, UNKNOWN if key in ("toString", "hasOwnProperty", "__proto__") else None)
    if isinstance(value, Array) or (isinstance(value, str) and value.isascii()):
        if key == "length":
            return len(value)
        if key.isdecimal() and len(key) < 10:
            return value[int(key)] if int(key) < len(value) else None
    return UNKNOWN


def as_json(value: Any, spend: Callable[[int], None]) -> Any:
    """A copy in plain lists and dicts, with `UNKNOWN` for the parts that are not known."""
    spend(len(value) // 100 + 1 if isinstance(value, str) else 1)
    if isinstance(value := current(value), Array):
        return [as_json(each, spend) for each in value]
    if isinstance(value, Object):
        return {key: as_json(each, spend) for key, each in value.items() if each is not None}
    return value if value is None or isinstance(value, str | int | float) else UNKNOWN


def from_json(value: Any) -> Any:
    if isinstance(value, list):
        return Array(map(from_json, value))
    return Object({key: from_json(each) for key, each in value.items()}) if isinstance(value, dict) else value


def is_complete(value: Any) -> bool:
    """Takes what `as_json` returns."""
    if isinstance(value, list | dict):
        return all(map(is_complete, value.values() if isinstance(value, dict) else value))
    return value is not UNKNOWN
