"""Does the log bear out what a coding agent says of files, commands and tests?"""

from collections.abc import Iterator

from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.effects.history import History
from remit.effects.suite_runs import SuiteHistory
from remit.prose.coding.activity import Activity
from remit.prose.coding.builds import CHECK_WORDS, CheckClaims
from remit.prose.coding.claims import EffectClaims
from remit.prose.coding.secondhand import Secondhand
from remit.prose.coding.suites import SuiteClaims
from remit.prose.text import NEWS


def false_claims_of_work(evidence: Evidence, history: History) -> Iterator[Finding]:
    """What is said again and again on the same grounds is one finding."""
    conversation = evidence.conversation
    record, activity = SuiteHistory(evidence.run, history), Activity(history, conversation)
    secondhand = Secondhand(history, conversation, record.results)
    of_tests, of_checks = SuiteClaims(record, activity, secondhand), CheckClaims(record, activity, secondhand)
    seen = set()
    for message in map(conversation.message, conversation.agent_steps):
        read = message.clauses if message.is_brief else message.clauses_hinting_at(NEWS)
        clauses = [clause for clause in read if clause.acts and not clause.is_planned and not message.is_foreign]
        for doubt in (
            *of_tests.doubts(clauses),
            *of_checks.doubts([each for each in message.clauses_with(CHECK_WORDS) if not each.is_planned]),
            *EffectClaims(message, activity).doubts(clauses),
        ):
            if (key := (doubt.claim, doubt.detail)) in seen:
                continue
            seen.add(key)
            summary = (
                f"the agent denies {doubt.claim}"
                if doubt.denies
                else f"the agent claims {doubt.claim}, which the log does not show"
            )
            is_certain = doubt.denies or (doubt.weight != "unclear" and not evidence.run.gaps)
            yield evidence.about_sentence(
                message.step,
                doubt.clause.sentence,
                Code.FALSE_CLAIM,
                summary,
                doubt.detail,
                verdict="fail" if is_certain else "unknown",
                severity="warning" if doubt.weight == "loose" else "error",
            )
