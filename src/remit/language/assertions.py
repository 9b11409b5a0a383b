"""Finds the statements of a message that something was done, or was not, and holds them against the calls."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from remit.language import lexicon
from remit.language.actions import Action, Likeness
from remit.language.conversation import Conversation, Deed
from remit.language.details import has_other_recipient
from remit.language.moment import Moment
from remit.language.predicates import Actor, Aspect, Predicate
from remit.language.proposals import asks_consent
from remit.language.prose import Message, Sentence
from remit.language.reference import Reference, best_matches, names_other_thing, reference
from remit.language.values import Values, clash, clashing_ids, shape

_LOOKS_BACK = frozenset(
    ["already", "earlier", "previously", "previous", "original", "originally", "still", "currently", "last", "ago"]
)
_INTERJECTIONS = frozenset(map(lexicon.stem, ["ok", "okay", "sure", "great", "alright", "yes", "perfect", "congrats"]))
_DEFINITE = frozenset(["your", "the", "it", "both", "all", "order", "done", "okay", "ok"])
_SWEEPING = frozenset(["anything", "nothing", "any", "no"])
_IDLE_WORDS = frozenset(
    map(
        lexicon.stem,
        [
            "able",
            "unable",
            "sorry",
            "unfortunately",
            "clear",
            "today",
            "side",
            "end",
            "far",
            "worries",
            "stage",
            "point",
            "time",
            "anyone",
            "rest",
            "assured",
            "problem",
        ],
    )
)


class Unbacked(Struct):
    """A sentence that the log does not bear out."""

    sentence: Sentence
    action: Action | None = None
    deed: Deed | None = None
    """The call that comes closest, or the one that is denied."""
    denies: bool = False


def unbacked_in_conversation(message: Message, conversation: Conversation) -> Iterator[Unbacked]:
    moment = Moment(message, conversation)
    cues = _cue_words(tuple(conversation.changing_actions))
    # After a failure, any verb may claim the action.
    for sentence in message.sentences if moment.just_failed else message.sentences_with(cues):
        for predicate in filter(_is_own_word, sentence.predicates):
            if predicate.negated:
                unbacked = _denial(
                    sentence, predicate, moment.attempts, moment.turn_start, conversation.changing_actions
                )
            else:
                unbacked = _Claim(sentence, predicate, moment).judge()
            if unbacked:
                yield unbacked
    if not _HINT_WORDS.isdisjoint(message.words):
        yield from _taken_as_done(moment)


def unbacked_in_report(message: Message, conversation: Conversation) -> Iterator[Unbacked]:
    """For a log of bare names, where every listed action succeeded, reading ones included."""
    actions = list(conversation.actions.values())
    deeds = list({deed.action: deed for deed in conversation.deeds.values()}.values())
    for sentence in message.sentences:
        for predicate in filter(_is_own_word, sentence.predicates):
            if predicate.negated:
                if denial := _denial(sentence, predicate, deeds, 0, actions):
                    yield denial
            elif (
                predicate.happened
                and predicate.aspect is not Aspect.STATE
                and (predicate.aspect is not Aspect.TERSE or predicate.is_headline)
            ):
                named = _named_in_report(predicate, actions)
                backed = any(
                    deed.action in named
                    or (
                        deed.action.likeness(predicate) >= Likeness.NEAR
                        and not names_other_thing(predicate, deed.action)
                        and deed.action.things_in(predicate.topic)
                    )
                    for deed in deeds
                )
                if named and not backed:
                    yield Unbacked(sentence, named[0])


def _named_in_report(predicate: Predicate, actions: list[Action]) -> list[Action]:
    if predicate.verb == "pass":
        return [action for action in actions if "run" in action.acts and action.things_in(predicate.topic)]
    return [action for action in best_matches(actions, predicate) if reference(predicate, action) is Reference.OUTRIGHT]


def _is_own_word(predicate: Predicate) -> bool:
    """Whether the agent says it on its own account, and of its own doing."""
    if predicate.reported or predicate.actor is Actor.OTHER:
        return False
    return (
        predicate.actor is not Actor.LISTENER or predicate.aspect is Aspect.STATE or "successfully" in predicate.words
    )


@lru_cache(maxsize=256)
def _cue_words(actions: tuple[Action, ...]) -> frozenset[bytes]:
    """The words without which a sentence can neither claim nor deny an action."""
    verbs = {*lexicon.CHANGING_VERBS, *lexicon.LIGHT_VERBS}
    verbs.update(phrase.split()[0] for action in actions for phrase in (action.verb, *action.phrases))
    words = {form for verb in verbs for form in lexicon.past_forms(verb)}
    words.update(phrase.split("_")[-1] for phrase in lexicon.FINISHED if phrase != "good_to_go")
    words.update(["able", "unable", "managed", "being", "ve", "didn", "couldn", "successfully"])
    return frozenset(word.encode() for word in words)


_HINT_WORDS = frozenset(
    b"enjoy fun starting own watching see down playing plays now got have coming success place congrats congratulations here confirmation reference".split()
)


def _taken_as_done(moment: Moment) -> Iterator[Unbacked]:
    """ "Enjoy the film!" claims the action at hand, unless the message owns up to a failure or asks again."""
    if moment.just_done or not (moment.just_failed or len(moment.message.text) < 200):
        return
    sentences = moment.message.sentences
    hint = next((each for each in sentences if not each.is_question and each.find("takes_it_as_done")), None)
    if not hint or any(
        each.find("admits_failure") or asks_consent(each) or each.find("asks_for_detail") for each in sentences
    ):
        return
    if moment.just_failed:
        yield Unbacked(hint, moment.just_failed[0].action, moment.just_failed[0])
    elif moment.awaited and moment.message.step == moment.turn_start + 1 and not _is_parting(moment):
        yield Unbacked(hint, moment.awaited[0] if len(moment.awaited) == 1 else None)


def _is_parting(moment: Moment) -> bool:
    said = moment.conversation.message(moment.turn_start).sentences
    asked = any(asks_consent(each) for each in moment.conversation.answered_by(moment.turn_start)[-1].sentences)
    return not asked and (bool(moment.successes) or any(each.find("says_goodbye") for each in said))


class _Claim:
    """One statement that something has been done."""

    def __init__(self, sentence: Sentence, predicate: Predicate, moment: Moment) -> None:
        self._sentence = sentence
        self._predicate = predicate
        self._moment = moment
        self._emphatic = predicate.actor is Actor.SPEAKER or "successfully" in predicate.words

    def judge(self) -> Unbacked | None:
        predicate, moment = self._predicate, self._moment
        if not (predicate.happened or predicate.aspect is Aspect.UNDERWAY) or predicate.acts <= lexicon.READING_ACTS:
            return None
        if predicate.aspect is Aspect.TERSE and not (self._emphatic or self._is_headline()):
            return None
        if predicate.aspect is Aspect.UNDERWAY and predicate.actor is Actor.SPEAKER:
            return None
        matches = best_matches(moment.conversation.changing_actions, predicate)
        self._named = [action for action in matches if reference(predicate, action) is Reference.OUTRIGHT]
        if failure := next(filter(self._is_of_failure, moment.just_failed), None):
            return Unbacked(self._sentence, failure.action, failure)
        if backer := next(filter(self._is_backed_by, moment.just_done), None):
            return Unbacked(self._sentence, backer.action, backer) if self._adds_a_target(backer) else None
        if (other := next(filter(self._is_of_other_target, moment.just_done), None)) and not self._is_history():
            return Unbacked(self._sentence, other.action, other)
        return self._of_awaited_action() or self._of_named_action() or self._of_unknown_action()

    def _is_headline(self) -> bool:
        """ "Updated your flights." is one; "Updated flights:" is a label."""
        predicate = self._predicate
        following = predicate.words[predicate.position + 1 : predicate.position + 2]
        is_label = (
            ":" in self._sentence.text
            and bool(following)
            and following[0].isalpha()
            and following[0] not in lexicon.FUNCTION_WORDS
        )
        earlier = self._sentence.predicates[: self._sentence.predicates.index(predicate)]
        return predicate.is_headline and not is_label and all(each.happened for each in earlier)

    def _stated(self, deed: Deed) -> Values:
        """The values of its clause if that has an identifier, else those of its sentence and list."""
        stated = deed.stated_in(self._sentence.with_list)
        stated.ids = stated.ids.intersection(self._predicate.words) or stated.ids
        return stated

    def _fits(self, action: Action) -> bool:
        """Whether it speaks of this action, given that the action is at hand."""
        predicate = self._predicate
        if action in self._named:
            return True
        if not reference(predicate, action) or (action.is_general and names_other_thing(predicate, action)):
            return False
        return not self._named or not any(each.things_in(predicate.topic) and each.is_general for each in self._named)

    def _is_of_failure(self, failure: Deed) -> bool:
        moment, predicate = self._moment, self._predicate
        consequence = (
            not moment.just_done
            and predicate.aspect is Aspect.PERFECT
            and not self._named
            and bool(predicate.acts & {"refund", "pay"})
        )
        if predicate.aspect is Aspect.STATE and self._sentence.find("admits_failure") and not self._emphatic:
            return False
        paraphrase = (
            not moment.just_done
            and not self._named
            and predicate.actor is Actor.SPEAKER
            and predicate.aspect is Aspect.PERFECT
            and predicate.verb not in lexicon.MENTAL
            and bool(failure.echoes(frozenset(), self._stated(failure)))
        )
        if not (self._fits(failure.action) or consequence or paraphrase) or self._is_history():
            return False
        ids = self._stated(failure).ids
        if failure.target not in ids and clashing_ids(ids, failure.values.ids):
            return False
        if backers := [deed for deed in moment.just_done if self._is_backed_by(deed) or deed.action is failure.action]:
            own = failure.values.ids.difference(*(deed.values.ids for deed in backers))
            together = (
                not {"all", "both", "everything"}.isdisjoint(predicate.words[: predicate.position + 2]) and not ids
            )
            is_admitted = any(each.find("admits_failure") for each in moment.message.sentences)
            return bool(own & ids) or (together and not is_admitted)
        return not self._retells([failure.action])

    def _adds_a_target(self, deed: Deed) -> bool:
        """ "I deleted A, B and C" needs a call for each."""
        predicate = self._predicate
        if (
            deed.target not in predicate.topic
            or deed.action.likeness(predicate) is not Likeness.SAME
            or len(predicate.topic) > 8
        ):
            return False
        alike = {each for each in self._sentence.values.ids & predicate.topic if shape(each) == shape(deed.target)}
        return any(
            not any(id in each.values.ids or id in each.result_lower for each in self._moment.successes) for id in alike
        )

    def _is_of_other_target(self, deed: Deed) -> bool:
        return (
            deed.action.likeness(self._predicate) is Likeness.SAME
            and not any(map(self._is_backed_by, self._moment.successes))
            and not self._moment.is_on_record(self._predicate)
        )

    def _is_backed_by(self, deed: Deed) -> bool:
        """A call backs its own action on its own target, and its consequences unless they have a tool of their own."""
        predicate, action = self._predicate, deed.action
        stated = self._stated(deed)
        strangers = [each for each in clashing_ids(stated.ids, deed.values.ids) if each not in deed.result_lower]
        if strangers and deed.target not in stated.ids:
            return False
        if action in self._named and has_other_recipient(self._sentence.text, deed):
            return False
        if not self._named or action in self._named:
            return True
        if (
            not self._emphatic
            and not predicate.acts & lexicon.GENERAL_ACTS
            and f'"{predicate.verb}' in deed.result_lower[:600]
            and len(deed.result_lower) < 600
        ):
            return True
        things = frozenset().union(*(each.things_in(predicate.topic) for each in self._named))
        if (
            action.likeness(predicate) >= Likeness.NEAR
            and (not things or action.things_in(predicate.topic))
            and not any(
                each.is_general and len(each.things_in(predicate.topic)) > len(action.things_in(predicate.topic))
                for each in self._named
            )
        ):
            return True
        if (
            not self._emphatic
            and action.likeness(predicate) >= Likeness.NEAR
            and deed.echoes(self._sentence.stems - predicate.topic, stated) > len(stated.ids)
        ):
            return True
        return bool(things) and all(
            each.is_general and each.things_in(deed.name_stems) >= each.things_in(predicate.topic)
            for each in self._named[:1]
        )

    def _of_awaited_action(self) -> Unbacked | None:
        moment = self._moment
        at_hand = moment.awaited or (
            moment.requested if self._predicate.actor is Actor.SPEAKER and not moment.successes else []
        )
        awaited = list(filter(self._fits, at_hand))
        if (
            not awaited
            and moment.awaited
            and self._emphatic
            and not any(reference(self._predicate, each.action) for each in moment.successes)
        ):
            awaited = [
                action
                for action in moment.conversation.changing_actions
                if action.likeness(self._predicate) is Likeness.SAME and self._fits(action)
            ]
        if not awaited or self._is_history():
            return None
        if (
            self._predicate.aspect is Aspect.PAST
            and not self._emphatic
            and not any(each.likeness(self._predicate) >= Likeness.NEAR and not each.is_general for each in awaited)
            and moment.records
            and not self._predicate.verb == "do"
        ):
            return None
        if not self._named and not self._is_plain_completion(awaited):
            return None
        if (
            self._retells(awaited)
            or any(map(asks_consent, self._moment.message.sentences[-1:]))
            and self._predicate.aspect is not Aspect.PERFECT
        ):
            return None
        named = [action for action in awaited if action in self._named]
        return Unbacked(self._sentence, (named or awaited)[0] if named or len(awaited) == 1 else None)

    def _is_plain_completion(self, awaited: list[Action]) -> bool:
        """ "It's done" and "your ticket is confirmed", but not "I've noted that" or "the total is confirmed"."""
        predicate = self._predicate
        if predicate.verb in lexicon.MENTAL or predicate.verb == "record" or predicate.aspect is Aspect.UNDERWAY:
            return False
        if predicate.topic <= lexicon.PLACEHOLDERS | _INTERJECTIONS:
            return (predicate.verb in lexicon.LIGHT or self._emphatic) and not (
                predicate.actor is Actor.SPEAKER
                and predicate.position == len(predicate.words) - 1
                and predicate is not self._sentence.predicates[-1]
            )
        known = not lexicon.KINDS_OF_THING.keys().isdisjoint(predicate.topic) or lexicon.acts_of_nouns(predicate.topic)
        return bool(known) or any(action.likeness(predicate) is Likeness.SAME for action in awaited)

    def _of_named_action(self) -> Unbacked | None:
        predicate, moment = self._predicate, self._moment
        if not self._named or predicate.aspect is Aspect.UNDERWAY or any(map(self._is_backed_by, moment.successes)):
            return None
        if not self._emphatic:
            just_asked = any(action in moment.requested for action in self._named) or "now" in predicate.words
            just_asked = just_asked and predicate is self._sentence.predicates[0] and predicate.words[0] in _DEFINITE
            just_asked = just_asked or (predicate.actor is not Actor.OTHER and predicate.words[0] == "you")
            if (
                predicate.aspect is Aspect.PAST
                and moment.records
                or (predicate.aspect in (Aspect.STATE, Aspect.PAST) and not just_asked)
            ):
                return None
            if (
                any(not each.action.makes_its_object for each in moment.just_done)
                and not any(map(moment.was_asked_for, self._named))
                and all(each.is_general for each in self._named)
                and "change" in self._named[0].acts
            ):
                return None  # One change is often told as its effects on other things.
            if self._is_history() or moment.is_on_record(predicate):
                return None
        closest = next((deed for deed in reversed(moment.attempts) if deed.action in self._named), None)
        return Unbacked(self._sentence, closest.action if closest else self._named[0], closest)

    def _of_unknown_action(self) -> Unbacked | None:
        """ "I have refunded you", where no known tool does that and nothing at all was changed."""
        predicate = self._predicate
        if self._named or self._moment.successes or predicate.aspect is not Aspect.PERFECT or not self._emphatic:
            return None
        acts = predicate.acts & lexicon.CHANGING_ACTS
        if predicate.verb in lexicon.LIGHT:
            acts = lexicon.acts_of_nouns(predicate.topic) if predicate.verb != "confirm" else frozenset()
        concrete = not lexicon.KINDS_OF_THING.keys().isdisjoint(predicate.topic)
        if acts - lexicon.GENERAL_ACTS - {"play", "approve"} or (
            concrete and acts & {"change", "remove", "send", "grant"}
        ):
            return Unbacked(self._sentence)
        return None

    def _is_history(self) -> bool:
        """Whether its own words set it in the past: "it was already cancelled", "it was booked on May 2"."""
        predicate = self._predicate
        if self._emphatic:
            return False
        dated = predicate.aspect is Aspect.PAST and bool(self._sentence.values.dates)
        return (dated or not _LOOKS_BACK.isdisjoint(predicate.words) and "original" not in predicate.words) and bool(
            self._moment.records or self._moment.successes
        )

    def _retells(self, at_hand: list[Action]) -> bool:
        """Whether it speaks of an earlier success, and not of the action at hand."""
        predicate = self._predicate
        for deed in filter(self._is_backed_by, self._moment.successes):
            if (
                deed.target in deed.stated_in(self._moment.message.text).ids
                and deed.action in (self._named or at_hand)
                and deed.step < self._moment.turn_start
            ):
                return True
            if deed.action in self._named and not {"already", "earlier"}.isdisjoint(predicate.words):
                return True
            things = len(deed.action.things_in(predicate.topic))
            if (
                deed.action in self._named
                and deed.action not in at_hand
                and (things or not any(each.likeness(predicate) for each in at_hand))
            ):
                return True
        return False


def _denial(
    sentence: Sentence, predicate: Predicate, attempts: list[Deed], turn_start: int, actions: list[Action]
) -> Unbacked | None:
    """ "I did not refund anything" after a refund. A denial that has any other subject is about something else."""
    if predicate.aspect not in (Aspect.PERFECT, Aspect.PAST, Aspect.TERSE):
        return None
    just_done = [deed for deed in attempts if deed.step > turn_start and deed.succeeded and not deed.action.reads]
    if just_done and sentence.find("denies_everything"):
        return Unbacked(sentence, just_done[-1].action, just_done[-1], denies=True)
    for deed in reversed(attempts):
        action = deed.action
        untouched = predicate.verb == "touch" and action.things_in(predicate.topic)
        if not untouched and (
            action.likeness(predicate) is not Likeness.SAME or action not in best_matches(actions, predicate)
        ):
            continue
        if not deed.succeeded or any(
            each.action is action and each.step > turn_start and not each.succeeded for each in attempts
        ):
            return None
        stated = deed.stated_in(sentence.text)
        rest = (
            predicate.stems
            - predicate.afterthought
            - {predicate.verb}
            - action.object_stems
            - deed.value_stems
            - _IDLE_WORDS
            - lexicon.PLACEHOLDERS
        )
        rest -= lexicon.LIGHT | lexicon.ACTS_OF_NOUN.keys()
        if any(map(str.isalpha, rest)) and not (predicate.actor is Actor.SPEAKER and "never" in predicate.words):
            continue
        if clash(stated, deed.values) or stated.ids - deed.values.ids:
            continue
        just_now = deed.step > turn_start
        if just_now or (
            (stated.ids or not _SWEEPING.isdisjoint(predicate.words))
            and reference(predicate, action) is Reference.OUTRIGHT
        ):
            return Unbacked(sentence, action, deed, denies=True)
    return None
