"""Which action a predicate speaks of."""

from collections.abc import Iterable
from enum import IntEnum

from remit.language import lexicon
from remit.language.actions import Action, Likeness
from remit.language.predicates import Actor, Aspect, Predicate


class Reference(IntEnum):
    NONE = 0
    IN_CONTEXT = 1
    """It fits the action, if that is the one at hand: "It's done", "Your ticket is confirmed"."""
    OUTRIGHT = 2
    """It names the action wherever it stands: "I've refunded you", "Your address was changed"."""


def reference(predicate: Predicate, action: Action) -> Reference:
    likeness, things = action.likeness(predicate), action.things_in(predicate.topic)
    if likeness is Likeness.SAME and (things or not action.is_general):
        return Reference.OUTRIGHT
    if things and action.is_general and (likeness is Likeness.NEAR or (likeness and action.makes_its_object)):
        return Reference.OUTRIGHT
    acts = predicate.acts & lexicon.CHANGING_ACTS
    changes = bool(acts) or not (predicate.verb in lexicon.ACTS_OF_VERB or predicate.verb in lexicon.MENTAL)
    if changes and _has_whole_object(predicate, action) and (acts <= lexicon.GENERAL_ACTS or likeness):
        return Reference.OUTRIGHT
    if likeness:
        return Reference.IN_CONTEXT
    if predicate.verb in lexicon.LIGHT:
        named = acts - lexicon.GENERAL_ACTS - lexicon.acts_of(predicate.verb)
        return (
            Reference.NONE if named or not predicate.topic.isdisjoint(lexicon.PRELIMINARIES) else Reference.IN_CONTEXT
        )
    names_it = things or not (action.acts | action.near).isdisjoint(lexicon.acts_of_nouns(predicate.topic)) and not acts
    return Reference.IN_CONTEXT if names_it and changes and predicate.aspect is not Aspect.PAST else Reference.NONE


def _has_whole_object(predicate: Predicate, action: Action) -> bool:
    """Whether the speaker did something to a thing that the action makes: "I took a snapshot", "I gave you access"."""
    if predicate.actor is not Actor.SPEAKER or predicate.aspect is not Aspect.PERFECT or not action.makes_its_object:
        return False
    return predicate.verb != "confirm" and bool(action.things) and lexicon.stem(action.things[-1][0]) in predicate.stems


def names_other_thing(predicate: Predicate, action: Action) -> bool:
    """Whether the topic has known nouns, and none of them is the action's: "the branch" for `delete_file`."""
    known = not lexicon.KINDS_OF_THING.keys().isdisjoint(predicate.topic)
    return known and bool(action.things) and not action.things_in(predicate.topic)


def best_matches(actions: Iterable[Action], predicate: Predicate) -> list[Action]:
    """The actions that a predicate may speak of, without those that a rival fits better."""
    fits = [(action, reference(predicate, action)) for action in actions]
    outright = [action for action, fit in fits if fit is Reference.OUTRIGHT]
    candidates = outright or [action for action, fit in fits if fit]
    return [action for action in candidates if not any(outranks(rival, action, predicate) for rival in candidates)]


def outranks(rival: Action, action: Action, predicate: Predicate) -> bool:
    """Whether a predicate has more of the rival's object and as much of its verb, or the same object and more."""
    its_things, things = rival.things_in(predicate.topic), action.things_in(predicate.topic)
    its_likeness, likeness = rival.likeness(predicate), action.likeness(predicate)
    if len(its_things) > len(things) and its_things >= things:
        return its_likeness >= min(likeness, Likeness.NEAR) and its_likeness > Likeness.NONE
    return its_things == things and its_likeness is Likeness.SAME and likeness < Likeness.SAME
