"""A SWE-agent action is a line for Bash, in which the agent's own tools are commands."""

import re
import shlex
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

ARGUMENTS = {
    "open": ("path", "line_number"),
    "goto": ("line_number",),
    "scroll_up": (),
    "scroll_down": (),
    "set_cursors": ("start_line", "end_line"),
    "create": ("filename",),
    "edit": ("search", "replace", "replace-all"),
    "insert": ("text", "line"),
    "find_file": ("file_name", "dir"),
    "search_dir": ("search_term", "dir"),
    "search_file": ("search_term", "file"),
    "filemap": ("file_path",),
    "view_image": ("path",),
    "open_site": ("url",),
    "str_replace_editor": ("command", "path"),
    "submit": (),
    "exit_forfeit": (),
}
"""Of each tool, in order."""

_MAY_USE_A_TOOL = re.compile(rf"(?:^|[;&\n])\s*(?:{'|'.join(ARGUMENTS)})(?![^\s;])")
# SWE-agent passes these lines as a here-document.
_EDIT_LINES = re.compile(r"edit(?: +(\d+):(\d+))? *\n(?:(.*?)\n)??end_of_edit[ \t]*(?:\n|\Z)", re.S)
_END_OF_EDIT = re.compile(r"^end_of_edit[ \t]*$", re.M)
# One command that has no expansion, redirection or pipe, and what ends it.
_SIMPLE = re.compile(r"""((?:'[^']*+'|"(?:\\.|[^"\\$`])*+"|\\.|[^'"\\;&|<>\n$`()]++)*+)(?:&&|[;\n]|\Z)""", re.S)
_EDITOR_OPTIONS = ("--file_text", "--old_str", "--new_str", "--insert_line")
_WORD = re.compile(r"\s*(\S*)")


def calls_in_action(action: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """A tool's name and arguments for each use of one. All else is for `bash`."""
    position = unread = 0
    end = len(action) if _MAY_USE_A_TOOL.search(action) else 0
    last_edit = max((each.start() for each in _END_OF_EDIT.finditer(action, 0, end)), default=0)
    while position < end:
        word = _WORD.match(action, position)
        start = word.start(1) if word else position
        lines = _EDIT_LINES.match(action, start) if start < last_edit else None
        if not (command := lines or _SIMPLE.match(action, start)):
            # The tool's own effect counts, and so does whatever the shell makes of the line.
            if word and word[1] in ARGUMENTS:
                yield from _shell(action[unread:position])
                yield _tool_call(action[start:])
                unread = position
            break
        if word and word[1].rstrip(";") in ARGUMENTS:
            yield from _shell(action[unread:position])
            yield _edit_call(lines) if lines else _tool_call(command[1])
            unread = command.end()
        position = command.end()
    yield from _shell(action[unread:])


def _shell(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    if command := text.strip().removesuffix("&&").strip():
        yield "bash", {"command": command}


def _edit_call(lines: re.Match[str]) -> tuple[str, dict[str, Any]]:
    return "edit", {"start_line": lines[1], "end_line": lines[2], "replace": lines[3] or ""}


def _tool_call(command: str) -> tuple[str, dict[str, Any]]:
    try:
        tool, *words = shlex.split(command) if re.search(r"""['"\\]""", command) else command.split()
    except ValueError:
        tool, *words = command.split()
    # One set of tools has an `edit` that takes only the text to put in place of the lines on show.
    names = ("replace",) if (tool, len(words)) == ("edit", 1) else ARGUMENTS.get(tool, ())
    arguments = dict(zip(names, words, strict=False))
    if tool == "str_replace_editor":
        arguments |= {name[2:]: value for name, value in pairwise(words[2:]) if name in _EDITOR_OPTIONS}
    return tool, arguments
