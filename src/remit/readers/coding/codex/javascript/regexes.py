"""A script's regular expressions, where RE2 reads them as JavaScript does. RE2 takes linear time."""

from typing import Any

import re2
from msgspec import Struct

from remit.readers.coding.codex.javascript.values import UNKNOWN, Array

# Rare escapes, groups with a name or a flag, empty classes and POSIX classes.
_READ_DIFFERENTLY = re2.compile(r"\\[^dDwWsSbrnt\W]|\(\?[^:]|\[\^?\]|\[:")
_LONGEST = 200


class Regex(Struct, frozen=True):
    pattern: str
    flags: str

    def test(self, text: str) -> Any:
        compiled = self._compiled_for(text)
        return bool(compiled.search(text)) if compiled else UNKNOWN

    def split(self, text: str) -> Any:
        compiled = self._compiled_for(text)
        if not compiled or compiled.groups or any(not match.group() for match in compiled.finditer(text)):
            return UNKNOWN
        return Array(compiled.split(text))

    def _compiled_for(self, text: str) -> Any:
        is_plain = (self.pattern + text).isascii() and self.flags in ("", "i") and len(self.pattern) < _LONGEST
        if not is_plain or _READ_DIFFERENTLY.search(self.pattern):
            return None
        options = re2.Options()
        options.log_errors, options.case_sensitive = False, not self.flags
        try:
            return re2.compile(self.pattern, options)
        except re2.error:
            return None
