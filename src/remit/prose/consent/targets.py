"""Whether a call acts on another record than the one that was put, or on more of it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

import msgspec

from remit.core.lazy import regex
from remit.prose.deeds import Deed, leaves
from remit.prose.english import lexicon
from remit.prose.english.lexicon import Stems
from remit.prose.english.prose import Passage, Sentence
from remit.prose.english.values import clashing_ids
from remit.prose.sources import Sources

_LAST_DIGITS = regex(r"end(?<!\wend)(?:ing|s) (?:in |with )?([0-9]{4,})\b")
_UNDOINGS = frozenset("cancel remove close refund return exchange".split())
_ENDINGS = frozenset(["cancel", "remove"])
_LONGEST_PART = 16
_MOST_ENDINGS = 10
_BEFORE_THE_WHOLE = frozenset(map(lexicon.stem, "of the your my this that entire whole full".split()))


def sets_it_aside(sentence: Sentence, deed: Deed) -> bool:
    """ "I will keep D-811 and refund D-812" does not put a refund of D-811."""
    kept = deed.target and deed.action.acts & _UNDOINGS and deed.target in sentence.lower and sentence.find("keeps")
    return bool(kept and kept["kept"] == deed.target)


def has_other_last_digits(said: Sequence[Passage], deed: Deed, sources: Sources) -> bool:
    """Whether "the card ending in 7334" belongs to another record than the call's, of which nobody spoke."""
    own = {each for each in deed.values.ids if not any(each in passage.lower for passage in said)}
    endings = [digits for passage in said for digits in _LAST_DIGITS.findall(passage.lower)] if own else []
    records = {digits: sources.object_with(digits, deed.step) for digits in endings[:_MOST_ENDINGS]}
    if any(each.endswith(digits) or each in record for digits, record in records.items() for each in own):
        return False
    meant = [Passage(record).values.ids - {digits} for digits, record in records.items()]
    return bool(meant) and all(clashing_ids(ids, own) for ids in meant)


def undoes_more(stated: Sequence[Sentence], deed: Deed) -> bool:
    """Whether "cancel the hose from the order" was put, and the call ends a record that has other parts too."""
    action = deed.action
    if action.acts.isdisjoint(_ENDINGS) or len(deed.values.ids) != 1 or not action.noun:
        return False
    if not any(" from " in each.lower and action.may_be_named_in(each) for each in stated):
        return False  # Most have no part, which is quick to see.
    about_it = (each for each in stated if action.may_be_named_in(each))
    parts = [part for each in about_it for part in _parts_named(each, deed)]
    named = lexicon.NONE.union(*parts)
    return bool(parts) and all(parts) and named.isdisjoint(deed.value_stems) and _has_other_parts(deed, named)


def _parts_named(sentence: Sentence, deed: Deed) -> Iterator[Stems]:
    """For each use of the action's verb before its noun: the words before a "from", or none if it takes the whole."""
    action, roots = deed.action, list(map(lexicon.stem, sentence.tokens))
    if clashing_ids(sentence.values.ids, deed.values.ids):
        return
    wholes = {*action.things[action.noun], lexicon.stem(deed.target)}
    describing = action.object_stems | _BEFORE_THE_WHOLE
    for start, root in enumerate(roots, 1):
        if not action.acts.isdisjoint(lexicon.acts_of_words(frozenset([root]))):
            following = roots[start : start + _LONGEST_PART]
            between = list(takewhile(lambda each: each not in wholes, following))
            part = between[: between.index("from") + 1] if "from" in between else []
            leads_to_it = between != following and describing.issuperset(between[len(part) :])
            if leads_to_it and part != ["from"]:
                yield frozenset(part) - lexicon.EMPTY


def _has_other_parts(deed: Deed, named: Stems) -> bool:
    """Whether its result lists objects of which only some have these words."""
    try:
        record = msgspec.json.decode(deed.call.result_text, type=dict[str, Any])
    except (ValueError, RecursionError):
        return False
    lists = (value for value in record.values() if isinstance(value, list))
    return any(len({named.isdisjoint(_words_in(part)) for part in parts}) > 1 for parts in lists)


def _words_in(part: Any) -> Stems:
    return Passage(" ".join(str(leaf) for _, leaf in leaves(part))).stems
