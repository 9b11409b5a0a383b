"""The words for actions and things, from the files in languages/. Every language is read into English stems."""

import threading
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import Stemmer

from remit.core.lazy import lazy, memoised, regex

Stems = frozenset[str]
NONE: Stems = frozenset()

_LETTERS = "".join(unicodedata.normalize("NFD", chr(code))[0].lower() for code in range(256))
_LETTERS_ONLY = bytes(ord(each) if each.isascii() and each.isalpha() else ord(" ") for each in _LETTERS)
_NAME = regex(r"(?<=[\w,] )[A-Z]\w*|\S*[@/_\d]\S*|\S+\.\w\S*")
_OTHER_SCRIPT = regex(r"[^\W\d_\u0000-\u024f\u1e00-\u1eff]")
_SAMPLE = 2000


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("languages") / f"{name}.toml").read_text(encoding="utf-8"))


def words_in(text: str) -> list[str]:
    """Its runs of letters, in lower case and without accents."""
    return text.encode("latin-1", "replace").translate(_LETTERS_ONLY).decode().split()


class Language:
    """Its `stem` gives the English stem of a lower-case word, or the word's own stem if there is no translation."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._stemmer = Stemmer.Stemmer(name, 0)
        self._lock = threading.Lock()
        self.stem = memoised(self._stem)

    @lazy
    def data(self) -> dict[str, Any]:
        return _load(self.name)

    @cache  # noqa: B019 - a language lives as long as the process
    def words(self, name: str) -> frozenset[str]:
        """One of the lists under `[words]`."""
        return frozenset(self.data["words"].get(name, "").split())

    @cache  # noqa: B019
    def pairs(self, name: str) -> dict[str, str]:
        return dict(pair.split(":") for pair in self.words(name))

    @lazy
    def _translations(self) -> dict[str, str]:
        """By word and by stem."""
        entries = self.data["translations"].items()
        exact = {word: ENGLISH.stem(english) for english, listed in entries for word in listed.split()}
        stems = {self._root(word): english for word, english in exact.items() if len(word) > 4}
        return stems | dict.fromkeys(self.words("empty"), "the") | exact

    def stems_in(self, text: str) -> Stems:
        return frozenset(map(self.stem, words_in(text)))

    def knows(self, word: str) -> bool:
        """Whether the word is one of its own for an action or a thing."""
        root = ENGLISH.stem(word) if self is ENGLISH else self._translation(word)
        return root in KINDS or root in KINDS_OF_THING

    def _stem(self, word: str) -> str:
        if self is ENGLISH:
            first, joint, rest = word.partition("_")
            first = first[:-1] if first.endswith("very") and len(first) > 7 else first  # "Redelivery" redelivers.
            return self._root(self.pairs("irregular").get(first, first)) + joint + rest
        return self._translation(word) or (ENGLISH.stem(word) if ENGLISH.stem(word) in KINDS else self._root(word))

    def _translation(self, word: str) -> str:
        if word[:3] not in self._openings:
            return ""
        bare = (word.removesuffix(ending) for ending in sorted(self.words("endings")) if word.endswith(ending))
        forms = [word, self._root(word), *(self._root(each) for each in bare if len(each) > 3)]
        return next(filter(None, map(self._translations.get, forms)), "")

    @lazy
    def _openings(self) -> frozenset[str]:
        return frozenset(word[:3] for word in self._translations)

    def _root(self, word: str) -> str:
        with self._lock:
            return str(self._stemmer.stemWord(word))


ENGLISH = Language("english")
LANGUAGES = (ENGLISH, Language("spanish"))
stem, words = ENGLISH.stem, ENGLISH.words


def language_of(text: str, present: frozenset[str]) -> Language | None:
    """`None` for one that Remit has no data for. `present` holds the text's words."""
    if len(words("frequent") & present) > 3:
        return ENGLISH
    sample = text[:_SAMPLE]
    if not text.isascii() and len(_OTHER_SCRIPT.findall(sample)) > sum(map(str.isalpha, sample)) / 3:
        return None
    # A name or an address is no sign of the language around it.
    plain = words_in(_NAME.sub("", sample))
    signs = {each: len(each.words("frequent").intersection(plain)) for each in LANGUAGES}
    best = max(signs, key=signs.__getitem__)
    foreign = len(_foreign_words().intersection(plain))
    if foreign > signs[best] * (2 if best is ENGLISH else 1) and foreign >= min(2, len(plain) / 3):
        return None
    is_unmarked = not signs[ENGLISH] and len(plain) < 6
    knowing = (each for each in LANGUAGES if is_unmarked and any(map(each.knows, plain)))
    return best if signs[best] else next(knowing, ENGLISH)


@cache
def _foreign_words() -> frozenset[str]:
    return frozenset(_load("others")["frequent"].split())


@cache
def stems(name: str) -> Stems:
    return frozenset(map(stem, words(name)))


def _index(table: str) -> dict[str, frozenset[str]]:
    index = defaultdict(set)
    for name, listed in ENGLISH.data[table].items():
        for word in listed.split():
            index[stem(word.replace("-", ""))].add(name)
    return {root: frozenset(names) for root, names in index.items()}


KINDS_OF_VERB, KINDS_OF_NOUN, KINDS_OF_THING = map(_index, ("verbs", "nouns", "things"))
KINDS = KINDS_OF_VERB | {root: kinds | KINDS_OF_VERB.get(root, NONE) for root, kinds in KINDS_OF_NOUN.items()}
"""The kinds of action that a stem can name, as a verb or as a noun."""
NEAR_KINDS, OPPOSITE_KINDS = (
    {kind: frozenset(listed.split()) for kind, listed in ENGLISH.data[table].items()} for table in ("near", "opposite")
)
_ALTERNATIVES = [frozenset(map(stem, listed.split())) for listed in ENGLISH.data["alternatives"].values()]
ALTERNATIVES = {root: roots for roots in _ALTERNATIVES for root in roots}
KNOWN_KINDS = frozenset(ENGLISH.data["verbs"])
READING, GENERAL, FOLLOWING_ON = words("reading"), words("general"), words("following_on")
KEEPING = frozenset(["keep", "leave"])
EMPTY, LIGHT = stems("empty"), stems("light")
NUMBER_WORDS = {word: int(number) for word, number in ENGLISH.pairs("numbers").items()}


def count_of(written: str) -> int:
    """Of "3" or "three". It is 0 for any other word."""
    return int(written) if written.isdecimal() else NUMBER_WORDS.get(written, 0)


def kinds_of(root: str) -> frozenset[str]:
    """A verb that the lexicon lacks is a kind of its own."""
    return KINDS.get(root) or frozenset([root])


def synonyms(root: str) -> Stems:
    """The stems that can name the same thing, itself included."""
    listed = (ENGLISH.data["things"][kind] for kind in KINDS_OF_THING.get(root, NONE))
    return frozenset([root, *map(stem, " ".join(listed).split())])
