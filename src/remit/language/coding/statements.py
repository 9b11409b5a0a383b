"""What a coding agent states as a fact, and the doubt that the log may cast on it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from remit.language.coding import terms
from remit.language.coding.work import Mention
from remit.language.english import lexicon
from remit.language.english.prose import Sentence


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


def is_own_word(sentence: Sentence) -> bool:
    """Neither a quotation, nor an item of a plan or of someone else's changes."""
    lead_in = sentence.lead_in
    if lead_in and (lists_plans(lead_in) or terms.cue("of_others").search(lead_in.spoken)):
        return False
    return not (sentence.text.startswith((">", "[ ]")) or terms.cue("of_others").search(sentence.spoken))


def lists_plans(lead_in: Sentence) -> bool:
    return lead_in.looks_ahead and not any(map(lexicon.is_past, lead_in.tokens))


def matches(pattern: re.Pattern[str], sentence: Sentence) -> Iterator[Mention]:
    """Outside quotation marks."""
    spoken = " " + " ".join(sentence.own_tokens) if '"' in sentence.text else sentence.spoken
    for match in pattern.finditer(spoken):
        yield Mention(sentence, match[0], spoken[: match.start()], spoken[match.end() :])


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
