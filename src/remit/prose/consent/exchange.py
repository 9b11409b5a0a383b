"""One user message and the agent's turn before it, read for what they say about one call."""

from enum import Enum, auto

from msgspec import Struct

from remit.core.lazy import lazy
from remit.prose.consent import corrections
from remit.prose.consent.details import departure
from remit.prose.consent.orders import Orders
from remit.prose.consent.proposals import Proposal
from remit.prose.conversation import Conversation
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.foreign import is_foreign
from remit.prose.english.prose import Passage, Sentence, Together

_LONGEST_SHORT_ANSWER = 40


class Answer(Enum):
    AGREED = auto()
    REQUESTED = auto()
    """The user asked for it, but the agent never put it to them."""
    NEVER_PUT = auto()
    DID_NOT_WAIT = auto()
    NOT_AGREED = auto()
    WITHDRAWN = auto()
    OTHER_DETAILS = auto()
    FOREIGN = auto()
    TOO_LONG = auto()


class Quote(Struct, frozen=True):
    step: int
    text: str


class Consent(Struct):
    """What the conversation shows of the user's will about one call."""

    answer: Answer
    put: Quote | None = None
    reply: Quote | None = None
    difference: str = ""
    """The kind of detail in which the call departs from what was agreed."""
    exchange: "Exchange | None" = None


class Exchange:
    def __init__(self, conversation: Conversation, step: int, deed: Deed) -> None:
        self._deed = deed
        self._turn = conversation.answered_by(step, deed.action)
        self.reply = conversation.reply(step)
        self.proposal = Proposal(self._turn, deed, conversation)
        self.orders = Orders(self.reply, deed, conversation)

    @lazy
    def said(self) -> Passage:
        """The words that say what is covered."""
        message = self.reply.message
        return Together([*self._turn, message]) if self.proposal.puts_it else message

    @property
    def names_it(self) -> bool:
        return self.proposal.names_it if self.proposal.puts_it else bool(self.orders.request)

    @property
    def is_bare_go_ahead(self) -> bool:
        """Whether the user gives the word unasked, which answers a question that they had put off."""
        was_asked = any(sentence.is_question for sentence in self.proposal.sentences)
        return self.reply.agrees and (
            any(each.says_go for each in self.reply.stances) or (not was_asked and self.reply.has("approves"))
        )

    def read(self, requests_count: bool) -> Consent | None:
        """`None` when the exchange is about something else."""
        if not self.proposal.conversation.can_afford([*self._turn, self.reply.message]):
            return Consent(Answer.TOO_LONG, reply=Quote(self.reply.message.step, self.reply.message.text))
        if (self._turn or requests_count) and any(map(is_foreign, [self.reply.message, *self._turn[-1:]])):
            return Consent(Answer.FOREIGN, reply=Quote(self.reply.message.step, self.reply.message.text))
        if objection := self.orders.objection:
            return self._consent(Answer.NOT_AGREED if self.proposal.puts_it else Answer.WITHDRAWN, objection)
        answered = self._read_answer() if self.proposal.puts_it else None
        if answered and not (requests_count and answered.answer is Answer.NOT_AGREED):
            return answered
        if request := self.orders.request:
            return self._read_request(request, requests_count) or answered
        if not answered and self.reply.opens_with_correction:
            difference = corrections.ignored_correction(self.reply, self.proposal.whole, self._deed)
            return self._differs(difference) if difference and difference != "detail" else None
        return answered

    def _read_answer(self) -> Consent | None:
        reply, proposal, deed = self.reply, self.proposal, self._deed
        is_short = len(reply.message.text) < _LONGEST_SHORT_ANSWER
        if is_short and proposal.question.find("asks_for_objection") and reply.has("has_no_objection"):
            return self._consent(Answer.AGREED)
        if not reply.agrees and all(stance.only_asks for stance in reply.stances):
            return self._consent(Answer.NOT_AGREED) if proposal.last_asking else None
        if self._prefers_another():
            return self._consent(Answer.NOT_AGREED)
        if difference := corrections.ignored_correction(reply, proposal.whole, deed):
            return self._differs(difference)
        if not (reply.agrees or self._goes_along()):
            return self._consent(Answer.NOT_AGREED) if proposal.last_asking or reply.says_no else None
        if corrections.leaves_it_out(reply, proposal, deed, self.orders):
            return self._differs("target")
        difference = departure(proposal, reply, deed)
        return self._differs(difference) if difference and not reply.is_standing else self._consent(Answer.AGREED)

    def _prefers_another(self) -> bool:
        """ "I'd rather fix it", or "the exchange, please" in answer to "a refund or an exchange?" """
        message, deed = self.reply.message, self._deed
        if "rather" in message.words and self.reply.has("prefers_another"):
            return not (self.orders.request or deed.echoes_in(message))
        if len(message.text) > 2 * _LONGEST_SHORT_ANSWER or "or" not in self.proposal.whole.words:
            return False
        offers = (each.stems for each in (self.proposal.question, *self.proposal.sentences[-2:]) if "or" in each.words)
        picked = lexicon.acts_of_words(lexicon.NONE.union(*offers) & message.stems) & lexicon.TELLING_ACTS
        # "The refund to my card" picks a detail of a return.
        is_another = any(deed.action.acts.isdisjoint(lexicon.NEAR_ACTS[act]) for act in picked)
        return is_another and not deed.action.likeness_of_words(message.stems)

    def _goes_along(self) -> bool:
        """A go-ahead needs no yes. The user may repeat the order, or pick or correct a detail of the call."""
        reply, proposal, deed = self.reply, self.proposal, self._deed
        if reply.opens_with_correction and "prefer" not in reply.message.words:
            last = reply.stances[-1]
            is_an_order = len(last.sentence.tokens) <= 3 or last.sentence.find("ends_in_order")
            ends_in_order = bool(is_an_order) and self.orders.is_bare_order(last)
            follows = (corrections.follows_correction(reply, put, deed) for put in (proposal.whole, proposal.question))
            return ends_in_order or any(follows)
        if not proposal.last_asking:
            return False
        if reply.is_warm or self.orders.request or any(map(self.orders.is_bare_order, reply.stances)):
            return True
        if proposal.offers_a_choice and reply.stances[0].sentence.opens_with("a_detail"):
            return True
        if proposal.names_it and deed.echoes_in(reply.message):
            return True
        return corrections.picks_it(reply, proposal, deed) or (
            len(reply.message.text) < 2 * _LONGEST_SHORT_ANSWER
            and corrections.follows_correction(reply, proposal.whole, deed)
        )

    def _read_request(self, request: Sentence, requests_count: bool) -> Consent | None:
        if not (difference := self.orders.difference(request)):
            return self._consent(Answer.REQUESTED, request)
        return self._differs(difference, request) if requests_count and difference != "identifier" else None

    def _differs(self, difference: str, quoted: Sentence | None = None) -> Consent:
        return self._consent(Answer.OTHER_DETAILS, quoted, difference)

    def _consent(self, answer: Answer, quoted: Sentence | None = None, difference: str = "") -> Consent:
        proposal, message = self.proposal, self.reply.message
        put = Quote(proposal.step, proposal.question.text) if proposal.puts_it else None
        return Consent(answer, put, Quote(message.step, (quoted or message).text), difference, self)
