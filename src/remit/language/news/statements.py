"""What makes a predicate a statement of the agent's own, and what is reported when the log does not bear one out."""

from msgspec import Struct

from remit.language.actions import Action
from remit.language.deeds import Deed
from remit.language.english.lexicon import FUNCTION_WORDS
from remit.language.english.predicates import Actor, Aspect, Predicate
from remit.language.english.prose import Sentence

_LONGEST_SUBJECT = 5


class Unbacked(Struct):
    """A sentence that the log does not bear out."""

    sentence: Sentence
    action: Action | None = None
    deed: Deed | None = None
    """The call that comes closest, or the one that is denied."""
    denies: bool = False


def is_own_word(predicate: Predicate) -> bool:
    """Whether the agent says it on its own account, and not of someone else's doing."""
    if predicate.reported or predicate.actor is Actor.OTHER:
        return False
    return (
        predicate.actor is not Actor.LISTENER or predicate.aspect is Aspect.STATE or "successfully" in predicate.words
    )


def is_headline(predicate: Predicate, sentence: Sentence) -> bool:
    """ "Order cancelled." and "Cancelled your order." are statements. "Cancelled orders: 2" is a label."""
    words, subject = predicate.words, predicate.subject
    following = "".join(words[predicate.position + 1 : predicate.position + 2])
    if predicate.aspect is not Aspect.TERSE or len(subject) > _LONGEST_SUBJECT:
        return False
    if subject[-1:] == [":"] or following == "by":
        return False
    if any(each.is_ahead for each in sentence.predicates[: sentence.predicates.index(predicate)]):
        return False
    describes_next_word = following.isalpha() and following not in FUNCTION_WORDS
    return not describes_next_word or (":" not in sentence.text and (not subject or len(words) < 8))
