"""The words for a tool's action, derived from its name, its description and the contract's `words`."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from remit.core.lazy import lazy, regex
from remit.prose import lexicon
from remit.prose.lexicon import EMPTY, KINDS, KINDS_OF_THING, KINDS_OF_VERB, LANGUAGES, NONE, READING, Stems, words_in
from remit.prose.text import Prose
from remit.prose.verbs import Verb

_NAME_PARTS = regex(r"[A-Z]+(?![a-z])|[A-Z]?[a-zà-ÿ]+|[^\W\d_A-Za-z]+")
_VERSION = regex(r"(?:[-_.][vV]|(?<=[a-z])V)[0-9]+(?![a-z])")

_ARRANGING = frozenset(["book", "buy"])
"""Kinds of verb that may take the action as their object: "order a replacement"."""

NEAR, SAME = 2, 4
"""How well a verb fits an action. Each word of the action's object in the same clause adds one."""


class Action(Struct, eq=False, dict=True, kw_only=True):
    """What a tool does, in words."""

    tool: str
    wording: str
    verb: str
    """Its stem."""
    kinds: frozenset[str]
    things: dict[str, Stems]
    """Each noun of its object, with the stems that can stand for it."""
    terms: tuple[str, ...] = ()
    """Its name and the team's own terms, in lower case."""

    @property
    def noun(self) -> str:
        """The last noun of its object, which is the one that the others describe. It may be empty."""
        return next(reversed(self.things), "")

    @lazy
    def reads(self) -> bool:
        return self.kinds <= READING

    @lazy
    def is_known(self) -> bool:
        """Whether the lexicon has its verb. If not, people may well use another for it."""
        return not self.kinds.isdisjoint(lexicon.KNOWN_KINDS)

    @lazy
    def is_general(self) -> bool:
        """Whether its verb says little without its object, as "update" and "send" do."""
        return self.kinds <= lexicon.GENERAL and bool(self.things)

    @lazy
    def only_rehearses(self) -> bool:
        return not lexicon.stems("rehearsals").isdisjoint([self.verb, *self.nouns]) and "send" not in self.kinds

    @property
    def arranges(self) -> bool:
        """Whether it books or buys something."""
        return not self.kinds.isdisjoint(_ARRANGING)

    @property
    def hands_over(self) -> bool:
        """Whether it passes the user on to someone else."""
        return "hand_off" in self.kinds and (self.kinds == {"hand_off"} or "human" in self.nouns)

    @lazy
    def nouns(self) -> Stems:
        return NONE.union(*self.things.values())

    @lazy
    def near(self) -> frozenset[str]:
        """With the kinds of its bare verb: "send" for `send_payment`."""
        return lexicon.kinds_of(self.verb).union(*(lexicon.NEAR_KINDS.get(kind, NONE) for kind in self.kinds))

    @lazy
    def signs(self) -> Stems:
        """A passage without any of these has no verb for it."""
        kinds = self.kinds | self.near
        verbs = (root for root, named in KINDS.items() if not kinds.isdisjoint(named))
        return frozenset(each.partition("_")[0] for each in (self.verb, *kinds, *verbs, *self._nouns_as_verbs))

    @lazy
    def _nouns_as_verbs(self) -> Stems:
        """What it makes names it: "tagged" says all of `add_tag`."""
        makes = not self.near.isdisjoint({"create", "grant", "run"}) or self.verb in lexicon.LIGHT
        is_an_edit = "change" in self.kinds and self.verb not in lexicon.LIGHT  # `modify_booking` books nothing.
        return frozenset(map(lexicon.stem, self.things)) if makes and not is_an_edit else NONE

    def things_in(self, stems: Stems) -> frozenset[str]:
        if self.nouns.isdisjoint(stems):
            return NONE
        return frozenset([noun for noun, names in self.things.items() if not names.isdisjoint(stems)])

    def has_its_object_in(self, stems: Stems) -> bool:
        return not self.noun or not self.things[self.noun].isdisjoint(stems)

    def is_object_of(self, verb: Verb) -> bool:
        """The "credited" of a refund is no voucher."""
        return self.has_its_object_in(verb.near - ({verb.stem} - {lexicon.stem(self.noun)}))

    def is_singled_out_by(self, verb: Verb) -> bool:
        """A verb that fits it only in a general sense needs its object too: "update" is no `amend_name`."""
        is_loose = self.is_general or verb.kinds <= lexicon.GENERAL or self.kinds & verb.kinds <= lexicon.GENERAL
        return self.is_object_of(verb) if is_loose and verb.stem not in self._nouns_as_verbs else self.fit(verb) >= SAME

    def is_spelt_out_by(self, verb: Verb) -> bool:
        """Whether it is its own verb, with every noun of its name."""
        return verb.stem == self.verb and 0 < len(self.things) == len(self.things_in(verb.near - {verb.stem}))

    def fit(self, verb: Verb) -> int:
        """0 if the verb is about something else."""
        forms = (verb.stem, verb.stem.partition("_")[0], "" if self.is_known else f"re{verb.stem}")
        is_its_own = self.verb in forms or verb.stem in self._nouns_as_verbs
        is_its_object = self.verb in verb.near and not verb.kinds.isdisjoint(_ARRANGING) and not self.is_general
        if is_its_own or is_its_object or not self.kinds.isdisjoint(verb.kinds):
            return SAME + len(self.things_in(verb.near))
        return NEAR + len(self.things_in(verb.near)) if not self.near.isdisjoint(verb.kinds) else 0

    def is_undone_by(self, verb: Verb) -> bool:
        """ "Lock" is the opposite of `unlock_door`."""
        return self.kinds.isdisjoint(verb.kinds) and any(
            verb.kinds & lexicon.OPPOSITE_KINDS.get(kind, NONE) for kind in self.kinds
        )

    def is_quoted_in(self, passage: Prose) -> bool:
        return any(map(passage.has_term, self.terms))

    def has_a_word_in(self, passage: Prose) -> bool:
        """Whether a passage has a verb or a noun for it, whatever the grammar."""
        kinds = filter(None, map(KINDS.get, passage.stems))
        return self.verb in passage.stems or not all(map(self.kinds.isdisjoint, kinds)) or self.is_quoted_in(passage)


def best_fits(verb: Verb, actions: Sequence[Action]) -> tuple[int, list[Action]]:
    """The actions that a verb fits best, and how well."""
    fits = [action.fit(verb) for action in actions]
    best = max(fits, default=0)
    return best, [action for action, fit in zip(actions, fits, strict=True) if fit == best > 0]


@lru_cache(maxsize=4096)
def action_for(
    tool: str, description: str = "", terms: tuple[str, ...] = (), guarded: bool = False, shown: frozenset[str] = NONE
) -> Action:
    """A `guarded` tool needs approval, so it changes something whatever its name says.

    `shown` holds the kinds of action that its results say it took.
    """
    own_name = _VERSION.sub("", tool.strip("_").rpartition("__")[2])
    parts = [word for part in _NAME_PARTS.findall(own_name) for word in words_in(part) or [part.lower()]] or ["call"]
    language = max(LANGUAGES, key=lambda each: sum(map(each.knows, parts)))
    roots = _with_phrases([language.stem(word) for word in parts])
    verb = _main_verb(roots, parts if len(parts) == len(roots) else roots, "." in own_name, guarded)
    things = {
        word: root for word in parts if (root := language.stem(word)) not in EMPTY and root not in verb.split("_")
    }
    kinds = _kinds_of_name(roots, verb, list(things.values()))
    if len(things) > 1 and verb in lexicon.stems("support") and kinds == {"change"}:
        things.popitem()  # `submit_name_change` acts on a name.
    if described := _described(description):
        is_known = verb in KINDS_OF_VERB
        more = KINDS_OF_VERB[lexicon.stem(described[0])]
        kinds = kinds | (more - lexicon.GENERAL - READING) if is_known else more if more <= READING else kinds | more
        things = things if is_known or len(parts) > 1 else {}
        things |= {} if is_known else {word: lexicon.stem(word) for word in described[1:]}
    if not (guarded or verb in KINDS_OF_VERB) and not lexicon.stems("findings").isdisjoint(roots):
        kinds = frozenset(["read"])
    if guarded and kinds <= READING:
        kinds = frozenset(["book", "buy"]) if verb == "get" else frozenset([verb])
    single = (words for words in map(words_in, terms) if len(words) == 1)
    return Action(
        tool=tool,
        wording=" ".join(parts),
        verb=verb,
        kinds=kinds.union(shown).union(each.stem(word) for [word] in single for each in LANGUAGES),
        things={
            word: lexicon.synonyms(root).union(each.stem(word) for each in LANGUAGES) for word, root in things.items()
        },
        terms=(*map(str.lower, terms), *([tool.lower()] if len(parts) > 1 else [])),
    )


def _with_phrases(roots: list[str]) -> list[str]:
    """`turn_off_light` has the verb "turn off"."""
    for place, phrase in enumerate(map("_".join, pairwise(roots))):
        if phrase in KINDS_OF_VERB:
            return [*roots[:place], phrase, *roots[place + 2 :]]
    return roots


def _main_verb(roots: list[str], words: list[str], is_method: bool, guarded: bool) -> str:
    """The first word of `cancel_order`, the last of `order_cancel`, and the second of `slack_post_message`."""
    verbs = [
        root
        for root, word in zip(roots, words, strict=True)
        if (root in KINDS_OF_VERB or root in lexicon.LIGHT)
        and (word.endswith("ss") or not word.endswith(("ed", "ing", "ion", "ment", "ity", "s")))
    ]
    plain = [root for root in verbs if root not in KINDS_OF_THING]
    first, last = roots[0], roots[-1]
    ends = [first] if len(verbs) > 1 and len(roots) > 2 and last in KINDS_OF_THING else [first, last]
    ends += roots[1:2] if first in KINDS_OF_THING else []  # `order_update_lines`
    if sure := [root for root in ends if root in lexicon.stems("never_nouns") and root in verbs]:
        return sure[0]
    if first not in verbs:
        return (
            plain
            or [root for root in verbs if root == last]
            or (verbs if guarded and last not in KINDS and (is_method or first in KINDS_OF_THING) else [])
            or [last if is_method or first in KINDS_OF_THING else first]
        )[0]
    is_noun = first not in plain and first not in lexicon.stems("support")
    acts_on_it = last in verbs and lexicon.kinds_of(first) <= READING  # `quote_email`
    return last if is_noun and (last in plain or acts_on_it) else first


def _kinds_of_name(roots: list[str], verb: str, nouns: list[str]) -> frozenset[str]:
    """`issue_refund` refunds, `make_reservation` books, and `get_or_create_user` creates."""
    kinds = KINDS_OF_VERB.get(verb) or frozenset([verb])
    for link, root in pairwise(roots):
        if link in ("and", "or"):
            kinds |= KINDS_OF_VERB.get(root, NONE)
    if nouns and (verb in lexicon.stems("support") or verb == "process"):
        specific = KINDS_OF_VERB.get(nouns[-1], NONE) - lexicon.GENERAL - READING
        return lexicon.KINDS_OF_NOUN.get(nouns[-1]) or specific or kinds
    if nouns and kinds & _ARRANGING:
        return kinds | lexicon.KINDS_OF_NOUN.get(nouns[-1], NONE)
    return kinds


def _described(description: str) -> list[str]:
    """The verb and the object that a description opens with, if the verb is known."""
    words = words_in(description.partition(".")[0][:200])
    opening = [word for word in words if lexicon.stem(word) not in EMPTY and word not in ("tool", "use")][:3]
    return opening if opening and lexicon.stem(opening[0]) in KINDS_OF_VERB else []
