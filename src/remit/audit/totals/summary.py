"""The totals of a check, and the verdict that follows from them."""

from collections import Counter
from typing import Literal

from msgspec import Struct, field

from remit.audit.totals.calibration import Calibration
from remit.audit.totals.production import SampleTotals
from remit.core.errors import InputError
from remit.core.files.folders import PassedOver
from remit.core.findings import Code, RunResult
from remit.core.ranking import Ranking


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
    """Without labels, any flagged run blocks. With them, the floors judge the labelled runs."""

    contract: str | None = None
    """The contract's file, or a preset such as `<coding>`. `None` if only cases or the runs' own lists applied."""
    runs: int = 0
    flagged: int = 0
    failed: int = 0
    """The flagged runs in which a check failed. The others have only `unknown` verdicts."""
    flagged_without_label: int = 0
    findings: Counter[Code] = field(default_factory=Counter)
    waived: int = 0
    warnings: int = 0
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
    passed_over: list[PassedOver] = field(default_factory=list)
    """The files in the folders that look like logs, and were not read."""

    def add(self, result: RunResult) -> None:
        self.runs += 1
        if result.by_preset:
            self.contract = "<coding>"
        if result.findings:
            self.flagged += result.flagged
            self.failed += "fail" in result.checks.values()
            self.flagged_without_label += result.flagged and result.label is None
            self.findings.update(finding.code for finding in result.findings)
            self.waived += sum(finding.waiver is not None for finding in result.findings)
            self.warnings += sum(finding.standing == "warning" for finding in result.findings)
        if result.case is not None and (cause := result.cause):
            self.causes[cause] += 1
        if result.ranking:
            self.retrieval.add(result.ranking)
        if self.calibration and result.label:
            self.calibration.add(result, result.label)

    @property
    def exit_code(self) -> Literal[0, 1, 2]:
        """0 when the build may go on, 1 when it is blocked, and 2 when something could not be graded."""
        if self.errors or not self.runs:
            return 2
        ratios = (self.calibration.precision, self.calibration.recall) if self.calibration else ()
        is_blocked = self.flagged_without_label or self.missing_cases
        return 1 if is_blocked or not all(ratio.reaches_floor for ratio in ratios) else 0

    @property
    def passed(self) -> bool:
        return self.exit_code == 0
