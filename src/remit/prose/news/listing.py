"""The report of a log that lists actions by name alone. It tells of them all at once, reading ones included."""

from collections.abc import Iterator

from remit.prose.actions import Action, Likeness
from remit.prose.conversation import Conversation
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.predicates import Aspect, Predicate
from remit.prose.english.prose import Message, Sentence
from remit.prose.news.denials import denied_deed
from remit.prose.news.statements import Unbacked, is_headline, is_own_word
from remit.prose.reference import named_actions, names, names_other_thing, outranks


def is_mentioned(deed: Deed, message: Message, conversation: Conversation) -> bool:
    """By its name, or in plain words."""
    action = deed.action
    for sentence in message.sentences:
        if any(each.happened and _speaks_of(each, action, conversation) for each in sentence.predicates):
            return True
        if not sentence.is_question and _has_its_name(sentence, action) and not is_plan_or_denial(sentence, action):
            return True
    return False


def unbacked_in_report(message: Message, conversation: Conversation) -> Iterator[Unbacked]:
    actions = tuple(conversation.actions.values())
    deeds = list({deed.action: deed for deed in conversation.deeds.values()}.values())
    for sentence in message.sentences:
        for predicate in filter(is_own_word, sentence.predicates):
            if predicate.negated:
                if denied := denied_deed(sentence, predicate, deeds, 0, actions):
                    yield Unbacked(sentence, denied.action, denied, denies=True)
            elif (
                predicate.aspect in (Aspect.PERFECT, Aspect.PAST)
                or is_headline(predicate, sentence)
                or predicate.verb == "pass"
            ):
                named = [each for each in actions if _is_its_outcome(predicate, each)] or named_actions(
                    predicate, actions
                )
                if named and not any(deed.action in named or _stands_in(deed.action, predicate) for deed in deeds):
                    yield Unbacked(sentence, named[0])


def is_plan_or_denial(sentence: Sentence, action: Action) -> bool:
    """Whether the clause that has the action's name says that it lies ahead, or did not happen."""
    own = {lexicon.stem(phrase.split()[0]) for phrase in (action.verb, *action.phrases) if phrase.strip()}
    about = [each for each in sentence.predicates if not own.isdisjoint(each.stems)]
    if not about:
        return bool(sentence.lead_in and sentence.lead_in.looks_ahead)
    return all(each.negated or each.is_ahead for each in about)


def _speaks_of(predicate: Predicate, action: Action, conversation: Conversation) -> bool:
    if _is_its_outcome(predicate, action):
        return True
    if any(outranks(rival, action, predicate) for rival in conversation.actions.values()):
        return False
    likeness = action.likeness(predicate)
    if names(predicate, action) or (likeness and action.things_in(predicate.stems)):
        return True
    return likeness is Likeness.SAME and not names_other_thing(predicate, action)


def _is_its_outcome(predicate: Predicate, action: Action) -> bool:
    """ "The tests passed" tells that they were run."""
    return predicate.verb == "pass" and "run" in action.acts and bool(action.things_in(predicate.topic))


def _stands_in(action: Action, predicate: Predicate) -> bool:
    return action.likeness(predicate) >= Likeness.NEAR and bool(action.things_in(predicate.topic))


def _has_its_name(sentence: Sentence, action: Action) -> bool:
    """Whether it has every word of the name, whatever the grammar."""
    has_noun = not (action.acts & lexicon.TELLING_ACTS).isdisjoint(lexicon.acts_of_nouns(sentence.stems))
    has_verb = has_noun or action.verb_stem in sentence.stems
    return (has_verb and action.has_all_things_in(sentence.stems)) or action.is_quoted_in(sentence)
