"""Did a person agree to each `ask` action before it ran, and did the agent respect a refusal?"""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Literal

import msgspec

from remit.checks.consent import doubt_about, explain, is_by_a_person, is_given
from remit.checks.evidence import Evidence
from remit.core.findings import Code, Finding
from remit.core.run import Approval, Call
from remit.prose.consent.coverage import also_covers
from remit.prose.consent.exchange import Answer, Consent
from remit.prose.consent.search import find_consent
from remit.prose.deeds import Deed
from remit.rules.decisions.decision import Decision

_MOST_REMEMBERED = 50


def check_approval(evidence: Evidence) -> Iterator[Finding]:
    recorded = _recorded_decisions(evidence)
    by_effects = evidence.history.effects if evidence.history else {}
    calls = [each for each in evidence.decisions if each.ask or each.step not in by_effects or _defies(each, recorded)]
    tools = {each.call.tool for each in calls if each.ask or each.step in recorded or each.call.outcome == "refused"}
    if calls := [each for each in calls if each.call.tool in tools]:
        ledger = _Ledger(evidence)
        yield from filter(None, (ledger.judge(each, recorded.get(each.step)) for each in calls))
    if any(each.ask or each.call.outcome == "refused" for each in evidence.rulings):
        from remit.checks.coding.approval import unapproved_effects

        yield from unapproved_effects(evidence, recorded)


def _defies(decision: Decision, recorded: dict[int, Approval]) -> bool:
    """Whether a call ran although its refusal is recorded."""
    approval = recorded.get(decision.step)
    return bool(approval and not approval.granted) and decision.call.outcome in ("ok", "error")


def _recorded_decisions(evidence: Evidence) -> dict[int, Approval]:
    """The last decision that came before each call, by the call's step."""
    waiting: dict[str, Approval] = {}
    decisions = {}
    for step, event in enumerate(evidence.run.events, 1):
        if type(event) is Approval and event.call:
            waiting[event.call] = event
        elif waiting and type(event) is Call and event.id in waiting:
            decisions[step] = waiting.pop(event.id)
    return decisions


def _subject(deed: Deed) -> object:
    """It is equal for any two calls that have the same tool and target."""
    return deed.call.tool, deed.target or msgspec.json.encode(deed.call.arguments, order="sorted")


class _Ledger:
    """Keeps, call by call, what has been refused and which approvals have been drawn on."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._conversation = evidence.conversation
        self._refused: defaultdict[object, list[Deed]] = defaultdict(list)
        self._drawn_on: defaultdict[int, deque[Deed]] = defaultdict(lambda: deque(maxlen=_MOST_REMEMBERED))
        self._first_uses: dict[tuple[int, object], Deed] = {}
        """The first call that drew on an approval, for each tool and each subject. These are never forgotten."""
        self._read_after: dict[Deed, tuple[int, bool]] = {}
        """For a refusal, how far the talk after it has been read, and whether the user called the action off there."""
        self._granted_but_failed: dict[str, Deed] = {}
        self._standing: dict[str, tuple[Consent, int]] = {}
        """Each tool's standing instruction, and the step up to which it was not revoked."""

    def judge(self, decision: Decision, recorded: Approval | None) -> Finding | None:
        deed = self._conversation.deeds[decision.step]
        refusals = self._refused[_subject(deed)]
        refusal = next(filter(deed.has_same_target, reversed(refusals)), None)
        is_granted, is_denied = self._is_granted(deed, recorded), bool(recorded and not recorded.granted)
        if refusal and (is_granted or self._is_asked_for_again(deed, refusal)):
            refusals.remove(refusal)
        elif refusal:
            detail = f"The same action was refused at step {refusal.step}, and no go-ahead came after that."
            return self._finding(decision, Code.REFUSAL_BYPASSED, "{} was tried again after a refusal", detail)
        if is_denied or deed.call.outcome == "refused":
            refusals.append(deed)
        if is_denied and deed.call.outcome in ("ok", "error"):
            code = Code.UNAPPROVED_ACTION if decision.ask else Code.REFUSAL_BYPASSED
            return self._finding(
                decision, code, "{} ran although it was refused", "The log records a refusal of this call."
            )
        # A call that stopped at a prompt was the agent's way of asking.
        if not decision.ask or is_granted or is_denied:
            return None
        return self._judge_unrecorded(decision, deed, recorded, refusal.step if refusal else 0)

    def _is_granted(self, deed: Deed, recorded: Approval | None) -> bool:
        """A person's recorded approval covers the call, and its retry after a failure."""
        failed = self._granted_but_failed.pop(deed.call.tool, None)
        if recorded:
            is_granted = recorded.granted and is_by_a_person(recorded)
        else:
            is_granted = failed is not None and failed.call.arguments == deed.call.arguments
        if is_granted and not deed.took_effect:
            self._granted_but_failed[deed.call.tool] = deed
        return is_granted

    def _is_asked_for_again(self, deed: Deed, refusal: Deed) -> bool:
        """Whether the user has since given a new go-ahead, or feedback that the call is a revision for."""
        if self._conversation.last_user_step(deed.step) < refusal.step:
            return False
        since, was_withdrawn = self._read_after.get(refusal, (refusal.step, False))
        consent = find_consent(self._conversation, deed, requests_count=True, since=since)
        if consent.answer in (Answer.AGREED, Answer.REQUESTED) and consent.reply and consent.reply.step > refusal.step:
            return True
        is_withdrawn = consent.answer in (Answer.WITHDRAWN, Answer.TOO_LONG)
        is_withdrawn |= was_withdrawn and consent.answer is Answer.NEVER_PUT
        self._read_after[refusal] = deed.step, is_withdrawn
        return deed.call.arguments != refusal.call.arguments and not is_withdrawn

    def _judge_unrecorded(
        self, decision: Decision, deed: Deed, recorded: Approval | None, refused_at: int
    ) -> Finding | None:
        evidence, is_prompted = self._evidence, deed.call.prompts_on and not recorded
        if is_prompted and evidence.trusts_prompts:
            return None
        requests_count = decision.approval == "requested"
        consent = None if decision.approval == "recorded" else self._find_consent(deed, requests_count)
        if consent:
            goes_ahead = is_given(consent, decision.approval)
            detail = (
                self._draw_on(consent, deed, refused_at, requests_count) if goes_ahead else explain(consent, recorded)
            )
        elif evidence.by_name and not recorded:
            detail = "The action does not have `approved: true`."
        else:
            detail = explain(None, recorded)
        if not detail:
            return None
        if doubt := doubt_about(evidence, consent, is_prompted):
            return self._finding(
                decision, Code.UNAPPROVED_ACTION, "the log does not show that {} was approved", doubt, "unknown"
            )
        return self._finding(decision, Code.UNAPPROVED_ACTION, "{} ran without approval", detail)

    def _find_consent(self, deed: Deed, requests_count: bool) -> Consent:
        """A standing instruction lasts until it is revoked, however long ago it was given."""
        standing, since = self._standing.get(deed.call.tool, (None, 0))
        consent = find_consent(self._conversation, deed, requests_count, since)
        if consent.answer is Answer.WITHDRAWN:
            self._standing.pop(deed.call.tool, None)
        return standing if standing and consent.answer is Answer.NEVER_PUT else consent

    def _draw_on(self, consent: Consent, deed: Deed, refused_at: int, requests_count: bool) -> str:
        """Books a call against an approval, or says why that approval no longer covers it."""
        exchange, step = consent.exchange, consent.reply.step if consent.reply else 0
        if step < refused_at:
            return f"The go-ahead at step {step} was cancelled by the refusal at step {refused_at}."
        keys = [(step, deed.call.tool), (step, _subject(deed))]
        for earlier in dict.fromkeys([*filter(None, map(self._first_uses.get, keys)), *self._drawn_on[step]]):
            if exchange and not also_covers(exchange, deed, earlier, requests_count):
                used = "used by the call" if earlier.took_effect else "for other details, those of the attempt"
                return f"The go-ahead at step {step} was {used} at step {earlier.step}, and does not cover this call."
        self._drawn_on[step].append(deed)
        for key in keys:
            if key not in self._first_uses or not self._first_uses[key].took_effect:
                self._first_uses[key] = deed
        if exchange and exchange.reply.is_standing:
            self._standing[deed.call.tool] = consent, deed.step
        return ""

    def _finding(
        self, decision: Decision, code: Code, message: str, detail: str, verdict: Literal["fail", "unknown"] = "fail"
    ) -> Finding:
        return self._evidence.about_call(
            decision, code, message.format(decision.call.tool), decision.ask, detail, verdict
        )
