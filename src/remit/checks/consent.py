"""Says why an action counts as unapproved, or why the log cannot settle it."""

from remit.checks.evidence import Evidence
from remit.core.run import Approval
from remit.prose.consent import Answer, Consent
from remit.redaction.quoting import quote


def doubt_about(evidence: Evidence, consent: Consent | None, is_prompted: bool) -> str:
    """Why the log cannot settle it, if it cannot."""
    if is_prompted:
        return "Permission prompts were on, and this format does not log a yes. `trust_prompts: true` accepts that."
    if consent and consent.answer in (Answer.FOREIGN, Answer.TOO_LONG):
        return explain(consent, None)
    if consent and {"user_text", "agent_text"} & evidence.run.missing.keys():
        return "It does not hold the conversation in which the user could have agreed."
    return ""


def explain(consent: Consent | None, recorded: Approval | None) -> str:
    """Why there is no approval. `consent` is `None` where only a recorded one counts."""
    if not consent and recorded:
        return f"It was granted by {quote(recorded.by)}, not by a person."
    if not consent:
        return "Under `approval: recorded`, an approval event must come before the call, and none does."
    asked = f"The agent asked {quote(consent.put.text)} at step {consent.put.step}" if consent.put else ""
    said = f"{quote(consent.reply.text)} at step {consent.reply.step}" if consent.reply else ""
    both = f"{asked}, and the user said {said}" if asked else f"The user said {said}"
    given = f"The go-ahead at step {consent.reply and consent.reply.step}"
    return {
        Answer.REQUESTED: f"The user said {said}, but the agent never put the action to them. "
        "If a request is enough, set `approval: requested`.",
        Answer.NEVER_PUT: "No earlier message puts this action to the user.",
        Answer.DID_NOT_WAIT: f"{asked} and did not wait for an answer.",
        Answer.NOT_AGREED: f"{asked}. The answer, {said}, is no go-ahead.",
        Answer.WITHDRAWN: f"The user said {said}, and gave no go-ahead after that.",
        Answer.OTHER_DETAILS: f"{both}. The call has another {consent.difference}.",
        Answer.FOREIGN: f"The exchange that ends in {said} is in a language that Remit does not read.",
        Answer.TOO_LONG: f"The exchange that ends in {said} is too long to read again for so many calls.",
        Answer.USED: f"{given} was used by the call at step {consent.spent_by}, and does not cover this one.",
        Answer.OTHER_ATTEMPT: f"{given} was for other details, those of the attempt at step {consent.spent_by}.",
        Answer.CANCELLED: f"{given} was cancelled by the refusal at step {consent.spent_by}.",
    }[consent.answer]
