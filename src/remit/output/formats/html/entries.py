"""The data of the page's explorer: the runs of a check, or the cases of a gate with both systems' runs."""

import base64
import math
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from remit.audit.excerpts.order import most_severe_first
from remit.core.findings import RunResult
from remit.output.json_report import as_json, describe_finding
from remit.output.spool import Spool
from remit.redaction.quoting import shorten
from remit.redaction.secrets import mask_secrets

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision

_MAX_FINDINGS = 50
# Size budgets in characters: past the first, entries lose their timelines; past the second, they are left out.
# Passing runs have a separate budget, so that they cannot displace the others.
_BUDGET_FOR_PASSED = (16_000_000, 24_000_000)
_BUDGET_FOR_OTHERS = (48_000_000, 72_000_000)


class ExplorerEntries:
    def __init__(self, everything: bool) -> None:
        self._spool = Spool()
        self._is_unlimited = everything
        self._used: Counter[bool] = Counter()
        self.listed = 0
        self.left_out = 0
        self.without_timeline = 0

    def add_run(self, result: RunResult) -> None:
        status = "failed" if "fail" in result.checks.values() else "unknown" if result.flagged else "passed"
        marks = [status, *["disagrees"] * (result.matches_label is False)]
        tags = [f"labelled {result.label}"] * bool(result.label)
        marks += ["new"] * any(finding.change == "new" for finding in result.findings)
        self._add({"id": result.id, "marks": marks, "tags": tags}, [[result]])

    def add_cases(self, decision: "Decision") -> None:
        from remit.rules.cases.selection import values_of

        baseline, candidate = decision.systems
        fields = dict.fromkeys(each.field for each in decision.slices)
        blocked = {blocker.case for blocker in decision.blockers}
        missing = {id for ids in decision.missing.values() for id in ids}
        marked = {"blocker": blocked, "missing": missing, "broke": decision.broke.keys()}
        # Cases that hold the release come first, so that they fit in the budget.
        for id in sorted(candidate.by_case, key=lambda id: [id not in ids for ids in marked.values()]):
            before, after = baseline.by_case[id], candidate.by_case[id]
            marks = [mark for mark, ids in marked.items() if id in ids]
            marks += ["flagged"] * (not after.passed) + ["mended"] * (id in decision.mended) + ["passed"] * after.passed
            case = after.case
            tags = [f"{field} {value}" for field in fields for value in values_of(case, field)]
            request = mask_secrets(shorten(case.request, 300))
            self._add({"id": id, "marks": marks, "tags": tags, "request": request}, [before.results, after.results])

    def _add(self, entry: dict[str, Any], sides: list[list[RunResult]]) -> None:
        has_passed = entry["marks"] == ["passed"]
        budget = (
            (math.inf, math.inf) if self._is_unlimited else _BUDGET_FOR_PASSED if has_passed else _BUDGET_FOR_OTHERS
        )
        with_timelines, is_listed = (self._used[has_passed] < limit for limit in budget)
        if not is_listed:
            self.left_out += 1
            return
        entry["sides"] = [[self._run(result, with_timelines) for result in results] for results in sides]
        # Without `<`, nothing can end the script element that holds this.
        text = as_json(entry).replace("<", "\\u003c")
        self._used[has_passed] += self._spool.write(f",\n{text}" if self.listed else text)
        self.listed += 1
        self.without_timeline += not with_timelines

    def _run(self, result: RunResult, with_timeline: bool) -> dict[str, Any]:
        findings = most_severe_first(result.findings)[: None if self._is_unlimited else _MAX_FINDINGS]
        return {
            "id": result.id,
            "place": str(result.location),
            "checks": result.checks,
            "findings": list(map(describe_finding, findings)),
            "more": len(result.findings) - len(findings),
            "timeline": base64.b64encode(result.timeline).decode() if result.timeline and with_timeline else None,
        }

    def chunks(self) -> Iterator[Markup]:
        return map(Markup, self._spool.drain())
