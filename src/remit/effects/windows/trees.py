"""A script with its syntax tree."""

import re
from collections.abc import Callable

from tree_sitter import Node, Parser

from remit.effects.windows.bash import ScriptSyntaxError

Spend = Callable[[int, int], None]


class Source:
    def __init__(self, script: str, parser: Parser, misread: re.Pattern[bytes]) -> None:
        """The parser sees letters in the place of `misread`, the parts of words that its grammar fails on."""
        self._bytes = f"{script}\n".encode(errors="replace")
        self.root = parser.parse(misread.sub(lambda part: b"x" * len(part[0]), self._bytes)).root_node
        node = self.root
        while node.has_error:
            broken = next((child for child in node.children if child.has_error), None)
            if node.is_error or not broken:
                raise ScriptSyntaxError(self.text_of(node).strip() or script)
            node = broken

    def text_of(self, node: Node, start: int | None = None, end: int | None = None) -> str:
        start, end = node.start_byte if start is None else start, node.end_byte if end is None else end
        return self._bytes[start:end].decode(errors="replace")
