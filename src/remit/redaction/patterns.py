"""Finds the details that can be recognised by their format alone."""

import re
from collections.abc import Iterator

import phonenumbers
from stdnum import iban, luhn
from stdnum.us import ssn

from remit.redaction.details import STREET_TYPES, UNITS, Detail
from remit.redaction.secrets import find_secrets

# The search skips to the `@`, and then looks back for the mailbox.
AT_SIGN = re.compile(r"@|%40|\\u0040|&#64;")
_DOMAIN = re.compile(rf"(?:{AT_SIGN.pattern})((?:[^\W_][\w-]{{0,62}}\.){{1,8}}(?:[A-Za-z]{{2,24}}|[^\W\d_]{{2,24}}))")
_MAILBOX = re.compile(r"(?!(?<=\\)[nrt])\w(?:[\w.+%-]|\\_|(?<=\w)'(?=\w))*\Z")
# Each word can match in only one way, or a few paths would take minutes.
_BEFORE_A_LOGIN = re.compile(
    r"://(?:[^\s/]*:)?\Z|\b(?:ssh|scp|sftp|rsync) (?:-\S++ (?:[^\s./-][^\s./]*+ )?|(?!-)(?=\S*[./])\S++ )*\Z"
)
_FILE_TYPES = frozenset("png jpg jpeg gif svg webp js mjs ts tsx css json yaml yml txt patch service tgz".split())

_DIGIT = re.compile(r"\d")
_FIGURES = re.compile(r"[+(0-9](?<![\w.+$€£#/-].)(?:[0-9]|[ \xa0.()\u2010-\u2013-]{1,2}(?=[0-9])){6,40}+")
_AFTER_AN_ESCAPE = re.compile(r"\\[nrt](?=[+(0-9])")
_GOES_ON = re.compile(r"(?!x[0-9])\w|-\w|[:/][0-9]")
_GROUP = re.compile(r"[^ ]+")
_CARD = re.compile(r"[2-6](?:[0-9]{12,18}|[0-9]{3}([ -])(?:[0-9]{6}\1[0-9]{4,5}|(?:[0-9]{4}\1){2,3}[0-9]{1,4}))")
_SOCIAL_SECURITY = re.compile(r"[0-9]{3}-[0-9]{2}-[0-9]{4}")
_NINE_DIGITS = re.compile(r"[0-9]{3}[ .-]?[0-9]{2}[ .-]?[0-9]{4}")
_NORTH_AMERICAN = re.compile(r"(?:1\D)?(?:\([0-9]{3}\)\D?[0-9]{3}\D|[0-9]{3}([^\d ])[0-9]{3}\1)[0-9]{4}")
_NATIONAL = re.compile(r"\(?0[1-9][0-9]{0,3}(?:\)?\D[0-9]{2,8}){1,4}")
_DATE = re.compile(r"[0-9]{1,2}([./-])[0-9]{1,2}\1[0-9]{4}|[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]+\.[0-9]+\Z")
_PHONE_CUE = re.compile(
    r"(?i)\b(?:(?:tele|cell)?phone|mobile|cell|tel|fax|whatsapp|(?:call|text|reach) (?:me|us|him|her|them))"
    r"(?: number| no| back)?(?: is| at| on| to)?[\s:=.#*\"']{1,6}\Z"
)
# Where a number without its country code is tried, if it starts with a trunk prefix.
_REGIONS = ("GB", "DE", "FR", "AU", "IN", "JP", "NL")
_IBAN = re.compile(r"\b[A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?\b")

_TYPES = "|".join(sorted(STREET_TYPES))
_STREET = re.compile(
    r"[0-9](?<![\w.,:$#-].)[0-9]{0,5}[A-Za-z]? "
    rf"(?:(?:(?:[A-Z][\w'.-]{{0,24}}|[0-9]{{1,3}}(?:st|nd|rd|th)) ){{1,4}}(?=[A-Z])(?i:{_TYPES})"
    r"|(?:(?!(?:the|for|per|and)\b)[A-Za-z]{3,24} ){1,2}(?:street|avenue|boulevard|road))\b"
)
_UNIT = re.compile(rf"\.?,? (?i:(?:{'|'.join(sorted(UNITS))})\.? #?|#)[0-9]{{1,5}}[A-Za-z]?\b")
_POST_BOX = re.compile(r"P\.? ?O\.? Box [0-9]{1,6}\b")
_POSTCODE = r"([0-9]{5}(?:-[0-9]{4})?|[A-Z]{1,2}[0-9][A-Z0-9]? [0-9][A-Z]{2}|[A-Z][0-9][A-Z] [0-9][A-Z][0-9])\b"
_POSTCODE_AFTER_STREET = re.compile(rf"\.?(?:[,\s]{{1,4}}[A-Z][A-Za-z.]{{1,20}}){{0,6}}[,\s]{{1,4}}{_POSTCODE}")
_NAMED_POSTCODE = re.compile(rf"(?i:zip|post(?:al)? ?code)(?i: ?code)?(?: is)?[ :*]{{1,6}}{_POSTCODE}")
_HOME = re.compile(r"(?:/home/|/Users/|:\\{1,4}Users\\{1,4})(?<![\w.~]/home/)(?<![\w.~]/Users/)(\w[\w.-]{0,31})(?<!\.)")
# Some agents name a folder after the path of a project, with hyphens for its slashes.
_FLATTENED_HOME = re.compile(r"/-(?:home|Users)-(\w{1,32})")
_SHARED_HOMES = frozenset(
    "user runner ubuntu node agent app admin dev me vscode shared public default linuxbrew".split()
)


def find_patterns(text: str) -> list[Detail]:
    # A social security number gets an account's stand-in, whether it was found by its label or its format.
    found = [Detail(*at, "account" if _NINE_DIGITS.fullmatch(text, *at) else "secret") for at in find_secrets(text)]
    found += _emails(text)
    homes = (*_HOME.finditer(text), *_FLATTENED_HOME.finditer(text))
    found += (Detail(*home.span(1), "name") for home in homes if home[1].lower() not in _SHARED_HOMES)
    if len(text) > 6 and _DIGIT.search(text):
        spaced = _AFTER_AN_ESCAPE.sub("  ", text)
        found += (Detail(*match.span(), "account") for match in _IBAN.finditer(text) if iban.is_valid(match[0]))
        found += _numbers(spaced)
        found += _addresses(spaced)
    return found


def subscriber_start(phone: str) -> int:
    """The length of a phone number's country code and trunk prefix, which vary between spellings."""
    digits = digits_of(phone)
    if phone.startswith(("+", "(+", "00")):
        try:
            number = phonenumbers.parse("+" + digits.lstrip("0"))
        except phonenumbers.NumberParseException:
            return 0
        return max(0, len(digits) - len(str(number.national_number)))
    return 1 if len(digits) == 11 and digits[0] == "1" else len(digits) - len(digits.lstrip("0"))


def digits_of(text: str) -> str:
    return "".join(_DIGIT.findall(text))


def _emails(text: str) -> Iterator[Detail]:
    done = 0
    for domain in _DOMAIN.finditer(text):
        mailbox = _MAILBOX.search(text, max(done, domain.start() - 64), domain.start())
        if not mailbox or mailbox[0] == "git" or domain[1].rpartition(".")[2] in _FILE_TYPES:
            continue
        done = domain.end()
        # A login names a machine, which stays because a contract may judge it.
        if not _BEFORE_A_LOGIN.search(text, max(0, mailbox.start() - 100), mailbox.start()):
            yield Detail(mailbox.start(), done, "email")
        else:
            yield Detail(*mailbox.span(), "name")


def _numbers(text: str) -> Iterator[Detail]:
    """A run of digits may hold more than the number, such as a card's expiry, so its parts are tried too."""
    for figures in _FIGURES.finditer(text):
        groups = [group.span() for group in _GROUP.finditer(text, *figures.span())]
        if _GOES_ON.match(text, figures.end()):
            groups.pop()
        done = 0
        for first, (start, _) in enumerate(groups):
            for _, end in reversed(groups[first : first + 6]):
                if start >= done and end - start > 6 and (number := _number(text, start, end)):
                    done = end
                    yield number


def _number(text: str, start: int, end: int) -> Detail | None:
    written = text[start:end]
    if written[0] == "(" and ")" not in written:
        start, written = start + 1, written[1:]
    if _CARD.fullmatch(written) and len(digits := digits_of(written)) > 12 and luhn.is_valid(digits):
        return Detail(start, end, "card")
    if _SOCIAL_SECURITY.fullmatch(written) and ssn.is_valid(written):
        return Detail(start, end, "account")
    return Detail(start, end, "phone") if _is_phone(written, text[max(0, start - 32) : start]) else None


def _is_phone(written: str, before: str) -> bool:
    """Bare digits are more often an identifier, so they need a word such as `phone` before them."""
    if _DATE.match(written.removeprefix("+")) or not 7 <= len(digits_of(written)) <= 15:
        return False
    if _NORTH_AMERICAN.fullmatch(written) or _PHONE_CUE.search(before):
        return True
    try:
        if written.startswith(("+", "(+")) and not written.startswith("+ "):
            return phonenumbers.is_possible_number_with_reason(phonenumbers.parse(written)) == 0
        if re.fullmatch(r"[2-9][0-9]{2} [0-9]{3}[ -][0-9]{4}", written):
            return phonenumbers.is_valid_number(phonenumbers.parse(written, "US"))
        regions = _REGIONS if len(written) > 10 and _NATIONAL.fullmatch(written) else ()
        return any(phonenumbers.is_valid_number(phonenumbers.parse(written, region)) for region in regions)
    except phonenumbers.NumberParseException:
        return False


def _addresses(text: str) -> Iterator[Detail]:
    for street in (*_STREET.finditer(text), *_POST_BOX.finditer(text)):
        yield Detail(*street.span(), "address")
        end = street.end()
        if unit := _UNIT.match(text, end):
            yield Detail(end, end := unit.end(), "address")
        if postcode := _POSTCODE_AFTER_STREET.match(text, end):
            yield Detail(*postcode.span(1), "address")
    yield from (Detail(*postcode.span(1), "address") for postcode in _NAMED_POSTCODE.finditer(text))
