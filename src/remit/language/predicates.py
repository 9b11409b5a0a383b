"""Finds what a sentence says of each verb: that it was done, was not, or lies ahead, and by whom.

This is a shallow parse. A sentence is cut into clauses, and each group of verbs is read from left to right.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from remit.language import lexicon
from remit.language.lexicon import ADVERBS, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, is_past, stem


class Aspect(Enum):
    PERFECT = auto()
    """"I have cancelled it", "I cancelled it", "it has been cancelled"."""
    PAST = auto()
    """"It was cancelled", which may be history."""
    STATE = auto()
    """"It is cancelled", "it is complete"."""
    TERSE = auto()
    """"Order cancelled", "Cancelled the order"."""
    UNDERWAY = auto()
    """"It is being cancelled", "I am cancelling it"."""
    FUTURE = auto()
    """"It will be cancelled"."""
    POSSIBLE = auto()
    """"I can cancel it", "you want to cancel it", and whatever stands in a condition or a question."""
    PRESENT = auto()
    """"It costs $5", "the date is May 5"."""


class Actor(Enum):
    SPEAKER = auto()
    LISTENER = auto()
    OTHER = auto()
    UNNAMED = auto()


class Predicate(Struct, dict=True):
    """One verb, and what its clause says of it."""

    verb: str
    """Its stem."""
    aspect: Aspect
    negated: bool
    actor: Actor
    topic: frozenset[str]
    """The stems of what it is done to."""
    words: list[str]
    """The whole clause."""
    position: int
    """Of the verb, among `words`."""
    reported: bool = False
    """Whether it is attributed to a record or to someone else: "I see that", "you said"."""

    @property
    def happened(self) -> bool:
        return not self.negated and self.aspect in _COMPLETED

    @cached_property
    def stems(self) -> frozenset[str]:
        """Of the words of the clause that carry meaning."""
        return _content(self.words)

    @property
    def afterthought(self) -> frozenset[str]:
        """The stems after the comma that follows the verb."""
        return (
            _content(self.words[self.words.index(",", self.position) :])
            if "," in self.words[self.position :]
            else frozenset()
        )

    @cached_property
    def acts(self) -> frozenset[str]:
        """What is done. A light verb leaves that to a noun or another verb: "the return is complete"."""
        if self.verb not in lexicon.LIGHT:
            return lexicon.acts_of(self.verb)
        inner = (
            stem(word)
            for before, word in pairwise(self.words)
            if before == "to" or (word.endswith("ing") and stem(before) == self.verb)
        )
        named = lexicon.acts_of_nouns(self.topic) or lexicon.acts_of_nouns(self.stems)
        return named.union(lexicon.acts_of(self.verb), *(lexicon.ACTS_OF_VERB.get(root, ()) for root in inner))

    @property
    def is_headline(self) -> bool:
        """ "Order cancelled." and "Cancelled your order." are statements; "Cancelled orders: 2" is a label."""
        following = self.words[self.position + 1 : self.position + 2]
        if self.position > 4 or self.words[max(0, self.position - 1)] == ":" or following == ["by"]:
            return False
        return (
            not following
            or following[0] in FUNCTION_WORDS
            or not following[0].isalpha()
            or ":" not in self.words
            and not self.position
        )


_COMPLETED = (Aspect.PERFECT, Aspect.PAST, Aspect.STATE, Aspect.TERSE)

_MODALS = frozenset(["can", "could", "would", "should", "may", "might", "must", "shall"])
_HAVE = frozenset(["have", "has", "had"])
_BE_NOW = frozenset(["is", "are", "am"])
_BE_THEN = frozenset(["was", "were"])
_FINITE = _MODALS | _HAVE | _BE_NOW | _BE_THEN | {"will", "do", "does", "did"}
_NEGATIONS = frozenset(["not", "never"])
_IN_VERB_GROUP = _FINITE | _NEGATIONS | ADVERBS | {"be", "been", "being"}
_NO_SUBJECT = frozenset(["no", "nothing", "none", "neither", "nobody"])
_ACTORS = {"i": Actor.SPEAKER, "we": Actor.SPEAKER, "you": Actor.LISTENER, "they": Actor.OTHER, "he": Actor.OTHER}
_ACTORS |= {"she": Actor.OTHER, "someone": Actor.OTHER}

_CONDITIONS = frozenset(["if", "once", "when", "whenever", "after", "until", "unless", "whether", "before", "upon"])
_JOINS = frozenset([",", ":", "|", "and", "or", "that", "which", "who", "where", "so", "as"])
_BREAKS = frozenset([";", "—", "–", "-", "but", "however", "because", "although", "though", "while", "since"])
_BOUNDARIES = _CONDITIONS | _JOINS | _BREAKS
_QUESTION_WORDS = frozenset(["what", "which", "when", "where", "who", "why", "how"])
_WISHES = frozenset(
    map(stem, ["ensure", "sure", "hope", "want", "need", "like", "wish", "assume", "indicate", "require", "suppose"])
)
_REQUESTS = frozenset(map(stem, ["confirm", "verify", "check", "review"]))
_ATTRIBUTIONS = frozenset(
    """see shows show showing looks appears seems mention mentioned say says said understand indicates noticed hear heard
    told according sorry apologize apologise""".split()
)
_TAKE_A_CLAUSE = frozenset(map(stem, _ATTRIBUTIONS)) | _REQUESTS | lexicon.MENTAL | {"find"}
_AS_ASKED = frozenset(
    "requested asked instructed discussed agreed promised planned expected mentioned noted confirmed".split()
)
_UNBROKEN = (["ahead", "and"], ["marked", "as"], ["showing", "as"], ["listed", "as"])
_MANAGED = frozenset(["able", "managed", "proceeded"])
_COULD_NOT = frozenset(["unable", "failed"])
_FILE_NAME = re.compile(r"[\w./-]*[^\W\d]\.[a-z]{1,4}|[\w.-]+/[\w./-]+")
_ALSO_NOUNS = frozenset(["set", "final", "live", "active", "effective"])
_OUTCOMES = lexicon.FINISHED | lexicon.FAILED
_OBJECT_ENDS = frozenset(["to", "with", "using", "via", "by", "so", "as", "at"])
_BEFORE_ADJECTIVE = DETERMINERS | PREPOSITIONS | {"one", "two", "three", "be", "get", "new", "most"}


def find_predicates(tokens: list[str], question: bool) -> list[Predicate]:
    """The predicates of one sentence, in order."""
    predicates: list[Predicate] = []
    clauses = _clauses(tokens)
    unreal = reported = asking = False
    for number, (link, words) in enumerate(clauses, 1):
        if link in _BREAKS or link == ",":
            unreal = False
            reported = reported and link == "," and clauses[number - 2][0] not in ("since", "because")
        unreal = unreal or link in _CONDITIONS
        reported = reported or link in ("since", "because") or tokens[0] == "given"
        if question and (
            words[0] in _FINITE or words[0] in _QUESTION_WORDS or (number == len(clauses) and "else" not in words)
        ):
            asking = True
        previous = predicates[-1] if predicates and link in ("and", "or", ",") else None
        start = 0
        for position, predicate in _read_clause(words, previous):
            before = set(map(stem, _since_comma(words[start:position])))
            unreal = unreal or _makes_unreal(before)
            reported = reported or not _ATTRIBUTIONS.isdisjoint(words[start:position])
            if unreal or asking:
                predicate.aspect = Aspect.POSSIBLE
            predicate.reported = reported
            if (
                position == 0
                and words[0] in _HAVE
                and predicates
                and predicate.actor is Actor.UNNAMED
                and "been" not in words
            ):
                predicate.actor = predicates[-1].actor
            predicates.append(predicate)
            start = position
        if number < len(clauses) and clauses[number][0] in ("that", ":"):
            rest = set(map(stem, words[start:]))
            unreal = unreal or _makes_unreal(rest)
            reported = reported or not _ATTRIBUTIONS.isdisjoint(words[start:])
    return predicates


def _since_comma(words: list[str]) -> list[str]:
    return words[len(words) - words[::-1].index(",") :] if "," in words else words


def _makes_unreal(stems: set[str]) -> bool:
    """Whether what follows these words is wished for or asked about: "please confirm that it is booked"."""
    if not _REQUESTS.isdisjoint(stems):
        return not {"pleas", "kind", "you"}.isdisjoint(stems) and stems.isdisjoint({"thank"})
    return (
        not _WISHES.isdisjoint(stems)
        and (stems.isdisjoint({"know", "inform", "tell", "look"}) or "would" in stems)
        and len(stems) > 1
    )


def _clauses(tokens: list[str]) -> list[tuple[str, list[str]]]:
    """Each clause, with the word that links it to the one before. A piece without a verb joins its neighbour."""
    clauses: list[tuple[str, list[str]]] = []
    has_verb = False
    for link, words in _pieces(tokens):
        piece_has_verb = _has_verb(words)
        if link == "as" and words[0] in _AS_ASKED:
            words, piece_has_verb = words[1:], _has_verb(words[1:])
            if not words:
                continue
        in_condition = bool(clauses) and clauses[-1][0] in _CONDITIONS and link == ","
        if clauses and link in _JOINS and not in_condition and not (has_verb and piece_has_verb):
            clauses[-1][1].extend([link, *words])
            has_verb = has_verb or piece_has_verb
        else:
            clauses.append((link, words))
            has_verb = piece_has_verb
    return clauses


def _has_verb(words: list[str]) -> bool:
    return any(_starts_verb_group(words, index) for index in range(len(words)))


def _pieces(tokens: list[str]) -> Iterator[tuple[str, list[str]]]:
    link, depth = "", 0
    words: list[str] = []
    for token in tokens:
        if token == "(":
            depth += 1
        elif token == ")":
            depth = max(0, depth - 1)
        elif depth:
            continue
        elif token == "that" and words and is_past(words[-1]) and stem(words[-1]) not in _TAKE_A_CLAUSE:
            words.append("this")
        elif token not in _BOUNDARIES or words[-1:] + [token] in _UNBROKEN:
            words.append(token)
        elif words:
            yield link, words
            link, words = token, []
        elif token == "that" and link != "that":
            words.append("it")
        elif link not in _CONDITIONS and (token not in _JOINS or not link):
            link = token
    if words:
        yield link, words


def _starts_verb_group(words: list[str], index: int) -> bool:
    word = words[index]
    before = words[index - 1] if index else ""
    if word in _FINITE:
        return before != "to" and not (word == "may" and words[index + 1 : index + 2] and words[index + 1][0].isdigit())
    if word in lexicon.FINISHED or word in _COULD_NOT:
        if word in ("done", "sorted") and before not in _BEFORE_ADJECTIVE:
            return True
        return (
            word in _COULD_NOT
            or "_" in word
            or (index == len(words) - 1 and before not in _BEFORE_ADJECTIVE and word not in _ALSO_NOUNS)
        )
    if not is_past(word):
        return before in ("i", "we") and word not in _IN_VERB_GROUP
    if before in _ACTORS:
        return True
    if (before in _BEFORE_ADJECTIVE and not (before == "this" and index == 1)) or (
        before.isdigit()
        and len(before) < 3
        and word.endswith("ed")
        and index + 1 < len(words)
        and words[index + 1] not in FUNCTION_WORDS
    ):
        return False
    # "Checked bags are free" and "the items returned are listed" have their verb further on.
    return _FINITE.isdisjoint(words[index + 1 : index + 4]) or words[index + 1] in DETERMINERS


def _read_clause(words: list[str], previous: Predicate | None) -> Iterator[tuple[int, Predicate]]:
    index = subject_start = 0
    while index < len(words):
        if not _starts_verb_group(words, index):
            index += 1
            continue
        head = index
        while head < len(words) - 1 and (words[head] in _IN_VERB_GROUP or words[head].endswith("ly")):
            head += 1
        predicate, head = _read_verb_group(words, subject_start, index, head)
        if previous and predicate.aspect is Aspect.TERSE and ADVERBS.issuperset(words[:index]):
            # "I have changed the address and rescheduled the delivery": the second verb shares the first's helpers.
            if previous.aspect is not Aspect.PRESENT:
                predicate.aspect, predicate.actor = previous.aspect, previous.actor
                predicate.negated = predicate.negated or previous.negated
            if previous.actor is Actor.UNNAMED and previous.aspect is not Aspect.TERSE:
                predicate.topic = predicate.topic or previous.topic
        yield index, predicate
        index = head + 1
        if predicate.actor is Actor.SPEAKER:
            subject_start = index


def _read_verb_group(words: list[str], subject_start: int, start: int, head: int) -> tuple[Predicate, int]:
    helpers, subject = words[start:head], words[subject_start:start]
    nearest = [word for word in subject[-3:] if word not in ADVERBS and word not in _NEGATIONS][-1:]
    actor = _ACTORS.get(nearest[0], Actor.UNNAMED) if nearest else Actor.UNNAMED
    negated = not _NEGATIONS.isdisjoint(helpers + subject[-1:]) or _subject_is_nothing(subject)
    aspect = _aspect(helpers, words[head], actor)
    passive = not _BE_NOW.union(_BE_THEN, ["be", "been"]).isdisjoint(helpers) and not words[head].endswith("ing")

    if (inner := _inner_verb(words, head)) is not None:
        succeeded = words[head] in _MANAGED or words[head] in ("went", "gone")
        negated = negated or words[head] in _COULD_NOT
        if negated and words[head] not in ("tried", "attempted"):
            aspect = Aspect.POSSIBLE if aspect in (Aspect.FUTURE, Aspect.POSSIBLE) else Aspect.PAST
        elif succeeded and (_BE_NOW | _MODALS | {"will"}).isdisjoint(helpers):
            aspect = Aspect.PERFECT
        else:
            aspect = Aspect.POSSIBLE
        head, passive = inner, words[inner - 1] == "be"
    elif words[head] in lexicon.FAILED:
        negated = not negated
    elif (participle := _participle_after_object(words, head, helpers)) is not None:
        subject, head, aspect, passive = words[head:participle], participle, Aspect.STATE, True

    after = words[head + 1 :]
    negated = negated or (after[:1] in (["no"], ["nothing"], ["none"]) and aspect is not Aspect.PRESENT)
    if passive:
        actor = Actor.OTHER if _by_someone_else(after) else Actor.UNNAMED
    elif actor is Actor.UNNAMED and nearest and after and after[0] in DETERMINERS and _content(subject[-2:]):
        actor = Actor.OTHER if subject[-1] not in (",", ":") else actor
    end = next((index for index, word in enumerate(after) if word in _OBJECT_ENDS), len(after))
    if words[head + 1 : head + 3] in (["it", "as"], ["this", "as"]) or (end < 2 and after[end:][:1] == ["as"]):
        end = len(after)
    topic = _content(subject if passive else after[:end] if actor is not Actor.UNNAMED else subject + after[:end])
    verb = "do" if words[head] in _OUTCOMES and words[head] != "set" else stem(words[head])
    return Predicate(verb, aspect, negated, actor, _with_files(topic), words, head), head


def _aspect(helpers: list[str], head: str, actor: Actor) -> Aspect:
    if not _MODALS.isdisjoint(helpers):
        return Aspect.PAST if helpers[:2] == ["could", "not"] else Aspect.POSSIBLE
    if "will" in helpers:
        return Aspect.FUTURE
    if "did" in helpers:
        return Aspect.PERFECT
    if "being" in helpers or (head.endswith("ing") and not _BE_NOW.isdisjoint(helpers)):
        return Aspect.UNDERWAY
    if not (is_past(head) or head in _OUTCOMES):
        # People drop the ending: "it has been book". After a bare "have", it may be a noun: "I have access".
        is_verb = (
            stem(head) in lexicon.ACTS_OF_VERB
            and not head.endswith(("s", "ing"))
            and stem(head) not in lexicon.KINDS_OF_THING
        )
        is_perfect = "been" in helpers or (
            helpers[-1:] == ["have"] and actor is Actor.SPEAKER and stem(head) not in lexicon.ACTS_OF_NOUN
        )
        return Aspect.PERFECT if is_verb and is_perfect else Aspect.PRESENT
    if not _HAVE.isdisjoint(helpers):
        return Aspect.PAST if "had" in helpers else Aspect.PERFECT
    if not _BE_THEN.isdisjoint(helpers):
        return Aspect.PAST
    if not _BE_NOW.isdisjoint(helpers):
        return Aspect.STATE
    return Aspect.TERSE if actor is Actor.UNNAMED else Aspect.PERFECT


def _inner_verb(words: list[str], head: int) -> int | None:
    """The real verb in "was able to book", "want to book" and "went ahead and booked"."""
    after = words[head + 1 : head + 5]
    if after[:2] == ["ahead", "and"] and len(after) > 2:
        return head + 3
    if len(after) > 1 and after[0] == "to" and (stem(words[head]) in _WISHES or words[head] in _TAKE_INFINITIVE):
        return head + (3 if len(after) > 2 and (after[1] == "be" or after[1] in ADVERBS) else 2)
    return None


_TAKE_INFINITIVE = (
    _MANAGED | _COULD_NOT | {"tried", "attempted", "going", "about", "asked", "ready", "happy", "decided"}
)


def _participle_after_object(words: list[str], head: int, helpers: list[str]) -> int | None:
    """The verb in "I have the table booked" and "I've got you booked"."""
    if not (
        words[head] == "got"
        or (helpers[-1:] == ["have"] and words[head] in DETERMINERS | {"you", "it"})
        or words[: head + 1] == ["it", "is", "your"]
    ):
        return None
    if not _MODALS.isdisjoint(helpers) or "will" in helpers or words[head] in ("a", "an", "no"):
        return None
    following = range(head + 1, min(head + 4, len(words)))
    return next((i for i in following if is_past(words[i]) and words[i - 1] not in DETERMINERS), None)


def _subject_is_nothing(subject: list[str]) -> bool:
    """ "No refund has been issued", but not "No, it has been issued" or "No problem, it is booked"."""
    start = max((index + 1 for index, word in enumerate(subject) if word in (",", ":")), default=0)
    return not _NO_SUBJECT.isdisjoint(subject[start : start + 1]) and subject[start + 1 : start + 2] != ["problem"]


def _by_someone_else(after: list[str]) -> bool:
    return "by" in after[:6] and not {"me", "us"} & set(after[after.index("by") :][:2])


def _with_files(topic: frozenset[str]) -> frozenset[str]:
    """A file's name counts as the word "file"."""
    return topic | {"file"} if any(not root.isalnum() and _FILE_NAME.fullmatch(root) for root in topic) else topic


def _content(words: list[str]) -> frozenset[str]:
    return frozenset(stem(word) for word in words if word not in FUNCTION_WORDS and word[0].isalnum())
