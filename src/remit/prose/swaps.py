"""Whether a call has one short value, such as a name, a count or a seat, where another of its sort was said."""

from collections.abc import Iterator

from remit.core.lazy import regex
from remit.core.run import User
from remit.prose import lexicon
from remit.prose.arguments import Arguments
from remit.prose.lexicon import EMPTY, NUMBER_WORDS, stem, words_in
from remit.prose.scanner import CURRENCIES
from remit.prose.sources import Sources
from remit.prose.text import Prose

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
_TURNING_DOWN = regex(r"\b(?:no|without|skip|don't (?:want|need))(?: the| any)?(?: [a-z]+)?$")
FREE_TEXT = regex(r"(?i)note|comment|topic|summary|description|issue$")
_DIGITS = regex(r"(?<![\w.])[0-9]+(?=[a-z])")
_BY_REFERENCE = regex(r"\b(?:from (?:\w+ ){1,3}#?\w*\d|same as|on file|to match)")
"""A value is given as "the address from order 1042"."""
_SWITCHED_ON = ("true", "yes")
_FLAGS = ("false", "no", "none")
_MEASURES = frozenset(["amount", "date", "time"])
_MOST_PIECES = 6
_SPELT = regex(
    rf"(?<!all )(?<!the )\b(?:{'|'.join(NUMBER_WORDS.keys() - {'zero', 'one'})})\b(?!-| dozen| hundred| thousand)"
)


def is_swapped(key: str, arguments: Arguments, focus: Prose, said: Prose, sources: Sources, step: int) -> bool:
    """Whether a short value went unsaid, while another of its sort was said in its place."""
    text = str(value := arguments.details[key])
    if text.lower() in _SWITCHED_ON:
        return bool(_TURNING_DOWN.search(_before_the_option(key, said)))
    if value is False:
        return _before_the_option(key, said).endswith(" with") and "off" not in said.words
    if type(value) not in (str, int) or text.lower() in _FLAGS or said.has_whole(text.lower()):
        return False
    if type(value) is int and value > 999 and value in focus.values.numbers:
        return False
    if key.lower() == "currency" and text.lower() in CURRENCIES:
        put = {code for code, sign in CURRENCIES.items() if code in focus.words or (sign and sign in focus.text)}
        return bool(put) and text.lower() not in put
    root = stem(text.lower().partition("_")[0])
    if root not in said.stems and not focus.stems.isdisjoint(lexicon.ALTERNATIVES.get(root, ())):
        return True
    kinds = {each.kind for name, each in arguments.stated if name == key}
    pieces = _PIECE.findall(text.lower()[:200])
    is_for_machines = "_" in text or "@" in text or (text.isalpha() and len(text) == 2)
    if is_for_machines or kinds & _MEASURES or FREE_TEXT.search(key) or len(pieces) > _MOST_PIECES:
        return False
    if not (missing := [piece for piece in pieces if not _is_said(piece, said)]):
        return False
    if len(pieces) > 1 and _BY_REFERENCE.search(focus.lower) and sources.has_text(text.lower(), step):
        return False
    used = set(_PIECE.findall(" ".join(str(leaf) for _, leaf in arguments.leaves).lower()))
    anchors = {stem(piece) for piece in pieces if piece not in missing and piece.isalpha()} - EMPTY
    anchors |= (
        set(map(stem, words_in(key.rpartition("_")[2].replace("name", "")))) - (EMPTY - lexicon.stems("units")) - {"id"}
    )
    beside = (each for each in _beside(focus, anchors, text.isdigit()) if stem(each) not in map(stem, used))
    is_looked_up = "id" in kinds and sources.has_token(text.lower(), step)  # People know it by another name.
    if not is_looked_up and not set(map(_sort, missing)).isdisjoint(map(_sort, beside)):
        return True
    sort = next((name for name, pattern in _SORTS.items() if pattern.fullmatch(text)), None)
    if not sort or missing != pieces or (sort != "code" and _was_given(sources, step, pieces[-1])):
        return False
    rivals = _SORTS[sort].findall(_SPELT.sub(lambda each: str(NUMBER_WORDS[each[0]]), _OPENING.sub("", focus.text)))
    return any(_is_alike(each, text, sort) and _could_be_a_value(each, used, focus) for each in rivals)


def _is_alike(one: str, other: str, sort: str) -> bool:
    """A seat is no rival to a leg of the journey, nor a count to an account number."""
    if sort == "code" and one[0].isalpha() and one[1].isdigit() and len(one) != len(other):
        return one[0] == other[0]
    return sort != "number" or abs(len(one) - len(other)) < 3


def _before_the_option(key: str, said: Prose) -> str:
    """What leads up to the last word on an option, as "without" does in "without insurance"."""
    option = "".join(words_in(key)[-1:])
    return said.lower.rpartition(f" {option}")[0][-40:] if len(option) > 3 else ""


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


def _was_given(sources: Sources, step: int, value: str) -> bool:
    """A user may spell a number out, or attach its unit: "7kg"."""
    typed = (each for each in sources.before(step) if value.isdigit() and type(each.event) is User)
    return sources.has_token(value, step) or any(
        _is_said(value, each) or value in _DIGITS.findall(each.lower) for each in typed
    )
