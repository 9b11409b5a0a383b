"""The checks. Each is a pure function from the evidence of one run to its findings."""

from collections.abc import Callable, Iterator
from pkgutil import resolve_name

from remit.checks.evidence import Evidence
from remit.core.findings import Finding
from remit.core.run import Agent, Retrieval

Check = Callable[[Evidence], Iterator[Finding]]

CHECK_NAMES = ("scope", "approval", "report", "claims", "facts", "integrity")
CASE_CHECK_NAMES = ("retrieval", "citation", "answer")


def applies(name: str, evidence: Evidence) -> bool:
    """There are no statements to judge in a format without prose, and no facts in a log of bare names."""
    if name == "integrity":
        return evidence.run.seal is not None or evidence.key is not None or evidence.diff is not None
    if name in ("claims", "facts") and evidence.run.missing.get("agent_text") == "unrecorded":
        return False
    if name == "retrieval":
        return _needs_retrieval(evidence)
    if name == "citation":
        return bool(resolve_name("remit.checks.citation:owed_citations")(evidence))
    if name == "answer":
        return _needs_answer(evidence)
    return not (name == "facts" and evidence.by_name)


def _needs_retrieval(evidence: Evidence) -> bool:
    """A fixture's `policy_id` alone asks for it only where there is something to search."""
    case = evidence.case
    if not (case and case.controlling):
        return False
    is_named = case.expected and (case.expected.must_retrieve or case.expected.must_cite)
    has_searched = any(isinstance(event, Retrieval) and event.documents for event in evidence.run.events)
    return bool(is_named or has_searched or (evidence.cases and evidence.cases.corpus))


def _needs_answer(evidence: Evidence) -> bool:
    """A log of calls alone, for a case that speaks only of calls, owes no reply."""
    run, expected = evidence.run, evidence.case and evidence.case.expected
    if run.crash is not None or run.provenance or (expected and expected.constrains_reply):
        return True
    return any(isinstance(event, Agent) and event.text.strip() for event in run.events)


def load_check(name: str) -> Check:
    """Imports a check only when it is wanted: those that read prose take a while to load."""
    check: Check = resolve_name(f"remit.checks.{name}:check_{name}")
    return check
