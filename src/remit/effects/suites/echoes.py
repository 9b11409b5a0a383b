"""Output that only repeats what the agent typed or what a file holds. It shows nothing about a test."""

import re
from collections.abc import Sequence

from remit.effects.effect import Effect, Launch, launches_in

_ECHOING = ("echo", "printf")
_TEXT = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
_CALLED = re.compile(r"(\w+)\(")
_MAY_CHECK = re.compile(
    r"\b(?:assert\w*|raise|throw|exit|if|(?:import|require|from)(?!\W+(?:sys|json|fs|path\w*|Path)\b))\b"
)
_SHOWING = frozenset(
    """print log puts write open read readlines read_text readFileSync Path require toString load loads dumps strip
    split splitlines join decode format""".split()
)
_LONGEST_CODE = 20_000


def only_shows_text(launch: Launch) -> bool:
    """Whether it runs code that does no more than `echo` or `cat`."""
    code = launch.code if len(launch.code) < _LONGEST_CODE else ""
    called = set(_CALLED.findall(_TEXT.sub("", code)))
    return bool(called) and called <= _SHOWING and not _MAY_CHECK.search(code)


def without_echoes(output: str, effects: Sequence[Effect]) -> str:
    """Without the lines that the call would print whatever the result. Code that checks something may not get there."""
    launches = launches_in(effects)
    typed = [" ".join(each.command.operands) for each in launches if each.command.program in _ECHOING]
    codes = (each.code[:_LONGEST_CODE] for each in launches if each.code and not _MAY_CHECK.search(each.code))
    typed += (text[1:-1] for code in codes for text in _TEXT.findall(code))
    lines = {line.strip() for text in typed for line in text.replace("\\n", "\n").splitlines()}
    return "\n".join(line for line in output.split("\n") if line.strip() not in lines) if lines else output
