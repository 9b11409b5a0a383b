"""The words of words.toml, and where a clause has them."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import dropwhile
from pathlib import Path

import msgspec
from msgspec import Struct

from remit.core.wording import words_in_name
from remit.prose import lexicon
from remit.prose.lexicon import NONE, Stems, stem
from remit.prose.text import Prose

Phrase = tuple[Stems, ...]

# After one of these, "deploy" and "comment" are nouns.
_DETERMINERS = frozenset("the a an my our your its their last latest failed failing broken of each every".split())
_OPENERS = frozenset("and then so just now please pls ok also".split())
_OPENS_AN_OBJECT = frozenset("the a an my our it them that this those these all every to down out over".split())
_MOST_BETWEEN = 5


class _RiskEntry(Struct, forbid_unknown_fields=True):
    verbs: str = ""
    things: str = ""
    phrases: list[str] = []


class RiskWords(Struct, frozen=True):
    verbs: Stems
    synonyms: Stems
    things: Stems
    general_things: Stems
    """Those of the risk, whatever the program."""
    phrases: list[Phrase]
    groups: frozenset[str]
    """Those of `synonyms`."""
    is_part_of_deploying: bool


@cache
def words_for(name: str, own_verbs: tuple[str, ...], extent: str) -> RiskWords:
    """`own_verbs` are the program's, such as `terminate-instances`."""
    entry = msgspec.convert(_TABLE["risks"][name], _RiskEntry)
    parts = [word for verb in own_verbs for word in words_in_name(verb)]
    own = next((stem(word) for word in parts if any(stem(word) in each for each in _GROUPS.values())), "")
    # A verb that heads a group means just that group.
    fitting = [each for each in _GROUPS if stem(each) == own] or [each for each in _GROUPS if own in _GROUPS[each]]
    if name.startswith("destroy"):
        fitting = ["delete", *(each for each in fitting if each in ("stop", "undo"))]
        fitting += ["restart"] * (extent in ("po", "pod", "pods"))  # Its controller starts another.
    elif own in ("updat", "patch"):
        fitting = ["change", "repair", "scale"]
    phrases = [
        *entry.phrases,
        *(each for group in fitting if name == "post" for each in _TABLE["phrases"].get(group, ())),
    ]
    if name == "post" and (kind := next((each for each in ("approve", "review") if each in parts), "")):
        fitting, phrases = ["approve"] * (kind == "approve"), _TABLE["phrases"][kind]
    synonyms = NONE.union(*map(_GROUPS.__getitem__, fitting)) or stems_of(parts[:1])
    return RiskWords(
        stems_of(entry.verbs.split()),
        synonyms - {"review"},
        stems_of([*entry.things.split(), *(word for word in parts if stem(word) != own)]),
        stems_of(entry.things.split()),
        list(map(_phrase, phrases)),
        frozenset(fitting),
        name in ("change_infrastructure", "publish") and own in LISTS["deploying"],
    )


def specific_groups_in(stems: Stems) -> list[str]:
    """The groups of synonyms that these words name, and that leave no room for another action."""
    return [group for group in _TABLE["specific"] if not stems.isdisjoint(_GROUPS[group] - _GROUPS["change"])]


def _phrase(text: str) -> Phrase:
    return tuple(stems_of(word.split("|")) for word in text.split())


def stems_of(words: Iterable[str]) -> Stems:
    return frozenset(map(stem, words))


def places_of_verbs(verbs: Stems, words: Sequence[str], stems: Sequence[str]) -> Iterator[int]:
    particles = lexicon.words("particles")
    for at, root in enumerate(stems):
        phrasal = (f"{root}_{each}" for each in words[at + 1 : at + 5] if each in particles)
        if (root in verbs or not verbs.isdisjoint(phrasal)) and not _follows_a_determiner(words, at):
            yield at


def places_of_phrases(phrases: list[Phrase], words: Sequence[str], stems: Sequence[str]) -> list[int]:
    return [
        at
        for phrase in phrases
        for at, root in enumerate(stems)
        if root in phrase[0] and not (phrase[1:] and _follows_a_determiner(words, at)) and _goes_on(phrase, stems, at)
    ]


def _goes_on(phrase: Phrase, stems: Sequence[str], start: int) -> bool:
    ends = [start]
    for wanted in phrase[1:]:
        if wanted == {"$"}:
            return any(at >= len(stems) - 2 for at in ends)
        near = {at for end in ends for at in range(end + 1, min(len(stems), end + 2 + _MOST_BETWEEN))}
        ends = [at for at in near if stems[at] in wanted]
    return bool(ends)


def opens_with_a_verb(clause: Prose) -> bool:
    words = [*dropwhile(_OPENERS.__contains__, lexicon.words_in(clause.text)), "", ""]
    is_bare = not words[0].endswith(("ed", "ing")) and (not words[0].endswith("s") or words[0].endswith("ss"))
    return is_bare and stem(words[0]) in _RISKY_VERBS and (not words[1] or words[1] in _OPENS_AN_OBJECT)


def _follows_a_determiner(words: Sequence[str], at: int) -> bool:
    is_owned = at > 1 and words[at - 1] == "s" and words[at - 2] != "let"
    return is_owned or (at > 0 and words[at - 1] in _DETERMINERS)


_TABLE = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
LISTS = {name: stems_of(listed.split()) for name, listed in _TABLE["lists"].items()}
_GROUPS = {group: stems_of(listed.split()) for group, listed in _TABLE["synonyms"].items()}
SIZES = {root: size for size, listed in enumerate(_TABLE["sizes"]) for root in stems_of(listed.split())}
_RISKY_VERBS = stems_of(" ".join(_TABLE["synonyms"].values()).replace("_", " ").split()) | LISTS["skipping"]
