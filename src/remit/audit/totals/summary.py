"""The totals of a check, and the verdict that follows from them."""

from collections import Counter
from typing import Literal

from msgspec import Struct, field

from remit.audit.times import Window
from remit.audit.totals.calibration import Calibration
from remit.audit.totals.groups import Breakdown
from remit.audit.totals.production import SampleTotals
from remit.audit.totals.shares import RunComparison, ShareChange, Tolerance
from remit.core.errors import InputError
from remit.core.files.folders import PassedOver
from remit.core.findings import Code, Finding, RunResult
from remit.core.ranking import Ranking
from remit.rules.contract.contract import kind_of


class RetrievalTotals(Struct):
    """The means of the runs' rankings."""

    runs: int = 0
    hits: int = 0
    _reciprocal_ranks: float = 0
    _ndcgs: float = 0

    def add(self, ranking: Ranking) -> None:
        self.runs += 1
        self.hits += ranking.hit
        self._reciprocal_ranks += ranking.reciprocal_rank
        self._ndcgs += ranking.ndcg

    @property
    def metrics(self) -> dict[str, float]:
        sums = {"hit_rate": self.hits, "mrr": self._reciprocal_ranks, "ndcg": self._ndcgs}
        return {name: total / self.runs for name, total in sums.items()} if self.runs else {}


class Summary(Struct, kw_only=True):
    """A flagged run blocks, unless `against` or `tolerate` judges its findings, or the floors judge its label."""

    contract: str | None = None
    """The contract's file, or a preset such as `<coding>`. `None` if only cases or the runs' own lists applied."""
    runs: int = 0
    flagged: int = 0
    failed: int = 0
    """The flagged runs in which a check failed. The others have only `unknown` verdicts."""
    blocking: int = 0
    """The runs without a label that have a finding which blocks by itself."""
    findings: Counter[Code] = field(default_factory=Counter)
    waived: int = 0
    warned: int = 0
    """The findings that are warnings, and not waived."""
    cases: int = 0
    """How many cases need a run."""
    missing_cases: list[str] = field(default_factory=list)
    """Those that have no run, or lack a trial. Each blocks."""
    causes: Counter[Code] = field(default_factory=Counter)
    retrieval: RetrievalTotals = field(default_factory=RetrievalTotals)
    samples: SampleTotals = field(default_factory=SampleTotals)
    calibration: Calibration | None = None
    errors: list[InputError] = field(default_factory=list)
    warnings: list[InputError] = field(default_factory=list)
    """Problems that block nothing, such as a waiver that matches no finding."""
    against: RunComparison | None = None
    tolerances: dict[str, Tolerance] = field(default_factory=dict)
    breakdowns: list[Breakdown] = field(default_factory=list)
    window: Window = Window()
    outside: int = 0
    undated: int = 0
    """With `outside`, the runs that were left out. No other total counts them."""
    passed_over: list[PassedOver] = field(default_factory=list)
    """The files in the folders that look like logs, and were not read."""

    def add(self, result: RunResult) -> None:
        self.runs += 1
        if self.tolerances and result.label is None:
            self._tolerate(result)
        for breakdown in self.breakdowns:
            breakdown.add(result)
        if result.by_preset:
            self.contract = "<coding>"
        if result.findings:
            self.flagged += result.flagged
            self.failed += "fail" in result.checks.values()
            self.blocking += result.label is None and any(finding.blocks for finding in result.findings)
            self.findings.update(finding.code for finding in result.findings)
            self.waived += sum(finding.waiver is not None for finding in result.findings)
            self.warned += sum(finding.standing == "warning" for finding in result.findings)
        if result.case is not None and (cause := result.cause):
            self.causes[cause] += 1
        if result.ranking:
            self.retrieval.add(result.ranking)
        if self.calibration and result.label:
            self.calibration.add(result, result.label)

    def kind_of(self, finding: Finding) -> str:
        """The share that it counts towards."""
        return kind_of(finding, self.tolerances)

    def _tolerate(self, result: RunResult) -> None:
        kinds = set()
        for finding in result.findings:
            if finding.flags and (tolerance := self.tolerances.get(self.kind_of(finding))):
                finding.tolerable = tolerance.limit > 0
                kinds.add(tolerance.kind)
        for tolerance in self.tolerances.values():
            tolerance.runs += 1
            tolerance.flagged += tolerance.kind in kinds

    @property
    def worse(self) -> set[str]:
        """The kinds of finding that are new somewhere, or whose share rose."""
        return {*self.against.new, *(each.kind for each in self.against.shares if each.rose)} if self.against else set()

    @property
    def rises(self) -> list[ShareChange]:
        """The shares that rose beyond chance, and beyond any tolerance. Each blocks."""
        return (
            [each for each in self.against.shares if each.rose and not self.tolerates(each.kind)]
            if self.against
            else []
        )

    @property
    def exceeded(self) -> list[Tolerance]:
        """The tolerances that block. With `against`, a share that was too high before must also have got worse."""
        broken = (each for each in self.tolerances.values() if not each.holds)
        return [each for each in broken if not self.against or each.kind in self.worse]

    def tolerates(self, kind: str) -> bool:
        return kind in self.tolerances and self.tolerances[kind].holds

    @property
    def exit_code(self) -> Literal[0, 1, 2]:
        """0 when the build may go on, 1 when it is blocked, and 2 when something could not be graded."""
        if self.errors or not self.runs:
            return 2
        ratios = (self.calibration.precision, self.calibration.recall) if self.calibration else ()
        is_blocked = self.blocking or self.missing_cases or self.rises or self.exceeded
        return 1 if is_blocked or not all(ratio.reaches_floor for ratio in ratios) else 0

    @property
    def passed(self) -> bool:
        return self.exit_code == 0
