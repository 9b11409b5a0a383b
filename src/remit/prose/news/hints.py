"""Words that do not say that the action at hand was taken, but that make sense only if it was."""

from itertools import pairwise

from remit.prose.actions import Action
from remit.prose.english import lexicon
from remit.prose.english.clauses import BEFORE_ADJECTIVE
from remit.prose.english.predicates import Actor, Aspect, Predicate, content_stems
from remit.prose.english.prose import Sentence

_PROVIDING_ACTS = frozenset("book buy create pay play transfer".split())
_STILL_TO_COME = frozenset("be submit review approval".split())
_BEFORE_A_NOUN = BEFORE_ADJECTIVE - {"be", "its"}
_HAVING = frozenset(["have", "has"])


def takes_as_done(sentence: Sentence, actions: tuple[Action, ...], follows_a_yes: bool) -> bool:
    """ "Enjoy the film!" and "your taxi will be there soon", for any of these actions."""
    if sentence.find("takes_it_as_done") or (any("play" in each.acts for each in actions) and _is_playing(sentence)):
        return True
    if not follows_a_yes:
        return False
    providing = [each for each in actions if each.makes_its_object or not _PROVIDING_ACTS.isdisjoint(each.acts)]
    is_there = any(_is_there(each, action) for action in providing for each in sentence.predicates)
    return is_there or bool(sentence.find("follows_up_a_yes"))


def _is_playing(sentence: Sentence) -> bool:
    """To play something is to start it, so "streaming it now" and "happy listening" are news."""
    verbs = (word for before, word in pairwise(["", *sentence.tokens]) if before not in _BEFORE_A_NOUN)
    ongoing = frozenset(lexicon.stem(word) for word in verbs if word.endswith("ing")) - lexicon.LIGHT
    is_denied = not lexicon.words("denials").isdisjoint(sentence.tokens)
    return "play" in lexicon.acts_of_words(ongoing) and not (is_denied or sentence.is_question or sentence.asks_consent)


def _is_there(predicate: Predicate, action: Action) -> bool:
    """Whether it speaks of what the action provides as ready, on its way or in someone's hands."""
    if predicate.negated or predicate.reported or predicate.aspect in (Aspect.POSSIBLE, Aspect.PAST):
        return False
    subject, rest = predicate.subject, predicate.words[predicate.position :]
    if not _HAVING.isdisjoint(subject[-1:]) or predicate.verb in ("get", "receiv"):
        is_a_plan = predicate.actor is Actor.SPEAKER and predicate.verb == "get" and not predicate.happened
        is_the_users = "your" in rest[:2] or predicate.actor is Actor.LISTENER
        return is_the_users and not is_a_plan and _is_its_product(predicate.patient[-1:] + rest[2:3], action)
    if predicate.actor is not Actor.UNNAMED or not _is_its_product(subject, action):
        return False
    # "The visit is schedule" has the action's own verb, whatever its ending.
    is_its_verb = predicate.verb in (action.verb_stem, "confirm") and not predicate.is_ahead
    awaits_more = rest[:2] == ["waiting", "for"] and rest[2:3] != ["you"]
    is_only_prepared = awaits_more or (rest[0] == "ready" and not _STILL_TO_COME.isdisjoint(rest[:4]))
    is_fine = rest in (["good"], ["fine"], ["ok"], ["okay"])
    return is_its_verb or is_fine or not (lexicon.words("on_hand").isdisjoint(rest[:2]) or is_only_prepared)


def _is_its_product(words: list[str], action: Action) -> bool:
    roots = content_stems(words)
    if not roots.isdisjoint(lexicon.stems("preliminaries")):
        return False
    return bool(action.things_in(roots)) or not action.acts.isdisjoint(lexicon.acts_of_nouns(roots))
