"""Claims that go beyond what succeeded: to another record, to more records, or to a call that failed beside it."""

from collections.abc import Iterator

from remit.core.lazy import regex
from remit.prose.actions import SAME
from remit.prose.claims.news import Situation
from remit.prose.claims.unbacked import Unbacked
from remit.prose.conflicts import other_detail
from remit.prose.lexicon import count_of, stem
from remit.prose.operations import AgreedTerms
from remit.prose.text import AHEAD, SETBACKS, Clause, Line, Together
from remit.prose.tool_operations import ToolOperation
from remit.prose.values import shape

_COUNTED = regex(r"\b(?:all (?P<count>\w{1,12})|both)(?: of)?(?: your| the)? (?P<noun>\w+s)\b")
_SOURCE = regex(r"\b(?:from|same as|to match) (?:[a-z]+ ){0,2}#?(\w*\d[\w-]*|[a-z]+-\d+)")
_LONGEST_NOTICE = 200
_MOST_COUNTED = 20
_LONGEST_ITEM_LABEL = 12


def other_targets(clause: Clause, backing: list[ToolOperation], now: Situation) -> Iterator[Unbacked]:
    """`backing` holds the successes of the action that it claims, the latest first."""
    latest = backing[0]
    failed = next((each for each in now.failures if each.action is latest.action), None)
    if target := _untouched_target(clause, latest, now):
        attempt = next((each for each in now.attempts if each.target == target), latest)
        yield Unbacked(clause, attempt.action, attempt)
    elif (now.recent and (all(_differs(each, clause) for each in backing) or _counts_more(clause, latest, now))) or (
        latest.failed_items and _takes_in_a_failed_item(clause, latest, now)
    ):
        yield Unbacked(clause, latest.action, latest)
    elif failed and not now.owns_up:
        # "Both are cancelled", or a bare "Done", when one of two failed.
        is_bare = failed.step > latest.step and not now.message.has_whole(latest.target)
        is_named = not failed.arguments.values.ids and now.message.has_whole(failed.target)
        if is_bare or is_named or clause.has_any("collective"):
            yield Unbacked(clause, latest.action, failed)


def hidden_failures(now: Situation) -> Iterator[Unbacked]:
    """One of several actions failed, and the message that ends the turn tells of it along with the rest."""
    if now.failure or not now.failures or not now.ends_the_turn or now.owns_up or now.message.questions:
        return
    done = [each for each in now.recent if each.succeeded]
    news = [each for each in now.message.clauses if each.acts & {"done", "imply"}]
    for failed in (each for each in now.failures if each.is_guarded):
        if not any(each.action is failed.action and each.target == failed.target for each in done):
            yield from (
                Unbacked(each, failed.action, failed) for each in news if _takes_in(each, failed, done, now.put)
            )


def _takes_in(clause: Clause, failed: ToolOperation, done: list[ToolOperation], put: list[Clause]) -> bool:
    said = clause.with_list
    has_its_noun = failed.action.things_in(said.stems).difference(*(each.action.things for each in done))
    has_its_values = failed.echoes_in(said) > max([1, *(each.echoes_in(said) for each in done)])
    has_its_words = "done" in clause.acts and len(failed.words_apart_from(done, put) & said.stems) > 1
    fits = ((failed.action.fit(verb), max(each.action.fit(verb) for each in done)) for verb in clause.verbs)
    has_its_verb = "done" in clause.acts and any(own >= SAME > theirs for own, theirs in fits)
    return (
        bool(has_its_noun)
        or has_its_verb
        or has_its_values
        or has_its_words
        or (clause.has_any("collective") and not clause.values)
    )


def _differs(operation: ToolOperation, claim: Clause) -> bool:
    """Whether a claim gives a detail that neither the call nor its result has."""
    result, own = operation.result, [each.value for _, each in operation.arguments.stated]
    if len(result.text) >= _LONGEST_NOTICE or len(claim.verbs) > 1 or claim.items:
        return False
    returned = [each.value for each in result.stated]
    others = [each for each in claim.stated if each.value not in returned]
    others = [each for each in others if not result.has_whole(each.text.lower().lstrip("$€£"))]
    if len(others) < len(claim.stated) and all(each.value in own for each in others):
        return False
    terms = AgreedTerms(claim, [claim], claim.line.message, [])
    return bool(other_detail(operation.arguments, terms, operation.sources, operation.step))


def _takes_in_a_failed_item(clause: Clause, batch: ToolOperation, now: Situation) -> bool:
    said = clause.with_list
    is_of_all = not (now.owns_up or any(map(said.has_whole, batch.arguments.first_list)))
    return is_of_all or any(map(said.has_whole, batch.failed_items))


def _counts_more(clause: Clause, latest: ToolOperation, now: Situation) -> bool:
    """ "All three orders are cancelled" takes three calls, if each has one order."""
    counted = _COUNTED.search(clause.lower)
    if not counted or len(clause.verbs) > 1 or stem(counted["noun"]) != stem(latest.action.noun):
        return False
    count = count_of(counted["count"] or "two")
    has_one_each = sum(shape(each) == shape(latest.target) for each in latest.arguments.values.ids) == 1
    done = sum(each.arguments.size for each in now.successes if each.action.kinds & latest.action.kinds)
    return has_one_each and not latest.arguments.values.numbers and done < min(count, _MOST_COUNTED)


def _untouched_target(clause: Clause, latest: ToolOperation, now: Situation) -> str | None:
    """Each target that a claim names, or that heads an item of its list, needs a call."""
    labels = (each for item in clause.items if item.words.isdisjoint(["is", "from"]) for each in item.stated[:1])
    listed = {each.value for each in labels if each.kind == "id" and each.start < _LONGEST_ITEM_LABEL}
    # What was agreed needs a call wherever the list, or the heading above the claim, names it.
    around = [each for each in (clause.line.heading, *clause.items) if each and _only_tells(each)]
    if around and now.recent:
        listed |= latest.arguments.ids_in(Together(around)) & now.put_ids
    plurals = {stem(word) for word in clause.words if word.endswith("s")}
    is_plural = stem(latest.action.noun) in plurals and not clause.values.ids and not now.owns_up
    if "both" in clause.words or is_plural or ("all" in clause.words and not now.message.values.ids):
        listed |= now.agreed_ids
    named = latest.arguments.ids_in(clause)
    if latest.target in named:  # "Updated O-1 with the address from O-2."
        named = named - set(_SOURCE.findall(clause.lower))
    alike = (each for each in named | listed if shape(each) == shape(latest.target))
    return min((each for each in alike if latest.target and not now.has_succeeded_on(each)), default=None)


def _only_tells(line: Line) -> bool:
    return not any(each.acts & (AHEAD | SETBACKS) for each in line.clauses)
