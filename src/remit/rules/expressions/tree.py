"""The syntax tree of an expression. The CEL library gives it only as a `cel.expr.ParsedExpr` in protobuf's encoding.

The field numbers are those of `syntax.proto` in the CEL specification.
"""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

Kind = Literal["constant", "name", "field", "has", "call", "list", "map", "loop"]
_Message = dict[int, list[Any]]

_TYPE_URL = b"type.googleapis.com/cel.expr.ParsedExpr"
_CONSTANT, _NAME, _SELECT, _CALL, _LIST, _MAP, _LOOP = range(3, 10)
_INT, _STRING = 3, 6
_VARINT, _FIXED_64, _BYTES = 0, 1, 2


class Term(Struct, eq=False):
    """A node of the tree. The parts of a loop are its range, start, condition, step and result."""

    kind: Kind
    name: str = ""
    """Of the variable, field or function; in a loop, of the variable that holds each item."""
    parts: "tuple[Term, ...]" = ()
    value: str | int | None = None
    """Of a constant that is text or a whole number; in a loop, the name of the accumulator."""
    message: _Message = {}

    @property
    def is_binding(self) -> bool:
        """`cel.bind` is written as a loop over nothing, whose accumulator is the name that it binds."""
        return self.kind == "loop" and self.name == "#unused"

    @property
    def is_text(self) -> bool:
        return self.kind == "constant" and isinstance(self.value, str)

    def walk(self) -> "Iterator[Term]":
        yield self
        for part in self.parts:
            yield from part.walk()

    def operands(self, operator: str) -> "list[Term]":
        """The `a`, `b` and `c` of `a && b && c`, or else the term itself."""
        if not self.calls(operator):
            return [self]
        return [operand for part in self.parts for operand in part.operands(operator)]

    def calls(self, *functions: str) -> bool:
        return self.kind == "call" and self.name in functions

    def is_name(self, name: object) -> bool:
        return self.kind == "name" and self.name == name

    def call_instead(self, function: str, operands: "tuple[Term, ...]" = ()) -> None:
        """Makes the encoded term a call of `function`, by default on the same operands."""
        self.message.pop(_NAME, None)
        self.message[_CALL] = [{2: [function.encode()], 3: [part.message for part in operands or self.parts]}]

    def encode_as(self, template: "Term", **terms: "Term") -> None:
        """Makes the encoded term the template, with these terms in the place of its names."""
        for each in template.walk():
            if each.kind == "name":
                each.message.clear()
                each.message.update(terms[each.name].message)
        self.message.clear()
        self.message.update(template.message)

    def serialize(self) -> bytes:
        return _encode({1: [_TYPE_URL], 2: [{2: [self.message]}]})


def read_tree(serialized: bytes) -> Term:
    return _term(_open(_open(_decode(serialized), 2)[0], 2)[0])


def _term(message: _Message) -> Term:
    number = max(message)
    [body] = _open(message, number)

    def parts(*numbers: int, of: _Message = body) -> tuple[Term, ...]:
        return tuple(_term(part) for each in numbers for part in _open(of, each))

    def text(number: int) -> str:
        return bytes(body[number][0]).decode() if number in body else ""

    if number == _CONSTANT:
        return Term("constant", "", (), text(_STRING) if _STRING in body else body.get(_INT, [None])[0], message)
    if number == _NAME:
        return Term("name", text(1), message=message)
    if number == _SELECT:
        return Term("has" if 3 in body else "field", text(2), parts(1), message=message)
    if number == _CALL:
        return Term("call", text(2), parts(1, 3), message=message)
    if number == _LIST:
        return Term("list", "", parts(1), message=message)
    if number == _MAP:
        entries = tuple(part for entry in _open(body, 2) for part in parts(3, 4, of=entry))
        return Term("map", "", entries, message=message)
    return Term("loop", text(1), parts(2, 4, 5, 6, 7), text(3), message)


def _open(message: _Message, number: int) -> list[_Message]:
    """Decodes the messages in a field in place, so that a change to one shows when its parent is encoded."""
    message[number] = [_decode(each) for each in message.get(number, ())]
    return message[number]


class _Double(bytes):
    """Eight bytes that are written without a length."""


def _decode(data: bytes) -> _Message:
    message: _Message = {}
    at = 0
    while at < len(data):
        tag, at = _read_varint(data, at)
        number, after = _read_varint(data, at) if tag & 7 != _FIXED_64 else (8, at)
        at = after if tag & 7 == _VARINT else after + number
        value = number if tag & 7 == _VARINT else (_Double if tag & 7 == _FIXED_64 else bytes)(data[after:at])
        message.setdefault(tag >> 3, []).append(value)
    return message


def _read_varint(data: bytes, at: int) -> tuple[int, int]:
    number = shift = 0
    while data[at] & 0x80:
        number, shift, at = number | (data[at] & 0x7F) << shift, shift + 7, at + 1
    return number | data[at] << shift, at + 1


def _encode(message: _Message) -> bytes:
    return b"".join(_field(number, value) for number, values in message.items() for value in values)


def _field(number: int, value: int | bytes | _Message) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3 | _VARINT) + _varint(value)
    if isinstance(value, _Double):
        return _varint(number << 3 | _FIXED_64) + value
    data = value if isinstance(value, bytes) else _encode(value)
    return _varint(number << 3 | _BYTES) + _varint(len(data)) + data


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _varint(number >> 7)
