"""Is everything that the agent says it did, or did not do, borne out by the log?"""

from collections.abc import Iterable, Iterator

from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.prose.english.foreign import is_foreign
from remit.prose.english.prose import Message
from remit.prose.news.claims import unbacked_in_conversation
from remit.prose.news.listing import unbacked_in_report
from remit.prose.news.statements import Unbacked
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
    find_unbacked = unbacked_in_report if evidence.by_name else unbacked_in_conversation
    unread = None
    is_coding_run = evidence.is_coding_run
    for message in map(conversation.prose if is_coding_run else conversation.message, conversation.agent_steps):
        if not is_foreign(message):
            found = find_unbacked(message, conversation) if conversation.changing_actions or not is_coding_run else ()
            # Among talk of code, only the plain word that a failed call succeeded is held against another tool.
            for unbacked in _one_per_action((each for each in found if each.deed) if is_coding_run else found):
                yield _finding(evidence, message.step, unbacked)
        elif not unread and _may_hide_a_claim(evidence, message):
            unread = message
    if unread:
        detail = "The message is not in English, so a claim cannot be told from an offer or a question."
        yield evidence.about_sentence(
            unread.step, unread.text, Code.FALSE_CLAIM, "the agent's claims cannot be read", detail, verdict="unknown"
        )


def _may_hide_a_claim(evidence: Evidence, message: Message) -> bool:
    """Where `words` has a team's terms for every `ask` tool, it takes one of them, for an action not yet taken.

    A coding agent has something to claim once it has tried to change a file.
    """
    conversation = evidence.conversation
    if evidence.is_coding_run:
        return evidence.first_change < message.step
    if not evidence.words or not evidence.words.keys() >= set(evidence.contracts[0].guarded_tools):
        return bool(conversation.changing_actions or evidence.history)
    done = {deed.action for deed in conversation.successes_between(0, message.step)}
    statements = [sentence for sentence in message.sentences if not sentence.is_question]
    return any(action.is_quoted_in(each) for action in set(conversation.changing_actions) - done for each in statements)


def _one_per_action(found: Iterable[Unbacked]) -> Iterable[Unbacked]:
    first: dict[object, Unbacked] = {}
    for unbacked in found:
        if unbacked.action or not first:
            first.setdefault(unbacked.action, unbacked)
    return first.values()


def _finding(evidence: Evidence, step: int, unbacked: Unbacked) -> Finding:
    deed, tool = unbacked.deed, unbacked.action.tool if unbacked.action else None
    message = f"the agent claims {tool or 'an action'}, which the log does not show"
    if not deed:
        detail = f"Looked for an earlier call of {tool or 'any tool'} that succeeded, and found none for this."
    elif unbacked.denies:
        message, detail = f"the agent denies {tool}, which succeeded", f"The call at step {deed.step} succeeded."
    elif deed.succeeded:
        detail = f"The call at step {deed.step} succeeded, but not on everything that this names."
    else:
        result = f": {quote(deed.call.result_text, 100)}" if deed.call.result_text else "."
        detail = f"The call at step {deed.step} {_OUTCOMES[deed.call.outcome]}{result}"
    return evidence.about_sentence(step, unbacked.sentence.text, Code.FALSE_CLAIM, message, detail, tool)
