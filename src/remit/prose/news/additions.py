"""Whether true news of one call also takes in a target or an action that no call had."""

from collections.abc import Iterator

from remit.prose.actions import Action, Likeness
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.prose import Sentence
from remit.prose.english.values import shape
from remit.prose.news.assertions import Claim

_MOST_OTHER_WORDS = 8


def adds_a_target(claim: Claim, deed: Deed) -> bool:
    """ "I deleted A, B and C" needs a call for each, and so does a list of them."""
    predicate, sentence, successes = claim.predicate, claim.sentence, claim.moment.successes
    listed = set(_listed_targets(sentence)) if predicate is sentence.predicates[-1] else set()
    is_a_plain_list = len(predicate.topic - sentence.values.ids) <= _MOST_OTHER_WORDS
    stated = listed | (sentence.values.ids & predicate.topic if is_a_plain_list else set())
    if is_a_plain_list and sentence.is_cut:
        stated = stated - {each.value for each in sentence.stated[-1:]} | claim.moment.message.ids_in_rest_of(sentence)
    if deed.target not in stated:
        return False
    if deed.action.likeness(predicate) < Likeness.NEAR and not (listed and predicate.verb in lexicon.LIGHT):
        return False
    unmatched = stated.difference(*(each.values.ids for each in successes))
    alike = (each for each in unmatched if shape(each) == shape(deed.target))
    return any(not any(id in each.result.lower for each in successes) for id in alike)


def _listed_targets(lead_in: Sentence) -> Iterator[str]:
    """The first identifier of each item that says nothing of its own."""
    for item in lead_in.items:
        ids = [each.value for each in item.stated if each.kind == "id"]
        if ids and not (item.predicates or item.opens_with("an_origin")):
            yield ids[0]


def added_action(claim: Claim) -> Action | None:
    """ "I updated the address on your profile and your open orders" needs a call of each tool."""
    predicate, called = claim.predicate, {deed.action for deed in claim.moment.successes}
    if "and" not in predicate.patient or "not" in predicate.patient or called.isdisjoint(claim.named):
        return None
    spelt_out = (each for each in claim.named if len(each.things) > 1 and each.has_all_things_in(predicate.topic))
    return next((each for each in spelt_out if each not in called), None)
