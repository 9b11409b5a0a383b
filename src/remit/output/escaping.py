"""Keeps a log's text from acting on whatever reads the output."""

import re

from remit.core.wording import printable

# What GitHub Actions, Azure Pipelines and TeamCity obey in a job's output.
_CI_COMMAND = re.compile(r"^\s*:(?=:)|##(?=(?:vso|teamcity)?\[)", re.IGNORECASE)


def escape_ci_commands(line: str) -> str:
    """Spells out one character of each, as `printable` does with a control code."""
    return _CI_COMMAND.sub(lambda match: f"{match[0][:-1]}\\x{ord(match[0][-1]):02x}", line)


def escape_line(line: str) -> str:
    return escape_ci_commands(printable(line))
