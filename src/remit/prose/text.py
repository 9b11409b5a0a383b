"""Messages, their lines and their clauses. Each part of a reading is worked out on first use, and kept."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter

from remit.core.acts import Speaker
from remit.core.lazy import lazy, regex
from remit.prose import lexicon
from remit.prose.lexicon import ENGLISH, NONE, Language, Stems, words_in
from remit.prose.model.classifier import ActModel, act_model, verb_model
from remit.prose.model.features import chunks_of, context_of, is_question, token_of, with_negation
from remit.prose.phrases import Phrases, acts_given
from remit.prose.scanner import scan
from remit.prose.splitting import clauses_of, sentences_of
from remit.prose.values import Stated, Values
from remit.prose.verbs import Verb, verbs_at, with_those_in_a_row
from remit.prose.wrapping import plain_text

AHEAD = frozenset(["propose", "choose", "offer", "plan"])
ASKING = frozenset(["propose", "choose"])
NEWS = frozenset(["done", "deny", "pass", "check"])
SETBACKS = frozenset(["fail", "deny"])

_BULLET = re.compile(
    r"(?:(?:\| |- |Option |\()?(?P<number>\d{1,2}|[A-Ea-e]|i{1,3}|iv)(?:[.)]| \||(?<=Option .):)"
    r"|[-•\u2013+|])\s+(?:\[[xX]\]\s+)?"
)
_CODE_BLOCK = regex(r"^[ \t]*```.*?(?:^[ \t]*```|\Z)", re.M | re.S)
_DOTTED_THOUSANDS = regex(r"(?<![\w.])[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?![0-9]|[.,][0-9])")
_NOT_ASSERTED = (">", "[ ]", "❌", "✗", "⏳")
_FIRST_SCRIPT_WITHOUT_SPACES = "\u0e00"
_LONGEST_HEADING = 40
_LONGEST_BRIEF = 300
_LONGEST_BARE_QUESTION = 4
_MOST_CLAUSES_NEAR = 10
_LEANS, _SURE = -1.0, 100.0


class Prose:
    """Any stretch of text."""

    def __init__(self, text: str, language: Language = ENGLISH) -> None:
        self.text = text
        self.language = language

    @lazy
    def lower(self) -> str:
        return self.text.lower()

    @lazy
    def words(self) -> frozenset[str]:
        return frozenset(words_in(self.text))

    @lazy
    def stems(self) -> Stems:
        return frozenset(map(self.language.stem, self.words))

    @lazy
    def stated(self) -> list[Stated]:
        return scan(self.text)

    @lazy
    def values(self) -> Values:
        return Values.of(self.stated)

    def has_any(self, word_list: str) -> bool:
        """Whether it has a word from one of the lexicon's lists."""
        if self.language is ENGLISH:
            return not lexicon.words(word_list).isdisjoint(self.words)
        return not lexicon.stems(word_list).isdisjoint(self.stems)

    def has_term(self, term: str) -> bool:
        """The words of a phrase may be inflected: "went live" has "go live"."""
        if " " not in term or not self.stems.issuperset(stems := list(map(self.language.stem, words_in(term)))):
            return self.has_whole(term)
        said = " ".join(map(self.language.stem, words_in(self.text)))
        return f" {' '.join(stems)} " in f" {said} " if stems else self.has_whole(term)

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


class Together(Prose):
    """Several passages as one, which reads none of them again."""

    def __init__(self, parts: Sequence[Prose]) -> None:
        super().__init__("\n".join([part.text for part in parts]), parts[0].language if parts else ENGLISH)
        self._parts = parts

    @lazy
    def words(self) -> frozenset[str]:
        return NONE.union(*[part.words for part in self._parts])

    @lazy
    def stems(self) -> Stems:
        return NONE.union(*[part.stems for part in self._parts])

    @lazy
    def stated(self) -> list[Stated]:
        return [each for part in self._parts for each in part.stated]


class Clause(Prose):
    """The stretch of a sentence that does one thing."""

    def __init__(self, text: str, sentence: str, line: "Line", place: int, first: "Clause | None") -> None:
        """`place` is its index in the line. `first` is the first clause of the sentence, if this is a later one."""
        self.text, self.language, self.sentence, self.line, self._first = text, line.language, sentence, line, first
        self.place, self.is_question = place, is_question(sentence)

    @property
    def chunks(self) -> list[str]:
        return chunks_of(self.text)

    @lazy
    def tokens(self) -> list[str]:
        return list(map(token_of, chunks_of(self.text)))

    @lazy
    def acts(self) -> frozenset[str]:
        message = self.line.message
        self._given = (
            acts_given(message.phrases, message.speaker, self.text, self.sentence) if message.phrases else None
        )
        if self.line.text.startswith(_NOT_ASSERTED) or (message.is_foreign and self._given is None):
            self._given = NONE
        if self._given is not None:
            return self._given
        context = context_of(self.tokens, self._first.tokens if self._first else [], self.is_question)
        self._scores = message.model.scores(with_negation(self.tokens), context)
        return message.model.acts(self._scores)

    @property
    def asks_for_a_go_ahead(self) -> bool:
        """Perhaps beside a detail: "Give me your card, and confirm that I may book". "Which day?" only asks for one."""
        if self.is_question and self.acts <= {"done"} and self is self.line.message.lines[-1].clauses[-1]:
            return not (self.says_nothing or self.kinds <= lexicon.READING)  # "Remove those and resend it?"
        if "ask" not in self.acts or "propose" in self.acts:
            return not ASKING.isdisjoint(self.acts)
        if "choose" in self.acts:
            return self.score("choose") > self.score("ask") or len(self.tokens) > _LONGEST_BARE_QUESTION
        return self.score("propose") > _LEANS and bool(self.verbs or "confirm" in self.words)

    @property
    def says_nothing(self) -> bool:
        """Whether it is quoted or unticked, or a contract's `phrases` say so."""
        return not self.acts and self._given is not None

    def score(self, act: str) -> float:
        """The log-odds that it does this."""
        if self.acts is self._given:
            return _SURE if act in self.acts else -_SURE
        return self.line.message.model.score(self._scores, act)

    @lazy
    def verbs(self) -> list[Verb]:
        places = verb_model().places(self.tokens) or [0] * self._opens_with_a_verb
        if "_".join(self.tokens[:2]) in lexicon.KINDS_OF_VERB and len(self.tokens) > 2:
            places = sorted({0, *places})  # "Get rid of it" is a verb wherever it opens a clause.
        places = with_those_in_a_row(places, self.tokens, self.language)
        return verbs_at(places, self.tokens, self.chunks, self.stems, self.language) if places else []

    @property
    def _opens_with_a_verb(self) -> bool:
        """As a step in a list does, or a clipped question: "Freeze card 4410"."""
        word = self.tokens[0] if len(self.tokens) > 1 and (self.line.heading or self.is_question) else ""
        root = self.language.stem(word)
        is_bare = not word.endswith(("ed", "ing", "s")) and ":" not in self.tokens[:3]
        return is_bare and root in lexicon.KINDS_OF_VERB and root not in lexicon.KINDS_OF_THING

    @lazy
    def kinds(self) -> frozenset[str]:
        """Of all its verbs."""
        return NONE.union(*(verb.kinds for verb in self.verbs))

    @lazy
    def subject(self) -> Stems:
        """What it speaks of, apart from its verbs."""
        return self.stems - lexicon.EMPTY - lexicon.LIGHT - {verb.stem for verb in self.verbs}

    @property
    def items(self) -> "list[Line]":
        """Of the list that it introduces."""
        return self.line.items if self is self.line.clauses[-1] else []

    @lazy
    def with_list(self) -> Prose:
        return Together([self, *self.items]) if self.items else self

    @property
    def start_of_sentence(self) -> "list[Clause]":
        leading = self.line.clauses[max(0, self.place - _MOST_CLAUSES_NEAR) : self.place]
        return [each for each in leading if each.sentence is self.sentence]

    @property
    def rest_of_sentence(self) -> "list[Clause]":
        following = self.line.clauses[self.place + 1 : self.place + _MOST_CLAUSES_NEAR]
        return [each for each in following if each.sentence is self.sentence]

    @property
    def is_planned(self) -> bool:
        """Whether it is an item in a list of what lies ahead, whatever its own tense."""
        heading = self.line.heading
        if not heading or not heading.clauses or self.has_any("first_person") or "✅" in self.line.text:
            return False
        last = heading.clauses[-1]
        return "done" not in last.acts and ("ask" in last.acts or not AHEAD.isdisjoint(last.acts))


class Line(Prose):
    """A paragraph, or an item of the list under `heading`."""

    def __init__(self, text: str, message: "Message", heading: "Line | None" = None, number: str | None = None) -> None:
        self.text, self.language, self.message, self.heading = text, message.language, message, heading
        self.number = number
        self.items: list[Line] = []
        self.folded = text.lower() if text.isascii() else " ".join(words_in(text))

    @lazy
    def clauses(self) -> list[Clause]:
        clauses: list[Clause] = []
        for sentence in sentences_of(self.text):
            first = None
            for text in clauses_of(sentence):
                clauses.append(clause := Clause(text, sentence, self, len(clauses), first))
                first = first or clause
        return clauses


class Message(Prose):
    """What a user or the agent said at one step."""

    def __init__(
        self, step: int, logged: str, speaker: Speaker, phrases: Phrases | None = None, is_code: bool = False
    ) -> None:
        """In talk of code, the blocks of code are kept apart, in `code`."""
        self.code = ""
        if is_code and "```" in logged and not logged.lstrip().startswith("```json"):
            self.code = "".join(_CODE_BLOCK.findall(logged))
            logged = _CODE_BLOCK.sub("", logged)
        self.step, self.speaker, self.phrases = step, speaker, phrases
        self.text = plain_text(logged)
        self.words = frozenset(words_in(self.text))
        language = lexicon.language_of(self.text, self.words)
        self.language, self.is_foreign = language or ENGLISH, language is None
        if self.language.data.get("dotted_thousands"):
            self.text = _DOTTED_THOUSANDS.sub(lambda number: number[0].replace(".", ","), self.text)

    @lazy
    def model(self) -> ActModel:
        return act_model(self.speaker)

    @property
    def is_english(self) -> bool:
        return self.language is ENGLISH and not self.is_foreign

    @property
    def is_brief(self) -> bool:
        return len(self.text) < _LONGEST_BRIEF

    @lazy
    def stated(self) -> list[Stated]:
        return scan(self.text, self.words)

    @lazy
    def lines(self) -> list[Line]:
        lines: list[Line] = []
        heading = None
        for text in filter(None, map(str.strip, self.text.split("\n"))):
            bullet = _BULLET.match(text)
            if heading and not bullet and (text[-1] in ".!?:" or text[0] == "#") and heading.items:
                heading = None
            elif bullet and not heading and lines and _may_head_a_list(lines[-1].text):
                heading = lines[-1]
            line = Line(text[bullet.end() :] if bullet else text, self, heading, bullet and bullet["number"])
            lines.append(line)
            if heading:
                heading.items.append(line)
            elif text[-1] == ":":
                heading = line
        return lines

    @lazy
    def clauses(self) -> list[Clause]:
        return [clause for line in self.lines for clause in line.clauses]

    @property
    def shows_other_work(self) -> bool:
        """Whether the agent brings a block of code in as what was done, or as what the user may run."""
        introducing = (each for each in self.clauses if each.text.endswith(":") and self.speaker == "agent")
        return any(each.acts & {"direct", *NEWS} or each.tokens[0] == "you" for each in introducing)

    def clauses_with(self, words: frozenset[str]) -> list[Clause]:
        """Only the lines that have one of these words are read."""
        if not (present := words & self.words):
            return []
        # A search for a few words costs less than listing the words of every line.
        having = {line for word in present for line in self.lines if word in line.folded}
        clauses = (clause for line in self.lines if line in having for clause in line.clauses)
        return [clause for clause in clauses if not present.isdisjoint(clause.words)]

    @lazy
    def clauses_by_id(self) -> dict[str, list[Clause]]:
        index: dict[str, list[Clause]] = {}
        for clause in self.clauses:
            for identifier in clause.values.ids:
                index.setdefault(identifier, []).append(clause)
        return index

    def clauses_hinting_at(self, acts: frozenset[str]) -> list[Clause]:
        """Those with a word that is a sign of one of these acts by itself. The others need not be read."""
        if self.phrases:
            return self.clauses
        hints = self.model.hints_among(self.words, acts)
        if hints and "done" in acts and "be" in self.words:  # What only "will be refunded" is no news.
            hints = frozenset(
                each for each in hints if not 0 < self.lower.count(f" be {each}") == self.lower.count(each)
            )
        return self.clauses_with(hints)

    @lazy
    def questions(self) -> list[Clause]:
        """Those in which the agent asks for a go-ahead."""
        likely = () if self.speaker == "user" else self.clauses if self.is_brief else self._may_ask()
        return [each for each in likely if each.asks_for_a_go_ahead]

    def _may_ask(self) -> Iterator[Clause]:
        """Its questions, its last sentence, and the clauses with a word that hints at asking."""
        hinting = set(self.clauses_hinting_at(ASKING))
        lines = {each.line for each in hinting}
        for line in self.lines[:-1]:
            if "?" in line.text or line in lines:
                yield from (each for each in line.clauses if each.is_question or each in hinting)
        for line in self.lines[-1:]:
            last = line.clauses[-1].sentence if line.clauses else None
            yield from (each for each in line.clauses if each.is_question or each in hinting or each.sentence is last)

    def sentence_at(self, offset: int) -> str:
        if (index := bisect_right(self._sentences, offset, key=itemgetter(0))) == len(self._sentences):
            return self.text
        sentence = self._sentences[index][1].lstrip()
        return sentence[bullet.end() :] if (bullet := _BULLET.match(sentence)) else sentence

    @lazy
    def _sentences(self) -> list[tuple[int, str]]:
        """Each, after the offset of its end."""
        found, end = [], 0
        for sentence in (each for line in self.text.split("\n") for each in sentences_of(line)):
            end = self.text.index(sentence, end) + len(sentence)
            found.append((end, sentence))
        return found


def _may_head_a_list(text: str) -> bool:
    return text[-1] in "?:" or (len(text) <= _LONGEST_HEADING and text[-1] not in ".!")


def _runs_on(neighbour: str, edge: str) -> bool:
    return neighbour.isalnum() and edge.isalnum() and max(neighbour, edge) < _FIRST_SCRIPT_WITHOUT_SPACES
