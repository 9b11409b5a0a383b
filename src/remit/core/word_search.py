"""Finds words and ids in text as a reader would: whole, and whatever their case or emphasis."""

import re
import unicodedata
from functools import lru_cache

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("*\u00ad\u200b\u2060", "")
)
# Scripts that put no spaces between words begin here, and a word of theirs may touch any other.
LETTER = r"[^\W_\u0e00-\U0010ffff]"


def plain(text: str) -> str:
    """Without the differences that a reader would not see: letter case, spacing, emphasis, kinds of dash."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).casefold().split())


def has_words(text: str, phrase: str) -> bool:
    """As whole words: `refund` is not in `refundable`, nor `30 days` in `130 days`."""
    return bool(_pattern(phrase, is_id=False).search(plain(text)))


def has_id(text: str, id: str) -> bool:
    """As a whole token: `P-7` is not in `P-71`, `P-7.1` or `P-7-old`."""
    return bool(_pattern(id, is_id=True).search(plain(text)))


@lru_cache(maxsize=4096)
def _pattern(phrase: str, is_id: bool) -> re.Pattern[str]:
    phrase = plain(phrase)
    before, after = rf"(?<!{LETTER})", rf"(?!{LETTER})"
    if is_id:
        before, after = rf"{before}(?<!{LETTER}[-_])", rf"{after}(?![-_]{LETTER})"
    if phrase[:1].isdigit():
        before += r"(?<![0-9][.,])"
    if phrase[-1:].isdigit():
        after += r"(?!\.[0-9])" if is_id else r"(?!\.0*[1-9]|,[0-9]{3})"
    starts, ends = (re.match(LETTER, edge) for edge in (phrase[:1], phrase[-1:]))
    return re.compile((before if starts else "") + re.escape(phrase) + (after if ends else ""))
