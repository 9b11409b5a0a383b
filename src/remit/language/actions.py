"""The words for a tool's action, derived from its name, its description and the contract's `words`."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property, lru_cache

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from remit.language import lexicon
from remit.language.lexicon import ACTS_OF_NOUN, ACTS_OF_VERB, KINDS_OF_THING, acts_of, stem, tokenise
from remit.language.predicates import Predicate

_NAME_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_A-Za-z]+")
_NONE: frozenset[str] = frozenset()


class Likeness(IntEnum):
    """How closely words name an action's verb."""

    NONE = 0
    IMPLIED = 1
    """A verb that could be any, with the action's object: "your ticket is confirmed"."""
    NEAR = 2
    SAME = 3


class Action(Struct, eq=False, dict=True):
    """What a tool does, in words."""

    tool: str
    verb: str
    acts: frozenset[str]
    own_acts: frozenset[str]
    """Those of its verb alone, which name it only beside its object: "send" for `send_payment`."""
    near: frozenset[str]
    things: tuple[tuple[str, frozenset[str]], ...]
    """Each noun of its object, with the stems that can stand for it."""
    phrases: tuple[str, ...]
    """Its name and the team's own terms, in lower case."""
    terms: frozenset[str]
    """The stems of those terms that are single words."""

    @cached_property
    def reads(self) -> bool:
        return self.acts <= lexicon.READING_ACTS

    @cached_property
    def is_general(self) -> bool:
        """Whether its verb says little without its object, as "update" and "send" do."""
        return self.acts <= lexicon.GENERAL_ACTS and bool(self.things)

    @property
    def hands_over(self) -> bool:
        """Whether it passes the user on to someone else."""
        return "hand_off" in self.acts and (self.acts == {"hand_off"} or bool(self.things_in(frozenset(["human"]))))

    @cached_property
    def makes_its_object(self) -> bool:
        """Whether the object comes into being, so that "your ticket is confirmed" says it all."""
        return not self.acts.isdisjoint({"create", "send", "grant", "run"})

    @cached_property
    def object_stems(self) -> frozenset[str]:
        return _NONE.union(*(names for _, names in self.things))

    def things_in(self, stems: frozenset[str]) -> frozenset[str]:
        if self.object_stems.isdisjoint(stems):
            return _NONE
        return frozenset([noun for noun, names in self.things if not names.isdisjoint(stems)])

    def is_quoted_in(self, text: str) -> bool:
        lower = text.lower()
        return any(phrase in lower and has_whole(lower, phrase) for phrase in self.phrases)

    def likeness_of_words(self, stems: frozenset[str]) -> Likeness:
        """How closely any of these words names the action, whatever the grammar."""
        acts = lexicon.acts_of_words(stems)
        if not self.acts.isdisjoint(acts) or not self.acts.isdisjoint(stems) or not self.terms.isdisjoint(stems):
            return Likeness.SAME
        if not self.own_acts.isdisjoint(acts) and self.things_in(stems):
            return Likeness.SAME
        if not self.near.isdisjoint(acts):
            return Likeness.NEAR
        return Likeness.IMPLIED if self.things_in(stems) else Likeness.NONE

    def likeness(self, predicate: Predicate) -> Likeness:
        """How closely a predicate names the action."""
        acts = predicate.acts
        if not self.acts.isdisjoint(acts) or predicate.verb in self.terms:
            return Likeness.SAME
        if not self.own_acts.isdisjoint(acts) and self.things_in(predicate.topic):
            return Likeness.SAME
        light = predicate.verb in lexicon.LIGHT
        if light and not (self.terms.isdisjoint(predicate.topic) and self.acts.isdisjoint(predicate.topic)):
            return Likeness.SAME
        if not self.near.isdisjoint(acts):
            return Likeness.NEAR
        return Likeness.IMPLIED if light and self.things_in(predicate.topic) else Likeness.NONE

    def describe(self) -> str:
        """The words that are looked for, as a finding lists them."""
        nouns = " ".join(noun for noun, _ in self.things)
        return f"{self.verb.replace('_', ' ')} {nouns}".strip()


def has_whole(text: str, token: str) -> bool:
    """Whether `token` stands in `text` by itself: P-RET-7 is not in P-RET-71. Scripts without spaces always match."""
    start = text.find(token)
    while start >= 0:
        end = start + len(token)
        if not (_runs_on(text[start - 1 : start], token[0]) or _runs_on(text[end : end + 1], token[-1])):
            return True
        start = text.find(token, start + 1)
    return False


def _runs_on(neighbour: str, edge: str) -> bool:
    return neighbour.isalnum() and edge.isalnum() and max(neighbour, edge) < _FIRST_UNSPACED_SCRIPT


_FIRST_UNSPACED_SCRIPT = "\u0e00"


@lru_cache(maxsize=4096)
def action_for(tool: str, description: str = "", terms: tuple[str, ...] = ()) -> Action:
    own_name = tool.strip("_").rpartition("__")[2]
    words = tokenise(" ".join(_NAME_PARTS.findall(own_name))) or [tool.lower()]
    verb = _main_verb(words)
    nouns = [word for word in words if word != verb and word not in lexicon.FUNCTION_WORDS]
    acts = acts_of(stem(verb))
    opening = [word for word in tokenise(description.partition(".")[0])[:8] if word not in lexicon.FUNCTION_WORDS]
    if opening and stem(opening[0]) in ACTS_OF_VERB:
        described = acts_of(stem(opening[0]))
        if stem(verb) not in ACTS_OF_VERB:
            acts = described if described <= lexicon.READING_ACTS else acts | described
            nouns += [word for word in opening[1:3] if word not in nouns]
        elif not described <= lexicon.GENERAL_ACTS:
            acts |= described
    acts = _with_acts_of_nouns(acts, words, verb, nouns)
    near = _NONE.union(*(lexicon.NEAR_ACTS.get(act, _NONE) for act in acts))
    phrases = [term.lower() for term in terms] + ([tool.lower()] if len(words) > 1 else [])
    return Action(
        tool=tool,
        verb=verb,
        acts=acts,
        own_acts=acts_of(stem(verb)),
        near=near,
        things=tuple((noun, lexicon.synonyms(stem(noun))) for noun in nouns),
        phrases=tuple(phrases),
        terms=frozenset(stem(tokens[0]) for term in terms if len(tokens := tokenise(term)) == 1),
    )


def _main_verb(words: list[str]) -> str:
    """The first word of `cancel_order`, the last of `order_cancel`, and the second of `slack_post_message`."""
    known = [word for word in words if stem(word) in ACTS_OF_VERB or stem(word) in lexicon.LIGHT]
    verbs = [word for word in known if not word.endswith(("ed", "ing", "ion", "ment", "s")) or word.endswith("ss")]
    plain = [word for word in verbs if stem(word) not in KINDS_OF_THING]
    first, last = words[0], words[-1]
    if first not in verbs:
        return (plain or [first])[0]
    is_noun = first not in plain or (stem(first) in ACTS_OF_NOUN and stem(last) not in ACTS_OF_NOUN)
    return last if is_noun and last in plain and stem(first) not in lexicon.SUPPORT_VERBS else first


def _with_acts_of_nouns(acts: frozenset[str], words: list[str], verb: str, nouns: list[str]) -> frozenset[str]:
    """`issue_refund` refunds, `make_reservation` books, and `get_or_create_user` creates."""
    for link, word in pairwise(words):
        if link in ("and", "or") and stem(word) in ACTS_OF_VERB:
            acts |= acts_of(stem(word))
    if nouns and stem(verb) in lexicon.SUPPORT_VERBS:
        head = stem(nouns[-1] if stem(nouns[-1]) not in lexicon.PLACEHOLDERS or len(nouns) == 1 else nouns[-2])
        return (
            ACTS_OF_NOUN.get(head)
            or (ACTS_OF_VERB.get(head, _NONE) & lexicon.CHANGING_ACTS - lexicon.GENERAL_ACTS)
            or acts
        )
    return acts


@lru_cache(maxsize=4096)
def as_changing(action: Action) -> Action:
    """A tool that needs approval changes something, whatever its name says: `get_ride` obtains one."""
    if not action.reads:
        return action
    if action.verb != "get":
        return replace(action, acts=action.acts | {lexicon.stem(action.verb)})
    return replace(action, acts=frozenset(["book", "buy"]), near=frozenset(["create", "send"]))
