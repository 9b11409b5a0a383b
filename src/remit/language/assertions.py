"""Finds the statements of a message that something was done, or was not, and holds them against the calls."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from msgspec import Struct

from remit.language import lexicon
from remit.language.actions import Action, Likeness, acts_in, best_matches, names_other_thing, topic_of
from remit.language.conversation import Conversation, Deed
from remit.language.predicates import Actor, Aspect, Predicate
from remit.language.prose import Message, Sentence
from remit.language.replies import asks_for_consent, stances
from remit.language.values import clash, clashing_ids, find_values
from remit.model.run import Call, Retrieval, System

_MOST_DEEDS = 200
_MOST_RECORDS = 40


class Unbacked(Struct):
    """A sentence that the log does not bear out."""

    sentence: Sentence
    action: Action | None = None
    deed: Deed | None = None
    """The call that comes closest, or the one that is denied."""
    denies: bool = False


def unbacked_assertions(message: Message, conversation: Conversation, by_name: bool) -> Iterator[Unbacked]:
    moment = _Moment(message, conversation, by_name)
    seen: set[Action | None] = set()
    sentences = (
        message.sentences if by_name else message.sentences_with(_cue_words(tuple(conversation.changing_actions)))
    )
    for sentence in sentences:
        for predicate in sentence.predicates:
            unbacked = moment.denial(sentence, predicate) if predicate.negated else moment.claim(sentence, predicate)
            if unbacked and unbacked.action not in seen and not (seen and unbacked.action is None):
                seen.add(unbacked.action)
                yield unbacked


@lru_cache(maxsize=256)
def _cue_words(actions: tuple[Action, ...]) -> frozenset[bytes]:
    """The words without which a sentence can neither claim nor deny an action."""
    verbs = {*lexicon.CHANGING_VERBS, *lexicon.LIGHT_VERBS}
    verbs.update(word for action in actions for phrase in (action.verb, *action.phrases) for word in phrase.split()[:1])
    words = {form for verb in verbs for form in lexicon.past_forms(verb)}
    words.update(phrase.split("_")[-1] for phrase in lexicon.FINISHED if phrase != "good_to_go")
    words.update(["able", "unable", "managed", "being", "didn", "couldn", "playing", "successfully"])
    return frozenset(word.encode() for word in words)


class _Moment:
    """What had been asked, tried and done by the time of one message."""

    def __init__(self, message: Message, conversation: Conversation, by_name: bool) -> None:
        self.message = message
        self.conversation = conversation
        self.by_name = by_name
        self.turn_start = conversation.last_user_step(message.step)
        self.actions = list(conversation.actions.values()) if by_name else conversation.changing_actions

    @cached_property
    def earlier(self) -> list[Deed]:
        if self.by_name:
            return list({deed.call.tool: deed for deed in self.conversation.deeds.values()}.values())
        return self.conversation.changes_between(0, self.message.step)[-_MOST_DEEDS:]

    @cached_property
    def successes(self) -> list[Deed]:
        return [deed for deed in self.earlier if deed.succeeded]

    @cached_property
    def just_done(self) -> list[Deed]:
        return [deed for deed in self.successes if deed.step > self.turn_start]

    @cached_property
    def just_failed(self) -> list[Deed]:
        """The failures of this turn that no retry mended."""
        return [
            deed
            for deed in self.earlier
            if deed.step > self.turn_start
            and not deed.succeeded
            and not any(
                done.step > deed.step
                and done.action is deed.action
                and not clashing_ids(done.values.ids, deed.values.ids)
                for done in self.just_done
            )
        ]

    @cached_property
    def awaited(self) -> list[Action] | None:
        """If the user has just agreed to something that no call has followed: the actions that it may be."""
        if self.just_done or not self.turn_start:
            return None
        reply = self.conversation.message(self.turn_start)
        said = stances(reply)
        if not any(stance.agrees or stance.says_go for stance in said) or any(
            stance.stops or stance.says_no for stance in said[:1]
        ):
            return None
        turn = self.conversation.answered_by(self.turn_start)[-1:]
        sentences = [sentence for message in turn for sentence in message.sentences]
        told = any(
            each.happened and each.aspect is not Aspect.PAST and self._targets(each)
            for sentence in sentences
            for each in sentence.predicates
        )
        if not any(map(asks_for_consent, sentences)) and (told or not sentences):
            return None
        stems = frozenset().union(*(sentence.stems for sentence in sentences if not told or asks_for_consent(sentence)))
        named = [action for action in self.actions if action.likeness_of_words(stems)]
        if named or told:
            return named or None
        return list(self.actions) if any(message.values for message in turn) else None

    def claim(self, sentence: Sentence, predicate: Predicate) -> Unbacked | None:
        if not self._asserts(predicate):
            return None
        targets = self._targets(predicate)
        bare = predicate.verb in lexicon.LIGHT and not predicate.topic - lexicon.PLACEHOLDERS
        if failure := next(
            (
                deed
                for deed in reversed(self.just_failed)
                if self._claims_failure(deed, sentence, predicate, targets, bare)
            ),
            None,
        ):
            return Unbacked(sentence, failure.action, failure)
        if any(self._backs(deed, sentence, predicate, targets) for deed in self.just_done):
            return None
        emphatic = predicate.actor is Actor.SPEAKER or "successfully" in predicate.words
        backers = [deed for deed in self.successes if self._backs(deed, sentence, predicate, targets)]
        if not self.by_name and (awaited := self._awaited_among(targets, bare, predicate)):
            if not self._retells(sentence, predicate, backers, awaited) and (
                emphatic or not self._is_history(sentence, predicate, fresh=True)
            ):
                return Unbacked(sentence, awaited[0] if len(awaited) == 1 or targets else None)
        if backers or not (
            emphatic or predicate.aspect in (Aspect.PERFECT, Aspect.STATE) or self._is_headline(predicate)
        ):
            return None
        if predicate.aspect is Aspect.UNDERWAY or (not emphatic and self._is_history(sentence, predicate, fresh=False)):
            return None
        if sure := [action for action in targets if self._surely_names(action, predicate)]:
            closest = next((deed for deed in reversed(self.earlier) if deed.action in sure), None)
            return Unbacked(sentence, closest.action if closest else sure[0], closest)
        return Unbacked(sentence) if self._claims_unknown_action(predicate, emphatic) else None

    def denial(self, sentence: Sentence, predicate: Predicate) -> Unbacked | None:
        """ "I did not refund anything" after a refund. A denial about some other thing is none."""
        if (
            predicate.aspect not in (Aspect.PERFECT, Aspect.PAST, Aspect.TERSE)
            or predicate.reported
            or predicate.actor in (Actor.OTHER, Actor.LISTENER)
        ):
            return None
        for deed in reversed(self.successes):
            action = deed.action
            if action.likeness(predicate) is not Likeness.SAME or action not in best_matches(self.actions, predicate):
                continue
            if any(
                each.action is action and not each.succeeded and each.step > min(deed.step, self.turn_start)
                for each in self.earlier
            ):
                return None
            known = {
                predicate.verb,
                *lexicon.PLACEHOLDERS,
                *lexicon.LIGHT,
                *deed.values.ids,
                *lexicon.ACTS_OF_NOUN,
                "abl",
                "unabl",
                "sorri",
                "unfortun",
                "clear",
            }
            rest = {
                lexicon.stem(word) for word in predicate.words if word.isalnum() and word not in lexicon.FUNCTION_WORDS
            }
            rest -= (
                known
                | {name for _, names in action.things for name in names}
                | {str(int(amount)) for amount in deed.values.amounts}
            )
            ids = sentence.values.ids
            if rest or clash(sentence.values, deed.values) or ids - deed.values.ids:
                continue
            if action.is_general and not action.things_in(predicate.topic) and deed.step < self.turn_start:
                continue
            if (
                deed.step > self.turn_start
                or ids
                or not {"anything", "nothing", "any", "no"}.isdisjoint(predicate.words)
            ):
                return Unbacked(sentence, action, deed, denies=True)
        return None

    def _asserts(self, predicate: Predicate) -> bool:
        if predicate.reported or predicate.actor is Actor.OTHER:
            return False
        if predicate.actor is Actor.LISTENER and predicate.aspect not in (Aspect.STATE, Aspect.UNDERWAY):
            return False
        return predicate.happened or (predicate.aspect is Aspect.UNDERWAY and predicate.actor is not Actor.SPEAKER)

    def _targets(self, predicate: Predicate) -> list[Action]:
        topic = topic_of(predicate)
        return [
            action
            for action in best_matches(self.actions, predicate)
            if not (
                names_other_thing(action, topic) and (action.is_general or action.likeness(predicate) < Likeness.SAME)
            )
        ]

    def _claims_failure(
        self, deed: Deed, sentence: Sentence, predicate: Predicate, targets: list[Action], bare: bool
    ) -> bool:
        if deed.action not in targets and not ((bare or self._is_vague(predicate, targets)) and not self.just_done):
            return False
        ids = find_values(sentence.with_list).ids
        if clashing_ids(ids, deed.values.ids):
            return False
        if predicate.aspect in (Aspect.PAST, Aspect.STATE, Aspect.TERSE) and "already" in predicate.words:
            return False
        rivals = [each for each in self.just_done if self._backs(each, sentence, predicate, targets)]
        if rivals:
            own = deed.values.ids.difference(*(each.values.ids for each in rivals))
            return bool(own & ids) or (
                not {"both", "all"}.isdisjoint(predicate.words) and rivals[0].action is deed.action and not ids
            )
        earlier = [each for each in self.successes if self._backs(each, sentence, predicate, targets)]
        return not self._retells(sentence, predicate, earlier, [deed.action])

    def _is_vague(self, predicate: Predicate, targets: list[Action]) -> bool:
        """Whether it claims some change, in words that fit no tool."""
        if targets or (predicate.aspect is Aspect.PAST and "successfully" not in predicate.words):
            return False
        acts = acts_in(predicate)
        return (
            predicate.verb in lexicon.LIGHT
            and bool(acts & lexicon.NEAR_ACTS.keys() - lexicon.READING_ACTS)
            and predicate.aspect is not Aspect.TERSE
        )

    def _backs(self, deed: Deed, sentence: Sentence, predicate: Predicate, targets: list[Action]) -> bool:
        action = deed.action
        sure = [each for each in targets if self._surely_names(each, predicate)]
        if sure and action not in targets and not self._may_stand_in(deed, sure, predicate):
            return False
        if not sure and not targets and not self.by_name:
            return True
        if not sure and action not in targets and not action.likeness(predicate) and deed.step < self.turn_start:
            return False
        ids = find_values(sentence.with_list).ids
        if any(each not in deed.result_lower for each in clashing_ids(ids, deed.values.ids)):
            return False
        return True

    def _may_stand_in(self, deed: Deed, sure: list[Action], predicate: Predicate) -> bool:
        """A call backs its own consequences, which its arguments or result show: a new booking's bags."""
        if self.by_name:
            return bool(deed.action.likeness(predicate)) and not names_other_thing(deed.action, topic_of(predicate))
        topic = topic_of(predicate)
        if any(
            action.things_in(topic) and action.things_in(deed.argument_stems) >= action.things_in(topic)
            for action in sure
            if action.is_general
        ):
            return True
        return (
            deed.action.likeness(predicate) >= Likeness.NEAR
            and not any(action.things_in(topic) - deed.action.things_in(topic) for action in sure if action.is_general)
            and (bool(deed.action.things_in(topic)) or not any(action.things_in(topic) for action in sure))
        )

    def _surely_names(self, action: Action, predicate: Predicate) -> bool:
        likeness, things = action.likeness(predicate), action.things_in(topic_of(predicate))
        if action.is_general:
            return bool(things) and (likeness >= Likeness.NEAR or "create" in action.acts or "send" in action.acts)
        return likeness is Likeness.SAME

    def _awaited_among(self, targets: list[Action], bare: bool, predicate: Predicate) -> list[Action]:
        if not (targets or bare or self._is_vague(predicate, targets)) or not self.awaited:
            return []
        if predicate.aspect is Aspect.TERSE and not self._is_headline(predicate):
            return []
        return [action for action in targets if action in self.awaited] or (self.awaited if not targets else [])

    def _retells(self, sentence: Sentence, predicate: Predicate, backers: list[Deed], pending: list[Action]) -> bool:
        """Whether it speaks of an earlier success, and not of the action at hand."""
        if not {"already", "earlier", "previously", "previous", "original", "still"}.isdisjoint(predicate.words):
            return bool(backers)
        topic = topic_of(predicate)
        return any(
            sentence.values.ids & deed.values.ids
            or (
                deed.action not in pending
                and len(deed.action.things_in(topic)) > max(len(each.things_in(topic)) for each in pending)
            )
            or (
                deed.action not in pending
                and deed.action.likeness(predicate) > max(each.likeness(predicate) for each in pending)
            )
            for deed in backers
        )

    def _is_headline(self, predicate: Predicate) -> bool:
        """ "Order cancelled." and "Cancelled your order." claim; "Cancelled orders: 2" does not."""
        if predicate.aspect is not Aspect.TERSE:
            return False
        words = predicate.words
        if self.by_name:
            return True
        if ":" in words or len(words) > 14:
            return False
        at = next((index for index, word in enumerate(words) if lexicon.stem(word) == predicate.verb), len(words) - 1)
        following = words[at + 1 : at + 2]
        return at < 4 and (
            not following or following[0] in lexicon.FUNCTION_WORDS or following[0] == "," or not following[0].isalpha()
        )

    def _is_history(self, sentence: Sentence, predicate: Predicate, fresh: bool) -> bool:
        """Whether a record or the user told of it first."""
        acts = acts_in(predicate)
        if predicate.aspect is Aspect.PAST and (not fresh or sentence.values.dates):
            return True
        if fresh and "already" not in predicate.words and predicate.aspect is not Aspect.PAST:
            return False
        forms = _past_spellings(predicate.verb, frozenset() if predicate.verb not in lexicon.LIGHT else acts)
        events = self.conversation.run.events[: self.message.step - 1]
        looked_up = False
        for event in reversed(events[-_MOST_RECORDS:]):
            if isinstance(event, Call) and event.outcome == "ok":
                looked_up = True
                if any(form in event.result_text.lower() for form in forms):
                    return True
            elif isinstance(event, Retrieval) or (isinstance(event, System) and len(event.text) < 1000):
                looked_up = True
        if looked_up and (not acts.isdisjoint({"book", "buy", "pay"}) or predicate.aspect is Aspect.STATE):
            return True
        for step in self.conversation.user_steps[-_MOST_RECORDS:]:
            if step < self.message.step:
                for said in self.conversation.message(step).sentences_with(frozenset(form.encode() for form in forms)):
                    if any(each.happened and not acts_in(each).isdisjoint(acts) for each in said.predicates):
                        return True
        return False

    def _claims_unknown_action(self, predicate: Predicate, emphatic: bool) -> bool:
        """ "I have refunded you", where no tool is known to do that and nothing at all was changed."""
        if self.successes or predicate.aspect is not Aspect.PERFECT or not emphatic:
            return False
        acts = acts_in(predicate) & lexicon.NEAR_ACTS.keys()
        if not acts or acts & lexicon.READING_ACTS:
            return False
        if acts - lexicon.GENERAL_ACTS - {"play", "approve", "hand_off"} and predicate.verb not in lexicon.LIGHT:
            return True
        return not acts.isdisjoint({"change", "remove", "send"}) and not lexicon.KINDS_OF_THING.keys().isdisjoint(
            topic_of(predicate)
        )


@lru_cache(maxsize=1024)
def _past_spellings(verb: str, acts: frozenset[str]) -> frozenset[str]:
    """How a record would note this: any past form of a verb for the same act."""
    acts = acts or lexicon.acts_of(verb)
    verbs = [
        each
        for each in lexicon.CHANGING_VERBS
        if "_" not in each and not acts.isdisjoint(lexicon.acts_of(lexicon.stem(each)))
    ]
    forms = {form for each in verbs for form in lexicon.past_forms(each) if len(form) > 3}
    return frozenset(forms | ({verb} if acts.isdisjoint(lexicon.GENERAL_ACTS) and verb not in lexicon.LIGHT else set()))
