"""`--format junit`. A test fails only if it stops the build, so a CI system's count agrees with the exit status."""

from collections import Counter
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, TextIO

from remit.audit.totals.summary import Summary
from remit.core.findings import RunResult
from remit.output import alerts
from remit.output.alerts import Alert
from remit.output.escaping import escape_line
from remit.output.formats import ReportOptions, ReportWriter
from remit.output.spool import Spool
from remit.output.verdicts import headline, passed_over_line, ratios, show_disagreement

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision

_MAX_ALERTS = 100


class JunitReport(ReportWriter):
    def __init__(self, out: TextIO, options: ReportOptions) -> None:
        super().__init__(out, options)
        self._tests = Spool()
        self._totals = Counter(tests=0, failures=0, errors=0)

    def add(self, result: RunResult) -> None:
        self._test("runs", result.id, alerts.of_run(result))

    def end_check(self, summary: Summary) -> None:
        for case in summary.missing_cases if summary.runs else ():
            self._test("cases", case, [Alert("error", "MISSING_RUN", [f"No run for {case}, or it lacks a trial"])])
        if (calibration := summary.calibration) and summary.runs:
            for name, ratio in ratios(calibration).items():
                # A miss lowers recall, and a false alarm precision.
                wrong = (each for each in calibration.disagreements if (each.label == "bad") == (name == "recall"))
                lines = [alerts.ratio_line(name, ratio), *(f"  {show_disagreement(each)}" for each in wrong)]
                self._test("labels", name, [Alert("note" if ratio.reaches_floor else "error", "LABEL_FLOOR", lines)])
        for alert in alerts.of_shares(summary):
            self._test("shares", f"{alert.run} {alert.kind}", [alert])
        self._end("check", summary)

    def end_gate(self, decision: "Decision") -> None:
        if not decision.errors:
            for result in decision.rules:
                self._test("rules", result.rule.clause.text, [alerts.of_rule(result)])
            for case, found in alerts.by_case(decision):
                self._test("cases", case, found)
        self._end("gate", decision)

    def _test(self, group: str, name: str, found: Iterable[Alert], element: str = "failure") -> None:
        stopping: list[Alert] = []
        others: list[Alert] = []
        for alert in found:
            (stopping if alert.level == "error" else others).append(alert)
        self._totals.update(tests=1, **{f"{element}s": bool(stopping)})
        inside = ""
        if stopping:
            more = f" (and {len(stopping) - 1:,} more)" * (len(stopping) > 1)
            named = _attributes(type=stopping[0].kind, message=stopping[0].lines[0] + more)
            inside += f"<{element}{named}>{self._text(stopping)}</{element}>"
        if others:
            inside += f"<system-out>{self._text(others)}</system-out>"
        self._tests.write(f"    <testcase{_attributes(classname=f'remit.{group}', name=name)}>{inside}</testcase>\n")

    def _text(self, found: list[Alert]) -> str:
        shown = found[: None if self.options.everything else _MAX_ALERTS]
        blocks = ["\n".join(map(_escaped, alert.lines)) for alert in shown]
        return "\n\n".join(blocks + [f"... and {len(found) - len(shown):,} more"] * (len(shown) < len(found)))

    def _end(self, command: str, outcome: "Summary | Decision") -> None:
        for number, error in enumerate(outcome.errors, 1):
            self._test("errors", f"{number}. {error.location or 'input'}", [alerts.of_error(error)], "error")
        totals = _attributes(name=f"remit {command}", **self._totals)
        self.out.write(f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites{totals}>\n  <testsuite{totals}>\n')
        verdict, reason = headline(outcome)
        facts = {"verdict": verdict, "reason": reason, "contract": outcome.contract}
        facts["passed_over"] = passed_over_line(outcome.passed_over)
        if isinstance(outcome, Summary):
            facts["warnings"] = "; ".join(alerts.of_error(each).lines[0] for each in outcome.warnings)
        properties = (_attributes(name=name, value=value) for name, value in facts.items() if value)
        self.out.write(f"    <properties>{''.join(f'<property{each}/>' for each in properties)}</properties>\n")
        self.out.writelines(self._tests.drain())
        self.out.write("  </testsuite>\n</testsuites>\n")


def _attributes(**values: object) -> str:
    return "".join(f' {name}="{_escaped(str(value), True)}"' for name, value in values.items())


def _escaped(text: str, is_attribute: bool = False) -> str:
    """XML cannot represent most control characters, so they are written as escapes."""
    return escape(escape_line(text), quote=is_attribute)
