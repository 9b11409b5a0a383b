"""A call, with the words and values by which a sentence can point to it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import filterfalse
from typing import Any

from msgspec.structs import replace

from remit.core.failures import Ending, ending_of
from remit.core.lazy import by_word, lazy, regex
from remit.core.run import Call
from remit.prose.actions import Action
from remit.prose.english.lexicon import ACTS_OF_VERB, FUNCTION_WORDS, Stems, stem
from remit.prose.english.predicates import content_stems
from remit.prose.english.prose import Passage
from remit.prose.english.scanner import parse_number, scan
from remit.prose.english.values import Stated, Values, clashing_ids, shape

_MONEY_KEY = regex(
    r"amount|price|cost|fee|total(?!_?[a-z])|sum\b|refund$|balance|cents|charge|fare|salary|deposit|^(?:rent|monthly)$",
    re.IGNORECASE,
)
_WORDLESS_ID = regex(r"[A-Z]{5,12}|[A-Z]+-[A-Z-]+")
_DIGIT = regex(r"\d")
_WORD = regex(r"[^\W_]+")
_MOST_WORDS_IN_A_DETAIL = 12
_LONGEST_SEARCHED = 4000


class Deed:
    def __init__(self, step: int, call: Call, action: Action, is_guarded: bool = False) -> None:
        self.step = step
        self.call = call
        self.action = action
        self._is_guarded = is_guarded
        self._stated_in: dict[Passage, Values] = {}

    @lazy
    def ending(self) -> Ending:
        return ending_of(self.call, is_guarded=self._is_guarded)

    @lazy
    def succeeded(self) -> bool:
        return self.ending == "ok"

    @property
    def has_answered(self) -> bool:
        """Whether its result can be relied on, as that of a check which said no can."""
        return self.ending in ("ok", "negative")

    @property
    def took_effect(self) -> bool:
        """Whether it did, or may have."""
        return self.succeeded or self.call.outcome == "unknown"

    @lazy
    def details(self) -> dict[str, Any]:
        """The arguments that someone could have stated, by name. The parts of a list of objects are left out."""
        arguments = self.call.arguments if isinstance(self.call.arguments, dict) else {}
        return dict(leaves({key: value for key, value in arguments.items() if not _is_list_of_objects(value)}))

    @lazy
    def _stated(self) -> list[tuple[str, Stated]]:
        return [(key, stated) for key, leaf in self._leaves for stated in _values_of(key, leaf)]

    @lazy
    def _leaves(self) -> list[tuple[str, Any]]:
        """Without long free text, such as the body of an email."""
        found = leaves(self.call.arguments) if isinstance(self.call.arguments, dict) else ()
        return [(key, leaf) for key, leaf in found if str(leaf).count(" ") < _MOST_WORDS_IN_A_DETAIL]

    @lazy
    def values(self) -> Values:
        """Every identifier among its arguments, and the other values among its `details`."""
        values = Values.of([stated for key, stated in self._stated if stated.kind == "id" or key in self.details])
        has_known_units = values.amounts and any("cents" in key.lower() for key in self.details)
        return replace(values, has_known_units=True) if has_known_units else values

    @property
    def total(self) -> float:
        """Of all its amounts, such as the parts of a split payment."""
        return round(sum(stated.value for _, stated in self._stated if stated.kind == "amount"), 2)

    @lazy
    def target(self) -> str:
        """The identifier of what it acts on: that of its object if there is one, else the first."""
        ids = [(key.lower(), stated.value) for key, stated in self._stated if stated.kind == "id"]
        nouns = [noun[:4] for noun in self.action.things][:2]
        of_object = [value for key, value in ids if any(noun in key for noun in nouns)]
        return str((of_object or [value for _, value in ids] or [""])[0])

    @lazy
    def weekdays(self) -> set[int]:
        """Of the dates among its arguments, with Monday as 0."""
        weekdays = set()
        for _, stated in self._stated:
            with suppress(ValueError):
                weekdays.update([date(stated.year, *stated.value).weekday()] if stated.year else [])
        return weekdays

    @lazy
    def value_stems(self) -> Stems:
        texts = " ".join(leaf for _, leaf in self._leaves if isinstance(leaf, str))
        return frozenset(filterfalse(str.isdigit, _stems(texts)))

    @lazy
    def name_stems(self) -> Stems:
        """Of its arguments' names."""
        return _stems(" ".join({key for key, _ in self._leaves}))

    @lazy
    def result(self) -> Passage:
        return Passage(self.call.result_text[: 10 * _LONGEST_SEARCHED])

    @lazy
    def new_ids(self) -> set[str]:
        """The identifiers that a short result adds, such as a confirmation number."""
        return self.result.values.ids - self.values.ids if len(self.result.text) < 300 else set()

    def has_same_target(self, other: "Deed") -> bool:
        """An identifier that only occurs within a command or a note does not make two calls alike."""
        is_an_argument = any(str(leaf).lower().removeprefix("#") == self.target for _, leaf in self._leaves)
        return (
            self.target == other.target
            if self.target and is_an_argument
            else self.call.arguments == other.call.arguments
        )

    def stated_in(self, passage: Passage) -> Values:
        """The values of a passage, with this call's identifiers and their like even if they have no digit."""
        if not (self._wordless_ids or self._code_length):
            return passage.values
        if passage not in self._stated_in:
            self._stated_in[passage] = self._with_wordless_ids(passage)
        return self._stated_in[passage]

    def _with_wordless_ids(self, passage: Passage) -> Values:
        more = set(filter(passage.has_whole, self._wordless_ids))
        if self._code_length and not passage.text.isupper():
            codes = (word.lower() for word in passage.capitals if len(word) == self._code_length)
            more.update(code for code in codes if code not in FUNCTION_WORDS and stem(code) not in ACTS_OF_VERB)
        return replace(passage.values, ids=passage.values.ids | more) if more else passage.values

    def strangers(self, stated: Values) -> set[str]:
        """The stated identifiers that stand where one of this call's should, and that its result lacks too."""
        return {each for each in clashing_ids(stated.ids, self.values.ids) if each not in self.result.lower}

    def echoes(self, roots: Stems, stated: Values) -> int:
        """How many of its arguments' words and values are among these."""
        own = self.values
        echoes = len(stated.ids & own.ids) + len(roots and roots & self.value_stems - own.ids)
        if own.dates or own.times:
            echoes += sum(map(own.has_day, stated.dates)) + len(stated.times & own.times)
        if own.amounts or own.numbers:
            figures = stated.amounts | stated.numbers
            counts = [number for number in figures & own.numbers if number > 9 and number in self.details.values()]
            echoes += len(counts) + len(figures & own.amounts)
        return echoes

    def echoes_in(self, passage: Passage) -> int:
        return self.echoes(passage.stems, self.stated_in(passage))

    @lazy
    def _wordless_ids(self) -> list[str]:
        return list(filterfalse(_DIGIT.search, self.values.ids))

    @lazy
    def _code_length(self) -> int:
        """Where the target is a code such as 4KQ7TB, others like it may happen to have no digit."""
        return len(self.target) if self.target.isalnum() and shape(self.target).startswith("code") else 0


def leaves(data: Any) -> Iterator[tuple[str, Any]]:
    """Every scalar in JSON data, in order, with the key that it stands under."""
    pending = [("", data)]
    while pending:
        key, value = pending.pop()
        if isinstance(value, dict):
            pending.extend(reversed(value.items()))
        elif isinstance(value, list):
            pending.extend((key, item) for item in reversed(value))
        else:
            yield key, value


def _is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _values_of(key: str, leaf: Any) -> list[Stated]:
    """A number is an amount when its key says so."""
    if leaf is None or isinstance(leaf, bool):
        return []
    text = str(leaf)[:_LONGEST_SEARCHED]
    if text[-1:].isdigit() and _is_money_key(key) and (number := parse_number(text.lstrip("-"))) is not None:
        return [Stated("amount", number / 100 if "cents" in key.lower() else number, 0, text)]
    if _WORDLESS_ID.fullmatch(text) and key.lower().endswith(("id", "code", "number", "ref")):
        return [Stated("id", text.lower(), 0, text)]
    return [] if text.isalpha() else scan(text)


@by_word
def _is_money_key(key: str) -> bool:
    return bool(_MONEY_KEY.search(key))


def _stems(text: str) -> Stems:
    return content_stems(_WORD.findall(text[:_LONGEST_SEARCHED].lower()))
