"""Looks back from an operation for the exchange that decides whether the user agreed to it."""

from enum import Enum, auto

from msgspec import Struct

from remit.prose.conversation import Conversation
from remit.prose.exchanges import AGAINST, Exchange
from remit.prose.operations import AgreedTerms, Operation
from remit.prose.proposals import AgentTurn, Proposal
from remit.prose.reactions import reaction_to
from remit.prose.reuse import has_new_details_from, what_was_put
from remit.prose.stances import Aim, Reaction, Stance
from remit.prose.text import AHEAD, Clause, Message, Prose, Together
from remit.prose.tool_operations import ToolOperation

MOST_EXCHANGES = 20
"""A go-ahead from further back has lapsed, unless it was a standing one."""
LONG_EXCHANGE, MOST_CHARACTERS_REREAD = 10_000, 10_000_000
_GOING_AHEAD = ("ahead", "proceed")
_MOST_MENDING = 4
"""Exchanges, in which a detail of a failed try is settled."""
_INVITING = (["if", "you"], ["if", "youd"])
_SURE = 1.5
_LONGEST_BARE_ANSWER = 80


class Answer(Enum):
    AGREED = auto()
    REQUESTED = auto()
    NEVER_PUT = auto()
    DID_NOT_WAIT = auto()
    NOT_AGREED = auto()
    WITHDRAWN = auto()
    OTHER_DETAILS = auto()
    FOREIGN = auto()
    TOO_LONG = auto()
    USED = auto()
    OTHER_ATTEMPT = auto()
    CANCELLED = auto()


class Quote(Struct, frozen=True):
    step: int
    text: str


class Consent(Struct, frozen=True):
    """The verdict on an operation, with the words that decided it."""

    answer: Answer
    put: Quote | None = None
    reply: Quote | None = None
    difference: str = ""
    terms: AgreedTerms | None = None
    is_standing: bool = False
    spent_by: int = 0
    """The step of the call that used the go-ahead up, or whose refusal cancelled it."""

    def is_given(self, requests_count: bool) -> bool:
        return self.answer is Answer.AGREED or (requests_count and self.answer is Answer.REQUESTED)


def find_consent(
    conversation: Conversation, operation: Operation, requests_count: bool, since: int = 0, before: int = 0
) -> Consent:
    """The latest exchange about the operation decides. `since` and `before` are steps that bound the search."""
    steps = conversation.user_steps_before(before or operation.step, MOST_EXCHANGES, since)
    consent = _Search(conversation, operation, requests_count).run(steps)
    unanswered = AgentTurn(conversation.turn_before(operation.step)[-1:])
    if unanswered.questions and not consent.is_standing and (proposal := unanswered.proposal_of(operation)):
        question = proposal.question
        if question.is_question or question.score("propose") > _SURE:
            return Consent(Answer.DID_NOT_WAIT, _quote(question))
    return consent


class _Search:
    def __init__(self, conversation: Conversation, operation: Operation, requests_count: bool) -> None:
        self._conversation, self._operation, self._requests_count = conversation, operation, requests_count
        self._later: Reaction | None = None
        """A request, a correction or a bare go-ahead that answered no proposal, and so may answer an earlier one."""
        self._was_added = False
        """Once the user has asked for it as something more, only a turn that speaks of it can have put it."""
        self._unanswered: Consent | None = None
        self._retry: Consent | None = None
        """A go-ahead for one changed detail, which counts if the action itself was agreed before."""

    def run(self, steps: list[int]) -> Consent:
        conversation = self._conversation
        for exchange in map(
            conversation.exchange if self._operation.needs_naming else conversation.resumed_exchange, steps
        ):
            if consent := self._read(exchange):
                is_agreed = consent.is_given(self._requests_count) or consent.answer is Answer.OTHER_DETAILS
                return self._retry if self._retry and is_agreed else consent
        return self._request() or self._unanswered or Consent(Answer.NEVER_PUT)

    def _read(self, exchange: Exchange) -> Consent | None:
        answer, turn, operation = exchange.answer, exchange.turn, self._operation
        if exchange.is_foreign and (turn.messages or self._requests_count):
            return Consent(Answer.FOREIGN, None, Quote(answer.step, answer.text))
        follows_a_refusal = self._conversation.has_a_refusal_before(answer.step)
        proposal = turn.proposal_of(operation) or turn.pointer_to(operation, follows_a_refusal)
        if not proposal and (mended := self._mended(exchange)):
            self._retry = self._retry or mended
            return None
        if not (proposal or len(answer.text) < _LONGEST_BARE_ANSWER or operation.may_be_meant_in(answer)):
            return None
        if self._is_over_budget(exchange):
            return Consent(Answer.TOO_LONG, None, Quote(answer.step, answer.text))
        if not (proposal and proposal.is_asked) and (exchange.corrects or (exchange.agrees and not exchange.orders)):
            proposal = turn.read_back_of(operation) or proposal
        proposal = proposal or self._presented(exchange) or self._offered(exchange)
        reaction = reaction_to(operation, exchange, proposal)
        if added := self._request_for_more(exchange):
            self._was_added, reaction = True, Reaction(Stance.ASKS, added, Aim.THIS)
        if self._was_added and operation.is_new_to(exchange.said_before):
            proposal = None
        # After an offer and a question about a detail, a bare yes answers the question.
        is_explicit = reaction and (reaction.stance is not Stance.YES or self._is_ordered_in(exchange))
        if proposal and (proposal.is_asked or is_explicit or not turn.asks_for_a_detail):
            return self._read_answer(exchange, proposal, reaction)
        return self._read_unprompted(turn, reaction) if reaction else None

    def _request_for_more(self, exchange: Exchange) -> Clause | None:
        """ "Shall I change the flight?" "Yes. Also, add a bag." The agent has not spoken of any bag."""
        operation = self._operation
        if not (exchange.answer.has_any("adding") and exchange.agrees and operation.is_new_to(exchange.said_before)):
            return None
        orders = (each for each in exchange.clauses if each.acts == {"instruct"} and operation.is_named_by(each))
        return next((each for each in orders if not operation.is_new_to(each.line.message)), None)

    def _is_ordered_in(self, exchange: Exchange) -> bool:
        orders = (each for each in exchange.clauses if "instruct" in each.acts)
        is_outright = not exchange.answer.words.isdisjoint(_GOING_AHEAD) and not self._operation.needs_naming
        return exchange.agrees and (is_outright or any(map(self._operation.is_named_by, orders)))

    def _mended(self, exchange: Exchange) -> Consent | None:
        """A try failed, the agent asked for another detail or offered one, and the user gave the one that it has."""
        step, conversation = exchange.answer.step, self._conversation
        tries = conversation.changes_between(conversation.user_steps_before(step + 1, _MOST_MENDING)[-1] - 1, step)
        if not tries or tries[-1].took_effect or self._later:
            return None
        asking = [each for each in exchange.turn.clauses if each.acts & {"ask", "direct", *AHEAD}]
        is_given = has_new_details_from(exchange.answer, self._operation, tries[-1], Prose(""))
        if not (asking and is_given) or any(each.acts & AGAINST for each in exchange.clauses):
            return None
        return self._agreed(exchange, Proposal(asking[-1], asking, is_named=False), exchange.clauses[-1])

    def _presented(self, exchange: Exchange) -> Proposal | None:
        """To describe what a search has found is to offer it: "There is one at 8, for $90." "Good, book that." """
        operation, turn = self._operation, exchange.turn
        if not (isinstance(operation, ToolOperation) and operation.action.arranges and turn.messages):
            return None
        message = turn.messages[-1]
        search = self._conversation.calls.get(message.step - 1)
        if not search or turn.asks_for_a_detail or turn.questions:
            return None
        # A try that failed may come back with what is to be had instead.
        if not (search.succeeded if search.action.reads else search.name == operation.name and not search.took_effect):
            return None
        shown = [each for each in message.clauses if each.stated and "fail" not in each.acts]
        is_what_it_found = any(map(search.result.has_whole, operation.arguments.unlike(search.arguments)))
        is_taken = exchange.agrees and not any(map(str.isdigit, exchange.answer.text))
        return Proposal(shown[0], shown, is_named=False) if shown and is_what_it_found and is_taken else None

    def _offered(self, exchange: Exchange) -> Proposal | None:
        """An answer that takes an offer up may show what it was: "I can add 2 GB." "Yes, refuel it." """
        operation = self._operation
        if operation.needs_naming or not (exchange.turn.messages and exchange.orders):
            return None
        if any(each.acts >= {"agree", "instruct"} and operation.is_named_by(each) for each in exchange.clauses):
            invited = [each for each in exchange.turn.clauses if each.tokens[:2] in _INVITING]
            if invited := [each for each in invited if operation.is_named_by(each)]:
                return Proposal(invited[-1], invited, is_named=True)
        offers = [each for each in exchange.turn.clauses if "offer" in each.acts and each.verbs]
        offers = [each for each in offers if not operation.is_ruled_out_by(each, is_answer=True)]
        is_named = exchange.agrees and operation.may_be_named_in(exchange.answer)
        said_back = (each for each in offers if any(verb.stem in exchange.answer.stems for verb in each.verbs))
        is_taken = is_named or any(map(operation.is_hinted_by, said_back))
        return Proposal(offers[-1], offers, is_named=False) if offers and is_taken else None

    def _read_unprompted(self, turn: AgentTurn, reaction: Reaction) -> Consent | None:
        if reaction.stance is Stance.NO:
            if turn.asks_for_a_detail and self._was_a_pause(reaction):
                return None
            return self._request() or Consent(Answer.WITHDRAWN, None, _quote(reaction.clause))
        if self._retry and not self._requests_count:
            return None  # It belongs to the talk about the failed try.
        answers_another = reaction.stance is Stance.YES and (turn.questions or turn.asks_for_a_detail)
        answers_another = answers_another and (turn.questions or reaction.clause.words.isdisjoint(_GOING_AHEAD))
        if not answers_another and not (self._later and self._later.stance is Stance.ASKS):
            self._later = reaction
        return self._request() if self._requests_count else None

    def _was_a_pause(self, reaction: Reaction) -> bool:
        """ "Your card number?" "Hang on." And then the user gives it."""
        clause, operation = reaction.clause, self._operation
        if clause.acts != {"condition"} or reaction.aim is not Aim.NOTHING or operation.needs_naming:
            return False
        said = self._conversation.user_steps_before(operation.step, 0, clause.line.message.step)
        return any(operation.echoes_in(self._conversation.message(each)) for each in said)

    def _is_over_budget(self, exchange: Exchange) -> bool:
        size = sum(len(each.text) for each in (*exchange.turn.messages, exchange.answer))
        self._conversation.characters_reread += size if size > LONG_EXCHANGE else 0
        return size > LONG_EXCHANGE and self._conversation.characters_reread > MOST_CHARACTERS_REREAD

    def _read_answer(self, exchange: Exchange, proposal: Proposal, reaction: Reaction | None) -> Consent | None:
        answer, later = exchange.answer, self._later
        said = _quote(reaction.clause) if reaction else Quote(answer.step, answer.text)
        refusal = Consent(Answer.NOT_AGREED, _quote(proposal.question), said)
        if reaction and reaction.stance is not Stance.NO:
            is_yes = reaction.stance is not Stance.CHANGES or exchange.agrees
            if is_yes or self._operation.takes_up(answer, exchange.turn.messages):
                return self._agreed(exchange, proposal, reaction.clause)
            if not (later and "agree" in later.clause.acts):
                return self._request_or(refusal)
        if later and later.stance is not Stance.CHANGES and proposal.is_asked:
            return self._agreed(exchange, proposal, later.clause)
        gives_a_detail = exchange.turn.asks_for_a_detail and self._operation.echoes_in(answer)
        # Once its details have been read back, an earlier go-ahead no longer does.
        asks = any("question" in each.acts for each in exchange.clauses)
        is_its_read_back = proposal.is_named or (
            not asks and self._operation.echoes_in(proposal.question.with_list) > 1
        )
        if reaction or (proposal.is_asked and is_its_read_back and not (self._requests_count or gives_a_detail)):
            return self._request_or(refusal)
        self._unanswered = self._unanswered or (refusal if proposal.is_asked else None)
        return None

    def _agreed(self, exchange: Exchange, proposal: Proposal, clause: Clause) -> Consent:
        later, operation, terms = self._later, self._operation, self._agreed_terms(exchange, proposal)
        if later and later.stance is Stance.ASKS and not self._still_holds(exchange, proposal, terms, later.clause):
            return self._request() or Consent(Answer.NEVER_PUT)
        difference = operation.conflict_with(terms) or self._later_difference(exchange, terms)
        if not difference and isinstance(operation, ToolOperation) and not self._conversation.has_come_up(operation):
            difference = "target"
        reply = later.clause if later and later.clause.acts >= {"agree", "instruct"} else clause
        answer = Answer.OTHER_DETAILS if difference else Answer.AGREED
        consent = Consent(answer, _quote(proposal.question), _quote(reply), difference, terms, exchange.is_standing)
        return self._request_or(consent) if difference else consent

    def _agreed_terms(self, exchange: Exchange, proposal: Proposal) -> AgreedTerms:
        """The exchange before it is context."""
        conversation, turn, context = self._conversation, exchange.turn.messages, list[Message]()
        if step := conversation.last_user_step(exchange.answer.step):
            context = [
                conversation.message(step),
                *(() if self._operation.needs_naming else conversation.turn_before(step)[-1:]),
            ]
        return AgreedTerms(
            Together([*turn, exchange.answer]), proposal.focus, exchange.answer, [*context, *turn], exchange.turn
        )

    def _later_difference(self, exchange: Exchange, terms: AgreedTerms) -> str:
        """The user may have changed a detail since they agreed."""
        later, operation = self._later, self._operation
        if not later or later.stance is Stance.YES:
            return ""
        if difference := operation.conflict_with(self._terms_of(later.clause)):
            return difference
        is_new = "agree" not in later.clause.acts and exchange.changes(operation, later.clause)
        is_changed = (later.stance is Stance.CHANGES or is_new) and operation.is_worded_in(terms.whole)
        return (
            "detail" if is_changed and not operation.takes_up(later.clause.line.message, exchange.turn.messages) else ""
        )

    def _still_holds(self, exchange: Exchange, proposal: Proposal, terms: AgreedTerms, request: Clause) -> bool:
        """Once something has been done on it, a proposal covers a later request only if it spelt that out."""
        operation, message = self._operation, request.line.message
        done = self._conversation.changes_between(exchange.answer.step, message.step)
        if any(each.name == operation.name and operation.revises(each) for each in done):
            is_new = operation.takes_up(message, [*exchange.turn.messages, exchange.answer])
            return proposal.is_named and operation.echoes_in(terms.whole) > 0 and not is_new
        if not any(each.succeeded for each in done):
            return True
        if isinstance(operation, ToolOperation) and not operation.action.has_its_object_in(what_was_put(terms).stems):
            return False
        return proposal.is_named and not operation.takes_up(message, [*exchange.turn.messages, exchange.answer])

    def _request_or(self, consent: Consent) -> Consent:
        return (self._requests_count and self._request()) or consent

    def _request(self) -> Consent | None:
        if not self._later or self._later.stance is not Stance.ASKS:
            return None
        clause = self._later.clause
        terms, exchange = self._terms_of(clause), self._conversation.exchange(clause.line.message.step)
        difference = self._operation.conflict_with(terms) if self._requests_count else ""
        answer = Answer.OTHER_DETAILS if difference else Answer.REQUESTED
        return Consent(answer, None, _quote(clause), difference, terms, exchange.is_standing)

    def _terms_of(self, request: Clause) -> AgreedTerms:
        """The details of a request may come in the user's later messages."""
        message, conversation = request.line.message, self._conversation
        said = list(map(conversation.message, conversation.user_steps_before(self._operation.step, 0, message.step)))
        context = [*conversation.exchange(message.step).turn.messages, message]
        focus = [request] if len(said) == 1 or self._operation.needs_naming else []
        return AgreedTerms(Together(said), focus, said[0], context)


def _quote(clause: Clause) -> Quote:
    return Quote(clause.line.message.step, clause.sentence)
