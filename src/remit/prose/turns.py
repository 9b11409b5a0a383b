"""What the agent's turn asks, and what it says lies ahead."""

from remit.core.lazy import lazy, regex
from remit.prose.lexicon import count_of
from remit.prose.text import AHEAD, Clause, Message
from remit.prose.verbs import Verb

BEHIND = frozenset(["done", "fail", "deny", "check"])

_COUNT = regex(r"\b(?:both|the pair|(?:all|first|these|those|the) (two|three|four|five|six|[2-9])\b(?![.,:]\d))\b")
_LONGEST_BARE_QUESTION = 8
_LONGEST_ASIDE = 600


class Turn:
    """What the agent said last before the user spoke, or before it acted."""

    def __init__(self, messages: list[Message]) -> None:
        self.messages = messages

    @lazy
    def clauses(self) -> list[Clause]:
        return [clause for message in self.messages for clause in message.clauses]

    @lazy
    def questions(self) -> list[Clause]:
        return [question for message in self.messages for question in message.questions]

    @lazy
    def asks_for_a_detail(self) -> bool:
        return any("ask" in clause.acts for clause in self.clauses)

    @lazy
    def offers_a_choice(self) -> bool:
        return any("choose" in each.acts for each in self.questions)

    @lazy
    def offers(self) -> bool:
        return any("offer" in each.acts for each in self.clauses)

    @lazy
    def puts_nothing_new(self) -> bool:
        """Whether it only explains, and at most asks the same again: "It is free. Shall I go ahead?" """
        if not 0 < sum(len(each.text) for each in self.messages) < _LONGEST_ASIDE:
            return False
        if any(each.verbs or each.values or each.items for each in self.questions):
            return False
        if self.questions:
            return not (self.verbs or any(each.line.heading for each in self.clauses))
        return not (self.asks_for_a_detail or (self.offers and self.verbs))

    @lazy
    def count(self) -> int:
        """How many things its last question says that it is about, or 0."""
        said = (*self.leading_to(self.questions[-1])[:1], self.questions[-1]) if self.questions else ()
        counted = _COUNT.search(" ".join(each.sentence for each in said).lower())
        return count_of(counted[1] or "two") if counted else 0

    @lazy
    def ahead(self) -> list[Clause]:
        """What it says that it can or will do, with the rest of those sentences and their lists."""
        leading = (each for each in self.clauses if each.acts & AHEAD and "ask" not in each.acts)
        rests = (rest for each in leading for rest in (each, *each.rest_of_sentence))
        listed = (each for each in self.clauses if each.is_planned)
        return [each for each in dict.fromkeys([*rests, *listed]) if BEHIND.isdisjoint(each.acts)]

    @lazy
    def verbs(self) -> list[Verb]:
        """Of what lies ahead, each once."""
        return list({verb.stem: verb for each in self.ahead for verb in each.verbs}.values())

    @lazy
    def puts_several(self) -> bool:
        return bool(
            self.count
            or len({each.kinds for each in self.verbs}) > 1
            or any("both" in each.words for each in self.ahead)
        )

    def leading_to(self, question: Clause) -> list[Clause]:
        """A bare "Is that right?" or "Book it?" is about the sentence before it."""
        if len(question.tokens) > _LONGEST_BARE_QUESTION or question.values:
            return []
        line, lines = question.line, [line for message in self.messages for line in message.lines]
        before = line.clauses[: question.place]
        before = before or [each for previous in lines[: lines.index(line)][-1:] for each in previous.clauses]
        return [each for each in before[-3:] if each.sentence is before[-1].sentence and not each.line.heading]
