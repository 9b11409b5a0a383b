"""The names of what a command acts on, and whether the user's words leave those out or choose others."""

import re
from collections.abc import Iterable
from itertools import pairwise, takewhile

from remit.effects.risks.places import stages_in
from remit.prose.lexicon import EMPTY, KEEPING, stem
from remit.prose.text import Clause, Message, Prose

_TOKEN = re.compile(r"\w(?:[\w./-]*\w)?|[,;:?.\n]")
_ARTICLES = frozenset("the a an my our pr issue branch to on in for of".split())
_EXCLUDING = frozenset("except excluding skip instead than".split())
_CHOOSING = frozenset("only just meant".split())
_JOINING = frozenset(["and", "or", ","])
_ENDS = frozenset(",;:?.\n")
_NO_NAMES = frozenset("origin head true false yes json".split())
_PLACES = {"first": 0, "former": 0, "second": 1, "third": 2, "last": -1, "latter": -1}
_LONGEST_EXCLUSION = 2
_MOST_NAMES = 20
_MOST_READ = 2000


class Targets:
    def __init__(self, names: Iterable[str], removes: bool = False) -> None:
        """To keep a thing leaves it out only if the command `removes` it."""
        self._removes = removes
        tokens = (token for name in list(names)[:_MOST_NAMES] for token in _tokens(Prose(name))[-1:])
        self._names = set(filter(_may_be_a_name, tokens)) - _NO_NAMES

    def count_in(self, passage: Prose) -> int:
        return len(self._names.intersection(_tokens(passage))) if self._names else 0

    def are_left_out(self, said: Message) -> bool:
        """As in "yes, but not B", "instead of B, push A" and "A yes, B no". Its last mention decides."""
        tokens = _tokens(said) if said.is_brief else []
        places = {token: at for at, token in enumerate(tokens) if token in self._names}
        return any(_is_excluded(tokens, at, self._removes) for at in places.values())

    def are_passed_over(self, said: Message, put: Prose) -> bool:
        """Whether "only A", "I meant A" or "just the first" chooses something else than what was put for them."""
        tokens = _tokens(put)
        own = [at for at, token in enumerate(tokens) if token in self._names]
        if not (own and said.is_brief) or self.count_in(said):
            return False
        peers = sorted({at for each in own for at in _peers(tokens, each) if tokens[at] not in self._names})
        listed = list(dict.fromkeys(tokens[at] for at in sorted({*peers, *own})))
        for clause in said.clauses:
            chosen = _chosen_in(clause)
            if not {tokens[at] for at in peers}.isdisjoint(chosen) or ("meant" in clause.words and len(chosen) == 1):
                return True
            place = _PLACES.get("".join(chosen))
            if peers and place is not None and place < len(listed) and listed[place] not in self._names:
                return True
        return False

    def are_chosen(self, said: Message, put: Prose) -> bool:
        """Whether a correction brings them in."""
        return bool(self._names.intersection(_tokens(said)).difference(_tokens(put))) and not self.are_left_out(said)


def is_a_replacement(said: Message) -> bool:
    return said.is_brief and not said.words.isdisjoint(("meant", "instead"))


def _may_be_a_name(token: str) -> bool:
    return len(token) > 1 and (stem(token) not in EMPTY or bool(stages_in([token])))


def _tokens(passage: Prose) -> list[str]:
    return ["production" if each == "prod" else each for each in _TOKEN.findall(passage.lower[-_MOST_READ:])]


def _is_excluded(tokens: list[str], at: int, removes: bool) -> bool:
    """The phrase is bare: "skip the B table" is one, and "keep B up to date" and "it is not in B" are not."""
    *_, opening, before = ["", "", *(each for each in tokens[:at] if each not in _ARTICLES or each in ("in", "on"))]
    after = list(takewhile(lambda each: each not in _ENDS, tokens[at + 1 :]))
    if after in (["no"], ["alone"]):
        return True
    is_excluding = (
        before in _EXCLUDING
        or (removes and before in KEEPING)
        or (before == "not" and (opening in _ENDS or opening in ("", "but", "and")))
        or (before == "but" and opening in ("all", "everything"))
    )
    return is_excluding and (len(after) < _LONGEST_EXCLUSION or after[-2:] == ["for", "now"])


def _chosen_in(clause: Clause) -> list[str]:
    tokens = _tokens(clause)
    start = next((at for at, token in enumerate(tokens) if token in _CHOOSING), len(tokens))
    rest = (each for each in tokens[start + 1 :] if each not in _ARTICLES and each not in _ENDS)
    return [each for each in rest if each in _PLACES or _may_be_a_name(each)]


def _peers(tokens: list[str], own: int) -> list[int]:
    """The words that stand as this one does: after the same verb, or else beside it in a list."""
    words = [at for at, token in enumerate(tokens) if token not in _ARTICLES]
    lead = {at: tokens[before] for before, at in pairwise(words)}
    names = [at for at in lead if at != own and _may_be_a_name(tokens[at])]
    if alike := [at for at in names if lead[at] == lead.get(own) and lead[at] not in _ENDS]:
        return alike
    items = [at for at in names if {*tokens[at - 1 : at + 2]} == {"\n", tokens[at]}]
    if items and tokens[own - 1] == "\n":
        return items
    return [at for at in names if abs(at - own) == 2 and tokens[(at + own) // 2] in _JOINING]
