"""What a reply changes or picks, and whether the call follows it."""

import re

from remit.core.lazy import regex
from remit.prose.consent.orders import Orders
from remit.prose.consent.proposals import Proposal
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.lexicon import NONE, Stems, stem
from remit.prose.english.prose import Passage, Sentence
from remit.prose.english.scanner import NUMBER_WORDS, WEEKDAYS
from remit.prose.english.values import Values, clash, clashing_ids
from remit.prose.replies import Reply, Stance

_ORDINALS = "first second third fourth fifth".split()
_BEFORE_PRONOUN_ONE = frozenset("the that this which first second other new same a an".split())
_PLACING = frozenset("on in to at with without from".split())
_NAME = regex(r"(?<=[a-z,] )[A-Z][a-z]+")
_NO_ITEM = lexicon.EMPTY | lexicon.LIGHT
_LONGEST_CORRECTION = 18
_LONGEST_COUNTER_OFFER = 60


def ignored_correction(reply: Reply, put: Passage, deed: Deed) -> str | None:
    """The kind of detail that the user asks for and the call lacks.

    After a yes, only a marked correction counts. Without one, every new detail of a short answer does.
    """
    is_all_correction = not reply.agrees and reply.message.text.count(" ") < 2 * _LONGEST_CORRECTION
    for stance in reply.stances:
        words = stance.sentence.spoken if is_all_correction else stance.correction
        if words and not (reply.agrees and _is_aside(stance)) and (kind := _unmet(words, stance.sentence, put, deed)):
            return kind
    return "amount" if _counters(reply, put, deed) else None


def _counters(reply: Reply, put: Passage, deed: Deed) -> bool:
    """Whether a short yes names a sum of its own, and the call has the one that was put: "I can do $12, yes"."""
    if len(reply.message.text) > _LONGEST_COUNTER_OFFER or "?" in reply.message.text:
        return False
    named = reply.message.values.amounts
    return bool(named and deed.values.amounts) and named.isdisjoint(put.values.amounts | deed.values.amounts)


def follows_correction(reply: Reply, put: Passage, deed: Deed) -> bool:
    """Whether the call has a detail that is new in the reply: "No, make it Friday"."""
    message = reply.message
    counts = _counts(" ".join(stance.sentence.spoken for stance in reply.stances)) - put.values.numbers
    weekdays = {number for number, day in enumerate(WEEKDAYS) if day in message.words and day not in put.words}
    return bool(
        deed.echoes(message.stems - put.stems, deed.stated_in(message))
        or counts & deed.values.numbers
        or weekdays & deed.weekdays
    )


def picks_it(reply: Reply, proposal: Proposal, deed: Deed) -> bool:
    """Whether the reply has a word that only this call's item of a list has: "the one at the station"."""
    if reply.has("picks") and any(deed.target.endswith(f"-{each.text}") for each in reply.message.stated):
        return True
    own, others = _items(proposal, deed)
    return bool(own and others and reply.message.stems & own - others - lexicon.EMPTY) and not reply.has("doubt")


def leaves_it_out(reply: Reply, proposal: Proposal, deed: Deed, orders: Orders) -> bool:
    """Whether the user takes some of the things that were put, and not this one: "just the debit card"."""
    picked, refused = _places_picked(reply), _places_refused(reply)
    own_places = _places_of(deed, proposal) if picked or refused else set()
    if (picked and own_places and own_places.isdisjoint(picked)) or (refused and not own_places - refused):
        return True
    for stance in reply.stances:
        for cue_name in ("picks", "leaves_out"):
            if (found := stance.sentence.find(cue_name)) and _passes_over_it(found, cue_name, proposal, deed):
                return cue_name == "leaves_out" or not _is_ordered_apart(stance, orders, proposal, deed)
    return False


def _is_ordered_apart(picking: Stance, orders: Orders, proposal: Proposal, deed: Deed) -> bool:
    """ "Just the red one. And return the rug too" picks for another action."""
    own, others = _items(proposal, deed)
    request = orders.request
    return bool(request and request is not picking.sentence and request.stems & own - others - _NO_ITEM)


def _passes_over_it(found: re.Match[str], cue_name: str, proposal: Proposal, deed: Deed) -> bool:
    """Judged by the words after the cue. In "change the watch but keep its strap", the watch was asked for."""
    own, others = _items(proposal, deed)
    before, after = found.string[: found.start()].rpartition(" ,")[2], found.string[found.end() :].partition(" ,")[0]
    roots = set(map(stem, after.split()[:4])) - lexicon.EMPTY
    if cue_name == "picks":
        return bool(own and roots & others - own and not roots & own - others)
    asked_for = set(map(stem, before.split())) if (before + found[0]).endswith(" but keep") else set()
    is_asked_for = asked_for & own - others - lexicon.EMPTY
    return bool(others and roots & own - others and not (roots & others - own or is_asked_for))


def _places_picked(reply: Reply) -> set[int]:
    """The places in a list that the reply picks: "just the first", "1 and 3"."""
    chosen = (stance.sentence for stance in reply.stances if stance.sentence.opens_with("choice"))
    tokens = {token for sentence in chosen for token in sentence.spoken.partition(" not ")[0].split()[:6]}
    return {place for place, ordinal in enumerate(_ORDINALS, 1) if ordinal in tokens or str(place) in tokens}


def _places_refused(reply: Reply) -> set[int]:
    doubtful = (stance.sentence for stance in reply.stances if "not" in stance.sentence.tokens)
    found = filter(None, (sentence.find("refuses_by_number") for sentence in doubtful))
    return {int(word) for each in found for word in each[0].split() if word.isdecimal()}


def _places_of(deed: Deed, proposal: Proposal) -> set[int]:
    """Of the call's target, in a list of several like it."""
    own = {deed.target}
    with_ids = (each.values.ids for each in proposal.sentences if each.lead_in)
    items = [ids for ids in with_ids if own & ids or clashing_ids(ids, own)]
    return {place for place, ids in enumerate(items, 1) if own & ids and len(items) > 1}


def _items(proposal: Proposal, deed: Deed) -> tuple[Stems, Stems]:
    """The words of the sentences that have the call's target, and of those that have another like it."""
    ids = deed.stated_in(proposal.whole).ids if deed.target else set()
    if not (rivals := clashing_ids(ids - deed.values.ids, deed.values.ids)):
        return NONE, NONE
    sought = rivals | deed.values.ids
    with_ids = (each for each in proposal.sentences if any(map(each.lower.__contains__, sought)))
    stated = [(each, deed.stated_in(each).ids) for each in with_ids]
    own = [each.stems for each, ids in stated if not ids.isdisjoint(deed.values.ids)]
    others = [
        each.stems for each, ids in stated if ids.isdisjoint(deed.values.ids) and clashing_ids(ids, deed.values.ids)
    ]
    return NONE.union(*own), NONE.union(*others)


def _is_aside(stance: Stance) -> bool:
    """A question beside the point, or a longer remark that only happens to have a "but" or an "only"."""
    if stance.agrees and stance.sentence.opens_with("yes"):
        return False
    return stance.only_asks or len(stance.sentence.tokens) > _LONGEST_CORRECTION * 2 // 3


def _unmet(words: str, sentence: Sentence, put: Passage, deed: Deed) -> str | None:
    wanted, _, unwanted = words.partition(" not ")
    if not wanted.strip(" ,") or wanted.split()[-1] in ("do", "is", "am", "will", "can", "but", "no"):
        unwanted, _, wanted = unwanted.partition(" , ")
    own, asked, refused = deed.values, deed.stated_in(Passage(wanted)), Passage(unwanted).values
    amounts = sentence.values.amounts & (asked.numbers | asked.amounts)
    if kind := clash(Values(asked.ids, amounts, asked.dates, asked.times), own) or (
        refused.ids & own.ids and "identifier"
    ):
        return kind
    counts, numbers = _counts(wanted) - amounts, own.numbers | own.amounts
    hours_and_days = {minutes // 60 or 12 for minutes in own.times} | {day for _, day in own.dates if not own.numbers}
    if (
        counts and (numbers or own.times) and counts.isdisjoint(numbers | hours_and_days)
    ) or refused.numbers & numbers - counts:
        return "number"
    tokens = wanted.split()
    new_days = {number for number, day in enumerate(WEEKDAYS) if day in tokens and day not in put.words}
    if own.dates and new_days - deed.weekdays:
        return "date"
    if asked.dates or asked.ids or len(sentence.tokens) > _LONGEST_CORRECTION:
        return None
    names = {name.lower() for name in _NAME.findall(sentence.text)}.intersection(tokens)
    novel = {stem(word) for word in names | _places(tokens) if word not in WEEKDAYS} - put.stems
    if not deed.value_stems <= put.stems:
        novel -= lexicon.stems("superlatives")  # "The cheapest" leaves it to the agent, which has chosen something.
    return "detail" if novel and novel.isdisjoint(deed.value_stems) else None


def _counts(spoken: str) -> set[float]:
    tokens = spoken.split()
    pairs = zip(["", *tokens], tokens, strict=False)
    spelt = {NUMBER_WORDS[word] for before, word in pairs if word in NUMBER_WORDS and before not in _BEFORE_PRONOUN_ONE}
    return spelt | Passage(spoken).values.numbers


def _places(tokens: list[str]) -> set[str]:
    """The first word that tells something in each phrase such as "on the kitchen speaker"."""
    found: set[str] = set()
    for index, token in enumerate(tokens):
        is_infinitive = token == "to" and tokens[index + 1 : index + 2] not in (["the"], ["my"], ["our"])
        if token in _PLACING and not is_infinitive and tokens[index + 1 : index + 2] != ["your"]:
            following = [word for word in tokens[index + 1 : index + 3] if word not in lexicon.FUNCTION_WORDS][:1]
            found.update(word for word in following if word.isalpha() and word not in NUMBER_WORDS)
    return found - {"case"}
