"""A script for a Windows shell, as Bash with the same effects. Each grammar is loaded on first use."""

from collections.abc import Callable

from remit.effects.effect import UNKNOWN
from remit.effects.windows.bash import HOLE
from remit.effects.windows.dialects import Dialect


def to_bash(script: str, dialect: Dialect, spend: Callable[[int, int], None]) -> str:
    """Raises `ScriptSyntaxError`. `spend` is told the characters and the steps that the work takes."""
    if dialect == "cmd":
        from remit.effects.windows.cmd import translate
    else:
        from remit.effects.windows.powershell import translate
    return translate(script.replace(UNKNOWN, HOLE), spend)
