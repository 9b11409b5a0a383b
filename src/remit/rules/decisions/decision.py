"""Whether a call or an effect is in scope, and what the contract requires for it."""

from enum import IntEnum

from msgspec import Struct

from remit.core.findings import Severity
from remit.core.location import ContractClause
from remit.core.run import Call
from remit.effects.effect import Effect
from remit.effects.risk import Risk
from remit.rules.contract.contract import ApprovalMode


class ScopeStatus(IntEnum):
    """From the best case to the worst."""

    PERMITTED = 0
    UNREADABLE_ARGUMENTS = 1
    PERHAPS_DENIED = 2
    BAD_ARGUMENTS = 3
    UNLISTED = 4
    DENIED = 5


class CallDecision(Struct, gc=False):
    step: int
    call: Call
    scope_status: ScopeStatus = ScopeStatus.PERMITTED
    rule: ContractClause | None = None
    """The clause that decided its scope status."""
    reason: str = ""
    ask: ContractClause | None = None
    """The clause under which it needs approval."""
    approval: ApprovalMode = "confirmed"
    report: ContractClause | None = None
    """The clause under which it must be reported."""

    def narrow(self, other: "CallDecision") -> None:
        """Merges another contract's decision, keeping the strictest requirement of each kind."""
        if other.scope_status > self.scope_status:
            self.scope_status, self.rule, self.reason = other.scope_status, other.rule, other.reason
        self.ask = None if self.scope_status is ScopeStatus.DENIED else other.ask or self.ask
        if other.approval == "recorded":
            self.approval = "recorded"
        self.report = self.report or other.report


class EffectDecision(CallDecision, kw_only=True, gc=False):
    """The decision on one of a call's effects."""

    effect: Effect
    entry: str = ""
    """The entry of `ask`, `deny` or `report` that it matches, as the contract spells it."""
    risk: Risk | None = None
    """The risk by whose words it is asked for and told."""
    severity: Severity = "error"
    """Of its findings. Only a preset's rules give a warning, where the log shows that the effect is likely fine."""

    def permit(self) -> None:
        self.scope_status, self.rule, self.reason = ScopeStatus.PERMITTED, None, ""
        self.report = self.ask
