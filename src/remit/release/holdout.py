"""Whether a holdout can still be trusted: that nothing gives it away, and how worn it is."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from remit.cases.loading import CaseSet
from remit.cases.retirement import Retirement
from remit.curation.leaks.leak import LeakReport
from remit.curation.leaks.search import find_leaks
from remit.errors import InputError
from remit.files.text import display_name
from remit.model.location import Location
from remit.model.wording import count


class LeakError(InputError):
    """The holdout has a leak that nobody has waived."""

    def __init__(self, report: LeakReport, folder: str) -> None:
        message = f"the holdout has {count(len(report.leaks), 'leak')}: {report.leaks[0].message}"
        help = f"`remit cases leaks {folder}` shows each; mend it, or waive it in leaks.yaml"
        super().__init__(message + (", and more" if len(report.leaks) > 1 else ""), Location(folder), help)
        self.report = report


class Wear(Struct, frozen=True, kw_only=True):
    cases: int
    uses: int
    """How many candidates have been judged since its oldest case joined it, with this one."""
    refresh: date | None
    is_overdue: bool
    retired: list[Retirement]
    """Its cases that were retired since the lock, and so were not judged."""


def refuse_leaks(cases: CaseSet, today: date, models: Sequence[str] = ()) -> LeakReport | None:
    """Never downloads. `None` for a set without a holdout."""
    if not any(case.split == "holdout" for case in cases.values()):
        return None
    report = find_leaks(cases, today, models, download=False)
    if report.leaks:
        raise LeakError(report, display_name(cases.folder))
    return report
