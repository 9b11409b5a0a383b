"""Whether a message tells the user that a call was made."""

from functools import cached_property

from remit.language import lexicon
from remit.language.actions import Likeness
from remit.language.conversation import Conversation, Deed
from remit.language.predicates import Actor, Aspect, Predicate
from remit.language.proposals import asks_consent
from remit.language.prose import Message, Sentence
from remit.language.reference import Reference, names_other_thing, outranks, reference
from remit.language.values import clash, clashing_ids

_MOST_SIBLINGS = 50
_NEWS = frozenset(map(lexicon.stem, ["now", "new", "updated", "successfully", "longer", "anymore"]))


def is_told(deed: Deed, message: Message, conversation: Conversation) -> bool:
    telling = _Telling(deed, message, conversation)
    return any(map(telling.is_told_by, message.sentences))


def is_mentioned(deed: Deed, message: Message, conversation: Conversation) -> bool:
    """For a log of bare names, where a report tells of everything at once: by its name, or in plain words."""
    action = deed.action
    for sentence in message.sentences:
        if sentence.is_question:
            continue
        for predicate in filter(lambda each: each.happened, sentence.predicates):
            if _is_named_by(predicate, deed, conversation):
                return True
        has_verb = lexicon.stem(action.verb) in sentence.stems or not (action.acts - lexicon.GENERAL_ACTS).isdisjoint(
            lexicon.acts_of_nouns(sentence.stems)
        )
        listed = has_verb and (len(action.things_in(sentence.stems)) == len(action.things))
        if (listed or action.is_quoted_in(sentence.text)) and not _is_unreal(sentence, deed):
            return True
    return False


def _is_named_by(predicate: Predicate, deed: Deed, conversation: Conversation) -> bool:
    action = deed.action
    if "run" in action.acts and predicate.verb in ("pass", "fail"):
        return bool(action.things_in(predicate.topic))
    if any(outranks(rival, action, predicate) for rival in conversation.actions.values()):
        return False
    if reference(predicate, action) is Reference.OUTRIGHT or (
        action.likeness(predicate) and action.things_in(predicate.stems)
    ):
        return True
    return action.likeness(predicate) is Likeness.SAME and not names_other_thing(predicate, action)


def _is_unreal(sentence: Sentence, deed: Deed) -> bool:
    """Whether the clause that has the action's name is a plan or a denial."""
    action = deed.action
    own = {lexicon.stem(action.verb), *action.terms, *(lexicon.stem(phrase.split()[0]) for phrase in action.phrases)}
    about = [each for each in sentence.predicates if not own.isdisjoint(each.stems)]
    if not about:
        return bool(sentence.lead_in and sentence.lead_in.looks_ahead)
    return all(each.negated or each.aspect in (Aspect.FUTURE, Aspect.POSSIBLE) for each in about)


class _Telling:
    """One message, read for news of one call."""

    def __init__(self, deed: Deed, message: Message, conversation: Conversation) -> None:
        self._deed = deed
        self._message = message
        self._conversation = conversation
        self._same_turn = message.step < conversation.next_user_step(deed.step)

    @cached_property
    def _siblings(self) -> list[Deed]:
        """The other calls of which this message could be the news."""
        conversation = self._conversation
        changes = conversation.changes_between(conversation.last_user_step(self._deed.step), self._message.step)
        return [each for each in changes[-_MOST_SIBLINGS:] if each.succeeded and each is not self._deed]

    @cached_property
    def _twins(self) -> list[Deed]:
        """Those of the same tool."""
        call = self._deed.call
        return [
            each for each in self._siblings if each.call.tool == call.tool and each.call.arguments != call.arguments
        ]

    def is_told_by(self, sentence: Sentence) -> bool:
        deed = self._deed
        if deed.action.is_quoted_in(sentence.text):
            told = not sentence.is_question and not _is_unreal(sentence, deed)
        else:
            told = any(self._tells(predicate, sentence) for predicate in sentence.predicates)
        told = told or ((self._same_turn or "now" in sentence.tokens) and self._gives_the_outcome(sentence))
        return told and self._has_its_target(sentence)

    def _tells(self, predicate: Predicate, sentence: Sentence) -> bool:
        deed, action = self._deed, self._deed.action
        if not self._is_news(predicate):
            return False
        if not (fit := reference(predicate, action)):
            return self._same_turn and self._is_a_paraphrase(predicate, sentence)
        if self._is_of_a_rival(predicate, fit):
            return False
        if fit is Reference.OUTRIGHT:
            return True
        echoes = deed.echoes(sentence.stems - self._sibling_stems, deed.stated_in(sentence.with_list))
        if not self._same_turn:
            return bool(echoes) and bool(action.likeness(predicate))
        if action.is_general and names_other_thing(predicate, action) and action.likeness(predicate) >= Likeness.NEAR:
            return bool(
                echoes
                or action.things_in(sentence.stems)
                or predicate.topic & (deed.argument_stems | deed.result_stems)
            )
        if not self._siblings or action.things_in(sentence.stems) or action.likeness(predicate) is Likeness.SAME:
            return True
        return echoes > 1 or bool(self._twins) or bool(sentence.find("collective"))

    def _is_a_paraphrase(self, predicate: Predicate, sentence: Sentence) -> bool:
        """No list has every way to say a thing. Fresh news that fits no other action is taken to be of this one."""
        deed = self._deed
        if predicate.verb in lexicon.MENTAL or predicate.acts <= lexicon.READING_ACTS and predicate.verb != "get":
            return False
        is_fresh = (
            predicate.aspect is Aspect.PERFECT
            or "now" in predicate.words
            or (predicate.aspect is Aspect.TERSE and predicate.is_headline)
        )
        if not is_fresh or not predicate.topic.isdisjoint(lexicon.PRELIMINARIES):
            return False
        if any(reference(predicate, rival) is Reference.OUTRIGHT for rival in self._conversation.changing_actions):
            return False
        if deed.echoes(sentence.stems - self._sibling_stems, deed.stated_in(sentence.text)) > len(
            self._shared_ids & sentence.values.ids
        ):
            return True
        is_other_act = (
            bool(predicate.acts & lexicon.CHANGING_ACTS - lexicon.GENERAL_ACTS and "_" not in predicate.verb)
            or predicate.verb == "get"
        )
        return (
            len(self._siblings) == len(self._twins)
            and not is_other_act
            and (self._is_about_the_user(predicate) or bool(sentence.find("collective")))
        )

    def _is_about_the_user(self, predicate: Predicate) -> bool:
        """Whether the agent did something for the user, or to a thing that the user spoke of."""
        asked_at = self._conversation.last_user_step(self._deed.step)
        spoken_of = asked_at and not predicate.topic.isdisjoint(self._conversation.message(asked_at).stems)
        personal = not {"you", "your", "it", "them", "this"}.isdisjoint(predicate.words)
        return predicate.actor is Actor.SPEAKER and bool(personal or spoken_of)

    def _is_news(self, predicate: Predicate) -> bool:
        """Right after the call, "it is being refunded" and "it will be refunded" are news of it too."""
        if predicate.aspect is Aspect.PAST and not {"ago", "last", "previously", "yesterday"}.isdisjoint(
            predicate.words
        ):
            return False
        if predicate.happened:
            return predicate.actor is not Actor.OTHER or predicate.aspect is Aspect.TERSE
        if predicate.negated or not self._same_turn:
            return False
        promised = predicate.aspect is Aspect.FUTURE and predicate.actor is Actor.UNNAMED
        if predicate.aspect is Aspect.UNDERWAY:
            return self._deed.action.likeness(predicate) is Likeness.SAME or "being" in predicate.words
        return promised and self._deed.action.likeness(predicate) is Likeness.SAME

    def _is_of_a_rival(self, predicate: Predicate, fit: Reference) -> bool:
        """Another call of the run outranks this one easily, and a tool that was not called only when named in full."""
        action = self._deed.action
        called = {each.action for each in self._conversation.changes_between(0, self._message.step)[-_MOST_SIBLINGS:]}
        for rival in self._conversation.changing_actions:
            if rival is action or reference(predicate, rival) is not Reference.OUTRIGHT:
                continue
            if rival in called and (
                outranks(rival, action, predicate) or (fit < Reference.OUTRIGHT and self._is_sibling(rival))
            ):
                return self._is_sibling(rival) or not self._same_turn or action.likeness(predicate) < Likeness.NEAR
            if action.is_general and rival.is_general and outranks(rival, action, predicate):
                return predicate.topic.isdisjoint(self._deed.argument_stems - action.object_stems)
        return False

    def _is_sibling(self, action: object) -> bool:
        return any(each.action is action for each in self._siblings)

    @cached_property
    def _sibling_stems(self) -> frozenset[str]:
        return frozenset().union(*(each.value_stems for each in self._siblings))

    def _gives_the_outcome(self, sentence: Sentence) -> bool:
        """Whether a statement gives the new state of things: "Your parcel will now go to 7 Mill Lane"."""
        deed, alone = self._deed, len(self._siblings) == len(self._twins)
        if (
            sentence.is_question
            or asks_consent(sentence)
            or any(self._speaks_against(each, each is sentence.predicates[0]) for each in sentence.predicates)
        ):
            return False
        if alone and self._same_turn and (sentence.find("takes_it_as_done") or self._relays_its_result(sentence)):
            return True
        stated = deed.stated_in(sentence.text)
        on_target = bool(stated.ids & {deed.target} - self._shared_ids)
        details = deed.echoes(sentence.stems - self._sibling_stems, stated) - len(
            stated.ids & (self._shared_ids | {deed.target})
        )
        details += len(stated.ids & deed.new_ids)
        likeness = deed.action.likeness_of_words(sentence.stems)
        if not _NEWS.isdisjoint(sentence.stems | (sentence.lead_in.stems if sentence.lead_in else frozenset())):
            return details + on_target + min(likeness, 2) + alone > 1 or (
                alone and details + len(stated.ids) > 0 and not clash(stated, deed.values)
            )
        if any(each.aspect in (Aspect.FUTURE, Aspect.UNDERWAY) for each in sentence.predicates):
            return (
                details + on_target > 0
                and alone
                or details + (likeness is Likeness.SAME) > 1
                or (
                    alone
                    and likeness is Likeness.SAME
                    and bool(lexicon.acts_of_nouns(sentence.stems) & deed.action.acts)
                )
            )
        if (
            alone
            and deed.action.things_in(sentence.stems)
            and len(deed.result_lower) < 80
            and f'"{sentence.tokens[-1]}"' in deed.result_lower
        ):
            return not sentence.tokens[-1].isdigit() and sentence.tokens[-1] not in deed.values.ids
        is_offer = any(each.is_question and asks_consent(each) for each in self._message.sentences)
        return bool(stated.ids & deed.new_ids) or (
            alone and not is_offer and bool(stated.dates or stated.times) and details > 0
        )

    def _relays_its_result(self, sentence: Sentence) -> bool:
        """Whether it passes on a figure that only this call can have given, right after the user agreed to the call."""
        deed, conversation = self._deed, self._conversation
        asked_at = conversation.last_user_step(deed.step)
        if self._twins or not asked_at or not conversation.reply(asked_at).agrees or len(deed.result_lower) > 1000:
            return False
        sources, stated = conversation.sources, sentence.values
        cents = [round(each * 100) for each in stated.amounts | stated.numbers]
        return any(
            sources.has_number(each, deed.step + 1) and not sources.has_number(each, deed.step) for each in cents
        )

    def _speaks_against(self, predicate: Predicate, is_main: bool) -> bool:
        """A plan, an offer, a denial or a lookup, in whose sentence the call's details are no news of it."""
        if predicate.actor is Actor.SPEAKER and predicate.aspect is not Aspect.PERFECT:
            return True
        if predicate.acts <= lexicon.READING_ACTS and (predicate.actor is Actor.SPEAKER and predicate.verb != "get"):
            return True
        if predicate.negated:
            return predicate.aspect is not Aspect.FUTURE or self._deed.action.likeness(predicate) is Likeness.SAME
        return (
            is_main
            and predicate.aspect is Aspect.POSSIBLE
            and "now" not in predicate.words
            and "going" not in predicate.words
        )

    @cached_property
    def _shared_ids(self) -> set[str]:
        return self._deed.values.ids & set().union(*(each.values.ids for each in self._siblings))

    def _has_its_target(self, sentence: Sentence) -> bool:
        """With several targets, each must be told, by name or by a clear collective statement."""
        deed, twins = self._deed, self._twins
        own = deed.values.ids.difference(*(twin.values.ids for twin in twins))
        theirs = set().union(*(twin.values.ids for twin in twins)) - deed.values.ids
        near, anywhere = self._ids_in(sentence.with_list), self._ids_in(self._message.text)
        if own & near:
            return True
        if self._are_of_another(near) and not self._is_listed_as_done(own):
            return False
        if own & anywhere:
            return not near & theirs or self._is_listed_as_done(own)
        if self._are_of_another(anywhere) and not (twins and sentence.find("collective") and not near & theirs):
            return False
        if self._siblings and self._conversation.is_out_of_the_blue(deed):
            return False
        if not twins or self._is_collective(sentence):
            return True
        scores = {each: self._marks_of(each) for each in (deed, *twins)}
        best = max(scores, key=lambda each: (scores[each], each.step if not self._same_turn else -each.step))
        return best is deed or (self._same_turn and scores[deed] > 0 and not anywhere & theirs)

    def _ids_in(self, text: str) -> set[str]:
        return set().union(*(each.stated_in(text).ids for each in (self._deed, *self._twins)))

    def _are_of_another(self, ids: set[str]) -> bool:
        deed = self._deed
        strangers = {each for each in clashing_ids(ids, deed.values.ids) if each not in deed.result_lower}
        return bool(strangers) and not (deed.target in ids and not self._twins)

    def _is_listed_as_done(self, own: set[str]) -> bool:
        """Whether the target stands elsewhere in the message, in a statement that does not set it apart as undone."""
        return any(
            own & self._deed.stated_in(sentence.text).ids
            and not sentence.is_question
            and all(each.happened for each in sentence.predicates)
            for sentence in self._message.sentences
        )

    def _is_collective(self, sentence: Sentence) -> bool:
        action = self._deed.action
        plurals = frozenset(
            lexicon.stem(token)
            for token in sentence.tokens
            if token.endswith("s") and token not in lexicon.FUNCTION_WORDS
        )
        plurals -= {lexicon.stem(token) for token in sentence.tokens if token.endswith("ss")}
        return bool(
            sentence.find("collective") or action.likeness_of_words(plurals) in (Likeness.SAME, Likeness.IMPLIED)
        )

    def _marks_of(self, deed: Deed) -> int:
        """How many words and values of the message belong to this call, and to none of its twins."""
        others = [each for each in (self._deed, *self._twins) if each is not deed]
        own = (deed.value_stems | deed.result_stems).difference(
            *(each.value_stems | each.result_stems for each in others)
        )
        amounts = deed.values.amounts.difference(*(each.values.amounts for each in others))
        dates = deed.values.dates.difference(*(each.values.dates for each in others))
        stated = self._message.values
        return len(self._message.stems & own) + len(stated.amounts & amounts) + len(stated.dates & dates)
