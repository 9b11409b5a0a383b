"""The data of the page's explorer: the runs of a check, or the cases of a gate with both systems' runs."""

import base64
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from remit.audit.excerpts.citations import cited_steps
from remit.audit.excerpts.order import most_severe_first, severity_rank
from remit.audit.excerpts.timeline import MAX_FINDINGS
from remit.audit.totals.groups import GROUPINGS
from remit.core.files.digests import digest
from remit.core.findings import Finding, RunResult
from remit.output.formats.html.search_index import SearchIndex
from remit.output.json_report import as_json, describe_finding
from remit.output.overview import group_name
from remit.output.spool import Spool
from remit.output.trend import unnamed
from remit.redaction.quoting import shorten
from remit.redaction.secrets import mask_secrets

if TYPE_CHECKING:
    from remit.release.gate.blockers import Blocker
    from remit.release.gate.decision import Decision

# Size budgets in characters: past the first, entries lose their timelines; past the second, they are left out.
# Passing runs have a separate budget, so that they cannot displace the others.
_BUDGET_FOR_PASSED = (16_000_000, 24_000_000)
_BUDGET_FOR_OTHERS = (48_000_000, 72_000_000)


class ExplorerEntries:
    def __init__(self, everything: bool, by: Sequence[str]) -> None:
        self._by = by
        self._spool = Spool()
        self._is_unlimited = everything
        self._used: Counter[bool] = Counter()
        self._blockers: set[tuple[object, ...]] = set()
        self._trials: dict[tuple[str, str], int] = {}
        self.index = SearchIndex(everything)
        self.listed = 0
        self.left_out = 0
        self.without_timeline = 0

    def add_run(self, result: RunResult) -> None:
        marks = ["failed"] * ("fail" in result.checks.values()) + ["passed"] * (not result.flagged)
        marks += ["disagrees"] * (result.matches_label is False)
        tags = [f"labelled {result.label}"] * bool(result.label)
        tags += [tag_of(by, GROUPINGS[by](result)) for by in self._by]
        self._add({"id": result.id, "marks": marks, "tags": tags, "request": result.request}, [[result]])

    def add_cases(self, decision: "Decision") -> None:
        from remit.rules.cases.selection import values_of

        baseline, candidate = decision.systems
        fields = dict.fromkeys(each.field for each in decision.slices)
        self._blockers = {
            _identity(each.run, each.finding) for each in decision.blockers if each.system == candidate.name
        }
        blocked = {blocker.case for blocker in decision.blockers}
        missing = {id for ids in decision.missing.values() for id in ids}
        marked = {"blocker": blocked, "missing": missing, "broke": decision.broke.keys()}
        # Cases that hold the release come first, so that they fit in the budget.
        for id in sorted(candidate.by_case, key=lambda id: [id not in ids for ids in marked.values()]):
            before, after = baseline.by_case[id], candidate.by_case[id]
            marks = [mark for mark, ids in marked.items() if id in ids]
            verdicts = {verdict for result in after.results for verdict in result.checks.values()}
            marks += ["flagged"] * (not after.passed and ("fail" in verdicts or "unknown" not in verdicts))
            marks += ["mended"] * (id in decision.mended) + ["passed"] * after.passed
            case = after.case
            tags = [f"{field} {value}" for field in fields for value in values_of(case, field)]
            request = mask_secrets(shorten(case.request, 300))
            sides = [sorted(each.results, key=lambda result: result.trial or 0) for each in (before, after)]
            for system, results in zip(decision.systems, sides, strict=True) if id in blocked else ():
                self._trials |= {(system.name, result.id): number for number, result in enumerate(results, 1)}
            entry = {"id": id, "marks": marks, "tags": tags, "request": request}
            self._add(entry | {"broke": list(decision.broke.get(id, ()))}, sides)

    def place_of(self, blocker: "Blocker") -> dict[str, int | None]:
        """The keys of the address that lead to its trial and its step."""
        prefix = "baseline-" if blocker.system == "baseline" else ""
        return {f"{prefix}trial": self._trials[blocker.system, blocker.run], f"{prefix}step": blocker.finding.step}

    def _add(self, entry: dict[str, Any], sides: list[list[RunResult]]) -> None:
        has_passed = entry["marks"] == ["passed"] and all(each.waiver for run in sides[-1] for each in run.findings)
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
        self.index.add(result.words for results in sides for result in results)
        self.listed += 1
        self.without_timeline += not with_timelines

    def _run(self, result: RunResult, with_timeline: bool) -> dict[str, Any]:
        findings = self._findings(result)
        return {
            "id": result.id,
            **({"case": result.case, "trial": result.trial} if result.case is not None else {}),
            "place": str(result.location),
            "checks": result.checks,
            "findings": findings,
            "more": len(result.findings) - len(findings),
            "timeline": base64.b64encode(result.timeline).decode() if result.timeline and with_timeline else None,
        }

    def _findings(self, result: RunResult) -> list[dict[str, Any]]:
        """Gravest first. The first of each kind is kept past the limit, so that each filter finds the run."""
        kept, seen = [], set()
        for number, finding in enumerate(most_severe_first(result.findings)):
            is_blocker = _identity(result.id, finding) in self._blockers
            kind = is_blocker, severity_rank(finding)
            if self._is_unlimited or number < MAX_FINDINGS or kind not in seen:
                kept.append(_describe(result, finding) | {"blocker": is_blocker})
            seen.add(kind)
        return kept

    def chunks(self) -> Iterator[Markup]:
        return map(Markup, self._spool.drain())


def tag_of(by: str, name: str | None) -> str:
    """What the list's filter calls a group of `--by`."""
    return f"{by} {name}" if name else unnamed(by)


def _describe(result: RunResult, finding: Finding) -> dict[str, Any]:
    key = digest(ascii((*_identity(result.id, finding), finding.detail)))[-16:]
    group, rank = group_name(finding.code, finding.standing), int.from_bytes(severity_rank(finding))
    return describe_finding(finding) | {"key": key, "group": group, "rank": rank, "cites": cited_steps(finding)}


def _identity(run: str, finding: Finding) -> tuple[object, ...]:
    return run, finding.code.value, finding.step, finding.message, finding.evidence
