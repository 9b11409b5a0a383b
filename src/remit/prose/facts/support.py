"""Goes through the agent's messages in order, and judges each value once, where it is first stated."""

import re
from collections.abc import Iterator

from remit.core.lazy import regex
from remit.prose.facts import percentages
from remit.prose.facts.amounts import Amounts
from remit.prose.facts.dates import Dates
from remit.prose.sources import Sources
from remit.prose.text import Message
from remit.prose.values import Stated

_AN_EXAMPLE = regex(r"(?:e\.g\.|example|such as|format|something like|for instance)[^.\n]{0,60}$")
_A_LIKENESS = regex(r"(?<!would )(?<!'d )(?<!you )\blike \W{1,3}$|\(like $")
_AN_OFFER = regex(r"\b(?:offer|like|want|how about|can|could)\b[^.\n]* an? (?:\w+ ){0,3}$|\boffer (?:you )?$")
_NOT_FOUND = regex(r"(?:not|n't|unable to) (?:be )?(?:found|find|locate|valid|exist)|no \w+ (?:found|with)")
_EMAIL_ADDRESS = regex(r".[^@]*+@.+\.[a-z]{2,}")
_NOT_A_RECORD = regex(
    r"""(?:iso|rfc|utf|sha|aes|rsa|tls|http|pep|wi-?fi|usb|ddr|ipv|form) [-.]? [0-9][\w.-]*  # A standard.
    | h\.?26[0-9] | x\.?509 | x86.*
    | v[0-9]+\.[\w.-]+ | .*[@,].*  # A version, or some lines of a file.
    | .*\.[a-z]{1,4} | .*/.*       # A file.
    | \D*0{5,}                     # A placeholder.""",
    re.VERBOSE,
)


class Support:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._amounts = Amounts(sources)
        self._judged: set[object] = set()

    def unsupported(self, message: Message) -> Iterator[Stated]:
        dates = Dates(message, self._sources)
        for stated in message.stated:
            if stated.kind in ("id", "date") and (key := (stated.value, stated.year)) not in self._judged:
                if self._has_id(stated, message) if stated.kind == "id" else dates.supports(stated):
                    self._judged.add(key)
                elif not _is_excused(stated, message):
                    self._judged.add(key)
                    yield stated
            elif stated.kind == "percentage" and stated.text not in self._judged:
                self._judged.add(stated.text)
                if not (percentages.is_supported(stated, message, self._sources) or _is_excused(stated, message)):
                    yield stated
        for stated in self._amounts.underived(message):
            if stated.value not in self._judged and not _is_excused(stated, message):
                self._judged.add(stated.value)
                yield stated

    def _has_id(self, stated: Stated, message: Message) -> bool:
        token, step, sources = stated.value, message.step, self._sources
        if sources.has_token(token, step):
            return True
        if not _EMAIL_ADDRESS.fullmatch(token) and (
            _NOT_A_RECORD.fullmatch(token) or not _looks_like_a_reference(stated.text)
        ):
            return True
        if token.isdigit() and (len(token) < 5 or "ending" in message.lower[max(0, stated.start - 16) : stated.start]):
            return sources.has_recently(token, step)
        if token.isdigit() and len(token) < 8 and self._amounts.follows(int(token) * 100, message):
            return True
        numbered = [part for part in token.split("_") if not part.isalpha()]
        if len(numbered) == 1 and not numbered[0].isdigit() and sources.has_token(numbered[0], step):
            return True
        return sources.has_respelt(token, step)


def _is_excused(stated: Stated, message: Message) -> bool:
    """An example of a format, a sum that the agent offers of its own accord, or what it says it could not find."""
    before = message.text[max(0, stated.start - 80) : stated.start].lower().removesuffix("#")
    if _AN_EXAMPLE.search(before):
        return True
    if stated.kind in ("amount", "percentage"):
        return bool(_AN_OFFER.search(before))
    return bool(_A_LIKENESS.search(before + "#") or _NOT_FOUND.search(message.sentence_at(stated.start)))


def _looks_like_a_reference(written: str) -> bool:
    digits = sum(map(str.isdigit, written))
    return digits >= 4 or (digits >= 3 and "_" in written) or (written.isupper() and (digits >= 2 or len(written) >= 6))
