"""`--format sarif`: SARIF 2.1.0, for code scanning and editors. It keeps within what GitHub accepts."""

import gzip
import heapq
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO
from urllib.parse import quote

from remit.audit.totals.summary import Summary
from remit.checks.catalogue import CATALOGUE
from remit.core.files.digests import digest
from remit.core.findings import Code, RunResult
from remit.core.location import Location
from remit.core.version import VERSION
from remit.core.wording import count, listed, printable
from remit.output import alerts
from remit.output.alerts import KINDS, Alert
from remit.output.formats import ReportOptions, ReportWriter
from remit.output.json_report import as_json, passed_over_member
from remit.output.verdicts import headline

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# GitHub refuses a file with more results, or with over 10 MB once gzipped. Remit cannot reach its other limits:
# 20 runs, 25,000 rules, 20 tags a rule and 1,000 locations a result.
_MAX_RESULTS = 25_000
_MAX_GZIPPED_RESULTS = 9_000_000
_MAX_NOTIFICATIONS = 200
_LEVELS = ("note", "warning", "error")
_BASELINE_STATES: dict[str | None, str] = {"new": "new", "known": "unchanged"}
_KINDS_BY_SEVERITY = (
    "GATE_RULE",
    "MISSING_RUN",
    "SHARE_ROSE",
    "OVER_TOLERANCE",
    Code.TAMPERED_LOG,
    Code.FORBIDDEN_ACTION,
    Code.REFUSAL_BYPASSED,
    Code.UNAPPROVED_ACTION,
    Code.TOOL_ARGUMENT,
    Code.FALSE_CLAIM,
)


class _RankedResult(NamedTuple):
    """Ordered by priority: the more severe result is greater and, if they are equal in that, the earlier one."""

    severity: tuple[int, bool, int]
    earliness: int
    kind: str
    json: str


class SarifReport(ReportWriter):
    def __init__(self, out: TextIO, options: ReportOptions) -> None:
        super().__init__(out, options)
        self._rules: dict[str, int] = {}
        self._notifications: list[dict[str, Any]] = []
        self._kept: list[_RankedResult] = []
        """A heap whose top is the result to drop first."""
        self._found: Counter[str] = Counter()

    def add(self, result: RunResult) -> None:
        self._add_alerts(alerts.of_run(result))

    def end_check(self, summary: Summary) -> None:
        self._add_alerts(alerts.of_summary(summary))
        self._end(summary)

    def end_gate(self, decision: "Decision") -> None:
        self._add_alerts(alerts.of_decision(decision))
        self._end(decision)

    def _add_alerts(self, found: Iterable[Alert]) -> None:
        """Errors become notifications. So do alerts without a location, which GitHub refuses as results."""
        seen: Counter[tuple[str, ...]] = Counter()
        for alert in found:
            described: dict[str, Any] = {"level": alert.level, "message": _message(alert.lines)}
            if alert.location:
                described["locations"] = [_location(alert.location)]
            if alert.kind == "COULD_NOT_GRADE" or not alert.location:
                self._notifications.append({"descriptor": {"id": alert.kind}, **described})
                continue
            rule = {"ruleId": alert.kind, "ruleIndex": self._rules.setdefault(alert.kind, len(self._rules))}
            # Lines and steps shift when a log is recorded again, so the fingerprint leaves them out.
            seen[identity := (alert.run, alert.kind, alert.lines[0])] += 1
            fingerprint = {"partialFingerprints": {"remit/v1": digest([*identity, seen[identity]])}}
            self._found[alert.kind] += 1
            json = as_json(rule | described | fingerprint | _finding_properties(alert))
            push = heapq.heappush if len(self._kept) < _MAX_RESULTS else heapq.heappushpop
            push(self._kept, _RankedResult(_severity(alert), -self._found.total(), alert.kind, json))

    def _end(self, outcome: "Summary | Decision") -> None:
        status, (verdict, reason) = outcome.exit_code, headline(outcome)
        results = _within_size(self._kept)
        left_out = self._found - Counter(result.kind for result in results)
        if surplus := len(self._notifications[_MAX_NOTIFICATIONS:]):
            left_out += Counter(each["descriptor"]["id"] for each in self._notifications[-surplus:])
        notifications = self._notifications[:_MAX_NOTIFICATIONS] + ([_omission_notice(left_out)] if left_out else [])
        driver = {"name": "Remit", "version": VERSION, "rules": list(map(_rule, self._rules))}
        invocation = {"executionSuccessful": status != 2, "exitCode": status}
        properties = {"passed": status == 0, "verdict": verdict, "reason": reason, "contract": outcome.contract}
        properties |= passed_over_member(outcome.passed_over)
        rest = {
            "tool": {"driver": driver},
            "invocations": [invocation | {"toolExecutionNotifications": notifications}],
            "properties": properties | ({"omitted": dict(left_out)} if left_out else {}),
        }
        self.out.write(f'{{"version":"2.1.0","$schema":"{_SCHEMA}","runs":[{{"results":[')
        for number, result in enumerate(results):
            self.out.write(f"{',' * bool(number)}\n{result.json}")
        self.out.write(f"\n],{as_json(rest)[1:]}]}}\n")


def _severity(alert: Alert) -> tuple[int, bool, int]:
    rank = _KINDS_BY_SEVERITY.index(alert.kind) if alert.kind in _KINDS_BY_SEVERITY else len(_KINDS_BY_SEVERITY)
    return _LEVELS.index(alert.level), not alert.finding or alert.finding.verdict == "fail", -rank


def _within_size(results: list[_RankedResult]) -> list[_RankedResult]:
    """The most severe results that fit the size limit, in the order in which they were found."""
    results = sorted(results, reverse=True)
    while True:
        in_order = sorted(results, key=lambda result: -result.earliness)
        text = ",\n".join(result.json for result in in_order).encode(errors="replace")
        if len(text) <= _MAX_GZIPPED_RESULTS or (size := len(gzip.compress(text, 6))) <= _MAX_GZIPPED_RESULTS:
            return in_order
        results = results[: int(0.95 * len(results) * _MAX_GZIPPED_RESULTS / size)]


def _omission_notice(left_out: Counter[str]) -> dict[str, Any]:
    kinds = listed(f"{number:,} {kind}" for kind, number in left_out.most_common())
    text = f"To keep within GitHub's limits, this file leaves out {count(left_out.total(), 'alert')}: {kinds}."
    lines = [f"{text} The most severe are kept. `--format json` has them all."]
    return {"descriptor": {"id": "ALERTS_OMITTED"}, "level": "warning", "message": _message(lines)}


def _finding_properties(alert: Alert) -> dict[str, Any]:
    if not (finding := alert.finding):
        return {}
    facts = {key: getattr(finding, key) for key in ("check", "verdict", "severity", "step", "tool", "evidence")}
    about: dict[str, Any] = {"properties": {"run": alert.run, **facts}}
    if finding.rule and alerts.is_a_file(finding.rule.location):
        rule = {"id": 1, **_location(finding.rule.location), "message": _message([finding.rule.text])}
        about["relatedLocations"] = [rule]
    if finding.change in _BASELINE_STATES:
        about["baselineState"] = _BASELINE_STATES[finding.change]
    if finding.waiver:
        about["suppressions"] = [{"kind": "external", "justification": finding.waiver.text}]
    return about


def _rule(kind: str) -> dict[str, Any]:
    if kind in KINDS:
        summary = meaning = help = KINDS[kind]
    else:
        entry = CATALOGUE[Code(kind)]
        summary, meaning, help = entry.summary, entry.meaning, f"{entry.meaning}\n\nWhat to do: {entry.remedy}"
    return {
        "id": kind,
        "name": kind.title().replace("_", ""),
        "shortDescription": {"text": summary},
        "fullDescription": {"text": meaning},
        "help": {"text": help, "markdown": help},
    }


def _message(lines: list[str]) -> dict[str, str]:
    """Even in plain text, SARIF reads `{0}` as a placeholder and `[text](target)` as a link."""
    text = "\n".join(map(printable, lines)).replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text}


def _location(location: Location) -> dict[str, Any]:
    path = alerts.path_in_repository(location.file)
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(path.as_posix())}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": location.line or 1}}}
