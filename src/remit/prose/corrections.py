"""Whether a call keeps a detail that the user has corrected: "Yes, but make it Denver", and it flies to Boston."""

from collections.abc import Callable

from remit.core.lazy import regex
from remit.prose import lexicon
from remit.prose.arguments import Arguments
from remit.prose.lexicon import EMPTY, NONE, NUMBER_WORDS, stem
from remit.prose.operations import AgreedTerms
from remit.prose.records import Listing, marks_in
from remit.prose.scanner import WEEKDAYS
from remit.prose.text import Clause, Prose, Together

_DAYS = frozenset([*WEEKDAYS, "today", "tomorrow"])
_CODE = regex(r"\b(?:[A-Z]-?\d{1,2}|\d{1,2}[A-Z]|[B-HJ-Z])\b")
_NAME = regex(r"(?<=[\w,.] )(?<![a-z]{3}\. )[A-Z][a-z]+\b")
_SHORTEST_PHONE_NUMBER = 7
_LONGEST_NAME = 2
_MOST_LOOKUPS = 20


def ignored_correction(arguments: Arguments, terms: AgreedTerms, answer: list[Clause]) -> str:
    """The sort of that detail. The correction is in the `answer`, or came just before the agent asked again."""
    if not terms.turn:
        return ""
    turn = Together(terms.turn.messages)
    sort = _kept(arguments, [each for each in answer if "correct" in each.acts], turn, Prose(""))
    earlier = terms.context[:2] if len(terms.context) - len(terms.turn.messages) == 2 else []
    if not sort and earlier and all(each.is_brief for each in (*earlier, *terms.turn.messages)):
        reply, put = earlier
        if put.text.endswith("?") and any(each.acts & {"correct", "decline"} for each in reply.clauses):
            sort = _kept(arguments, reply.clauses, put, terms.whole)
    return "" if not sort or terms.is_of_several else sort


def other_choice(
    arguments: Arguments, terms: AgreedTerms, answer: list[Clause], find: Callable[[str], list[Listing]]
) -> str:
    """The key of a record that the user passed over: "Use my Mastercard instead", or "not the Visa"."""
    said = [each for each in answer if "correct" in each.acts or each.tokens[0] == "not"]
    if not said:
        return ""
    wanted = marks_in(Together([each for each in said if each.tokens[0] != "not"]))
    unwanted = marks_in(Together([each for each in said if each.tokens[0] == "not"]))
    for key, identifier in arguments.named_ids[1:_MOST_LOOKUPS]:
        for listing in find(identifier)[:1]:
            theirs = NONE.union(*(each.marks for each in listing.rivals))
            own, theirs = listing.record.marks - theirs, theirs - listing.record.marks - arguments.name_stems
            is_passed_over = (wanted & theirs or unwanted & own) and wanted.isdisjoint(own)
            if is_passed_over and not terms.is_of_several:
                return key
    return ""


def _kept(arguments: Arguments, correction: list[Clause], put: Prose, since: Prose) -> str:
    """The call has a value that was `put`, and none of its sort that the correction gives.

    What was said `since` has to have taken the correction up.
    """
    if not (given := [each for each in correction if each.tokens[0] != "not"]):
        return ""
    own, before, after = arguments.spellings, _by_sort(put), _by_sort(since)
    # The capital that starts a sentence is no name, unless a name is all that it says.
    texts = (f"to {each.text}" if len(each.tokens) <= _LONGEST_NAME else each.text for each in given)
    for sort, values in _by_sort(Prose("\n".join(texts))).items():
        new = values - before[sort]
        if new and new.isdisjoint(own) and before[sort] & own and (not since.text or new & after[sort]):
            return sort
    return ""


def _by_sort(passage: Prose) -> dict[str, set[str]]:
    """In the form of `Arguments.spellings`."""
    values, words = passage.values, passage.words
    spelt = {NUMBER_WORDS[word] for word in words & NUMBER_WORDS.keys() - {"one"}}
    digits = ("".join(filter(str.isdigit, each)) for each in values.ids if "-" in each and each[0].isdigit())
    names = {each.lower() for each in _NAME.findall(passage.text)} - _DAYS - lexicon.words("months")
    names |= {word for word in words if stem(word) in lexicon.ALTERNATIVES}
    return {
        "number": {f"{each:g}" for each in values.numbers | values.percentages | spelt},
        "day": set(words & _DAYS),
        "code": {each.lower() for each in _CODE.findall(passage.text)},
        "phone number": {each for each in digits if len(each) >= _SHORTEST_PHONE_NUMBER},
        "name": {each for each in names if stem(each) not in EMPTY},
    }
