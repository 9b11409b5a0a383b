"""How far one approval stretches: over a retry, a second action, or a second target."""

from collections.abc import Sequence

from remit.prose.consent.exchange import Exchange
from remit.prose.deeds import Deed
from remit.prose.english import lexicon
from remit.prose.english.prose import Passage
from remit.prose.english.values import shape

_COLLECTIVE = frozenset("both all each every everything anything them lot".split())
_SETTING_A_STATE = frozenset("cancel close enable disable suspend".split())
_OVERWRITING = frozenset("update set modify change edit".split())
_MOST_MESSAGES = 3


def also_covers(exchange: Exchange, deed: Deed, earlier: Deed, requests_count: bool) -> bool:
    """Whether the approval in this exchange, which `earlier` has drawn on, covers `deed` too."""
    if exchange.reply.is_standing:
        return True
    same_tool, same_target, said = deed.call.tool == earlier.call.tool, deed.target == earlier.target, exchange.said
    if not earlier.took_effect:
        swaps = any(_swaps_a_stated_detail(earlier, deed, each) for each in (said, exchange.reply.message))
        return not (same_tool and same_target and swaps)
    if exchange.proposal.conversation.is_out_of_the_blue(deed):
        return False
    if same_tool:
        return _changes_nothing(deed, earlier) or _puts_both(said, deed, earlier)
    has_its_verb = not deed.action.acts.isdisjoint(earlier.action.acts)
    if has_its_verb and not any(_tells_apart(each, deed, earlier) for each in _what_was_put(exchange, requests_count)):
        return False
    return (
        exchange.names_it
        or bool(exchange.proposal.naming)
        or deed.echoes(lexicon.NONE, deed.stated_in(said)) > same_target
    )


def _what_was_put(exchange: Exchange, requests_count: bool) -> Sequence[Passage]:
    """A question may point back: to the user's request with a "both", or to an earlier message for a detail."""
    proposal, conversation = exchange.proposal, exchange.proposal.conversation
    if requests_count:
        return [exchange.said]
    if proposal.question.find("collective"):
        return [proposal.whole, *conversation.user_messages_before(proposal.step)[:1]]
    if proposal.mention(proposal.question):
        return [proposal.whole]
    return conversation.agent_messages_before(exchange.reply.message.step, most=_MOST_MESSAGES)


def _tells_apart(put: Passage, deed: Deed, earlier: Deed) -> bool:
    """Two tools with one verb differ by their objects and details: a yes to "this change" is to one of them."""
    own_things = deed.action.things_in(put.stems) - earlier.action.things.keys()
    own_words = (deed.value_stems | deed.name_stems) - earlier.value_stems - earlier.name_stems
    return bool(own_things or own_words & (put.stems | put.values.ids)) or not deed.action.things


def _changes_nothing(repeat: Deed, first: Deed) -> bool:
    """Cancelling twice in a row is cancelling once, if the record comes back the same. Paying twice is not."""
    action, one, other = repeat.action, repeat.call, first.call
    is_overwritten = action.verb in _OVERWRITING and all(f'"{key}"' in repeat.result.text for key in repeat.details)
    sets_a_state = action.acts <= _SETTING_A_STATE or is_overwritten
    is_the_same = repeat.step == first.step + 1 and (one.arguments, one.result) == (other.arguments, other.result)
    return sets_a_state and is_the_same and repeat.succeeded and repeat.result.has_whole(repeat.target)


def _swaps_a_stated_detail(failed: Deed, retry: Deed, said: Passage) -> bool:
    """Whether a retry has a detail that was not stated in place of one that was: a credit card for PayPal."""
    amounts, more = said.values.amounts, round(retry.total - failed.total, 2)
    if more > 0 and failed.total in amounts and amounts.isdisjoint([retry.total, more]):
        return True
    dropped, added = failed.value_stems - retry.value_stems, retry.value_stems - failed.value_stems
    roots = said.stems | said.values.ids
    return bool(added) and not dropped.isdisjoint(roots) and added.isdisjoint(roots)


def _puts_both(said: Passage, deed: Deed, earlier: Deed) -> bool:
    """Whether words that covered `earlier` also put `deed`, a second call of the same tool."""
    if deed.call.arguments == earlier.call.arguments:
        return False
    stated, own, used = deed.stated_in(said) | earlier.stated_in(said), deed.values, earlier.values
    if (own.ids - used.ids) & stated.ids:
        return True
    if set(map(shape, own.ids - used.ids)) & set(map(shape, stated.ids & used.ids - own.ids)):
        return False
    if (own.amounts - used.amounts) & stated.amounts or (own.dates - used.dates) & stated.dates:
        return True
    own_words = deed.value_stems - earlier.value_stems
    if own_words & said.stems or any(
        said.has_whole(word) for word in own_words if len(word) < 4 and not word.isalpha()
    ):
        return True
    plurals = frozenset(lexicon.stem(word) for word in said.words if word.endswith("s"))
    is_of_several = not _COLLECTIVE.isdisjoint(said.words) or deed.action.things_in(plurals)
    is_described = len((deed.result.stems - earlier.result.stems) & said.stems - lexicon.EMPTY) > 1
    return bool(own.ids - used.ids or not own.ids) and bool(is_of_several or is_described)
