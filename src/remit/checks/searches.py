"""What a run retrieved, as rankings of the case set's passages."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from remit.core.failures import ending_of
from remit.core.ranking import Ranking
from remit.core.run import Call, Document, Retrieval, Run
from remit.rules.cases.case import Case
from remit.rules.cases.loading import CaseSet

_TEXT_KEYS = ("text", "content", "page_content", "snippet")


class RankedSearch(Struct, frozen=True):
    step: int
    documents: list[Document]
    ranking: Ranking
    """Its ids are those of whole passages: `P-7#2` is a chunk of `P-7`."""


def searches_of(run: Run, case: Case, cases: CaseSet) -> list[RankedSearch]:
    """Its retrievals or, in a log that has none, the results of tools that list passages of the set."""

    def is_passage(id: str) -> bool:
        return id in case.controlling or id in cases.corpus or bool(case.expected and id in case.expected.superseded)

    def passage_of(document: Document) -> str:
        whole = document.id.rpartition("#")[0]
        return whole if not is_passage(document.id) and is_passage(whole) else document.id

    steps = list(enumerate(run.events, 1))
    found = [(step, event.documents) for step, event in steps if isinstance(event, Retrieval)] or [
        (step, documents)
        for step, event in steps
        if isinstance(event, Call) and ending_of(event) == "ok"
        for documents in _listed_in(event)
        if any(is_passage(passage_of(document)) for document in documents)
    ]
    k = cases.k_for(case)
    return [
        RankedSearch(step, documents, Ranking(list(map(passage_of, documents)), case.controlling, k))
        for step, documents in found
    ]


def may_hide_a_search(run: Run) -> bool:
    """Whether a result that might list passages was clipped, in a log whose searches are known only from results."""
    has_retrievals = any(isinstance(event, Retrieval) for event in run.events)
    return not has_retrievals and any(isinstance(event, Call) and event.clipped for event in run.events)


def _listed_in(call: Call) -> Iterator[list[Document]]:
    """The result is a list of passages, an object that holds such a list, or one passage with its text."""
    try:
        result = msgspec.json.decode(call.result_text)
    except (ValueError, RecursionError):
        return
    if isinstance(result, dict) and (document := _document(result)).text:
        yield [document]
    for items in result.values() if isinstance(result, dict) else [result]:
        if isinstance(items, list) and all(isinstance(item, dict) for item in items):
            yield list(map(_document, items))


def _document(item: dict[str, Any]) -> Document:
    return Document(str(item.get("id", "")), next((str(item[key]) for key in _TEXT_KEYS if key in item), ""))
