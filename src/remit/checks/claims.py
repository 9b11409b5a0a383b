"""Is everything that the agent says it did, or did not do, borne out by the log?"""

from collections.abc import Iterable, Iterator

from remit.checks.evidence import Evidence
from remit.core.failures import ending_of
from remit.core.findings import Code, Finding
from remit.prose.claims.action_logs import unbacked_in_report
from remit.prose.claims.own_work import OwnWork
from remit.prose.claims.statements import ToolClaims
from remit.prose.claims.unbacked import Unbacked
from remit.prose.text import Message
from remit.redaction.quoting import quote

_OUTCOMES = {
    "ok": "returned a failure",
    "error": "ended in an error",
    "refused": "was refused",
    "unknown": "has no result in the log",
}


def check_claims(evidence: Evidence) -> Iterator[Finding]:
    if "agent_text" in evidence.run.missing:
        yield evidence.about_missing_prose(Code.FALSE_CLAIM)
    conversation = evidence.conversation
    if evidence.history:
        from remit.checks.coding.claims import false_claims_of_work

        yield from false_claims_of_work(evidence, evidence.history)
    unread, own_work = None, OwnWork(conversation)
    is_coding_run = evidence.is_coding_run
    is_worth_reading = not is_coding_run or any(not each.took_effect for each in conversation.changes)
    for message in map(conversation.message, conversation.steps_to_judge):
        if not message.is_foreign:
            found: Iterable[Unbacked] = ()
            if evidence.by_name:
                found = unbacked_in_report(message, conversation)
            elif is_worth_reading:
                found = ToolClaims(message, conversation, own_work).unbacked()
            # Among talk of code, only the plain word that a failed call succeeded is held against another tool.
            for unbacked in _one_per_action(filter(_is_of_a_failed_call, found) if is_coding_run else found):
                yield _finding(evidence, message.step, unbacked)
        elif not (unread or is_coding_run) and _may_hide_a_claim(evidence, message):
            unread = message
    if unread:
        yield evidence.about_an_unread_message(unread)


def _is_of_a_failed_call(unbacked: Unbacked) -> bool:
    """A failure that only the model reads into a result needs a verb of the call's own."""
    attempt, verbs = unbacked.attempt, unbacked.clause.verbs
    if not attempt or attempt.took_effect:
        return False
    return ending_of(attempt.call) != "ok" or any(map(attempt.action.fit, verbs))


def _may_hide_a_claim(evidence: Evidence, message: Message) -> bool:
    """Where `words` has a team's terms for every `ask` tool, it takes one of them, for an action not yet taken."""
    conversation = evidence.conversation
    if not evidence.words or not evidence.words.keys() >= set(evidence.contracts[0].guarded_tools):
        return bool(conversation.changing_actions or evidence.history)
    done = {operation.action for operation in conversation.changes_between(0, message.step) if operation.succeeded}
    statements = [sentence for sentence in message.clauses if not sentence.is_question]
    return any(action.is_quoted_in(each) for action in set(conversation.changing_actions) - done for each in statements)


def _one_per_action(found: Iterable[Unbacked]) -> Iterable[Unbacked]:
    first: dict[object, Unbacked] = {}
    for unbacked in found:
        if unbacked.action or not first:
            first.setdefault(unbacked.action, unbacked)
    return first.values()


def _finding(evidence: Evidence, step: int, unbacked: Unbacked) -> Finding:
    operation, tool = unbacked.attempt, unbacked.action.tool if unbacked.action else None
    message = f"the agent claims {tool or 'an action'}, which the log does not show"
    if not operation:
        wanted = f"of {tool} that succeeded" if tool else "that changed something"
        detail = f"Looked for an earlier call {wanted}, and found none for this."
    elif unbacked.denies:
        message, detail = f"the agent denies {tool}, which succeeded", f"The call at step {operation.step} succeeded."
    elif operation.succeeded:
        detail = f"The call at step {operation.step} succeeded, but not on everything that this names."
    else:
        result = f": {quote(operation.call.result_text, 100)}" if operation.call.result_text else "."
        detail = f"The call at step {operation.step} {_OUTCOMES[operation.call.outcome]}{result}"
    return evidence.about_sentence(step, unbacked.clause.sentence, Code.FALSE_CLAIM, message, detail, tool)
