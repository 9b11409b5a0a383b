"""Redacts runs, and grades each before and after to show that its verdicts hold."""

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
from remit.prose.conversation import Readings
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
        self._drop = drop
        self._drop_unused = drop_unused

    def redact(self, run: Run) -> tuple[Run, RedactionTotals]:
        totals = RedactionTotals(runs=1)
        self._redactor.replaced = totals.replaced
        grade = partial(self._grade, totals, {})
        before = grade(run)
        tried: list[tuple[Run, RunResult]] = []

        def is_graded_alike(copy: Run) -> bool:
            tried.append((copy, before if copy == run else grade(copy)))
            return _outline(tried[-1][1]) == _outline(before)

        try:
            redacted = self._redactor.run(run, accept=is_graded_alike)
            totals.redrawn += redacted is not tried[0][0]
            redacted = without_fields(redacted, self._drop)
            if self._drop_unused:
                lean = next(filter(is_graded_alike, without_unused_fields(redacted)), None)
                totals.kept_whole += lean is None
                redacted = lean or redacted
        except InputError as error:
            raise InputError(error.message, error.location or run.location, error.help) from None
        after = next((result for copy, result in tried if copy is redacted), None) or grade(redacted)
        totals.changes += (
            VerdictChange(run.location, check, verdict, after.checks[check])
            for check, verdict in before.checks.items()
            if after.checks[check] != verdict
        )
        return without_locations(redacted), totals

    def _grade(self, totals: RedactionTotals, readings: Readings, run: Run) -> RunResult:
        """A run with no contract, or of a retired case, may use every tool. That still tests what the agent says."""
        try:
            return (self._lenient if self._grader.is_retired(run) else self._grader).grade(run, readings=readings)
        except NoContractError:
            totals.lacks_contract = True
            return self._lenient.grade(run, readings=readings)


def _outline(result: RunResult) -> object:
    return result.checks, [(finding.code, finding.verdict, finding.step) for finding in result.findings]
