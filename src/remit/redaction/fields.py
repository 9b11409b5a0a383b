"""Finds details by the name of the field that holds them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any

import msgspec

from remit.core.lazy import memoised
from remit.redaction.details import Kind
from remit.redaction.extents import Span
from remit.redaction.labelled import in_field, is_secret_member
from remit.redaction.labels import label_of
from remit.redaction.tables import rows_in
from remit.redaction.values import is_placeholder

_PEOPLE = (
    "customer|client|user|passenger|travell?er|guest|patient|recipient|receiver|sender|contact|holder|cardholder|owner"
    "|author|member|employee|person|people|buyer|payee|payer|beneficiary|attendee|applicant|candidate|student|tenant"
    "|driver|doctor|dentist|therapist|spouse|manager|assignee|committer|billing|shipping|profile"
    "|guardian|next_of_kin|resident|landlord|visitor|caller|requester|subscriber|claimant|borrower"
    "|policyholder|signer|signatory|nurse|physician"
)
_OF_MACHINES = "ip|ipv4|ipv6|mac|web|server|host|remote|local|bind|listen|memory|base|contract|wallet|email|mail"
# Each is tried on the end of a field's name, in snake case.
_FIELDS: dict[Kind, str] = {
    "name": (
        r"(?:first|last|middle|given|family|sur|maiden|legal|nick|fore|preferred)_?names?|name_on_(?:card|account)"
        rf"|(?:{_PEOPLE})_(?:full_)?names?"
    ),
    "phone": r"(?:(?:tele)?phone|mobile|cell_?phone|fax|tel|msisdn)(?:_?(?:number|no)s?)?",
    "card": r"(?:card|cc)_?(?:number|num|no)|last_?(?:four|4)(?:_digits)?",
    "account": r"iban|ssn|(?:tax|national)_id|(?:passport|routing|social_security|bank_account|licen[cs]e)_number",
    "address": (
        r"addr(?:ess(?:es)?)?(?:_?line)?_?[123]?|street(?:_?(?:name|[12]))?|zip(?:_?code)?|post(?:al)?_?code"
        r"|house_number"
    ),
    "birth date": r"dob|date_of_birth|birth_?(?:date|day)",
}
_FIELD = {kind: re.compile(rf"(?:^|_)(?:{names})$") for kind, names in _FIELDS.items()}
_NOT_PERSONAL = re.compile(rf"(?:^|_)(?:{_OF_MACHINES})_addr|^(?:is|has|use|show|same|include|require|needs?)_")
_NAME_OF_A_PAIR = re.compile(r"(?:parameter_)?(?:name|key)")
_VALUE_OF_A_PAIR = re.compile(r"(?:parameter_)?value")
_PERSON = re.compile(rf"(?:^|_)(?:{_PEOPLE})s?(?:_(?:info|details|data))?$")
_BESIDE_A_NAME = re.compile(r"e_?mail(?:_address)?|dob|date_of_birth|birth_?date|(?:first|last)_?name|ssn")
_NAME = re.compile(r"(?:full_?|display_|real_)?name")
_LINE = re.compile(r"line_?[123]")
_PROPER_NAME = re.compile(r"[^\W\d_a-z][^\W\d_]*(?:[ '.-]{1,2}[^\W\d_]+){0,4}\.?")
_ID_OF_A_PERSON = re.compile(rf"(?:^|_)(?:(?:{_PEOPLE})_?id|username|login)$")
_NAMED_ID = re.compile(r"([a-z]{2,})[._][a-z]{2,}(?:_?[0-9]{2,8})?")
_STARTS_OF_IDS = frozenset("acct admin anon cus cust customer default demo guest my new test unknown user usr".split())
_WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+")
_EMPTY = frozenset({"", "n/a", "na", "none", "null", "unknown", "string", "tbd", "same"})
_LONGEST_VALUE = 200

# Fields in text that is not JSON: a Python dict, cut-off JSON, XML, or a labelled line.
_IN_TEXT = re.compile(
    r"""["'](\w{2,40})\\?["'] ?: ?\\?(?:"([^"\\\n]{1,200})\\?"|'([^'\\\n]{1,200})')"""
    r"""|<(\w{2,40})>([^<\n]{1,200})</"""
)
_LABELLED = re.compile(
    r"(?m)^[ \t*•-]{0,8}(?i:((?:(?:first|last|customer|passenger|patient|guest) name|date of birth|dob)))"
    r"\*{0,2}:\*{0,2} {1,4}([^\n,;(*]{2,60})"
)
_STATED_ID = re.compile(r"(?i:(?:user|customer)\s?(?:id|name))(?:\sis)?[\s:*`'\"]{1,6}(\w[\w.]{3,60}\w)")


class FieldClassifier:
    """Classifies a field by its name. The fields in `extra` are always redacted, whatever they hold."""

    def __init__(self, extra: Iterable[str]) -> None:
        self._extra = frozenset(map(snake_case, extra))
        self.has_extra = bool(self._extra)

    def kind_of(self, key: str, value: str, within: str = "", siblings: Iterable[str] = ()) -> Kind | None:
        if self._extra and (snake_case(key) in self._extra or self.is_extra(within)):
            return "other" if value.strip() else None
        if not _is_telling(key):
            return None
        name = snake_case(key)
        kind = _kind_by_name(name)
        if kind is None and label_of(key) and in_field(key, value) == [(0, len(value))]:
            return "secret"
        if kind is None and within and _LINE.fullmatch(name):
            kind = "address" if _kind_by_name(snake_case(within)) == "address" else None
        elif kind is None and (_names_a_person(name, value, within, siblings) or _is_a_named_id(name, value)):
            kind = "name"
        return kind if kind and _may_be(kind, value.strip()) else None

    def effective_key(self, key: str, within: str) -> str:
        """The key by which a member is classified. Everything inside an extra field takes that field's key."""
        return within if self._extra and self.is_extra(within) else key

    def is_extra(self, key: str) -> bool:
        return bool(self._extra and key) and snake_case(key) in self._extra

    def may_hold_details(self, members: Mapping[Any, Any]) -> bool:
        """Most objects can be ruled out by their keys."""
        return self.has_extra or any(map(_is_telling, members))

    def in_value(self, value: Mapping[str, Any], within: str) -> Iterator[tuple[Kind, str]]:
        """The details among an object's direct members."""
        for key, member in value.items():
            for item in member if isinstance(member, list) else (member,):
                if type(item) in (str, int) and (kind := self.kind_of(str(key), str(item), within, value)):
                    yield kind, str(item).strip()

    def in_text(self, text: str) -> Iterator[tuple[Kind, str]]:
        matches = (*_IN_TEXT.finditer(text), *_LABELLED.finditer(text))
        pairs = ({key: value} for key, value in (filter(None, match.groups()) for match in matches))
        members = ((key, value, row) for row in chain(pairs, rows_in(text)) for key, value in row.items())
        for key, value, row in members:
            kind = self.kind_of(key, value, siblings=row)
            if kind and (kind != "name" or _PROPER_NAME.fullmatch(value.strip())):
                yield kind, value.strip()
        yield from (("name", match[1]) for match in _STATED_ID.finditer(text) if _is_a_named_id("login", match[1]))


def secrets_among(members: Mapping[str, Any]) -> Iterator[tuple[str, str, list[Span]]]:
    """The key, value and secret spans of each member that holds secrets, as a header or a name-value pair does."""
    names = [name for key, name in members.items() if _NAME_OF_A_PAIR.fullmatch(snake_case(str(key)))]
    for key, member in members.items():
        name = names[0] if names and _VALUE_OF_A_PAIR.fullmatch(snake_case(str(key))) else key
        if isinstance(name, str) and label_of(name):
            for item in member if isinstance(member, list) else (member,):
                if type(item) in (str, int) and (spans := in_field(name, str(item))):
                    yield str(key), str(item), spans
                for inner, value in item.items() if isinstance(item, dict) else ():
                    if isinstance(value, str) and is_secret_member(name, str(inner), value):
                        yield str(inner), value, [(0, len(value))]


@lru_cache(4096)
def snake_case(key: str) -> str:
    return _WORD_BOUNDARY.sub("_", key[-80:]).strip("_").lower() or key


def json_in(text: str) -> Any:
    """The object or list that a text holds as JSON, if it does."""
    if text[:20].lstrip()[:1] not in ("{", "["):
        return None
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError):
        return None


@memoised
def _is_telling(key: object) -> bool:
    """Whether any value under this key could count as a detail or a secret because of the key."""
    name = snake_case(str(key))
    is_named = any(each.fullmatch(name) for each in (_NAME, _LINE, _VALUE_OF_A_PAIR))
    is_of_a_person = _PERSON.search(name) or _ID_OF_A_PERSON.search(name)
    return bool(is_named or is_of_a_person or _kind_by_name(name) or label_of(str(key)))


@lru_cache(4096)
def _kind_by_name(name: str) -> Kind | None:
    if _NOT_PERSONAL.search(name):
        return None
    return next((kind for kind, pattern in _FIELD.items() if pattern.search(name)), None)


def _names_a_person(name: str, value: str, within: str, siblings: Iterable[str]) -> bool:
    """Products and files have a `name` too, and a `customer` may be an id."""
    if not _NAME.fullmatch(name):
        return " " in value and bool(_PERSON.search(name)) and value.istitle() and bool(_PROPER_NAME.fullmatch(value))
    if name.startswith(("full", "real")) or _PERSON.search(snake_case(within)):
        return "/" not in value
    return any(_BESIDE_A_NAME.fullmatch(snake_case(str(key))) for key in siblings)


def _is_a_named_id(name: str, value: str) -> bool:
    """A user id such as `ann_lee_42`, which is made of its owner's name."""
    words = _NAMED_ID.fullmatch(value) if _ID_OF_A_PERSON.search(name) else None
    return bool(words and words[1] not in _STARTS_OF_IDS)


def _may_be(kind: Kind, value: str) -> bool:
    if value.lower() in _EMPTY or (is_placeholder(value) and not value.isdigit()):
        return False
    if len(value) > _LONGEST_VALUE or "@" in value:
        return False
    digits = sum(map(str.isdigit, value))
    if kind == "name":
        return value.count(" ") < 6
    if kind == "address":
        return bool(digits or value.istitle()) and not re.match(r"0x|[0-9]+\.[0-9]+\.|\S*:\S|\S*\.zip$", value)
    return digits >= 4
