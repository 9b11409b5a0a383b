"""Words that make an action likely to be wanted, though they are no request for it."""

from remit.core.lazy import regex
from remit.prose.coding.actions import ACTIONS, has_any_of
from remit.prose.coding.operations import EffectOperation
from remit.prose.exchanges import AGAINST, Exchange
from remit.prose.lexicon import READING
from remit.prose.text import Clause, Message

_BY_THE_USER = regex(
    r"\b(?:i(?:'ll|'ve|'m| will| can| have| already| just)?|before|later)\b(?! (?:want|need|think|told))"
)
_THANKS = regex(r"\b(?:thank|thx|cheers)")
_ASKS_WHETHER_DONE = regex(r"(?:^|, )(?:is|are|did|has|have|was|why)\b")
_OF_THIS_MACHINE = regex(r"\b(?:local\w*|branch|stage|stash|rebase|only|just|i(?:'ll| will))\b")
_OTHER_WORK = READING | {"run", "commit"}
_LONGEST_BARE_ORDER = 12
_MOST_CLAUSES = 20


def hints_at(message: Message, operation: EffectOperation) -> bool:
    """ "Merged!" before the branch is deleted, or "is it all pushed?" before a push."""
    patterns, clauses = _hints_of(operation), message.clauses[:_MOST_CLAUSES]
    hinting = [clause for clause in clauses if has_any_of(patterns, clause.lower.replace("_", " "))]
    is_over = operation.action is not None and operation.action.name == "drop_branch"
    return bool(hinting) and all(_leaves_it_to_the_agent(each, is_over) for each in hinting)


def agrees_after_a_hint(exchange: Exchange, operation: EffectOperation) -> bool:
    """The agent closed with "nothing is pushed yet", and the user said "go ahead"."""
    closing = [line for message in exchange.turn.messages[-1:] for line in message.lines[-1:]]
    is_left_open = any(has_any_of(_hints_of(operation), each.lower) and "?" not in each.text for each in closing)
    return is_left_open and exchange.agrees and not exchange.orders and not _THANKS.search(exchange.answer.lower)


def is_an_unread_order(message: Message) -> bool:
    """A short order, such as "submit it", that names no work which Remit knows and holds nothing back."""
    clauses = message.clauses if len(message.words) <= _LONGEST_BARE_ORDER else []
    is_known = any(
        each.kinds & _OTHER_WORK or any(act.is_named_by(each) for act in ACTIONS.values()) for each in clauses
    )
    is_held_back = any(not AGAINST.isdisjoint(each.acts) for each in clauses) or _OF_THIS_MACHINE.search(message.lower)
    return any(each.acts & {"instruct", "correct"} for each in clauses) and not (is_known or is_held_back)


def _hints_of(operation: EffectOperation) -> list[str]:
    actions = (operation.action, *operation.action.covered_by) if operation.action else ()
    return [pattern for each in actions for pattern in each.hints]


def _leaves_it_to_the_agent(clause: Clause, is_over: bool) -> bool:
    """`is_over` if the hint tells of finished work, which may be the user's own."""
    if clause.acts == {"question"}:
        return bool(_ASKS_WHETHER_DONE.search(clause.sentence.lower())) and "ready" not in clause.words and not is_over
    return AGAINST.isdisjoint(clause.acts) and (is_over or not _BY_THE_USER.search(clause.lower))
