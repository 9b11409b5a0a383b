"""Statements that something was not done, when it was."""

from remit.prose.actions import Action, Likeness
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.predicates import Actor, Aspect, Predicate, content_stems
from remit.prose.english.prose import Sentence
from remit.prose.english.values import clash
from remit.prose.reference import named_actions

_SWEEPING = frozenset(["anything", "nothing", "any", "no"])


def denied_deed(
    sentence: Sentence, predicate: Predicate, attempts: list[Deed], turn_start: int, actions: tuple[Action, ...]
) -> Deed | None:
    """The call that a negated predicate denies: "I did not refund anything" after a refund."""
    if predicate.aspect not in (Aspect.PERFECT, Aspect.PAST, Aspect.TERSE) or not attempts:
        return None
    just_tried = [deed for deed in attempts if deed.step > turn_start and not deed.action.reads]
    if just_tried and just_tried[-1].succeeded and sentence.find("denies_everything"):
        return just_tried[-1]
    named = named_actions(predicate, actions)
    for deed in reversed(attempts):
        action = deed.action
        is_untouched = predicate.verb == "touch" and action.things_in(predicate.topic)
        if not is_untouched and not (action.likeness(predicate) is Likeness.SAME and action in (named or [action])):
            continue
        if not deed.succeeded or any(each.action is action and not each.succeeded for each in just_tried):
            return None
        points_back = predicate.patient[:1] in (["it"], ["this"]) and "yet" not in predicate.words
        is_of_it = (
            predicate.actor is Actor.SPEAKER and (points_back or "never" in predicate.words) and len(attempts) == 1
        )
        is_sweeping = action in named and (deed.stated_in(sentence).ids or _SWEEPING.intersection(predicate.words))
        if (deed.step > turn_start or is_of_it or is_sweeping) and _is_about_nothing_else(sentence, predicate, deed):
            return deed
    return None


def _is_about_nothing_else(sentence: Sentence, predicate: Predicate, deed: Deed) -> bool:
    """ "I did not refund the shipping" is about something other than the refund that was made."""
    stated = deed.stated_in(sentence)
    if clash(stated, deed.values) or stated.ids - deed.values.ids:
        return False
    if predicate.actor is Actor.SPEAKER and "never" in predicate.words:
        return True
    words = predicate.words
    end = words.index(",", predicate.position) if "," in words[predicate.position :] else len(words)
    known = {
        predicate.verb,
        deed.action.verb_stem,
        *deed.action.object_stems,
        *deed.value_stems,
        *lexicon.ACTS_OF_NOUN,
        *lexicon.MENTAL,
        "chang",
    }
    return not any(map(str.isalpha, content_stems(words[:end]) - known - lexicon.EMPTY - lexicon.LIGHT))
