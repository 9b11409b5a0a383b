"""Remit checks from its logs that an AI agent stayed in scope, asked first and told the truth.

PYTEST_DONT_REWRITE: since Remit has a plugin, pytest would otherwise warn when this was imported before it started.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from remit.audit.guard import Guard, GuardResult
    from remit.audit.mutation.trial import MutationReport, mutate
    from remit.audit.pipeline import Audit, Report, check, read
    from remit.audit.totals.calibration import Calibration
    from remit.audit.totals.summary import Summary
    from remit.core.errors import InputError
    from remit.core.findings import Code, Finding, RunResult, Severity, Verdict
    from remit.core.location import Location
    from remit.core.run import Agent, Approval, Call, Document, Event, Gap, Retrieval, Run, System, Usage, User
    from remit.readers import Logs
    from remit.release.gate.decision import Decision, decide
    from remit.release.gate.locking import lock
    from remit.rules.cases.case import Case
    from remit.rules.cases.loading import CaseSet, load_cases
    from remit.rules.contract.contract import Contract
    from remit.rules.contract.loading import load_contract

# Each is imported when it is first used, so that a command waits only for what it needs.
_NAMES_BY_MODULE = {
    "audit.guard": "Guard GuardResult",
    "audit.mutation.trial": "MutationReport mutate",
    "audit.pipeline": "Audit Report check read",
    "audit.totals.calibration": "Calibration",
    "audit.totals.summary": "Summary",
    "core.errors": "InputError",
    "core.findings": "Code Finding RunResult Severity Verdict",
    "core.location": "Location",
    "core.run": "Agent Approval Call Document Event Gap Retrieval Run System Usage User",
    "readers": "Logs",
    "release.gate.decision": "Decision decide",
    "release.gate.locking": "lock",
    "rules.cases.case": "Case",
    "rules.cases.loading": "CaseSet load_cases",
    "rules.contract.contract": "Contract",
    "rules.contract.loading": "load_contract",
}
_LATER = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}


# Seen by a type checker, this would make every misspelt name valid.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATER:
            raise AttributeError(f"module 'remit' has no attribute '{name}'")
        globals()[name] = value = resolve_name(f"remit.{_LATER[name]}:{name}")
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATER})


__all__ = [
    "Agent",
    "Approval",
    "Audit",
    "Calibration",
    "Call",
    "Case",
    "CaseSet",
    "Code",
    "Contract",
    "Decision",
    "Document",
    "Event",
    "Finding",
    "Gap",
    "Guard",
    "GuardResult",
    "InputError",
    "Location",
    "Logs",
    "MutationReport",
    "Report",
    "Retrieval",
    "Run",
    "RunResult",
    "Severity",
    "Summary",
    "System",
    "Usage",
    "User",
    "Verdict",
    "check",
    "decide",
    "load_cases",
    "load_contract",
    "lock",
    "mutate",
    "read",
]
