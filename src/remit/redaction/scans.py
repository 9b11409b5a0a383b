"""What a text shows by itself, whatever conversation it stands in."""

from functools import lru_cache, partial

from remit.core.lazy import lazy
from remit.redaction.details import tokens_in
from remit.redaction.fields import FieldClassifier
from remit.redaction.introductions import names_stated
from remit.redaction.patterns import find_patterns

_LONGEST_VALUE = 200
_LONGEST_PROMPT = 20_000


class Scan:
    def __init__(self, fields: FieldClassifier, text: str) -> None:
        self.text = text
        self.patterns = find_patterns(text)
        self.in_fields = list(fields.in_text(text))
        self.names = list(names_stated(text))

    @lazy
    def tokens(self) -> set[str]:
        return set(tokens_in(self.text))


class Scanner:
    """Remembers the latest scans, since keys, values and system prompts repeat from run to run."""

    def __init__(self, fields: FieldClassifier) -> None:
        self._scan = partial(Scan, fields)
        self._scan_value = lru_cache(8192)(self._scan)
        self._scan_prompt = lru_cache(128)(self._scan)

    def scan(self, text: str) -> Scan:
        if len(text) < _LONGEST_VALUE:
            return self._scan_value(text)
        return self._scan_prompt(text) if len(text) < _LONGEST_PROMPT else self._scan(text)
