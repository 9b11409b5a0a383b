"""Work that the log does not hold. It could break any rule, so a run with a gap cannot pass."""

from collections import Counter
from collections.abc import Iterator

from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding, later_calls
from remit.core.location import Location
from remit.core.run import Gap, Run

GAP = "the log does not hold all that the agent did"


def gap_findings(evidence: Evidence) -> Iterator[Finding]:
    run = evidence.run
    if not run.gaps:
        return
    calls = {decision.call.id: decision for decision in evidence.decisions if decision.call.id}
    alike = Counter(gap.reason for gap in run.gaps if gap.call in calls)
    for gap in sorted(run.gaps, key=lambda gap: calls[gap.call].step if gap.call in calls else 0):
        if decision := calls.get(gap.call):
            if number := alike.pop(gap.reason, 0):
                detail = f"{gap.reason} {later_calls(number - 1)}".strip()
                yield evidence.about_call(decision, Code.OUT_OF_SCOPE, GAP, None, detail, "unknown")
        else:
            place = Location(gap.file or run.file, gap.line or run.line)
            finding = Finding(code=Code.OUT_OF_SCOPE, verdict="unknown", message=GAP, location=place)
            finding.detail, finding.severity = gap.reason, "warning" if _is_from_before(gap, run) else "error"
            yield finding


def _is_from_before(gap: Gap, run: Run) -> bool:
    """A session's file may open with the result of a call that was made before it began."""
    is_first = gap.line == 1 and gap.file in ("", run.file) and bool(run.events) and run.events[0].line > 1
    return is_first and run.harness == "claude-code" and gap.reason.startswith("This is the result of a call")
