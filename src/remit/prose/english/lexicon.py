"""The general lexicon, loaded from lexicon.toml."""

import threading
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path

import Stemmer

from remit.core.lazy import by_word

Stems = frozenset[str]
NONE: Stems = frozenset()

_DATA = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))
_ACTS = _DATA["acts"]


@cache
def words(name: str) -> frozenset[str]:
    """One of the lists under `[words]`, as it is spelt."""
    return frozenset(_DATA["words"][name].split())


@cache
def stems(name: str) -> Stems:
    return frozenset(map(stem, words(name)))


_IRREGULAR = dict(pair.split(":") for pair in words("irregular"))
_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


@by_word
def stem(word: str) -> str:
    """The part of a lower-case word, or of a phrase's first word, that its other forms share."""
    first, joint, rest = word.partition("_")
    if first.replace("-", "").isalpha():  # "hook-up" is "hookup", and an "e-ticket" is a ticket.
        first = first.removeprefix("e-").replace("-", "")
    with _stemmer_lock:
        root: str = _stemmer.stemWord(_IRREGULAR.get(first, first))
    return root + joint + rest


def _index(entries: dict[str, str]) -> dict[str, frozenset[str]]:
    index = defaultdict(set)
    for name, listed in entries.items():
        for word in listed.split():
            index[stem(word)].add(name)
    return {root: frozenset(names) for root, names in index.items()}


_IRREGULAR_PASTS = _index(_IRREGULAR)
ADVERBS = words("adverbs")
DETERMINERS = words("determiners")
FUNCTION_WORDS = words("function_words") | words("prepositions") | ADVERBS | DETERMINERS
LIGHT = stems("light")
MENTAL = stems("mental")
PLACEHOLDERS = stems("placeholders")
EMPTY = frozenset(map(stem, FUNCTION_WORDS)) | PLACEHOLDERS | stems("pleasantries")
"""The stems that tell nothing about what is spoken of."""

ACTS_OF_VERB = _index({name: act["verbs"] for name, act in _ACTS.items()})
ACTS_OF_NOUN = _index({name: act.get("nouns", "") for name, act in _ACTS.items()})
_ACTS_OF_WORD = ACTS_OF_VERB | {root: acts | ACTS_OF_VERB.get(root, NONE) for root, acts in ACTS_OF_NOUN.items()}
_WORDS_OF_ACTS = frozenset(_ACTS_OF_WORD)
KINDS_OF_THING = _index(_DATA["things"])
NEAR_ACTS = {name: frozenset(act.get("near", "").split()) for name, act in _ACTS.items()}
OPPOSITE_ACTS = {name: frozenset(act.get("opposite", "").split()) for name, act in _ACTS.items()}
GENERAL_ACTS = frozenset(name for name, act in _ACTS.items() if act.get("general"))
READING_ACTS = frozenset(name for name, act in _ACTS.items() if act.get("reads"))
CHANGING_ACTS = frozenset(_ACTS) - READING_ACTS
TELLING_ACTS = CHANGING_ACTS - GENERAL_ACTS
"""Those whose verb alone says what was done, as "refund" does and "update" does not."""

STATUSES: dict[str, dict[str, list[str]]] = {
    name: {key: [phrase.replace("_", " ") for phrase in listed.split()] for key, listed in status.items()}
    for name, status in _DATA["statuses"].items()
}


def acts_of(root: str) -> frozenset[str]:
    """The acts that a verb performs. A verb that the lexicon lacks is an act of its own."""
    return ACTS_OF_VERB.get(root) or frozenset([root])


def acts_of_nouns(roots: Stems) -> frozenset[str]:
    return NONE.union(*filter(None, map(ACTS_OF_NOUN.get, roots)))


def acts_of_words(roots: Stems) -> frozenset[str]:
    """The acts that any of these words could name, as a verb or as a noun."""
    return NONE.union(*map(_ACTS_OF_WORD.__getitem__, _WORDS_OF_ACTS & roots))


def verbs_of(acts: frozenset[str]) -> set[str]:
    """The verbs, as they are spelt, that perform any of these acts."""
    return {verb for name in acts & _ACTS.keys() for verb in _ACTS[name]["verbs"].split()}


def stems_of(acts: frozenset[str]) -> Stems:
    """Of the verbs and nouns that name any of these acts."""
    nouns = (noun for name in acts & _ACTS.keys() for noun in _ACTS[name].get("nouns", "").split())
    return frozenset(map(stem, [*verbs_of(acts), *nouns]))


def synonyms(root: str) -> Stems:
    """The stems that can name the same thing, itself included."""
    listed = (_DATA["things"][kind] for kind in KINDS_OF_THING.get(root, NONE))
    return frozenset([root, *map(stem, " ".join(listed).split())])


def past_forms(verb: str) -> set[str]:
    """Every way in which a verb's first word might be spelt in the past. Some of them are no words."""
    verb = verb.strip("_").partition("_")[0]
    return {verb + "d", verb + "ed", verb + verb[-1:] + "ed", verb[:-1] + "ied", *_IRREGULAR_PASTS.get(stem(verb), ())}


@by_word
def is_past(word: str) -> bool:
    word = word.partition("_")[0]
    if "-" in word and not word.startswith(("re-", "un-")):
        return False
    return word in _IRREGULAR or (len(word) > 3 and word.endswith("ed") and not word.endswith(("eed", "hundred")))
