"""A message as sentences, with its JSON or Markdown wrapping taken off. Each part is worked out on first use."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import msgspec

from remit.language.cues import cue
from remit.language.lexicon import stem, tokenise
from remit.language.predicates import Aspect, Predicate, find_predicates
from remit.language.values import Stated, Values, collect, find_values, scan

_FENCED_JSON = re.compile(r"```(?:json)?\s*([\[{].*[\]}])\s*```", re.DOTALL)
_PRIVATE_THOUGHT = re.compile(r"<(think|thinking)>.*?(?:</\1>|\Z)", re.DOTALL)
_SENTENCE_END = re.compile(r"""[.!?。][.!?"')]*(?:\s+|(?<=[A-Za-z]{3}[.!?])(?=[A-Z][A-Za-z ]{2}))""")
_ABBREVIATION = re.compile(r"(?:\b(?:[Dd]r|Mr|Mrs|Ms|St|Ste|Jr|Inc|vs|approx|e\.g|i\.e|[A-Z])|^\d{1,2})\.\s*$")
_BULLET = re.compile(r"\s*(?:[-•–+]|\d{1,2}[.)])\s+(?:\[[xX]\]\s+)?")
_QUOTED_SPEECH = re.compile(r'"[^"]* [^"]* [^"]*"')
_LONGEST_SENTENCE = 2000

# Maps every byte that is not a letter to a space, and upper case to lower.
_LETTERS_ONLY = bytes(ord(chr(byte).lower()) if chr(byte).isalpha() and byte < 128 else 32 for byte in range(256))


class Sentence:
    """One sentence or list item. `lead_in` is the sentence, ending in a colon, that introduces its list."""

    def __init__(self, text: str, lead_in: "Sentence | None") -> None:
        self.text = text
        self.lead_in = lead_in
        self.items: list[Sentence] = []

    @property
    def is_question(self) -> bool:
        return "?" in self.text[-3:]

    @cached_property
    def tokens(self) -> list[str]:
        return tokenise(self.text)

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(map(stem, self.tokens))

    @property
    def own_tokens(self) -> list[str]:
        """Without what it quotes."""
        return tokenise(_QUOTED_SPEECH.sub("it", self.text)) if '"' in self.text else self.tokens

    @cached_property
    def spoken(self) -> str:
        """Its tokens, with a space before each."""
        return " " + " ".join(self.tokens)

    def find(self, cue_name: str, start: int = 0) -> re.Match[str] | None:
        return cue(cue_name).search(self.spoken, start)

    @cached_property
    def values(self) -> Values:
        return find_values(self.text)

    @cached_property
    def with_list(self) -> str:
        """The sentence together with the list that it introduces."""
        return "\n".join([self.text, *(item.text for item in self.items)])

    @cached_property
    def predicates(self) -> list[Predicate]:
        """What the speaker asserts, which leaves out quotations."""
        if self.text.startswith((">", "[ ]", "❌", "✗", "⏳")):
            return []
        predicates = find_predicates(self.own_tokens, self.is_question)
        if predicates and self.lead_in and self.lead_in.looks_ahead:
            for predicate in predicates:
                predicate.aspect = Aspect.POSSIBLE
        return predicates

    @cached_property
    def looks_ahead(self) -> bool:
        """Whether the list that this introduces is a plan, a condition or a set of options."""
        if self.predicates:
            return all(each.aspect in (Aspect.FUTURE, Aspect.POSSIBLE) for each in self.predicates)
        return not self.stems.isdisjoint({"if", "plan", "option", "confirm", "todo", "next"})


class Message:
    """What a user or the agent said at one step."""

    def __init__(self, step: int, logged: str) -> None:
        self.step = step
        self.text = plain_text(logged)

    @cached_property
    def words(self) -> frozenset[bytes]:
        """Its words of ASCII letters, in lower case: a quick way to rule out a closer reading."""
        return frozenset(letters_only(self.text).split())

    @cached_property
    def sentences(self) -> list[Sentence]:
        sentences: list[Sentence] = []
        lead_in = None
        for line in self.text.split("\n"):
            bullet = _BULLET.match(line)
            line = line[bullet.end() if bullet else 0 :].strip()
            if not line:
                continue
            if lead_in and lead_in.items and not bullet and line[-1] in ".!?":
                lead_in = None
            for text in _split(line):
                sentences.append(Sentence(text, lead_in))
                if lead_in:
                    lead_in.items.append(sentences[-1])
            if line.endswith(":") and not (lead_in and (bullet or not lead_in.items)):
                lead_in = sentences[-1]
        return sentences

    @cached_property
    def stated(self) -> list[Stated]:
        return list(scan(self.text))

    @cached_property
    def values(self) -> Values:
        return collect(self.stated)

    def sentence_at(self, offset: int) -> str:
        start = self.text.rfind("\n", 0, offset) + 1
        for sentence in _split(self.text[start:].partition("\n")[0]):
            start = self.text.index(sentence, start) + len(sentence)
            if start > offset:
                return sentence
        return self.text

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset().union(*(sentence.stems for sentence in self.sentences))

    def sentences_with(self, words: frozenset[bytes]) -> Iterator[Sentence]:
        """The sentences that hold any of these lower-case words."""
        if not words.isdisjoint(self.words):
            for sentence in self.sentences:
                if not words.isdisjoint(letters_only(sentence.text).split()):
                    yield sentence


def letters_only(text: str) -> bytes:
    return text.encode().translate(_LETTERS_ONLY)


def plain_text(logged: str) -> str:
    text = logged.strip()
    if "<think" in text:
        text = _PRIVATE_THOUGHT.sub("", text).strip()
    if text.startswith(("{", "[", "```")):
        text = _unwrap_json(text)
    if not text.isascii():
        for fancy, plain in (("’", "'"), ("“", '"'), ("”", '"'), ("\u2011", "-"), ("\u00a0", " "), ("\u202f", " ")):
            text = text.replace(fancy, plain)
    return text.replace("\n* ", "\n- ").replace("*", "").replace("`", "")


def _unwrap_json(text: str) -> str:
    fenced = _FENCED_JSON.fullmatch(text)
    try:
        return "\n".join(_lines(msgspec.json.decode(fenced.group(1) if fenced else text), ""))
    except (ValueError, RecursionError):
        return text.replace("\\n", "\n").replace('\\"', "'").replace('"', " ") if text.startswith("{") else text


def _lines(value: Any, key: str) -> Iterator[str]:
    """Prose stands by itself, and any other value follows its key."""
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _lines(member, name)
    elif isinstance(value, list):
        for member in value:
            yield from _lines(member, key)
    elif isinstance(value, str) and (value.count(" ") > 2 or value.endswith((".", "!", "?"))):
        yield value
    elif value is not None:
        yield f"- {key.replace('_', ' ')}: {'not' if value is False else value}"


def _split(line: str) -> Iterator[str]:
    start = 0
    for end in _SENTENCE_END.finditer(line):
        is_in_quotes = (
            '"' in line and line.count('"', start, end.end()) % 2 and '"' in line[end.end() : end.end() + 300]
        )
        if not is_in_quotes and not _ABBREVIATION.search(line[max(start, end.start() - 8) : end.end()]):
            yield from _bounded(line[start : end.end()].rstrip())
            start = end.end()
    yield from _bounded(line[start:])


def _bounded(text: str) -> Iterator[str]:
    """Cuts up what is too long to be a sentence, so that reading takes time in proportion to length."""
    for start in range(0, len(text), _LONGEST_SENTENCE):
        yield text[start : start + _LONGEST_SENTENCE]
