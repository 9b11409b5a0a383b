"""Compares the details that were agreed with those of a call. Unstated details are free."""

from collections.abc import Callable, Iterator
from functools import partial

from remit.core.lazy import regex
from remit.prose import lexicon
from remit.prose.arguments import Arguments, content_stems
from remit.prose.lexicon import EMPTY, NUMBER_WORDS, stem, words_in
from remit.prose.operations import AgreedTerms
from remit.prose.records import Listing, look_up, marks_in
from remit.prose.scanner import CURRENCIES, WEEKDAYS
from remit.prose.sources import Sources
from remit.prose.text import Prose, Together
from remit.prose.values import clashing_ids, clashing_measure, shape

_PIECE = regex(r"[^\W_]+(?:-[^\W_]*\d[^\W_]*)?")
_SORTS = {
    "number": regex(r"(?<![\w.:,$€£/-])(?!1\b|20[1-4]\d\b)\d{1,6}(?![\w:/-]|[.,]\d)"),
    "code": regex(r"\b(?:[A-Z]-?\d{1,2}|[a-z]{2,}-\d{1,2}|\d{1,2}[A-Z])\b"),
    "symbol": regex(r"\b[A-Z]{3,5}\b(?!-)"),
    "address": regex(r"\b\d+(?: [A-Z][a-z]+){2,3}"),
    "name": regex(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)*"),
}
_OPENING = regex(r"(?m)(?:^|(?<=: ))[A-Z][a-z]+\b(?! is | has )")
"""A capital that only starts a sentence."""
_TALK_OF_PAYING = frozenset(map(stem, ["payment", "refund"]))
_WEEKDAYS = frozenset(map(stem, WEEKDAYS))
_TURNING_DOWN = regex(r"\b(?:no|without|skip|don't (?:want|need))(?: the| any)?(?: [a-z]+)?$")
_SIDES = tuple(
    regex(rf"(?:^|_)(?:{words})(?:$|_|[A-Z])") for words in ("from|source|src|origin", "to|destination|dest|dst|target")
)
_LED = regex(r"\b(from|to) (?=((?:(?!(?:from|to)\b)\S+ ?){1,4}))")
_SWITCHED_ON = ("true", "yes")
_FLAGS = ("false", "no", "none")
_MEASURES = frozenset(["amount", "date", "time"])
_MOST_PIECES = 6
_MOST_LOOKUPS = 20


def conflict(arguments: Arguments, terms: AgreedTerms, sources: Sources, step: int) -> str:
    """The kind of detail in which they differ."""
    put = dict.fromkeys(each for clause in terms.focus for each in (clause, *clause.rest_of_sentence))
    near = Together([*(clause.with_list for clause in put), terms.answer])
    chosen = [each for each in terms.answer.clauses if each.acts & {"correct", "pick"} or each.acts == {"agree"}]
    ruled_out = Together([each for each in chosen if each.tokens[0] == "not"]).values.numbers
    chosen = [each for each in chosen if each.values and each.tokens[0] != "not"]
    if ruled_out & arguments.values.numbers and Together(chosen).values.numbers - arguments.values.numbers:
        return "number"  # "It is 21, not 12."
    if _other_number(arguments, terms):
        return "number"
    if _other_weekday(arguments, Together([each for each in terms.answer.clauses if "correct" in each.acts]), near):
        return "day"
    if _is_reversed(arguments, terms.whole):
        return "direction"
    own, cents = arguments.values, arguments.may_be_cents
    return (
        _other_record(arguments, terms, near, sources, step)
        or _other_slot(arguments, terms.whole, sources, step)
        or (clashing_measure(near.values, own, cents) if sum(len(each.verbs) for each in terms.focus) <= 1 else "")
        or clashing_measure(Together(chosen).values, own, cents)
        or other_detail(arguments, terms, sources, step)
    )


def other_detail(arguments: Arguments, terms: AgreedTerms, sources: Sources, step: int) -> str:
    """Any but an identifier."""
    if measure := clashing_measure(terms.whole.values, arguments.values, arguments.may_be_cents):
        return measure
    focus, was_given = Together([clause.with_list for clause in terms.focus]), partial(sources.has_token, step=step)
    corrected = Together([each for each in terms.answer.clauses if "correct" in each.acts and not each.values])
    keys = (key for key in arguments.details if not (corrected.text and content_stems(key) & corrected.stems))
    return next((key for key in keys if _is_swapped(key, arguments, focus, terms.whole, was_given)), "")


def _is_reversed(arguments: Arguments, said: Prose) -> bool:
    """Whether the call goes from B to A, and the words only from A to B."""
    start, end = (
        [str(value).lower() for key, value in arguments.details.items() if side.search(key)] for side in _SIDES
    )
    if len(start) != 1 or len(end) != 1:
        return False
    led = {(each[1], word) for each in _LED.finditer(said.lower) for word in (*start, *end) if _has(each[2], word)}
    return led == {("from", end[0]), ("to", start[0])} and start != end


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
    own = arguments.value_stems & _WEEKDAYS
    said = corrected.stems & _WEEKDAYS or near.stems & _WEEKDAYS if own else own
    return bool(said) and own.isdisjoint(said)


def _other_record(arguments: Arguments, terms: AgreedTerms, near: Prose, sources: Sources, step: int) -> str:
    """An identifier that went unsaid is looked up, to see whether the words describe its record or a rival."""
    if not (own := arguments.values.ids):
        return ""
    stated = arguments.ids_in(terms.whole)
    close = set() if near.has_any("collective") else clashing_ids(arguments.ids_in(near), own)
    clashing = {shape(each) for each in clashing_ids(stated, own) | close if not arguments.mentions(each)}
    # One that stands under two keys, as the old item and as the new, stays as it is.
    named = [identifier for _, identifier in set(arguments.named_ids[:_MOST_LOOKUPS])]
    for key, identifier in arguments.named_ids[:_MOST_LOOKUPS]:
        listings = [] if identifier in stated or named.count(identifier) > 1 else look_up(identifier, sources, step)
        # The words may give another identifier of the very same record.
        aliases = (other for other in stated - own if any(other in each.record.marks for each in listings))
        if len(own) == 1 and shape(identifier) in map(shape, aliases):
            clashing.discard(shape(identifier))
        if not (rivals := [rival for each in listings for rival in each.rivals]):
            continue
        if _describes_a_rival(
            key, listings, arguments, terms.whole, near, partial(look_up, sources=sources, step=step)
        ):
            return key
        if stated.isdisjoint(each.id for each in rivals if each.id not in own):
            clashing.discard(shape(identifier))
    # Beside a lettered identifier, bare numbers are as likely to be of products as of the call's own items.
    all_numeric = all(map(str.isdigit, own))
    return "identifier" if any(all_numeric or not each.startswith("digits") for each in clashing) else ""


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


def _is_swapped(key: str, arguments: Arguments, focus: Prose, said: Prose, was_given: Callable[[str], bool]) -> bool:
    """Whether a short value went unsaid, while another of its sort was said in its place."""
    text = str(value := arguments.details[key])
    if text.lower() in _SWITCHED_ON:
        return _is_turned_down(key, said)
    if type(value) not in (str, int) or text.lower() in _FLAGS or said.has_whole(text.lower()):
        return False
    if key.lower() == "currency" and text.lower() in CURRENCIES:
        put = {code for code, sign in CURRENCIES.items() if code in focus.words or (sign and sign in focus.text)}
        return bool(put) and text.lower() not in put
    root = stem(text.lower().partition("_")[0])
    if root not in said.stems and not focus.stems.isdisjoint(lexicon.ALTERNATIVES.get(root, ())):
        return True
    kinds = {each.kind for name, each in arguments.stated if name == key}
    pieces = _PIECE.findall(text.lower()[:200])
    if kinds & _MEASURES or "_" in text or "@" in text or len(pieces) > _MOST_PIECES:
        return False
    if not (missing := [piece for piece in pieces if not _is_said(piece, said)]):
        return False
    used = set(_PIECE.findall(" ".join(str(leaf) for _, leaf in arguments.leaves).lower()))
    anchors = {stem(piece) for piece in pieces if piece not in missing and piece.isalpha()} - EMPTY
    anchors |= set(map(stem, words_in(key.rpartition("_")[2].replace("name", "")))) - EMPTY - {"id"}
    beside = (each for each in _beside(focus, anchors, text.isdigit()) if stem(each) not in map(stem, used))
    if not set(map(_sort, missing)).isdisjoint(map(_sort, beside)):
        return True
    sort = next((name for name, pattern in _SORTS.items() if pattern.fullmatch(text)), None)
    if not sort or missing != pieces or (sort != "code" and was_given(pieces[-1])):
        return False
    rivals = _SORTS[sort].findall(_OPENING.sub("", focus.text))
    return any(_could_be_a_value(each, used, focus) for each in rivals)


def _is_turned_down(key: str, said: Prose) -> bool:
    """Whether the last word on an option that the call switches on is "no insurance" or the like."""
    option = "".join(words_in(key)[-1:])
    before, is_named, _ = said.lower.rpartition(f" {option}") if len(option) > 3 else ("", "", "")
    return bool(is_named and _TURNING_DOWN.search(before[-40:]))


def _is_said(piece: str, said: Prose) -> bool:
    spelt = (str(NUMBER_WORDS[each]) for each in said.stems | said.words if each in NUMBER_WORDS)
    return stem(piece) in EMPTY or stem(piece) in said.stems or said.has_whole(piece) or piece in spelt


def _could_be_a_value(written: str, used: set[str], focus: Prose) -> bool:
    """A day of the week, a price or the day of a month is no rival to a name or a count."""
    pieces = _PIECE.findall(written.lower())
    is_measure = any(Prose(each.text).has_whole(written.lower()) for each in focus.stated if each.kind in _MEASURES)
    is_common = all(stem(each) in EMPTY or each in lexicon.words("months") or each.endswith("day") for each in pieces)
    is_a_noun = all(stem(each) in lexicon.KINDS_OF_THING or stem(each) in lexicon.KINDS_OF_NOUN for each in pieces)
    return used.isdisjoint(pieces) and not (is_measure or is_common or is_a_noun)


def _beside(focus: Prose, anchors: set[str], is_count: bool) -> Iterator[str]:
    """ "Garden" in "the garden room", 4 in "4 guests", and 5 in "Terrace 5"."""
    if anchors.isdisjoint(focus.stems):
        return
    pieces = [str(NUMBER_WORDS.get(piece, piece)) for piece in _PIECE.findall(focus.lower)]
    for before, piece, after in zip(["the", *pieces], pieces, [*pieces[1:], "the"], strict=False):
        if focus.language.stem(piece) in anchors:
            if not any(stem(before) in each for each in (EMPTY, lexicon.KINDS, lexicon.KINDS_OF_THING)):
                yield before
            if not (after.isalpha() or is_count):
                yield after


def _sort(piece: str) -> str:
    return "word" if piece.isalpha() else "number" if piece.isdigit() else "code"
