"""One JSON value of a log, which knows the line of everything inside it."""

import json
import re
from collections.abc import Iterator
from itertools import chain, count, repeat
from typing import Any, TypeVar

import msgspec

from remit.core.errors import InputError
from remit.core.location import Location

T = TypeVar("T")
Key = str | int

_skip_value = json.JSONDecoder().raw_decode
_BEFORE_A_MEMBER = re.compile(r'[\s,]*+(?:("(?:[^"\\]++|\\.)*+")\s*+:\s*+)?(?![\]}])')
_PATH_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")


class Record:
    """A decoded value and its place.

    `text` is the value as it was written. It is kept only when it spans lines, and is searched only when
    the line of a member is wanted, so a line of JSON Lines costs nothing extra.
    """

    __slots__ = ("_members", "file", "line", "text", "value")

    def __init__(
        self, value: Any, file: str, line: int = 0, text: str = "", members: "dict[Key, Record] | None" = None
    ) -> None:
        self.value = value
        self.file = file
        self.line = line
        self.text = text
        self._members = members

    @property
    def location(self) -> Location:
        return Location(self.file, self.line)

    @property
    def spans_lines(self) -> bool:
        return bool(self.text or self._members)

    def __getitem__(self, key: Key) -> "Record":
        if self._members is None and self.text:
            self._members = {key: Record(None, self.file, line, text) for key, line, text, _ in self._places()}
        written = self._members.get(key) if self._members else None
        return written.with_value(self.value[key]) if written else Record(self.value[key], self.file, self.line)

    def __iter__(self) -> Iterator["Record"]:
        """The items of a list."""
        if self._members:
            return map(self.__getitem__, range(len(self.value)))
        if self.text:
            # A reader may have put more items in the value than were written.
            places = zip(self.value, chain(self._places(), repeat((0, self.line, "", None))), strict=False)
            return (Record(item, self.file, line, text) for item, (_, line, text, _) in places)
        return map(Record, self.value, repeat(self.file), repeat(self.line))

    def items_of(self, key: str) -> Iterator["Record"]:
        """The items of the list under `key`, which may be absent or null."""
        items = self.get(key)
        if items is not None and not isinstance(items, list):
            raise self[key].error(f"`{key}` must be a list")
        return iter(self[key] if items else ())

    def holding(self, value: Any) -> "Record":
        """A record for another value at this location, such as one decoded from a string here."""
        return Record(value, self.file, self.line)

    def with_value(self, value: Any) -> "Record":
        """Another value of the same shape, whose members keep their lines."""
        return Record(value, self.file, self.line, self.text, self._members)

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

    def members_as_written(self) -> Iterator[tuple[Key, "Record"]]:
        """The members in `text`, including every occurrence of a repeated key."""
        return ((key, Record(value, self.file, line, text)) for key, line, text, value in self._places())

    def _places(self) -> Iterator[tuple[Key, int, str, Any]]:
        """Each member's key, its line, its text if that spans lines, and its value as decoded once more."""
        text, line, counted, end = self.text, self.line, 0, 1
        for index in count():
            if not (lead := _BEFORE_A_MEMBER.match(text, end)):
                return
            key, start = index if lead[1] is None else _key_in(lead[1]), lead.end()
            line += text.count("\n", counted, start)
            value, end = _skip_value(text, start)
            written, counted = text[start:end], start
            yield key, line, written if "\n" in written else "", value


def _key_in(quoted: str) -> str:
    return json.loads(quoted) if "\\" in quoted else quoted[1:-1]
