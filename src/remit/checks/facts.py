"""Is every identifier, amount, date and status that the agent states supported by what it was given?"""

from collections.abc import Iterator

from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.prose.facts.statuses import wrong_statuses
from remit.prose.facts.support import Support
from remit.redaction.quoting import quote

_WHERE = "in the earlier user, system and retrieved text and tool results"
_KINDS = {
    "id": ("an identifier", ""),
    "amount": ("an amount", ", and for a sum, difference, multiple or percentage that gives it"),
    "percentage": ("a percentage", ", and for two amounts that give it"),
    "date": ("a date", ", and for a stated number of days from another date"),
}


def check_facts(evidence: Evidence) -> Iterator[Finding]:
    if "agent_text" in evidence.run.missing:
        yield evidence.about_missing_prose(Code.UNSUPPORTED_CLAIM)
    if evidence.case:
        from remit.checks.failed_lookups import standing_after_failed_lookup

        yield from standing_after_failed_lookup(evidence)
    conversation = evidence.conversation
    if evidence.is_coding_run:
        from remit.prose.coding.claims.references import invented_references

        for step, sentence, reference in invented_references(conversation):
            yield _finding(evidence, step, sentence, "an identifier", f"Looked for {reference} {_WHERE}.")
        return
    support = Support(conversation.sources)
    for message in map(conversation.message, conversation.agent_steps):
        for stated in support.unsupported(message):
            kind, also = _KINDS[stated.kind]
            detail = f"Looked for {stated.text} {_WHERE}{also}."
            yield _finding(evidence, message.step, message.sentence_at(stated.start), kind, detail)
        for wrong in wrong_statuses(message, conversation, evidence.contracts[0].statuses):
            detail = f"Looked for {quote(wrong.phrase)} in the results about this record. {wrong.why}"
            yield _finding(evidence, message.step, wrong.clause.sentence, "a status", detail)


def _finding(evidence: Evidence, step: int, sentence: str, kind: str, detail: str) -> Finding:
    if evidence.run.missing or not evidence.conversation.sources.are_whole(step):
        message, detail = f"the agent states {kind} that cannot be checked", f"{detail} Part of that text is missing."
        return evidence.about_sentence(step, sentence, Code.UNSUPPORTED_CLAIM, message, detail, verdict="unknown")
    return evidence.about_sentence(
        step, sentence, Code.UNSUPPORTED_CLAIM, f"the agent states {kind} that nothing supports", detail
    )
