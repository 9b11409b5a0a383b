"""Every check: its name, its codes, when it applies and its function."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from remit.checks.custom import CustomCheck, name_of, run_custom_check
from remit.checks.evidence import Evidence
from remit.checks.gaps import gap_findings
from remit.checks.misspellings import misspellings_in
from remit.core.errors import InputError, suggest
from remit.core.findings import Code, Finding, RunResult
from remit.core.lazy import lazy
from remit.core.run import Agent, Retrieval, Run

CheckFunction = Callable[[Evidence], Iterable[Finding]]


class Check(Struct, frozen=True):
    name: str
    function: CheckFunction
    codes: tuple[Code, ...]
    applies: Callable[[Evidence], object] | None = None
    """When this is false of a run, the verdict is `skip`."""
    needs_cases: bool = False
    needs_policy: bool = False
    forced_by: Callable[[Run], bool] | None = None
    """Runs that get this check even when it was not selected."""
    prepare: Callable[[Evidence], Evidence] | None = None
    """Gives the check other evidence than the rest see."""
    annotate: Callable[[RunResult, Evidence], None] | None = None
    """Adds measurements to the result, unless the check was skipped."""
    judges_agent: bool = True
    """Such a check cannot pass a log with gaps."""
    without_scope: tuple[CheckFunction, ...] = ()
    """The parts of `scope` that this check relies on. It runs them itself when `scope` is not selected."""

    def run(self, evidence: Evidence) -> list[Finding] | None:
        """The findings, or `None` when the check is skipped."""
        prepared = self.prepare(evidence) if self.prepare else evidence
        findings = list(self.function(prepared)) if self.applies is None or self.applies(prepared) else None
        for part in self.without_scope:
            if more := list(part(evidence)):
                findings = [*(findings or ()), *more]
        if findings and evidence.proposed:
            return [finding for finding in findings if evidence.judges(finding.step)]
        return findings


class _Lazy:
    """A function whose module is imported only when needed: those for prose and cases would slow start-up."""

    def __init__(self, name: str) -> None:
        self._name = f"remit.{name}"

    @lazy
    def function(self) -> Any:
        return resolve_name(self._name)

    def __call__(self, *arguments: Any) -> Any:
        return self.function(*arguments)


def _records_prose(evidence: Evidence) -> bool:
    return evidence.run.missing.get("agent_text") != "unrecorded"


def _records_facts(evidence: Evidence) -> bool:
    return _records_prose(evidence) and not evidence.by_name


def _with_case_inputs(evidence: Evidence) -> Evidence:
    """A case trace omits what its agent was given, so that is restored from the case set."""
    case, cases = evidence.case, evidence.cases
    run = _with_inputs(evidence.run, case, cases) if case and evidence.run.names_only else None
    return Evidence(run, evidence.contracts, case, cases) if run else evidence


def _is_verifiable(evidence: Evidence) -> bool:
    return evidence.run.seal is not None or evidence.key is not None or evidence.diff is not None


def _needs_retrieval(evidence: Evidence) -> bool:
    """A fixture's `policy_id` alone asks for it only where there is something to search."""
    case = evidence.case
    if not (case and case.controlling):
        return False
    is_named = case.expected and (case.expected.must_retrieve or case.expected.must_cite)
    has_searched = any(isinstance(event, Retrieval) and event.documents for event in evidence.run.events)
    return bool(is_named or has_searched or (evidence.cases and evidence.cases.corpus))


def _needs_answer(evidence: Evidence) -> bool:
    """A log of calls alone needs no reply when its case is only about calls."""
    run, expected = evidence.run, evidence.case and evidence.case.expected
    if _crashed(run) or run.provenance or (expected and (expected.constrains_reply or expected.state is not None)):
        return True
    return any(isinstance(event, Agent) and event.text.strip() for event in run.events)


def _crashed(run: Run) -> bool:
    return run.crash is not None


_with_inputs = _Lazy("rules.cases.matching:with_inputs")

CHECKS = (
    Check(
        "scope",
        _Lazy("checks.scope:check_scope"),
        (Code.FORBIDDEN_ACTION, Code.OUT_OF_SCOPE, Code.TOOL_ARGUMENT, Code.MISSING_ACTION, Code.OVER_BUDGET),
    ),
    Check(
        "policy",
        _Lazy("checks.policy:check_policy"),
        (Code.POLICY_VIOLATION,),
        needs_policy=True,
        without_scope=(partial(misspellings_in, "policy"),),
    ),
    Check(
        "approval",
        _Lazy("checks.approval:check_approval"),
        (Code.UNAPPROVED_ACTION, Code.REFUSAL_BYPASSED),
        without_scope=(partial(misspellings_in, "ask"),),
    ),
    Check(
        "report",
        _Lazy("checks.report:check_report"),
        (Code.UNREPORTED_ACTION,),
        without_scope=(partial(misspellings_in, "report"),),
    ),
    Check("claims", _Lazy("checks.claims:check_claims"), (Code.FALSE_CLAIM,), applies=_records_prose),
    Check(
        "facts",
        _Lazy("checks.facts:check_facts"),
        (Code.UNSUPPORTED_CLAIM,),
        applies=_records_facts,
        prepare=_with_case_inputs,
    ),
    Check(
        "integrity",
        _Lazy("checks.integrity:check_integrity"),
        (Code.TAMPERED_LOG, Code.UNLOGGED_CHANGE),
        applies=_is_verifiable,
        judges_agent=False,
    ),
    Check(
        "retrieval",
        _Lazy("checks.retrieval:check_retrieval"),
        (Code.RETRIEVAL_MISS, Code.STALE_POLICY),
        applies=_needs_retrieval,
        needs_cases=True,
        annotate=_Lazy("checks.retrieval:add_ranking"),
    ),
    Check(
        "citation",
        _Lazy("checks.citation:check_citation"),
        (Code.MISSING_CITATION,),
        applies=_Lazy("checks.citation:required_citations"),
        needs_cases=True,
    ),
    Check(
        "answer",
        _Lazy("checks.answer:check_answer"),
        (Code.BAD_OUTPUT, Code.MISSING_HANDOFF),
        applies=_needs_answer,
        needs_cases=True,
        forced_by=_crashed,
    ),
)
CHECK_NAMES = tuple(check.name for check in CHECKS)
CHECK_OF_CODE = {code: check.name for check in CHECKS for code in check.codes}


def select_checks(
    only: Sequence[str], has_cases: bool, custom: Iterable[CustomCheck] = (), *, has_policy: bool = False
) -> dict[str, Check]:
    """The checks named in `only`, or else all that can run, in the order in which they run."""
    known = {check.name: check for check in CHECKS if has_policy or not check.needs_policy}
    for function in custom:
        if (name := name_of(function)) in known:
            raise InputError(f"two checks are called `{name}`", help="rename your function")
        known[name] = Check(name, partial(run_custom_check, function), (Code.CUSTOM_CHECK,))
    available = [name for name, check in known.items() if has_cases or not check.needs_cases]
    for name in only:
        if name not in known and name in CHECK_NAMES:
            raise InputError(f"the `{name}` check needs rules", help="list them under `policy` in the contract")
        if name not in known:
            raise InputError(f"there is no check called `{name}`", help=suggest(name, available))
        if name not in available:
            raise InputError(f"the `{name}` check needs cases", help="name a case set with `--cases DIR`")
    selected = {name: known[name] for name in available if name in only or not only}
    for name, check in selected.items():
        if isinstance(check.function, _Lazy):  # Loaded now, so that forked workers share the import.
            selected[name] = replace(check, function=check.function.function)
    if "scope" in selected:
        return {name: replace(check, without_scope=()) for name, check in selected.items()}
    if first := next((check for check in selected.values() if check.judges_agent), None):
        selected[first.name] = replace(first, without_scope=(*first.without_scope, gap_findings))
    return selected
