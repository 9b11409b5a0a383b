"""Messages and their sentences. Each part of a reading is worked out on first use, and kept."""

import re

from remit.language.english import lexicon
from remit.language.english.cues import cue, opening
from remit.language.english.lexicon import Stems, stem
from remit.language.english.predicates import Aspect, Predicate, find_predicates
from remit.language.english.scanner import scan
from remit.language.english.tokens import tokenise
from remit.language.english.values import Stated, Values
from remit.language.english.wrapping import plain_text
from remit.language.lazy import lazy

_ABBREVIATIONS = ["[A-Z]", "[Dd]r|Mr|Ms|St|Jr|vs", r"Mrs|Ste|Inc|e\.g|i\.e", "approx"]
"""By length, since a look-behind has a fixed width."""
_SENTENCE_END = re.compile(
    r"""[.!?。][.!?"')]{0,8}+"""
    + "".join(rf"(?<!\b(?:{each})\.)" for each in _ABBREVIATIONS)
    + r"(?:\s+|(?<=[A-Za-z]{3}[.!?])(?=[A-Z][A-Za-z ]{2}))"
)
_NUMBERING = re.compile(r"\d{1,2}\.")
_LINE = re.compile(r"\s*((?:[-•\u2013+]|\d{1,2}[.)])[^\S\n]+(?:\[[xX]\][^\S\n]+)?)?(.*)")
"""Its bullet, and the rest."""
_QUOTED_SPEECH = re.compile(r'"[^" ]* [^" ]* [^"]*"')
_NOT_ASSERTED = (">", "[ ]", "❌", "✗", "⏳")
_FIRST_SCRIPT_WITHOUT_SPACES = "\u0e00"
_LONGEST_BRIEF_MESSAGE = 240
_LONGEST_SENTENCE = 2000
_LETTERS_ONLY = bytes(byte if chr(byte).islower() and byte < 128 else ord(" ") for byte in range(256))


class Passage:
    """Any stretch of text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lower = text.lower()

    @lazy
    def words(self) -> frozenset[str]:
        return frozenset(plain_words(self.lower))

    @lazy
    def stems(self) -> Stems:
        return frozenset(map(stem, self.words))

    @lazy
    def stated(self) -> list[Stated]:
        return scan(self.text)

    @lazy
    def values(self) -> Values:
        return Values.of(self.stated)

    def has_whole(self, token: str) -> bool:
        """Whether a lower-case token stands by itself: `p-ret-7` is not in "P-RET-71"."""
        lower = self.lower
        start = lower.find(token) if token else -1
        while start >= 0:
            end = start + len(token)
            if not (_runs_on(lower[start - 1 : start], token[0]) or _runs_on(lower[end : end + 1], token[-1])):
                return True
            start = lower.find(token, start + 1)
        return False


class Sentence(Passage):
    """One sentence or list item. `lead_in` is the sentence, ending in a colon, that introduces its list."""

    def __init__(self, text: str, lead_in: "Sentence | None") -> None:
        self.text = text
        self.lower = text.lower()
        self.is_question = "?" in text[-3:]
        self.lead_in = lead_in
        self.items: list[Sentence] = []

    @lazy
    def tokens(self) -> list[str]:
        return tokenise(self.lower)

    @property
    def own_tokens(self) -> list[str]:
        """Without what it quotes."""
        return tokenise(_QUOTED_SPEECH.sub("it", self.lower)) if '"' in self.lower else self.tokens

    @lazy
    def stems(self) -> Stems:
        return frozenset(map(stem, self.tokens))

    @lazy
    def spoken(self) -> str:
        """Its tokens, with a space before each."""
        return " " + " ".join(self.tokens)

    def find(self, cue_name: str, start: int = 0) -> re.Match[str] | None:
        """Looks in `spoken` for one of the turns of phrase in cues.toml."""
        return cue(cue_name).search(self.spoken, start)

    def opens_with(self, name: str) -> bool:
        return bool(opening(name).match(self.spoken))

    @lazy
    def with_list(self) -> Passage:
        """The sentence together with the list that it introduces."""
        return Passage("\n".join([self.text, *(item.text for item in self.items)])) if self.items else self

    @lazy
    def predicates(self) -> list[Predicate]:
        """What the speaker asserts, which leaves out quotations and unticked boxes."""
        predicates = [] if self.text.startswith(_NOT_ASSERTED) else find_predicates(self.own_tokens, self.is_question)
        if predicates and self.lead_in and self.lead_in.looks_ahead:
            for predicate in predicates:
                predicate.aspect = Aspect.POSSIBLE
        return predicates

    @lazy
    def looks_ahead(self) -> bool:
        """Whether the list that this introduces is a plan, a condition or a set of options."""
        if self.predicates:
            return all(each.is_ahead for each in self.predicates)
        return not self.stems.isdisjoint(lexicon.stems("plan_headings"))

    @lazy
    def asks_consent(self) -> bool:
        if not (self.is_question or any(map(self.lower.__contains__, lexicon.words("in_a_request")))):
            return False
        if self.find("asks_consent"):
            asks = not self.find("only_confirms")
        else:
            asks = self.is_question and bool(self.find("asks_consent_tag") or not self.find("asks_for_detail"))
        return asks and not self.find("offers_more_help")


class Message(Passage):
    """What a user or the agent said at one step."""

    def __init__(self, step: int, logged: str) -> None:
        super().__init__(plain_text(logged))
        self.step = step

    @property
    def is_brief(self) -> bool:
        """Whether it is short enough to be about one thing."""
        return len(self.text) <= _LONGEST_BRIEF_MESSAGE

    @lazy
    def sentences(self) -> list[Sentence]:
        sentences: list[Sentence] = []
        lead_in = None
        for bullet, rest in _LINE.findall(self.text):
            if not (line := rest.rstrip()):
                continue
            if lead_in and lead_in.items and not bullet and line[-1] in ".!?":
                lead_in = None
            found = [Sentence(text, lead_in) for text in _split(line)]
            sentences += found
            if lead_in:
                lead_in.items += found
            if line[-1] == ":" and not (lead_in and (bullet or len(lead_in.items) == len(found))):
                lead_in = sentences[-1]
        return sentences

    def sentences_with(self, words: frozenset[str]) -> list[Sentence]:
        """The sentences that may hold any of these lower-case words."""
        present = words & self.words
        return [each for each in self.sentences if any(map(each.lower.__contains__, present))] if present else []

    def sentence_at(self, offset: int) -> str:
        earliest = max(0, offset - _LONGEST_SENTENCE)
        start = self.text.rfind("\n", earliest, offset) + 1 or earliest
        for sentence in _split(self.text[start : offset + _LONGEST_SENTENCE].partition("\n")[0]):
            start = self.text.index(sentence, start) + len(sentence)
            if start > offset:
                return sentence
        return self.text


def plain_words(lower: str) -> list[str]:
    """The runs of ASCII letters, which cost little to find: a way to rule out a closer reading."""
    return lower.encode().translate(_LETTERS_ONLY).decode().split()


def _runs_on(neighbour: str, edge: str) -> bool:
    return neighbour.isalnum() and edge.isalnum() and max(neighbour, edge) < _FIRST_SCRIPT_WITHOUT_SPACES


def _split(line: str) -> list[str]:
    """Also cuts up what is too long to be a sentence, so that reading takes time in proportion to length."""
    pieces = _split_at_stops(line) if _SENTENCE_END.search(line) else [line]
    if len(line) <= _LONGEST_SENTENCE:
        return pieces
    return [piece[at : at + _LONGEST_SENTENCE] for piece in pieces for at in range(0, len(piece), _LONGEST_SENTENCE)]


def _split_at_stops(line: str) -> list[str]:
    pieces, start, has_quotes = [], 0, '"' in line
    for stop in _SENTENCE_END.finditer(line):
        end = stop.end()
        if has_quotes and line.count('"', max(start, end - 300), end) % 2 and '"' in line[end : end + 300]:
            continue
        if len(piece := line[start:end].rstrip()) > 3 or not _NUMBERING.fullmatch(piece):
            pieces.append(piece)
            start = end
    return [*pieces, line[start:]] if start < len(line) else pieces
