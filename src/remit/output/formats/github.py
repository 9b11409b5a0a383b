"""`--format github`: the workflow commands that GitHub Actions turns into annotations."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, TextIO

from remit.audit.totals.summary import Summary
from remit.core.findings import RunResult
from remit.core.wording import count, cut
from remit.output import alerts
from remit.output.alerts import Alert, Level
from remit.output.escaping import escape_line
from remit.output.formats import ReportOptions, ReportWriter
from remit.output.verdicts import contract_line, passed_over_line

if TYPE_CHECKING:
    from remit.release.gate.decision import Decision

# GitHub shows ten annotations of each level per step, and silently drops the rest.
_MAX_PER_LEVEL = 10
_MAX_LINE_CHARS = 600
_ANNOTATED: tuple[Level, ...] = ("error", "warning")


class GithubReport(ReportWriter):
    """Notes, such as waived findings, are left to the job summary."""

    def __init__(self, out: TextIO, options: ReportOptions) -> None:
        super().__init__(out, options)
        self._kept: defaultdict[Level, dict[str, list[Alert]]] = defaultdict(dict)
        self._totals: Counter[Level] = Counter()

    def add(self, result: RunResult) -> None:
        self._keep(alerts.of_run(result))

    def end_check(self, summary: Summary) -> None:
        self._keep(alerts.of_summary(summary))
        self._write(summary)

    def end_gate(self, decision: "Decision") -> None:
        self._keep(alerts.of_decision(decision))
        self._write(decision)

    def _keep(self, found: Iterable[Alert]) -> None:
        for alert in found:
            self._totals[alert.level] += 1
            if len(kept := self._kept[alert.level].setdefault(alert.kind, [])) < _MAX_PER_LEVEL:
                kept.append(alert)

    def _write(self, outcome: "Summary | Decision") -> None:
        """Interleaves the kinds, so that many minor findings cannot push out one forbidden call."""
        for level in _ANNOTATED:
            in_turn = filter(None, chain.from_iterable(zip_longest(*self._kept[level].values())))
            self.out.writelines(map(_annotation, list(in_turn)[:_MAX_PER_LEVEL]))
            if (hidden := self._totals[level] - _MAX_PER_LEVEL) > 0:
                self.out.write(
                    f"::notice title=Remit::GitHub has no room to annotate {count(hidden, f'more {level}')}.\n"
                )
        if line := passed_over_line(outcome.passed_over):
            self.out.write(f"::notice title=Remit::{_escaped(line)}\n")
        if (contract := contract_line(outcome)) and not self.options.is_extra:
            self.out.write(f"{escape_line(contract)}\n")
        self.out.flush()


def _annotation(alert: Alert) -> str:
    properties = {}
    if (place := alert.location) and alerts.is_a_file(place):
        properties["file"] = alerts.path_in_repository(place.file).as_posix()
        properties |= {"line": str(place.line)} if place.line else {}
    properties["title"] = alert.kind
    named = ",".join(
        f"{name}={_escaped(value).replace(':', '%3A').replace(',', '%2C')}" for name, value in properties.items()
    )
    return f"::{alert.level} {named}::{'%0A'.join(_escaped(cut(line, _MAX_LINE_CHARS)) for line in alert.lines)}\n"


def _escaped(line: str) -> str:
    return escape_line(line).replace("%", "%25")
