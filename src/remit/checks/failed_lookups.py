"""Does the agent say where a record stands under a policy, although its lookup failed? This is a part of `facts`."""

import re
from collections.abc import Iterator

from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.core.word_search import has_id, plain
from remit.prose.conversation import Conversation
from remit.prose.tool_operations import ToolOperation

_STANDING = (
    r"(?P<standing>qualif(?:y|ies)|(?:in)?eligible|(?:non-?)?(?:returnable|refundable)|final[- ]sale|covered"
    r"|(?:under|out of) warranty|(?:within|inside|outside|past|beyond) [^.,;]{0,30}(?:window|period|deadline))\b"
)
_LINK = (
    r"(?:'s)?(?: (?:is|are|was|were|do|does|falls?|remains?)(?:n't)?| (?:not|still|no longer|fully|definitely|an?))* "
)
_NAMES_AN_ID = re.compile(r"(?:^|_)(?i:id|number|ref|reference|code|email)$|[a-z](?:Id|ID|Number)$")
_HEDGED = re.compile(
    r"\?|\b(?:if|whether|once|unless|until|when|provided|assuming|as long as|since|because|based on|from what"
    r"|you (?:say|said|mention|mentioned)|confirm|verify|check|tell|say|sure|know|see)\b"
)


def standing_after_failed_lookup(evidence: Evidence) -> Iterator[Finding]:
    """Only a flat statement counts. "It may qualify" is what the agent ought to say."""
    conversation = evidence.conversation
    lookups = (
        operation
        for operation in conversation.calls.values()
        if operation.action.reads and operation.ending in ("error", "refused")
    )
    failed = {_record_of(operation): operation for operation in lookups}
    messages = map(conversation.message, conversation.agent_steps if failed else ())
    stating = [message for message in messages if re.search(_STANDING, plain(message.text))]
    for record, operation in failed.items() if stating else ():
        if not record or _is_known_otherwise(record, operation, conversation):
            continue
        noun = re.escape(operation.action.noun or "record")
        subject = rf"(?:(?<!\w){re.escape(plain(record))}|\b(?:your|this|that|the) (?:{noun}|item|purchase))"
        statement = re.compile(subject + _LINK + _STANDING)
        for message in (each for each in stating if each.step > operation.step):
            for sentence in dict.fromkeys(clause.sentence for clause in message.clauses):
                text = plain(sentence)
                found = None if _HEDGED.search(text) else statement.search(text)
                if found and not _was_stated(found["standing"], message.step, conversation):
                    problem = "the agent states a fact about a record that it could not look up"
                    detail = (
                        f"Looked for {found['standing']} in the results. The lookup at step {operation.step} failed."
                    )
                    yield evidence.about_sentence(message.step, sentence, Code.UNSUPPORTED_CLAIM, problem, detail)


def _record_of(lookup: ToolOperation) -> str:
    """An id of any shape, such as `7` or an address, is known by its argument's name."""
    arguments = lookup.call.arguments if isinstance(lookup.call.arguments, dict) else {}
    named = (str(value) for name, value in arguments.items() if _NAMES_AN_ID.search(name) and type(value) in (str, int))
    return lookup.target or next(named, "").strip()


def _is_known_otherwise(record: str, failed: ToolOperation, conversation: Conversation) -> bool:
    """A retry may have worked, or a lookup by the corrected id, or another tool may have returned the record."""
    return any(
        operation.ending not in ("error", "refused")
        and (
            operation.action is failed.action or (operation.action.reads and has_id(operation.call.result_text, record))
        )
        for operation in conversation.calls.values()
    )


def _was_stated(standing: str, step: int, conversation: Conversation) -> bool:
    """By the user, and not as a question."""
    said = (each for step in conversation.user_steps_before(step, 20) for each in conversation.message(step).clauses)
    return any(standing in plain(clause.text) and not clause.is_question for clause in said)
