"""Looks back from a call for the exchange in which the user agreed to it."""

from msgspec.structs import replace

from remit.prose.consent.exchange import Answer, Consent, Exchange, Quote
from remit.prose.consent.proposals import Proposal
from remit.prose.conversation import Conversation
from remit.prose.deeds import Deed
from remit.prose.english.values import clashing_ids


def find_consent(conversation: Conversation, deed: Deed, requests_count: bool, since: int = 0) -> Consent:
    """The latest exchange about this action decides. Those about something else are passed over.

    It looks back a few messages, and in any case to the step `since`.
    """
    unanswered = conversation.agent_messages_before(deed.step, conversation.last_user_step(deed.step), most=1)
    if unanswered and (proposal := Proposal(unanswered, deed, conversation)).awaits_answer:
        return Consent(Answer.DID_NOT_WAIT, Quote(proposal.step, proposal.question.text))
    later = _LaterWords(conversation, deed)
    for step in conversation.user_steps_before(deed.step, since):
        exchange = Exchange(conversation, step, deed)
        if decided := later.weigh(exchange, exchange.read(requests_count), requests_count):
            return decided
    return later.request or later.withdrawal or Consent(Answer.NEVER_PUT)


class _LaterWords:
    """What the user said between an exchange and the call, which may undo or complete it."""

    def __init__(self, conversation: Conversation, deed: Deed) -> None:
        self._conversation = conversation
        self._deed = deed
        self.request: Consent | None = None
        self.withdrawal: Consent | None = None
        self._go_ahead: Quote | None = None

    def weigh(self, exchange: Exchange, consent: Consent | None, requests_count: bool) -> Consent | None:
        """The verdict, if this exchange settles it."""
        message = exchange.reply.message
        if not consent or (consent.answer is Answer.REQUESTED and not requests_count):
            self.request = self.request or consent
            if not (self._go_ahead or self.withdrawal) and (consent or exchange.is_bare_go_ahead):
                self._go_ahead = Quote(message.step, message.text)
            return None
        if consent.answer is Answer.WITHDRAWN:
            self.withdrawal = self.withdrawal or (None if self._go_ahead else consent)
            return None
        if consent.answer is Answer.NOT_AGREED and consent.put and self._go_ahead:
            # "Not yet", and later "Now go ahead".
            is_still_open = not self._conversation.successes_between(message.step, self._go_ahead.step)
            return replace(consent, answer=Answer.AGREED, reply=self._go_ahead) if is_still_open else self.request
        if consent.answer in (Answer.AGREED, Answer.REQUESTED):
            if self._acts_on_a_stranger():
                return replace(consent, answer=Answer.OTHER_DETAILS, difference="identifier")
            return self.withdrawal or (consent if self._still_holds(exchange) else self._renewed(exchange, consent))
        return consent

    def _renewed(self, exchange: Exchange, consent: Consent) -> Consent | None:
        """ "Go ahead and refund it once more" is a new go-ahead for the very call that was put and made before."""
        again, deed = self.request and self.request.exchange, self._deed
        if not (self.request and again and again.reply.message.step == self._conversation.last_user_step(deed.step)):
            return None
        if not any(stance.says_go and stance.sentence is again.orders.request for stance in again.reply.stances):
            return None
        made = self._conversation.successes_between(exchange.reply.message.step, deed.step)
        is_a_repeat = any((each.action, each.call.arguments) == (deed.action, deed.call.arguments) for each in made)
        return replace(self.request, answer=consent.answer, put=consent.put) if is_a_repeat else None

    def _acts_on_a_stranger(self) -> bool:
        """Whether the user gave an identifier, and the call has another of its kind that never came up."""
        conversation, deed = self._conversation, self._deed
        if not deed.took_effect or not conversation.is_out_of_the_blue(deed):
            return False
        return bool(clashing_ids(conversation.ids_from_user(deed.step), {deed.target}))

    def _still_holds(self, exchange: Exchange) -> bool:
        """A go-ahead that other work has followed, or a new request, covers only what it named."""
        conversation, deed, step = self._conversation, self._deed, exchange.reply.message.step
        turn_start = conversation.last_user_step(deed.step)
        if step == turn_start:
            return exchange.names_it or not conversation.is_out_of_the_blue(deed)
        if exchange.reply.is_standing:
            return True
        moved_on = bool(conversation.successes_between(step, turn_start))
        if conversation.is_out_of_the_blue(deed) or (moved_on and self.request):
            return False
        return exchange.names_it or not (moved_on or self.request)
