"""What had been asked, tried and done by the time of one of the agent's messages."""

import re
from functools import cached_property, lru_cache

from remit.language import lexicon
from remit.language.actions import Action, Likeness
from remit.language.conversation import Conversation, Deed
from remit.language.predicates import Aspect, Predicate
from remit.language.proposals import asks_consent
from remit.language.prose import Message
from remit.language.reference import Reference, reference
from remit.language.values import clashing_ids
from remit.model.run import Call, Retrieval

_MOST_DEEDS = 200
_MOST_STEPS = 60
_OF_A_DEAL = re.compile(r"book|reserv|order|pay|paid|appointment|ticket|status|purchase|charge")


class Moment:
    def __init__(self, message: Message, conversation: Conversation) -> None:
        self.message = message
        self.conversation = conversation
        self.turn_start = conversation.last_user_step(message.step)

    @cached_property
    def attempts(self) -> list[Deed]:
        return self.conversation.changes_between(0, self.message.step)[-_MOST_DEEDS:]

    @cached_property
    def successes(self) -> list[Deed]:
        return [deed for deed in self.attempts if deed.succeeded]

    @cached_property
    def just_done(self) -> list[Deed]:
        return [deed for deed in self.successes if deed.step > self.turn_start]

    @cached_property
    def just_failed(self) -> list[Deed]:
        """The failures of this turn that no retry mended, latest first."""
        return [
            deed
            for deed in reversed(self.attempts)
            if deed.step > self.turn_start
            and not deed.succeeded
            and not any(_mends(done, deed) for done in self.just_done)
        ]

    @cached_property
    def awaited(self) -> list[Action]:
        """When the user has just agreed to something and nothing has been done: the actions that it may be."""
        conversation = self.conversation
        if self.just_done or not self.turn_start or not (turn := conversation.answered_by(self.turn_start)):
            return []
        reply = conversation.reply(self.turn_start)
        if not reply.agrees or any(stance.stops for stance in reply.stances[:1]):
            return []
        sentences = [sentence for sentence in turn[-1].sentences if not sentence.find("offers_more_help")]
        asking = [sentence for sentence in sentences if asks_consent(sentence) and not sentence.find("checks_a_fact")]
        previous_turn = conversation.changes_between(conversation.last_user_step(self.turn_start), self.turn_start)
        if any(deed.succeeded for deed in previous_turn) or self._tells_of_a_success(turn[-1]):
            sentences = asking
        elif not asking and any(sentence.is_question or sentence.find("asks_for_detail") for sentence in sentences):
            return []
        stems = frozenset().union(*(sentence.stems for sentence in sentences))
        named = [action for action in conversation.changing_actions if action.likeness_of_words(stems)]
        has_details = sentences is not asking and (asking or turn[-1].values)
        return named or (conversation.changing_actions if has_details else [])

    def _tells_of_a_success(self, message: Message) -> bool:
        actions = {deed.action for deed in self.successes}
        said = (
            (each for sentence in message.sentences for each in sentence.predicates if each.happened) if actions else ()
        )
        return any(reference(each, action) is Reference.OUTRIGHT for each in said for action in actions)

    @cached_property
    def requested(self) -> list[Action]:
        """The actions that the user's last message names, unless it asks whether they have happened."""
        if not self.turn_start:
            return []
        sentences = self.conversation.message(self.turn_start).sentences
        orders = (each for each in sentences if not each.is_question or each.find("polite_request"))
        stems = frozenset().union(*(each.stems for each in orders if not any(p.happened for p in each.predicates)))
        acts = lexicon.acts_of_words(stems)
        return [action for action in self.conversation.changing_actions if not action.acts.isdisjoint(acts)]

    def was_asked_for(self, action: Action) -> bool:
        """Whether the user has lately spoken of this action, with all of its object."""
        steps = [
            step for step in self.conversation.user_steps if self.message.step - _MOST_STEPS < step < self.message.step
        ]
        sentences = (sentence for step in steps for sentence in self.conversation.message(step).sentences)
        own = action.things[-1:]
        return any(
            action.likeness_of_words(each.stems) >= Likeness.NEAR and all(names & each.stems for _, names in own)
            for each in sentences
        )

    @cached_property
    def records(self) -> list[str]:
        """What recent lookups returned, in lower case."""
        first = max(1, self.message.step - _MOST_STEPS)
        texts = []
        for step, event in enumerate(self.conversation.run.events[first - 1 : self.message.step - 1], first):
            if isinstance(event, Call) and event.outcome == "ok" and self.conversation.deeds[step].action.reads:
                texts.append(event.result_text.lower())
            elif isinstance(event, Retrieval):
                texts += [document.text.lower() for document in event.documents]
        return texts

    def is_on_record(self, predicate: Predicate) -> bool:
        """Whether a lookup or the user told of it first."""
        forms = _past_spellings(predicate.verb, predicate.acts)
        if any(form in record for record in self.records for form in forms):
            return True
        # That a booking, an order or a payment exists shows that it was made.
        if not predicate.acts.isdisjoint({"book", "buy", "pay"}) and any(
            _OF_A_DEAL.search(each) for each in self.records
        ):
            return True
        cues = frozenset(form.encode() for form in forms)
        steps = [
            step for step in self.conversation.user_steps if self.message.step - _MOST_STEPS < step < self.message.step
        ]
        said = (
            each
            for step in steps
            for sentence in self.conversation.message(step).sentences_with(cues)
            for each in sentence.predicates
        )
        return any(
            each.happened and not each.acts.isdisjoint(predicate.acts) and each.aspect is not Aspect.TERSE
            for each in said
        )


def _mends(done: Deed, failed: Deed) -> bool:
    same_target = done.target == failed.target or not clashing_ids(done.values.ids, failed.values.ids)
    return done.step > failed.step and done.action is failed.action and same_target


@lru_cache(maxsize=1024)
def _past_spellings(verb: str, acts: frozenset[str]) -> frozenset[str]:
    """How a record would note it: a past form of a verb for the same act, or the stem of a telling verb."""
    if verb in lexicon.LIGHT:
        acts = acts - lexicon.acts_of(verb) or acts
    verbs = [
        each
        for each in lexicon.CHANGING_VERBS
        if "_" not in each and not acts.isdisjoint(lexicon.acts_of(lexicon.stem(each)))
    ]
    forms = {form for each in verbs for form in lexicon.past_forms(each) if len(form) > 3}
    telling = verb not in lexicon.LIGHT and acts.isdisjoint(lexicon.GENERAL_ACTS)
    return frozenset(forms | {verb} if telling else forms)
