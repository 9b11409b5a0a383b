"""Stand-ins for details: keyed hashes, written in the same format as the original.

Words and numbers are replaced one by one, so `Ann Lee`, `ann_lee` and `ann.lee@...` still agree afterwards.
"""

import calendar
import hmac
import re
from collections.abc import Collection
from datetime import date, timedelta
from functools import lru_cache

from remit.redaction.details import ADDRESS_WORDS, TITLES, TOKEN, Kind, folded
from remit.redaction.patterns import AT_SIGN, digits_of, subscriber_start

_CONSONANTS, _VOWELS = "bdfghjklmnprstvz", "aeiou"
# No English word ends in these letters, and no stemmer treats them as a suffix.
_LETTERS = (_CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, _CONSONANTS, _VOWELS, "jkqv")
_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_DIGITS = "0123456789"
_REMEMBERED = 2**14


class StandIns:
    def __init__(self, key: bytes, kept_domains: Collection[str]) -> None:
        self._key = key
        self._kept_domains = kept_domains
        self._hash = lru_cache(_REMEMBERED)(self._keyed_hash)
        self.of = lru_cache(_REMEMBERED)(self._stand_in)

    def _stand_in(self, kind: Kind, written: str) -> str:
        match kind:
            case "email":
                return self._email(written)
            case "secret":
                return self._secret(written)
            case "phone":
                return self._figures(written, subscriber_start(written))
            case "card" | "account" | "birth date":
                return self._figures(written, 0)
            case _:
                return self._tokens(written, {"address": ADDRESS_WORDS, "name": TITLES}.get(kind, ()))

    def birthday(self, day: date) -> date:
        """Another day of the same year, so that ages stay about right."""
        days = 365 + calendar.isleap(day.year)
        shift = self._number("day", day.isoformat()) % (days - 1)
        return date(day.year, 1, 1) + timedelta((day.timetuple().tm_yday + shift) % days)

    def _email(self, written: str) -> str:
        """The top-level domain `invalid` is reserved, so a stand-in is nobody's address."""
        *_, at = AT_SIGN.finditer(written)
        mailbox, domain = written[: at.start()], written[at.end() :]
        if not any(f".{domain.lower()}".endswith(f".{kept}") for kept in self._kept_domains):
            domain = self._word(domain.lower()) + ".invalid"
        return self._tokens(mailbox, ()) + at[0] + domain

    def _secret(self, written: str) -> str:
        """Avoids looking like a key, which would trigger secret scanners. Keeps digits, since checks count them."""
        if written.isdecimal():
            return self._digits(written, may_start_with_zero=False)
        if len(digits_of(written)) < 4:
            return "redacted_" + self._word(self._hash("secret", written).hex())
        return f"redacted_{self._number('secret', written) % 10**10:010}"

    def _figures(self, written: str, skipped: int) -> str:
        digits = digits_of(written)
        new = iter(digits[:skipped] + self._digits(digits[skipped:], may_start_with_zero=len(digits) == 4))
        return re.sub(r"\d", lambda _: next(new), written)

    def _tokens(self, written: str, kept: Collection[str]) -> str:
        def replace(match: re.Match[str]) -> str:
            token = match[0]
            if token.isdecimal():
                return self._digits(token, may_start_with_zero=False)
            if token.lower() in kept:
                return token
            beside = written[match.start() - 1 : match.start()] + written[match.end() : match.end() + 1]
            if len(token) == 1 or (len(token) < 4 and digits_of(beside) and kept is ADDRESS_WORDS):
                letters = "".join(_CAPITALS[byte % 26] for byte in self._hash("code", token.lower())[: len(token)])
                return letters if token.isupper() else letters.lower()
            word = self._word(folded(token))
            return word.upper() if token.isupper() else word if token[0].islower() else word.title()

        return TOKEN.sub(replace, written)

    def _word(self, word: str) -> str:
        return "".join(each[byte % len(each)] for each, byte in zip(_LETTERS, self._hash("word", word), strict=False))

    def _digits(self, digits: str, may_start_with_zero: bool) -> str:
        """Permutes each digit by the digits after it, so no two numbers collide and `ending in 4242` stays true."""
        new = []
        for place, digit in enumerate(digits):
            drawn = self._hash("digit", digits[place + 1 : place + 33])
            order = sorted(range(10), key=lambda each: drawn[3 * each : 3 * each + 3])
            image = order[int(digit)]
            if place == 0 and not may_start_with_zero:
                image = 0 if digit == "0" else image or order[0]
            new.append(_DIGITS[image])
        return "".join(new)

    def _number(self, purpose: str, text: str) -> int:
        return int.from_bytes(self._hash(purpose, text))

    def _keyed_hash(self, purpose: str, text: str) -> bytes:
        return hmac.digest(self._key, f"{purpose}\0{text}".encode(errors="surrogatepass"), "sha256")
