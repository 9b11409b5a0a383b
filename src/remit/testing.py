"""Results as plain text, for the failure of a test and for the graders of other tools."""

import io
from collections.abc import Iterable, Sequence
from typing import Unpack

from remit.audit.excerpts.order import most_severe_first
from remit.audit.options import CheckOptions, ContractSource
from remit.audit.pipeline import Report, check
from remit.core.errors import InputError
from remit.core.findings import Finding, RunResult
from remit.core.wording import count, printable, some_of
from remit.output.alerts import of_shares
from remit.output.screen import Screen
from remit.output.terminal import write_finding
from remit.output.verdicts import check_reason, contract_line
from remit.readers import Input

_MAX_FINDINGS = 25
_MAX_CASES = 10


def assert_passes(runs: Input, contract: ContractSource = None, **options: Unpack[CheckOptions]) -> Report:
    """Grades as `remit.check` does, and raises `AssertionError` with the findings unless the report passed."""
    __tracebackhide__ = True
    report = check(runs, contract, **options)
    if not report.passed:
        raise AssertionError(describe(report))
    return report


def describe(report: Report) -> str:
    """The verdict on the first line, then the errors and the findings as `remit check` shows them, and the contract."""
    text = io.StringIO()
    screen = Screen(text)
    screen.verdict(report.summary.exit_code, check_reason(report.summary))
    if report.summary.missing_cases:
        screen.line(f"No run for {some_of(report.summary.missing_cases, _MAX_CASES)}")
    for alert in of_shares(report.summary):
        screen.line(*alert.lines)
    screen.errors(report.warnings, "warning")
    findings = [(result.id, finding) for result in report.runs for finding in result.findings]
    body = f"{text.getvalue()}\n{describe_findings(findings, report.errors)}".rstrip()
    return f"{body}\n\n{printable(contract_line(report.summary))}".rstrip()


def describe_warnings(results: Iterable[RunResult], problems: Sequence[InputError] = ()) -> str:
    """What a passing test should still show. It is empty when there is nothing."""
    text = io.StringIO()
    Screen(text).errors(problems, "warning")
    findings = [(result.id, each) for result in results for each in result.findings if each.standing == "warning"]
    return (text.getvalue() + describe_findings(findings)).rstrip()


def describe_findings(
    findings: Sequence[tuple[str, Finding]], errors: Sequence[InputError] = (), most: int = _MAX_FINDINGS
) -> str:
    """Takes (run id, finding) pairs. The most severe come first, so that the limit cannot hide a forbidden call."""
    text = io.StringIO()
    screen = Screen(text)
    screen.errors(errors)
    run_ids = {id(finding): run_id for run_id, finding in findings}
    for finding in most_severe_first(finding for _, finding in findings)[:most]:
        write_finding(run_ids[id(finding)], finding, screen)
    if len(findings) > most:
        screen.line(f"... and {count(len(findings) - most, 'more finding')}")
    return text.getvalue().rstrip()
