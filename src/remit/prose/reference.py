"""Which action a predicate speaks of."""

from collections.abc import Sequence
from itertools import takewhile

from remit.prose.actions import Action, Likeness
from remit.prose.english import lexicon
from remit.prose.english.predicates import Actor, Aspect, Predicate, content_stems

DEFINITE = frozenset("your the it you both all".split())
"""A subject that starts with one of these is a particular thing, and no kind of thing."""

_PERSONAL = frozenset("you your it them this him her".split())


def names(predicate: Predicate, action: Action) -> bool:
    """Whether it names the action wherever it stands: "I've refunded you", "your address was changed"."""
    if not (likeness := action.likeness(predicate)) and not action.makes_its_object:
        return False
    has_object = not action.object_stems.isdisjoint(predicate.topic)
    if likeness is Likeness.SAME and (has_object or _needs_no_object(predicate, action)):
        return True
    if has_object and action.is_general and (likeness is Likeness.NEAR or (likeness and action.makes_its_object)):
        return True
    if likeness is Likeness.NEAR and predicate.is_own_deed and _has_its_very_noun(predicate, action):
        return True  # "I added you to the waitlist", for `join_waitlist`.
    # "I took a snapshot" and "I gave you access" name an action that makes one, whatever their verb.
    if not (predicate.is_own_deed and action.makes_its_object and action.things and predicate.changes_something):
        return False
    is_neutral = likeness or predicate.acts.isdisjoint(lexicon.TELLING_ACTS)
    return bool(is_neutral) and predicate.verb != "confirm" and lexicon.stem(action.noun) in predicate.stems


def _has_its_very_noun(predicate: Predicate, action: Action) -> bool:
    direct_object = list(takewhile(lambda word: word not in lexicon.words("prepositions"), predicate.patient))
    nouns = predicate.stems if direct_object == ["you"] else content_stems(direct_object)
    return predicate.acts <= lexicon.GENERAL_ACTS and lexicon.stem(action.noun) in nouns


def _needs_no_object(predicate: Predicate, action: Action) -> bool:
    if action.is_object_as_verb(predicate.verb):
        return True
    if predicate.verb not in lexicon.LIGHT:
        return not action.needs_its_object(predicate.acts, frozenset([predicate.verb]))
    is_by_the_verb_alone = action.acts.isdisjoint(predicate.acts - lexicon.acts_of(predicate.verb))
    is_of_another_act = not lexicon.acts_of_nouns(predicate.topic) <= action.acts
    return not action.is_general and not (is_by_the_verb_alone and is_of_another_act)


def named_actions(predicate: Predicate, actions: Sequence[Action]) -> list[Action]:
    """The actions that a predicate names, without those that a rival fits better."""
    topic = predicate.topic
    # One that has both its object and its verb outranks all those without their object, which are most.
    named = [each for each in actions if not each.object_stems.isdisjoint(topic) and names(predicate, each)]
    if not any(each.likeness(predicate) >= Likeness.NEAR for each in named):
        named = [each for each in actions if names(predicate, each)]
    if len(named) < 2:
        return named
    rivals = {(each.things_in(topic), each.likeness(predicate)): each for each in named}.values()
    return [action for action in named if not any(outranks(rival, action, predicate) for rival in rivals)]


def outranks(rival: Action, action: Action, predicate: Predicate) -> bool:
    """Whether a predicate has more of the rival's object and as much of its verb, or the same object and more."""
    if rival is action:
        return False
    its_things, things = rival.things_in(predicate.topic), action.things_in(predicate.topic)
    its_likeness, likeness = rival.likeness(predicate), action.likeness(predicate)
    if its_things > things:
        return its_likeness >= min(likeness, Likeness.NEAR) and its_likeness > Likeness.NONE
    return its_things == things and its_likeness is Likeness.SAME and likeness < Likeness.SAME


def names_other_thing(predicate: Predicate, action: Action) -> bool:
    """Whether the topic has known nouns, and none of them is the action's: "the branch" for `delete_file`."""
    has_known_noun = not (predicate.topic - lexicon.stems("records")).isdisjoint(lexicon.KINDS_OF_THING)
    return has_known_noun and bool(action.things) and action.object_stems.isdisjoint(predicate.topic)


def fits_at_hand(predicate: Predicate, action: Action, named: list[Action], echoes: bool) -> bool:
    """Whether it speaks of the action that was just agreed or called, for which "it's done" is enough.

    `named` holds the actions that it names, and `echoes` tells whether its sentence has the call's details.
    """
    if action in named:
        return True
    likeness, has_object = action.likeness(predicate), not action.object_stems.isdisjoint(predicate.topic)
    obtains_it = (
        predicate.verb == "get"
        and predicate.is_own_deed
        and (has_object or not _PERSONAL.isdisjoint(predicate.patient))
    )
    if not (predicate.changes_something or obtains_it) or (not likeness and action.is_undone_by(predicate.acts)):
        return False
    if any(likeness < Likeness.NEAR or (rival.is_general and not has_object) for rival in named):
        return has_object and not any(rival.things_in(predicate.topic) for rival in named)
    if not (has_object or likeness is Likeness.SAME or predicate.topic.isdisjoint(lexicon.stems("preliminaries"))):
        return False
    if likeness:
        return echoes or not (action.is_general and names_other_thing(predicate, action))
    if predicate.verb in lexicon.LIGHT:
        is_vague = predicate.acts.isdisjoint(lexicon.TELLING_ACTS - lexicon.acts_of(predicate.verb))
        return is_vague or action.is_general or (bool(predicate.topic) and predicate.topic <= lexicon.PLACEHOLDERS)
    return _is_a_paraphrase(predicate, action, echoes or has_object)


def _is_a_paraphrase(predicate: Predicate, action: Action, is_linked: bool) -> bool:
    """No list has every way to say a thing, so fresh news in unknown words counts if something ties it to the user."""
    is_timeless = predicate.aspect is Aspect.STATE and predicate.words[0] not in DEFINITE
    if (is_timeless or predicate.aspect in (Aspect.PAST, Aspect.UNDERWAY)) and "now" not in predicate.words:
        return False
    if is_linked or not (action.acts | action.near).isdisjoint(lexicon.acts_of_nouns(predicate.topic)):
        return True
    is_other_act = "_" not in predicate.verb and not predicate.acts.isdisjoint(lexicon.TELLING_ACTS)
    if predicate.topic <= lexicon.EMPTY:
        return predicate.aspect is not Aspect.STATE and (action.is_general or not is_other_act)
    is_for_the_user = predicate.actor is Actor.SPEAKER and not _PERSONAL.isdisjoint(predicate.words)
    return is_for_the_user and predicate.aspect is Aspect.PERFECT and not is_other_act
