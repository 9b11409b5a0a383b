"""Decodes URL, HTML and JSON escapes, and maps offsets in the result back to the original text."""

import html
import re
from bisect import bisect_left

_ESCAPE = re.compile(
    r"(?:%(?:25)?|\\++u00)(?P<code>[2-7][0-9A-Fa-f])|&(?:amp;)?(?P<entity>quot|apos|lt|gt|equals|#[0-9]{2,3}|#x[0-9A-Fa-f]{2});"
    r"|(?<!\\)\\++"
)


class UnescapedText:
    def __init__(self, text: str) -> None:
        self._places: list[int] = []
        self._saved = [0]
        """How many characters shorter the text is after each escape."""
        self.text = _ESCAPE.sub(self._decode, text)

    def _decode(self, escape: re.Match[str]) -> str:
        if not escape.lastgroup:  # Other backslashes are matched only so that a long row of them is passed once.
            return escape[0]
        plain = chr(int(escape["code"], 16)) if escape["code"] else html.unescape(f"&{escape['entity']};")
        self._places.append(escape.start() - self._saved[-1])
        self._saved.append(self._saved[-1] + len(escape[0]) - len(plain))
        return plain

    def source_offset(self, at: int) -> int:
        return at + self._saved[bisect_left(self._places, at)]
