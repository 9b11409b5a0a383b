"""`--by`: the share of flagged runs by day, week, model, agent, workspace or file."""

from collections import Counter
from collections.abc import Callable, Iterable
from heapq import nlargest

from msgspec import Struct, field

from remit.audit.totals.statistics import wilson_interval
from remit.core.errors import InputError, suggest
from remit.core.findings import Code, RunResult
from remit.rules.contract.contract import kind_of

GROUPINGS: dict[str, Callable[[RunResult], str | None]] = {
    "day": lambda result: result.time.date().isoformat() if result.time else None,
    "week": lambda result: "{}-W{:02}".format(*result.time.isocalendar()) if result.time else None,
    "model": lambda result: result.model,
    "agent": lambda result: result.agent,
    "workspace": lambda result: result.workspace,
    "file": lambda result: result.location.file,
}


class Group(Struct):
    """The runs that share a day, a model or the like."""

    name: str | None
    """`None` for the runs whose logs do not say."""
    runs: int = 0
    flagged: int = 0
    findings: Counter[Code] = field(default_factory=Counter)
    flagged_by: Counter[str] = field(default_factory=Counter)
    """How many runs each code flags. Work that the log does not show counts as `unknown`."""

    @property
    def share(self) -> float:
        return self.flagged / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.flagged, self.runs)


class Breakdown(Struct):
    """All runs, grouped by one of `GROUPINGS`."""

    by: str
    _groups: dict[str | None, Group] = field(default_factory=dict)

    def add(self, result: RunResult) -> None:
        name = GROUPINGS[self.by](result) or None
        group = self._groups.get(name) or self._groups.setdefault(name, Group(name))
        group.runs += 1
        if result.findings:
            group.flagged += result.flagged
            group.findings.update(finding.code for finding in result.findings)
            group.flagged_by.update({kind_of(finding, ()): 1 for finding in result.findings if finding.flags})

    @property
    def is_by_time(self) -> bool:
        return self.by in ("day", "week")

    @property
    def groups(self) -> list[Group]:
        """Days and weeks in their order, with the undated runs last. Other groups come worst first."""
        by_name = sorted(self._groups.values(), key=lambda group: (group.name is None, group.name))
        return by_name if self.is_by_time else sorted(by_name, key=_least_share, reverse=True)

    @property
    def worst(self) -> Group | None:
        """`None` unless one group ranks first. Size alone can put it there, so it must also be above the average."""
        if len(groups := self.groups) < 2:
            return None
        first, second = nlargest(2, groups, key=_least_share)
        average = sum(each.flagged for each in groups) / sum(each.runs for each in groups)
        return first if _least_share(first) > _least_share(second) and first.share > average else None


def _least_share(group: Group) -> float:
    """The low end of the interval, corrected for continuity, so that 1 flagged run of 1 ranks below 100 of 1,000."""
    return wilson_interval(max(group.flagged - 0.5, 0), group.runs)[0]


def breakdowns_by(names: Iterable[str]) -> list[Breakdown]:
    breakdowns = [Breakdown(name) for name in dict.fromkeys(names)]
    for each in breakdowns:
        if each.by not in GROUPINGS:
            raise InputError(f"runs cannot be grouped by `{each.by}`", help=suggest(each.by, GROUPINGS))
    return breakdowns
