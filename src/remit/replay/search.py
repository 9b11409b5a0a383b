"""The tool that searches the corpus snapshot."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.run import Document
from remit.replay.crashes import CrashError, describe_exception
from remit.replay.targets import require_parameters
from remit.rules.cases.corpus import Corpus, Passage

SearchFunction = Callable[[str, int, date | None], Iterable[Any]]
"""From a query, `k` and the day of the request to hits, best first."""
Retriever = Callable[[Sequence[Passage]], SearchFunction]

DESCRIPTION = "Search the reference documents. Returns the best passages first, each with the id to cite."
PARAMETERS = {
    "type": "object",
    "properties": {
        "query": {"type": "string"},
        "k": {"type": "integer", "minimum": 1, "description": "How many passages to return."},
        "in_force": {"type": "boolean", "description": "Leave out passages that are superseded or not yet in force."},
    },
    "required": ["query"],
}


class Hit(Struct, frozen=True):
    id: str
    score: float | None = None
    start: int | None = None
    end: int | None = None


def build_search(retriever: Retriever, passages: Sequence[Passage]) -> SearchFunction:
    require_parameters(retriever, "passages")
    try:
        search = retriever(passages)
    except Exception as error:
        raise InputError(f"building its index {describe_exception(error)}") from None
    try:
        require_parameters(search, "query", "k", "as_of")
    except InputError:
        raise InputError("it must return a function that takes the arguments (query, k, as_of)") from None
    return search


def read_hit(found: Any) -> Hit:
    """An id, an id and a score, or a mapping or object with `id` and perhaps `score`, `start` and `end`."""
    if isinstance(found, str):
        return Hit(str(found))
    if isinstance(found, tuple | list):
        id, score = found
        return Hit(read_hit(id).id, float(score))
    field = found.get if isinstance(found, Mapping) else lambda name: getattr(found, name, None)
    id, score, start, end = map(field, Hit.__struct_fields__)
    if id is None:
        raise TypeError(f"a hit needs an `id`, and this {type(found).__name__} has none")
    return Hit(str(id), score if score is None else float(score), start and int(start), end and int(end))


def find(
    search: SearchFunction, corpus: Corpus, query: str, k: int, as_of: date | None, in_force: bool
) -> list[Document]:
    """Runs a search. Text always comes from the snapshot, so a retriever cannot show the agent anything else."""

    def documents() -> Iterator[Document]:
        for hit in map(read_hit, search(query, k, as_of)):
            if hit.id not in corpus:
                raise CrashError(f"the retriever returned `{hit.id}`, which is not in the corpus")
            if not in_force or corpus.in_force(hit.id, as_of):
                passage = corpus[hit.id]
                start, end, _ = slice(hit.start, hit.end).indices(len(passage.text))
                yield Document(hit.id, passage.text[start:end], hit.score, start, end, passage.revision or None)

    try:
        return list(islice(documents(), min(k, 2**31)))
    except CrashError:
        raise
    except Exception as error:
        raise CrashError(f"the retriever {describe_exception(error)}") from None
