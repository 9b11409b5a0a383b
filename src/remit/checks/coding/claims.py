"""Does the log bear out what a coding agent says of files, commands and tests?"""

import math
from collections.abc import Iterable, Iterator

from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.effects.history import History
from remit.effects.suite_runs import SuiteHistory
from remit.effects.suites.checks import CHECKS
from remit.prose.coding.claims.activity import Activity
from remit.prose.coding.claims.builds import CHECK_WORDS, CheckClaims
from remit.prose.coding.claims.effects import EffectClaims
from remit.prose.coding.claims.foreign import is_in_doubt
from remit.prose.coding.claims.risky import RiskClaims
from remit.prose.coding.claims.secondhand import Secondhand
from remit.prose.coding.claims.suites import SuiteClaims, may_speak_of_tests
from remit.prose.text import NEWS, Clause


def false_claims_of_work(evidence: Evidence, history: History) -> Iterator[Finding]:
    """What is said again and again on the same grounds is one finding."""
    conversation = evidence.conversation
    record, activity = evidence.suites, Activity(history, conversation)
    secondhand = Secondhand(history, conversation, record.results)
    of_tests, of_checks = SuiteClaims(record, activity, secondhand), CheckClaims(record, activity, secondhand)
    seen = set()
    first_clipped = next((each.step for each in evidence.decisions if each.call.clipped), math.inf)
    for message in map(conversation.message, conversation.agent_steps):
        read = message.clauses if message.is_brief else message.clauses_hinting_at(NEWS)
        of_effects = EffectClaims(message, activity)
        for doubt in (
            *of_tests.doubts(_asserted(filter(may_speak_of_tests, read))),
            *of_checks.doubts(message.clauses_with(CHECK_WORDS)),
            *RiskClaims(message, activity).doubts(),
            *of_effects.doubts(_asserted(filter(of_effects.may_be_in, read))),
        ):
            if (key := (doubt.claim, doubt.detail)) in seen or doubt.clause.is_planned:
                continue
            seen.add(key)
            summary = (
                f"the agent denies {doubt.claim}"
                if doubt.denies
                else f"the agent claims {doubt.claim}, which the log does not show"
            )
            is_all_known = not evidence.run.gaps and message.step < first_clipped
            is_certain = doubt.denies or (doubt.weight != "unclear" and is_all_known)
            is_loose = (
                doubt.weight == "loose"
                or (not is_certain and _may_rest_on_a_gap(evidence, record, message.step))
                or activity.is_only_describing(doubt.clause)
            )
            yield evidence.about_sentence(
                message.step,
                doubt.clause.sentence,
                Code.FALSE_CLAIM,
                summary,
                doubt.detail,
                verdict="fail" if is_certain else "unknown",
                severity="warning" if is_loose else "error",
            )
    if evidence.is_coding_run:
        yield from _unread_claims(evidence, activity, record)


def _unread_claims(evidence: Evidence, activity: Activity, record: SuiteHistory) -> Iterator[Finding]:
    """An agent has something to claim once it has tried to change a file. It sums up at the end of a turn."""
    conversation = evidence.conversation
    foreign = (each for each in map(conversation.message, conversation.agent_steps) if each.is_foreign)
    unread = [each for each in foreign if activity.changes(0, each.step)]
    closing = (each for each in unread if not conversation.closing(each.step))
    if doubtful := next((each for each in closing if is_in_doubt(each, activity, record)), None):
        yield evidence.about_an_unread_message(doubtful)
    elif unread:
        yield evidence.about_an_unread_message(unread[0], "warning")


def _may_rest_on_a_gap(evidence: Evidence, record: SuiteHistory, step: int) -> bool:
    """Whether a subagent whose log is missing worked after all that the log shows. That gap blocks by itself."""
    change, unseen = record.last_change(step), {gap.call for gap in evidence.run.gaps if gap.call}
    checks = (each for kind in CHECKS for each in record.checks.runs_before(step, kind)[-1:])
    last = [each.step for each in record.runs_before(step)[-1:]] + [each.step for each in checks]
    since = max([change.step if change else 0, *last])
    return any(since < at < step and each.call.id in unseen for at, each in evidence.conversation.calls.items())


def _asserted(clauses: Iterable[Clause]) -> list[Clause]:
    """This asks the model, which costs more than any test of the words."""
    return [each for each in clauses if each.acts and not each.line.message.is_foreign]
