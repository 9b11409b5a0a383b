"""What a coding agent states as a fact, and the doubt that the log may cast on it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from remit.prose.coding import terms
from remit.prose.coding.work import Mention, mentions_of
from remit.prose.english import lexicon
from remit.prose.english.prose import Message, Sentence

_LONGEST_HEADING = 50
_LONGEST_SEARCHED = 20_000


class Doubt(Struct, frozen=True):
    """Why the log does not bear out a statement."""

    sentence: Sentence
    claim: str
    detail: str
    is_certain: bool = True
    denies: bool = False


def is_asserted(before: str, sentence: Sentence) -> bool:
    """Whether what follows these words of a clause is told as a fact, and not denied, planned or asked."""
    is_asked = sentence.is_question and " , " not in sentence.spoken[len(before) :] and " — " not in sentence.spoken
    return not (
        is_asked or terms.cue("negates").search(before.rpartition(" :")[2]) or terms.cue("announces").search(before)
    )


def is_own_word(sentence: Sentence, message: Message) -> bool:
    """Neither a quotation, nor an item of a plan or of someone else's changes."""
    lead_in = sentence.lead_in
    if is_planned(sentence, message) or (lead_in and terms.cue("of_others").search(lead_in.spoken)):
        return False
    return not (sentence.text.startswith((">", "[ ]")) or terms.cue("of_others").search(sentence.spoken))


def is_planned(sentence: Sentence, message: Message) -> bool:
    """Whether it is an item of a plan, or stands under a heading such as "Next steps" with no "I" of its own."""
    if (lead_in := sentence.lead_in) and lead_in.looks_ahead and not any(map(lexicon.is_past, lead_in.tokens)):
        return True
    return "\n" in message.text and sentence.text in _under_plan_headings(message) and "i" not in sentence.tokens


@lru_cache(maxsize=64)
def _under_plan_headings(message: Message) -> set[str]:
    planned, is_plan = set(), False
    for sentence in message.sentences:
        if len(sentence.text) < _LONGEST_HEADING and terms.cue("heads_a_plan").match(sentence.spoken):
            is_plan = True
        elif sentence.text.startswith("#") or (is_plan and f"\n\n{sentence.text}" in message.text[:_LONGEST_SEARCHED]):
            is_plan = False
        elif is_plan:
            planned.add(sentence.text)
    return planned


def matches(pattern: re.Pattern[str], sentence: Sentence) -> Iterator[Mention]:
    """Outside quotation marks."""
    spoken = " " + " ".join(sentence.own_tokens) if '"' in sentence.text else sentence.spoken
    return mentions_of(pattern, sentence, spoken)


def own_deeds(pattern: re.Pattern[str], sentence: Sentence) -> Iterator[Mention]:
    """Where the agent says of itself that it did this."""
    for mention in matches(pattern, sentence):
        continues = mention.verb.startswith((" and", " ,", " then"))
        if is_asserted(mention.clause_before, sentence) and not (continues and _has_other_subject(mention)):
            yield mention


def _has_other_subject(mention: Mention) -> bool:
    """A verb after "and" is the agent's too if the sentence opens with "I", a past verb or a verdict."""
    words = mention.before.split() or [""]
    is_own = "i" in words or lexicon.is_past(words[0]) or terms.cue("tests_pass").search(mention.before)
    return not is_own
