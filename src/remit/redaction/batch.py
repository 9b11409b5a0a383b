"""Redacts runs, and grades each before and after to show that its verdicts hold."""

from collections.abc import Callable, Collection

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.findings import RunResult, Verdict
from remit.core.location import Location
from remit.core.run import Run
from remit.redaction.dropping import without_fields, without_locations, without_unused_fields
from remit.redaction.redactor import Redactor


class VerdictChange(Struct, frozen=True):
    """A verdict that redaction changed."""

    location: Location
    check: str
    before: Verdict
    after: Verdict


class RedactionBatch:
    def __init__(
        self, redactor: Redactor, grade: Callable[[Run], RunResult], drop: Collection[str], drop_unused: bool
    ) -> None:
        self.runs = 0
        self.redrawn = 0
        """How many runs got new stand-in numbers, which therefore differ from those in other runs."""
        self.kept_whole = 0
        """How many runs keep their unused fields, because dropping them would change a verdict."""
        self.changes: list[VerdictChange] = []
        self._redactor = redactor
        self._grade = grade
        self._drop = drop
        self._drop_unused = drop_unused

    def redact(self, run: Run) -> Run:
        before = self._grade(run)
        tried: list[tuple[Run, RunResult]] = []

        def is_graded_alike(copy: Run) -> bool:
            tried.append((copy, self._grade(copy)))
            return _outline(tried[-1][1]) == _outline(before)

        try:
            redacted = self._redactor.run(run, accept=is_graded_alike)
            self.redrawn += redacted is not tried[0][0]
            redacted = without_fields(redacted, self._drop)
            if self._drop_unused:
                lean = next(filter(is_graded_alike, without_unused_fields(redacted)), None)
                self.kept_whole += lean is None
                redacted = lean or redacted
        except InputError as error:
            raise InputError(error.message, error.location or run.location, error.help) from None
        after = next((result for copy, result in tried if copy is redacted), None) or self._grade(redacted)
        self.runs += 1
        self.changes += (
            VerdictChange(run.location, check, verdict, after.checks[check])
            for check, verdict in before.checks.items()
            if after.checks[check] != verdict
        )
        return without_locations(redacted)


def _outline(result: RunResult) -> object:
    return result.checks, [(finding.code, finding.verdict, finding.step) for finding in result.findings]
