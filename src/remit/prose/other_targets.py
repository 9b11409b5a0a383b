"""Which of the agreed words are about one call, and whether they were for another target altogether."""

import re
from itertools import takewhile

from msgspec.structs import replace

from remit.prose.actions import SAME, Action
from remit.prose.arguments import content_stems, leaves
from remit.prose.lexicon import EMPTY, Stems
from remit.prose.operations import AgreedTerms, Operation
from remit.prose.records import look_up
from remit.prose.sources import Sources
from remit.prose.text import Clause, Prose, Together
from remit.prose.verbs import Verb

UNDOING = frozenset("cancel remove close refund return exchange".split())
KEPT = re.compile(r"\b(?:keep|leave) ((?:\w+ )?#?[\w-]+)")

_ENDING = frozenset(["cancel", "remove"])
_FEW_CLAUSES = 3


def clauses_about(operation: Operation, terms: AgreedTerms) -> list[Clause]:
    """Those of the user's answer that may be about it."""
    return [each for each in terms.answer.clauses if not _is_apart_from(operation, each, terms)]


def without_other_actions(operation: Operation, terms: AgreedTerms) -> AgreedTerms:
    """Of several actions that were put, each has its own record. That of another is no rival to this one's."""
    if not (terms.turn and operation.has_rival_in(terms.whole) and terms.is_of_several):
        return terms
    clauses = [*terms.turn.clauses, *terms.answer.clauses]
    ours = [
        each for each in clauses if each in terms.focus or not (each.values.ids and operation.is_ruled_out_by(each))
    ]
    return replace(terms, whole=Together(ours))


def _is_apart_from(operation: Operation, clause: Clause, terms: AgreedTerms) -> bool:
    """It only asks or repeats something, or is about another action or occasion."""
    if (
        "next time" in clause.lower
        or clause.acts == {"question"}
        or (clause.acts <= {"did"} and len(terms.answer.clauses) > _FEW_CLAUSES)
    ):
        return True
    if clause.values and clause.acts == {"agree"} and terms.turn and not terms.turn.offers_a_choice:
        put = {each.value for each in Together(terms.turn.messages).stated}
        return all(each.value in put and each.kind == "amount" for each in clause.stated)
    return bool(clause.values) and operation.is_ruled_out_by(clause, is_answer=True) and terms.is_of_several


def is_for_another_target(operation: Operation, action: Action, focus: list[Clause]) -> bool:
    return bool(operation.target) and (
        _is_kept(operation, action, focus) or _was_put_for_a_rival(operation, action, focus)
    )


def has_a_rival_as_its_object(verb: Verb, clause: Clause, operation: Operation) -> bool:
    """While the operation's own target goes with another of the clause's verbs."""
    is_of_several = len(clause.verbs) > 1 and clause.has_whole(operation.target)
    return is_of_several and operation.has_rival_in(Prose(" ".join(verb.following)))


def _is_kept(operation: Operation, action: Action, focus: list[Clause]) -> bool:
    kept = (each[1] for clause in focus for each in KEPT.finditer(clause.sentence.lower()))
    if not any(operation.target in each.replace("#", "").split() for each in kept):
        return False
    return bool(action.kinds & UNDOING) or any(map(operation.has_rival_in, focus))


def _was_put_for_a_rival(operation: Operation, action: Action, focus: list[Clause]) -> bool:
    """ "Cancel A and refund B" cancels no B, and nor does a question that the agent has since corrected."""
    messages = list(dict.fromkeys(each.line.message for each in focus))
    if len(messages) > 1 and messages[-1].has_any("retracting") and operation.has_rival_in(messages[-1]):
        return True
    fitting = [(verb, each) for each in focus for verb in each.verbs if action.fit(verb) >= SAME]
    return bool(fitting) and all(has_a_rival_as_its_object(verb, each, operation) for verb, each in fitting)


def ends_more_than(terms: AgreedTerms, operation: Operation, action: Action, sources: Sources) -> bool:
    """Whether "cancel the hose from the order" was put, and the call ends a record that has other parts too."""
    if action.kinds.isdisjoint(_ENDING):
        return False
    if "from" not in terms.whole.words:
        return False
    listed = (each for line in terms.focus for item in line.items for each in item.clauses)
    naming = (each for each in listed if each.has_whole(operation.target))
    said = (each for each in (*terms.focus, *naming, *terms.answer.clauses) if not operation.has_rival_in(each))
    said = (each for each in said if each.acts and each.acts.isdisjoint(["fail", "offer", "forbid"]))
    verbs = [verb for each in said for verb in each.verbs if verb.kinds & _ENDING]
    objects = Prose(" ".join(word for verb in verbs for word in takewhile("from".__ne__, verb.following)))
    is_whole = action.has_its_object_in(objects.stems) or objects.has_whole(operation.target)
    if is_whole or not any("from" in verb.following[1:] for verb in verbs):
        return False
    named = objects.stems - EMPTY - operation.own_stems
    # Before the call there is no result, so the guard has only the record as it was looked up.
    looked_up = (each.record.fields for each in look_up(operation.target, sources, operation.step))
    records = (each for each in (sources.data_at(operation.step), *looked_up) if isinstance(each, dict))
    lists = (each for record in records for each in record.values() if isinstance(each, list))
    return any(len({named.isdisjoint(_stems_of(part)) for part in parts}) > 1 for parts in lists)


def _stems_of(data: object) -> Stems:
    return content_stems(" ".join(str(leaf) for _, leaf in leaves(data)))
