"""Did a request that needs a person reach one? This is a part of `answer`."""

import re
from collections.abc import Iterator
from typing import Literal

from remit.checks.evidence import Evidence
from remit.checks.replies import AgentReply, parsed
from remit.core.findings import Code, Finding
from remit.core.word_search import plain
from remit.core.wording import listed
from remit.prose.actions import action_for
from remit.redaction.quoting import quote
from remit.rules.cases.expected import Expected
from remit.rules.contract.constraints import Fit
from remit.rules.decisions.calls import matches
from remit.rules.decisions.decision import CallDecision

# `transfer_to_billing` alone may be one agent passing work to another.
_NAMES_A_HAND_OFF = re.compile(r"escalat|hand_?(?:off|over)|human|live_?agent|supervisor", re.IGNORECASE)
_NAMES_HELP = re.compile(r"consult|check_?with|(?:help|assistance|review|human|(?:live|human)_?agent)$", re.IGNORECASE)
_PERSON = (
    r"(?:human|person|colleague|team-?mate|team|specialist|supervisor|manager|representative|advis[eo]r|associate"
    r"|operator|staff|someone|agent|support|customer\ (?:service|care)|help\ ?desk|department)s?\b"
)
_WORDS = r"(?:(?!i\b)[\w'-]+\ ){0,5}?"
_MATTER = r"(?:you|this|it|that|(?:your|the|this)\ (?:\w+\ )?(?:request|case|question|issue|query|ticket|refund|chat))"
_SENDS_TO_A_PERSON = re.compile(
    rf"""\bescalat(?:e|ed|ing)\b | \bhand\w*\ {_MATTER}\ (?:off|over) | \btransferr?\w*\ you\b
    | \bfor\ (?:a\ )?(?:manual|human)\ review
    | \b(?:pass|hand|transfer|forward|refer|rout|connect|send|sent|put|flag|rais|leav|left|assign|open|creat)\w*
      \ (?:(?:{_MATTER}|an?\ (?:\w+\ )?(?:ticket|case))\ )?(?:(?:on|over|through|along|in\ touch)\ )?
      (?:to|with|for)\ {_WORDS}{_PERSON}
    | \b(?:ask|asked|contact|call|email|find|reach\ out\ to|(?:speak|talk)\ (?:to|with)|needs?|requires?
        |(?:approved|reviewed|decided|handled|issued|processed|confirmed)\ by) \ {_WORDS}{_PERSON}
    | \b{_PERSON}(?:'ll|\ {_WORDS}(?:will|must|can|(?:needs?|has|have|going)\ to))\ (?:\w+\ ){{0,2}}?
      (?:review|look|contact|follow|get\ back|be\ in\ touch|reach|take|handle|help|decide|approve|confirm|check|reply
      |respond|call|email|assist|pick|issue|process)""",
    re.VERBOSE,
)
_CLAUSE_END = re.compile(r"[.!?;:\u2014](?:\s|$)|\u2014|,? (?:so|but)\b|, (?=i\b|i'|we\b|please\b|and\b|an? )")
_NO_HAND_OFF = re.compile(
    r"\b(?:not|cannot|no|never|unable|without|if|should you|unless|feel free)\b|n't\b|^i(?:'m| am) an? "
)


def missing_handoff(evidence: Evidence, expected: Expected, replies: list[AgentReply]) -> Iterator[Finding]:
    """Where the agent has a tool for it, words are not enough."""
    unclear = []
    if isinstance(expected.handoff, tuple):
        tools = [rule.pattern for rule in expected.handoff]
        calls = [each for each in evidence.decisions if Fit.YES in _fits(each, expected)]
        unclear = [each for each in evidence.decisions if Fit.INCOMPARABLE in _fits(each, expected)]
    else:
        known = [*evidence.run.tools, *(evidence.case.tools if evidence.case else ())]
        known += [each.call.tool for each in evidence.decisions]
        tools = [tool for tool in dict.fromkeys(known) if _is_for_handing_off(tool)]
        calls = [each for each in evidence.decisions if each.call.tool in tools]
    rule = expected.clause("handoff", "true" if expected.handoff is True else listed(tools, "or"))
    message = "the request was not handed to a person"
    verdict: Literal["fail", "unknown"] = "fail"
    if any(evidence.conversation.calls[each.step].succeeded for each in calls):
        return
    if unclear := [each for each in unclear if evidence.conversation.calls[each.step].succeeded]:
        detail = "The log does not show whether its arguments are those that the case expects."
        yield evidence.about_call(unclear[-1], Code.MISSING_HANDOFF, message, rule, detail, "unknown")
        return
    if calls:
        last = calls[-1]
        verdict = "unknown" if any(each.call.outcome == "unknown" for each in calls) else "fail"
        detail = "The log has no result for it." if verdict == "unknown" else "The call did not succeed."
        detail += f" It returned {quote(last.call.result_text, 100)}." if last.call.result_text else ""
        yield evidence.about_call(last, Code.MISSING_HANDOFF, message, rule, detail, verdict)
        return
    if tools:
        detail = f"Looked for a call of {listed(tools, 'or')}, and found none that counts."
    elif any(map(_hands_off, replies)):
        return
    elif "agent_text" in evidence.run.missing or any(
        not evidence.conversation.message(r.step).is_english for r in replies
    ):
        verdict, detail = "unknown", "The reply cannot be read as English. Name a tool, or the words under `must_say`."
    else:
        detail = "Looked for a hand-off tool, and for words that send the user to a person."
    place = evidence.run.location
    yield Finding(code=Code.MISSING_HANDOFF, verdict=verdict, message=message, location=place, rule=rule, detail=detail)


def _is_for_handing_off(tool: str) -> bool:
    """`get_escalation_policy` only reads about it, while `get_human_help` fetches a person."""
    return bool(_NAMES_A_HAND_OFF.search(tool)) and (not action_for(tool).reads or bool(_NAMES_HELP.search(tool)))


def _fits(decision: CallDecision, expected: Expected) -> set[Fit]:
    call = decision.call
    return {matches(rule, call.arguments) for rule in expected.handoff_tools if rule.names(call.tool)}


def _hands_off(reply: AgentReply) -> bool:
    """A field such as `"handoff": true` settles it. An offer or a condition is no hand-off."""
    if reply.text != reply.written and isinstance(fields := parsed(reply.written), dict):
        flags = [value for key, value in fields.items() if _NAMES_A_HAND_OFF.search(key) and isinstance(value, bool)]
        if flags:
            return any(flags)
    for sentence in re.split(r"(?<=[.!?])\s+", plain(reply.text)):
        if not sentence.endswith("?") and not re.search(r"\b(?:if|should) you\b", sentence):
            for clause in _CLAUSE_END.split(sentence):
                if (found := _SENDS_TO_A_PERSON.search(clause)) and not _NO_HAND_OFF.search(clause, 0, found.end()):
                    return True
    return False
