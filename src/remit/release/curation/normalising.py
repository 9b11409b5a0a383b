"""Normalises what a case's user says for comparison, and extracts its template and identifiers."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from remit.rules.cases.case import Case

_WORD = re.compile(r"[^\W_]+")
_EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
_VARIABLE_PART = re.compile(rf'{_EMAIL}|https?://\S+|(?<![\w-])[\w-]*?\d[\w-]*(?:[.,:/]\d+)*|["“][^"“”\n]{{1,40}}["”]')
_MIN_WORDS_OF_TEMPLATE = 4
_BLANK = "0"

_RECORDS = "order|ticket|booking|reservation|invoice|account|customer|user|claim|incident|tracking|transaction|shipment"
_IDENTIFIER = re.compile(
    rf"""
    \b(?:{_RECORDS})\s(?:(?:id|number|no\.?|ref\.?|reference):?\s)?(?:is\s)?\#?
        (?P<named>[a-z]{{1,6}}[-_]?\d[\w-]*|\d{{3,}}(?:-\d+)*\b)
    | (?<![\w-])(?P<bare>[a-z]{{1,6}}-\d{{3,}}[\w-]*|[a-z]{{1,3}}\d{{5,}}\w*|\d{{7,}}\b|(?<=\#)\d{{4,}}\b)
    | (?P<email>{_EMAIL})
    """,
    re.VERBOSE,
)
# Many incidents may concern one product or one standard.
_CATALOGUE = re.compile(r"(?:sku|iso|rfc|cve|ieee|sha|aes|rsa|rtx|err|http)[-_]?\d")
_IDENTIFYING_FIELD = re.compile(rf"(?:{_RECORDS})s?(?:id|ids|number|no|ref|reference|email)?$|email$")


def words_of(text: str) -> list[str]:
    return _WORD.findall(_folded(text))


def normalised_request(case: Case) -> str:
    """The request without letter case, punctuation or spacing."""
    return " ".join(words_of(case.user_text)) or case.user_text


def request_template(case: Case) -> str:
    """The request with a blank for each number, address, quoted name and value of the fixture."""
    text = f" {' '.join(_WORD.findall(_VARIABLE_PART.sub(f' {_BLANK} ', _folded(case.user_text))))} "
    values = {" ".join(words_of(value)) for _, value in leaves(case.fixture) if 2 < len(value) <= 40}
    for value in sorted(filter(None, values), key=lambda value: (-len(value), value)):
        text = text.replace(f" {value} ", f" {_BLANK} ")
    words = text.split()
    return " ".join(words) if len(words) - words.count(_BLANK) >= _MIN_WORDS_OF_TEMPLATE else normalised_request(case)


def identifiers(case: Case) -> set[str]:
    """The orders, tickets, accounts and the like that a case is about, from its request and its fixture."""
    found = {match[match.lastgroup or 0] for match in _IDENTIFIER.finditer(_folded(case.user_text))}
    for field, value in leaves(case.fixture):
        if _IDENTIFYING_FIELD.search(field) and re.fullmatch(r"(?=.*[\d@])\S{3,}", value):
            found.add(_folded(value).removeprefix("#"))
    passages = {_folded(passage) for passage in case.controlling}
    return {each.upper() for each in found - passages if not _CATALOGUE.match(each)}


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def leaves(value: Any, field: str = "") -> Iterator[tuple[str, str]]:
    """Yields each string and integer with its flattened path: `order: {id: 7}` gives `orderid`."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, field + "".join(words_of(key)))
    elif isinstance(value, list):
        for inner in value:
            yield from leaves(inner, field)
    elif isinstance(value, str | int) and not isinstance(value, bool):
        yield field, str(value)
