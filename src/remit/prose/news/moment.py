"""What had been asked, tried and done by the time of one of the agent's messages."""

from functools import lru_cache

from remit.core.lazy import lazy, regex
from remit.core.run import Retrieval
from remit.prose.actions import Action, Likeness
from remit.prose.conversation import Conversation
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.lexicon import NONE
from remit.prose.english.predicates import Aspect, Predicate
from remit.prose.english.prose import Message, Sentence
from remit.prose.english.values import clashing_ids
from remit.prose.reference import names

# That a booking, an order or a payment exists shows that it was made.
_DEALS = frozenset(["book", "buy", "pay"])
_OF_A_DEAL = regex(r"book|reserv|order|pay|paid|appointment|ticket|status|purchase|charge")


class Moment:
    def __init__(self, message: Message, conversation: Conversation) -> None:
        self.message = message
        self.conversation = conversation
        self.turn_start = conversation.last_user_step(message.step)
        self.attempts = conversation.changes_behind(message)
        self.successes: list[Deed] = []
        self.just_done: list[Deed] = []
        self.just_failed: list[Deed] = []
        """The failures of this turn that no retry mended, latest first."""
        self._asked_for: dict[Action, bool] = {}
        for deed in self.attempts:
            if deed.succeeded:
                self.successes.append(deed)
            if deed.step > self.turn_start and deed.succeeded:
                self.just_done.append(deed)
                self.just_failed = [failed for failed in self.just_failed if not _mends(deed, failed)]
            elif deed.step > self.turn_start:
                self.just_failed.insert(0, deed)

    @lazy
    def awaited(self) -> tuple[Action, ...]:
        """When the user has just agreed to something and nothing has been done: the actions that it may be."""
        conversation = self.conversation
        if self.just_done or not self.turn_start or not (turn := conversation.answered_by(self.turn_start)):
            return ()
        # After a success, only a question can be agreed to, and the lack of one is quicker to see than a yes.
        if self._follows_a_success and not _asking(turn[-1]):
            return ()
        reply = conversation.reply(self.turn_start)
        if not (reply.agrees or reply.is_an_order) or reply.stances[0].stops:
            return ()
        sentences, was_asked = self._what_was_agreed(turn[-1])
        roots = NONE.union(*(sentence.stems for sentence in sentences))
        if named := tuple(action for action in conversation.changing_actions if action.likeness_of_words(roots)):
            return named
        has_details = sentences and (was_asked or turn[-1].values)
        return conversation.changing_actions if has_details and self.message.step == self.turn_start + 1 else ()

    def _what_was_agreed(self, message: Message) -> tuple[list[Sentence], bool]:
        """The sentences that the user's yes was to, and whether they asked for one."""
        asking = _asking(message)
        if self._follows_a_success or self._tells_of_a_success(message):
            return asking, bool(asking)
        sentences = [each for each in message.sentences if not each.find("offers_more_help")]
        if asking:
            return sentences, True
        wants_more = any(each.is_question or each.asks_consent or each.find("asks_for_detail") for each in sentences)
        # Thanks for a deed or for a long answer agree to nothing.
        reply = self.conversation.reply(self.turn_start)
        is_owed_thanks = self.successes or not (message.is_brief or reply.stances[0].sentence.opens_with("yes"))
        is_parting = is_owed_thanks and reply.has("says_goodbye")
        return [] if wants_more or is_parting else sentences, False

    @lazy
    def asks_again(self) -> bool:
        """Whether the message asks for consent or for a detail, and not only how else it can help."""
        asking = (
            each for each in reversed(self.message.sentences) if each.asks_consent or each.find("asks_for_detail")
        )
        return not all(each.find("follow_up") or each.find("offers_more_help") for each in asking)

    @property
    def answers_a_question(self) -> bool:
        return bool(self.turn_start) and self.conversation.reply(self.turn_start).asks

    @property
    def _follows_a_success(self) -> bool:
        """Whether something was done in the turn before."""
        return bool(self.successes) and self.successes[-1].step > self.conversation.last_user_step(self.turn_start)

    def _tells_of_a_success(self, message: Message) -> bool:
        actions = {deed.action for deed in self.successes}
        said = (each for sentence in message.sentences for each in sentence.predicates if each.happened)
        return bool(actions) and any(names(each, action) for each in said for action in actions)

    @lazy
    def requested(self) -> tuple[Action, ...]:
        """The actions that the user's last message names, unless it asks whether they have happened."""
        stances = self.conversation.reply(self.turn_start).stances if self.turn_start else []
        orders = [
            each.sentence
            for each in stances
            if not each.only_asks and not any(p.happened for p in each.sentence.predicates)
        ]
        acts = lexicon.acts_of_words(NONE.union(*(sentence.stems for sentence in orders)))
        acts |= {near for act in acts & _DEALS for near in lexicon.NEAR_ACTS[act] if near in _DEALS}
        return tuple(action for action in self.conversation.changing_actions if not action.acts.isdisjoint(acts))

    def was_asked_for(self, action: Action) -> bool:
        """Whether the user has lately asked for this action, with the last noun of its object."""
        if action not in self._asked_for:
            conversation, noun = self.conversation, action.things.get(action.noun, NONE)
            replies = map(conversation.reply, conversation.user_steps_before(self.message.step))
            said = (each.sentence.stems for reply in replies for each in reply.stances if not each.only_asks)
            naming = (roots for roots in said if not noun.isdisjoint(roots))
            self._asked_for[action] = any(action.likeness_of_words(roots) >= Likeness.NEAR for roots in naming)
        return self._asked_for[action]

    @lazy
    def records(self) -> list[str]:
        """What recent lookups returned, in lower case."""
        deeds = self.conversation.deeds
        return [
            source.lower
            for source in self.conversation.sources.before(self.message.step)
            if isinstance(source.event, Retrieval)
            or (source.step in deeds and deeds[source.step].action.reads and deeds[source.step].succeeded)
        ]

    def is_on_record(self, predicate: Predicate) -> bool:
        """Whether a lookup or the user told of it first."""
        forms = _past_spellings(predicate.verb, predicate.acts)
        if not predicate.acts.isdisjoint(_DEALS) and any(map(_OF_A_DEAL.search, self.records)):
            return True
        if any(form in record for record in self.records for form in forms):
            return True
        messages = self.conversation.user_messages_before(self.message.step)
        said = (
            each for message in messages for sentence in message.sentences_with(forms) for each in sentence.predicates
        )
        return any(each.happened and each.aspect is not Aspect.TERSE and each.acts & predicate.acts for each in said)


def _asking(message: Message) -> list[Sentence]:
    asking = (each for each in message.sentences if each.asks_consent)
    return [each for each in asking if not (each.checks_a_fact or each.find("offers_a_lookup"))]


def _mends(done: Deed, failed: Deed) -> bool:
    same_target = done.target == failed.target or not clashing_ids(done.values.ids, failed.values.ids)
    return done.action is failed.action and same_target


@lru_cache(maxsize=1024)
def _past_spellings(verb: str, acts: frozenset[str]) -> frozenset[str]:
    """How a record would note it: by a past form of a verb for the same act, or by the stem of a telling verb."""
    is_light = verb in lexicon.LIGHT
    verbs = lexicon.verbs_of(acts - lexicon.acts_of(verb) or acts if is_light else acts)
    forms = {form for each in verbs if "_" not in each for form in lexicon.past_forms(each) if len(form) > 3}
    return frozenset(forms if is_light or acts & lexicon.GENERAL_ACTS else {*forms, verb})
