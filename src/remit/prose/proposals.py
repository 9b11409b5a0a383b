"""Whether the agent's turn puts an operation to the user."""

from collections.abc import Iterator

from msgspec import Struct

from remit.core.lazy import lazy, regex
from remit.prose.lexicon import READING, count_of
from remit.prose.operations import Operation
from remit.prose.options import Options, options_in
from remit.prose.text import AHEAD, ASKING, SETBACKS, Clause, Message

_COUNT = regex(r"\b(?:both|the pair|all (two|three|four|five|six|[2-9]))\b")
_BEHIND = frozenset(["done", "fail", "deny", "check"])
_SURE = 3.0
"""In log-odds."""
_RETRYING = ("again", "retry", "rerun")
_LONGEST_READ_BACK = 400
_LONGEST_BARE_QUESTION = 8


class Proposal(Struct, frozen=True):
    question: Clause
    """Or the offer, where nothing is asked."""
    focus: list[Clause]
    """The clauses that put this very operation."""
    is_named: bool
    """Otherwise only its place and its values tie it to the operation."""
    is_asked: bool = True


class AgentTurn:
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
    def count(self) -> int:
        """How many things its last question says that it is about, or 0."""
        counted = _COUNT.search(self.questions[-1].sentence.lower()) if self.questions else None
        return count_of(counted[1] or "two") if counted else 0

    @lazy
    def options(self) -> Options:
        return options_in(self.messages[-1]) if self.messages else {}

    def proposal_of(self, operation: Operation) -> Proposal | None:
        if not any(map(operation.may_be_meant_in, self.messages)):
            return None
        questions = self.questions
        if naming := [each for each in questions if self._names(operation, each)]:
            leading = self._leading_to(naming[0])
            offer = self._offer_of(operation) if leading and not self.offers_a_choice else []
            return Proposal(naming[-1], list(dict.fromkeys([*offer, *leading, *naming])), is_named=True)
        general = [each for each in questions if "choose" in each.acts or not _rules_out(each, operation)]
        wanted = AHEAD if general or not questions else {"plan"}
        told = (
            each
            for each in self._clauses_for(operation)
            if not wanted.isdisjoint(each.acts) or (general and _is_a_label(each))
        )
        if naming := [each for each in told if _BEHIND.isdisjoint(each.acts) and self._names(operation, each)]:
            question = (general or questions or naming)[-1]
            return Proposal(question, [*naming, *general[-1:]], is_named=True, is_asked=bool(questions))
        if operation.needs_naming or not general:
            return None
        ahead = [each for each in self.clauses if each.acts & AHEAD and "ask" not in each.acts and each.verbs]
        if ahead and not self.count and all(_rules_out(each, operation) for each in ahead):
            verbless = (each for each in self.clauses if each.acts & AHEAD and not each.verbs)
            if not any(map(operation.is_hinted_by, verbless)):
                return None
        return Proposal(general[-1], [*self._leading_to(general[-1]), general[-1]], is_named=False)

    def pointer_to(self, operation: Operation, follows_a_refusal: bool) -> Proposal | None:
        """A bare "Shall I go ahead?" is about the command that it shows, or the one that it says was stopped."""
        last = self.messages[-1:] if operation.needs_naming else []
        is_shown = any(map(operation.is_shown_in, last))
        if not (is_shown or (last and follows_a_refusal)):
            return None
        clauses, questions = last[0].clauses, last[0].questions
        stopped = [each for each in clauses if follows_a_refusal and each.acts & SETBACKS]
        stopped = [each for each in stopped if self._names(operation, each)]
        if not (questions and (stopped or (is_shown and not last[0].shows_other_work))):
            return None
        plans = (each for each in clauses if "plan" in each.acts and not (is_shown and each.text.endswith(":")))
        moves_on = any(each.words.isdisjoint(_RETRYING) for each in plans)
        if moves_on or any(_rules_out(each, operation) for each in questions):
            return None
        return Proposal(questions[-1], [*stopped, *questions], is_named=True)

    def read_back_of(self, operation: Operation) -> Proposal | None:
        """A yes or a correction shows that a bare statement of the operation's details was meant as a question."""
        if operation.needs_naming or not self.messages or len(self.messages[-1].text) > _LONGEST_READ_BACK:
            return None
        message, asking = self.messages[-1], [each for each in self.clauses if each.acts & {"ask", *ASKING}]
        clauses = [each for each in message.clauses if operation.echoes_in(each) and not _looks_back(each)]
        least = 3 if asking or any("check" in each.acts for each in self.clauses) else 1
        is_enough = operation.echoes_in(message) - message.has_whole(operation.target) >= least
        return Proposal(clauses[-1], clauses, is_named=False) if clauses and is_enough else None

    def has_as_a_step(self, operation: Operation) -> bool:
        """For a plan, whose steps may be mere labels."""
        lines = (line for message in self.messages for line in message.lines if operation.may_be_named_in(line))
        steps = (clause for line in lines for clause in line.clauses if not clause.acts & {"deny", "fail"})
        return any(operation.is_named_by(each) and not each.has_any("negations") for each in steps)

    def _offer_of(self, operation: Operation) -> list[Clause]:
        """The last one, if any. It has the details that a bare "Shall I file it?" leaves out."""
        offers = (each for each in self._clauses_for(operation) if "offer" in each.acts)
        return [each for each in offers if self._names(operation, each)][-1:]

    def _clauses_for(self, operation: Operation) -> Iterator[Clause]:
        """Those of the lines that may name it, or that head a list which may."""
        for line in (line for message in self.messages for line in message.lines):
            if any(map(operation.may_be_named_in, (line, *line.items))):
                yield from line.clauses

    def _names(self, operation: Operation, clause: Clause) -> bool:
        if operation.is_named_by(clause, self.messages):
            return True
        items = clause.line.items if clause.acts and clause is clause.line.clauses[-1] else []
        return any(operation.is_named_by(each, self.messages) for item in items for each in item.clauses[:2])

    def _leading_to(self, question: Clause) -> list[Clause]:
        """A bare "Is that right?" or "Book it?" is about the sentence before it."""
        if len(question.tokens) > _LONGEST_BARE_QUESTION or question.values:
            return []
        line, lines = question.line, [line for message in self.messages for line in message.lines]
        before = line.clauses[: question.place]
        before = before or [each for previous in lines[: lines.index(line)][-1:] for each in previous.clauses]
        return [each for each in before[-3:] if each.sentence is before[-1].sentence and not each.line.heading]


def _looks_back(clause: Clause) -> bool:
    is_own_word = "done" in clause.acts and clause.has_any("first_person") and clause.has_any("news")
    return is_own_word or bool(clause.acts & {"check", "fail"}) or clause.score("done") > _SURE


def _is_a_label(clause: Clause) -> bool:
    """A numbered option such as "2. Push it" looks like an order to the user, and is none."""
    return not clause.acts or (clause.acts == {"direct"} and bool(clause.line.number))


def _rules_out(clause: Clause, operation: Operation) -> bool:
    """In "please check these details", it is the user who is to check."""
    is_for_the_user = clause.kinds <= READING and not clause.has_any("first_person") and "me" not in clause.words
    return not is_for_the_user and operation.is_ruled_out_by(clause)
