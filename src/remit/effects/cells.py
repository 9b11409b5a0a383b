"""A cell of IPython, as the commands that would do the same."""

import re
import shlex
from collections.abc import Iterator

from remit.core.lazy import regex
from remit.effects.effect import Effect, unreadable

_SHELL_CELL = regex(r"\s*%%(?:bash|sh)\b.*\n")
_ESCAPE = regex(r"^([ \t]*)(?:\w+ *= *)?(?:!!?|%(?=(?:pip|conda|cd|ls|cat|rm|cp|mv|mkdir)\b))(?!=)(.*)", re.M)
# OpenHands loads functions for files into its kernel.
_UNREAD = regex(
    r"^[ \t]*%%?[a-z]+"
    r"|\b(?:file_editor|(?:open|create|edit|append|search)_file\w*|insert_content_at_line|get_ipython)\(",
    re.M,
)


def commands_in_cell(code: object) -> Iterator[str | Effect]:
    if not isinstance(code, str):
        yield unreadable("The call holds no code.")
    elif header := _SHELL_CELL.match(code):
        yield code[header.end() :]
    else:
        yield from (command for _, command in _ESCAPE.findall(code))
        python = _ESCAPE.sub(r"\1pass", code)
        yield shlex.join(["python", "-c", python])
        if unread := _UNREAD.search(python):
            yield unreadable(f"Remit does not know what `{unread[0].strip(' (')}` does in this cell.")
