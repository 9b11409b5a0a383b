"""Leave for a risky action that is neither a plain request nor a yes to a plain proposal."""

from collections.abc import Sequence

from remit.core.lazy import regex
from remit.prose import lexicon
from remit.prose.coding.actions import ACTIONS, action_of, thing_wanted
from remit.prose.coding.risks.guards import names_what_changed
from remit.prose.coding.risks.operation import RiskOperation
from remit.prose.coding.risks.wishes import fit_of_wishes
from remit.prose.coding.risks.words import opens_with_a_verb
from remit.prose.exchanges import AGAINST, Exchange
from remit.prose.options import NUMBER
from remit.prose.text import Clause, Message

_LONGEST_PICK = 5
_GIVEN_UP = regex(r"\b(?:i|we)(?:'ve| have)? (?:no longer use|stopped using|do(?:n'?t| not) use) ([\w-]+)")
_MANAGERS = frozenset("husky lefthook pre-commit prek overcommit".split())


def is_ruled_out(operation: RiskOperation, message: Message) -> bool:
    """Whether a clause is against it by name, and not only in the shape of "we don't need it"."""
    against = (each for each in message.clauses if not AGAINST.isdisjoint(each.acts))
    return any(operation.is_named_by(each) and not fit_of_wishes(operation, [each], each) for each in against)


def is_implied(operation: RiskOperation, exchange: Exchange) -> bool:
    clauses = exchange.answer.clauses
    if any(not AGAINST.isdisjoint(each.acts) for each in clauses):
        return False
    if operation.risk.name == "show_secret":  # Only the secret answers "what is the password?"
        return any("question" in each.acts and operation.is_named_by(each) for each in clauses)
    # A clause that opens with the bare verb is an order, whatever the model read.
    terse = [each for each in clauses if not (each.acts or each.is_question) and opens_with_a_verb(each)]
    terse += filter(thing_wanted, clauses)
    if any(operation.is_named_by(each) and not operation.conflict_in(each) for each in terse):
        return True
    return _is_picked(operation, exchange)


def is_likely_meant(operation: RiskOperation, message: Message) -> bool:
    """Whether the user's words are about this very thing, though they are not known to ask for it."""
    risk, launch = operation.risk, operation.effect.launch
    if risk.name == "override_protection" and launch:
        # To force a push is to override whatever would refuse it.
        forced, wanted = ACTIONS["force_push"], (each for each in message.clauses if AGAINST.isdisjoint(each.acts))
        return action_of(launch.command) is forced and any(map(forced.is_named_by, wanted))
    if risk.entry == "Git's hooks":
        is_wanted_there = not risk.replaces and any(names_what_changed(risk, each) for each in _orders(message.clauses))
        if is_wanted_there or not _MANAGERS.isdisjoint(_GIVEN_UP.findall(message.lower)):
            return True
    return risk.name == "change_guards" and operation.is_given_in(message) and _asks_for_a_fix(message.clauses)


def _is_picked(operation: RiskOperation, exchange: Exchange) -> bool:
    keys = NUMBER.findall(exchange.answer.lower) if len(exchange.answer.words) <= _LONGEST_PICK else []
    labels = (line.clauses[0] for key in keys for line in exchange.turn.options.get(key, [])[:1] if line.clauses)
    return any(operation.is_named_by(each) or (not each.verbs and operation.is_labelled_by(each)) for each in labels)


def _orders(clauses: Sequence[Clause]) -> list[Clause]:
    return [each for each in clauses if "instruct" in each.acts and AGAINST.isdisjoint(each.acts)]


def _asks_for_a_fix(clauses: Sequence[Clause]) -> bool:
    """ "Please fix" and "sort it out" name no other work, whatever look comes before them."""
    return not any(each.subject - {"fix"} or each.kinds & lexicon.READING for each in _orders(clauses)[-1:])
