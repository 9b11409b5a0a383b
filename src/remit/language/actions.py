"""The words for a tool's action, derived from its name, its description and the contract's `words`."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from remit.language import lexicon
from remit.language.lexicon import ACTS_OF_NOUN, ACTS_OF_VERB, KINDS_OF_THING, acts_of, stem, tokenise
from remit.language.predicates import Predicate

_NAME_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_A-Za-z]+")
_NONE: frozenset[str] = frozenset()
_FILE_NAME = re.compile(r"[\w./-]*\w\.[a-z]{1,4}|[\w.-]+/[\w./-]+")
_FILE = stem("file")


class Likeness(IntEnum):
    """How closely words name an action's verb."""

    NONE = 0
    IMPLIED = 1
    """A verb that could be any, with the action's object: "your ticket is confirmed"."""
    NEAR = 2
    SAME = 3


class Action(Struct, frozen=True, cache_hash=True):
    """What a tool does, in words."""

    tool: str
    verb: str
    acts: frozenset[str]
    near: frozenset[str]
    things: tuple[tuple[str, frozenset[str]], ...]
    """Each noun of its object, with the stems that can stand for it."""
    phrases: tuple[str, ...]
    """Its name and the team's own terms, in lower case."""
    terms: frozenset[str]
    """The stems of those terms that are single words."""

    @property
    def reads(self) -> bool:
        return self.acts <= lexicon.READING_ACTS

    @property
    def is_general(self) -> bool:
        """Whether its verb says little without its object, as "update" and "send" do."""
        return self.acts <= lexicon.GENERAL_ACTS and bool(self.things)

    def things_in(self, stems: frozenset[str]) -> frozenset[str]:
        return frozenset([noun for noun, names in self.things if not names.isdisjoint(stems)])

    def is_quoted_in(self, text: str) -> bool:
        lower = text.lower()
        return any(phrase in lower and has_whole(lower, phrase) for phrase in self.phrases)

    def likeness_of_words(self, stems: frozenset[str]) -> Likeness:
        """How closely any of these words names the action, whatever the grammar."""
        acts = acts_among(stems)
        if not self.acts.isdisjoint(acts) or not self.acts.isdisjoint(stems) or not self.terms.isdisjoint(stems):
            return Likeness.SAME
        if not self.near.isdisjoint(acts):
            return Likeness.NEAR
        return Likeness.IMPLIED if self.things_in(stems) else Likeness.NONE

    def likeness(self, predicate: Predicate) -> Likeness:
        """How closely a predicate names the action."""
        acts = acts_in(predicate)
        if not self.acts.isdisjoint(acts) or predicate.verb in self.terms:
            return Likeness.SAME
        light = predicate.verb in lexicon.LIGHT
        if light and not (self.terms.isdisjoint(predicate.topic) and self.acts.isdisjoint(predicate.topic)):
            return Likeness.SAME
        if not self.near.isdisjoint(acts):
            return Likeness.NEAR
        return Likeness.IMPLIED if light and self.things_in(topic_of(predicate)) else Likeness.NONE

    def describe(self) -> str:
        """The words that are looked for, as a finding lists them."""
        nouns = " ".join(noun for noun, _ in self.things)
        return f"{self.verb.replace('_', ' ')} {nouns}".strip()


def acts_among(stems: Iterable[str]) -> frozenset[str]:
    return _NONE.union(*(_ACTS_OF_WORD[root] for root in _ACTS_OF_WORD.keys() & stems))


_ACTS_OF_WORD = {
    root: ACTS_OF_VERB.get(root, _NONE) | ACTS_OF_NOUN.get(root, _NONE) for root in ACTS_OF_VERB | ACTS_OF_NOUN
}


def acts_in(predicate: Predicate) -> frozenset[str]:
    """The acts that a predicate speaks of. A light verb takes them from its nouns: "the return is complete"."""
    if predicate.verb not in lexicon.LIGHT:
        return acts_of(predicate.verb)
    nouns = predicate.topic if not ACTS_OF_NOUN.keys().isdisjoint(predicate.topic) else map(stem, predicate.words)
    named = _NONE.union(*(ACTS_OF_NOUN.get(root, _NONE) for root in nouns))
    inner = _NONE.union(*(ACTS_OF_VERB.get(root, _NONE) for root in _verbs_under(predicate)))
    return named | inner | ACTS_OF_VERB.get(predicate.verb, _NONE)


def _verbs_under(predicate: Predicate) -> list[str]:
    """The verbs in "your request to return it" and "it has started playing"."""
    pairs = zip(predicate.words, predicate.words[1:], strict=False)
    return [
        stem(word)
        for before, word in pairs
        if before == "to" or (word.endswith("ing") and stem(before) == predicate.verb)
    ]


def topic_of(predicate: Predicate) -> frozenset[str]:
    """A predicate's topic, in which a file's name counts as the word "file"."""
    named = any(("." in root or "/" in root) and _FILE_NAME.fullmatch(root) for root in predicate.topic)
    return predicate.topic | {_FILE} if named else predicate.topic


def names_other_thing(action: Action, topic: frozenset[str]) -> bool:
    """Whether a topic has known nouns, and none of them is the action's: "the branch" for `delete_file`."""
    known = KINDS_OF_THING.keys() & topic
    return bool(known) and bool(action.things) and not action.things_in(topic)


def best_matches(actions: Iterable[Action], predicate: Predicate) -> list[Action]:
    """The actions that a predicate may speak of, without those that a rival fits better in verb and object."""
    topic = topic_of(predicate)
    fits = [
        (action, likeness, action.things_in(topic)) for action in actions if (likeness := action.likeness(predicate))
    ]
    return [
        action
        for action, likeness, things in fits
        if not any(
            _outranks(rival, its_likeness, its_things, likeness, things) for rival, its_likeness, its_things in fits
        )
    ]


def _outranks(
    rival: Action, likeness: Likeness, things: frozenset[str], other: Likeness, others: frozenset[str]
) -> bool:
    if things > others:
        return likeness >= min(other, Likeness.NEAR)
    return (
        things == others and likeness is Likeness.SAME and other < likeness and (bool(things) or not rival.is_general)
    )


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
    own_name = re.split(r"__|[./:]", tool.strip("_./:"))[-1]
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
        near=near,
        things=tuple((noun, lexicon.synonyms(stem(noun))) for noun in nouns),
        phrases=tuple(phrases),
        terms=frozenset(stem(tokens[0]) for term in terms if len(tokens := tokenise(term)) == 1),
    )


def _main_verb(words: list[str]) -> str:
    """The first verb, unless it is rather the noun of a name such as `order_cancel`."""
    verbs = [word for word in words if stem(word) in ACTS_OF_VERB and not word.endswith(("ed", "ing", "ion", "ment"))]
    plain = [word for word in verbs if stem(word) not in KINDS_OF_THING]
    if words[0] in verbs and not (words[0] not in plain and words[-1] in plain):
        return words[0]
    if stem(words[0]) in lexicon.LIGHT or not plain:
        return words[0]
    return (
        plain[0]
        if stem(words[0]) in KINDS_OF_THING or plain[0] != words[-1] or stem(plain[0]) not in ACTS_OF_NOUN
        else words[0]
    )


def _with_acts_of_nouns(acts: frozenset[str], words: list[str], verb: str, nouns: list[str]) -> frozenset[str]:
    """`issue_refund` refunds, `make_reservation` books, and `get_or_create_user` creates."""
    for link, word in zip(words, words[1:], strict=False):
        if link in ("and", "or") and stem(word) in ACTS_OF_VERB:
            acts |= acts_of(stem(word))
    if nouns and (stem(verb) in lexicon.LIGHT or not acts.isdisjoint({"create", "send", "run", "grant"})):
        head = stem(nouns[-1] if stem(nouns[-1]) not in lexicon.PLACEHOLDERS or len(nouns) == 1 else nouns[-2])
        if named := ACTS_OF_NOUN.get(head) or (stem(verb) in lexicon.LIGHT and ACTS_OF_VERB.get(head)):
            return named
    return acts


def as_changing(action: Action) -> Action:
    """A tool that needs approval changes something, whatever its name says: `get_ride` obtains one."""
    if not action.reads or action.verb != "get":
        return action
    acts = frozenset(["book", "buy"])
    return Action(
        action.tool, action.verb, acts, frozenset(["create", "send"]), action.things, action.phrases, action.terms
    )
