"""Results as a flat list of alerts for CI systems. Only alerts of level `error` fail the build."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from remit.audit.totals.calibration import Ratio
from remit.audit.totals.summary import Summary
from remit.core.errors import InputError
from remit.core.findings import Code, Finding, RunResult
from remit.core.location import Location
from remit.core.wording import some_of
from remit.output import shares, verdicts
from remit.output.json_report import describe_error
from remit.redaction.quoting import shorten

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision
    from remit.release.gate.rules import RuleResult

Level = Literal["error", "warning", "note"]

KINDS = {
    "GATE_RULE": "A line of the release gate does not hold.",
    "MISSING_RUN": "A case has no run, or lacks a trial.",
    "FLAKY_CASE": "The candidate passes a case in some trials and not in others.",
    "LABEL_FLOOR": "Precision or recall on the labelled runs is under its floor.",
    "SHARE_ROSE": "A code flags a larger share of runs than before, beyond chance.",
    "OVER_TOLERANCE": "A code flags a larger share of runs than the contract tolerates.",
    "CONFIGURATION": "Something in the contract or the options has no effect, or less than it seems to.",
    "COULD_NOT_GRADE": "An input could not be read, or is wrong.",
}
"""The kinds of alert that are not findings, with their descriptions."""

_MAX_IDS = 30
_MAX_ERROR_CHARS = 2000


class Alert(Struct, frozen=True):
    level: Level
    kind: str
    """A code, or one of `KINDS`."""
    lines: list[str]
    location: Location | None = None
    run: str = ""
    finding: Finding | None = None


def of_run(result: RunResult) -> Iterator[Alert]:
    """Findings on a labelled run are only notes, because such a run tests the graders."""
    for finding in result.findings:
        is_a_note = result.label or finding.standing in ("waived", "known")
        yield _of_finding("note" if is_a_note else "error" if finding.blocks else "warning", result.id, finding)


def of_summary(summary: Summary) -> Iterator[Alert]:
    yield from map(of_error, summary.errors)
    yield from of_shares(summary)
    yield from (replace(of_error(each), level="warning", kind="CONFIGURATION") for each in summary.warnings)
    if summary.missing_cases and summary.runs:
        yield Alert(
            "error", "MISSING_RUN", [f"{verdicts.missing_line(summary)}: {some_of(summary.missing_cases, _MAX_IDS)}"]
        )
    if (calibration := summary.calibration) and summary.runs:
        for name, ratio in verdicts.ratios(calibration).items():
            if not ratio.reaches_floor:
                yield Alert("error", "LABEL_FLOOR", [ratio_line(name, ratio), verdicts.show_matrix(calibration)])
        for each in calibration.disagreements:
            yield Alert("warning", Code.GRADER_DISAGREEMENT, [verdicts.show_disagreement(each)], each.location, each.id)


def of_shares(summary: Summary) -> Iterator[Alert]:
    """Findings that are judged by their share are only warnings, so these stand for them."""
    if comparison := summary.against:
        for change in summary.rises:
            yield Alert("error", "SHARE_ROSE", [shares.rise_line(change, comparison)], change.example, change.kind)
    for each in summary.exceeded:
        yield Alert("error", "OVER_TOLERANCE", [shares.tolerance_line(each)], each.clause.location, each.kind)


def ratio_line(name: str, ratio: Ratio) -> str:
    return f"{name} {verdicts.show_ratio(ratio)}, {verdicts.show_bounds(ratio)}"


def of_decision(decision: "Decision") -> Iterator[Alert]:
    if decision.errors:
        yield from map(of_error, decision.errors)
        return
    yield from map(of_rule, (rule for rule in decision.rules if not rule.passed))
    for _, alerts in by_case(decision):
        yield from alerts


def by_case(decision: "Decision") -> Iterator[tuple[str, list[Alert]]]:
    """A candidate's finding that is not a blocker is a note, unless it is a warning or its check regressed."""
    from remit.output.decision_words import show_flaky

    candidate = decision.systems[-1]
    alerts: dict[str, list[Alert]] = {case: [] for case in candidate.by_case}
    for blocker in decision.blockers:
        alerts[blocker.case].append(_of_finding("error", blocker.run, blocker.finding))
    for system, cases in decision.missing.items():
        for case in cases:
            line = f"The {system} has no run for {case}, or lacks a trial of it"
            alerts[case].append(Alert("error", "MISSING_RUN", [line], candidate.by_case[case].case.location, case))
    for each in decision.flaky:
        line, place = f"{each.case} is flaky: it {show_flaky(each)}", candidate.by_case[each.case].case.location
        alerts[each.case].append(Alert("warning", "FLAKY_CASE", [line], place, each.case))
    blocking = {(blocker.run, _identity(blocker.finding)) for blocker in decision.blockers}
    for case, graded in candidate.by_case.items():
        for result in graded.results:
            for finding in (each for each in result.findings if (result.id, _identity(each)) not in blocking):
                warns = finding.check in decision.broke.get(case, ()) or finding.severity == "warning"
                alerts[case].append(
                    _of_finding("warning" if warns and not finding.waiver else "note", result.id, finding)
                )
        yield case, alerts[case]


def _identity(finding: Finding) -> object:
    """Identifies a finding without its `detail`, to which a blocker's copy may have added a note."""
    return finding.code, finding.location, finding.step, finding.message, finding.evidence, finding.rule


def of_rule(result: "RuleResult") -> Alert:
    from remit.output.decision_words import failing_cases, rule_figures

    clause, against = result.rule.clause, failing_cases(result)
    lines = [rule_figures(result), *result.reasons, f"cases: {some_of(against, _MAX_IDS)}" if against else ""]
    lines = [clause.text, *(f"  {line}" for line in lines if line)]
    return Alert("note" if result.passed else "error", "GATE_RULE", lines, clause.location)


def of_error(error: InputError) -> Alert:
    described = describe_error(error)
    message = shorten(described["message"], _MAX_ERROR_CHARS)
    lines = [f"{error.location}: {message}" if error.location else message]
    return Alert(
        "error", "COULD_NOT_GRADE", lines + [f"  help: {described['help']}"] * bool(error.help), error.location
    )


def _of_finding(level: Level, run: str, finding: Finding) -> Alert:
    return Alert(level, finding.code, verdicts.finding_lines(finding, run), finding.location, run, finding)


def path_in_repository(file: str) -> Path:
    """The path from the checkout's root, as CI systems need it. It is absolute for a file outside the checkout."""
    root, path = (Path(os.path.normpath(Path.cwd() / each)) for each in (os.environ.get("GITHUB_WORKSPACE", ""), file))
    return path.relative_to(root) if path.is_relative_to(root) else path


def is_a_file(location: Location) -> bool:
    """Standard input and the presets have names in angle brackets."""
    return not location.file.startswith("<")
