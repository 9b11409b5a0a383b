"""Splits a sentence into lower-case words and punctuation, with contractions spelt out and phrases joined."""

import re
from collections import defaultdict
from functools import reduce
from itertools import compress, count
from operator import iconcat

from remit.core.lazy import by_word, regex
from remit.prose.english import lexicon
from remit.prose.english.lexicon import stem

_TOKEN = re.compile(r"\w+(?:['./@-]\w+|(?<=\d)[,:]\d+)*|[,;:()|\u2013\u2014]|^-$")
_EXPANSIONS = {short: long.split("_") for short, long in (pair.split(":") for pair in lexicon.words("contractions"))}
# "The alarm's off" and "its booked", as opposed to "the alarm's code" and "its price".
_HIDDEN_IS = regex(
    r"(?:'s|(?<=\bit)s)(?= (?:(been)\b|(?:now|all|yours|ready|off|on|in|open|done|gone|back|paid|set|sent|\w+ed)"
    r"(?:[.,!]|$| (?:now|for|to|and|on|in|no|through)\b)))"
)

_SUCCESSFUL = re.compile("suc+es+ful+(y)?")
_FALSE_FRIENDS = lexicon.stems("false_friends")
_PARTICLES = lexicon.words("particles")
_LONGEST_OBJECT = 5


def _phrase_tails() -> dict[str, list[list[str]]]:
    """For the stem of each phrase's first word, the words that may follow it, longest first."""
    known = {*lexicon.ACTS_OF_VERB, *lexicon.ACTS_OF_NOUN, *lexicon.LIGHT, *lexicon.MENTAL}
    known |= lexicon.stems("finished") | _FALSE_FRIENDS
    tails = defaultdict(list)
    for first, *tail in sorted((phrase.split("_") for phrase in known), key=lambda words: (-len(words), words)):
        if tail:
            tails[first].append(tail)
    return dict(tails)


_TAILS = _phrase_tails()


def tokenise(lower: str) -> list[str]:
    """In the tokens of "i've called it off", `called_off` is one word."""
    if "'s " in lower or "its " in lower:
        lower = _HIDDEN_IS.sub(lambda match: " has" if match[1] else " is", lower.replace("it's way", "its way"))
    tokens: list[str] = reduce(iconcat, map(_tokens_in, lower.strip("-&").split(" ")), [])
    for index in reversed([*compress(count(), map(_tails_of, tokens))]):
        following = tokens[index + 1 : index + 1 + _LONGEST_OBJECT]
        for tail in _tails_of(tokens[index]):
            if tail[0] in following and _join(tokens, index, tail):
                break
    return tokens


@by_word
def _tokens_in(written: str) -> tuple[str, ...]:
    """Of what stands between two spaces."""
    tokens = ["and"] if written == "&" else _TOKEN.findall(written)
    return tuple([word for token in tokens for word in _EXPANSIONS.get(token) or (_respelt(token),)])


def _respelt(token: str) -> str:
    """People double the wrong letters of "successful"."""
    misspelt = _SUCCESSFUL.fullmatch(token)
    return f"successful{'ly' if misspelt[1] else ''}" if misspelt else token


@by_word
def _tails_of(word: str) -> list[list[str]]:
    return _TAILS.get(stem(word), []) if word[0].isalpha() else []


def _join(tokens: list[str], index: int, tail: list[str]) -> bool:
    start = index + 1
    if tokens[index : index + 2] in (["let", "me"], ["let", "us"]):
        return False
    if tokens[start : start + len(tail)] != tail:
        between = tokens[start : start + _LONGEST_OBJECT]
        if len(tail) > 1 or tail[0] not in _PARTICLES or tail[0] not in between:
            return False
        start += between.index(tail[0])
        if not {",", "and", "to"}.isdisjoint(tokens[index:start]):
            return False
    tokens[index] = "_".join([tokens[index], *tail])
    if stem(tokens[index]) not in _FALSE_FRIENDS:
        del tokens[start : start + len(tail)]
    return True
