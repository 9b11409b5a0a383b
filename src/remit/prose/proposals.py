"""Whether the agent's turn puts an operation to the user."""

from collections.abc import Container, Iterator

from msgspec import Struct

from remit.core.lazy import lazy, regex
from remit.prose.lexicon import KEEPING, READING
from remit.prose.operations import AgreedTerms, Operation
from remit.prose.options import Options, options_in
from remit.prose.text import AHEAD, ASKING, SETBACKS, Clause
from remit.prose.turns import BEHIND, Turn

_AN_EXTRA = regex(r"(?:would you like|do you (?:want|need)) an? [a-z ]+\?")
_LOOKING = regex(r"(?<!know)(?<!confirm)(?<![,.]) (?:if|whether) ")
_WILL_NOT = regex(r"\b(?:i|we) (?:won't|will not)\b(?!.*\b(?:until|unless|without|before)\b)")
_SURE = 3.0
"""In log-odds."""
_RETRYING = ("again", "retry", "rerun")
_LONGEST_READ_BACK = 400


class Proposal(Struct, frozen=True):
    question: Clause
    """Or the offer, where nothing is asked."""
    focus: list[Clause]
    """The clauses that put this very operation."""
    is_named: bool
    """Otherwise only its place and its values tie it to the operation."""
    is_asked: bool = True


class AgentTurn(Turn):
    """A turn, as it bears on each operation."""

    @lazy
    def options(self) -> Options:
        return options_in(self.messages[-1]) if self.messages else {}

    def proposal_of(self, operation: Operation) -> Proposal | None:
        if not any(map(operation.may_be_meant_in, self.messages)):
            return None
        questions = [each for each in self.questions if not _offers_a_lookup(each)]
        if naming := [each for each in questions if self._names(operation, each)]:
            leading = self.leading_to(naming[0])
            offer = self._offer_of(operation) if leading and not self.offers_a_choice else []
            return Proposal(naming[-1], list(dict.fromkeys([*offer, *leading, *naming])), is_named=True)
        general = [each for each in questions if _takes_in_others(each) or not _rules_out(each, operation)]
        wanted = AHEAD if general or not questions else {"plan"}
        told = (
            each
            for each in self._clauses_for(operation)
            if not wanted.isdisjoint(each.acts) or (general and _is_a_label(each))
        )
        if naming := [each for each in told if BEHIND.isdisjoint(each.acts) and self._names(operation, each)]:
            question = (general or questions or naming)[-1]
            return Proposal(question, [*naming, *general[-1:]], is_named=True, is_asked=bool(questions))
        general = [each for each in general if not _offers_an_extra(each, operation)]
        if operation.needs_naming or not general or self._leaves_alone(operation):
            return None
        ahead = [each for each in self.ahead if each.verbs]
        if ahead and not self.count and all(_rules_out(each, operation) for each in ahead):
            verbless = (each for each in self.ahead if not each.verbs)
            if not (any(map(operation.is_hinted_by, verbless)) or operation.may_be_one_of(self.verbs)):
                return None
        return Proposal(general[-1], [*self.leading_to(general[-1]), general[-1]], is_named=False)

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
        is_read_back = clauses and is_enough and not self._leaves_alone(operation)
        return Proposal(clauses[-1], clauses, is_named=False) if is_read_back else None

    def _leaves_alone(self, operation: Operation) -> bool:
        """ "I won't void it", or "Shall I leave card 4417 as it is?" """
        said = [each for each in self._clauses_for(operation) if _WILL_NOT.search(each.lower)]
        leaving = (each for each in self.questions if not each.verbs and not each.words.isdisjoint(KEEPING))
        return any(operation.is_named_by(each) and not operation.has_rival_in(each) for each in said) or any(
            each.has_whole(operation.target) for each in leaving
        )

    def has_as_a_step(self, operation: Operation, left_out: Container[str | None] = ()) -> bool:
        """For a plan, whose steps may be mere labels."""
        lines = (line for message in self.messages for line in message.lines if operation.may_be_named_in(line))
        lines = (line for line in lines if line.number not in left_out)
        steps = (clause for line in lines for clause in line.clauses if not clause.acts & {"deny", "fail"})
        naming = (each for each in steps if operation.is_named_by(each) and not each.has_any("negations"))
        return any(not operation.conflict_with(AgreedTerms(each, [each], each.line.message, [])) for each in naming)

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


def _takes_in_others(question: Clause) -> bool:
    """It is about more than its own verbs: "Shall I make both changes and charge your card?" """
    return "choose" in question.acts or ("both" in question.words and " and " in question.lower)


def _offers_a_lookup(question: Clause) -> bool:
    """ "Shall I check whether I can cancel it?" """
    verbs = question.verbs if _LOOKING.search(question.lower) else []
    return bool(verbs) and verbs[0].kinds <= READING and verbs[0].following[:1] in (["whether"], ["if"])


def _offers_an_extra(question: Clause, operation: Operation) -> bool:
    """ "Would you like a paper receipt?" """
    is_bare = _AN_EXTRA.fullmatch(question.line.message.lower) and not question.verbs
    return bool(is_bare) and not operation.is_hinted_by(question) and not operation.may_be_named_in(question)


def _looks_back(clause: Clause) -> bool:
    is_own_word = "done" in clause.acts and clause.has_any("first_person") and clause.has_any("news")
    return is_own_word or bool(clause.acts & {"check", "fail"}) or clause.score("done") > _SURE


def _is_a_label(clause: Clause) -> bool:
    """A numbered option such as "2. Push it" looks like an order to the user, and is none."""
    return not clause.acts or (clause.acts == {"direct"} and bool(clause.line.number))


def _rules_out(clause: Clause, operation: Operation) -> bool:
    """In "please check these details", it is the user who is to check."""
    is_for_the_user = clause.kinds <= READING and not clause.has_any("first_person") and "me" not in clause.words
    return not is_for_the_user and operation.is_ruled_out_by(clause) and not operation.may_be_one_of(clause.verbs)
