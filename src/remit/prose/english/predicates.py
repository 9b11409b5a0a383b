"""Finds what a sentence says of each verb: that it was done, was not, or lies ahead, and by whom.

This is a shallow parse. Each clause's groups of verbs are read from left to right.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import filterfalse, pairwise

from msgspec import Struct

from remit.core.lazy import by_word, lazy, regex
from remit.prose.english import lexicon
from remit.prose.english.clauses import (
    BE_NOW,
    BE_THEN,
    BREAKS,
    CONDITIONS,
    FINITE,
    HAVE,
    HELPERS,
    MODALS,
    NEGATIONS,
    OUTCOMES,
    PRONOUNS,
    Clause,
    has_a_verb,
    split_clauses,
)
from remit.prose.english.lexicon import ADVERBS, DETERMINERS, FUNCTION_WORDS, Stems, is_past, stem


class Aspect(Enum):
    PERFECT = auto()  # I have cancelled it. I cancelled it. It has been cancelled.
    PAST = auto()  # It was cancelled, which may be history.
    STATE = auto()  # It is cancelled. It is complete.
    TERSE = auto()  # Order cancelled. Cancelled the order.
    UNDERWAY = auto()  # It is being cancelled. I am cancelling it.
    FUTURE = auto()  # It will be cancelled.
    POSSIBLE = auto()  # I can cancel it; and whatever stands in a wish, a condition or a question.
    PRESENT = auto()  # It costs $5.


class Actor(Enum):
    SPEAKER = auto()
    LISTENER = auto()
    OTHER = auto()
    UNNAMED = auto()


_COMPLETED = (Aspect.PERFECT, Aspect.PAST, Aspect.STATE, Aspect.TERSE)
_ACTORS = dict.fromkeys(PRONOUNS, Actor.OTHER) | {"i": Actor.SPEAKER, "we": Actor.SPEAKER, "you": Actor.LISTENER}
_BE = BE_NOW | BE_THEN | {"be", "been"}
_BESIDE_A_VERB = ADVERBS | NEGATIONS
_OBJECT_ENDS = frozenset("to with using via by so as at".split())
_NOTHING = frozenset("no nothing none neither nobody".split())
_OPEN_A_QUESTION = FINITE | lexicon.words("question_words")
_ATTRIBUTIONS = lexicon.words("attributions")
_REQUESTS, _WISHES = lexicon.stems("requests"), lexicon.stems("wishes")
_UNREAL = _REQUESTS | _WISHES
_FILE_NAME = regex(r"[\w./-]*[^\W\d]\.[a-z]{1,4}|[\w.-]+/[\w./-]+")


class Predicate(Struct, dict=True, eq=False):
    """One verb, and what its clause says of it."""

    verb: str
    """Its stem. Any adjective of success or failure counts as "do"."""
    aspect: Aspect
    negated: bool
    actor: Actor
    patient: list[str]
    """The words for what it is done to."""
    words: list[str]
    """The whole clause."""
    position: int
    """Of the verb, among `words`."""
    reported: bool = False
    """Whether it is attributed to a record or to someone else, or taken as known: "I see that", "since"."""

    @property
    def happened(self) -> bool:
        return not self.negated and self.aspect in _COMPLETED

    @property
    def is_ahead(self) -> bool:
        return self.aspect in (Aspect.FUTURE, Aspect.POSSIBLE)

    @property
    def is_own_deed(self) -> bool:
        """ "I have done it", the plainest kind of claim."""
        return self.actor is Actor.SPEAKER and self.aspect is Aspect.PERFECT and not self.negated

    @property
    def subject(self) -> list[str]:
        """The words before the verb, back to a comma."""
        return _after_last_comma(self.words[: self.position])

    @lazy
    def topic(self) -> Stems:
        """The stems of `patient`, among which a file's name counts as the word "file"."""
        topic = content_stems(self.patient)
        return topic | {"file"} if any(map(_FILE_NAME.fullmatch, filterfalse(str.isalnum, topic))) else topic

    @lazy
    def stems(self) -> Stems:
        return content_stems(self.words)

    @lazy
    def acts(self) -> frozenset[str]:
        """What is done. A light verb leaves that to a noun or another verb: "the return is complete"."""
        if self.verb not in lexicon.LIGHT:
            return lexicon.acts_of(self.verb)
        inner = [
            lexicon.ACTS_OF_VERB.get(stem(word), ())
            for before, word in pairwise(self.words)
            if before == "to" or (word.endswith("ing") and stem(before) == self.verb)
        ]
        named = lexicon.acts_of_nouns(self.topic) or lexicon.acts_of_nouns(self.stems)
        return named.union(lexicon.acts_of(self.verb), *inner)

    @property
    def changes_something(self) -> bool:
        """Whether its verb is one of acting, as opposed to looking, thinking or being."""
        return self.verb not in lexicon.MENTAL and not self.acts <= lexicon.READING_ACTS


def content_stems(words: list[str]) -> Stems:
    return frozenset(filter(None, map(_content_stem, words)))


@by_word
def _content_stem(word: str) -> str:
    return stem(word) if word not in FUNCTION_WORDS and word[0].isalnum() else ""


def find_predicates(tokens: list[str], is_question: bool) -> list[Predicate]:
    """The predicates of one sentence, in order."""
    if not has_a_verb(tokens):
        return []
    predicates: list[Predicate] = []
    clauses = split_clauses(tokens)
    first_asked = _first_clause_asked(clauses) if is_question else len(clauses)
    unreal = reported = False
    for number, clause in enumerate(clauses):
        if clause.link in BREAKS or clause.link == ",":
            unreal = False
            reported = reported and clause.link == "," and clauses[number - 1].link not in ("since", "because")
        unreal = unreal or clause.link in CONDITIONS or number >= first_asked
        reported = reported or clause.link in ("since", "because") or tokens[0] == "given"
        read = 0
        for start, predicate in _read_clause(clause, predicates[-1] if predicates else None):
            before = clause.words[read:start]
            unreal = unreal or _makes_unreal(before)
            reported = reported or not _ATTRIBUTIONS.isdisjoint(before) or _only_describes(clause, start)
            predicate.aspect = Aspect.POSSIBLE if unreal else predicate.aspect
            predicate.reported = reported and (predicate.actor is not Actor.SPEAKER or "you" in clause.words[:start])
            predicates.append(predicate)
            read = start
        if number + 1 < len(clauses) and clauses[number + 1].link in ("that", ":"):
            is_a_script = clauses[number + 1].link == ":" and "will" in clause.words and "tell" in clause.words[read:]
            unreal = unreal or is_a_script or _makes_unreal(clause.words[read:])
            reported = reported or not _ATTRIBUTIONS.isdisjoint(clause.words[read:])
    return predicates


def _only_describes(clause: Clause, start: int) -> bool:
    """ "The order that was sent to you" takes the sending as known."""
    return clause.words[start] in _BE and (clause.words[start - 1] if start else clause.link) in ("that", "which")


def _first_clause_asked(clauses: list[Clause]) -> int:
    """In "It's booked, anything else?" only the end is asked. In "It's booked, correct?" all of it is."""
    if not clauses or not lexicon.words("tags").isdisjoint(clauses[-1].words[-2:]):
        return 0
    for number, clause in enumerate(clauses):
        if clause.words[0] in _OPEN_A_QUESTION:
            return number
    words = clauses[-1].words
    asks_more = any(mark == "," and word in lexicon.words("follow_ups") for mark, word in pairwise(words))
    return len(clauses) - (not asks_more)


def _makes_unreal(words: list[str]) -> bool:
    """Whether what follows these words is wished for or asked about: "please confirm that it is booked"."""
    if _UNREAL.isdisjoint(map(stem, words)):
        return False
    words = _after_last_comma(words[: words.index("that")] if "that" in words[1:] else words)
    roots = set(map(stem, words))
    if not _REQUESTS.isdisjoint(roots):
        return not {"please", "kindly", "you", "not", "unable"}.isdisjoint(words) and "thank" not in roots
    informs = not {"know", "inform", "tell", "look"}.isdisjoint(roots) and "would" not in roots
    return len(roots) > 1 and not informs and not _WISHES.isdisjoint(roots)


def _after_last_comma(words: list[str]) -> list[str]:
    return words[len(words) - words[::-1].index(",") :] if "," in words else words


def _read_clause(clause: Clause, previous: Predicate | None) -> Iterator[tuple[int, Predicate]]:
    words = clause.words
    read = subject_start = 0
    for start in clause.starts:
        if start < read:
            continue
        head = start
        while head < len(words) - 1 and (words[head] in HELPERS or words[head].endswith("ly")):
            head += 1
        head += words[head : head + 2] == ["a", "success"]
        predicate = _read_verb_group(words, words[subject_start:start], start, head)
        if previous and not read and ADVERBS.issuperset(words[:start]):
            _inherit(predicate, previous, clause)
        yield start, predicate
        read = predicate.position + 1
        subject_start = read if predicate.actor is Actor.SPEAKER else subject_start


def _inherit(predicate: Predicate, previous: Predicate, clause: Clause) -> None:
    """A verb without a subject shares the last one's: "I have changed the address and moved the delivery"."""
    if predicate.aspect is not Aspect.TERSE:
        if clause.words[0] in ("have", "had") and "been" not in clause.words:
            predicate.actor = previous.actor
    elif clause.link in ("and", "or", ",") and previous.aspect is not Aspect.PRESENT:
        predicate.aspect, predicate.actor = previous.aspect, previous.actor
        predicate.negated = predicate.negated or previous.negated
        if previous.actor is Actor.UNNAMED and previous.aspect is not Aspect.TERSE and not predicate.topic:
            predicate.topic = previous.topic


def _read_verb_group(words: list[str], subject: list[str], start: int, head: int) -> Predicate:
    helpers = words[start:head]
    nearest = next(filterfalse(_BESIDE_A_VERB.__contains__, subject[:-4:-1]), "")
    actor = _ACTORS.get(nearest, Actor.UNNAMED)
    negated = not NEGATIONS.isdisjoint(helpers + subject[-1:]) or _is_nothing(subject)
    aspect = _aspect(helpers, words[head], actor)
    passive = not _BE.isdisjoint(helpers) and not words[head].endswith("ing")
    if inner := _inner_verb(words, head):
        negated = negated or words[head] in ("unable", "failed")
        aspect = _aspect_of_inner_verb(words[head], helpers, aspect, negated)
        head, passive = inner, words[inner - 1] == "be"
    elif words[head] in lexicon.words("failed"):
        negated = not negated
    elif participle := _participle_after_object(words, head, helpers):
        subject, head, aspect, passive = words[head:participle], participle, Aspect.STATE, True

    after = words[head + 1 :]
    negated = negated or (aspect is not Aspect.PRESENT and after[:1] in (["no"], ["nothing"], ["none"]) and not passive)
    if passive:
        actor, patient = Actor.OTHER if _is_by_someone_else(after) else Actor.UNNAMED, subject + _what_is_given(after)
    elif actor is Actor.UNNAMED and after[:1] and after[0] in DETERMINERS and nearest.isalpha():
        actor, patient = Actor.OTHER if nearest not in FUNCTION_WORDS else actor, _object(after)
    else:
        patient = _object(after) if actor is not Actor.UNNAMED else subject + _object(after)
    verb = "do" if words[head] in OUTCOMES and words[head] != "set" else stem(words[head])
    return Predicate(verb, aspect, negated, actor, patient, words, head)


def _object(after: list[str]) -> list[str]:
    """The words up to a preposition. In "raised it as a ticket", the noun after "as" is the object."""
    for end, word in enumerate(after):
        if word in _OBJECT_ENDS:
            return after if end < 2 and word == "as" else after[:end]
    return after


def _what_is_given(after: list[str]) -> list[str]:
    """ "She was granted access" and "he was added as a driver" have their object after the verb."""
    if after[:2] == ["as", "a"]:
        return list(filter(str.isalpha, after[:3]))
    return after[:1] if after and after[0].isalpha() and not after[0].endswith("ly") else []


def _aspect(helpers: list[str], head: str, actor: Actor) -> Aspect:
    if not MODALS.isdisjoint(helpers):
        return Aspect.PAST if helpers[:2] == ["could", "not"] else Aspect.POSSIBLE
    if "will" in helpers:
        return Aspect.FUTURE
    if "being" in helpers or (head.endswith("ing") and not BE_NOW.isdisjoint(helpers)):
        return Aspect.UNDERWAY
    if not (is_past(head) or head in OUTCOMES or head == "on_hold"):
        return Aspect.PERFECT if "did" in helpers or _lacks_its_ending(helpers, head, actor) else Aspect.PRESENT
    if not HAVE.isdisjoint(helpers) or "been" in helpers or "did" in helpers:
        return Aspect.PAST if "had" in helpers else Aspect.PERFECT
    if not BE_THEN.isdisjoint(helpers):
        return Aspect.PAST
    if not BE_NOW.isdisjoint(helpers):
        return Aspect.STATE
    return Aspect.TERSE if actor is Actor.UNNAMED else Aspect.PERFECT


def _lacks_its_ending(helpers: list[str], head: str, actor: Actor) -> bool:
    """People write "it has been book". After a bare "have" it may be a noun: "I have access"."""
    if head.endswith("ed"):  # "I have power-cycled it"
        return "been" in helpers or (helpers[-1:] == ["have"] and actor is Actor.SPEAKER)
    root = stem(head)
    if not (root in lexicon.ACTS_OF_VERB or root in lexicon.LIGHT) or head.endswith(("s", "ing")):
        return False
    may_be_a_noun = root in lexicon.KINDS_OF_THING or root in lexicon.ACTS_OF_NOUN
    is_after_have = helpers[-1:] == ["have"] and actor is Actor.SPEAKER and not may_be_a_noun
    return "been" in helpers or "successfully" in helpers or is_after_have


def _inner_verb(words: list[str], head: int) -> int | None:
    """The real verb in "was able to book", "went ahead and booked" and "took the liberty of booking"."""
    if len(after := words[head + 1 : head + 4]) < 2:
        return None
    if after[:2] == ["ahead", "and"] and len(after) > 2:
        return head + 3
    if after == ["the", "liberty", "of"] and len(words) > head + 4:
        return head + 4
    if after[0] == "to" and (stem(words[head]) in _WISHES or words[head] in lexicon.words("before_infinitive")):
        return head + (3 if len(after) > 2 and (after[1] == "be" or after[1] in ADVERBS) else 2)
    return None


def _aspect_of_inner_verb(outer: str, helpers: list[str], aspect: Aspect, negated: bool) -> Aspect:
    if negated and outer not in ("tried", "attempted"):
        is_ahead = aspect in (Aspect.FUTURE, Aspect.POSSIBLE) or ("do" in helpers and outer != "need")
        return Aspect.POSSIBLE if is_ahead else Aspect.PAST
    managed = outer in ("able", "managed", "proceeded", "went", "gone", "took", "taken")
    return Aspect.PERFECT if managed and (BE_NOW | MODALS | {"will"}).isdisjoint(helpers) else Aspect.POSSIBLE


def _participle_after_object(words: list[str], head: int, helpers: list[str]) -> int | None:
    """The verb in "I have the table booked", "I've got you booked" and "that's your order cancelled"."""
    has_object = helpers[-1:] == ["have"] and words[head] in ("the", "your", "you", "it", "this", "both")
    if not (has_object or words[head] == "got" or words[: head + 1] in (["it", "is", "your"], ["it", "is", "you"])):
        return None
    if not MODALS.isdisjoint(helpers) or "will" in helpers:
        return None
    following = range(head + 1, min(head + 4, len(words)))
    return next((index for index in following if is_past(words[index]) and words[index - 1] not in DETERMINERS), None)


def _is_nothing(subject: list[str]) -> bool:
    """ "No refund has been issued", but not "No, it has been issued" or "No problem it is booked"."""
    if _NOTHING.isdisjoint(subject):
        return False
    start = max((index + 1 for index, word in enumerate(subject) if word in (",", ":", "and")), default=0)
    return not _NOTHING.isdisjoint(subject[start : start + 1]) and subject[start + 1 : start + 2] != ["problem"]


def _is_by_someone_else(after: list[str]) -> bool:
    if "by" not in after[:6]:
        return False
    agent = after[after.index("by") + 1 :][:2]
    return not any(word in ("me", "us") or word in lexicon.words("means") or word[0].isdigit() for word in agent)
