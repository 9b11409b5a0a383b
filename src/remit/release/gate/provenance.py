"""Compares the provenance of two sets of runs. Changes to tool permissions are listed first."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from remit.core.files.digests import digest
from remit.core.run import Call, Retrieval, Run
from remit.redaction.quoting import show_value

_SYSTEM_FIELDS = ("agent", "prompt", "user", "backend", "index", "corpus", "policy", "rubric", "grader")
_TOOL_FIELDS = ("permission", "tool called", "tool definition")
_FIELDS = (*_TOOL_FIELDS, "model", "sampling", "k", *_SYSTEM_FIELDS, "case")

_Key = tuple[str, str]


class ProvenanceChange(Struct, frozen=True, kw_only=True):
    field: str
    name: str
    """The tool or the setting, in a field that has several."""
    baseline: list[str]
    candidate: list[str]
    """The values in the cases where the systems differ. An empty list means not offered, or not recorded."""
    cases: int


class SystemProvenance:
    """A system's provenance, kept per case because cases offer different tools and have different policies."""

    def __init__(self) -> None:
        self.values: defaultdict[_Key, dict[str, frozenset[str]]] = defaultdict(dict)
        self.is_recorded = False
        self._shared: dict[frozenset[str], frozenset[str]] = {}

    def add(self, run: Run, case: str) -> None:
        self.is_recorded |= run.provenance is not None
        for field, name, value in _facts(run):
            if value is not None:
                by_case = self.values[field, name]
                values = by_case.get(case, frozenset()) | {str(value)}
                by_case[case] = self._shared.setdefault(values, values)


def _facts(run: Run) -> Iterator[tuple[str, str, object]]:
    yield "model", "", run.model
    for tool in {**run.tools, **run.schemas}:
        yield "tool definition", tool, digest([run.tools.get(tool, ""), run.schemas.get(tool)])
    for event in run.events:
        if isinstance(event, Call):
            yield "tool called", event.tool, "yes"
        elif isinstance(event, Retrieval):
            yield "index", "", event.index
            yield "k", "", event.k
    if provenance := run.provenance:
        yield from ((field, "", getattr(provenance, field)) for field in (*_SYSTEM_FIELDS, "case"))
        yield from (("permission", tool, value) for tool, value in (provenance.permissions or {}).items())
        yield from (("sampling", key, show_value(value)) for key, value in (provenance.sampling or {}).items())


def changes_between(baseline: SystemProvenance, candidate: SystemProvenance) -> list[ProvenanceChange]:
    changes = []
    for field, name in sorted({*baseline.values, *candidate.values}, key=lambda key: (_FIELDS.index(key[0]), key)):
        before, after = baseline.values.get((field, name), {}), candidate.values.get((field, name), {})
        # Whether a run searched or called a tool varies from case to case, so it is not a change to the system.
        if before and after and field == "tool called":
            continue
        is_whole = field in _TOOL_FIELDS or not (before and after)
        cases = {*before, *after} if is_whole else before.keys() & after.keys()
        if differing := [case for case in cases if before.get(case) != after.get(case)]:
            was, now = (sorted({each for case in differing for each in side.get(case, ())}) for side in (before, after))
            changes.append(ProvenanceChange(field=field, name=name, baseline=was, candidate=now, cases=len(differing)))
    return changes
