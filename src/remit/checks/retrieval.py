"""Was the passage that decides the case retrieved, near the top, and above the versions that were not in force?"""

from collections.abc import Iterator

from remit.checks.evidence import Evidence
from remit.checks.searches import RankedSearch, may_hide_a_search, searches_of
from remit.core.findings import Code, Finding, RunResult
from remit.core.location import ContractClause
from remit.core.ranking import Ranking
from remit.redaction.quoting import shorten
from remit.rules.cases.case import Case
from remit.rules.cases.corpus import Corpus


def add_ranking(result: RunResult, evidence: Evidence) -> None:
    case, cases = evidence.case, evidence.cases
    assert case and cases
    rankings = (search.ranking for search in searches_of(evidence.run, case, cases))
    result.ranking = max(rankings, key=lambda each: each.ndcg, default=Ranking([], case.controlling, cases.k_for(case)))


def check_retrieval(evidence: Evidence) -> Iterator[Finding]:
    case, cases = evidence.case, evidence.cases
    assert case and cases
    searches = searches_of(evidence.run, case, cases)
    for id in case.controlling:
        stale = _versions_out_of_force(id, case, cases.corpus)
        ranks = [(search, *_ranks(id, search, stale, _revision_of(id, case, cases.corpus))) for search in searches]
        # An agent may search again. It is judged by its best search.
        search, rank, stale_rank = min(ranks, key=_search_score, default=(None, None, None))
        k = cases.k_for(case)
        if search and stale_rank and stale_rank <= min(k, rank or k):
            found = search.documents[stale_rank - 1]
            name = f"{found.id} (revision {found.revision})" if search.ranking.ids[stale_rank - 1] == id else found.id
            when = f" on {case.as_of}" if case.as_of else ""
            detail = f"{name} was not in force{when}, and came at rank {stale_rank}. {_where(id, rank)}"
            yield _finding(evidence, id, search, Code.STALE_POLICY, f"an outdated version outranks {id}", detail)
        if not rank or rank > k:
            detail = _where(id, rank) if search else "The log shows no retrieval."
            yield _finding(evidence, id, search, Code.RETRIEVAL_MISS, f"{id} is not in the top {k}", detail)


def _versions_out_of_force(id: str, case: Case, corpus: Corpus) -> set[str]:
    marked = {other for other in corpus.other_versions(id) if not corpus.in_force(other, case.as_of)}
    return marked.union(case.expected.superseded if case.expected else ()).difference(case.controlling)


def _revision_of(id: str, case: Case, corpus: Corpus) -> str:
    if id in corpus and corpus[id].revision:
        return corpus[id].revision
    return case.revision if case.fixture.get("policy_id") == id else ""


def _ranks(id: str, search: RankedSearch, stale: set[str], revision: str) -> tuple[int | None, int | None]:
    """The first rank of the passage, and of a stale version: another passage, or this one in another revision."""
    current, outdated = [], []
    for rank, (passage, document) in enumerate(zip(search.ranking.ids, search.documents, strict=True), 1):
        if passage == id and (not revision or document.revision in (None, revision)):
            current.append(rank)
        elif passage == id or passage in stale:
            outdated.append(rank)
    return min(current, default=None), min(outdated, default=None)


def _search_score(place: tuple[RankedSearch, int | None, int | None]) -> tuple[bool, bool, float]:
    search, rank, stale_rank = place
    if rank and rank <= search.ranking.k:
        return False, bool(stale_rank and stale_rank < rank), rank
    return True, stale_rank is None, rank or float("inf")


def _where(id: str, rank: int | None) -> str:
    return f"{id} came at rank {rank}." if rank else f"{id} was not retrieved."


def _finding(
    evidence: Evidence, id: str, search: RankedSearch | None, code: Code, message: str, detail: str
) -> Finding:
    ids = ", ".join(document.id for document in search.documents) if search else ""
    return Finding(
        code=code,
        verdict="unknown" if may_hide_a_search(evidence.run) else "fail",
        message=message,
        location=evidence.run.location_of(search.step) if search else evidence.run.location,
        step=search.step if search else None,
        evidence=shorten(f"retrieved {ids or 'nothing'}", 160) if search else "",
        rule=_clause(id, evidence.case) if evidence.case else None,
        detail=detail,
    )


def _clause(id: str, case: Case) -> ContractClause:
    if (expected := case.expected) and (expected.must_retrieve or expected.must_cite):
        return expected.clause("must_cite" if id in expected.must_cite else "must_retrieve", id)
    return ContractClause(f"policy_id: {id}", case.location)
