"""Whether a go-ahead that one call has used covers another call too."""

from remit.core.lazy import regex
from remit.prose.actions import SAME
from remit.prose.lexicon import EMPTY, KEEPING, NONE, OPPOSITE_KINDS
from remit.prose.operations import AgreedTerms, Operation
from remit.prose.records import marks_in
from remit.prose.text import AHEAD, Prose, Together
from remit.prose.tool_operations import ToolOperation
from remit.prose.values import shape
from remit.prose.verbs import Verb

_PIECE = regex(r"\d+|[^\W\d_]{3,}")
_SWAPPING = frozenset(["exchange", "reschedule", "change"])
_SETTING_A_STATE = frozenset("cancel close enable disable suspend change".split())


def can_follow(operation: Operation, earlier: Operation, terms: AgreedTerms, is_same_turn: bool) -> bool:
    if not (isinstance(operation, ToolOperation) and isinstance(earlier, ToolOperation)):
        return operation.can_follow(earlier, terms, is_same_turn)
    is_same_tool = earlier.name == operation.name
    if not earlier.took_effect and (is_same_tool or operation.action.kinds & earlier.action.kinds):
        return not (is_same_tool and _swaps_a_stated_detail(operation, earlier, terms.whole))
    if is_same_tool:
        return _changes_nothing(operation, earlier) or _is_put_beside(operation, earlier, terms)
    if _is_put_too(operation, earlier, terms, is_same_turn):
        return True
    verbs = terms.turn.verbs if terms.turn and is_same_turn else []
    return operation.may_be_one_of(verbs) or is_half_of_a_swap(operation, earlier, verbs)


def _is_put_too(operation: ToolOperation, earlier: ToolOperation, terms: AgreedTerms, is_same_turn: bool) -> bool:
    """Whether the words that covered one tool also have a verb, an object or a value of another."""
    if _is_only_mentioned(operation, terms):
        return False
    if operation.has_its_arguments_in(terms.whole, [earlier]):
        return True
    if operation.action.kinds.isdisjoint(earlier.action.kinds):
        is_at_hand = is_same_turn or operation.action.has_its_object_in(terms.whole.stems)
        has_its_verb = operation.action.has_a_word_in(
            what_was_put(terms) if operation.action.is_general else terms.whole
        )
        is_put = has_its_verb or _has_its_own_object(operation, earlier, terms)
        return (is_at_hand and is_put) or _is_put_beside(operation, earlier, terms)
    return _has_words_of_its_own(operation, earlier, what_was_put(terms))


def _is_only_mentioned(operation: ToolOperation, terms: AgreedTerms) -> bool:
    """As what the user may do, or what will not happen: "You can close your account at any time"."""
    if not terms.turn or any(map(operation.is_named_by, (*terms.focus, *terms.answer.clauses))):
        return False
    naming = [each for each in terms.turn.clauses if any(operation.action.fit(verb) > SAME for verb in each.verbs)]
    return bool(naming) and all(each.acts & {"direct", "deny"} or each.lower.startswith("you can") for each in naming)


def is_half_of_a_swap(operation: ToolOperation, other: ToolOperation, verbs: list[Verb]) -> bool:
    """To move a booking may be to make a new one and to cancel the old."""
    one, two = operation.action, other.action
    pairs = ((one, two), (two, one))
    are_opposite = any(last.kinds & OPPOSITE_KINDS.get(kind, NONE) for first, last in pairs for kind in first.kinds)
    return are_opposite and bool(one.nouns & two.nouns) and any(verb.kinds & _SWAPPING for verb in verbs)


def has_new_details_from(said: Prose, operation: Operation, earlier: Operation, agreed: Prose) -> bool:
    """Whether a call differs from an earlier one of its tool by what `said` has, and the `agreed` words lack."""
    if not (isinstance(operation, ToolOperation) and isinstance(earlier, ToolOperation)):
        return False
    own, used = operation.arguments, earlier.arguments
    if operation.name != earlier.name:
        return False
    new = {piece for value in own.unlike(used) for piece in _PIECE.findall(value)}
    new -= {piece for _, leaf in used.leaves for piece in _PIECE.findall(str(leaf).lower())}
    return not (new - set(_PIECE.findall(agreed.lower))).isdisjoint(_PIECE.findall(said.lower))


def size_of(operation: Operation) -> int:
    return operation.arguments.size if isinstance(operation, ToolOperation) else 1


def what_was_put(terms: AgreedTerms) -> Prose:
    """ "Shall I do both?" takes in what the user had asked for."""
    is_collective = any(each.has_any("collective") for each in terms.focus)
    return Together([each for each in terms.context if is_collective or each.speaker == "agent"])


def _has_its_own_object(operation: ToolOperation, other: ToolOperation, terms: AgreedTerms) -> bool:
    """In what lies ahead: "I can book it and put you on the waitlist"."""
    ahead = Together([clause for each in terms.context[-1:] for clause in each.clauses if clause.acts & AHEAD])
    return bool(operation.action.things_in(ahead.stems - other.own_stems))


def _has_words_of_its_own(operation: ToolOperation, other: ToolOperation, put: Prose) -> bool:
    """Two tools with one verb differ by their objects and details."""
    action, own, used = operation.action, operation.arguments, other.arguments
    return bool(
        (action.has_its_object_in(put.stems) and action.noun != other.action.noun)
        or (action.verb != other.action.verb and {action.verb, other.action.verb} <= put.stems and action.is_known)
        or action.things_in(put.stems) - other.action.things.keys()
        or any(map(put.has_whole, own.values.ids - used.values.ids))
        or (own.value_stems - used.value_stems) & put.stems
    )


def _changes_nothing(operation: ToolOperation, first: ToolOperation) -> bool:
    """Cancelling twice in a row is cancelling once, if the record comes back the same. Paying twice is not."""
    kinds, result = operation.action.kinds, operation.result
    if operation.step != first.step + 1 or operation.revises(first) or operation.call.result != first.call.result:
        return False
    shows_the_change = "change" not in kinds or all(f'"{key}"' in result.text for key in operation.arguments.details)
    return kinds <= _SETTING_A_STATE and result.has_whole(operation.target) and shows_the_change


def _swaps_a_stated_detail(retry: ToolOperation, failed: ToolOperation, said: Prose) -> bool:
    """Whether a retry costs more than was put, or has an unstated detail in place of a stated one."""
    before, now, amounts = failed.arguments, retry.arguments, said.values.amounts
    more = round(now.total - before.total, 2)
    if more > 0 and before.total in amounts and amounts.isdisjoint([now.total, more]):
        return True
    old, new = set(before.named_ids), set(now.named_ids)
    given_up = {key for key, identifier in old - new if said.has_whole(identifier)}
    if retry.target == failed.target and any(key in given_up and not said.has_whole(id) for key, id in new - old):
        return True
    dropped, added = before.value_stems - now.value_stems, now.value_stems - before.value_stems
    return bool(added) and not dropped.isdisjoint(said.stems) and added.isdisjoint(said.stems)


def _is_put_beside(operation: ToolOperation, earlier: ToolOperation, terms: AgreedTerms) -> bool:
    """Whether words that covered `earlier` also have what sets this call apart from it."""
    said, own, used = terms.whole, operation.arguments, earlier.arguments
    if operation.name == earlier.name and not operation.revises(earlier):
        return False
    stated, new_ids = own.ids_in(said) | used.ids_in(said), own.values.ids - used.values.ids
    if new_ids & stated:
        return True
    if set(map(shape, new_ids)) & set(map(shape, stated & used.values.ids - own.values.ids)):
        return False
    if (
        (own.value_stems - used.value_stems) & said.stems
        or (own.values.amounts - used.values.amounts) & said.values.amounts
        or (own.values.dates - used.values.dates) & said.values.dates
        or any(map(said.has_whole, own.unlike(used)))
    ):
        return True
    put = marks_in(Together([each for each in terms.focus if not KEEPING & each.words]))
    if (operation.record_marks - earlier.record_marks - EMPTY) & put:
        return True
    is_described = len((operation.result.stems - earlier.result.stems) & said.stems - EMPTY) > 1
    is_of_several = operation.name == earlier.name and _is_of_several(operation, terms)
    has_other_id = any(
        key.lower().endswith(("id", "code", "sku")) and used.details.get(key) != id for key, id in own.details.items()
    )
    return bool(new_ids or has_other_id or not own.values.ids) and (is_described or is_of_several)


def _is_of_several(operation: ToolOperation, terms: AgreedTerms) -> bool:
    """ "Cancel them all?" or "Cancel your orders?" """
    pointing = [each for each in terms.focus[:-1] if each.has_any("pronouns") or "both" in each.words]
    if any(each.has_any("collective") for each in (*pointing, *terms.focus[-1:], terms.answer)):
        return True
    is_of_one = any(operation.action.noun in each.words for each in terms.focus[-1:])
    plurals = (word for word in (terms.focus[-1] if is_of_one else terms.whole).words if word.endswith("s"))
    return bool(operation.action.things_in(frozenset(map(terms.whole.language.stem, plurals))))
