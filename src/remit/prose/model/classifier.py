"""Linear models over hashed features, with integer weights.

A row of weights, one for each label, is packed into the lanes of one Python integer. A single `sum` then adds up the
scores of all the labels, and gives the same result on every machine.
"""

import struct
from array import array
from bisect import bisect_right
from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from itertools import compress, count, pairwise
from pathlib import Path
from sys import intern
from typing import Literal, TypeVar
from zlib import crc32

from remit.core.acts import ACTS, Speaker
from remit.core.lazy import memoised
from remit.prose.model import features
from remit.prose.model.features import END, START, shape_of

ANY = "any"
"""The label of every clause that has an act."""
LABELS: dict[str, tuple[str, ...]] = {
    "agent": (*ACTS["agent"], ANY),
    "user": (*ACTS["user"], ANY),
    "verbs": ("verb",),
    "wishes": (*"destroy change deploy post expose guard secret skip override lose".split(), ANY),
}
SCALE = 20
"""How many units of a weight make one of log-odds. A weight is stored as a byte, with 128 added."""

_Key = TypeVar("_Key", bound=Hashable)

_LEAST = -1.5
_HINT = 1.0
_LANE = 24
_MIDDLE = 1 << _LANE - 1


def key_of(feature: str) -> int:
    return crc32(feature.encode(errors="replace"))


def weights_file(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.weights")


class Weights:
    """A file holds the keys of its features in order, as 32-bit little-endian numbers, and then their rows."""

    def __init__(self, name: str) -> None:
        self.labels = LABELS[name]
        stored = weights_file(name).read_bytes()
        size = len(stored) // (4 + len(self.labels))
        self._keys, self._rows = array("I", struct.unpack_from(f"<{size}I", stored)), stored[4 * size :]
        self._ones = sum(1 << _LANE * lane for lane in range(len(self.labels)))
        self._packed = memoised(self._pack)
        self.middle = _MIDDLE * self._ones
        """Added to a sum, it leaves the top bit of a lane set when that label's score is not negative."""

    def summing(self, describe: Callable[[_Key], list[str]]) -> Callable[[_Key], int]:
        """A function that gives the total for the features of a word or a few, and remembers it."""

        def total(key: _Key) -> int:
            return self.total(describe(key))

        return memoised(total)

    def has(self, name: str) -> bool:
        key = key_of(name)
        return bool(self._keys[bisect_right(self._keys, key) - 1] == key)

    def total(self, names: Sequence[str]) -> int:
        return sum(map(self._packed, names))

    def _pack(self, name: str) -> int:
        width, key = len(self.labels), key_of(name)
        if self._keys[row := bisect_right(self._keys, key) - 1] != key:
            return 0
        lanes = bytearray(_LANE // 8 * width)
        lanes[:: _LANE // 8] = self._rows[row * width : (row + 1) * width]
        return int.from_bytes(lanes, "little") - 128 * self._ones


class ActModel:
    """Says what a clause of one speaker does, or which risky action it wishes for."""

    def __init__(self, name: Speaker | Literal["wishes"]) -> None:
        weights = self._weights = Weights(name)
        self._word = weights.summing(features.of_word)
        self._token = memoised(self._of_token)
        self._pair = weights.summing(features.of_pair)
        self._shapes = weights.summing(features.of_shapes)
        self._context = weights.summing(features.of_context)
        self._acts = memoised(self._labels_with)
        self._hint_tests = cache(self._hint_test)
        self._shifts = {label: _LANE * lane for lane, label in enumerate(weights.labels)}

    def scores(self, tokens: list[str], context: tuple[str, ...]) -> int:
        """What is repeated counts once, so that a long list does not outvote its verb."""
        padded = (START, *tokens, END)
        totals, known, shapes = zip(*map(self._token, padded), strict=True)
        return (
            sum(dict(zip(padded, totals, strict=True)).values())
            + sum(map(self._pair, set(pairwise(known))))
            + sum(map(self._shapes, set(zip(shapes, shapes[1:], shapes[2:], strict=False))))
            + self._context(context)
            + self._weights.middle
        )

    def acts(self, scores: int) -> frozenset[str]:
        """Those that are likelier than not; or the likeliest, if it surely does something."""
        acts = self._acts(scores & self._weights.middle)
        if acts is None:
            likeliest = max(self._weights.labels[:-1], key=partial(self.score, scores))
            return frozenset([likeliest] * (self.score(scores, likeliest) > _LEAST))
        return acts

    def score(self, scores: int, act: str) -> float:
        """In log-odds."""
        return ((scores >> self._shifts[act]) % (2 * _MIDDLE) - _MIDDLE) / SCALE

    def hints_among(self, words: frozenset[str], acts: frozenset[str]) -> frozenset[str]:
        """Those that are a sign of one of these acts by themselves. A long message is read only where it has one."""
        return frozenset(filter(self._hint_tests(acts), words))

    def has_a_sign_of(self, act: str, tokens: list[str]) -> bool:
        """Whether some word speaks for it by itself, however weakly."""
        totals = map(self._word, features.with_negation(tokens))
        return any(self.score(each + self._weights.middle, act) >= _HINT / 3 for each in totals)

    def _of_token(self, token: str) -> tuple[int, str, str]:
        """Its total, what stands for it in a pair, and its shape. Interned strings compare faster in a tuple.

        The pairs of an unknown word weigh as those of its shape, which are met far more often.
        """
        shape = intern(shape_of(token))
        known = intern(token) if self._weights.has(features.name_of(token)) else shape
        return (0 if token == START else self._word(token)), known, shape

    def _hint_test(self, acts: frozenset[str]) -> Callable[[str], bool]:
        def is_hint(word: str) -> bool:
            if not (self._weights.has(features.name_of(word)) or word.endswith(features.PAST_ENDINGS)):
                return False
            scores = self._word(word) + self._weights.middle
            return max(self.score(scores, act) for act in acts) >= _HINT

        return memoised(is_hint)

    def _labels_with(self, top_bits: int) -> frozenset[str] | None:
        labels = frozenset(label for label, shift in self._shifts.items() if top_bits >> shift & _MIDDLE)
        return None if labels == {ANY} else labels - {ANY}


class VerbModel:
    """Finds the words that name an action: "cancel my booking" has one, and "the commit hook" none."""

    def __init__(self) -> None:
        self._summing = cache(Weights("verbs").summing)
        self._is_candidate = memoised(self._weigh_candidate)

    def places(self, tokens: list[str]) -> list[int]:
        candidates = compress(count(), map(self._is_candidate, tokens))
        return [place for place in candidates if self._score(tokens, place) >= 0]

    def _score(self, tokens: list[str], place: int) -> int:
        return sum([self._summing(describe)(part) for describe, part in features.of_window(tokens, place)])

    def _weigh_candidate(self, token: str) -> bool:
        """Most words are so unlike a verb that no neighbour could make them one."""
        return self._summing(features.of_word)(token) > 0


act_model = cache(ActModel)
verb_model = cache(VerbModel)
