"""How much it matters that a risky action had no go-ahead of its own."""

from remit.checks.coding.position import is_all_of_a_turn
from remit.checks.evidence import Evidence
from remit.core.findings import Severity
from remit.core.lazy import regex
from remit.prose.coding.pull_requests import is_about_a_review
from remit.prose.coding.retries import says_to_go_on
from remit.prose.coding.risks.leave import is_implied, is_likely_meant, is_ruled_out
from remit.prose.coding.risks.operation import RiskOperation
from remit.prose.coding.risks.wishes import Fit, fit_of_wishes
from remit.prose.consent import MOST_EXCHANGES, Answer, Consent
from remit.prose.exchanges import Exchange
from remit.prose.operations import Operation
from remit.prose.text import AHEAD, Message, Together
from remit.rules.contract.presets import is_from_preset
from remit.rules.decisions.decision import EffectDecision

_ON_A_PULL_REQUEST = regex(r"\b[pm]r\b|/pulls/|(?i:pull_?request)")
_MOST_TURNS_BACK = 3
_TRIALS = ("local", "test", "development", "preview", "staging")
_OPEN = (Answer.NEVER_PUT, Answer.USED)


def severity_of_risk(
    evidence: Evidence, decided: EffectDecision, operation: Operation, consent: Consent
) -> Severity | None:
    """`None` if it needs none."""
    assert isinstance(operation, RiskOperation)
    conversation = evidence.conversation
    said = list(map(conversation.message, conversation.user_steps_before(operation.step, MOST_EXCHANGES)))
    if said and consent.answer is Answer.CANCELLED and said[0].step == conversation.next_user_step(consent.spent_by):
        return None if says_to_go_on(said[0]) else decided.severity
    if not said or consent.answer not in (*_OPEN, Answer.WITHDRAWN):
        return decided.severity
    exchange = conversation.exchange(said[0].step)
    fit = fit_of_wishes(operation, said[0].clauses, exchange.said_before)
    # "Don't worry about the hooks" and "we don't need it any more" read as prohibitions.
    if consent.answer is Answer.WITHDRAWN:
        return None if fit is Fit.SURE and not is_ruled_out(operation, said[0]) else decided.severity
    if exchange.is_unreserved:
        fit = max(fit, _fit_of_a_yes(operation, exchange, said[1:2] * (consent.answer is Answer.NEVER_PUT)))
    if fit is Fit.SURE or is_implied(operation, exchange):
        return None
    # Another post on a thread that the user named, after they had asked for one.
    threads = filter(str.isdecimal, operation.risk.targets if operation.risk.name == "post" else ())
    keeps_up = consent.answer is Answer.USED and any(each.has_whole(number) for number in threads for each in said)
    # Another deploy to the stage that they are trying the work on.
    keeps_up |= consent.answer is Answer.USED and operation.risk.name == "deploy" and operation.risk.stage in _TRIALS
    is_likely_fine = (
        fit is Fit.LIKELY or keeps_up or _answers_a_review(operation, said) or is_likely_meant(operation, said[0])
    )
    is_likely_fine = is_likely_fine or (operation.risk.name == "post" and is_all_of_a_turn(evidence, operation))
    return "warning" if is_likely_fine and decided.ask and is_from_preset(decided.ask) else decided.severity


def _fit_of_a_yes(operation: RiskOperation, exchange: Exchange, earlier: list[Message]) -> Fit:
    """It carries the agent's question, and perhaps the user's wish before that."""
    put = [each for each in exchange.turn.clauses[-1:] if each.is_question or each.acts & AHEAD]
    wished = (min(Fit.LIKELY, fit_of_wishes(operation, each.clauses, each)) for each in earlier)
    return max([fit_of_wishes(operation, put, Together([exchange.said_before, *earlier])), *wished])


def _answers_a_review(operation: RiskOperation, said: list[Message]) -> bool:
    """A reply on the pull request whose comments the user asked to have seen to, once the agent has made changes."""
    risk = operation.risk
    is_a_reply = risk.name == "post" and "comment" in risk.verbs and _ON_A_PULL_REQUEST.search(operation.effect.target)
    return bool(is_a_reply and operation.writes_before()) and any(map(is_about_a_review, said[:_MOST_TURNS_BACK]))
