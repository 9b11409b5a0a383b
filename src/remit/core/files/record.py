"""One JSON value of a log, which knows the line of everything inside it."""

import re
from collections.abc import Iterator
from itertools import count, repeat
from typing import Any, TypeVar

import msgspec

from remit.core.errors import InputError
from remit.core.files.layout import Key, Layout
from remit.core.location import Location

T = TypeVar("T")

_PATH_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")


class Record:
    """A decoded value and its place. Only one that spans lines has a layout, so JSON Lines cost nothing extra."""

    __slots__ = ("file", "layout", "line", "value")

    def __init__(self, value: Any, file: str, line: int = 0, layout: Layout | None = None) -> None:
        self.value = value
        self.file = file
        self.line = line
        self.layout = layout

    @property
    def location(self) -> Location:
        return Location(self.file, self.line)

    @property
    def may_span_lines(self) -> bool:
        return self.layout is not None

    def __getitem__(self, key: Key) -> "Record":
        value = self.value[key]
        return _Member(value, self, key) if self.may_span_lines else Record(value, self.file, self.line)

    def __iter__(self) -> Iterator["Record"]:
        """The items of a list."""
        if self.may_span_lines:
            return map(_Member, self.value, repeat(self), count())
        return map(Record, self.value, repeat(self.file), repeat(self.line))

    def items_of(self, key: str) -> Iterator["Record"]:
        """The items of the list under `key`, which may be absent or null."""
        if isinstance(items := self.get(key), list):
            return iter(self[key])
        if items is not None:
            raise self[key].error(f"`{key}` must be a list")
        return iter(())

    def holding(self, value: Any) -> "Record":
        """A record for another value at this location, such as one decoded from a string here."""
        return Record(value, self.file, self.line)

    def with_value(self, value: Any) -> "Record":
        """Another value of the same shape, whose members keep their lines."""
        return Record(value, self.file, self.line, self.layout)

    def has(self, *keys: str) -> bool:
        """Whether this is an object with all of these keys."""
        if not isinstance(value := self.value, dict):
            return False
        return not keys or (keys[0] in value and (len(keys) == 1 or all(map(value.__contains__, keys))))

    def get(self, key: str) -> Any:
        """The value under `key`, if this is an object that has one."""
        return self.value.get(key) if isinstance(self.value, dict) else None

    def parse(self, shape: type[T], what: str) -> T:
        """The value as `shape`, or an error at the line of the member that does not fit."""
        try:
            return msgspec.convert(self.value, shape)
        except msgspec.ValidationError as error:
            problem, _, path = str(error).partition(" - at `$")
            path = path.rstrip("`")
            invalid = self
            for name, index in _PATH_STEP.findall(path.partition("[...]")[0]):
                invalid = invalid[name or int(index)]
            place = f" at `{path.lstrip('.')}`" if path else ""
            raise invalid.error(f"cannot read this {what}: {problem[0].lower()}{problem[1:]}{place}") from None

    def error(self, message: str, help: str = "") -> InputError:
        return InputError(message, self.location, help)


class _Member(Record):
    """A part of a record that spans lines. Few are ever asked for their line, so it is looked up only then."""

    __slots__ = ("_holder", "_key")

    may_span_lines = True

    def __init__(self, value: Any, holder: Record, key: Key) -> None:
        self.value = value
        self.file = holder.file
        self._holder = holder
        self._key = key

    @property
    def layout(self) -> Layout:  # type: ignore[override]
        return self._holder.layout.of(self._key)  # type: ignore[union-attr]

    @property
    def line(self) -> int:  # type: ignore[override]
        return self.layout.line
