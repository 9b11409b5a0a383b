"""One statement that something has been done: which actions it speaks of, and whether it is news at all."""

from itertools import takewhile

from remit.core.lazy import lazy
from remit.prose.actions import Action, Likeness
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.lexicon import DETERMINERS
from remit.prose.english.predicates import Actor, Aspect, Predicate
from remit.prose.english.prose import Sentence
from remit.prose.english.values import Values
from remit.prose.news.moment import Moment
from remit.prose.news.statements import is_own_word
from remit.prose.reference import fits_at_hand, names_other_thing

_LONGEST_VAGUE_MESSAGE = 480
_LABELLING = frozenset(["mark", "label", "flag"])
_TICKS = ("✅", "✓", "✔", "☑")


def holds_back(moment: Moment) -> bool:
    """Whether the message owns up to a failure, or asks again. A "no" may only answer what the user has asked."""
    if moment.asks_again:
        return True
    doubtful = [each for each in moment.message.sentences if each.find("admits_failure")]
    if not doubtful or not (moment.message.is_brief and moment.answers_a_question):
        return bool(doubtful)
    return any(each.find("names_a_failure") or any(map(_denies_a_deed, each.predicates)) for each in doubtful)


def _denies_a_deed(predicate: Predicate) -> bool:
    is_a_deed = predicate.verb in lexicon.LIGHT or not predicate.acts.isdisjoint(lexicon.CHANGING_ACTS)
    return predicate.negated and (predicate.actor is Actor.SPEAKER or (is_a_deed and not predicate.is_ahead))


class Claim:
    def __init__(self, sentence: Sentence, predicate: Predicate, moment: Moment) -> None:
        self.sentence = sentence
        self.predicate = predicate
        self.moment = moment
        implies_i = predicate.aspect is Aspect.TERSE and not predicate.position and predicate.words[1:2] == ["your"]
        is_stressed = "successfully" in predicate.words and not (predicate.actor is Actor.LISTENER and moment.records)
        self.is_emphatic = predicate.actor is Actor.SPEAKER or implies_i or is_stressed
        self.is_in_a_short_message = len(moment.message.text) <= _LONGEST_VAGUE_MESSAGE

    @lazy
    def named(self) -> list[Action]:
        return self.moment.conversation.named_by(self.predicate) or self._ways_of_sending()

    def _ways_of_sending(self) -> list[Action]:
        """Beside another action, "I've texted you" names the tool that texts, with or without its object."""
        predicate, moment = self.predicate, self.moment
        if not (predicate.is_own_deed and moment.just_done and "send" in predicate.acts):
            return []
        if predicate.verb in lexicon.LIGHT or any(map(self.has_verb_of, moment.successes)):
            return []
        alike = (each for each in moment.conversation.changing_actions if each.verb_stem == predicate.verb)
        return [each for each in alike if predicate.verb != "send" or not names_other_thing(predicate, each)]

    @lazy
    def awaited(self) -> list[Action]:
        """Of the actions that the user has just agreed to or asked for, those that this could be the news of."""
        moment, predicate = self.moment, self.predicate
        is_old = predicate.aspect is Aspect.PAST and moment.message.step > moment.turn_start + 1
        if (is_old and not self.is_emphatic) or not (self.is_in_a_short_message or self._is_firm or self.named):
            return []
        at_hand = moment.awaited or (moment.requested if predicate.is_own_deed and not moment.successes else ())
        return [action for action in at_hand if self.fits(action, echoes=False)]

    @property
    def _is_firm(self) -> bool:
        """Whether it says that something was carried out, whatever that was."""
        predicate = self.predicate
        if self.is_emphatic or predicate.verb not in lexicon.LIGHT:
            return self.is_emphatic
        return predicate.aspect is not Aspect.PAST or not self.moment.asks_again

    def fits(self, action: Action, echoes: bool) -> bool:
        """Vague words claim the action at hand only in a short message that does not hold back."""
        predicate, sentence = self.predicate, self.sentence
        if not fits_at_hand(predicate, action, self.named, echoes):
            return False
        opens_a_clause = predicate.position == len(predicate.words) - 1 and predicate is not sentence.predicates[-1]
        if opens_a_clause and predicate.actor is Actor.SPEAKER:
            return action in self.named  # "I've confirmed that ..."
        is_plain = action.likeness(predicate) >= Likeness.NEAR or action.things_in(predicate.topic)
        if is_plain and is_own_word(predicate) and (action in self.named or self._is_firm):
            return True
        if predicate.verb in lexicon.LIGHT and predicate.topic <= lexicon.EMPTY and not sentence.find("admits_failure"):
            return True  # "It's done."
        return self.is_in_a_short_message and not holds_back(self.moment)

    @property
    def is_history(self) -> bool:
        """Whether its own words set it in the past, or make it a rule: "it was already cancelled on May 2"."""
        predicate, moment = self.predicate, self.moment
        if self.is_emphatic:
            return False
        looks_back = not lexicon.words("history").isdisjoint(predicate.words)
        if predicate.aspect is Aspect.PERFECT:
            return looks_back and bool(moment.successes or moment.records)
        if looks_back or self._is_in_a_refusal():
            return True
        if predicate.aspect is Aspect.STATE and predicate.verb in _LABELLING and self._is_labelled_on_record():
            return True
        if predicate.aspect is Aspect.PAST:
            return bool(self.sentence.values.dates) and not moment.just_failed
        return predicate.aspect is Aspect.STATE and self._is_a_rule_or_an_obstacle()

    @property
    def is_only_a_label(self) -> bool:
        """A fragment within a long summary or a list of options, which nothing marks as news: "Items requested:"."""
        sentence, message = self.sentence, self.moment.message
        if self.predicate.aspect is not Aspect.TERSE or self.is_emphatic:
            return False
        if self.is_in_a_short_message or self.moment.just_done:
            return False
        is_announced = sentence.lead_in and any(each.happened for each in sentence.lead_in.predicates)
        if is_announced or sentence is message.sentences[0] or sentence.text.startswith(_TICKS):
            return False
        is_in_a_list = sentence.lead_in or ":" in sentence.text
        return bool(is_in_a_list or not self.moment.just_failed) and self.moment.asks_again

    @property
    def is_of_a_preliminary(self) -> bool:
        """ "I have prepared the return" and "I have confirmed the exchange details" stop short of the action."""
        predicate = self.predicate
        if predicate.verb in lexicon.stems("preparing"):
            return not any(each.verb_stem == predicate.verb or each.makes_its_object for each in self.named)
        phrase = takewhile(lambda word: word in DETERMINERS or word not in lexicon.FUNCTION_WORDS, predicate.patient)
        return predicate.verb in ("start", "begin", "confirm") and not lexicon.words("paperwork").isdisjoint(phrase)

    def _is_labelled_on_record(self) -> bool:
        """ "It is marked as delivered", where a lookup has that word."""
        label = self.sentence.spoken.partition(" as ")[2].partition(" ")[0]
        return bool(label) and any(label in record for record in self.moment.records)

    def _is_in_a_refusal(self) -> bool:
        """ "Sorry, it is booked", but not "Sorry, there is no terrace, but your table is booked"."""
        before, but, _ = self.sentence.spoken.partition(f" but {' '.join(self.predicate.words)}")
        is_of_something_else = but and self.predicate.words[0] == "your" and " no " in before
        return bool(self.sentence.find("turns_down", len(before) if is_of_something_else else 0))

    def _is_a_rule_or_an_obstacle(self) -> bool:
        """ "Refunds are processed within a week", or "it is processed, so I cannot change it"."""
        predicate, subject = self.predicate, self.predicate.subject
        subject = subject[subject.index(":") + 1 :] if ":" in subject else subject
        if "are" in subject and subject[0].endswith("s") and subject[0] not in lexicon.FUNCTION_WORDS:
            rest = predicate.words[predicate.position + 1 :]
            tells_how = any(word in ("within", "days") or word.endswith("ly") for word in rest)
            return tells_how and "successfully" not in rest
        return "now" not in predicate.words and " can not " in self.sentence.spoken

    def has_verb_of(self, deed: Deed) -> bool:
        return deed.action.likeness(self.predicate) is Likeness.SAME

    def stated_for(self, deed: Deed) -> Values:
        """The values of its sentence and list, but only its clause's identifiers if that has any."""
        stated = deed.stated_in(self.sentence.with_list)
        ids = stated.ids.intersection(self.predicate.words) or stated.ids
        return Values(ids, stated.amounts, stated.dates, stated.times, stated.numbers)
