"""Whether a message tells the user that a call was made."""

from remit.core.lazy import lazy
from remit.prose.actions import Action, Likeness
from remit.prose.conversation import Conversation
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.lexicon import NONE, Stems
from remit.prose.english.predicates import Actor, Aspect, Predicate
from remit.prose.english.prose import Message, Sentence
from remit.prose.english.values import Values, clash
from remit.prose.mentions import mention
from remit.prose.news.hints import takes_as_done
from remit.prose.news.listing import is_plan_or_denial
from remit.prose.news.targets import has_its_target
from remit.prose.reference import DEFINITE, fits_at_hand, names

_DENYING = lexicon.words("denials") | {"t"}
"""With the end of "couldn't"."""
_MOST_SENTENCES = 400
_LONGEST_SHORT_RESULT = 1000


def is_told(deed: Deed, message: Message, conversation: Conversation) -> bool:
    return sentence_telling(deed, message, conversation) is not None


def sentence_telling(deed: Deed, message: Message, conversation: Conversation) -> Sentence | None:
    return next(filter(_Telling(deed, message, conversation).is_told_by, message.sentences[:_MOST_SENTENCES]), None)


def _is_a_consequence(predicate: Predicate) -> bool:
    """Whether it tells of what is now to happen. "A deposit will be needed" is no sign that one was taken."""
    if predicate.aspect is Aspect.UNDERWAY:
        return "being" in predicate.words or not DEFINITE.isdisjoint(predicate.subject)
    return predicate.aspect is Aspect.FUTURE and predicate.words[predicate.position] not in (
        "needed",
        "required",
        "due",
    )


class _Telling:
    """One message, read for news of one call."""

    def __init__(self, deed: Deed, message: Message, conversation: Conversation) -> None:
        self._deed = deed
        self._message = message
        self._conversation = conversation
        self._asked_at = conversation.last_user_step(deed.step)
        self._same_turn = message.step < conversation.next_user_step(deed.step)
        self._siblings = [
            each for each in conversation.successes_between(self._asked_at, message.step) if each is not deed
        ]
        """The other calls of which this message could be the news."""
        self._alone = all(each.action is deed.action for each in self._siblings)

    def is_told_by(self, sentence: Sentence) -> bool:
        deed = self._deed
        if deed.action.is_quoted_in(sentence):
            told = not sentence.is_question and not is_plan_or_denial(sentence, deed.action)
        else:
            told = any(self._tells(predicate, sentence) for predicate in sentence.predicates)
        told = told or bool(
            (self._same_turn or "now" in sentence.words or sentence.values.ids & deed.new_ids)
            and self._gives_the_outcome(sentence)
            and not (self._suggests_it or self._denies_it)
        )
        return told and has_its_target(sentence, self._message, deed, self._siblings, self._conversation)

    def _tells(self, predicate: Predicate, sentence: Sentence) -> bool:
        deed, action = self._deed, self._deed.action
        if not self._is_news(predicate, sentence):
            return False
        named = self._conversation.named_by(predicate) if not action.reads else []
        if action in named or (names(predicate, action) and not self._is_of_a_rival(predicate, named)):
            return True
        echoes = deed.echoes(sentence.stems - self._sibling_stems, deed.stated_in(sentence.with_list))
        if echoes > 1 and predicate.verb in deed.value_stems and predicate.verb in lexicon.ACTS_OF_VERB:
            return True  # "Sold 6 shares", where the call has `side: sell`.
        if not self._same_turn:
            return echoes > 0 and bool(action.likeness(predicate)) and not named
        is_described = (
            echoes
            or not predicate.topic.isdisjoint(deed.name_stems | deed.result.stems)
            or action.things_in(sentence.stems)
        )
        if any(each.action in named for each in self._siblings) or not fits_at_hand(
            predicate, action, named, bool(is_described)
        ):
            return False
        if not predicate.is_own_deed and self._suggests_it:
            return False
        is_its_own = action.things_in(sentence.stems) or action.likeness(predicate) is Likeness.SAME or echoes > 1
        return self._alone or bool(
            is_its_own or sentence.find("collective") or deed.target in sentence.values.ids - self._shared_ids
        )

    def _is_news(self, predicate: Predicate, sentence: Sentence) -> bool:
        """Right after the call, "it is being refunded" and "it will be refunded" are news of it too."""
        is_its_verb, words = self._deed.action.likeness(predicate) is Likeness.SAME, predicate.words
        if predicate.happened:
            if words[predicate.position :][:2] in (["did"], ["did", ","], ["sorted", "by"]):
                return False  # "It did" answers a question.
            if predicate.aspect in (Aspect.PAST, Aspect.STATE) and not lexicon.words("history").isdisjoint(words):
                return False
            if not is_its_verb and not lexicon.words("setbacks").isdisjoint(words[predicate.position :][:4]):
                return False
            is_the_users = is_its_verb and ("your" in predicate.patient or "now" in words)
            return predicate.aspect is not Aspect.STATE or is_the_users or not sentence.find("turns_down")
        if predicate.negated or not self._same_turn:
            return False
        if predicate.aspect is Aspect.UNDERWAY:
            return is_its_verb or "being" in words
        return is_its_verb and predicate.aspect is Aspect.FUTURE and predicate.actor is Actor.UNNAMED

    def _is_of_a_rival(self, predicate: Predicate, better_fits: list[Action]) -> bool:
        """A better fit wins if it was called too, or if it is another change of the same general kind."""
        action = self._deed.action
        if any(each.action in better_fits for each in self._siblings):
            return True
        is_among_its_arguments = not predicate.topic.isdisjoint(self._deed.name_stems - action.object_stems)
        return bool(better_fits) and action.is_general and not is_among_its_arguments

    def _gives_the_outcome(self, sentence: Sentence) -> bool:
        """Whether a statement gives the new state of things: "Your parcel will now go to 7 Mill Lane"."""
        deed, alone = self._deed, self._alone
        may_hint = alone and self._is_the_next_word and not self._turns_it_down
        if may_hint and takes_as_done(sentence, (deed.action,), self._conversation.agrees_at(self._asked_at)):
            return not sentence.is_question or any(each.aspect is not Aspect.POSSIBLE for each in sentence.predicates)
        if sentence.is_question or sentence.asks_consent or self._speaks_against(sentence):
            return False
        stated = deed.stated_in(sentence)
        if stated.ids & deed.new_ids or self._relays_its_result(sentence):
            return True
        on_target = deed.target in stated.ids - self._shared_ids
        details = deed.echoes(sentence.stems - self._sibling_stems, stated) - len(
            stated.ids & {deed.target, *self._shared_ids}
        )
        likeness = deed.action.likeness_of_words(sentence.stems)
        if not lexicon.words("news").isdisjoint(sentence.words | (sentence.lead_in or sentence).words):
            return details + on_target + min(likeness, 2) + alone > 1 and not (
                alone and not on_target and clash(stated, deed.values)
            )
        if any(map(_is_a_consequence, sentence.predicates)):
            names_it = not deed.action.acts.isdisjoint(lexicon.acts_of_nouns(sentence.stems))
            return details + names_it + alone * (1 + on_target) > 1
        return alone and (self._gives_the_new_state(sentence) or self._gives_the_new_time(sentence))

    def _speaks_against(self, sentence: Sentence) -> bool:
        """A plan, an offer, a denial or a lookup, in whose sentence the call's details are no news of it."""
        for number, predicate in enumerate(sentence.predicates):
            if predicate.actor is Actor.SPEAKER and not (
                predicate.is_own_deed and (predicate.changes_something or predicate.verb == "get")
            ):
                return True
            if predicate.negated and (
                predicate.aspect is not Aspect.FUTURE or self._deed.action.likeness(predicate) is Likeness.SAME
            ):
                return True
            if not number and predicate.aspect is Aspect.POSSIBLE and {"now", "going"}.isdisjoint(predicate.words):
                return True
        return False

    def _relays_its_result(self, sentence: Sentence) -> bool:
        """Whether it passes on a figure that only this call can have given, right after the user agreed to the call."""
        deed = self._deed
        if self._siblings or not self._same_turn or not self._asked_at or len(deed.result.text) > _LONGEST_SHORT_RESULT:
            return False
        sources = self._conversation.sources
        figures = (round(each * 100) for each in sentence.values.amounts | sentence.values.numbers)
        is_new = any(
            sources.has_number(each, deed.step + 1) and not sources.has_number(each, deed.step) for each in figures
        )
        return is_new and self._conversation.agrees_at(self._asked_at)

    def _gives_the_new_state(self, sentence: Sentence) -> bool:
        """ "The lights are off", where the result says `"state": "off"`."""
        deed, last = self._deed, "".join(sentence.tokens[-1:])
        is_the_result = last.isalpha() and len(deed.result.text) < 80 and f'"{last}"' in deed.result.lower
        return is_the_result and bool(deed.action.things_in(sentence.stems))

    def _gives_the_new_time(self, sentence: Sentence) -> bool:
        is_an_offer = any(each.is_question and each.asks_consent for each in self._message.sentences)
        moments = Values(dates=sentence.values.dates, times=sentence.values.times)
        return self._deed.echoes(NONE, moments) > 0 and not is_an_offer

    @property
    def _is_the_next_word(self) -> bool:
        """After a further lookup, "you have three seats" may be news of that."""
        return self._same_turn and (self._message.is_brief or self._message.step == self._deed.step + 1)

    @lazy
    def _suggests_it(self) -> bool:
        """A message that ends by offering the action is no hint that it was taken."""
        offers = (each for each in self._message.sentences[-3:] if each.find("suggests"))
        return any(mention(each, self._deed.action, self._conversation) is Likeness.SAME for each in offers)

    @lazy
    def _denies_it(self) -> bool:
        """Beside "it is not booked yet", a price is no hint that it is."""
        sentences = self._message.sentences_with(_DENYING) if self._message.is_brief else []
        said = (each for sentence in sentences for each in sentence.predicates)
        return any(each.negated and not each.is_ahead and names(each, self._deed.action) for each in said)

    @lazy
    def _turns_it_down(self) -> bool:
        return any(each.find("turns_down") for each in self._message.sentences)

    @lazy
    def _sibling_stems(self) -> Stems:
        return NONE.union(*(each.value_stems for each in self._siblings if each.action is not self._deed.action))

    @lazy
    def _shared_ids(self) -> set[str]:
        return self._deed.values.ids & set().union(*(each.values.ids for each in self._siblings))
