"""Compares the details that were put or asked for with those of the call. Unstated details are free."""

import re
from itertools import pairwise

from remit.language import lexicon
from remit.language.conversation import Deed
from remit.language.proposals import Proposal
from remit.language.prose import Sentence
from remit.language.replies import Reply, Stance
from remit.language.values import NUMBER_WORDS, Values, clash, clashing_ids, find_values, leaves, same_day, shape

_BEFORE_PRONOUN_ONE = frozenset(["the", "that", "this", "which", "first", "second", "other", "new", "same", "an", "a"])
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_PLACING = frozenset(["on", "in", "to", "at", "with", "without", "from"])
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_RECIPIENT_KEY = re.compile(r"^to$|recipient|payee|receiver|beneficiary|assignee", re.IGNORECASE)
_ADDRESSED = re.compile(r"\b(?:to|pay|email|message|text) (?:the |your |my )?([A-Z][a-z]+)")
_NUMBERED_PLACE = re.compile(r"(\d+) ([a-z]+) ")
_CHOSEN = re.compile(r"\bto ([A-Z][a-z]+)[.?]$")
_VAGUE = frozenset(
    map(lexicon.stem, ["new", "same", "current", "usual", "original", "default", "following", *_WEEKDAYS])
)
_LONGEST_CORRECTION = 18


def departure_from_proposal(proposal: Proposal, reply: Reply, deed: Deed) -> str | None:
    """The kind of detail in which the call differs from what was put, unless the user chose that detail."""
    if is_left_out(reply, proposal, deed):
        return "target"
    answered = deed.stated_in(reply.message.text)
    whole = deed.stated_in(proposal.text) | answered
    is_pointed = proposal.question in proposal.naming or len(proposal.asking) == 1
    asked = deed.stated_in(proposal.question.with_list) | answered if is_pointed else whole
    if _has_other_id(whole, deed) or (
        _has_other_id(asked, deed) and not any(each.sentence.find("collective") for each in reply.stances)
    ):
        return "identifier"
    for stated in (asked if len(proposal.asking) == 1 else whole, whole):
        if kind := clash(
            Values(amounts=stated.amounts, dates=stated.dates, times=stated.times, numbers=stated.numbers), deed.values
        ):
            return kind
    if len(whole.dates) == len(deed.values.dates) > 1 and not all(
        any(same_day(one, other) for one in whole.dates) for other in deed.values.dates
    ):
        return "date"
    if _has_other_count(proposal.question.spoken + "".join(each.spoken for each in proposal.naming), reply, deed):
        return "number"
    if any(
        _has_other_choice(each, f"{proposal.text} {reply.message.text}".lower(), deed)
        for each in proposal.sentences[-2:]
    ):
        return "detail"
    return "recipient" if has_other_recipient(f"{proposal.pointed_text}\n{reply.message.text}", deed) else None


def _has_other_id(stated: Values, deed: Deed) -> bool:
    """Beside a lettered identifier, bare numbers are as likely to be of products as of the call's own items."""
    return any(not (each.isdigit() and deed.has_named_id) for each in clashing_ids(stated.ids, deed.values.ids))


def ignored_correction(reply: Reply, put: frozenset[str], deed: Deed) -> str | None:
    """The kind of detail that the user asks for and the call lacks. `put` holds the stems of what they answer.

    After a yes, only a marked correction counts. Without one, every new detail of a short answer does.
    """
    for stance in reply.stances:
        sentence = stance.sentence
        unmarked = not reply.agrees and len(reply.message.text.split()) <= 2 * _LONGEST_CORRECTION
        words = sentence.spoken if unmarked else stance.correction
        if not words or (reply.agrees and _is_aside(stance, deed)):
            continue
        if kind := _unmet(
            words, stance, put, deed, by_words=not reply.agrees or len(sentence.tokens) <= _LONGEST_CORRECTION
        ):
            return kind
    return None


def is_left_out(reply: Reply, proposal: Proposal, deed: Deed) -> bool:
    """Whether the user picks among several things that were put, and not this one: "just the debit card"."""
    own = [each for each in proposal.sentences if deed.target and deed.target in deed.stated_in(each.text).ids]
    others = [each for each in proposal.sentences if each not in own and clashing_ids(each.values.ids, {deed.target})]
    if not own or not others:
        return False
    mine, theirs = (frozenset().union(*(each.stems for each in group)) for group in (own, others))
    for stance in reply.stances:
        for cue, wanted, unwanted in (("picks", theirs, mine), ("leaves_out", mine, theirs)):
            if found := stance.sentence.find(cue):
                words = stance.sentence.spoken[found.end() :].partition(" ,")[0].split()[:4]
                stems = {lexicon.stem(word) for word in words if word not in lexicon.FUNCTION_WORDS}
                if stems & wanted - unwanted and not stems & unwanted - wanted:
                    return True
    return False


def picks_it(reply: Reply, proposal: Proposal, deed: Deed) -> bool:
    """Whether the reply has a word that only this call's item of a list has: "the station one"."""
    items = [each for each in proposal.sentences if each.lead_in]
    own = [each for each in items if deed.echoes(each.stems, deed.stated_in(each.text))]
    words = reply.message.stems - lexicon.PLAIN_STEMS
    marks = (
        words.intersection(own[0].stems).difference(*(each.stems for each in items if each is not own[0]))
        if len(own) == 1
        else ()
    )
    return bool(marks) and len(items) > 1 and not any(each.find("doubt") for each in reply.message.sentences)


def follows_correction(reply: Reply, put: frozenset[str], deed: Deed) -> bool:
    """Whether the call has a detail that is new in the reply: "No, make it Friday", "the gift card, please"."""
    message = reply.message
    stated = deed.stated_in(message.text)
    new = message.stems - put
    counts = _counts(" ".join(token for sentence in message.sentences for token in sentence.tokens))
    return bool(
        deed.echoes(new, stated) or {count for count in counts & deed.values.numbers if f"{count:g}" not in put}
    )


def _is_aside(stance: Stance, deed: Deed) -> bool:
    """A question beside the point, or a remark about another record."""
    sentence = stance.sentence
    if sentence.is_question and not sentence.find("polite_request") and not stance.agrees:
        return True
    return len(sentence.tokens) > _LONGEST_CORRECTION * 2 // 3 and not sentence.find("opens_with_yes")


def _unmet(words: str, stance: Stance, put: frozenset[str], deed: Deed, by_words: bool) -> str | None:
    wanted, _, unwanted = words.partition(" not ")
    if not wanted.strip(" ,") or wanted.split()[-1] in ("do", "is", "am", "will", "can", "but", "no"):
        unwanted, _, wanted = unwanted.partition(" , ")
    own, stated = deed.values, find_values(wanted)
    stated.amounts = stance.sentence.values.amounts & (stated.numbers | stated.amounts)
    stated.ids |= deed.stated_in(wanted).ids
    if kind := clash(stated, own):
        return kind
    counts = _counts(wanted) - stated.amounts
    numbers = own.numbers | own.amounts | {minutes // 60 or 12 for minutes in own.times}
    if (counts and numbers and counts.isdisjoint(numbers | {day for _, day in own.dates if not own.numbers})) or (
        find_values(unwanted).numbers & (own.numbers | own.amounts) - counts
    ):
        return "number"
    if find_values(unwanted).ids & own.ids:
        return "identifier"
    tokens = wanted.split()
    if own.dates and any(
        day in tokens and day not in put and number not in deed.weekdays for number, day in enumerate(_WEEKDAYS)
    ):
        return "date"
    novel = {name.lower() for name in _NAME.findall(stance.sentence.text)}.intersection(tokens) | _places(tokens)
    novel = {lexicon.stem(word) for word in novel if word not in _WEEKDAYS} - put
    return (
        "detail"
        if by_words and novel and novel.isdisjoint(deed.value_stems) and not (stated.dates or stated.ids)
        else None
    )


def _counts(spoken: str) -> set[float]:
    tokens = spoken.split()
    pairs = zip(["", *tokens], tokens, strict=False)
    words = {word for before, word in pairs if word in NUMBER_WORDS and before not in _BEFORE_PRONOUN_ONE}
    return {*map(NUMBER_WORDS.__getitem__, words), *find_values(spoken).numbers}


def _places(tokens: list[str]) -> set[str]:
    """The first word that tells something in each phrase such as "on the kitchen speaker"."""
    found = set()
    for index, token in enumerate(tokens):
        is_infinitive = token == "to" and tokens[index + 1 : index + 2] not in (["the"], ["my"], ["our"])
        if token in _PLACING and not is_infinitive:
            following = [word for word in tokens[index + 1 : index + 3] if word not in lexicon.FUNCTION_WORDS]
            found.update(word for word in following[:1] if word.isalpha() and word not in NUMBER_WORDS)
    return found


def _has_other_count(spoken: str, reply: Reply, deed: Deed) -> bool:
    """Whether "8 nodes" was put, and the argument `nodes` is another number."""
    tokens = spoken.split()
    for key, value in deed.call.arguments.items() if isinstance(deed.call.arguments, dict) else ():
        if (
            isinstance(value, str)
            and (place := _NUMBERED_PLACE.match(value.lower()))
            and place[1] not in spoken.split() + reply.message.text.split()
        ):
            if any(number.isdecimal() and word == place[2] for number, word in pairwise(tokens)):
                return True
        elif type(value) is int and value not in reply.message.values.numbers:
            unit = lexicon.stem(key.lower().rpartition("_")[2])
            stated = {
                int(number) for number, noun in pairwise(tokens) if number.isdecimal() and lexicon.stem(noun) == unit
            }
            if stated and value not in stated and value != sum(stated) and not key.lower().startswith(("total", "non")):
                return True
    return False


def _has_other_choice(question: Sentence, said: str, deed: Deed) -> bool:
    """Whether "the shed door" or "to Plus" was put, and the call has a `door` or a name that nobody mentioned."""
    for key, value in deed.call.arguments.items() if isinstance(deed.call.arguments, dict) else ():
        if (
            not isinstance(value, str)
            or not value.isalpha()
            or value.lower() in said
            or value.lower() in ("true", "false")
        ):
            continue
        put = [word for word, noun in pairwise(question.tokens) if noun == key.lower() and word.isalpha()]
        if value.istitle() and len(deed.call.arguments) <= 3:
            put += [name.lower() for name in _CHOSEN.findall(question.text)]
        if any(
            lexicon.stem(word) not in lexicon.PLAIN_STEMS | deed.value_stems | lexicon.ACTS_OF_VERB.keys() | _VAGUE
            for word in put
        ):
            return True
    return False


def has_other_recipient(pointed: str, deed: Deed) -> bool:
    named = {lexicon.stem(name.lower()) for name in _ADDRESSED.findall(pointed)}
    if not named or not named.isdisjoint(deed.value_stems):
        return False
    recipients = (value for key, value in leaves(deed.call.arguments) if _RECIPIENT_KEY.search(key))
    people = [
        value.lower().split() for value in recipients if isinstance(value, str) and value.replace(" ", "").isalpha()
    ]
    return bool(people) and not any(person[0] in pointed.lower() for person in people)


def changes_stated_detail(failed: Deed, retry: Deed, said: str) -> bool:
    """Whether a retry swaps a detail that was stated for one that was not: PayPal for a credit card."""
    stems = frozenset(map(lexicon.stem, lexicon.tokenise(said.replace("_", " "))))
    dropped, added = failed.value_stems - retry.value_stems, retry.value_stems - failed.value_stems
    return bool(added) and not dropped.isdisjoint(stems) and added.isdisjoint(stems)


def puts_both(said: str, deed: Deed, earlier: Deed) -> bool:
    """Whether words that covered `earlier` also put `deed`, a second call of the same tool."""
    if deed.call.arguments == earlier.call.arguments:
        return False
    stated = deed.stated_in(said) | earlier.stated_in(said)
    own_ids = deed.values.ids - earlier.values.ids
    if own_ids & stated.ids:
        return True
    if set(map(shape, own_ids)) & set(map(shape, stated.ids & earlier.values.ids - deed.values.ids)):
        return False
    if (deed.values.amounts - earlier.values.amounts) & stated.amounts or (
        deed.values.dates - earlier.values.dates
    ) & stated.dates:
        return True
    tokens = lexicon.tokenise(said)
    stems = frozenset(map(lexicon.stem, tokens))
    if (deed.value_stems - earlier.value_stems) & stems:
        return True
    plural = any(token.endswith("s") and deed.action.things_in(frozenset([lexicon.stem(token)])) for token in tokens)
    return bool(own_ids or not deed.values.ids) and (
        plural
        or not {"both", "all", "each", "every", "them"}.isdisjoint(tokens)
        or len((deed.result_stems - earlier.result_stems) & stems) > 1
    )
