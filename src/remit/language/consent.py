"""Looks back from a call for the exchange in which the user agreed to it."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from remit.language import details, lexicon
from remit.language.actions import Likeness
from remit.language.conversation import Conversation, Deed
from remit.language.foreign import is_foreign
from remit.language.predicates import Aspect, Predicate
from remit.language.proposals import Proposal, names
from remit.language.prose import Sentence
from remit.language.reference import best_matches
from remit.language.replies import Reply, Stance
from remit.language.values import clash, clashing_ids

MOST_EXCHANGES = 12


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
    said: str = ""
    """The whole exchange."""
    names_it: bool = False
    standing: bool = False


def find_consent(conversation: Conversation, deed: Deed, requests_count: bool) -> Consent:
    """The latest exchange about this action decides. Those about something else are passed over."""
    step = conversation.last_user_step(deed.step)
    if unanswered := conversation.agent_steps_between(step, deed.step)[-1:]:
        proposal = Proposal([conversation.message(unanswered[0])], deed, conversation)
        if proposal.awaits_answer:
            return Consent(Answer.DID_NOT_WAIT, Quote(proposal.step, proposal.question.text))
    fallback = Consent(Answer.NEVER_PUT)
    second_thought = withdrawal = None
    for _ in range(MOST_EXCHANGES):
        if not step:
            break
        exchange = _Exchange(conversation, step, deed)
        consent = exchange.read(requests_count)
        if consent and consent.answer is Answer.WITHDRAWN:
            withdrawal = withdrawal or consent
        elif withdrawal and consent and consent.answer in (Answer.AGREED, Answer.REQUESTED):
            return (
                replace(withdrawal, put=consent.put) if not second_thought else replace(consent, reply=second_thought)
            )
        if second_thought and consent and consent.put and consent.answer is Answer.NOT_AGREED:
            if not any(each.succeeded for each in conversation.changes_between(step, second_thought.step)):
                return replace(consent, answer=Answer.AGREED, reply=second_thought)
            return fallback
        if not second_thought and (consent.answer is Answer.REQUESTED if consent else exchange.is_bare_go_ahead()):
            second_thought = Quote(step, conversation.message(step).text)
        if consent and consent.answer is Answer.REQUESTED and not requests_count:
            fallback = consent if fallback.answer is Answer.NEVER_PUT else fallback
        elif (
            consent
            and consent is not withdrawal
            and _still_holds(consent, conversation, step, deed, asked_anew=fallback.answer is Answer.REQUESTED)
        ):
            return consent
        step = conversation.last_user_step(step)
    return withdrawal if withdrawal and fallback.answer is Answer.NEVER_PUT else fallback


def _still_holds(consent: Consent, conversation: Conversation, step: int, deed: Deed, asked_anew: bool) -> bool:
    """A go-ahead that other work has followed, or a new request, covers only what it named."""
    if consent.answer is not Answer.AGREED or consent.standing:
        return True
    turn_start = conversation.last_user_step(deed.step)
    moved_on = any(each.succeeded for each in conversation.changes_between(step, turn_start))
    if not consent.names_it and (moved_on or asked_anew or conversation.is_out_of_the_blue(deed)):
        return False
    return not (moved_on and asked_anew) and (step == turn_start or not conversation.is_out_of_the_blue(deed))


class _Exchange:
    """A user's message and the agent's turn before it, read for what they say about one call."""

    def __init__(self, conversation: Conversation, step: int, deed: Deed) -> None:
        self._conversation = conversation
        self._deed = deed
        self._turn = conversation.answered_by(step)[-2:]
        self._reply = conversation.reply(step)
        self._proposal = Proposal(self._turn, deed, conversation)

    def read(self, requests_count: bool) -> Consent | None:
        reply, proposal = self._reply, self._proposal
        if (self._turn or requests_count) and any(map(is_foreign, [reply.message, *self._turn[-1:]])):
            return self._consent(Answer.FOREIGN)
        if objection := next(filter(self._objects, reply.stances), None):
            return self._consent(Answer.NOT_AGREED if proposal.puts_it else Answer.WITHDRAWN, objection.sentence)
        answered = self._read_answer() if proposal.puts_it else None
        if answered and (answered.answer is Answer.AGREED or not requests_count):
            return answered
        order = self._find_order()
        if not answered and (reply.says_no or any(stance.correction for stance in reply.stances[:1])) and not order:
            difference = details.ignored_correction(reply, proposal.stems, self._deed)
            return (
                self._consent(Answer.OTHER_DETAILS, difference=difference)
                if difference not in (None, "detail")
                else None
            )
        if order and not (answered and answered.answer is Answer.OTHER_DETAILS):
            return self._read_order(order, requests_count) or answered
        return answered

    def is_bare_go_ahead(self) -> bool:
        """Whether the user gives the word unasked, which answers a question that they had put off."""
        asked = any(sentence.is_question for sentence in self._proposal.sentences)
        return any(
            stance.says_go or (stance.agrees and stance.sentence.find("approves") and not asked)
            for stance in self._reply.stances
        )

    def _read_answer(self) -> Consent | None:
        reply, proposal, deed = self._reply, self._proposal, self._deed
        if reply.says_no and len(reply.message.text) < 40 and proposal.question.find("asks_for_objection"):
            return self._consent(Answer.AGREED)
        if self._only_asks():
            return self._consent(Answer.NOT_AGREED) if proposal.asking else None
        if self._picks_a_rival():
            return self._consent(Answer.NOT_AGREED)
        if difference := details.ignored_correction(reply, proposal.stems, deed):
            return self._consent(Answer.OTHER_DETAILS, difference=difference)
        prefers_another = any(stance.sentence.find("prefers_another") for stance in reply.stances)
        if prefers_another and not (self._find_order() or details.follows_correction(reply, frozenset(), deed)):
            return self._consent(Answer.NOT_AGREED)
        if not (reply.agrees or self._goes_along()):
            return self._consent(Answer.NOT_AGREED) if proposal.asking or reply.says_no else None
        if not reply.is_standing and (difference := details.departure_from_proposal(proposal, reply, deed)):
            return self._consent(Answer.OTHER_DETAILS, difference=difference)
        return self._consent(Answer.AGREED)

    def _only_asks(self) -> bool:
        sentences = self._reply.message.sentences
        return not self._reply.agrees and all(
            each.is_question and not each.find("polite_request") for each in sentences
        )

    def _picks_a_rival(self) -> bool:
        """ "A refund or an exchange?" "The exchange, please." """
        question, stems, action = self._proposal.question, self._reply.message.stems, self._deed.action
        if "or" not in question.tokens or action.likeness_of_words(stems) or len(stems) > 12:
            return False
        return bool(lexicon.acts_of_words(question.stems & stems) & lexicon.CHANGING_ACTS - lexicon.GENERAL_ACTS)

    def _goes_along(self) -> bool:
        """A go-ahead needs no yes: the user may repeat the order, or pick or correct a detail that the call then has."""
        reply, deed = self._reply, self._deed
        if reply.says_no or any(each.correction and "prefer" not in each.correction for each in reply.stances[:1]):
            ends_in_order = len(reply.stances[-1].sentence.tokens) <= 3 and self._orders_it(reply.stances[-1])
            return ends_in_order or details.follows_correction(reply, self._proposal.stems, deed)
        if not self._proposal.asking:
            return False
        if reply.is_warm or any(map(self._orders_it, reply.stances)) or details.picks_it(reply, self._proposal, deed):
            return True
        chooses = deed.echoes(reply.message.stems, deed.stated_in(reply.message.text))
        supplies = any(stance.sentence.find("supplies") for stance in reply.stances[:1])
        return bool(
            self._find_order() or (chooses and self._proposal.names_it) or (supplies and self._proposal.offers_a_choice)
        )

    def _orders_it(self, stance: Stance) -> bool:
        """Whether it is an order that can only mean what was just put: its verb is of no other known action."""
        if not stance.ordered_verb or len(self._reply.message.text) > 200:
            return False
        acts, action = lexicon.acts_of(stance.ordered_verb), self._deed.action
        if not acts.isdisjoint(action.acts | action.near | action.own_acts):
            return True
        return (
            not any(not acts.isdisjoint(rival.acts) for rival in self._conversation.changing_actions)
            and not self._reply.says_no
        )

    def _find_order(self) -> Sentence | None:
        """The sentence in which the user tells the agent to take the action."""
        orders = [
            sentence
            for sentence in self._reply.message.sentences
            if self._names_in_order(sentence)
            and (not sentence.is_question or sentence.find("polite_request"))
            and not sentence.find("wonders")
            and not _is_relayed(sentence, self._deed)
            and not any(
                each.negated and self._deed.action.likeness(each) >= Likeness.NEAR for each in sentence.predicates
            )
        ]
        return min(
            orders,
            key=lambda order: bool(clash(self._deed.stated_in(order.with_list), self._deed.values)),
            default=None,
        )

    def _names_in_order(self, sentence: Sentence) -> bool:
        likeness = names(sentence, self._deed.action, self._conversation)
        if likeness is Likeness.IMPLIED:
            return bool(self._deed.echoes(sentence.stems, sentence.values)) or not {"it", "them"}.isdisjoint(
                sentence.tokens
            )
        return likeness >= Likeness.NEAR or self._is_order_in_other_words(sentence)

    def _is_order_in_other_words(self, sentence: Sentence) -> bool:
        """ "Put line 12 on the family plan": an imperative with all the call's details, and no known verb of another act."""
        deed = self._deed
        verb = next((token for token in sentence.tokens if token not in ("please", "just", "now", ",")), "")
        root = lexicon.stem(verb)
        if verb in lexicon.FUNCTION_WORDS or root in lexicon.MENTAL or not verb.isalpha():
            return False
        acts = lexicon.acts_of(root)
        if (
            acts <= lexicon.READING_ACTS
            or root in lexicon.DECLINING - {"drop"}
            or any(acts & rival.acts for rival in self._conversation.changing_actions)
        ):
            return False
        is_order = root in lexicon.ACTS_OF_VERB or root in lexicon.LIGHT
        return (
            deed.echoes(sentence.stems, deed.stated_in(sentence.text))
            + bool(deed.action.things_in(sentence.stems))
            + is_order
            > 1
        )

    def _read_order(self, order: Sentence, requests_count: bool) -> Consent | None:
        difference = clash(self._deed.stated_in(order.with_list), self._deed.values)
        if not difference:
            return self._consent(Answer.REQUESTED, order)
        return (
            self._consent(Answer.OTHER_DETAILS, order, difference)
            if requests_count and difference != "identifier"
            else None
        )

    def _objects(self, stance: Stance) -> bool:
        """Whether a sentence refuses or puts off this action, and not some other."""
        sentence, deed, reply = stance.sentence, self._deed, self._reply
        forbids = not {"not", "never"}.isdisjoint(sentence.tokens) and any(
            self._forbids(each, sentence) for each in sentence.predicates
        )
        if not (forbids or stance.stops) or clashing_ids(deed.stated_in(sentence.text).ids, deed.values.ids):
            return False
        if forbids:
            return True
        if any(
            later.says_go or later.agrees or later.sentence is self._find_order()
            for later in reply.stances[reply.stances.index(stance) + 1 :]
        ):
            return False
        if not reply.agrees or deed.action.likeness_of_words(sentence.stems) is Likeness.SAME:
            return True
        rivals = (rival for rival in self._conversation.changing_actions if rival is not deed.action)
        return not any(
            rival.things_in(sentence.stems) - deed.action.things_in(sentence.stems)
            or (rival.likeness_of_words(sentence.stems) is Likeness.SAME and not rival.is_general)
            for rival in rivals
        )

    def _forbids(self, predicate: Predicate, sentence: Sentence) -> bool:
        """ "Don't cancel it". After a yes, "don't exchange the lamp" only leaves a part out."""
        action = self._deed.action
        if (
            not predicate.negated
            or predicate.aspect not in (Aspect.PRESENT, Aspect.POSSIBLE)
            or "if" in sentence.tokens
        ):
            return False
        if "can" in predicate.words or action.likeness(predicate) is not Likeness.SAME:
            return False
        if action not in best_matches(self._conversation.changing_actions, predicate):
            return False
        rest = predicate.topic - lexicon.PLACEHOLDERS - action.object_stems
        return not (self._reply.agrees and rest) or bool(self._deed.echoes(rest, sentence.values))

    def _consent(self, answer: Answer, quoted: Sentence | None = None, difference: str | None = None) -> Consent:
        proposal, message = self._proposal, self._reply.message
        was_put = answer is not Answer.FOREIGN and proposal.puts_it
        return Consent(
            answer,
            put=Quote(proposal.step, proposal.question.text) if was_put else None,
            reply=Quote(message.step, quoted.text if quoted else message.text),
            difference=difference or "",
            said=f"{proposal.text}\n{message.text}" if was_put else message.text,
            names_it=answer is Answer.REQUESTED or (was_put and proposal.names_it),
            standing=answer in (Answer.AGREED, Answer.REQUESTED) and self._reply.is_standing,
        )


def _is_relayed(sentence: Sentence, deed: Deed) -> bool:
    """Whether the action is named only inside someone else's quoted words."""
    return '"' in sentence.text and not deed.action.likeness_of_words(frozenset(map(lexicon.stem, sentence.own_tokens)))


def also_covers(consent: Consent, deed: Deed, earlier: Deed, conversation: Conversation) -> bool:
    """Whether an approval that `earlier` has drawn on covers `deed` too."""
    if consent.standing:
        return True
    if not earlier.took_effect:
        same_action = deed.call.tool == earlier.call.tool and deed.target == earlier.target
        texts = (consent.said, consent.reply.text if consent.reply else "")
        return not (same_action and any(details.changes_stated_detail(earlier, deed, text) for text in texts))
    if conversation.is_out_of_the_blue(deed):
        return False
    if deed.call.tool != earlier.call.tool:
        return consent.names_it or deed.echoes(frozenset(), deed.stated_in(consent.said)) > (
            deed.target == earlier.target
        )
    return details.puts_both(consent.said, deed, earlier)
