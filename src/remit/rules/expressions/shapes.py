"""Cuts a value down to what an expression reads. The CEL library copies all that it is given, at each evaluation."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from remit.rules.expressions.reads import Read

_LARGEST_INT = 2**63 - 1


class Shape(Struct, frozen=True):
    """The parts of a value that are read. In its place, `None` stands for all of the value."""

    fields: "dict[str, Shape | None]"
    reads_others: bool
    others: "Shape | None"
    """The shape of each item or field that `fields` does not name."""
    is_searched: bool
    """Whether `in` may look through it, which takes whole items if it is a list."""


def shape_of(reads: Iterable[Read], depth: int = 0) -> Shape | None:
    """The shape of what all these reach after `depth` steps."""
    named: defaultdict[str, list[Read]] = defaultdict(list)
    others: list[Read] = []
    is_searched = False
    for read in reads:
        if len(read.steps) <= depth:
            if read.is_whole:
                return None
            continue
        step = read.steps[depth]
        (named[step] if isinstance(step, str) else others).append(read)
        is_searched |= depth == 0 and len(read.steps) == 1 and not read.is_whole and read.variable != "calls"
    fields = {name: shape_of(each + others, depth + 1) for name, each in named.items()}
    return Shape(fields, bool(others), shape_of(others, depth + 1) if others else None, is_searched)


def cut_to(shape: Shape | None, value: Any) -> Any:
    """A copy that CEL can take. The library would end a text at a NUL, and refuse a lone surrogate or a huge int."""
    kind = type(value)
    if kind is str:
        return value if value.isascii() and "\0" not in value else _encodable(value)
    if kind is dict:
        if shape is None:
            return {cut_to(None, key): cut_to(None, item) for key, item in value.items()}
        if shape.reads_others:
            return {cut_to(None, key): cut_to(shape.fields.get(key, shape.others), value[key]) for key in value}
        cut = {}
        for name, inner in shape.fields.items():  # A comprehension takes half as long again.
            if name in value:
                cut[name] = cut_to(inner, value[name])
        return cut
    if kind is list or kind is tuple:
        if shape is None or shape.is_searched:
            return [cut_to(None, item) for item in value]
        return [cut_to(shape.others, item) for item in value] if shape.reads_others else []
    if kind is int and abs(value) > _LARGEST_INT:
        return float(str(value))
    return value


def _encodable(text: str) -> str:
    return text.replace("\0", "\u2400").encode(errors="backslashreplace").decode()
