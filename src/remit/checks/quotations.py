"""Finds the words that a reply presents as a source's own, and tells whether they are."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from remit.checks.replies import parsed
from remit.core.word_search import has_id, plain

_QUOTED = re.compile(
    r"""(?<![0-9])"(?P<straight>[^"\n]{1,2000})"
    | [\u201c\u201e\u00ab\u300c] (?P<curly>[^\u201c\u201d\u00ab\u00bb\u300c\u300d\n]{1,2000}) [\u201c\u201d\u00bb\u300d]
    | (?<![^\s(:]) ['\u2018] (?P<single>(?:[^'\u2018\u2019\n]|\b['\u2019]\b){1,500}) ['\u2019] (?!\w)
    | (?P<block>(?:^[ ]{0,3}>.*\n?)+)""",
    re.VERBOSE | re.MULTILINE,
)
_SENTENCE_END = re.compile(r"[.!?](?=\s)|\n\s*\n")
_INTRODUCES = re.compile(
    r"(?:\b(?:says?|said|states?|reads?|notes?|provides?|specifies|quote|puts it)(?: that)?,?|\baccording to [^,]+,"
    r"|\bper [^,]+,|:)\s*$",
    re.IGNORECASE,
)
_SPEAKS_OF_A_SOURCE = re.compile(r"\b(?:it|policy|section|passage|clause|terms|rule|document|source)\b", re.IGNORECASE)
_NAMES_A_THING = re.compile(
    r"\b(?:click|tap|press|select|choose|open|go to|reply|type|write|text|called|named|titled|labell?ed|marked|subject)"
    r"\b[^.!?\"]{0,20}$",
    re.IGNORECASE,
)
_HOLDS_A_QUOTATION = re.compile(r"\w*(?:quot(?:e|ation)s?|excerpts?|(?:quoted|cited)_?(?:text|span))", re.IGNORECASE)
_GAP = re.compile(r"\.\.\.|\[[^\]]*\]")
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|[0-9]+(?:[.,][0-9]+)*|[^\W\d_\u0e00-\u0eff\u3040-\u9fff]+")
_CONTEXT = 200
_WORDS_OF_A_CLAUSE = 5


class Quotation(Struct, frozen=True):
    text: str
    sources: list[str]
    """The passages to which the reply may be attributing it."""


def quotations_in(text: str, cited: list[str]) -> Iterator[Quotation]:
    """A short span counts when it is introduced as speech or followed by a marker. Otherwise it may be just a name."""
    for match in _QUOTED.finditer(text):
        span = match[match.lastgroup or 0]
        before = _SENTENCE_END.split(text[max(0, match.start() - _CONTEXT) : match.start()].rstrip())[-1]
        after = _SENTENCE_END.split(text[match.end() : match.end() + _CONTEXT], maxsplit=1)[0]
        length = len(_words(span).split())
        if length < 2 or _NAMES_A_THING.search(before):
            continue
        if match["block"]:
            lines = [line.lstrip(" >") for line in span.splitlines()]
            # A last line such as `-- P-7` is the attribution.
            span = " ".join(line for line in lines if not any(has_id(line, id) for id in cited) or len(lines) == 1)
        is_speech = bool(_INTRODUCES.search(before))
        leading = [id for id in cited if has_id(before, id)]
        trailing = [id for id in cited if has_id(after, id)]
        is_marked = any(has_id(after[: len(id) + 4], id) for id in trailing)
        if (leading or trailing) and (is_speech or is_marked or length >= _WORDS_OF_A_CLAUSE):
            yield Quotation(span, leading + trailing)
        elif match["block"] or (is_speech and _SPEAKS_OF_A_SOURCE.search(before)):
            yield Quotation(span, cited)


def quotations_in_fields(written: str, cited: list[str]) -> Iterator[Quotation]:
    """Those of a reply in JSON. At its top level a short `quote` may be a price, so it takes a clause to count."""
    try:
        reply = parsed(written)
    except ValueError:
        return
    waiting = [reply]
    for value in waiting:
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            waiting += value.values()
            texts = {key: _texts_in(item) for key, item in value.items()}
            named = [id for id in cited if any(has_id(text, id) for each in texts.values() for text in each)]
            least = 2 if named and value is not reply else _WORDS_OF_A_CLAUSE
            for text in (text for key, each in texts.items() if _HOLDS_A_QUOTATION.fullmatch(key) for text in each):
                if len(_words(text).split()) >= least and not any(has_id(text, id) for id in cited):
                    yield Quotation(text, named or cited)


def _texts_in(field: object) -> list[str]:
    return [item for item in (field if isinstance(field, list) else [field]) if isinstance(item, str)]


def is_in(quotation: str, source: str) -> bool:
    """Word for word, whatever the case and punctuation. An ellipsis or a [bracket] may stand for any words."""
    words, position = _words(source), 0
    for piece in map(_words, _GAP.split(plain(quotation))):
        if piece.strip():
            position = words.find(piece, position)
            if position < 0:
                return False
            position += len(piece) - 1
    return True


@lru_cache(maxsize=64)
def _words(text: str) -> str:
    return f" {' '.join(_WORD.findall(plain(text)))} "
