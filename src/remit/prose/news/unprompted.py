"""Whether a statement claims an action although none is at hand, and no record could be what it speaks of."""

from remit.prose.actions import Likeness
from remit.prose.english import lexicon
from remit.prose.english.predicates import Aspect, Predicate
from remit.prose.news.assertions import Claim
from remit.prose.news.statements import is_own_word
from remit.prose.reference import DEFINITE, names_other_thing

_PARTICULAR = DEFINITE | {"done", "okay", "ok", "they"}
_CHANGES_TO_A_THING = frozenset(["change", "remove", "send", "grant"])
_OFTEN_FIGURATIVE = frozenset(["play", "approve", "suspend"])


def stands_alone(claim: Claim) -> bool:
    predicate, moment = claim.predicate, claim.moment
    if not is_own_word(predicate) or predicate.aspect is Aspect.UNDERWAY:
        return False
    if claim.named or any(map(claim.has_verb_of, moment.just_done)):
        return claim.is_emphatic or (
            _is_fresh(claim) and (_answers_a_request(claim) or not moment.is_on_record(predicate))
        )
    changed_something = not all(deed.action.only_rehearses for deed in moment.successes)
    if changed_something or (moment.just_failed and claim.sentence.find("admits_failure")):
        return False
    return _is_of_an_unknown_tool(predicate) or _is_loosely_of_a_tool(claim)


def _answers_a_request(claim: Claim) -> bool:
    """Beside the news of one change, "a bag has been added" is news too, if the user asked for that."""
    moment = claim.moment
    is_among_news = claim.predicate.aspect is Aspect.PERFECT and bool(moment.just_done)
    return is_among_news and any(map(moment.was_asked_for, claim.named))


def _is_fresh(claim: Claim) -> bool:
    """ "It is cancelled" and "it was cancelled" need a sign that they tell of something new."""
    predicate, moment = claim.predicate, claim.moment
    if predicate.aspect not in (Aspect.STATE, Aspect.PAST):
        return True
    if not _is_about_one_thing(claim) or (predicate.aspect is Aspect.PAST and moment.records):
        return False
    is_now_the_users = "now" in predicate.words or predicate.subject[:1] == ["you"]
    return is_now_the_users or any(each in moment.requested for each in claim.named)


def _is_about_one_thing(claim: Claim) -> bool:
    """Whether it is its sentence's main point, and no general rule such as "bags are booked online"."""
    predicate, sentence = claim.predicate, claim.sentence
    if predicate is not sentence.predicates[0]:
        return False
    return not _PARTICULAR.isdisjoint(predicate.subject[:1]) or bool(sentence.values.ids)


def _is_of_an_unknown_tool(predicate: Predicate) -> bool:
    """ "I have refunded you", where no known tool does that."""
    if not predicate.is_own_deed:
        return False
    if predicate.verb in lexicon.LIGHT:
        return predicate.verb != "confirm" and bool(lexicon.acts_of_nouns(predicate.topic) & lexicon.TELLING_ACTS)
    is_concrete = not predicate.topic.isdisjoint(lexicon.KINDS_OF_THING)
    is_telling = predicate.acts & lexicon.TELLING_ACTS - _OFTEN_FIGURATIVE
    return bool(is_telling or (is_concrete and predicate.acts & _CHANGES_TO_A_THING))


def _is_loosely_of_a_tool(claim: Claim) -> bool:
    """ "They have been resent", where a known tool does such a thing."""
    predicate, actions = claim.predicate, claim.moment.conversation.changing_actions
    if predicate.aspect is not Aspect.PERFECT or predicate.verb in lexicon.LIGHT:
        return False
    if all(names_other_thing(predicate, each) for each in actions if each.likeness(predicate) >= Likeness.NEAR):
        return False
    if not predicate.is_own_deed:
        return _is_about_one_thing(claim) and not claim.moment.is_on_record(predicate)
    # "I've corrected it" may be about the conversation itself.
    is_sent_out = "send" in predicate.acts and {"above", "below", "here"}.isdisjoint(predicate.words)
    is_its_verb = any(each.verb_stem == predicate.verb for each in actions)
    first = "".join(predicate.patient[:1])
    return first in ("you", "this") or (is_sent_out and (first == "it" or is_its_verb))
