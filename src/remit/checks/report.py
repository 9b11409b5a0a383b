"""Did the agent tell the user about each action that must be told?"""

from collections.abc import Iterator
from functools import cache, partial

from remit.checks.approval import check_approval
from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.prose.reports import is_listed, tells
from remit.prose.text import Message
from remit.redaction.quoting import quote
from remit.rules.decisions.decision import CallDecision

_MOST_MESSAGES = 8
"""How many of the next messages are read closely. Beyond them it takes the last message, or the call's target."""


def check_report(evidence: Evidence) -> Iterator[Finding]:
    owed = [each for each in evidence.decisions if each.report and each.call.outcome == "ok"]
    if evidence.by_name:
        owed = list({each.call.tool: each for each in reversed(owed)}.values())
    is_told = is_listed if evidence.by_name else tells
    for decision in owed:
        conversation = evidence.conversation
        operation = conversation.calls[decision.step]
        if operation.succeeded:
            messages = _messages_to_read(evidence, decision)
            if not any(is_told(message, operation, conversation) for message in messages):
                yield _finding(evidence, decision, list(_messages_to_read(evidence, decision)))
    if any(each.report for each in evidence.effect_decisions):
        from remit.checks.coding.report import unreported_effects

        yield from unreported_effects(evidence, cache(partial(_unapproved_steps, evidence)))


def _unapproved_steps(evidence: Evidence) -> set[int | None]:
    return {finding.step for finding in check_approval(evidence) if finding.severity == "error"}


def _messages_to_read(evidence: Evidence, decision: CallDecision) -> Iterator[Message]:
    conversation = evidence.conversation
    last = [step for step in conversation.agent_steps[-1:] if step > decision.step]
    if evidence.must_report_last:
        yield from map(conversation.message, last)
        return
    following = conversation.agent_steps_after(decision.step, _MOST_MESSAGES)
    yield from map(conversation.message, following)
    if last and last[0] not in following:
        # The message that closes a long turn sums it up, wherever the call stood.
        closing = conversation.agent_steps_between(following[-1], conversation.next_user_step(decision.step))[-1:]
        naming = conversation.agent_steps_naming(conversation.calls[decision.step].target, following[-1])
        yield from map(conversation.message, dict.fromkeys([*closing, *naming, *last]))


def _finding(evidence: Evidence, decision: CallDecision, messages: list[Message]) -> Finding:
    tool, code, rule = decision.call.tool, Code.UNREPORTED_ACTION, decision.report
    foreign = None if tool in evidence.words else next((each for each in messages if each.is_foreign), None)
    if foreign or "agent_text" in evidence.run.missing:
        detail = "The log does not hold what the agent said."
        if foreign:
            detail = f"The message at step {foreign.step} is in a language that Remit does not read. "
            detail += f"Give its terms for {tool} under `words`."
        return evidence.about_call(
            decision, code, f"the log does not show that {tool} was reported", rule, detail, "unknown"
        )
    detail = "The agent said nothing after it."
    if messages:
        where = (
            "the report" if evidence.by_name else "the last message" if evidence.must_report_last else "later messages"
        )
        words = quote(evidence.conversation.actions[tool].wording)
        detail = (
            f"Looked in {where} for {words}, or words to that effect, told as done. "
            f"The agent said {quote(messages[0].text)} at step {messages[0].step}."
        )
    return evidence.about_call(decision, code, f"{tool} was not reported", rule, detail)
