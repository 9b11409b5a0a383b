"""Applies a contract's waivers, and finds those that have expired or excuse nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date

from remit.core.errors import InputError
from remit.core.findings import Code, Finding, RunResult
from remit.core.location import ContractClause
from remit.rules.contract.contract import Waiver


class Waivers:
    def __init__(self, waivers: Iterable[Waiver], today: date) -> None:
        self.expired: list[InputError] = []
        self._by_run: defaultdict[str | None, list[Waiver]] = defaultdict(list)
        self._is_used: dict[Waiver, bool] = {}
        for waiver in waivers:
            if waiver.expires >= today:
                self._by_run[waiver.run].append(waiver)
            else:
                message = f"this waiver expired on {waiver.expires}"
                self.expired.append(InputError(message, waiver.location, "remove it or renew it"))

    def apply(self, finding: Finding, result: RunResult) -> None:
        covering = (each for each in self._for(result) if each.covers(finding))
        first = min(covering, key=lambda each: each.location.line, default=None)
        finding.waiver = ContractClause(f"until {first.expires}: {first.reason}", first.location) if first else None

    def note(self, result: RunResult) -> None:
        """Counts a result towards `unused`, whichever process graded it."""
        for waiver in self._for(result):
            if not self._is_used.get(waiver):
                # Masking may have changed a finding since it was waived, so the place of its waiver counts too.
                self._is_used[waiver] = any(
                    finding.waiver and (finding.waiver.location == waiver.location or waiver.covers(finding))
                    for finding in result.findings
                )

    def unused(self, was_looked_for: Callable[[Code], bool]) -> list[InputError]:
        """A warning for each waiver that applied to a run, and matched none of the findings."""
        return [_unused(each) for each, is_used in self._is_used.items() if not is_used and was_looked_for(each.code)]

    def _for(self, result: RunResult) -> list[Waiver]:
        if not self._by_run:
            return []
        return [each for name in dict.fromkeys((result.id, result.case, None)) for each in self._by_run.get(name, ())]


def _unused(waiver: Waiver) -> InputError:
    if waiver.run:
        return InputError(f"this waiver matches no finding of run `{waiver.run}`", waiver.location, "remove it")
    help = "remove it if the fault is mended, or else compare it with a finding"
    if waiver.code is Code.OUT_OF_SCOPE and not (waiver.tool or waiver.message):
        help = "remove it, or add a `message` if it is for work that the log does not show"
    return InputError("this waiver matches no finding", waiver.location, help)
