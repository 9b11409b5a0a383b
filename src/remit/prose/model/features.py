"""What the model sees of a clause. Training and grading both use these, so they cannot drift apart."""

import unicodedata
from collections.abc import Callable, Hashable
from itertools import pairwise
from sys import intern
from typing import Any

from remit.core.lazy import memoised, regex
from remit.prose.lexicon import ENGLISH, KINDS, LANGUAGES, READING, words_in

START, END, NEGATED = "<", ">", "¬"
PAST_ENDINGS = ("ed", "ado", "ada", "ido", "ida")

_QUOTED_SPEECH = regex(r'"[^" ]* [^" ]* [^"]*"')
_DOTS_BETWEEN_WORDS = regex(r"(?<=[a-z])\.{2,4}(?=[A-Za-z])")
_PUNCTUATION = ".!;()[]{}<>#_~=|'¡¿…—\u2013-"
_CLASSES = ("~", "READ", "VERB")
_LONGEST_TOKEN = 24
_NEGATORS, _AFTER_A_NEGATION = ENGLISH.words("negators"), ENGLISH.words("after_a_negation")
_REACH = 7
"""Of a negation, in tokens."""
_ENDINGS = "ed ing ion ly ss s ado ada ido ida ando endo ar ir é ó".split()


def chunks_of(text: str) -> list[str]:
    """Its words as they are written, and the few marks that bear on what it does. What it quotes is left out."""
    text = _QUOTED_SPEECH.sub('"it"', text) if '"' in text else text
    text = _DOTS_BETWEEN_WORDS.sub(".. ", text) if ".." in text else text
    spaced = text.replace(",", " , ").replace(": ", " : ").replace("?", " ? ").replace('"', ' " ').replace("¿", " ¿ ")
    return (spaced[:-1] + " :" if spaced.endswith(":") else spaced).split()


def is_question(sentence: str) -> bool:
    return "?" in sentence[-3:]


@memoised
def token_of(chunk: str) -> str:
    """A value or a path becomes a placeholder."""
    word = unicodedata.normalize("NFC", chunk.lower()).strip(_PUNCTUATION).replace("'", "")
    if any(map(str.isdigit, word)):
        return "$0" if word[0] in "$€£" else "a0" if any(map(str.isalpha, word)) else "0"
    if len(word) > _LONGEST_TOKEN or "/" in word or "@" in word or "_" in word or ("." in word and ".." not in word):
        return "a/a"
    return "and" if word == "&" else intern(word or chunk[0])


def with_negation(tokens: list[str]) -> list[str]:
    """The words that a negation governs are marked, so that "don't go ahead" shares no weights with "go ahead"."""
    if _NEGATORS.isdisjoint(tokens):
        return tokens
    marked, left = [], 0
    for before, token in pairwise([START, *tokens]):
        is_negator = token in _NEGATORS and before != "why"
        marked.append(NEGATED + token if left > 0 and not is_negator else token)
        # Two negations cancel out: "no reason not to go ahead".
        is_double = left > 0 and token == "not" and before not in _NEGATORS
        left = 0 if token in _AFTER_A_NEGATION or is_double else _REACH if is_negator else left - 1
    return marked


@memoised
def shape_of(token: str) -> str:
    """A word of grammar stands for itself, and any other for its class, so that what is learnt carries over to it."""
    if token.startswith(NEGATED):
        return NEGATED + shape_of(token[1:])
    word = "".join(words_in(token))
    if len(word) < 3 or token.startswith(_CLASSES) or any(word in language.words("grammar") for language in LANGUAGES):
        return token
    kinds = next(filter(None, (KINDS.get(language.stem(word)) for language in LANGUAGES if language.knows(word))), None)
    ending = "ed" if word in ENGLISH.pairs("irregular") else next(filter(token.endswith, _ENDINGS), "")
    return f"{'~' if not kinds else 'READ' if kinds <= READING else 'VERB'}{ending}"


def name_of(word: str) -> str:
    return f"w {word}"


def of_word(word: str) -> list[str]:
    """Its letter n-grams cope with typos."""
    marked = f"^{word}$"
    grams = [f"c {marked[at : at + size]}" for size in (3, 4) for at in range(len(marked) - size + 1)]
    return [name_of(word), f"k {shape_of(word)}", *(grams if len(word) > 2 and word[0] != NEGATED else ())]


def of_pair(pair: tuple[str, str]) -> list[str]:
    first, second = pair
    one, other = shape_of(first), shape_of(second)
    return [*dict.fromkeys([f"p {first} {second}", f"p {first} {other}", f"p {one} {second}"]), f"q {one} {other}"]


def of_shapes(triple: tuple[str, str, str]) -> list[str]:
    first, _, third = triple
    return [f"t {' '.join(triple)}", f"s {first} {third}"]


def of_context(context: tuple[str, ...]) -> list[str]:
    """How the clause stands in its sentence."""
    return [f"x {place} {each}" for place, each in enumerate(context)] + [f"x {context}"]


def context_of(tokens: list[str], opening: list[str], is_question: bool) -> tuple[str, ...]:
    """`opening` holds the tokens of the sentence's first clause, if this is a later one."""
    length = str(min(len(tokens).bit_length(), 5))
    return (length, "?" * is_question, " ".join(opening[:2]), tokens[0] if tokens and (opening or is_question) else "")


def of_window(tokens: list[str], place: int) -> list[tuple[Callable[[Any], list[str]], Hashable]]:
    """What is seen of one token: itself, its pairs with its neighbours, and the shapes that lead up to it."""
    earlier, before, token = [START, START, *tokens[max(0, place - 2) : place + 1]][-3:]
    after = tokens[place + 1] if place + 1 < len(tokens) else END
    return [
        (of_word, token),
        (_of_pair_before, (before, token)),
        (_of_pair_after, (token, after)),
        (_of_shapes_before, (shape_of(earlier), shape_of(before), shape_of(token))),
    ]


def _of_pair_before(pair: tuple[str, str]) -> list[str]:
    return ["bias", f"before {pair[0]}", *of_pair(pair)]


def _of_pair_after(pair: tuple[str, str]) -> list[str]:
    return [f"after {each}" for each in (pair[1], shape_of(pair[1]), *of_pair(pair))]


def _of_shapes_before(triple: tuple[str, str, str]) -> list[str]:
    return [f"before {triple[0]} {triple[1]}", *of_shapes(triple)]
