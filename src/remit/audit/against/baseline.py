"""What is kept of the earlier runs, and how each new run is compared with it."""

from collections import Counter
from collections.abc import Callable, Hashable

from remit.audit.against.matching import new_findings, pack
from remit.audit.totals.run_ids import PackedIds
from remit.audit.totals.shares import RunComparison, ShareChange
from remit.audit.totals.statistics import detectable_share, rise_p_value
from remit.core.errors import InputError
from remit.core.findings import Code, Finding, RunResult
from remit.core.location import Location
from remit.core.wording import count
from remit.readers.files import is_named_by_position

FALSE_BLOCKS = 0.05
"""The most that chance alone may block, over all codes together."""


class Baseline:
    """Takes all earlier results through `remember`, and then the new ones through `compare`."""

    def __init__(self, kind_of: Callable[[Finding], str]) -> None:
        self.comparison = RunComparison()
        self.checks: set[str] = set()
        self._kind_of = kind_of
        self._findings = PackedIds()
        self._tools: set[Hashable] = set()
        self._before: Counter[str] = Counter()
        self._now: Counter[str] = Counter()
        self._examples: dict[str, Location] = {}

    def remember(self, result: RunResult) -> None:
        if _has_own_id(result) and not self._findings.add(result.id, pack(result.findings)):
            return  # The results of two days may overlap.
        self.comparison.earlier += 1
        self.checks.update(result.checks)
        if result.findings:
            self._before.update({self._kind_of(finding) for finding in result.findings if finding.flags})
            self._tools.update(filter(None, map(_tool_outside_scope, result.findings)))

    def compare(self, result: RunResult) -> None:
        """Sets the `change` of each finding that flags the run."""
        comparison = self.comparison
        packed = self._findings.get(result.id) if _has_own_id(result) else None
        comparison.paired += packed is not None
        comparison.unpaired += packed is None
        if not (errors := [finding for finding in result.findings if finding.flags]):
            return
        if packed is None:
            new = {id(each) for each in errors if (tool := _tool_outside_scope(each)) and tool not in self._tools}
            places = {self._kind_of(each): each.location for each in reversed(errors)}
            self._now.update(places.keys())
            self._examples = places | self._examples
        else:
            new = set(map(id, new_findings(result.findings, packed)))
        for finding in errors:
            # A forged log could hide anything, so an earlier forgery does not excuse one.
            if id(finding) in new or (finding.code is Code.TAMPERED_LOG and finding.verdict == "fail"):
                finding.change, kind = "new", self._kind_of(finding)
                comparison.new[kind] = comparison.new.get(kind, 0) + 1
            else:
                finding.change = "unpaired" if packed is None else "known"
                comparison.known += packed is not None

    def finish(self, warnings: list[InputError]) -> None:
        """Fisher's exact test for each kind. The kinds that occur on either side share `FALSE_BLOCKS` equally."""
        comparison = self.comparison
        if not (comparison.unpaired and comparison.earlier):
            return
        kinds = [kind for kind in (*Code, "unknown") if self._before[kind] or self._now[kind]]
        sizes = comparison.earlier, comparison.unpaired
        for kind in kinds:
            before, now, level = self._before[kind], self._now[kind], FALSE_BLOCKS / len(kinds)
            p_value = rise_p_value(before, now, *sizes)
            change = ShareChange(
                kind=str(kind),
                before=before,
                now=now,
                p_value=p_value,
                rose=p_value <= level,
                detectable=detectable_share(before, *sizes, level),
                example=self._examples.get(kind),
            )
            comparison.shares.append(change)
        comparison.detectable = detectable_share(0, *sizes, FALSE_BLOCKS / (len(kinds) + 1))
        if comparison.detectable is None:
            message = (
                f"{count(comparison.unpaired, 'run')} against {comparison.earlier:,} cannot show any rise in a share"
            )
            warnings.append(InputError(message, help="compare more runs, or give each run the id that it had before"))


def _has_own_id(result: RunResult) -> bool:
    """The third run of this week's file has nothing to do with the third of last week's."""
    return result.case is not None or not is_named_by_position(result.id, result.location.file)


def _tool_outside_scope(finding: Finding) -> Hashable:
    """One tool of a coding agent does everything, so there the rule that it broke tells one use from another."""
    if finding.code not in (Code.FORBIDDEN_ACTION, Code.OUT_OF_SCOPE) or finding.verdict != "fail" or not finding.tool:
        return None
    is_about_an_effect = finding.rule and not finding.message.startswith(finding.tool)
    return finding.code, finding.rule.text if finding.rule and is_about_an_effect else finding.tool
