"""Whether a message tells the user that a call was made."""

import re

from remit.language import lexicon
from remit.language.actions import Likeness, acts_in, best_matches, names_other_thing, topic_of
from remit.language.conversation import Conversation, Deed
from remit.language.predicates import Actor, Aspect, Predicate
from remit.language.prose import Message, Sentence
from remit.language.replies import asks_for_consent
from remit.language.values import clashing_ids, find_values, same_day, shape

_COLLECTIVE = re.compile(
    r"\b(?:both|all(?! set| done| sorted)|each|every|everything|everywhere|these|those|two|three|four|five|them)\b"
)


def is_told(deed: Deed, message: Message, conversation: Conversation, by_name: bool) -> bool:
    turn_start, turn_end = conversation.last_user_step(deed.step), conversation.next_user_step(deed.step)
    same_turn = message.step < turn_end
    siblings = [
        each
        for each in conversation.changes_between(turn_start, min(turn_end, message.step))[-50:]
        if each.succeeded and each is not deed
    ]
    alone = same_turn and not siblings and not by_name
    for sentence in message.sentences:
        if _names(deed, sentence, conversation, same_turn, by_name) or (
            alone and _implies(deed, sentence, conversation)
        ):
            if _is_its_target(deed, sentence, message, siblings, same_turn, conversation):
                return True
        elif same_turn and not by_name and _gives_its_outcome(deed, sentence, siblings):
            return True
    return False


def _tells(predicate: Predicate, same_turn: bool) -> bool:
    """Right after the call, "it is being refunded" and "you will get a refund" tell of it too."""
    if predicate.happened:
        return predicate.actor is not Actor.OTHER or predicate.aspect is Aspect.TERSE
    if predicate.negated or not same_turn:
        return False
    return predicate.aspect is Aspect.UNDERWAY or (
        predicate.aspect is Aspect.FUTURE and predicate.actor is not Actor.SPEAKER
    )


def _names(deed: Deed, sentence: Sentence, conversation: Conversation, same_turn: bool, by_name: bool) -> bool:
    action = deed.action
    predicates = sentence.predicates
    if action.is_quoted_in(sentence.text) or (by_name and not predicates and _lists(deed, sentence)):
        return not sentence.is_question and not _only_unreal(sentence, deed)
    for predicate in predicates:
        if not _tells(predicate, same_turn):
            continue
        likeness = action.likeness(predicate)
        if not likeness and by_name and predicate.happened:
            likeness = Likeness.IMPLIED if _outcome_of(deed, predicate) else likeness
        elif not likeness or action not in best_matches(
            conversation.actions.values() if action.reads else conversation.changing_actions, predicate
        ):
            continue
        topic = topic_of(predicate)
        if not likeness or (
            (action.is_general or likeness < Likeness.SAME) and _is_about_something_else(deed, topic, sentence)
        ):
            continue
        if likeness is Likeness.SAME or action.things_in(topic | sentence.stems) or (same_turn and not by_name):
            return True
    return by_name and _lists(deed, sentence) and not _only_unreal(sentence, deed)


def _lists(deed: Deed, sentence: Sentence) -> bool:
    """Whether a sentence has every word of the action's name, whatever its grammar."""
    action = deed.action
    named = lexicon.stem(action.verb) in sentence.stems or (
        not action.things and action.likeness_of_words(sentence.stems) is Likeness.SAME
    )
    return named and len(action.things_in(sentence.stems)) == len(action.things)


def _outcome_of(deed: Deed, predicate: Predicate) -> bool:
    """ "The tests passed" tells that they were run."""
    return (
        "run" in deed.action.acts
        and predicate.verb in ("pass", "fail")
        and bool(deed.action.things_in(predicate.topic))
    )


def _only_unreal(sentence: Sentence, deed: Deed) -> bool:
    """Whether the clause that has the action's name is a plan or a denial."""
    action = deed.action
    own = {
        lexicon.stem(action.verb),
        action.tool.lower(),
        *action.terms,
        *(phrase.split()[0] for phrase in action.phrases),
    }
    about = [
        each for each in sentence.predicates if any(word in own or lexicon.stem(word) in own for word in each.words)
    ]
    if not about:
        return bool(sentence.lead_in and sentence.lead_in.looks_ahead)
    return all(each.negated or each.aspect in (Aspect.FUTURE, Aspect.POSSIBLE) for each in about)


def _is_about_something_else(deed: Deed, topic: frozenset[str], sentence: Sentence) -> bool:
    if not names_other_thing(deed.action, topic) or deed.action.things_in(sentence.stems):
        return False
    return topic.isdisjoint(deed.argument_stems) and topic.isdisjoint(deed.result_stems)


def _implies(deed: Deed, sentence: Sentence, conversation: Conversation) -> bool:
    """A bare "Done" tells the one action that was just taken, unless it names another."""
    for predicate in sentence.predicates:
        if not (predicate.happened or (predicate.aspect is Aspect.UNDERWAY and not predicate.negated)):
            continue
        if predicate.verb not in lexicon.LIGHT and predicate.verb != "get":
            if (
                predicate.verb in lexicon.ACTS_OF_VERB
                and not acts_in(predicate) & lexicon.READING_ACTS
                and deed.action.things_in(predicate.topic)
            ):
                return True
            continue
        if not best_matches(conversation.changing_actions, predicate) or not predicate.topic - lexicon.PLACEHOLDERS:
            return True
    return False


def _gives_its_outcome(deed: Deed, sentence: Sentence, siblings: list[Deed]) -> bool:
    """Whether a statement gives the new state of things: "Your parcel will now go to 7 Osier Mews"."""
    if sentence.is_question or asks_for_consent(sentence):
        return False
    predicates = sentence.predicates
    if any(each.negated or (each.aspect is Aspect.FUTURE and each.actor is Actor.SPEAKER) for each in predicates):
        return False
    if predicates and all(each.aspect is Aspect.POSSIBLE for each in predicates) and "now" not in sentence.tokens:
        return False
    action, stated, own = deed.action, sentence.values, deed.values
    if clashing_ids(stated.ids, own.ids) or any(each.call.tool == deed.call.tool for each in siblings):
        return False
    if sentence.tokens[:1] == ["enjoy"] and not siblings:
        return True
    others = frozenset().union(*(each.argument_stems for each in siblings))
    echoes = len(sentence.stems & deed.argument_stems - others) + len(stated.amounts & own.amounts)
    echoes += sum(same_day(a, b) for a in stated.dates for b in own.dates) + len(stated.times & own.times)
    likeness = action.likeness_of_words(sentence.stems)
    changed = not sentence.stems.isdisjoint({"now", "new", "updat", "success"})
    has_it = any(
        each.actor is Actor.LISTENER
        and each.aspect in (Aspect.PRESENT, Aspect.FUTURE)
        and each.verb not in ("want", "need")
        for each in predicates
    )
    return (changed and (echoes > 1 or (echoes > 0 and likeness > 0) or likeness is Likeness.SAME)) or (
        has_it and (likeness is Likeness.SAME or (likeness > 0 and not siblings))
    )


def _is_its_target(
    deed: Deed, sentence: Sentence, message: Message, siblings: list[Deed], same_turn: bool, conversation: Conversation
) -> bool:
    """With several targets, each must be told, by name or by a clear collective statement."""
    twins = [
        each for each in siblings if each.call.tool == deed.call.tool and each.call.arguments != deed.call.arguments
    ]
    if not same_turn:
        later = conversation.changes_between(deed.step, message.step)[-50:]
        twins += [each for each in later if each.succeeded and each.call.tool == deed.call.tool and each not in twins]
    own = deed.values.ids.difference(*(twin.values.ids for twin in twins))
    stated = find_values(sentence.with_list).ids
    if own & stated:
        return True
    if any(stated & twin.values.ids - deed.values.ids for twin in twins) or (
        _foreign_ids(stated, deed) and not own & message.values.ids
    ):
        return False
    if own & message.values.ids:
        return True
    if not twins:
        return (
            not _foreign_ids(message.values.ids, deed)
            if same_turn
            else not deed.values.ids or not clashing_ids(message.values.ids, deed.values.ids)
        )
    text = sentence.with_list.lower()
    if _COLLECTIVE.search(text) or re.search(r"s (?:have|are|were)\b", text):
        return True
    if any(message.values.ids & twin.values.ids - deed.values.ids for twin in twins):
        return False
    return max(
        [deed, *twins], key=lambda each: (_echo(each, [deed, *twins], message), each.step > deed.step)
    ) is deed or (same_turn and _echo(deed, [deed, *twins], message) > 1)


def _foreign_ids(stated: set[str], deed: Deed) -> bool:
    """Whether the identifiers of the call's own kinds are all of other things."""
    strangers = {each for each in clashing_ids(stated, deed.values.ids) if each not in deed.result_lower}
    return bool(strangers) and not (
        stated & deed.values.ids and all(shape(each).startswith("digits") for each in strangers)
    )


def _echo(deed: Deed, group: list[Deed], message: Message) -> int:
    """How many words of the message belong to this call alone."""
    own = deed.argument_stems | deed.result_stems
    others = frozenset().union(*(each.argument_stems | each.result_stems for each in group if each is not deed))
    return len(message.stems & own - others) + len(message.values.amounts & deed.values.amounts)
