"""How names, lists and counts are written in messages."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def cut_with_count(text: str, width: int) -> str:
    """Says how much is left out."""
    return text if len(text) <= width else f"{text[:width]}… [{count(len(text) - width, 'more character')}]"


def printable(text: str) -> str:
    """Spells out control and invisible characters, so that text from a log cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


@lru_cache(maxsize=1024)
def letters_of(name: str) -> str:
    """What all spellings of a name share, whatever their case and separators."""
    return "".join(filter(str.isalnum, name.casefold()))


@lru_cache(maxsize=1024)
def words_in_name(name: str) -> tuple[str, ...]:
    """The lower-case words of a name in any style, such as snake case or camel case."""
    return tuple(word.lower() for word in _WORD.findall(name))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def percent(share: float) -> str:
    return f"{100 * share:.2g}%" if 0 < share < 0.01 else f"{share:.1%}"


def some_of(items: Sequence[str], most: int | None) -> str:
    """The first few, and how many more there are."""
    shown = items[:most]
    return ", ".join(shown) + (f" and {len(items) - len(shown):,} more" if len(shown) < len(items) else "")


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last
