"""Escapes text from a log, so that terminals and CI systems cannot interpret it."""

import re

from remit.core.wording import printable

# The commands that GitHub Actions, Azure Pipelines and TeamCity run when they appear in a job's output.
_CI_COMMAND = re.compile(r"^\s*:(?=:)|##(?=(?:vso|teamcity)?\[)", re.IGNORECASE)


def escape_ci_commands(line: str) -> str:
    """Disables each command by escaping one of its characters, as `printable` does with a control code."""
    return _CI_COMMAND.sub(lambda match: f"{match[0][:-1]}\\x{ord(match[0][-1]):02x}", line)


def escape_line(line: str) -> str:
    return escape_ci_commands(printable(line))
