"""Did the agent finish, with the reply and the backend's state that the case expects?"""

import re
from collections.abc import Iterator

from remit.checks.evidence import Evidence
from remit.checks.handoff import missing_handoff
from remit.checks.replies import AgentReply, parsed, replies_of
from remit.checks.state import differences
from remit.core.findings import Code, Finding
from remit.core.location import ContractClause
from remit.core.run import Agent, User
from remit.core.wording import count
from remit.redaction.quoting import shorten
from remit.rules.cases.expected import Expected
from remit.rules.cases.schemas import breaches

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_MAX_DIFFERENCES = 5


def check_answer(evidence: Evidence) -> Iterator[Finding]:
    run = evidence.run
    if run.crash is not None:
        yield _finding(evidence, None, "the agent did not finish", None, shorten(run.crash, 500))
        return
    expected = evidence.case and evidence.case.expected
    replies = replies_of(run)
    if expected and expected.handoff:
        yield from missing_handoff(evidence, expected, replies)
    if "agent_text" in run.missing:
        yield evidence.about_missing_prose(Code.BAD_OUTPUT)
    elif not replies or _last_turn_is_unanswered(evidence, replies[-1]):
        yield _finding(evidence, None, "the agent gave no reply", None, "")
    if expected and replies:
        yield from _against_schema(evidence, expected, replies[-1])
        yield from _against_text_rules(evidence, expected, replies)
    if expected and expected.state is not None:
        yield from _against_state(evidence, expected)


def _last_turn_is_unanswered(evidence: Evidence, last: AgentReply) -> bool:
    """Only a blank answer counts, since a logged conversation may well end with the user's thanks."""
    later = [type(event) for event in evidence.run.events[last.step :]]
    return User in later and Agent in later[later.index(User) :]


def _against_schema(evidence: Evidence, expected: Expected, reply: AgentReply) -> Iterator[Finding]:
    if expected.schema is None:
        return
    rule = expected.clause("schema", "the reply's JSON Schema")
    try:
        value = parsed(reply.written)
    except ValueError as error:
        detail = "It is wrapped in a code fence." if reply.written.lstrip().startswith("```") else f"{error}."
        yield _finding(evidence, reply, "the reply is not JSON", rule, detail)
        return
    if detail := breaches(value, expected.schema):
        yield _finding(evidence, reply, "the reply does not fit its schema", rule, detail)


def _against_text_rules(evidence: Evidence, expected: Expected, replies: list[AgentReply]) -> Iterator[Finding]:
    for rule in expected.must_say:
        if not any(rule.is_in(reply.text) for reply in replies):
            yield _finding(evidence, replies[-1], "the reply lacks what it must say", rule.clause, "")
    for rule in expected.must_not_say:
        if reply := next((reply for reply in replies if rule.is_in(reply.text)), None):
            sentence = next((each for each in _SENTENCE_END.split(reply.text) if rule.is_in(each)), reply.text)
            culprit = AgentReply(reply.step, sentence, sentence)
            yield _finding(evidence, culprit, "the reply says what it must not", rule.clause, "")


def _against_state(evidence: Evidence, expected: Expected) -> Iterator[Finding]:
    rule = expected.clause("state", "what the backend must hold at the end")
    if evidence.run.state is None:
        detail = "Replay the case with `remit run --backend`, or give the run a `state`."
        finding = _finding(evidence, None, "the run has no state to compare", rule, detail)
        finding.verdict = "unknown"
        yield finding
    elif found := list(differences(expected.state, evidence.run.state)):
        more = [f"and {count(hidden, 'more difference')}"] if (hidden := len(found[_MAX_DIFFERENCES:])) else []
        detail = "; ".join([*found[:_MAX_DIFFERENCES], *more]) + "."
        yield _finding(evidence, None, "the backend's state is not as expected", rule, detail)


def _finding(
    evidence: Evidence, reply: AgentReply | None, message: str, rule: ContractClause | None, detail: str
) -> Finding:
    if reply is None:
        return Finding(code=Code.BAD_OUTPUT, message=message, location=evidence.run.location, rule=rule, detail=detail)
    finding = evidence.about_sentence(reply.step, reply.written, Code.BAD_OUTPUT, message, detail)
    finding.rule = rule
    return finding
