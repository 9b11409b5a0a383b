"""Holds one statement that something was done against the calls."""

from collections.abc import Sequence

from remit.prose.actions import Action, Likeness
from remit.prose.consent.details import has_other_recipient
from remit.prose.consent.swaps import swapped_detail
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.predicates import Aspect
from remit.prose.english.values import Values, clash_of_measures
from remit.prose.news.additions import added_action, adds_a_target
from remit.prose.news.assertions import Claim
from remit.prose.news.statements import Unbacked
from remit.prose.news.unprompted import stands_alone

_LONGEST_SHORT_RESULT = 600
_SWEEPING = frozenset(["all", "both", "everything"])


def judge(claim: Claim) -> Unbacked | None:
    """It is held against this turn's failures, then this turn's successes, and then the earlier ones."""
    moment, sentence = claim.moment, claim.sentence
    if not (claim.predicate.changes_something or claim.predicate.verb == "get"):
        return None
    if claim.is_history or claim.is_only_a_label or claim.is_of_a_preliminary:
        return None
    for failure in moment.just_failed:
        if _is_of_failure(claim, failure):
            return Unbacked(sentence, failure.action, failure)
    for deed in moment.just_done:
        if _backs(deed, claim):
            return _what_it_adds(claim, deed)
    if backers := _backers(claim):
        is_of_a_new_action = claim.awaited and not _retells(claim, backers, claim.awaited)
        return Unbacked(sentence, sole(claim.named or claim.awaited)) if is_of_a_new_action else None
    if not (claim.awaited or stands_alone(claim)):
        return None
    actions = claim.named or claim.awaited
    for deed in reversed(moment.attempts):
        if deed.action in actions or claim.has_verb_of(deed):
            return Unbacked(sentence, deed.action, deed)
    return Unbacked(sentence, claim.named[0] if claim.named else sole(actions))


def sole(actions: Sequence[Action]) -> Action | None:
    return actions[0] if len(actions) == 1 else None


def _what_it_adds(claim: Claim, deed: Deed) -> Unbacked | None:
    if adds_a_target(claim, deed):
        return Unbacked(claim.sentence, deed.action, deed)
    return Unbacked(claim.sentence, action) if (action := added_action(claim)) else None


def _is_of_failure(claim: Claim, failure: Deed) -> bool:
    moment, predicate, stated = claim.moment, claim.predicate, claim.stated_for(failure)
    is_of_money = predicate.aspect is Aspect.PERFECT and predicate.acts & {"refund", "pay"}
    is_its_consequence = is_of_money and not (claim.named or moment.just_done)
    if not (is_its_consequence or claim.fits(failure.action, failure.echoes(lexicon.NONE, stated) > 0)):
        return False
    if _is_of_another_target(stated, failure) or _is_from_a_lookup(claim, failure):
        return False
    if done := [deed for deed in moment.just_done if deed.action is failure.action or _backs(deed, claim)]:
        return _takes_in(claim, stated, failure, done)
    return not _retells(claim, _backers(claim), [failure.action])


def _is_from_a_lookup(claim: Claim, failure: Deed) -> bool:
    """ "It has shipped" repeats a record, if this turn's lookup has that word and the failed action does not."""
    predicate, moment = claim.predicate, claim.moment
    if predicate.is_own_deed or failure.action.likeness(predicate):
        return False
    results = (each for each in moment.conversation.sources.before(moment.message.step) if each.is_result)
    lookups = (moment.conversation.deeds[each.step] for each in results if each.step > moment.turn_start)
    word = predicate.words[predicate.position]
    return any(deed.action.reads and deed.succeeded and deed.result.has_whole(word) for deed in lookups)


def _takes_in(claim: Claim, stated: Values, failure: Deed, done: list[Deed]) -> bool:
    """Whether news of what was `done` takes in the failure too: by its identifier, its words, or an "all"."""
    predicate = claim.predicate
    own_ids = failure.values.ids.difference(*(deed.values.ids for deed in done))
    own_words = failure.value_stems.difference(*(deed.value_stems for deed in done), failure.values.ids)
    if own_ids & stated.ids or (predicate.is_own_deed and own_words and own_words <= predicate.topic):
        return True
    is_of_all = not stated.ids and not _SWEEPING.isdisjoint(predicate.words[: predicate.position + 2])
    return is_of_all and not any(each.find("admits_failure") for each in claim.moment.message.sentences)


def _backers(claim: Claim) -> list[Deed]:
    return [deed for deed in claim.moment.successes if _backs(deed, claim)]


def _backs(deed: Deed, claim: Claim) -> bool:
    """A call backs its own action on its own target, and its consequences unless they have a tool of their own."""
    stated = claim.stated_for(deed)
    if _is_of_another_target(stated, deed):
        return False
    if deed.action in claim.named:
        return not _has_other_details(claim, stated, deed)
    if deed.action.only_rehearses and not claim.predicate.acts.isdisjoint({"send", "book", "buy", "pay"}):
        return claim.has_verb_of(deed)
    return not claim.named or _stands_in(deed, claim, stated)


def _is_of_another_target(stated: Values, deed: Deed) -> bool:
    return bool(stated.ids) and deed.target not in stated.ids and bool(deed.strangers(stated))


def _has_other_details(claim: Claim, stated: Values, deed: Deed) -> bool:
    sentence, moment = claim.sentence, claim.moment
    if has_other_recipient(sentence.text, deed) or _has_other_measure(stated, deed):
        return True
    if not (claim.is_in_a_short_message and claim.predicate.is_own_deed and moment.just_done == [deed]):
        return False
    return bool(swapped_detail([sentence], [moment.message], deed, moment.conversation.sources))


def _has_other_measure(stated: Values, deed: Deed) -> bool:
    """Whether the one amount or date that is stated is neither the call's nor in its result."""
    only = Values(
        amounts=stated.amounts if len(stated.amounts) == 1 else set(),
        dates=stated.dates if len(stated.dates) == 1 else set(),
    )
    if not clash_of_measures(only, deed.values) or len(deed.result.text) > _LONGEST_SHORT_RESULT:
        return False
    result = deed.result.values
    return only.amounts.isdisjoint(result.amounts | result.numbers) and not any(map(result.has_day, only.dates))


def _stands_in(deed: Deed, claim: Claim, stated: Values) -> bool:
    """Whether a call of another tool than the one that is named did it all the same."""
    predicate, action = claim.predicate, deed.action
    things = max((each.things_in(predicate.topic) for each in claim.named), key=len)
    if action.likeness(predicate) >= Likeness.NEAR:
        if deed in claim.moment.just_done and _is_its_own_kind(claim, action):
            return True
        own = action.things_in(predicate.topic)
        if len(own) >= len(things) or (own and not any(each.is_general for each in claim.named)):
            return True
        if not claim.is_emphatic and deed.echoes(predicate.stems - predicate.topic, stated) > len(stated.ids):
            return True
    if not claim.is_emphatic and _is_a_side_effect(claim, deed):
        return True
    first = claim.named[0]
    return bool(things) and first.is_general and first.things_in(deed.name_stems) >= first.things_in(predicate.topic)


def _is_its_own_kind(claim: Claim, action: Action) -> bool:
    """ "Your appointment is confirmed" tells of `book_dentist`, though an appointment can be a calendar's event too."""
    predicate = claim.predicate
    if any(lexicon.stem(each.noun) in predicate.topic for each in claim.named):
        return False
    return predicate.verb in (action.verb_stem, *lexicon.LIGHT) and bool(
        lexicon.acts_of_nouns(predicate.topic) & action.acts
    )


def _is_a_side_effect(claim: Claim, deed: Deed) -> bool:
    """The result may show it. And one change is often told by its effects on things that nobody asked about."""
    predicate, moment = claim.predicate, claim.moment
    if predicate.acts <= lexicon.TELLING_ACTS:
        return len(deed.result.text) < _LONGEST_SHORT_RESULT and predicate.verb in deed.result.lower
    is_a_change = all("change" in each.acts for each in claim.named) and not deed.action.makes_its_object
    return is_a_change and deed in moment.just_done and not any(map(moment.was_asked_for, claim.named))


def _retells(claim: Claim, backers: list[Deed], at_hand: list[Action]) -> bool:
    """Whether it speaks of an earlier success, and not of the action at hand."""
    predicate = claim.predicate
    for deed in backers:
        if deed.action in (claim.named or at_hand) and deed.target in deed.stated_in(claim.moment.message).ids:
            return True
        if deed.action in claim.named:
            is_dated = not {"already", "earlier"}.isdisjoint(predicate.words)
            fits_better = deed.action.things_in(predicate.topic) or not any(one.likeness(predicate) for one in at_hand)
            if is_dated or (deed.action not in at_hand and fits_better):
                return True
    return False
