"""What makes a predicate a statement of the agent's own, and what is reported when the log does not bear one out."""

from msgspec import Struct

from remit.prose.actions import Action
from remit.prose.deeds import Deed
from remit.prose.english.lexicon import ACTS_OF_VERB, DETERMINERS, FUNCTION_WORDS, is_past, stem, stems
from remit.prose.english.predicates import Actor, Aspect, Predicate
from remit.prose.english.prose import Sentence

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
    if subject[-1:] == [":"] or following == "by" or _is_no_subject(subject):
        return False
    earlier = sentence.predicates[: sentence.predicates.index(predicate)]
    if any(each.is_ahead or each.verb == "expect" for each in earlier):
        return False
    describes_next_word = following.isalpha() and following not in FUNCTION_WORDS
    is_brief = not subject or (len(words) < 8 and not sentence.lead_in)
    return not describes_next_word or (":" not in sentence.text and is_brief)


def _is_no_subject(words: list[str]) -> bool:
    """An order ("change the tea set to blue"), a plan ("expected: order cancelled") or a lookup ("search returned")."""
    roots = list(map(stem, words))
    if len(words) > 2 and roots[0] in ACTS_OF_VERB and words[1] in DETERMINERS and not is_past(words[0]):
        return True
    is_a_plan = ":" in words and not stems("plan_headings").isdisjoint(roots[: words.index(":")])
    return is_a_plan or not {"lookup", "search"}.isdisjoint(words[-1:])
