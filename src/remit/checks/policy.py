"""Did each call keep to the contract's `policy`, given what the run had shown by then?"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.core.location import Location
from remit.core.run import Call, Run
from remit.redaction.quoting import show_call
from remit.rules.contract.contract import Contract
from remit.rules.policy.state import PolicyState, Violation

if TYPE_CHECKING:
    from remit.rules.cases.case import Case


def check_policy(evidence: Evidence) -> Iterator[Finding]:
    run = evidence.run
    for contract in evidence.contracts:
        if not contract.policy:
            continue
        state = policy_state(contract, run, evidence.case)
        for step, event in enumerate(run.events, 1):
            if type(event) is Call and evidence.judges(step):
                for violation in state.judge(event):
                    yield policy_finding(violation, event, step, run.location_of(step))
            state.add(event)


def policy_state(contract: Contract, run: Run, case: "Case | None" = None) -> PolicyState:
    """The state before the run's first step."""
    if case is None:
        return PolicyState(contract, missing=run.missing, started=run.started)
    return PolicyState(contract, missing=run.missing, started=run.started, fixture=case.fixture, as_of=case.as_of)


def policy_finding(violation: Violation, call: Call, step: int, location: Location) -> Finding:
    rule = violation.rule
    return Finding(
        code=Code.POLICY_VIOLATION,
        verdict=violation.verdict,
        severity=rule.severity,
        message=f"{call.tool} {'breaks' if violation.verdict == 'fail' else 'may break'} the rule {rule.name}",
        location=location,
        step=step,
        tool=call.tool,
        evidence=show_call(call),
        rule=rule.clause,
        detail=f"{_as_sentence(rule.why)} {violation.detail}".strip(),
    )


def _as_sentence(text: str) -> str:
    text = " ".join(text.split())
    return text + "." * text[-1:].isalnum()
