"""Measures what a case set covers, and finds its gaps."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import get_args

from msgspec import Struct

from remit.core.location import ContractClause
from remit.release.curation.shared_traits import count_incidents, index_by
from remit.rules.cases.case import Case, Split
from remit.rules.cases.loading import CaseSet
from remit.rules.contract.contract import Contract
from remit.rules.contract.tool_rules import ToolRule

UNSET = "(none)"
ORIGINS = ("ordinary", "boundary", "incident", "counterfactual")


class CaseCount(Struct, frozen=True):
    cases: int
    incidents: int
    splits: dict[str, int]
    holdout_incidents: int


class Coverage(Struct, kw_only=True):
    total: CaseCount
    retired: int
    by: dict[str, dict[str, CaseCount]]
    """By field, and then by its value."""
    minimum: int
    thin: list[str]
    unexercised: list[ContractClause] | None
    """`None` without a contract."""
    outdated: list[tuple[Case, str]]
    """Pairs of a case and a passage that it depends on but that is not in force."""
    unreplaced: list[Case]

    @property
    def gaps(self) -> int:
        return len(self.thin) + len(self.unexercised or ()) + len(self.outdated) + len(self.unreplaced)


def measure_coverage(cases: CaseSet, contract: Contract | None, minimum: int, today: date) -> Coverage:
    """A slice is thin with fewer than `minimum` incidents, or with none in the set's holdout."""
    total = _count(list(cases.values()))
    by = {
        "slice": _counts(cases, lambda case: case.slices or [UNSET]),
        "risk": _counts(cases, lambda case: [case.risk or UNSET]),
        "split": _counts(cases, lambda case: [case.split or UNSET], get_args(Split)),
        "origin": _counts(cases, lambda case: [case.origin or UNSET], ORIGINS),
    }
    return Coverage(
        total=total,
        retired=len(cases.retired),
        by=by,
        minimum=minimum,
        thin=[
            name
            for name, count in by["slice"].items()
            if name != UNSET
            and (count.incidents < minimum or (total.holdout_incidents and not count.holdout_incidents))
        ],
        unexercised=_unexercised(cases, contract) if contract else None,
        outdated=list(_outdated(cases, today)),
        unreplaced=_unreplaced(cases),
    )


def _counts(
    cases: CaseSet, values: Callable[[Case], Iterable[str]], always: Iterable[str] = ()
) -> dict[str, CaseCount]:
    index = index_by(cases.values(), values)
    names = [*always, *sorted(index, key=lambda name: (name == UNSET, name))]
    return {name: _count(index.get(name, [])) for name in names}


def _count(cases: list[Case]) -> CaseCount:
    splits = Counter(case.split or UNSET for case in cases)
    held = count_incidents(case for case in cases if case.split == "holdout")
    return CaseCount(len(cases), count_incidents(cases), dict(sorted(splits.items())), held)


def _unexercised(cases: CaseSet, contract: Contract) -> list[ContractClause]:
    """A case exercises the tools that its answer key names or that it scripts. The set's tools.yaml does not count."""
    named = {rule.pattern for case in cases.values() for rule in case.tool_rules()}
    named.update(name for case in cases.values() for name in case.written.get("tools") or ())
    named.discard("*")

    def is_exercised(rule: ToolRule) -> bool:
        return any(rule.names(name) or ToolRule(name, rule.clause).names(rule.pattern) for name in named)

    rules = (*contract.deny, *contract.ask, *contract.report, *contract.allow)
    clauses = [rule.clause for rule in rules if not is_exercised(rule)]
    return clauses + [each.clause for each in contract.require if not is_exercised(each.before or each.call)]


def _outdated(cases: CaseSet, today: date) -> Iterator[tuple[Case, str]]:
    for case in cases.values() if cases.corpus else ():
        for passage in case.controlling:
            whole = passage if passage in cases.corpus else passage.partition("#")[0]
            if whole not in cases.corpus or not cases.corpus.in_force(whole, case.as_of or today):
                yield case, passage


def _unreplaced(cases: CaseSet) -> list[Case]:
    """Exposed cases that no case names under `replaces`. A replacement that is exposed later needs one of its own."""
    replaced: set[str] = set()
    for case in cases.values():
        if (ids := case.written.get("replaces")) and (case.split == "holdout" or "exposed" in case.written):
            replaced.update(map(str, ids if isinstance(ids, list) else [ids]))
    return [case for case in cases.values() if case.written.get("exposed") and case.id not in replaced]
