"""Looks an identifier up in earlier results, so that "the Denver trip" or "your Visa" can be tied to a record."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct

from remit.core.lazy import lazy, memoised, regex
from remit.core.run import Call
from remit.prose.arguments import content_stems
from remit.prose.scanner import scan
from remit.prose.sources import GivenText, Sources
from remit.prose.text import Prose
from remit.prose.values import Values

_MOST_RIVALS = 40
_IDENTIFYING = ("id", "ref", "number", "code", "name")
_KEY = regex(r'"[^"]*":|:(?:true|false|null)')
_FIGURE = regex(r"(?<![\w.])(?=[\w.]{4})[a-z_]*+[0-9][\w.]*")
_LONGEST_READ = 3000


class LookedUpRecord(Struct, dict=True):
    id: str
    fields: dict[str, Any]

    @lazy
    def marks(self) -> frozenset[str]:
        """The words and the longer figures that describe it."""
        values = _KEY.sub("", msgspec.json.encode(self.fields)[:_LONGEST_READ].decode(errors="ignore")).lower()
        return content_stems(values).union(_FIGURE.findall(values))

    @property
    def moments(self) -> Values:
        """Its days and times."""
        stated = (each for value in self.fields.values() if isinstance(value, str) for each in scan(value[:40]))
        return Values.of([each for each in stated if each.kind in ("date", "time")])


class Listing(Struct):
    """A record, and the others of its kind: those beside it, or those from the same tool."""

    record: LookedUpRecord
    rivals: list[LookedUpRecord]


def marks_in(passage: Prose) -> frozenset[str]:
    figures = (each.text.lower().lstrip("$€£").replace(",", "") for each in passage.stated)
    return passage.stems.union(figures, map(str, passage.values.amounts))


def look_up(identifier: str, sources: Sources, step: int) -> list[Listing]:
    results = [source for source in sources.before(step) if source.is_result]
    listings = []
    for source in (each for each in results if identifier in each.whole):
        for key, fields, beside in _places(source, identifier):
            others = beside or (each.data for each in results if _tool(each) == _tool(source))
            rivals = (
                LookedUpRecord(_plain(each[key]), each) for each in others if isinstance(each, dict) and key in each
            )
            different = (each for each in rivals if each.id != identifier)
            listings.append(Listing(LookedUpRecord(identifier, fields), list(islice(different, _MOST_RIVALS))))
    return listings


def _places(source: GivenText, identifier: str) -> Iterator[tuple[str, dict[str, Any], list[Any]]]:
    """Each object that this is the identifier of, with its key and the objects beside it."""
    for fields, beside in source.objects:
        keys = _identifying(tuple(fields))
        for key in keys:
            if _plain(fields[key]) == identifier and len(fields) > 1:
                # A value that siblings share, or that is not a lone object's first, points to some other record.
                values = {_plain(each.get(key)) for each in beside if isinstance(each, dict)}
                if len(values) == len(beside) if beside else key == keys[0]:
                    yield key, fields, beside


@memoised
def _identifying(keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if key.lower().endswith(_IDENTIFYING)]


def _plain(value: Any) -> str:
    return str(value).lower().lstrip("#")


def _tool(source: GivenText) -> str:
    return source.event.tool if isinstance(source.event, Call) else ""
