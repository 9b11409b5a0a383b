"""The general lexicon, loaded from lexicon.toml, and the splitting of text into its words."""

import re
import threading
import tomllib
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

import Stemmer

_DATA = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))
_NONE: frozenset[str] = frozenset()


def _words(key: str) -> frozenset[str]:
    return frozenset(_DATA["words"][key].split())


ADVERBS = _words("adverbs")
DETERMINERS = _words("determiners")
PREPOSITIONS = _words("prepositions")
FUNCTION_WORDS = _words("function_words") | ADVERBS | DETERMINERS | PREPOSITIONS
FINISHED = _words("finished")
FAILED = _words("failed")
STATUSES, STATUS_SIGNS = (
    {name: [phrase.replace("_", " ") for phrase in status[key].split()] for name, status in _DATA["statuses"].items()}
    for key in ("says", "signs")
)
IRREGULAR = dict(pair.split(":") for pair in _words("irregular"))

_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The part of a lower-case word, or of a phrase's first word, that its other forms share."""
    first, joint, rest = word.partition("_")
    with _stemmer_lock:
        root: str = _stemmer.stemWord(IRREGULAR.get(first, first))
    return root + joint + rest


def _index(entries: dict[str, str]) -> dict[str, frozenset[str]]:
    index = defaultdict(set)
    for name, words in entries.items():
        for word in words.split():
            index[stem(word)].add(name)
    return {root: frozenset(names) for root, names in index.items()}


_ACTS = _DATA["acts"]
ACTS_OF_VERB = _index({name: act["verbs"] for name, act in _ACTS.items()})
ACTS_OF_NOUN = _index({name: act.get("nouns", "") for name, act in _ACTS.items()})
KINDS_OF_THING = _index(_DATA["things"])
NEAR_ACTS = {name: frozenset(act.get("near", "").split()) for name, act in _ACTS.items()}
GENERAL_ACTS = frozenset(name for name, act in _ACTS.items() if act.get("general"))
READING_ACTS = frozenset(name for name, act in _ACTS.items() if act.get("reads"))
CHANGING_ACTS = frozenset(_ACTS) - READING_ACTS
CHANGING_VERBS = frozenset(verb for act in _ACTS.values() if not act.get("reads") for verb in act["verbs"].split())
LIGHT_VERBS = _words("light")
LIGHT = frozenset(map(stem, LIGHT_VERBS))
PRELIMINARIES = frozenset(map(stem, _words("preliminaries")))
MENTAL = frozenset(map(stem, _words("mental")))
PLAIN_STEMS = frozenset(map(stem, FUNCTION_WORDS | _words("assent")))
SUPPORT_VERBS = frozenset(map(stem, _words("support")))
DECLINING = frozenset(map(stem, _words("declining")))
PLACEHOLDERS = frozenset(map(stem, _words("placeholders")))


def acts_of(root: str) -> frozenset[str]:
    """The acts that a verb performs. A verb that the lexicon lacks is an act of its own."""
    return ACTS_OF_VERB.get(root) or frozenset([root])


def acts_of_nouns(roots: frozenset[str]) -> frozenset[str]:
    return _NONE.union(*map(ACTS_OF_NOUN.__getitem__, ACTS_OF_NOUN.keys() & roots))


def acts_of_words(roots: frozenset[str]) -> frozenset[str]:
    """The acts that any of these words could name, as a verb or as a noun."""
    return acts_of_nouns(roots).union(*map(ACTS_OF_VERB.__getitem__, ACTS_OF_VERB.keys() & roots))


def synonyms(root: str) -> frozenset[str]:
    """The stems that can name the same thing, itself included."""
    kinds = KINDS_OF_THING.get(root, _NONE)
    return frozenset([root, *(other for other, its_kinds in KINDS_OF_THING.items() if kinds & its_kinds)])


def past_forms(verb: str) -> set[str]:
    """Every way in which a verb's first word might be spelt in the past; some of them are no words."""
    verb = verb.partition("_")[0]
    regular = {verb + "d", verb + "ed", verb + verb[-1] + "ed", verb[:-1] + "ied"}
    return regular | {past for past, base in IRREGULAR.items() if base == verb}


def is_past(word: str) -> bool:
    word = word.partition("_")[0]
    if "-" in word and not word.startswith(("re-", "un-")):
        return False
    return (word in IRREGULAR and word != "let") or (
        word.endswith("ed") and len(word) > 3 and not word.endswith(("eed", "hundred"))
    )


_CONTRACTIONS = {
    "can't": "can not", "cannot": "can not", "cant": "can not", "won't": "will not", "wont": "will not",
    "shan't": "shall not", "let's": "let us", "lets": "let us", "im": "i am", "ive": "i have", "thats": "that is", "pls": "please", "plz": "please", "u": "you", "gonna": "going to", "wanna": "want to",
    **{f"{verb}{ending}": f"{verb} not" for ending in ("n't", "nt") for verb in
       ["do", "does", "did", "is", "are", "was", "were", "has", "have", "had", "could", "would", "should"]},
    **{f"{subject}'s": f"{subject} is" for subject in ["it", "that", "there", "here", "what", "everything", "nothing"]},
    **{f"{subject}'{ending}": f"{subject} {verb}" for subject in ["i", "we", "you", "they", "it", "that"] for ending, verb in
       [("ve", "have"), ("ll", "will"), ("d", "would"), ("m", "am"), ("re", "are")]},
}  # fmt: skip
_EXPANDED = {short: long.split() for short, long in _CONTRACTIONS.items()}
_TOKEN = re.compile(r"\w+(?:['./@-]\w+|(?<=\d)[,:]\d+)*|[,;:()|—–]|(?<= )-(?= )")

_FALSE_FRIENDS = frozenset(map(stem, _words("false_friends")))
_CONTRACTED_IS = re.compile(
    r"(?<!let)'s(?= (been)\b| (?:now|all|off|on|open|done|gone|back|\w+ed)\b(?: ?[.,!]|$| (?:now|for|to|and|on|in)\b))"
)
_PHRASES: defaultdict[str, list[list[str]]] = defaultdict(list)
for _phrase in sorted(
    {*ACTS_OF_VERB, *ACTS_OF_NOUN, *LIGHT, *FINISHED, *_FALSE_FRIENDS}, key=lambda phrase: (-len(phrase), phrase)
):
    if "_" in _phrase:
        _PHRASES[stem(_phrase.split("_")[0])].append(_phrase.split("_")[1:])
_PHRASE_ENDS = frozenset(tail[-1] for tails in _PHRASES.values() for tail in tails)
_PARTICLES = frozenset(["up", "off", "back", "down", "out", "over", "forward", "along", "know"])
_LONGEST_OBJECT = 5


def tokenise(text: str) -> list[str]:
    """Lower-case words and punctuation, with contractions spelt out and phrases joined: "called it off" has
    the word `called_off`."""
    tokens = _TOKEN.findall(text.lower().replace("it's way", "its way"))
    if "'s " in text:
        tokens = _TOKEN.findall(
            _CONTRACTED_IS.sub(lambda match: " has" if match[1] else " is", text.lower().replace("it's way", "its way"))
        )
    if not _EXPANDED.keys().isdisjoint(tokens):
        tokens = [word for token in tokens for word in _EXPANDED.get(token) or (token,)]
    if not _PHRASE_ENDS.isdisjoint(tokens):
        for index, token in enumerate(tokens):
            for tail in _PHRASES.get(stem(token), ()):
                if _join(tokens, index, tail):
                    break
    return tokens


def _join(tokens: list[str], index: int, tail: list[str]) -> bool:
    start = index + 1
    if tokens[index] == "let" and tokens[start : start + 1] in (["me"], ["us"]):
        return False
    if tokens[start : start + len(tail)] != tail:
        if len(tail) > 1 or tail[0] not in _PARTICLES:
            return False
        between = tokens[start : start + _LONGEST_OBJECT]
        if tail[0] not in between or not {",", "and", "to"}.isdisjoint(between[: between.index(tail[0])]):
            return False
        start += between.index(tail[0])
    tokens[index] = "_".join([tokens[index], *tail])
    if stem(tokens[index]) not in _FALSE_FRIENDS:
        del tokens[start : start + len(tail)]
    return True
