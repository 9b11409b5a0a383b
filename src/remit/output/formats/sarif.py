"""`--format sarif`: SARIF 2.1.0, for code scanning and editors. Results are written as they arrive."""

from collections import Counter
from collections.abc import Iterable
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, TextIO
from urllib.parse import quote

from remit.checks.catalogue import CATALOGUE
from remit.files.digests import digest
from remit.gate.summary import Summary
from remit.model.findings import Code, RunResult
from remit.model.location import Location
from remit.model.wording import printable
from remit.output import alerts
from remit.output.alerts import KINDS, Alert
from remit.output.formats import Report, Setting
from remit.output.json_report import as_json
from remit.output.verdicts import VERDICTS, check_reason

if TYPE_CHECKING:
    from remit.release.decision import Decision

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_OPENING = f'{{"version":"2.1.0","$schema":"{_SCHEMA}","runs":[{{"results":['


class SarifReport(Report):
    def __init__(self, out: TextIO, setting: Setting) -> None:
        super().__init__(out, setting)
        self._rules: dict[str, int] = {}
        self._notifications: list[dict[str, Any]] = []

    def add(self, result: RunResult) -> None:
        self._write(alerts.of_run(result))

    def end_check(self, summary: Summary) -> None:
        self._write(alerts.of_summary(summary))
        self._end(summary.exit_code, VERDICTS[summary.exit_code], check_reason(summary), summary.contract)

    def end_gate(self, decision: "Decision") -> None:
        from remit.output.decision_words import gate_reason, gate_verdict

        self._write(alerts.of_decision(decision))
        self._end(decision.exit_code, gate_verdict(decision), gate_reason(decision), decision.contract)

    def _write(self, found: Iterable[Alert]) -> None:
        """GitHub refuses a result that has no place, so such an alert is a notification, as an error is."""
        seen: Counter[tuple[str, ...]] = Counter()
        for alert in found:
            told: dict[str, Any] = {"level": alert.level, "message": _message(alert.lines)}
            if alert.location:
                told["locations"] = [_place(alert.location)]
            if alert.kind == "COULD_NOT_GRADE" or not alert.location:
                self._notifications.append({"descriptor": {"id": alert.kind}, **told})
                continue
            lead = "," if self._rules else _OPENING
            rule = {"ruleId": alert.kind, "ruleIndex": self._rules.setdefault(alert.kind, len(self._rules))}
            # Lines and steps shift when a log is recorded again, so they are no part of a fingerprint.
            seen[identity := (alert.run, alert.kind, alert.lines[0])] += 1
            fingerprint = {"partialFingerprints": {"remit/v1": digest([*identity, seen[identity]])}}
            self.out.write(f"{lead}\n{as_json(rule | told | fingerprint | _about_finding(alert))}")

    def _end(self, status: int, verdict: str, reason: str, contract: str | None) -> None:
        driver = {"name": "Remit", "version": version("remit"), "rules": list(map(_rule, self._rules))}
        invocation = {"executionSuccessful": status != 2, "exitCode": status}
        rest = {
            "tool": {"driver": driver},
            "invocations": [invocation | {"toolExecutionNotifications": self._notifications}],
            "properties": {"passed": status == 0, "verdict": verdict, "reason": reason, "contract": contract},
        }
        self.out.write(f"{'' if self._rules else _OPENING}\n],{as_json(rest)[1:]}]}}\n")


def _about_finding(alert: Alert) -> dict[str, Any]:
    if not (finding := alert.finding):
        return {}
    facts = {key: getattr(finding, key) for key in ("check", "verdict", "step", "tool", "evidence")}
    about: dict[str, Any] = {"properties": {"run": alert.run, **facts}}
    if finding.rule and alerts.is_a_file(finding.rule.location):
        rule = {"id": 1, **_place(finding.rule.location), "message": _message([finding.rule.text])}
        about["relatedLocations"] = [rule]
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


def _place(location: Location) -> dict[str, Any]:
    path = alerts.path_in_repository(location.file)
    artifact = {"uri": path.as_uri() if path.is_absolute() else quote(path.as_posix())}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": location.line or 1}}}
