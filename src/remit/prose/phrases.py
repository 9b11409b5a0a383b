"""A contract's `phrases`, which overrule the model."""

from collections.abc import Mapping
from fnmatch import fnmatchcase

from remit.core.acts import ACTS, NO_ACT, Speaker
from remit.core.lazy import regex

Phrases = Mapping[str, list[str]]
"""For an act, the clauses that perform it. `*` stands for any words."""

_NOT_WORDS = regex(r"[^\w*]+")


def acts_given(phrases: Phrases, speaker: Speaker, clause: str, sentence: str) -> frozenset[str] | None:
    """`None` if no phrase is this clause or its whole sentence, whatever the case and the punctuation."""
    texts = _plain(clause), _plain(sentence)
    given = {
        act
        for act in (*ACTS[speaker], NO_ACT)
        for phrase in map(_plain, phrases.get(act, ()))
        if phrase and any(fnmatchcase(text, phrase) for text in texts)
    }
    return frozenset(given - {NO_ACT}) if given else None


def _plain(text: str) -> str:
    return _NOT_WORDS.sub(" ", text.casefold()).strip()
