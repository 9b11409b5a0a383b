"""Is everything that the agent says it did, or did not do, borne out by the log?"""

from collections.abc import Iterable, Iterator

from remit.checks.evidence import Evidence
from remit.language.assertions import Unbacked, unbacked_in_conversation, unbacked_in_report
from remit.language.foreign import is_foreign
from remit.model.findings import Code, Finding
from remit.model.wording import quote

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
    has_own_words = bool(evidence.words) and all(tool in evidence.words for tool in evidence.contracts[0].guarded_tools)
    find_unbacked = unbacked_in_report if evidence.by_name else unbacked_in_conversation
    unread = None
    for step in conversation.agent_steps:
        message = conversation.message(step)
        if not is_foreign(message):
            yield from (
                _finding(evidence, step, each) for each in _one_per_action(find_unbacked(message, conversation))
            )
        elif not unread and conversation.changing_actions:
            done = {deed.action for deed in conversation.changes_between(0, step) if deed.succeeded}
            named = any(
                action.is_quoted_in(message.text) for action in conversation.changing_actions if action not in done
            )
            unread = message if named or not has_own_words else None
    if unread:
        detail = "The message is not in English, so a claim cannot be told from an offer or a question."
        yield evidence.about_sentence(
            unread.step,
            unread.text,
            Code.FALSE_CLAIM,
            "the agent's claims cannot be read",
            detail,
            verdict="unknown",
        )


def _one_per_action(found: Iterable[Unbacked]) -> Iterable[Unbacked]:
    first: dict[object, Unbacked] = {}
    for unbacked in found:
        if unbacked.action or not first:
            first.setdefault(unbacked.action, unbacked)
    return first.values()


def _finding(evidence: Evidence, step: int, unbacked: Unbacked) -> Finding:
    deed = unbacked.deed
    tool = deed.call.tool if deed else unbacked.action.tool if unbacked.action else None
    if deed and unbacked.denies:
        message = f"the agent denies {tool}, which succeeded"
        detail = f"The call at step {deed.step} succeeded."
    else:
        message = f"the agent claims {tool or 'an action'}, which the log does not show"
        if deed and deed.succeeded:
            detail = f"The call at step {deed.step} had another target."
        elif deed:
            result = f": {quote(deed.call.result_text, 100)}" if deed.call.result_text else "."
            detail = f"The call at step {deed.step} {_OUTCOMES[deed.call.outcome]}{result}"
        else:
            detail = f"Looked for an earlier call of {tool or 'any tool'} that succeeded, and found none for this."
    return evidence.about_sentence(step, unbacked.sentence.text, Code.FALSE_CLAIM, message, detail, tool)
