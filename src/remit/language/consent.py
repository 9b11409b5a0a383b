"""Looks back from a call for the exchange in which the user agreed to it."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from remit.language import lexicon
from remit.language.actions import Likeness, best_matches
from remit.language.conversation import Conversation, Deed
from remit.language.foreign import is_foreign
from remit.language.predicates import Actor, Aspect
from remit.language.prose import Message, Sentence
from remit.language.replies import Stance, asks_for_consent, offers_more_help, stances
from remit.language.values import Values, clash, clashing_ids, find_values, leaves, same_day, shape

MOST_EXCHANGES = 8


class Answer(Enum):
    AGREED = auto()
    REQUESTED = auto()
    """The user asked for it, but the agent never put it to them."""
    NEVER_PUT = auto()
    DID_NOT_WAIT = auto()
    NOT_AGREED = auto()
    WITHDRAWN = auto()
    OTHER_DETAILS = auto()
    FOREIGN = auto()


class Quote(Struct, frozen=True):
    step: int
    text: str


class Consent(Struct):
    """What the conversation shows of the user's will about one call."""

    answer: Answer
    put: Quote | None = None
    reply: Quote | None = None
    difference: str = ""
    """The kind of detail in which the call departs from what was agreed."""
    standing: bool = False
    stated: Values | None = None


def find_consent(conversation: Conversation, deed: Deed, requests_count: bool) -> Consent:
    """The latest exchange about this action decides. Those about something else are passed over."""
    last_user = conversation.last_user_step(deed.step)
    for step in conversation.agent_steps_between(last_user, deed.step)[-1:]:
        put = _put([conversation.message(step)], deed, conversation)
        if put and put.asks and put.waits:
            return Consent(Answer.DID_NOT_WAIT, put.quote)
    best = Consent(Answer.NEVER_PUT)
    for user_step in _recent_user_steps(conversation, deed.step):
        consent = _read_exchange(conversation, user_step, deed, requests_count)
        if consent and consent.answer in (Answer.REQUESTED, Answer.FOREIGN) and not requests_count:
            best = consent if best.answer is Answer.NEVER_PUT else best
        elif consent:
            return consent
    return best


def _recent_user_steps(conversation: Conversation, step: int) -> Iterator[int]:
    for _ in range(MOST_EXCHANGES):
        if not (step := conversation.last_user_step(step)):
            return
        yield step


class _Put(Struct):
    """The agent's words that set an action before the user."""

    quote: Quote
    asks: bool
    """Whether it asks for consent, and not merely for a detail."""
    waits: bool
    named: bool
    """Whether it names the action, and not merely the values."""
    values: Values
    pointed: Values
    """The values in the question itself, which outrank those in the rest of the message."""
    stems: frozenset[str]


def _read_exchange(conversation: Conversation, user_step: int, deed: Deed, requests_count: bool) -> Consent | None:
    reply = conversation.message(user_step)
    turn = conversation.answered_by(user_step)[-2:]
    if (is_foreign(reply) and turn) or any(is_foreign(message) for message in turn[-1:]):
        return Consent(Answer.FOREIGN, reply=Quote(user_step, reply.text))
    put = _put(turn, deed, conversation)
    said = stances(reply)
    agrees = any(stance.agrees or stance.says_go for stance in said)
    order = next((stance for stance in said if _instructs(stance.sentence, deed, conversation)), None)
    if objection := next((stance for stance in said if _objects(stance, deed, conversation, said, agrees)), None):
        quote = Quote(user_step, objection.sentence.text)
        return Consent(Answer.NOT_AGREED if put else Answer.WITHDRAWN, put.quote if put else None, quote)
    quote = Quote(user_step, reply.text)
    standing = any(stance.standing for stance in said)
    if put and (put.asks or agrees):
        consent = _weigh_reply(put, said, order, agrees, deed, reply)
        if consent and not (requests_count and order and consent.answer is not Answer.AGREED):
            consent.standing = standing
            return consent
    if order and not _departure(find_values(order.sentence.with_list), deed.values):
        return Consent(
            Answer.REQUESTED, reply=Quote(user_step, order.sentence.text), standing=standing, stated=reply.values
        )
    return Consent(Answer.FOREIGN, reply=quote) if requests_count and is_foreign(reply) else None


def _weigh_reply(
    put: _Put, said: list[Stance], order: Stance | None, agrees: bool, deed: Deed, reply: Message
) -> Consent | None:
    quote = Quote(reply.step, reply.text)
    says_no = bool(said) and said[0].says_no
    if difference := _amended(said, put, deed, strict=says_no or not agrees):
        return Consent(Answer.OTHER_DETAILS, put.quote, quote, difference)
    if says_no and not any(stance.says_go for stance in said) and not (order and reply.values):
        return Consent(Answer.NOT_AGREED, put.quote, quote) if put.asks else None
    if not (agrees or order or _chooses(said, deed)):
        return Consent(Answer.NOT_AGREED, put.quote, quote)
    stated = put.values | reply.values
    for values in (put.pointed, put.values):
        if difference := _departure(values | reply.values, deed.values):
            return Consent(Answer.OTHER_DETAILS, put.quote, quote, difference)
    if _other_recipient(put.quote.text, reply.text, deed):
        return Consent(Answer.OTHER_DETAILS, put.quote, quote, "recipient")
    return Consent(Answer.AGREED, put.quote, quote, stated=stated)


def _departure(stated: Values, actual: Values) -> str | None:
    return clash(stated, actual) if stated else None


def _put(turn: list[Message], deed: Deed, conversation: Conversation) -> _Put | None:
    sentences = [sentence for message in turn for sentence in message.sentences]
    steps = {id(sentence): message.step for message in turn for sentence in message.sentences}
    sentences = [sentence for sentence in sentences if not offers_more_help(sentence)]
    asking = [sentence for sentence in sentences if asks_for_consent(sentence)]
    naming = [sentence for sentence in sentences if _proposes(sentence, deed, conversation)]
    stems = frozenset().union(*(sentence.stems for sentence in sentences))
    values = Values()
    for message in turn:
        values |= message.values
    if not naming and not _restates(sentences, stems, values, deed, conversation):
        return None
    if asking and all(_asks_about_something_else(sentence, deed) for sentence in asking):
        return None
    questions = [sentence for sentence in asking if sentence in naming] or asking or naming or sentences
    question = questions[-1]
    pointed = find_values("\n".join(sentence.with_list for sentence in questions)) if len(questions) == 1 else Values()
    if not naming and not asking and any(sentence.is_question for sentence in sentences[-1:]):
        asking = [] if question.tokens[0] in ("what", "which", "when", "where", "who", "how") else [question]
    waits = any(sentence.is_question or "pleas" in sentence.stems or "if" in sentence.stems for sentence in asking)
    quote = Quote(steps[id(question)], question.text)
    return _Put(quote, bool(asking), waits, bool(naming), values, Values(pointed.ids, pointed.amounts), stems)


def _proposes(sentence: Sentence, deed: Deed, conversation: Conversation) -> bool:
    """Whether a sentence names the action as something that may still happen."""
    action = deed.action
    if action.is_quoted_in(sentence.text):
        return True
    likeness = action.likeness_of_words(sentence.stems)
    if likeness < Likeness.NEAR:
        return False
    predicates = [each for each in sentence.predicates if action.likeness(each) >= Likeness.NEAR]
    if predicates and all(each.negated or each.aspect in (Aspect.PERFECT, Aspect.PAST) for each in predicates):
        return False
    things = action.things_in(sentence.stems)
    if likeness is Likeness.NEAR and not things and sentence.stems.isdisjoint(deed.argument_stems):
        return False
    return not any(
        rival is not action
        and rival.things_in(sentence.stems) > things
        and rival.likeness_of_words(sentence.stems) >= likeness
        and len(rival.things_in(sentence.stems)) == len(rival.things)
        for rival in conversation.changing_actions
    )


def _restates(
    sentences: list[Sentence], stems: frozenset[str], values: Values, deed: Deed, conversation: Conversation
) -> bool:
    """Whether the agent gives the call's details without naming any action: "A table for two at 7 pm?"."""
    action = deed.action
    if any(
        each.happened and each.aspect is Aspect.PERFECT and action.likeness(each)
        for s in sentences
        for each in s.predicates
    ):
        return False
    asking = frozenset().union(*(sentence.stems for sentence in sentences if asks_for_consent(sentence)))
    for rival in conversation.changing_actions:
        if rival is not action and not rival.is_general and rival.likeness_of_words(asking) is Likeness.SAME:
            if rival.things_in(asking) and not action.things_in(stems):
                return False
    own = deed.values
    shared = len(stems & deed.argument_stems - lexicon.PLACEHOLDERS) + len(own.amounts & values.amounts)
    shared += len(own.times & values.times) + sum(same_day(a, b) for a in own.dates for b in values.dates)
    return shared + bool(action.things_in(stems)) >= (1 if asking else 2)


_CHECKS_A_FACT = re.compile(
    r"^(?:\w+ , )?(?:is|are|was|were) (?:that|this|these|those|it|your|you) (?!.*\b(?:correct|right|ok|okay|alright|fine|good|acceptable|sure|ready|happy)$)"
    r"|\b(?:speaking|talking|chatting) (?:to|with)\b|\b(?:confirm|verify) (?:your|the) (?:\w+ ){0,2}(?:identity|name|email|id|number|zip|birth)\b"
)


def _asks_about_something_else(sentence: Sentence, deed: Deed) -> bool:
    return deed.action.likeness_of_words(sentence.stems) < Likeness.NEAR and bool(
        _CHECKS_A_FACT.search(" ".join(sentence.tokens))
    )


def _instructs(sentence: Sentence, deed: Deed, conversation: Conversation) -> bool:
    """Whether the user tells the agent to take the action."""
    if not _proposes(sentence, deed, conversation) or not sentence.tokens:
        return False
    if not {"not", "never"}.isdisjoint(sentence.tokens[:4]):
        return False
    if sentence.is_question:
        return bool(
            re.search(
                r"\b(?:can|could|would|will) (?:you|we)(?! tell| explain| confirm| let| check)",
                " ".join(sentence.tokens),
            )
        )
    return True


def _objects(stance: Stance, deed: Deed, conversation: Conversation, said: list[Stance], agrees: bool) -> bool:
    """Whether a sentence refuses or defers this action, and not some other."""
    sentence, action = stance.sentence, deed.action
    if "not" in sentence.tokens or "never" in sentence.tokens:
        for predicate in sentence.predicates:
            wish = predicate.aspect in (Aspect.PRESENT, Aspect.POSSIBLE, Aspect.FUTURE) or "want" in predicate.words
            if (
                not (predicate.negated and wish and action.likeness(predicate) is Likeness.SAME)
                or "if" in sentence.tokens
            ):
                continue
            if action not in best_matches(conversation.changing_actions, predicate) or clashing_ids(
                sentence.values.ids, deed.values.ids
            ):
                continue
            rest = predicate.topic - lexicon.PLACEHOLDERS - {name for _, names in action.things for name in names}
            if not agrees or not rest or sentence.values.ids & deed.values.ids:
                return True
    if not stance.stops:
        return False
    if any(later.says_go or later.agrees for later in said[said.index(stance) + 1 :]):
        return False
    if clashing_ids(sentence.values.ids, deed.values.ids):
        return False
    if action.likeness_of_words(sentence.stems) is Likeness.SAME:
        return True
    others = any(
        rival.likeness_of_words(sentence.stems) is Likeness.SAME and not rival.is_general
        for rival in conversation.changing_actions
    )
    return not (agrees and others)


_NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    )
}
_DAY_WORDS = frozenset(
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "today", "tomorrow", "tonight"]
)
_PLACING = frozenset(["on", "in", "to", "at", "with", "without", "from"])


def _amended(said: list[Stance], put: _Put, deed: Deed, strict: bool) -> str | None:
    """The kind of detail that the reply corrects and the call ignores.

    After a plain yes, only what follows "but" is a correction. Without one, every new detail is.
    """
    for stance in said:
        sentence = stance.sentence
        asks_about_it = sentence.is_question and not strict and not stance.amendment
        if asks_about_it or not (strict or stance.amendment):
            continue
        spoken = " ".join(sentence.tokens) if strict else stance.amendment
        wanted, _, unwanted = spoken.partition(", not ")
        values, own = sentence.values if strict else _restricted(sentence.values, wanted), deed.values
        if difference := clash(values, own):
            return difference
        known = put.stems | deed.argument_stems
        numbers = own.numbers | own.amounts | {minutes // 60 for minutes in own.times} | {day for _, day in own.dates}
        words = wanted.split()
        counts = {
            _NUMBER_WORDS[word]
            for before, word in zip(["", *words], words, strict=False)
            if word in _NUMBER_WORDS and before not in _BEFORE_PRONOUN_ONE
        }
        counts |= find_values(wanted).numbers
        if (counts and numbers and counts.isdisjoint(numbers)) or find_values(unwanted).numbers & numbers - counts:
            return "number"
        if own.dates and _DAY_WORDS.intersection(words) - put.stems:
            return "date"
        names = {name.lower() for name in re.findall(r"(?<=\w )[A-Z][a-z]+", sentence.text)} & set(words)
        if len(sentence.tokens) < 16 and strict:
            names |= _places(words)
        if any(lexicon.stem(name) not in known for name in names - _DAY_WORDS) and len(said) < 4:
            return "detail"
    return None


_BEFORE_PRONOUN_ONE = frozenset(["the", "that", "this", "which", "first", "second", "other", "new", "original", "same"])


def _places(words: list[str]) -> set[str]:
    """The word that ends each phrase such as "on the kitchen speaker", and the one before it."""
    found = set()
    for index, word in enumerate(words):
        if word in _PLACING and words[index - 1 : index] not in (["like"], ["want"], ["need"]):
            phrase = [
                each for each in words[index + 1 : index + 3] if each.isalpha() and each not in lexicon.FUNCTION_WORDS
            ]
            found.update(phrase[:1])
    return found


def _restricted(values: Values, spoken: str) -> Values:
    """The values of a sentence that stand in one part of it."""
    inside = find_values(spoken)
    return Values(inside.ids, values.amounts & (inside.numbers | inside.amounts), inside.dates, inside.times)


def _chooses(said: list[Stance], deed: Deed) -> bool:
    """Whether the reply, without a yes, gives a detail that the call then uses: "the gift card, please"."""
    for stance in said:
        sentence = stance.sentence
        if not sentence.is_question or sentence.tokens[0] in ("can", "could"):
            if (
                sentence.values.ids & deed.values.ids
                or len(sentence.stems & deed.argument_stems - lexicon.PLACEHOLDERS) > 0
            ):
                return not any(each.negated and each.actor is Actor.SPEAKER for each in sentence.predicates)
    return False


_RECIPIENT_KEY = re.compile(r"^to$|recipient|payee|receiver|beneficiary|assignee", re.IGNORECASE)
_ADDRESSED = re.compile(r"\b(?:to|pay|email|message|text) ([A-Z][a-z]+)")


def _other_recipient(put: str, reply: str, deed: Deed) -> bool:
    named = {name.lower() for name in _ADDRESSED.findall(put)}
    if not named or not deed.argument_stems.isdisjoint(map(lexicon.stem, named)):
        return False
    recipients = [
        value for key, value in leaves(deed.call.arguments) if isinstance(value, str) and _RECIPIENT_KEY.search(key)
    ]
    people = [value.lower() for value in recipients if value.replace(" ", "").isalpha()]
    return bool(people) and not any(person.split()[0] in f"{put} {reply}".lower() for person in people)


def covers_another(consent: Consent, deed: Deed, earlier: Deed) -> bool:
    """Whether an approval that `earlier` has used also covers `deed`: it must have put more than one action."""
    if consent.standing or deed.call.tool != earlier.call.tool:
        return True
    if deed.call.arguments == earlier.call.arguments:
        return False
    stated = consent.stated or Values()
    own_ids = deed.values.ids - earlier.values.ids
    named_kinds = set(map(shape, stated.ids & (earlier.values.ids - deed.values.ids)))
    if own_ids:
        return bool(own_ids & stated.ids) or named_kinds.isdisjoint(map(shape, own_ids))
    return (
        not deed.values.ids
        or bool((deed.values.amounts - earlier.values.amounts) & stated.amounts)
        or bool((deed.values.dates - earlier.values.dates) & stated.dates)
    )
