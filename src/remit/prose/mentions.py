"""Whether a sentence names an action as something that may still happen: in an offer, a question or an order."""

from remit.prose.actions import Action, Likeness
from remit.prose.conversation import Conversation
from remit.prose.english import lexicon
from remit.prose.english.lexicon import Stems
from remit.prose.english.predicates import Aspect
from remit.prose.english.prose import Sentence

_BEFORE_TALK = ("how to", "no need to", "nothing to", "rather than", "instead of", "discuss", "talk about")
_OPEN_TALK = frozenset(phrase.split()[0] for phrase in _BEFORE_TALK)


def mention(sentence: Sentence, action: Action, conversation: Conversation) -> Likeness:
    """How closely a sentence names the action as something that may still happen. `IMPLIED` lacks its object."""
    if not action.may_be_named_in(sentence):
        return Likeness.NONE
    if action.is_quoted_in(sentence):
        return Likeness.SAME
    roots = _without_talk(sentence)
    likeness = action.likeness_of_words(roots)
    if likeness < Likeness.NEAR or _is_over_or_denied(sentence, action, likeness):
        return Likeness.NONE
    things = action.things_in(roots)
    for rival in conversation.changing_actions:
        is_more_exact = things < rival.things.keys() and rival.has_all_things_in(roots)
        if is_more_exact and rival.likeness_of_words(roots) >= likeness:
            return Likeness.NONE
    if things or (likeness is Likeness.SAME and not action.needs_its_object(lexicon.acts_of_words(roots), roots)):
        return likeness
    return Likeness.IMPLIED


def _without_talk(sentence: Sentence) -> Stems:
    """ "How to return it", "no need to return it" and "the return policy" are talk about it, and do not put it."""
    tokens, talk = sentence.tokens, lexicon.words("talk")
    if _OPEN_TALK.isdisjoint(tokens) and talk.isdisjoint(tokens):
        return sentence.stems
    return frozenset(
        lexicon.stem(token)
        for index, token in enumerate(tokens)
        if not " ".join(tokens[max(0, index - 3) : index]).endswith(_BEFORE_TALK)
        and talk.isdisjoint(tokens[index + 1 : index + 2])
    )


def _is_over_or_denied(sentence: Sentence, action: Action, likeness: Likeness) -> bool:
    if lexicon.words("denials").isdisjoint(sentence.tokens) and not any(map(lexicon.is_past, sentence.tokens)):
        return False
    about = [each for each in sentence.predicates if action.likeness(each) >= likeness]
    is_also_ordered = f" , {action.verb} " in sentence.spoken  # "I've moved, change my address."
    return (
        bool(about)
        and not is_also_ordered
        and all(
            each.negated or each.aspect in (Aspect.PERFECT, Aspect.PAST) or (each.happened and "last" in each.words)
            for each in about
        )
    )
