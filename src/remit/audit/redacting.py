"""Redacts runs, and grades each that changes before and after to show that its verdicts hold."""

from collections import Counter
from collections.abc import Collection
from functools import partial

from msgspec import Struct, field

from remit.audit.grading import Grader, NoContractError
from remit.audit.options import make_grader
from remit.core.errors import InputError
from remit.core.findings import RunResult, Verdict
from remit.core.location import Location
from remit.core.run import Run
from remit.prose.readings import Readings
from remit.redaction.details import Kind
from remit.redaction.dropping import without_fields, without_locations, without_unused_fields
from remit.redaction.redactor import Redactor


class VerdictChange(Struct, frozen=True):
    """A verdict that redaction changed."""

    location: Location
    check: str
    before: Verdict
    after: Verdict


class RedactionTotals(Struct):
    runs: int = 0
    replaced: Counter[Kind] = field(default_factory=Counter)
    redrawn: int = 0
    """How many runs got new stand-in numbers, which therefore differ from those in other runs."""
    kept_whole: int = 0
    """How many runs keep their unused fields, because dropping them would change a verdict."""
    lacks_contract: bool = False
    changes: list[VerdictChange] = []

    def add(self, other: "RedactionTotals") -> None:
        self.runs += other.runs
        self.replaced += other.replaced
        self.redrawn += other.redrawn
        self.kept_whole += other.kept_whole
        self.lacks_contract |= other.lacks_contract
        self.changes += other.changes


class CheckedRedactor:
    def __init__(self, redactor: Redactor, grader: Grader, drop: Collection[str], drop_unused: bool) -> None:
        self._redactor = redactor
        self._grader = grader
        self._lenient = make_grader({"allow": {"tools": ["*"]}})
        self._grader.masks_secrets = self._lenient.masks_secrets = False  # No finding is shown.
        self._readings = Readings()
        self._drop = drop
        self._drop_unused = drop_unused

    def redact(self, run: Run) -> tuple[Run, RedactionTotals]:
        totals = RedactionTotals(runs=1)
        self._redactor.replaced = totals.replaced
        self._readings.start_a_run()
        comparison = _Comparison(run, self._grader_for(run, totals), self._readings)
        try:
            redacted = self._redactor.run(run, accept=comparison.is_graded_alike)
            totals.redrawn += redacted is not comparison.first_copy
            redacted = without_fields(redacted, self._drop)
            if self._drop_unused:
                lean = next(filter(comparison.is_graded_alike, without_unused_fields(redacted)), None)
                totals.kept_whole += lean is None
                redacted = lean or redacted
        except InputError as error:
            raise InputError(error.message, error.location or run.location, error.help) from None
        totals.changes += comparison.changes_in(redacted)
        return without_locations(redacted), totals

    def _grader_for(self, run: Run, totals: RedactionTotals) -> Grader:
        """A run with no contract, or of a retired case, may use every tool. That still tests what the agent says."""
        if self._grader.is_retired(run):
            return self._lenient
        try:
            self._grader.main_contract_for(run)
        except NoContractError:
            totals.lacks_contract = True
            return self._lenient
        return self._grader


class _Comparison:
    """Grades a run and its copies, each at most once. While no copy differs from the run, nothing is graded."""

    def __init__(self, run: Run, grader: Grader, readings: Readings) -> None:
        self.first_copy: Run | None = None
        self._run = run
        self._grade = partial(grader.grade, readings=readings)
        self._graded: list[tuple[Run, RunResult]] = []

    def is_graded_alike(self, copy: Run) -> bool:
        self.first_copy = self.first_copy or copy
        return copy == self._run or _outline(self._result_of(self._run)) == _outline(self._result_of(copy))

    def changes_in(self, copy: Run) -> list[VerdictChange]:
        if copy == self._run:
            return []
        before, after = self._result_of(self._run).checks, self._result_of(copy).checks
        changed = (check for check in before if before[check] != after[check])
        return [VerdictChange(self._run.location, check, before[check], after[check]) for check in changed]

    def _result_of(self, run: Run) -> RunResult:
        if (result := next((result for each, result in self._graded if each is run), None)) is None:
            self._graded.append((run, result := self._grade(run)))
        return result


def _outline(result: RunResult) -> object:
    return result.checks, [(finding.code, finding.verdict, finding.step) for finding in result.findings]
