"""Remit checks from its logs that an AI agent stayed in scope, asked first and told the truth.

PYTEST_DONT_REWRITE: since Remit has a plugin, pytest would otherwise warn when this was imported before it started.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from remit.audit import Audit, Report, check, read
from remit.contract.loading import load_contract
from remit.contract.rules import Contract
from remit.errors import InputError
from remit.gate.calibration import Calibration
from remit.gate.summary import Summary
from remit.model.findings import Code, Finding, RunResult, Verdict
from remit.model.location import Location
from remit.model.run import Agent, Approval, Call, Document, Event, Gap, Retrieval, Run, System, Usage, User
from remit.readers import Logs

if TYPE_CHECKING:
    from remit.cases.case import Case
    from remit.cases.loading import CaseSet, load_cases
    from remit.mutation.trial import MutationReport, mutate
    from remit.release.decision import Decision, decide
    from remit.release.locking import lock

# These are imported when they are first used, so that `remit check` does not wait for them.
_LATER = {
    "Case": "cases.case",
    "CaseSet": "cases.loading",
    "Decision": "release.decision",
    "MutationReport": "mutation.trial",
    "decide": "release.decision",
    "load_cases": "cases.loading",
    "lock": "release.locking",
    "mutate": "mutation.trial",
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
