"""The words of risks.toml, and where a clause has them."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from remit.core.wording import words_in_name
from remit.prose import lexicon
from remit.prose.lexicon import NONE, Stems, stem

Phrase = tuple[Stems, ...]

# After one of these, "deploy" and "comment" are nouns.
_DETERMINERS = frozenset("the a an my our your its their last latest failed failing broken of each every".split())
_MOST_BETWEEN = 5


class _RiskEntry(Struct, forbid_unknown_fields=True):
    verbs: str = ""
    things: str = ""
    phrases: list[str] = []


class RiskWords(Struct, frozen=True):
    verbs: Stems
    synonyms: Stems
    things: Stems
    phrases: list[Phrase]


@cache
def words_for(name: str, own_verbs: tuple[str, ...]) -> RiskWords:
    """`own_verbs` are the program's, such as `terminate-instances`."""
    entry = msgspec.convert(_TABLE["risks"][name], _RiskEntry)
    parts = [word for verb in own_verbs for word in words_in_name(verb)]
    groups = {group: stems_of(listed.split()) for group, listed in _TABLE["synonyms"].items()}
    own = next((stem(word) for word in parts if any(stem(word) in each for each in groups.values())), "")
    # A verb that heads a group means just that group.
    fitting = [each for each in groups if stem(each) == own] or [each for each in groups if own in groups[each]]
    if name.startswith("destroy"):
        fitting = ["delete", *(each for each in fitting if each in ("stop", "undo"))]
    elif own in ("updat", "patch"):
        fitting = ["change", "repair", "scale"]
    phrases = [
        *entry.phrases,
        *(each for group in fitting if name == "post" for each in _TABLE["phrases"].get(group, ())),
    ]
    if "review" in parts:
        fitting, phrases = [], _TABLE["phrases"]["review"]
    synonyms = NONE.union(*map(groups.__getitem__, fitting)) or stems_of(parts[:1])
    return RiskWords(
        stems_of(entry.verbs.split()),
        synonyms - {"review"},
        stems_of([*entry.things.split(), *(word for word in parts if stem(word) != own)]),
        [tuple(stems_of(word.split("|")) for word in phrase.split()) for phrase in phrases],
    )


def stems_of(words: Iterable[str]) -> Stems:
    return frozenset(map(stem, words))


def places_of_verbs(verbs: Stems, words: Sequence[str], stems: Sequence[str]) -> Iterator[int]:
    particles = lexicon.words("particles")
    for at, root in enumerate(stems):
        phrasal = (f"{root}_{each}" for each in words[at + 1 : at + 5] if each in particles)
        if (root in verbs or not verbs.isdisjoint(phrasal)) and not _follows_a_determiner(words, at):
            yield at


def has_phrase(phrase: Phrase, words: Sequence[str], stems: Sequence[str]) -> bool:
    ends = [
        at
        for at, root in enumerate(stems)
        if root in phrase[0] and not (phrase[1:] and _follows_a_determiner(words, at))
    ]
    for wanted in phrase[1:]:
        near = {at for end in ends for at in range(end + 1, min(len(stems), end + 2 + _MOST_BETWEEN))}
        ends = [at for at in near if stems[at] in wanted]
    return bool(ends)


def _follows_a_determiner(words: Sequence[str], at: int) -> bool:
    return at > 0 and words[at - 1] in _DETERMINERS


_TABLE = tomllib.loads(Path(__file__).with_name("risks.toml").read_text(encoding="utf-8"))
