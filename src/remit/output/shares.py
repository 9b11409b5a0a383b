"""`--against` and `tolerate`, in words and as JSON."""

from collections.abc import Iterator
from typing import Any

from remit.audit.totals.shares import RunComparison, ShareChange, Tolerance
from remit.audit.totals.summary import Summary
from remit.core.wording import count, percent

SHARE_HEADINGS = ("code", "before", "now", "p", "detectable", "")
DETECTABLE = "`detectable` is the true share at which these runs would show a rise four times in five."


def reasons(summary: Summary) -> Iterator[str]:
    """The parts of the verdict's line."""
    if comparison := summary.against:
        if new := sum(total for kind, total in comparison.new.items() if not summary.tolerates(kind)):
            yield count(new, "new finding")
        yield from (rise_line(change, comparison) for change in summary.rises)
        if comparison.unpaired and comparison.detectable is None and not summary.worse:
            yield "too few runs to show a rise"
        elif not summary.worse:
            yield "no rise beyond chance" if comparison.unpaired else "nothing is worse than before"
    for each in summary.tolerances.values():
        if not each.holds:
            yield f"{each.kind} is over its tolerance" + ", but not shown to be worse" * (each not in summary.exceeded)
    if tolerated := [each.kind for each in summary.tolerances.values() if each.flagged and each.holds]:
        yield f"{', '.join(tolerated)} tolerated"
        if summary.blocking and not (comparison or summary.calibration):
            yield f"other findings in {count(summary.blocking, 'run')}"


def rise_line(change: ShareChange, comparison: RunComparison) -> str:
    before, now = change.before / comparison.earlier, change.now / comparison.unpaired
    return f"{change.kind} rose from {percent(before)} to {percent(now)} of runs"


def tolerance_line(tolerance: Tolerance) -> str:
    share = percent(tolerance.flagged / tolerance.runs)
    standing = "within" if tolerance.holds else "over"
    runs = f"{tolerance.flagged:,} of {count(tolerance.runs, 'run')}"
    return f"{tolerance.kind} flags {runs} ({share}), {standing} the tolerated {float(100 * tolerance.limit):g}%"


def comparison_heading(comparison: RunComparison) -> str:
    return f"Against {count(comparison.earlier, 'earlier run')}"


def comparison_lines(comparison: RunComparison) -> Iterator[str]:
    new = count(sum(comparison.new.values()), "new finding")
    if comparison.paired:
        runs = count(comparison.paired, "run")
        yield f"Compared finding by finding: {runs} with an earlier run of the same id."
    if comparison.unpaired:
        yield f"Compared by each code's share: {count(comparison.unpaired, 'run')} without one of the same id."
    if comparison.new or comparison.known:
        yield f"{new} and {comparison.known:,} known." if comparison.paired else f"{new}."
    if comparison.detectable:
        yield f"A code that flagged no earlier run is detectable from {percent(comparison.detectable)}."


def share_rows(comparison: RunComparison) -> list[tuple[str, ...]]:
    return [
        (
            change.kind,
            f"{percent(change.before / comparison.earlier)} ({change.before:,})",
            f"{percent(change.now / comparison.unpaired)} ({change.now:,})",
            "<0.001" if change.p_value < 0.001 else f"{change.p_value:.3f}",
            "too few runs" if change.detectable is None else percent(change.detectable),
            "rose" * change.rose,
        )
        for change in comparison.shares
    ]


def left_out_line(summary: Summary) -> str:
    reasons = {"outside the window": summary.outside, "without a time": summary.undated}
    parts = [f"{count(runs, 'run')} {reason}" for reason, runs in reasons.items() if runs]
    return f"left out {' and '.join(parts)}"


def describe_shares(summary: Summary) -> dict[str, Any]:
    members: dict[str, Any] = {}
    if comparison := summary.against:
        keys = ("before", "now", "p_value", "rose", "detectable")
        members["against"] = {
            "earlier": comparison.earlier,
            "paired": comparison.paired,
            "unpaired": comparison.unpaired,
            "new": dict(sorted(comparison.new.items())),
            "known": comparison.known,
            "shares": [{"code": each.kind, **{key: getattr(each, key) for key in keys}} for each in comparison.shares],
            "detectable": comparison.detectable,
        }
    if summary.tolerances:
        members["tolerate"] = [
            {
                "code": each.kind,
                "limit": float(each.limit),
                "flagged": each.flagged,
                "runs": each.runs,
                "holds": each.holds,
            }
            for each in summary.tolerances.values()
        ]
    return members
