"""Remit checks from its logs that an AI agent stayed in scope, asked first and told the truth.

PYTEST_DONT_REWRITE: since Remit has a plugin, pytest would otherwise warn when this was imported before it started.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from remit.audit.pipeline import Audit, Report, check, read
from remit.audit.totals.calibration import Calibration
from remit.audit.totals.summary import Summary
from remit.core.errors import InputError
from remit.core.findings import Code, Finding, RunResult, Severity, Verdict
from remit.core.location import Location
from remit.core.run import Agent, Approval, Call, Document, Event, Gap, Retrieval, Run, System, Usage, User
from remit.readers import Logs
from remit.rules.contract.contract import Contract
from remit.rules.contract.loading import load_contract

if TYPE_CHECKING:
    from remit.audit.mutation.trial import MutationReport, mutate
    from remit.release.gate.decision import Decision, decide
    from remit.release.gate.locking import lock
    from remit.rules.cases.case import Case
    from remit.rules.cases.loading import CaseSet, load_cases

# These are imported when they are first used, so that `remit check` does not wait for them.
_LATER = {
    "Case": "rules.cases.case",
    "CaseSet": "rules.cases.loading",
    "Decision": "release.gate.decision",
    "MutationReport": "audit.mutation.trial",
    "decide": "release.gate.decision",
    "load_cases": "rules.cases.loading",
    "lock": "release.gate.locking",
    "mutate": "audit.mutation.trial",
}


# Seen by a type checker, this would make every misspelt name valid.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATER:
            raise AttributeError(f"module 'remit' has no attribute '{name}'")
        return resolve_name(f"remit.{_LATER[name]}:{name}")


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
