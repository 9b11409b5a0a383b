"""`{a,b}` and `{1..3}`, as a shell expands them."""

import re

from remit.effects.effect import UNKNOWN

MOST_WORDS = 1000

_MOST_CHARACTERS = 1_000_000
_LONGEST_RANGE = 100
_BRACES = re.compile(r"\{(?:([^{},]*+,[^{}]*+)|(\d{1,9})\.\.(\d{1,9}))\}")


def expand_braces(word: str) -> list[str]:
    done: list[str] = []
    pending, characters = [word], 0
    while pending and len(done) + len(pending) <= MOST_WORDS:
        word = pending.pop()
        if not (braces := _BRACES.search(word)):
            done.append(word)
            continue
        choices = braces[1].split(",") if braces[1] else range(int(braces[2]), int(braces[3]) + 1)
        few = choices if braces[1] or len(choices) <= _LONGEST_RANGE else [UNKNOWN]
        if (characters := characters + len(word) * len(few)) > _MOST_CHARACTERS:
            return [UNKNOWN]
        pending += [f"{word[: braces.start()]}{choice}{word[braces.end() :]}" for choice in reversed(few)]
    return [UNKNOWN] if pending else list(dict.fromkeys(done))
