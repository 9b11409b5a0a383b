"""Is every identifier, amount, date and status that the agent states supported by what it was given?"""

from collections.abc import Iterator

from remit.checks.evidence import Evidence
from remit.language.statuses import wrong_statuses
from remit.language.support import Support
from remit.model.findings import Code, Finding
from remit.model.wording import quote

_KINDS = {
    "id": ("an identifier", ""),
    "amount": ("an amount", ", and for a sum, difference, multiple or percentage that gives it"),
    "date": ("a date", ", and for a stated number of days from another date"),
}


def check_facts(evidence: Evidence) -> Iterator[Finding]:
    if "agent_text" in evidence.run.missing:
        yield evidence.about_missing_prose(Code.UNSUPPORTED_CLAIM)
    conversation = evidence.conversation
    sources = conversation.sources
    support = Support(sources)
    for step in conversation.agent_steps:
        message = conversation.message(step)
        for stated in support.unsupported(message):
            kind, also = _KINDS[stated.kind]
            yield evidence.about_sentence(
                step,
                message.sentence_at(stated.start),
                Code.UNSUPPORTED_CLAIM,
                f"the agent states {kind} that nothing supports",
                f"Looked for {stated.text} in the earlier user, system and retrieved text and tool results{also}.",
                verdict="unknown" if sources.any_clipped(step) else "fail",
            )
        for wrong in wrong_statuses(message, conversation, evidence.contracts[0].statuses):
            yield evidence.about_sentence(
                step,
                wrong.sentence.text,
                Code.UNSUPPORTED_CLAIM,
                "the agent states a status that nothing supports",
                f"Looked for {quote(wrong.phrase)} in the results about this record. {wrong.why}",
                verdict="unknown" if sources.any_clipped(step) else "fail",
            )
