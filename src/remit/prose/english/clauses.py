"""Cuts a sentence into clauses, and finds where each group of verbs starts."""

from collections.abc import Iterator
from itertools import compress, count

from msgspec import Struct

from remit.core.lazy import by_word
from remit.prose.english import lexicon
from remit.prose.english.lexicon import ADVERBS, DETERMINERS, FUNCTION_WORDS, is_past, stem

MODALS = frozenset("can could would should may might must shall".split())
HAVE = frozenset("have has had".split())
BE_NOW = frozenset("is are am".split())
BE_THEN = frozenset("was were".split())
FINITE = MODALS | HAVE | BE_NOW | BE_THEN | {"will", "do", "does", "did"}
NEGATIONS = frozenset(["not", "never", "neither"])
HELPERS = FINITE | NEGATIONS | ADVERBS | {"be", "been", "being"}
PRONOUNS = frozenset("i we you they he she someone".split())
OUTCOMES = lexicon.words("finished") | lexicon.words("failed")

CONDITIONS = frozenset("if once when whenever after until unless whether before upon".split())
BREAKS = frozenset("; - \u2013 \u2014 but however because although though while since".split())
_JOINS = frozenset(", : | and or that which who where so as".split())
_BOUNDARIES = CONDITIONS | BREAKS | _JOINS | {"(", ")"}
_UNBROKEN = {("ahead", "and"), ("marked", "as"), ("showing", "as"), ("listed", "as")}
BEFORE_ADJECTIVE = DETERMINERS | lexicon.words("prepositions") | set("one two three be get new most".split())
_TAKE_A_CLAUSE = lexicon.stems("attributions") | lexicon.stems("requests") | lexicon.MENTAL | {"find"}


class Clause(Struct, gc=False):
    link: str
    """The word or mark that joins it to the clause before."""
    words: list[str]
    starts: list[int]
    """Where a group of verbs may start."""


def has_a_verb(tokens: list[str]) -> bool:
    return any(map(_may_start, tokens))


def split_clauses(tokens: list[str]) -> list[Clause]:
    """A piece without a verb joins its neighbour, so a list stays with the verb that it belongs to."""
    clauses: list[Clause] = []
    for link, words in _pieces(tokens):
        if link == "as" and words[0] in lexicon.words("as_asked"):
            del words[0]
        starts = _verb_starts(words)
        last = clauses[-1] if clauses else None
        if last and link in _JOINS and not (starts and last.starts) and not (last.link in CONDITIONS and link == ","):
            last.starts += [len(last.words) + 1 + start for start in starts]
            last.words += [link, *words]
        elif words:
            clauses.append(Clause(link, words, starts))
    return clauses


def _pieces(tokens: list[str]) -> Iterator[tuple[str, list[str]]]:
    """The runs of words between marks and conjunctions, without what stands in brackets."""
    link, depth = "", 0
    words: list[str] = []
    for token in tokens:
        if token not in _BOUNDARIES:
            if not depth:
                words.append(token)
        elif token in "()" or depth:
            depth = max(0, depth + (token == "(") - (token == ")"))
        elif not words:
            words = ["it"] if token == "that" != link else []
            link = token if link not in CONDITIONS and (token not in _JOINS or not link) else link
        elif token == "that" and _takes_an_object(words):
            words.append("this")
        elif (words[-1], token) in _UNBROKEN:
            words.append(token)
        else:
            yield link, words
            link, words = token, []
    if words:
        yield link, words


def _takes_an_object(words: list[str]) -> bool:
    """Whether "that" after these words is a thing ("I cancelled that order"), and starts no clause."""
    return (is_past(words[-1]) or words[-3:-1] == ["did", "not"]) and stem(words[-1]) not in _TAKE_A_CLAUSE


def _verb_starts(words: list[str]) -> list[int]:
    starts = []
    for index in compress(count(), map(_may_start, words)):
        if words[index] not in ("i", "we"):
            if _is_verb(words, index):
                starts.append(index)
        elif index + 1 < len(words) and words[index + 1] not in HELPERS and not _may_start(words[index + 1]):
            starts.append(index + 1)
    return starts


@by_word
def _may_start(word: str) -> bool:
    return word in FINITE or word in OUTCOMES or word in ("i", "we", "unable") or is_past(word)


def _is_verb(words: list[str], index: int) -> bool:
    word, before, after = words[index], words[index - 1] if index else "", words[index + 1 : index + 4]
    if word in FINITE:
        is_of_a_moment = (word == "may" and after and after[0][0].isdigit()) or (word == "am" and before[:1].isdigit())
        return before != "to" and not is_of_a_moment
    if before in PRONOUNS or word in ("unable", "failed") or (word in OUTCOMES and "_" in word):
        return True
    if before in BEFORE_ADJECTIVE and not (before == "this" and index == 1):
        return not after and is_past(word) and before not in DETERMINERS and words[0] == "all"
    if not is_past(word) or word == "set":
        return _is_outcome(word, before, after)
    is_counted = (
        before.isdigit() and len(before) < 3 and word.endswith("ed") and after and after[0] not in FUNCTION_WORDS
    )
    # "Checked bags are free" and "the items returned are listed" have their verb further on.
    return not is_counted and (FINITE.isdisjoint(after) or after[0] in DETERMINERS)


def _is_outcome(word: str, before: str, after: list[str]) -> bool:
    """ "Payment successful" and "Alarm set for six", but not "a successful payment" or "Garden Set"."""
    if word == "set":
        return after[:1] in (["for"], ["to"], ["it"]) or (not after and before in ("", "all", "just"))
    return not after and word not in lexicon.words("also_adjectives")
