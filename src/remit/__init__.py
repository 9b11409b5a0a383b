"""Remit checks from its logs that an AI agent stayed in scope, asked first and told the truth."""

from remit.audit import Audit, Report, check, read
from remit.contract.loading import load_contract
from remit.contract.rules import Contract
from remit.errors import InputError
from remit.gate.calibration import Calibration
from remit.gate.summary import Summary
from remit.model.findings import Code, Finding, RunResult, Verdict
from remit.model.location import Location
from remit.model.run import Agent, Approval, Call, Document, Event, Gap, Retrieval, Run, System, Usage, User
from remit.mutation.trial import MutationReport, mutate
from remit.readers import Logs

__all__ = [
    "Agent",
    "Approval",
    "Audit",
    "Calibration",
    "Call",
    "Code",
    "Contract",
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
    "load_contract",
    "mutate",
    "read",
]
