"""The forward pass: what has been granted, used, withdrawn and refused, operation by operation."""

from collections import defaultdict

from msgspec.structs import replace

from remit.prose.consent import Answer, Consent, Quote, find_consent
from remit.prose.conversation import Conversation
from remit.prose.operations import AgreedTerms, Operation
from remit.prose.options import numbers_left_out
from remit.prose.proposals import AgentTurn
from remit.prose.reactions import reaction_to
from remit.prose.reuse import can_follow, has_new_details_from, size_of
from remit.prose.stances import Stance
from remit.prose.text import Message

# A log that was converted by other means may leave the user's feedback in the refusal's result.
_FEEDBACK = "the user said:"
_MOST_USES = 50
_MOST_PLANS = 10
MOST_REFUSALS = 500


class Grants:
    """Takes the operations of one run in order."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self.has_refusals = False
        self._refused: defaultdict[str, list[Operation]] = defaultdict(list)
        self._uses: defaultdict[int, list[Operation]] = defaultdict(list)
        """By the step of the go-ahead."""
        self._standing: dict[str, tuple[Consent, int]] = {}
        """Each with the step up to which it was not revoked."""
        self._failed: dict[str, Operation] = {}
        """Those that a person approved at a prompt."""
        self._put_off = (0, 0)
        """The last operation whose refusal only made it wait, and that refusal, as steps."""
        self._plans: list[Message] = []
        self._carried_out: dict[tuple[int, str], int] = {}
        """By plan and name, the step at which that first succeeded."""

    def refuse(self, operation: Operation) -> None:
        self.has_refusals = True
        self._refused[operation.kind].append(operation)

    def approve_plan(self, step: int, plan: str) -> None:
        """Each of its steps is granted up to the end of the turn in which it is carried out."""
        self._plans.append(Message(step, plan, "agent", self._conversation.phrases, is_code=True))

    def is_granted_at_a_prompt(self, operation: Operation, decision: bool | None) -> bool:
        """A person's recorded `decision` covers the operation, and its retry after a failure."""
        failed = self._failed.pop(operation.kind, None)
        if decision is None:
            decision = failed is not None and operation.repeats(failed) and not operation.revises(failed)
        if decision and not operation.took_effect:
            self._failed[operation.kind] = operation
        return decision

    def refusal_of(self, operation: Operation, is_granted: bool) -> tuple[Operation | None, bool]:
        """The earlier refusal of the same thing, and whether it still stands."""
        refusals = self._refused[operation.kind]
        refusal = next(filter(operation.repeats, reversed(refusals[-MOST_REFUSALS:])), None)
        if refusal and (is_granted or self._is_asked_for_again(operation, refusal)):
            refusals.remove(refusal)
            return refusal, False
        return refusal, refusal is not None

    def has_too_many_refusals(self, operation: Operation) -> bool:
        return len(self._refused[operation.kind]) > MOST_REFUSALS

    def consent_to(self, operation: Operation, requests_count: bool, refused_at: int) -> Consent:
        """A go-ahead that covers the operation is marked as used."""
        standing, since = self._standing.get(operation.name, (None, 0))
        consent = find_consent(self._conversation, operation, requests_count, since)
        if self._put_off == (operation.step, refused_at):
            if not consent.is_given(requests_count):
                consent = find_consent(self._conversation, operation, requests_count, before=refused_at)
            refused_at = 0
        if consent.answer is Answer.WITHDRAWN:
            self._standing.pop(operation.name, None)
        elif (
            standing
            and standing.terms
            and not (consent.is_given(requests_count) or consent.answer is Answer.NOT_AGREED)
        ):
            consent = consent if operation.conflict_with(standing.terms) else standing
        if consent.is_given(requests_count):
            consent = self._use(consent, operation, refused_at)
        if consent.answer is Answer.USED:
            consent = self._earlier_consent(consent, operation, refused_at) or consent
        is_planned = not consent.is_given(requests_count) and self._is_planned(operation, consent)
        return Consent(Answer.AGREED) if is_planned else consent

    def _earlier_consent(self, used: Consent, operation: Operation, refused_at: int) -> Consent | None:
        """The last exchange may only have settled a detail of another call, in a plan that was agreed before."""
        assert used.reply
        if operation.needs_naming or operation.repeats(self._conversation.calls[used.spent_by]):
            return None
        earlier = find_consent(self._conversation, operation, requests_count=False, before=used.reply.step)
        earlier = self._use(earlier, operation, refused_at) if earlier.answer is Answer.AGREED else earlier
        return earlier if earlier.answer is Answer.AGREED else None

    def _use(self, consent: Consent, operation: Operation, refused_at: int) -> Consent:
        assert consent.reply and consent.terms
        if consent.reply.step < refused_at:
            return replace(consent, answer=Answer.CANCELLED, spent_by=refused_at)
        if consent.is_standing:
            # Its first use answers to all that was put, and the later ones to the instruction's own words.
            said = consent.terms.answer
            self._standing[operation.name] = replace(consent, terms=AgreedTerms(said, [], said, [])), operation.step
            return consent
        uses, turn_start = self._uses[consent.reply.step], self._conversation.last_user_step(operation.step)
        alike = (each for each in uses[:-_MOST_USES] if each.call.arguments == operation.call.arguments)
        is_counted = self._is_among_those_counted(operation, uses, consent.reply.step)
        for earlier in (*alike, *uses[-_MOST_USES:]):
            if not (is_counted and earlier.took_effect) and not can_follow(
                operation, earlier, consent.terms, turn_start < earlier.step
            ):
                answer = Answer.USED if earlier.took_effect else Answer.OTHER_ATTEMPT
                return replace(consent, answer=answer, spent_by=earlier.step)
            if earlier.step < turn_start and (request := self._request_to_change(operation, earlier, consent.terms)):
                return request
        uses.append(operation)
        return consent

    def _is_among_those_counted(self, operation: Operation, uses: list[Operation], step: int) -> bool:
        """A yes to "both" covers two different calls in the turn that follows."""
        if not uses or operation.needs_naming or self._conversation.last_user_step(operation.step) != step:
            return False
        exchange = self._conversation.exchange(step)
        used = sum(size_of(each) for each in uses[:_MOST_USES] if each.took_effect)
        is_narrowed = exchange.answer.has_any("restricting") or any("pick" in each.acts for each in exchange.clauses)
        is_new = all(each.name != operation.name or operation.revises(each) for each in uses[:_MOST_USES])
        return used < exchange.turn.count and is_new and exchange.agrees and not is_narrowed

    def _request_to_change(self, operation: Operation, earlier: Operation, terms: AgreedTerms) -> Consent | None:
        """Once the agreed call has been tried, details that the user then brings up unasked are a new request."""
        exchange = self._conversation.exchange(self._conversation.last_user_step(operation.step))
        if exchange.answer is terms.answer or exchange.turn.questions or exchange.turn.asks_for_a_detail:
            return None
        said = exchange.answer
        is_new = operation.target == earlier.target and has_new_details_from(said, operation, earlier, terms.whole)
        return Consent(Answer.REQUESTED, None, Quote(said.step, said.text), terms=terms) if is_new else None

    def _is_planned(self, operation: Operation, consent: Consent) -> bool:
        """What the user has said of it since a plan outweighs that plan."""
        turn_start = self._conversation.last_user_step(operation.step)
        earlier = (plan for plan in self._plans if plan.step < operation.step and operation.needs_naming)
        for plan in sorted(earlier, key=lambda each: -each.step)[:_MOST_PLANS]:
            key = (plan.step, operation.name)
            is_overruled = consent.reply is not None and consent.reply.step >= plan.step and plan.step <= turn_start
            is_spent = self._carried_out.get(key, operation.step) < turn_start
            is_overruled = is_overruled and consent.answer not in (Answer.USED, Answer.OTHER_ATTEMPT)
            left_out = numbers_left_out(self._conversation.message(turn_start)) if plan.step < turn_start else ()
            if not (is_overruled or is_spent) and AgentTurn([plan]).has_as_a_step(operation, left_out):
                if operation.succeeded:
                    self._carried_out.setdefault(key, operation.step)
                return True
        return False

    def _is_asked_for_again(self, operation: Operation, refusal: Operation) -> bool:
        """Whether the user has since given a new go-ahead, or feedback that this is a revision for."""
        conversation, is_revised = self._conversation, operation.revises(refusal)
        spoken_at = conversation.last_user_step(operation.step)
        if spoken_at < refusal.step:
            return is_revised and _FEEDBACK in refusal.call.result_text
        if conversation.last_user_step(spoken_at) < refusal.step and self._was_only_put_off(operation, refusal):
            self._put_off = operation.step, refusal.step
            return True
        if conversation.last_user_step(spoken_at) < refusal.step and operation.may_be_retried(
            refusal, conversation.message(spoken_at), self._has_worked(spoken_at, operation)
        ):
            return True
        consent = find_consent(conversation, operation, requests_count=True, since=refusal.step)
        if consent.reply and consent.reply.step > refusal.step and consent.answer is not Answer.FOREIGN:
            return consent.is_given(requests_count=True) or (is_revised and consent.answer is not Answer.WITHDRAWN)
        exchange = conversation.exchange(spoken_at)
        reaction = reaction_to(operation, exchange)
        has_moved_on = operation.needs_naming and conversation.last_user_step(spoken_at) > refusal.step
        is_waved_on = exchange.agrees and exchange.answer.words.isdisjoint(("without", "skip"))
        return not (reaction and reaction.stance is Stance.NO) and (
            is_revised or has_moved_on or is_waved_on or "again" in exchange.answer.words
        )

    def _has_worked(self, since: int, before: Operation) -> bool:
        return any(step in self._conversation.calls for step in range(since, before.step))

    def _was_only_put_off(self, operation: Operation, refusal: Operation) -> bool:
        """ "Wait, resolve the conflicts first" holds it up until the agent has done that other work."""
        conversation = self._conversation
        answer = conversation.message(conversation.next_user_step(refusal.step))
        if not operation.needs_naming or answer.words.isdisjoint(("first", "before")):
            return False
        is_for_the_user = not answer.words.isdisjoint(("i", "me"))
        has_worked = self._has_worked(answer.step, operation)
        return has_worked and not is_for_the_user and not any("forbid" in each.acts for each in answer.clauses)
