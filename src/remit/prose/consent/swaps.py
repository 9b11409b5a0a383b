"""Finds a call that has one name, code or quantity where another of its kind was stated.

Such details have no fixed form, so it takes two signs: a stated one that the call lacks, and one in the call that
nobody stated.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from remit.core.lazy import regex
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.prose import Passage, Sentence
from remit.prose.english.scanner import NUMBER_WORDS
from remit.prose.sources import Sources

_NAME = regex(r"(?<=[a-z0-9] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_OF_THE_CALENDAR = regex(
    r"\w+day\b|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:r?uary|ch|il|e|y|ust|\w*ber)?\b"
)
# Seats, tickers, plates, hosts and the last digits of an account: D4, MSFT, KX19, stg-02, 4471.
_CODE = regex(r"(?<![\w$€£.,:/-])(?:[A-Z]{3,5}|[A-Za-z]+-?[0-9]+|[0-9]{1,2}[A-Z]|[0-9]{4})(?![\w/-]|[.,:][0-9])")
_GRADED = regex(r"([a-z]{3,}) ([0-9]{1,4})")
_RUNS = regex(r"([A-Z]+)|([a-z]+)|[0-9]+")
_QUANTITY_KEYS = frozenset("quantity qty count units shares".split())
_SETTINGS = ("type", "class", "status", "mode", "kind", "category", "priority", "format", "language", "country")
_LONGEST_DETAIL = 60


def swapped_detail(stated: Sequence[Sentence], said: Sequence[Passage], deed: Deed, sources: Sources) -> str | None:
    """`stated` holds the sentences that put the action, and `said` all that was said around them."""
    if _has_other_quantity(stated, said, deed):
        return "quantity"
    texts = [value for key, value in deed.details.items() if _could_be_a_name(key, value)]
    if any(_has_other_grade(text, stated) for text in texts):
        return "name"
    for text in (text for text in texts if not any(text.lower() in each.lower for each in said)):
        for put, own in _rivals(text, stated):
            is_stated = any(each.has_whole(word) for word in own.split() for each in said)
            if is_stated or not deed.value_stems.isdisjoint(map(lexicon.stem, put.split())) or put in deed.values.ids:
                continue
            is_unheard_of = not any(sources.has_recently(word, deed.step) for word in own.split())
            if put not in str(texts).lower() and (is_unheard_of or sources.lists_alike(put, own, deed.step)):
                return "name" if own.replace(" ", "").isalpha() else "identifier"
    return None


def _could_be_a_name(key: str, value: object) -> bool:
    """A setting often has a default that nobody speaks of."""
    is_short_text = isinstance(value, str) and len(value) <= _LONGEST_DETAIL
    return is_short_text and value not in ("True", "False", "None") and not key.lower().endswith(_SETTINGS)


def _has_other_grade(text: str, stated: Sequence[Sentence]) -> bool:
    """Whether the last to be spoken of was "Fibre 500", and the call has "Fibre 900"."""
    if not (own := _GRADED.fullmatch(text.lower())):
        return False
    for sentence in reversed(stated):
        if own[2] in sentence.tokens:
            break
        if any(name == own[1] and grade.isdecimal() for name, grade in pairwise(sentence.tokens)):
            return True
    return False


def _rivals(text: str, stated: Sequence[Sentence]) -> Iterator[tuple[str, str]]:
    """Each stated detail that has the form of one in this argument, with that one, in lower case."""
    words = text.lower().split()
    codes, names = _CODE.findall(text), _NAME.findall(f"a {text}")
    for sentence in stated if codes or names or len(words) == 2 else ():
        put = _CODE.findall(sentence.text) if codes and not sentence.text.isupper() else []
        yield from ((one.lower(), own.lower()) for one in put for own in codes if _form(one) == _form(own))
        put = [name for name in _NAME.findall(sentence.text) if not _OF_THE_CALENDAR.match(name)] if names else []
        yield from ((one.lower(), own.lower()) for one in put for own in names if (" " in one) == (" " in own))
        if len(words) == 2 and text.islower():  # "soya milk" and "almond milk"
            kinds = (word for word, noun in pairwise(sentence.tokens) if noun == words[1] and word.isalpha())
            yield from ((word, words[0]) for word in kinds if word not in lexicon.FUNCTION_WORDS)


def _form(code: str) -> str:
    return _RUNS.sub(lambda run: "A" if run[1] else "a" if run[2] else "9", code)


def _has_other_quantity(stated: Sequence[Sentence], said: Sequence[Passage], deed: Deed) -> bool:
    own = [value for key, value in deed.details.items() if key.lower() in _QUANTITY_KEYS and type(value) is int]
    if not own:
        return False
    put = [int(word) for each in stated for word, noun in pairwise(each.tokens) if _is_a_count(word, noun)]
    spoken = {NUMBER_WORDS[word] for each in said for word in NUMBER_WORDS.keys() & each.words}
    return bool(put) and not {*spoken, sum(put)}.union(*(each.values.numbers for each in said)).intersection(own)


def _is_a_count(word: str, noun: str) -> bool:
    is_small_number = word.isascii() and word.isdigit() and len(word) < 4
    return is_small_number and noun.isalpha() and noun.endswith("s") and noun not in lexicon.words("means")
