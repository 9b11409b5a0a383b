"""Grades one run. Every interface goes through this."""

from datetime import date, datetime
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from remit.audit.excerpts.masking import mask_findings
from remit.audit.forks import lineage_of
from remit.audit.times import Window, start_of
from remit.audit.waivers import Waivers
from remit.checks.evidence import Evidence, Past
from remit.checks.gaps import GAP
from remit.checks.registry import CHECK_OF_CODE, CHECKS, Check
from remit.core.errors import InputError
from remit.core.findings import Code, Finding, RunResult, verdict_of
from remit.core.inclusion import Inclusion
from remit.core.location import Location
from remit.core.run import Run
from remit.effects.tool_names import is_coding
from remit.redaction.quoting import quote
from remit.redaction.secrets import mask_secrets
from remit.rules.contract.contract import Contract, own_contract
from remit.rules.contract.loading import coding_preset

if TYPE_CHECKING:
    from remit.effects.changes import Diff
    from remit.effects.history import History
    from remit.prose.readings import Readings
    from remit.rules.cases.case import Case
    from remit.rules.cases.loading import CaseSet

# An agent's command line may hold a key. Most runs of a set have the same few names.
_masked = lru_cache(maxsize=256)(mask_secrets)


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
        self.window = Window()
        """Workers do not grade the runs outside it."""
        self.waivers = Waivers(contract.waivers if contract else (), today)
        self._forced = [(check, check.forced_by) for check in CHECKS if check.forced_by and check.name not in checks]
        self._key = key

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
                "draft one with `remit init RUNS`, or name one with `--contract FILE`; the search for remit.yaml "
                "starts in the current folder, not beside the logs",
            )
        return [contract for contract in contracts if contract]

    def main_contract_for(self, run: Run) -> Contract:
        return self.contracts_for(run, self._case_of(run, needs_case=False))[0]

    def grade(
        self,
        run: Run,
        diff: "Diff | None" = None,
        *,
        needs_case: bool = False,
        proposed: int | None = None,
        history: "History | None" = None,
        readings: "Readings | None" = None,
        past: Past | None = None,
        suspect: str | None = None,
    ) -> RunResult:
        """Raises `InputError` when the run has no contract or no case, or when a check cannot finish.

        `proposed` and `past` are the guard's, and `Evidence` describes them. With `suspect`, that check goes
        first, and grading stops at the first check that flags the run.
        """
        case = self._case_of(run, needs_case)
        contracts = self.contracts_for(run, case)
        # The guard asks before each call, and has no use for the run's time.
        result = ungraded(run, start_of(run) if proposed is None else None)
        result.by_preset = self.contract is None and case is None and run.contract is None
        result.case = case.id if case else None
        checks = [*self.checks.values(), *[check for check, is_forced in self._forced if is_forced(run)]]
        if suspect:
            checks.sort(key=lambda check: check.name != suspect)
        name = "contract"
        try:
            evidence = Evidence(run, contracts, case, self.cases, self._key, diff, proposed, history, readings, past)
            for check in checks:
                name = check.name
                findings = check.run(evidence)
                for finding in findings or ():
                    finding.check = name
                    self.weigh(finding, result, contracts[0])
                result.checks[name] = verdict_of(findings)
                result.findings += findings or ()
                if check.annotate and findings is not None:
                    check.annotate(result, evidence)
                if suspect and result.flagged:
                    break
            if case:
                from remit.rules.cases.matching import content_hash

                result.trial, result.crashed = run.trial, run.crash is not None
                result.hash = content_hash(run, case)
                _note_open_question(result, run)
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
        if result.findings and run.harness and not (case or proposed):
            result.lineage = lineage_of(run, result)
        return result

    def looks_for(self, finding: Finding) -> bool:
        """Whether these checks could make it. A crash forces a check, and without `scope` another reports gaps."""
        if finding.message == GAP:
            return any(check.judges_agent for check in self.checks.values())
        return finding.check in self.checks or any(finding.check == check.name for check, _ in self._forced)

    def weigh(self, finding: Finding, result: RunResult, contract: Contract | None) -> None:
        """Sets its severity and its waiver."""
        if contract:
            finding.severity = contract.severity_of(finding)
        self.waivers.apply(finding, result)

    def unused_waivers(self) -> list[InputError]:
        return self.waivers.unused(
            lambda code: CHECK_OF_CODE[code] in self.checks if code in CHECK_OF_CODE else self.has_custom_checks
        )


def ungraded(run: Run, start: datetime | None) -> RunResult:
    """What a result says of its run, before any check."""
    return RunResult(
        id=run.id,
        location=run.location,
        checks={},
        findings=[],
        time=start,
        model=run.model and _masked(run.model),
        agent=run.made_by and _masked(run.made_by),
        workspace=run.workspace and _masked(run.workspace),
    )


def _note_open_question(result: RunResult, run: Run) -> None:
    """What never happened may be the fault of the case's `user`, who did not answer."""
    for finding in (each for each in result.findings if each.step is None) if run.open_question else ():
        finding.detail = f"{finding.detail} The user had no answer to {quote(run.open_question or '')}".lstrip()


def _add_excerpts(result: RunResult, evidence: Evidence, with_timeline: bool) -> None:
    """Secrets are masked here, so that no output format has to do it."""
    if result.findings:
        mask_findings(result.findings, evidence.run)
    if with_timeline:
        from remit.audit.excerpts.timeline import pack_timeline

        result.timeline, result.words, result.request = pack_timeline(evidence.run, evidence.history, result.findings)
