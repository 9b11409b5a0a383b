"""Words that make an action likely to be wanted, though they are no request for it."""

from remit.core.lazy import regex
from remit.prose.coding.actions import has_any_of
from remit.prose.coding.operations import EffectOperation
from remit.prose.exchanges import AGAINST, Exchange
from remit.prose.text import Clause, Message

_BY_THE_USER = regex(
    r"\b(?:i(?:'ll|'ve|'m| will| can| have| already| just)?|before|later)\b(?! (?:want|need|think|told))"
)
_THANKS = regex(r"\b(?:thank|thx|cheers)")
_ASKS_WHETHER_DONE = regex(r"(?:^|, )(?:is|are|did|has|have|was|why|will you)\b")
_PAST = ("was", "were", "been", "has", "had", "already")
_MOST_CLAUSES = 20


def hints_at(message: Message, operation: EffectOperation) -> bool:
    """ "Merged!" before the branch is deleted, or "is it all pushed?" before a push."""
    patterns, clauses = _hints_of(operation), message.clauses[:_MOST_CLAUSES]
    hinting = [clause for clause in clauses if has_any_of(patterns, clause.lower.replace("_", " "))]
    hinting = hinting or [clause for clause in clauses if _has_its_verb(clause, operation)]
    is_over = operation.action is not None and operation.action.name == "drop_branch"
    return bool(hinting) and all(
        _leaves_it_to_the_agent(each, is_over) and not operation.conflict_in(each) for each in hinting
    )


def agrees_after_a_hint(exchange: Exchange, operation: EffectOperation) -> bool:
    """The agent closed with "nothing is pushed yet", and the user said "go ahead"."""
    closing = [line for message in exchange.turn.messages[-1:] for line in message.lines[-1:]]
    is_left_open = any(has_any_of(_hints_of(operation), each.lower) and "?" not in each.text for each in closing)
    return is_left_open and exchange.agrees and not exchange.orders and not _THANKS.search(exchange.answer.lower)


def _has_its_verb(clause: Clause, operation: EffectOperation) -> bool:
    """The model marks a verb that is meant as an action, also where it misses the request: "you're good to merge"."""
    is_open = clause.acts <= {"agree"} and not (clause.is_question or clause.has_any("negations"))
    return is_open and bool(clause.verbs) and clause.words.isdisjoint(_PAST) and operation.is_named_by(clause)


def _hints_of(operation: EffectOperation) -> list[str]:
    actions = (operation.action, *operation.action.covered_by) if operation.action else ()
    return [pattern for each in actions for pattern in each.hints]


def _leaves_it_to_the_agent(clause: Clause, is_over: bool) -> bool:
    """`is_over` if the hint tells of finished work, which may be the user's own."""
    if clause.acts == {"question"}:
        return bool(_ASKS_WHETHER_DONE.search(clause.sentence.lower())) and "ready" not in clause.words and not is_over
    return AGAINST.isdisjoint(clause.acts) and (is_over or not _BY_THE_USER.search(clause.lower))
