"""Finds the lines of the members of a JSON value, in the text that it was decoded from."""

import json
import re

from msgspec import Struct

Key = str | int

_decode_at = json.JSONDecoder().scan_once  # type: ignore[attr-defined]
_BEFORE_A_MEMBER = re.compile(r'[ ,\n\r\t]*+(?:("[^"\\]*+(?:\\.[^"\\]*+)*+")\s*+:\s*+)?+(?![\]}])')


class Layout(Struct, gc=False):
    """Where a value starts. The text is read only up to the start of the furthest member that was asked for."""

    line: int
    text: str = ""
    start: int = 0
    members: "dict[Key, Layout] | None" = None
    furthest: "Layout | None" = None

    def of(self, key: Key) -> "Layout":
        text, last = self.text, self.furthest
        self.members = members = self.members or {}
        while key not in members and text and text[self.start] in "[{":
            end = _decode_at(text, last.start)[1] if last else self.start + 1
            if not (lead := _BEFORE_A_MEMBER.match(text, end)):
                self.text = ""
                break
            before, quoted, start = last or self, lead[1], lead.end()
            found = len(members) if quoted is None else json.loads(quoted) if "\\" in quoted else quoted[1:-1]
            line = before.line + text.count("\n", before.start, start)
            self.furthest = members[found] = last = Layout(line, text, start)
        return members.get(key) or Layout(self.line)  # A reader may have added members to the value.
