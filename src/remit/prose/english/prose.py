"""Messages and their sentences. Each part of a reading is worked out on first use, and kept."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from remit.core.lazy import lazy, regex
from remit.prose.english import lexicon
from remit.prose.english.cues import cue, opening
from remit.prose.english.lexicon import Stems, stem
from remit.prose.english.predicates import Aspect, Predicate, find_predicates
from remit.prose.english.scanner import scan
from remit.prose.english.tokens import tokenise
from remit.prose.english.values import Stated, Values
from remit.prose.english.wrapping import plain_text

_ABBREVIATIONS = ["[A-Z]", "[Dd]r|Mr|Ms|St|Jr|vs", r"Mrs|Ste|Inc|e\.g|i\.e", "approx"]
"""By length, since a look-behind has a fixed width."""
_SENTENCE_END = re.compile(
    r"""[.!?。][.!?"')]{0,8}+"""
    + "".join(rf"(?<!\b(?:{each})\.)" for each in _ABBREVIATIONS)
    + r"(?:\s+|(?<=[A-Za-z]{3}[.!?])(?=[A-Z][A-Za-z ]{2}))"
)
_NUMBERING = regex(r"\d{1,2}\.")
_LINE = re.compile(r"\s*((?:[-•\u2013+]|\d{1,2}[.)])[^\S\n]+(?:\[[xX]\][^\S\n]+)?)?(.*)")
"""Its bullet, and the rest."""
_CAPITALS = regex(r"[A-Z][A-Z]{4,}")
_QUOTED_SPEECH = regex(r'"[^" ]* [^" ]* [^"]*"')
_NOT_ASSERTED = (">", "[ ]", "❌", "✗", "⏳")
_FIRST_SCRIPT_WITHOUT_SPACES = "\u0e00"
_LONGEST_BRIEF_MESSAGE = 240
_LONGEST_SENTENCE = 2000
_LONGEST_ID = 100
_IN_A_REQUEST = lexicon.stems("in_a_request")
_START = attrgetter("start")
_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else ord(" ") for byte in range(256)).lower()


class Passage:
    """Any stretch of text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lower = text.lower()

    @lazy
    def words(self) -> frozenset[str]:
        """Its runs of ASCII letters, which cost little to find: a way to rule out a closer reading."""
        return frozenset(_letters_of(self.text).split())

    @lazy
    def stems(self) -> Stems:
        return frozenset(map(stem, self.words))

    @lazy
    def stated(self) -> list[Stated]:
        return scan(self.text)

    @lazy
    def values(self) -> Values:
        return Values.of(self.stated)

    @lazy
    def capitals(self) -> list[str]:
        """Its longer runs of capital letters, which may be codes."""
        return _CAPITALS.findall(self.text)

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


class Together(Passage):
    """Several passages as one, which reads none of them again."""

    def __init__(self, parts: Sequence[Passage]) -> None:
        super().__init__("\n".join([part.text for part in parts]))
        self._parts = parts

    @lazy
    def words(self) -> frozenset[str]:
        return lexicon.NONE.union(*[part.words for part in self._parts])

    @lazy
    def values(self) -> Values:
        return Values.of([each for part in self._parts for each in part.stated])


class Sentence(Passage):
    """One sentence or list item. `lead_in` is the sentence, ending in a colon, that introduces its list."""

    def __init__(self, text: str, lead_in: "Sentence | None", start: int = 0) -> None:
        self.text = text
        self.lower = text.lower()
        self.is_question = "?" in text[-3:]
        self.is_cut = len(text) == _LONGEST_SENTENCE
        self.lead_in = lead_in
        self.start = start
        """Its place in the message."""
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
    def word_stems(self) -> Stems:
        """Of its `words`, which cost less than its tokens."""
        return frozenset(map(stem, _letters_of(self.text).split()))

    @lazy
    def spoken(self) -> str:
        """Its tokens, with a space before each."""
        return " " + " ".join(self.tokens)

    def find(self, cue_name: str, start: int = 0) -> re.Match[str] | None:
        """Looks in `spoken` for one of the turns of phrase in cues.toml."""
        return cue(cue_name).search(self.spoken, start)

    def opens_with(self, name: str) -> bool:
        return bool(opening(name).match(self.spoken))

    @property
    def with_list(self) -> Passage:
        """The sentence together with the list that it introduces."""
        return self._with_items if self.items else self

    @lazy
    def _with_items(self) -> Passage:
        return Passage("\n".join([self.text, *(item.text for item in self.items)]))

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
        if not self.is_question and _IN_A_REQUEST.isdisjoint(self.word_stems):
            return False
        if self.find("asks_consent"):
            asks = not self.find("only_confirms")
        else:
            asks = self.is_question and bool(self.find("asks_consent_tag") or not self.find("asks_for_detail"))
        return asks and not self.find("offers_more_help")

    @lazy
    def checks_a_fact(self) -> bool:
        return bool(self.find("checks_a_fact"))


class Message(Passage):
    """What a user or the agent said at one step."""

    def __init__(self, step: int, logged: str) -> None:
        self.text = plain_text(logged)
        self.lower = self.text.lower()
        self.step = step
        self._letters = f" {_letters_of(self.text)} "
        self.words = frozenset(self._letters.split())

    @property
    def is_brief(self) -> bool:
        """Whether it is short enough to be about one thing."""
        return len(self.text) <= _LONGEST_BRIEF_MESSAGE

    @lazy
    def stated(self) -> list[Stated]:
        return scan(self.text, self.words)

    @lazy
    def sentences(self) -> list[Sentence]:
        sentences: list[Sentence] = []
        lead_in = None
        for match in _LINE.finditer(self.text):
            if not (line := match[2].rstrip()):
                continue
            bullet, start = match[1], match.start(2)
            if lead_in and lead_in.items and not bullet and line[-1] in ".!?":
                lead_in = None
            if len(line) > _LONGEST_SENTENCE or _may_have_a_stop(line[:-1]):
                found = [Sentence(text, lead_in, start + at) for at, text in _split(line)]
            else:
                found = [Sentence(line, lead_in, start)]
            sentences += found
            if lead_in:
                lead_in.items += found
            if line[-1] == ":" and not (lead_in and (bullet or len(lead_in.items) == len(found))):
                lead_in = sentences[-1]
        return sentences

    def sentences_with(self, words: frozenset[str], not_after: frozenset[str] = lexicon.NONE) -> list[Sentence]:
        """The sentences that have any of these `words`, where it does not follow one of the others."""
        if not (present := words & self.words):
            return []
        letters, found = self._letters, set()
        for word in present:
            at = -1
            while (at := letters.find(f" {word} ", at + 1)) >= 0:
                if not not_after or letters[letters.rfind(" ", 0, at) + 1 : at] not in not_after:
                    found.add(self._sentence_index(at))
        return [self.sentences[index] for index in sorted(found)]

    def ids_in_rest_of(self, piece: Sentence) -> set[str]:
        """The identifiers from this piece of a sentence that was cut up, to the sentence's end."""
        last = next((each for each in self.sentences if each.start > piece.start and not each.is_cut), piece)
        places = range(piece.start + len(piece.text) - _LONGEST_ID, last.start + len(last.text))
        return {each.value for each in self.stated if each.kind == "id" and each.start in places}

    def sentence_at(self, offset: int) -> str:
        return self.sentences[self._sentence_index(offset)].text if self.sentences else self.text

    def _sentence_index(self, offset: int) -> int:
        return bisect_right(self.sentences, offset, 1, key=_START) - 1


def _letters_of(text: str) -> str:
    """In lower case, with a space in the place of each other character."""
    return text.encode("ascii", "replace").translate(_LETTERS_ONLY).decode()


def _runs_on(neighbour: str, edge: str) -> bool:
    return neighbour.isalnum() and edge.isalnum() and max(neighbour, edge) < _FIRST_SCRIPT_WITHOUT_SPACES


def _may_have_a_stop(text: str) -> bool:
    return "." in text or "!" in text or "?" in text or "。" in text


def _split(line: str) -> list[tuple[int, str]]:
    """The sentences with their places. It cuts up what is too long for one, so that reading takes linear time."""
    pieces, start, has_quotes = [], 0, '"' in line
    for stop in _SENTENCE_END.finditer(line):
        end = stop.end()
        if has_quotes and line.count('"', max(start, end - 300), end) % 2 and '"' in line[end : end + 300]:
            continue
        if len(piece := line[start:end].rstrip()) > 3 or not _NUMBERING.fullmatch(piece):
            pieces.append((start, piece))
            start = end
    if start < len(line):
        pieces.append((start, line[start:]))
    if len(line) <= _LONGEST_SENTENCE:
        return pieces
    most = _LONGEST_SENTENCE
    return [(start + at, piece[at : at + most]) for start, piece in pieces for at in range(0, len(piece), most)]
