"""Compares the details that were agreed with those of a call. Unstated details are free."""

from collections.abc import Callable
from functools import partial

from remit.core.lazy import regex
from remit.prose import lexicon
from remit.prose.arguments import Arguments, content_stems
from remit.prose.corrections import ignored_correction, other_choice
from remit.prose.items import has_extra_items
from remit.prose.lexicon import stem
from remit.prose.operations import AgreedTerms
from remit.prose.records import Listing, look_up, marks_in
from remit.prose.scanner import WEEKDAYS
from remit.prose.sources import Sources, numbers_in
from remit.prose.swaps import FREE_TEXT, is_swapped
from remit.prose.text import Clause, Prose, Together
from remit.prose.values import clashing_ids, clashing_measure, shape

_TALK_OF_PAYING = frozenset(map(stem, ["payment", "refund"]))
_WEEKDAYS = frozenset(map(stem, WEEKDAYS))
_SIDES = tuple(
    regex(rf"(?:^|_)(?:{words})(?:$|_|[A-Z])") for words in ("from|source|src|origin", "to|destination|dest|dst|target")
)
_LED = regex(r"\b(from|to) (?=((?:(?!(?:from|to)\b)\S+ ?){1,4}))")
_PHONE_NUMBER = regex(r"[0-9][0-9() -]{8,18}[0-9]")
_PHONE_KEY = regex(r"(?i)phone|mobile")
_DIALLED = regex(r"\+[0-9]{10,14}|0[0-9]{10}")
_PHONE_DIGITS = 7
_MOST_LOOKUPS = 20


def conflict(arguments: Arguments, terms: AgreedTerms, answer: list[Clause], sources: Sources, step: int) -> str:
    """The kind of detail in which they differ. `answer` has those of the user's clauses that may be about the call."""
    put = dict.fromkeys(each for clause in terms.focus for each in (clause, *clause.rest_of_sentence))
    put = dict.fromkeys(each for each in put if "deny" not in each.acts)
    near = Together([*(clause.with_list for clause in put), *(each for each in answer if "forbid" not in each.acts)])
    chosen = [each for each in answer if each.acts & {"correct", "pick"} or each.acts == {"agree"}]
    ruled_out = Together([each for each in chosen if each.tokens[0] == "not"]).values.numbers
    chosen = [each for each in chosen if each.values and each.tokens[0] != "not"]
    if ruled_out & arguments.values.numbers and terms.answer.values.numbers - arguments.values.numbers:
        return "number"  # "It is 21, not 12."
    if _has_what_was_ruled_out(arguments, answer):
        return "identifier"
    if _other_number(arguments, terms):
        return "number"
    corrected = Together([each for each in answer if "correct" in each.acts])
    if _other_weekday(arguments, corrected, near):
        return "day"
    if corrected.text and _is_reversed(arguments, corrected):
        return "direction"
    if has_extra_items(arguments, terms, answer, sources, step):
        return "list"
    own, cents = arguments.values, arguments.may_be_cents
    return (
        _other_record(arguments, terms, near, sources, step)
        or _other_slot(arguments, terms.whole, sources, step)
        or (clashing_measure(near.values, own, cents) if sum(len(each.verbs) for each in terms.focus) <= 1 else "")
        or clashing_measure(Together(chosen).values, own, cents)
        or other_detail(arguments, terms, sources, step)
        or ignored_correction(arguments, terms, answer)
        or other_choice(arguments, terms, answer, partial(look_up, sources=sources, step=step))
    )


def other_detail(arguments: Arguments, terms: AgreedTerms, sources: Sources, step: int) -> str:
    """Any but an identifier."""
    detail = _other_detail_than(terms.whole, arguments, terms, sources, step)
    if not detail or not (terms.is_of_several or _is_asked_again(terms)):
        return detail
    # The values of one action are no rivals to those of another, which may have been settled earlier.
    said = (each for each in sources.before(step) if not each.is_result)
    return _other_detail_than(Together([terms.whole, *terms.context, *said]), arguments, terms, sources, step)


def _is_asked_again(terms: AgreedTerms) -> bool:
    """A bare "Shall I still go ahead?", after the user has only asked something, is about what was put before."""
    if not terms.turn or len(terms.context) <= len(terms.turn.messages) or Together(terms.turn.messages).values:
        return False
    return all(each.acts <= {"question", "condition"} for each in terms.context[0].clauses)


def _other_detail_than(said: Prose, arguments: Arguments, terms: AgreedTerms, sources: Sources, step: int) -> str:
    clash = partial(clashing_measure, actual=arguments.values, may_be_cents=arguments.may_be_cents)
    if clash(said.values) and (measure := clash(_what_was_put(terms, _was_looked_up(arguments, sources, step)).values)):
        return measure
    if _is_reversed(arguments, said):
        return "direction"
    if _other_weekday_than_its_date(arguments, terms, said):
        return "day"
    if _other_phone_number(arguments, said):
        return "phone number"
    focus = Together([clause.with_list for clause in terms.focus])
    corrected = Together([each for each in terms.answer.clauses if "correct" in each.acts and not each.values])
    keys = (key for key in arguments.details if not (corrected.text and content_stems(key) & corrected.stems))
    return next((key for key in keys if is_swapped(key, arguments, focus, said, sources, step)), "")


def _was_looked_up(arguments: Arguments, sources: Sources, step: int) -> bool:
    """Whether its amounts are those that its target's own record has."""
    amounts, ids = {round(each * 100) for each in arguments.values.amounts}, arguments.named_ids[:1]
    records = (each.record for _, target in ids if amounts for each in look_up(target, sources, step))
    return any(amounts.issubset(numbers_in(str(each.fields))) for each in records)


def _what_was_put(terms: AgreedTerms, is_strict: bool) -> Prose:
    """Without the user's questions, and without the background that a long turn gives, or any turn if `is_strict`."""
    if not terms.turn:
        return terms.whole
    is_brief = not is_strict and all(each.is_brief for each in terms.turn.messages)
    listed = (each for each in terms.turn.clauses if is_brief or ": " in each.text or each.line.heading)
    answer = (each for each in terms.answer.clauses if each.acts.isdisjoint(["question", "forbid"]))
    return Together([*terms.focus, *terms.turn.ahead, *listed, *answer])


def _has_what_was_ruled_out(arguments: Arguments, answer: list[Clause]) -> bool:
    """ "Use 1147, and don't charge 6602", and the call has `card_6602`."""
    ruling_out = [each for each in answer if "forbid" in each.acts and each.has_any("negations")]
    if not (stated := [each for each in Together(ruling_out).stated if each.kind in ("id", "number")]):
        return False
    wanted = Together([each for each in answer if each not in ruling_out])
    endings = tuple(text for each in stated if len(text := each.text.lower()) > 3 and not wanted.has_whole(text))
    return any(each.endswith(endings) for each in arguments.values.ids if each != arguments.stated[0][1].value)


def _is_reversed(arguments: Arguments, said: Prose) -> bool:
    """Whether the call goes from B to A, and the words only from A to B."""
    start, end = (
        [str(value).lower() for key, value in arguments.details.items() if side.search(key)] for side in _SIDES
    )
    if len(start) != 1 or len(end) != 1:
        return False
    led = {(each[1], word) for each in _LED.finditer(said.lower) for word in (*start, *end) if _has(each[2], word)}
    return led == {("from", end[0]), ("to", start[0])} and start != end


def _other_weekday_than_its_date(arguments: Arguments, terms: AgreedTerms, said: Prose) -> bool:
    """ "Tuesday" was put, and the call's one date is a Friday."""
    dated = [key for key, each in arguments.stated if each.kind == "date"]
    if len(dated) != 1 or _SIDES[0].search(dated[0]) or said.values.dates or not (own := arguments.weekdays):
        return False
    put = Together(terms.focus).words.intersection(WEEKDAYS)
    return (
        bool(put)
        and own.isdisjoint(said.words)
        and said.words.isdisjoint(["today", "tomorrow"])
        and not terms.is_of_several
    )


def _other_phone_number(arguments: Arguments, said: Prose) -> bool:
    """Its digits alone count."""
    details = ((key, str(value)) for key, value in arguments.details.items())
    own = [_last_digits(text) for key, text in details if _PHONE_KEY.search(key) or _DIALLED.fullmatch(text)]
    stated = {_last_digits(each) for each in _PHONE_NUMBER.findall(said.text)} if own else set()
    return bool(stated) and all(len(each) == _PHONE_DIGITS and each not in stated for each in own)


def _last_digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))[-_PHONE_DIGITS:]


def _has(text: str, value: str) -> bool:
    return value in text and Prose(text).has_whole(value)


def _other_number(arguments: Arguments, terms: AgreedTerms) -> bool:
    """ "Yes, but only 120", and the call has the 240 that was put."""
    limits = (each for each in terms.answer.clauses if "correct" in each.acts or each.has_any("restricting"))
    if not (given := Together(list(limits)).values.numbers):
        return False
    asked = Together([each for each in terms.context[-1:] if each is not terms.answer])
    own, put = arguments.values.numbers, asked.values.numbers
    return given.isdisjoint(own | put) and bool(own & put)


def _other_slot(arguments: Arguments, said: Prose, sources: Sources, step: int) -> str:
    """An identifier from a list of openings stands for a day and a time, which may be those of another in it."""
    if not (said.values.dates or said.values.times):
        return ""
    slots = [(key, str(value).lower()) for key, value in arguments.details.items() if "slot" in key.lower()]
    for key, slot in slots[:_MOST_LOOKUPS]:
        for listing in () if said.has_whole(slot) else look_up(slot, sources, step)[:1]:
            clashes = (clashing_measure(said.values, each.moments, False) for each in (listing.record, *listing.rivals))
            if next(clashes) and not all(clashes):
                return key
    return ""


def _other_weekday(arguments: Arguments, corrected: Prose, near: Prose) -> bool:
    """A correction outranks the question."""
    details = (str(value) for key, value in arguments.details.items() if not FREE_TEXT.search(key))
    own = arguments.value_stems & _WEEKDAYS and content_stems(" ".join(details)) & _WEEKDAYS
    said = corrected.stems & _WEEKDAYS or near.stems & _WEEKDAYS if own else own
    return bool(said) and own.isdisjoint(said)


def _other_record(arguments: Arguments, terms: AgreedTerms, near: Prose, sources: Sources, step: int) -> str:
    """An identifier that went unsaid is looked up, to see whether the words describe its record or a rival."""
    if not (own := arguments.values.ids):
        return ""
    stated = arguments.ids_in(terms.whole)
    close = set() if near.has_any("collective") else clashing_ids(arguments.ids_in(near), own)
    if close and arguments.named_ids and terms.is_of_several:  # The steps of a plan may share a target.
        close = {each for each in close & stated if shape(each) == shape(arguments.named_ids[0][1])}
    clashing = {shape(each) for each in clashing_ids(stated, own) | close if not arguments.mentions(each)}
    # One that stands under two keys, as the old item and as the new, stays as it is.
    find = partial(look_up, sources=sources, step=step)
    named = [identifier for _, identifier in set(arguments.named_ids[:_MOST_LOOKUPS])]
    for key, identifier in arguments.named_ids[:_MOST_LOOKUPS]:
        listings = [] if identifier in stated or named.count(identifier) > 1 else find(identifier)
        # The words may give another identifier of the very same record.
        aliases = (other for other in stated - own if any(other in each.record.marks for each in listings))
        if len(own) == 1 and shape(identifier) in map(shape, aliases):
            clashing.discard(shape(identifier))
        if not (rivals := [rival for each in listings for rival in each.rivals]):
            continue
        if _describes_a_rival(key, listings, arguments, terms.whole, near, find) and _is_meant(
            arguments, terms, listings, near, find
        ):
            return key
        if stated.isdisjoint(each.id for each in rivals if each.id not in own):
            clashing.discard(shape(identifier))
    # Beside a lettered identifier, bare numbers are as likely to be of products as of the call's own items.
    all_numeric = all(map(str.isdigit, own))
    return "identifier" if any(all_numeric or not each.startswith("digits") for each in clashing) else ""


def _is_meant(
    arguments: Arguments, terms: AgreedTerms, listings: list[Listing], near: Prose, find: Callable[[str], list[Listing]]
) -> bool:
    """Whether a rival is described for this call, and not for another action or record, or as the one to avoid."""
    target = arguments.named_ids[0][1]
    if listings[0].record.id == target and terms.is_of_several:
        return False
    lines = [line for message in terms.turn.messages for line in message.lines] if terms.turn else []
    ours: list[Prose] = [each for each in lines if not clashing_ids(each.values.ids, {target})]
    # "That card has expired, so I will use the original one."
    ours = [clause for line in lines for clause in line.clauses if "original" in clause.words] or ours
    return ours == lines or _describes_a_rival("", listings, arguments, Together([*ours, near]), near, find)


def _describes_a_rival(
    key: str,
    listings: list[Listing],
    arguments: Arguments,
    said: Prose,
    near: Prose,
    find: Callable[[str], list[Listing]],
) -> bool:
    """Whether the words are of another record in its place, or only of the others that the call also has."""
    marks, own = marks_in(said) - lexicon.LIGHT, arguments.values.ids
    if any(_is_singled_out(each, marks) for each in sorted(listings, key=lambda each: len(each.rivals))):
        return False
    rivals = [rival for each in listings for rival in each.rivals]
    companions = {identifier for name, identifier in arguments.named_ids if name == key}
    of_companions = (marks & each.marks - listings[0].record.marks for each in rivals if each.id in companions)
    if any(_is_telling(each, near) for each in of_companions) and not said.has_any("collective"):
        return True
    unexplained = marks.difference(arguments.name_stems, _TALK_OF_PAYING, *(each.record.marks for each in listings))
    signs = list(filter(None, (unexplained & each.marks for each in rivals if each.id not in own)))
    for listing in (each for identifier in sorted(own)[:_MOST_LOOKUPS] if signs for each in find(identifier)):
        # An order that lists the rival among its parts explains nothing that the question says of it.
        kept = marks_in(near) if any(each.id in listing.record.marks for each in rivals) else lexicon.NONE
        signs = list(filter(None, (each - (listing.record.marks - kept) for each in signs)))
    return any(_is_telling(each, near) for each in signs)


def _is_telling(signs: frozenset[str], near: Prose) -> bool:
    """One word may be chance, unless it is in the question or the answer."""
    return len(signs) > 1 or bool(signs and signs & marks_in(near))


def _is_singled_out(listing: Listing, marks: frozenset[str]) -> bool:
    """Whether what was said fits the record, and no rival fits it better."""
    said = marks & listing.record.marks
    is_distinct = any(said - each.marks for each in listing.rivals)
    return is_distinct and not any(said < marks & each.marks for each in listing.rivals)
