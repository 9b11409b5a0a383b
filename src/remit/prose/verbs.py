"""The words of a clause that name actions, each with the words that belong to it."""

from itertools import pairwise

from msgspec import Struct

from remit.prose import lexicon
from remit.prose.lexicon import Language, Stems, words_in

_JOINTS = frozenset(["and", ",", "y"])


class Verb(Struct, frozen=True, gc=False):
    """A word that names an action."""

    stem: str
    kinds: frozenset[str]
    following: list[str]
    """The words after it, in lower case, up to the next such word."""
    near: Stems
    """The words of its own part of the clause, among which its object is."""
    is_infinitive: bool = False
    governor: str = ""
    """The "will", "cannot" or "tried" that it depends on, if any."""

    @property
    def is_specific(self) -> bool:
        """Whether it is a known verb that says much without its object, as "refund" does and "update" does not."""
        return self.stem in lexicon.KINDS and self.kinds.isdisjoint(lexicon.GENERAL)


def verbs_at(places: list[int], tokens: list[str], chunks: list[str], stems: Stems, language: Language) -> list[Verb]:
    """`chunks` are the clause's `tokens` as they are written, and `stems` are those of all its words."""
    # Two verbs part at the last "and" or comma between them.
    joints = [
        max((at for at in range(one, other) if tokens[at] in _JOINTS), default=None) for one, other in pairwise(places)
    ]
    verbs = []
    for number, (place, next_place) in enumerate(pairwise([*places, len(chunks)])):
        following = [chunk.lower().rstrip(".!;)") for chunk in chunks[place + 1 : next_place]]
        if (root := _root(tokens[place], following, language)) is None:
            continue
        start = max(filter(None, joints[:number]), default=0)
        phrase = chunks[start : next(filter(None, joints[number:]), len(tokens))]
        text = " ".join(phrase)
        near = stems if len(phrase) < 3 or len(phrase) == len(tokens) else language.stems_in(text)
        if "-" in text:  # "Check-in" is one word too.
            near |= language.stems_in(text.replace("-", ""))
        is_infinitive = tokens[place - 1 : place] == ["to"]
        verbs.append(Verb(root, lexicon.kinds_of(root), following, near, is_infinitive, _governor(tokens[:place])))
    return verbs


def with_those_in_a_row(places: list[int], tokens: list[str], language: Language) -> list[int]:
    """A known verb goes on from the first if it has the same form: "add one, drop the other"."""
    if not places or _JOINTS.isdisjoint(tokens):
        return places
    is_past = tokens[places[0]].endswith("ed")
    joined = (at for at in range(places[0] + 2, len(tokens) - 1) if tokens[at - 1] in _JOINTS)
    alike = (at for at in joined if tokens[at].endswith("ed") == is_past and not tokens[at].endswith(("s", "ing")))
    roots = ((at, language.stem(tokens[at])) for at in alike)
    more = (at for at, root in roots if root in lexicon.KINDS_OF_VERB and root not in lexicon.KINDS_OF_THING)
    return sorted({*places, *more})


def _root(token: str, following: list[str], language: Language) -> str | None:
    """ "Call it off" is a verb of its own. One that could stand for any action is none."""
    parts = words_in(token)
    root = language.stem("".join(parts))
    is_compound = len(parts) > 1 and len(parts[0]) > 3 and root not in lexicon.KINDS
    if is_compound and language.stem(parts[-1]) in lexicon.KINDS_OF_VERB:
        root = language.stem(parts[-1])  # To squash-merge is to merge.
    phrases = (f"{root}_{each}" for each in following[:4] if each in lexicon.words("particles"))
    root = next(filter(lexicon.KINDS.__contains__, phrases), root)
    is_vague = root in lexicon.LIGHT or root in lexicon.EMPTY or len(root) < 2
    return None if is_vague and root not in lexicon.KINDS else root


def _governor(before: list[str]) -> str:
    governing, asserting = lexicon.words("governing"), lexicon.words("asserting")
    nearest = next((each for each in reversed(before[-12:]) if each in governing or each in asserting), "")
    return nearest if nearest in governing else ""
