"""Reads the expression of `find`: which files it may match, and what it does with them."""

from itertools import takewhile

from msgspec import Struct

_BEFORE_FOLDERS = ("-H", "-L", "-P", "-E", "-x", "-s")
_RUNS = ("-exec", "-execdir", "-ok", "-okdir")
_WRITES = ("-fprint", "-fprint0", "-fprintf", "-fls")
# With one of these, a `-name` need not hold for every file that is found.
_LOOSENS = frozenset(["-o", "-or", "-prune"])


class FindExpression(Struct):
    folders: list[str]
    found: list[str]
    """Globs for what it finds."""
    commands: list[list[str]]
    """With `{}` for a file."""
    written: list[str]
    deletes: bool


def read_find(arguments: list[str]) -> FindExpression:
    words = [word for word in arguments if word not in _BEFORE_FOLDERS]
    folders = list(takewhile(lambda word: not word.startswith(("-", "(", "!")), words))
    tests: list[str] = []
    search = FindExpression(folders or ["."], [], [], [], "-delete" in words)
    rest = iter(words[len(folders) :])
    for word in rest:
        if word in _RUNS:
            search.commands.append(list(takewhile(lambda each: each not in (";", "+"), rest)))
        elif word in _WRITES:
            search.written.append(next(rest, ""))
        else:
            tests.append(word)
    triples = zip(["", *tests], tests, tests[1:], strict=False)
    names = [name for before, test, name in triples if test == "-name" and before not in ("!", "-not")]
    glob = f"**/{names[0]}" if names and _LOOSENS.isdisjoint(tests) else "**"
    search.found = [f"{folder}/{glob}" for folder in search.folders]
    return search
