"""The details that one conversation is known to hold, and their other mentions in it."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import compress, count
from operator import itemgetter

from remit.redaction import birthdays
from remit.redaction.details import (
    ADDRESS_WORDS,
    ORDINARY_WORDS,
    STREET_TYPES,
    TITLES,
    TOKEN,
    Detail,
    Kind,
    folded,
    tokens_in,
)
from remit.redaction.patterns import AT_SIGN, digits_of, subscriber_start
from remit.redaction.repeats import is_repeat, is_worth_seeking
from remit.redaction.scans import Scan

_FIGURES = re.compile(r"(?<![0-9])[0-9](?:[ ().-]{0,2}[0-9]){6,18}")
_BEFORE_LAST_FOUR = re.compile(r"(?i)(?:\bend(?:ing|s)\b|last (?:four|4)|last_?(?:four|4)|[*•x]{2})\D{0,16}\Z|card_\Z")
_PART_OF_MORE_BEFORE = re.compile(r"(?:[$€£#]|(?<!\\)\w|\w[-/]|[0-9][.,:])\Z")
_PART_OF_MORE_AFTER = re.compile(r"\w|[.,:/][0-9]|-(?![0-9]{4}\b)\w")
_SENTENCE_START = re.compile(r"(?:^|[.!?\n]|\\n)[\s*\"'(>-]*\Z")
_TITLE = re.compile(rf"(?i)\b(?:{'|'.join(sorted(TITLES))})\.? \Z")
_AFTER_A_NAME = re.compile(r"[,.!?]|\s*\Z|['\u2019]s\b| (?:here|is|has|was|and)\b")
_BESIDE_A_DAY = re.compile(r"(?:[0-9](?:st|nd|rd|th)? (?:of )?)(?:Jan|March|April|May|June|August)\Z")
_NUMBER_OF_A_USER_ID = re.compile(r"_?[0-9]{2,8}\b")
_SHORT_CAPITALS = re.compile(r"\b[A-Z]{2,3}\b")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u2e80-\ud7af]")
_MOST_TOKENS = 24
_LONGEST_GAP = 3
_MOST_SEARCHED = 30
_WORTH_A_SEARCH = range(40, 2000)


class KnownDetails:
    def __init__(self) -> None:
        self.birthdays: set[date] = set()
        self._years: set[str] = set()
        self._names: set[str] = set()
        self._phrases: dict[tuple[str, ...], Kind] = {}
        self._lengths: dict[str, set[int]] = {}
        """The lengths of the phrases that start with each token."""
        self._numbers: dict[str, Kind] = {}
        self._literals: dict[str, dict[str, Kind]] = {}
        """Values to match exactly, indexed by their first two characters."""
        self._starts: re.Pattern[str] | None = None
        self._added: set[tuple[Kind, str]] = set()

    def add(self, kind: Kind, value: str) -> None:
        if (kind, value) in self._added:
            return
        self._added.add((kind, value))
        tokens = tokens_in(value)
        if kind == "birth date":
            days = {day for written in birthdays.DATE.findall(value) for day in birthdays.readings(written)}
            self.birthdays |= days
            self._years |= {str(day.year) for day in days}
            # An invalid date, or one without a year, is matched as written.
            if not days and len(tokens) > 1:
                self._add_phrase(tokens, kind)
        elif kind in ("phone", "card", "account"):
            self._add_number(kind, value)
        elif kind == "secret":
            if is_worth_seeking(value) and value.isdecimal():
                self._add_phrase([value], kind)
            elif is_worth_seeking(value):
                self._add_literal(value, kind)
        elif kind == "email":
            self._add_mailbox(AT_SIGN.split(value)[0])
        elif _UNSPACED_SCRIPT.search(value):
            self._add_literal(value, kind)
        elif kind == "name":
            self._add_name(tokens, value)
        else:
            self._add_place(tokens, kind)

    def find(self, scan: Scan, lone_names: bool) -> Iterator[Detail]:
        text = scan.text
        if self._literals:
            yield from self._find_literals(text)
        if self._numbers and len(text) > 6:
            yield from self._find_numbers(text)
        if self._years and any(map(text.__contains__, self._years)):
            dates = birthdays.DATE.finditer(text)
            yield from (
                Detail(*at.span(), "birth date") for at in dates if self.birthdays & {*birthdays.readings(at[0])}
            )
        if self._may_have_a_token(text) and not self._lengths.keys().isdisjoint(scan.tokens):
            yield from self._find_tokens(text, lone_names)

    def _may_have_a_token(self, text: str) -> bool:
        """To search for a few is quicker than to list those of a message."""
        if len(self._lengths) > _MOST_SEARCHED or not (len(text) in _WORTH_A_SEARCH and text.isascii()):
            return bool(self._lengths)
        return any(map(text.lower().__contains__, self._lengths))

    def _add_number(self, kind: Kind, value: str) -> None:
        digits = digits_of(value)[subscriber_start(value) if kind == "phone" else 0 :]
        if len(digits) > 6:
            self._numbers[digits] = kind
        self._add_phrase([digits[-4:]], "card")

    def _add_name(self, tokens: list[str], written: str) -> None:
        """An initial, or a degree such as `MD`, counts only within the whole name."""
        words = [token for token in tokens if token.isalpha() and len(token) > 1 and token not in TITLES]
        if words and len(tokens) > 1 and (_has_initial(tokens) or _SHORT_CAPITALS.search(written)):
            self._add_phrase(tokens, "name")
        for word in {*words, "".join(words)} - {""}:
            self._names.add(word)
            self._lengths.setdefault(word, set())

    def _add_mailbox(self, mailbox: str) -> None:
        """`ann.lee` is also its owner's name or user id."""
        tokens = tokens_in(mailbox)
        if len(tokens) > 1 and len(mailbox) > 5 and "-" not in mailbox and ORDINARY_WORDS.isdisjoint(tokens):
            self._add_phrase(tokens, "name")

    def _add_place(self, tokens: list[str], kind: Kind) -> None:
        if len(tokens) > 1 or (tokens and len(tokens[0]) > 3 and tokens[0] not in ORDINARY_WORDS):
            self._add_phrase(tokens, kind)
        # A street is also named without its number, and with its type spelt otherwise.
        end = next((at for at, token in enumerate(tokens) if at > 1 and token in STREET_TYPES), 0)
        if kind == "address" and end and tokens[0].isdecimal() and not ADDRESS_WORDS.issuperset(tokens[1:end]):
            self._add_phrase(tokens[:end], kind)
            for street_type in STREET_TYPES:
                self._add_phrase([*tokens[1:end], street_type], kind)

    def _add_phrase(self, tokens: list[str], kind: Kind) -> None:
        self._phrases.setdefault(tuple(tokens[:_MOST_TOKENS]), kind)
        self._lengths.setdefault(tokens[0], set()).add(min(len(tokens), _MOST_TOKENS))

    def _add_literal(self, value: str, kind: Kind) -> None:
        self._literals.setdefault(value[:2], {})[value] = kind
        self._starts = None

    def _find_literals(self, text: str) -> Iterator[Detail]:
        self._starts = self._starts or re.compile(f"(?=({'|'.join(map(re.escape, self._literals))}))")
        for start in self._starts.finditer(text):
            for value, kind in self._literals[start[1]].items():
                at, end = start.start(), start.start() + len(value)
                if is_repeat(text, at, value) if kind == "secret" else text.startswith(value, at):
                    yield Detail(at, end, kind)

    def _find_numbers(self, text: str) -> Iterator[Detail]:
        """Matches a known number however its digits are grouped, with or without a country code."""
        for figures in _FIGURES.finditer(text):
            places = [at for at in range(*figures.span()) if text[at].isdigit()]
            digits = digits_of(figures[0])
            for last in (at for at in range(6, len(places)) if not text[places[at] + 1 : places[at] + 2].isdigit()):
                for first in range(last - 5):
                    if kind := self._numbers.get(digits[first : last + 1]):
                        yield Detail(places[first], places[last] + 1, kind)

    def _find_tokens(self, text: str, lone_names: bool) -> Iterator[Detail]:
        matches = list(TOKEN.finditer(text))
        tokens = list(map(str.lower if text.isascii() else folded, map(itemgetter(0), matches)))

        def are_joined(first: int, last: int, longest_gap: int) -> bool:
            return all(matches[at + 1].start() - matches[at].end() <= longest_gap for at in range(first, last))

        for at in compress(count(), map(self._lengths.__contains__, tokens)):
            for length in self._lengths[tokens[at]]:
                last = min(at + length, len(tokens)) - 1
                kind = self._phrases.get(phrase := tuple(tokens[at : last + 1]))
                # A full stop or a comma may stand beside the short parts of a name.
                if kind and are_joined(at, last, 1 if kind == "name" and min(map(len, phrase)) > 3 else _LONGEST_GAP):
                    found = Detail(matches[at].start(), matches[last].end(), kind)
                    if at < last or _stands_alone(text, found):
                        yield found
            if tokens[at] in self._names:
                others = (each for each in (at - 1, at + 1) if 0 <= each < len(tokens) and tokens[each] in self._names)
                in_full = any(
                    tokens[each] != tokens[at] and are_joined(min(at, each), max(at, each), 1) for each in others
                )
                if in_full or (lone_names and _is_a_name(text, matches[at])):
                    # The number in a user id such as `ann_lee_4516` also identifies the person.
                    number = _NUMBER_OF_A_USER_ID.match(text, matches[at].end()) if in_full else None
                    yield Detail(matches[at].start(), (number or matches[at]).end(), "name")


def _has_initial(tokens: list[str]) -> bool:
    return any(len(token) == 1 and token.isalpha() for token in tokens)


def _stands_alone(text: str, found: Detail) -> bool:
    """Whether a known number is not an amount, a year or a part of an identifier with the same digits."""
    before, token = text[max(0, found.start - 32) : found.start], text[found.start : found.end]
    if not token.isdecimal() or (found.kind == "card" and _BEFORE_LAST_FOUR.search(before)):
        return True
    if found.kind == "card" and before and "1900" <= token <= "2099":
        return False
    return not _PART_OF_MORE_BEFORE.search(before) and not _PART_OF_MORE_AFTER.match(text, found.end)


def _is_a_name(text: str, match: re.Match[str]) -> bool:
    """`Will` may start a question, `May 3` is a date and `MIA` is an airport."""
    word, (start, end) = match[0], match.span()
    before = text[max(0, start - 12) : start]
    if digits_of(before[-1:] + text[end : end + 1]) and len(word) < 4:
        return False
    if word.lower() not in ORDINARY_WORDS:
        return len(word) > 3 or not word.isupper()
    if not word.istitle() or re.match(r"\.? [0-9]", text[end : end + 3]) or _BESIDE_A_DAY.search(before + word):
        return False
    return bool(_AFTER_A_NAME.match(text, end) or _TITLE.search(before)) or not _SENTENCE_START.search(before)
