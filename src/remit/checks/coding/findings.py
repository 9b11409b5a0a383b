"""How findings speak of effects."""

from typing import Literal

from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding, Severity
from remit.core.location import ContractClause
from remit.effects.wording import describe
from remit.rules.decisions.decision import EffectDecision

SUSPECTED = "The call holds or runs text that would do this, and the log does not show whether that part ran."


def about_effect(
    evidence: Evidence,
    decided: EffectDecision,
    code: Code,
    message: str,
    rule: ContractClause | None,
    detail: str,
    verdict: Literal["fail", "unknown"] = "fail",
    severity: Severity = "error",
) -> Finding:
    """The effect, such as "writing src/app.py", takes the place of `{}` in the message."""
    assert evidence.history
    what = describe(decided.effect, evidence.history.workspace)
    what = decided.risk.describe(what) if decided.risk else what
    return evidence.about_call(decided, code, message.format(what), rule, detail, verdict, severity)
