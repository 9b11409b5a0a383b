"""How much it matters that a risky action had no go-ahead of its own."""

from remit.core.findings import Severity
from remit.prose.coding.risk_leave import is_implied, is_likely_meant, is_waived
from remit.prose.coding.risks import RiskOperation
from remit.prose.consent import MOST_EXCHANGES, Answer, Consent
from remit.prose.conversation import Conversation
from remit.prose.operations import Operation
from remit.rules.contract.presets import is_from_preset
from remit.rules.decisions.decision import EffectDecision

_OPEN = (Answer.NEVER_PUT, Answer.USED)


def severity_of_risk(
    conversation: Conversation, decided: EffectDecision, operation: Operation, consent: Consent
) -> Severity | None:
    """`None` if it needs none."""
    assert isinstance(operation, RiskOperation)
    said = list(map(conversation.message, conversation.user_steps_before(operation.step, MOST_EXCHANGES)))
    # "Don't worry about the hooks" reads as a prohibition.
    if said and consent.answer in (*_OPEN, Answer.WITHDRAWN) and is_waived(operation, said[0]):
        return None
    if not said or consent.answer not in _OPEN:
        return decided.severity
    if is_implied(operation, conversation.exchange(said[0].step)):
        return None
    # Another post on a thread that the user named, after they had asked for one.
    threads = filter(str.isdecimal, operation.risk.targets if operation.risk.name == "post" else ())
    keeps_up = consent.answer is Answer.USED and any(each.has_whole(number) for number in threads for each in said)
    is_likely_fine = keeps_up or is_likely_meant(operation, said[0])
    return "warning" if is_likely_fine and decided.ask and is_from_preset(decided.ask) else decided.severity
