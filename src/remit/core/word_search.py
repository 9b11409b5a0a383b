"""Finds words and ids in text as a reader would: whole, and whatever their case or emphasis."""

import re
import unicodedata
from functools import lru_cache

from remit.core.lazy import regex

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("*\u00ad\u200b\u2060", "")
)
# Scripts that put no spaces between words begin here, and a word of theirs may touch any other.
LETTER = r"[^\W_\u0e00-\U0010ffff]"
_LETTER = regex(LETTER)


def plain(text: str) -> str:
    """Without the differences that a reader would not see: letter case, spacing, emphasis, kinds of dash."""
    text = text.replace("*", "") if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return " ".join(text.casefold().split())


def has_words(text: str, phrase: str) -> bool:
    """As whole words: `refund` is not in `refundable`, nor `30 days` in `130 days`."""
    return has_plain(plain(text), plain(phrase))


def has_id(text: str, id: str) -> bool:
    """As a whole token: `P-7` is not in `P-71`, `P-7.1` or `P-7-old`."""
    return has_plain(plain(text), plain(id), is_id=True)


def has_plain(text: str, phrase: str, *, is_id: bool = False) -> bool:
    """For a text and a phrase that are `plain` already."""
    start = text.find(phrase)
    while start >= 0:
        if _start(phrase[:1], is_id).match(text, start) and _end(phrase[-1:], is_id).match(text, start + len(phrase)):
            return True
        start = text.find(phrase, start + 1)
    return False


# A pattern with `LETTER` takes milliseconds to compile, so there is one for each kind of edge, and none for a phrase.
@lru_cache(maxsize=256)
def _start(first: str, is_id: bool) -> re.Pattern[str]:
    pattern = rf"(?<!{LETTER})" + rf"(?<!{LETTER}[-_])" * is_id + r"(?<![0-9][.,])" * first.isdigit()
    return re.compile(pattern if _LETTER.match(first) else "")


@lru_cache(maxsize=256)
def _end(last: str, is_id: bool) -> re.Pattern[str]:
    pattern = rf"(?!{LETTER})" + rf"(?![-_]{LETTER})" * is_id
    if last.isdigit():
        pattern += r"(?!\.[0-9])" if is_id else r"(?!\.0*[1-9]|,[0-9]{3})"
    return re.compile(pattern if _LETTER.match(last) else "")
