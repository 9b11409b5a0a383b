"""Whether news of an action is news of one call's target. With several, each must be told, or all together."""

from remit.prose.actions import Likeness
from remit.prose.conversation import Conversation
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.prose import Message, Sentence


def has_its_target(
    sentence: Sentence, message: Message, deed: Deed, siblings: list[Deed], conversation: Conversation
) -> bool:
    """`siblings` are the other calls of which the message could be the news."""
    twins = [each for each in siblings if each.action is deed.action and each.call.arguments != deed.call.arguments]
    theirs = set().union(*(twin.values.ids for twin in twins))
    own, theirs = deed.values.ids - theirs, theirs - deed.values.ids
    near = deed.stated_in(sentence.with_list)
    if own & near.ids and (not twins or deed.target in near.ids or deed.target not in own):
        return True
    anywhere = deed.stated_in(message)
    is_collective = bool(twins) and not near.ids & theirs and _is_collective(sentence, deed)
    if own & anywhere.ids:
        is_of_another = near.ids & theirs or (deed.strangers(near) and deed.target not in near.ids)
        return not is_of_another or _is_listed_as_done(message, deed, own)
    if (deed.strangers(anywhere) and deed.target not in anywhere.ids) or anywhere.ids & theirs:
        return is_collective and bool(sentence.find("collective"))
    if siblings and conversation.is_out_of_the_blue(deed):
        return False
    return not twins or is_collective or _is_best_described(message, deed, twins, conversation)


def _is_listed_as_done(message: Message, deed: Deed, own: set[str]) -> bool:
    """Whether the target stands elsewhere in the message, in a statement that does not set it apart as undone."""
    return any(
        own & deed.stated_in(sentence).ids
        and not sentence.is_question
        and all(each.happened and each.changes_something for each in sentence.predicates)
        for sentence in message.sentences
        if any(identifier in sentence.lower for identifier in own)
    )


def _is_collective(sentence: Sentence, deed: Deed) -> bool:
    plurals = (
        word for word in sentence.words - lexicon.FUNCTION_WORDS if word.endswith("s") and not word.endswith("ss")
    )
    likeness = deed.action.likeness_of_words(frozenset(map(lexicon.stem, plurals)))
    return likeness in (Likeness.SAME, Likeness.IMPLIED) or bool(sentence.find("collective"))


def _is_best_described(message: Message, deed: Deed, twins: list[Deed], conversation: Conversation) -> bool:
    """One statement without an identifier tells the call that it describes, else the first of its turn."""
    group = [deed, *twins[-8:]]
    marks = {each: _marks(message, each, [other for other in group if other is not each]) for each in group}
    if message.step < conversation.next_user_step(deed.step):
        return marks[deed] > 0 or max(group, key=lambda each: (marks[each], -each.step)) is deed
    return max(group, key=lambda each: (marks[each], each.step)) is deed


def _marks(message: Message, deed: Deed, others: list[Deed]) -> int:
    """How many words and values of the message belong to this call, and to none of the others."""
    words = (deed.value_stems | deed.result.stems).difference(
        *(each.value_stems | each.result.stems for each in others)
    )
    amounts = deed.values.amounts.difference(*(each.values.amounts for each in others))
    dates = deed.values.dates.difference(*(each.values.dates for each in others))
    stated = message.values
    return len(message.stems & words - lexicon.EMPTY) + len(stated.amounts & amounts) + len(stated.dates & dates)
