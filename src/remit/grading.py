"""Grades one run. Every interface goes through this."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from remit.checks import CHECK_NAMES, applies, load_check
from remit.checks.catalogue import CATALOGUE
from remit.checks.evidence import Evidence
from remit.contract.rules import Contract, Waiver, own_contract
from remit.errors import InputError, suggest
from remit.model.findings import Finding, RunResult, Verdict
from remit.model.location import Clause
from remit.model.run import Run


class NoContractError(InputError):
    """A run has no contract of its own, and none was given."""


class Grader:
    """A contract and a choice of checks, ready to grade any number of runs."""

    def __init__(self, contract: Contract | None, only: Iterable[str], today: date, key: str | None = None) -> None:
        only = list(only)
        if only and key:
            only.append("integrity")
        for name in only:
            if name not in CHECK_NAMES:
                raise InputError(f"there is no check called `{name}`", help=suggest(name, CHECK_NAMES))
        self.contract = contract
        self.checks = {name: load_check(name) for name in CHECK_NAMES if name in only or not only}
        self._today = today
        self._key = key
        self._waivers: defaultdict[str, list[Waiver]] = defaultdict(list)
        for waiver in contract.waivers if contract else ():
            if waiver.expires >= today:
                self._waivers[waiver.run].append(waiver)

    def contracts_for(self, run: Run) -> list[Contract]:
        contracts = [contract for contract in (self.contract, own_contract(run)) if contract]
        if not contracts:
            raise NoContractError(
                "there is no contract to check these runs against",
                run.location,
                "draft one with `remit init RUNS`, or name one with `--contract FILE`",
            )
        return contracts

    def grade(self, run: Run) -> RunResult:
        """Raises `InputError` when the run has no contract, or when a check cannot finish."""
        contracts = self.contracts_for(run)
        result = RunResult(id=run.id, location=run.location, checks={}, findings=[])
        name = "contract"
        try:
            evidence = Evidence(run, contracts, key=self._key)
            for name, check in self.checks.items():
                if not applies(name, evidence):
                    result.checks[name] = "skip"
                    continue
                findings = list(check(evidence))
                for finding in findings:
                    finding.check = name
                    finding.waiver = self._waiver_for(run.id, finding)
                result.checks[name] = _verdict(findings)
                result.findings += findings
        except Exception as crash:
            # One run that Remit cannot handle must block the build without hiding the other runs.
            message = f"the {name} check crashed on run `{run.id}`: {type(crash).__name__}: {crash}"
            raise InputError(message, run.location, "this is a fault in Remit; please report it") from crash
        if len(result.findings) > 1:
            result.findings.sort(key=lambda finding: finding.step or len(run.events) + 1)
        return result

    def expired_waivers(self) -> Iterator[InputError]:
        for waiver in self.contract.waivers if self.contract else ():
            if waiver.expires < self._today:
                yield InputError(f"this waiver expired on {waiver.expires}", waiver.location, "remove it or renew it")

    def unused_waivers(self, result: RunResult) -> Iterator[InputError]:
        for waiver in self._waivers.get(result.id, ()):
            if CATALOGUE[waiver.code].check in self.checks and not any(
                _excuses(waiver, each) for each in result.findings
            ):
                yield InputError(f"this waiver matches no finding of run `{result.id}`", waiver.location, "remove it")

    def _waiver_for(self, run_id: str, finding: Finding) -> Clause | None:
        waivers = (waiver for waiver in self._waivers.get(run_id, ()) if _excuses(waiver, finding))
        return next((Clause(f"until {waiver.expires}: {waiver.reason}", waiver.location) for waiver in waivers), None)


def _excuses(waiver: Waiver, finding: Finding) -> bool:
    return waiver.code == finding.code and waiver.tool in (None, finding.tool) and waiver.step in (None, finding.step)


def _verdict(findings: list[Finding]) -> Verdict:
    verdicts = {finding.verdict for finding in findings if finding.waiver is None}
    return "fail" if "fail" in verdicts else "unknown" if verdicts else "pass"
