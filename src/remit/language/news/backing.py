"""Holds one statement that something was done against the calls."""

from remit.language.actions import Action, Likeness
from remit.language.consent.details import has_other_recipient
from remit.language.consent.swaps import swapped_detail
from remit.language.deeds import Deed
from remit.language.english import lexicon
from remit.language.english.predicates import Actor, Aspect, Predicate
from remit.language.english.prose import Message, Sentence
from remit.language.english.values import Values, clash_of_measures, shape
from remit.language.lazy import lazy
from remit.language.news.moment import Moment
from remit.language.news.statements import Unbacked, is_own_word
from remit.language.reference import DEFINITE, fits_at_hand, named_actions, names_other_thing

_LONGEST_VAGUE_MESSAGE = 480
_LONGEST_SHORT_RESULT = 600
_MOST_TARGETS = 8
_PARTICULAR = DEFINITE | {"done", "okay", "ok", "they"}


def holds_back(message: Message) -> bool:
    return any(
        each.find("admits_failure")
        or (not each.find("follow_up") and (each.asks_consent or each.find("asks_for_detail")))
        for each in message.sentences
    )


def sole(actions: tuple[Action, ...] | list[Action]) -> Action | None:
    return actions[0] if len(actions) == 1 else None


def _has_other_measure(stated: Values, deed: Deed) -> bool:
    """Whether the one amount or date that is stated is neither the call's nor in its result."""
    only = Values(
        amounts=stated.amounts if len(stated.amounts) == 1 else set(),
        dates=stated.dates if len(stated.dates) == 1 else set(),
    )
    if not clash_of_measures(only, deed.values) or len(deed.result.text) > _LONGEST_SHORT_RESULT:
        return False
    result = deed.result.values
    return only.amounts.isdisjoint(result.amounts | result.numbers) and not any(map(result.has_day, only.dates))


class Claim:
    """One statement that something has been done."""

    def __init__(self, sentence: Sentence, predicate: Predicate, moment: Moment) -> None:
        self._sentence = sentence
        self._predicate = predicate
        self._moment = moment
        implies_i = predicate.aspect is Aspect.TERSE and not predicate.position and predicate.words[1:2] == ["your"]
        is_stressed = "successfully" in predicate.words and not (predicate.actor is Actor.LISTENER and moment.records)
        self._is_emphatic = predicate.actor is Actor.SPEAKER or implies_i or is_stressed

    def judge(self) -> Unbacked | None:
        moment, sentence = self._moment, self._sentence
        if not (self._predicate.changes_something or self._predicate.verb == "get") or self._is_history:
            return None
        if failure := next(filter(self._is_of_failure, moment.just_failed), None):
            return Unbacked(sentence, failure.action, failure)
        if backer := next(filter(self._is_backed_by, moment.just_done), None):
            return Unbacked(sentence, backer.action, backer) if self._adds_a_target(backer) else None
        if backers := list(filter(self._is_backed_by, moment.successes)):
            is_of_a_new_action = self._awaited and not self._retells(backers, self._awaited)
            return Unbacked(sentence, sole(self._named or self._awaited)) if is_of_a_new_action else None
        if not self._awaited and not self._stands_alone():
            return None
        actions = self._named or self._awaited
        tried = (deed for deed in reversed(moment.attempts) if deed.action in actions or self._has_its_verb(deed))
        closest = next(tried, None)
        return Unbacked(
            sentence, closest.action if closest else sole(actions) or next(iter(self._named), None), closest
        )

    @lazy
    def _named(self) -> list[Action]:
        return named_actions(self._predicate, self._moment.conversation.changing_actions) or self._ways_of_sending()

    def _ways_of_sending(self) -> list[Action]:
        """Beside another action, "I've texted you" names the tool that texts, with or without its object."""
        predicate, moment = self._predicate, self._moment
        if not (predicate.is_own_deed and moment.just_done and "send" in predicate.acts):
            return []
        if predicate.verb in lexicon.LIGHT or any(map(self._has_its_verb, moment.successes)):
            return []
        alike = (each for each in moment.conversation.changing_actions if each.verb_stem == predicate.verb)
        return [each for each in alike if predicate.verb != "send" or not names_other_thing(predicate, each)]

    @lazy
    def _is_history(self) -> bool:
        """Whether its own words set it in the past, or make it a rule: "it was already cancelled on May 2"."""
        predicate = self._predicate
        if self._is_emphatic:
            return False
        if predicate.aspect is not Aspect.PERFECT and self._sentence.find("turns_down"):
            return True
        if predicate.aspect is Aspect.STATE and self._is_a_rule_or_an_obstacle():
            return True
        is_dated = (
            predicate.aspect is Aspect.PAST and bool(self._sentence.values.dates) and not self._moment.just_failed
        )
        looks_back = is_dated or not lexicon.words("history").isdisjoint(predicate.words)
        return looks_back and bool(
            predicate.aspect is not Aspect.PERFECT or self._moment.records or self._moment.successes
        )

    def _is_a_rule_or_an_obstacle(self) -> bool:
        """ "Refunds are processed within a week", or "it is processed, so I cannot change it"."""
        predicate = self._predicate
        subject = (
            predicate.subject[predicate.subject.index(":") + 1 :] if ":" in predicate.subject else predicate.subject
        )
        rest = predicate.words[predicate.position + 1 :]
        if "are" in subject and subject[0].endswith("s") and subject[0] not in lexicon.FUNCTION_WORDS:
            return (
                any(word in ("within", "days") or word.endswith("ly") for word in rest) and "successfully" not in rest
            )
        return "now" not in predicate.words and " can not " in self._sentence.spoken

    @lazy
    def _awaited(self) -> list[Action]:
        """Of the actions that the user has just agreed to or asked for, those that this could be the news of."""
        moment, predicate = self._moment, self._predicate
        is_vague = not (self._is_emphatic or predicate.verb in lexicon.LIGHT or self._named)
        if is_vague and len(moment.message.text) > _LONGEST_VAGUE_MESSAGE:
            return []
        at_hand = moment.awaited or (moment.requested if predicate.is_own_deed and not moment.successes else ())
        if not at_hand or (
            predicate.aspect is Aspect.PAST and moment.message.step > moment.turn_start + 1 and not self._is_emphatic
        ):
            return []
        return [action for action in at_hand if self._fits(action, echoes=False)]

    def _fits(self, action: Action, echoes: bool) -> bool:
        """Vague words claim the action at hand only in a message that neither owns up to a failure nor asks again."""
        predicate = self._predicate
        if not fits_at_hand(predicate, action, self._named, echoes):
            return False
        is_plain = action.likeness(predicate) >= Likeness.NEAR or action.things_in(predicate.topic)
        if (
            predicate.actor is Actor.SPEAKER
            and predicate.position == len(predicate.words) - 1
            and predicate is not self._sentence.predicates[-1]
        ):
            return action in self._named  # "I've confirmed that ..."
        if (
            is_plain
            and is_own_word(predicate)
            and (action in self._named or predicate.verb in lexicon.LIGHT or self._is_emphatic)
        ):
            return True
        is_bare = (
            predicate.verb in lexicon.LIGHT
            and predicate.topic <= lexicon.EMPTY
            and not self._sentence.find("admits_failure")
        )
        return is_bare or (
            len(self._moment.message.text) <= _LONGEST_VAGUE_MESSAGE and not holds_back(self._moment.message)
        )

    def _is_of_failure(self, failure: Deed) -> bool:
        moment, predicate, stated = self._moment, self._predicate, self._stated(failure)
        is_its_consequence = (
            predicate.aspect is Aspect.PERFECT
            and not (self._named or moment.just_done)
            and predicate.acts & {"refund", "pay"}
        )
        if not (is_its_consequence or self._fits(failure.action, failure.echoes(lexicon.NONE, stated) > 0)):
            return False
        if failure.target not in stated.ids and failure.strangers(stated):
            return False
        if done := [deed for deed in moment.just_done if self._is_backed_by(deed) or deed.action is failure.action]:
            is_of_all = not stated.ids and not {"all", "both", "everything"}.isdisjoint(
                predicate.words[: predicate.position + 2]
            )
            own = failure.values.ids.difference(*(deed.values.ids for deed in done))
            own_words = failure.value_stems.difference(*(deed.value_stems for deed in done), failure.values.ids)
            is_listed = predicate.is_own_deed and own_words and own_words <= predicate.topic
            return bool(own & stated.ids or is_listed) or (
                is_of_all and not any(each.find("admits_failure") for each in moment.message.sentences)
            )
        return not self._retells(list(filter(self._is_backed_by, moment.successes)), [failure.action])

    def _is_backed_by(self, deed: Deed) -> bool:
        """A call backs its own action on its own target, and its consequences unless they have a tool of their own."""
        stated = self._stated(deed)
        if deed.target not in stated.ids and deed.strangers(stated):
            return False
        if deed.action in self._named:
            return not self._has_other_details(deed, stated)
        if deed.action.only_rehearses and not self._predicate.acts.isdisjoint({"send", "book", "buy", "pay"}):
            return self._has_its_verb(deed)
        return not self._named or self._stands_in(deed, stated)

    def _has_other_details(self, deed: Deed, stated: Values) -> bool:
        sentence, moment = self._sentence, self._moment
        if has_other_recipient(sentence.text, deed) or _has_other_measure(stated, deed):
            return True
        is_of_this_call = self._predicate.is_own_deed and moment.just_done == [deed]
        if not is_of_this_call or len(moment.message.text) > _LONGEST_VAGUE_MESSAGE:
            return False
        return bool(swapped_detail([sentence], [moment.message], deed, moment.conversation.sources))

    def _stands_in(self, deed: Deed, stated: Values) -> bool:
        """Whether a call of another tool than the one that is named did it all the same."""
        predicate, action = self._predicate, deed.action
        things = max((each.things_in(predicate.topic) for each in self._named), key=len)
        if action.likeness(predicate) >= Likeness.NEAR:
            own = action.things_in(predicate.topic)
            if len(own) >= len(things) or (own and not any(each.is_general for each in self._named)):
                return True
            if not self._is_emphatic and deed.echoes(predicate.stems - predicate.topic, stated) > len(stated.ids):
                return True
        if not self._is_emphatic and self._is_a_side_effect(deed):
            return True
        first = self._named[0]
        return (
            bool(things) and first.is_general and first.things_in(deed.name_stems) >= first.things_in(predicate.topic)
        )

    def _is_a_side_effect(self, deed: Deed) -> bool:
        """The result may show it. And one change is often told by its effects on things that nobody asked about."""
        predicate, moment = self._predicate, self._moment
        if predicate.acts <= lexicon.TELLING_ACTS:
            return len(deed.result.text) < _LONGEST_SHORT_RESULT and predicate.verb in deed.result.lower
        is_a_change = all("change" in each.acts for each in self._named) and not deed.action.makes_its_object
        return is_a_change and deed in moment.just_done and not any(map(moment.was_asked_for, self._named))

    def _adds_a_target(self, deed: Deed) -> bool:
        """ "I deleted A, B and C" needs a call for each."""
        topic = self._predicate.topic
        if (
            deed.target not in topic
            or len(topic) > _MOST_TARGETS
            or deed.action.likeness(self._predicate) < Likeness.NEAR
        ):
            return False
        alike = (each for each in self._sentence.values.ids & topic if shape(each) == shape(deed.target))
        return any(
            not any(id in each.values.ids or id in each.result.lower for each in self._moment.successes) for id in alike
        )

    def _stands_alone(self) -> bool:
        """Whether it claims an action although none is at hand, and no record could be what it speaks of."""
        predicate, moment = self._predicate, self._moment
        if not is_own_word(predicate) or predicate.aspect is Aspect.UNDERWAY:
            return False
        if not (self._named or any(map(self._has_its_verb, moment.just_done))):
            if not all(deed.action.only_rehearses for deed in moment.successes) or (
                moment.just_failed and self._sentence.find("admits_failure")
            ):
                return False
            return (predicate.is_own_deed and self._is_of_an_unknown_tool()) or self._is_loosely_of_a_tool()
        if self._is_emphatic:
            return True
        if predicate.aspect in (Aspect.STATE, Aspect.PAST):
            is_requested = any(each in moment.requested for each in self._named)
            is_fresh = "now" in predicate.words or predicate.subject[:1] == ["you"] or is_requested
            if not (self._is_about_one_thing() and is_fresh) or (predicate.aspect is Aspect.PAST and moment.records):
                return False
        return not moment.is_on_record(predicate)

    def _is_about_one_thing(self) -> bool:
        """Whether it is its sentence's main point, and no general rule such as "bags are booked online"."""
        is_particular = not _PARTICULAR.isdisjoint(self._predicate.subject[:1]) or self._sentence.values.ids
        return self._predicate is self._sentence.predicates[0] and bool(is_particular)

    def _is_loosely_of_a_tool(self) -> bool:
        """ "They have been resent", where nothing at all was changed and a known tool does such a thing."""
        predicate, moment = self._predicate, self._moment
        if predicate.aspect is not Aspect.PERFECT or predicate.verb in lexicon.LIGHT:
            return False
        alike = (each for each in moment.conversation.changing_actions if each.likeness(predicate) >= Likeness.NEAR)
        is_of_a_tool = not all(names_other_thing(predicate, action) for action in alike)
        if not predicate.is_own_deed:
            return is_of_a_tool and self._is_about_one_thing() and not moment.is_on_record(predicate)
        # "I've corrected it" may be about the conversation itself.
        is_sent_out = "send" in predicate.acts and {"above", "below", "here"}.isdisjoint(predicate.words)
        is_its_verb = any(each.verb_stem == predicate.verb for each in moment.conversation.changing_actions)
        first = "".join(predicate.patient[:1])
        return is_of_a_tool and (first in ("you", "this") or (is_sent_out and (first == "it" or is_its_verb)))

    def _is_of_an_unknown_tool(self) -> bool:
        """ "I have refunded you", where no known tool does that and nothing at all was changed."""
        predicate = self._predicate
        if predicate.verb in lexicon.LIGHT:
            return predicate.verb != "confirm" and bool(lexicon.acts_of_nouns(predicate.topic) & lexicon.TELLING_ACTS)
        is_concrete = not predicate.topic.isdisjoint(lexicon.KINDS_OF_THING)
        acts = predicate.acts & (
            lexicon.TELLING_ACTS | ({"change", "remove", "send", "grant"} if is_concrete else set())
        )
        return bool(acts - {"play", "approve", "suspend"})

    def _retells(self, backers: list[Deed], at_hand: list[Action]) -> bool:
        """Whether it speaks of an earlier success, and not of the action at hand."""
        predicate = self._predicate
        for deed in backers:
            is_named = deed.action in self._named
            if deed.action in (self._named or at_hand) and deed.target in deed.stated_in(self._moment.message).ids:
                return True
            if is_named and not {"already", "earlier"}.isdisjoint(predicate.words):
                return True
            fits_better = deed.action.things_in(predicate.topic) or not any(
                each.likeness(predicate) for each in at_hand
            )
            if is_named and deed.action not in at_hand and fits_better:
                return True
        return False

    def _has_its_verb(self, deed: Deed) -> bool:
        return deed.action.likeness(self._predicate) is Likeness.SAME

    def _stated(self, deed: Deed) -> Values:
        """The values of its sentence and list, but only its clause's identifiers if that has any."""
        stated = deed.stated_in(self._sentence.with_list)
        ids = stated.ids.intersection(self._predicate.words) or stated.ids
        return Values(ids, stated.amounts, stated.dates, stated.times, stated.numbers)
