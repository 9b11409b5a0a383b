"""Grades one run. Every interface goes through this."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct

from remit.audit.excerpts.masking import mask_findings
from remit.checks.evidence import Evidence
from remit.checks.registry import CHECK_OF_CODE, CHECKS, Check
from remit.core.errors import InputError
from remit.core.findings import Code, Finding, RunResult, Verdict
from remit.core.inclusion import Inclusion
from remit.core.location import ContractClause, Location
from remit.core.run import Run
from remit.effects.tool_names import is_coding
from remit.rules.contract.contract import Contract, Waiver, own_contract
from remit.rules.contract.loading import coding_preset

if TYPE_CHECKING:
    from remit.effects.changes import Diff
    from remit.effects.history import History
    from remit.rules.cases.case import Case
    from remit.rules.cases.loading import CaseSet


class NoContractError(InputError):
    """A run has no contract of its own, and none was given."""


class GradedRun(Struct, array_like=True, gc=False):
    """What a worker returns for a run that it has graded."""

    result: RunResult
    sample: Inclusion | None
    run: Run | None = None
    """Only when that was asked for."""

    @property
    def id(self) -> str:
        return self.result.id

    @property
    def location(self) -> Location:
        return self.result.location


class Grader:
    """A contract, a case set and a selection of checks, ready to grade any number of runs."""

    def __init__(
        self,
        contract: Contract | None,
        checks: dict[str, Check],
        today: date,
        key: str | None = None,
        cases: "CaseSet | None" = None,
    ) -> None:
        self.contract = contract
        self.cases = cases
        self.checks = checks
        self.keeps_timelines = False
        self.masks_secrets = True
        self.has_custom_checks = any(Code.CUSTOM_CHECK in check.codes for check in checks.values())
        self._forced = [(check, check.forced_by) for check in CHECKS if check.forced_by and check.name not in checks]
        self._today = today
        self._key = key
        self._waivers: defaultdict[str, list[Waiver]] = defaultdict(list)
        self._is_used: dict[Waiver, bool] = {}
        for waiver in contract.waivers if contract else ():
            if waiver.expires >= today:
                self._waivers[waiver.run].append(waiver)

    @property
    def contract_file(self) -> str | None:
        return self.contract.location.file if self.contract else None

    def _case_of(self, run: Run, needs_case: bool) -> "Case | None":
        if self.cases is None:
            if needs_case and run.names_only and run.case is not None:
                raise NoContractError("a case trace needs its case", run.location, "name the set with `--cases DIR`")
            return None
        from remit.rules.cases.matching import case_of

        return case_of(run, self.cases)

    def is_retired(self, run: Run) -> bool:
        """Whether its case is retired. Stored runs outlive their cases, so that is not an error."""
        if not (self.cases and self.cases.retired):
            return False
        from remit.rules.cases.matching import is_of_a_retired_case

        return is_of_a_retired_case(run, self.cases)

    def contracts_for(self, run: Run, case: "Case | None" = None) -> list[Contract]:
        contracts = [self.contract, own_contract(run)]
        if case:
            from remit.rules.cases.contracts import bind, case_contract

            contracts = [bind(each, case) for each in (*contracts, case_contract(case)) if each]
            if not contracts:
                message = f"case `{case.id}` has no `expected`, and the set has no contract, so it checks nothing"
                raise InputError(message, case.location, "add `expected` to it, or a remit.yaml to the set")
        if not any(contracts):
            if is_coding(run):
                return [coding_preset()]
            raise NoContractError(
                "there is no contract to check these runs against",
                run.location,
                "draft one with `remit init RUNS`, or name one with `--contract FILE`",
            )
        return [contract for contract in contracts if contract]

    def phrases_for(self, run: Run) -> dict[str, list[str]]:
        return self.contracts_for(run, self._case_of(run, needs_case=False))[0].phrases

    def grade(
        self,
        run: Run,
        diff: "Diff | None" = None,
        *,
        needs_case: bool = False,
        proposed: int | None = None,
        history: "History | None" = None,
    ) -> RunResult:
        """Raises `InputError` when the run has no contract or no case, or when a check cannot finish.

        `proposed` and `history` are the guard's, and `Evidence` describes them.
        """
        case = self._case_of(run, needs_case)
        contracts = self.contracts_for(run, case)
        result = RunResult(id=run.id, location=run.location, checks={}, findings=[])
        result.by_preset = self.contract is None and case is None and run.contract is None
        waivers = self._waivers_of(run.id, case.id if case else None)
        checks = [*self.checks.values(), *[check for check, is_forced in self._forced if is_forced(run)]]
        name = "contract"
        try:
            evidence = Evidence(run, contracts, case, self.cases, self._key, diff, proposed, history)
            for check in checks:
                name = check.name
                findings = check.run(evidence)
                for finding in findings or ():
                    finding.check = name
                    finding.severity = contracts[0].severity_of(finding)
                    finding.waiver = _waiver_for(finding, waivers) if waivers else None
                result.checks[name] = _verdict(findings)
                result.findings += findings or ()
                if check.annotate and findings is not None:
                    check.annotate(result, evidence)
            if case:
                from remit.rules.cases.matching import content_hash

                result.case, result.trial, result.crashed = case.id, run.trial, run.crash is not None
                result.hash = content_hash(run, case)
            if self.masks_secrets:
                _add_excerpts(result, evidence, self.keeps_timelines)
        except InputError:
            raise
        except Exception as crash:
            # One run that Remit cannot handle must block the build without hiding the other runs.
            message = f"the {name} check crashed on run `{run.id}`: {type(crash).__name__}: {crash}"
            raise InputError(message, run.location, "this is a fault in Remit; please report it") from crash
        if len(result.findings) > 1:
            result.findings.sort(key=lambda finding: finding.step or len(run.events) + 1)
        return result

    def note_waivers(self, result: RunResult) -> None:
        """Counts a result towards `unused_waivers`, whichever process graded it."""
        for waiver in self._waivers_of(result.id, result.case):
            waived = ((finding, finding.waiver.location) for finding in result.findings if finding.waiver)
            is_used = any(place == waiver.location or _covers(waiver, finding) for finding, place in waived)
            self._is_used[waiver] = is_used or self._is_used.get(waiver, False)

    def expired_waivers(self) -> Iterator[InputError]:
        for waiver in self.contract.waivers if self.contract else ():
            if waiver.expires < self._today:
                yield InputError(f"this waiver expired on {waiver.expires}", waiver.location, "remove it or renew it")

    def unused_waivers(self) -> Iterator[InputError]:
        """The waivers whose run was graded, in every trial so far, without the finding."""
        for waiver, is_used in self._is_used.items():
            check = CHECK_OF_CODE.get(waiver.code)
            if not is_used and (check in self.checks if check else self.has_custom_checks):
                yield InputError(f"this waiver matches no finding of run `{waiver.run}`", waiver.location, "remove it")

    def _waivers_of(self, id: str, case: str | None) -> list[Waiver]:
        if not self._waivers:
            return []
        return [each for name in dict.fromkeys((id, case or id)) for each in self._waivers.get(name, ())]


def _add_excerpts(result: RunResult, evidence: Evidence, with_timeline: bool) -> None:
    """Secrets are masked here, so that no output format has to do it."""
    if result.findings:
        mask_findings(result.findings, evidence.run)
    if with_timeline:
        from remit.audit.excerpts.timeline import pack_timeline

        result.timeline = pack_timeline(evidence.run, evidence.history, result.findings)


def _waiver_for(finding: Finding, waivers: list[Waiver]) -> ContractClause | None:
    covering = sorted((each for each in waivers if _covers(each, finding)), key=lambda each: each.location.line)
    return next((ContractClause(f"until {each.expires}: {each.reason}", each.location) for each in covering), None)


def _covers(waiver: Waiver, finding: Finding) -> bool:
    return waiver.code == finding.code and waiver.tool in (None, finding.tool) and waiver.step in (None, finding.step)


def _verdict(findings: list[Finding] | None) -> Verdict:
    if findings is None:
        return "skip"
    verdicts = {finding.verdict for finding in findings if finding.flags}
    return "fail" if "fail" in verdicts else "unknown" if verdicts else "pass"
