"""`--by`: the groups of runs, as rows for a table and as JSON."""

from typing import Any

from msgspec import Struct

from remit.audit.totals.groups import Breakdown, Group
from remit.core.wording import percent

_WIDTH = 20
_MAX_NAME_CHARS = 40


class TrendRow(Struct, frozen=True):
    name: str
    group: Group
    is_worst: bool

    @property
    def cells(self) -> tuple[str, ...]:
        group = self.group
        interval = "{} to {}".format(*map(percent, group.interval))
        return f"{group.runs:,}", f"{group.flagged:,}", percent(group.share), interval

    @property
    def commonest(self) -> str:
        return "".join(f"{code} {runs:,}" for code, runs in self.group.flagged_by.most_common(1))


class Trend(Struct, frozen=True):
    by: str
    rows: list[TrendRow]
    hidden: int
    top: float
    """The share at the right end of the scale."""

    @property
    def title(self) -> str:
        return f"Flagged runs by {self.by}"

    @property
    def headings(self) -> tuple[str, ...]:
        return self.by, "runs", "flagged", "share", "95% interval"

    @property
    def scale(self) -> str:
        return f"0%{self.top:>{_WIDTH + 1}.0%}"

    def plot(self, group: Group) -> str:
        low, share, high = (
            round(each / self.top * _WIDTH) for each in (group.interval[0], group.share, group.interval[1])
        )
        return f"|{' ' * low}{'-' * (share - low)}o{'-' * (high - share)}{' ' * (_WIDTH - high)}|"


def trend_of(breakdown: Breakdown, most: int | None) -> Trend:
    """Keeps the latest days or weeks, or else the first groups, and always the worst."""
    groups, worst = breakdown.groups, breakdown.worst
    kept = groups if most is None else groups[-most:] if breakdown.is_by_time else groups[:most]
    kept = [worst, *kept] if worst and worst not in kept else kept
    rows = [TrendRow(group.name or unnamed(breakdown.by), group, group is worst) for group in kept]
    highest = max((group.interval[1] for group in kept), default=1)
    return Trend(
        breakdown.by,
        rows,
        len(groups) - len(kept),
        next(top for top in (0.04, 0.12, 0.2, 0.4, 0.6, 0.8, 1) if highest <= top),
    )


def unnamed(by: str) -> str:
    """The name of the group of runs whose logs do not say."""
    return f"no {'time' if Breakdown(by).is_by_time else by}"


def short_name(name: str) -> str:
    """Paths differ at their ends."""
    return name if len(name) <= _MAX_NAME_CHARS else "…" + name[1 - _MAX_NAME_CHARS :]


def describe_groups(breakdowns: list[Breakdown]) -> list[dict[str, Any]]:
    return [
        {
            "by": breakdown.by,
            "name": group.name,
            "runs": group.runs,
            "flagged": group.flagged,
            "interval": group.interval,
            "findings": dict(sorted(group.findings.items())),
            "flagged_by": dict(sorted(group.flagged_by.items())),
        }
        for breakdown in breakdowns
        for group in breakdown.groups
    ]
