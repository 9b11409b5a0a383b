"""Takes a long OpenTelemetry export apart, since that one object holds any number of runs."""

from collections.abc import Iterator, Sequence

from remit.core.errors import InputError
from remit.core.files.json_window import Window
from remit.core.files.layout import Key
from remit.core.files.record import Record
from remit.core.lazy import regex

_LARGEST_WHOLE_EXPORT = 2 * 2**20
_EXPORT = regex(r'\{\s*"resource(?:S|_s)pans"')
# The lists that lead to the spans, from the outside in.
_LEVELS = (("resourceSpans", "resource_spans"), ("scopeSpans", "scope_spans"), ("spans",))


def is_at_long_export(window: Window) -> bool:
    return window.matches(_EXPORT) and window.has_ahead(_LARGEST_WHOLE_EXPORT)


def export_in_parts(window: Window) -> Iterator[Record | InputError]:
    """An empty export comes first, to show the format."""
    yield Record({"resourceSpans": []}, window.file, window.line)
    try:
        yield from _take_apart(window, _LEVELS)
    except InputError as error:
        yield error


def _take_apart(window: Window, levels: Sequence[Sequence[str]]) -> Iterator[Record]:
    """The items of the lists under the first level's keys, likewise taken apart, and then the emptied object."""
    if not levels or window.peek() != "{":
        yield window.take()
        return
    line, members = window.line, dict[Key, Record]()
    for key in window.each_key():
        if key in levels[0] and window.peek() == "[":
            members[key] = Record([], window.file, window.line)
            for _ in window.each_member("]"):
                yield from _take_apart(window, levels[1:])
        else:
            members[key] = window.take_member(1, len(members))
    yield window.object_of(members, line)
