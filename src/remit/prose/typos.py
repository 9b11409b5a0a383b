"""Mends slips of the fingers in the few words by which a developer asks for what needs approval."""

import re
from collections.abc import Iterator
from functools import cache

_WORDS = """push commit merge open create force rebase squash amend deploy publish release delete remove revert discard
    install branch please""".split()
_REAL_WORDS = frozenset("mere fore crate pleas lease peon amen ope posh rebate revere relate remote reverb".split())
_JOINED = re.compile(
    r"(?<![\w/.-])(add|commit|push)(?: ?[+/] ?| ?and)(?=(?:commit|push|merge|pr)(?![\w/-]|\.\w))", re.I
)
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_LONG_WORD = 6
_LONGEST_TYPED = 2000
_WORD = re.compile(r"(?<![\w./`'\"-])[A-Za-z]{3,9}(?![\w/`-]|\.\w)")


def without_typos(text: str) -> str:
    """A long text was pasted, and is left as it is."""
    if len(text) >= _LONGEST_TYPED:
        return text
    return _JOINED.sub(r"\1 and ", _WORD.sub(lambda word: _meant().get(word[0].lower(), word[0]), text))


@cache
def _meant() -> dict[str, str]:
    return {slip: word for word in _WORDS for slip in _slips(word) if slip != word and slip not in _REAL_WORDS}


def _slips(word: str) -> Iterator[str]:
    """Two letters swapped, or one doubled, dropped or missed for its neighbour. The first is seldom wrong."""
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before + after[:1] + letter + after[1:]
        yield before + letter * 2 + after
        yield before + after
        row = next(row for row in _KEYBOARD if letter in row)
        neighbours = row[max(0, row.index(letter) - 1) :][:3] if len(word) >= _LONG_WORD or word == "push" else ""
        yield from (before + each + after for each in neighbours)
