"""The words for a tool's action, derived from its name, its description and the contract's `words`."""

from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from remit.core.lazy import by_word, lazy, regex
from remit.prose.english import lexicon
from remit.prose.english.lexicon import ACTS_OF_NOUN, ACTS_OF_VERB, KINDS_OF_THING, NONE, Stems, acts_of, stem
from remit.prose.english.predicates import Predicate
from remit.prose.english.prose import Passage, Sentence
from remit.prose.english.tokens import tokenise

_NAME_PARTS = regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_A-Za-z]+")


class Likeness(IntEnum):
    """How closely words name an action's verb."""

    NONE = 0
    IMPLIED = 1
    """They have its object, and a verb that could be any: "your ticket is confirmed"."""
    NEAR = 2
    SAME = 3


class Action(Struct, eq=False, dict=True, kw_only=True):
    """What a tool does, in words."""

    tool: str
    verb: str
    acts: frozenset[str]
    near: frozenset[str]
    things: dict[str, Stems]
    """Each noun of its object, with the stems that can stand for it."""
    phrases: tuple[str, ...]
    """Its name and the team's own terms, in lower case."""
    terms: Stems
    """Of those terms that are single words."""

    def __str__(self) -> str:
        return " ".join([self.verb.replace("_", " "), *self.things])

    @lazy
    def verb_stem(self) -> str:
        return stem(self.verb)

    @property
    def noun(self) -> str:
        """The last noun of its object, which is the one that the others describe. It may be empty."""
        return next(reversed(self.things), "")

    @lazy
    def reads(self) -> bool:
        return self.acts <= lexicon.READING_ACTS

    @lazy
    def is_general(self) -> bool:
        """Whether its verb says little without its object, as "update" and "send" do."""
        return self.acts <= lexicon.GENERAL_ACTS and bool(self.things)

    @lazy
    def makes_its_object(self) -> bool:
        """Whether the object comes into being, so that "your ticket is confirmed" says it all."""
        return not (self.acts | self._verb_acts).isdisjoint({"create", "send", "grant", "run"})

    @lazy
    def only_rehearses(self) -> bool:
        return not lexicon.words("rehearsals").isdisjoint([self.verb, *self.things]) and "send" not in self.acts

    @property
    def hands_over(self) -> bool:
        """Whether it passes the user on to someone else."""
        return "hand_off" in self.acts and (self.acts == {"hand_off"} or "human" in self.object_stems)

    @lazy
    def object_stems(self) -> Stems:
        return NONE.union(*self.things.values())

    @lazy
    def _act_stems(self) -> Stems:
        """Of every verb or noun that names its act, or one near it."""
        known = lexicon.stems_of(self.acts | self.near | self._verb_acts)
        return frozenset(root.partition("_")[0] for root in (*known, *self.acts, *self.terms))

    @lazy
    def _verb_acts(self) -> frozenset[str]:
        """Those of its verb alone, which name it only beside its object: "send" for `send_payment`."""
        return acts_of(self.verb_stem)

    def things_in(self, roots: Stems) -> frozenset[str]:
        if self.object_stems.isdisjoint(roots):
            return NONE
        return frozenset([noun for noun, names in self.things.items() if not names.isdisjoint(roots)])

    def has_all_things_in(self, roots: Stems) -> bool:
        return not any(map(roots.isdisjoint, self.things.values()))

    def is_object_as_verb(self, root: str) -> bool:
        """ "Tagged" says all of `add_tag`."""
        return root in self._nouns_as_verbs

    @lazy
    def _nouns_as_verbs(self) -> Stems:
        """What it makes, and an unknown first word, which may have been the real verb: `print_label`."""
        nouns = [stem(noun) for noun in self.things]
        made = nouns[-1:] if self.makes_its_object else []
        is_doubtful = len(nouns) == 1 and self.tool.lower().endswith(self.verb) and nouns[0] not in KINDS_OF_THING
        return frozenset([*made, *(nouns if is_doubtful else [])]) - lexicon.LIGHT - lexicon.MENTAL

    def needs_its_object(self, acts: frozenset[str], verbs: Stems) -> bool:
        """Whether these verbs say little by themselves: "sent" could be `ship_router`, and much else."""
        is_own_verb = self.verb_stem in verbs or not self.terms.isdisjoint(verbs)
        return self.is_general or (bool(self.things) and not is_own_verb and self.acts & acts <= lexicon.GENERAL_ACTS)

    def is_undone_by(self, acts: frozenset[str]) -> bool:
        """Whether a verb with these acts means the opposite: "lock" for `unlock_door`."""
        return self.acts.isdisjoint(acts) and any(acts & lexicon.OPPOSITE_ACTS.get(act, NONE) for act in self.acts)

    def is_quoted_in(self, passage: Passage) -> bool:
        return any(map(passage.has_whole, self.phrases))

    def may_be_named_in(self, sentence: Sentence) -> bool:
        return not self._act_stems.isdisjoint(sentence.word_stems) or self.is_quoted_in(sentence)

    def likeness(self, predicate: Predicate) -> Likeness:
        if predicate.verb not in lexicon.LIGHT:
            alone, with_object = self.likeness_of_verb(predicate.verb)
            return alone if alone is with_object or self.object_stems.isdisjoint(predicate.topic) else with_object
        return self._likeness(predicate.acts, predicate.topic, predicate.topic, Likeness.IMPLIED)

    @lazy
    def likeness_of_verb(self) -> Callable[[str], tuple[Likeness, Likeness]]:
        """For the stem of a verb that is not light: how close it is by itself, and beside the action's object."""

        def likeness(verb: str, nouns: Stems) -> Likeness:
            if self.is_object_as_verb(verb):
                return Likeness.SAME
            return self._likeness(acts_of(verb), frozenset([verb]), nouns, Likeness.NONE)

        return by_word(lambda verb: (likeness(verb, NONE), likeness(verb, self.object_stems)))

    def likeness_of_words(self, roots: Stems) -> Likeness:
        """How closely any of these words names the action, whatever the grammar."""
        return self._likeness(lexicon.acts_of_words(roots), roots, roots, Likeness.IMPLIED)

    def _likeness(self, acts: frozenset[str], verbs: Stems, nouns: Stems, of_object_alone: Likeness) -> Likeness:
        if not (self.acts.isdisjoint(acts) and self.acts.isdisjoint(verbs) and self.terms.isdisjoint(verbs)):
            return Likeness.SAME
        has_object = not self.object_stems.isdisjoint(nouns)
        if has_object and not self._verb_acts.isdisjoint(acts):
            return Likeness.SAME
        if not self.near.isdisjoint(acts):
            return Likeness.NEAR
        return of_object_alone if has_object else Likeness.NONE


@lru_cache(maxsize=4096)
def action_for(tool: str, description: str = "", terms: tuple[str, ...] = (), guarded: bool = False) -> Action:
    """A `guarded` tool needs approval, so it changes something whatever its name says."""
    own_name = tool.strip("_").rpartition("__")[2]
    words = tokenise(" ".join(_NAME_PARTS.findall(own_name)).lower()) or ["call"]
    verb = _main_verb(words)
    if stem(verb) not in ACTS_OF_VERB and (method := _NAME_PARTS.search(own_name.partition(".")[2].rpartition(".")[2])):
        verb = method[0].lower()  # `alarm.disarm`
    nouns = [word for word in words if word != verb and word not in lexicon.FUNCTION_WORDS]
    acts, described_nouns = _with_description(verb, description)
    nouns += described_nouns
    acts = _with_acts_of_name(acts, words, verb, nouns)
    action = Action(
        tool=tool,
        verb=verb,
        acts=acts,
        near=NONE.union(*(lexicon.NEAR_ACTS.get(act, NONE) for act in acts)),
        things={noun: lexicon.synonyms(stem(noun)) for noun in nouns},
        phrases=(*map(str.lower, terms), *([tool.lower()] if len(words) > 1 else [])),
        terms=frozenset(stem(tokens[0]) for term in terms if len(tokens := tokenise(term.lower())) == 1),
    )
    if not (guarded and action.reads):
        return action
    if verb == "get":
        return replace(action, acts=frozenset(["book", "buy"]), near=frozenset(["create", "send"]))
    return replace(action, acts=acts | {f"{verb} something"})


def _main_verb(words: list[str]) -> str:
    """The first word of `cancel_order`, the last of `order_cancel`, and the second of `slack_post_message`."""
    known = [word for word in words if stem(word) in ACTS_OF_VERB or stem(word) in lexicon.LIGHT]
    verbs = [word for word in known if not word.endswith(("ed", "ing", "ion", "ment", "s")) or word.endswith("ss")]
    plain = [word for word in verbs if stem(word) not in KINDS_OF_THING]
    first, last = words[0], words[-1]
    if sure := [word for word in (first, last) if word in lexicon.words("never_nouns")]:
        return sure[0]
    if first not in verbs:
        return (plain or [word for word in verbs if word == last] or [first])[0]
    is_noun = first not in plain and stem(first) not in lexicon.stems("support")
    acts_on_it = last in verbs and acts_of(stem(first)) <= lexicon.READING_ACTS  # `quote_email`
    return last if is_noun and (last in plain or acts_on_it) else first


def _with_description(verb: str, description: str) -> tuple[frozenset[str], list[str]]:
    """A description that opens with a known verb adds its act, and its object too when the name says nothing."""
    acts = acts_of(stem(verb))
    tokens = tokenise(description.partition(".")[0][:200].lower())
    opening = [word for word in tokens if word not in lexicon.FUNCTION_WORDS and word not in ("tool", "use")][:3]
    if not (described := opening and ACTS_OF_VERB.get(stem(opening[0]))):
        return acts, []
    if stem(verb) in ACTS_OF_VERB:
        return acts | (described & lexicon.TELLING_ACTS), []
    return described if described <= lexicon.READING_ACTS else acts | described, opening[1:]


def _with_acts_of_name(acts: frozenset[str], words: list[str], verb: str, nouns: list[str]) -> frozenset[str]:
    """`issue_refund` refunds, `make_reservation` books, and `get_or_create_user` creates."""
    for link, word in pairwise(words):
        if link in ("and", "or"):
            acts |= ACTS_OF_VERB.get(stem(word), NONE)
    telling = [root for root in map(stem, nouns) if root not in lexicon.PLACEHOLDERS]
    if telling and stem(verb) in lexicon.stems("support"):
        return ACTS_OF_NOUN.get(telling[-1]) or ACTS_OF_VERB.get(telling[-1], NONE) & lexicon.TELLING_ACTS or acts
    return acts
