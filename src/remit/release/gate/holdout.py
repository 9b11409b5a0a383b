"""Whether a holdout can still be trusted: its leaks, and how much it has been used."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from remit.core.errors import InputError
from remit.core.files.text import display_name
from remit.core.location import Location
from remit.core.wording import count
from remit.release.curation.leaks.leak import LeakReport
from remit.release.curation.leaks.search import find_leaks
from remit.rules.cases.loading import CaseSet
from remit.rules.cases.retirement import Retirement


class LeakError(InputError):
    """The holdout has a leak that nobody has waived."""

    def __init__(self, report: LeakReport, folder: str) -> None:
        message = f"the holdout has {count(len(report.leaks), 'leak')}: {report.leaks[0].message}"
        help = f"`remit cases leaks {folder}` shows each; fix it, or waive it in leaks.yaml"
        super().__init__(message + (", and more" if len(report.leaks) > 1 else ""), Location(folder), help)
        self.report = report


class HoldoutUsage(Struct, frozen=True, kw_only=True):
    cases: int
    uses: int
    """How many candidates have been judged since its oldest case was added, including this one."""
    refresh: date | None
    is_overdue: bool
    retired: list[Retirement]
    """Its cases that were retired since the lock, and so were not judged."""


def refuse_leaks(cases: CaseSet, today: date, models: Sequence[str] = ()) -> LeakReport | None:
    """Raises `LeakError` if there is a leak. Never downloads a model. Returns `None` for a set without a holdout."""
    if not any(case.split == "holdout" for case in cases.values()):
        return None
    report = find_leaks(cases, today, models, download=False)
    if report.leaks:
        raise LeakError(report, display_name(cases.folder))
    return report
