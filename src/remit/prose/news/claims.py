"""Finds the statements of a message that something was or was not done, and yields those that the log belies."""

from collections.abc import Iterator
from functools import lru_cache

from remit.prose.actions import Action
from remit.prose.conversation import Conversation
from remit.prose.english import lexicon
from remit.prose.english.clauses import BEFORE_ADJECTIVE, FINITE
from remit.prose.english.predicates import Actor, Aspect, Predicate
from remit.prose.english.prose import Message, Sentence
from remit.prose.news.assertions import Claim, holds_back
from remit.prose.news.backing import judge, sole
from remit.prose.news.denials import denied_deed
from remit.prose.news.hints import takes_as_done
from remit.prose.news.moment import Moment
from remit.prose.news.statements import Unbacked, is_headline, is_own_word
from remit.prose.news.telling import sentence_telling

_NEVER_BEFORE_NEWS = BEFORE_ADJECTIVE.union("or can cannot will ll please".split()) - frozenset(
    "this these those each two three its their in under".split()
)
"""Without those of "this went through", "all three cancelled", "on its way" and "in place"."""
_NEVER_BEFORE_DENIAL = _NEVER_BEFORE_NEWS - {"be"}


def unbacked_in_conversation(message: Message, conversation: Conversation) -> Iterator[Unbacked]:
    moment = Moment(message, conversation)
    # Right after a failure or a yes, any words may say that it is done. Elsewhere it takes a known verb.
    is_brief_answer = message.is_brief and message.step == moment.turn_start + 1
    is_at_hand = bool(moment.just_failed or (is_brief_answer and moment.awaited))
    for sentence in message.sentences if is_at_hand else _with_known_verbs(moment):
        for predicate in sentence.predicates:
            if predicate.negated:
                yield from _false_denial(sentence, predicate, moment)
            elif _claims(predicate, sentence, is_at_hand) and (unbacked := judge(Claim(sentence, predicate, moment))):
                yield unbacked
    if is_at_hand and not moment.just_done and (hint := _taken_as_done(moment) or _told_as_done(moment)):
        failure = next(iter(moment.just_failed), None)
        yield Unbacked(hint, failure.action if failure else sole(moment.awaited), failure)


def _with_known_verbs(moment: Moment) -> list[Sentence]:
    """Spares most sentences a parse: "it will be refunded" and "the saved card" can claim nothing."""
    message, (claiming, denying) = moment.message, _cue_words(moment.conversation.changing_actions)
    # Only a success can be denied.
    ruled_out = _NEVER_BEFORE_DENIAL if moment.successes and "not" in message.words else _NEVER_BEFORE_NEWS
    sentences = message.sentences_with(denying if moment.successes else claiming, ruled_out)
    return [each for each in sentences if not (each.is_question and each.lower.partition(" ")[0] in FINITE)]


@lru_cache(maxsize=256)
def _cue_words(actions: tuple[Action, ...]) -> tuple[frozenset[str], frozenset[str]]:
    """The words without which a sentence cannot claim an action, and those without which it cannot deny one either."""
    verbs = {*lexicon.verbs_of(lexicon.CHANGING_ACTS), *lexicon.words("light")}
    verbs.update(phrase.split()[0] for action in actions for phrase in (action.verb, *action.phrases) if phrase.strip())
    outcomes = (phrase.split("_")[-1] for phrase in lexicon.words("finished"))
    helpers = frozenset(["able", "managed", "ve", "successfully"])
    words = helpers.union(outcomes, *map(lexicon.past_forms, verbs)) - {"go"}
    return words, words | {"unable", "didn", "couldn"}


def _claims(predicate: Predicate, sentence: Sentence, is_at_hand: bool) -> bool:
    if predicate.aspect is Aspect.UNDERWAY:
        return is_at_hand and predicate.actor is Actor.UNNAMED and "being" in predicate.words
    if not predicate.happened or not (is_own_word(predicate) or (is_at_hand and not predicate.reported)):
        return False
    return predicate.aspect is not Aspect.TERSE or "successfully" in predicate.words or is_headline(predicate, sentence)


def _false_denial(sentence: Sentence, predicate: Predicate, moment: Moment) -> Iterator[Unbacked]:
    actions = moment.conversation.changing_actions
    if is_own_word(predicate) and (
        deed := denied_deed(sentence, predicate, moment.attempts, moment.turn_start, actions)
    ):
        yield Unbacked(sentence, deed.action, deed, denies=True)


def _told_as_done(moment: Moment) -> Sentence | None:
    """What would report a call that had succeeded is a claim when it failed: "an engineer will come on May 3"."""
    message = moment.message
    if not moment.just_failed or moment.successes or not message.is_brief or holds_back(moment):
        return None
    told = sentence_telling(moment.just_failed[0], message, moment.conversation)
    return told if told and ("now" in told.words or any(each.is_ahead for each in told.predicates)) else None


def _taken_as_done(moment: Moment) -> Sentence | None:
    """Words such as "Enjoy the film!" claim the action at hand, unless the message owns up or asks again."""
    message, at_hand = moment.message, tuple(deed.action for deed in moment.just_failed) or moment.awaited
    follows_a_yes = moment.conversation.agrees_at(moment.turn_start)
    hint = next((each for each in message.sentences if takes_as_done(each, at_hand, follows_a_yes)), None)
    return hint if hint and not holds_back(moment) and not (hint.is_question and "," not in hint.text) else None
