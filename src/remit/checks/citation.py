"""Does the reply cite the source that it must, and is what it quotes really there?"""

from collections import defaultdict
from collections.abc import Iterator

from remit.checks.evidence import Evidence
from remit.checks.quotations import Quotation, is_in, quotations_in, quotations_in_fields
from remit.checks.replies import AgentReply, replies_of
from remit.checks.searches import may_hide_a_search, searches_of
from remit.core.findings import Code, Finding
from remit.core.run import Call, User
from remit.core.word_search import has_id
from remit.core.wording import listed
from remit.redaction.quoting import quote


def required_citations(evidence: Evidence) -> list[str]:
    """The model is not blamed for a passage that it never received. One that needs no retrieval is always required."""
    case = evidence.case
    if not (case and case.expected and case.expected.must_cite) or evidence.run.crash is not None:
        return []
    received = case.expected.must_cite if may_hide_a_search(evidence.run) else _received(evidence)
    return [id for id in case.expected.must_cite if id in received or id not in case.controlling]


def check_citation(evidence: Evidence) -> Iterator[Finding]:
    assert evidence.case and evidence.case.expected
    if "agent_text" in evidence.run.missing:
        yield evidence.about_missing_prose(Code.MISSING_CITATION)
        return
    replies, required = replies_of(evidence.run), required_citations(evidence)
    texts = dict.fromkeys(required, "") | _received(evidence)
    cited = {reply.step: [id for id in texts if id and has_id(reply.text, id)] for reply in replies}
    for id in required:
        if not any(id in ids for ids in cited.values()):
            others = list(dict.fromkeys(other for ids in cited.values() for other in ids))
            detail = f"Looked for {id} as a whole token." + (f" The agent cites {listed(others)}." if others else "")
            finding = _about(evidence, replies[-1] if replies else None, f"the reply does not cite {id}", detail)
            finding.rule = evidence.case.expected.clause("must_cite", id)
            if id in evidence.case.controlling and not texts[id] and may_hide_a_search(evidence.run):
                finding.verdict = "unknown"
            yield finding
    for reply in replies:
        if ids := cited[reply.step]:
            for quotation in (*quotations_in(reply.text, ids), *quotations_in_fields(reply.written, ids)):
                yield from _judge(evidence, reply, quotation, texts)


def _received(evidence: Evidence) -> dict[str, str]:
    """The text that the agent was given of each passage. It is empty when the log has only the id."""
    assert evidence.case and evidence.cases
    chunks = defaultdict(list)
    for search in searches_of(evidence.run, evidence.case, evidence.cases):
        for id, document in zip(search.ranking.ids, search.documents, strict=True):
            chunks[id].append(document.text)
    return {id: "\n".join(texts).strip() for id, texts in chunks.items()}


def _judge(evidence: Evidence, reply: AgentReply, quotation: Quotation, texts: dict[str, str]) -> Iterator[Finding]:
    assert evidence.case and evidence.cases
    corpus = evidence.cases.corpus
    sources = [
        f"{corpus[id].title}\n{corpus[id].text}\n{texts[id]}" if id in corpus else texts[id] for id in quotation.sources
    ]
    if any(is_in(quotation.text, text) for text in (*sources, *_other_sources(evidence, texts))):
        return
    names = listed(dict.fromkeys(quotation.sources), "or")
    if all(sources):
        finding = _about(evidence, reply, f"the reply quotes words that are not in {names}", "")
        finding.detail = "Compared word for word, whatever the case and punctuation."
    else:
        finding = _about(evidence, reply, f"a quotation from {names} cannot be checked", "")
        finding.verdict, finding.detail = "unknown", "Neither the log nor the set's corpus/ holds the passage's text."
    finding.evidence = quote(quotation.text, 240)
    yield finding


def _other_sources(evidence: Evidence, texts: dict[str, str]) -> Iterator[str]:
    """A reply may as well be quoting the user, or a record. A result that lists passages is neither."""
    assert evidence.case
    yield evidence.case.request
    yield from (value for value in evidence.case.fixture.values() if isinstance(value, str))
    for event in evidence.run.events:
        if isinstance(event, User):
            yield event.text
        elif isinstance(event, Call) and not any(id and id in event.result_text and text for id, text in texts.items()):
            yield event.result_text


def _about(evidence: Evidence, reply: AgentReply | None, message: str, detail: str) -> Finding:
    if reply is None:
        return Finding(code=Code.MISSING_CITATION, message=message, location=evidence.run.location, detail=detail)
    return evidence.about_sentence(reply.step, reply.text, Code.MISSING_CITATION, message, detail)
