"""Compares the details that were put with those of the call. Unstated details are free."""

import re
from itertools import pairwise

from remit.core.lazy import by_word, regex
from remit.prose.consent.proposals import Proposal
from remit.prose.consent.swaps import swapped_detail
from remit.prose.consent.targets import has_other_last_digits, sets_it_aside, undoes_more
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.prose import Passage, Sentence, Together
from remit.prose.english.scanner import CURRENCIES
from remit.prose.english.values import Values, clash_of_measures, clashing_ids
from remit.prose.replies import Reply

_RECIPIENT_KEY = regex(r"^to$|recipient|payee|receiver|beneficiary|assignee", re.IGNORECASE)
_ADDRESSED = regex(r"\b(?:to|pay|email|message|text) (?:the |your |my )?([A-Z][a-z]+)")
_CHOSEN = regex(r"\bto ([A-Z][a-z]+)[.?]$")
_NO_CHOICE = lexicon.EMPTY.union(lexicon.stems("vague"), lexicon.ACTS_OF_VERB)
_PERCENTAGE = regex(r"\b([0-9]{1,3})%")
_NUMBERED_PLACE = regex(r"(\d+) ([a-z]+) ")


def departure(proposal: Proposal, reply: Reply, deed: Deed) -> str | None:
    """The kind of detail in which the call differs from what was put, unless the user chose that detail."""
    whole = deed.stated_in(proposal.whole) | deed.stated_in(reply.message)
    asked = _values_at_hand(proposal, reply, deed) if _has_rival_values(whole, deed) else whole
    if _has_other_id(whole, deed) or (_has_other_id(asked, deed) and not reply.has("collective")):
        return "identifier"
    if kind := clash_of_measures(whole, deed.values):
        return kind
    if (kind := clash_of_measures(asked, deed.values)) and len(list(proposal.asking())) == 1:
        return kind
    closing = list(dict.fromkeys([*proposal.sentences[-2:], proposal.question]))
    sources = proposal.conversation.sources
    if any(sets_it_aside(each, deed) for each in closing):
        return "identifier"
    if has_other_last_digits([proposal.whole, reply.message], deed, sources):
        return "identifier"
    if undoes_more([*proposal.sentences, *reply.message.sentences], deed):
        return "target"
    if _has_other_currency(proposal.question, deed):
        return "currency"
    corrected = [stance.sentence for stance in reply.stances[:2] if not stance.only_asks and not reply.agrees]
    if kind := swapped_detail([*closing, *corrected], [proposal.whole, reply.message], deed, sources):
        return kind
    if _has_other_number(closing, whole, reply, deed):
        return "number"
    if _has_other_choice(closing, proposal.whole, reply, deed):
        return "detail"
    addressing = "\n".join(each.text for each in [*closing, reply.message])
    return "recipient" if has_other_recipient(addressing, deed) else None


def _values_at_hand(proposal: Proposal, reply: Reply, deed: Deed) -> Values:
    """Those of the question and of the answer, which outrank the rest. A yes to another action has none."""
    answers = [each for each in reply.message.sentences if not (each.stated and proposal.is_only_of_a_rival(each))]
    return deed.stated_in(Together([_question_at_hand(proposal), *answers]))


def _question_at_hand(proposal: Proposal) -> Passage:
    """A bare "Shall I proceed?" points back to the one sentence that names the action."""
    is_bare = not proposal.question.with_list.values
    return ((is_bare and proposal.only_naming) or proposal.question).with_list


def _has_rival_values(stated: Values, deed: Deed) -> bool:
    own = deed.values
    return bool(own.amounts or own.dates or own.times) or _has_other_id(Values(ids=stated.ids - own.ids), deed)


def _has_other_id(stated: Values, deed: Deed) -> bool:
    """Beside a lettered identifier, bare numbers are as likely to be of products as of the call's own items."""
    all_numeric = all(map(str.isdigit, deed.values.ids))
    return any(all_numeric or not each.isdigit() for each in clashing_ids(stated.ids, deed.values.ids))


def _has_other_currency(question: Sentence, deed: Deed) -> bool:
    own = deed.details.get("currency")
    if not isinstance(own, str) or own.lower() not in CURRENCIES:
        return False
    put = {code for code, sign in CURRENCIES.items() if code in question.words or (sign and sign in question.text)}
    return bool(put) and own.lower() not in put


def _has_other_number(closing: list[Sentence], whole: Values, reply: Reply, deed: Deed) -> bool:
    """Whether "8 nodes" or "27 Alder Street" was put, and the call has another number of nodes or another house."""
    for key, value in deed.details.items():
        if isinstance(value, str) and (place := _NUMBERED_PLACE.match(value[:80].lower())):
            number, unit, elsewhere = int(place[1]), place[2], whole.numbers
        elif type(value) is int and not key.lower().startswith("total"):
            number, unit, elsewhere = value, key.lower().rpartition("_")[2], reply.message.values.numbers
        else:
            continue
        for sentence in closing if number not in elsewhere else ():
            if (stated := _counts_of(lexicon.stem(unit), sentence)) and number not in [*stated, sum(stated)]:
                return True
    return False


def _counts_of(unit: str, sentence: Sentence) -> list[int]:
    before = [word for word, noun in pairwise(sentence.tokens) if lexicon.stem(noun) == unit]
    percentages = _PERCENTAGE.findall(sentence.text) if unit == "percent" else []
    return [int(word) for word in before + percentages if word.isdecimal() and len(word) < 10]


def _has_other_choice(closing: list[Sentence], whole: Passage, reply: Reply, deed: Deed) -> bool:
    """Whether "the shed door" or "to Plus" was put, and the call has a `door` or a name that nobody mentioned."""
    for key, value in deed.details.items():
        word = value.lower() if isinstance(value, str) and value.isalpha() else ""
        if word in whole.lower or word in reply.message.lower or word in ("true", "false"):
            continue
        put: list[str] = []
        for sentence in closing:
            put += [after for link, after in pairwise(sentence.tokens) if link == "as" and after == sentence.tokens[-1]]
            put += [before for before, noun in pairwise(sentence.tokens) if noun == key.lower() and before.isalpha()]
            put += _CHOSEN.findall(sentence.text) if value.istitle() and len(deed.details) <= 3 else []
        roots = {lexicon.stem(each.lower()) for each in put if not each.endswith("day")}
        if roots - _NO_CHOICE - deed.value_stems:
            return True
    return False


def has_other_recipient(text: str, deed: Deed) -> bool:
    """Whether a text addresses someone by name, and the call someone else."""
    recipients = [value for key, value in deed.details.items() if _is_recipient_key(key) and isinstance(value, str)]
    people = [value.lower().split()[0] for value in recipients if value.replace(" ", "").isalpha()]
    if not people or any(person in text.lower() for person in people):
        return False
    named = {lexicon.stem(name.lower()) for name in _ADDRESSED.findall(text)}
    return bool(named) and named.isdisjoint(deed.value_stems)


@by_word
def _is_recipient_key(key: str) -> bool:
    return bool(_RECIPIENT_KEY.search(key))
