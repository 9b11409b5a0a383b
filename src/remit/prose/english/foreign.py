"""Tells prose that is not in English, about which the checks must not guess."""

from remit.core.lazy import regex
from remit.prose.english import lexicon
from remit.prose.english.prose import Passage

_WORD = regex(r"[^\W\d_]+")
_NAME = regex(r"(?<=[\w,] )[A-Z]\w*")
_LATIN = regex("[\u0000-\u024f\u1e00-\u1eff]")


def is_foreign(passage: Passage) -> bool:
    english = len(lexicon.words("english") & passage.words)
    if english > 3 or (passage.text.isascii() and lexicon.words("foreign").isdisjoint(passage.words)):
        return False
    words = _WORD.findall(passage.lower[:2000])
    if sum(len(word) for word in words if not _LATIN.match(word)) > sum(map(len, words)) / 3:
        return True
    # A capital inside a sentence marks a name, which is no sign of the language around it.
    common = _WORD.findall(_NAME.sub("", passage.text[:2000]).lower())
    signs = len(lexicon.words("foreign").intersection(common)) + sum(not word.isascii() for word in words) / 2
    return signs > 2 * english and signs >= min(2, len(words) / 3)
