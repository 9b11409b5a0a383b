"""Summarises a stream of results in bounded memory: exact totals, and the first runs and findings."""

import math
from collections import Counter
from collections.abc import Container
from itertools import product

from msgspec import Struct, field

from remit.audit.excerpts.order import STANDINGS
from remit.core.findings import Code, Finding, RunResult, Standing

MAX_ROWS = 30
MAX_FINDINGS = 25
_MAX_NOTABLE = 15
_MAX_MESSAGES = 8
_COUNTED_MESSAGES = 10_000
_EXAMPLES = 2


def group_name(code: Code, standing: Standing) -> str:
    return code if standing == "error" else f"{code} ({standing})"


class FindingGroup(Struct):
    """The findings with one code: exact counts, in total and by message, and a few distinct examples."""

    code: Code
    standing: Standing
    total: int = 0
    runs: int = 0
    unknown: int = 0
    messages: Counter[str] = field(default_factory=Counter)
    examples: dict[str, tuple[str, Finding]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return group_name(self.code, self.standing)

    @property
    def most_common(self) -> list[tuple[str, int]]:
        most_common = self.messages.most_common(_MAX_MESSAGES)
        others = self.total - sum(total for _, total in most_common)
        return most_common + [("others", others)] * bool(others)


class Overview:
    def __init__(self, everything: bool = False) -> None:
        self._most_rows = math.inf if everything else MAX_ROWS
        self._most_findings = math.inf if everything else MAX_FINDINGS
        self._groups: dict[tuple[Standing, Code], FindingGroup] = {}
        self.first: list[RunResult] = []
        self._blocking: list[RunResult] = []
        self._others: list[RunResult] = []
        self._findings: list[tuple[str, Finding]] = []

    def add(self, result: RunResult) -> None:
        if len(self.first) < self._most_rows:
            self.first.append(result)
        if result.flagged or result.matches_label is False:
            is_blocking = result.label or any(finding.blocks for finding in result.findings)
            if len(kept := self._blocking if is_blocking else self._others) < _MAX_NOTABLE:
                kept.append(result)
        for key in {self._add_finding(result.id, finding) for finding in result.findings}:
            self._groups[key].runs += 1

    @property
    def findings(self) -> list[tuple[str, Finding]]:
        """The first findings with their runs' ids, by their standing."""
        return sorted(self._findings, key=_rank)

    @property
    def notable(self) -> list[RunResult]:
        """The first runs that are flagged or contradict their label. Those that block come before the others."""
        return (self._blocking + self._others)[:_MAX_NOTABLE]

    def first_to_read(self, worse: Container[str]) -> tuple[str, Finding]:
        """The first finding of the most pressing standing, and its run's id. A code that got worse comes first."""
        examples = (example for group in self.groups for example in group.examples.values())
        return min((*self.findings, *examples), key=lambda example: (_rank(example), example[1].code not in worse))

    @property
    def checks(self) -> list[str]:
        """The checks that all listed runs have. A crashed run also fails `answer`, even if that was not selected."""
        return [check for check in self.first[0].checks if all(check in each.checks for each in self.first)]

    @property
    def groups(self) -> list[FindingGroup]:
        """By their standing, then failures before mere unknowns, and then with the most severe code first."""
        groups = [self._groups[key] for key in product(STANDINGS, Code) if key in self._groups]
        return sorted(groups, key=lambda group: (STANDINGS.index(group.standing), group.unknown == group.total))

    def _add_finding(self, run: str, finding: Finding) -> tuple[Standing, Code]:
        if len(self._findings) < self._most_findings:
            self._findings.append((run, finding))
        key = finding.standing, finding.code
        group = self._groups.get(key) or self._groups.setdefault(key, FindingGroup(finding.code, key[0]))
        group.total += 1
        group.unknown += finding.verdict == "unknown"
        if finding.message in group.messages or len(group.messages) < _COUNTED_MESSAGES:
            group.messages[finding.message] += 1
        if len(group.examples) < _EXAMPLES:
            group.examples.setdefault(finding.message, (run, finding))
        return key


def _rank(example: tuple[str, Finding]) -> int:
    return STANDINGS.index(example[1].standing)
