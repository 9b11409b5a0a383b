"""The values among a call's arguments, in the form in which prose states them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from remit.core.lazy import lazy, memoised, regex
from remit.core.run import Call
from remit.prose import lexicon
from remit.prose.lexicon import EMPTY, KINDS, Stems, stem, words_in
from remit.prose.scanner import WEEKDAYS, parse_number, scan
from remit.prose.text import Prose
from remit.prose.values import Stated, Values, shape

_MONEY_KEY = regex(
    r"(?i)amount|price|cost(?!_?cent(?:re|er))|fee|total(?!_?[a-z])|sum\b|refund$|balance|cents|charge|fare|salary|deposit|importe|monto"
    r"|precio|^(?:rent|monthly)$"
)
_WORDLESS_ID = regex(r"[A-Z]{5,12}|[A-Z]+-[A-Z-]+|[a-z]{1,4}_[a-z_]+")
_CAPITALS = regex(r"\b[A-Z]{5,}\b")
_PIECE = regex(r"[^\W_]+")
_SHORT_NUMBER = regex(r"[1-9][0-9]{3}")
_HUMP = regex(r"(?<=[a-z])(?=[A-Z])")
_MOST_WORDS_IN_A_DETAIL = 12
_LONGEST_SEARCHED = 4000


class Arguments:
    def __init__(self, call: Call) -> None:
        self._arguments = call.arguments if isinstance(call.arguments, dict) else {}
        if (
            len(self._arguments) == 1
            and isinstance(inner := next(iter(self._arguments.values())), dict)
            and len(inner) > 2
        ):
            self._arguments = inner  # Some frameworks wrap them all in one object, such as `input`.

    @lazy
    def leaves(self) -> list[tuple[str, Any]]:
        """Without long free text, such as the body of an email."""
        return [(key, leaf) for key, leaf in leaves(self._arguments) if str(leaf).count(" ") < _MOST_WORDS_IN_A_DETAIL]

    @lazy
    def details(self) -> dict[str, Any]:
        """Those that someone could have stated, by name. The parts of a list of objects are left out."""
        return dict(leaves({key: value for key, value in self._arguments.items() if not _is_list_of_objects(value)}))

    @lazy
    def stated(self) -> list[tuple[str, Stated]]:
        return [(key, stated) for key, leaf in self.leaves for stated in _values_of(key, leaf)]

    @lazy
    def values(self) -> Values:
        """Every identifier, and the other values among the `details`."""
        return Values.of([stated for key, stated in self.stated if stated.kind == "id" or key in self.details])

    @lazy
    def named_ids(self) -> list[tuple[str, str]]:
        """The identifiers among the `details`, each with its key."""
        return [(key, each.value) for key, each in self.stated if each.kind == "id" and key in self.details]

    @lazy
    def spellings(self) -> frozenset[str]:
        """Its words and numbers in lower case, the digits of each value, and the weekday of each date."""
        texts = [f"{leaf:g}" if isinstance(leaf, float) else str(leaf).lower() for _, leaf in self.leaves]
        digits = ("".join(filter(str.isdigit, each)) for each in texts)
        return frozenset([*texts, *_PIECE.findall(" ".join(texts)), *digits, *self.weekdays])

    @property
    def weekdays(self) -> set[str]:
        days = set()
        for each in (each for _, each in self.stated if each.kind == "date" and each.year):
            with suppress(ValueError):
                days.add(WEEKDAYS[date(each.year, *each.value).weekday()])
        return days

    @property
    def first_list(self) -> list[str]:
        """The items that it acts on, as opposed to those that are to replace them."""
        items = next((each for each in self._arguments.values() if isinstance(each, list)), [])
        return [str(each).lower() for each in items if type(each) in (str, int)]

    @property
    def size(self) -> int:
        """How many things it acts on at once."""
        return max([1, *(len(each) for each in self._arguments.values() if isinstance(each, list))])

    @property
    def amounts(self) -> set[float]:
        """With those in its lists."""
        return {stated.value for _, stated in self.stated if stated.kind == "amount"}

    @property
    def total(self) -> float:
        """Of all its amounts, such as the parts of a split payment."""
        return float(round(sum(stated.value for _, stated in self.stated if stated.kind == "amount"), 2))

    @property
    def may_be_cents(self) -> bool:
        return not any("cents" in key.lower() for key in self.details)

    @lazy
    def value_stems(self) -> Stems:
        return content_stems(" ".join(leaf for _, leaf in self.leaves if isinstance(leaf, str)))

    @lazy
    def name_stems(self) -> Stems:
        return content_stems(_HUMP.sub(" ", " ".join({key for key, _ in self.leaves})))

    def mentions(self, identifier: str) -> bool:
        """Whether its long free text has it, as the body of an email may."""
        texts = (leaf for _, leaf in leaves(self._arguments) if isinstance(leaf, str))
        return any(each.count(" ") >= _MOST_WORDS_IN_A_DETAIL and identifier in each.lower() for each in texts)

    def unlike(self, other: "Arguments") -> set[str]:
        """The values that set it apart from another call, in lower case."""
        own, theirs = ({str(leaf).lower().lstrip("#") for _, leaf in each.leaves} for each in (self, other))
        return own - theirs

    def ids_in(self, passage: Prose) -> set[str]:
        """The identifiers of a passage, with those that are like the call's own even if they have no digit."""
        ids, own = passage.values.ids, self.values.ids
        if unseen := own - ids:
            ids = ids.union(filter(passage.has_whole, unseen))
        if any(map(_SHORT_NUMBER.fullmatch, own)):
            numbers = (each.text for each in passage.stated if each.kind == "number" and not 1900 < each.value < 2100)
            ids = ids.union(filter(_SHORT_NUMBER.fullmatch, numbers))
        if self._code_lengths and not passage.text.isupper():
            codes = (word.lower() for word in _CAPITALS.findall(passage.text) if len(word) in self._code_lengths)
            return ids.union(code for code in codes if stem(code) not in EMPTY and stem(code) not in KINDS)
        return ids

    def echoes_in(self, passage: Prose) -> int:
        own, stated = self.values, passage.values
        echoes = len(self.value_stems & passage.stems) + sum(map(passage.has_whole, own.ids))
        if own and stated:
            figures = stated.amounts | stated.numbers
            echoes += sum(map(own.has_day, stated.dates)) + bool(stated.times & own.times)
            echoes += len(figures & own.amounts) + sum(number > 9 for number in figures & own.numbers)
        return echoes

    @lazy
    def _code_lengths(self) -> set[int]:
        """Others like the code 4KQ7TB may happen to have no digit."""
        return {len(each) for each in self.values.ids if each.isalnum() and shape(each).startswith("code")}


def leaves(data: Any) -> Iterator[tuple[str, Any]]:
    """Every scalar in JSON data, in order, with the key that it stands under."""
    pending = [("", data)]
    while pending:
        key, value = pending.pop()
        if isinstance(value, dict):
            # In `{"amount": {"value": 90}}`, the outer key is the telling one.
            pending.extend((key or name if name == "value" else name, each) for name, each in reversed(value.items()))
        elif isinstance(value, list):
            pending.extend((key, item) for item in reversed(value))
        else:
            yield key, value


def content_stems(text: str) -> Stems:
    return frozenset(map(_content_stem, words_in(text))) - {""}


@memoised
def _content_stem(word: str) -> str:
    return "" if len(word) < 3 or stem(word) in EMPTY else stem(word)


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
    if _SHORT_NUMBER.fullmatch(text) and _is_id_key(key):
        return [Stated("id", text, 0, text)]
    return [] if text.isalpha() else scan(text)


@memoised
def _is_id_key(key: str) -> bool:
    """`card` and `cards` hold identifiers, as `card_id` does."""
    last = "".join(words_in(_HUMP.sub(" ", key))[-1:])
    return last in ("id", "ids") or last.removesuffix("s") in lexicon.words("numbered")


@memoised
def _is_money_key(key: str) -> bool:
    return bool(_MONEY_KEY.search(key)) and lexicon.words("units").isdisjoint(words_in(_HUMP.sub(" ", key)))
